//! The triggers that are asked. One that can foresee its moment is not asked again until then.

use sortie_sdk::{
    abi::{
        game::collision::{Misses, Sweep},
        space::TICKS_PER_STEP,
    },
    libm,
    math::angle_between,
    munition::{Conduct, Instruction, NEVER, Round, position_at},
    prelude::*,
    settings::Keys,
};

const STEP: f64 = TICKS_PER_STEP as f64;
/// Keeps rounding from putting a moment off by a tick.
const SLACK: f64 = 1e-6;

pub const KEYS: Keys = || {
    [Time::KEYS, Distance::KEYS, Proximity::KEYS, Bounds::KEYS, Angle::KEYS].iter().flat_map(|keys| keys()).collect()
};

sortie_sdk::settings! {
    struct Time in "munition.block.on" {
        /// For time: the ticks since the round was fired.
        #[setting(default = 0)]
        after: u32,
    }

    struct Distance in "munition.block.on" {
        /// For distance: how far the round has flown.
        #[setting(range = 0.0..=1e15)]
        beyond: f64,
    }

    struct Proximity in "munition.block.on" {
        /// For proximity: how near the round is to an enemy's hull.
        #[setting(range = 0.0..=1e6)]
        within: f64,
    }

    struct Bounds in "munition.block.on" {
        /// For speed and altitude: it fires at this or less.
        below: Option<f64>,
        /// For speed and altitude: it fires at this or more.
        above: Option<f64>,
        /// For speed and altitude: the ticks from firing before it can fire.
        #[setting(default = 0)]
        armed_after: u32,
    }

    struct Angle in "munition.block.on" {
        /// For rotation: how far the round has turned. For aligned: how far off its nose its target may be.
        #[setting(range = 0.0..=1e6)]
        degrees: f64,
    }
}

/// Bounds of which at least one is given, and the age from which they count.
struct Band([f64; 2], u32);

impl Read for Band {
    fn describe(setting: &mut sortie_sdk::abi::root::Setting) {
        Bounds::describe(setting);
    }

    fn read(node: &Node) -> Result<Self> {
        match Bounds::read(node)? {
            Bounds { below: None, above: None, .. } => {
                Err(Error::new("this trigger has no limit").help("add `below = …` or `above = …`."))
            }
            Bounds { below, above, armed_after } => {
                Ok(Self([below.unwrap_or(f64::NEG_INFINITY), above.unwrap_or(f64::INFINITY)], armed_after))
            }
        }
    }
}

impl Band {
    /// The ticks until it is armed, or once it is, what the trigger says.
    fn once_armed(&self, view: &View, round: &Round, trigger: impl FnOnce() -> Result<u32>) -> Result<u32> {
        match round.born.saturating_add(self.1).saturating_sub(view.tick()) {
            0 => trigger(),
            ticks => Ok(ticks),
        }
    }

    /// The bound that a value has reached.
    fn reached(&self, value: f64) -> Option<f64> {
        let [below, above] = self.0;
        (value <= below + SLACK).then_some(below).or((value >= above - SLACK).then_some(above))
    }
}

pub fn all() -> [Instruction; 7] {
    [
        Instruction::trigger("time", |keys: &Time, _, view, round| {
            Ok(round.born.saturating_add(keys.after).saturating_sub(view.tick()))
        }),
        Instruction::trigger("distance", distance),
        Instruction::trigger("proximity", proximity),
        Instruction::trigger("speed", |band: &Band, combat, view, round| {
            band.once_armed(view, round, || speed(band, combat, view, round))
        }),
        Instruction::trigger("rotation", rotation),
        Instruction::trigger("aligned", aligned),
        Instruction::trigger("altitude", |band: &Band, combat, view, round| {
            band.once_armed(view, round, || altitude(band, combat, view, round))
        }),
    ]
}

/// The ticks until so many more steps have begun. A round's motion only changes as one does.
fn steps_away(view: &View, steps: f64) -> u32 {
    (steps.floor().clamp(1.0, 1e8) * STEP) as u32 - view.tick() % TICKS_PER_STEP
}

fn ticks_away(ticks: f64) -> u32 {
    (ticks - SLACK).ceil().max(0.0) as u32
}

/// Whether nothing but its `growth` changes its speed.
fn is_coasting(round: &Round) -> bool {
    !round.conduct.has(Conduct(Conduct::THRUSTING.0 | Conduct::CARRIED.0))
}

fn distance(keys: &Distance, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    if round.flown >= keys.beyond {
        return Ok(0);
    }
    let at_this_speed = ticks_away((keys.beyond - round.flown) / round.velocity.na().norm() * STEP);
    Ok(if is_coasting(round) && round.growth <= 1.0 { at_this_speed } else { at_this_speed.min(steps_away(view, 1.0)) })
}

/// It looks a tick back too, so that a round too fast to be caught inside the range still fires.
fn proximity(keys: &Proximity, combat: &Combat, view: &View, round: &Round) -> Result<u32> {
    let (now, step) = (f64::from(view.tick()), steps_away(view, 1.0));
    let times = [(now - 1.0).max(round.born.into()), now + f64::from(step)];
    let [from, to] = times.map(|time| position_at(round, time).abi());
    let (ignores, misses) = ([round.owner; 2], Misses::BYSTANDERS);
    let sweep = Sweep { from, to, times, radius: keys.within, ignores, misses, side: round.side };
    let contacts = combat.space(view)?.sweep(view, [sweep].as_slice().into())?;
    Ok(contacts.first().map_or(step, |contact| ticks_away(times[0] + (times[1] - times[0]) * contact.along - now)))
}

fn speed(band: &Band, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    let (speed, growth) = (round.velocity.na().norm(), f64::from(round.growth));
    Ok(match band.reached(speed) {
        Some(_) => 0,
        None if !is_coasting(round) => steps_away(view, 1.0),
        None => match libm::log(band.0[usize::from(growth > 1.0)] / speed) / libm::log(growth) {
            steps if steps.is_finite() => steps_away(view, steps),
            _ => NEVER,
        },
    })
}

fn rotation(keys: &Angle, _: &Combat, view: &View, round: &Round) -> Result<u32> {
    let left = keys.degrees.to_radians() - f64::from(round.turned);
    let fastest = f64::from(round.rates.iter().map(|rate| rate.abs()).sum::<f32>());
    Ok(match () {
        () if left <= 100.0 * SLACK => 0,
        () if round.conduct.has(Conduct::HOMING) => steps_away(view, 1.0),
        () if fastest == 0.0 => NEVER,
        () => steps_away(view, left / fastest),
    })
}

/// With no tracer it is never aligned.
fn aligned(keys: &Angle, combat: &Combat, view: &View, round: &Round) -> Result<u32> {
    let toward = combat.mark(view, round.tracer, round.tracer_part, When::Now).position - round.position.na();
    let off = angle_between(&(round.rotation.na() * Vector::z()), &toward);
    Ok(if view.is_alive(round.tracer) && off <= keys.degrees.to_radians() { 0 } else { steps_away(view, 1.0) })
}

fn altitude(band: &Band, combat: &Combat, view: &View, round: &Round) -> Result<u32> {
    let (space, step) = (combat.space(view)?, steps_away(view, 1.0));
    let now = space.altitude(view, round.position)?;
    let then = space.altitude(view, position_at(round, f64::from(view.tick() + step)).abi())?;
    Ok(match (band.reached(now), band.reached(then)) {
        (Some(_), _) => 0,
        (None, Some(bound)) => ticks_away((bound - now) / (then - now) * f64::from(step)).clamp(1, step),
        (None, None) => step,
    })
}
