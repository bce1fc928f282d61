//! Chooses the tiles to draw, and makes their triangles.
//!
//! A tile gives way to four finer ones near the camera. Toward the end of its range, each of a tile's odd corners
//! slides onto an even one, so by the time that it meets a coarser tile or becomes one, the two are the same shape.

use crate::field::Field;
use sortie_sdk::{paint::Camera, prelude::*};

/// The cells along a tile's side.
const SIDE: i64 = 8;
/// The share of its range at which a tile starts to change. With a detail of 6 or more, no finer tile touches it there.
const SLIDING: f64 = 0.75;

#[derive(Default)]
pub struct Mesh {
    /// Each relative to the camera, along the world's axes.
    pub vertices: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
}

struct Tiler<'a> {
    field: &'a Field,
    mesh: &'a mut Mesh,
    /// The grid's first point, from the camera.
    corner: Vector,
    altitude: f64,
    /// The inward normals of the view's four sides.
    sides: [Vector; 4],
    detail: f64,
    far: f64,
}

impl Tiler<'_> {
    fn point(&self, column: i64, row: i64) -> Vector {
        let Field { cell, .. } = self.field;
        self.corner + Vector::new(column as f64 * cell, -self.field.at(column, row), row as f64 * cell)
    }

    /// It takes no notice of a point's own height, so that two tiles always agree on it.
    fn distance(&self, x: f64, z: f64) -> f64 {
        Vector::new(x, self.altitude, z).norm()
    }

    fn range(&self, stride: i64) -> f64 {
        self.detail * (SIDE * stride) as f64 * self.field.cell
    }

    fn visit(&mut self, [column, row]: [i64; 2], stride: i64) {
        let (cell, width) = (self.field.cell, (SIDE * stride) as f64 * self.field.cell);
        let low = self.corner + Vector::new(column as f64 * cell, -self.field.highest, row as f64 * cell);
        let high = low + Vector::new(width, self.field.highest, width);
        let gap = self.distance(0.0_f64.clamp(low.x, high.x), 0.0_f64.clamp(low.z, high.z));
        let is_outside = |side: &Vector| side.component_mul(&low).sup(&side.component_mul(&high)).sum() < 0.0;
        if gap > self.far || self.sides.iter().any(is_outside) {
            return;
        }
        if stride == 1 || gap >= self.range(stride / 2) {
            return self.lay([column, row], stride);
        }
        // The nearest quarter goes first, so that what it hides is not shaded.
        let [x, z] = [low.x, low.z].map(|edge| i64::from(edge + width / 2.0 < 0.0));
        for [x, z] in [[x, z], [1 - x, z], [x, 1 - z], [1 - x, 1 - z]] {
            self.visit([column + x * SIDE * stride / 2, row + z * SIDE * stride / 2], stride / 2);
        }
    }

    fn lay(&mut self, [column, row]: [i64; 2], stride: i64) {
        const POINTS: usize = SIDE as usize + 1;
        let points: [[Vector; POINTS]; POINTS] = std::array::from_fn(|z| {
            std::array::from_fn(|x| self.point(column + x as i64 * stride, row + z as i64 * stride))
        });
        if self.sides.iter().any(|side| points.as_flattened().iter().all(|point| side.dot(point) < 0.0)) {
            return;
        }
        let (first, range) = (self.mesh.vertices.len(), self.range(stride));
        for (z, x) in (0..POINTS).flat_map(|z| (0..POINTS).map(move |x| (z, x))) {
            let (own, even) = (points[z][x], points[z & !1][x & !1]);
            let share = (self.distance(own.x, own.z) / range - SLIDING) / (1.0 - SLIDING);
            let slid = if share >= 1.0 { even } else { own + (even - own) * share.max(0.0) };
            self.mesh.vertices.push(slid.push(0.0).cast().into());
            if x.max(z) < POINTS - 1 {
                let corners = [0, 1, POINTS + 1, 0, POINTS + 1, POINTS];
                self.mesh.indices.extend(corners.map(|corner| (first + z * POINTS + x + corner) as u32));
            }
        }
    }
}

impl Mesh {
    /// Becomes the ground that a camera sees, out to a distance.
    pub fn cover(&mut self, field: &Field, camera: &Camera, detail: f64, far: f64) {
        self.vertices.clear();
        self.indices.clear();
        let (eye, [left, near]) = (camera.pose.position.na(), field.corner());
        let (across, down) = (2.0 * camera.across, 2.0 * camera.down);
        let sides = [(across, 0.0), (-across, 0.0), (0.0, down), (0.0, -down)]
            .map(|(x, y)| camera.pose.rotation.na() * Vector::new(x, y, 1.0));
        let (corner, altitude) = (Vector::new(left, 0.0, near) - eye, field.altitude(eye).max(0.0));
        let stride = ((far / field.cell / SIDE as f64).clamp(1.0, 1e9) as u64).next_power_of_two() as i64;
        let [x, z] = [corner.x, corner.z].map(|edge| (-edge / field.cell / (SIDE * stride) as f64).floor() as i32);
        let mut tiler = Tiler { field, mesh: self, corner, altitude, sides, detail, far };
        for (right, ahead) in [0, -1, 1].into_iter().flat_map(|right| [0, -1, 1].map(|ahead| (right, ahead))) {
            tiler.visit([i64::from(x) + right, i64::from(z) + ahead].map(|tile| tile * SIDE * stride), stride);
        }
    }
}
