//! Decides which mods load, and in what order.

use super::{
    Mod, ModLists, State, cache, installed,
    manifest::{GAME_ID, Requirement, game_version, id_key, is_same_id},
    trust::{Trust, TrustRecord},
};
use crate::startup::StartupOptions;
use sortie_sdk::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

/// Every mod. Those that load come first, in order: by their needs, then the player's list, then id.
///
/// Those that the command line gives go last, and replace any of their id. With no `lists` it is not known which mods
/// are off, so only given ones load.
pub fn find(home: &Path, startup: &StartupOptions, lists: Option<ModLists>) -> Vec<Mod> {
    let mut candidates = if lists.is_some() && !startup.has_only_given_mods { installed(home) } else { Vec::new() };
    let lists = lists.unwrap_or_default();
    let mut places = HashMap::new();
    for (place, id) in lists.order.iter().enumerate() {
        places.entry(id_key(id)).or_insert(place);
    }
    candidates.sort_by_cached_key(|found| {
        let place = places.get(&id_key(found.id())).copied().unwrap_or(usize::MAX);
        (place, found.id().to_lowercase(), Reverse(found.manifest.version.clone()))
    });
    let mut candidates = with_given(candidates, home, startup);

    // Where the first mod of each id that is not broken comes from.
    let mut sources = HashMap::new();
    for found in &mut candidates {
        let key = id_key(found.id());
        if let Some(state) = reason_to_leave_out(found, &lists, sources.get(&key), startup) {
            found.state = state;
        }
        if !matches!(found.state, State::Broken(_)) {
            sources.entry(key).or_insert_with(|| found.source.clone());
        }
    }
    let mods = order_by_needs(&candidates);
    cache::prune(home, &mods);
    mods
}

/// Adds the mods that the command line gives, each in place of any before it with its id.
fn with_given(mut mods: Vec<Mod>, home: &Path, startup: &StartupOptions) -> Vec<Mod> {
    let mut last_given = HashMap::new();
    for source in &startup.mods {
        let given = Mod::read(home, source, true);
        for record in &given.libraries {
            record.approve_as_named();
        }
        last_given.insert(id_key(given.id()), mods.len());
        mods.push(given);
    }
    let mut kept = Vec::new();
    for (index, found) in mods.into_iter().enumerate() {
        if last_given.get(&id_key(found.id())).is_none_or(|&last| last == index) {
            kept.push(found);
        }
    }
    kept
}

/// The state of a mod that is left out, whatever it needs. `twin` is where an earlier mod with its id comes from.
fn reason_to_leave_out(
    found: &Mod,
    lists: &ModLists,
    twin: Option<&PathBuf>,
    startup: &StartupOptions,
) -> Option<State> {
    if found.is_given {
        return None;
    }
    if lists.is_off(found.id()) {
        return Some(State::Off { set: lists.set.clone() });
    }
    if !found.is_loaded() {
        return None;
    }
    if let Some(twin) = twin {
        let error = Error::new(format_args!("{} has the same id", twin.display()));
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
fn order_by_needs(candidates: &[Mod]) -> Vec<Mod> {
    let mut loaded = Loaded::default();
    let mut has_loaded = vec![false; candidates.len()];
    // Mods are kept by their indices, and the earliest that can load is always the next.
    let mut to_try: BTreeSet<usize> = (0..candidates.len()).filter(|&index| candidates[index].is_loaded()).collect();
    let mut waiting_for: HashMap<Name, Vec<usize>> = HashMap::new();
    while let Some(index) = to_try.pop_first() {
        let found = &candidates[index];
        if let Some(need) = loaded.unmet_need_of(found) {
            waiting_for.entry(id_key(&need.id)).or_default().push(index);
        } else if loaded.rival_of(found).is_none() {
            loaded.add(found);
            has_loaded[index] = true;
            to_try.extend(waiting_for.remove(&id_key(found.id())).unwrap_or_default());
        }
    }

    let mut first_of_each_id = HashMap::new();
    for found in loaded.in_order.iter().copied().chain(candidates) {
        first_of_each_id.entry(id_key(found.id())).or_insert(found);
    }
    let mut mods: Vec<Mod> = loaded.in_order.iter().copied().cloned().collect();
    for (found, has_loaded) in candidates.iter().zip(has_loaded) {
        if has_loaded {
            continue;
        }
        let mut left_out = found.clone();
        if found.is_loaded() {
            if let Some(need) = loaded.unmet_need_of(found) {
                left_out.state = State::Broken(unmet_need(need, first_of_each_id.get(&id_key(&need.id)).copied()));
            } else if let Some(rival) = loaded.rival_of(found) {
                let error = Error::new(format_args!("it conflicts with the mod {:?}", rival.id()));
                left_out.state = State::Broken(error.help("turn one of the two off."));
            }
        }
        mods.push(left_out);
    }
    mods
}

/// The mods that load, so far.
#[derive(Default)]
struct Loaded<'a> {
    in_order: Vec<&'a Mod>,
    /// Each one's place in that order, by its id.
    places: HashMap<Name, usize>,
    /// For an id, the places of those that have it among their conflicts.
    objectors: HashMap<Name, Vec<usize>>,
}

impl<'a> Loaded<'a> {
    fn add(&mut self, found: &'a Mod) {
        let place = self.in_order.len();
        self.in_order.push(found);
        self.places.insert(id_key(found.id()), place);
        for conflict in &found.manifest.conflicts {
            self.objectors.entry(id_key(&conflict.id)).or_default().push(place);
        }
    }

    /// The place of the one that meets a requirement.
    fn place_of(&self, requirement: &Requirement) -> Option<usize> {
        let place = *self.places.get(&id_key(&requirement.id))?;
        if meets(self.in_order[place], requirement) { Some(place) } else { None }
    }

    /// The first of a mod's needs that neither these nor the game meet.
    fn unmet_need_of<'b>(&self, found: &'b Mod) -> Option<&'b Requirement> {
        let game = game_version();
        found.manifest.needs.iter().find(|need| !need.is_met_by_game(&game) && self.place_of(need).is_none())
    }

    /// The first of these that a mod cannot load beside, whichever of the two says so.
    fn rival_of(&self, found: &Mod) -> Option<&'a Mod> {
        let mut rivals: Vec<usize> =
            found.manifest.conflicts.iter().filter_map(|conflict| self.place_of(conflict)).collect();
        for &place in self.objectors.get(&id_key(found.id())).into_iter().flatten() {
            if conflicts_with(self.in_order[place], found) {
                rivals.push(place);
            }
        }
        Some(self.in_order[rivals.into_iter().min()?])
    }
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
