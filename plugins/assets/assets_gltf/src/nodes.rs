//! Turns the tree of nodes into parts, levels of detail, markers and lamps.

use crate::{
    meshes,
    source::{self, Source, broken, extras, role},
    tracks,
};
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::{Attachment, Lamp, Level, Part},
    nalgebra::Matrix3,
    prelude::*,
    units::UNITS_A_METRE,
};
use std::collections::{BTreeMap, HashSet};

const DEEPEST_NODE: usize = 60;
/// A mesh counts again for each node that uses it.
const MOST_VERTICES: usize = 10_000_000;

/// A node that became a part.
pub struct PartNode {
    pub part: usize,
    /// Parts are rigid, so what the nodes above it scale by is folded into it.
    pub stretch: Matrix3<f64>,
}

struct Builder<'a> {
    source: &'a Source,
    model: Model,
    part_nodes: BTreeMap<usize, PartNode>,
    /// Each with the name that orders it.
    markers: Vec<(String, Attachment)>,
    visited: HashSet<usize>,
    vertices: usize,
}

pub fn model(source: &Source) -> Result<Model> {
    let root = Part { name: "root".into(), parent: -1, ..Part::default() };
    let model = Model { parts: vec![root].into(), ..meshes::materials(source)? };
    let mut builder = Builder {
        source,
        model,
        part_nodes: BTreeMap::new(),
        markers: Vec::new(),
        visited: HashSet::new(),
        vertices: 0,
    };
    let scene = source
        .document
        .default_scene()
        .or_else(|| source.document.scenes().next())
        .ok_or_else(|| broken("it has no scene"))?;
    scene.nodes().try_for_each(|node| builder.visit(&node, 0, &Matrix3::identity(), 0))?;

    let Builder { mut model, part_nodes, mut markers, .. } = builder;
    tracks::add(source, &part_nodes, &mut model)?;
    markers.sort_by(|(one, _), (other, _)| natord::compare_ignore_case(one, other));
    model.attachments = markers.into_iter().map(|(_, marker)| marker).collect();
    if let Some(centre) = model.attachments.iter().find(|marker| marker.kind == Name::new("centre_of_mass")) {
        let centre = (sortie_sdk::parts::place_in_model(&model, &[], centre.part as usize, When::Now)
            * centre.pose.na())
        .translation
        .vector;
        (model.centre, model.parts[0].rest.position) = (centre.abi(), (-centre).abi());
    }
    for part in &mut model.parts {
        part.levels.sort_by(|one, other| one.distance.total_cmp(&other.distance));
    }
    Ok(model)
}

fn is_level(role: &str) -> bool {
    role.rsplit('.')
        .next()
        .and_then(|last| last.strip_prefix("lod"))
        .is_some_and(|number| number.parse::<u32>().is_ok())
}

impl Builder<'_> {
    fn visit(&mut self, node: &gltf::Node, parent: usize, above: &Matrix3<f64>, depth: usize) -> Result {
        if depth > DEEPEST_NODE || !self.visited.insert(node.index()) {
            return Err(broken(format_args!("its nodes are not a tree, or are over {DEEPEST_NODE} deep")));
        }
        let (translation, rotation, scale) = node.transform().decomposed();
        let pose = place(above * source::position(translation), source::rotation(rotation));
        let turn = pose.rotation.to_rotation_matrix().into_inner();
        let stretch = turn.transpose() * above * turn * Matrix3::from_diagonal(&scale.map(f64::from).into());
        if !(pose.translation.vector.sum() + stretch.sum()).is_finite() {
            return Err(broken(format_args!(
                "the node {:?} has a place that is not finite",
                node.name().unwrap_or_default()
            )));
        }
        let (role, properties) = (role(node.name()), extras(node.extras()));
        if let Some(marker) = role.strip_prefix('@') {
            let size = (stretch.diagonal().abs() * UNITS_A_METRE).abi();
            let kind = marker.split('.').next().unwrap_or_default();
            if kind == "lamp" {
                self.model.lamps.push(lamp(parent, &pose, &properties));
            } else {
                let marker = Attachment {
                    kind: Name::new(kind),
                    part: parent as u32,
                    pose: pose.abi(),
                    size,
                    extras: fields(&properties),
                };
                self.markers.push((node.name().unwrap_or_default().into(), marker));
            }
            return Ok(());
        }

        let distance = properties["distance"].as_f64().map_or(f32::MAX, |metres| (metres * UNITS_A_METRE) as f32);
        if is_level(&role) {
            return self.add_level(node, parent, distance, &(turn * stretch), pose.translation.vector);
        }
        let (part, hidden) = (self.model.parts.len(), properties["hidden"] == true || properties["hidden"] == 1);
        let extras = fields(&properties);
        self.model.parts.push(Part {
            name: role.into(),
            parent: parent as i32,
            rest: pose.abi(),
            hidden,
            extras,
            ..Part::default()
        });
        self.part_nodes.insert(node.index(), PartNode { part, stretch: *above });
        self.add_level(node, part, distance, &stretch, Vector::zeros())?;
        node.children().try_for_each(|child| self.visit(&child, part, &stretch, depth + 1))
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
        self.vertices +=
            surfaces.iter().map(|surface| surface.vertices.len().max(surface.indices.len() / 6)).sum::<usize>();
        if self.vertices > MOST_VERTICES {
            return Err(Error::new(format_args!("it has over {MOST_VERTICES} vertices")).help("simplify it."));
        }
        self.model.parts[part].levels.push(Level { distance, surfaces });
        Ok(())
    }
}

fn lamp(part: usize, pose: &Place, properties: &Json) -> Lamp {
    let number = |key: &str| properties[key].as_f64().unwrap_or_default().clamp(0.0, 1e7);
    Lamp {
        part: part as u32,
        position: pose.translation.vector.abi(),
        colour: [0, 1, 2].map(|channel| properties["colour"][channel].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32),
        brightness: properties["brightness"].as_f64().map_or(1.0, |_| number("brightness") as f32),
        range: (number("range") * UNITS_A_METRE) as f32,
        flare: (number("flare") * UNITS_A_METRE) as f32,
        on: number("on") as u32,
        off: number("off") as u32,
        phase: number("phase") as u32,
        extras: fields(properties),
    }
}

fn fields(properties: &Json) -> Fields {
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
    properties
        .as_object()
        .into_iter()
        .flatten()
        .fold(Fields::default(), |fields, (key, json)| fields.with(key.clone(), value(json)))
}
