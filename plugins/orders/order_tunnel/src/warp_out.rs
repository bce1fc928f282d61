//! The order `warp_out`: a ship faces its target, projects a tunnel and goes down it.

use crate::{
    passage::{self, Hull, share_by_next_step},
    ride::RIDING,
    tunnels::Tunnels,
    views, warp,
};
use sortie_sdk::{
    math::locate,
    order::{Flying, Then},
    prelude::*,
};
use std::f64::consts::PI;

pub const NAME: &str = "warp_out";

/// The order's stages. From the second on, its memory holds where the ship stopped.
const ALIGNING: u32 = 0;
const PROJECTING: u32 = 1;
const ENTERING: u32 = 2;

/// A ship turns until its target is within this many radians of its nose, or until it has tried for so long.
const FACING_ANGLE: f64 = 0.05;
const LONGEST_TURN: Ticks = Ticks(1000);
/// The mouth opens this many of its own radii ahead of the nose.
const GAP_RADII: f64 = 2.0;
const PROJECTING_TIME: Ticks = Ticks(200);
/// How long a small ship takes to go in, and a capital ship.
const SMALL_ENTRY: Ticks = Ticks(120);
const CAPITAL_ENTRY: Ticks = Ticks(400);
const RIDE_TIME: Ticks = Ticks(200);

pub fn update(tunnels: &Tunnels, flying: &mut Flying) -> Result<Then> {
    match flying.memory.stage {
        ALIGNING => match turn(flying) {
            Some(controls) => return Ok(Then::Steer(controls)),
            None => project(tunnels, flying),
        },
        PROJECTING if flying.age() >= PROJECTING_TIME.0 => {
            tunnels.stop_projecting(flying.ship);
            flying.ship().play_sound("tunnel_pass");
            flying.enter(ENTERING);
        }
        ENTERING => enter(tunnels, flying),
        RIDING => {
            let length = if tunnels.settings.warp_ride { RIDE_TIME } else { Ticks(0) };
            return tunnels.ride(flying, length, false);
        }
        _ => {}
    }
    Ok(Then::Hold)
}

/// Where the ship is going, unless it is only leaving.
fn destination(flying: &Flying) -> Option<Vector> {
    let target = flying.task.target;
    if target != flying.ship && flying.world.is_alive(target) { Some(flying.world.position(target)) } else { None }
}

/// The controls that turn the ship to its target, until it faces that. A player's ship is turned as the view cuts.
fn turn(flying: &mut Flying) -> Option<Controls> {
    flying.ship().set_flag(ShipFlags::JUMPING, true);
    let destination = destination(flying)?;
    let helm = flying.helm();
    if flying.is_player() {
        flying.world.put(flying.ship, &look_at(helm.position(), destination, helm.place.rotation));
        return None;
    }
    let is_turning = helm.off_nose(destination) > FACING_ANGLE && flying.age() < LONGEST_TURN.0;
    if is_turning { Some(helm.face(destination)) } else { None }
}

/// How far ahead of the ship's middle its tunnel opens.
fn mouth_distance(hull: &Hull) -> f64 {
    hull.nose + GAP_RADII * warp::radius_for(hull)
}

/// The tunnel's mouth, which faces the ship.
fn mouth(flying: &Flying, hull: &Hull) -> Place {
    flying.memory.pose.na() * place(Vector::z() * mouth_distance(hull), about_y(PI))
}

fn project(tunnels: &Tunnels, flying: &mut Flying) {
    let here = flying.world.place(flying.ship);
    flying.memory.pose = here.abi();
    passage::take_over(flying);
    flying.world.put(flying.ship, &here);
    flying.ship().set_velocity(Vector::zeros());
    flying.cut_to(Some(views::WARP_OUT));
    tunnels.open_warp(flying, mouth(flying, &Hull::of(flying.world, flying.ship)), true);
    flying.enter(PROJECTING);
}

/// It goes ever faster, until its tail has passed the throat.
fn enter(tunnels: &Tunnels, flying: &mut Flying) {
    let is_capital = flying.combat.is(flying.world, flying.ship, ShipFlags::CAPITAL);
    let length = if is_capital { CAPITAL_ENTRY } else { SMALL_ENTRY };
    if flying.age() >= length.0 {
        tunnels.close_warp(flying.world, flying.ship);
        tunnels.begin_ride(flying);
        return;
    }
    let hull = Hull::of(flying.world, flying.ship);
    let distance = mouth_distance(&hull) + warp::throat_depth(&hull) + hull.tail;
    let share = share_by_next_step(flying, length);
    let start = flying.memory.pose.na();
    flying.send_to(&place(locate(&start, Vector::z() * distance * share * share), start.rotation));
    let throat = warp::throat(&hull, &mouth(flying, &hull));
    tunnels.cut_at(flying, &throat);
}
