//! An object may be drawn without its nose or its tail, as a ship is that is half way into a tunnel.

use sortie_sdk::{
    math::{locate, seen_from},
    paint::{Colour, MeshDraw, MeshFlags},
    prelude::*,
};

/// A row of the column `sortie.cut_off`: the lengths of an object's tail and of its nose that are not drawn.
pub type CutOff = [f32; 2];

/// A side of a clipping box that is this far away cuts nothing off.
const UNCLIPPED: f32 = 1e7;
const HOT_EDGE: Colour = [1.0, 0.7, 0.4, 0.9];
/// The share of the object's length that glows beside the cut.
const GLOWING_LENGTH: f64 = 0.012;

/// Replaces the meshes of one object, which are the last from an index on, with what is left of them.
pub fn cut(meshes: &mut Vec<MeshDraw>, first: usize, model: &Model, object: &Place, [tail, nose]: CutOff) {
    // The cut's place along the object, and the way from there to what is left.
    let (along, onward) = if tail > 0.0 {
        (model.bounds.min.z + f64::from(tail), 1.0)
    } else {
        (model.bounds.max.z - f64::from(nose), -1.0)
    };
    let glowing_length = (GLOWING_LENGTH * model.bounds.na().size().z) as f32;
    for mut mesh in meshes.split_off(first) {
        let part = mesh.pose.na();
        let bounds = model.parts[mesh.part as usize].bounds.na();
        let clearance = onward * (seen_from(object, locate(&part, bounds.centre())).z - along);
        if clearance.abs() > bounds.size().norm() / 2.0 {
            if clearance > 0.0 {
                meshes.push(mesh);
            }
            continue;
        }
        // A box can only cut a part across one of its own axes, so a turned part is cut across the nearest.
        let direction = part.rotation.inverse() * object.rotation * Vector::z() * onward;
        let axis = direction.iamax();
        let edge = (bounds.centre()[axis] - clearance / direction[axis]) as f32;
        if !mesh.flags.has(MeshFlags::CLIPPED) {
            mesh.flags.set(MeshFlags::CLIPPED, true);
            mesh.clip = [[-UNCLIPPED; 3], [UNCLIPPED; 3]];
        }
        let kept = if direction[axis] > 0.0 { [edge, UNCLIPPED] } else { [-UNCLIPPED, edge] };
        let mut hot_edge = narrowed(mesh, axis, [edge - glowing_length, edge + glowing_length]);
        hot_edge.flags.set(MeshFlags::GLOWING, true);
        hot_edge.tint = HOT_EDGE;
        meshes.push(narrowed(mesh, axis, kept));
        meshes.push(narrowed(hot_edge, axis, kept));
    }
}

/// A clipped mesh, kept within a range along one of its axes too.
fn narrowed(mut mesh: MeshDraw, axis: usize, [low, high]: [f32; 2]) -> MeshDraw {
    mesh.clip[0][axis] = mesh.clip[0][axis].max(low);
    mesh.clip[1][axis] = mesh.clip[1][axis].min(high);
    mesh
}
