//! Materials, and the pictures that they use.

use crate::source::{Resource, Source, broken, extras, is_set, resolve};
use gltf::{image, material::AlphaMode};
use sortie_sdk::{
    abi::host::model::{Blend, Finish, Image, Material},
    prelude::*,
    units,
};

/// A material with less roughness than this has a highlight.
const GLOSSY: f32 = 0.35;
/// The colour of a mesh that has no material.
const PLAIN_GREY: [f32; 4] = [0.8, 0.8, 0.8, 1.0];

/// A model with only the file's pictures and materials. The last material is for meshes that have none.
pub fn read(source: &Source) -> Result<Model> {
    let mut model = Model::default();
    let mut picture_names = Vec::new();
    for picture in source.document.images() {
        match find_picture(source, &picture)? {
            Resource::Path(path) => picture_names.push(RString::from(path)),
            Resource::Bytes(bytes) => {
                let name = RString::from(format!("{}#{}", source.path, picture.index()));
                model.images.push(Image { name: name.clone(), bytes: bytes.into() });
                picture_names.push(name);
            }
        }
    }
    for material in source.document.materials() {
        model.materials.push(convert(&material, &picture_names));
    }
    model.materials.push(Material { colour: PLAIN_GREY, ..Material::default() });
    Ok(model)
}

fn find_picture(source: &Source, picture: &gltf::Image) -> Result<Resource> {
    match picture.source() {
        image::Source::Uri { uri, .. } => resolve(&source.path, uri),
        image::Source::View { view, .. } => {
            let buffer = source.buffer(view.buffer());
            match buffer.and_then(|buffer| buffer.get(view.offset()..)?.get(..view.length())) {
                Some(bytes) => Ok(Resource::Bytes(bytes.into())),
                None => Err(broken("a picture in it is cut short")),
            }
        }
    }
}

fn convert(material: &gltf::Material, picture_names: &[RString]) -> Material {
    let surface = material.pbr_metallic_roughness();
    let properties = extras(material.extras());
    let [red, green, blue] = material.emissive_factor();
    let glows = material.emissive_texture().is_none() && red + green + blue > 0.0;
    let is_unlit = material.unlit() || glows;

    let mut finish = Finish::default();
    finish.set(Finish::UNLIT, is_unlit);
    finish.set(Finish::TWO_SIDED, material.double_sided());
    finish.set(Finish::HIGHLIGHT, surface.roughness_factor() < GLOSSY && !is_unlit);
    finish.set(Finish::LINES, is_set(&properties["lines"]));

    let blend = match material.alpha_mode() {
        _ if properties["blend"] == "add" => Blend::ADD,
        AlphaMode::Opaque => Blend::OPAQUE,
        AlphaMode::Mask | AlphaMode::Blend => Blend::ALPHA,
    };
    let [.., opacity] = surface.base_color_factor();
    let colour = if glows { [red, green, blue, opacity] } else { surface.base_color_factor() };
    let name_of = |texture: Option<gltf::Texture>| match texture {
        Some(texture) => picture_names[texture.source().index()].clone(),
        None => RString::new(),
    };
    Material {
        texture: name_of(surface.base_color_texture().map(|info| info.texture())),
        light_map: name_of(material.emissive_texture().map(|info| info.texture())),
        normal_map: name_of(material.normal_texture().map(|info| info.texture())),
        finish_map: name_of(surface.metallic_roughness_texture().map(|info| info.texture())),
        gloss: 1.0 - surface.roughness_factor(),
        metal: surface.metallic_factor(),
        colour: to_srgb(colour),
        blend,
        finish,
        ..Material::default()
    }
}

/// glTF's colours are linear, and the game's are sRGB.
fn to_srgb([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [units::encoded(red), units::encoded(green), units::encoded(blue), alpha]
}
