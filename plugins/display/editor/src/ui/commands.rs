//! What the menus and the keys do.

use super::{
    Editor, Tab,
    dialogs::{Dialog, Next},
    in_full,
};
use crate::{
    document::Change,
    project::{MISSION, Refusal},
    scene::{Kind, drag::Drag, layout::Layout, shots},
};
use egui::{Context, Key, KeyboardShortcut, Modifiers};
use sortie_sdk::{events::requests::Trial, prelude::*, words::verbatim};

/// How far a copy stands behind its original, beyond the original's own size.
const COPY_GAP: f64 = 1500.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Open,
    Save,
    SaveCopy,
    Share,
    EditScript,
    EditText,
    Leave,
    Undo,
    Redo,
    SelectAll,
    Duplicate,
    Delete,
    Group,
    Ungroup,
    MoveUp,
    MoveDown,
    TurnLeft,
    TurnRight,
    FrameSelection,
    FrameAll,
    FromAbove,
    SwitchGizmo,
    SwitchSnap,
    Fly,
    Preview,
    Help,
    Add(Kind),
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// One with more modifiers comes before one with fewer, which would take its key too.
const SHORTCUTS: [(Command, Modifiers, Key); 23] = [
    (Command::Redo, CTRL_SHIFT, Key::Z),
    (Command::Ungroup, CTRL_SHIFT, Key::G),
    (Command::SaveCopy, CTRL_SHIFT, Key::S),
    (Command::Redo, CTRL, Key::Y),
    (Command::Undo, CTRL, Key::Z),
    (Command::Open, CTRL, Key::O),
    (Command::Save, CTRL, Key::S),
    (Command::SelectAll, CTRL, Key::A),
    (Command::Duplicate, CTRL, Key::D),
    (Command::Group, CTRL, Key::G),
    (Command::MoveUp, CTRL, Key::ArrowUp),
    (Command::MoveDown, CTRL, Key::ArrowDown),
    (Command::Delete, Modifiers::NONE, Key::Delete),
    (Command::TurnLeft, Modifiers::NONE, Key::Q),
    (Command::TurnRight, Modifiers::NONE, Key::E),
    (Command::FrameSelection, Modifiers::NONE, Key::C),
    (Command::FrameAll, Modifiers::NONE, Key::Home),
    (Command::FromAbove, Modifiers::NONE, Key::V),
    (Command::SwitchGizmo, Modifiers::NONE, Key::T),
    (Command::SwitchSnap, Modifiers::NONE, Key::G),
    (Command::Help, Modifiers::NONE, Key::F1),
    (Command::Fly, Modifiers::NONE, Key::F5),
    (Command::Preview, Modifiers::NONE, Key::F6),
];

impl Command {
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => tr!("New or open…"),
            Self::Save => tr!("Save"),
            Self::SaveCopy => tr!("Save a copy…"),
            Self::Share => tr!("Share…"),
            Self::EditScript => tr!("Edit the script"),
            Self::EditText => tr!("Edit as text"),
            Self::Leave => tr!("Main menu"),
            Self::Undo => tr!("Undo"),
            Self::Redo => tr!("Redo"),
            Self::SelectAll => tr!("Select all"),
            Self::Duplicate => tr!("Duplicate"),
            Self::Delete => tr!("Delete"),
            Self::Group => tr!("Group"),
            Self::Ungroup => tr!("Ungroup"),
            Self::MoveUp => tr!("Move up the list"),
            Self::MoveDown => tr!("Move down the list"),
            Self::TurnLeft => tr!("Turn left"),
            Self::TurnRight => tr!("Turn right"),
            Self::FrameSelection => tr!("Go to the selection"),
            Self::FrameAll => tr!("Show everything"),
            Self::FromAbove => tr!("From above"),
            Self::SwitchGizmo => tr!("Tilt"),
            Self::SwitchSnap => tr!("Snap"),
            Self::Fly => tr!("Fly it"),
            Self::Preview => tr!("Preview"),
            Self::Help => tr!("Help"),
            Self::Add(kind) => kind.title(),
        }
    }

    pub fn shortcut(self, context: &Context) -> String {
        let found = SHORTCUTS.iter().rfind(|(command, ..)| *command == self);
        found
            .map(|&(_, modifiers, key)| context.format_shortcut(&KeyboardShortcut::new(modifiers, key)))
            .unwrap_or_default()
    }

    fn works_while_typing(self) -> bool {
        matches!(self, Self::Open | Self::Save | Self::SaveCopy | Self::Fly | Self::Preview | Self::Help)
    }

    fn works_on_any_tab(self) -> bool {
        self.works_while_typing() || matches!(self, Self::Undo | Self::Redo)
    }
}

impl Editor {
    pub(super) fn obey_keys(&mut self, context: &Context) {
        if self.dialog.is_some() || self.viewport.is_busy() || context.any_popup_open() {
            return;
        }
        let is_typing = context.text_edit_focused();
        for (command, modifiers, key) in SHORTCUTS {
            let is_heard = if is_typing {
                command.works_while_typing()
            } else {
                self.tab == Tab::Mission || command.works_on_any_tab()
            };
            if is_heard && context.input_mut(|input| input.consume_key(modifiers, key)) {
                self.run(command);
            }
        }
        if is_typing || self.tab != Tab::Mission {
            return;
        }
        for event in context.input(|input| input.events.clone()) {
            let done = self.obey_event(context, &event);
            self.attempt(done);
            self.work.refresh(&self.app);
        }
    }

    fn obey_event(&mut self, context: &Context, event: &egui::Event) -> Result {
        match event {
            egui::Event::Copy | egui::Event::Cut if !self.work.selection.is_empty() => {
                let selection = self.work.selection.clone();
                context.copy_text(self.work.maker().copy(&selection));
                if *event == egui::Event::Cut {
                    self.run(Command::Delete);
                }
            }
            egui::Event::Paste(text) => self.paste(text)?,
            egui::Event::Key { key: Key::Escape, pressed: true, .. } => self.put_down_tool_or_selection(),
            egui::Event::Key { key: Key::Enter, pressed: true, .. } => self.viewport.tool = None,
            egui::Event::Key { key, pressed: true, modifiers, .. } => {
                if let Some(direction) = self.direction_of(*key) {
                    // egui would also move the focus from widget to widget.
                    context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                    let step = direction * self.viewport.switches.snap_step * if modifiers.shift { 10.0 } else { 1.0 };
                    self.move_selection(|drag, layout| drag.shift(layout, step))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn put_down_tool_or_selection(&mut self) {
        if self.viewport.tool.take().is_none() {
            self.work.selection.clear();
        }
    }

    /// The axis that an arrow key moves along, as the camera sees it.
    fn direction_of(&self, key: Key) -> Option<Vector> {
        let right = self.rig().rotation.na() * Vector::x();
        let right =
            if right.x.abs() > right.z.abs() { Vector::x() * right.x.signum() } else { Vector::z() * right.z.signum() };
        let away = right.cross(&Vector::y());
        Some(match key {
            Key::ArrowRight => right,
            Key::ArrowLeft => -right,
            Key::ArrowUp => away,
            Key::ArrowDown => -away,
            Key::PageUp => -Vector::y(),
            Key::PageDown => Vector::y(),
            _ => return None,
        })
    }

    fn move_selection(&mut self, act: impl FnOnce(&mut Drag, &mut Layout) -> usize) -> Result {
        let mut drag = Drag::new(&self.work.layout, &self.work.held());
        act(&mut drag, &mut self.work.layout);
        self.drop_drag(&drag)
    }

    /// Writes where some things have been dragged to.
    pub(super) fn drop_drag(&mut self, drag: &Drag) -> Result {
        let changes = drag.changes(&self.work.layout, self.work.mission());
        self.work.project.end_step();
        let edited = self.work.project.edit(MISSION, &changes);
        if self.work.laid_out == self.work.project.revision {
            self.work.lay_out(&self.app);
        }
        edited
    }

    fn paste(&mut self, text: &str) -> Result {
        let largest = self.work.held().iter().map(|&index| self.work.layout.placed[index].radius()).fold(0.0, f64::max);
        let gap =
            ((2.0 * largest + COPY_GAP) / self.viewport.switches.snap_step).ceil() * self.viewport.switches.snap_step;
        self.work.project.end_step();
        self.work.selection = self.work.maker().paste(text, -Vector::z() * gap)?;
        Ok(())
    }

    pub(super) fn run(&mut self, command: Command) {
        self.work.project.end_step();
        let done = self.finish_name().and_then(|()| self.try_to(command));
        self.attempt(done);
        self.work.project.end_step();
        self.work.refresh(&self.app);
    }

    fn try_to(&mut self, command: Command) -> Result {
        let selection = self.work.selection.clone();
        let turn = about_y(super::gizmo::SNAP_ANGLE);
        match command {
            Command::Open => self.leave_for(Next::Start),
            Command::Leave => self.leave_for(Next::MainMenu),
            Command::Save => {
                self.save();
            }
            Command::SaveCopy => self.dialog = Some(Dialog::SaveCopy { title: String::new() }),
            Command::Share => self.dialog = Some(Dialog::share(&self.work, self.tab == Tab::Campaign)),
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::EditScript => {
                self.work.edit_script(&self.app)?;
                let file = self.app.locate(&self.work.script_store().unwrap_or_default());
                self.tell(tr!("{file} is open in your text editor.", file = verbatim(&file)));
            }
            Command::EditText => {
                if self.save() {
                    self.app.open_outside(&self.work.project.files[self.shown_file()].store)?;
                }
            }
            Command::Undo | Command::Redo => self.retrace(command == Command::Undo)?,
            Command::SelectAll => {
                self.work.selection = self.work.layout.placed.iter().map(|placed| placed.thing).collect()
            }
            Command::Duplicate => {
                let text = self.work.maker().copy(&selection);
                self.paste(&text)?;
            }
            Command::Delete => {
                let before = self.work.mission().clone();
                self.work.maker().delete(&selection)?;
                self.warn_of_lost_names(&before);
                self.work.selection.clear();
            }
            Command::Group | Command::Ungroup => {
                let before = self.work.mission().clone();
                self.work.maker().group(&self.app.schema, &selection, command == Command::Group)?;
                self.warn_of_lost_names(&before);
            }
            Command::MoveUp | Command::MoveDown => self.reorder(command == Command::MoveUp)?,
            Command::TurnLeft => self.move_selection(|drag, layout| drag.turn(layout, turn.inverse()))?,
            Command::TurnRight => self.move_selection(|drag, layout| drag.turn(layout, turn))?,
            Command::FrameSelection => self.frame_selection(),
            Command::FrameAll => self.frame_all(),
            Command::FromAbove => self.look_from_above(),
            Command::SwitchGizmo => self.viewport.switches.tilts = !self.viewport.switches.tilts,
            Command::SwitchSnap => self.viewport.switches.snaps = !self.viewport.switches.snaps,
            Command::Fly | Command::Preview => self.fly(command == Command::Preview)?,
            Command::Add(kind) => self.add(kind)?,
        }
        Ok(())
    }

    fn add(&mut self, kind: Kind) -> Result {
        let held = self.work.held();
        let shot = shots::new_shot(self.sight());
        let mut maker = self.work.maker();
        let added = match kind {
            Kind::Objective => maker.objective(held.first().copied()),
            Kind::Line => maker.spoken_line(),
            Kind::Cutscene => maker.cutscene(shot),
            Kind::Squad => maker.squad(&held),
            _ => maker.trigger(),
        };
        self.work.select(added?);
        Ok(())
    }

    fn reorder(&mut self, is_up: bool) -> Result {
        let Some(&thing) = self.work.selection.first() else { return Ok(()) };
        let other = if is_up { thing.index.checked_sub(1) } else { Some(thing.index + 1) };
        if let Some(other) = other.map(|index| thing.kind.at(index)).filter(|&other| self.work.table(other).is_some()) {
            self.work.project.edit(thing.kind.file(), &[Change::SwapWithNext(thing.min(other).path())])?;
            self.work.select(other);
        }
        Ok(())
    }

    /// Returns whether everything is on disk.
    pub(super) fn save(&mut self) -> bool {
        match self.work.save(&self.app) {
            Ok(()) => {
                let file = self.app.locate(&self.work.project.files[self.shown_file()].store);
                self.tell(tr!("Saved as {file}", file = verbatim(&file)));
                let drafted = self.work.keep_draft(&self.app);
                self.attempt(drafted);
                return true;
            }
            Err(Refusal::Conflict(file)) => self.dialog = Some(Dialog::Conflict { file }),
            Err(Refusal::Failed(problem)) => {
                self.dialog = Some(Dialog::Message { title: tr!("It was not saved"), text: in_full(&problem) });
            }
        }
        false
    }

    fn fly(&mut self, preview: bool) -> Result {
        if self.work.layout.named("players").is_none() && !preview {
            return Err(Error::new(tr!("There is no ship to fly."))
                .help(tr!("Place a friendly fighter, or tick Player on a ship.")));
        }
        let trial = Trial {
            path: self.work.project.files[MISSION].path.clone().into(),
            files: self.work.texts(),
            folder: self.work.given_folder(),
            preview,
            ..Trial::default()
        };
        self.notice = None;
        let back = self.way_back()?;
        self.app.shell.go(&trial.returning(back).into())
    }
}
