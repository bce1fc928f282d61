//! How the original picks and flies its manoeuvres against a small ship, where that differs from Sortie's brisk ones.

use super::{
    Engagement,
    manoeuvres::{AHEAD, BEHIND, Manoeuvre, Plan, SHELTER_ODDS, TOO_CLOSE},
};
use sortie_sdk::{
    math::{angle_between, nose, seen_from},
    prelude::*,
};
use std::ops::Range;

// How long each manoeuvre lasts, in ticks.
const PURSUIT_TICKS: Range<u32> = 200..300;
const RUNNING_TICKS: Range<u32> = 200..300;
const DODGE_TICKS: Range<u32> = 400..1000;
const LOOP_TICKS: Range<u32> = 200..1000;
const SHELTER_TICKS: Range<u32> = 10_000..15_000;

/// The target is behind the pilot beyond this angle off the nose.
const ASTERN: f64 = 120.0_f64.to_radians();
/// A pilot does not run to a capital ship whose edge is within this distance.
const SHELTERED: f64 = 50_000.0;
/// A run to one ends this far from its edge.
const SHELTER_REACHED: f64 = 5000.0;
/// Within this distance of the target, edge to edge, a pursuer drops to half throttle.
const SLOWING_RANGE: f64 = 12_000.0;
/// The best pilots burn with the target behind where they will be in this many steps.
const OVERSHOOT_STEPS: f64 = 20.0;
/// A pursuer looks this many steps ahead for a collision, and at each skill wants to miss by this much.
const COLLISION_STEPS: f64 = 100.0;
const BERTHS: [f64; 3] = [5000.0, 3500.0, 2000.0];

impl Engagement<'_> {
    pub(super) fn draw_ticks(&mut self, ticks: Range<u32>) -> Ticks {
        Ticks(ticks.start + self.random.draw() % (ticks.end - ticks.start))
    }

    pub(super) fn choose_retail(&mut self) -> Plan {
        let (manoeuvre, ticks) = self.retail_manoeuvre();
        manoeuvre.lasting(self.draw_ticks(ticks))
    }

    fn retail_manoeuvre(&mut self) -> (Manoeuvre, Range<u32>) {
        let off_own_nose = self.helm.off_nose(self.mark.position);
        let targets_nose = nose(&self.view.place(self.duel.target));
        let off_targets_nose = angle_between(&targets_nose, &(self.helm.position() - self.mark.position));
        if self.is_target_far() {
            return (Manoeuvre::PURSUE, PURSUIT_TICKS);
        }
        if off_own_nose > ASTERN
            && self.random.draw().is_multiple_of(SHELTER_ODDS)
            && let Some(shelter) = self.friendly_capital().filter(|&capital| self.gap_to(capital) > SHELTERED)
        {
            self.state.shelter = shelter;
            return (Manoeuvre::SHELTER, SHELTER_TICKS);
        }
        if self.distance < TOO_CLOSE {
            return (Manoeuvre::RUN_AWAY, RUNNING_TICKS);
        }
        if off_targets_nose > BEHIND || (off_targets_nose > AHEAD && off_own_nose < AHEAD) {
            return (Manoeuvre::PURSUE, PURSUIT_TICKS);
        }
        match self.random.draw() % 5 {
            0 => (Manoeuvre::RUN_AWAY, RUNNING_TICKS),
            1 => (Manoeuvre::RUN_AND_ROLL, DODGE_TICKS),
            2 => (Manoeuvre::TURN_AND_ROLL, DODGE_TICKS),
            3 => (Manoeuvre::BARREL_ROLL, DODGE_TICKS),
            _ => (Manoeuvre::LOOP, LOOP_TICKS),
        }
    }

    /// How far it is to a ship's edge.
    fn gap_to(&self, ship: Object) -> f64 {
        (self.view.position(ship) - self.helm.position()).norm() - self.game.ships.read(self.view, ship).radius
    }

    pub(super) fn is_sheltered(&self) -> bool {
        let shelter = self.state.shelter;
        !self.game.is_intact(self.view, shelter) || self.gap_to(shelter) < SHELTER_REACHED + self.helm.radius
    }

    /// The original counts the target's velocity twice, so it breaks early from a head-on pass, and seldom from a chase.
    pub(super) fn is_on_collision_course(&self) -> bool {
        let Some(berth) = BERTHS.get(self.duel.skill as usize) else { return false };
        let gap = self.mark.position - self.helm.position();
        let closing = self.helm.velocity - 2.0 * self.mark.velocity;
        let steps_to_nearest = gap.dot(&closing) / closing.norm_squared().max(1e-9);
        let miss = (gap - closing * steps_to_nearest).norm();
        gap.dot(&nose(&self.helm.place)) > 0.0
            && (0.0..COLLISION_STEPS).contains(&steps_to_nearest)
            && miss < self.mark.radius + self.helm.radius + berth
    }

    /// Pitches hard away while the target is ahead, and flies straight on once it is behind.
    pub(super) fn break_off_retail(&self) -> Controls {
        let seen = seen_from(&self.helm.place, self.mark.position);
        if seen.z < 0.0 {
            return self.hold_stick(Controls { throttle: 1.0, ..Controls::default() });
        }
        let pitch = if seen.y < 0.0 { -1.0 } else { 1.0 };
        self.hold_stick(Controls { pitch, throttle: 0.5, ..Controls::default() })
    }

    pub(super) fn pursue_retail(&mut self) -> Controls {
        self.duel.devices.set(Device::CLOAK, false);
        let is_near = self.gap_to(self.duel.target) - self.helm.radius < SLOWING_RANGE;
        let controls = self.steer(self.aim(), if is_near { 0.5 } else { 1.0 }, self.duel.target);
        let soon = self.helm.position() + self.helm.velocity * OVERSHOOT_STEPS;
        let burns =
            self.duel.skill == crate::crew::ACE && (self.mark.position - soon).dot(&nose(&self.helm.place)) < 0.0;
        Controls { burn: if burns { Burn::AFTERBURNER } else { Burn::NONE }, ..controls }
    }
}
