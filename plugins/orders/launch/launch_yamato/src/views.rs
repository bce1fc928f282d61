//! The three cutaways that watch a player's ship go.

use crate::{LEAVE_HANGAR_STEP, LEAVING_TIME};
use sortie_sdk::launch::{prelude::*, watch_from};
use std::f64::consts::PI;

pub const BESIDE: &str = "yamato_beside";
pub const AHEAD: &str = "yamato_ahead";
pub const ASIDE: &str = "yamato_aside";

/// Where the camera beside the ship starts, in the ship's frame.
const BESIDE_EYE: Vector = Vector::new(1500.0, -600.0, 500.0);
/// How fast it sinks, in units a tick.
const SINKING: f64 = 900.0 * 0.0013;
/// The camera of the view from ahead, in the ship's frame as the view starts.
const AHEAD_EYE: Vector = Vector::new(0.0, -600.0, 40_000.0);
/// How far it looks down, in radians.
const AHEAD_PITCH: f64 = 0.33;
/// The camera of the view from aside, in the same frame.
const ASIDE_EYE: Vector = Vector::new(-800.0, 200.0, 5000.0);

pub fn provide(host: &Host) -> Result {
    Cutaway::provide(host, BESIDE, 1.0, beside)?;
    Cutaway::provide(host, AHEAD, 1.0, ahead)?;
    Cutaway::provide(host, ASIDE, 1.0, |cutaway| watch_from(cutaway, ASIDE_EYE))
}

/// Stands far out, and looks back at the carrier.
fn ahead(cutaway: &Cutaway) -> Place {
    cutaway.anchor * place(AHEAD_EYE, about_x(AHEAD_PITCH) * about_y(PI))
}

/// Flies alongside, and sinks from above the ship to below it.
fn beside(cutaway: &Cutaway) -> Place {
    let Cutaway { ship, launch, .. } = cutaway;
    let eye = locate(ship, BESIDE_EYE + Vector::y() * (SINKING * cutaway.age));
    let is_overdue = cutaway.time > f64::from(launch.due) + f64::from(LEAVING_TIME.0);
    let is_watching = launch.step > LEAVE_HANGAR_STEP || (launch.step == LEAVE_HANGAR_STEP && is_overdue);
    if is_watching { look_at(eye, ship.translation.vector, ship.rotation) } else { place(eye, ship.rotation) }
}
