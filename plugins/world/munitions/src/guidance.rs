//! What changes a round's motion on each step: its owner's, its spin, its homing and its motor.

use crate::{
    Armoury,
    flight::{Fleet, Live},
};
use sortie_sdk::{
    math::{angle_between, bearing, nose, seen_from, turned},
    munition::{Conduct, Round},
    prelude::*,
};
use std::collections::BTreeMap;

/// The share of its speed, and of its turn, that a round under power keeps from step to step.
const INERTIA: f64 = 0.84;
const TURN_INERTIA: f64 = 0.71;
/// Homing answers an error of one radian with this much input, and leads the turn by so many steps.
const GAIN: f64 = 18.0 / std::f64::consts::PI;
const LEAD_STEPS: f64 = 4.0;
/// A missile and the lure that has drawn it off both end when they are this near.
const LURE_GAP: f64 = 1000.0;

/// What a homing round is steering for.
enum Quarry {
    At(Vector),
    Nothing,
    Lost,
}

/// Turns a round for a step toward a point, and returns its throttle.
fn home(round: &mut Round, point: Vector) -> f64 {
    let seen = seen_from(&place(round.position.na(), round.rotation.na()), point);
    for (rate, angle) in round.rates.iter_mut().zip(bearing(&seen)) {
        let input = (GAIN * (angle - LEAD_STEPS * f64::from(*rate))).clamp(-1.0, 1.0);
        *rate = (TURN_INERTIA * f64::from(*rate) + (1.0 - TURN_INERTIA) * input * f64::from(round.turn)) as f32;
    }
    seen.try_normalize(1e-9).map_or(1.0, |way| way.z.max(0.0))
}

fn fly(round: &mut Round, throttle: f64) {
    let before = round.rotation.na();
    let after = turned(before, round.rates.map(f64::from));
    round.turned += angle_between(&(before * Vector::z()), &(after * Vector::z())) as f32 + round.rates[2].abs();
    let mut velocity = round.velocity.na();
    if round.conduct.has(Conduct::THRUSTING) {
        velocity = velocity * INERTIA + after * Vector::z() * ((1.0 - INERTIA) * throttle * f64::from(round.top_speed));
    }
    if (round.growth - 1.0) * (round.limit - velocity.norm() as f32) > 0.0 {
        velocity *= f64::from(round.growth);
    }
    (round.rotation, round.velocity) = (after.abi(), velocity.abi());
}

impl Armoury {
    fn quarry(&self, world: &mut World, round: &mut Round) -> Result<Quarry> {
        let (game, sees_cloaked) = (&self.game, round.conduct.has(Conduct::SEES_CLOAKED));
        let can_follow = |view: &View, ship: Object| {
            let mut seen = game.ships.read(view, ship);
            seen.flags.set(ShipFlags::CLOAKED, seen.flags.has(ShipFlags::CLOAKED) && !sees_cloaked);
            seen.is_valid_target()
        };
        if round.conduct.has(Conduct::SEEKS) && !can_follow(world, round.tracer) {
            let from = place(round.position.na(), round.rotation.na());
            (round.tracer, round.tracer_part) = (game.nearest_ahead(world, &from, round.side)?.unwrap_or_default(), 0);
        }
        if !can_follow(world, round.tracer) {
            return Ok(if round.conduct.has(Conduct::NEEDS_TRACER) { Quarry::Lost } else { Quarry::Nothing });
        }
        let warned = world.tick() + 1;
        game.arms.change(world, round.tracer, |arms| arms.chased_on = warned);
        let mark = game.mark(world, round.tracer, round.tracer_part, When::Now);
        Ok(Quarry::At(mark.lead(round.position.na(), round.top_speed.into())))
    }

    pub fn steer(&self, world: &mut World, fleet: &mut Fleet) -> Result {
        let now = world.tick();
        let is_flying = |live: &Live| !live.is_over && live.machine.as_ref().is_some_and(|machine| !machine.is_stopped);
        let guided: Vec<usize> = fleet.with_machines().filter(|&index| is_flying(&fleet.rounds[index])).collect();
        guided.iter().for_each(|&index| fleet.rounds[index].advance(now.into()));
        let is_lure = |&&index: &&usize| fleet.rounds[index].machine.as_ref().is_some_and(|machine| machine.is_lure);
        let lures: BTreeMap<u64, (usize, Vector)> = guided
            .iter()
            .filter(is_lure)
            .map(|&index| (fleet.rounds[index].round.id, (index, fleet.rounds[index].round.position.na())))
            .collect();
        let mut ended = Vec::new();
        for index in guided {
            let Live { round, machine: Some(machine), impact: None, .. } = &mut fleet.rounds[index] else { continue };
            if round.conduct.has(Conduct::CARRIED) && world.is_alive(round.owner) {
                let change = world.velocity(round.owner) - machine.carried;
                (round.velocity, machine.carried) = ((round.velocity.na() + change).abi(), world.velocity(round.owner));
            }
            let quarry = match lures.get(&machine.decoy) {
                _ if !round.conduct.has(Conduct::HOMING) => None,
                Some(&(lure, at)) if (at - round.position.na()).norm() <= LURE_GAP => {
                    ended.push(lure);
                    Some(Quarry::Lost)
                }
                Some(&(_, at)) => Some(Quarry::At(at)),
                None if machine.decoy != 0 => Some(Quarry::Lost),
                None => Some(self.quarry(world, round)?),
            };
            let throttle = match quarry {
                Some(Quarry::At(point)) => home(round, point),
                Some(Quarry::Nothing) => {
                    home(round, round.position.na() + nose(&place(Vector::zeros(), round.rotation.na())))
                }
                Some(Quarry::Lost) => {
                    ended.push(index);
                    continue;
                }
                None => 1.0,
            };
            fly(round, throttle);
        }
        for index in ended {
            let Live { kind, machine: Some(machine), .. } = &mut fleet.rounds[index] else { continue };
            machine.destroy(kind, u64::MAX, now);
            fleet.touch(index);
        }
        Ok(())
    }

    /// Has a round try each missile that is homing on its owner, until it draws one off.
    pub fn lure(&self, world: &mut World, fleet: &mut Fleet, index: usize) {
        let Round { id, owner, luck, .. } = fleet.rounds[index].round;
        fleet.rounds[index].machine.iter_mut().for_each(|machine| machine.is_lure = true);
        for missile in fleet.aimed_at(owner) {
            let Live { round, kind, machine, .. } = &mut fleet.rounds[missile];
            let Some(machine) = machine.as_mut().filter(|machine| machine.decoy == 0) else { continue };
            if round.tracer == owner
                && round.conduct.has(Conduct::HOMING)
                && world.draw() % 100 < kind.keys.decoy + luck
            {
                machine.decoy = id;
                return world.emit(Event::new("decoyed").with("ship", owner).with("munition", kind.text));
            }
        }
    }
}
