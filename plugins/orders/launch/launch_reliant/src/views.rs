//! The three cutaways that watch a player's ship go.

use crate::{OPEN_DOORS_STEP, OPENED, Settings};
use sortie_sdk::launch::{prelude::*, watch_from};

pub const BAY: &str = "reliant_bay";
pub const BELOW: &str = "reliant_below";
pub const ASIDE: &str = "reliant_aside";

/// The bay view's camera, in the ship's frame as the view starts. It is mirrored for an even gate.
const BAY_EYE: Vector = Vector::new(750.0, -600.0, -300.0);
/// The camera of the view from below, in the same frame.
const BELOW_EYE: Vector = Vector::new(600.0, 10_000.0, 100.0);
/// The camera of the view from aside, in the same frame.
const ASIDE_EYE: Vector = Vector::new(-1700.0, 6000.0, 0.0);

/// About 110 degrees wide.
const BAY_ZOOM: f32 = 0.35 / 0.6;
/// How far the bay view looks down, in radians.
const BAY_PITCH: f64 = 54_f64.to_radians();
/// The original's rounding of that.
const ROUNDED_BAY_PITCH: f64 = 0.942_478;
/// Radians a tick by which the bay view tilts further down once the doors open.
const BAY_TILT: f64 = 0.0007;

pub fn provide(host: &Host) -> Result {
    let pitch = if host.settings::<Settings>()?.exact_bay_pitch { BAY_PITCH } else { ROUNDED_BAY_PITCH };
    Cutaway::provide(host, BAY, BAY_ZOOM, move |cutaway| bay(cutaway, pitch))?;
    Cutaway::provide(host, BELOW, 1.0, |cutaway| watch_from(cutaway, BELOW_EYE))?;
    Cutaway::provide(host, ASIDE, 1.0, |cutaway| watch_from(cutaway, ASIDE_EYE))
}

/// Looks down past the ship, and tilts after it.
fn bay(cutaway: &Cutaway, mut pitch: f64) -> Place {
    let mut eye = BAY_EYE;
    if cutaway.launch.gate % 2 == 0 {
        eye.x = -eye.x;
    }
    if cutaway.launch.step > OPEN_DOORS_STEP {
        let ticks_since_opening = cutaway.time - f64::from(cutaway.launch.memory[OPENED]);
        pitch += BAY_TILT * ticks_since_opening.max(0.0);
    }
    place(locate(&cutaway.anchor, eye), cutaway.ship.rotation * about_x(-pitch))
}
