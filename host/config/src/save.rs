//! Changes one key of the player's file, and keeps the rest as they wrote it.

use crate::Declared;
use serde_json::Value as Json;
use sortie_files::{LARGEST_TEXT, folder_of, output, report::cannot, text, toml};
use sortie_sdk::prelude::*;
use std::{fs::File, path::Path};
use toml_edit::{DocumentMut, Item, TableLike, TomlError};

/// Sets a key to a value that has been accepted, or with none takes it out. A file that does not parse is left alone.
pub fn save(path: &Path, key: &Declared, value: Option<&Json>) -> Result {
    let Some(value) = value else { return remove(path, &key.path).map(drop) };
    let mut file = OpenFile::open(path)?;
    let item = find_item(&mut file.document, &file.parsed, key)?;
    assign(item, value).map_err(cannot("write", path))?;
    file.write(path)
}

/// A table is changed entry by entry, so that it keeps its comments.
fn assign(item: &mut Item, value: &Json) -> std::result::Result<(), TomlError> {
    if let Json::Object(entries) = value {
        if !item.is_table_like() {
            *item = toml_edit::table();
        }
        if let Some(table) = item.as_table_like_mut() {
            let old_keys: Vec<String> = table.iter().map(|(key, _)| key.into()).collect();
            for key in old_keys.iter().filter(|key| !entries.contains_key(*key)) {
                table.remove(key);
            }
            for (key, value) in entries {
                assign(table.entry(key).or_insert(toml_edit::value("")), value)?;
            }
        }
        return Ok(());
    }
    let mut new: toml_edit::Value = value.to_string().parse()?;
    if let Some(old) = item.as_value() {
        // The spaces and any comment around the old value.
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
    Ok(())
}

/// Takes out the key at `section.key`, whether or not it is declared, and says whether it was there.
pub fn remove(path: &Path, key_path: &str) -> Result<bool> {
    let mut file = OpenFile::open(path)?;
    let root = file.document.as_table_mut();
    // A key of a section may be written at the top too, as `"section.key"`.
    let mut was_there = remove_value(root, key_path);
    if let Some((section, key)) = key_path.split_once('.') {
        let section = spelling(root, section);
        if let Some(section) = root.get_mut(&section).and_then(Item::as_table_like_mut) {
            was_there |= remove_value(section, key);
        }
    }
    if was_there {
        file.write(path)?;
    }
    Ok(was_there)
}

/// Says whether there was such a key. A section is left alone.
fn remove_value(table: &mut dyn TableLike, key: &str) -> bool {
    let key = spelling(table, key);
    table.get(&key).is_some_and(Item::is_value) && table.remove(&key).is_some()
}

/// The player's file while it is being changed.
struct OpenFile {
    document: DocumentMut,
    /// The same, as it was read.
    parsed: Node,
    line_end: &'static str,
    /// Two programs saving at once would lose one's change.
    _lock: Option<File>,
}

impl OpenFile {
    fn open(path: &Path) -> Result<Self> {
        output::make_folder_of(path)?;
        let lock = output::lock_folder(folder_of(path));
        let bytes = if path.exists() {
            sortie_files::read(path, LARGEST_TEXT)?
        } else {
            format!("format = {}\n", toml::FORMAT).into_bytes()
        };
        let name = path.display().to_string();
        let text = text::decode(&name, &bytes)?;
        let parsed = toml::parse(&name, &text)?;
        let document = text.parse().map_err(cannot("read", path))?;
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        Ok(Self { document, parsed, line_end, _lock: lock })
    }

    fn write(self, path: &Path) -> Result {
        output::replace(path, self.document.to_string().replace('\n', self.line_end).as_bytes())
    }
}

/// The place of a key's value in a document, which is made if it is not there.
fn find_item<'a>(document: &'a mut DocumentMut, parsed: &Node, key: &Declared) -> Result<&'a mut Item> {
    let root = document.as_table_mut();
    // A key of a section may be written at the top too, as `"section.key"`.
    if key.section.is_empty() || parsed.get(&key.path).is_some() {
        return Ok(entry(root, &key.path, Item::None));
    }
    let Some(section) = entry(root, &key.section, toml_edit::table()).as_table_like_mut() else {
        let span = parsed.get(&key.section).map(|node| node.span).unwrap_or_default();
        let error = Error::new(format_args!("{} should be a table, so nothing was saved", key.section));
        return Err(error.help("delete this line.").at(span));
    };
    Ok(entry(section, &key.setting.key, Item::None))
}

/// A table's entry, however its key is spelt there.
fn entry<'a>(table: &'a mut dyn TableLike, key: &str, if_absent: Item) -> &'a mut Item {
    let key = spelling(table, key);
    table.entry(&key).or_insert(if_absent)
}

/// A key as a table spells it, or as it is if the table lacks it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut spellings = table.iter().map(|(spelling, _)| spelling);
    spellings.find(|spelling| Name::new(spelling) == Name::new(key)).unwrap_or(key).into()
}
