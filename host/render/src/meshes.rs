//! Models on the GPU.

use crate::{
    Resources,
    lighting::steady_lamps,
    opengl::{self, Handle, call},
};
use sortie_sdk::{
    abi::host::model::{Material, Vertex},
    prelude::*,
};

/// A vertex, and the light of its model's steady lamps.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct LitVertex(Vertex, [u8; 4]);

/// A run of a model's indices with one material.
pub struct Run {
    pub first: usize,
    pub count: usize,
    pub material: &'static Material,
    /// Its picture, and its light, normal and finish maps.
    pub maps: [Name; 4],
}

/// All of a model's meshes, in one pair of buffers.
pub struct Meshes {
    pub array: Handle,
    _buffers: [Handle; 2],
    /// How far each part reaches from its origin.
    pub radii: Vec<f32>,
    /// By part, then level.
    pub runs: Vec<Vec<Vec<Run>>>,
}

impl Meshes {
    pub fn new(model: &'static Model, resources: &dyn Resources) -> Self {
        let (mut vertices, mut indices, mut runs) = (Vec::new(), Vec::<u32>::new(), Vec::new());
        for (index, part) in model.parts.iter().enumerate() {
            let lamps = steady_lamps(model, index);
            let mut levels: Vec<Vec<Run>> = Vec::new();
            for level in &part.levels {
                let surfaces = level.surfaces.iter().map(|surface| {
                    let (material, first) = (&model.materials[surface.material as usize], indices.len());
                    indices.extend(surface.indices.iter().map(|index| index + vertices.len() as u32));
                    vertices.extend(surface.vertices.iter().map(|vertex| LitVertex(*vertex, lamps(vertex))));
                    let maps = [&material.texture, &material.light_map, &material.normal_map, &material.finish_map]
                        .map(|name| resources.intern(name));
                    Run { first, count: surface.indices.len(), material, maps }
                });
                levels.push(surfaces.collect());
            }
            runs.push(levels);
        }
        let (array, buffers) = (Handle::vertex_array(), [Handle::buffer(), Handle::buffer()]);
        call!(BindVertexArray(array.0));
        buffers[0].fill(gl::ARRAY_BUFFER, &vertices, gl::STATIC_DRAW);
        buffers[1].fill(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
        let colour = (4, gl::UNSIGNED_BYTE);
        opengl::attributes(
            0,
            size_of::<LitVertex>(),
            0,
            0,
            &[(3, gl::FLOAT), (3, gl::FLOAT), (2, gl::FLOAT), colour, colour, colour],
        );
        let radii = model
            .parts
            .iter()
            .map(|part| part.bounds.min.na().abs().sup(&part.bounds.max.na().abs()).norm() as f32)
            .collect();
        Self { array, _buffers: buffers, radii, runs }
    }

    /// Those that every renderer draws.
    pub fn textures(&self) -> impl Iterator<Item = Name> {
        self.runs.iter().flatten().flatten().flat_map(|run| [run.maps[0], run.maps[1]])
    }
}
