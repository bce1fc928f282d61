//! A wreck is its ship's own model, charred and dark, with its back broken.

use sortie_sdk::{
    math::Extent,
    paint::{Colour, MeshDraw, MeshFlags, faded},
    prelude::*,
};

const CHARRED: Colour = [0.34, 0.31, 0.3, 1.0];
const EMBERS: Colour = [1.0, 0.3, 0.05, 0.8];
/// A part is broken in two if it is at least this share of its model's length.
const LONG_PART: f64 = 0.5;
/// Where the after piece ends, and where the left and the right of the forward piece begin, as shares of the part's
/// length. The gap is narrow, as the wreck is still solid there.
const AFT_ENDS: f64 = 0.46;
const LEFT_BEGINS: f64 = 0.5;
const RIGHT_BEGINS: f64 = 0.54;
/// The share of the length that still glows, behind the break.
const GLOWING_LENGTH: f64 = 0.004;
/// The boxes are this much larger than the part, so that they cut nothing off its outside.
const MARGIN: f64 = 10.0;

/// Adds one part of a wreck, which would be `mesh` if it were whole.
pub fn add_part(meshes: &mut Vec<MeshDraw>, model: &Model, mut mesh: MeshDraw) {
    let [_, _, _, opacity] = mesh.tint;
    mesh.tint = faded(CHARRED, opacity);
    mesh.flags.set(MeshFlags::BURNT_OUT, true);
    // The light of its steady lamps is left out, and nothing takes its place.
    mesh.flags.set(MeshFlags::LIVE_LAMPS, true);
    let bounds = model.parts[mesh.part as usize].bounds.na();
    if bounds.size().z < LONG_PART * model.bounds.na().size().z {
        meshes.push(mesh);
        return;
    }

    mesh.flags.set(MeshFlags::CLIPPED, true);
    let whole = Extent { min: bounds.min.add_scalar(-MARGIN), max: bounds.max.add_scalar(MARGIN) };
    let piece = |across: [f64; 2], along: [f64; 2]| {
        let corners = [Vector::new(across[0], 0.0, along[0]), Vector::new(across[1], 1.0, along[1])];
        let clip = corners.map(|shares| (whole.min + whole.size().component_mul(&shares)).cast::<f32>().into());
        MeshDraw { clip, ..mesh }
    };
    meshes.push(piece([0.0, 1.0], [0.0, AFT_ENDS]));
    meshes.push(piece([0.0, 0.5], [LEFT_BEGINS, 1.0]));
    meshes.push(piece([0.5, 1.0], [RIGHT_BEGINS, 1.0]));

    let mut edge = piece([0.0, 1.0], [AFT_ENDS, AFT_ENDS + GLOWING_LENGTH]);
    edge.tint = faded(EMBERS, opacity);
    edge.flags.set(MeshFlags::GLOWING, true);
    meshes.push(edge);
}
