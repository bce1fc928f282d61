//! The mission's own radio lines, and the triggers that say them.

use super::{Kind, making::Maker};
use crate::{
    document::{Change, ItemExt},
    project::{MISSION, Project, RADIO},
};
use sortie_sdk::prelude::Result;
use toml_edit::{InlineTable, Item, Value};

/// The tables of the mission's own radio file that a name such as `patrol.line1` stands for.
fn own_lines<'a>(project: &'a Project, said: &str) -> Vec<&'a Item> {
    let radio = &project.files[RADIO];
    let Some(occasion) = said.strip_prefix(radio.name()).and_then(|rest| rest.strip_prefix('.')) else {
        return Vec::new();
    };
    radio.document.root().list(Kind::Line.key()).into_iter().filter(|line| line.text("on") == Some(occasion)).collect()
}

/// The first argument of each of a trigger's commands, where that is a text.
fn first_arguments(trigger: &Item) -> impl Iterator<Item = &str> {
    trigger.list("do").into_iter().filter_map(|call| call.get(1)?.as_str())
}

/// The words of the first of the mission's own lines that a trigger says.
pub fn words_of<'a>(project: &'a Project, trigger: &Item) -> Option<&'a str> {
    first_arguments(trigger).flat_map(|said| own_lines(project, said)).find_map(|line| line.text("text"))
}

impl Maker<'_> {
    /// An `on` that no line has.
    pub(super) fn free_occasion(&self) -> String {
        let lines = self.project.document(RADIO).root().list(Kind::Line.key());
        let is_free = |occasion: &String| lines.iter().all(|line| line.text("on") != Some(occasion));
        (1..).map(|number| format!("line{number}")).find(is_free).unwrap_or_default()
    }

    /// Gives a pasted trigger a copy of each line that it would share with another. Returns the originals' `on`.
    pub(super) fn copy_shared_lines(&mut self, trigger: &mut InlineTable) -> Result<Vec<String>> {
        let mut originals = Vec::new();
        let Some(calls) = trigger.get_mut("do").and_then(Value::as_array_mut) else { return Ok(originals) };
        for argument in calls.iter_mut().filter_map(|call| call.as_array_mut()?.get_mut(1)) {
            let said = argument.as_str().unwrap_or_default();
            let lines = own_lines(self.project, said);
            let Some(original) = lines.first().and_then(|line| line.text("on")) else { continue };
            let others = self.project.document(MISSION).root().list(Kind::Trigger.key());
            if others.into_iter().flat_map(first_arguments).all(|other| other != said) {
                continue;
            }
            originals.push(original.to_owned());
            let occasion = self.free_occasion();
            let mut copies: Vec<Value> = lines.into_iter().map(ItemExt::copied).collect();
            for copy in copies.iter_mut().filter_map(Value::as_inline_table_mut) {
                copy.insert("on", occasion.as_str().into());
            }
            self.project.edit(RADIO, &[Change::AddTables(Kind::Line.path(), copies)])?;
            *argument = format!("{}.{occasion}", self.project.files[RADIO].name()).into();
        }
        Ok(originals)
    }
}
