//! What is done to heights, wherever they come from: cuts and terraces.

use crate::{
    field::{Field, mix, smooth},
    file::{Cut, TerrainFile},
};
use noise::{NoiseFn, Perlin};
use sortie_sdk::prelude::*;

/// How many rows are worth another thread's time.
const RUN: usize = 32;
/// A rim falls away over this many times its height.
const SKIRT: f64 = 4.0;
/// The share of a slope that is worn into steps.
const WEAR: f64 = 0.7;

/// Works out rows on the host's threads, and joins them.
pub fn by_rows<T: Send + Sync>(host: &Host, rows: usize, row: impl Fn(usize) -> Vec<T> + Sync) -> Result<Vec<T>> {
    let runs = host.parallel_runs(&vec![(); rows], RUN, |first, run| -> Vec<Vec<T>> {
        (first..first + run.len()).map(&row).collect()
    })?;
    let mut joined = Vec::with_capacity(runs.iter().flatten().map(Vec::len).sum());
    runs.into_iter().flatten().for_each(|mut row| joined.append(&mut row));
    Ok(joined)
}

/// A path with its corners cut off, twice over.
fn curved(path: &[Vector]) -> Vec<Vector> {
    (0..2).fold(path.to_vec(), |path, _| {
        let inner = path.windows(2).flat_map(|ends| [0.25, 0.75].map(|share| ends[0].lerp(&ends[1], share)));
        path.first().copied().into_iter().chain(inner).chain(path.last().copied()).collect()
    })
}

/// One row of the grid.
struct Row {
    z: f64,
    left: f64,
    cell: f64,
    heights: Vec<f64>,
    /// How far each may be terraced. A floor is not.
    freedom: Vec<f64>,
}

impl Row {
    /// For each sample within reach of a path, the square of its distance and the path's height there.
    fn survey(&self, path: &[Vector], reach: f64) -> Vec<(f64, f64)> {
        let mut nearest = Vec::new();
        for ends in path.windows(2) {
            let (from, way, low, high) = (ends[0], ends[1] - ends[0], ends[0].inf(&ends[1]), ends[0].sup(&ends[1]));
            if !(low.z - reach..high.z + reach).contains(&self.z) {
                continue;
            }
            nearest.resize(self.heights.len(), (reach * reach, 0.0));
            let [first, last] = [low.x - reach, high.x + reach].map(|x| ((x - self.left) / self.cell) as usize);
            let (flat, length) = (way.xz(), way.xz().norm_squared().max(1e-9));
            for (column, best) in nearest.iter_mut().enumerate().take(last.saturating_add(1)).skip(first) {
                let offset = Vector::new(self.left + column as f64 * self.cell - from.x, 0.0, self.z - from.z).xz();
                let share = (offset.dot(&flat) / length).clamp(0.0, 1.0);
                let gap = (offset - flat * share).norm_squared();
                if gap < best.0 {
                    *best = (gap, -from.y - way.y * share);
                }
            }
        }
        nearest
    }

    fn cut(&mut self, cut: &Cut, path: &[Vector], noise: &Perlin) {
        let (foot, skirt) = (cut.width / 2.0, SKIRT * cut.rim + 1.0);
        let reach = foot + cut.ragged + cut.wall + skirt;
        for (column, (gap, floor)) in self.survey(path, reach).into_iter().enumerate() {
            if gap >= reach * reach {
                continue;
            }
            let wave = |length: f64| noise.get([(self.left + column as f64 * self.cell) / length, self.z / length]);
            let wander = match cut.ragged {
                0.0 => 0.0,
                far => {
                    far * (0.5 + 0.42 * wave(3.7 * far) + 0.16 * wave(1.3 * far) + 0.05 * wave(0.45 * far))
                        .clamp(0.0, 1.0)
                }
            };
            let (out, ground) = (gap.sqrt() - foot - wander, self.heights[column]);
            let raised = (floor + cut.rim - ground).max(0.0) * smooth(1.0 - (out - cut.wall) / skirt);
            let climbed = smooth(out / cut.wall);
            self.heights[column] = mix(floor, ground + if cut.rim > 0.0 { raised } else { 0.0 }, climbed);
            self.freedom[column] = self.freedom[column].min(6.0 * climbed);
        }
    }
}

fn terraced(height: f64, step: f64) -> f64 {
    let steps = height / step;
    (steps.floor() + smooth(2.0 * (steps - steps.floor()) - 0.5)) * step
}

/// Makes a field of so many columns and rows, from each row's shares of the terrain's height.
pub fn finish(
    host: &Host,
    file: &TerrainFile,
    [columns, rows]: [usize; 2],
    shares: impl Fn(usize) -> Vec<f32> + Sync,
) -> Result<Field> {
    let cuts: Vec<_> = file.cut.iter().map(|cut| (&cut.value, curved(&cut.value.path))).collect();
    let (cell, noise) = (file.width / (columns - 1) as f64, Perlin::new(file.seed));
    let samples = by_rows(host, rows, |index| {
        let heights = shares(index).into_iter().map(|share| f64::from(share) * file.height).collect();
        let z = (index as f64 - (rows - 1) as f64 / 2.0) * cell;
        let mut row = Row { z, left: -file.width / 2.0, cell, heights, freedom: vec![1.0; columns] };
        cuts.iter().for_each(|(cut, path)| row.cut(cut, path, &noise));
        let worn = row.heights.iter().zip(&row.freedom).map(|(&height, freedom)| match file.terraces {
            0.0 => height,
            step => mix(height, terraced(height, step), WEAR * freedom),
        });
        worn.map(|height| (height / file.height * f64::from(u16::MAX) + 0.5) as u16).collect()
    })?;
    Ok(Field::new(file, columns, samples))
}
