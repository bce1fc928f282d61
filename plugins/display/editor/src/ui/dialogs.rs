//! The questions that stop everything else: opening, saving, sharing, and a file that has changed outside.

use super::{
    Editor, in_full,
    picker::matches,
    style::{AMBER, BAD, GOOD, ROW_HEIGHT, coloured, dim},
};
use crate::{
    app::App,
    document::ItemExt,
    jobs::{Finished, Job},
    library::Entry,
    project::{Disk, MISSION, Outside, RADIO},
    scene::naming::slug,
    sharing::{self, Label, SHARED},
    work::Work,
};
use egui::{Button, Context, Grid, Id, Key, Modal, ScrollArea, TextEdit, Ui, vec2};
use sortie_sdk::{
    events::{jobs::Packed, requests::Home},
    prelude::*,
    words::verbatim,
};

const WIDTH: f32 = 520.0;
const LIST_HEIGHT: f32 = 300.0;

const KEYS: [(&str, &str); 14] = [
    (tr!("Right button, middle button, wheel"), tr!("Orbit, pan and zoom")),
    ("W A S D, R F", tr!("Fly the camera, and faster with Shift")),
    ("C, Home, V", tr!("Go to the selection, show everything, look from above")),
    (tr!("Click, Shift+click, drag a box"), tr!("Select one, add one, select many")),
    (tr!("Double-click"), tr!("Select a whole group, route or curve")),
    (tr!("Arrows, Page Up, Page Down"), tr!("Move by one step, or by ten with Shift")),
    ("Q E, T", tr!("Turn, and show the rings that tilt")),
    ("G", tr!("Switch snapping. Ctrl does so during a drag")),
    ("Ctrl+D, Delete", tr!("Duplicate, delete")),
    ("Ctrl+C, Ctrl+X, Ctrl+V", tr!("Copy, cut and paste, as TOML")),
    ("Ctrl+G, Ctrl+Shift+G", tr!("Group, ungroup")),
    ("Ctrl+Z, Ctrl+Y", tr!("Undo, redo")),
    ("Ctrl+S, Ctrl+O", tr!("Save, open")),
    ("F5, F6", tr!("Fly it, preview it")),
];

/// Where the author is going, once their unsaved work has been seen to.
#[derive(Clone)]
pub enum Next {
    Start,
    Mission(String),
    MainMenu,
}

pub struct Start {
    title: String,
    search: String,
    missions: Vec<Entry>,
    /// Why the last one could not be opened.
    problem: Option<String>,
}

pub struct Share {
    label: Label,
    is_campaign: bool,
    job: Option<Job>,
    finished: Option<Finished>,
    /// The zip that is there already, while the author is asked about it.
    in_the_way: Option<String>,
}

pub enum Dialog {
    Start(Start),
    Unsaved(Next),
    SaveCopy { title: String },
    Conflict { file: usize },
    Share(Share),
    RemakeMap,
    Message { title: &'static str, text: String },
    NotFlown { problem: String },
    Help,
}

impl Dialog {
    pub fn start(app: &App, problem: Option<String>) -> Self {
        Self::Start(Start { title: String::new(), search: String::new(), missions: app.missions(), problem })
    }

    pub fn share(work: &Work, is_campaign: bool) -> Self {
        let campaign = work.campaign.filter(|_| is_campaign);
        let file = &work.project.files[campaign.unwrap_or(MISSION)];
        let description = file.document.root().text("title").unwrap_or_default().into();
        let label = Label { id: slug(file.name()), version: "1.0.0".into(), description };
        Self::Share(Share { label, is_campaign: campaign.is_some(), job: None, finished: None, in_the_way: None })
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Start(_) => tr!("Mission editor"),
            Self::Unsaved(_) => tr!("Save your work?"),
            Self::SaveCopy { .. } => tr!("Save a copy"),
            Self::Conflict { .. } => tr!("A file has been changed outside the editor"),
            Self::Share(Share { is_campaign: true, .. }) => tr!("Share the campaign"),
            Self::Share(_) => tr!("Share the mission"),
            Self::RemakeMap => tr!("Replace the map?"),
            Self::Message { title, .. } => title,
            Self::NotFlown { .. } => tr!("The mission could not be flown"),
            Self::Help => tr!("Mouse and keys"),
        }
    }
}

/// A field for a title, with a button. Returns whether that, or Enter, was pressed with something typed.
pub fn ask_title(app: &App, ui: &mut Ui, title: &mut String, button: &str) -> bool {
    let field = ui.add(TextEdit::singleline(title).hint_text(app.say(tr!("Its title"))));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_pressed = ui.button(app.say(button)).clicked();
    let is_given = !title.trim().is_empty();
    let is_in_dialog = ui.layer_id().order == egui::Order::Foreground;
    if is_pressed && !is_given || is_in_dialog && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    (is_pressed || is_entered) && is_given
}

impl Editor {
    fn button(&self, ui: &mut Ui, label: &str) -> bool {
        ui.button(self.app.say(label)).clicked()
    }

    pub(super) fn leave_for(&mut self, next: Next) {
        if self.work.project.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(next));
        } else {
            self.go_on_to(next);
        }
    }

    fn go_on_to(&mut self, next: Next) {
        let discarded = self.work.discard_draft(&self.app);
        self.attempt(discarded);
        if self.work.project.has_unsaved_work() {
            // What has been given up must not come back if the next question is cancelled.
            let blank = self.app.new_mission("Untitled");
            if let Some(blank) = self.attempt(blank) {
                self.take_up(blank);
            }
        }
        match next {
            Next::Start => self.dialog = Some(Dialog::start(&self.app, None)),
            Next::Mission(name) => self.open(&name),
            Next::MainMenu => {
                self.stage = self.work.stage(&self.app);
                let gone = self.app.shell.go(&Home {}.into());
                self.attempt(gone);
            }
        }
    }

    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = egui::Frame::window(&context.global_style()).inner_margin(16.0);
        let shown = Modal::new(Id::unique(dialog.title())).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.label(coloured(self.app.say(dialog.title()), AMBER).heading());
            match &mut dialog {
                Dialog::Start(start) => self.start_dialog(ui, start),
                Dialog::Unsaved(next) => self.unsaved_dialog(ui, next),
                Dialog::SaveCopy { title } => self.copy_dialog(ui, title),
                Dialog::Conflict { file } => self.conflict_dialog(ui, *file),
                Dialog::Share(share) => self.share_dialog(ui, share),
                Dialog::RemakeMap => self.remake_map_dialog(ui),
                Dialog::Message { text, .. } => {
                    ui.label(self.app.say(text));
                    self.button(ui, tr!("Close"))
                }
                Dialog::NotFlown { problem } => self.not_flown_dialog(ui, problem),
                Dialog::Help => self.help_dialog(ui),
            }
        });
        if !shown.inner && !context.input(|input| input.key_pressed(Key::Escape)) {
            self.dialog.get_or_insert(dialog);
        }
    }

    // Each of these returns whether its dialog is done with.

    fn start_dialog(&mut self, ui: &mut Ui, start: &mut Start) -> bool {
        if let Some(problem) = &start.problem {
            ui.label(coloured(self.app.say(problem), BAD));
        }
        if ui.horizontal(|ui| ask_title(&self.app, ui, &mut start.title, tr!("New mission"))).inner {
            match self.app.new_mission(start.title.trim()) {
                Ok(project) => self.take_up(project),
                Err(problem) => self.dialog = Some(Dialog::start(&self.app, Some(in_full(&problem)))),
            }
            return true;
        }
        ui.separator();
        ui.horizontal(|ui| {
            ui.label(self.app.say(tr!("Or open one:")));
            ui.add(TextEdit::singleline(&mut start.search).hint_text(self.app.say(tr!("Type to search"))));
        });
        let mut picked = None;
        ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for entry in start
                    .missions
                    .iter()
                    .filter(|entry| matches(&format!("{} {}", entry.name, entry.title), &start.search))
                {
                    let note = match entry {
                        Entry { has_draft: true, .. } => coloured(self.app.say(tr!("Has unsaved work")), AMBER),
                        Entry { is_own: true, .. } => coloured(self.app.say(tr!("Yours")), GOOD),
                        _ => dim(self.app.say(tr!("Opens a copy"))),
                    };
                    let names = (self.app.quote(&entry.name), dim(self.app.say(&entry.title)));
                    let row = Button::selectable(false, names).right_text(note.small()).truncate();
                    if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                        picked = Some(Next::Mission(entry.name.clone()));
                    }
                }
            },
        );
        if self.button(ui, tr!("Main menu")) {
            picked = Some(Next::MainMenu);
        }
        let Some(next) = picked else { return false };
        self.go_on_to(next);
        true
    }

    fn remake_map_dialog(&mut self, ui: &mut Ui) -> bool {
        ui.label(self.app.say(tr!("The marks that it has now are lost, with any labels that you gave them.")));
        let labels = [tr!("Replace it"), tr!("Cancel")];
        let [replaces, cancels] = ui.horizontal(|ui| labels.map(|label| self.button(ui, label))).inner;
        if replaces {
            self.make_map();
        }
        replaces || cancels
    }

    fn unsaved_dialog(&mut self, ui: &mut Ui, next: &Next) -> bool {
        ui.label(self.app.say(tr!("Discarding loses your changes to these files:")));
        for file in self.work.project.files.iter().filter(|file| file.has_unsaved_work()) {
            let note = if file.saved.is_none() { self.app.say(tr!("Never saved")) } else { String::new() };
            ui.horizontal(|ui| {
                ui.label(self.app.quote(&file.store));
                ui.label(coloured(note, AMBER));
            });
        }
        let labels = [tr!("Save it"), tr!("Discard it"), tr!("Cancel")];
        let [saves, discards, cancels] = ui.horizontal(|ui| labels.map(|label| self.button(ui, label))).inner;
        if discards || saves && self.save() {
            self.go_on_to(next.clone());
        }
        saves || discards || cancels
    }

    fn copy_dialog(&mut self, ui: &mut Ui, title: &mut String) -> bool {
        let row = ui.horizontal(|ui| [ask_title(&self.app, ui, title, tr!("Save it")), self.button(ui, tr!("Cancel"))]);
        let [saves, cancels] = row.inner;
        if saves {
            // The first one keeps its draft, with whatever else is unsaved.
            let copy =
                self.work.keep_draft(&self.app).and_then(|()| self.app.copy_mission(&self.work.project, title.trim()));
            let radio = self.work.project.files[RADIO].clone();
            if let Some(mut copy) = self.attempt(copy) {
                if radio.is_in_use() {
                    copy.files[RADIO] = radio;
                }
                self.take_up(copy);
                self.save();
            }
        }
        saves || cancels
    }

    fn conflict_dialog(&mut self, ui: &mut Ui, file: usize) -> bool {
        let path = verbatim(&self.app.locate(&self.work.project.files[file].store));
        ui.label(
            self.app.say(tr!("{file} has been changed there, and you have unsaved changes to it here.", file = path)),
        );
        ui.label(dim(self
            .app
            .say(tr!("Neither is lost. Loading it can be undone, and keeping yours puts the other beside it."))));
        let labels = [tr!("Load it"), tr!("Keep mine"), tr!("Cancel")];
        let [loads, keeps, cancels] = ui.horizontal(|ui| labels.map(|label| self.button(ui, label))).inner;
        if loads || keeps {
            let settled = self.settle_conflict(file, keeps);
            self.attempt(settled);
        }
        loads || keeps || cancels
    }

    fn settle_conflict(&mut self, index: usize, keeps_own: bool) -> Result {
        let file = &mut self.work.project.files[index];
        match file.outside(&self.app)? {
            Outside::Unchanged => {}
            Outside::Broken(problem) => return Err(problem),
            Outside::Changed(theirs) if keeps_own => {
                self.app.write(&self.app.unused_path(&file.store, "bak"), theirs.text())?;
                file.saved = Some(theirs.into());
                self.save();
            }
            Outside::Changed(theirs) => self.work.project.take_from_outside(index, theirs),
        }
        Ok(())
    }

    fn share_dialog(&mut self, ui: &mut Ui, share: &mut Share) -> bool {
        ui.label(self.app.say(tr!("This makes a mod's zip. Whoever puts it in their mods folder can fly it.")));
        Grid::new("label").num_columns(2).spacing([12.0, 6.0]).show(ui, |ui| {
            let Label { id, version, description } = &mut share.label;
            for (name, text) in [(tr!("Name"), id), (tr!("Version"), version), (tr!("Description"), description)] {
                ui.label(self.app.say(name));
                if ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).changed() {
                    share.in_the_way = None;
                }
                ui.end_row();
            }
        });
        if let Some(polled) = share.job.as_ref().map(Job::poll) {
            ui.label(dim(self.app.say(tr!("Checking and packing…"))));
            if !matches!(polled, Ok(None)) {
                share.finished = self.attempt(polled).flatten();
                share.job = None;
            }
        }
        let packed = share.finished.as_ref().and_then(|finished| Packed::all(&finished.results).next());
        ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            for problem in share.finished.iter().flat_map(|finished| &finished.problems) {
                let text = format!("{}. {}", self.message_of(problem), self.app.quote(&problem.help));
                ui.label(coloured(text, if problem.is_error { BAD } else { AMBER }));
            }
        });
        if let Some(packed) = &packed {
            ui.label(coloured(self.app.say(tr!("It is ready: {file}", file = verbatim(&packed.path))), GOOD));
        }
        if let Some(zip) = &share.in_the_way {
            let file = verbatim(zip);
            let text = tr!("{file} is there already. Give this one another version, or replace that.", file = file);
            ui.label(coloured(self.app.say(text), AMBER));
        }
        let row = ui.horizontal(|ui| {
            // Replacing has a place of its own, so that a double click cannot do it.
            let makes = self.button(ui, tr!("Make the zip"));
            let replaces = share.in_the_way.is_some() && self.button(ui, tr!("Replace it"));
            if makes || replaces {
                let started = self.start_packing(share, replaces);
                self.attempt(started);
            }
            if packed.is_some() && self.button(ui, tr!("Open its folder")) {
                self.attempt(self.app.workbench.open(SHARED.into(), "".into()));
            }
            self.button(ui, tr!("Close"))
        });
        row.inner
    }

    fn not_flown_dialog(&mut self, ui: &mut Ui, problem: &str) -> bool {
        ui.label(self.app.say(problem));
        let fault = self.work.problems.iter().find(|problem| problem.is_error).cloned();
        let go = Button::new(self.app.say(tr!("Go to the problem")));
        let row = ui.horizontal(|ui| [ui.add_enabled(fault.is_some(), go).clicked(), self.button(ui, tr!("Close"))]);
        let [goes, closes] = row.inner;
        if let Some(fault) = fault.filter(|_| goes) {
            self.go_to(&fault);
        }
        goes || closes
    }

    fn start_packing(&self, share: &mut Share, may_replace: bool) -> Result {
        share.label.id = slug(&share.label.id);
        let campaign = self.work.campaign.filter(|_| share.is_campaign);
        let pack = sharing::pack(&self.app, &self.work.project, campaign, &share.label)?;
        share.finished = None;
        share.in_the_way = None;
        if !may_replace && self.app.stamp(&pack.out) != 0 {
            share.in_the_way = Some(pack.out.to_string());
        } else {
            share.job = Some(Job::start(self.app.workbench, pack)?);
        }
        Ok(())
    }

    fn help_dialog(&mut self, ui: &mut Ui) -> bool {
        Grid::new("keys").num_columns(2).spacing([16.0, 2.0]).show(ui, |ui| {
            for (keys, meaning) in KEYS {
                ui.label(dim(self.app.say(keys)));
                ui.label(self.app.say(meaning));
                ui.end_row();
            }
        });
        self.button(ui, tr!("Close"))
    }
}
