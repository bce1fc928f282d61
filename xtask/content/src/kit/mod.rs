//! The modelling kit. Shapes are made in glTF's axes (+X left, +Y up, +Z nose) and the game's units.

mod bake;
mod batteries;
mod components;
pub mod dress;
mod export;
pub mod fittings;
pub mod loft;
pub mod model;
pub mod paint;
mod pieces;
pub mod shape;

pub use {
    batteries::{Battery, Berth::*},
    fittings::*,
    loft::*,
    model::{Lamp, Level, Model, Move},
    paint::*,
    shape::{Face, Shape},
};

pub type V = nalgebra::Vector3<f32>;
pub type Turn = nalgebra::UnitQuaternion<f32>;
pub type Pose = nalgebra::Isometry3<f32>;

/// Lets whole numbers and fractions stand side by side in a ship's measurements.
pub trait Number: Copy {
    fn get(self) -> f32;
}

impl Number for i32 {
    fn get(self) -> f32 {
        self as f32
    }
}

impl Number for f32 {
    fn get(self) -> f32 {
        self
    }
}

pub fn v(x: impl Number, y: impl Number, z: impl Number) -> V {
    V::new(x.get(), y.get(), z.get())
}

/// A turn in degrees about X, then Y, then Z. A positive one about Y points the nose left.
pub fn turn(x: impl Number, y: impl Number, z: impl Number) -> Turn {
    Turn::from_euler_angles(x.get().to_radians(), y.get().to_radians(), z.get().to_radians())
}

pub fn pose(at: V, turn: Turn) -> Pose {
    Pose::from_parts(at.into(), turn)
}

/// The turn that points +Z along a direction, and keeps +Y as near up as it can.
pub fn facing(direction: V) -> Turn {
    Turn::face_towards(&direction, &if direction.normalize().y.abs() > 0.95 { V::z() } else { V::y() })
}

/// Seeded chance, so that the content is the same each time that it is made.
pub struct Dice(sortie_sdk::random::Random);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(sortie_sdk::random::Random(seed.wrapping_mul(0x9e37_79b9)))
    }

    pub fn between(&mut self, low: impl Number, high: impl Number) -> f32 {
        low.get() + (high.get() - low.get()) * self.0.share() as f32
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.between(0, 1) < odds
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.0.draw() % count
    }
}
