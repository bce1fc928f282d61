//! A glTF file with its buffers, and the conversion of its axes and units to the game's.

use crate::{document, meshopt};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value as Json;
use sortie_sdk::{nalgebra::Quaternion, prelude::*, units::UNITS_A_METRE};
use std::{borrow::Cow, cell::RefCell, collections::BTreeMap, fmt::Display};

/// The most that a file's compressed data may come to.
const MOST_UNPACKED_MEGABYTES: usize = 512;

/// An error about a file that is not valid glTF.
pub fn broken(cause: impl Display) -> Error {
    Error::new(cause).help("export it again as glTF 2.0.")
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

/// A whole number that is not negative.
pub fn index(json: &Json) -> Option<usize> {
    json.as_u64().and_then(|number| number.try_into().ok())
}

/// A list's items. Anything else has none.
pub fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// A list of exactly `N` numbers.
pub fn numbers<const N: usize>(json: &Json) -> Option<[f32; N]> {
    let numbers: Vec<f32> = items(json).iter().filter_map(Json::as_f64).map(|number| number as f32).collect();
    numbers.try_into().ok()
}

/// Blender's custom properties.
pub fn extras(raw: &gltf::json::Extras) -> Json {
    raw.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
}

/// Whether a custom property is on. Older Blenders write 1 for true.
pub fn is_set(property: &Json) -> bool {
    *property == true || *property == 1
}

/// A node's custom properties, for other plugins to read.
pub fn fields(properties: &Json) -> Fields {
    let mut fields = Fields::default();
    if let Json::Object(entries) = properties {
        for (key, json) in entries {
            fields = fields.with(key.clone(), value(json));
        }
    }
    fields
}

fn value(json: &Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => number.as_f64().unwrap_or_default().into(),
        Json::String(text) => text.clone().into(),
        Json::Array(items) => Value::List(items.iter().map(value).collect()),
        Json::Object(_) => fields(json).into(),
    }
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
    /// The whole file, with its extensions.
    pub json: Json,
    pub path: String,
    /// How many bytes of data it has, once unpacked.
    pub data_size: usize,
    buffers: Vec<Vec<u8>>,
    /// The bytes of each view that was compressed, by its index.
    unpacked: BTreeMap<usize, Vec<u8>>,
    /// What to do about each thing that is left out, by what that is.
    warnings: RefCell<BTreeMap<String, &'static str>>,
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

/// The part of a buffer that a view, or its compressed form, names.
fn slice<'a>(buffers: &'a [Vec<u8>], view: &Json) -> Result<&'a [u8]> {
    let buffer = index(&view["buffer"]).and_then(|buffer| buffers.get(buffer));
    let offset = index(&view["byteOffset"]).unwrap_or(0);
    let bytes = buffer.and_then(|buffer| buffer.get(offset..)?.get(..index(&view["byteLength"])?));
    bytes.ok_or_else(|| broken("its data is cut short"))
}

fn load_buffers(host: &Host, path: &str, json: &Json, mut binary_part: Option<Cow<[u8]>>) -> Result<Vec<Vec<u8>>> {
    let mut buffers = Vec::new();
    for buffer in items(&json["buffers"]) {
        // This stands for data that is read from its compressed form.
        if meshopt::extension(buffer).is_some_and(|packing| packing["fallback"] == true) {
            buffers.push(Vec::new());
            continue;
        }
        buffers.push(match buffer["uri"].as_str().map(|uri| resolve(path, uri)).transpose()? {
            Some(Resource::Bytes(bytes)) => bytes,
            Some(Resource::Path(path)) => host.files.bytes(path.as_str().into())?.into_vec(),
            None if buffers.is_empty() => {
                binary_part.take().ok_or_else(|| broken("its binary part is missing"))?.into()
            }
            None => Vec::new(),
        });
    }
    Ok(buffers)
}

fn unpack_views(json: &Json, buffers: &[Vec<u8>]) -> Result<BTreeMap<usize, Vec<u8>>> {
    let packings = || items(&json["bufferViews"]).iter().map(meshopt::extension);
    if packings().flatten().map(meshopt::unpacked_size).fold(0, usize::saturating_add) > MOST_UNPACKED_MEGABYTES << 20 {
        return Err(Error::new(format_args!("it unpacks to over {MOST_UNPACKED_MEGABYTES} MB")).help("simplify it."));
    }
    let mut unpacked = BTreeMap::new();
    for (view, packing) in packings().enumerate() {
        if let Some(packing) = packing {
            unpacked.insert(view, meshopt::unpack(packing, slice(buffers, packing)?)?);
        }
    }
    Ok(unpacked)
}

impl Source {
    pub fn open(host: &Host, path: &str) -> Result<Self> {
        let bytes = host.files.bytes(path.into())?;
        let (text, binary_part) = if bytes.starts_with(b"glTF") {
            let file = gltf::Glb::from_slice(&bytes).map_err(broken)?;
            (file.json, file.bin)
        } else if path.ends_with(".gltf") {
            (Cow::Owned(host.files.text(path.into())?.text.into_bytes().into()), None)
        } else {
            (Cow::Borrowed(bytes.as_slice()), None)
        };
        let (json, document) = document::parse(&text)?;
        let buffers = load_buffers(host, path, &json, binary_part)?;
        let unpacked = unpack_views(&json, &buffers)?;
        let data_size = buffers.iter().chain(unpacked.values()).map(Vec::len).sum();
        Ok(Self { document, json, path: path.into(), data_size, buffers, unpacked, warnings: RefCell::default() })
    }

    /// The bytes of a buffer view.
    pub fn view(&self, view: &gltf::buffer::View) -> Result<&[u8]> {
        match self.unpacked.get(&view.index()) {
            Some(bytes) => Ok(bytes),
            None => slice(&self.buffers, &self.json["bufferViews"][view.index()]),
        }
    }

    /// Whether its `generator` starts with a program's name.
    pub fn is_made_by(&self, program: &str) -> bool {
        self.json["asset"]["generator"].as_str().is_some_and(|generator| generator.starts_with(program))
    }

    /// Notes something in the file that is left out. The same is only said once.
    pub fn warn(&self, cause: impl Display, help: &'static str) {
        self.warnings.borrow_mut().insert(cause.to_string(), help);
    }

    pub fn into_warnings(self) -> Vec<Error> {
        let warning = |(cause, help)| Error::new(format_args!("{}: {cause}", self.path)).help(help);
        self.warnings.take().into_iter().map(warning).collect()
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
