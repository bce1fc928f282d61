//! How the game's units stand to those of other programs' files.

use sortie_abi::space::{TICKS_PER_SECOND, TICKS_PER_STEP};

/// The steps in a second. Speeds are in units a step.
pub const STEPS_A_SECOND: f64 = (TICKS_PER_SECOND / TICKS_PER_STEP) as f64;
/// The game's units of length in a metre. Models are made in metres.
pub const UNITS_A_METRE: f64 = 100.0;
/// A track's units of time in a second. A model's animations are timed in seconds.
pub const TRACK_UNITS_A_SECOND: f64 = 25.0;

/// One channel of an sRGB colour, from 0 to 1, as linear light.
pub fn linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::powf((encoded + 0.055) / 1.055, 2.4) }
}

/// One channel of linear light, from 0 to 1, in sRGB: the opposite of [`linear`].
pub fn encoded(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}
