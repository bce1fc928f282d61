//! Orders that need no target.

use crate::{HALF_THROTTLE, STARTING, UNDER_WAY};
use sortie_sdk::{
    math::locate,
    order::{Flying, Then},
    prelude::*,
};

/// A cruising ship looks this far beyond its own length for something to avoid.
const LOOK_AHEAD: f64 = 20_000.0;
/// A wanderer picks a new way this often.
const WANDER_INTERVAL: Ticks = Ticks(600);
/// The point that it picks is up to this far to either side.
const WANDER_SIDEWAYS: f64 = 60_000.0;
/// The point is up to this share of that above or below it.
const WANDER_VERTICAL: f64 = 0.3;
/// The point is this share of that ahead.
const WANDER_AHEAD: f64 = 0.8;

/// Straight on at half throttle.
pub fn cruise(flying: &mut Flying) -> Result<Then> {
    let helm = flying.helm();
    let ahead = locate(&helm.place, Vector::z() * (LOOK_AHEAD + 2.0 * helm.radius));
    let way = helm.clear_way(flying.combat, flying.world, ahead, Object::NONE);
    let is_clear = (way - ahead).norm() < 1.0;
    if is_clear && helm.handling.drifts == 0 {
        return Ok(Then::Steer(Controls { throttle: HALF_THROTTLE as f32, ..Controls::default() }));
    }
    Ok(Then::Steer(helm.fly(way, HALF_THROTTLE)))
}

pub fn stop(_: &mut Flying) -> Result<Then> {
    Ok(Then::Steer(Controls::default()))
}

/// Astern at half throttle, which normal motion would not allow.
pub fn back(flying: &mut Flying) -> Result<Then> {
    flying.ship().set_motion(motion::PLAIN);
    Ok(Then::Steer(Controls { throttle: -HALF_THROTTLE as f32, ..Controls::default() }))
}

pub fn stop_backing(flying: &mut Flying) {
    flying.ship().set_motion(motion::NORMAL).set_throttle(0.0);
}

/// Toward one point after another that chance picks. The order's memory holds the point.
pub fn wander(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage == STARTING || flying.age() >= WANDER_INTERVAL.0 {
        let right = flying.ship().signed();
        let down = WANDER_VERTICAL * flying.ship().signed();
        let offset = Vector::new(right, down, WANDER_AHEAD) * WANDER_SIDEWAYS;
        flying.memory.pose.position = locate(&flying.world.place(flying.ship), offset).abi();
        flying.enter(UNDER_WAY);
    }
    Ok(Then::Steer(flying.toward(flying.memory.pose.position.na(), HALF_THROTTLE)))
}

/// Turns on the spot, about an axis that chance picks.
pub fn spin(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage != STARTING {
        return Ok(Then::Hold);
    }
    flying.enter(UNDER_WAY);
    let pitch = flying.ship().signed() as f32;
    let yaw = flying.ship().signed() as f32;
    let roll = flying.ship().signed() as f32;
    Ok(Then::Steer(Controls { pitch, yaw, roll, ..Controls::default() }))
}
