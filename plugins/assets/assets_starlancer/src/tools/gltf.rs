//! Writes a model as a `.glb` file, by the conventions of `docs/models.md`.

use crate::{assembly::Assembly, model::KINDS};
use serde_json::{Value as Json, json};
use sortie_sdk::{
    abi::{
        host::model::{Blend, Finish, Level, Material, Track, Vertex},
        space::Pose,
    },
    bytemuck::cast_slice,
    prelude::*,
    units::{self, TRACK_UNITS_A_SECOND, UNITS_A_METRE},
};
use std::collections::BTreeMap;

// glTF's numbers for the types of a component.
const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;

const GLB_VERSION: usize = 2;
/// The size of a `.glb` file's header, with the headers of its two chunks.
const GLB_HEADERS_SIZE: usize = 28;

/// Gives the PNG file of a texture.
type Pictures<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<u8>>>;

#[derive(Default)]
struct Writer {
    /// Each of the document's lists, by its key.
    lists: BTreeMap<&'static str, Vec<Json>>,
    buffer: Vec<u8>,
    textures: BTreeMap<String, usize>,
}

/// The tracks of all parts that have one name.
#[derive(Default)]
struct Animation {
    samplers: Vec<Json>,
    channels: Vec<Json>,
}

/// glTF's axes are the game's, after a half turn about Z.
fn position(at: Vector) -> [f32; 3] {
    (Vector::new(-at.x, -at.y, at.z) / UNITS_A_METRE).cast().into()
}

fn rotation(pose: &Pose) -> [f32; 4] {
    let [x, y, z, w] = pose.rotation.na().coords.cast::<f32>().into();
    [-x, -y, z, w]
}

fn linear(channel: u8) -> f32 {
    units::linear(f32::from(channel) / 255.0)
}

fn node(name: String, pose: &Pose) -> Json {
    json!({ "name": name, "translation": position(pose.position.na()), "rotation": rotation(pose) })
}

impl Writer {
    /// Adds an item to one of the document's lists, and returns its index.
    fn add(&mut self, list: &'static str, item: Json) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn add_child(&mut self, parent: usize, child: usize) {
        let children = &mut self.lists.entry("nodes").or_default()[parent]["children"];
        match children.as_array_mut() {
            Some(children) => children.push(child.into()),
            None => *children = json!([child]),
        }
    }

    fn add_node_under(&mut self, parent: usize, node: Json) {
        let child = self.add("nodes", node);
        self.add_child(parent, child);
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// Adds an accessor of one to four floats an item.
    fn floats<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        let items: Vec<[f32; N]> = items.collect();
        let extreme = |pick: fn(f32, f32) -> f32| {
            (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect::<Json>()
        };
        let accessor = json!({
            "bufferView": self.view(cast_slice(items.as_flattened())),
            "componentType": FLOAT,
            "count": items.len(),
            "type": (["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1]),
            "min": extreme(f32::min),
            "max": extreme(f32::max),
        });
        self.add("accessors", accessor)
    }

    /// Adds an accessor of the corners of triangles.
    fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(cast_slice(indices));
        let accessor =
            json!({ "bufferView": view, "componentType": UNSIGNED, "count": indices.len(), "type": "SCALAR" });
        self.add("accessors", accessor)
    }

    fn texture(&mut self, name: &str, pictures: Pictures) -> Result<Option<Json>> {
        if !self.textures.contains_key(name) {
            let Some(png) = pictures(name)? else { return Ok(None) };
            let view = self.view(&png);
            let source = self.add("images", json!({ "name": name, "bufferView": view, "mimeType": "image/png" }));
            let texture = self.add("textures", json!({ "source": source }));
            self.textures.insert(name.into(), texture);
        }
        Ok(Some(json!({ "index": self.textures[name] })))
    }

    fn material(&mut self, material: &Material, pictures: Pictures) -> Result {
        let mut written = json!({
            "name": material.texture.as_str(),
            "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 1.0 - material.gloss },
            "doubleSided": material.finish.has(Finish::TWO_SIDED),
            "alphaMode": if material.blend == Blend::OPAQUE { "OPAQUE" } else { "BLEND" },
            "extras": {
                "lines": material.finish.has(Finish::LINES),
                "blend": if material.blend == Blend::ADD { "add" } else { "usual" },
            },
        });
        if let Some(texture) = self.texture(&material.texture, pictures)? {
            written["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        if let Some(texture) = self.texture(&material.light_map, pictures)? {
            written["emissiveTexture"] = texture;
            written["emissiveFactor"] = json!([1, 1, 1]);
        }
        if material.finish.has(Finish::UNLIT) {
            written["extensions"] = json!({ "KHR_materials_unlit": {} });
        }
        self.add("materials", written);
        Ok(())
    }

    fn mesh(&mut self, level: &Level) -> usize {
        let mut primitives = Vec::new();
        for surface in &level.surfaces {
            let vertices = || surface.vertices.iter();
            let colours = |pick: fn(&Vertex) -> [u8; 4]| {
                vertices().map(move |vertex| [0, 1, 2].map(|channel| linear(pick(vertex)[channel])))
            };
            let attributes = json!({
                "POSITION": self.floats(vertices().map(|vertex| position(vertex.position.map(f64::from).into()))),
                "NORMAL": self.floats(vertices().map(|&Vertex { normal: [x, y, z], .. }| [-x, -y, z])),
                "TEXCOORD_0": self.floats(vertices().map(|vertex| vertex.uv)),
                "COLOR_0": self.floats(colours(|vertex| vertex.tint)),
                "COLOR_1": self.floats(colours(|vertex| vertex.baked)),
            });
            let indices = self.indices(&surface.indices);
            primitives.push(json!({ "attributes": attributes, "indices": indices, "material": surface.material }));
        }
        self.add("meshes", json!({ "primitives": primitives }))
    }

    /// Adds a part's track to the animation that has its name.
    fn track(&mut self, part: usize, track: &Track, animation: &mut Animation) {
        let times = self.floats(track.keys.iter().map(|key| [(key.time / TRACK_UNITS_A_SECOND) as f32]));
        let positions = self.floats(track.keys.iter().map(|key| position(key.pose.position.na())));
        let rotations = self.floats(track.keys.iter().map(|key| rotation(&key.pose)));
        for (path, output) in [("translation", positions), ("rotation", rotations)] {
            let sampler = animation.samplers.len();
            animation.samplers.push(json!({ "input": times, "output": output }));
            animation.channels.push(json!({ "sampler": sampler, "target": { "node": part, "path": path } }));
        }
    }

    fn markers(&mut self, model: &Model) {
        for (number, marker) in model.attachments.iter().enumerate() {
            let kind = KINDS.into_iter().find(|kind| Name::new(kind) == marker.kind).unwrap_or_default();
            let mut written = node(format!("@{kind}.{number:04}"), &marker.pose);
            if kind == "engine" {
                written["scale"] = json!(<[f64; 3]>::from(marker.size.na() / UNITS_A_METRE));
                written["extras"]["colour"] = marker.extras.get("colour").items().iter().map(Value::number).collect();
            }
            self.add_node_under(marker.part as usize, written);
        }
    }

    fn lamps(&mut self, model: &Model) {
        for (number, lamp) in model.lamps.iter().enumerate() {
            let written = json!({
                "name": format!("@lamp.{number:04}"),
                "translation": position(lamp.position.na()),
                "extras": {
                    "colour": lamp.colour,
                    "brightness": lamp.brightness,
                    "range": f64::from(lamp.range) / UNITS_A_METRE,
                    "flare": f64::from(lamp.flare) / UNITS_A_METRE,
                    "on": lamp.on,
                    "off": lamp.off,
                    "phase": lamp.phase,
                },
            });
            self.add_node_under(lamp.part as usize, written);
        }
    }

    fn finish(self, root: usize) -> Vec<u8> {
        let mut document: Json = self.lists.into_iter().collect();
        document["asset"] = json!({ "version": "2.0", "generator": "Sortie" });
        document["scene"] = json!(0);
        document["scenes"] = json!([{ "nodes": [root] }]);
        document["extensionsUsed"] = json!(["KHR_materials_unlit"]);
        let buffer = if self.buffer.is_empty() { vec![0; 4] } else { self.buffer };
        document["buffers"] = json!([{ "byteLength": buffer.len() }]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let mut file = Vec::new();
        file.extend(b"glTF");
        file.extend(word(GLB_VERSION));
        file.extend(word(GLB_HEADERS_SIZE + text.len() + buffer.len()));
        for (kind, chunk) in [(b"JSON", text), (b"BIN\0", buffer)] {
            file.extend(word(chunk.len()));
            file.extend(kind);
            file.extend(chunk);
        }
        file
    }
}

pub fn write(assembly: &Assembly, model: &Model, pictures: Pictures) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    let mut animations: BTreeMap<String, Animation> = BTreeMap::new();
    for material in &model.materials {
        writer.material(material, pictures)?;
    }
    // Each part's node has the part's index.
    for part in &model.parts {
        let mut written = node(part.name.to_string(), &part.rest);
        written["extras"]["hidden"] = part.hidden.into();
        writer.add("nodes", written);
    }
    // The root undoes the move to the centre of mass, which a marker then asks for again.
    let root = writer.add("nodes", json!({ "name": "model", "translation": position(model.centre.na()) }));
    writer.add_node_under(root, json!({ "name": "@centre_of_mass" }));
    for (index, (part, piece)) in model.parts.iter().zip(&assembly.pieces).enumerate() {
        writer.add_child(piece.parent.unwrap_or(root), index);
        for (number, level) in part.levels.iter().enumerate().filter(|(_, level)| !level.surfaces.is_empty()) {
            let mut written = json!({ "name": format!("{}.lod{number}", part.name), "mesh": writer.mesh(level) });
            if level.distance < f32::MAX {
                written["extras"]["distance"] = json!(f64::from(level.distance) / UNITS_A_METRE);
            }
            writer.add_node_under(index, written);
        }
        for (track, own) in part.tracks.iter().zip(&piece.part().tracks) {
            let ending = match track.repeat {
                Repeat::LOOP => ".loop",
                Repeat::BACK_AND_FORTH => ".back_and_forth",
                _ => "",
            };
            writer.track(index, track, animations.entry(own.name.to_lowercase() + ending).or_default());
        }
    }
    writer.markers(model);
    writer.lamps(model);
    for (name, Animation { samplers, channels }) in animations {
        writer.add("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    }
    Ok(writer.finish(root))
}
