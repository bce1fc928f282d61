//! Bakes the ground's textures, which `shaders/terrain.glsl` reads: its paint, its relief and its shadows.

use super::chart::Chart;
use crate::{
    file::TerrainFile,
    height_field::{HeightField, lerp, smoothstep},
    shaping::by_rows,
};
use image::RgbImage;
use sortie_sdk::prelude::*;

/// The most texels along a side of the shadows that fall on ships.
const MOST_SHADOW_TEXELS: usize = 1025;
/// A shadow's edge is this many texels deep.
pub const PENUMBRA: f32 = 0.9;
/// The top of the shadow where nothing has cast one yet. Differences of it stay finite.
const NO_SHADOW: f32 = f32::MIN / 4.0;

/// A valley is measured against the ground this many texels away.
const VALLEY_TEXELS: usize = 14;
/// The share of the sky that level ground sees.
const LEVEL_OPENNESS: f64 = 0.85;
/// What a valley's floor loses of that, for each unit of its sides' slope.
const OPENNESS_A_SLOPE: f64 = 0.9;
const LEAST_OPENNESS: f64 = 0.4;

/// A gully is measured against the ground this many texels away.
const GULLY_TEXELS: usize = 4;
/// How fast the colour of high ground comes in with height, and how much of that does not show.
const HIGHLAND_GAIN: f64 = 2.4;
const HIGHLAND_THRESHOLD: f64 = 0.1;
/// How much a gully's slope takes from that.
const GULLY_GAIN: f64 = 2.5;
/// Ground starts to be cliff at the slope of this cosine.
const CLIFF_COSINE: f64 = 0.94;
/// How fast it does so as the cosine falls.
const CLIFF_GAIN: f64 = 5.0;

/// Water is wholly its own colour from this deep.
const DEEP_WATER: f64 = 900.0;
/// The shore goes from dry to wet over this much height.
const SHORE_HEIGHT: f64 = 0.2 * DEEP_WATER;
/// The shallowest water has this share of its own colour.
const SHALLOW_TINT: f64 = 0.55;

/// Red, green, blue and alpha.
pub type Texel = [u8; 4];

/// A texel of four shares from 0 to 1.
pub fn to_texel(shares: [f64; 4]) -> Texel {
    shares.map(|share| (share * 255.0 + 0.5) as u8)
}

/// The heights of land and sea bed, one for each texel.
pub struct TexelGrid {
    pub columns: usize,
    pub rows: usize,
    /// The side of a texel.
    pub texel: f64,
    sea: f32,
    highest: f32,
    beds: Vec<f32>,
}

/// What the hills do to the sun, at one texel. Each is a share of 255.
#[derive(Clone, Copy, Default)]
pub struct Shade {
    /// How much of it reaches the ground.
    light: u8,
    /// The height below which it is hidden, beside the highest ground's.
    top: u8,
}

/// A picture of the heights below which the sun is hidden.
pub struct ShadowTops {
    pub width: u32,
    pub height: u32,
    pub texels: Vec<Texel>,
}

/// The heights of land or water on four sides of a texel.
struct Neighbours {
    left: f64,
    right: f64,
    behind: f64,
    ahead: f64,
}

/// The grid as a set of lines that lie across the sun's light.
struct SunLines {
    /// The sun's direction across the lines, and along them.
    sun_across: f64,
    sun_along: f64,
    count: usize,
    /// The texels in each.
    length: usize,
    /// How far apart, in the list of texels, two lines are, and two texels of a line.
    line_stride: usize,
    texel_stride: usize,
}

impl TexelGrid {
    pub fn new(field: &HeightField, chart: &Chart) -> Self {
        let Chart { across, along, stride } = *chart;
        let mut beds = Vec::with_capacity(across.texels * along.texels);
        for row in (along.first..).step_by(stride).take(along.texels) {
            let columns = (across.first..).step_by(stride).take(across.texels);
            beds.extend(columns.map(|column| field.bed_at(column as i64, row as i64) as f32));
        }
        Self {
            columns: across.texels,
            rows: along.texels,
            texel: field.cell * stride as f64,
            sea: field.sea as f32,
            highest: field.highest as f32,
            beds,
        }
    }

    fn index(&self, x: usize, z: usize) -> usize {
        z * self.columns + x
    }

    /// The height of land or water at a texel.
    fn surface(&self, x: usize, z: usize) -> f64 {
        self.beds[self.index(x, z)].max(self.sea).into()
    }

    fn neighbours(&self, x: usize, z: usize, texels_away: usize) -> Neighbours {
        Neighbours {
            left: self.surface(x.saturating_sub(texels_away), z),
            right: self.surface((x + texels_away).min(self.columns - 1), z),
            behind: self.surface(x, z.saturating_sub(texels_away)),
            ahead: self.surface(x, (z + texels_away).min(self.rows - 1)),
        }
    }

    fn normal(&self, x: usize, z: usize) -> Vector {
        let Neighbours { left, right, behind, ahead } = self.neighbours(x, z, 1);
        Vector::new(left - right, -2.0 * self.texel, behind - ahead).normalize()
    }

    /// How far the ground about a texel rises above it, as a slope.
    fn hollowness(&self, x: usize, z: usize, texels_away: usize) -> f64 {
        let Neighbours { left, right, behind, ahead } = self.neighbours(x, z, texels_away);
        let mean = (left + right + behind + ahead) / 4.0;
        (mean - self.surface(x, z)) / (texels_away as f64 * self.texel)
    }

    fn lines_across(&self, sun: Vector) -> SunLines {
        let Self { columns, rows, .. } = *self;
        if sun.x.abs() > sun.z.abs() {
            SunLines {
                sun_across: sun.x,
                sun_along: sun.z,
                count: columns,
                length: rows,
                line_stride: 1,
                texel_stride: columns,
            }
        } else {
            SunLines {
                sun_across: sun.z,
                sun_along: sun.x,
                count: rows,
                length: columns,
                line_stride: columns,
                texel_stride: 1,
            }
        }
    }

    /// Each texel's shade. The top of the shadow is carried away from the sun, line by line.
    pub fn shade(&self, sun: Vector) -> Vec<Shade> {
        let lines = self.lines_across(sun);
        let run = lines.sun_across.abs().max(1e-6);
        let drop_a_line = (-sun.y / run * self.texel) as f32;
        let texels_aside_a_line = (lines.sun_along.abs() / run) as f32;
        let mut shade = vec![Shade::default(); self.beds.len()];
        let mut last_tops = vec![NO_SHADOW; lines.length];
        let mut tops = last_tops.clone();
        for from_sun in 0..lines.count {
            let line = if lines.sun_across > 0.0 { lines.count - 1 - from_sun } else { from_sun };
            for along in 0..lines.length {
                let sunward =
                    if lines.sun_along > 0.0 { (along + 1).min(lines.length - 1) } else { along.saturating_sub(1) };
                let top =
                    last_tops[along] + (last_tops[sunward] - last_tops[along]) * texels_aside_a_line - drop_a_line;
                let index = line * lines.line_stride + along * lines.texel_stride;
                let height = self.beds[index].max(self.sea);
                let light = 1.0 - (top - height) / (PENUMBRA * self.texel as f32);
                shade[index] = Shade { light: (255.0 * light) as u8, top: (255.0 * top / self.highest) as u8 };
                tops[along] = top.max(height);
            }
            std::mem::swap(&mut last_tops, &mut tops);
        }
        shade
    }

    pub fn shadow_tops(&self, shade: &[Shade]) -> ShadowTops {
        let stride = self.columns.max(self.rows).div_ceil(MOST_SHADOW_TEXELS);
        let mut texels = Vec::new();
        for row in shade.chunks(self.columns).step_by(stride) {
            texels.extend(row.iter().step_by(stride).map(|shade| [shade.top; 4]));
        }
        ShadowTops { width: self.columns.div_ceil(stride) as u32, height: self.rows.div_ceil(stride) as u32, texels }
    }

    fn bake(&self, host: &Host, texel: impl Fn(usize, usize) -> Texel + Sync) -> Result<Vec<Texel>> {
        by_rows(host, self.rows, |z| (0..self.columns).map(|x| texel(x, z)).collect())
    }

    /// The X and Z of each texel's normal, its sunlight, and how much of the sky it sees.
    pub fn relief(&self, host: &Host, shade: &[Shade]) -> Result<Vec<Texel>> {
        self.bake(host, |x, z| {
            let normal = self.normal(x, z);
            let sunlight = f64::from(shade[self.index(x, z)].light) / 255.0;
            let openness = LEVEL_OPENNESS - OPENNESS_A_SLOPE * self.hollowness(x, z, VALLEY_TEXELS);
            to_texel([0.5 + normal.x / 2.0, 0.5 + normal.z / 2.0, sunlight, openness.max(LEAST_OPENNESS)])
        })
    }

    /// Each texel's colour, and how much of it is water.
    pub fn paint(&self, host: &Host, file: &TerrainFile, colours: Option<&RgbImage>) -> Result<Vec<Texel>> {
        self.bake(host, |x, z| {
            let dry_colour = match colours {
                Some(image) => self.colour_from_image(image, x, z),
                None => self.colour_from_shape(file, x, z),
            };
            let depth = file.sea - f64::from(self.beds[self.index(x, z)]);
            let wetness = if file.sea > 0.0 { smoothstep(0.5 + depth / SHORE_HEIGHT) } else { 0.0 };
            let tint = lerp(SHALLOW_TINT, 1.0, smoothstep(depth / DEEP_WATER));
            let colour = dry_colour.lerp(&file.sea_colour, wetness * tint);
            to_texel([colour.x, colour.y, colour.z, wetness])
        })
    }

    fn colour_from_image(&self, image: &RgbImage, x: usize, z: usize) -> Vector {
        let across = x * (image.width() as usize - 1) / (self.columns - 1);
        let down = (self.rows - 1 - z) * (image.height() as usize - 1) / (self.rows - 1);
        Vector::from(image.get_pixel(across as u32, down as u32).0.map(f64::from)) / 255.0
    }

    /// The colour of low ground gathers in gullies too.
    fn colour_from_shape(&self, file: &TerrainFile, x: usize, z: usize) -> Vector {
        let above_sea = f64::from(self.beds[self.index(x, z)]) - file.sea;
        let by_height = HIGHLAND_GAIN * above_sea / file.height - HIGHLAND_THRESHOLD;
        let highland = smoothstep(by_height - GULLY_GAIN * self.hollowness(x, z, GULLY_TEXELS));
        let cliff = smoothstep(CLIFF_GAIN * (CLIFF_COSINE + self.normal(x, z).y));
        file.low_colour.lerp(&file.high_colour, highland).lerp(&file.cliff_colour, cliff)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_under_a_sun_at_45_degrees_shades_as_far_as_it_is_high_on_its_far_side() {
        let row = [0.0, 0.0, 0.0, 0.0, 0.0, 300.0, 0.0];
        let grid = TexelGrid { columns: 7, rows: 2, texel: 100.0, sea: 0.0, highest: 300.0, beds: row.repeat(2) };
        let shade = grid.shade(Vector::new(1.0, -1.0, 0.0).normalize());
        let is_lit: Vec<bool> = shade[..7].iter().map(|shade| shade.light > 128).collect();
        assert_eq!(is_lit, [true, true, true, false, false, true, true]);
    }
}
