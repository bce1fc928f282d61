//! Which of glTF's extensions are honoured, and what is said of the others.

use crate::source::{Source, items};
use serde_json::Value as Json;
use sortie_sdk::prelude::*;

const HONOURED: [&str; 12] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "MSFT_texture_dds",
    // These only say who made the file.
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// What is known of an extension that is not honoured.
struct Advice {
    /// Whether the model can be drawn without it, even if the file requires it.
    is_dispensable: bool,
    help: &'static str,
}

fn advice(name: &str) -> Advice {
    let dispensable = |help| Advice { is_dispensable: true, help };
    let essential = |help| Advice { is_dispensable: false, help };
    match name {
        "KHR_draco_mesh_compression" => essential("export it without Draco compression. gltfpack -c is supported."),
        "KHR_texture_basisu" | "EXT_texture_avif" => essential("export its textures as PNG, JPEG or WebP."),
        "KHR_materials_pbrSpecularGlossiness" => {
            dispensable("only its diffuse colour is used. Export it with metal and roughness.")
        }
        "KHR_materials_transmission" | "KHR_materials_diffuse_transmission" | "KHR_materials_volume" => {
            dispensable("make glass with a base colour whose alpha is under 1, and alpha blending.")
        }
        "KHR_materials_variants" => dispensable("the default materials are used. Export a model for each variant."),
        "KHR_animation_pointer" => dispensable("animate only the positions and rotations of parts."),
        "KHR_node_visibility" => dispensable("give a part the custom property \"hidden\" to hide it."),
        _ if name.starts_with("KHR_materials_") => {
            dispensable("get the look from base colour, metal, roughness, normals and emission alone.")
        }
        _ => essential("export it without that extension."),
    }
}

fn not_honoured(names: &Json) -> impl Iterator<Item = &str> {
    items(names).iter().filter_map(Json::as_str).filter(|name| !HONOURED.contains(name))
}

/// Refuses a file that cannot be drawn without an extension which Sortie lacks.
pub fn check_required(json: &Json) -> Result {
    for name in not_honoured(&json["extensionsRequired"]) {
        let Advice { is_dispensable, help } = advice(name);
        if !is_dispensable {
            let cause = format!("it requires the extension {name}, which Sortie does not support");
            return Err(Error::new(cause).help(help));
        }
    }
    Ok(())
}

pub fn warn_of_ignored(source: &Source) {
    for name in not_honoured(&source.json["extensionsUsed"]).chain(not_honoured(&source.json["extensionsRequired"])) {
        source.warn(format_args!("the extension {name} is ignored"), advice(name).help);
    }
}
