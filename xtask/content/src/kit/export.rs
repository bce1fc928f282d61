//! Writes a model as binary glTF, by the convention of `docs/models.md`.

use super::{
    Colour, Face, Material, Model, Move, Pose, Shape, V,
    bake::{Corner, LightBaker},
    model::Part,
    turn,
};
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use sortie_sdk::units;
use std::collections::{BTreeMap, HashMap};

const UNITS_A_METRE: f32 = units::UNITS_A_METRE as f32;
/// Fine detail is drawn out to this many texture tiles away, before the detail setting multiplies it.
const FINE_TILES: f32 = 3.0;
const TRACK_UNITS_A_SECOND: f32 = units::TRACK_UNITS_A_SECOND as f32;
const TRACK_KEYS: usize = 9;

// glTF's names for the types of numbers.
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

fn metres(units: V) -> [f32; 3] {
    (units / UNITS_A_METRE).into()
}

fn linear(colour: Colour) -> [u16; 4] {
    let [red, green, blue] = colour.map(|channel| (units::linear(channel.clamp(0.0, 1.0)) * 65_535.0).round() as u16);
    [red, green, blue, u16::MAX]
}

fn placed(pose: Pose, mut node: Json) -> Json {
    node["translation"] = json!(metres(pose.translation.vector));
    node["rotation"] = json!(<[f32; 4]>::from(pose.rotation.coords));
    node
}

struct Writer<'a> {
    model: &'a Model,
    lists: BTreeMap<&'static str, Vec<Json>>,
    binary: Vec<u8>,
    materials: BTreeMap<Material, usize>,
    /// Each track's channels and samplers.
    tracks: BTreeMap<&'static str, (Vec<Json>, Vec<Json>)>,
}

impl Writer<'_> {
    fn push(&mut self, list: &'static str, item: Json) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], kind: &str, component: u32, mut more: Json) -> usize {
        let view = self.push(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(items) }),
        );
        self.binary.extend(bytemuck::cast_slice(items));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        more["bufferView"] = json!(view);
        more["count"] = json!(items.len());
        more["type"] = json!(kind);
        more["componentType"] = json!(component);
        self.push("accessors", more)
    }

    fn texture(&mut self, file: &str) -> Json {
        let image = self.push("images", json!({ "uri": format!("../textures/{file}") }));
        json!({ "index": self.push("textures", json!({ "source": image })) })
    }

    fn material(&mut self, kind: Material) -> usize {
        if let Some(&known) = self.materials.get(&kind) {
            return known;
        }
        let name = format!("{kind:?}").to_lowercase();
        let (roughness, metal) = match kind {
            Material::Glass | Material::Cells => (0.12, 0.3),
            Material::Panels => (0.68, 0.35),
            Material::Machinery => (0.42, 0.7),
            Material::Plain => (0.45, 0.4),
            Material::Rock => (0.95, 0.0),
            _ => (0.6, 0.0),
        };
        let mut material =
            json!({ "name": name, "pbrMetallicRoughness": { "metallicFactor": metal, "roughnessFactor": roughness } });
        let file = match kind {
            Material::Plain | Material::Glass | Material::Glow => None,
            Material::Sky => Some(format!("{}.jpg", self.model.name)),
            Material::Panels | Material::Machinery | Material::Rock => Some(format!("{name}.jpg")),
            _ => Some(format!("{name}.png")),
        };
        if let Some(file) = file {
            material["pbrMetallicRoughness"]["baseColorTexture"] = self.texture(&file);
        }
        if matches!(kind, Material::Panels | Material::Machinery | Material::Rock) {
            material["normalTexture"] = self.texture(&format!("{name}_normals.jpg"));
        }
        if kind == Material::Panels {
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = self.texture("panels_finish.jpg");
        }
        if !kind.is_lit() {
            material["extensions"] = json!({ "KHR_materials_unlit": {} });
        }
        if !kind.is_solid() {
            material["alphaMode"] = json!("BLEND");
        }
        let index = self.push("materials", material);
        *self.materials.entry(kind).or_insert(index)
    }

    /// The near and the far primitive of one material's faces. They share their vertices.
    fn primitives(&mut self, baker: &LightBaker, frame: Pose, kind: Material, faces: &[&Face]) -> [Option<Json>; 2] {
        let baked: Vec<_> = faces.par_iter().map(|face| baker.bake(face)).collect();
        let mut corners = Vec::<Corner>::new();
        let mut known = HashMap::new();
        let mut indices = [Vec::new(), Vec::new()];
        for (face, (own, triangles)) in faces.iter().zip(baked) {
            for corner in triangles.into_iter().flatten().map(|corner| own[corner]) {
                let numbers = corner.position.iter().chain(&corner.normal).chain(&corner.uv).chain(&corner.tint);
                let index = *known
                    .entry(numbers.map(|number| (number * 500.0).round() as i64).collect::<Vec<_>>())
                    .or_insert_with(|| {
                        corners.push(corner);
                        corners.len() as u32 - 1
                    });
                for level in indices.iter_mut().take(if face.fine { 1 } else { 2 }) {
                    level.push(index);
                }
            }
        }
        for corner in &mut corners {
            corner.position = frame.inverse_transform_point(&corner.position.into()).coords;
            corner.normal = frame.rotation.inverse() * corner.normal;
        }
        fn column<T>(corners: &[Corner], pick: impl Fn(&Corner) -> T) -> Vec<T> {
            corners.iter().map(pick).collect()
        }
        let extreme = |pick: fn(&V, &V) -> V| {
            corners.iter().map(|corner| corner.position).reduce(|one, other| pick(&one, &other)).map(metres)
        };
        let bounds = json!({ "min": extreme(V::inf), "max": extreme(V::sup) });
        let mut attributes = json!({
            "POSITION": self.accessor(&column(&corners, |corner| metres(corner.position)), "VEC3", F32, bounds),
            "TEXCOORD_0": self.accessor(&column(&corners, |corner| corner.uv), "VEC2", F32, json!({})),
            "COLOR_0": self.accessor(&column(&corners, |corner| linear(corner.tint)), "VEC4", U16, json!({ "normalized": true })),
            "COLOR_1": self.accessor(&column(&corners, |corner| linear(corner.baked)), "VEC4", U16, json!({ "normalized": true })),
        });
        // Flat faces leave their normals to the reader, which makes the file a quarter smaller.
        if !faces[0].normals.is_empty() {
            attributes["NORMAL"] = json!(self.accessor(
                &column(&corners, |corner| <[f32; 3]>::from(corner.normal)),
                "VEC3",
                F32,
                json!({})
            ));
        }
        let material = self.material(kind);
        indices.map(|indices| {
            let short: Option<Vec<u16>> =
                indices.iter().map(|&index| u16::try_from(index).ok().filter(|&index| index < u16::MAX)).collect();
            let indices = match short {
                _ if indices.is_empty() => return None,
                Some(short) => self.accessor(&short, "SCALAR", U16, json!({})),
                None => self.accessor(&indices, "SCALAR", U32, json!({})),
            };
            Some(json!({ "attributes": attributes, "indices": indices, "material": material }))
        })
    }

    /// A shape's primitives with its fine detail, and without.
    fn meshes(&mut self, baker: &LightBaker, frame: Pose, shape: &Shape) -> [Vec<Json>; 2] {
        let mut by_material: BTreeMap<(Material, bool), Vec<&Face>> = BTreeMap::new();
        // Fittings are added after what they stand on. Drawn first, they spare the pixels behind them.
        for face in shape.0.iter().rev() {
            by_material.entry((face.paint.material, face.normals.is_empty())).or_default().push(face);
        }
        let pairs: Vec<_> =
            by_material.iter().rev().map(|(&(kind, _), faces)| self.primitives(baker, frame, kind, faces)).collect();
        [0, 1].map(|level| pairs.iter().filter_map(|pair| pair[level].clone()).collect())
    }

    fn part(&mut self, baker: &LightBaker, index: usize, part: &Part) -> usize {
        let [near, far] = self.meshes(baker, part.frame(), &part.shape);
        let rest = part.parent.map_or(part.frame(), |parent| self.model.parts[parent].frame().inv_mul(&part.frame()));
        let mut node = placed(rest, json!({ "name": part.name, "extras": { "hidden": part.hidden } }));
        node["mesh"] = json!(self.push("meshes", json!({ "primitives": near })));

        // Each coarser level, with the distance at which it takes over.
        let mut levels = Vec::new();
        if !far.is_empty() && part.shape.0.iter().any(|face| face.fine) {
            levels.push((FINE_TILES * self.model.tile.max(2000.0), far));
        }
        for level in &part.coarser {
            // It sinks into the finest level in places, so that must not shade it.
            let baker = LightBaker::shaded_by(self.model, level.shape.0.iter());
            let [whole, _] = self.meshes(&baker, part.frame(), &level.shape);
            levels.push((level.from, whole));
        }
        if let Some((from, _)) = levels.first() {
            node["extras"]["distance"] = json!(from / UNITS_A_METRE);
        }
        let mut children = Vec::new();
        for (number, (_, primitives)) in levels.iter().enumerate() {
            let mesh = self.push("meshes", json!({ "primitives": primitives }));
            let mut level = json!({ "name": format!("{}.lod{}", part.name, number + 1), "mesh": mesh });
            if let Some((until, _)) = levels.get(number + 1) {
                level["extras"]["distance"] = json!(until / UNITS_A_METRE);
            }
            children.push(self.push("nodes", level));
        }
        for (number, marker) in self.model.markers.iter().enumerate().filter(|(_, marker)| marker.part == index) {
            let node = json!({
                "name": format!("@{}.{}", marker.kind, self.model.markers[..number].iter().filter(|other| other.kind == marker.kind).count()),
                "scale": metres(marker.size),
                "extras": marker.properties,
            });
            children.push(self.push("nodes", placed(part.frame().inv_mul(&marker.pose), node)));
        }
        for (number, child) in self.model.parts.iter().enumerate().filter(|(_, child)| child.parent == Some(index)) {
            children.push(self.part(baker, number, child));
        }
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        let node = self.push("nodes", node);
        part.track.inspect(|&track| self.track(node, part.origin, track));
        node
    }

    /// Machinery starts and stops gently, so the keys ease in and out.
    fn track(&mut self, node: usize, origin: V, (name, length, movement): (&'static str, f32, Move)) {
        let shares: [f32; TRACK_KEYS] = std::array::from_fn(|key| key as f32 / (TRACK_KEYS - 1) as f32);
        let times = shares.map(|share| share * length / TRACK_UNITS_A_SECOND);
        let eased = shares.map(|share| share * share * (3.0 - 2.0 * share));
        let input = self.accessor(&times, "SCALAR", F32, json!({ "min": [0.0], "max": [times[TRACK_KEYS - 1]] }));
        let (path, output) = match movement {
            Move::Slide(by) => {
                ("translation", self.accessor(&eased.map(|share| metres(origin + by * share)), "VEC3", F32, json!({})))
            }
            Move::Swing(by) => {
                let turns = eased.map(|share| <[f32; 4]>::from(turn(by.x * share, by.y * share, by.z * share).coords));
                ("rotation", self.accessor(&turns, "VEC4", F32, json!({})))
            }
        };
        let (channels, samplers) = self.tracks.entry(name).or_default();
        channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
        samplers.push(json!({ "input": input, "output": output }));
    }
}

impl Model {
    /// Bakes its light, and gives the bytes of a `.glb` file.
    pub fn glb(&self) -> Vec<u8> {
        let mut writer = Writer {
            model: self,
            lists: BTreeMap::new(),
            binary: Vec::new(),
            materials: BTreeMap::new(),
            tracks: BTreeMap::new(),
        };
        let baker = LightBaker::new(self);
        let roots: Vec<usize> = self
            .parts
            .iter()
            .enumerate()
            .filter(|(_, part)| part.parent.is_none())
            .map(|(index, part)| writer.part(&baker, index, part))
            .collect();
        for (name, (channels, samplers)) in std::mem::take(&mut writer.tracks) {
            writer.push("animations", json!({ "name": name, "channels": channels, "samplers": samplers }));
        }
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "sortie-content" },
            "extensionsUsed": ["KHR_materials_unlit"],
            "scene": 0,
            "scenes": [{ "nodes": roots }],
            "buffers": [{ "byteLength": writer.binary.len() }],
        });
        for (list, items) in writer.lists {
            document[list] = items.into();
        }
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let head = [*b"glTF", length(2), length(28 + text.len() + writer.binary.len()), length(text.len()), *b"JSON"];
        [head.as_flattened(), &text, &length(writer.binary.len()), b"BIN\0", &writer.binary].concat()
    }
}
