//! What changes a round's motion on each step: its owner's, its spin, its homing and its motor.

use crate::{RoundSystem, blocks::BlockState, round::LiveRound, round_list::RoundList, welds::BlockSet};
use sortie_sdk::{
    events::Decoyed,
    math::{angle_between, bearing, seen_from, turned},
    munition::{Conduct, Round},
    prelude::*,
};
use std::{collections::BTreeMap, f64::consts::PI};

/// The share of its velocity that a round under power keeps from step to step.
const INERTIA: f64 = 0.84;
/// The share of its rate of turn that a homing round keeps from step to step.
const TURN_INERTIA: f64 = 0.71;
/// Homing answers an error of one radian with this much input.
const HOMING_GAIN: f64 = 18.0 / PI;
/// It takes the turn that it would make in this many steps as made already.
const LEAD_STEPS: f64 = 4.0;
/// A missile and the lure that has drawn it off both end when they are this near.
const LURE_GAP: f64 = 1000.0;
const FULL_THROTTLE: f64 = 1.0;

/// A round that has tried to draw off a missile.
struct Lure {
    index: usize,
    position: Vector,
}

/// What a round does on one step.
enum Course {
    /// It is not homing, and only spins as it has been set to.
    Unguided,
    /// It is homing with nothing to chase, and straightens out.
    Ahead,
    Toward(Vector),
    /// It has lost what it was chasing, and ends.
    Lost,
    /// It has caught the lure with this index, and both end.
    CaughtLure(usize),
}

impl RoundSystem {
    /// Steers each round that has blocks and is still flying.
    pub fn steer_all(&self, world: &mut World, list: &mut RoundList) -> Result {
        let now = world.tick();
        let flying: Vec<usize> = list.with_blocks().filter(|&index| is_flying(&list.rounds[index])).collect();
        let mut lures = BTreeMap::new();
        for &index in &flying {
            let live = &mut list.rounds[index];
            live.advance(now.into());
            if live.blocks.as_ref().is_some_and(|blocks| blocks.is_lure) {
                lures.insert(live.round.id, Lure { index, position: live.round.position.na() });
            }
        }

        let mut ended = Vec::new();
        for index in flying {
            let LiveRound { round, blocks: Some(blocks), impact: None, .. } = &mut list.rounds[index] else { continue };
            if round.conduct.has(Conduct::CARRIED) {
                follow_owner(world, round, blocks);
            }
            match self.choose_course(world, round, blocks.decoy, &lures)? {
                Course::Unguided => fly(round, FULL_THROTTLE),
                Course::Ahead => chase(round, round.position.na() + round.rotation.na() * Vector::z()),
                Course::Toward(point) => chase(round, point),
                Course::Lost => ended.push(index),
                Course::CaughtLure(lure) => ended.extend([lure, index]),
            }
        }

        for index in ended {
            let live = &mut list.rounds[index];
            if let Some(blocks) = &mut live.blocks {
                blocks.destroy(&live.munition, BlockSet::ALL, now);
                list.active.push(index);
            }
        }
        Ok(())
    }

    /// `lures` are by their ids, and `decoy` is the id of the one that has drawn this round off.
    fn choose_course(
        &self,
        world: &mut World,
        round: &mut Round,
        decoy: Option<u64>,
        lures: &BTreeMap<u64, Lure>,
    ) -> Result<Course> {
        if !round.conduct.has(Conduct::HOMING) {
            return Ok(Course::Unguided);
        }
        let Some(decoy) = decoy else { return self.course_for_tracer(world, round) };
        Ok(match lures.get(&decoy) {
            Some(lure) if (lure.position - round.position.na()).norm() <= LURE_GAP => Course::CaughtLure(lure.index),
            Some(lure) => Course::Toward(lure.position),
            None => Course::Lost,
        })
    }

    /// A round that seeks picks a new tracer here. Whatever is chased is warned of it.
    fn course_for_tracer(&self, world: &mut World, round: &mut Round) -> Result<Course> {
        let game = &self.game;
        if round.conduct.has(Conduct::SEEKS) && !self.can_follow_tracer(world, round) {
            let from = place(round.position.na(), round.rotation.na());
            round.tracer = game.nearest_ahead(world, &from, round.side)?.unwrap_or(Object::NONE);
            round.tracer_part = 0;
        }
        if !self.can_follow_tracer(world, round) {
            return Ok(if round.conduct.has(Conduct::NEEDS_TRACER) { Course::Lost } else { Course::Ahead });
        }
        let chased_on = world.tick() + 1;
        game.arms.change(world, round.tracer, |arms| arms.chased_on = chased_on);
        let mark = game.mark(world, round.tracer, round.tracer_part, When::Now);
        Ok(Course::Toward(mark.lead(round.position.na(), round.top_speed.into())))
    }

    fn can_follow_tracer(&self, view: &View, round: &Round) -> bool {
        let mut tracer = self.game.ships.read(view, round.tracer);
        if round.conduct.has(Conduct::SEES_CLOAKED) {
            tracer.flags.set(ShipFlags::CLOAKED, false);
        }
        tracer.is_valid_target()
    }

    /// Has a round try each missile that is homing on its owner, until it draws one off.
    pub fn lure(&self, world: &mut World, list: &mut RoundList, index: usize) {
        let lure = &mut list.rounds[index];
        if let Some(blocks) = &mut lure.blocks {
            blocks.is_lure = true;
        }
        let Round { id, owner, luck, .. } = lure.round;
        for missile in list.aimed_at(owner) {
            let LiveRound { round, munition, blocks: Some(blocks), .. } = &mut list.rounds[missile] else { continue };
            let is_chasing_owner =
                blocks.decoy.is_none() && round.tracer == owner && round.conduct.has(Conduct::HOMING);
            if !is_chasing_owner {
                continue;
            }
            let percent_chance = munition.keys.decoy + luck;
            if world.draw() % 100 < percent_chance {
                blocks.decoy = Some(id);
                world.emit(Decoyed { ship: owner, munition: munition.name.into() });
                return;
            }
        }
    }
}

fn is_flying(live: &LiveRound) -> bool {
    !live.is_over && live.blocks.as_ref().is_some_and(|blocks| !blocks.is_stopped)
}

/// Changes a round's velocity by as much as its owner's has changed.
fn follow_owner(view: &View, round: &mut Round, blocks: &mut BlockState) {
    if view.is_alive(round.owner) {
        let owner_velocity = view.velocity(round.owner);
        round.velocity = (round.velocity.na() + (owner_velocity - blocks.owner_velocity)).abi();
        blocks.owner_velocity = owner_velocity;
    }
}

/// Flies a round for a step toward a point. The further that is off its nose, the less throttle it has.
fn chase(round: &mut Round, point: Vector) {
    let seen = seen_from(&place(round.position.na(), round.rotation.na()), point);
    // The bearing is a pitch and a yaw, so the roll is left as it is.
    for (rate, error) in round.rates.iter_mut().zip(bearing(&seen)) {
        let old_rate = f64::from(*rate);
        let input = (HOMING_GAIN * (error - LEAD_STEPS * old_rate)).clamp(-1.0, 1.0);
        *rate = (TURN_INERTIA * old_rate + (1.0 - TURN_INERTIA) * input * f64::from(round.turn)) as f32;
    }
    let throttle = seen.try_normalize(1e-9).map_or(FULL_THROTTLE, |direction| direction.z.max(0.0));
    fly(round, throttle);
}

/// Turns a round by a step of its rates, and lets its motor and its growth change its velocity.
fn fly(round: &mut Round, throttle: f64) {
    let old_rotation = round.rotation.na();
    let rotation = turned(old_rotation, round.rates.map(f64::from));
    let forward = rotation * Vector::z();
    let [_, _, roll] = round.rates;
    round.turned += angle_between(&(old_rotation * Vector::z()), &forward) as f32 + roll.abs();
    round.rotation = rotation.abi();

    let mut velocity = round.velocity.na();
    if round.conduct.has(Conduct::THRUSTING) {
        velocity = velocity * INERTIA + forward * ((1.0 - INERTIA) * throttle * f64::from(round.top_speed));
    }
    // Gain goes on while the speed is under its limit, and drag while it is over.
    let is_short_of_limit = (round.growth - 1.0) * (round.limit - velocity.norm() as f32) > 0.0;
    if is_short_of_limit {
        velocity *= f64::from(round.growth);
    }
    round.velocity = velocity.abi();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missile() -> Round {
        Round { conduct: Conduct::THRUSTING, top_speed: 400.0, turn: 0.14, growth: 1.0, ..Round::default() }
    }

    #[test]
    fn a_motor_closes_16_percent_of_the_gap_to_its_speed_on_each_step() {
        let mut round = missile();
        chase(&mut round, Vector::z() * 10_000.0);
        assert!((round.velocity.z - 64.0).abs() < 1e-9);
    }

    #[test]
    fn a_missile_turns_hard_for_what_is_behind_it_and_does_not_speed_away() {
        let mut round = missile();
        chase(&mut round, Vector::new(-1000.0, 0.0, -10_000.0));
        let [_, yaw, _] = round.rates;
        assert!((yaw + 0.29 * 0.14).abs() < 1e-6);
        assert_eq!(round.velocity.na(), Vector::zeros());
    }

    #[test]
    fn drag_stops_once_the_speed_is_under_its_limit() {
        let mut round = Round { velocity: (Vector::z() * 400.0).abi(), growth: 0.5, limit: 150.0, ..Round::default() };
        for _ in 0..5 {
            fly(&mut round, FULL_THROTTLE);
        }
        assert_eq!(round.velocity.z, 100.0);
    }
}
