//! The marked places of a model: launch points, nozzles, muzzles, the pilot's eye, and where ships land.

use crate::{
    assembly::{Assembly, pose},
    catalogue::{RELIANT_GATES, YAMATO_GATES},
    formats::shp,
};
use sortie_sdk::{abi::host::model::Attachment, math::locate, prelude::*};
use std::f64::consts::{FRAC_PI_2, PI};

pub const KINDS: [&str; 7] = ["launch", "engine", "muzzle", "eye", "berth", "hardpoint", "threshold"];
/// The original takes a pod for a launch point on any part but these.
const POD_PARTS: [usize; 3] = [0, 1, 5];
/// How far a tube's axis is from its doors' middles.
const TUBE_OFFSET: f64 = 400.0;
const FLAME_COLOUR: [f64; 3] = [0.45, 0.65, 1.0];

fn marker(kind: &str, part: usize, pose: Place) -> Attachment {
    Attachment { kind: Name::new(kind), part: part as u32, pose: pose.abi(), ..Attachment::default() }
}

/// The original's flame reaches along its Z by its length, and the game's trails behind its own.
fn engine(part: usize, glow: &shp::Attachment) -> Attachment {
    let [across, _, length] = glow.size;
    let turned = pose(glow) * about_y(if length > 0.0 { PI } else { 0.0 });
    let extras = Fields::default().with("colour", FLAME_COLOUR.map(Value::from).to_vec());
    let size = Vector::new(across / 2.0, across / 2.0, length).abs().abi();
    Attachment { size, extras, ..marker("engine", part, turned) }
}

/// Its `tiers` are the ids of the missile that it holds in each tier of the campaign.
fn hardpoint(part: usize, found: &shp::Attachment) -> Attachment {
    let mut tiers = vec![Value::from(found.id as u32)];
    tiers.extend(found.later_ids.map(|id| Value::from(u32::from(id))));
    Attachment { extras: Fields::default().with("tiers", tiers), ..marker("hardpoint", part, pose(found)) }
}

/// Its `corners` are three numbers each, in its part's frame.
fn threshold(part: usize, corners: &[[f64; 3]]) -> Attachment {
    let numbers: Vec<Value> = corners.as_flattened().iter().map(|&along| along.into()).collect();
    Attachment { extras: Fields::default().with("corners", numbers), ..marker("threshold", part, Place::identity()) }
}

/// Whether an engine's flame points ahead, as it does for reverse thrust.
pub fn burns_forward(frame: &Place, glow: &shp::Attachment) -> bool {
    let [_, _, length] = glow.size;
    let flame_axis = (frame * pose(glow)).rotation * Vector::z();
    flame_axis.z * length > 0.0
}

pub fn all(assembly: &Assembly) -> Vec<Attachment> {
    let mut markers = Vec::new();
    for (index, piece) in assembly.pieces.iter().enumerate() {
        let frame = assembly.place(index);
        for found in &piece.part().attachments {
            markers.push(match found.kind {
                shp::Attachment::LAUNCH if piece.is_own => marker("launch", index, pose(found)),
                shp::Attachment::POD if piece.is_own && !POD_PARTS.contains(&index) => {
                    marker("launch", index, pose(found))
                }
                shp::Attachment::ENGINE if !burns_forward(&frame, found) => engine(index, found),
                shp::Attachment::MUZZLE => marker("muzzle", index, pose(found)),
                shp::Attachment::MISSILE if !piece.part().is_damaged => hardpoint(index, found),
                _ => continue,
            });
        }
        markers.extend(piece.part().thresholds.iter().map(|corners| threshold(index, corners)));
    }
    let in_model = |kind: &str, pose: Place| marker(kind, 0, assembly.place(0).inverse() * pose);
    markers.push(in_model("eye", (Vector::from(assembly.model.eye) - assembly.centre).into()));
    for berth in berths(assembly) {
        markers.push(in_model("berth", berth));
    }
    markers
}

/// The original has no marks for these, so ships land where they launch from.
fn berths(assembly: &Assembly) -> Vec<Place> {
    let tubes = (0..RELIANT_GATES).map_while(|gate| tube_berth(assembly, gate));
    let bays = (0..YAMATO_GATES / 2).map_while(|gate| bay_berth(assembly, gate));
    tubes.chain(bays).collect()
}

/// The middle of one of the Reliant's tubes.
fn tube_berth(assembly: &Assembly, gate: usize) -> Option<Place> {
    let lower = middle_of(assembly, gate, "lower_door")?;
    let upper = middle_of(assembly, gate, "upper_door")?;
    let aside = if gate.is_multiple_of(2) { TUBE_OFFSET } else { -TUBE_OFFSET };
    Some(Place::from((lower + upper) / 2.0 + Vector::x() * aside))
}

/// The middle of one of the Yamato's bays, facing right.
fn bay_berth(assembly: &Assembly, gate: usize) -> Option<Place> {
    Some(place(middle_of(assembly, gate, "bay")?, about_y(FRAC_PI_2)))
}

/// The middle of the box round one of a gate's pieces, in the model's frame.
fn middle_of(assembly: &Assembly, gate: usize, role: &str) -> Option<Vector> {
    let name = format!("gate{gate}.{role}");
    let index = assembly.pieces.iter().position(|piece| piece.name == name)?;
    let piece = &assembly.pieces[index];
    let min = piece.points().reduce(|one, other| one.inf(&other))?;
    let max = piece.points().reduce(|one, other| one.sup(&other))?;
    Some(locate(&assembly.place(index), (min + max) / 2.0))
}
