//! Names each way in which this game differs from a host's.

use super::{Description, shared_mods};
use crate::setup::Setup;
use sortie_sdk::{
    abi::host::lobby::{Cause, Problem, WantedMod},
    prelude::*,
    words::verbatim,
};
use std::fmt::Display;

/// A refusal names this many differences, and counts the rest.
const MOST_NAMED: usize = 12;
/// The most letters of a name or a value that a refusal quotes.
const LONGEST_QUOTE: usize = 80;

fn quoted(text: impl Display) -> String {
    verbatim(&text.to_string().chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect::<String>())
}

fn problem(cause: Cause, message: &'static str, mut details: Vec<String>, help: &'static str) -> Problem {
    if details.len() > MOST_NAMED {
        let more = details.split_off(MOST_NAMED).len();
        details.push(tr_plural!("There is {count} more.", "There are {count} more.", count = more));
    }
    let details = details.into_iter().map(Into::into).collect();
    Problem { cause, message: message.into(), details, help: help.into(), ..Problem::default() }
}

pub fn compare(setup: &Setup, own: &Description, theirs: &Description) -> Option<Problem> {
    let versions = differing_versions(own, theirs);
    if !versions.is_empty() {
        let help = tr!("Both of you need the same version.");
        return Some(problem(Cause::VERSION, tr!("Your game is not the same as the host's."), versions, help));
    }
    let mut details = differing_mods(own, theirs);
    let do_mods_differ = !details.is_empty();
    let missing: Vec<_> = theirs.mods.iter().filter(|wanted| !shared_mods::is_here(setup, &own.mods, wanted)).collect();
    if missing.iter().any(|wanted| wanted.has_library) {
        let help =
            tr!("A mod with a native library is never fetched. Install it yourself, from a source that you trust.");
        return Some(problem(Cause::MODS, tr!("Your mods are not the host's."), details, help));
    }
    details.extend(differing_settings(own, theirs));
    if details.is_empty() {
        return None;
    }
    let help = tr!("You can take the host's for this game only.");
    let problem = if do_mods_differ {
        problem(Cause::MODS, tr!("Your mods are not the host's."), details, help)
    } else {
        problem(Cause::SETTINGS, tr!("Your settings are not the host's."), details, help)
    };
    let mut mods = RVec::new();
    for wanted in missing {
        mods.push(WantedMod {
            id: wanted.id.clone().into(),
            version: wanted.version.clone().into(),
            bytes: wanted.bytes,
        });
    }
    Some(Problem { can_agree: true, mods, ..problem })
}

fn differing_versions(own: &Description, theirs: &Description) -> Vec<String> {
    if own.format != theirs.format || own.game != theirs.game {
        return vec![tr!(
            "You have Sortie {own}, and the host has {theirs}.",
            own = own.game,
            theirs = quoted(&theirs.game)
        )];
    }
    let mut details = Vec::new();
    for (id, version) in &theirs.plugins {
        match own.plugins.get(id) {
            None => details.push(tr!("You lack the plugin {id}.", id = quoted(id))),
            Some(own) if own != version => details.push(tr!(
                "You have the plugin {id} {own}, and the host has {theirs}.",
                id = quoted(id),
                own = quoted(own),
                theirs = quoted(version),
            )),
            Some(_) => {}
        }
    }
    for id in own.plugins.keys().filter(|id| !theirs.plugins.contains_key(*id)) {
        details.push(tr!("The host lacks the plugin {id}.", id = quoted(id)));
    }
    details
}

fn differing_mods(own: &Description, theirs: &Description) -> Vec<String> {
    let mut details = Vec::new();
    for wanted in &theirs.mods {
        let (id, version) = (quoted(&wanted.id), quoted(&wanted.version));
        match own.mods.iter().find(|found| found.id == wanted.id) {
            None => details.push(tr!("You lack the mod {id} {version}.", id = id, version = version)),
            Some(found) if found.version != wanted.version => details.push(tr!(
                "You have the mod {id} {own}, and the host has {theirs}.",
                id = id,
                own = quoted(&found.version),
                theirs = version,
            )),
            Some(found) if found != wanted => details.push(tr!("The files of the mod {id} differ.", id = id)),
            Some(_) => {}
        }
    }
    for extra in own.mods.iter().filter(|found| theirs.mods.iter().all(|wanted| wanted.id != found.id)) {
        details.push(tr!("The host lacks the mod {id}.", id = quoted(&extra.id)));
    }
    if details.is_empty() && own.mods != theirs.mods {
        details.push(tr!("The mods load in another order.").into());
    }
    details
}

/// A key that only one side has is a mod's, which has been named already, or is of the player's own files.
fn differing_settings(own: &Description, theirs: &Description) -> Vec<String> {
    let mut details = Vec::new();
    for (key, value) in &own.settings {
        if let Some(theirs) = theirs.settings.get(key).filter(|theirs| *theirs != value) {
            let (key, own, theirs) = (quoted(key), quoted(value), quoted(theirs));
            details.push(tr!("{key} is {own} here, and {theirs} there.", key = key, own = own, theirs = theirs));
        }
    }
    details
}
