//! The ground's shape: a grid of heights, each cell of which is two triangles. Height is -Y.

use crate::file::TerrainFile;
use sortie_sdk::prelude::*;

/// Beyond its edge the ground settles to a plain, over this share of its width.
pub const MARGIN: f64 = 0.08;
/// The most points of one way that are tested, however long it is.
const MOST_PROBES: f64 = 4096.0;

pub struct Field {
    /// Rows along X, from the least Z.
    samples: Vec<u16>,
    pub columns: usize,
    pub rows: usize,
    /// The side of a cell.
    pub cell: f64,
    /// The height of one count of a sample.
    unit: f64,
    pub sea: f64,
    pub plain: f64,
    pub highest: f64,
}

/// Eases from 0 to 1 as its argument does.
pub fn smooth(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

impl Field {
    pub fn new(file: &TerrainFile, columns: usize, samples: Vec<u16>) -> Self {
        let (rows, unit) = (samples.len() / columns, file.height / f64::from(u16::MAX));
        let ends = samples.chunks(columns).flat_map(|row| [row[0], row[columns - 1]]);
        let plain = ends.map(f64::from).sum::<f64>() / (2 * rows) as f64 * unit;
        let highest = (f64::from(samples.iter().copied().max().unwrap_or(0)) * unit).max(file.sea);
        Self { samples, columns, rows, cell: file.width / (columns - 1) as f64, unit, sea: file.sea, plain, highest }
    }

    /// The X and Z of the first sample.
    pub fn corner(&self) -> [f64; 2] {
        [self.columns, self.rows].map(|count| -0.5 * (count - 1) as f64 * self.cell)
    }

    /// The height of land or sea bed at a point of the grid, which goes on for ever.
    #[inline]
    pub fn bed(&self, column: i64, row: i64) -> f64 {
        let (x, z) = (column.clamp(0, self.columns as i64 - 1), row.clamp(0, self.rows as i64 - 1));
        let edge = f64::from(self.samples[z as usize * self.columns + x as usize]) * self.unit;
        match column.abs_diff(x).max(row.abs_diff(z)) {
            0 => edge,
            beyond => mix(edge, self.plain, smooth(beyond as f64 / (MARGIN * self.columns as f64))),
        }
    }

    /// The height of land or water at a point of the grid.
    #[inline]
    pub fn at(&self, column: i64, row: i64) -> f64 {
        self.bed(column, row).max(self.sea)
    }

    /// The height at a place, and how much it rises for each unit of X and of Z.
    fn facet(&self, x: f64, z: f64) -> (f64, [f64; 2]) {
        let [left, near] = self.corner();
        let [x, z] = [x - left, z - near].map(|offset| (offset / self.cell).clamp(-1e15, 1e15));
        let (column, row, across, along) = (x.floor() as i64, z.floor() as i64, x - x.floor(), z - z.floor());
        let (first, last) = (self.at(column, row), self.at(column + 1, row + 1));
        let rises = if across > along {
            let third = self.at(column + 1, row);
            [third - first, last - third]
        } else {
            let third = self.at(column, row + 1);
            [last - third, third - first]
        };
        (first + rises[0] * across + rises[1] * along, rises.map(|rise| rise / self.cell))
    }

    pub fn height(&self, x: f64, z: f64) -> f64 {
        self.facet(x, z).0
    }

    pub fn altitude(&self, point: Vector) -> f64 {
        -point.y - self.height(point.x, point.z)
    }

    /// Which way the ground under a point faces.
    pub fn normal(&self, point: Vector) -> Vector {
        let [x, z] = self.facet(point.x, point.z).1;
        Vector::new(-x, -1.0, -z).normalize()
    }

    /// The share of a way at which it first comes within a height of the ground. One that starts there and climbs
    /// clear does not count.
    pub fn cast(&self, from: Vector, to: Vector, clearance: f64) -> Option<f64> {
        if -from.y.max(to.y) - clearance > self.highest {
            return None;
        }
        let is_clear = |share: f64| self.altitude(from.lerp(&to, share)) > clearance;
        let probes = (2.0 * (to - from).xz().norm() / self.cell).ceil().clamp(1.0, MOST_PROBES);
        let mut under = (1..=probes as u32).map(|probe| f64::from(probe) / probes).find(|&share| !is_clear(share))?;
        let mut over = under - 1.0 / probes;
        for _ in 0..16 {
            let middle = (over + under) / 2.0;
            *if is_clear(middle) { &mut over } else { &mut under } = middle;
        }
        Some(over.max(0.0))
    }
}
