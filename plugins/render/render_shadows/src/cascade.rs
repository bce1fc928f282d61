//! A cascade is a ball round the camera, seen from the sun. It is moved a whole texel at a time, so that no shadow's
//! edge crawls as the camera turns or flies.

use sortie_sdk::{
    math::seen_from,
    nalgebra::Matrix4,
    paint::{Camera, Layer},
    prelude::*,
    render::rows,
};

/// A cascade is this many times as wide as it is used for, to leave room for filtering.
const MARGIN: f64 = 1.04;
/// A mesh whose radius is under this many texels casts no shadow.
const SMALLEST_CASTER: f64 = 2.0;
/// The world's band of depth runs from 0 to a half, and this is its middle.
const MIDDLE_DEPTH: f64 = 0.25;

/// A cascade's share of the shader's `cascades`: three rows of a matrix from the camera's frame into the image, and
/// then its reach, the size of a texel and the filter's taps.
pub type CascadeUniforms = [[f32; 4]; 4];

/// One square of an image.
pub struct Cascade {
    pub target: &'static str,
    /// The layer whose meshes it holds.
    pub layer: Layer,
    /// How far from the camera it is used.
    pub reach: f64,
    /// How far it sees toward the sun, and away from it.
    pub depth: f64,
    pub column: u32,
    pub row: u32,
    /// How many columns and rows the image has.
    pub grid: u32,
    /// Its side in texels.
    pub side: u32,
}

impl Cascade {
    /// Its left, bottom, width and height in its image.
    pub fn area(&self) -> [u32; 4] {
        [self.column * self.side, self.row * self.side, self.side, self.side]
    }

    fn width(&self) -> f64 {
        2.0 * MARGIN * self.reach
    }

    /// The width of a texel, in the world.
    fn texel(&self) -> f64 {
        self.width() / f64::from(self.side)
    }
}

/// A cascade, placed for one frame.
pub struct SunView<'a> {
    cascade: &'a Cascade,
    /// It is at the cascade's middle, and looks the way that the light goes.
    pose: Place,
}

impl<'a> SunView<'a> {
    pub fn new(cascade: &'a Cascade, eye: Vector, toward_sun: Vector) -> Self {
        let rotation = look_at(Vector::zeros(), -toward_sun, Rotation::identity()).rotation;
        let mut middle = rotation.inverse() * eye;
        // The cockpit goes with the camera, so its image must too.
        if cascade.layer == Layer::WORLD {
            let texel = cascade.texel();
            middle = middle.map(|along| (along / texel).round() * texel);
        }
        Self { cascade, pose: place(rotation * middle, rotation) }
    }

    pub fn camera(&self) -> Camera {
        let zoom = 1.0 / self.cascade.width();
        Camera { pose: self.pose.abi(), across: zoom, down: zoom, flat_depth: self.cascade.depth, ..Camera::default() }
    }

    /// Whether a sphere is large enough to shade anything, and is in the cascade or between it and the sun.
    pub fn sees(&self, centre: Vector, radius: f64) -> bool {
        let seen = seen_from(&self.pose, centre);
        let is_within = seen.xy().norm().max(seen.z) < self.cascade.width() / 2.0 + radius;
        is_within && radius > SMALLEST_CASTER * self.cascade.texel()
    }

    pub fn uniforms(&self, eye: &Place, taps: f32) -> CascadeUniforms {
        let cascade = self.cascade;
        let share = 1.0 / f64::from(cascade.grid);
        let scale = Vector::new(share / cascade.width(), -share / cascade.width(), -MIDDLE_DEPTH / cascade.depth);
        let middle_across = (f64::from(cascade.column) + 0.5) * share;
        let middle_up = (f64::from(cascade.row) + 0.5) * share;
        let middle = Vector::new(middle_across, middle_up, MIDDLE_DEPTH);

        let sun_to_image = Matrix4::new_nonuniform_scaling(&scale).append_translation(&middle);
        let eye_to_sun = self.pose.inv_mul(eye).to_matrix();
        let [across, up, depth] = rows(&(sun_to_image * eye_to_sun));
        [across, up, depth, [cascade.reach as f32, cascade.texel() as f32, taps, 0.0]]
    }
}
