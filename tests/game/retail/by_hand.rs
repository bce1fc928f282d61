//! A file of each format, written byte by byte from its description, and what must be read from it.

use crate::support::*;
use serde_json::json;

/// A file that is zero but for some runs of hexadecimal bytes.
fn file(length: usize, runs: &[(usize, &str)]) -> Vec<u8> {
    let mut file = vec![0; length];
    for (start, run) in runs {
        let digits: Vec<u8> = run.bytes().filter(u8::is_ascii_hexdigit).collect();
        for (at, pair) in (*start..).zip(digits.chunks(2)) {
            file[at] = u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap();
        }
    }
    file
}

/// Each of the five commands: "abcd", "e" and 3 from 5 back, "f" and 4 from 1 back, 5 from 13 back, and "gh".
pub fn packed() -> Vec<u8> {
    file(
        24,
        &[
            (0, "10fb 000014"),
            (5, "e0 61626364"),
            (10, "01 04 65"),
            (13, "80 40 00 66"),
            (17, "c0 00 0c 00"),
            (21, "fe 6768"),
        ],
    )
}

/// "A b.txt" twice and then a packed member. Its count has one more, which is filler.
pub fn hog() -> Vec<u8> {
    let directory = [
        (0, "42494746 00000063 00000004 00000046"),
        (16, "00000046 00000002 4120622e747874 00"),
        (32, "00000048 00000003 6120422e545854 00"),
        (48, "0000004b 00000018 702e62696e 00"),
        (62, "cdcdcdcd cdcdcdcd"),
        (70, "6869 627965"),
    ];
    [file(75, &directory), packed()].concat()
}

/// A hull and a door, in the oldest and shortest records, with no chunks of nodes or points.
pub fn shp() -> Vec<u8> {
    const ONE: &str = "0000803f";
    let hull = 36;
    let door = hull + 244;
    let rest = door + 244 + 12;
    file(
        rest + 0x1FA,
        &[
            // The eye is at (0, -50, 200), and it has components.
            (0, "0000 1800 0100  6b000000 00000000  00000000 000048c2 00004843  01000000"),
            (30, "0100 f400 0200"),
            // At (0, 0, 100), with a volume of 2, a density of 1, and a first moment of 200 along X.
            (hull, "48756c6c"),
            (hull + 0x40, "01000000  00000000 00000000 0000c842"),
            (hull + 0x80, "00004843 00000000 00000000  00000040 0000803f  ffffffff"),
            (hull + 0xF0, "02000000"),
            // At (1000, 0, 100), hinged 100 further along X. Its axes are a quarter turn about X.
            (door, "446f6f72"),
            (door + 0x44, "00007a44 00000000 0000c842"),
            (door + 0x94, "00000000  0000c842 00000000 00000000"),
            (door + 0xA4, "0000803f 00000000 00000000  00000000 00000000 000080bf  00000000 0000803f 00000000"),
            // The hull's one level, which has three vertices, and a face that winds backwards.
            (rest - 12, "0200 0400 0100  00000000   0900 6400 0000   0a00 1800 0000"),
            (rest + 0x0A, "0400 1c00 0300"),
            (rest + 0x10 + 28, "00002041"),
            (rest + 0x10 + 56, "00000000 0000a041"),
            (
                rest + 0x64,
                "0300 5000 0100  00000000 17000000 02000000  00000000 01000000 02000000  00000000 0000803f 00000000  00000000 00000000 0000003f",
            ),
            (rest + 0x6A + 0x48, "03000000"),
            (rest + 0xBA, "0600 4000 0100  536b696e"),
            // The door's launch point faces +X. Its track turns it a quarter about its own Z in 50.
            (rest + 0x100, "0900 6400 0100  08000000  00000000 00000000 00000000"),
            (rest + 0x116 + 8, ONE),
            (rest + 0x116 + 16, ONE),
            (rest + 0x116 + 24, "000080bf"),
            (rest + 0x16A, "0a00 1800 0100  32000000 0100 4f70656e446f6f72"),
            (rest + 0x188, "0b00 1c00 0100  32000000  00000000 00000000 db0fc93f"),
            // A chunk of a later exporter's.
            (rest + 0x1AA, "2a00 4400 0100"),
            (rest + 0x1F4, "ffff 0000 0000"),
        ],
    )
}

/// "Skin" is two pixels of RGB565, "glass" one of an index and alpha, and "paint" one index.
pub fn tcache() -> Vec<u8> {
    let [skin, glass, paint] = [12, 252, 492];
    file(
        240_019,
        &[
            (0, "66000000 03000000 93a90300"),
            (
                skin,
                "02000000  00000000 00000000 08000000  00f80000 0b000000 03000000  e0070000 05000000 02000000  1f000000 00000000 03000000",
            ),
            (skin + 0x40, "02000000 01000000 536b696e"),
            (skin + 0xE0, "8ca90300"),
            (glass, "02000000  ff000000"),
            (glass + 0x34, "00ff0000 08000000 00000000  01000000 01000000 676c617373"),
            (glass + 0xE0, "90a90300"),
            (paint, "01000000  ff000000"),
            (paint + 0x40, "01000000 01000000 7061696e74"),
            (paint + 0xE0, "92a90300"),
            (240_012, "00f8 ff07  0180  02"),
        ],
    )
}

/// Colours 1 and 2, stored blue first, after a name of one letter.
pub fn tga() -> Vec<u8> {
    file(19 + 768, &[(0, "01 01 01 0000 0001 18"), (19 + 3, "102030 405060")])
}

pub fn stats() -> Vec<u8> {
    file(
        352,
        &[
            (0, "54657374"),
            (0x40, "00009643 6666663f 0000803d"),
            (0x58, "0000003e"),
            (0x60, "00006041 00007041"),
            (0x78, "00007a44"),
        ],
    )
}

/// A palette, a shape of 4 by 2 whose corner is at (-1, 5), and a table.
pub fn spr() -> Vec<u8> {
    let shape =
        [(800 + 8, "ffffffff 05000000 02000000 06000000"), (800 + 24, "06 01  03 02  00   01 02  05 00 02  00")];
    file(
        835 + 256,
        &[
            &[
                (0, "312e3430 03000000  20000000 00000000  20030000 00000000  43030000 00000000"),
                (32 + 3, "3f0000 002010"),
                (835, "00010203 04050607 08090a0b 0c0d0e0f 10111213 14151617"),
            ],
            &shape[..],
        ]
        .concat(),
    )
}

/// Two rows high, with a table of 66, an empty space and an "A" of one column.
pub fn fnt() -> Vec<u8> {
    file(
        290,
        &[
            (0, "322e0000 42000000 02000000"),
            (16 + 4 * 32, "18010000"),
            (16 + 4 * 65, "1c010000"),
            (284, "01000000 10 08"),
        ],
    )
}

/// One block of IMA ADPCM, which starts at 100 and has the codes 4, 7, 12, 0, 0, 0, 0 and 0. Four samples count.
pub fn fat() -> Vec<u8> {
    let header = "322e3030 01000000  14000000 44000000 32000000";
    let format = "666d7420 14000000  1100 0100 22560000 00000000 0800 0400 0200 0900";
    file(
        88,
        &[
            (0, header),
            (20, "52494646 3c000000 57415645"),
            (32, format),
            (60, "66616374 04000000 04000000"),
            (72, "64617461 08000000  6400 00 00  74 0c 00 00"),
        ],
    )
}

/// String 1 is "Hé" and 2 is "Ж". 3 is empty, so 4 does not count.
pub fn dll() -> Vec<u8> {
    file(
        0x300,
        &[
            (0, "4d5a"),
            (0x3C, "40000000  50450000 4c01 0100"),
            (0x54, "e000 0221 0b01"),
            (0xB4, "10000000"),
            (0xC8, "00100000 00010000"),
            (0x138, "2e72737263000000 00010000 00100000 00010000 00020000"),
            (0x20E, "0100  06000000 18000080"),
            (0x226, "0100  01000000 30000080"),
            (0x23E, "0100  09040000 48000000"),
            (0x248, "58100000 28000000"),
            (0x258, "0000  0200 4800 e900  0100 1604  0000  0100 5800"),
        ],
    )
}

/// One ship, turned 90 degrees, in one flight group. The start part makes it, and its trigger for being destroyed logs "x".
pub fn dte() -> Vec<u8> {
    let mut directory = [0, 0, 0, 0x0F, 0xFF, 0xFF, 0, 0].repeat(27);
    for (section, entry) in [
        (0, "0900000f 00010000"),
        (3, "0100000f 10010000"),
        (4, "0100000f 60010000"),
        (5, "0100000f 80010000"),
        (6, "0e00000f c0010000"),
        (7, "0200000f e0010000"),
        (8, "0100000f f0010000"),
    ] {
        directory[8 * section..][..8].copy_from_slice(&file(8, &[(0, entry)]));
    }
    let sections = [
        (0x100, "4d6500 57696e6700 00"),
        (0x110, "01000000 0000"),
        (0x110 + 0x14, "00 ff 0000 0000 0000  0000803f 00000040 00004040  0000 00 ff 0000 5a00"),
        (0x160, "0000 0000 0300"),
        (0x180, "01 00 0000"),
        (0x180 + 0x15, "ff"),
        (0x180 + 0x1C, "ffffffff ffffffff"),
        (0x1C0, "0c00  2a 03 7800  21 0a  32 01 43 00"),
        // It then sets the ship's order to Explode, 11.
        (0x1CC, "1000  2d00 2103  2c00 320b 4848 210b 43 00"),
        (0x1E0, "01 00 0000 00000000  00 01 0000 00000000"),
        (0x1F0, "0800"),
        (0x1F0 + 0x0A, "0600 01 00 0000 0800"),
    ];
    [directory, file(0x20C, &sections).split_off(8 * 27)].concat()
}

fn dump(name: &str, bytes: Vec<u8>) -> Json {
    Sim::shipped("").file(name, bytes).run(&format!("starlancer dump {name}")).exits(0).json()
}

fn extracted(name: &str, bytes: Vec<u8>) -> Sim {
    let sim = Sim::shipped("").file(name, bytes);
    sim.run(&format!("starlancer extract {name} out")).exits(0);
    sim
}

fn pixels(sim: &Sim, name: &str) -> Vec<[u8; 4]> {
    image::open(sim.path(name)).unwrap().into_rgba8().pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn an_archive_stops_at_its_filler_unpacks_a_member_and_keeps_both_of_a_name() {
    let sim = extracted("a.hog", hog());
    assert_eq!(sim.run("starlancer list a.hog").exits(0).stdout, "A b.txt\na B.TXT\np.bin\n");
    let read = |name: &str| std::fs::read_to_string(sim.path("out").join(name)).unwrap();
    assert_eq!(["A b.txt", "a B~2.TXT", "p.bin"].map(read), ["hi", "bye", "abcdeabcfffffabcdegh"]);
}

#[test]
fn a_models_short_records_are_filled_with_zeros_and_its_missing_chunks_are_passed_over() {
    let model = dump("m.shp", shp());
    let [hull, door] = [0, 1].map(|part| &model["parts"][part]);
    assert_eq!((&model["eye"], &model["has_components"]), (&json!([0.0, -50.0, 200.0]), &json!(true)));
    assert_eq!(
        json!([hull["name"], hull["parent"], hull["is_component"], hull["armour"], door["parent"]]),
        json!(["Hull", null, true, 0, 0])
    );
    let level = &hull["levels"][0];
    assert_eq!((&level["vertices"][2][0], &level["materials"]), (&json!([0.0, 20.0, 0.0]), &json!(["Skin"])));
    let uvs = json!([[0.0, 0.0], [0.0, 0.5], [1.0, 0.0]]);
    assert_eq!(
        level["faces"],
        json!([{ "material": 0, "mode": 7, "is_cap": false, "is_two_sided": true, "corners": [0, 2, 1], "uvs": uvs }])
    );
}

#[test]
fn a_part_turns_about_its_hinge_in_its_own_axes_and_the_model_about_its_centre_of_mass() {
    let mission = "ship = [{ name = 'home', type = 'hinged' }, { name = 'craft', type = 'petrel', launch = { from = 'home', gate = 0 } }]";
    let sim = Sim::scripted(mission, "wait(8) play_track('home', 'opendoor', 25)")
        .data("ships/hinged.toml", "[launch]\nstyle = 'bay'");
    let run = sim.data("models/hinged.shp", shp()).watch(&["craft"]).run_to(40);
    // The centre of mass is at (100, 0, 100), so the door is at (900, 0, 0) and its hinge at (1000, 0, 0).
    let [shut, open] = [4, 40].map(|tick| run.ship("craft").at(tick));
    assert_near(shut.position, [900.0, 0.0, 0.0], 0.01);
    assert_near(shut.forward, [1.0, 0.0, 0.0], 1e-6);
    // The axes take the model's Y to Z, so the turn is about Y, and takes +X to -Z.
    assert_near(open.position, [1000.0, 0.0, 100.0], 0.01);
    assert_near(open.forward, [0.0, 0.0, -1.0], 1e-6);
}

#[test]
fn a_texture_of_each_kind_has_its_colours() {
    let sim = Sim::shipped("")
        .file("resource.hog", super::write::hog(&[("palette.tga".into(), tga())]))
        .file("tcachehw.dat", tcache());
    sim.run("starlancer extract tcachehw.dat out").exits(0);
    assert_eq!(pixels(&sim, "out/Skin.png"), [[255, 0, 0, 255], [0, 255, 255, 255]]);
    assert_eq!(pixels(&sim, "out/glass.png"), [[0x30, 0x20, 0x10, 0x80]]);
    assert_eq!(pixels(&sim, "out/paint.png"), [[0x60, 0x50, 0x40, 255]]);
}

#[test]
fn a_table_of_stats_has_its_fields_in_order() {
    let ship = &dump("ShipStats.bin", stats())["records"][0];
    let fields = ["max_speed", "yaw_rate", "roll_rate", "shield_power", "armour_class", "rounds"];
    assert_eq!(
        (&ship["name"], fields.map(|key| ship[key].as_f64().unwrap())),
        (&json!("Test"), [300.0, 0.0625, 0.125, 14.0, 15.0, 1000.0])
    );
    assert_eq!(dump("gunstats.bin", stats())["records"][0]["shield_damage"], 0.0625);
    assert_eq!(dump("missilestats.bin", stats())["records"][0]["component_damage"], 14.0);
    assert_eq!(dump("pilotstats.bin", stats())["records"][0]["tier_a"], 0x4396_0000);
}

#[test]
fn a_sprites_rows_repeat_copy_and_skip() {
    let shape = json!({ "kind": "shape", "left": -1, "top": 5, "width": 4, "height": 2 });
    assert_eq!(dump("a.spr", spr())["blocks"], json!([{ "kind": "palette" }, shape, { "kind": "remap" }]));
    let [red, green, clear] = [[255, 0, 0, 255], [0, 130, 65, 255], [0; 4]];
    assert_eq!(pixels(&extracted("a.spr", spr()), "out/1.png"), [red, red, red, green, clear, clear, clear, green]);
}

#[test]
fn a_glyph_is_as_opaque_as_it_is_inked() {
    assert_eq!(dump("a.fnt", fnt())["glyphs"], json!([{ "code": 65, "width": 1, "height": 2 }]));
    assert_eq!(pixels(&extracted("a.fnt", fnt()), "out/65.png"), [[255; 4], [255, 255, 255, 127]]);
}

#[test]
fn a_banks_adpcm_is_decoded_to_the_length_that_it_gives() {
    assert_eq!(dump("a.fat", fat())["sounds"], json!([{ "priority": 50, "size": 68 }]));
    let sound = hound::WavReader::open(extracted("a.fat", fat()).path("out/0.wav")).unwrap();
    assert_eq!(sound.spec().sample_rate, 22_050);
    // The steps are 7, 9 and 19. A code adds an eighth of its step, and the whole, a half and a quarter by its bits.
    assert_eq!(sound.into_samples::<i16>().flatten().collect::<Vec<_>>(), [100, 107, 123, 102]);
}

#[test]
fn a_librarys_strings_end_at_the_first_empty_one() {
    assert_eq!(dump("LANGUAGE.DLL", dll())["strings"], json!(["", "Hé", "Ж"]));
}

#[test]
fn a_mission_makes_its_ship_and_runs_its_trigger() {
    let about = dump("m.dte", dte());
    assert_eq!(
        (&about["groups"], &about["commands"]),
        (&json!([{ "name": "Wing", "ships": [0] }]), &json!(["CreateFlightGroup", "PrintDebugMessage", "SetAI"]))
    );
    let run =
        Sim::shipped("m.dte").file("m.dte", dte()).data("ships/sl_0.toml", "base = 'petrel'").watch(&["Me"]).run_to(5);
    assert_near(run.ship("Me").at(0).position, [1.0, 2.0, 3.0], 1e-9);
    assert_near(run.ship("Me").at(0).forward, [1.0, 0.0, 0.0], 1e-9);
    assert_eq!(run.logged(), ["x"]);
}

#[test]
fn a_recording_carries_a_mission_that_is_not_text() {
    let with_type = |sim: Sim| sim.data("ships/sl_0.toml", "base = 'petrel'");
    let sim = with_type(Sim::shipped("m.dte")).file("m.dte", dte()).flight_flags("--record a.replay");
    let run = sim.run_to(5);
    let elsewhere = with_type(Sim::shipped("")).file("a.replay", std::fs::read(sim.path("a.replay")).unwrap());
    assert_eq!(elsewhere.run("replay a.replay --verify").exits(0).json()["state_hash"], run.hash());
}
