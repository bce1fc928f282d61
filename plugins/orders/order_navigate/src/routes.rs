//! Flying to a point or a ship, or through each point of a route.

use crate::guidance::Guide;
use sortie_sdk::{
    combat::Mark,
    events::Waypoint,
    order::{Flying, Then},
    prelude::*,
};

/// A point has been reached within this distance.
const ARRIVAL_DISTANCE: f64 = 2000.0;
/// A small ship has been reached from further by this many times the two ships' radii.
const ARRIVAL_RADII: f64 = 3.0;

/// What a ship does at the last point of its route.
#[derive(Clone, Copy, PartialEq)]
pub enum AtEnd {
    Arrive,
    StartAgain,
}

/// The members of the order's group, or else just its target.
fn route(flying: &Flying) -> Result<Vec<Object>> {
    if flying.task.group == Name::NONE {
        return Ok(vec![flying.task.target]);
    }
    let name = flying.world.text_of(flying.task.group);
    Ok(flying.combat.shipyard(flying.world)?.members(flying.world, name.into())?.into())
}

fn has_reached(flying: &Flying, point: Object, mark: &Mark) -> bool {
    let is_small_ship = mark.radius > 0.0 && !flying.combat.is(flying.world, point, ShipFlags::CAPITAL);
    let room = if is_small_ship { ARRIVAL_RADII * (mark.radius + flying.helm().radius) } else { 0.0 };
    flying.has_reached(mark.position, ARRIVAL_DISTANCE + room)
}

/// The most throttle that the order allows. Its index is a speed in units a step, if it is above zero.
fn throttle_limit(flying: &Flying) -> f32 {
    let speed = f64::from(flying.task.index);
    if speed > 0.0 { (speed / flying.helm().cruise.max(1.0)) as f32 } else { f32::MAX }
}

pub fn follow(flying: &mut Flying, guide: &Guide, at_end: AtEnd) -> Result<Then> {
    let ship = flying.ship;
    let first_point = flying.task.target;
    let route = route(flying)?;
    if route.is_empty() {
        return Ok(Then::Done);
    }
    // Where it had got to is kept when another order comes on top, so a patrol goes on after a fight.
    let progress = guide.progress(flying.world, ship, first_point);
    let point = route[progress as usize % route.len()];
    if !flying.world.is_alive(point) {
        return Ok(Then::Done);
    }

    let mark = flying.combat.mark(flying.world, point, 0, When::Now);
    if has_reached(flying, point, &mark) {
        let next = progress + 1;
        let length = route.len() as u32;
        if next >= length && at_end == AtEnd::Arrive {
            guide.set_progress(flying.world, ship, first_point, 0);
            flying.ship().set_throttle(0.0);
            return Ok(Then::Arrived);
        }
        guide.set_progress(flying.world, ship, first_point, next % length);
        flying.world.emit(Waypoint { ship, at: point });
    }

    let mut controls = guide.toward(flying, mark.position);
    controls.throttle = controls.throttle.min(throttle_limit(flying));
    Ok(Then::Steer(controls))
}
