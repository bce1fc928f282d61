//! The heights of the terrain `isles`, as a grid of small images that share their edges.

use anyhow::Result;
use image::{ImageBuffer, ImageFormat, Luma};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use std::io::Cursor;

const COLUMNS: u32 = 3;
const ROWS: u32 = 6;
/// The cells along a tile's side. Its image has one pixel more.
const CELLS: u32 = 64;
/// How many cells apart the islands are.
const WAVELENGTH: f64 = 70.0;
/// The land sinks into the sea over this many cells at the edge of the grid.
const COAST: f64 = 30.0;
/// Heights are rounded to this many counts, so that the files are small.
const GRAIN: u16 = 64;

pub struct Tile {
    column: u32,
    row: u32,
}

pub fn all() -> impl Iterator<Item = Tile> {
    (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Tile { column, row }))
}

impl Tile {
    pub fn file(&self) -> String {
        format!("isles/{}_{}.png", self.column, self.row)
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let noise = Fbm::<Perlin>::new(11).set_octaves(5).set_persistence(0.45);
        let image = ImageBuffer::from_fn(CELLS + 1, CELLS + 1, |x, y| {
            let across = self.column * CELLS + x;
            let down = self.row * CELLS + y;
            let to_edge = across.min(COLUMNS * CELLS - across).min(down).min(ROWS * CELLS - down);
            let land = 0.42 + 0.75 * noise.get([f64::from(across) / WAVELENGTH, f64::from(down) / WAVELENGTH]);
            let share = land.clamp(0.0, 1.0).powf(1.6) * (f64::from(to_edge) / COAST).min(1.0);
            Luma([(share * f64::from(u16::MAX)) as u16 / GRAIN * GRAIN])
        });
        let mut bytes = Vec::new();
        image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
        Ok(bytes)
    }
}
