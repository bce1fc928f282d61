//! How a pilot misses other small ships: at the last moment, so as to fight close.

use super::Cockpit;
use sortie_sdk::{math::nose, prelude::*};

/// Passing within this many times the two radii counts as a collision.
const COLLISION_MARGIN: f64 = 1.5;
/// A veer is timed to clear this many times the two radii.
const CLEARING_MARGIN: f64 = 1.2;
/// A ship takes this many steps to answer the stick.
const STICK_LAG: f64 = 8.0;
/// A pilot veers this many units aside for each one ahead.
const VEER_SLOPE: f64 = 2.0;

impl Cockpit<'_> {
    /// The way to veer from the first ship that calls for it: the target, or one that the lookout lists.
    pub(super) fn way_to_miss_anyone(&self) -> Option<Vector> {
        let listed = self.game.lookouts.get(self.view, self.duel.ship)?.others.iter().copied();
        let others = listed.take_while(|&other| other != Object::NONE);
        let target = Some(self.duel.target).filter(|_| !self.is_target_capital);
        target.into_iter().chain(others).find_map(|other| self.way_to_miss(other))
    }

    /// The way to veer, if this is the last moment at which a small ship can be missed.
    pub(super) fn way_to_miss(&self, other: Object) -> Option<Vector> {
        let radii = self.game.ships.get(self.view, other)?.radius + self.helm.radius;
        let gap = self.view.position(other) - self.helm.position();
        let closing = self.helm.velocity - self.view.velocity(other);
        let steps_to_nearest = gap.dot(&closing) / closing.norm_squared().max(1e-9);
        let miss = gap - closing * steps_to_nearest;
        if steps_to_nearest <= 0.0 || miss.norm() > COLLISION_MARGIN * radii || self.helm.cruise == 0.0 {
            return None;
        }

        let [pitch_rate, yaw_rate, _] = self.helm.handling.max_rates;
        let sideways_gain = self.helm.cruise * pitch_rate.min(yaw_rate) * self.helm.limit;
        let steps_to_clear =
            (2.0 * (radii * CLEARING_MARGIN - miss.norm()).max(0.0) / sideways_gain.max(1e-9)).sqrt() + STICK_LAG;
        // The throttle is opened to veer, so the ship will close faster than it does now.
        let closing_speed = closing.norm() + (self.helm.cruise - self.helm.velocity.norm()).max(0.0) / 2.0;
        if gap.norm() - radii > steps_to_clear * closing_speed {
            return None;
        }
        if self.game.is(self.view, self.duel.ship, ShipFlags::HEEDLESS) {
            return None;
        }
        // Two that meet dead on go opposite ways, whichever way up they are.
        let across = closing.cross(&Vector::new(0.8, 0.0, 0.6)).try_normalize(1e-9).unwrap_or(Vector::y());
        Some((nose(&self.helm.place) + (-miss).try_normalize(1.0).unwrap_or(across) * VEER_SLOPE).normalize())
    }
}
