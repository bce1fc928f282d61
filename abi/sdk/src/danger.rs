//! Whether a player can be spared from the controls for a moment.

use crate::prelude::*;

/// A ship's way is looked along for this many steps, and must stay this far clear of anything solid.
const STEPS_AHEAD: f64 = 75.0;
const CLEARANCE: f64 = 1000.0;

impl Combat {
    /// Whether a missile, a lock or a beam is on a ship, or an enemy is within a distance of it.
    pub fn is_threatened(&self, view: &View, ship: Object, distance: f64) -> bool {
        if self.is_chased(view, ship) || self.is_locked_on(view, ship) {
            return true;
        }
        if self.beams(view).iter().any(|beam| beam.target == ship) {
            return true;
        }
        let side = self.side_of(view, ship);
        let position = view.position(ship);
        self.ships.iter(view).any(|(other, row)| {
            let is_harmless = row.flags.has(ShipFlags::DISABLED) || row.flags.has(ShipFlags::EJECTED);
            let is_active = self.is_intact(view, other) && !is_harmless;
            row.side.fights(side) && is_active && (view.position(other) - position).norm() - row.radius < distance
        })
    }

    /// Whether a ship that holds its course may hit something within three seconds. In air it always may.
    pub fn is_heading_into_something(&self, view: &View, ship: Object) -> bool {
        if self.handling.read(view, ship).least_throttle > 0.0 {
            return true;
        }
        let own_radius = self.ships.read(view, ship).radius;
        self.ships.iter(view).any(|(other, row)| {
            let is_solid = other != ship && row.kind != Name::NONE && !row.flags.has(ShipFlags::INTANGIBLE);
            let offset = view.position(other) - view.position(ship);
            let way = (view.velocity(ship) - view.velocity(other)) * STEPS_AHEAD;
            let nearest_share = (offset.dot(&way) / way.norm_squared().max(1.0)).min(1.0);
            let miss = (offset - way * nearest_share).norm();
            is_solid && nearest_share > 0.0 && miss < row.radius + own_radius + CLEARANCE
        })
    }
}
