//! The commands that a trigger runs, as a form.

use super::{
    form::{Effect, Form, card},
    picker::{self, Choice},
    style::AMBER,
};
use crate::{
    document::{Change, ItemExt, Path, write},
    project::RADIO,
    scene::{Kind, advice},
    schema::{Command, Key, LINES, OBJECTS},
};
use egui::Ui;
use sortie_sdk::tr;
use toml_edit::{Item, Value};

/// These are listed first.
const COMMON: [&str; 10] = [
    "create",
    "say",
    "show_message",
    "wait",
    "order",
    "open_objective",
    "complete_objective",
    "play_cutscene",
    "allow_landing",
    "end_mission",
];

impl Form<'_> {
    fn first_argument(&self, command: &str, parameter: &Key) -> Value {
        match parameter.names.as_deref() {
            Some(OBJECTS) if command == "create" => {
                advice::next_to_create(self.work.mission()).unwrap_or("players").into()
            }
            Some(OBJECTS) => "players".into(),
            Some(kind) if kind != LINES => self.choices(kind).first().map_or("", |choice| &choice.name).into(),
            _ => parameter.first_value(),
        }
    }

    fn command_choices(&self) -> Vec<Choice> {
        let mut commands: Vec<&Command> = self.app.schema.commands.iter().collect();
        commands.sort_by_key(|command| COMMON.iter().position(|name| *name == command.name).unwrap_or(COMMON.len()));
        commands.into_iter().map(|command| Choice { name: command.name.clone(), help: command.help.clone() }).collect()
    }

    pub fn calls(&mut self, ui: &mut Ui, path: &Path) {
        let calls = self.document().get(path).map(ItemExt::items).unwrap_or_default();
        ui.label(self.app.say(tr!("Then it does this:")));
        for (index, call) in calls.iter().enumerate() {
            ui.push_id(index, |ui| card(ui, |ui| self.call(ui, call, &path.at(index), calls.len())));
        }
        let button = ui.button(self.app.say(tr!("Add a command")));
        let Some(name) = picker::list_under(self.app, &button, || self.command_choices()) else { return };
        let needed = self.app.schema.command(&name).map_or(&[][..], |command| &command.parameters[..command.needed]);
        let arguments = needed.iter().map(|parameter| self.first_argument(&name, parameter));
        self.change(Change::Push(path.clone(), write::list([Value::from(&name)].into_iter().chain(arguments))));
        if needed.first().is_some_and(|first| first.names.as_deref() == Some(LINES)) {
            self.effects.push(Effect::NewLine(path.at(calls.len()).at(1)));
        }
    }

    fn call(&mut self, ui: &mut Ui, call: &Item, path: &Path, count: usize) {
        let words = call.items();
        let name = words.first().and_then(|name| name.as_str()).unwrap_or_default();
        let command = self.app.schema.command(name);
        ui.horizontal(|ui| {
            self.item_menu(ui, path, count);
            let label = ui.label(super::style::coloured(self.app.quote(name), AMBER));
            match command {
                Some(command) => {
                    label.on_hover_text(self.app.say(&command.help));
                }
                None => {
                    if let Some(new) = self.field(ui, &Key::loose(name), Some(call)) {
                        self.change(Change::Set(path.clone(), new));
                    }
                }
            }
        });
        let Some(command) = command else { return };
        // An argument can only be given once all before it have been.
        for (number, parameter) in (1..=words.len()).zip(&command.parameters) {
            let argument = words.get(number).copied();
            let is_last_optional = number > command.needed && number + 1 == words.len();
            let key = Key { help: command.help.clone(), ..parameter.clone() };
            let row = ui.push_id(number, |ui| {
                self.row(ui, &key, is_last_optional, |form, ui| match (form.field(ui, &key, argument), argument) {
                    (Some(new), Some(_)) => form.change(Change::Set(path.at(number), new)),
                    (Some(new), None) => form.change(Change::Push(path.clone(), new)),
                    (None, _) => {}
                })
            });
            if row.inner {
                self.change(Change::Remove(path.at(number)));
            }
            if let Some(said) = argument.and_then(Item::as_str).filter(|_| parameter.names.as_deref() == Some(LINES)) {
                self.own_line(ui, said);
            }
        }
    }

    /// The words and the speaker of a line that is the mission's own, so that it is written where it is said.
    fn own_line(&mut self, ui: &mut Ui, said: &str) {
        let radio = &self.work.project.files[RADIO];
        let Some(occasion) = said.strip_prefix(radio.name()).and_then(|rest| rest.strip_prefix('.')) else { return };
        let lines = radio.document.root().list(Kind::Line.key());
        let Some(index) = lines.iter().position(|line| line.text("on") == Some(occasion)) else { return };
        let scope = Kind::Line.scope();
        let own_file = std::mem::replace(&mut self.file, RADIO);
        for key in ["text", "by"].into_iter().filter_map(|name| self.app.schema.key(&scope, name)) {
            self.key(ui, &scope, key, &Kind::Line.at(index).path().key(&key.name));
        }
        self.file = own_file;
    }
}
