//! Turns the tree of nodes into parts, levels of detail, markers and lamps.

use crate::{
    lamps,
    levels::{LevelId, Levels, level_number},
    materials::Materials,
    source::{self, Source, broken, extras, fields, is_set, role},
    tracks,
    transforms::{NodeFrame, Shape, matrix_of, skew_of},
};
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::{Attachment, Part},
    nalgebra::Matrix3,
    parts::place_in_model,
    prelude::*,
    units::UNITS_A_METRE,
};
use std::collections::{BTreeMap, HashSet};

const DEEPEST_NODE: usize = 60;
/// The part that all others hang from.
const ROOT: usize = 0;

/// A node that became a part.
pub struct PartNode {
    pub part: usize,
    pub frame: NodeFrame,
}

/// A marked place, with the node's name that puts it in order.
struct Marker {
    name: String,
    attachment: Attachment,
}

/// What a node hangs from.
#[derive(Clone, Copy)]
struct Parent {
    /// The nearest part above it.
    part: usize,
    /// From the frame of the node above it to that part's.
    shape: Shape,
    /// The level of detail that the node above it has its mesh in.
    level: LevelId,
    depth: usize,
}

impl Parent {
    /// Whether it is in a node such as `lod1`, so that it only adds its mesh to that level.
    fn is_in_level(&self) -> bool {
        self.level.number.is_some()
    }
}

/// A node's transform, in the frame of the part that it hangs from.
struct Placing {
    frame: NodeFrame,
    pose: Place,
    /// What is left of the transform, in the frame of that pose.
    stretch: Matrix3<f64>,
}

impl Placing {
    fn new(node: &gltf::Node, parent: &Parent) -> Result<Self> {
        let (translation, rotation, scale) = node.transform().decomposed();
        let scale = Vector::from(scale.map(f64::from));
        let above = &parent.shape.linear;
        let frame = NodeFrame::new(above, scale);
        let mut pose = place(frame.position(translation), frame.rotation(rotation));
        if parent.is_in_level() {
            pose.translation.vector += parent.shape.offset;
        }
        let own_turn = matrix_of(source::rotation(rotation));
        let stretch = matrix_of(pose.rotation).transpose() * above * own_turn * Matrix3::from_diagonal(&scale);
        if !(pose.translation.vector.sum() + stretch.sum()).is_finite() {
            let name = node.name().unwrap_or_default();
            return Err(broken(format_args!("the node {name:?} has a place that is not finite")));
        }
        Ok(Self { frame, pose, stretch })
    }
}

struct Builder<'a> {
    source: &'a Source,
    model: Model,
    levels: Levels<'a>,
    /// By the node's index.
    part_nodes: BTreeMap<usize, PartNode>,
    markers: Vec<Marker>,
    visited: HashSet<usize>,
}

pub fn model(source: &Source) -> Result<Model> {
    let materials = Materials::read(source)?;
    let Some(scene) = source.document.default_scene().or_else(|| source.document.scenes().next()) else {
        return Err(broken("it has no scene"));
    };
    let mut builder = Builder {
        source,
        model: Model::default(),
        levels: Levels::new(source, &materials),
        part_nodes: BTreeMap::new(),
        markers: Vec::new(),
        visited: HashSet::new(),
    };
    builder.model.parts.push(Part { name: "root".into(), parent: -1, ..Part::default() });
    let shape = Shape { linear: Matrix3::identity(), offset: Vector::zeros() };
    let root = Parent { part: ROOT, shape, level: LevelId::new(ROOT, None, &Json::Null), depth: 0 };
    for node in scene.nodes() {
        builder.visit(&node, &root)?;
    }

    let Builder { mut model, levels, part_nodes, mut markers, visited, .. } = builder;
    levels.finish(&mut model);
    tracks::add(source, &part_nodes, &visited, &mut model);
    markers.sort_by(|one, other| natord::compare_ignore_case(&one.name, &other.name));
    model.attachments = markers.into_iter().map(|marker| marker.attachment).collect();
    move_to_centre_of_mass(&mut model);
    model.materials = materials.materials.into();
    model.images = materials.images.into();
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

impl Builder<'_> {
    /// Adds a node and all below it.
    fn visit(&mut self, node: &gltf::Node, parent: &Parent) -> Result {
        if parent.depth > DEEPEST_NODE || !self.visited.insert(node.index()) {
            return Err(broken(format_args!("its nodes are not a tree, or are over {DEEPEST_NODE} deep")));
        }
        let json = &self.source.json["nodes"][node.index()];
        if !json["camera"].is_null() {
            self.source.warn("cameras are ignored", "export it without them. A node named @eye is the pilot's eye.");
        }
        let placing = Placing::new(node, parent)?;
        let role = role(node.name());
        let properties = extras(node.extras());
        if let Some(marker) = role.strip_prefix('@') {
            self.add_marker(node, marker.split('.').next().unwrap_or_default(), parent, &placing);
            return Ok(());
        }

        let mut below = Parent { depth: parent.depth + 1, ..*parent };
        let mut pose_in_part = placing.pose;
        let number = level_number(&role);
        if number.is_some() || parent.is_in_level() || self.only_holds_parents_mesh(node, parent) {
            let linear = matrix_of(placing.pose.rotation) * placing.stretch;
            below.shape = Shape { linear, offset: placing.pose.translation.vector };
            if number.is_some() {
                below.level = LevelId::new(parent.part, number, &properties);
            }
        } else {
            below.part = self.model.parts.len();
            below.shape = Shape { linear: placing.stretch, offset: Vector::zeros() };
            below.level = LevelId::new(below.part, None, &properties);
            pose_in_part = Place::identity();
            self.model.parts.push(Part {
                name: role.into(),
                parent: parent.part as i32,
                rest: placing.pose.abi(),
                hidden: is_set(&properties["hidden"]),
                extras: fields(&properties),
                ..Part::default()
            });
            self.part_nodes.insert(node.index(), PartNode { part: below.part, frame: placing.frame });
        }

        if let Some(lamp) = lamps::punctual(self.source, json, below.part, &pose_in_part) {
            self.model.lamps.push(lamp);
        }
        self.levels.add(&self.model, node, below.level, below.shape)?;
        for child in node.children() {
            self.visit(&child, &below)?;
        }
        Ok(())
    }

    /// gltfpack moves each node's mesh into a child with no name, which scales it back from whole numbers.
    fn only_holds_parents_mesh(&self, node: &gltf::Node, parent: &Parent) -> bool {
        self.source.is_made_by("gltfpack")
            && parent.part != ROOT
            && node.name().is_none()
            && node.mesh().is_some()
            && node.children().len() == 0
            && !tracks::is_animated(self.source, node.index())
    }

    fn add_marker(&mut self, node: &gltf::Node, kind: &str, parent: &Parent, placing: &Placing) {
        let name = node.name().unwrap_or_default();
        // A marker may have a mesh, to show it in an editor.
        let is_own_mesh = |child: gltf::Node| child.name().is_none() && child.children().len() == 0;
        if !node.children().all(is_own_mesh) {
            self.source.warn(format_args!("what hangs from the marker {name:?} is left out"), "hang it from a part.");
        }
        if parent.level.number.is_some_and(|number| number > 0) {
            let cause = format!("the marker {name:?} is left out, as it is in a coarse level of detail");
            self.source.warn(cause, "hang it from the part, or from its lod0.");
            return;
        }

        let mut pose = placing.pose;
        let mut stretch = placing.stretch;
        if let Some(skew) = skew_of(&stretch) {
            pose.rotation *= skew;
            stretch = matrix_of(skew).transpose() * stretch;
        }
        let properties = extras(node.extras());
        let light = lamps::punctual(self.source, &self.source.json["nodes"][node.index()], parent.part, &pose);
        if kind == "lamp" {
            self.model.lamps.push(light.unwrap_or_else(|| lamps::marked(parent.part, &pose, &properties)));
            return;
        }
        if let Some(light) = light {
            self.model.lamps.push(light);
        }
        let attachment = Attachment {
            kind: Name::new(kind),
            part: parent.part as u32,
            pose: pose.abi(),
            size: (stretch.diagonal().abs() * UNITS_A_METRE).abi(),
            extras: fields(&properties),
        };
        self.markers.push(Marker { name: name.into(), attachment });
    }
}
