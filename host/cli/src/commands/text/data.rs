//! The strings of data files and scripts. Names in files are lower case with no spaces, so prose can be told from them.

use super::{
    catalogue::{Catalogue, INTERFACE, Origin},
    script,
};
use sortie_files::{PATCH, read_text, read_toml, report, within};
use sortie_host::session::Context;
use sortie_sdk::prelude::*;
use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

/// Translations, the files of earlier releases, and what is at the top of a mod but is none of its data.
const SKIPPED_FOLDERS: [&str; 10] =
    ["text", "past", "data", "dist", "plugins", "profiles", "sdk", "src", "target", "tests"];

sortie_sdk::settings! {
    /// Files that belong to one campaign, in whatever folder.
    struct StoryFiles {
        /// What their names start with.
        #[setting(default = String::new())]
        start: String,
        /// The campaign's name.
        #[setting(default = String::new())]
        campaign: String,
    }
}

sortie_sdk::settings! {
    /// What `config/text.toml` says of the game's files.
    struct Rules {
        /// The folder of campaigns.
        campaigns: Option<String>,
        /// The folders whose files are no part of the interface.
        story_folders: Vec<String>,
        /// Other files that are a story's.
        story_files: Vec<StoryFiles>,
        /// The folders whose files are shown by their names if they have no title.
        titled_folders: Vec<String>,
        /// The starts of the paths of the files whose opening comments are shown.
        described_files: Vec<String>,
        /// The folders whose files' opening comments are shown if the menus offer them.
        described_when_offered: Vec<String>,
        /// The starts of the paths of the files for which the rest of the name is shown.
        named_files: Vec<String>,
        /// The folders of what the menus offer, whose texts may end with the path of a setting.
        menu_folders: Vec<String>,
        /// The keys whose values are shown as they are, even if they look like names.
        prose_keys: Vec<String>,
        /// The keys whose values are names that are shown.
        shown_names: Vec<String>,
        /// The lists whose items' names are never shown.
        unshown_items: Vec<String>,
        /// The keys whose values are never shown.
        code_keys: Vec<String>,
    }
}

fn has(list: &[String], word: &str) -> bool {
    list.iter().any(|listed| listed == word)
}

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

pub fn gather(context: &Context, catalogue: &mut Catalogue) -> Result {
    let setup = &context.setup;
    let rules = Rules::read(&read_toml(&setup.game.join("config/text.toml"))?)?;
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
    let campaigns = campaigns_by_name(&files, rules.campaigns.as_deref());
    let menus = files.iter().filter(|file| has(&rules.menu_folders, file.folder()));
    let offered: HashSet<Name> = menus.flat_map(names_in).collect();
    for file in &files {
        let story = rules.story_files.iter().find(|story| file.stem().starts_with(&story.start));
        let part = match story.map(|story| &story.campaign).or(campaigns.get(&Name::new(file.stem()))) {
            Some(campaign) if story.is_some() => campaign,
            _ if !has(&rules.story_folders, file.folder()) => INTERFACE,
            Some(campaign) => campaign,
            None => file.folder(),
        };
        let origin = Origin { part: part.into(), mod_id: file.mod_id.clone(), place: file.path.clone() };
        let is_offered = has(&rules.described_when_offered, file.folder()) && offered.contains(&Name::new(file.stem()));
        let is_described = is_offered || rules.described_files.iter().any(|start| file.path.starts_with(start));
        if is_described
            && file.path.ends_with(".toml")
            && !file.path.ends_with(PATCH)
            && let Ok(text) = read_text(&file.real)
        {
            catalogue.add(&origin, &opening_comment(&text), None);
        }
        if let Err(problem) = add_file(catalogue, &rules, file, &origin) {
            report::warning(&problem);
        }
    }

    let data_keys = &setup.schema.data_keys;
    for scope in data_keys.scopes() {
        for setting in data_keys.declarations(scope) {
            if has(&rules.shown_names, &setting.key)
                && let Some(name) = setting.default.text()
            {
                catalogue
                    .add_spoken(&Origin::in_interface(None, format!("the default of {scope}.{}", setting.key)), name);
            }
        }
    }
    Ok(())
}

fn files_under(root: &Path, mod_id: Option<&str>) -> Vec<DataFile> {
    let mut files = Vec::new();
    let is_data = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() != 1
            || (entry.file_type().is_dir() && !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&&*name))
    };
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_data).flatten() {
        let path = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy();
        let path = path.to_lowercase().replace('\\', "/");
        let file = DataFile { real: entry.into_path(), path, mod_id: mod_id.map(String::from) };
        if file.path.ends_with(".toml") || file.path.ends_with(".luau") {
            files.push(file);
        }
    }
    files
}

/// Each name that a campaign's file has, with the campaign.
fn campaigns_by_name(files: &[DataFile], folder: Option<&str>) -> HashMap<Name, String> {
    let mut campaigns = HashMap::new();
    for file in files.iter().filter(|file| Some(file.folder()) == folder && file.path.ends_with(".toml")) {
        campaigns.insert(Name::new(file.stem()), file.stem().to_owned());
        for name in names_in(file) {
            campaigns.entry(name).or_insert_with(|| file.stem().to_owned());
        }
    }
    campaigns
}

/// The values of a TOML file that could be the names of other files.
fn names_in(file: &DataFile) -> Vec<Name> {
    let mut names = Vec::new();
    visit_texts(&read_toml(&file.real).unwrap_or_default(), "", "", &mut |text, _, _| {
        if !is_prose(text) {
            names.push(Name::new(text));
        }
    });
    names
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

/// The comment that a TOML file starts with, as one paragraph.
fn opening_comment(text: &str) -> String {
    let comment: String = text.lines().map_while(|line| line.strip_prefix('#')).collect();
    comment.trim().into()
}

fn add_file(catalogue: &mut Catalogue, rules: &Rules, file: &DataFile, origin: &Origin) -> Result {
    if file.path.ends_with(".luau") {
        for literal in script::shown_literals(&read_text(&file.real)?) {
            catalogue.add(origin, &literal.text, literal.singular.as_deref());
        }
        return Ok(());
    }
    let document = read_toml(&file.real)?;
    if has(&rules.titled_folders, file.folder()) && document.get("title").is_none() && !file.path.ends_with(PATCH) {
        catalogue.add_spoken(origin, &file.stem().replace('-', " "));
    }
    for name in rules.named_files.iter().filter_map(|start| file.path.strip_prefix(start)) {
        catalogue.add_spoken(origin, &name.trim_end_matches(".toml").replace('-', " "));
    }
    visit_texts(&document, "", "", &mut |text, key, parent| {
        if has(&rules.code_keys, key) {
            return;
        }
        if is_prose(text) || has(&rules.prose_keys, key) {
            catalogue.add(
                origin,
                if has(&rules.menu_folders, file.folder()) { without_setting(text) } else { text },
                None,
            );
        } else if has(&rules.shown_names, key) && !has(&rules.unshown_items, parent) {
            catalogue.add_spoken(origin, text);
        }
    });
    Ok(())
}
