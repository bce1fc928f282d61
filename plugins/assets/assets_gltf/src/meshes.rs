//! Vertices and triangles.

use crate::source::{self, Source, broken};
use gltf::mesh::Mode;
use sortie_sdk::{
    abi::host::model::{Surface, Vertex},
    nalgebra::Matrix3,
    prelude::*,
    units,
};
use std::sync::LazyLock;

/// The set of vertex colours that is paint: `COLOR_0`.
const PAINT: u32 = 0;
/// The set of vertex colours that is baked light: `COLOR_1`.
const BAKED_LIGHT: u32 = 1;

/// A mesh's triangles, with each point at `shape * point + offset`.
pub fn surfaces(source: &Source, mesh: &gltf::Mesh, shape: &Matrix3<f64>, offset: Vector) -> Result<RVec<Surface>> {
    let mut surfaces = RVec::new();
    for primitive in mesh.primitives() {
        if primitive.mode() == Mode::Triangles {
            surfaces.push(surface(source, &primitive, shape, offset)?);
        }
    }
    Ok(surfaces)
}

fn surface(source: &Source, primitive: &gltf::Primitive, shape: &Matrix3<f64>, offset: Vector) -> Result<Surface> {
    let reader = primitive.reader(|buffer| source.buffer(buffer));
    let points = reader.read_positions().ok_or_else(|| broken("a mesh in it has no points"))?;
    let vertex = |point| {
        let position = shape * source::position(point) + offset;
        Vertex { position: position.cast().into(), tint: [u8::MAX; 4], ..Vertex::default() }
    };
    let mut vertices: Vec<Vertex> = points.map(vertex).collect();

    let mut indices: Vec<u32> = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    if indices.iter().any(|&index| index as usize >= vertices.len()) {
        return Err(broken("a triangle in it has a corner that it lacks"));
    }
    let is_mirrored = shape.determinant() < 0.0;
    if is_mirrored {
        for corners in indices.chunks_exact_mut(3) {
            corners.reverse();
        }
    }

    let for_normals = shape.try_inverse().unwrap_or_default().transpose();
    let normals: Vec<Vector> = match reader.read_normals() {
        Some(normals) => normals.map(|normal| for_normals * source::direction(normal)).collect(),
        None => normals_of(&vertices, &indices),
    };
    for (vertex, normal) in vertices.iter_mut().zip(normals) {
        vertex.normal = normal.try_normalize(0.0).unwrap_or(Vector::z()).cast().into();
    }
    if let Some(uvs) = reader.read_tex_coords(0) {
        for (vertex, uv) in vertices.iter_mut().zip(uvs.into_f32()) {
            vertex.uv = uv;
        }
    }
    if let Some(colours) = reader.read_colors(PAINT) {
        for (vertex, colour) in vertices.iter_mut().zip(colours.into_rgba_u16()) {
            vertex.tint = to_srgb_bytes(colour);
        }
    }
    if let Some(colours) = reader.read_colors(BAKED_LIGHT) {
        for (vertex, colour) in vertices.iter_mut().zip(colours.into_rgba_u16()) {
            vertex.baked = to_srgb_bytes(colour);
        }
    }

    let plain_material = source.document.materials().len();
    let material = primitive.material().index().unwrap_or(plain_material) as u32;
    Ok(Surface { material, vertices: vertices.into(), indices: indices.into() })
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
fn to_srgb_bytes([red, green, blue, alpha]: [u16; 4]) -> [u8; 4] {
    /// How many linear levels share one entry of the table.
    const STEP: u16 = 16;
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let last = u16::MAX / STEP;
        let entry = |index: u16| (units::encoded(f32::from(index) / f32::from(last)) * 255.0).round() as u8;
        (0..=last).map(entry).collect()
    });
    let channel = |linear: u16| TABLE[usize::from(linear / STEP)];
    [channel(red), channel(green), channel(blue), (alpha >> 8) as u8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_the_light_is_188_in_srgb_and_opacity_stays_linear() {
        assert_eq!(to_srgb_bytes([0, 0x8000, 0xFFFF, 0x8000]), [0, 188, 255, 128]);
    }

    #[test]
    fn a_normal_points_to_the_side_from_which_its_triangle_is_anticlockwise() {
        let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        let vertices = corners.map(|position| Vertex { position, ..Vertex::default() });
        assert_eq!(normals_of(&vertices, &[0, 1, 2]), [Vector::z(); 3]);
        assert_eq!(normals_of(&vertices, &[2, 1, 0]), [-Vector::z(); 3]);
    }
}
