//! The file of a ship type, made from its model, its stats and its number.

use crate::{
    assembly::{Assembly, pose},
    catalogue::{self, PREFIX, RELIANT_GATES, Type, ULYSSES, YAMATO_GATES},
    formats::{
        shp::Attachment,
        stats::{GunStats, ShipStats},
    },
    install::Install,
    model::burns_forward,
    munitions::{self, SCREAMER},
    radio, sounds,
    turrets::Turret,
};
use serde_json::{Value as Json, json};
use sortie_sdk::{abi::game::arms::MOST_RACKS, prelude::*, words::spoken};

const MOST_GUNS: usize = 16;
const COUNTERMEASURES: u32 = 29;
/// How far from a ship's middle its guns and port may be.
const FARTHEST: f64 = 1e6;
/// The most that any other number of its file may be.
const LARGEST: f64 = 1e6;
/// What a shield's recharge of 0 stands for.
const USUAL_RECHARGE_SECONDS: f64 = 10.0;
const SMALL_MASS: u32 = 10;
const LARGE_MASS: u32 = 100_000;
/// The damage that a torpedo does to what it rams.
const TORPEDO_RAM: u32 = 5001;

/// The type's file, as a table in which a key with no value is null.
pub fn file(install: &Install, kind: &Type) -> Result<Json> {
    let title = kind.title.and_then(|id| install.strings().ok()?.get(id).cloned());
    let title = title.unwrap_or_else(|| spoken(kind.name));
    if let Some(main) = kind.alias_of {
        return Ok(json!({ "base": format!("{PREFIX}{main}"), "title": title }));
    }
    let assembly = install.assemble(kind.model, &install.file(&kind.model_file())?)?;
    let stats = install.stats::<ShipStats>()?.get(kind.number).cloned().unwrap_or_default();
    let components = assembly.components();
    let class = class_of(kind, &assembly);
    let mut file = json!({
        "title": title,
        "model": format!("{PREFIX}{}", kind.model),
        "class": class,
        "side": kind.side,
        "targetable": kind.is_targetable,
        "devices": devices(kind, &assembly),
        "component": components,
        "flight": flight(&assembly, &stats),
        "hull": hull(class, &stats, !components.is_empty()),
        "weapons": weapons(install, &assembly, &stats, kind)?,
        "launch": launch(install, &assembly, kind),
        "berth": berth(kind.number),
        "radio": { "bridge": catalogue::style(kind.number).and_then(radio::bridge_of) },
        "schematic": install.has(&format!("{}.spr", kind.schematic)).then(|| format!("{PREFIX}{}", kind.schematic)),
    });
    crate::set_pieces::add(&mut file, kind, &assembly);
    if let Some(flyable) = catalogue::flyable(kind.number) {
        let cockpit = install.model_named(flyable.cockpit).unwrap_or("petrel_cockpit".into());
        file["camera"] = json!({ "cockpit": cockpit });
        if let Some(sound) = sounds::engine(install, kind.number) {
            file["engine"] = json!({ "sound": sound });
        }
    }
    Ok(file)
}

fn class_of(kind: &Type, assembly: &Assembly) -> &'static str {
    if kind.class == "planet" || kind.name.starts_with("asteroid") {
        "scenery"
    } else if kind.name.ends_with("escape_pod") {
        "pod"
    } else if assembly.model.has_components {
        "capital"
    } else {
        kind.class
    }
}

fn devices(kind: &Type, assembly: &Assembly) -> Vec<&'static str> {
    let mut devices = Vec::new();
    if let Some(flyable) = catalogue::flyable(kind.number) {
        devices.push("ecm");
        if flyable.has_spectral_shields {
            devices.push("spectral");
        }
    }
    if assembly.model.can_cloak {
        devices.push("cloak");
    }
    devices
}

fn hull(class: &str, stats: &ShipStats, has_components: bool) -> Json {
    let is_large = ["capital", "scenery"].contains(&class) || has_components;
    let recharge_seconds = if stats.shield_recharge == 0.0 { USUAL_RECHARGE_SECONDS } else { stats.shield_recharge };
    json!({
        "shield_power": stats.shield_power.trunc().clamp(0.0, LARGEST),
        "armour_class": stats.armour_class.trunc().clamp(0.5, LARGEST),
        "recharge_seconds": recharge_seconds.clamp(0.1, LARGEST),
        "mass": if is_large { LARGE_MASS } else { SMALL_MASS },
        "ram": if class == "torpedo" { TORPEDO_RAM } else { 0 },
        "inert": !["fighter", "support", "capital", "pod"].contains(&class),
        "pod": if class == "fighter" { Some("escape_pod") } else { None },
    })
}

/// An attachment, and where it is.
struct Fitting<'a> {
    attachment: &'a Attachment,
    /// The index of the piece that it is on.
    piece: usize,
    /// In the model's frame.
    position: [f64; 3],
}

/// Each attachment of a kind that is on an intact piece.
fn fittings(assembly: &Assembly, kind: u32) -> Vec<Fitting<'_>> {
    let mut fittings = Vec::new();
    for (index, piece) in assembly.pieces.iter().enumerate() {
        if piece.part().is_damaged {
            continue;
        }
        for attachment in piece.attachments(kind) {
            let position = (assembly.place(index) * pose(attachment)).translation.vector;
            let position = position.map(|along| along.clamp(-FARTHEST, FARTHEST)).into();
            fittings.push(Fitting { attachment, piece: index, position });
        }
    }
    fittings
}

/// What holds each of its racks.
pub fn hardpoints(assembly: &Assembly) -> impl Iterator<Item = &Attachment> {
    fittings(assembly, Attachment::MISSILE).into_iter().map(|fitting| fitting.attachment)
}

fn flight(assembly: &Assembly, stats: &ShipStats) -> Json {
    let shares = |shares: [f64; 3]| shares.map(|share| share.clamp(0.0, 1.0));
    let is_reverse_engine = |engine: &Fitting| burns_forward(&assembly.place(engine.piece), engine.attachment);
    json!({
        "max_speed": stats.max_speed.clamp(0.0, LARGEST),
        "inertia": stats.inertia.clamp(0.0, 1.0),
        "max_rates": shares([stats.pitch_rate, stats.yaw_rate, stats.roll_rate]),
        "rate_inertia": shares([stats.pitch_inertia, stats.yaw_inertia, stats.roll_inertia]),
        "afterburner_seconds": stats.afterburner_seconds.clamp(0.0, LARGEST) as u32,
        "reverse_thrust": fittings(assembly, Attachment::ENGINE).iter().any(is_reverse_engine),
    })
}

fn weapons(install: &Install, assembly: &Assembly, stats: &ShipStats, kind: &Type) -> Result<Json> {
    let known_guns = 1..=install.stats::<GunStats>()?.len();
    let gun = |muzzle: &Attachment| {
        // A muzzle that names no gun has the first.
        let number = muzzle.gun.max(1);
        if known_guns.contains(&number) { Some(format!("{PREFIX}gun{number}")) } else { None }
    };
    let missile = |id: usize| {
        if munitions::has_missile(install, id) { Some(format!("{PREFIX}missile{id}")) } else { None }
    };

    let has_fixed_guns: Vec<bool> = (0..assembly.pieces.len()).map(|piece| assembly.has_fixed_guns(piece)).collect();
    let mut guns = Vec::new();
    for muzzle in fittings(assembly, Attachment::MUZZLE) {
        if has_fixed_guns[muzzle.piece]
            && let Some(munition) = gun(muzzle.attachment)
        {
            guns.push(json!({ "munition": munition, "at": muzzle.position }));
        }
    }
    guns.truncate(MOST_GUNS);

    let mut turrets = Vec::new();
    for Turret { base, barrels, is_launcher } in assembly.turrets() {
        let munition = if is_launcher { missile(SCREAMER) } else { assembly.pieces[barrels].muzzle().and_then(gun) };
        if let Some(munition) = munition {
            turrets.push(json!({ "part": assembly.pieces[base].name, "munition": munition }));
        }
    }

    let hardpoints = fittings(assembly, Attachment::MISSILE);
    let racks = hardpoints.iter().filter_map(|hardpoint| missile(hardpoint.attachment.id)).take(MOST_RACKS);
    Ok(json!({
        "capacity": stats.gun_energy.clamp(0.0, LARGEST),
        "recharge_seconds": stats.gun_recharge.clamp(0.01, LARGEST),
        "rounds": stats.rounds as u32,
        "blind_fire": catalogue::flyable(kind.number).is_some_and(|flyable| flyable.has_blind_fire),
        "guns": guns,
        "turrets": turrets,
        "racks": racks.collect::<Json>(),
        "countermeasures": COUNTERMEASURES,
    }))
}

fn launch(install: &Install, assembly: &Assembly, kind: &Type) -> Json {
    let style = catalogue::style(kind.number);
    // A door that the model lacks keeps a name, so that the style can say so.
    let door = |part: usize| match assembly.pieces.get(part) {
        Some(piece) if piece.is_own => piece.name.clone(),
        _ => format!("part {part}"),
    };
    let mut doors = Vec::new();
    for gate in catalogue::doors(kind.number) {
        doors.push(json!({ "first": gate.first.map(door), "second": gate.second.map(door) }));
    }
    json!({
        "style": style,
        "own_style": catalogue::own_style(kind.number),
        "radio": style.and_then(radio::bridge_of),
        "doors": doors,
        "climb": catalogue::ships_climb_from(kind.number),
        "gates": if style == Some("rogue_base") { json!([{ "from": 6, "style": "bay" }]) } else { Json::Null },
        "second_home": style == Some("yamato"),
        "survivors": if kind.number == ULYSSES { json!(["pod"]) } else { Json::Null },
        "hangar": match style {
            Some("reliant") => install.model_named("reliant_hang"),
            Some("yamato") => install.model_named("yam_tube"),
            _ => None,
        },
    })
}

fn berth(number: usize) -> Json {
    let gates = |count: usize| (0..count).collect::<Json>();
    match catalogue::style(number) {
        Some("reliant") => {
            json!({ "gates": gates(RELIANT_GATES), "way_in": [0, 4200, 0], "doors": ["gate#.lower_door"] })
        }
        Some("yamato") => {
            json!({ "gates": gates(YAMATO_GATES / 2), "way_in": [0, 0, 6000], "doors": ["gate#.door1", "gate#.door2"] })
        }
        _ => Json::Null,
    }
}
