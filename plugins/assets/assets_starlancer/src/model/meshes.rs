//! Faces, sorted into surfaces by how they are drawn.

use super::{Pictures, lamps::SteadyLight};
use crate::formats::shp::{self, Face};
use sortie_sdk::{
    abi::host::model::{Blend, Finish, Level, Material, Surface, Vertex},
    prelude::*,
};
use std::collections::{BTreeMap, HashMap};

/// How a face is drawn, as its record numbers the ways.
mod mode {
    pub const LINES: u8 = 1;
    pub const BLENDED: u8 = 5;
    /// The only mode that can have a light map.
    pub const LIT: u8 = 6;
    pub const SHINY: u8 = 7;

    pub fn is_textured(mode: u8) -> bool {
        matches!(mode, 3..=8 | 10)
    }

    pub fn is_unlit(mode: u8) -> bool {
        matches!(mode, 3..=5 | 9 | 11..)
    }

    pub fn is_additive(mode: u8) -> bool {
        matches!(mode, 2 | 4 | 8 | 10)
    }
}

const SHINY_GLOSS: f32 = 0.7;
const USUAL_GLOSS: f32 = 0.3;

/// All that tells one material from another.
#[derive(PartialEq, Eq, Hash)]
struct MaterialKey {
    /// In lower case and with no folder. It is empty for none.
    texture: String,
    mode: u8,
    is_two_sided: bool,
    has_light_map: bool,
}

impl MaterialKey {
    fn of(face: &Face, level: &shp::Level, part_has_light_map: bool) -> Self {
        let path = match level.materials.get(face.material) {
            Some(path) if mode::is_textured(face.mode) => path,
            _ => "",
        };
        Self {
            texture: path.rsplit(['\\', '/', ':']).next().unwrap_or_default().to_lowercase(),
            mode: face.mode,
            is_two_sided: face.is_two_sided,
            has_light_map: part_has_light_map && face.mode == mode::LIT,
        }
    }

    fn material(&self, pictures: Pictures) -> Material {
        let mut material = Material { colour: [1.0; 4], ..Material::default() };
        if !self.texture.is_empty() {
            material.texture = pictures(&self.texture).unwrap_or_default().into();
        }
        if self.has_light_map {
            material.light_map = pictures(&format!("l{}", self.texture)).unwrap_or_default().into();
        }
        material.finish.set(Finish::LINES, self.mode == mode::LINES);
        material.finish.set(Finish::UNLIT, mode::is_unlit(self.mode));
        material.finish.set(Finish::HIGHLIGHT, self.mode == mode::SHINY);
        material.finish.set(Finish::TWO_SIDED, self.is_two_sided);
        material.gloss = if self.mode == mode::SHINY { SHINY_GLOSS } else { USUAL_GLOSS };
        material.blend = match self.mode {
            mode::BLENDED => Blend::ALPHA,
            other if mode::is_additive(other) => Blend::ADD,
            _ => Blend::OPAQUE,
        };
        material
    }
}

/// A model's materials, each made when a face first needs it.
pub struct Materials<'a> {
    pictures: Pictures<'a>,
    indices: HashMap<MaterialKey, u32>,
    pub all: Vec<Material>,
}

impl<'a> Materials<'a> {
    pub fn new(pictures: Pictures<'a>) -> Self {
        Self { pictures, indices: HashMap::new(), all: Vec::new() }
    }

    fn index_of(&mut self, key: MaterialKey) -> u32 {
        if let Some(&index) = self.indices.get(&key) {
            return index;
        }
        let index = self.all.len() as u32;
        self.all.push(key.material(self.pictures));
        self.indices.insert(key, index);
        index
    }
}

/// A part's levels of detail. The last serves however far away the part is.
pub fn levels(part: &shp::Part, lights: &[SteadyLight], materials: &mut Materials) -> RVec<Level> {
    let mut levels = RVec::new();
    for (index, level) in part.levels.iter().enumerate() {
        let is_last = index + 1 == part.levels.len() || level.distance <= 0.0;
        let distance = if is_last { f32::MAX } else { level.distance as f32 };
        levels.push(Level { distance, surfaces: surfaces(level, part.has_light_map, lights, materials) });
    }
    levels
}

/// A vertex with the lights baked into it, and no place in a texture yet.
fn lit_vertex(vertex: &shp::Vertex, lights: &[SteadyLight]) -> Vertex {
    let position = Vector::from(vertex.position);
    let normal = Vector::from(vertex.normal).try_normalize(0.0).unwrap_or(Vector::z());
    let light: Vector = lights.iter().map(|light| light.falling_on(position, normal)).sum();
    let [red, green, blue] = light.map(|channel| (channel * 255.0).round() as u8).into();
    Vertex {
        position: position.cast().into(),
        normal: normal.cast().into(),
        uv: [0.0; 2],
        tint: [u8::MAX; 4],
        baked: [red, green, blue, u8::MAX],
    }
}

/// A surface that is being built. The original has places in a texture on faces, and the game has them on vertices.
#[derive(Default)]
struct SurfaceBuilder {
    surface: Surface,
    /// The index in the surface for a retail vertex, at the bits of a place in the texture.
    indices: HashMap<(usize, [u64; 2]), u32>,
}

impl SurfaceBuilder {
    fn add_face(&mut self, face: &Face, vertices: &[Vertex]) {
        for (corner, uv) in face.corners.into_iter().zip(face.uvs) {
            let next = self.surface.vertices.len() as u32;
            let index = *self.indices.entry((corner, uv.map(f64::to_bits))).or_insert(next);
            if index == next {
                self.surface.vertices.push(Vertex { uv: uv.map(|along| along as f32), ..vertices[corner] });
            }
            self.surface.indices.push(index);
        }
    }
}

fn surfaces(
    level: &shp::Level,
    has_light_map: bool,
    lights: &[SteadyLight],
    materials: &mut Materials,
) -> RVec<Surface> {
    let vertices: Vec<Vertex> = level.vertices.iter().map(|vertex| lit_vertex(vertex, lights)).collect();
    let mut builders: BTreeMap<u32, SurfaceBuilder> = BTreeMap::new();
    for face in level.faces.iter().filter(|face| !face.is_cap) {
        let material = materials.index_of(MaterialKey::of(face, level, has_light_map));
        builders.entry(material).or_default().add_face(face, &vertices);
    }
    builders.into_iter().map(|(material, builder)| Surface { material, ..builder.surface }).collect()
}
