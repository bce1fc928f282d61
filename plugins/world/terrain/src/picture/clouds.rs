//! Bakes the texture of the clouds.

use super::relief::{Texel, to_texel};
use crate::{file::TerrainFile, height_field::smoothstep, shaping::by_rows};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use sortie_sdk::prelude::*;

/// The texels along a side of the texture.
pub const SIDE: usize = 384;
const OCTAVES: usize = 5;
/// How strong each octave is, beside the last.
const PERSISTENCE: f64 = 0.56;
/// The noise adds to its seed for each octave, so the seed is kept under this.
const SEED_LIMIT: u32 = 1 << 30;
/// The noise's waves in a distance as great as the clouds' height.
const FREQUENCY: f64 = 1.7;
/// Clouds are this many times as long along X as along Z.
const STRETCH: f64 = 2.2;
/// Added to a direction's rise, so that the clouds at the horizon are not infinitely far.
const LEAST_RISE: f64 = 0.1;
/// The noise is raised by this in a sky that is all cloud, and lowered by it in a clear one.
const COVER_SWING: f64 = 0.8;
/// How fast a cloud turns opaque as it thickens.
const OPACITY_GAIN: f64 = 1.7;
/// How fast its heart darkens as it thickens, and how much of that does not show.
const HEART_GAIN: f64 = 1.8;
const HEART_THRESHOLD: f64 = 0.45;
/// How fast clouds fade in with their rise above the horizon, and how much of that does not show.
const FADE_GAIN: f64 = 6.0;
const FADE_THRESHOLD: f64 = 0.15;

/// The whole sky, laid out as `terrain.glsl` reads it. Red is how opaque the cloud is, and green how dark its heart.
pub fn bake(host: &Host, file: &TerrainFile) -> Result<Vec<Texel>> {
    let noise = Fbm::<Perlin>::new(file.seed % SEED_LIMIT).set_octaves(OCTAVES).set_persistence(PERSISTENCE);
    let cover = 2.0 * COVER_SWING * file.clouds - COVER_SWING;
    let from_middle = |index: usize| 2.0 * index as f64 / SIDE as f64 - 1.0;
    let texel = |x: f64, z: f64| {
        // The layer is flat, so clouds crowd toward the horizon.
        let rise = (1.0 - x * x - z * z).max(0.0);
        let on_layer = [x, STRETCH * z].map(|place| FREQUENCY * place / (LEAST_RISE + rise));
        let thickness = noise.get(on_layer) + cover;
        let opacity = smoothstep(OPACITY_GAIN * thickness) * smoothstep(FADE_GAIN * rise - FADE_THRESHOLD);
        let heart = smoothstep(HEART_GAIN * thickness - HEART_THRESHOLD);
        to_texel([opacity, heart, 0.0, 1.0])
    };
    by_rows(host, SIDE, |row| (0..SIDE).map(|column| texel(from_middle(column), from_middle(row))).collect())
}
