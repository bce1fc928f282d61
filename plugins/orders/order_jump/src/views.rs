//! The cutaways that watch a player's ship jump.

use sortie_sdk::{
    launch::{Cutaway, watch_from},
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

pub fn provide(host: &Host) -> Result {
    Cutaway::provide(host, JUMP_OUT, 1.0, |cutaway| LEAVING.camera(cutaway))?;
    Cutaway::provide(host, JUMP_IN, 1.0, |cutaway| ARRIVING.camera(cutaway))
}
