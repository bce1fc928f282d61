//! A glTF file with its buffers, and the conversion of its axes and units to the game's.

use base64::{Engine, engine::general_purpose::STANDARD};
use gltf::{Gltf, buffer};
use serde_json::Value as Json;
use sortie_sdk::{nalgebra::Quaternion, prelude::*, units::UNITS_A_METRE};

/// The extensions that a file may require. Any that it only uses is ignored.
const EXTENSIONS: [&str; 1] = ["KHR_materials_unlit"];

/// An error about a file that is not valid glTF.
pub fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(cause).help("export it again as glTF 2.0, uncompressed.")
}

/// glTF has +Y up and +X left. A half turn about Z gives the game's axes.
pub fn direction([x, y, z]: [f32; 3]) -> Vector {
    Vector::new(-f64::from(x), -f64::from(y), z.into())
}

pub fn position(metres: [f32; 3]) -> Vector {
    direction(metres) * UNITS_A_METRE
}

pub fn rotation([x, y, z, w]: [f32; 4]) -> Rotation {
    Rotation::new_normalize(Quaternion::from_parts(w.into(), direction([x, y, z])))
}

/// Blender's custom properties.
pub fn extras(raw: &gltf::json::Extras) -> Json {
    raw.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
}

/// Whether a custom property is on. Older Blenders write 1 for true.
pub fn is_set(property: &Json) -> bool {
    *property == true || *property == 1
}

/// A name in lower case, without the `.001` that Blender adds to a copy.
pub fn role(name: Option<&str>) -> String {
    let name = name.unwrap_or_default().trim().to_lowercase();
    let is_copy_number = |tail: &str| tail.len() == 3 && tail.bytes().all(|byte| byte.is_ascii_digit());
    match name.rsplit_once('.') {
        Some((head, tail)) if is_copy_number(tail) => head.into(),
        _ => name,
    }
}

/// A parsed file, and the bytes of its buffers.
pub struct Source {
    pub document: gltf::Document,
    pub path: String,
    buffers: Vec<Vec<u8>>,
}

/// What a URI stands for: bytes that it holds, or a path in the file tree.
pub enum Resource {
    Bytes(Vec<u8>),
    Path(String),
}

pub fn resolve(model_path: &str, uri: &str) -> Result<Resource> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        return STANDARD.decode(encoded).map(Resource::Bytes).map_err(broken);
    }
    let folder = model_path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    Ok(Resource::Path(format!("{folder}/{name}")))
}

/// Refuses a file that requires an extension which Sortie lacks, by that extension's name.
fn check_extensions(bytes: &[u8]) -> Result {
    // A file that cannot be parsed at all gets a better error later.
    let Ok(file) = Gltf::from_slice_without_validation(bytes) else { return Ok(()) };
    let unsupported: Vec<&str> = file.extensions_required().filter(|name| !EXTENSIONS.contains(name)).collect();
    if unsupported.is_empty() {
        return Ok(());
    }
    let names = unsupported.join(" and ");
    Err(broken(format_args!("it requires the extension {names}, which Sortie does not support")))
}

impl Source {
    pub fn open(host: &Host, path: &str) -> Result<Self> {
        let mut bytes = host.files.bytes(path.into())?.into_vec();
        if !bytes.starts_with(b"glTF") && path.ends_with(".gltf") {
            bytes = host.files.text(path.into())?.text.into_bytes().into();
        }
        check_extensions(&bytes)?;
        let Gltf { document, mut blob } = Gltf::from_slice(&bytes).map_err(broken)?;
        let load = |buffer: gltf::Buffer| match buffer.source() {
            buffer::Source::Bin => blob.take().ok_or_else(|| broken("its binary part is missing")),
            buffer::Source::Uri(uri) => match resolve(path, uri)? {
                Resource::Bytes(bytes) => Ok(bytes),
                Resource::Path(path) => host.files.bytes(path.as_str().into()).map(RVec::into_vec),
            },
        };
        let buffers: Vec<Vec<u8>> = document.buffers().map(load).collect::<Result<_>>()?;
        // A sparse accessor could claim any length, with no data behind it.
        let size: usize = buffers.iter().map(Vec::len).sum();
        if document.accessors().any(|accessor| accessor.count() > size) {
            return Err(broken("it claims more data than it holds"));
        }
        Ok(Self { document, path: path.into(), buffers })
    }

    pub fn buffer(&self, buffer: buffer::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_metre_up_left_and_ahead_is_100_units_along_the_games_axes() {
        assert_eq!(position([1.0, 2.0, 3.0]), Vector::new(-100.0, -200.0, 300.0));
    }

    #[test]
    fn a_role_ignores_letter_case_and_blenders_copy_number() {
        assert_eq!(role(Some("Gate3.Lower_Door.001")), "gate3.lower_door");
        assert_eq!(role(Some("@launch.10")), "@launch.10");
    }

    #[test]
    fn a_uri_is_bytes_or_a_path_beside_the_model() {
        let path = resolve("models/a.gltf", "my%20hull.png").unwrap();
        assert!(matches!(path, Resource::Path(path) if path == "models/my hull.png"));
        let bytes = resolve("models/a.gltf", "data:application/octet-stream;base64,AQID").unwrap();
        assert!(matches!(bytes, Resource::Bytes(bytes) if bytes == [1, 2, 3]));
    }
}
