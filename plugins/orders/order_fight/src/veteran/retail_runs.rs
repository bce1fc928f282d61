//! The original's fights that have a capital ship in them: runs at one, and one's chase of a small ship.

use super::{
    Engagement,
    manoeuvres::{Manoeuvre, Plan, RUN_STEPS, TOO_CLOSE},
};
use sortie_sdk::{math::locate, prelude::*};

const RUN_TICKS: Ticks = Ticks(20_000);
const INTERCEPT_TICKS: Ticks = Ticks(10_000);
/// A run starts this far out from its mark. The first at a larger ship than this starts at twice that ship's radius.
const RUN_UP: f64 = 50_000.0;
/// The ship turns in when it is this near to that point.
const START_REACHED: f64 = 2000.0;
/// A capital ship does not turn after a near target that is further than this off its nose.
const WORTH_TURNING: f64 = 18.0_f64.to_radians();
/// It leads its target by the target's velocity, less this share of its own.
const OWN_VELOCITY_SHARE: f64 = 0.1;

impl Engagement<'_> {
    /// What is flown if either ship is a capital ship.
    pub(super) fn choose_retail_run(&mut self) -> Option<Plan> {
        if self.is_target_capital() {
            self.pick_part();
            let was_running_in = self.state.manoeuvre == Manoeuvre::RUN_IN;
            Some(if was_running_in { Manoeuvre::RUN_OUT } else { Manoeuvre::LINE_UP }.lasting(RUN_TICKS))
        } else if self.helm.is_capital {
            Some(Manoeuvre::INTERCEPT.lasting(INTERCEPT_TICKS))
        } else {
            None
        }
    }

    /// Turns in at the start of a run, and away at its end.
    pub(super) fn next_leg_of_run(&self) -> Option<Plan> {
        let is_at_start = || (self.retail_run_start() - self.helm.position()).norm() < START_REACHED;
        let gap = self.distance - self.mark.radius - self.helm.radius;
        match self.state.manoeuvre {
            Manoeuvre::LINE_UP | Manoeuvre::RUN_OUT if is_at_start() => Some(Manoeuvre::RUN_IN.lasting(RUN_TICKS)),
            Manoeuvre::RUN_IN if gap <= RUN_STEPS * self.helm.cruise || self.is_facing_hull() => {
                Some(Manoeuvre::RUN_OUT.lasting(RUN_TICKS))
            }
            _ => None,
        }
    }

    fn retail_run_start(&self) -> Vector {
        let radius = self.game.ships.read(self.view, self.duel.target).radius;
        let is_first_at_giant = self.state.manoeuvre == Manoeuvre::LINE_UP && radius > RUN_UP;
        let run_up = if is_first_at_giant { 2.0 * radius } else { RUN_UP };
        let (part, outward) = self.way_out_from_part();
        locate(&self.view.place(self.duel.target), part + outward * run_up)
    }

    /// Flies to the start of a run: on the afterburner while moving outward, and at half throttle while not.
    pub(super) fn run_out(&mut self) -> Controls {
        self.cloak_in_time();
        let start = self.retail_run_start();
        let is_outbound = self.helm.velocity.dot(&(start - self.mark.position)) > 0.0;
        let throttle: f64 = if is_outbound { 1.0 } else { 0.5 };
        // A ship that came too fast for its turn would circle the point for ever.
        let reaching = self.helm.throttle_to_reach(start);
        let controls = self.steer(start, throttle.min(reaching), Object::NONE);
        let burns = is_outbound && reaching >= 1.0 && !self.is_facing_hull();
        Controls { burn: if burns { Burn::AFTERBURNER } else { Burn::NONE }, ..controls }
    }

    pub(super) fn run_in(&mut self) -> Controls {
        self.duel.devices.set(Device::CLOAK, false);
        self.steer(self.aim(), 1.0, self.duel.target)
    }

    pub(super) fn intercept(&self) -> Controls {
        if self.distance < TOO_CLOSE && self.helm.off_nose(self.mark.position) > WORTH_TURNING {
            return Controls { throttle: 1.0, ..Controls::default() };
        }
        let steps = self.distance / self.helm.cruise.max(1.0);
        let lead = (self.mark.velocity - self.helm.velocity * OWN_VELOCITY_SHARE) * steps;
        self.steer(self.mark.position + lead, 1.0, self.duel.target)
    }
}
