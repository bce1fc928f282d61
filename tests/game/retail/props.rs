//! The retail ship types that set pieces need, as cubes or as the free content's own ships.

use super::{
    by_hand,
    install::cubes_and,
    mission::Mission,
    own_models::Converter,
    write::{self, Part, attachment, cube, muzzle},
};
use crate::support::*;
use std::sync::LazyLock;

pub const NANNY: usize = 0x18;
pub const LIMPET_CAR: usize = 0x1D;
pub const RIPPER: usize = 0x1F;
/// Component 0 is its hull, and 1 to 3 are slots for pods. Its own docking point is at the tip of its nose.
pub const MAMMOTH: usize = 0x21;
pub const MAMMOTH_NOSE: f64 = 7000.0;
pub const KAMOV: usize = 0x2D;
pub const PROTOTYPE_GATE: usize = 0x6D;
pub const ADVANCED_GATE: usize = 0x6E;
pub const HOOP: usize = 0x83;
/// It serves as a station: it has two ports, which face as it does.
pub const STATION: usize = 0x3D;
pub const PORTS: [[f64; 3]; 2] = [[-12_000.0, 14_000.0, 0.0], [12_000.0, 14_000.0, 0.0]];
pub const CARGO_POD: usize = 0x91;
pub const KRASNY: usize = 0x9A;
pub const ROGUE_BASE: usize = 0xA5;
/// Component 0 is its hull, 1 an engine with wreckage, and 2 a turret.
pub const WARSHIP: usize = 0x3C;
/// It has a threshold 4,000 across at its middle, whose front faces astern.
pub const STALAG: usize = 0x45;
pub const VICTORIOUS: usize = 0x11;
pub const BORIDIN: usize = 0x48;
pub const BREAKAWAY: usize = 0xA8;
/// How far ahead of the Boridin's middle the section is that breaks away.
pub const SECTION_AHEAD: f64 = 9000.0;
pub const MISSILE_BATTERY: usize = 0x3E;
pub const SLOTS: [[f64; 3]; 3] = [[-1100.0, -900.0, 2700.0], [1100.0, -900.0, 2700.0], [-1100.0, -900.0, 0.0]];

const DOCKING_POINT: usize = 9;
const HULL: usize = 1;
const DAMAGED: usize = 4;

type Models = Vec<(String, Vec<u8>)>;

/// `shape` gives the parts that stand for one of the free content's models, whose cube has this half side.
fn models(mut shape: impl FnMut(&str, f64) -> Vec<Part>) -> Models {
    let mut hulled = |name: &str, half: f64, ports: &[[f64; 3]]| {
        let mut parts = shape(name, half);
        parts[0].class = HULL;
        parts[0].armour = 2000;
        parts[0].attachments.extend(ports.iter().map(|&at| attachment(DOCKING_POINT, 0, at)));
        parts
    };
    let mut mammoth = hulled("hauler", 500.0, &[[0.0, 0.0, MAMMOTH_NOSE]]);
    let station = hulled("refinery", 4000.0, &PORTS);
    let gate = hulled("gate", 100.0, &[]);
    let krasny = hulled("marauder", 2000.0, &[]);
    let mut ripper = shape("lifter", 400.0);
    let mut pod = |origin: [f64; 3]| Part { name: "Cargo pod".into(), origin, ..shape("cargo_pod", 300.0).remove(0) };
    for slot in SLOTS {
        mammoth.push(Part { armour: 100, ..pod(slot) });
    }
    ripper.push(pod([0.0, 800.0, 0.0]));
    let cargo = vec![pod([0.0; 3])];
    let files =
        [("a_mammoth", mammoth), ("sharov", station), ("krasny", krasny), ("ripper_2", ripper), ("us_cargo", cargo)];
    let mut models: Models = files.into_iter().map(|(name, parts)| (format!("{name}.shp"), shp(&parts))).collect();
    models.extend(["coalprotogate.shp", "coaladvgate.shp"].map(|name| (name.into(), shp(&gate))));
    models.extend(plain_models());
    models
}

fn shp(parts: &[Part]) -> Vec<u8> {
    write::shp(parts, [0.0; 3], true)
}

/// Those that are always cubes.
fn plain_models() -> Models {
    let hull = |half: f64| Part { class: HULL, armour: 2000, ..cube("Hull", [0.0; 3], half) };
    let engine = |name: &str, half: f64| Part { class: 5, link: 1, ..cube(name, [0.0, 0.0, -3000.0], half) };
    let turret = Part {
        class: 3,
        armour: 100,
        attachments: vec![muzzle(12, [0.0, 0.0, 400.0])],
        ..cube("Turret", [0.0, -3000.0, 0.0], 200.0)
    };
    let small = |name: &str| vec![cube(name, [0.0; 3], 500.0)];
    let with_port =
        |at: [f64; 3]| Part { attachments: vec![attachment(DOCKING_POINT, 0, at)], ..cube("Body", [0.0; 3], 500.0) };
    let launcher = Part {
        class: 10,
        turret: Some([3, 0]),
        attachments: vec![muzzle(1, [0.0, 0.0, 400.0])],
        ..cube("Launcher", [0.0, -3000.0, 0.0], 200.0)
    };
    let bomber = Part { attachments: vec![attachment(8, 0, [0.0, 1000.0, 0.0])], ..cube("Body", [0.0; 3], 500.0) };
    let models = [
        ("stalag", stalag()),
        ("victorious", vec![hull(2500.0)]),
        ("boridin", vec![hull(2500.0), cube("Bor break off section", [0.0, 0.0, SECTION_AHEAD], 500.0)]),
        ("boridin breakaway", small("Body")),
        ("rmc_gurevich", vec![hull(2500.0), launcher]),
        (
            "rus_kurgan",
            vec![
                hull(2500.0),
                Part { armour: 300, ..engine("Engine", 500.0) },
                Part { flags: DAMAGED, ..engine("Stump", 100.0) },
                turret,
            ],
        ),
        ("rogue_base", vec![hull(1000.0), cube("Cannon", [0.0, -2000.0, 0.0], 300.0)]),
        ("nanny", vec![with_port([0.0, 2000.0, 0.0])]),
        ("limpet_t_car", vec![cube("Pod", [0.0, 0.0, 600.0], 100.0), with_port([0.0, 0.0, 700.0])]),
        ("limpet_pod", small("Pod")),
        ("training_hoop", vec![cube("Top", [0.0, -3000.0, 0.0], 100.0), cube("Bottom", [0.0, 3000.0, 0.0], 100.0)]),
        ("rus_kamov", vec![bomber]),
        ("t_uslf_prd", small("Body")),
    ];
    models.map(|(name, parts)| (format!("{name}.shp"), shp(&parts))).into()
}

/// Its duct is four small triangles, whose first corners are those of the threshold.
fn stalag() -> Vec<Part> {
    let at_corner = |[x, y]: [f64; 2]| {
        let corners = [[x, y], [x * 1.1, y], [x, y * 1.1]].map(|[x, y]| [x, y, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0]);
        write::Triangle { texture: String::new(), mode: 0, corners }
    };
    let triangles = [[-2000.0, -2000.0], [-2000.0, 2000.0], [2000.0, 2000.0], [2000.0, -2000.0]].map(at_corner).into();
    let duct = Part { name: "Duct".into(), triangles, thresholds: vec![[0, 3, 6, 9]], ..Part::default() };
    vec![Part { class: HULL, armour: 2000, ..cube("Hull", [0.0, 9000.0, 0.0], 500.0) }, duct]
}

static CUBES: LazyLock<Models> = LazyLock::new(|| models(|_, half| vec![cube("Body", [0.0; 3], half)]));

/// The props as the free content's ships, unpacked, for an archive. Their textures go to the converter.
pub fn prop_models(converter: &mut Converter) -> Models {
    models(|name, _| converter.parts(name))
}

/// The cubes and the props, with a mission of this number.
pub fn numbered(number: u32, mission: Mission) -> Sim {
    cubes_and(&CUBES, &by_hand::tcache(), &format!("mission{number}"), mission)
}

pub fn with_props(mission: Mission) -> Sim {
    numbered(2, mission)
}

/// As [`with_props`], for a picture.
pub fn with_handsome_props(mission: Mission) -> Sim {
    let mut converter = Converter::default();
    let models = prop_models(&mut converter);
    cubes_and(&models, &write::tcache(&converter.textures.into_iter().collect::<Vec<_>>()), "mission2", mission)
}

/// Simulates to a tick, and checks that nothing was warned of.
#[track_caller]
pub fn quietly(sim: Sim, tick: u32) -> Run {
    let run = sim.run_to(tick);
    assert_eq!(run.output.stderr, "");
    run
}

pub fn distance(one: [f64; 3], other: [f64; 3]) -> f64 {
    length([0, 1, 2].map(|axis| one[axis] - other[axis]))
}
