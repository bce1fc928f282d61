//! A mission's nebula: the fog that the renderer draws, and the wisps in it that show the pilot's speed.

use crate::backdrop::RADIUS;
use sortie_sdk::{
    paint::{Blend, Camera, Layer, Light, LightKind, Sprite, glow},
    prelude::*,
};
use std::f64::consts::PI;

sortie_sdk::settings! {
    pub struct Fog in "mission.fog" {
        /// The distance at which a fighter is lost to the eye. Giants and beams loom from further off.
        #[setting(default = 40_000.0, range = 5000.0..=1e6)]
        sight: f64,
        /// The colour that the fog glows in.
        #[setting(default = Vector::new(0.3, 0.36, 0.46), range = 0.0..=1.0)]
        colour: Vector,
    }
}

/// Nothing is left of a mesh beyond this many times the limit of sight, or of a mesh over `SMALL_RADIUS` beyond
/// the square root of how much larger it is times that.
const LOST_BEYOND: f64 = 1.15;
const SMALL_RADIUS: f64 = 1500.0;
/// It fades away over this share of that distance.
const FADES_OVER: f64 = 0.3;

const WISP_SEED: u32 = 11;
/// The same wisps fill each cube of this side.
const CELL: f64 = 30_000.0;
const WISPS: usize = 150;
/// Half a wisp's width at the least, and the most that chance adds.
const WISP_SIZE: f64 = 1400.0;
const WISP_EXTRA_SIZE: f64 = 2000.0;
/// A wisp is from this many times as bright as the fog, to that many.
const DARKEST_WISP: f64 = 0.3;
const PALEST_WISP: f64 = 1.9;
const WISP_OPACITY: f64 = 0.9;
/// A wisp fades in over this share of a cell as it comes near, and is gone at this many times its size from the camera.
const FADE_IN: f64 = 0.12;
const GONE_WITHIN: f64 = 1.2;

impl Fog {
    pub fn light(&self) -> Light {
        Light { colour: self.colour.cast().into(), reach: self.sight as f32, kind: LightKind::FOG, ..Light::default() }
    }

    /// The opacity of a model of some radius, with its middle at a distance. What the fog has all but hidden fades
    /// away, as it would still show against the sky's clouds.
    pub fn opacity(&self, radius: f64, distance: f64) -> f32 {
        let lost_at = LOST_BEYOND * self.sight * (radius / SMALL_RADIUS).sqrt().max(1.0);
        ((1.0 - (distance - radius) / lost_at) / FADES_OVER).clamp(0.0, 1.0) as f32
    }

    /// A plain sheet that fills the view, for a sky that has no dome for the fog to be drawn on.
    pub fn sheet(&self, camera: &Camera) -> Sprite {
        let ahead = camera.pose.rotation.na() * Vector::z() * RADIUS;
        let half_size = RADIUS / camera.across.min(camera.down);
        let colour = self.colour.push(1.0).cast().into();
        Sprite { blend: Blend::ALPHA, layer: Layer::BACKGROUND, ..glow(camera, ahead, half_size, Name::NONE, colour) }
    }

    /// The wisps that hang round the camera.
    pub fn wisps(&self, camera: &Camera, texture: Name) -> Vec<Sprite> {
        let eye = camera.pose.position.na();
        let mut random = Random(WISP_SEED);
        let mut sprites = Vec::new();
        for _ in 0..WISPS {
            let in_cell = Vector::from_fn(|_, _| random.share() * CELL);
            let size = WISP_SIZE + WISP_EXTRA_SIZE * random.share();
            let shade = DARKEST_WISP + (PALEST_WISP - DARKEST_WISP) * random.share();
            let roll = PI * random.signed();

            let offset = (in_cell - eye).map(|along| along.rem_euclid(CELL) - CELL / 2.0);
            let faded_in = ((0.5 - offset.norm() / CELL) / FADE_IN).min(1.0);
            let faded_out = (offset.norm() / size - GONE_WITHIN).min(1.0);
            if faded_in <= 0.0 || faded_out <= 0.0 {
                continue;
            }
            let mut rolled = *camera;
            rolled.pose.rotation = (camera.pose.rotation.na() * about_z(roll)).abi();
            let colour = (self.colour * shade).push(WISP_OPACITY * faded_in * faded_out).cast().into();
            let wisp = glow(&rolled, eye + offset, size, texture, colour);
            sprites.push(Sprite { blend: Blend::ALPHA, softness: size as f32, ..wisp });
        }
        sprites
    }
}
