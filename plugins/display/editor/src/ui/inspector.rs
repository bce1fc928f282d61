//! The panel on the right: the form of whatever is selected.

use super::{
    Editor, Tab,
    commands::Command,
    form::{Effect, Form},
    picker,
    style::{AMBER, BAD, coloured, dim},
    tools::Tool,
};
use crate::{
    document::{Change, ItemExt, Path, Step},
    project::{BRIEFING, MISSION, RADIO},
    scene::{Kind, Thing, shots},
};
use egui::{ScrollArea, Ui};
use sortie_sdk::prelude::*;

/// Keys that are one thing's own, so that they are not edited for several at once.
const OWN_KEYS: [&str; 4] = ["name", "position", "launch", "points"];

/// The table that a form is shown for.
struct Subject<'a> {
    file: usize,
    scope: &'a str,
    path: Path,
    left_out: &'a [&'a str],
}

impl Editor {
    fn form(&self, ui: &mut Ui, view: &View, subject: Subject) -> Vec<Effect> {
        let mut form = Form { app: &self.app, view, work: &self.work, file: subject.file, effects: Vec::new() };
        ui.push_id((subject.file, &subject.path), |ui| form.table(ui, subject.scope, &subject.path, subject.left_out));
        form.effects
    }

    fn heading(&self, ui: &mut Ui, title: &str) {
        ui.label(coloured(self.app.say(title), AMBER).heading());
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui, view: &View) {
        let scrolling =
            ScrollArea::vertical().id_salt((self.tab as u8, self.work.selection.first())).auto_shrink(false);
        let shown = scrolling.show(ui, |ui| match self.tab {
            Tab::Mission => match self.work.selection.first() {
                Some(&thing) => self.thing_form(ui, view, thing),
                None => self.mission_form(ui, view),
            },
            Tab::Briefing => self.briefing_form(ui, view),
            Tab::Campaign => self.campaign_form(ui, view),
        });
        for effect in shown.inner {
            let done = self.carry_out(effect);
            self.attempt(done);
        }
    }

    fn mission_form(&mut self, ui: &mut Ui, view: &View) -> Vec<Effect> {
        self.heading(ui, tr!("The mission"));
        self.command_button(ui, Command::EditScript);
        let left_out = Kind::ALL.map(Kind::key);
        let mut effects = self.form(
            ui,
            view,
            Subject { file: MISSION, scope: "mission", path: Path::default(), left_out: &left_out },
        );
        if self.work.project.files[RADIO].is_in_use() {
            ui.separator();
            self.heading(ui, tr!("Who says its radio lines"));
            effects.extend(self.form(
                ui,
                view,
                Subject { file: RADIO, scope: "radio", path: Path::default(), left_out: &["line"] },
            ));
        }
        effects
    }

    fn briefing_form(&mut self, ui: &mut Ui, view: &View) -> Vec<Effect> {
        let Some(stage) = self.briefing_stage else {
            self.heading(ui, tr!("The map"));
            return self.form(
                ui,
                view,
                Subject { file: BRIEFING, scope: "briefing", path: Path::default(), left_out: &["stage"] },
            );
        };
        self.heading(ui, &tr!("Stage {number}", number = stage + 1));
        self.form(
            ui,
            view,
            Subject { file: BRIEFING, scope: "briefing.stage", path: Path::top("stage").at(stage), left_out: &[] },
        )
    }

    fn campaign_form(&mut self, ui: &mut Ui, view: &View) -> Vec<Effect> {
        let Some(file) = self.work.campaign else { return Vec::new() };
        let Some(path) = self.graph.selected.clone() else {
            self.heading(ui, tr!("The campaign"));
            return self.form(
                ui,
                view,
                Subject { file, scope: "campaign", path: Path::default(), left_out: &["mission", "ending"] },
            );
        };
        let is_ending = path.parent() == Path::top("ending");
        self.heading(ui, if is_ending { tr!("Ending") } else { tr!("Mission") });
        if !is_ending && ui.button(self.app.say(tr!("Add a branch"))).clicked() {
            self.add_branch(&path);
        }
        let scope = if is_ending { "campaign.ending" } else { "campaign.mission" };
        self.form(ui, view, Subject { file, scope, path, left_out: &[] })
    }

    fn thing_form(&mut self, ui: &mut Ui, view: &View, thing: Thing) -> Vec<Effect> {
        let count = self.work.selection.len();
        if count > 1 {
            self.heading(ui, &tr!("{number} selected", number = count));
        } else {
            self.heading(ui, thing.kind.title());
        }
        for problem in self.work.problems.iter().filter(|problem| self.work.thing_of(problem) == Some(thing)) {
            ui.label(coloured(self.app.quote(&problem.message), if problem.is_error { BAD } else { AMBER }));
            ui.label(dim(self.app.quote(&problem.help)).small());
        }
        ui.horizontal_wrapped(|ui| self.thing_buttons(ui, thing));
        if self.work.selection.iter().any(|other| other.kind != thing.kind) {
            return Vec::new();
        }
        let left_out = if count > 1 { &OWN_KEYS[..] } else { &[] };
        self.form(
            ui,
            view,
            Subject { file: thing.kind.file(), scope: &thing.kind.scope(), path: thing.path(), left_out },
        )
    }

    fn thing_buttons(&mut self, ui: &mut Ui, thing: Thing) {
        self.command_button(ui, Command::Duplicate);
        self.command_button(ui, Command::Delete);
        if self.work.selection.len() > 1 {
            self.command_button(ui, Command::Group);
        }
        let route = self.work.table(thing).and_then(|table| table.text("group")).map(String::from);
        if let Some(group) = &route {
            self.select_group(ui, thing.kind, group);
        }
        match (thing.kind, route) {
            (Kind::Cutscene, _) if ui.button(self.app.say(tr!("Play"))).clicked() => self.play_cutscene(thing),
            (Kind::Curve, _) if ui.button(self.app.say(tr!("Add points"))).clicked() => {
                self.viewport.tool = Some(Tool::Curve(Some(thing.index)));
            }
            (Kind::Point, Some(route)) => {
                if ui.button(self.app.say(tr!("Add points"))).clicked() {
                    self.viewport.tool = Some(Tool::Route(Some(route.clone())));
                }
                self.send_along(ui, &route);
            }
            _ => {}
        }
    }

    /// A button that selects all of a flight group or a route, so that it can be renamed.
    fn select_group(&mut self, ui: &mut Ui, kind: Kind, group: &str) {
        let help = self.app.say(tr!("Then change Group to rename it wherever the mission uses it."));
        if ui.button(self.app.say(tr!("Select its group"))).on_hover_text(help).clicked() {
            let members = self.work.layout.placed.iter().filter(|placed| Name::new(&placed.group) == Name::new(group));
            self.work.selection = members.map(|placed| placed.thing).filter(|thing| thing.kind == kind).collect();
        }
    }

    /// A button that has a ship fly a route.
    fn send_along(&mut self, ui: &mut Ui, route: &str) {
        let button = ui.button(self.app.say(tr!("Send a ship along it")));
        let ships = self.work.layout.placed.iter().filter(|placed| placed.ship().is_some_and(|ship| !ship.is_player));
        let picked = picker::list_under(&self.app, &button, || ships.map(|ship| ship.name.clone().into()).collect());
        let Some(anchor) = picked.and_then(|name| self.work.layout.named(&name)) else { return };
        let ship = self.work.layout.placed[anchor.index].thing;
        let changes =
            [("order", "fly"), ("target", route)].map(|(key, value)| Change::Set(ship.path().key(key), value.into()));
        let edited = self.work.project.edit(MISSION, &changes);
        self.attempt(edited);
        self.viewport.tool = None;
        self.work.select(ship);
    }

    /// A change to the first selected thing, for each of them.
    fn for_selection(&self, file: usize, change: Change) -> Vec<Change> {
        let first = self.work.selection.first().filter(|first| self.tab == Tab::Mission && first.kind.file() == file);
        let (Some(_), Change::Set(path, _) | Change::Remove(path)) = (first, &change) else { return vec![change] };
        let [_, _, Step::Key(key)] = path.steps() else { return vec![change] };
        let retargeted = |thing: &Thing| match &change {
            Change::Set(_, value) => Change::Set(thing.path().key(key), value.clone()),
            _ => Change::Remove(thing.path().key(key)),
        };
        self.work.selection.iter().map(retargeted).collect()
    }

    fn carry_out(&mut self, effect: Effect) -> Result {
        match effect {
            Effect::Edit(file, change) if self.holds_back(file, &change) => Ok(()),
            Effect::Edit(file, change) => {
                let changes = self.for_selection(file, change);
                self.work.project.edit(file, &changes)
            }
            Effect::NewLine(path) => {
                let line = self.work.maker().line()?;
                self.work.project.edit(MISSION, &[Change::Set(path, line.into())])
            }
            Effect::NewShot(list) => {
                let shot = shots::new_shot(self.sight());
                self.work.project.edit(MISSION, &[Change::AddTables(list, vec![shot])])
            }
            Effect::SetCamera { shot, is_end } => {
                let changes = shots::set_camera(&self.work.layout, self.work.mission(), &shot, self.sight(), is_end);
                self.work.project.edit(MISSION, &changes)
            }
            Effect::LookThrough(shot) => {
                if let Some(moment) =
                    self.work.mission().get(&shot).map(|shot| shots::moment(&self.work.layout, shot, 0.0))
                {
                    self.look_through(&moment, 1.0);
                }
                Ok(())
            }
        }
    }
}
