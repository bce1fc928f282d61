//! Vertices and triangles.

use crate::{
    attributes::Attributes,
    materials::Placement,
    skins::Joints,
    source::{self, broken, index},
    transforms::Shape,
};
use gltf::mesh::Mode;
use sortie_sdk::{
    abi::host::model::{Surface, Vertex},
    nalgebra::Matrix3,
    prelude::*,
    units,
};
use std::sync::LazyLock;

/// The set of vertex colours that is paint.
const PAINT: &str = "COLOR_0";
/// The set of vertex colours that is baked light.
const BAKED_LIGHT: &str = "COLOR_1";
/// The game's own tool leaves out the normals of a mesh that is smooth wherever it shares a vertex.
const SMOOTHING_GENERATOR: &str = "sortie-content";

/// One of a mesh's primitives, as one node uses it.
pub struct Primitive<'a> {
    pub attributes: Attributes<'a>,
    pub mode: Mode,
    pub material: usize,
    /// The ways in which its material's pictures lie.
    pub placements: &'a [Placement],
    pub joints: Option<&'a Joints>,
}

impl Primitive<'_> {
    pub fn surface(&self, shape: &Shape) -> Result<Surface> {
        let normals = self.attributes.read::<3>("NORMAL")?;
        let mut vertices = self.placed_vertices(shape, normals.as_deref())?;
        self.paint(&mut vertices)?;
        let mut indices = self.triangles(shape)?;

        // For each of the surface's vertices, which of the file's it is.
        let mut origins: Vec<u32> = (0..vertices.len() as u32).collect();
        if normals.is_none() {
            // Such a mesh is flat shaded, so each triangle needs corners of its own.
            if !self.attributes.source.is_made_by(SMOOTHING_GENERATOR) {
                origins = indices;
                vertices = origins.iter().map(|&origin| vertices[origin as usize]).collect();
                indices = (0..vertices.len() as u32).collect();
            }
            let normals = normals_of(&vertices, &indices);
            for (vertex, normal) in vertices.iter_mut().zip(normals) {
                vertex.normal = unit(normal);
            }
        }
        let vertices = self.lay_pictures(vertices, &origins)?;
        Ok(Surface { material: self.material as u32, vertices: vertices.into(), indices: indices.into() })
    }

    /// White vertices in the part's frame.
    fn placed_vertices(&self, shape: &Shape, normals: Option<&[[f32; 3]]>) -> Result<Vec<Vertex>> {
        let points = self.attributes.read::<3>("POSITION")?.unwrap_or_default();
        let blends = self.joints.map(|joints| joints.blend(&self.attributes)).transpose()?;
        let for_rigid_normals = for_normals(shape);
        let mut vertices = Vec::with_capacity(points.len());
        for (index, point) in points.into_iter().enumerate() {
            let skinned = blends.as_ref().map(|blends| shape.after(&blends[index]));
            let Shape { linear, offset } = skinned.as_ref().unwrap_or(shape);
            let position = linear * source::position(point) + offset;
            let mut vertex = Vertex { position: position.cast().into(), tint: [u8::MAX; 4], ..Vertex::default() };
            if let Some(normals) = normals {
                let turn = skinned.as_ref().map_or(for_rigid_normals, for_normals);
                vertex.normal = unit(turn * source::direction(normals[index]));
            }
            vertices.push(vertex);
        }
        Ok(vertices)
    }

    fn paint(&self, vertices: &mut [Vertex]) -> Result {
        for (vertex, colour) in vertices.iter_mut().zip(self.attributes.read(PAINT)?.unwrap_or_default()) {
            vertex.tint = to_srgb_bytes(colour);
        }
        for (vertex, colour) in vertices.iter_mut().zip(self.attributes.read(BAKED_LIGHT)?.unwrap_or_default()) {
            vertex.baked = to_srgb_bytes(colour);
        }
        Ok(())
    }

    /// Three indices for each triangle, anticlockwise seen from the front.
    fn triangles(&self, shape: &Shape) -> Result<Vec<u32>> {
        let count = self.attributes.count;
        let listed = match index(&self.attributes.primitive["indices"]) {
            Some(accessor) => self.attributes.source.read_indices(accessor)?,
            None => (0..count as u32).collect(),
        };
        if listed.iter().any(|&index| index as usize >= count) {
            return Err(broken("a triangle in it has a corner that it lacks"));
        }
        let mut indices = triangle_list(self.mode, listed);
        if !indices.len().is_multiple_of(3) {
            return Err(broken("a mesh in it ends in part of a triangle"));
        }
        let is_skin_mirrored = self.joints.is_some_and(Joints::are_mirrored);
        if shape.is_mirrored() != is_skin_mirrored {
            for corners in indices.chunks_exact_mut(3) {
                corners.reverse();
            }
        }
        Ok(indices)
    }

    /// A copy of the vertices for each way in which a picture lies, with its `uv`.
    fn lay_pictures(&self, vertices: Vec<Vertex>, origins: &[u32]) -> Result<Vec<Vertex>> {
        let plain = [Placement::PLAIN];
        let mut copies = Vec::new();
        for placement in if self.placements.is_empty() { &plain } else { self.placements } {
            let name = format!("TEXCOORD_{}", placement.set);
            let uvs = self.attributes.read::<2>(&name)?;
            if uvs.is_none() && !self.placements.is_empty() {
                let cause = format!("a textured mesh has no {name}, so it is all one colour");
                self.attributes.source.warn(cause, "unwrap it, and export it with its UVs.");
            }
            for (vertex, &origin) in vertices.iter().zip(origins) {
                let uv = uvs.as_ref().map_or([0.0; 2], |uvs| uvs[origin as usize]);
                copies.push(Vertex { uv: placement.apply(uv), ..*vertex });
            }
        }
        Ok(copies)
    }
}

/// The triangles of a strip, a fan or a list.
fn triangle_list(mode: Mode, listed: Vec<u32>) -> Vec<u32> {
    if mode == Mode::Triangles {
        return listed;
    }
    let mut indices = Vec::new();
    for at in 0..listed.len().saturating_sub(2) {
        let corners = match mode {
            Mode::TriangleFan => [at + 1, at + 2, 0],
            _ => [at, at + 1 + at % 2, at + 2 - at % 2],
        };
        let [first, second, third] = corners.map(|corner| listed[corner]);
        // Strips are joined by triangles of no area.
        if first != second && second != third && third != first {
            indices.extend([first, second, third]);
        }
    }
    indices
}

fn for_normals(shape: &Shape) -> Matrix3<f64> {
    shape.linear.try_inverse().unwrap_or_default().transpose()
}

fn unit(normal: Vector) -> [f32; 3] {
    normal.try_normalize(0.0).unwrap_or(Vector::z()).cast().into()
}

/// For each vertex, the sum of the normals of its triangles, each weighted by its area.
fn normals_of(vertices: &[Vertex], indices: &[u32]) -> Vec<Vector> {
    let position = |index: u32| Vector::from(vertices[index as usize].position.map(f64::from));
    let mut normals = vec![Vector::zeros(); vertices.len()];
    for corners in indices.chunks_exact(3) {
        let first = position(corners[0]);
        let normal = (position(corners[1]) - first).cross(&(position(corners[2]) - first));
        for &corner in corners {
            normals[corner as usize] += normal;
        }
    }
    normals
}

/// A linear colour in sRGB. It uses a table, as a carrier has a million vertex colours.
fn to_srgb_bytes(colour: [f32; 4]) -> [u8; 4] {
    /// How many linear levels share one entry of the table.
    const STEP: u16 = 16;
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let last = u16::MAX / STEP;
        let entry = |index: u16| (units::encoded(f32::from(index) / f32::from(last)) * 255.0).round() as u8;
        (0..=last).map(entry).collect()
    });
    let [red, green, blue, alpha] = colour.map(|channel| (channel * f32::from(u16::MAX)).round() as u16);
    let channel = |linear: u16| TABLE[usize::from(linear / STEP)];
    [channel(red), channel(green), channel(blue), (alpha >> 8) as u8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_the_light_is_188_in_srgb_and_opacity_stays_linear() {
        assert_eq!(to_srgb_bytes([0.0, 0.5, 1.0, 0.5]), [0, 188, 255, 128]);
    }

    #[test]
    fn strips_and_fans_are_split_as_the_specification_says() {
        assert_eq!(triangle_list(Mode::TriangleStrip, vec![0, 1, 2, 3, 4]), [0, 1, 2, 1, 3, 2, 2, 3, 4]);
        assert_eq!(triangle_list(Mode::TriangleFan, vec![0, 1, 2, 3]), [1, 2, 0, 2, 3, 0]);
    }

    #[test]
    fn a_normal_points_to_the_side_from_which_its_triangle_is_anticlockwise() {
        let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        let vertices = corners.map(|position| Vertex { position, ..Vertex::default() });
        assert_eq!(normals_of(&vertices, &[0, 1, 2]), [Vector::z(); 3]);
        assert_eq!(normals_of(&vertices, &[2, 1, 0]), [-Vector::z(); 3]);
    }
}
