//! A quick search for where a ball meets a mesh.
//!
//! Parry tests each face whose box comes near the path, and most of those are misses. This rules a
//! face out first by its distance, and leaves only the rest to parry.

use parry3d::{
    bounding_volume::Aabb,
    math::{Pose, Vector},
    partitioning::BvhNode,
    query::{PointQuery, Ray, RayCast, ShapeCastHit, ShapeCastOptions, details::cast_shapes_support_map_support_map},
    shape::{Ball, TriMesh, Triangle},
};
use std::cell::Cell;

/// A face is only ruled out if a ball of this many times the radius would miss it, as parry's answers are not exact.
const SLACK: f32 = 1.02;
/// A ball is plainly leaving a face if at least this share of its speed takes it straight away.
const LEAVING: f32 = 0.02;
const MOST_ADVANCES: usize = 4;

/// Which face a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    First,
    /// It only matters whether there is one.
    Any,
}

/// Whether a ball might be stopped by a face before it has gone a share of its path.
///
/// The whole face is behind the plane through its nearest point, so the ball can safely be moved up to that plane.
fn may_touch(face: &Triangle, start: Vector, path: Vector, radius: f32, before: f32) -> bool {
    let reach = radius * SLACK;
    let mut share = 0.0;
    for _ in 0..MOST_ADVANCES {
        let middle = start + path * share;
        let (outward, distance) = (middle - face.project_local_point(middle, true).point).normalize_and_length();
        let closing = -outward.dot(path);
        if distance <= reach {
            // Nor is it stopped by a face that it starts in touch with, and is leaving.
            let is_leaving = share == 0.0 && distance > radius * (SLACK - 1.0) && closing < -LEAVING * path.length();
            return !is_leaving;
        }
        share += (distance - radius * (1.0 + SLACK) / 2.0) / closing;
        if closing <= 0.0 || share > before {
            return false;
        }
    }
    true
}

pub fn cast_ball(
    mesh: &TriMesh,
    start: Vector,
    path: Vector,
    radius: f32,
    options: ShapeCastOptions,
    wanted: Wanted,
) -> Option<ShapeCastHit> {
    let ball = Ball::new(radius);
    let pose = Pose::from_translation(start);
    let ray = Ray::new(start, path);
    let is_satisfied = Cell::new(false);
    let share_at_box = |node: &BvhNode, best: f32| {
        if is_satisfied.get() {
            return f32::MAX;
        }
        let widened = Aabb { mins: node.mins() - radius, maxs: node.maxs() + radius };
        widened.cast_local_ray(&ray, best, true).unwrap_or(f32::MAX)
    };
    let hit_on_face = |index: u32, best: f32| {
        let face = mesh.triangle(index);
        if is_satisfied.get() || !may_touch(&face, start, path, radius, best) {
            return None;
        }
        let hit = cast_shapes_support_map_support_map(&pose, path, &face, &ball, options)?;
        is_satisfied.set(wanted == Wanted::Any && hit.time_of_impact < best);
        Some(hit)
    };
    let (_, hit) = mesh.bvh().find_best(options.max_time_of_impact, share_at_box, hit_on_face)?;
    Some(hit)
}

#[test]
fn no_face_is_ruled_out_that_a_ball_comes_nearer_to_within_its_radius() {
    let mut random = sortie_sdk::prelude::Random(1);
    let mut point = || Vector::from_array([(); 3].map(|()| 3000.0 * random.signed() as f32));
    let mut ruled_out = 0;
    for _ in 0..2000 {
        let face = Triangle::new(point(), point(), point());
        let [start, path] = [point(), point()];
        if !may_touch(&face, start, path, 500.0, 1.0) {
            ruled_out += 1;
            let distance_at = |step: u8| face.distance_to_local_point(start + path * f32::from(step) / 50.0, true);
            assert!((0..=50).all(|step| distance_at(step) >= distance_at(0).min(500.0)));
        }
    }
    assert!(ruled_out > 1000);
}
