//! The view from behind a ship, which swings wide of its turns and falls back as it speeds up.

use crate::player_views::CameraTable;
use sortie_sdk::{math::locate, prelude::*};
use std::cell::Cell;

/// The share of the way to its goal that each closes in a tick. The original closes 10% and 5% in a frame, and these
/// do the same at 30 frames a second.
const DISTANCE_EASE: f64 = 0.031;
const SWING_EASE: f64 = 0.015;
/// How much further back the camera sits at full throttle. Thrust beyond the second adds no more.
const THROTTLE_DISTANCE: f64 = 400.0;
const MOST_THRUST: f64 = 1.5;
/// Radians of swing for each radian a step of the ship's turn.
const PITCH_SWING: f64 = -5.7;
const YAW_SWING: f64 = -5.0;
const ROLL_SWING: f64 = -3.0;
const ROLL_FROM_YAW: f64 = -0.25;
/// The limits of the swing, in degrees.
const MOST_PITCH: f64 = 22.5;
const MOST_ROLL: f64 = 36.0;
/// What the swing in pitch is multiplied by, within its limit, as the ship climbs and as it dives.
const CLIMB_FACTOR: f64 = 0.5;
const DIVE_FACTOR: f64 = 1.5;

/// How the camera lags behind the ship.
#[derive(Clone, Copy, Default)]
struct Lag {
    extra_distance: f64,
    /// Radians about the ship's X, Y and Z: pitch, yaw and roll.
    swing: Vector,
}

impl Lag {
    /// The lag that a steady turn and thrust lead to.
    fn goal([pitch_rate, yaw_rate, roll_rate]: [f64; 3], thrust: f64) -> Self {
        let limited = |angle: f64, degrees: f64| angle.clamp(-degrees.to_radians(), degrees.to_radians());
        let pitch = limited(PITCH_SWING * pitch_rate, MOST_PITCH);
        let pitch = pitch * if pitch < 0.0 { CLIMB_FACTOR } else { DIVE_FACTOR };
        let roll = limited(ROLL_SWING * roll_rate, MOST_ROLL) + ROLL_FROM_YAW * yaw_rate;
        Self {
            extra_distance: THROTTLE_DISTANCE * thrust.clamp(0.0, MOST_THRUST),
            swing: Vector::new(pitch, YAW_SWING * yaw_rate, roll),
        }
    }

    /// Goes a share of the way to another lag's distance, and a share of the way to its swing.
    fn toward(self, other: Self, distance_share: f64, swing_share: f64) -> Self {
        Self {
            extra_distance: self.extra_distance + (other.extra_distance - self.extra_distance) * distance_share,
            swing: self.swing.lerp(&other.swing, swing_share),
        }
    }
}

#[derive(Default)]
pub struct ChaseCamera {
    on_last_tick: Cell<Lag>,
    on_this_tick: Cell<Lag>,
}

impl ChaseCamera {
    /// Runs a tick.
    pub fn follow(&self, game: &Game, view: &View, ship: Object) {
        let goal = Lag::goal(game.handling.read(view, ship).rates, game.thrust(view, ship));
        let lag = self.on_this_tick.get();
        self.on_last_tick.set(lag);
        self.on_this_tick.set(lag.toward(goal, DISTANCE_EASE, SWING_EASE));
    }

    /// The camera's place behind a ship that is drawn here, a share of the way from the last tick to this one.
    pub fn place(&self, ship: &Place, table: &CameraTable, blend: f64) -> Place {
        let Lag { extra_distance, swing } = self.on_last_tick.get().toward(self.on_this_tick.get(), blend, blend);
        let at_rest = Vector::new(0.0, -table.chase_height, -(table.chase_distance + extra_distance));
        let offset = about_y(swing.y) * about_x(swing.x) * at_rest;
        place(locate(ship, offset), ship.rotation * about_z(swing.z))
    }
}
