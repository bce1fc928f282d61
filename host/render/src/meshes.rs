//! Models on the GPU. Their shaders' inputs are in `mesh_inputs.glsl`.

use crate::{
    Resources,
    lighting::SteadyLamps,
    opengl::{Attribute, Gl, InstancedMesh, Vertex},
};
use sortie_sdk::{
    abi::host::model::{self, Material, Part},
    prelude::*,
    render::material::MaterialExtras,
};
use std::ops::Range;

/// The texture units for a material's maps.
pub const MAP_UNITS: Range<u32> = 0..4;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MeshVertex {
    /// Its position, normal, place in the texture, tint and baked light.
    vertex: model::Vertex,
    /// The light of its model's steady lamps.
    lamp_light: [u8; 4],
}

impl Vertex for MeshVertex {
    const ATTRIBUTES: &[Attribute] =
        &[Attribute::Vec3, Attribute::Vec3, Attribute::Vec2, Attribute::Rgba8, Attribute::Rgba8, Attribute::Rgba8];
}

/// A vertex's places in its light map, normal map and finish map, in a model whose maps do not all lie alike.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MapPlaces([[f32; 2]; 3]);

impl Vertex for MapPlaces {
    const ATTRIBUTES: &[Attribute] = &[Attribute::Vec2; 3];
}

/// One copy of a mesh.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    /// Three rows of a matrix from the part's frame into the camera's.
    pub rows: [[f32; 4]; 3],
    pub tint: [f32; 4],
}

impl Vertex for Instance {
    const ATTRIBUTES: &[Attribute] = &[Attribute::Vec4; 4];
}

impl Instance {
    /// Where its origin is, in the camera's frame.
    pub fn position(&self) -> [f32; 3] {
        self.rows.map(|[_, _, _, translation]| translation)
    }

    /// How far its origin is ahead of the camera.
    pub fn depth(&self) -> f32 {
        let [_, _, depth] = self.position();
        depth
    }
}

/// The interned names of a material's pictures. One that it lacks is none.
#[derive(Clone, Copy, Default)]
pub struct Maps {
    pub picture: Name,
    pub light: Name,
    pub normal: Name,
    pub finish: Name,
}

/// Triangles of one material.
pub struct Surface {
    /// Which of the model's indices are its own.
    pub indices: Range<usize>,
    pub material: &'static Material,
    pub extras: MaterialExtras,
    pub maps: Maps,
}

struct PartMeshes {
    /// How far it reaches from its origin.
    radius: f32,
    /// The surfaces of each level of detail.
    levels: Vec<Vec<Surface>>,
}

/// All of a model's meshes, in one pair of buffers.
pub struct ModelMeshes {
    pub triangles: InstancedMesh<MeshVertex, Instance, MapPlaces>,
    parts: Vec<PartMeshes>,
}

/// Gathers a model's surfaces into one list of vertices and one of indices.
struct MeshBuilder<'a> {
    model: &'static Model,
    resources: &'a dyn Resources,
    vertices: Vec<MeshVertex>,
    /// As far as the last vertex that needs them.
    map_places: Vec<MapPlaces>,
    indices: Vec<u32>,
}

impl MeshBuilder<'_> {
    fn add_part(&mut self, index: usize, part: &Part) -> PartMeshes {
        let lamps = SteadyLamps::new(self.model, index);
        let mut levels = Vec::new();
        for level in &part.levels {
            levels.push(level.surfaces.iter().map(|surface| self.add_surface(surface, &lamps)).collect());
        }
        let bounds = part.bounds.na();
        let farthest_corner = bounds.min.abs().sup(&bounds.max.abs());
        PartMeshes { radius: farthest_corner.norm() as f32, levels }
    }

    fn add_surface(&mut self, surface: &model::Surface, lamps: &SteadyLamps) -> Surface {
        let first_index = self.indices.len();
        let first_vertex = self.vertices.len() as u32;
        self.indices.extend(surface.indices.iter().map(|index| first_vertex + index));
        for vertex in &surface.vertices {
            self.vertices.push(MeshVertex { vertex: *vertex, lamp_light: lamps.light_on(vertex) });
        }

        let material = &self.model.materials[surface.material as usize];
        let extras = MaterialExtras::read(&material.extras);
        if extras.vertex_copies() > 1 {
            self.map_places.resize(first_vertex as usize, MapPlaces::default());
            self.add_map_places(&surface.vertices, &extras);
        }
        let maps = Maps {
            picture: self.resources.intern(&material.texture),
            light: self.resources.intern(&material.light_map),
            normal: self.resources.intern(&material.normal_map),
            finish: self.resources.intern(&material.finish_map),
        };
        Surface { indices: first_index..self.indices.len(), material, extras, maps }
    }

    /// Takes each map's places from its own copy of a surface's vertices.
    fn add_map_places(&mut self, vertices: &[model::Vertex], extras: &MaterialExtras) {
        let count = vertices.len() / extras.vertex_copies();
        let [_, other_maps @ ..] = extras.mappings;
        for index in 0..count {
            let places = other_maps.map(|mapping| vertices[mapping.vertex_copy as usize * count + index].uv);
            self.map_places.push(MapPlaces(places));
        }
    }
}

impl ModelMeshes {
    pub fn new(gl: &Gl, model: &'static Model, resources: &dyn Resources) -> Result<Self> {
        let mut builder =
            MeshBuilder { model, resources, vertices: Vec::new(), map_places: Vec::new(), indices: Vec::new() };
        let parts = model.parts.iter().enumerate().map(|(index, part)| builder.add_part(index, part)).collect();
        let MeshBuilder { vertices, mut map_places, indices, .. } = builder;
        if !map_places.is_empty() {
            map_places.resize(vertices.len(), MapPlaces::default());
        }
        Ok(Self { triangles: InstancedMesh::new(gl, &vertices, &map_places, &indices)?, parts })
    }

    /// A part or a level that the model lacks has none.
    pub fn surfaces(&self, part: u32, level: u32) -> &[Surface] {
        let surfaces = self.parts.get(part as usize).and_then(|part| part.levels.get(level as usize));
        surfaces.map_or(&[], Vec::as_slice)
    }

    /// How far a part reaches from its origin.
    pub fn radius(&self, part: u32) -> f32 {
        self.parts.get(part as usize).map_or(0.0, |part| part.radius)
    }

    /// The radius of its largest part.
    pub fn largest_radius(&self) -> f32 {
        self.parts.iter().fold(0.0, |largest, part| part.radius.max(largest))
    }

    /// Those of every level of every part.
    pub fn all_surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.parts.iter().flat_map(|part| &part.levels).flatten()
    }

    /// The pictures that every renderer draws. Its other maps are only read if a shader wants them.
    pub fn basic_textures(&self) -> impl Iterator<Item = Name> {
        self.all_surfaces().flat_map(|surface| [surface.maps.picture, surface.maps.light])
    }
}
