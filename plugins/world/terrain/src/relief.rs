//! Bakes the textures that `shaders/terrain.glsl` reads: the ground's paint, its relief, its shadows and the clouds.

use crate::{
    Land,
    field::{mix, smooth},
    shaping::by_rows,
};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use sortie_sdk::prelude::*;

/// A finer terrain's textures skip samples.
const MOST_CELLS: usize = 2048;
/// The most texels along the side of the shadows that fall on ships.
const MOST_SHADE: usize = 1025;
pub const CLOUDS_SIDE: usize = 384;
/// A hollow is measured against the ground this many texels away.
const HOLLOW: usize = 14;
/// A shadow's edge is this many texels deep.
pub const PENUMBRA: f32 = 0.9;
/// Water is its own colour from this deep.
const DEEP: f64 = 900.0;

/// Heights of land and sea bed, one for each texel.
pub struct Chart {
    pub columns: usize,
    pub rows: usize,
    /// The side of a texel.
    pub texel: f64,
    sea: f32,
    highest: f32,
    beds: Vec<f32>,
}

/// What the hills do to the sun, at one texel.
#[derive(Clone, Copy, Default)]
pub struct Shade {
    /// The share of it that reaches the ground.
    light: u8,
    /// The height below which it is hidden, as a share of the highest ground's.
    top: u8,
}

fn bytes(shares: [f64; 4]) -> [u8; 4] {
    shares.map(|share| (share * 255.0 + 0.5) as u8)
}

impl Chart {
    pub fn new(host: &Host, Land { field, .. }: &Land) -> Result<Self> {
        let stride = (field.columns.max(field.rows) - 1).div_ceil(MOST_CELLS);
        let [columns, rows] = [field.columns, field.rows].map(|count| (count - 1).div_ceil(stride) + 1);
        let bed = |x: usize, z: usize| field.bed((x * stride) as i64, (z * stride) as i64) as f32;
        let beds = by_rows(host, rows, |z| (0..columns).map(|x| bed(x, z)).collect())?;
        let (sea, highest) = (field.sea as f32, field.highest as f32);
        Ok(Self { columns, rows, texel: field.cell * stride as f64, sea, highest, beds })
    }

    /// The heights to the left and right of a texel, and behind and ahead.
    fn around(&self, x: usize, z: usize, reach: usize) -> [f64; 4] {
        let (right, ahead) = ((x + reach).min(self.columns - 1), (z + reach).min(self.rows - 1));
        let places = [(x.saturating_sub(reach), z), (right, z), (x, z.saturating_sub(reach)), (x, ahead)];
        places.map(|(x, z)| self.beds[z * self.columns + x].max(self.sea).into())
    }

    fn normal(&self, x: usize, z: usize) -> Vector {
        let [left, right, behind, ahead] = self.around(x, z, 1);
        Vector::new(left - right, -2.0 * self.texel, behind - ahead).normalize()
    }

    /// How far the ground about a texel rises above it, as a slope.
    fn hollow(&self, x: usize, z: usize, reach: usize) -> f64 {
        let own = f64::from(self.beds[z * self.columns + x].max(self.sea));
        (self.around(x, z, reach).iter().sum::<f64>() / 4.0 - own) / (reach as f64 * self.texel)
    }

    /// The top of the shadow is carried away from the sun, line by line.
    pub fn shade(&self, sun: Vector) -> Vec<Shade> {
        let (toward, aside, [lines, length], [line_step, step]) = match sun.x.abs() > sun.z.abs() {
            true => (sun.x, sun.z, [self.columns, self.rows], [1, self.columns]),
            false => (sun.z, sun.x, [self.rows, self.columns], [self.columns, 1]),
        };
        let run = toward.abs().max(1e-6);
        let (drop, share) = ((-sun.y / run * self.texel) as f32, (aside.abs() / run) as f32);
        let (mut shade, mut tops) = (vec![Shade::default(); self.beds.len()], vec![f32::MIN / 4.0; length]);
        for line in (0..lines).map(|line| if toward > 0.0 { lines - 1 - line } else { line }) {
            let top = |index: usize| {
                let beside = if aside > 0.0 { (index + 1).min(length - 1) } else { index.saturating_sub(1) };
                let (top, texel) =
                    (tops[index] + (tops[beside] - tops[index]) * share - drop, line * line_step + index * step);
                let height = self.beds[texel].max(self.sea);
                let light = 1.0 - (top - height) / (PENUMBRA * self.texel as f32);
                shade[texel] = Shade { light: (255.0 * light) as u8, top: (255.0 * top / self.highest) as u8 };
                top.max(height)
            };
            tops = (0..length).map(top).collect();
        }
        shade
    }

    /// The size and the texels of a picture of the shadows' tops.
    pub fn tops(&self, shade: &[Shade]) -> ([u32; 2], Vec<[u8; 4]>) {
        let stride = self.columns.max(self.rows).div_ceil(MOST_SHADE);
        let texels = shade.chunks(self.columns).step_by(stride).flat_map(|row| row.iter().step_by(stride));
        let size = [self.columns, self.rows].map(|count| count.div_ceil(stride) as u32);
        (size, texels.map(|shade| [shade.top; 4]).collect())
    }

    /// The X and Z of each texel's normal, its sunlight, and how much of the sky it sees.
    pub fn relief(&self, host: &Host, shade: &[Shade]) -> Result<Vec<[u8; 4]>> {
        let texel = |x: usize, z: usize| {
            let (normal, open) = (self.normal(x, z), 0.85 - 0.9 * self.hollow(x, z, HOLLOW));
            let sunlight = f64::from(shade[z * self.columns + x].light) / 255.0;
            bytes([0.5 + normal.x / 2.0, 0.5 + normal.z / 2.0, sunlight, open.max(0.4)])
        };
        by_rows(host, self.rows, |z| (0..self.columns).map(|x| texel(x, z)).collect())
    }

    /// Each texel's colour, and how much of it is water.
    pub fn paint(&self, host: &Host, Land { file, colours, .. }: &Land) -> Result<Vec<[u8; 4]>> {
        let texel = |x: usize, z: usize| {
            let bed = f64::from(self.beds[z * self.columns + x]);
            let land = match colours {
                Some(image) => {
                    let across = x * (image.width() as usize - 1) / (self.columns - 1);
                    let down = (self.rows - 1 - z) * (image.height() as usize - 1) / (self.rows - 1);
                    Vector::from(image.get_pixel(across as u32, down as u32).0.map(f64::from)) / 255.0
                }
                None => {
                    // What is low gathers in gullies too.
                    let height = smooth(2.4 * (bed - file.sea) / file.height - 0.1 - 2.5 * self.hollow(x, z, 4));
                    let steep = smooth(5.0 * (0.94 + self.normal(x, z).y));
                    file.low_colour.lerp(&file.high_colour, height).lerp(&file.cliff_colour, steep)
                }
            };
            let wet = if file.sea > 0.0 { smooth(0.5 + (file.sea - bed) / (0.2 * DEEP)) } else { 0.0 };
            let colour = land.lerp(&file.sea_colour, wet * mix(0.55, 1.0, smooth((file.sea - bed) / DEEP)));
            bytes([colour.x, colour.y, colour.z, wet])
        };
        by_rows(host, self.rows, |z| (0..self.columns).map(|x| texel(x, z)).collect())
    }
}

/// How thick the cloud is over the whole sky, as `terrain.glsl` lays it out, and how thick its heart.
pub fn clouds(host: &Host, Land { file, .. }: &Land) -> Result<Vec<[u8; 4]>> {
    let noise = Fbm::<Perlin>::new(file.seed % (1 << 30)).set_octaves(5).set_persistence(0.56);
    let texel = |x: usize, z: usize| {
        let [x, z] = [x, z].map(|index| 2.0 * index as f64 / CLOUDS_SIDE as f64 - 1.0);
        // The layer is flat, so clouds crowd toward the horizon.
        let (rise, cover) = ((1.0 - x * x - z * z).max(0.0), 1.6 * file.clouds - 0.8);
        let thick = noise.get([x, 2.2 * z].map(|place| 1.7 * place / (0.1 + rise))) + cover;
        bytes([smooth(1.7 * thick) * smooth(6.0 * rise - 0.15), smooth(1.8 * thick - 0.45), 0.0, 1.0])
    };
    by_rows(host, CLOUDS_SIDE, |z| (0..CLOUDS_SIDE).map(|x| texel(x, z)).collect())
}
