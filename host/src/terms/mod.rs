//! What two games must agree on to fly together, and what is done when they do not.
//!
//! Invariants:
//! - Nothing is compared that differs between two systems' builds of the same source.
//! - No library, and no file of config, is ever taken from another machine.

mod comparing;
mod desync;
mod shared_mods;

use crate::{setup::Setup, shell::Shell};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use shared_mods::SharedMod;
use sortie_sdk::{
    abi::host::{
        lobby::Problem,
        lockstep::{Parcel, StatePart, Terms},
    },
    abi_stable::std_types::ROption,
    prelude::*,
};
use std::{collections::BTreeMap, rc::Rc};

/// The version of a [`Description`].
const FORMAT: u32 = 1;

/// All that can change a simulation, short of its mission's own files. Those are compared as it loads.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Description {
    format: u32,
    game: String,
    /// The version of each plugin of the simulation that is no mod's.
    plugins: BTreeMap<String, String>,
    /// In the order of loading.
    mods: Vec<SharedMod>,
    /// Those that are not personal.
    settings: Map<String, Json>,
}

pub struct GameTerms {
    pub setup: Rc<Setup>,
    pub shell: Rc<Shell>,
}

impl GameTerms {
    /// The settings of the simulation that are personal, or those that are not.
    fn settings(&self, are_personal: bool) -> Result<Map<String, Json>> {
        let schema = &self.setup.schema;
        let mut settings = self.shell.config(&Value::None)?.simulation(schema);
        settings.retain(|path, _| schema.key(path).is_ok_and(|key| key.setting.is_personal() == are_personal));
        Ok(settings)
    }

    fn description(&self) -> Result<Description> {
        let mut plugins = BTreeMap::new();
        for library in &self.setup.libraries {
            if library.manifest().is_some() && !library.is_presentation() && library.mod_id().is_none() {
                plugins.insert(library.id.clone(), library.version().into());
            }
        }
        let (game, mods) = (env!("CARGO_PKG_VERSION").into(), shared_mods::describe(&self.setup)?);
        Ok(Description { format: FORMAT, game, plugins, mods, settings: self.settings(false)? })
    }
}

/// One that cannot be read is of no version at all.
fn read_description(text: &str) -> Description {
    serde_json::from_str(text).unwrap_or_default()
}

impl Terms for GameTerms {
    fn describe(&self) -> Result<RString> {
        Ok(serde_json::to_string(&self.description()?).map_err(Error::new)?.into())
    }

    fn personal(&self) -> Result<RString> {
        Ok(Json::from(self.settings(true)?).to_string().into())
    }

    fn compare(&self, theirs: RStr<'_>) -> Result<ROption<Problem>> {
        Ok(comparing::compare(&self.setup, &self.description()?, &read_description(&theirs)).into())
    }

    fn pack(&self, id: RStr<'_>) -> Result<RVec<u8>> {
        Ok(shared_mods::pack(&self.setup, &id)?.into())
    }

    fn adopt(&self, theirs: RStr<'_>, fetched: RSlice<'_, Parcel>) -> Result {
        let (own, theirs) = (shared_mods::describe(&self.setup)?, read_description(&theirs).mods);
        if own != theirs {
            self.shell.party.mods.replace(Some(shared_mods::adopt(&self.setup, &own, &theirs, &fetched)?));
        }
        Ok(())
    }

    fn report(
        &self,
        tick: u32,
        player: RStr<'_>,
        own: RSlice<'_, StatePart>,
        theirs: RSlice<'_, StatePart>,
    ) -> Result<RString> {
        Ok(desync::report(&self.setup, tick, &player, &own, &theirs)?.display().to_string().into())
    }
}
