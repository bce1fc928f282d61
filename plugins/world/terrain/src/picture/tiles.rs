//! Chooses the tiles to draw, and makes their triangles.
//!
//! A tile gives way to four finer ones near the camera. Toward the end of its range, each of a tile's odd corners
//! slides onto an even one, so by the time that it meets a coarser tile or becomes one, the two are the same shape.

use crate::height_field::HeightField;
use sortie_sdk::{paint::Camera, prelude::*};

/// The squares along a tile's side.
const SQUARES: i64 = 8;
/// The points along a tile's side.
const POINTS: usize = SQUARES as usize + 1;
/// The two triangles of a square, as offsets from its first point.
const SQUARE_INDICES: [usize; 6] = [0, 1, POINTS + 1, 0, POINTS + 1, POINTS];
/// The share of its range at which a tile starts to slide. With a detail of 6 or more, no finer tile touches it there.
const SLIDE_START: f64 = 0.75;
/// The most cells along the side of a square, so that the numbers of cells fit an `i64`.
const LARGEST_STRIDE: f64 = 1e9;

/// The ground that one frame draws.
#[derive(Default)]
pub struct Mesh {
    /// Each relative to the camera, along the world's axes.
    pub vertices: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Tile {
    /// The column of the field at which it starts.
    column: i64,
    /// The row of the field at which it starts.
    row: i64,
    /// The field's cells along the side of one of its squares. It is a power of two.
    stride: i64,
}

impl Tile {
    /// The field's cells along its side.
    fn cells(self) -> i64 {
        SQUARES * self.stride
    }

    /// One of its four quarters. `x` and `z` are each 0 or 1.
    fn quarter(self, x: i64, z: i64) -> Self {
        let half = self.cells() / 2;
        Self { column: self.column + x * half, row: self.row + z * half, stride: self.stride / 2 }
    }
}

impl Mesh {
    /// Becomes the ground that a camera sees, out to a distance. `detail` is the setting.
    pub fn rebuild(&mut self, field: &HeightField, camera: &Camera, detail: f64, far: f64) {
        self.vertices.clear();
        self.indices.clear();
        let position = camera.pose.position.na();
        let corner = field.corner() - position;
        let altitude = field.altitude(position).max(0.0);
        let mut tiler = Tiler { field, mesh: self, corner, altitude, view_sides: view_sides(camera), detail, far };

        // The coarsest tiles are as wide as the camera sees, so the one that it is over and the eight round it will do.
        let stride = ((far / field.cell / SQUARES as f64).clamp(1.0, LARGEST_STRIDE) as u64).next_power_of_two() as i64;
        let cells = SQUARES * stride;
        let own_tile = |corner: f64| i64::from((-corner / field.cell / cells as f64).floor() as i32);
        for right in [0, -1, 1] {
            for ahead in [0, -1, 1] {
                let column = (own_tile(corner.x) + right) * cells;
                let row = (own_tile(corner.z) + ahead) * cells;
                tiler.visit(Tile { column, row, stride });
            }
        }
    }
}

/// The inward normals of the four sides of a camera's view.
fn view_sides(camera: &Camera) -> [Vector; 4] {
    let across = 2.0 * camera.across;
    let down = 2.0 * camera.down;
    let sides = [[across, 0.0], [-across, 0.0], [0.0, down], [0.0, -down]];
    sides.map(|[x, y]| camera.pose.rotation.na() * Vector::new(x, y, 1.0))
}

/// Fills one frame's mesh. Its places are relative to the camera.
struct Tiler<'a> {
    field: &'a HeightField,
    mesh: &'a mut Mesh,
    /// Where the field's first sample is, at the height 0.
    corner: Vector,
    /// The camera's.
    altitude: f64,
    view_sides: [Vector; 4],
    detail: f64,
    far: f64,
}

impl Tiler<'_> {
    fn place(&self, column: i64, row: i64, height: f64) -> Vector {
        self.corner + Vector::new(column as f64 * self.field.cell, -height, row as f64 * self.field.cell)
    }

    fn surface_point(&self, column: i64, row: i64) -> Vector {
        self.place(column, row, self.field.surface_at(column, row))
    }

    /// It takes no notice of a point's own height, so that two tiles always agree on it.
    fn distance(&self, x: f64, z: f64) -> f64 {
        Vector::new(x, self.altitude, z).norm()
    }

    /// The distance out to which tiles of a stride are drawn.
    fn range(&self, stride: i64) -> f64 {
        self.detail * (SQUARES * stride) as f64 * self.field.cell
    }

    /// Whether the box between two corners is wholly beyond one side of the view.
    fn is_out_of_view(&self, low: &Vector, high: &Vector) -> bool {
        let furthest_inward = |side: &Vector| side.component_mul(low).sup(&side.component_mul(high)).sum();
        self.view_sides.iter().any(|side| furthest_inward(side) < 0.0)
    }

    /// Adds a tile, or if it is near, its quarters.
    fn visit(&mut self, tile: Tile) {
        let width = tile.cells() as f64 * self.field.cell;
        let low = self.place(tile.column, tile.row, self.field.highest);
        let high = low + Vector::new(width, self.field.highest, width);
        let distance = self.distance(0.0_f64.clamp(low.x, high.x), 0.0_f64.clamp(low.z, high.z));
        if distance > self.far || self.is_out_of_view(&low, &high) {
            return;
        }
        if tile.stride == 1 || distance >= self.range(tile.stride / 2) {
            self.add(tile);
            return;
        }
        // The nearest quarter goes first, so that what it hides is not shaded.
        let near_x = i64::from(low.x + width / 2.0 < 0.0);
        let near_z = i64::from(low.z + width / 2.0 < 0.0);
        for z in [near_z, 1 - near_z] {
            for x in [near_x, 1 - near_x] {
                self.visit(tile.quarter(x, z));
            }
        }
    }

    fn add(&mut self, tile: Tile) {
        let point = |x: usize, z: usize| {
            self.surface_point(tile.column + x as i64 * tile.stride, tile.row + z as i64 * tile.stride)
        };
        let points: [[Vector; POINTS]; POINTS] = std::array::from_fn(|z| std::array::from_fn(|x| point(x, z)));
        let is_all_beyond = |side: &Vector| points.as_flattened().iter().all(|point| side.dot(point) < 0.0);
        if self.view_sides.iter().any(is_all_beyond) {
            return;
        }
        let range = self.range(tile.stride);
        for z in 0..POINTS {
            for x in 0..POINTS {
                let index = self.mesh.vertices.len();
                let even_point = points[z - z % 2][x - x % 2];
                let slid = self.slid(points[z][x], even_point, range);
                self.mesh.vertices.push(slid.push(0.0).cast().into());
                let starts_square = x < POINTS - 1 && z < POINTS - 1;
                if starts_square {
                    self.mesh.indices.extend(SQUARE_INDICES.map(|offset| (index + offset) as u32));
                }
            }
        }
    }

    /// A point of a tile, moved toward the coarser tile's as it nears the end of its range.
    fn slid(&self, point: Vector, even_point: Vector, range: f64) -> Vector {
        let share = (self.distance(point.x, point.z) / range - SLIDE_START) / (1.0 - SLIDE_START);
        if share >= 1.0 { even_point } else { point + (even_point - point) * share.max(0.0) }
    }
}
