//! The weapons of one type of ship, as its file and its model give them.

use crate::{
    Weapons,
    file::{GunRecord, TurretRecord, WeaponsTable},
    mount::Mount,
};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    munition::{Nature, Stats},
    parts::find_parts,
    prelude::*,
    read::{is_for_this_model, table},
};

pub const MOST_GUNS: usize = 16;
/// Two guns are a pair if each is this near the other's mirror image.
const MIRROR_TOLERANCE: f64 = 1.0;
/// A gun is worth firing within this share of the distance that its shot flies.
pub const USEFUL_SHARE: f64 = 0.25;
/// The munition that countermeasures are, if the type names none.
const USUAL_COUNTERMEASURE: &str = "countermeasure";

/// How far away a shot is worth firing, if it has this speed and lasts so many ticks.
pub fn useful_reach(speed: f64, life: u32) -> f64 {
    USEFUL_SHARE * speed * f64::from(life) / f64::from(TICKS_PER_STEP)
}

/// A munition, as a weapon knows it.
#[derive(Clone, Copy)]
pub struct Ammunition {
    pub stats: Stats,
    pub name: &'static str,
}

/// A gun that is fixed to its ship.
pub struct Gun {
    pub ammunition: Ammunition,
    /// In the ship's frame.
    pub muzzle: Vector,
    /// The number of its group, from 0.
    pub group: u32,
}

impl Gun {
    /// Whether it charges while it is held, and fires when it is let go.
    pub fn is_charged(&self) -> bool {
        self.ammunition.stats.nature.has(Nature::CHARGED)
    }
}

pub struct Armament {
    pub keys: WeaponsTable,
    pub guns: Vec<Gun>,
    pub group_count: u32,
    pub turrets: Vec<Mount>,
    pub countermeasure: Option<Ammunition>,
    /// The gun that the original leads every shot as. It is all zeros for a ship with no gun or turret.
    pub reference_gun: Stats,
}

impl Armament {
    /// The guns that the trigger fires, each with its index. Charged guns only fire as a group by themselves.
    pub fn chosen_guns(&self, arms: &Arms) -> impl Iterator<Item = (usize, &Gun)> + Clone + use<'_> {
        let fires_all = arms.gunnery.has(Gunnery::ALL) && self.group_count > 1;
        let group = arms.group;
        self.guns
            .iter()
            .enumerate()
            .filter(move |(_, gun)| if fires_all { !gun.is_charged() } else { gun.group == group })
    }
}

fn group_count(guns: &[Gun]) -> u32 {
    guns.iter().map(|gun| gun.group + 1).max().unwrap_or(0)
}

/// Adds a gun. It joins the group of its mirror image, if that fires the same munition, and otherwise starts one.
fn add_gun(guns: &mut Vec<Gun>, ammunition: Ammunition, muzzle: Vector) {
    let mirrored = Vector::new(-muzzle.x, muzzle.y, muzzle.z);
    let is_twin = |gun: &&Gun| {
        gun.ammunition.stats.kind == ammunition.stats.kind && (gun.muzzle - mirrored).norm() <= MIRROR_TOLERANCE
    };
    let group = guns.iter().find(is_twin).map_or(group_count(guns), |twin| twin.group);
    guns.push(Gun { ammunition, muzzle, group });
}

impl Weapons {
    pub fn load_ammunition(&self, view: &View, name: &Located<String>) -> Result<Ammunition> {
        let munitions = self.game.munitions(view)?;
        let stats = munitions.load(view, name.value.as_str().into()).map_err(|error| error.at(name.span))?;
        Ok(Ammunition { stats, name: view.text_of(stats.kind) })
    }

    /// `kind` is the type's file. Its first guns fire `own_guns` in place of what it says.
    pub fn read_armament(
        &self,
        view: &View,
        kind: &Node,
        model: &Model,
        own_guns: &[Located<String>],
    ) -> Result<Armament> {
        let mut keys: WeaponsTable = table(kind, "weapons")?;
        if let Some(extra) = own_guns.get(keys.guns.len()) {
            let error = Error::new(format_args!("this ship's type has only {} guns", keys.guns.len()));
            return Err(error.help("name fewer.").at(extra.span));
        }
        for (gun, munition) in keys.guns.iter_mut().zip(own_guns) {
            gun.munition = munition.clone();
        }
        let guns = self.read_guns(view, &keys.guns)?;
        let turrets = self.read_turrets(view, kind, model, &keys.turrets)?;
        let blamed_on_type = |name: &str| Located { value: name.into(), span: kind.span };
        let mut countermeasure = None;
        if keys.countermeasures > 0 {
            let name = keys.countermeasure.clone().unwrap_or_else(|| blamed_on_type(USUAL_COUNTERMEASURE));
            countermeasure = Some(self.load_ammunition(view, &name)?);
        }
        let mut reference_gun = Stats::default();
        if !guns.is_empty() || !turrets.is_empty() {
            reference_gun = self.load_ammunition(view, &blamed_on_type(&self.settings.reference_gun))?.stats;
        }
        Ok(Armament { keys, group_count: group_count(&guns), guns, turrets, countermeasure, reference_gun })
    }

    fn read_guns(&self, view: &View, records: &[GunRecord]) -> Result<Vec<Gun>> {
        if let Some(extra) = records.get(MOST_GUNS) {
            let error = Error::new(format_args!("a ship may have {MOST_GUNS} guns"));
            return Err(error.help("use fewer.").at(extra.munition.span));
        }
        let mut guns = Vec::new();
        for record in records {
            add_gun(&mut guns, self.load_ammunition(view, &record.munition)?, record.at);
        }
        Ok(guns)
    }

    /// A record whose part is missing is a warning.
    fn read_turrets(&self, view: &View, kind: &Node, model: &Model, records: &[TurretRecord]) -> Result<Vec<Mount>> {
        let mut mounts = Vec::new();
        for record in records {
            let ammunition = self.load_ammunition(view, &record.munition)?;
            let Located { value: pattern, span } = &record.part;
            let parts: Vec<usize> = find_parts(model, pattern).collect();
            if parts.is_empty() && is_for_this_model(kind, *span) {
                let error = Error::new(format_args!("the model has no part {pattern:?}, so that turret is left out"));
                self.game.host.warn(error.at(*span));
            }
            for part in parts {
                mounts.push(Mount::new(model, part, ammunition, record));
            }
        }
        Ok(mounts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The group of each gun, given by its munition and how far across the ship it is.
    fn groups(places: &[(&'static str, f64)]) -> Vec<u32> {
        let mut guns = Vec::new();
        for &(name, x) in places {
            let ammunition = Ammunition { stats: Stats { kind: Name::new(name), ..Stats::default() }, name };
            add_gun(&mut guns, ammunition, Vector::new(x, 20.0, 300.0));
        }
        guns.iter().map(|gun| gun.group).collect()
    }

    #[test]
    fn a_gun_is_grouped_with_its_mirror_image_if_that_fires_the_same() {
        assert_eq!(groups(&[("laser", -500.0), ("pulse", 0.0), ("laser", 500.5)]), [0, 1, 0]);
        assert_eq!(groups(&[("laser", -500.0), ("pulse", 500.0), ("laser", 400.0)]), [0, 1, 2]);
    }

    #[test]
    fn a_shot_is_worth_firing_for_a_quarter_of_its_flight() {
        // 400 ticks are 100 steps.
        assert_eq!(useful_reach(2000.0, 400), 50_000.0);
    }
}
