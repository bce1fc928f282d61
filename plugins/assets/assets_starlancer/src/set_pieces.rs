//! The tables of a ship type that set pieces need: ports, places for pods, and what makes a lifter, a limpet car,
//! a gate or a siege cannon. The manual: `docs/starlancer-missions.md`.

use crate::{
    assembly::{Assembly, pose},
    catalogue::{NANNY, PREFIX, Type},
    formats::shp::Attachment,
};
use serde_json::{Value as Json, json};
use sortie_sdk::{libm, prelude::*};

// The numbers of the types that have a part to play.
const LIMPET_CAR: usize = 0x1D;
const RIPPER: usize = 0x1F;
const SHAROV: usize = 0x3D;
const DARK_REIGN: usize = 0x44;
const BORIDIN: usize = 0x48;
const PROTOTYPE_GATE: usize = 0x6D;
const ADVANCED_GATE: usize = 0x6E;
const DOCKED_CZAR: usize = 0x84;
const ROGUE_BASE: usize = 0xA5;
const LIMPET_POD: usize = 0xBC;

/// How far from a ship's middle a port or a place may be.
const FARTHEST: f64 = 1e6;
/// How long a limpet car holds on to the docked Czar.
const CZAR_STAY: Ticks = Ticks(12_000);
/// The radius of each gate's mouth: 344 times its size.
const PROTOTYPE_RADIUS: f64 = 344.0 * 70.0;
const ADVANCED_RADIUS: f64 = 344.0 * 40.0;
/// The advanced gate burns for longer than the prototype, and only it is lost at the end.
const ADVANCED_COLLAPSE: Ticks = Ticks(5000);
const USUAL_CANNON_RANGE: f64 = 190_000.0;
const BORIDIN_CANNON_RANGE: f64 = 400_000.0;

/// Adds them to a type's file, which already lists its components.
pub fn add(file: &mut Json, kind: &Type, assembly: &Assembly) {
    file["port"] = port(kind, assembly);
    file["pod_place"] = pod_places(&file["component"], kind, assembly);
    match kind.number {
        RIPPER => file["lifter"] = lifter(assembly),
        LIMPET_CAR => {
            let part = assembly.pieces.first().map(|piece| &piece.name);
            file["limpet"] = json!({ "pod": format!("{PREFIX}{LIMPET_POD}"), "part": part, "clamps": "rotate" });
        }
        PROTOTYPE_GATE => file["gate"] = gate(assembly, 1, PROTOTYPE_RADIUS, [0.2, 0.43, 0.77]),
        ADVANCED_GATE => {
            file["gate"] = gate(assembly, 6, ADVANCED_RADIUS, [0.77, 0.43, 0.2]);
            file["gate"]["collapse_ticks"] = ADVANCED_COLLAPSE.0.into();
            file["gate"]["survives"] = false.into();
        }
        DARK_REIGN => file["cannon"] = cannon(assembly, "dark low body", USUAL_CANNON_RANGE),
        BORIDIN => file["cannon"] = cannon(assembly, "bor ion cannon", BORIDIN_CANNON_RANGE),
        ROGUE_BASE => file["cannon"] = cannon(assembly, "cannon", USUAL_CANNON_RANGE),
        _ => {}
    }
}

fn point(position: Vector) -> [f64; 3] {
    position.map(|along| along.clamp(-FARTHEST, FARTHEST)).into()
}

/// The pitch, yaw and roll of a rotation, in degrees.
fn angles(rotation: Rotation) -> [f64; 3] {
    let ahead = rotation * Vector::z();
    let yaw = libm::atan2(ahead.x, ahead.z);
    let pitch = libm::atan2(-ahead.y, ahead.xz().norm());
    let right = (about_y(yaw) * about_x(pitch)).inverse() * rotation * Vector::x();
    [pitch, yaw, libm::atan2(right.y, right.x)].map(f64::to_degrees)
}

fn piece_named(assembly: &Assembly, name: &str) -> Option<usize> {
    assembly.pieces.iter().position(|piece| piece.name == name)
}

/// The middle of the box round a piece, in the model's frame.
fn middle(assembly: &Assembly, index: usize) -> Vector {
    let piece = &assembly.pieces[index];
    let least = piece.points().reduce(|one, other| one.inf(&other)).unwrap_or_default();
    let most = piece.points().reduce(|one, other| one.sup(&other)).unwrap_or_default();
    (assembly.place(index) * place((least + most) / 2.0, Rotation::identity())).translation.vector
}

/// Each docking point is a port. The first is also the point by which the ship itself docks.
fn port(kind: &Type, assembly: &Assembly) -> Json {
    let mut ports = Vec::new();
    for (index, piece) in assembly.pieces.iter().enumerate() {
        if piece.is_own {
            ports.extend(piece.attachments(Attachment::DOCK).map(|port| assembly.place(index) * pose(port)));
        }
    }
    let Some(first) = ports.first() else { return Json::Null };
    let record = |port: &Place| json!({ "at": point(port.translation.vector), "turn": angles(port.rotation) });
    let is_nanny = kind.number == NANNY;
    json!({
        "list": ports.iter().map(record).collect::<Json>(),
        "own": point(first.translation.vector),
        "supplies": is_nanny,
        "releases": !is_nanny,
        "exposed": !is_nanny,
        "stay": if kind.number == DOCKED_CZAR { Some(CZAR_STAY.0) } else { None },
    })
}

/// Any component can be given a pod, so each is the place with the same number.
fn pod_places(components: &Json, kind: &Type, assembly: &Assembly) -> Json {
    let hangs_beneath = [SHAROV, BORIDIN].contains(&kind.number);
    let mut places = Vec::new();
    for component in components.as_array().into_iter().flatten() {
        let Some(index) = component["part"].as_str().and_then(|name| piece_named(assembly, name)) else { break };
        let at = point(middle(assembly, index));
        places
            .push(json!({ "at": at, "turn": [0, 0, if hangs_beneath { 180 } else { 0 }], "shows": component["part"] }));
    }
    places.into()
}

fn lifter(assembly: &Assembly) -> Json {
    let hold = piece_named(assembly, "cargo pod").map(|index| middle(assembly, index)).unwrap_or_default();
    json!({ "hold": point(hold), "reach": "ready to grab", "grip": "grab pod", "carry": "cabin turn" })
}

/// Its tunnel stands in the part with this index.
fn gate(assembly: &Assembly, part: usize, radius: f64, colour: [f64; 3]) -> Json {
    let at = if part < assembly.pieces.len() { middle(assembly, part) } else { Vector::zeros() };
    json!({ "open": true, "at": point(at), "radius": radius, "colour": colour, "survives": true })
}

/// A model that lacks the part has no cannon.
fn cannon(assembly: &Assembly, part: &str, range: f64) -> Json {
    if piece_named(assembly, part).is_none() {
        return Json::Null;
    }
    json!({ "part": part, "munition": "siege_beam", "range": range, "cover": "ignored" })
}
