//! The strings of data files and scripts. Names in files are lower case with no spaces, so prose can be told from them.

use super::{
    catalogue::{Catalogue, INTERFACE, Origin},
    script,
};
use sortie_files::{read_text, read_toml, report, within};
use sortie_host::session::Context;
use sortie_sdk::prelude::*;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// Translations, and the files of earlier releases.
const SKIPPED_FOLDERS: [&str; 2] = ["text", "past"];
const CAMPAIGNS: &str = "campaigns";
/// The folders whose files tell a story. Such a file is in the part of the campaign that names it, or else in a part
/// that is called after its folder.
const STORY_FOLDERS: [&str; 3] = [CAMPAIGNS, "missions", "radio"];
/// The folders whose files go by their own names if they have no title.
const TITLED_FOLDERS: [&str; 5] = [CAMPAIGNS, "missions", "munitions", "ships", "skies"];
/// The keys whose values are names that are shown, as `raider_captain` is shown as "Raider captain".
const SHOWN_NAMES: [&str; 8] = ["name", "devices", "speaker", "call_sign", "callsign", "class", "post", "words"];
/// The lists whose items' names are never shown.
const UNSHOWN_ITEMS: [&str; 4] = ["objective", "trigger", "element", "mission"];
/// The keys whose values are for the game to read, whatever they look like.
const CODE_KEYS: [&str; 6] = ["if", "when", "keys", "authors", "licence", "needs"];

struct DataFile {
    real: PathBuf,
    /// Its path in the tree, in lower case.
    path: String,
    mod_id: Option<String>,
}

impl DataFile {
    fn folder(&self) -> &str {
        self.path.split_once('/').map_or("", |(folder, _)| folder)
    }

    /// Its name without any ending. In a folder of its campaign's or mission's, it is the name of that.
    fn stem(&self) -> &str {
        self.path.split(['/', '.']).nth(1).unwrap_or_default()
    }
}

pub fn gather(context: &Context, catalogue: &mut Catalogue) {
    let setup = &context.setup;
    let mut files = files_under(&setup.data(), None);
    for found in setup.loaded_mods() {
        let manifest = within(&found.folder, "mod.toml");
        if manifest.is_file() {
            files.push(DataFile { real: manifest, path: "mod.toml".into(), mod_id: Some(found.id().into()) });
        }
        files.extend(found.roots().iter().flat_map(|root| files_under(root, Some(found.id()))));
    }
    if !setup.safe {
        files.extend(files_under(&within(&setup.home, "data"), None));
    }
    let campaigns = campaigns_by_name(&files);
    for file in &files {
        let part = match campaigns.get(&Name::new(file.stem())) {
            _ if !STORY_FOLDERS.contains(&file.folder()) => INTERFACE,
            Some(campaign) => campaign,
            None => file.folder(),
        };
        let origin = Origin { part: part.into(), mod_id: file.mod_id.clone(), place: file.path.clone() };
        if let Err(problem) = add_file(catalogue, file, &origin) {
            report::warning(&problem);
        }
    }
}

fn files_under(root: &Path, mod_id: Option<&str>) -> Vec<DataFile> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().flatten() {
        let path = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy();
        let path = path.to_lowercase().replace('\\', "/");
        let file = DataFile { real: entry.into_path(), path, mod_id: mod_id.map(String::from) };
        if (file.path.ends_with(".toml") || file.path.ends_with(".luau")) && !SKIPPED_FOLDERS.contains(&file.folder()) {
            files.push(file);
        }
    }
    files
}

/// Each name that a campaign's file has, with the campaign.
fn campaigns_by_name(files: &[DataFile]) -> HashMap<Name, String> {
    let mut campaigns = HashMap::new();
    for file in files.iter().filter(|file| file.folder() == CAMPAIGNS && file.path.ends_with(".toml")) {
        campaigns.insert(Name::new(file.stem()), file.stem().to_owned());
        let Ok(document) = read_toml(&file.real) else { continue };
        visit_texts(&document, "", "", &mut |text, _, _| {
            if !is_prose(text) {
                campaigns.entry(Name::new(text)).or_insert_with(|| file.stem().to_owned());
            }
        });
    }
    campaigns
}

/// Calls `visit` with each text under a node, its key, and the key of the table or list of tables that has it.
fn visit_texts<'a>(node: &'a Node, key: &'a str, parent: &'a str, visit: &mut impl FnMut(&str, &str, &str)) {
    if let Some(text) = node.value.text() {
        visit(text, key, parent);
    }
    for child in &node.children {
        if child.key.is_empty() {
            visit_texts(child, key, parent, visit);
        } else {
            visit_texts(child, &child.key, key, visit);
        }
    }
}

/// Whether a text is for people to read: it has a capital, a space or a letter outside ASCII, and is no path.
pub fn is_prose(text: &str) -> bool {
    let is_path = text.contains('/') && !text.contains(' ');
    let is_unlike_name = |letter: char| letter.is_uppercase() || letter == ' ' || !letter.is_ascii();
    text.contains(char::is_alphabetic) && text.contains(is_unlike_name) && !is_path && !text.starts_with('#')
}

/// The label of a row of the menus, which is written `Label: section.key`. Any other text is left as it is.
fn without_setting(text: &str) -> &str {
    match text.rsplit_once(": ") {
        Some((label, path)) if !is_prose(path) => label,
        _ => text,
    }
}

fn add_file(catalogue: &mut Catalogue, file: &DataFile, origin: &Origin) -> Result {
    if file.path.ends_with(".luau") {
        for literal in script::shown_literals(&read_text(&file.real)?) {
            catalogue.add(origin, &literal.text, literal.singular.as_deref());
        }
        return Ok(());
    }
    let document = read_toml(&file.real)?;
    if TITLED_FOLDERS.contains(&file.folder()) && document.get("title").is_none() && !file.path.contains(".patch.") {
        catalogue.add_spoken(origin, &file.stem().replace('-', " "));
    }
    visit_texts(&document, "", "", &mut |text, key, parent| {
        if CODE_KEYS.contains(&key) {
            return;
        }
        if is_prose(text) {
            catalogue.add(origin, if file.folder() == "menus" { without_setting(text) } else { text }, None);
        } else if SHOWN_NAMES.contains(&key) && !UNSHOWN_ITEMS.contains(&parent) {
            catalogue.add_spoken(origin, text);
        }
    });
    Ok(())
}
