//! The moves of a free camera, which editors and the theatre share.
//!
//! ```
//! use sortie_sdk::{prelude::*, rig::{Rig, RigExt}};
//!
//! let mut rig = Rig::looking(Vector::new(0.0, 0.0, -100.0), Vector::zeros());
//! rig.orbit(std::f64::consts::PI, 0.0);
//! assert!((rig.place().translation.vector - Vector::new(0.0, 0.0, 100.0)).norm() < 1e-9);
//! ```

use crate::{
    events::{FieldType, FieldValue},
    prelude::*,
};
pub use sortie_abi::game::camera::{FreeCamera, FreeCameraRef, Rig, RigFlags};

/// The name that the free camera is provided under.
pub const FREE_CAMERA: &str = "free_camera";

/// The least and the most that a dolly leaves between the camera and its focus.
const NEAREST: f64 = 50.0;
const FARTHEST: f64 = 1e9;

/// What can be done with a [`Rig`]. Angles are in radians. A yaw is to the right, about the vertical, and a pitch is up.
pub trait RigExt {
    /// One that is level, at `eye`, and has its focus at `focus`.
    fn looking(eye: Vector, focus: Vector) -> Self;
    /// The camera's place, in the frame that its focus is in.
    fn place(&self) -> Place;
    /// Turns it about its focus.
    fn orbit(&mut self, yaw: f64, pitch: f64);
    /// Turns it where it stands.
    fn look(&mut self, yaw: f64, pitch: f64);
    /// Rolls it to the right.
    fn roll(&mut self, angle: f64);
    /// Moves it, and its focus, along its own axes.
    fn shift(&mut self, by: Vector);
    /// Multiplies its distance from its focus.
    fn dolly(&mut self, factor: f64);
}

impl RigExt for Rig {
    fn looking(eye: Vector, focus: Vector) -> Self {
        let rotation = look_at(eye, focus, Rotation::identity()).rotation.abi();
        Self { focus: focus.abi(), rotation, distance: (focus - eye).norm(), ..Self::default() }
    }

    fn place(&self) -> Place {
        let rotation = self.rotation.na();
        place(self.focus.na() - rotation * Vector::z() * self.distance, rotation)
    }

    fn orbit(&mut self, yaw: f64, pitch: f64) {
        let mut rotation = about_y(yaw) * self.rotation.na() * about_x(pitch);
        rotation.renormalize();
        self.rotation = rotation.abi();
    }

    fn look(&mut self, yaw: f64, pitch: f64) {
        let eye = self.place().translation.vector;
        self.orbit(yaw, pitch);
        self.focus = (eye + self.rotation.na() * Vector::z() * self.distance).abi();
    }

    fn roll(&mut self, angle: f64) {
        self.rotation = (self.rotation.na() * about_z(angle)).abi();
    }

    fn shift(&mut self, by: Vector) {
        self.focus = (self.focus.na() + self.rotation.na() * by).abi();
    }

    fn dolly(&mut self, factor: f64) {
        self.distance = (self.distance * factor).clamp(NEAREST, FARTHEST);
    }
}

fn numbers_of(vector: Vector) -> Value {
    vec![vector.x, vector.y, vector.z].into_value()
}

fn vector_of(numbers: &Value) -> Vector {
    Vector::from_fn(|axis, _| numbers.items().get(axis).and_then(Value::number).unwrap_or_default())
}

/// It is written in plain numbers, so that it can go in a file or to a job.
impl FieldValue for Rig {
    const TYPE: FieldType = FieldType::Table;

    fn from_value(value: &Value) -> Self {
        let table = Fields::from_value(value);
        let whole = |key: &str| u32::from_value(table.get(key));
        Self {
            focus: vector_of(table.get("focus")).abi(),
            rotation: Rotation::from_scaled_axis(vector_of(table.get("turn"))).abi(),
            distance: f64::from_value(table.get("distance")),
            anchor: Object { slot: whole("slot"), generation: whole("generation") },
            zoom: f32::from_value(table.get("zoom")),
            flags: RigFlags(whole("flags")),
            ..Self::default()
        }
    }

    fn into_value(self) -> Value {
        Fields::default()
            .with("focus", numbers_of(self.focus.na()))
            .with("turn", numbers_of(self.rotation.na().scaled_axis()))
            .with("distance", self.distance)
            .with("slot", self.anchor.slot)
            .with("generation", self.anchor.generation)
            .with("zoom", self.zoom)
            .with("flags", self.flags.0)
            .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_round_leaves_the_eye_where_it_is_and_a_saved_rig_comes_back() {
        let eye = Vector::new(30.0, -40.0, 120.0);
        let mut rig = Rig::looking(eye, Vector::zeros());
        rig.look(1.0, -0.5);
        rig.roll(0.3);
        let restored = Rig::from_value(&rig.into_value());
        assert!((restored.place().translation.vector - eye).norm() < 1e-9);
        assert!(restored.rotation.na().angle_to(&rig.rotation.na()) < 1e-6);
    }
}
