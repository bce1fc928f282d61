//! The faces of capital ships. Work on them is in f32, in the frame of the part.

use crate::{
    ball_cast::{self, Wanted},
    box_tree::{to_f32, to_f64},
};
use parry3d::{
    math::{Pose, Vector as VectorF32},
    query::{PointQuery, Ray, RayCast, ShapeCastOptions, cast_shapes},
    shape::{Ball, TriMesh},
};
use sortie_sdk::{
    abi::host::model::{Blend, Part},
    math::{Extent, locate, seen_from},
    prelude::*,
};
use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

/// A part's box is widened by this, so that rounding cannot cut a path off short of a face.
const BOX_MARGIN: f64 = 1.0;

/// A model's solid parts.
pub struct Shape {
    model: &'static Model,
    /// For each part, its faces. They are sorted out when something first comes near them.
    meshes: Vec<OnceLock<Option<TriMesh>>>,
    is_quick: bool,
}

/// The shapes that have been asked for, by the names of their models.
pub struct ShapeCache {
    shapes: BTreeMap<Name, Arc<Shape>>,
    /// Whether a ball is only tested against the faces that it might touch.
    is_quick: bool,
}

impl ShapeCache {
    pub fn new(is_quick: bool) -> Self {
        Self { shapes: BTreeMap::new(), is_quick }
    }

    pub fn get(&mut self, model: &'static Model) -> Arc<Shape> {
        self.shapes.entry(model.name).or_insert_with(|| Arc::new(Shape::new(model, self.is_quick))).clone()
    }
}

/// Where something touches a part, in the model's frame.
pub struct Touch {
    pub part: usize,
    /// A share of a path, or a distance.
    pub along: f64,
    pub at: Vector,
    pub normal: Vector,
}

/// Where a path meets a mesh, in the mesh's frame.
struct MeshHit {
    share: f32,
    at: Vector,
    /// It faces the path.
    normal: Vector,
}

fn cast_ray(mesh: &TriMesh, start: Vector, path: Vector) -> Option<MeshHit> {
    let hit = mesh.cast_local_ray_and_get_normal(&Ray::new(to_f32(start), to_f32(path)), 1.0, false)?;
    let normal = to_f64(hit.normal);
    Some(MeshHit {
        share: hit.time_of_impact,
        at: start + path * f64::from(hit.time_of_impact),
        normal: normal * -normal.dot(&path).signum(),
    })
}

/// What is sent along a path.
#[derive(Clone, Copy)]
pub struct Probe {
    /// With none, it is a ray.
    pub radius: f64,
    pub wanted: Wanted,
}

fn cast_ball(mesh: &TriMesh, start: Vector, path: Vector, probe: Probe, is_quick: bool) -> Option<MeshHit> {
    let [start, path] = [start, path].map(to_f32);
    let radius = probe.radius as f32;
    let options = ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(1.0) };
    let hit = if is_quick {
        ball_cast::cast_ball(mesh, start, path, radius, options, probe.wanted)?
    } else {
        let pose = Pose::from_translation(start);
        cast_shapes(&Pose::IDENTITY, VectorF32::ZERO, mesh, &pose, path, &Ball::new(radius), options).ok()??
    };
    Some(MeshHit { share: hit.time_of_impact, at: to_f64(hit.witness1), normal: to_f64(hit.normal1) })
}

fn widened(bounds: Extent, by: f64) -> Extent {
    Extent { min: bounds.min.add_scalar(-by), max: bounds.max.add_scalar(by) }
}

impl Shape {
    fn new(model: &'static Model, is_quick: bool) -> Self {
        Self { model, meshes: model.parts.iter().map(|_| OnceLock::new()).collect(), is_quick }
    }

    fn mesh(&self, part: usize) -> Option<&TriMesh> {
        self.meshes[part].get_or_init(|| self.opaque_faces(&self.model.parts[part])).as_ref()
    }

    /// The faces of a part's finest level that cannot be seen through.
    fn opaque_faces(&self, part: &Part) -> Option<TriMesh> {
        let mut corners = Vec::new();
        let mut triangles = Vec::new();
        for surface in &part.levels.first()?.surfaces {
            let material = self.model.materials.get(surface.material as usize);
            if material.is_some_and(|material| material.blend != Blend::OPAQUE) {
                continue;
            }
            let first_corner = corners.len() as u32;
            corners.extend(surface.vertices.iter().map(|vertex| VectorF32::from_array(vertex.position)));
            let (own_triangles, _) = surface.indices.as_chunks::<3>();
            triangles.extend(own_triangles.iter().map(|triangle| triangle.map(|corner| first_corner + corner)));
        }
        TriMesh::new(corners, triangles).ok()
    }

    /// Where a ball that goes from one point of the model's frame to another first touches the part at `frame`.
    pub fn cast(&self, part: usize, frame: &Place, from: Vector, to: Vector, probe: Probe) -> Option<Touch> {
        let radius = probe.radius;
        let from = seen_from(frame, from);
        let to = seen_from(frame, to);
        // Cut down to the part's box first, a path of any length keeps its precision.
        let bounds = widened(self.model.parts[part].bounds.na(), radius + BOX_MARGIN);
        let [enters, leaves] = bounds.crossing(from, to)?;
        let start = from.lerp(&to, enters);
        let path = (to - from) * (leaves - enters);
        let mesh = self.mesh(part)?;
        let hit = if radius == 0.0 {
            cast_ray(mesh, start, path)?
        } else {
            cast_ball(mesh, start, path, probe, self.is_quick)?
        };
        Some(Touch {
            part,
            along: enters + (leaves - enters) * f64::from(hit.share),
            at: locate(frame, hit.at),
            normal: frame.rotation * hit.normal.try_normalize(1e-6)?,
        })
    }

    /// The nearest point of the part at `frame` to a point of the model's frame, if it is within a distance.
    pub fn nearest(&self, part: usize, frame: &Place, point: Vector, within: f64) -> Option<Touch> {
        let local_point = seen_from(frame, point);
        let bounds = self.model.parts[part].bounds.na();
        let nearest_in_box = local_point.sup(&bounds.min).inf(&bounds.max);
        if (nearest_in_box - local_point).norm() > within {
            return None;
        }
        let projection = self.mesh(part)?.project_local_point(to_f32(local_point), false);
        let at = locate(frame, to_f64(projection.point));
        let distance = (point - at).norm();
        let normal = (point - at).try_normalize(1e-6).unwrap_or(-Vector::y());
        (distance <= within).then_some(Touch { part, along: distance, at, normal })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A triangle in the plane where Z is 0, round the origin.
    fn triangle() -> TriMesh {
        let corners = [[-100.0, -100.0, 0.0], [100.0, -100.0, 0.0], [0.0, 100.0, 0.0]];
        TriMesh::new(corners.map(VectorF32::from_array).into(), vec![[0, 1, 2]]).unwrap()
    }

    #[test]
    fn a_face_stops_a_ray_from_either_side_and_its_normal_faces_the_ray() {
        for direction in [Vector::z(), -Vector::z()] {
            let hit = cast_ray(&triangle(), direction * -10.0, direction * 40.0).unwrap();
            assert!((hit.share - 0.25).abs() < 1e-6);
            assert!((hit.normal.normalize() + direction).norm() < 1e-6);
        }
    }

    #[test]
    fn a_ball_stops_its_radius_short_of_a_face() {
        for is_quick in [false, true] {
            let probe = Probe { radius: 10.0, wanted: Wanted::First };
            let hit = cast_ball(&triangle(), Vector::z() * -30.0, Vector::z() * 40.0, probe, is_quick).unwrap();
            assert!((hit.share - 0.5).abs() < 1e-3);
            assert!(hit.at.norm() < 0.1);
        }
    }
}
