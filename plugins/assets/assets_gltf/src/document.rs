//! Parses a file's JSON, and checks that its core holds together.
//!
//! The gltf crate reads the core. Extensions and animations are read from the plain JSON, as the crate refuses a whole
//! file for one of those that it cannot parse.

use crate::{extensions, source::broken};
use gltf::json::{
    Path, Root,
    validation::{self, Validate},
};
use serde_json::Value as Json;
use sortie_sdk::prelude::*;

/// The extensions by which a texture names its picture, in place of `source`.
const PICTURE_EXTENSIONS: [&str; 2] = ["EXT_texture_webp", "MSFT_texture_dds"];
/// What the crate asks for, and Sortie does without.
const NOT_NEEDED: [&str; 4] = ["bufferView", "min", "max", "[\"POSITION\"]"];

/// A file as plain JSON, and its core as the gltf crate has it.
pub fn parse(text: &[u8]) -> Result<(Json, gltf::Document)> {
    let mut json: Json = serde_json::from_slice(text).map_err(broken)?;
    check_version(&json["asset"])?;
    extensions::check_required(&json)?;
    name_pictures(&mut json);

    let mut core = json.as_object().cloned().unwrap_or_default();
    for key in ["animations", "cameras", "extensionsRequired"] {
        core.remove(key);
    }
    // Where the file itself has the fault, its error has the right line.
    let mut root = Root::from_str(&Json::Object(core).to_string())
        .map_err(|cause| broken(Root::from_slice(text).err().unwrap_or(cause)))?;
    for node in &mut root.nodes {
        node.camera = None;
    }
    validate(&root)?;
    Ok((json, gltf::Document::from_json_without_validation(root)))
}

fn check_version(asset: &Json) -> Result {
    let Some(version) = asset["minVersion"].as_str().or(asset["version"].as_str()) else {
        return Err(broken("it does not say which version of glTF it is"));
    };
    let is_readable = if asset["minVersion"].is_string() { version == "2.0" } else { version.starts_with('2') };
    if !is_readable {
        return Err(broken(format_args!("it is glTF {version}")));
    }
    Ok(())
}

/// Gives each texture that has no `source` the one that an extension names.
fn name_pictures(json: &mut Json) {
    let Some(Json::Array(textures)) = json.get_mut("textures") else { return };
    for texture in textures {
        let source = PICTURE_EXTENSIONS.iter().find_map(|name| texture["extensions"][name]["source"].as_u64());
        if let Some(source) = source
            && texture["source"].is_null()
        {
            texture["source"] = source.into();
        }
    }
}

fn validate(root: &Root) -> Result {
    // The crate's own check panics on this.
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        if primitive.attributes.values().any(|accessor| accessor.value() >= root.accessors.len()) {
            return Err(broken("a mesh in it names an accessor that it lacks"));
        }
    }
    let mut faults = Vec::new();
    root.validate(root, Path::new, &mut |path, fault| {
        let path = path();
        let is_not_needed = NOT_NEEDED.iter().any(|key| path.as_str().ends_with(key));
        let is_optional = is_not_needed || path.as_str().starts_with("textures");
        // An attribute with a name of its own is left unread.
        let is_own_attribute = fault == validation::Error::Invalid && path.as_str().contains(".attributes");
        if !(is_own_attribute || (fault == validation::Error::Missing && is_optional)) {
            faults.push(format!("{path}: {fault}"));
        }
    });
    match faults.first() {
        Some(fault) => Err(broken(fault)),
        None => Ok(()),
    }
}
