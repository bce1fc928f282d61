//! Materials, and the pictures that they use.

use crate::source::{Resource, Source, broken, extras, index, is_set, numbers, resolve};
use gltf::{
    material::AlphaMode,
    texture::{MagFilter, MinFilter, WrappingMode},
};
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::{Blend, Finish, Image, Material},
    libm,
    prelude::*,
    render::material::{Mapping, MaterialExtras, Sampling, Wrap},
    units,
};

/// A material with less roughness than this has a highlight.
const GLOSSY: f32 = 0.35;
/// The colour of a mesh that has no material.
const PLAIN_GREY: [f32; 4] = [0.8, 0.8, 0.8, 1.0];
/// A mask's cutoff, where the file gives none.
const USUAL_CUTOFF: f32 = 0.5;
/// More light than this would overflow an image.
const BRIGHTEST_EMISSION: f32 = 10_000.0;

/// Where a picture lies on a mesh: one of the mesh's sets of coordinates, moved by `KHR_texture_transform`.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub set: usize,
    offset: [f32; 2],
    /// In radians.
    rotation: f32,
    scale: [f32; 2],
}

impl Placement {
    pub const PLAIN: Self = Self { set: 0, offset: [0.0; 2], rotation: 0.0, scale: [1.0; 2] };

    fn of(reference: &Json) -> Self {
        let transform = &reference["extensions"]["KHR_texture_transform"];
        Self {
            set: index(&transform["texCoord"]).or(index(&reference["texCoord"])).unwrap_or(0),
            offset: numbers(&transform["offset"]).unwrap_or([0.0; 2]),
            rotation: transform["rotation"].as_f64().unwrap_or(0.0) as f32,
            scale: numbers(&transform["scale"]).unwrap_or([1.0; 2]),
        }
    }

    /// Scales, turns and then moves a place in the picture.
    pub fn apply(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        let (sine, cosine) = libm::sincosf(self.rotation);
        let (u, v) = (u * self.scale[0], v * self.scale[1]);
        [cosine * u + sine * v + self.offset[0], cosine * v - sine * u + self.offset[1]]
    }
}

/// A file's materials. The last is for meshes that have none.
#[derive(Default)]
pub struct Materials {
    pub materials: Vec<Material>,
    /// For each material, the different ways in which its pictures lie. Each takes one copy of a mesh's vertices.
    pub placements: Vec<Vec<Placement>>,
    pub images: Vec<Image>,
    /// For each of the file's images, its name or its path.
    picture_names: Vec<RString>,
}

/// One of a material's pictures.
#[derive(Default)]
struct Map {
    picture: RString,
    mapping: Mapping,
}

impl Materials {
    pub fn read(source: &Source) -> Result<Self> {
        let mut all = Self::default();
        for image in source.document.images() {
            all.add_picture(source, &image)?;
        }
        for (index, material) in source.document.materials().enumerate() {
            all.add_material(source, &material, &source.json["materials"][index]);
        }
        all.materials.push(Material { colour: PLAIN_GREY, ..Material::default() });
        all.placements.push(Vec::new());
        Ok(all)
    }

    fn add_picture(&mut self, source: &Source, image: &gltf::Image) -> Result {
        let json = &source.json["images"][image.index()];
        let view = index(&json["bufferView"]).and_then(|view| source.document.views().nth(view));
        let resource = match (view, json["uri"].as_str()) {
            (Some(view), _) => Resource::Bytes(source.view(&view)?.into()),
            (None, Some(uri)) => resolve(&source.path, uri)?,
            (None, None) => return Err(broken("a picture in it has no data")),
        };
        let name = match resource {
            Resource::Path(path) => path,
            Resource::Bytes(bytes) => {
                // Only its name tells that a picture is a TGA.
                let kind = json["mimeType"].as_str().or(json["uri"].as_str()).and_then(|text| text.split(';').next());
                let ending = if kind.is_some_and(|kind| kind.ends_with("tga")) { ".tga" } else { "" };
                let name = format!("{}#{}{ending}", source.path, image.index());
                self.images.push(Image { name: name.as_str().into(), bytes: bytes.into() });
                name
            }
        };
        self.picture_names.push(name.into());
        Ok(())
    }

    /// The picture that a material refers to, if any. Its placement is added to `placements` if it is new.
    fn map(&self, source: &Source, reference: &Json, placements: &mut Vec<Placement>) -> Map {
        let Some(texture) = index(&reference["index"]).and_then(|index| source.document.textures().nth(index)) else {
            return Map::default();
        };
        let image = index(&source.json["textures"][texture.index()]["source"]);
        let Some(picture) = image.and_then(|image| self.picture_names.get(image)) else {
            source.warn("a texture in it has no picture", "export its textures as PNG, JPEG or WebP.");
            return Map::default();
        };
        let placement = Placement::of(reference);
        if !placements.contains(&placement) {
            placements.push(placement);
        }
        let vertex_copy = placements.iter().position(|known| *known == placement).unwrap_or(0) as u32;
        Map { picture: picture.clone(), mapping: Mapping { sampling: sampling(&texture.sampler()), vertex_copy } }
    }

    fn add_material(&mut self, source: &Source, material: &gltf::Material, json: &Json) {
        let surface = Surface::of(material, json);
        let emission = emission(material, json);
        let mut placements = Vec::new();
        let mut map = |reference: &Json, is_used: bool| {
            if is_used { self.map(source, reference, &mut placements) } else { Map::default() }
        };
        let texture = map(surface.texture, true);
        let light_map = map(&json["emissiveTexture"], emission.is_some());
        let normal_map = map(&json["normalTexture"], !material.unlit());
        let finish_map = map(&json["pbrMetallicRoughness"]["metallicRoughnessTexture"], !material.unlit());
        if material.occlusion_texture().is_some() {
            source.warn("occlusion textures are ignored", "multiply the shade into the base colour's texture.");
        }

        let properties = extras(material.extras());
        let mut finish = Finish::default();
        finish.set(Finish::UNLIT, material.unlit());
        finish.set(Finish::TWO_SIDED, material.double_sided());
        finish.set(Finish::HIGHLIGHT, surface.roughness < GLOSSY && !material.unlit());
        finish.set(Finish::LINES, is_set(&properties["lines"]));
        let blend = match material.alpha_mode() {
            _ if properties["blend"] == "add" => Blend::ADD,
            AlphaMode::Opaque | AlphaMode::Mask => Blend::OPAQUE,
            AlphaMode::Blend => Blend::ALPHA,
        };
        let is_masked = material.alpha_mode() == AlphaMode::Mask;
        let extras = MaterialExtras {
            emission,
            cutoff: is_masked.then(|| material.alpha_cutoff().unwrap_or(USUAL_CUTOFF)),
            bump_scale: material.normal_texture().map(|normals| normals.scale()),
            mappings: [texture.mapping, light_map.mapping, normal_map.mapping, finish_map.mapping],
        };
        self.materials.push(Material {
            texture: texture.picture,
            light_map: light_map.picture,
            normal_map: normal_map.picture,
            finish_map: finish_map.picture,
            gloss: 1.0 - surface.roughness,
            metal: surface.metal,
            colour: to_srgb(surface.colour),
            blend,
            finish,
            extras: extras.to_fields(),
        });
        self.placements.push(placements);
    }
}

/// A material's paint.
struct Surface<'a> {
    colour: [f32; 4],
    /// The reference to the colour's texture.
    texture: &'a Json,
    roughness: f32,
    metal: f32,
}

impl<'a> Surface<'a> {
    fn of(material: &gltf::Material, json: &'a Json) -> Self {
        if let Some(older) = json["extensions"].get("KHR_materials_pbrSpecularGlossiness")
            && json["pbrMetallicRoughness"].is_null()
        {
            let colour = numbers(&older["diffuseFactor"]).unwrap_or([1.0; 4]);
            return Self { colour, texture: &older["diffuseTexture"], roughness: 1.0, metal: 0.0 };
        }
        let surface = material.pbr_metallic_roughness();
        Self {
            colour: surface.base_color_factor(),
            texture: &json["pbrMetallicRoughness"]["baseColorTexture"],
            roughness: surface.roughness_factor(),
            metal: surface.metallic_factor(),
        }
    }
}

/// The light that a material gives off, if any. An unlit one has only its base colour.
fn emission(material: &gltf::Material, json: &Json) -> Option<[f32; 3]> {
    let strength = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64().unwrap_or(1.0);
    let light = material.emissive_factor().map(|channel| (channel * strength as f32).clamp(0.0, BRIGHTEST_EMISSION));
    (!material.unlit() && light.iter().any(|&channel| channel > 0.0)).then_some(light)
}

fn sampling(sampler: &gltf::texture::Sampler) -> Sampling {
    let wrap = |mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
    };
    let shrinking = sampler.min_filter();
    Sampling {
        wrap_across: wrap(sampler.wrap_s()),
        wrap_down: wrap(sampler.wrap_t()),
        is_blocky_near: sampler.mag_filter() == Some(MagFilter::Nearest),
        is_blocky_far: matches!(
            shrinking,
            Some(MinFilter::Nearest | MinFilter::NearestMipmapNearest | MinFilter::NearestMipmapLinear)
        ),
        skips_mip_levels: matches!(shrinking, Some(MinFilter::Nearest | MinFilter::Linear)),
    }
}

/// glTF's colours are linear, and the game's are sRGB.
fn to_srgb([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [units::encoded(red), units::encoded(green), units::encoded(blue), alpha]
}
