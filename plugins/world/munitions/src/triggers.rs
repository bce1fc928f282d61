//! The triggers that are asked. Each answers with the ticks before it is worth asking again, so one that can foresee
//! its moment is not asked until then.

use crate::file::joined;
use sortie_sdk::{
    abi::{
        game::collision::{Misses, Sweep},
        root::Setting,
        space::TICKS_PER_STEP,
    },
    libm,
    math::angle_between,
    munition::{Conduct, Instruction, NEVER, Round, position_at},
    prelude::*,
    settings::Keys,
};

/// What a trigger answers when it fires.
pub const FIRES: u32 = 0;
const STEP_TICKS: f64 = TICKS_PER_STEP as f64;
/// Keeps rounding from putting a moment off by a tick.
const SLACK: f64 = 1e-6;
/// The same for a round's turn, which is summed in f32. In radians.
const TURN_SLACK: f64 = 100.0 * SLACK;
/// The longest wait, in steps. Its ticks fit a `u32`.
const MOST_STEPS: f64 = 1e8;

/// Every trigger's keys.
pub const KEYS: Keys = || {
    joined(&[
        TimeKeys::KEYS,
        DistanceKeys::KEYS,
        ProximityKeys::KEYS,
        AbreastKeys::KEYS,
        LimitKeys::KEYS,
        AngleKeys::KEYS,
    ])
};

sortie_sdk::settings! {
    struct TimeKeys in "munition.block.on" {
        /// For time: the ticks since the round was fired.
        #[setting(default = 0)]
        after: u32,
    }

    struct DistanceKeys in "munition.block.on" {
        /// For distance: how far the round has flown.
        #[setting(range = 0.0..=1e15)]
        beyond: f64,
    }

    struct ProximityKeys in "munition.block.on" {
        /// For proximity: how near the round is to an enemy's hull.
        #[setting(range = 0.0..=1e6)]
        within: f64,
    }

    struct AbreastKeys in "munition.block.on" {
        /// For abreast: how far short of its target the round is.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        short: f64,
    }

    struct LimitKeys in "munition.block.on" {
        /// For speed and altitude: it fires at this or less.
        #[setting(range = -1e12..=1e12)]
        below: Option<f64>,
        /// For speed and altitude: it fires at this or more.
        #[setting(range = -1e12..=1e12)]
        above: Option<f64>,
        /// For speed and altitude: the ticks from firing before it can fire.
        #[setting(default = 0)]
        armed_after: u32,
    }

    struct AngleKeys in "munition.block.on" {
        /// For rotation: how far the round has turned. For aligned: how far off its nose its target may be.
        #[setting(range = 0.0..=1e6)]
        degrees: f64,
    }
}

/// The limits of a `speed` or `altitude` trigger. At least one was given, and the other may be infinite.
struct Limits {
    below: f64,
    above: f64,
    /// The round's age, in ticks, from which they count.
    armed_after: u32,
}

impl Read for Limits {
    fn describe(setting: &mut Setting) {
        LimitKeys::describe(setting);
    }

    fn read(node: &Node) -> Result<Self> {
        let keys = LimitKeys::read(node)?;
        if keys.below.is_none() && keys.above.is_none() {
            return Err(Error::new("this trigger has no limit").help("add `below = …` or `above = …`."));
        }
        Ok(Self {
            below: keys.below.unwrap_or(f64::NEG_INFINITY),
            above: keys.above.unwrap_or(f64::INFINITY),
            armed_after: keys.armed_after,
        })
    }
}

impl Limits {
    /// The limit that a value has reached.
    fn reached_by(&self, value: f64) -> Option<f64> {
        if value <= self.below + SLACK {
            Some(self.below)
        } else if value >= self.above - SLACK {
            Some(self.above)
        } else {
            None
        }
    }
}

pub fn all() -> [Instruction; 8] {
    [
        Instruction::trigger("time", time),
        Instruction::trigger("distance", distance),
        Instruction::trigger("proximity", proximity),
        Instruction::trigger("abreast", abreast),
        Instruction::trigger("speed", speed),
        Instruction::trigger("rotation", rotation),
        Instruction::trigger("aligned", aligned),
        Instruction::trigger("altitude", altitude),
    ]
}

/// The ticks until a round is so many ticks old.
fn ticks_until_age(view: &View, round: &Round, age: u32) -> u32 {
    round.born.saturating_add(age).saturating_sub(view.tick())
}

/// The ticks until so many more steps have begun, which is at least one. A round's motion only changes as one does.
fn ticks_until_steps(now: u32, steps: f64) -> u32 {
    (steps.floor().clamp(1.0, MOST_STEPS) * STEP_TICKS) as u32 - now % TICKS_PER_STEP
}

fn ticks_until_next_step(view: &View) -> u32 {
    ticks_until_steps(view.tick(), 1.0)
}

/// A wait, rounded up to whole ticks.
fn whole_ticks(ticks: f64) -> u32 {
    (ticks - SLACK).ceil().max(0.0) as u32
}

/// Whether nothing but its `growth` changes its speed.
fn is_coasting(round: &Round) -> bool {
    !round.conduct.has(Conduct::THRUSTING) && !round.conduct.has(Conduct::CARRIED)
}

fn time(keys: &TimeKeys, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    Ok(ticks_until_age(view, round, keys.after))
}

fn distance(keys: &DistanceKeys, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    if round.flown >= keys.beyond {
        return Ok(FIRES);
    }
    let at_this_speed = whole_ticks((keys.beyond - round.flown) / round.velocity.na().norm() * STEP_TICKS);
    let cannot_speed_up = is_coasting(round) && round.growth <= 1.0;
    Ok(if cannot_speed_up { at_this_speed } else { at_this_speed.min(ticks_until_next_step(view)) })
}

/// It looks a tick back too, so that a round too fast to be caught inside the range still fires.
fn proximity(keys: &ProximityKeys, combat: &Combat, view: &View, round: &Round) -> Result<u32> {
    let now = f64::from(view.tick());
    let to_next_step = ticks_until_next_step(view);
    let start = (now - 1.0).max(round.born.into());
    let end = now + f64::from(to_next_step);
    let sweep = Sweep {
        from: position_at(round, start).abi(),
        to: position_at(round, end).abi(),
        times: [start, end],
        radius: keys.within,
        ignores: [round.owner; 2],
        misses: Misses::BYSTANDERS,
        side: round.side,
    };
    let contacts = combat.space(view)?.sweep(view, [sweep].as_slice().into())?;
    Ok(match contacts.first() {
        Some(contact) => whole_ticks(start + (end - start) * contact.along - now),
        None => to_next_step,
    })
}

/// It needs no sweep. As its tracer may turn, it looks again when it has gone half of the way.
fn abreast(keys: &AbreastKeys, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    if !view.is_alive(round.tracer) {
        return Ok(NEVER);
    }
    let velocity = round.velocity.na();
    let Some(direction) = velocity.try_normalize(1e-9) else { return Ok(ticks_until_next_step(view)) };
    let toward = view.position(round.tracer) - position_at(round, view.tick().into());
    let gap = toward.dot(&direction) - keys.short;
    if gap <= 0.0 {
        return Ok(FIRES);
    }
    let closing = (velocity - view.velocity(round.tracer)).dot(&direction).max(velocity.norm());
    Ok(whole_ticks((gap / closing).min(MOST_STEPS) * STEP_TICKS / 2.0).max(1))
}

fn speed(limits: &Limits, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    let until_armed = ticks_until_age(view, round, limits.armed_after);
    if until_armed > 0 {
        return Ok(until_armed);
    }
    let speed = round.velocity.na().norm();
    if limits.reached_by(speed).is_some() {
        return Ok(FIRES);
    }
    if !is_coasting(round) {
        return Ok(ticks_until_next_step(view));
    }
    let growth = f64::from(round.growth);
    let limit = if growth > 1.0 { limits.above } else { limits.below };
    let steps = libm::log(limit / speed) / libm::log(growth);
    Ok(if steps.is_finite() { ticks_until_steps(view.tick(), steps) } else { NEVER })
}

fn rotation(keys: &AngleKeys, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    let angle_left = keys.degrees.to_radians() - f64::from(round.turned);
    if angle_left <= TURN_SLACK {
        return Ok(FIRES);
    }
    if round.conduct.has(Conduct::HOMING) {
        return Ok(ticks_until_next_step(view));
    }
    let fastest_turn = f64::from(round.rates.iter().map(|rate| rate.abs()).sum::<f32>());
    Ok(if fastest_turn == 0.0 { NEVER } else { ticks_until_steps(view.tick(), angle_left / fastest_turn) })
}

/// With no tracer it is never aligned.
fn aligned(keys: &AngleKeys, combat: &Combat, view: &View, round: &Round) -> Result<u32> {
    let toward = combat.mark(view, round.tracer, round.tracer_part, When::Now).position - round.position.na();
    let off_the_nose = angle_between(&(round.rotation.na() * Vector::z()), &toward);
    let is_aligned = view.is_alive(round.tracer) && off_the_nose <= keys.degrees.to_radians();
    Ok(if is_aligned { FIRES } else { ticks_until_next_step(view) })
}

fn altitude(limits: &Limits, combat: &Combat, view: &View, round: &Round) -> Result<u32> {
    let until_armed = ticks_until_age(view, round, limits.armed_after);
    if until_armed > 0 {
        return Ok(until_armed);
    }
    let space = combat.space(view)?;
    let altitude = space.altitude(view, round.position)?;
    if limits.reached_by(altitude).is_some() {
        return Ok(FIRES);
    }
    let to_next_step = ticks_until_next_step(view);
    let next_position = position_at(round, f64::from(view.tick() + to_next_step));
    let next_altitude = space.altitude(view, next_position.abi())?;
    let Some(limit) = limits.reached_by(next_altitude) else { return Ok(to_next_step) };
    let share = (limit - altitude) / (next_altitude - altitude);
    Ok(whole_ticks(share * f64::from(to_next_step)).clamp(1, to_next_step))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_limits(keys: Fields) -> Result<Limits> {
        Limits::read(&Node::from_value("", &keys.into()))
    }

    #[test]
    fn a_trigger_needs_one_limit_and_never_reaches_the_other() {
        assert!(read_limits(Fields::default()).is_err());
        let limits = read_limits(Fields::default().with("below", 200.0)).unwrap();
        assert_eq!(limits.reached_by(200.0), Some(200.0));
        assert_eq!(limits.reached_by(201.0), None);
        assert_eq!(limits.reached_by(f64::MAX), None);
    }

    #[test]
    fn a_wait_for_steps_ends_on_a_multiple_of_four_ticks() {
        assert_eq!(ticks_until_steps(8, 1.0), 4);
        assert_eq!(ticks_until_steps(11, 0.2), 1);
        assert_eq!(ticks_until_steps(9, 3.9), 11);
    }

    #[test]
    fn a_wait_is_rounded_up_but_not_for_a_rounding_error() {
        assert_eq!(whole_ticks(25.5), 26);
        assert_eq!(whole_ticks(25.000_000_001), 25);
        assert_eq!(whole_ticks(-3.0), 0);
    }
}
