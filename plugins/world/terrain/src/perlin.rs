//! Heights from Perlin noise. Each octave is added on the coarsest grid that can hold it, and the grid is then doubled,
//! so the work is about one and a third lookups for each sample however many octaves there are.

use crate::{
    field::{Field, mix},
    file::TerrainFile,
    shaping,
};
use noise::{NoiseFn, Perlin};
use sortie_sdk::prelude::*;

/// The fewest cells to an octave's wavelength.
const CELLS_A_WAVE: f64 = 4.0;
const FEWEST_CELLS: usize = 8;
/// The first octave's share of the terrain's height.
const FIRST_OCTAVE: f64 = 0.3;

/// Shares of the terrain's height, in a square.
struct Grid {
    side: usize,
    values: Vec<f32>,
}

/// The cubic's value at a point of a line that has been doubled.
fn doubled(at: impl Fn(usize) -> f32, index: usize, count: usize) -> f32 {
    let before = index / 2;
    if index.is_multiple_of(2) {
        return at(before);
    }
    (9.0 * (at(before) + at(before + 1)) - at(before.saturating_sub(1)) - at((before + 2).min(count - 1))) / 16.0
}

impl Grid {
    /// A row of the next finer grid, with that grid's octave if it has one.
    fn finer_row(&self, file: &TerrainFile, row: usize) -> Vec<f32> {
        let (side, cells) = (self.side, 2 * (self.side - 1));
        let line: Vec<f32> = (0..side).map(|x| doubled(|z| self.values[z * side + x], row, side)).collect();
        let finer = (0..=cells).map(|x| doubled(|x| line[x], x, side));
        let cell = file.width / cells as f64;
        let wavelengths = std::iter::successors(Some(file.hills), |length| Some(length / 2.0));
        let Some(octave) = wavelengths.take_while(|&length| length >= CELLS_A_WAVE * cell).count().checked_sub(1)
        else {
            return finer.collect();
        };
        let weight = (0..octave).fold(FIRST_OCTAVE, |weight, _| weight * file.roughness);
        let (noise, step) = (Perlin::new(file.seed.wrapping_add(octave as u32)), cell / file.hills);
        let step = (0..octave).fold(step, |step, _| 2.0 * step);
        let roughened = finer.enumerate().map(|(column, value)| {
            // The noise's lattice is turned, so that it does not show as lines along the grid.
            let (x, z) = (column as f64 * step, row as f64 * step);
            let wave = noise.get([0.8 * x - 0.6 * z + 0.37, 0.6 * x + 0.8 * z + 0.71]);
            let wave = mix(wave, 0.6 - 1.7 * wave.abs(), if octave == 0 { 0.0 } else { file.ridges });
            // Low ground is smoother, as silt makes it.
            value + (wave * weight * (0.3 + 1.75 * f64::from(value).max(0.0))) as f32
        });
        roughened.collect()
    }
}

pub fn generate(host: &Host, file: &TerrainFile) -> Result<Field> {
    let cells = file.cells.next_power_of_two() as usize;
    let mut grid = Grid { side: FEWEST_CELLS / 2 + 1, values: vec![0.4; (FEWEST_CELLS / 2 + 1).pow(2)] };
    while 2 * (grid.side - 1) < cells {
        let side = 2 * grid.side - 1;
        grid = Grid { side, values: shaping::by_rows(host, side, |row| grid.finer_row(file, row))? };
    }
    shaping::finish(host, file, [cells + 1; 2], |row| grid.finer_row(file, row))
}
