//! Decides which mods load, and in what order.

use super::{
    Mod, State, cache, installed,
    manifest::{GAME_ID, Requirement, game_version, is_same_id},
    trust::{Trust, TrustRecord},
};
use crate::startup::StartupOptions;
use sortie_sdk::prelude::*;
use std::{cmp::Reverse, path::Path};

/// What the player's config says of their mods.
#[derive(Clone, Default)]
pub struct ModLists {
    /// The key `mods`: the order of loading, where needs leave a choice.
    pub order: Vec<String>,
    /// The key `mods_off`: those that are left out.
    pub off: Vec<String>,
}

/// Every mod. Those that load come first, in order: by their needs, then the player's list, then id.
///
/// Those that the command line gives go last, and replace any of their id. With no `lists` it is not known which mods
/// are off, so only given ones load.
pub fn find(home: &Path, startup: &StartupOptions, lists: Option<ModLists>) -> Vec<Mod> {
    let mut candidates = if lists.is_some() { installed(home) } else { Vec::new() };
    let lists = lists.unwrap_or_default();
    candidates.sort_by_cached_key(|found| {
        let place = lists.order.iter().position(|listed| is_same_id(listed, found.id())).unwrap_or(usize::MAX);
        (place, found.id().to_lowercase(), Reverse(found.manifest.version.clone()))
    });
    for source in &startup.mods {
        let given = Mod::read(home, source, true);
        for record in &given.libraries {
            record.approve_as_named();
        }
        candidates.retain(|other| !is_same_id(other.id(), given.id()));
        candidates.push(given);
    }
    for index in 0..candidates.len() {
        if let Some(state) = reason_to_leave_out(&candidates[index], &candidates[..index], &lists, startup) {
            candidates[index].state = state;
        }
    }
    let mods = order_by_needs(candidates);
    cache::prune(home, &mods);
    mods
}

/// The state of a mod that is left out, whatever it needs. `earlier` are the mods that come before it.
fn reason_to_leave_out(found: &Mod, earlier: &[Mod], lists: &ModLists, startup: &StartupOptions) -> Option<State> {
    if found.is_given {
        return None;
    }
    if lists.off.iter().any(|id| is_same_id(id, found.id())) {
        return Some(State::Off);
    }
    if !found.is_loaded() {
        return None;
    }
    let is_twin = |other: &&Mod| is_same_id(other.id(), found.id()) && !matches!(other.state, State::Broken(_));
    if let Some(twin) = earlier.iter().find(is_twin) {
        let error = Error::new(format_args!("{} has the same id", twin.source.display()));
        return Some(State::Broken(error.help("remove one of the two.")));
    }
    match found.libraries.iter().map(TrustRecord::trust).max()? {
        Trust::Approved => None,
        // With no menu to ask in, a crash only brings a warning.
        Trust::Crashed if !startup.is_menu() => {
            let is_approved = found.libraries.iter().all(TrustRecord::has_been_approved);
            if is_approved { None } else { Some(State::Held(Trust::Unknown)) }
        }
        trust => Some(State::Held(trust)),
    }
}

/// Puts each mod that can load after those that it needs, and then the rest, each with what stops it.
fn order_by_needs(mut waiting: Vec<Mod>) -> Vec<Mod> {
    let mut mods = Vec::new();
    while let Some(ready) = waiting.iter().position(|found| found.is_loaded() && obstacle(found, &mods, &[]).is_none())
    {
        mods.push(waiting.remove(ready));
    }
    let mut left_out = waiting.clone();
    for found in &mut left_out {
        if found.is_loaded()
            && let Some(obstacle) = obstacle(found, &mods, &waiting)
        {
            found.state = State::Broken(obstacle);
        }
    }
    mods.extend(left_out);
    mods
}

/// What stops a mod from loading after those that are `loaded`, if anything does.
fn obstacle(found: &Mod, loaded: &[Mod], left_out: &[Mod]) -> Option<Error> {
    for need in &found.manifest.needs {
        if !need.is_met_by_game(&game_version()) && !loaded.iter().any(|other| meets(other, need)) {
            let provider = loaded.iter().chain(left_out).find(|other| is_same_id(other.id(), &need.id));
            return Some(unmet_need(need, provider));
        }
    }
    let rival = loaded.iter().find(|other| conflicts_with(found, other) || conflicts_with(other, found))?;
    Some(Error::new(format_args!("it conflicts with the mod {:?}", rival.id())).help("turn one of the two off."))
}

fn meets(found: &Mod, requirement: &Requirement) -> bool {
    requirement.is_met_by(found.id(), &found.manifest.version)
}

/// Whether one mod says that it cannot load beside another.
fn conflicts_with(found: &Mod, other: &Mod) -> bool {
    found.manifest.conflicts.iter().any(|conflict| meets(other, conflict))
}

/// `provider` is the mod with the id that is needed, if there is one.
fn unmet_need(need: &Requirement, provider: Option<&Mod>) -> Error {
    let because = |cause: &str, help: &str| Error::new(format_args!("it needs {need}, {cause}")).help(help);
    if is_same_id(&need.id, GAME_ID) {
        return because(&format!("and this is {}", game_version()), "update Sortie.");
    }
    match provider {
        None => because("which is not installed", "install that mod."),
        Some(provider) if !meets(provider, need) => {
            because(&format!("and {} is installed", provider.manifest.version), "update one of the two.")
        }
        Some(_) => because("which is not loaded", "`sortie mod list` says why. Two mods cannot need each other."),
    }
}
