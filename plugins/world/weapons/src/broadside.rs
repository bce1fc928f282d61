//! Works out which way a capital ship should face its enemy, and from how far, for whoever steers it.

use crate::{Weapons, armament::Armament, mount::Mount, quarry::Quarry};
use sortie_sdk::{abi::game::arms::Broadside, math::seen_from, prelude::*};

/// The bearings that are tried, in degrees to the right of the nose. Of two that are as good, the earlier is taken.
const YAWS: [f64; 8] = [90.0, -90.0, 45.0, -45.0, 0.0, 135.0, -135.0, 180.0];
/// Each is tried level, and then so many degrees up and down.
const PITCHES: [f64; 3] = [0.0, 30.0, -30.0];

impl Weapons {
    /// Brings a ship's row of `sortie.broadside` up to date with the turrets that it has left.
    pub fn update_broadside(&self, world: &mut World, ship: Object, armament: &Armament) {
        let parts = world.parts(ship);
        let is_useful =
            |mount: &&Mount| mount.is_for(Quarry::Capital) && !parts[mount.base_part].flags.has(PartFlags::REMOVED);
        let turrets = armament.turrets.iter().filter(is_useful).count() as u32;
        if turrets == self.broadsides.read(world, ship).turrets {
            return;
        }
        let mut mounts: Vec<&Mount> = armament.turrets.iter().filter(is_useful).collect();
        let beams = mounts.iter().filter(|mount| mount.is_beam()).count() as u32;
        if beams > 0 {
            mounts.retain(|mount| mount.is_beam());
        }
        let reaches = mounts.iter().map(|mount| self.turret_reach(armament, mount));
        let range = reaches.reduce(f64::min).unwrap_or(0.0);
        let broadside = Broadside { bearing: best_bearing(&mounts, range).abi(), range, turrets, beams };
        self.broadsides.change(world, ship, |row| *row = broadside);
    }
}

/// The direction in which most turrets can point at something so far away, or zero if none can in any.
fn best_bearing(mounts: &[&Mount], range: f64) -> Vector {
    let mut best = Vector::zeros();
    let mut most = 0;
    for pitch in PITCHES {
        for yaw in YAWS {
            let direction = about_y(yaw.to_radians()) * about_x(pitch.to_radians()) * Vector::z();
            let bears = |mount: &&&Mount| mount.arcs.angles_to(seen_from(&mount.pivot, direction * range)).is_some();
            let count = mounts.iter().filter(bears).count();
            if count > most {
                best = direction;
                most = count;
            }
        }
    }
    best
}
