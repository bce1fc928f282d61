//! What becomes of a launch whose style is missing, has failed, or was cut short.

use crate::{FIRST_STYLE_STEP, ROOT};
use sortie_sdk::{abi::game::launch::LaunchFlags, launch::prelude::*};

/// The style of last resort: the ship rides where it stands, and is let go there.
pub const RELEASE: &str = "release";
const RELEASE_STEPS: &[Step] = &[Step::first(FIRST_STYLE_STEP, let_go)];

/// Ships that are stood clear are this many of their radii from the keel, and from one another.
const ROOM_IN_RADII: f64 = 3.0;
/// They line up by gate, but no further out than this gate would be.
const FURTHEST_GATE: i32 = 1000;

pub fn release_style() -> LaunchStyle {
    LaunchStyle::new(RELEASE, ride_the_root, RELEASE_STEPS)
}

fn ride_the_root(launch: &mut Launch) -> Result {
    launch.ride(launch.carrier, None);
    Ok(())
}

fn let_go(launch: &mut Launch) -> Next {
    launch.release();
    launch.ship().clear_pass_through();
    Next::Finish
}

/// Undoes what a style that never reached its last step may have done.
pub fn restore(game: &Game, world: &mut World, ship: Object) {
    game.ship(world, ship).zero_controls().set_motion(motion::NORMAL).set_flag(ShipFlags::INTANGIBLE, false);
    if let Some(seat) = game.seat_of(world, ship) {
        game.seat(world, seat).end_cutaway();
    }
}

/// For a ship whose style is missing or has failed: puts it in the open below its carrier, to be let go there.
pub fn stand_clear(game: &Game, world: &mut World, ship: Object) {
    let mut state = game.launches.read(world, ship);
    if !state.flags.has(LaunchFlags::RELEASED) && world.is_alive(state.carrier) {
        let room = ROOM_IN_RADII * world.model(ship).map_or(0.0, |model| model.radius);
        let keel = world.model(state.carrier).map_or(0.0, |model| model.bounds.max.y);
        let place_in_line = f64::from(state.gate.clamp(-FURTHEST_GATE, FURTHEST_GATE));
        let offset = Vector::new(place_in_line * room, keel + room, 0.0);

        let carrier = world.place(state.carrier);
        world.put(ship, &place(locate(&carrier, offset), carrier.rotation));
        state.node = state.carrier;
        state.part = ROOT;
        state.mount = place(offset, Rotation::identity()).abi();
    }
    state.style = Name::new(RELEASE);
    state.step = state.step.min(FIRST_STYLE_STEP);
    state.flags.set(LaunchFlags::UNPLACED, false);
    game.launches.change(world, ship, |row| *row = state);
    restore(game, world, ship);
}
