//! A far field of tumbling ice, which is a part of the sky.

use crate::backdrop::RADIUS;
use sortie_sdk::{
    libm,
    paint::{Blend, Camera, Layer, Sprite, glow},
    prelude::*,
};
use std::f64::consts::PI;

const SEED: u32 = 49;
/// The ice lies within this height of one great circle, on a sphere of radius 1, which is rolled by this many radians.
const BAND_HEIGHT: f64 = 0.3;
const BAND_ROLL: f64 = -0.2;
/// Half the smallest lump's width and the most that chance adds, as shares of its distance.
const LEAST_SIZE: f64 = 0.002;
const EXTRA_SIZE: f64 = 0.009;
/// The most that a lump turns in a tick, in radians.
const MOST_SPIN: f64 = 0.006;
const COLOUR: [f64; 3] = [0.62, 0.74, 0.8];
/// The darkest lump's share of that colour.
const DARKEST: f64 = 0.4;
/// The original only draws the ice that is within this angle of the middle of the view.
const ORIGINAL_CONE_DEGREES: f64 = 49.0;

pub struct Lump {
    direction: Vector,
    half_width: f64,
    shade: f64,
    /// How far it is turned at first, and in each tick.
    roll: f64,
    spin: f64,
}

pub fn scatter(count: u32) -> Vec<Lump> {
    let mut random = Random(SEED);
    let mut lumps = Vec::new();
    for _ in 0..count {
        let height = BAND_HEIGHT * random.signed() * random.share();
        let longitude = PI * random.signed();
        lumps.push(Lump {
            direction: about_z(BAND_ROLL) * about_y(longitude) * Vector::new(0.0, height, 1.0).normalize(),
            half_width: RADIUS * (LEAST_SIZE + EXTRA_SIZE * libm::pow(random.share(), 4.0)),
            shade: DARKEST + (1.0 - DARKEST) * random.share(),
            roll: PI * random.signed(),
            spin: MOST_SPIN * random.signed(),
        });
    }
    lumps
}

/// The lumps that are drawn at a time in ticks: all that are ahead, or only those that the original would draw.
pub fn sprites(lumps: &[Lump], camera: &Camera, time: f64, texture: Name, is_full: bool) -> Vec<Sprite> {
    let rotation = camera.pose.rotation.na();
    let ahead = rotation * Vector::z();
    let least_depth = if is_full { 0.0 } else { libm::cos(ORIGINAL_CONE_DEGREES.to_radians()) };
    let mut sprites = Vec::new();
    for lump in lumps.iter().filter(|lump| lump.direction.dot(&ahead) > least_depth) {
        let mut rolled = *camera;
        rolled.pose.rotation = (rotation * about_z(lump.roll + lump.spin * time)).abi();
        let colour = (Vector::from(COLOUR) * lump.shade).push(1.0).cast().into();
        let sprite = glow(&rolled, lump.direction * RADIUS, lump.half_width, texture, colour);
        sprites.push(Sprite { blend: Blend::ALPHA, layer: Layer::BACKGROUND, ..sprite });
    }
    sprites
}
