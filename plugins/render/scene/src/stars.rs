//! The stars, which are the same in every sky.

use crate::backdrop::RADIUS;
use sortie_sdk::{
    libm,
    math::angle_between,
    paint::{Blend, Camera, Colour, Frame, Layer, Sprite, faded},
    prelude::*,
};

const SEED: u32 = 2231;
/// Half of the stars are within this height of one great circle, on a sphere of radius 1.
const BAND_HEIGHT: f64 = 0.4;
/// How far that circle is rolled and pitched, in radians.
const BAND_ROLL: f64 = 0.5;
const BAND_PITCH: f64 = 0.35;
/// A little over half a turn, in radians.
const MOST_LONGITUDE: f64 = 3.2;
/// A star's magnitude is a draw from 0 to 1 raised to this power, so that most are faint.
const RARITY_OF_BRIGHT_STARS: f64 = 7.0;
/// The faintest star's size, and what full magnitude adds.
const LEAST_SIZE: f64 = 1.6;
const SIZE_BY_MAGNITUDE: f64 = 1.9;
/// The faintest star's opacity, and what chance and full magnitude add.
const LEAST_OPACITY: f64 = 0.22;
const OPACITY_BY_CHANCE: f64 = 0.3;
const OPACITY_BY_MAGNITUDE: f64 = 1.2;
/// Stars fade over this many radians toward the sun, and are gone within `SUN_CORE` times that.
const SUN_GLARE: f64 = 0.5;
const SUN_CORE: f64 = 0.3;
/// Sizes are for a frame this many pixels high. In a smaller one stars shrink to `LEAST_SCALE` at most.
const USUAL_FRAME_HEIGHT: f32 = 720.0;
const LEAST_SCALE: f64 = 0.8;
/// Stars are listed out to this share of the frame from its middle, which is just past its edge.
const FRAME_EDGE: f64 = 0.51;

pub struct Star {
    direction: Vector,
    /// Half its width, in pixels of a frame of the usual height.
    size: f64,
    colour: Colour,
}

impl Star {
    fn random(random: &mut Random, is_in_band: bool) -> Self {
        let mut height = random.signed();
        if is_in_band {
            height *= BAND_HEIGHT * random.share();
        }
        let longitude = random.signed() * MOST_LONGITUDE;
        let magnitude = libm::pow(random.share(), RARITY_OF_BRIGHT_STARS);
        let warmth = random.signed() as f32;
        let opacity = LEAST_OPACITY + OPACITY_BY_CHANCE * random.share() + OPACITY_BY_MAGNITUDE * magnitude;

        let ring = (1.0 - height * height).sqrt();
        let on_sphere = Vector::new(ring * libm::cos(longitude), height, ring * libm::sin(longitude));
        Self {
            direction: about_z(BAND_ROLL) * about_x(BAND_PITCH) * on_sphere,
            size: LEAST_SIZE + SIZE_BY_MAGNITUDE * magnitude,
            colour: colour(warmth, opacity.min(1.0) as f32),
        }
    }

    pub fn fade_near(&mut self, sun: &Vector) {
        let share_left = (angle_between(&self.direction, sun) / SUN_GLARE - SUN_CORE).clamp(0.0, 1.0);
        self.colour = faded(self.colour, share_left as f32);
    }
}

/// From blue-white at a warmth of -1 to yellow at 1.
fn colour(warmth: f32, opacity: f32) -> Colour {
    [0.88 + 0.12 * warmth, 0.9, 0.86 - 0.2 * warmth, opacity]
}

pub fn scatter(count: u32) -> Vec<Star> {
    let mut random = Random(SEED);
    (0..count).map(|number| Star::random(&mut random, number % 2 == 1)).collect()
}

/// The stars in view. Each keeps its size on screen wherever it is in the frame.
pub fn sprites(stars: &[Star], camera: &Camera, frame: &Frame, texture: Name) -> Vec<Sprite> {
    let rotation = camera.pose.rotation.na();
    let right = rotation * Vector::x();
    let down = rotation * Vector::y();
    let ahead = rotation * Vector::z();
    let scale = f64::from(frame.height / USUAL_FRAME_HEIGHT).max(LEAST_SCALE);
    let pixel_right = right * (scale / camera.across / f64::from(frame.width));
    let pixel_down = down * (scale / camera.down / f64::from(frame.height));

    let mut sprites = Vec::new();
    for star in stars {
        let depth = star.direction.dot(&ahead);
        let is_in_view = star.direction.dot(&right).abs() * camera.across < FRAME_EDGE * depth
            && star.direction.dot(&down).abs() * camera.down < FRAME_EDGE * depth;
        if !is_in_view {
            continue;
        }
        sprites.push(Sprite {
            position: (star.direction * RADIUS).abi(),
            texture,
            across: (pixel_right * star.size * depth * RADIUS).cast::<f32>().into(),
            down: (pixel_down * star.size * depth * RADIUS).cast::<f32>().into(),
            colour: star.colour,
            blend: Blend::ADD,
            layer: Layer::BACKGROUND,
            ..Sprite::default()
        });
    }
    sprites
}
