//! The ring of air round a planet's edge.

use crate::{backdrop::RADIUS, sky_file::Planet};
use sortie_sdk::{
    libm,
    paint::{Blend, Layer, Sprite},
    prelude::*,
};
use std::f64::consts::{PI, TAU};

/// How many straight pieces the ring is made of, in the original and with `planet_haze`.
const COARSE_PIECES: u32 = 20;
const FINE_PIECES: u32 = 96;
/// The ring's middle and half its width, in the planet's radii.
const RING_RADIUS: f64 = 0.985;
const RING_HALF_WIDTH: f64 = 0.045;
const NIGHT_OPACITY: f64 = 0.15;
const DAY_OPACITY: f64 = 0.6;
/// With `planet_haze`, daylight wraps round to where the cosine of the sun's angle from overhead is this.
const DUSK_ENDS: f64 = -0.25;

/// The opacity of the air where the cosine of the sun's angle from overhead is `sunward`.
fn opacity(sunward: f64, is_fine: bool) -> f64 {
    if is_fine {
        let daylight = ((sunward - DUSK_ENDS) / (1.0 - DUSK_ENDS)).max(0.0);
        NIGHT_OPACITY + (DAY_OPACITY - NIGHT_OPACITY) * daylight
    } else if sunward > 0.0 {
        DAY_OPACITY
    } else {
        0.0
    }
}

pub fn ring(planet: &Planet, sun: Vector, texture: Name, is_fine: bool) -> Vec<Sprite> {
    let Some(colour) = planet.haze else { return Vec::new() };
    let facing = look_at(Vector::zeros(), planet.direction, Rotation::identity()).rotation;
    let sun = sun.try_normalize(1e-9).unwrap_or_default();
    let globe = RADIUS * libm::tan(planet.size.to_radians() / 2.0) * planet.globe;
    let pieces = if is_fine { FINE_PIECES } else { COARSE_PIECES };
    let half_length = globe * RING_RADIUS * libm::tan(PI / f64::from(pieces));

    let mut sprites = Vec::new();
    for piece in 0..pieces {
        let turned = facing * about_z(TAU * f64::from(piece) / f64::from(pieces));
        let outward = turned * Vector::y();
        sprites.push(Sprite {
            position: (facing * Vector::z() * RADIUS + outward * globe * RING_RADIUS).abi(),
            texture,
            across: (turned * Vector::x() * half_length).cast::<f32>().into(),
            down: (outward * globe * RING_HALF_WIDTH).cast::<f32>().into(),
            colour: colour.push(opacity(outward.dot(&sun), is_fine)).cast::<f32>().into(),
            blend: Blend::ADD,
            layer: Layer::BACKGROUND,
            ..Sprite::default()
        });
    }
    sprites
}
