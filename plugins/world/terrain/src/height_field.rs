//! The ground's shape: a grid of heights, each cell of which is two triangles. Height is -Y.

use crate::{file::TerrainFile, grid::TileGrid};
use sortie_sdk::prelude::*;

/// Beyond its edge the ground settles to a plain, over this share of its width.
pub const MARGIN: f64 = 0.08;
/// A path is tested at this many points in each cell that it crosses.
const PROBES_A_CELL: f64 = 2.0;
/// The most points of one path that are tested, however long it is.
const MOST_PROBES: f64 = 4096.0;
/// The gap between the probes above and below the ground is halved this many times.
const BISECTIONS: u32 = 16;
/// A point further off than this many cells is taken to be that far, so that its cell's number fits an `i64`.
const FURTHEST_CELL: f64 = 1e15;

enum Samples {
    /// Rows along X, from the least Z.
    InMemory(Vec<u16>),
    Tiled(Box<TileGrid>),
}

pub struct HeightField {
    samples: Samples,
    pub columns: usize,
    pub rows: usize,
    /// The side of a cell.
    pub cell: f64,
    /// The height of one count of a sample.
    sample_unit: f64,
    /// The height up to which it is flooded.
    pub sea: f64,
    /// The height of the plain beyond its edge.
    pub plain: f64,
    /// The height of its highest land or water.
    pub highest: f64,
}

/// The triangle of ground at some place.
struct Facet {
    /// The height at that place.
    height: f64,
    /// How much it rises across a cell along X.
    rise_x: f64,
    /// How much it rises across a cell along Z.
    rise_z: f64,
}

/// Eases from 0 to 1 as its argument does.
pub fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The value that lies a share of the way from one to another.
pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

impl HeightField {
    pub fn new(file: &TerrainFile, columns: usize, samples: Vec<u16>) -> Self {
        let rows = samples.len() / columns;
        let sample_unit = file.height / f64::from(u16::MAX);
        let row_ends = samples.chunks(columns).flat_map(|row| [row[0], row[columns - 1]]);
        let mean_row_end = row_ends.map(f64::from).sum::<f64>() / (2 * rows) as f64;
        let highest_sample = samples.iter().copied().max().unwrap_or(0);
        Self {
            samples: Samples::InMemory(samples),
            columns,
            rows,
            cell: file.width / (columns - 1) as f64,
            sample_unit,
            sea: file.sea,
            plain: mean_row_end * sample_unit,
            highest: (f64::from(highest_sample) * sample_unit).max(file.sea),
        }
    }

    /// Not all of a grid is read, so its plain is as low, and its highest ground as high, as any can be.
    pub fn tiled(file: &TerrainFile, grid: TileGrid) -> Self {
        let columns = grid.across.samples();
        Self {
            columns,
            rows: grid.along.samples(),
            samples: Samples::Tiled(Box::new(grid)),
            cell: file.width / (columns - 1) as f64,
            sample_unit: file.height / f64::from(u16::MAX),
            sea: file.sea,
            plain: 0.0,
            highest: file.height.max(file.sea),
        }
    }

    pub fn grid(&self) -> Option<&TileGrid> {
        match &self.samples {
            Samples::InMemory(_) => None,
            Samples::Tiled(grid) => Some(grid),
        }
    }

    /// Where the first sample is, at the height 0.
    pub fn corner(&self) -> Vector {
        let from_middle = |count: usize| -0.5 * (count - 1) as f64 * self.cell;
        Vector::new(from_middle(self.columns), 0.0, from_middle(self.rows))
    }

    /// The height of land or sea bed at a point of the grid, which goes on for ever.
    #[inline]
    pub fn bed_at(&self, column: i64, row: i64) -> f64 {
        let nearest_column = column.clamp(0, self.columns as i64 - 1);
        let nearest_row = row.clamp(0, self.rows as i64 - 1);
        let sample = match &self.samples {
            Samples::InMemory(samples) => samples[nearest_row as usize * self.columns + nearest_column as usize],
            Samples::Tiled(grid) => grid.sample(nearest_column as usize, nearest_row as usize),
        };
        let height = f64::from(sample) * self.sample_unit;
        let cells_beyond = column.abs_diff(nearest_column).max(row.abs_diff(nearest_row));
        if cells_beyond == 0 {
            return height;
        }
        lerp(height, self.plain, smoothstep(cells_beyond as f64 / (MARGIN * self.columns as f64)))
    }

    /// The height of land or water at a point of the grid.
    #[inline]
    pub fn surface_at(&self, column: i64, row: i64) -> f64 {
        self.bed_at(column, row).max(self.sea)
    }

    fn facet(&self, x: f64, z: f64) -> Facet {
        let corner = self.corner();
        let in_cells = |offset: f64| (offset / self.cell).clamp(-FURTHEST_CELL, FURTHEST_CELL);
        let grid_x = in_cells(x - corner.x);
        let grid_z = in_cells(z - corner.z);
        let column = grid_x.floor() as i64;
        let row = grid_z.floor() as i64;
        let share_x = grid_x - grid_x.floor();
        let share_z = grid_z - grid_z.floor();

        // The cell's two triangles meet on the diagonal from its first corner to its last.
        let first = self.surface_at(column, row);
        let last = self.surface_at(column + 1, row + 1);
        let (rise_x, rise_z) = if share_x > share_z {
            let third = self.surface_at(column + 1, row);
            (third - first, last - third)
        } else {
            let third = self.surface_at(column, row + 1);
            (last - third, third - first)
        };
        Facet { height: first + rise_x * share_x + rise_z * share_z, rise_x, rise_z }
    }

    /// The height of land or water at a place.
    pub fn height(&self, x: f64, z: f64) -> f64 {
        self.facet(x, z).height
    }

    /// How far a point is above land or water.
    pub fn altitude(&self, point: Vector) -> f64 {
        -point.y - self.height(point.x, point.z)
    }

    /// Which way the ground under a point faces.
    pub fn normal(&self, point: Vector) -> Vector {
        let facet = self.facet(point.x, point.z);
        Vector::new(-facet.rise_x / self.cell, -1.0, -facet.rise_z / self.cell).normalize()
    }

    /// The share of a path at which it first comes within a height of the ground. One that starts there and climbs
    /// clear does not count.
    pub fn cast(&self, from: Vector, to: Vector, clearance: f64) -> Option<f64> {
        let lowest = -from.y.max(to.y);
        if lowest - clearance > self.highest {
            return None;
        }
        let is_clear = |share: f64| self.altitude(from.lerp(&to, share)) > clearance;
        let probes = (PROBES_A_CELL * (to - from).xz().norm() / self.cell).ceil().clamp(1.0, MOST_PROBES);
        let mut shares = (1..=probes as u32).map(|probe| f64::from(probe) / probes);
        let mut under = shares.find(|&share| !is_clear(share))?;
        let mut over = under - 1.0 / probes;
        for _ in 0..BISECTIONS {
            let middle = (over + under) / 2.0;
            if is_clear(middle) {
                over = middle;
            } else {
                under = middle;
            }
        }
        Some(over.max(0.0))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A square 2000 wide of three samples a side, which rises from 0 to 1000 toward +X. Its sea has this height.
    pub fn ramp(sea: f64) -> HeightField {
        let keys = Fields::default().with("width", 2000.0).with("height", 65_535.0).with("sea", sea);
        let file = TerrainFile::read(&Node::from_value("", &keys.into())).unwrap();
        HeightField::new(&file, 3, [0, 500, 1000].repeat(3))
    }

    #[test]
    fn the_ground_is_flat_between_its_samples_and_faces_away_from_its_rise() {
        let field = ramp(0.0);
        assert_eq!(field.height(-500.0, 250.0), 250.0);
        assert_eq!(field.altitude(Vector::new(250.0, -1000.0, -500.0)), 375.0);
        assert!((field.normal(Vector::zeros()) - Vector::new(-1.0, -2.0, 0.0).normalize()).norm() < 1e-12);
    }

    #[test]
    fn water_is_ground_and_far_beyond_the_edge_is_a_plain_at_the_mean_of_the_sides() {
        assert_eq!(ramp(300.0).height(-1000.0, 0.0), 300.0);
        assert_eq!(ramp(0.0).height(1e300, -1e9), 500.0);
    }

    #[test]
    fn a_level_path_meets_a_slope_where_that_is_its_clearance_below_it() {
        let at_750 = |x: f64| Vector::new(x, -750.0, 0.0);
        let share = |clearance: f64| ramp(0.0).cast(at_750(-1000.0), at_750(1000.0), clearance).unwrap();
        assert!((share(0.0) - 0.75).abs() < 1e-4);
        assert!((share(150.0) - 0.6).abs() < 1e-4);
        assert_eq!(ramp(0.0).cast(at_750(-1000.0), at_750(400.0), 0.0), None);
    }

    #[test]
    fn a_path_that_climbs_out_of_the_ground_does_not_meet_it() {
        assert_eq!(ramp(0.0).cast(Vector::y() * -400.0, Vector::y() * -900.0, 0.0), None);
    }
}
