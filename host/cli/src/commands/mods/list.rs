//! `mod list`: each mod in the order of loading, with the files and plugins that it replaces, patches or hides.

use serde_json::{Value as Json, json};
use sortie_files::{
    entries_within,
    report::{self, printable},
    within,
};
use sortie_host::{
    loader,
    mods::{Mod, layout},
    session::Context,
    setup::Setup,
};
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

const THE_GAME: &str = "the game";

/// A file or a plugin of a mod that takes the place of another.
struct Replacement<'a> {
    /// A file's path, or a plugin's id.
    name: String,
    /// Whose it replaces: an earlier mod's id, or [`THE_GAME`].
    below: &'a str,
}

/// The files that one of a mod's patterns takes away.
struct Hidden<'a> {
    pattern: &'a str,
    paths: Vec<String>,
}

struct Listing<'a> {
    found: &'a Mod,
    replacements: Vec<Replacement<'a>>,
    /// The paths of the files that it patches.
    patched: Vec<String>,
    hidden: Vec<Hidden<'a>>,
    replaced_plugins: Vec<Replacement<'a>>,
}

pub fn list(context: &Context, as_json: bool) -> Result {
    let setup = &context.setup;
    if let Some(lists) = &setup.mod_lists {
        lists.tell_of_set(&setup.mods, &setup.notices)?;
    }
    let listings = listings(setup);
    if as_json {
        report::print(format_args!("{:#}", listings.iter().map(to_json).collect::<Json>()));
        return Ok(());
    }
    for listing in &listings {
        print(listing);
    }
    if listings.is_empty() {
        let home = &setup.home;
        let folder = within(home, "mods");
        let state = if entries_within(home, "mods").is_empty() { "in" } else { "loaded from" };
        report::tell(format_args!("no mods are {state} {}", folder.display()));
    }
    Ok(())
}

fn listings(setup: &Setup) -> Vec<Listing<'_>> {
    // Whose file is topmost at each path so far.
    let mut suppliers = BTreeMap::new();
    for file in layout::tree_changes(&setup.data()).unwrap_or_default() {
        suppliers.insert(file.path, THE_GAME);
    }
    // The same for each plugin's id.
    let mut plugin_suppliers: BTreeMap<String, &str> = BTreeMap::new();
    for library in &setup.libraries {
        plugin_suppliers.insert(library.id.clone(), THE_GAME);
    }
    let mut listings = Vec::new();
    for found in &setup.mods {
        let changes =
            if found.is_loaded() { layout::tree_changes(&found.folder).unwrap_or_default() } else { Vec::new() };
        let mut hidden = Vec::new();
        for pattern in found.manifest.hides.iter().filter(|_| found.is_loaded()) {
            let taken = suppliers.extract_if(.., |path: &String, _| pattern.fits(path));
            hidden.push(Hidden { pattern: &pattern.written.value, paths: taken.map(|(path, _)| path).collect() });
        }
        let mut replacements = Vec::new();
        let mut patched = Vec::new();
        for change in changes {
            if change.is_patch {
                patched.push(change.path);
            } else if let Some(earlier) = suppliers.insert(change.path.clone(), found.id()) {
                replacements.push(Replacement { name: change.path, below: earlier });
            }
        }
        let mut replaced_plugins = Vec::new();
        for record in found.libraries.iter().filter(|_| found.is_loaded()) {
            // Opening a library would run it, so it goes by its file's name.
            let id = loader::id_from_name(&record.library);
            if let Some(below) = plugin_suppliers.insert(id.clone(), found.id()) {
                replaced_plugins.push(Replacement { name: id, below });
            }
        }
        listings.push(Listing { found, replacements, patched, hidden, replaced_plugins });
    }
    listings
}

fn print(Listing { found, replacements, patched, hidden, replaced_plugins }: &Listing) {
    let version = found.manifest.version.to_string();
    let line = format!("{:<24} {version:<9} {:<11} {}", found.id(), found.state.word(), found.explanation());
    report::print(printable(line.trim_end()));
    for Replacement { name: path, below } in replacements {
        report::print(printable(&format!("    {path} replaces the one from {below}")));
    }
    for path in patched {
        report::print(printable(&format!("    {path} is patched")));
    }
    for Hidden { pattern, paths } in hidden {
        report::print(printable(&match &paths[..] {
            [only] => format!("    {only} is hidden"),
            _ => format!("    {pattern} hides {} files", paths.len()),
        }));
    }
    for Replacement { name: id, below } in replaced_plugins {
        report::print(printable(&format!("    the plugin {id} replaces the one from {below}")));
    }
}

fn to_json(Listing { found, replacements, patched, hidden, replaced_plugins }: &Listing) -> Json {
    json!({
        "id": found.id(),
        "version": found.manifest.version.to_string(),
        "status": found.state.word(),
        "about": found.explanation().to_string(),
        "path": found.source.to_string_lossy(),
        "replaces": replacements.iter().map(|replacement| (&replacement.name, replacement.below)).collect::<Json>(),
        "patches": patched,
        "hides": hidden.iter().flat_map(|hidden| &hidden.paths).collect::<Vec<_>>(),
        "replaces_plugins": replaced_plugins.iter().map(|plugin| (&plugin.name, plugin.below)).collect::<Json>(),
    })
}
