//! Sorts a scene's meshes into groups that are drawn alike, so that one call draws all of a group's instances.

use crate::{
    lighting::{MeshLights, SceneLights},
    meshes::{Instance, ModelMeshes},
    projection::to_camera,
};
use sortie_sdk::{
    paint::{Layer, MeshDraw, MeshFlags},
    prelude::*,
    render::{self, SceneList},
};
use std::{collections::HashMap, ops::Range};

/// What the meshes of a group have in common, besides their clipping box.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey {
    layer: Layer,
    light_mask: u32,
    flags: MeshFlags,
    model: Name,
    part: u32,
    level: u32,
    is_translucent: bool,
}

/// Whether a mesh's tint lets what is behind it show through.
pub fn is_translucent(mesh: &MeshDraw) -> bool {
    let [_, _, _, opacity] = mesh.tint;
    opacity < 1.0
}

fn group_key(mesh: &MeshDraw) -> GroupKey {
    let MeshDraw { layer, light_mask, flags, model, part, level, .. } = *mesh;
    GroupKey { layer, light_mask, flags, model, part, level, is_translucent: is_translucent(mesh) }
}

pub struct Group<'a> {
    /// One of its meshes, which stands for them all.
    pub mesh: &'a MeshDraw,
    pub model: &'a ModelMeshes,
    /// Which of the instances are its own. The nearest is first.
    pub instances: Range<usize>,
    pub lights: MeshLights,
    /// How far ahead of the camera its nearest instance is.
    depth: f32,
}

pub struct Groups<'a> {
    /// The nearest first, and the background's last in the order that they were given.
    pub groups: Vec<Group<'a>>,
    pub instances: Vec<Instance>,
}

impl<'a> Groups<'a> {
    /// A mesh that is only listed for its shadow, or whose model is not among these, is left out.
    pub fn new(scene: &'a SceneList<'_>, models: &'a HashMap<Name, Option<ModelMeshes>>, most_lights: u32) -> Self {
        let mut meshes: Vec<&MeshDraw> =
            scene.meshes.iter().filter(|mesh| !mesh.flags.has(MeshFlags::UNSEEN)).collect();
        // The background's meshes all have the same place in this order, so they keep their own.
        meshes.sort_by_key(|mesh| if mesh.layer == Layer::BACKGROUND { None } else { Some(group_key(mesh)) });

        let scene_lights = SceneLights::new(&scene.lights, &to_camera(&scene.camera, Layer::WORLD));
        let mut instances = Vec::with_capacity(meshes.len());
        let mut groups = Vec::new();
        for alike in meshes.chunk_by(|one, other| group_key(one) == group_key(other) && one.clip == other.clip) {
            let mesh = alike[0];
            let Some(Some(model)) = models.get(&mesh.model) else { continue };
            let to_camera = to_camera(&scene.camera, mesh.layer);
            let first = instances.len();
            instances.extend(alike.iter().map(|mesh| instance(mesh, &to_camera)));
            let own = &mut instances[first..];
            own.sort_by(|one, other| one.depth().total_cmp(&other.depth()));

            let largest_scale = alike.iter().fold(0.0, |largest, mesh| mesh.scale.max(largest));
            let radius = model.radius(mesh.part) * largest_scale;
            groups.push(Group {
                mesh,
                model,
                lights: scene_lights.reaching(own, mesh.light_mask, radius, most_lights),
                depth: if mesh.layer == Layer::BACKGROUND { f32::MAX } else { own[0].depth() },
                instances: first..instances.len(),
            });
        }
        groups.sort_by(|one, other| one.depth.total_cmp(&other.depth));
        Self { groups, instances }
    }
}

fn instance(mesh: &MeshDraw, to_camera: &Place) -> Instance {
    let matrix = (to_camera * mesh.pose.na()).to_matrix().prepend_scaling(f64::from(mesh.scale));
    Instance { rows: render::rows(&matrix), tint: mesh.tint }
}
