//! The fight with a small ship: closing, sitting on its tail, missing it, and getting out of a circle.

use super::{Cockpit, Move, reflexes::FAR_AHEAD, style::Tactic};
use sortie_sdk::{
    math::{locate, nose},
    prelude::*,
};

/// An attack is planned afresh this often.
const ATTACK_TIME: Ticks = Ticks(3000);
/// A pilot sits this far behind the target.
pub const TAIL_DISTANCE: f64 = 5500.0;
/// A wingman sits this much further back than its leader.
const WINGMAN_SETBACK: f64 = 3500.0;
/// They mean to close the gap to there in this many steps.
const CLOSING_STEPS: f64 = 25.0;
/// They never slow below this throttle, as a slow ship turns badly.
const LEAST_THROTTLE: f64 = 0.4;
/// With the target more than this many radians off the nose, they turn at full throttle.
const HARD_TURN: f64 = 0.6;
/// They use the afterburner to close from beyond this distance.
const BURNING_RANGE: f64 = 22_000.0;
/// To burn, they must have the target within this many radians of the nose.
pub const BURNING_ANGLE: f64 = 0.35;
/// They keep this share of their fuel for getting away.
const FUEL_RESERVE: f64 = 0.25;
/// Steering lags this many steps behind a point that is moving across the nose.
const STEERING_LAG: f64 = 7.0;

/// A pilot who has had no shot for this long, within `CIRCLING_RANGE`, is going round in circles.
const PATIENCE: Ticks = Ticks(600);
const CIRCLING_RANGE: f64 = 16_000.0;
/// They then usually fly straight for this long.
const EXTENSION: Ticks = Ticks(170);
/// A pilot who has veered off a collision usually flies on for this long.
const VEER: Ticks = Ticks(100);
/// From a target that is too slow to follow, they fly on for this long, to have room for another pass.
const OVERSHOOT: Ticks = Ticks(190);
/// A pilot who has strayed flies back for this long.
const RETURN_TIME: Ticks = Ticks(500);

/// A pilot is as reckless as can be after this many steps of close fighting.
const RECKLESS_STEPS: f64 = 1000.0;
/// They then fly straight, and go without dodging, for this many times as long.
const RECKLESS_STRETCH: f64 = 4.0;
/// In the time that that adds, they ease the throttle by this much, and can be caught.
const RECKLESS_SLOWING: f64 = 0.5;

/// A wingman holds its place in the pair until the target is within this distance.
const SPLIT_RANGE: f64 = 32_000.0;
/// It then swings wide, until the target is within this distance.
const BRACKET_RANGE: f64 = 16_000.0;
/// How wide it swings, as a share of the distance.
const BRACKET: f64 = 0.4;
/// Its place in its leader's frame, in its own radii.
const STATION: Vector = Vector::new(4.5, 0.0, -2.0);
/// A leader who waits for a wingman flies at this throttle.
const LEADING_THROTTLE: f64 = 0.85;

impl Cockpit<'_> {
    /// Moves on to another move if this one is over, or must be broken off.
    pub(super) fn review_dogfight(&mut self) {
        if self.now >= self.memory.fight.until {
            self.begin(Move::ATTACK, ATTACK_TIME);
        }
        if self.distance > CIRCLING_RANGE {
            self.memory.fight.had_shot_on = self.now;
        } else if !self.is_player() {
            self.memory.close_steps += 1;
        }
        if self.memory.fight.flying != Move::ATTACK {
            return;
        }
        if !self.is_player() && self.boundary.has_strayed(self.game, self.view, self.helm.position(), self.duel.target)
        {
            self.begin(Move::RETURN, RETURN_TIME);
        } else if let Some(way) = self.way_to_miss(self.duel.target) {
            let is_slow = self.mark.velocity.norm() < LEAST_THROTTLE * self.helm.cruise;
            let length = self.about(if is_slow { OVERSHOOT } else { VEER });
            self.begin_extension(way, length);
        } else if self.is_circling() {
            let length = self.about(self.carelessly(EXTENSION));
            self.begin_extension(nose(&self.helm.place), length);
        }
        self.review_tactic();
    }

    pub(super) fn is_player(&self) -> bool {
        self.game.seat_of(self.view, self.duel.ship).is_some()
    }

    /// From 0 to 1. It grows with a long fight, which two even pilots would otherwise never end.
    pub(super) fn recklessness(&self) -> f64 {
        (f64::from(self.memory.close_steps) / RECKLESS_STEPS).min(1.0)
    }

    /// A time for which the pilot is an easy mark, drawn out by recklessness. An ace's never is.
    pub(super) fn carelessly(&self, Ticks(usual): Ticks) -> Ticks {
        let recklessness = if self.skill.watches_tail { 0.0 } else { self.recklessness() };
        Ticks((f64::from(usual) * (1.0 + (RECKLESS_STRETCH - 1.0) * recklessness)) as u32)
    }

    pub(super) fn begin_extension(&mut self, way: Vector, length: Ticks) {
        self.begin(Move::EXTEND, length);
        self.memory.fight.way = way.abi();
    }

    fn is_circling(&self) -> bool {
        let is_turning_fight =
            ![Tactic::Tend, Tactic::Orbit, Tactic::ShowTail, Tactic::Stalk].contains(&self.style.tactic);
        // Two pilots with the same patience would leave together, and meet in the same circle again.
        let patience = PATIENCE.0 + self.memory.fight.since.wrapping_mul(self.duel.ship.slot + 1) % PATIENCE.0 / 2;
        is_turning_fight && self.now > self.memory.fight.had_shot_on + patience
    }

    pub(super) fn extend(&self) -> Controls {
        let point = self.helm.position() + self.memory.fight.way.na() * FAR_AHEAD;
        let is_clear = self.helm.off_nose(point) < BURNING_ANGLE;
        let throttle = if self.age() > EXTENSION { 1.0 - RECKLESS_SLOWING * self.recklessness() } else { 1.0 };
        self.burning_if(is_clear && self.style.tactic == Tactic::Slash, self.steer(point, throttle))
    }

    /// Puts the nose on the point that is aimed at, moved aside by a share of its distance.
    pub(super) fn track(&self, aside: Vector, throttle: f64) -> Controls {
        if self.is_target_hidden() {
            return self.make_for(self.aim, 1.0);
        }
        let line = self.away_from(self.aim);
        let drift = self.believed_mark().velocity - self.helm.velocity;
        let crossing = drift - line * drift.dot(&line);
        let point = self.aim + crossing * STEERING_LAG * self.skill.anticipation + aside * self.distance;
        self.steer(point, throttle)
    }

    /// The throttle that holds a distance from the target.
    pub(super) fn throttle_to_hold(&self, distance: f64) -> f64 {
        if self.helm.off_nose(self.aim) > HARD_TURN {
            return 1.0;
        }
        let pace = self.believed_mark().velocity.dot(&nose(&self.helm.place)).max(0.0);
        let gap = self.distance - self.mark.radius - distance;
        ((pace + gap / CLOSING_STEPS) / self.helm.cruise.max(1.0)).clamp(LEAST_THROTTLE, 1.0)
    }

    pub(super) fn has_fuel_to_spare(&self) -> bool {
        f64::from(self.helm.handling.fuel) > FUEL_RESERVE * f64::from(self.helm.handling.tank)
    }

    /// Closes, and then sits on the target's tail.
    pub(super) fn pursue(&self) -> Controls {
        let distance = TAIL_DISTANCE + if self.wing.is_wingman() { WINGMAN_SETBACK } else { 0.0 };
        let burns = self.skill.burns_to_close
            && self.distance > BURNING_RANGE
            && self.helm.off_nose(self.aim) < BURNING_ANGLE
            && self.has_fuel_to_spare();
        self.burning_if(burns, self.track(Vector::zeros(), self.throttle_to_hold(distance)))
    }

    /// How a pair comes in: wing to wing, and then from two sides. A ship that is alone or near has no such part.
    pub(super) fn fly_in_pair(&self) -> Option<Controls> {
        if self.distance < BRACKET_RANGE {
            return None;
        }
        let partner = self.pilots.wings.partner_near(self.view, self.duel.ship)?;
        if self.game.aims.read(self.view, partner).target != self.duel.target {
            return None;
        }
        if !self.wing.is_wingman() {
            if self.distance > SPLIT_RANGE {
                return Some(self.track(Vector::zeros(), LEADING_THROTTLE));
            }
            return None;
        }
        let leader = self.view.place(partner);
        if self.distance < SPLIT_RANGE {
            return Some(self.track(leader.rotation * Vector::x() * BRACKET, 1.0));
        }
        let station = locate(&leader, STATION * self.helm.radius);
        let behind = (station - self.helm.position()).dot(&nose(&leader));
        let throttle = (self.view.velocity(partner).norm() + behind / CLOSING_STEPS) / self.helm.cruise.max(1.0);
        let point = station + nose(&leader) * (FAR_AHEAD - behind.min(0.0));
        Some(self.make_for(point, throttle.clamp(LEAST_THROTTLE, 1.0)))
    }
}
