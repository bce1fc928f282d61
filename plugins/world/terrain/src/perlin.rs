//! Heights from Perlin noise. Each octave is added on the coarsest grid that can hold it, and the grid is then doubled,
//! so the work is about one and a third lookups for each sample however many octaves there are.

use crate::{
    file::TerrainFile,
    height_field::{HeightField, lerp},
    shaping,
};
use noise::{NoiseFn, Perlin};
use sortie_sdk::prelude::*;

/// The fewest cells to an octave's wavelength.
const CELLS_A_WAVE: f64 = 4.0;
/// The cells along a side of the level grid that it all starts from.
const FIRST_CELLS: usize = 4;
/// That grid's share of the terrain's height.
const FIRST_LEVEL: f32 = 0.4;
/// The first octave's share of the terrain's height.
const FIRST_WEIGHT: f64 = 0.3;
/// The noise's lattice is turned by the angle of this cosine and sine, so that it does not show as lines along the grid.
const LATTICE_COSINE: f64 = 0.8;
const LATTICE_SINE: f64 = 0.6;
/// It is moved too, as the noise is zero on each point of its lattice.
const LATTICE_SHIFT_X: f64 = 0.37;
const LATTICE_SHIFT_Z: f64 = 0.71;
/// A ridge is the noise folded at zero, with its crest at this value.
const RIDGE_CREST: f64 = 0.6;
/// Its sides are this many times as steep as the noise.
const RIDGE_SLOPE: f64 = 1.7;
/// Low ground is smoother, as silt makes it. The lowest gets this share of an octave.
const LOWLAND_ROUGHNESS: f64 = 0.3;
/// The highest gets this much more.
const HIGHLAND_ROUGHNESS: f64 = 1.75;

pub fn generate(host: &Host, file: &TerrainFile) -> Result<HeightField> {
    let cells = file.cells.next_power_of_two() as usize;
    let first_side = FIRST_CELLS + 1;
    let mut grid = Grid { side: first_side, values: vec![FIRST_LEVEL; first_side * first_side] };
    // The last doubling is done row by row, as the field is made.
    while grid.finer_cells() < cells {
        let side = grid.finer_cells() + 1;
        grid = Grid { side, values: shaping::by_rows(host, side, |row| grid.finer_row(file, row))? };
    }
    shaping::make_field(host, file, cells + 1, cells + 1, |row| grid.finer_row(file, row))
}

/// Shares of the terrain's height, in a square.
struct Grid {
    /// The samples along a side.
    side: usize,
    values: Vec<f32>,
}

/// A sample of a line of so many, once a cubic has put a new one between each two.
fn doubled(sample: impl Fn(usize) -> f32, count: usize, index: usize) -> f32 {
    let before = index / 2;
    if index.is_multiple_of(2) {
        return sample(before);
    }
    let inner = sample(before) + sample(before + 1);
    (9.0 * inner - sample(before.saturating_sub(1)) - sample((before + 2).min(count - 1))) / 16.0
}

impl Grid {
    /// The cells along a side of the next finer grid.
    fn finer_cells(&self) -> usize {
        2 * (self.side - 1)
    }

    /// A row of the next finer grid, with that grid's octave if it has one.
    fn finer_row(&self, file: &TerrainFile, row: usize) -> Vec<f32> {
        let side = self.side;
        let cells = self.finer_cells();
        let line: Vec<f32> = (0..side).map(|x| doubled(|z| self.values[z * side + x], side, row)).collect();
        let mut values: Vec<f32> = (0..=cells).map(|column| doubled(|x| line[x], side, column)).collect();
        if let Some(octave) = Octave::finest_for(file, file.width / cells as f64) {
            for (column, value) in values.iter_mut().enumerate() {
                let roughness = LOWLAND_ROUGHNESS + HIGHLAND_ROUGHNESS * f64::from(*value).max(0.0);
                *value += (octave.wave(column, row) * octave.weight * roughness) as f32;
            }
        }
        values
    }
}

/// One layer of noise, on one grid.
struct Octave {
    noise: Perlin,
    /// Its share of the terrain's height.
    weight: f64,
    /// The share of its wavelength that one cell takes.
    waves_a_cell: f64,
    /// From 0 for rounded hills to 1 for sharp ridges.
    ridges: f64,
}

impl Octave {
    /// The finest that a grid with cells of this side can hold, if it can hold any.
    fn finest_for(file: &TerrainFile, cell: f64) -> Option<Self> {
        let shortest = CELLS_A_WAVE * cell;
        if file.hills < shortest {
            return None;
        }
        let mut number = 0;
        let mut wavelength = file.hills;
        let mut weight = FIRST_WEIGHT;
        let mut waves_a_cell = cell / file.hills;
        while wavelength / 2.0 >= shortest {
            number += 1;
            wavelength /= 2.0;
            weight *= file.roughness;
            waves_a_cell *= 2.0;
        }
        let ridges = if number == 0 { 0.0 } else { file.ridges };
        Some(Self { noise: Perlin::new(file.seed.wrapping_add(number)), weight, waves_a_cell, ridges })
    }

    /// Its value at a point of the grid, from about -1 to 1.
    fn wave(&self, column: usize, row: usize) -> f64 {
        let x = column as f64 * self.waves_a_cell;
        let z = row as f64 * self.waves_a_cell;
        let rounded = self.noise.get([
            LATTICE_COSINE * x - LATTICE_SINE * z + LATTICE_SHIFT_X,
            LATTICE_SINE * x + LATTICE_COSINE * z + LATTICE_SHIFT_Z,
        ]);
        lerp(rounded, RIDGE_CREST - RIDGE_SLOPE * rounded.abs(), self.ridges)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubling_a_line_keeps_its_samples_and_follows_a_cubic_between_them() {
        let cubes = [0.0, 1.0, 8.0, 27.0];
        assert_eq!(doubled(|index| cubes[index], 4, 4), 8.0);
        assert_eq!(doubled(|index| cubes[index], 4, 3), 1.5 * 1.5 * 1.5);
    }
}
