//! Materials, pictures and triangles.

use crate::source::{self, Resource, Source, broken, extras, resolve};
use gltf::{image, material::AlphaMode, mesh::Mode};
use sortie_sdk::{
    abi::host::model::{Blend, Finish, Image, Material, Surface, Vertex},
    nalgebra::Matrix3,
    prelude::*,
};
use std::sync::LazyLock;

/// A material smoother than this has a highlight.
const GLOSSY: f32 = 0.35;

/// glTF's colours are linear, and the game's are sRGB.
fn encode([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    let [red, green, blue] = [red, green, blue].map(sortie_sdk::units::encoded);
    [red, green, blue, alpha]
}

/// As [`encode`], by a table: a carrier has a million vertex colours.
fn encode_bytes([red, green, blue, alpha]: [u16; 4]) -> [u8; 4] {
    const STEP: u16 = 16;
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let last = u16::MAX / STEP;
        (0..=last).map(|linear| (encode([f32::from(linear) / f32::from(last); 4])[0] * 255.0).round() as u8).collect()
    });
    let channel = |linear: u16| TABLE[usize::from(linear / STEP)];
    [channel(red), channel(green), channel(blue), (alpha >> 8) as u8]
}

/// A model with only the file's pictures and materials. The last material is for meshes that have none.
pub fn materials(source: &Source) -> Result<Model> {
    let mut model = Model::default();
    let mut names = Vec::new();
    for picture in source.document.images() {
        let resource = match picture.source() {
            image::Source::Uri { uri, .. } => resolve(&source.path, uri)?,
            image::Source::View { view, .. } => {
                let bytes =
                    source.buffer(view.buffer()).and_then(|buffer| buffer.get(view.offset()..)?.get(..view.length()));
                Resource::Bytes(bytes.ok_or_else(|| broken("a picture in it is cut short"))?.into())
            }
        };
        names.push(match resource {
            Resource::Path(path) => RString::from(path),
            Resource::Bytes(bytes) => {
                let name = RString::from(format!("{}#{}", source.path, picture.index()));
                model.images.push(Image { name: name.clone(), bytes: bytes.into() });
                name
            }
        });
    }
    let name = |info: Option<gltf::texture::Info>| {
        info.map(|info| names[info.texture().source().index()].clone()).unwrap_or_default()
    };
    for material in source.document.materials() {
        let (surface, properties) = (material.pbr_metallic_roughness(), extras(material.extras()));
        let [red, green, blue] = material.emissive_factor();
        let glows = material.emissive_texture().is_none() && red + green + blue > 0.0;
        let mut finish = Finish::default();
        finish.set(Finish::UNLIT, material.unlit() || glows);
        finish.set(Finish::TWO_SIDED, material.double_sided());
        finish.set(Finish::HIGHLIGHT, surface.roughness_factor() < GLOSSY && !finish.has(Finish::UNLIT));
        finish.set(Finish::LINES, properties["lines"] == true || properties["lines"] == 1);
        let blend = match material.alpha_mode() {
            _ if properties["blend"] == "add" => Blend::ADD,
            AlphaMode::Opaque => Blend::OPAQUE,
            AlphaMode::Mask | AlphaMode::Blend => Blend::ALPHA,
        };
        let colour = encode(if glows {
            [red, green, blue, surface.base_color_factor()[3]]
        } else {
            surface.base_color_factor()
        });
        let (texture, light_map) = (name(surface.base_color_texture()), name(material.emissive_texture()));
        let normal_map =
            material.normal_texture().map(|map| names[map.texture().source().index()].clone()).unwrap_or_default();
        let (finish_map, gloss, metal) =
            (name(surface.metallic_roughness_texture()), 1.0 - surface.roughness_factor(), surface.metallic_factor());
        model.materials.push(Material {
            texture,
            light_map,
            normal_map,
            finish_map,
            gloss,
            metal,
            colour,
            blend,
            finish,
            ..Material::default()
        });
    }
    model.materials.push(Material { colour: [0.8, 0.8, 0.8, 1.0], ..Material::default() });
    Ok(model)
}

/// A mesh's triangles, with each point at `shape * point + offset`.
pub fn surfaces(source: &Source, mesh: &gltf::Mesh, shape: &Matrix3<f64>, offset: Vector) -> Result<RVec<Surface>> {
    let for_normals = shape.try_inverse().unwrap_or_default().transpose();
    let mut surfaces = RVec::new();
    for primitive in mesh.primitives().filter(|primitive| primitive.mode() == Mode::Triangles) {
        let reader = primitive.reader(|buffer| source.buffer(buffer));
        let positions = reader.read_positions().ok_or_else(|| broken("a mesh in it has no points"))?;
        let vertex = |point| Vertex {
            position: (shape * source::position(point) + offset).cast().into(),
            tint: [255; 4],
            ..Vertex::default()
        };
        let mut vertices: Vec<Vertex> = positions.map(vertex).collect();
        let mut indices: Vec<u32> = reader
            .read_indices()
            .map_or_else(|| (0..vertices.len() as u32).collect(), |indices| indices.into_u32().collect());
        if indices.iter().any(|&index| index as usize >= vertices.len()) {
            return Err(broken("a triangle in it has a corner that it lacks"));
        }
        if shape.determinant() < 0.0 {
            indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
        }
        let normals: Vec<Vector> = match reader.read_normals() {
            Some(normals) => normals.map(|normal| for_normals * source::direction(normal)).collect(),
            None => normals_of(&vertices, &indices),
        };
        let colours = |set| reader.read_colors(set).into_iter().flat_map(|colours| colours.into_rgba_u16());
        let uvs = reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32());
        vertices.iter_mut().zip(normals).for_each(|(vertex, normal)| {
            vertex.normal = normal.try_normalize(0.0).unwrap_or(Vector::z()).cast().into()
        });
        vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = uv);
        vertices.iter_mut().zip(colours(0)).for_each(|(vertex, colour)| vertex.tint = encode_bytes(colour));
        vertices.iter_mut().zip(colours(1)).for_each(|(vertex, colour)| vertex.baked = encode_bytes(colour));
        let material = primitive.material().index().unwrap_or(source.document.materials().len()) as u32;
        surfaces.push(Surface { material, vertices: vertices.into(), indices: indices.into() });
    }
    Ok(surfaces)
}

fn normals_of(vertices: &[Vertex], indices: &[u32]) -> Vec<Vector> {
    let mut normals = vec![Vector::zeros(); vertices.len()];
    for corners in indices.chunks_exact(3) {
        let [a, b, c] =
            [0, 1, 2].map(|corner| Vector::from(vertices[corners[corner] as usize].position.map(f64::from)));
        corners.iter().for_each(|&corner| normals[corner as usize] += (b - a).cross(&(c - a)));
    }
    normals
}
