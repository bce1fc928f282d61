//! The keys by which a ship's type gives its weapons, and a mission loads its racks.

use crate::quarry::Quarry;
use sortie_sdk::prelude::*;

sortie_sdk::settings! {
    pub struct WeaponsTable in "ship.weapons" {
        /// The energy that its guns hold.
        #[setting(default = 100.0, range = 0.0..=1e6)]
        capacity: f64,
        /// How long that takes to come back.
        #[setting(default = 10.0, range = 0.01..=1e6)]
        recharge_seconds: f64,
        /// What it carries for the guns that spend rounds.
        #[setting(default = 0)]
        rounds: u32,
        /// Whether its guns can aim by themselves.
        #[setting(default = false)]
        blind_fire: bool,
        /// Its guns. Each is grouped with its mirror image.
        guns: Vec<GunRecord>,
        /// The munition in each of its racks. "" leaves one empty.
        racks: Vec<Located<String>>,
        /// How many countermeasures it carries.
        #[setting(default = 0, range = 0..=10_000)]
        countermeasures: u32,
        /// The munition that they are.
        countermeasure: Option<Located<String>>,
        /// Its turrets.
        turrets: Vec<TurretRecord>,
    }

    pub struct GunRecord in "ship.weapons.guns" {
        /// What it fires.
        munition: Located<String>,
        /// Where its muzzle is, in the ship's frame.
        #[setting(default = Vector::zeros(), range = -1e6..=1e6)]
        at: Vector,
    }

    pub struct TurretRecord in "ship.weapons.turrets" {
        /// The name of the part that turns. A last * stands for any number.
        part: Located<String>,
        /// What it fires.
        munition: Located<String>,
        /// How far it turns to each side, in degrees.
        #[setting(default = 180.0, range = 0.0..=180.0)]
        traverse: f64,
        /// How far its barrels rise.
        #[setting(default = 85.0, range = 0.0..=90.0)]
        elevation: f64,
        /// How far they dip.
        #[setting(default = 8.0, range = 0.0..=90.0)]
        depression: f64,
        /// The sorts of ship that it fires at, the most urgent first. With none it fires at any.
        targets: Vec<Quarry>,
    }

    pub struct ShipRecord in "mission.ship" {
        /// The munition in each of its racks, in place of its type's.
        racks: Option<Vec<Located<String>>>,
        /// The munition of each of its type's guns in turn, in place of the type's own. Guns past the list's end keep theirs.
        #[setting(names = "munitions")]
        guns: Vec<Located<String>>,
    }
}
