//! Finds the spoken lines of a data file, and changes them without disturbing what is round them.

use sortie_config::DataKeys;
use sortie_sdk::prelude::*;
use toml_edit::{InlineTable, Item, Table, TableLike, Value as TomlValue};

/// The keys of a line. Any table is one if a plugin declares the first three in its scope.
pub const TEXT: &str = "text";
pub const VOICE: &str = "voice";
pub const TICKS: &str = "ticks";
/// Who says it, if not the speaker that its file is named for.
pub const BY: &str = "by";

/// A line's table, in either of TOML's two forms.
pub enum Line<'a> {
    Block(&'a mut Table),
    Inline(&'a mut InlineTable),
}

impl Line<'_> {
    fn table(&self) -> &dyn TableLike {
        match self {
            Self::Block(table) => *table,
            Self::Inline(table) => *table,
        }
    }

    /// A key as the line spells it.
    fn spelling(&self, key: &str) -> String {
        let mut keys = self.table().iter().map(|(spelling, _)| spelling);
        keys.find(|spelling| Name::new(spelling) == Name::new(key)).unwrap_or(key).into()
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.table().get(&self.spelling(key))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// Sets a key, and keeps the spaces and any comment round its old value.
    pub fn set(&mut self, key: &str, value: impl Into<TomlValue>) {
        let key = self.spelling(key);
        let mut value = value.into();
        if let Some(old) = self.get(&key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        } else if let Self::Inline(table) = self
            && let Some((_, last)) = table.iter_mut().last()
            && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
        {
            // That space was before the closing brace, and would now be before a comma.
            last.decor_mut().set_suffix("");
        }
        match self {
            Self::Block(table) => table[&key] = Item::Value(value),
            Self::Inline(table) => *table.get_or_insert(&key, "") = value,
        }
    }
}

/// Every line in an item of a scope, however deep, in the order of the file.
pub fn lines_in<'a>(data_keys: &DataKeys, scope: &str, item: &'a mut Item) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    if !data_keys.has_scope(scope) {
        return lines;
    }
    let declares = |key: &str| data_keys.declarations(scope).any(|setting| *setting.key == *key);
    let are_lines = [TEXT, VOICE, TICKS].into_iter().all(declares);
    for table in tables_of(item) {
        if are_lines {
            lines.push(table);
            continue;
        }
        let entries = match table {
            Line::Block(table) => TableLike::iter_mut(table),
            Line::Inline(table) => TableLike::iter_mut(table),
        };
        for (key, inner) in entries {
            lines.extend(lines_in(data_keys, &format!("{scope}.{}", key.get().to_lowercase()), inner));
        }
    }
    lines
}

/// The table that an item is, or the tables that it is a list of.
fn tables_of(item: &mut Item) -> Vec<Line<'_>> {
    match item {
        Item::Table(table) => vec![Line::Block(table)],
        Item::ArrayOfTables(tables) => tables.iter_mut().map(Line::Block).collect(),
        Item::Value(TomlValue::InlineTable(table)) => vec![Line::Inline(table)],
        Item::Value(TomlValue::Array(list)) => {
            list.iter_mut().filter_map(TomlValue::as_inline_table_mut).map(Line::Inline).collect()
        }
        _ => Vec::new(),
    }
}
