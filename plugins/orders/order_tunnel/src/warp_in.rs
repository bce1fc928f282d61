//! The order `warp_in`: a tunnel opens behind the ship's place at its target, and the ship flies out of it.

use crate::{
    gate::GROWTH_TIME,
    passage::{self, Hull, SPACING, place_in_line, share_by_next_step},
    tunnels::Tunnels,
    views, warp,
};
use sortie_sdk::{
    events::{Emerged, JumpedIn},
    math::locate,
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "warp_in";

/// The order's stages. Its memory holds where the ship starts.
const STARTING: u32 = 0;
const OPENING: u32 = 1;
const COMING: u32 = 2;

/// A ship starts this far behind its place, or further if it is too long to be clear of its tunnel by then.
const RUN_DISTANCE: f64 = 20_000.0;

/// How a ship of some size comes out.
struct Run {
    length: Ticks,
    /// Its speed at the end, as a share of its mean speed.
    last_speed: f64,
    /// The throttle that it is left with.
    throttle: f32,
}

const SMALL_RUN: Run = Run { length: Ticks(200), last_speed: 0.6, throttle: 1.0 };
const CAPITAL_RUN: Run = Run { length: Ticks(500), last_speed: 0.1, throttle: 0.0 };

pub fn update(tunnels: &Tunnels, flying: &mut Flying) -> Result<Then> {
    match flying.memory.stage {
        STARTING => open(tunnels, flying, crate::ride::has_key(flying, "tight_jumps")?),
        OPENING if flying.age() >= GROWTH_TIME.0 => {
            flying.ship().play_sound("tunnel_pass");
            flying.enter(COMING);
        }
        COMING => return Ok(come(tunnels, flying)),
        _ => {}
    }
    Ok(Then::Hold)
}

fn run_distance(hull: &Hull) -> f64 {
    RUN_DISTANCE.max(hull.length() + warp::throat_depth(hull) + SPACING)
}

/// The mouth of the tunnel in whose throat the ship's nose starts.
fn mouth(hull: &Hull, start: &Place) -> Place {
    place(locate(start, Vector::z() * (hull.nose + warp::throat_depth(hull))), start.rotation)
}

/// The ship's place in a line through its target, which leaves room for a target that is a ship. With no target it
/// makes for where it is.
fn destination(flying: &Flying, is_tight: bool) -> Place {
    let target = flying.task.target;
    if target == flying.ship || !flying.world.is_alive(target) {
        return flying.world.place(flying.ship);
    }
    let [own_radius, target_radius] =
        [flying.ship, target].map(|ship| flying.combat.ships.read(flying.world, ship).radius);
    let mut right = place_in_line(flying.task.number) * SPACING.max(2.0 * own_radius);
    if is_tight {
        right = place_in_line(flying.task.number) * SPACING;
    } else if target_radius > 0.0 {
        right += (target_radius + own_radius + SPACING).copysign(right);
    }
    flying.world.place(target) * place(Vector::x() * right, Rotation::identity())
}

fn open(tunnels: &Tunnels, flying: &mut Flying, is_tight: bool) {
    let hull = Hull::of(flying.world, flying.ship);
    let start = destination(flying, is_tight) * place(Vector::z() * -run_distance(&hull), Rotation::identity());
    flying.memory.pose = start.abi();
    passage::hide_at(flying, &start);
    flying.cut_to(Some(views::WARP_IN));
    tunnels.open_warp(flying, mouth(&hull, &start), false);
    flying.enter(OPENING);
}

/// It slows evenly.
fn come(tunnels: &Tunnels, flying: &mut Flying) -> Then {
    let ship = flying.ship;
    let run = if flying.combat.is(flying.world, ship, ShipFlags::CAPITAL) { CAPITAL_RUN } else { SMALL_RUN };
    if flying.age() >= run.length.0 {
        flying.ship().set_throttle(run.throttle);
        flying.world.emit(Emerged { ship, gate: None });
        flying.world.emit(JumpedIn { ship });
        return Then::Done;
    }
    let hull = Hull::of(flying.world, ship);
    let start = flying.memory.pose.na();
    let time_share = share_by_next_step(flying, run.length);
    let share = time_share + (1.0 - run.last_speed) * time_share * (1.0 - time_share);
    flying.send_to(&place(locate(&start, Vector::z() * run_distance(&hull) * share), start.rotation));
    tunnels.cut_at(flying, &warp::throat(&hull, &mouth(&hull, &start)));
    Then::Hold
}
