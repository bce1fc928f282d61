//! A fighter's type with the missiles of a later tier of the campaign, such as `ships/sl_4_tier2.toml`.

use crate::{
    catalogue::{self, PREFIX, Type},
    install::Install,
    munitions, ships,
};
use serde_json::{Value as Json, json};
use sortie_sdk::{abi::game::arms::MOST_RACKS, prelude::*};

const LAST_TIER: usize = 3;

pub struct Variant {
    kind: &'static Type,
    /// From 1.
    tier: usize,
}

fn has_variants(kind: &Type) -> bool {
    kind.class == "fighter"
}

/// The names of the files of a type's variants.
pub fn files(kind: &Type) -> impl Iterator<Item = String> {
    (1..=LAST_TIER).filter(|_| has_variants(kind)).map(|tier| format!("{PREFIX}{}_tier{tier}.toml", kind.number))
}

impl Variant {
    pub fn named(install: &Install, stem: &str) -> Option<Self> {
        let (kind, tier) = stem.strip_prefix(PREFIX)?.split_once("_tier")?;
        let kind = catalogue::find(kind).filter(|kind| has_variants(kind) && install.has(&kind.model_file()))?;
        Some(Self { kind, tier: tier.parse().ok().filter(|tier| (1..=LAST_TIER).contains(tier))? })
    }

    pub fn file(&self, install: &Install) -> Result<Json> {
        let assembly = install.assemble(self.kind.model, &install.file(&self.kind.model_file())?)?;
        let ids = ships::hardpoints(&assembly).map(|hardpoint| usize::from(hardpoint.later_ids[self.tier - 1]));
        let racks = ids.filter(|&id| munitions::has_missile(install, id)).map(|id| format!("{PREFIX}missile{id}"));
        let racks: Json = racks.take(MOST_RACKS).collect();
        Ok(json!({ "base": format!("{PREFIX}{}", self.kind.name), "weapons": { "racks": racks } }))
    }
}
