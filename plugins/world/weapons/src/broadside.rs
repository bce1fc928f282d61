//! Works out which way a capital ship should face its enemy, and from how far, for whoever steers it.

use crate::{Weapons, armament::Armament, mount::Mount, quarry::Quarry};
use sortie_sdk::{
    abi::game::{arms::Broadside, collision::Sweep},
    math::{locate, seen_from},
    prelude::*,
};

/// The bearings that are tried, in degrees to the right of the nose. Of two that are as good, the earlier is taken.
const YAWS: [f64; 8] = [90.0, -90.0, 45.0, -45.0, 0.0, 135.0, -135.0, 180.0];
/// Each is tried level, and then so many degrees up and down.
const PITCHES: [f64; 3] = [0.0, 30.0, -30.0];

impl Weapons {
    /// Brings a ship's row of `sortie.broadside` up to date with the turrets that it has left.
    pub fn update_broadside(&self, world: &mut World, ship: Object, armament: &Armament) -> Result {
        let parts = world.parts(ship);
        let is_useful =
            |mount: &&Mount| mount.is_for(Quarry::Capital) && !parts[mount.base_part].flags.has(PartFlags::REMOVED);
        let turrets = armament.turrets.iter().filter(is_useful).count() as u32;
        if turrets == self.broadsides.read(world, ship).turrets {
            return Ok(());
        }
        let mut mounts: Vec<&Mount> = armament.turrets.iter().filter(is_useful).collect();
        let beams = mounts.iter().filter(|mount| mount.is_beam()).count() as u32;
        if beams > 0 {
            mounts.retain(|mount| mount.is_beam());
        }
        let reaches = mounts.iter().map(|mount| self.turret_reach(armament, mount));
        let range = reaches.reduce(f64::min).unwrap_or(0.0);
        let bearing = self.best_bearing(world, ship, &mounts, range)?.abi();
        self.broadsides.change(world, ship, |row| *row = Broadside { bearing, range, turrets, beams });
        Ok(())
    }

    /// The direction in which most turrets can fire at something so far away, or zero if none can in any.
    fn best_bearing(&self, view: &View, ship: Object, mounts: &[&Mount], range: f64) -> Result<Vector> {
        let mut best = Vector::zeros();
        let mut most = 0;
        for pitch in PITCHES {
            for yaw in YAWS {
                let direction = about_y(yaw.to_radians()) * about_x(pitch.to_radians()) * Vector::z();
                let count = self.count_bearing(view, ship, mounts, direction * range)?;
                if count > most {
                    best = direction;
                    most = count;
                }
                if most == mounts.len() {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// How many turrets have a point of their ship's frame in their arcs, and clear of their own hull.
    fn count_bearing(&self, view: &View, ship: Object, mounts: &[&Mount], point: Vector) -> Result<usize> {
        let frame = view.place(ship);
        let mut lines = Vec::new();
        for mount in mounts {
            if mount.arcs.angles_to(seen_from(&mount.pivot, point)).is_some() {
                let pivot = mount.pivot.translation.vector;
                // It starts well clear of the barrels, whichever way they are pointing now.
                let start = pivot + (point - pivot).cap_magnitude(1.5 * mount.muzzles[0].norm());
                let [from, to] = [start, point].map(|end| locate(&frame, end).abi());
                lines.push(Sweep { from, to, times: [view.tick().into(); 2], ..Sweep::default() });
            }
        }
        let contacts = self.game.space(view)?.sweep(view, lines.as_slice().into())?;
        Ok(lines.len().saturating_sub(contacts.iter().filter(|contact| contact.object == ship).count()))
    }
}
