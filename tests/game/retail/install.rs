//! Two small installs in the retail formats: one of cubes, and one of the free content's own ships.

use super::{
    by_hand,
    mission::Mission,
    own_models::Converter,
    write::{self, Part, Record, attachment, cube, muzzle},
};
use crate::support::*;
use std::sync::LazyLock;

pub const FIGHTER: usize = 0x00;
pub const RELIANT: usize = 0x0C;
pub const CRUISER: usize = 0x0F;
pub const ENEMY: usize = 0x2B;
pub const TOP_SPEED: f64 = 320.0;
/// The pitch of every sound in the banks, and of the music.
pub const SOUND: f32 = 1500.0;
pub const MUSIC: f32 = 700.0;

type Members = Vec<(String, Vec<u8>)>;

fn guns() -> Vec<Record> {
    vec![
        muzzle(1, [-484.0, 62.0, -60.0]),
        muzzle(1, [484.0, 62.0, -60.0]),
        attachment(0, 1, [0.0; 3]),
        attachment(0, 2, [0.0; 3]),
    ]
}

/// The tables, the banks, and the models, each packed. The names are in mixed case, as on the discs.
fn resources(models: Vec<(&str, Vec<u8>)>) -> Members {
    let ships = write::stats(256, |kind| {
        let speed = if [FIGHTER, ENEMY].contains(&kind) { TOP_SPEED } else { 40.0 };
        vec![speed, 0.9, 0.055, 0.8, 0.065, 0.8, 0.11, 0.75, 14.9, 15.0, 90.0, 0.0, 150.0, 7.0, 0.0]
    });
    let pilots = (0..3).flat_map(|skill| Record::new(352).at(0, "A pilot").words(0x40, &[1, 1, 1, skill]).0).collect();
    let tables = vec![
        ("shipstats.bin", ships),
        ("gunstats.bin", write::stats(15, |_| vec![350.0, 1700.0, 6.0, 4.5, 8.0, 1.0])),
        ("missilestats.bin", write::stats(16, |_| vec![680.0, 0.11, 9.0, 110.0, 95.0, 150.0, 40.0, 50_000.0, 180.0])),
        ("pilotstats.bin", pilots),
        ("Palette.TGA", write::palette()),
        ("SMP3D.FAT", write::fat(76, &write::tone(SOUND))),
        ("stdsmp.fat", write::fat(7, &write::tone(SOUND))),
        ("CURSORS.SPR", by_hand::spr()),
        ("blufont.fnt", by_hand::fnt()),
    ];
    tables.into_iter().chain(models).map(|(name, bytes)| (name.into(), write::packed(&bytes))).collect()
}

static CUBES: LazyLock<Members> = LazyLock::new(|| {
    let model = |parts: Vec<Part>| write::shp(&parts, [0.0; 3], true);
    let fighter = || model(vec![Part { attachments: guns(), ..cube("Body", [0.0; 3], 500.0) }]);
    let row = |count: usize| {
        (0..count).map(|part| cube("Piece", [0.0, 0.0, 3000.0 * part as f64], 400.0)).collect::<Vec<_>>()
    };
    let carrier = |count: usize| {
        let mut parts = row(count);
        parts[0].attachments = (0..8).map(|gate| attachment(8, 0, [2000.0 * f64::from(gate), -3000.0, 0.0])).collect();
        model(parts)
    };
    let mut hangar = row(4);
    hangar[3].attachments = vec![attachment(8, 0, [0.0; 3]), attachment(8, 0, [0.0; 3])];
    let cruiser = vec![
        Part {
            class: 1,
            armour: 2000,
            attachments: vec![attachment(1, 9, [0.0, -3000.0, 0.0]), attachment(9, 0, [0.0, 5000.0, 0.0])],
            ..cube("Hull", [0.0; 3], 2500.0)
        },
        Part { class: 5, armour: 300, ..cube("Engine", [0.0, 0.0, -3000.0], 500.0) },
    ];
    let turret = vec![
        Part { class: 3, link: 1, armour: 100, ..cube("Base", [0.0; 3], 200.0) },
        Part {
            link: 1,
            turret: Some([0, 1]),
            parent: Some(0),
            attachments: vec![muzzle(12, [0.0, 0.0, 300.0])],
            ..cube("Guns", [0.0, -300.0, 0.0], 100.0)
        },
    ];
    let mut models = vec![
        ("USLF_Prd.SHP", fighter()),
        ("rus_sabre.shp", fighter()),
        ("Kestrel.shp", model(cruiser)),
        ("10_rus_stur.shp", model(turret)),
    ];
    models.extend([
        ("Reliant.SHP", model(row(12))),
        ("reliant_hang.shp", model(hangar)),
        ("yamato.shp", model(row(63))),
        ("cs_badanov.shp", model(row(5))),
    ]);
    models.extend(
        ["stork.shp", "zakov.shp", "rogue_base.shp", "pukov.shp", "kiev.shp", "ulysses.shp"]
            .map(|name| (name, carrier(17))),
    );
    models.extend(["torpedo.shp", "uly_escape.shp", "ber_escape.shp"].map(|name| (name, model(row(1)))));
    resources(models)
});

/// Its archive's members, and its cache.
static HANDSOME: LazyLock<(Members, Vec<u8>)> = LazyLock::new(|| {
    let mut converter = Converter::default();
    let doors: Vec<String> = ["lower", "upper"]
        .into_iter()
        .flat_map(|which| (0..6).map(move |gate| format!("gate{gate}.{which}_door")))
        .collect();
    let models = vec![
        ("Reliant.SHP", converter.shp("meridian", &doors, Vec::new())),
        (
            "reliant_hang.shp",
            converter.shp(
                "meridian_hangar",
                &["hull", "upper_door", "lower_door", "retainer"].map(Into::into),
                Vec::new(),
            ),
        ),
        ("USLF_Prd.SHP", converter.shp("petrel", &[], guns())),
        ("preg_frm.SHP", converter.shp("petrel_cockpit", &[], Vec::new())),
    ];
    (resources(models), write::tcache(&converter.textures.into_iter().collect::<Vec<_>>()))
});

fn lay_out(sim: Sim, mut members: Members, cache: &[u8], mission: Mission) -> Sim {
    members.push(("Mission1.DTE".into(), write::packed(&mission.bytes())));
    sim.file("game/Resource.HOG", write::hog(&members))
        .file("game/TCacheHW.dat", cache)
        .file("game/LANGUAGE.DLL", write::dll(64))
        .file("game/Music/New Launch.WAV", write::tone(MUSIC))
}

/// The cubes in the folder `game`, with a mission 1. Nothing points at it yet.
pub fn unset(sim: Sim, mission: Mission) -> Sim {
    lay_out(sim, CUBES.clone(), &by_hand::tcache(), mission)
}

/// The cubes and some more models, for the mission with a name. Its file is loose.
pub fn cubes_and(models: &[(String, Vec<u8>)], cache: &[u8], name: &str, mission: Mission) -> Sim {
    let members = [models, &CUBES].concat();
    let sim = lay_out(Sim::shipped(name), members, cache, Mission::default());
    sim.file(&format!("game/missions/{name}.dte"), mission.bytes()).flags("--game-dir game")
}

pub fn cubes(mission: Mission) -> Sim {
    unset(Sim::shipped("mission1"), mission).flags("--game-dir game")
}

/// The cubes, for a mission in TOML.
pub fn cubes_for(mission: &str) -> Sim {
    unset(Sim::mission(mission), Mission::default()).flags("--game-dir game")
}

pub fn handsome(mission: Mission) -> Sim {
    lay_out(Sim::shipped("mission1"), HANDSOME.0.clone(), &HANDSOME.1, mission).flags("--game-dir game")
}

/// A player in the flight group 0, who is object 1.
pub fn alone() -> Mission {
    Mission::default().group("Wing").ship("Player", FIGHTER, 0, [0.0; 3])
}

/// Checks that a script has logged "ok" so many times and nothing else, and warned of nothing.
#[track_caller]
pub fn assert_ok(run: &Run, count: usize) {
    assert_eq!((run.logged(), &*run.output.stderr), (vec!["ok"; count], ""));
}
