//! A scene's fog. Meshes are fogged in `fog.glsl`, and sprites here.

use sortie_sdk::{
    libm,
    nalgebra::Vector3,
    paint::{Blend, Layer, LightKind, Sprite},
    prelude::*,
    render::{self, SceneList},
};

/// The uniform of `fog.glsl`.
pub const FOG: Name = Name::new("fog");
/// How thick the fog is at the limit of sight, where e to the minus this is left. `fog.glsl` has the same number.
const THICKNESS: f32 = 3.0;
/// A mesh of this radius, or a sprite of this half width, is lost at the limit of sight. Larger ones are seen further.
const SMALL_MESH: f32 = 1500.0;
const SMALL_SPRITE: f32 = 400.0;
/// Nothing is seen from more than this many times as far.
const MOST_LOOMING: f32 = 4.0;
/// A sprite that gives off light is seen this many times as far again.
const GLOW_CARRIES: f32 = 1.6;

pub struct Fog {
    colour: [f32; 3],
    sight: f32,
    /// The direction toward the sun, on the world's axes.
    sun: Vector3<f32>,
    /// The rows that take the camera's frame to the world's axes.
    to_world: [[f32; 4]; 3],
}

/// How many times as far a thing is seen as a small one is, from how many times as large it is.
fn looming(relative_size: f32) -> f32 {
    relative_size.sqrt().clamp(1.0, MOST_LOOMING)
}

impl Fog {
    pub fn of(scene: &SceneList<'_>) -> Option<Self> {
        let light = scene.lights.iter().find(|light| light.kind == LightKind::FOG && light.reach > 0.0)?;
        Some(Self {
            colour: light.colour,
            sight: light.reach,
            sun: render::sun(scene).map_or(Vector3::zeros(), |(direction, _)| direction.cast()),
            to_world: render::rows(&scene.camera.pose.rotation.na().to_homogeneous()),
        })
    }

    /// The shader's `fog`, for a surface of a model of some radius.
    pub fn uniform(&self, radius: f32, blend: Blend) -> [[f32; 4]; 5] {
        // What is added to the picture only fades. The fog's own glow is already behind it.
        let [red, green, blue] = if blend == Blend::ADD { [0.0; 3] } else { self.colour };
        let [first, second, third] = self.to_world;
        [[red, green, blue, self.sight], self.sun.push(looming(radius / SMALL_MESH)).into(), first, second, third]
    }

    /// The share of a sprite's opacity that is left at a distance from the camera.
    pub fn share_seen(&self, sprite: &Sprite, distance: f32) -> f32 {
        if sprite.layer != Layer::WORLD {
            return 1.0;
        }
        let half_width = Vector3::from(sprite.across).norm().min(Vector3::from(sprite.down).norm());
        let glow = if sprite.blend == Blend::ADD { GLOW_CARRIES } else { 1.0 };
        let depth = distance / (self.sight * glow * looming(half_width / SMALL_SPRITE));
        libm::expf(-THICKNESS * depth * depth)
    }
}
