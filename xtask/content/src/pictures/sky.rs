//! Skies: a nebula on the six faces of a cube, and the cube itself.

use super::{Clouds, paint, ramp};
use crate::kit::{Colour, Dice, Material, Model, Paint, Turn, V, picture, pose, turn, v};
use image::DynamicImage;

const FACE: u32 = 640;
/// Each face is painted this share past its edges, so that filtering shows no seam.
const MARGIN: f32 = 0.02;

pub struct Sky {
    pub name: &'static str,
    seed: u32,
    /// The deep glow, the main cloud, and the bright heart of it.
    colours: [Colour; 3],
    /// The pole of the band that the clouds lie along, and the direction of their heart.
    pole: [f32; 3],
    heart: [f32; 3],
}

pub const HALCYON: Sky = Sky {
    name: "halcyon",
    seed: 11,
    colours: [[0.1, 0.1, 0.34], [0.08, 0.45, 0.62], [1.0, 0.52, 0.4]],
    pole: [0.62, 0.6, -0.42],
    heart: [-0.42, 0.62, 0.66],
};
pub const CINDER: Sky = Sky {
    name: "cinder",
    seed: 23,
    colours: [[0.1, 0.07, 0.22], [0.3, 0.14, 0.36], [0.85, 0.5, 0.22]],
    pole: [0.35, 0.9, 0.2],
    heart: [0.5, 0.05, -0.85],
};
pub const VERDIGRIS: Sky = Sky {
    name: "verdigris",
    seed: 37,
    colours: [[0.03, 0.13, 0.17], [0.1, 0.52, 0.38], [0.85, 0.95, 0.55]],
    pole: [0.5, 0.82, 0.1],
    heart: [0.55, 0.3, 0.78],
};
pub const EMBER: Sky = Sky {
    name: "ember",
    seed: 52,
    colours: [[0.13, 0.05, 0.1], [0.55, 0.16, 0.12], [1.0, 0.72, 0.3]],
    pole: [-0.55, 0.8, 0.15],
    heart: [-0.3, 0.3, 0.9],
};

/// The turn that takes +Z to the middle of each face.
fn faces() -> [Turn; 6] {
    [turn(0, 0, 0), turn(0, 90, 0), turn(0, 180, 0), turn(0, 270, 0), turn(90, 0, 0), turn(-90, 0, 0)]
}

pub fn nebula(sky: &Sky) -> DynamicImage {
    let warp = Clouds::new(sky.seed, 3);
    let gas = Clouds::new(sky.seed + 1, 8);
    let dust = Clouds::new(sky.seed + 2, 7);
    let [deep, cloud, bright] = sky.colours.map(V::from);
    let faces = faces();
    paint(3 * FACE, 2 * FACE, |x, y| {
        let across = |share: f32| (1.0 - 2.0 * share.fract()) * (1.0 + MARGIN);
        let toward =
            faces[(y * 2.0) as usize * 3 + (x * 3.0) as usize] * v(across(x * 3.0), across(y * 2.0), 1).normalize();
        let bent = toward
            + 0.22 * v(warp.at(toward * 1.6), warp.at(toward * 1.6 + v(5, 0, 0)), warp.at(toward * 1.6 + v(0, 7, 0)));
        let band = (-(bent.dot(&V::from(sky.pole).normalize()) / 0.42).powi(2)).exp();
        let heart = ramp(0.35, 1.05, bent.normalize().dot(&V::from(sky.heart).normalize()));
        let density = ramp(-0.45, 0.75, gas.at(bent * 1.9)) * (0.36 + 0.5 * band + 0.42 * heart);
        let clear = 1.0 - 0.8 * ramp(-0.05, 0.38, dust.at(bent * 2.6)) * (band + heart).min(1.0);
        let light = deep * (0.14 + 0.26 * band + 0.5 * density)
            + (cloud * density.powf(1.5) * 0.8 + bright * density.powi(3) * heart * 1.1) * clear;
        // A grain of noise keeps the dark slopes from banding.
        let grain = Dice::new((x * 19_200.0) as u32 * 31 + (y * 12_800.0) as u32 * 104_729).between(-0.003, 0.003);
        let [red, green, blue] =
            (light * (0.55 + 0.45 * clear)).map(|channel| 1.0 - (-1.15 * channel).exp() + grain).into();
        [red, green, blue, 1.0]
    })
}

pub fn dome(sky: &Sky) -> Model {
    let mut model = Model::new(sky.name, 1000);
    let inset = MARGIN / (1.0 + MARGIN) / 2.0;
    for (index, face) in faces().into_iter().enumerate() {
        let column = (index % 3) as f32;
        let row = (index / 3) as f32;
        let cell =
            [(column + inset) / 3.0, (row + inset) / 2.0, (column + 1.0 - inset) / 3.0, (row + 1.0 - inset) / 2.0];
        model.add(
            picture(10_000, 10_000, Paint::new(Material::Sky, [1.0; 3]), cell)
                .turned(0, 180, 0)
                .at(0, 0, 5000)
                .placed(pose(V::zeros(), face)),
        );
    }
    model
}
