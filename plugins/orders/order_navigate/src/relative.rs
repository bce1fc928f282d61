//! Orders that fly a ship round its target, away from it or into it.

use crate::{HALF_THROTTLE, STARTING, UNDER_WAY};
use sortie_sdk::{
    order::{Flying, Then},
    prelude::*,
};

const CIRCLE_RADIUS: f64 = 50_000.0;
/// How long a circle is flown.
const CIRCLE_TIME: Ticks = Ticks(500);
/// A circling ship steers for the point that is this many radians further round.
const CIRCLE_LEAD: f64 = 0.3;
/// A fleeing ship steers for a point this far off.
const FLEEING_DISTANCE: f64 = 100_000.0;

/// The direction from the order's target to the ship, unless the two are in one place.
fn away_from_target(flying: &Flying) -> Option<Vector> {
    (flying.world.position(flying.ship) - flying.world.position(flying.task.target)).try_normalize(1e-9)
}

pub fn circle(flying: &mut Flying) -> Result<Then> {
    if !flying.world.is_alive(flying.task.target) || flying.age() >= CIRCLE_TIME.0 {
        return Ok(Then::Done);
    }
    let centre = flying.world.position(flying.task.target);
    let outward = away_from_target(flying).unwrap_or(Vector::x());
    let point = centre + about_y(CIRCLE_LEAD) * outward * CIRCLE_RADIUS;
    Ok(Then::Steer(flying.toward(point, 1.0)))
}

pub fn flee(flying: &mut Flying) -> Result<Then> {
    if !flying.world.is_alive(flying.task.target) {
        return Ok(Then::Done);
    }
    let away = away_from_target(flying).unwrap_or(Vector::z());
    let point = flying.world.position(flying.ship) + away * FLEEING_DISTANCE;
    Ok(Then::Steer(flying.toward(point, HALF_THROTTLE)))
}

/// The order's own target, or else that of the ship that launched this one.
fn ram_target(flying: &Flying) -> Object {
    if flying.task.target != Object::NONE {
        return flying.task.target;
    }
    // A launch leaves its carrier in the first pass-through slot.
    let launcher = flying.combat.ships.read(flying.world, flying.ship).passes_through[0];
    flying.combat.aims.read(flying.world, launcher).target
}

/// What a torpedo does. It keeps the target that it starts with, and flies straight on once that is lost.
pub fn ram(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage == STARTING {
        flying.memory.object = ram_target(flying);
        flying.enter(UNDER_WAY);
    }
    let target = flying.memory.object;
    if !flying.combat.is_intact(flying.world, target) {
        return Ok(Then::Steer(Controls { throttle: 1.0, ..Controls::default() }));
    }
    let helm = flying.helm();
    let mark = flying.combat.mark(flying.world, target, 0, When::Now);
    let aim = mark.lead(helm.position(), helm.cruise);
    Ok(Then::Steer(helm.fly(aim, helm.throttle_to_reach(aim))))
}
