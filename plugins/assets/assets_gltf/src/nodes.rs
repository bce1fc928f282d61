//! Turns the tree of nodes into parts, levels of detail, markers and lamps.

use crate::{
    materials, meshes,
    source::{self, Source, broken, extras, is_set, role},
    tracks,
};
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::{Attachment, Lamp, Level, Part},
    nalgebra::Matrix3,
    parts::place_in_model,
    prelude::*,
    units::UNITS_A_METRE,
};
use std::collections::{BTreeMap, HashSet};

const DEEPEST_NODE: usize = 60;
/// A mesh counts again for each node that uses it.
const MOST_VERTICES: usize = 10_000_000;

/// Triangles count toward that limit too: a closed mesh has about this many indices for each vertex.
const INDICES_A_VERTEX: usize = 6;
/// The most that any of a lamp's numbers may be.
const MOST_FOR_A_LAMP: f64 = 1e7;
/// The part that all others hang from.
const ROOT: usize = 0;

/// A node that became a part.
pub struct PartNode {
    pub part: usize,
    /// Parts are rigid, so what the nodes above it scale by is folded into it.
    pub stretch: Matrix3<f64>,
}

/// A marked place, with the node's name that puts it in order.
struct Marker {
    name: String,
    attachment: Attachment,
}

struct Builder<'a> {
    source: &'a Source,
    model: Model,
    /// By the node's index.
    part_nodes: BTreeMap<usize, PartNode>,
    markers: Vec<Marker>,
    visited: HashSet<usize>,
    vertices: usize,
}

pub fn model(source: &Source) -> Result<Model> {
    let mut model = materials::read(source)?;
    model.parts.push(Part { name: "root".into(), parent: -1, ..Part::default() });
    let Some(scene) = source.document.default_scene().or_else(|| source.document.scenes().next()) else {
        return Err(broken("it has no scene"));
    };
    let mut builder = Builder {
        source,
        model,
        part_nodes: BTreeMap::new(),
        markers: Vec::new(),
        visited: HashSet::new(),
        vertices: 0,
    };
    for node in scene.nodes() {
        builder.visit(&node, ROOT, &Matrix3::identity(), 0)?;
    }

    let Builder { mut model, part_nodes, mut markers, .. } = builder;
    tracks::add(source, &part_nodes, &mut model)?;
    markers.sort_by(|one, other| natord::compare_ignore_case(&one.name, &other.name));
    model.attachments = markers.into_iter().map(|marker| marker.attachment).collect();
    move_to_centre_of_mass(&mut model);
    for part in &mut model.parts {
        part.levels.sort_by(|one, other| one.distance.total_cmp(&other.distance));
    }
    Ok(model)
}

/// Moves a model that marks its centre of mass, so that the centre is its origin.
fn move_to_centre_of_mass(model: &mut Model) {
    let Some(marker) = model.attachments.iter().find(|marker| marker.kind == Name::new("centre_of_mass")) else {
        return;
    };
    let part_place = place_in_model(model, &[], marker.part as usize, When::Now);
    let centre = (part_place * marker.pose.na()).translation.vector;
    model.centre = centre.abi();
    model.parts[ROOT].rest.position = (-centre).abi();
}

/// Whether a node is a level of detail: `lod1`, or `NAME.lod1`.
fn is_level(role: &str) -> bool {
    let last_word = role.rsplit('.').next().unwrap_or_default();
    last_word.strip_prefix("lod").is_some_and(|number| number.parse::<u32>().is_ok())
}

impl Builder<'_> {
    /// Adds a node and all below it. `above` is the stretch of the nodes above it.
    fn visit(&mut self, node: &gltf::Node, parent: usize, above: &Matrix3<f64>, depth: usize) -> Result {
        if depth > DEEPEST_NODE || !self.visited.insert(node.index()) {
            return Err(broken(format_args!("its nodes are not a tree, or are over {DEEPEST_NODE} deep")));
        }
        let name = node.name().unwrap_or_default();
        let (translation, rotation, scale) = node.transform().decomposed();
        let pose = place(above * source::position(translation), source::rotation(rotation));
        let turn = pose.rotation.to_rotation_matrix().into_inner();
        let stretch = turn.transpose() * above * turn * Matrix3::from_diagonal(&scale.map(f64::from).into());
        if !(pose.translation.vector.sum() + stretch.sum()).is_finite() {
            return Err(broken(format_args!("the node {name:?} has a place that is not finite")));
        }

        let role = role(node.name());
        let properties = extras(node.extras());
        if let Some(marker) = role.strip_prefix('@') {
            let kind = marker.split('.').next().unwrap_or_default();
            if kind == "lamp" {
                self.model.lamps.push(lamp(parent, &pose, &properties));
            } else {
                let attachment = Attachment {
                    kind: Name::new(kind),
                    part: parent as u32,
                    pose: pose.abi(),
                    size: (stretch.diagonal().abs() * UNITS_A_METRE).abi(),
                    extras: fields(&properties),
                };
                self.markers.push(Marker { name: name.into(), attachment });
            }
            return Ok(());
        }

        let distance = properties["distance"].as_f64().map_or(f32::MAX, |metres| (metres * UNITS_A_METRE) as f32);
        if is_level(&role) {
            return self.add_level(node, parent, distance, &(turn * stretch), pose.translation.vector);
        }
        let part = self.model.parts.len();
        self.model.parts.push(Part {
            name: role.into(),
            parent: parent as i32,
            rest: pose.abi(),
            hidden: is_set(&properties["hidden"]),
            extras: fields(&properties),
            ..Part::default()
        });
        self.part_nodes.insert(node.index(), PartNode { part, stretch: *above });
        self.add_level(node, part, distance, &stretch, Vector::zeros())?;
        for child in node.children() {
            self.visit(&child, part, &stretch, depth + 1)?;
        }
        Ok(())
    }

    fn add_level(
        &mut self,
        node: &gltf::Node,
        part: usize,
        distance: f32,
        shape: &Matrix3<f64>,
        offset: Vector,
    ) -> Result {
        let Some(mesh) = node.mesh() else { return Ok(()) };
        let surfaces = meshes::surfaces(self.source, &mesh, shape, offset)?;
        for surface in &surfaces {
            self.vertices += surface.vertices.len().max(surface.indices.len() / INDICES_A_VERTEX);
        }
        if self.vertices > MOST_VERTICES {
            return Err(Error::new(format_args!("it has over {MOST_VERTICES} vertices")).help("simplify it."));
        }
        self.model.parts[part].levels.push(Level { distance, surfaces });
        Ok(())
    }
}

fn lamp(part: usize, pose: &Place, properties: &Json) -> Lamp {
    let number = |key: &str| properties[key].as_f64().unwrap_or_default().clamp(0.0, MOST_FOR_A_LAMP);
    let channel = |index: usize| properties["colour"][index].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    Lamp {
        part: part as u32,
        position: pose.translation.vector.abi(),
        colour: std::array::from_fn(channel),
        brightness: if properties["brightness"].is_number() { number("brightness") as f32 } else { 1.0 },
        range: (number("range") * UNITS_A_METRE) as f32,
        flare: (number("flare") * UNITS_A_METRE) as f32,
        on: number("on") as u32,
        off: number("off") as u32,
        phase: number("phase") as u32,
        extras: fields(properties),
    }
}

/// A node's custom properties, for other plugins to read.
fn fields(properties: &Json) -> Fields {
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

#[cfg(test)]
mod tests {
    use super::is_level;

    #[test]
    fn a_level_is_lod_and_a_number_as_the_last_word() {
        assert!(is_level("lod1"));
        assert!(is_level("hull.lod12"));
        assert!(!is_level("lodge"));
        assert!(!is_level("lod1.door"));
    }
}
