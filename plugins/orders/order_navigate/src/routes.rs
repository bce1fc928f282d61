//! Flying to a point or a ship, or through each point of a route.

use crate::guidance::Guide;
use sortie_sdk::{
    combat::Mark,
    events::Waypoint,
    order::{Flying, Then},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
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

/// The routes that have been looked up on this tick, so that a long one is listed once for all who fly it.
#[derive(Default)]
pub struct Routes {
    tick: Cell<u32>,
    /// It only holds those that are all points, as a ship may be destroyed at any moment.
    by_group: RefCell<HashMap<Name, Rc<[Object]>>>,
}

impl Routes {
    /// The members of the order's group, or else just its target.
    fn of(&self, flying: &Flying) -> Result<Rc<[Object]>> {
        let group = flying.task.group;
        if group == Name::NONE {
            return Ok(Rc::new([flying.task.target]));
        }
        let view: &View = flying.world;
        let mut by_group = self.by_group.borrow_mut();
        if self.tick.replace(view.tick()) != view.tick() {
            by_group.clear();
        }
        if let Some(route) = by_group.get(&group) {
            return Ok(route.clone());
        }
        let members = flying.combat.shipyard(view)?.members(view, view.text_of(group).into())?;
        let route: Rc<[Object]> = members.as_slice().into();
        if route.iter().all(|&member| !flying.combat.is_intact(view, member)) {
            by_group.insert(group, route.clone());
        }
        Ok(route)
    }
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

pub fn follow(flying: &mut Flying, guide: &Guide, routes: &Routes, at_end: AtEnd) -> Result<Then> {
    let ship = flying.ship;
    let first_point = flying.task.target;
    let route = routes.of(flying)?;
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
