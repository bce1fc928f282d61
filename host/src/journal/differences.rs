//! Finds which mods, plugins and files are not as they were when a recording was made.

use super::Recording;
use crate::{fingerprint, mission::Mission};
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

/// Past this many rebuilt plugins of the game's own, they are counted and not named.
const MOST_NAMED: usize = 3;

/// Each is a phrase for the player.
#[derive(Default)]
pub struct Differences {
    /// The mods that the flight made use of, and that are not loaded now.
    missing_mods: Vec<String>,
    /// What will probably make the game depart from the recording.
    likely: Vec<String>,
    /// What is only worth a mention once it has.
    possible: Vec<String>,
}

impl Differences {
    pub fn find(recording: &Recording, mission: &Mission) -> Self {
        let mut differences = Self::default();
        differences.compare_mods(recording, mission);
        differences.compare_plugins(recording, mission);
        differences.compare_libraries(recording, mission);
        let format = recording.header.format;
        differences.likely.extend(changed_files(&recording.header.reads.content, format, mission));
        differences.possible.extend(changed_files(&recording.later_reads.content, format, mission));
        differences
    }

    fn compare_mods(&mut self, recording: &Recording, mission: &Mission) {
        for recorded in &recording.header.mods {
            let (id, version) = (&recorded.id, &recorded.version);
            match mission.store.setup.loaded_mods().find(|found| found.id() == id) {
                None if recorded.used => self.missing_mods.push(format!("the mod {id:?} {version}")),
                None => self.possible.push(format!("the mod {id:?} {version} is missing")),
                Some(found) if found.manifest.version.to_string() != *version => {
                    let difference = format!("the mod {id:?} was {version} and is {}", found.manifest.version);
                    self.possible.push(difference);
                }
                Some(_) => {}
            }
        }
    }

    /// The game's own plugins may be added to and renumbered, as each release plays the recordings of those before.
    fn compare_plugins(&mut self, recording: &Recording, mission: &Mission) {
        let running = mission.registry.simulation_plugins();
        for (id, version) in &recording.header.plugins {
            match running.iter().find(|library| library.id == *id) {
                None => self.likely.push(format!("the plugin {id} {version} is missing")),
                Some(library) if library.version() != version && !library.is_shipped() => {
                    self.likely.push(format!("the plugin {id} was {version} and is {}", library.version()));
                }
                Some(_) => {}
            }
        }
        for library in running {
            if !library.is_shipped() && !recording.header.plugins.contains_key(&library.id) {
                self.likely.push(format!("the plugin {}{} is new", library.id, library.of_its_mod()));
            }
        }
    }

    fn compare_libraries(&mut self, recording: &Recording, mission: &Mission) {
        let mut shipped = Vec::new();
        for library in mission.registry.simulation_plugins() {
            if recording.header.libraries.get(&library.id).is_none_or(|recorded| recorded == library.fingerprint()) {
                continue;
            }
            let difference = format!("the plugin {}{} is another build", library.id, library.of_its_mod());
            if library.is_shipped() {
                shipped.push(difference);
            } else {
                self.possible.push(difference);
            }
        }
        if shipped.len() > MOST_NAMED {
            self.possible.push(format!("{} of the game's own plugins are other builds", shipped.len()));
        } else {
            self.possible.extend(shipped);
        }
    }

    /// Refuses a recording that cannot play for want of a mod. One whose plugins and files are all here by some other
    /// way is let through.
    pub fn check_mods(&self) -> Result {
        if self.missing_mods.is_empty() || self.likely.is_empty() {
            return Ok(());
        }
        let is = if self.missing_mods.len() == 1 { "is" } else { "are" };
        let cause = format!("this flight was made with {}, which {is} not loaded", self.missing_mods.join(" and "));
        Err(Error::new(cause).help("install that version, or turn it on under Mods, and try again."))
    }

    /// What to tell the player before it plays, if anything.
    pub fn warning(&self) -> Option<Error> {
        if self.likely.is_empty() {
            return None;
        }
        Some(Error::new(format_args!("this recording may not play as it did: {}", self.likely.join("; "))))
    }

    /// Why the game may have departed from the recording.
    pub fn explanation(&self) -> String {
        let mut all: Vec<String> = self.missing_mods.iter().map(|missing| format!("{missing} is missing")).collect();
        all.extend(self.likely.iter().chain(&self.possible).cloned());
        if all.is_empty() {
            return "the plugins' versions and the content are the same, so a plugin was rebuilt or the file edited."
                .into();
        }
        format!("since it was made, {}.", all.join("; "))
    }
}

fn changed_files(recorded: &BTreeMap<String, String>, format: u32, mission: &Mission) -> Vec<String> {
    let matches = if format == 1 { fingerprint::matches_format_1 } else { fingerprint::matches };
    let mut changed = Vec::new();
    for (path, fingerprint) in recorded {
        match mission.content.peek(path) {
            Ok(layers) if matches(&layers, fingerprint) => {}
            Ok(_) => changed.push(format!("{path} has changed")),
            Err(_) => match mission.content.tree.refuse_hidden("", path) {
                Ok(()) => changed.push(format!("{path} is missing")),
                Err(hidden) => changed.push(hidden.to_string()),
            },
        }
    }
    changed
}

/// The path of each file that is not here with the fingerprint that it has on another machine.
pub fn differing_files(theirs: &BTreeMap<String, String>, mission: &Mission) -> Vec<String> {
    let mut paths = Vec::new();
    for (path, fingerprint) in theirs {
        if !mission.content.peek(path).is_ok_and(|layers| fingerprint::matches(&layers, fingerprint)) {
            paths.push(path.clone());
        }
    }
    paths
}
