//! Turns the meshes of nodes into each part's levels of detail.

use crate::{
    attributes::Attributes,
    materials::Materials,
    meshes::Primitive,
    skins::{self, Joints},
    source::{self, Source, broken, index, items},
    transforms::{Affine, Shape, matrix_of},
};
use gltf::mesh::Mode;
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::{Level, Surface},
    parts::place_in_model,
    prelude::*,
    units::UNITS_A_METRE,
};
use std::collections::BTreeMap;

/// A mesh counts again for each node that uses it.
const MOST_VERTICES: usize = 10_000_000;
/// Triangles count toward that limit too: a closed mesh has about this many indices for each vertex.
const INDICES_A_VERTEX: usize = 6;

/// One level of one part.
#[derive(Clone, Copy)]
pub struct LevelId {
    pub part: usize,
    /// The number after `lod`. A part's own mesh has none.
    pub number: Option<u32>,
    distance: f32,
}

impl LevelId {
    /// `properties` are those of the node that starts it.
    pub fn new(part: usize, number: Option<u32>, properties: &Json) -> Self {
        let distance = properties["distance"].as_f64().map_or(f32::MAX, |metres| (metres * UNITS_A_METRE) as f32);
        Self { part, number, distance }
    }
}

/// The number of a node that is a level of detail: `lod1`, or `NAME.lod1`.
pub fn level_number(role: &str) -> Option<u32> {
    role.rsplit('.').next()?.strip_prefix("lod")?.parse().ok()
}

struct NumberedLevel {
    number: Option<u32>,
    level: Level,
}

pub struct Levels<'a> {
    source: &'a Source,
    materials: &'a Materials,
    /// It is empty if the file has no skins.
    node_transforms: Vec<Affine>,
    by_part: BTreeMap<usize, Vec<NumberedLevel>>,
    vertices: usize,
}

impl<'a> Levels<'a> {
    pub fn new(source: &'a Source, materials: &'a Materials) -> Self {
        let has_skins = source.document.skins().len() > 0;
        let node_transforms = if has_skins { skins::node_transforms(source) } else { Vec::new() };
        Self { source, materials, node_transforms, by_part: BTreeMap::new(), vertices: 0 }
    }

    /// Adds a node's mesh, if it has one, to a level of one of the model's parts.
    pub fn add(&mut self, model: &Model, node: &gltf::Node, level: LevelId, shape: Shape) -> Result {
        let Some(mesh) = node.mesh() else { return Ok(()) };
        let source = self.source;
        let node_json = &source.json["nodes"][node.index()];
        let mesh_json = &source.json["meshes"][mesh.index()];
        let weights = items(node_json.get("weights").unwrap_or(&mesh_json["weights"]));

        let joints = node.skin().map(|skin| Joints::new(source, &skin, &self.node_transforms)).transpose()?;
        let shapes = if joints.is_some() {
            // Only its joints place a skinned mesh, and they put it in the scene's frame.
            let to_part = place_in_model(model, &[], level.part, When::Now).inverse();
            vec![Shape { linear: matrix_of(to_part.rotation), offset: to_part.translation.vector }]
        } else {
            instances(source, node_json, shape)?
        };

        for primitive in mesh.primitives() {
            let mode = primitive.mode();
            if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                let help = "use triangles. A material with the custom property \"lines\" draws only their edges.";
                source.warn("points and lines are not drawn", help);
                continue;
            }
            let Some(attributes) = Attributes::new(source, &mesh_json["primitives"][primitive.index()], weights) else {
                source.warn("a mesh with no positions is left out", "delete it.");
                continue;
            };
            let material = primitive.material().index().unwrap_or(source.document.materials().len());
            let placements = &self.materials.placements[material];
            let primitive = Primitive { attributes, mode, material, placements, joints: joints.as_ref() };
            for shape in &shapes {
                self.add_surface(level, primitive.surface(shape)?, primitive.attributes.count)?;
            }
        }
        Ok(())
    }

    /// `read` is how many vertices were read to make it.
    fn add_surface(&mut self, id: LevelId, surface: Surface, read: usize) -> Result {
        self.vertices += surface.vertices.len().max(read).max(surface.indices.len() / INDICES_A_VERTEX);
        if self.vertices > MOST_VERTICES {
            return Err(Error::new(format_args!("it has over {MOST_VERTICES} vertices")).help("simplify it."));
        }
        let levels = self.by_part.entry(id.part).or_default();
        match levels.iter_mut().find(|known| known.number == id.number && known.level.distance == id.distance) {
            Some(known) => known.level.surfaces.push(surface),
            None => {
                let level = Level { distance: id.distance, surfaces: vec![surface].into() };
                levels.push(NumberedLevel { number: id.number, level });
            }
        }
        Ok(())
    }

    /// Gives each of the model's parts its levels, finest first.
    pub fn finish(self, model: &mut Model) {
        for (index, mut levels) in self.by_part {
            let part = &mut model.parts[index];
            levels.sort_by(|one, other| {
                one.level.distance.total_cmp(&other.level.distance).then(one.number.cmp(&other.number))
            });
            if levels.windows(2).any(|pair| pair[0].level.distance == pair[1].level.distance) {
                let cause = format!("a level of detail of the part {:?} is never shown", &*part.name);
                self.source.warn(cause, "give each level the custom property \"distance\", in metres.");
            }
            part.levels = levels.into_iter().map(|numbered| numbered.level).collect();
        }
    }
}

/// The shape of each copy of a node's mesh. Without `EXT_mesh_gpu_instancing` there is one.
fn instances(source: &Source, node: &Json, shape: Shape) -> Result<Vec<Shape>> {
    let attributes = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    let moves = read_if_there::<3>(source, &attributes["TRANSLATION"])?;
    let turns = read_if_there::<4>(source, &attributes["ROTATION"])?;
    let scales = read_if_there::<3>(source, &attributes["SCALE"])?;
    let count = moves.len().max(turns.len()).max(scales.len());
    if count == 0 {
        return Ok(vec![shape]);
    }
    if count > MOST_VERTICES {
        return Err(broken(format_args!("it has over {MOST_VERTICES} vertices")));
    }
    let instance = |at: usize| {
        let position = moves.get(at).copied().map_or(Vector::zeros(), source::position);
        let rotation = turns.get(at).copied().map_or(Rotation::identity(), source::rotation);
        let scale = Vector::from(scales.get(at).unwrap_or(&[1.0; 3]).map(f64::from));
        shape.after(&place(position, rotation).to_matrix().prepend_nonuniform_scaling(&scale))
    };
    Ok((0..count).map(instance).collect())
}

fn read_if_there<const N: usize>(source: &Source, accessor: &Json) -> Result<Vec<[f32; N]>> {
    index(accessor).map_or(Ok(Vec::new()), |accessor| source.read(accessor))
}

#[cfg(test)]
mod tests {
    use super::level_number;

    #[test]
    fn a_level_is_lod_and_a_number_as_the_last_word() {
        assert_eq!(["lod1", "hull.lod12", "lodge", "lod1.door"].map(level_number), [Some(1), Some(12), None, None]);
    }
}
