//! How a capital ship fights: it closes, turns its best arcs to the enemy, and holds them there.

use super::Cockpit;
use sortie_sdk::{
    helm::Helm,
    libm,
    math::{locate, seen_from},
    prelude::*,
};
use std::f64::consts::FRAC_PI_2;

/// A captain closes to this share of the range at which the main battery reaches.
const RANGE_SHARE: f64 = 0.6;
/// They come at least this near, so that the lesser turrets join in.
const LONGEST_RANGE: f64 = 45_000.0;
/// They keep at least this much room between the two hulls.
const SEA_ROOM: f64 = 10_000.0;
/// They begin to turn the battery to the enemy within this share of its range.
const TURNING_SHARE: f64 = 0.9;
/// They edge in by this many radians for being twice as far off as they mean to be.
const EDGING: f64 = 1.2;
/// The most that they edge in or out, in radians.
const MOST_EDGING: f64 = 0.6;
/// The throttle of a ship that has its enemy where it wants it.
const BATTLE_THROTTLE: f64 = 0.6;
/// With the course further off than this, in radians, it turns at full throttle, as that is quickest.
const ON_COURSE: f64 = 0.15;

impl Cockpit<'_> {
    pub(super) fn command(&self) -> Controls {
        let helm = Helm { limit: 1.0, ..self.helm };
        let nearest = helm.radius + self.mark.radius + SEA_ROOM;
        let has_bow_guns = self.game.arms.get(self.view, self.duel.ship).is_some_and(|arms| arms.reach > 0.0);
        let broadside = self.pilots.broadsides.read(self.view, self.duel.ship);
        let range = (RANGE_SHARE * broadside.range).min(LONGEST_RANGE).max(nearest);

        let (point, throttle) = if has_bow_guns || !self.is_target_capital {
            (self.aim, if self.distance > nearest { 1.0 } else { 0.0 })
        } else if self.distance > (TURNING_SHARE * broadside.range).max(range / RANGE_SHARE * TURNING_SHARE) {
            (self.mark.position, 1.0)
        } else {
            let point = self.broadside_course(broadside.bearing.na(), range);
            let is_placed = helm.off_nose(point) < ON_COURSE && self.distance < range / TURNING_SHARE;
            (point, if is_placed { BATTLE_THROTTLE } else { 1.0 })
        };
        let way = helm.clear_way(self.game, self.view, point, self.duel.target);
        Controls { roll: helm.roll_to(Vector::y()), ..helm.fly(way, throttle) }
    }

    /// The point to steer for, so that the enemy lies along a bearing, or its mirror image, and comes to a range.
    fn broadside_course(&self, bearing: Vector, range: f64) -> Vector {
        let best = if bearing == Vector::zeros() { FRAC_PI_2 } else { libm::atan2(bearing.x.abs(), bearing.z) };
        // A ship that kept its bow on the enemy would run into it.
        let best = if self.distance < range { best.max(FRAC_PI_2) } else { best.min(FRAC_PI_2) };
        let edging = (EDGING * (self.distance / range - 1.0)).clamp(-MOST_EDGING, MOST_EDGING);
        let seen = seen_from(&self.helm.place, self.mark.position);
        let off_bow = (best - edging).max(0.0).copysign(seen.x);
        locate(&self.helm.place, about_y(-off_bow) * seen)
    }
}
