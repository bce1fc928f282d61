//! Between the world and the screen.

use egui::{Painter, Pos2, Stroke, Vec2, pos2};
use sortie_sdk::{
    libm,
    math::{locate, seen_from},
    paint::Camera,
    prelude::*,
};
use std::f64::consts::TAU;

/// Nothing nearer than this is drawn.
const NEAR: f64 = 10.0;
/// A line is cut off where it is this many times as far to the side as it is ahead.
const WIDEST_SLOPE: f64 = 3.0;
const CIRCLE_PIECES: u32 = 64;

pub struct Ray {
    pub origin: Vector,
    /// Its length is 1.
    pub direction: Vector,
}

impl Ray {
    /// Where it meets a plane, if it does.
    pub fn meets(&self, point: Vector, normal: Vector) -> Option<Vector> {
        let distance = (point - self.origin).dot(&normal) / self.direction.dot(&normal);
        (distance.is_finite() && distance > 0.0).then(|| self.origin + self.direction * distance)
    }

    /// The point of a line that it comes nearest to, unless it runs along that.
    pub fn nearest_on(&self, point: Vector, axis: Vector) -> Option<Vector> {
        let cosine = self.direction.dot(&axis);
        let apart = self.origin - point;
        let sine_squared = 1.0 - cosine * cosine;
        (sine_squared > 1e-4)
            .then(|| point + axis * (apart.dot(&axis) - cosine * apart.dot(&self.direction)) / sine_squared)
    }
}

#[derive(Clone, Copy)]
pub struct Lens {
    pub eye: Place,
    /// The points that a slope of 1 is from the screen's middle.
    focal_length: f64,
    middle: Pos2,
}

impl Lens {
    pub fn new(camera: &Camera, screen: Vec2) -> Self {
        Self {
            eye: camera.pose.na(),
            focal_length: camera.down * f64::from(screen.y),
            middle: (screen / 2.0).to_pos2(),
        }
    }

    fn flatten(&self, seen: Vector) -> Pos2 {
        let on_screen = seen * self.focal_length / seen.z;
        pos2(self.middle.x + on_screen.x as f32, self.middle.y + on_screen.y as f32)
    }

    pub fn project(&self, point: Vector) -> Option<Pos2> {
        let seen = seen_from(&self.eye, point);
        (seen.z > NEAR).then(|| self.flatten(seen))
    }

    pub fn ray(&self, at: Pos2) -> Ray {
        let offset = at - self.middle;
        let direction = Vector::new(offset.x.into(), offset.y.into(), self.focal_length).normalize();
        Ray { origin: self.eye.translation.vector, direction: self.eye.rotation * direction }
    }

    pub fn distance_to(&self, point: Vector) -> f64 {
        (point - self.eye.translation.vector).norm()
    }

    /// How many units a point of the screen covers, at a place.
    pub fn units_a_point(&self, at: Vector) -> f64 {
        self.distance_to(at).max(NEAR) / self.focal_length
    }

    /// Whether any of a sphere may be on the screen.
    pub fn may_see(&self, centre: Vector, radius: f64) -> bool {
        let seen = seen_from(&self.eye, centre);
        let slope = f64::from(self.middle.x.max(self.middle.y)) / self.focal_length;
        seen.x.abs().max(seen.y.abs()) - 2.0 * radius < (seen.z + radius) * slope
    }

    /// The part of a line that is in front of the camera.
    pub fn segment(&self, from: Vector, to: Vector) -> Option<[Pos2; 2]> {
        let mut ends = [from, to].map(|end| seen_from(&self.eye, end));
        let sides: [fn(&Vector) -> f64; 5] = [
            |seen| seen.z - NEAR,
            |seen| seen.z * WIDEST_SLOPE - seen.x,
            |seen| seen.z * WIDEST_SLOPE + seen.x,
            |seen| seen.z * WIDEST_SLOPE - seen.y,
            |seen| seen.z * WIDEST_SLOPE + seen.y,
        ];
        for side in sides {
            let [first, second] = [side(&ends[0]), side(&ends[1])];
            if first < 0.0 && second < 0.0 {
                return None;
            }
            if first < 0.0 || second < 0.0 {
                ends[usize::from(second < 0.0)] = ends[0].lerp(&ends[1], first / (first - second));
            }
        }
        Some(ends.map(|end| self.flatten(end)))
    }

    pub fn draw_path(&self, painter: &Painter, points: &[Vector], stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        for ends in points.windows(2).filter_map(|pair| self.segment(pair[0], pair[1])) {
            painter.line_segment(ends, stroke);
        }
    }

    /// How far a point of the screen is from a path.
    pub fn gap(&self, at: Pos2, points: &[Vector]) -> f32 {
        let gap = |[from, to]: [Pos2; 2]| {
            let share = ((at - from).dot(to - from) / (to - from).length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
            at.distance(from.lerp(to, share))
        };
        points.windows(2).filter_map(|pair| self.segment(pair[0], pair[1])).map(gap).fold(f32::INFINITY, f32::min)
    }

    /// The point that is so far to the right of another, as the camera sees it.
    pub fn right_of(&self, point: Vector, distance: f64) -> Vector {
        locate(&place(point, self.eye.rotation), Vector::x() * distance)
    }
}

/// The closed path of an ellipse with these two half-axes.
pub fn ellipse(centre: Vector, one: Vector, other: Vector) -> Vec<Vector> {
    let angles = (0..=CIRCLE_PIECES).map(|piece| TAU * f64::from(piece) / f64::from(CIRCLE_PIECES));
    angles.map(|angle| centre + one * libm::cos(angle) + other * libm::sin(angle)).collect()
}

/// The closed path of a circle round one of the world's axes.
pub fn ring(centre: Vector, axis: usize, radius: f64) -> Vec<Vector> {
    ellipse(centre, Vector::ith((axis + 1) % 3, radius), Vector::ith((axis + 2) % 3, radius))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_through_where_a_far_off_point_is_drawn_finds_that_point() {
        let far = Vector::new(1e11, 0.0, -1e11);
        let eye = look_at(far + Vector::new(300.0, -4000.0, -9000.0), far, Rotation::identity());
        let lens = Lens::new(&Camera { pose: eye.abi(), down: 0.8, ..Camera::default() }, egui::vec2(1280.0, 720.0));
        let point = far + Vector::new(1500.0, 0.0, 700.0);
        let ray = lens.ray(lens.project(point).unwrap());
        assert!((ray.meets(far, Vector::y()).unwrap() - point).norm() < 0.1);
        assert!((ray.nearest_on(point - Vector::x() * 900.0, Vector::x()).unwrap() - point).norm() < 0.1);
    }
}
