//! `mod list`: each mod in the order of loading, with the files that it replaces.

use serde_json::{Value as Json, json};
use sortie_files::{
    Tree, entries,
    report::{self, printable},
};
use sortie_host::{
    mods::{Mod, layout},
    session::Context,
    setup::Setup,
};
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

/// A file of a mod that hides another.
struct Replacement<'a> {
    path: String,
    /// Whose file it hides: an earlier mod's id, or "the game".
    below: &'a str,
}

struct Listing<'a> {
    found: &'a Mod,
    replacements: Vec<Replacement<'a>>,
}

pub fn list(context: &Context, as_json: bool) -> Result {
    let listings = listings(&context.setup)?;
    if as_json {
        report::print(format_args!("{:#}", listings.iter().map(to_json).collect::<Json>()));
        return Ok(());
    }
    for listing in &listings {
        print(listing);
    }
    if listings.is_empty() {
        let folder = context.setup.home.join("mods");
        let state = if entries(&folder).is_empty() { "in" } else { "loaded from" };
        report::tell(format_args!("no mods are {state} {}", folder.display()));
    }
    Ok(())
}

fn listings(setup: &Setup) -> Result<Vec<Listing<'_>>> {
    let game = Tree::new(vec![setup.game.join("data")]);
    // The id of the last mod so far that has each path.
    let mut suppliers = BTreeMap::new();
    let mut listings = Vec::new();
    for found in &setup.mods {
        let changes =
            if found.is_loaded() { layout::tree_changes(&found.folder).unwrap_or_default() } else { Vec::new() };
        let mut replacements = Vec::new();
        // Patches add up, so they replace nothing.
        for change in changes.into_iter().filter(|change| !change.is_patch) {
            if let Some(earlier) = suppliers.insert(change.path.clone(), found.id()) {
                replacements.push(Replacement { path: change.path, below: earlier });
            } else if game.exists(&change.path)? {
                replacements.push(Replacement { path: change.path, below: "the game" });
            }
        }
        listings.push(Listing { found, replacements });
    }
    Ok(listings)
}

fn print(Listing { found, replacements }: &Listing) {
    let version = found.manifest.version.to_string();
    let line = format!("{:<24} {version:<9} {:<11} {}", found.id(), found.state.word(), found.explanation());
    report::print(printable(line.trim_end()));
    for Replacement { path, below } in replacements {
        report::print(printable(&format!("    {path} replaces the one from {below}")));
    }
}

fn to_json(Listing { found, replacements }: &Listing) -> Json {
    json!({
        "id": found.id(),
        "version": found.manifest.version.to_string(),
        "status": found.state.word(),
        "about": found.explanation().to_string(),
        "path": found.source.to_string_lossy(),
        "replaces": replacements.iter().map(|replacement| (&replacement.path, replacement.below)).collect::<Json>(),
    })
}
