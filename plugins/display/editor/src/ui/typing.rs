//! The field that has the keyboard. Escape takes back what was typed there, and a name counts once it is finished.

use super::{Editor, Tab};
use crate::{
    document::{Change, Step},
    project::MISSION,
    scene::{Thing, naming},
};
use egui::{Context, Id, Key};
use sortie_sdk::prelude::*;
use std::collections::BTreeSet;

/// A name, or a group's, that is still being typed.
struct NewName {
    things: BTreeSet<Thing>,
    is_group: bool,
    text: String,
}

#[derive(Default)]
pub struct Typing {
    /// The field that had the keyboard as the last frame ended.
    field: Option<Id>,
    name: Option<NewName>,
}

impl Editor {
    /// Holds a change back if it is to the name or the group of what is selected. Returns whether it has.
    pub(super) fn holds_back(&mut self, file: usize, change: &Change) -> bool {
        let Change::Set(path, value) = change else { return false };
        let ([_, _, Step::Key(key)], Some(text)) = (path.steps(), value.as_str()) else { return false };
        let is_selected = self.work.selection.first().is_some_and(|first| first.path() == path.parent());
        let is_name = self.tab == Tab::Mission && file == MISSION && is_selected && (key == "name" || key == "group");
        if is_name {
            let things = self.work.selection.clone();
            self.typing.name = Some(NewName { things, is_group: key == "group", text: text.trim().into() });
        }
        is_name
    }

    /// Takes any name that has been held back, and gives it to all that uses the old one.
    pub(super) fn finish_name(&mut self) -> Result {
        let Some(NewName { things, is_group, text }) = self.typing.name.take() else { return Ok(()) };
        let (mission, schema) = (self.work.mission(), &self.app.schema);
        let changes = match things.first() {
            Some(&thing) if !is_group => naming::rename(mission, schema, thing, &text)?,
            _ => naming::regroup(mission, schema, &things, &text)?,
        };
        self.work.project.edit(MISSION, &changes)?;
        self.work.refresh(&self.app);
        Ok(())
    }

    fn leave_field(&mut self) {
        let named = self.finish_name();
        self.attempt(named);
        self.work.project.end_step();
    }

    /// Sees to a click or an Escape, before anything else can act on it. Returns whether it has used up an Escape.
    pub(super) fn begin_typing(&mut self, context: &Context) -> bool {
        let area = self.typing.field.and_then(|field| context.read_response(field)).map(|field| field.rect);
        let is_within = area.zip(context.pointer_latest_pos()).is_some_and(|(area, at)| area.contains(at));
        if context.input(|input| input.pointer.any_pressed()) && !is_within {
            self.leave_field();
            if let Some(field) = self.typing.field.take() {
                context.memory_mut(|memory| memory.surrender_focus(field));
            }
        }
        let is_dropped = self.typing.field.is_some() && context.input(|input| input.key_pressed(Key::Escape));
        if is_dropped {
            self.typing = Typing::default();
            let dropped = self.work.project.drop_step();
            self.attempt(dropped);
        }
        is_dropped
    }

    /// Notes which field has the keyboard, once all have been laid out.
    pub(super) fn end_typing(&mut self, context: &Context) {
        let is_typing = context.text_edit_focused() && self.dialog.is_none() && !context.any_popup_open();
        let field = context.memory(|memory| memory.focused()).filter(|_| is_typing);
        if field != self.typing.field || field.is_none() && self.typing.name.is_some() {
            self.leave_field();
        }
        self.typing.field = field;
    }
}
