//! The part of the ground that the textures are baked for. That is all of it, but for a grid of tiles, whose chart
//! follows the camera.

use crate::{
    grid::{Axis, Tile, TileGrid},
    height_field::HeightField,
};
use image::RgbImage;
use sortie_sdk::prelude::*;

/// The most cells along a side of the textures. A finer terrain's skip samples.
const MOST_CELLS: usize = 2048;
/// A grid's chart reaches this many times as far as the camera sees.
const REACH: f64 = 1.4;
/// It is baked again once the camera has moved by this share of how far it sees, which is less than is to spare.
const DRIFT: f64 = 0.3;

/// The samples along X, or along Z, that become texels.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub first: usize,
    pub texels: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Chart {
    pub across: Span,
    pub along: Span,
    /// How many samples apart its texels are.
    pub stride: usize,
}

impl Chart {
    /// The chart for a camera at a position, that sees so far.
    pub fn round(field: &HeightField, camera: Vector, far: f64) -> Self {
        let side = if field.grid().is_some() { cells_across(field, far) } else { usize::MAX };
        let stride = (field.columns.max(field.rows) - 1).min(side).div_ceil(MOST_CELLS);
        let middle = (camera - field.corner()) / field.cell;
        let span = |samples: usize, middle: f64| {
            let all_texels = (samples - 1).div_ceil(stride) + 1;
            let texels = all_texels.min(side.div_ceil(stride).saturating_add(1));
            let first_texel = (middle / stride as f64 - texels as f64 / 2.0) as usize;
            Span { first: first_texel.min(all_texels - texels) * stride, texels }
        };
        Self { across: span(field.columns, middle.x), along: span(field.rows, middle.z), stride }
    }

    /// Whether it will still do where another would now be chosen.
    pub fn serves_for(&self, other: &Self, field: &HeightField, far: f64) -> bool {
        let moved = self.across.first.abs_diff(other.across.first).max(self.along.first.abs_diff(other.along.first));
        moved as f64 * field.cell <= DRIFT * far
    }

    /// Where its first texel is, at the height 0.
    pub fn corner(&self, field: &HeightField) -> Vector {
        field.corner() + Vector::new(self.across.first as f64, 0.0, self.along.first as f64) * field.cell
    }

    /// A pixel for each texel, from a grid's tiles of colour. Those of a tile that cannot be used are black.
    pub fn colours(&self, host: &Host, grid: &TileGrid, pattern: &Located<String>) -> RgbImage {
        let mut colours = RgbImage::new(self.across.texels as u32, self.along.texels as u32);
        let columns = self.texels_of(self.across, grid.across);
        let rows = self.texels_of(self.along, grid.along);
        for band in rows.chunk_by(|one, other| one.tile == other.tile) {
            for run in columns.chunk_by(|one, other| one.tile == other.tile) {
                match grid.read_image(pattern, Tile { column: run[0].tile, row: band[0].tile }) {
                    Ok(tile) => copy_texels(&tile.into_rgb8(), &mut colours, run, band),
                    Err(problem) => host.warn(problem),
                }
            }
        }
        colours
    }

    fn texels_of(&self, span: Span, axis: Axis) -> Vec<TexelSource> {
        let source = |texel: usize| {
            let sample = (span.first + texel * self.stride).min(axis.samples() - 1);
            TexelSource { texel: texel as u32, tile: axis.tile_of(sample), pixel: axis.pixel_of(sample) as u32 }
        };
        (0..span.texels).map(source).collect()
    }
}

/// How many cells a grid's chart has along a side.
pub fn cells_across(field: &HeightField, far: f64) -> usize {
    (2.0 * REACH * far / field.cell).ceil().max(2.0) as usize
}

/// Where a column or a row of texels comes from.
struct TexelSource {
    texel: u32,
    tile: usize,
    pixel: u32,
}

/// Rows count from the least Z, which is the bottom of both images.
fn copy_texels(tile: &RgbImage, colours: &mut RgbImage, columns: &[TexelSource], rows: &[TexelSource]) {
    for row in rows {
        let down = colours.height() - 1 - row.texel;
        for column in columns {
            colours.put_pixel(column.texel, down, *tile.get_pixel(column.pixel, tile.height() - 1 - row.pixel));
        }
    }
}
