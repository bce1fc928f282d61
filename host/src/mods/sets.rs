//! What the player's config says of their mods: their order, those that are off, and named sets of them.

use super::{
    Mod,
    manifest::{id_key, is_same_id},
};
use serde_json::Value as Json;
use sortie_config::{Config, Origin};
use sortie_files::Notices;
use sortie_sdk::{prelude::*, words};
use std::collections::HashSet;

/// The key that names the set in use.
pub const CHOSEN_KEY: &str = "mod_set";
/// The key whose table has each set.
pub const SETS_KEY: &str = "mod_sets";

/// Mods that load together, and without the player's others.
#[derive(Clone)]
pub struct ModSet {
    pub name: String,
    /// In the order of loading.
    pub ids: Vec<String>,
}

impl ModSet {
    /// Each set that a config has.
    pub fn all(config: &Config) -> Vec<Self> {
        let Json::Object(table) = config.get(SETS_KEY) else { return Vec::new() };
        table.into_iter().map(|(name, ids)| Self { name, ids: texts(ids) }).collect()
    }

    /// The set with a name, in any letter case. The error offers the nearest.
    pub fn named(config: &Config, name: &str) -> Result<Self> {
        let sets = Self::all(config);
        if let Some(set) = sets.iter().find(|set| is_same_id(&set.name, name)) {
            return Ok(set.clone());
        }
        let message = format!("there is no set of mods {name:?}");
        if sets.is_empty() {
            return Err(Error::new(message).help("make one in the Mods screen, or with `sortie mod set save`."));
        }
        let names: Vec<&String> = sets.iter().map(|set| &set.name).collect();
        Err(words::unknown(message, name, &names))
    }
}

#[derive(Clone, Default)]
pub struct ModLists {
    /// The order of loading, where needs leave a choice.
    pub order: Vec<String>,
    /// The ids in `mods_off`, or else those in the chosen set.
    listed: HashSet<Name>,
    /// The name of the set that is chosen.
    pub set: Option<String>,
    /// Why that set cannot be used. No mod loads then.
    set_error: Option<Error>,
    /// The command line chose the set.
    is_set_given: bool,
}

impl ModLists {
    pub fn read(config: &Config) -> Self {
        let keys = |ids: &[String]| ids.iter().map(|id| id_key(id)).collect();
        let chosen = config.get(CHOSEN_KEY);
        let Some(name) = chosen.as_str().filter(|name| !name.is_empty()) else {
            let listed = keys(&texts(config.get("mods_off")));
            return Self { order: texts(config.get("mods")), listed, ..Self::default() };
        };
        let is_set_given = config.source(CHOSEN_KEY).origin == Origin::CommandLine;
        let empty = Self { set: Some(name.into()), is_set_given, ..Self::default() };
        match ModSet::named(config, name) {
            Ok(set) => Self { listed: keys(&set.ids), order: set.ids, set: Some(set.name), ..empty },
            Err(error) => Self { set_error: Some(error), ..empty },
        }
    }

    /// Whether the player leaves a mod out.
    pub fn is_off(&self, id: &str) -> bool {
        let is_listed = self.listed.contains(&id_key(id));
        if self.set.is_some() { !is_listed } else { is_listed }
    }

    /// Warns if the chosen set does not exist, or names a mod that is not installed. The first is an error if the
    /// command line asked for it.
    pub fn tell_of_set(&self, mods: &[Mod], notices: &Notices) -> Result {
        let Some(set) = &self.set else { return Ok(()) };
        if let Some(error) = &self.set_error {
            if self.is_set_given {
                return Err(error.clone());
            }
            notices.warn(&sortie_files::report::in_context("playing without mods", error));
        }
        let installed: HashSet<Name> = mods.iter().map(|found| id_key(found.id())).collect();
        for id in self.order.iter().filter(|id| !installed.contains(&id_key(id))) {
            let warning = Error::new(format_args!("the set {set:?} has the mod {id:?}, which is not installed"));
            notices.warn(&warning.help("install it, or save the set again without it."));
        }
        Ok(())
    }
}

fn texts(list: Json) -> Vec<String> {
    serde_json::from_value(list).unwrap_or_default()
}
