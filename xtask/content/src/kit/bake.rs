//! Turns faces into triangles, and works out the shade and the baked light at each corner.

use super::{Colour, Face, Material, Model, V, facing, v};
use parry3d::{
    math::Vector,
    query::{Ray, RayCast},
    shape::TriMesh,
};

const RAYS: usize = 40;
/// What is left of a corner's colour when it is wholly enclosed.
const DARKEST: f32 = 0.42;

#[derive(Clone, Copy)]
pub struct Corner {
    pub position: V,
    pub normal: V,
    pub uv: [f32; 2],
    pub tint: Colour,
    pub baked: Colour,
}

/// A face's corners, with a middle one if it needs it, and its triangles.
fn triangulate(face: &Face) -> (Vec<V>, Vec<[usize; 3]>) {
    match face.corners.len() {
        3 => (face.corners.clone(), vec![[0, 1, 2]]),
        4 => (face.corners.clone(), vec![[0, 1, 2], [0, 2, 3]]),
        count => (
            [&face.corners[..], &[face.centre()]].concat(),
            (0..count).map(|at| [at, (at + 1) % count, count]).collect(),
        ),
    }
}

pub struct LightBaker<'a> {
    model: &'a Model,
    /// Whatever casts shade. Parts that move or hide cast none.
    solid: Option<TriMesh>,
}

fn vector(from: V) -> Vector {
    Vector::new(from.x, from.y, from.z)
}

impl<'a> LightBaker<'a> {
    pub fn new(model: &'a Model) -> Self {
        let fixed =
            model.parts.iter().filter(|part| part.track.is_none() && !part.hidden).flat_map(|part| &part.shape.0);
        Self::shaded_by(model, fixed)
    }

    /// One for which only these faces cast shade.
    pub fn shaded_by(model: &'a Model, fixed: impl Iterator<Item = &'a Face>) -> Self {
        let mut points = Vec::new();
        let mut triangles = Vec::new();
        for (corners, own) in
            fixed.filter(|face| face.paint.material.is_solid() && face.paint.material.is_lit()).map(triangulate)
        {
            triangles.extend(own.iter().map(|triangle| triangle.map(|corner| (points.len() + corner) as u32)));
            points.extend(corners.into_iter().map(vector));
        }
        Self { model, solid: TriMesh::new(points, triangles).ok() }
    }

    fn hit(&self, from: V, toward: V, reach: f32) -> Option<f32> {
        self.solid.as_ref()?.cast_local_ray(&Ray::new(vector(from), vector(toward)), reach, true)
    }

    /// How much of the sky a point sees, from 0 to 1.
    fn openness(&self, from: V, normal: V) -> f32 {
        let outward = facing(normal);
        let reach = 0.4 * self.model.tile;
        let open = |ray: usize| {
            let radius = ((ray as f32 + 0.5) / RAYS as f32).sqrt();
            let (sine, cosine) = (ray as f32 * 2.399_963).sin_cos();
            let toward = outward * v(radius * cosine, radius * sine, (1.0 - radius * radius).sqrt());
            self.hit(from, toward, reach).map_or(1.0, |distance| distance / reach)
        };
        (0..RAYS).map(open).sum::<f32>() / RAYS as f32
    }

    fn light(&self, from: V, normal: V, openness: f32) -> Colour {
        let mut light = V::from(self.model.ambient) * openness;
        for flood in &self.model.floods {
            let toward = (flood.at - from).normalize();
            let distance = (flood.at - from).norm();
            let strength = (0.8 * toward.dot(&normal) + 0.2).max(0.0) * (1.0 - distance / flood.reach).max(0.0).powi(2);
            if strength > 0.0 {
                light += V::from(flood.colour)
                    * strength
                    * if self.hit(from, toward, distance * 0.97).is_some() { 0.3 } else { 1.0 };
            }
        }
        light.map(|channel| channel.min(1.0)).into()
    }

    fn projected(&self, point: V, face: &Face) -> [f32; 2] {
        let share = match face.paint.material {
            Material::Stripes => 0.05,
            Material::Machinery | Material::Cells => 0.5,
            Material::Rock => 1.6,
            _ => 1.0,
        };
        let point = point / (self.model.tile * share);
        [[point.z, -point.y], [point.z, point.x], [point.x, -point.y]][face.normal().iamax()]
    }

    pub fn bake(&self, face: &Face) -> (Vec<Corner>, Vec<[usize; 3]>) {
        let (points, triangles) = triangulate(face);
        let corner = |(index, position): (usize, V)| {
            let normal = face.normals.get(index).copied().unwrap_or_else(|| face.normal());
            let uv = face.uvs.get(index).copied().unwrap_or_else(|| self.projected(position, face));
            if !face.paint.material.is_lit() {
                return Corner { position, normal, uv, tint: face.paint.colour, baked: [0.0; 3] };
            }
            // A flat face's corner is often buried in whatever the face runs into, so look from a little way in.
            let inset = if face.normals.is_empty() { 0.12 } else { 0.0 };
            let from = position.lerp(&face.centre(), inset) + normal * 0.002 * self.model.tile;
            let openness = self.openness(from, normal);
            let paint = V::from(face.paint.colour).component_mul(&V::from((self.model.stain)(position)));
            let tint = (paint * (DARKEST + (1.0 - DARKEST) * openness)).into();
            Corner { position, normal, uv, tint, baked: self.light(from, normal, openness) }
        };
        (points.into_iter().enumerate().map(corner).collect(), triangles)
    }
}
