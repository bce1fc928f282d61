//! A small ship's runs at a capital ship: which part, from where, and when to pull out.

use super::{Cockpit, Move};
use crate::parts::{can_guns_hurt, has_torpedoes, is_in_sight, is_lost};
use sortie_sdk::{
    abi::game::hull::{Component, Role},
    math::{locate, seen_from},
    prelude::*,
};

/// The longest that a run lasts.
const RUN_TIME: Ticks = Ticks(3000);
/// A run slows to `RUN_THROTTLE` within this distance.
const SLOWING_RANGE: f64 = 30_000.0;
const RUN_THROTTLE: f64 = 0.6;
/// It ends this many steps' flight short of its mark.
const PULL_OUT_STEPS: f64 = 20.0;
/// It also ends for anything that is in the way within this distance of its mark, and one with torpedoes ends there.
const CLOSE_RANGE: f64 = 14_000.0;
/// The next one starts this far from the mark's edge.
const RUN_UP: f64 = 26_000.0;
/// The longest that a withdrawal lasts.
const WITHDRAWAL_TIME: Ticks = Ticks(900);
/// A pilot who has not got round to a part in this long gives it up.
const GO_ROUND_TIME: Ticks = Ticks(2200);
/// They turn in once they have been going round for this long and can see it.
const LEAST_GO_ROUND: Ticks = Ticks(60);

// What a part is worth, as a distance that a pilot would fly for it.
const GENERATOR_WORTH: f64 = 150_000.0;
const BEAM_WORTH: f64 = 10_000.0;
const PLAYERS_BEAM_WORTH: f64 = 70_000.0;
const HIDDEN_WORTH: f64 = -40_000.0;
const GIVEN_UP_WORTH: f64 = -1e6;

/// The directions from the middle of a cube to its faces, edges and corners.
fn directions() -> impl Iterator<Item = Vector> {
    let steps = (0..27).map(|index| Vector::new(f64::from(index % 3), f64::from(index / 3 % 3), f64::from(index / 9)));
    steps.filter_map(|step| step.add_scalar(-1.0).try_normalize(0.5))
}

impl Cockpit<'_> {
    /// Moves on to the next stage of the attack, if it is time.
    pub(super) fn review_strike(&mut self) {
        let fight = self.memory.fight;
        let gap = self.distance - self.mark.radius;
        let is_part_lost = is_lost(self.view, self.duel.target, fight.part);
        if self.now >= fight.until {
            if fight.flying == Move::GO_ROUND {
                self.memory.fight.given_up = fight.part;
            }
            self.plan_run();
            return;
        }
        match fight.flying {
            Move::ATTACK if self.must_pull_out(gap) => self.begin(Move::WITHDRAW, WITHDRAWAL_TIME),
            Move::ATTACK if is_part_lost || self.is_target_hidden() => self.plan_run(),
            Move::WITHDRAW if gap > RUN_UP => self.plan_run(),
            Move::GO_ROUND if is_part_lost => self.plan_run(),
            Move::GO_ROUND if !self.is_target_hidden() && gap > CLOSE_RANGE && self.age() > LEAST_GO_ROUND => {
                self.begin(Move::ATTACK, RUN_TIME);
            }
            _ => {}
        }
    }

    fn must_pull_out(&self, gap: f64) -> bool {
        let is_wary = self.must_swerve() || has_torpedoes(self.game, self.view, self.duel.ship);
        gap < PULL_OUT_STEPS * self.helm.cruise || (is_wary && gap < CLOSE_RANGE && self.helm.cruise > 0.0)
    }

    /// Picks the hull for torpedoes, and otherwise the best component, and goes round if that cannot be seen.
    fn plan_run(&mut self) {
        let part = if has_torpedoes(self.game, self.view, self.duel.ship) { 0 } else { self.best_part() };
        self.look_at_part(part);
        if !self.is_target_hidden() {
            self.begin(Move::ATTACK, RUN_TIME);
        } else if let Some(vantage) = self.find_vantage() {
            self.memory.fight.way = seen_from(&self.view.place(self.duel.target), vantage).abi();
            self.begin(Move::GO_ROUND, GO_ROUND_TIME);
        } else {
            self.memory.fight.given_up = part;
            self.begin(Move::WITHDRAW, WITHDRAWAL_TIME);
        }
    }

    /// One more than the index of the part, or zero if guns can hurt none.
    fn best_part(&self) -> u32 {
        let components = self.game.components_of(self.view, self.duel.target).iter();
        let worths = components.filter(|component| can_guns_hurt(component)).map(|part| (self.worth(part), part));
        worths.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(0, |(_, component)| component.part + 1)
    }

    fn worth(&self, component: &Component) -> f64 {
        let part = component.part + 1;
        let mark = self.game.mark(self.view, self.duel.target, part, When::Now);
        let mut worth = -(mark.position - self.helm.position()).norm();
        if component.role.has(Role::GENERATOR) {
            worth += GENERATOR_WORTH;
        }
        if component.role.has(Role::BEAM) {
            worth += if self.is_player() { PLAYERS_BEAM_WORTH } else { BEAM_WORTH };
        }
        if !is_in_sight(self.game, self.view, self.helm.position(), &mark) {
            worth += HIDDEN_WORTH;
        }
        if part == self.memory.fight.given_up {
            worth += GIVEN_UP_WORTH;
        }
        worth
    }

    /// The nearest point from which a run could see the part.
    fn find_vantage(&self) -> Option<Vector> {
        let frame = self.view.place(self.duel.target);
        let mut points: Vec<Vector> =
            directions().map(|way| self.mark.position + frame.rotation * way * (RUN_UP + self.mark.radius)).collect();
        let distance = |point: &Vector| (point - self.helm.position()).norm();
        points.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        let keep_out = self.helm.widened_box(self.view, self.duel.target);
        points.retain(|&point| !keep_out.contains(seen_from(&frame, point)));
        points.into_iter().find(|&point| is_in_sight(self.game, self.view, point, &self.mark))
    }

    pub(super) fn vantage(&self) -> Vector {
        locate(&self.view.place(self.duel.target), self.memory.fight.way.na())
    }

    pub(super) fn attack_run(&self) -> Controls {
        let is_near = self.distance - self.mark.radius < SLOWING_RANGE;
        let is_lined_up = self.helm.off_nose(self.aim) < super::dogfight::BURNING_ANGLE;
        self.track(Vector::zeros(), if is_near && is_lined_up { RUN_THROTTLE } else { 1.0 })
    }
}
