//! What is done to heights, wherever they come from: cuts and terraces.

use crate::{
    file::{Cut, TerrainFile},
    height_field::{HeightField, lerp, smoothstep},
};
use noise::{NoiseFn, Perlin};
use sortie_sdk::{nalgebra::Vector2, prelude::*};

/// How many rows make a piece of work that is worth another thread's time.
const ROWS_A_JOB: usize = 32;
/// How many times a path's corners are cut off.
const SMOOTHINGS: u32 = 2;
/// A rim falls away over this many times its height.
const SKIRT_WIDTHS: f64 = 4.0;
/// The share of a slope that is worn into steps.
const TERRACE_WEAR: f64 = 0.7;
/// A cut's wall is terraced in full from one part in this many of its height.
const TERRACE_ONSET: f64 = 6.0;

/// One of the layers of noise by which a cut's walls wander.
struct Wander {
    /// In multiples of the cut's `ragged`.
    wavelength: f64,
    /// A share of the cut's `ragged`.
    weight: f64,
}

const WANDERS: [Wander; 3] = [
    Wander { wavelength: 3.7, weight: 0.42 },
    Wander { wavelength: 1.3, weight: 0.16 },
    Wander { wavelength: 0.45, weight: 0.05 },
];

/// Works out rows on the host's threads, and joins them.
pub fn by_rows<T: Send + Sync>(host: &Host, rows: usize, row: impl Fn(usize) -> Vec<T> + Sync) -> Result<Vec<T>> {
    let indices: Vec<usize> = (0..rows).collect();
    let jobs = host.parallel_runs(&indices, ROWS_A_JOB, |_, job| job.iter().copied().map(&row).collect::<Vec<_>>())?;
    let mut joined = Vec::with_capacity(jobs.iter().flatten().map(Vec::len).sum());
    for row in jobs.into_iter().flatten() {
        joined.extend(row);
    }
    Ok(joined)
}

/// A rectangle of a field's samples. Each pair is along X, and then along Z.
#[derive(Clone, Copy)]
pub struct Patch {
    /// How many samples the whole field has.
    pub whole: [usize; 2],
    pub first: [usize; 2],
    pub size: [usize; 2],
}

/// Makes a field of so many columns and rows. `shares` gives each row, as shares of the terrain's height.
pub fn make_field(
    host: &Host,
    file: &TerrainFile,
    columns: usize,
    rows: usize,
    shares: impl Fn(usize) -> Vec<f32> + Sync,
) -> Result<HeightField> {
    let all = Patch { whole: [columns, rows], first: [0, 0], size: [columns, rows] };
    Ok(HeightField::new(file, columns, make_samples(host, file, all, shares)?))
}

/// Makes the samples of a patch, in rows from the least Z. `shares` gives each of its rows, as for [`make_field`].
pub fn make_samples(
    host: &Host,
    file: &TerrainFile,
    patch: Patch,
    shares: impl Fn(usize) -> Vec<f32> + Sync,
) -> Result<Vec<u16>> {
    let Patch { whole: [all_columns, all_rows], first: [first_column, first_row], size: [columns, rows] } = patch;
    let paths: Vec<Vec<Vector>> = file.cut.iter().map(|cut| smoothed(&cut.value.path)).collect();
    let cell = file.width / (all_columns - 1) as f64;
    let noise = Perlin::new(file.seed);
    by_rows(host, rows, |index| {
        let mut row = Row {
            z: ((first_row + index) as f64 - (all_rows - 1) as f64 / 2.0) * cell,
            first_x: -file.width / 2.0 + first_column as f64 * cell,
            cell,
            heights: shares(index).into_iter().map(|share| f64::from(share) * file.height).collect(),
            terracing: vec![1.0; columns],
        };
        for (cut, path) in file.cut.iter().zip(&paths) {
            row.cut(&cut.value, path, &noise);
        }
        if file.terraces > 0.0 {
            row.terrace(file.terraces);
        }
        row.heights.iter().map(|height| (height / file.height * f64::from(u16::MAX) + 0.5) as u16).collect()
    })
}

/// A path with its corners cut off. Its ends stay where they are.
fn smoothed(path: &[Vector]) -> Vec<Vector> {
    let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Vec::new() };
    let mut path = path.to_vec();
    for _ in 0..SMOOTHINGS {
        let mut smoother = vec![first];
        for ends in path.windows(2) {
            smoother.push(ends[0].lerp(&ends[1], 0.25));
            smoother.push(ends[0].lerp(&ends[1], 0.75));
        }
        smoother.push(last);
        path = smoother;
    }
    path
}

/// A height, moved toward the nearer of the level steps that are so far apart.
fn terraced(height: f64, step: f64) -> f64 {
    let steps = height / step;
    let share = steps - steps.floor();
    (steps.floor() + smoothstep(2.0 * share - 0.5)) * step
}

/// The point of a cut's path that is nearest to a sample, seen from above.
#[derive(Clone, Copy)]
struct NearestOnPath {
    distance_squared: f64,
    /// The height of the cut's floor there.
    floor: f64,
}

/// One row of the grid.
struct Row {
    z: f64,
    /// The X of its first sample.
    first_x: f64,
    /// The gap between its samples.
    cell: f64,
    heights: Vec<f64>,
    /// How far each sample may be terraced, from 0 to 1. A cut's floor is not.
    terracing: Vec<f64>,
}

impl Row {
    fn x(&self, column: usize) -> f64 {
        self.first_x + column as f64 * self.cell
    }

    /// For each sample, the nearest point of a path, or `reach` if none is nearer. It is empty if none can be.
    fn nearest_on_path(&self, path: &[Vector], reach: f64) -> Vec<NearestOnPath> {
        let mut nearest = Vec::new();
        for ends in path.windows(2) {
            let from = ends[0];
            let to = ends[1];
            let low = from.inf(&to);
            let high = from.sup(&to);
            if !(low.z - reach..high.z + reach).contains(&self.z) {
                continue;
            }
            nearest.resize(self.heights.len(), NearestOnPath { distance_squared: reach * reach, floor: 0.0 });
            let column_at = |x: f64| ((x - self.first_x) / self.cell) as usize;
            let last_column = column_at(high.x + reach).min(nearest.len() - 1);
            let segment = to - from;
            let length_squared = segment.xz().norm_squared().max(1e-9);
            for (column, best) in nearest[..=last_column].iter_mut().enumerate().skip(column_at(low.x - reach)) {
                let offset = Vector2::new(self.x(column) - from.x, self.z - from.z);
                let share = (offset.dot(&segment.xz()) / length_squared).clamp(0.0, 1.0);
                let distance_squared = (offset - segment.xz() * share).norm_squared();
                if distance_squared < best.distance_squared {
                    *best = NearestOnPath { distance_squared, floor: -from.y - segment.y * share };
                }
            }
        }
        nearest
    }

    /// How far out a cut's wall has wandered at a sample, from 0 to `ragged`.
    fn wander(&self, column: usize, ragged: f64, noise: &Perlin) -> f64 {
        if ragged == 0.0 {
            return 0.0;
        }
        let mut share = 0.5;
        for Wander { wavelength, weight } in WANDERS {
            let wavelength = wavelength * ragged;
            share += weight * noise.get([self.x(column) / wavelength, self.z / wavelength]);
        }
        ragged * share.clamp(0.0, 1.0)
    }

    /// From its middle outward, a cut has a floor, a wall, and a skirt over which its rim falls away.
    fn cut(&mut self, cut: &Cut, path: &[Vector], noise: &Perlin) {
        let half_floor = cut.width / 2.0;
        let skirt = SKIRT_WIDTHS * cut.rim + 1.0;
        let reach = half_floor + cut.ragged + cut.wall + skirt;
        for (column, nearest) in self.nearest_on_path(path, reach).into_iter().enumerate() {
            if nearest.distance_squared >= reach * reach {
                continue;
            }
            let beyond_floor = nearest.distance_squared.sqrt() - half_floor - self.wander(column, cut.ragged, noise);
            let mut top = self.heights[column];
            if cut.rim > 0.0 {
                let short_of_rim = (nearest.floor + cut.rim - top).max(0.0);
                top += short_of_rim * smoothstep(1.0 - (beyond_floor - cut.wall) / skirt);
            }
            let share_of_wall = smoothstep(beyond_floor / cut.wall);
            self.heights[column] = lerp(nearest.floor, top, share_of_wall);
            self.terracing[column] = self.terracing[column].min(TERRACE_ONSET * share_of_wall);
        }
    }

    fn terrace(&mut self, step: f64) {
        for (height, share) in self.heights.iter_mut().zip(&self.terracing) {
            *height = lerp(*height, terraced(*height, step), TERRACE_WEAR * share);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heights across a cut along Z, at each 100 from its middle, through level ground.
    fn across_cut(ground: f64, rim: f64) -> Vec<f64> {
        let path = vec![Vector::new(0.0, -100.0, -5000.0), Vector::new(0.0, -100.0, 5000.0)];
        let cut = Cut { path, width: 200.0, wall: 200.0, rim, ragged: 0.0 };
        let mut row = Row { z: 0.0, first_x: 0.0, cell: 100.0, heights: vec![ground; 9], terracing: vec![1.0; 9] };
        row.cut(&cut, &smoothed(&cut.path), &Perlin::new(1));
        row.heights.iter().map(|height| height.round()).collect()
    }

    #[test]
    fn a_cut_has_a_level_floor_and_walls_that_rise_to_the_ground() {
        assert_eq!(across_cut(900.0, 0.0)[..5], [100.0, 100.0, 500.0, 900.0, 900.0]);
    }

    #[test]
    fn a_rim_raises_low_ground_and_falls_away_over_four_times_its_height() {
        let heights = across_cut(100.0, 100.0);
        assert_eq!([heights[3], heights[5], heights[7], heights[8]], [200.0, 150.0, 100.0, 100.0]);
    }

    #[test]
    fn a_smoothed_path_keeps_its_ends_and_one_point_makes_a_segment() {
        let corner = [Vector::zeros(), Vector::x(), Vector::x() + Vector::z()];
        let path = smoothed(&corner);
        assert_eq!([path[0], path[path.len() - 1]], [corner[0], corner[2]]);
        assert!(!path.contains(&corner[1]));
        assert!(smoothed(&[Vector::x()]).len() >= 2);
    }

    #[test]
    fn a_terrace_is_level_for_a_quarter_of_a_step_above_and_below() {
        assert_eq!([2750.0, 3250.0, 3500.0].map(|height| terraced(height, 1000.0)), [3000.0, 3000.0, 3500.0]);
    }
}
