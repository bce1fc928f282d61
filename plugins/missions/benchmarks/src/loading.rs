//! The scenario `loading`: many small mods, of which each needs the next and adds ship types to one mission.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};

const MODS: f64 = 200.0;
const TYPES_A_MOD: u32 = 10;
/// The ships stand in a row, this many units apart.
const SPACING: u32 = 5000;

pub struct ManyMods;

impl Scenario for ManyMods {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let mod_count = (MODS * scale).ceil() as u32;
        let mut plan = crate::plan("", "", 0);
        let mut add_file = |path: String, text: String| plan.files.0.extend(Fields::default().with(path, text).0);
        for number in 0..mod_count {
            let needs = if number + 1 < mod_count { format!("needs = ['m{}']", number + 1) } else { String::new() };
            add_file(format!("mods/m{number}/mod.toml"), needs);
            let mut patch = String::new();
            for ship in number * TYPES_A_MOD..(number + 1) * TYPES_A_MOD {
                add_file(format!("mods/m{number}/data/ships/t{ship}.toml"), "base = 'petrel'".into());
                patch +=
                    &format!("[[ship]]\nname = 's{ship}'\ntype = 't{ship}'\nposition = [{}, 0, 0]\n", ship * SPACING);
            }
            add_file(format!("mods/m{number}/data/missions/bench.patch.toml"), patch);
        }
        Ok(plan)
    }
}
