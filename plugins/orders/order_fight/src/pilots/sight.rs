//! What a pilot sees of the target: late, and not quite where it is.

use super::Cockpit;
use crate::parts::is_in_sight;
use sortie_sdk::{
    abi::space::{TICKS_PER_STEP, Vec3},
    combat::Mark,
    prelude::*,
};

/// The aim keeps this share of its error from one glance to the next, so that it wanders and does not jump.
const ERROR_KEPT: f64 = 0.6;
/// The share of the usual error that is made against a capital ship.
const STEADY_TARGET_ERROR: f64 = 0.4;
/// A reckless pilot loses this share of the error.
const RECKLESS_AIM: f64 = 0.65;

sortie_sdk::plain! {
    /// One look at the target.
    pub struct Glance {
        position: Vec3,
        /// Units a step.
        velocity: Vec3,
        /// How far off the aim is, for each unit of distance.
        error: Vec3,
        /// One more than the tick on which it was taken. Zero is no look at all.
        taken_on: u32,
        /// 1 if a hull or a rock was in the way.
        is_hidden: u32,
    }
}

impl Cockpit<'_> {
    /// Finds the target, glances at it if that is due, and works out where to aim.
    pub(super) fn look(&mut self) {
        self.mark = self.game.mark(self.view, self.duel.target, self.memory.fight.part, When::Now);
        self.distance = (self.mark.position - self.helm.position()).norm();

        // A glance is acted on from one interval after it is taken until two, which is the reaction time on average.
        let interval = self.skill.reaction.0 * 2 / 3;
        let fresh = self.memory.fight.fresh;
        if fresh.taken_on == 0 || self.now + 1 >= fresh.taken_on + interval {
            let glance = self.glance();
            let is_recent = fresh.taken_on != 0 && self.now < fresh.taken_on + 2 * interval;
            self.memory.fight.seen = if is_recent { fresh } else { glance };
            self.memory.fight.fresh = glance;
        }

        let believed = self.believed_mark();
        let shot_speed = self.game.arms.get(self.view, self.duel.ship).map_or(0.0, |arms| arms.shot_speed);
        let lead = if shot_speed > 0.0 { believed.lead(self.helm.position(), shot_speed) } else { believed.position };
        self.aim = lead + self.memory.fight.seen.error.na() * self.distance;
    }

    /// Turns to another part of the target.
    pub(super) fn look_at_part(&mut self, part: u32) {
        self.memory.fight.part = part;
        self.memory.fight.fresh = Glance::default();
        self.look();
    }

    fn glance(&mut self) -> Glance {
        let share = if self.is_target_capital { STEADY_TARGET_ERROR } else { 1.0 - RECKLESS_AIM * self.recklessness() };
        let size = self.skill.aim_error * share;
        let wander = Vector::from_fn(|_, _| self.random.signed()) * size;
        let is_near_hull =
            self.game.lookouts.get(self.view, self.duel.ship).is_some_and(|near| near.capitals[0] != Object::NONE);
        let can_be_hidden = if self.is_target_capital { self.memory.fight.part != 0 } else { is_near_hull };
        let is_hidden = can_be_hidden && !is_in_sight(self.game, self.view, self.helm.position(), &self.mark);
        Glance {
            position: self.mark.position.abi(),
            velocity: self.mark.velocity.abi(),
            error: (self.memory.fight.fresh.error.na() * ERROR_KEPT + wander).abi(),
            taken_on: self.now + 1,
            is_hidden: is_hidden.into(),
        }
    }

    /// Where the target would be if it had flown straight since the pilot saw it.
    pub(super) fn believed_mark(&self) -> Mark {
        let seen = &self.memory.fight.seen;
        let steps = f64::from(self.now + 1 - seen.taken_on) / f64::from(TICKS_PER_STEP);
        Mark { position: seen.position.na() + seen.velocity.na() * steps, velocity: seen.velocity.na(), ..self.mark }
    }

    pub(super) fn is_target_hidden(&self) -> bool {
        self.memory.fight.fresh.is_hidden != 0
    }
}
