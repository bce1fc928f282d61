//! A camera that the keys fly, whether or not the mission is running.

use sortie_sdk::{
    events::front::{Pause, Press, Release},
    host::HOST,
    paint::{Camera, Frame, Painter, SceneRef},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    time::Instant,
};

/// Units a second, and the same with Shift held.
const SPEED: f64 = 4000.0;
const FAST_SPEED: f64 = 50_000.0;
/// Radians a second.
const TURN_RATE: f64 = 1.2;
/// A frame that takes more seconds than this moves the camera no further.
const LONGEST_FRAME: f64 = 0.25;

pub struct FreeCamera {
    scene: SceneRef,
    /// Where it is, while it is free.
    place: Cell<Option<Place>>,
    held_keys: RefCell<BTreeSet<String>>,
    last_frame: Cell<Instant>,
}

impl FreeCamera {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            scene: host.need(HOST)?,
            place: Cell::default(),
            held_keys: RefCell::default(),
            last_frame: Cell::new(Instant::now()),
        })
    }

    pub fn is_free(&self) -> bool {
        self.place.get().is_some()
    }

    /// Frees the camera where it is, or gives it back to the game.
    pub fn toggle(&self) -> Result {
        if self.is_free() {
            self.place.set(None);
        } else {
            self.place.set(Some(self.scene.camera()?.pose.na()));
        }
        Ok(())
    }

    fn track_keys(&self, inputs: &[Event]) {
        let mut held = self.held_keys.borrow_mut();
        for input in inputs {
            if let Some(press) = Press::from_event(input) {
                held.insert(press.control.to_string());
            } else if let Some(release) = Release::from_event(input) {
                held.remove(&*release.control);
            } else if input.is(Pause::NAME) {
                held.clear();
            }
        }
    }

    /// Moves it for one frame.
    pub fn fly(&self, inputs: &[Event]) {
        self.track_keys(inputs);
        let seconds = self.last_frame.replace(Instant::now()).elapsed().as_secs_f64().min(LONGEST_FRAME);
        let Some(before) = self.place.get() else { return };

        let held = self.held_keys.borrow();
        let push = |more: &str, less: &str| f64::from(held.contains(more)) - f64::from(held.contains(less));
        let speed = if held.contains("Left Shift") { FAST_SPEED } else { SPEED };
        let movement = Vector::new(push("D", "A"), push("F", "R"), push("W", "S")) * speed * seconds;
        let angle = TURN_RATE * seconds;
        let yaw = about_y(push("Right", "Left") * angle);
        let pitch = about_x(push("Up", "Down") * angle);
        let roll = about_z(push("E", "Q") * angle);
        self.place.set(Some(before * place(movement, yaw * pitch * roll)));
    }

    /// Its position and its turn, or an empty list while it is not free.
    pub fn save(&self) -> Value {
        match self.place.get() {
            Some(at) => vec![at.translation.vector.abi().into(), at.rotation.scaled_axis().abi().into()].into(),
            None => Value::List(RVec::new()),
        }
    }

    /// Reads what [`save`](Self::save) wrote.
    pub fn restore(&self, saved: &Value) {
        if let [Value::Vector(position), Value::Vector(turn)] = saved.items() {
            self.place.set(Some(place(position.na(), Rotation::from_scaled_axis(turn.na()))));
        }
    }
}

impl Painter for FreeCamera {
    fn paint(&self, _: &View, _: &Frame) -> Result {
        let Some(at) = self.place.get() else { return Ok(()) };
        let Camera { across, down, .. } = self.scene.camera()?;
        self.scene.set_camera(&Camera { pose: at.abi(), across, down, view: Name::new("free"), ..Camera::default() })
    }
}
