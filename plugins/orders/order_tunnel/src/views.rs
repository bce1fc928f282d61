//! The cutaways that watch a player's ship warp, and ride.

use sortie_sdk::{launch::Cutaway, math::locate, prelude::*};

pub const WARP_OUT: &str = "warp_out";
pub const WARP_IN: &str = "warp_in";
pub const RIDE: &str = "tunnel_ride";

/// Offsets are in the ship's radii. A smaller ship than this is watched from as far off as one of this size.
const LEAST_RADIUS: f64 = 1100.0;

/// A camera that stands still, in the ship's frame as the view starts.
struct Stand {
    eye: Vector,
    /// It looks half way between the ship and this point, which is toward the tunnel.
    tunnel: Vector,
}

const SMALL_LEAVING: Stand = Stand { eye: Vector::new(2.2, -1.0, -2.6), tunnel: Vector::new(0.0, 0.0, 4.0) };
const SMALL_ARRIVING: Stand = Stand { eye: Vector::new(1.4, -1.4, 20.0), tunnel: Vector::new(0.0, 0.0, 12.0) };
const CAPITAL_LEAVING: Stand = Stand { eye: Vector::new(2.0, -0.7, -0.8), tunnel: Vector::new(0.0, 0.0, 2.0) };
const CAPITAL_ARRIVING: Stand = Stand { eye: Vector::new(-2.0, -0.6, 4.6), tunnel: Vector::new(0.0, 0.0, 2.0) };

/// Where the camera follows a rider from, and how far ahead of the ship it looks.
const RIDING_EYE: Vector = Vector::new(0.0, -0.55, -2.3);
const RIDING_AIM: Vector = Vector::new(0.0, 0.0, 6.0);
/// How far it sways to each side, how far it rolls in radians, and how fast, in radians a tick.
const SWAY: f64 = 0.6;
const ROLL: f64 = 0.3;
const SWAY_RATE: f64 = 0.017;
const RIDING_ZOOM: f32 = 0.75;

fn scale(cutaway: &Cutaway) -> f64 {
    cutaway.row.radius.max(LEAST_RADIUS)
}

fn watch(cutaway: &Cutaway, small: &Stand, capital: &Stand) -> Place {
    let stand = if cutaway.row.flags.has(ShipFlags::CAPITAL) { capital } else { small };
    let [eye, tunnel] = [stand.eye, stand.tunnel].map(|offset| locate(&cutaway.anchor, offset * scale(cutaway)));
    look_at(eye, cutaway.ship.translation.vector.lerp(&tunnel, 0.5), cutaway.anchor.rotation)
}

fn follow(cutaway: &Cutaway) -> Place {
    let (swing, lean) = sortie_sdk::libm::sincos(SWAY_RATE * cutaway.age);
    let eye = locate(&cutaway.ship, (RIDING_EYE + Vector::x() * SWAY * swing) * scale(cutaway));
    let aim = locate(&cutaway.ship, RIDING_AIM * scale(cutaway));
    look_at(eye, aim, cutaway.ship.rotation * about_z(ROLL * lean))
}

pub fn provide(host: &Host) -> Result {
    Cutaway::provide(host, WARP_OUT, 0.85, |cutaway| watch(cutaway, &SMALL_LEAVING, &CAPITAL_LEAVING))?;
    Cutaway::provide(host, WARP_IN, 1.0, |cutaway| watch(cutaway, &SMALL_ARRIVING, &CAPITAL_ARRIVING))?;
    Cutaway::provide(host, RIDE, RIDING_ZOOM, follow)
}
