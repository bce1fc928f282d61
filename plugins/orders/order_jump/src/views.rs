//! The cutaways that watch a player's ship jump.

use crate::Settings;
use sortie_sdk::{
    launch::{Cutaway, watch_from},
    math::locate,
    prelude::*,
};

pub const JUMP_OUT: &str = "jump_out";
pub const JUMP_IN: &str = "jump_in";

/// Where a camera stands, in the ship's frame as the view starts.
struct CameraOffset {
    /// For a small ship, in units.
    small: Vector,
    /// For a capital ship, in its radii.
    capital: Vector,
}

const LEAVING: CameraOffset =
    CameraOffset { small: Vector::new(2500.0, -1200.0, -3500.0), capital: Vector::new(1.3, -0.5, 0.6) };
const ARRIVING: CameraOffset =
    CameraOffset { small: Vector::new(-2000.0, -700.0, 25_000.0), capital: Vector::new(-1.4, -0.4, 4.6) };

impl CameraOffset {
    fn camera(&self, cutaway: &Cutaway) -> Place {
        let is_capital = cutaway.row.flags.has(ShipFlags::CAPITAL);
        watch_from(cutaway, if is_capital { self.capital * cutaway.row.radius } else { self.small })
    }
}

/// The original's views, from which it watches a jump out, and two of the three from which it watches a jump in.
const ORIGINAL_LEAVING: Vector = Vector::new(8000.0, 8000.0, 8000.0);
const ORIGINAL_AHEAD: Vector = Vector::new(0.0, 300.0, 27_000.0);
const ORIGINAL_ASIDE: Vector = Vector::new(-2000.0, -100.0, 25_000.0);
/// The third rides with the ship, and slides this much further ahead of it between these ticks.
const ORIGINAL_RIDING: Vector = Vector::new(200.0, -500.0, 1200.0);
const SLIDE: f64 = 200.0;
const SLIDE_TICKS: [f64; 2] = [50.0, 70.0];

/// How the original picks among its three views is not known. Here it goes by the tick on which the ship arrives.
fn original_arrival(cutaway: &Cutaway) -> Place {
    let first_tick = (cutaway.time - cutaway.age).round() as u32;
    match first_tick % 3 {
        0 => {
            let [from, to] = SLIDE_TICKS;
            let slid = SLIDE * ((cutaway.age - from) / (to - from)).clamp(0.0, 1.0);
            let eye = locate(&cutaway.ship, ORIGINAL_RIDING + Vector::z() * slid);
            look_at(eye, cutaway.ship.translation.vector, cutaway.ship.rotation)
        }
        1 => watch_from(cutaway, ORIGINAL_AHEAD),
        _ => watch_from(cutaway, ORIGINAL_ASIDE),
    }
}

pub fn provide(host: &Host) -> Result {
    let is_close = host.settings::<Settings>()?.close_cutaways;
    // The original had no capital ship for a player, and its views would be inside one.
    let is_original = move |cutaway: &Cutaway| !is_close && !cutaway.row.flags.has(ShipFlags::CAPITAL);
    Cutaway::provide(host, JUMP_OUT, 1.0, move |cutaway| {
        if is_original(cutaway) { watch_from(cutaway, ORIGINAL_LEAVING) } else { LEAVING.camera(cutaway) }
    })?;
    Cutaway::provide(host, JUMP_IN, 1.0, move |cutaway| {
        if is_original(cutaway) { original_arrival(cutaway) } else { ARRIVING.camera(cutaway) }
    })
}
