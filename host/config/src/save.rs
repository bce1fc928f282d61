//! Changes one key of the player's file, and keeps the rest as they wrote it.

use crate::Declared;
use serde_json::Value as Json;
use sortie_files::{LARGEST_TEXT, folder_of, output, report::cannot, text, toml};
use sortie_sdk::prelude::*;
use std::{fs::File, path::Path};
use toml_edit::{DocumentMut, Item, TableLike};

/// Sets a key to a value that has been accepted, or with none takes it out. A file that does not parse is left alone.
pub fn save(path: &Path, key: &Declared, value: Option<&Json>) -> Result {
    output::make_folder_of(path)?;
    let _lock = lock_folder(folder_of(path));

    let old_bytes = if path.exists() {
        sortie_files::read(path, LARGEST_TEXT)?
    } else {
        format!("format = {}\n", toml::FORMAT).into_bytes()
    };
    let name = path.display().to_string();
    let old_text = text::decode(&name, &old_bytes)?;
    let parsed = toml::parse(&name, &old_text)?;
    let mut document: DocumentMut = old_text.parse().map_err(cannot("read", path))?;

    let item = find_item(&mut document, &parsed, key)?;
    *item = match value {
        Some(value) => {
            let mut new: toml_edit::Value = value.to_string().parse().map_err(cannot("write", path))?;
            if let Some(old) = item.as_value() {
                // The spaces and any comment around the old value.
                *new.decor_mut() = old.decor().clone();
            }
            Item::Value(new)
        }
        None => Item::None,
    };
    let line_end = if old_bytes.contains(&b'\r') { "\r\n" } else { "\n" };
    output::replace(path, document.to_string().replace('\n', line_end).as_bytes())
}

/// Two programs saving at once would lose one's change. Not every system can lock a folder.
fn lock_folder(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    folder.lock().ok()?;
    Some(folder)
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
    let spelling = table.iter().map(|(spelling, _)| spelling).find(|spelling| Name::new(spelling) == Name::new(key));
    let spelling = spelling.unwrap_or(key).to_owned();
    table.entry(&spelling).or_insert(if_absent)
}
