//! A camera that the player steers round a ship, about the world's axes.

use sortie_sdk::{abi::root::Action, math::bearing, prelude::*};

/// Degrees a tick: what a key adds to the speed of a turn on each tick, what the turn loses by itself, and the most.
const TURN_GAIN: f64 = 0.1;
const TURN_LOSS: f64 = 0.05;
const FASTEST_TURN: f64 = 5.0;
/// Degrees of pitch.
const STEEPEST: f64 = 89.5;
/// Degrees by which it starts off the line that it is given.
const START_YAW: f64 = 25.0;
const START_PITCH: f64 = -15.0;
/// Distances from the ship, in the ship's radii.
const NEAREST: f64 = 1.8;
const FARTHEST: f64 = 5.8;
const START_DISTANCE: f64 = 3.8;
/// Units a tick.
const ZOOM_SPEED: f64 = 60.0;

pub fn actions() -> [Action; 6] {
    [
        action("orbit_left", "Orbit the camera left", &["Keypad 4"]),
        action("orbit_right", "Orbit the camera right", &["Keypad 6"]),
        action("orbit_up", "Orbit the camera up", &["Keypad 8"]),
        action("orbit_down", "Orbit the camera down", &["Keypad 2"]),
        action("orbit_in", "Move the camera in", &["Keypad +"]),
        action("orbit_out", "Move the camera out", &["Keypad -"]),
    ]
}

/// Two actions that push opposite ways.
struct KeyPair {
    more: ActionId,
    less: ActionId,
}

impl KeyPair {
    fn new(host: &Host, more: &str, less: &str) -> Result<Self> {
        Ok(Self { more: host.action(more)?, less: host.action(less)? })
    }

    fn push(&self, view: &View) -> f64 {
        let value = |action: ActionId| view.action(view.local_seat(), action).value;
        f64::from(value(self.more) - value(self.less))
    }
}

pub struct OrbitKeys {
    yaw: KeyPair,
    pitch: KeyPair,
    distance: KeyPair,
}

impl OrbitKeys {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            yaw: KeyPair::new(host, "orbit_left", "orbit_right")?,
            pitch: KeyPair::new(host, "orbit_down", "orbit_up")?,
            distance: KeyPair::new(host, "orbit_out", "orbit_in")?,
        })
    }
}

/// An angle that gathers speed while it is pushed, and then coasts to a stop.
#[derive(Clone, Copy)]
struct Turn {
    degrees: f64,
    degrees_a_tick: f64,
}

impl Turn {
    fn at_rest(degrees: f64) -> Self {
        Self { degrees, degrees_a_tick: 0.0 }
    }

    /// Runs a tick, with a push from -1 to 1.
    fn advance(&mut self, push: f64) {
        let pushed = self.degrees_a_tick + TURN_GAIN * push;
        self.degrees_a_tick = (pushed.abs() - TURN_LOSS).clamp(0.0, FASTEST_TURN).copysign(pushed);
        self.degrees += self.degrees_a_tick;
    }

    /// The angle at a share of the way from the tick before to this one.
    fn radians(self, blend: f64) -> f64 {
        (self.degrees - self.degrees_a_tick * (1.0 - blend)).to_radians()
    }
}

#[derive(Clone, Copy)]
pub struct Orbit {
    yaw: Turn,
    pitch: Turn,
    /// In the ship's radii.
    distance: f64,
}

impl Orbit {
    /// It starts by looking along a line, from a little above it and to one side.
    pub fn looking_along(line: Vector) -> Self {
        let [pitch, yaw] = bearing(&line).map(f64::to_degrees);
        Self {
            yaw: Turn::at_rest(yaw + START_YAW),
            pitch: Turn::at_rest((pitch + START_PITCH).clamp(-STEEPEST, STEEPEST)),
            distance: START_DISTANCE,
        }
    }

    /// Runs a tick, round a ship of this radius.
    pub fn steer(&mut self, view: &View, keys: &OrbitKeys, radius: f64) {
        self.yaw.advance(keys.yaw.push(view));
        self.pitch.advance(keys.pitch.push(view));
        self.pitch.degrees = self.pitch.degrees.clamp(-STEEPEST, STEEPEST);
        let zoom = keys.distance.push(view) * ZOOM_SPEED / radius.max(1.0);
        self.distance = (self.distance + zoom).clamp(NEAREST, FARTHEST);
    }

    /// The camera's place, round a ship with this centre and radius.
    pub fn place(&self, centre: Vector, radius: f64, blend: f64) -> Place {
        let rotation = about_y(self.yaw.radians(blend)) * about_x(self.pitch.radians(blend));
        place(centre - rotation * Vector::z() * self.distance * radius, rotation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(mut turn: Turn, ticks: u32, push: f64) -> Turn {
        for _ in 0..ticks {
            turn.advance(push);
        }
        turn
    }

    #[test]
    fn a_turn_gathers_speed_up_to_its_limit() {
        // Each tick adds 0.1 and loses 0.05, so ten ticks turn 0.05 + 0.10 + … + 0.50 degrees.
        assert!((after(Turn::at_rest(0.0), 10, 1.0).degrees - 2.75).abs() < 1e-9);
        assert_eq!(after(Turn::at_rest(0.0), 200, -1.0).degrees_a_tick, -5.0);
    }

    #[test]
    fn a_turn_that_is_let_go_stops_and_does_not_come_back() {
        let turning = Turn { degrees: 0.0, degrees_a_tick: 0.12 };
        let stopped = after(turning, 50, 0.0);
        assert!((stopped.degrees - (0.07 + 0.02)).abs() < 1e-9);
        assert_eq!(stopped.degrees_a_tick, 0.0);
    }

    #[test]
    fn the_camera_faces_the_ship_from_its_distance() {
        let centre = Vector::new(10.0, 20.0, 30.0);
        let camera = Orbit::looking_along(Vector::x()).place(centre, 100.0, 1.0);
        let seen = camera.inverse_transform_point(&centre.into());
        assert!((seen.coords - Vector::new(0.0, 0.0, 380.0)).norm() < 1e-9);
    }
}
