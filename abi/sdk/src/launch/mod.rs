//! What launch styles share. A style is a function that places a ship, and a list of [`Step`]s.
//! The start delay, riding and the trace are the launch order's business.

mod cutaway;
mod handle;
mod player;
mod style;

pub use cutaway::{Cutaway, watch_from};
pub use handle::{LAUNCH_POINT, Launch, node_place};
pub use player::HangarKeys;
pub use style::{LaunchStyle, Next, Step};

/// The original's quarter turn, which is the `f32` nearest to half of pi.
pub const QUARTER_TURN: f64 = std::f32::consts::FRAC_PI_2 as f64;

/// What a launch style imports.
pub mod prelude {
    pub use super::{Cutaway, HangarKeys, Launch, LaunchStyle, Next, QUARTER_TURN, Step};
    pub use crate::{game::sound, math::locate, prelude::*};
}
