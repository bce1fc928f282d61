//! The generated pictures.

pub mod markings;
mod planets;
pub mod portraits;
pub mod sky;
mod sprites;
mod surfaces;

use anyhow::Result;
use image::{DynamicImage, Rgba32FImage, codecs};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use rayon::prelude::*;

type Painter = fn() -> DynamicImage;

/// Each file of `textures/`, with the function that paints it.
pub const ALL: &[(&str, Painter)] = &[
    ("panels.jpg", surfaces::PANELS[0]),
    ("panels_normals.jpg", surfaces::PANELS[1]),
    ("panels_finish.jpg", surfaces::PANELS[2]),
    ("machinery.jpg", surfaces::MACHINERY[0]),
    ("machinery_normals.jpg", surfaces::MACHINERY[1]),
    ("rock_normals.jpg", surfaces::rock_normals),
    ("rock.jpg", surfaces::rock),
    ("stripes.png", surfaces::stripes),
    ("cells.png", surfaces::cells),
    ("markings.png", markings::letters),
    ("windows.png", markings::windows),
    ("screens.png", markings::screens),
    ("star.png", sprites::star),
    ("disc.png", sprites::disc),
    ("flare.png", sprites::flare),
    ("sun.png", sprites::sun),
    ("puff.png", sprites::puff),
    ("plume.png", sprites::plume),
    ("bolt.png", sprites::bolt),
    ("ripple.png", sprites::ripple),
    ("bubble.png", sprites::bubble),
    ("ring.png", sprites::ring),
    ("fire.png", sprites::fire),
    ("ribbon.png", sprites::ribbon),
    ("spindle.png", sprites::spindle),
    ("energy.png", sprites::energy),
    ("billow.png", sprites::billow),
    ("shard.png", sprites::shard),
    ("coarse_ring.png", sprites::coarse_ring),
    ("coarse_bubble.png", sprites::coarse_bubble),
    ("coarse_sun.png", sprites::coarse_sun),
    ("halcyon.jpg", || sky::nebula(&sky::HALCYON)),
    ("cinder.jpg", || sky::nebula(&sky::CINDER)),
    ("verdigris.jpg", || sky::nebula(&sky::VERDIGRIS)),
    ("ember.jpg", || sky::nebula(&sky::EMBER)),
    ("verdigris_planet.png", planets::ice_world),
    ("ember_planet.png", planets::desert_world),
    ("halcyon_planet.png", planets::ocean_world),
    ("halcyon_moon.png", planets::moon),
    ("cinder_giant.png", planets::ringed_giant),
];

pub fn encode(file: &str, picture: &DynamicImage) -> Result<Vec<u8>> {
    use codecs::png::{CompressionType, FilterType, PngEncoder};
    if file.ends_with(".jpg") {
        return jpeg(picture, 93);
    }
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
    picture.to_rgba8().write_with_encoder(encoder)?;
    Ok(bytes)
}

fn jpeg(picture: &DynamicImage, quality: u8) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.to_rgb8().write_with_encoder(codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, quality))?;
    Ok(bytes)
}

/// Paints each pixel from its place, which runs from 0 to 1 across and down.
fn paint(width: u32, height: u32, pixel: impl Fn(f32, f32) -> [f32; 4] + Sync) -> DynamicImage {
    let at = |index: u32| {
        pixel(((index % width) as f32 + 0.5) / width as f32, ((index / width) as f32 + 0.5) / height as f32)
    };
    let pixels = (0..width * height).into_par_iter().flat_map_iter(at).collect();
    Rgba32FImage::from_raw(width, height, pixels).expect("there is a pixel for each place").into()
}

/// 0 at `from` and 1 at `to`, with a soft edge at each.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Cloudy noise, mostly within -0.5 to 0.5.
struct Clouds(Fbm<Perlin>);

impl Clouds {
    fn new(seed: u32, octaves: usize) -> Self {
        Self(Fbm::new(seed * 16).set_octaves(octaves).set_persistence(0.55))
    }

    fn at(&self, point: crate::kit::V) -> f32 {
        self.0.get(<[f64; 3]>::from(point.cast())) as f32
    }

    /// Noise that wraps round both edges of a picture, with about so many blots across and down.
    fn tiling(&self, [x, y]: [f32; 2], blots: [f32; 2]) -> f32 {
        let circle = |share: f32, blots: f32| {
            <[f32; 2]>::from((share * std::f32::consts::TAU).sin_cos()).map(|side| f64::from(side * blots / 6.0))
        };
        let [a, b] = circle(x, blots[0]);
        let [c, d] = circle(y, blots[1]);
        self.0.get([a + 0.3, b + 0.7, c + 0.1, d + 0.5]) as f32
    }
}
