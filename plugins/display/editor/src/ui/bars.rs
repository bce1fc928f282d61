//! The bars along the top and the bottom of the window.

use super::{
    Editor, Tab,
    commands::Command::{self, *},
    style::{AMBER, BAD, GOOD, WELL, coloured, dim},
};
use crate::project::{BRIEFING, MISSION};
use egui::{Align, Button, Label, Layout, Ui};
use sortie_sdk::tr;

const MENUS: [(&str, &[Command]); 3] = [
    (tr!("File"), &[Open, Save, SaveCopy, EditScript, EditText, Share, Leave]),
    (tr!("Edit"), &[Undo, Redo, SelectAll, Duplicate, Delete, Group, Ungroup, TurnLeft, TurnRight, MoveUp, MoveDown]),
    (tr!("View"), &[FrameSelection, FrameAll, FromAbove, Help]),
];
const TABS: [(Tab, &str); 3] =
    [(Tab::Mission, tr!("Mission")), (Tab::Briefing, tr!("Briefing")), (Tab::Campaign, tr!("Campaign"))];

impl Editor {
    /// The index of the file that the tab is about.
    pub(super) fn shown_file(&self) -> usize {
        match self.tab {
            Tab::Mission => MISSION,
            Tab::Briefing => BRIEFING,
            Tab::Campaign => self.work.campaign.unwrap_or(MISSION),
        }
    }

    fn is_possible(&self, command: Command) -> bool {
        match command {
            Undo => self.work.project.can_undo(),
            Redo => self.work.project.can_redo(),
            Duplicate | Delete | Group | Ungroup | TurnLeft | TurnRight | MoveUp | MoveDown | FrameSelection => {
                self.tab == Tab::Mission && !self.work.selection.is_empty()
            }
            _ => true,
        }
    }

    pub(super) fn command_button(&mut self, ui: &mut Ui, command: Command) {
        let button = Button::new(self.app.say(command.label()));
        let response = ui.add_enabled(self.is_possible(command), button);
        let shortcut = command.shortcut(ui.ctx());
        if response.clicked() {
            self.run(command);
        } else if !shortcut.is_empty() {
            response.on_hover_text(shortcut);
        }
    }

    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (title, commands) in MENUS {
                ui.menu_button(self.app.say(title), |ui| {
                    for &command in commands {
                        let button =
                            Button::new(self.app.say(command.label())).shortcut_text(command.shortcut(ui.ctx()));
                        if ui.add_enabled(self.is_possible(command), button).clicked() {
                            self.run(command);
                        }
                    }
                });
            }
            ui.separator();
            for command in [Save, Undo, Redo] {
                self.command_button(ui, command);
            }
            ui.separator();
            for (tab, title) in TABS {
                ui.selectable_value(&mut self.tab, tab, self.app.say(title));
            }
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let fly = Button::new(coloured(self.app.say(Fly.label()), WELL)).fill(AMBER);
                if ui
                    .add(fly)
                    .on_hover_text(self.app.say(tr!("F5 flies the mission, and Escape comes back.")))
                    .clicked()
                {
                    self.run(Fly);
                }
                for command in [Preview, Share, Help] {
                    self.command_button(ui, command);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if self.work.is_unsaved {
                        ui.label(coloured(self.app.say(tr!("Unsaved")), AMBER));
                    }
                    let path = &self.work.project.files[self.shown_file()].path;
                    ui.add(Label::new(dim(self.app.quote(path))).truncate());
                });
            });
        });
    }

    fn hint(&self) -> &'static str {
        match (self.tab, &self.viewport.tool) {
            (Tab::Briefing, _) => {
                tr!("Drag a mark to move it. Players see the briefing before this mission in a campaign.")
            }
            (Tab::Campaign, _) => {
                tr!("Drag from a green or a red dot to what comes next. Double-click a mission to open it.")
            }
            (Tab::Mission, Some(tool)) => tool.hint(),
            (Tab::Mission, None) if self.work.layout.placed.is_empty() => {
                tr!("Pick a ship from the palette below, and click in the view to place it.")
            }
            (Tab::Mission, None) => {
                tr!(
                    "Drag to move or select. The right button orbits, the middle one pans, and the wheel zooms. F1 lists the keys."
                )
            }
        }
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let text = match &self.notice {
            Some(notice) => coloured(self.app.say(&notice.text), if notice.is_failure { BAD } else { GOOD }),
            None => dim(self.app.say(self.hint())),
        };
        ui.add(Label::new(text).truncate());
    }
}
