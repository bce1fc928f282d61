//! Ground that is a grid of images.

use crate::range::*;
use image::{DynamicImage, GrayImage, ImageFormat, Luma, Rgb, RgbImage, imageops::crop_imm};
use std::{fs, io::Cursor};

const COLUMNS: u32 = 4;
const ROWS: u32 = 3;
const GRID: &str = "heights = 'tiles/{column}_{row}.png'\n[grid]\ncolumns = 4\nrows = 3\n";

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn level_tile(width: u32, height: u32) -> Vec<u8> {
    png(GrayImage::from_pixel(width, height, Luma([51])))
}

/// Seeded heights, for tiles of nine pixels that start so many apart.
fn rough_ground(stride: u32) -> GrayImage {
    let mut chance = chances(stride);
    GrayImage::from_fn((COLUMNS - 1) * stride + 9, (ROWS - 1) * stride + 9, |_, _| {
        Luma([(127.5 * (chance() + 1.0)) as u8])
    })
}

/// Ships over a terrain that is 400,000 wide and 10,000 high, and has these further keys. That ground is there both
/// whole and in tiles.
fn over(keys: &str, stride: u32, ships: &[String], script: &str) -> Sim {
    let whole = rough_ground(stride);
    let mut sim = range_with("terrain = 'test'\nsky = 'ember_day'", ships, script)
        .data("terrains/test.toml", format!("width = 400000\nheight = 10000\n{keys}"))
        .data("whole.png", png(whole.clone()));
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let tile = crop_imm(&whole, column * stride, row * stride, 9, 9).to_image();
            sim = sim.data(&format!("tiles/{column}_{row}.png"), png(tile));
        }
    }
    sim
}

/// A script that logs the height of the ground at many places, which jump from tile to tile.
fn survey() -> String {
    let mut chance = chances(3);
    let mut script = String::new();
    for _ in 0..150 {
        let [x, z] = [399_000.0, 290_000.0].map(|side| chance() * side / 2.0);
        script += &format!(
            "move_by('probe', {x}, 0, {z})\nlog(`{{altitude('probe')}}`)\nmove_by('probe', {}, 0, {})\n",
            -x, -z
        );
    }
    script
}

fn probe() -> [String; 1] {
    [ship("probe", "dummy", [0.0, -20_000.0, 0.0], "")]
}

#[test]
fn tiles_give_the_ground_that_one_image_would_with_its_cuts_whether_or_not_they_share_edges() {
    let cut = "[[cut]]\npath = [[-150000, -500, -100000], [150000, -500, 90000]]\nwidth = 30000\nragged = 5000";
    for (stride, edges) in [(8, "shared_edges = true"), (9, "shared_edges = false")] {
        let heights = |keys: &str| {
            let run = over(&format!("terraces = 900\n{keys}\n{cut}"), stride, &probe(), &survey()).run_to(1);
            assert_eq!(run.output.stderr, "");
            run.logged().iter().map(|text| text.parse().unwrap()).collect::<Vec<f64>>()
        };
        let whole = heights("heights = 'whole.png'");
        let tiled = heights(&format!("{GRID}{edges}"));
        assert_eq!(tiled.len(), 150);
        for (whole, tiled) in whole.into_iter().zip(tiled) {
            assert_near([tiled], [whole], 0.2);
        }
    }
}

#[test]
fn a_flight_is_the_same_whatever_is_in_memory_and_whether_or_not_it_is_drawn() {
    let ships = [probe()[0].clone(), ship("diver", "dummy", [-190_000.0, -7000.0, 0.0], "heading = 90, throttle = 1")];
    let flight = |setting: &str| over(GRID, 8, &ships, &survey()).set(setting);
    let roomy = flight("terrain.tile_memory=64").run_to(2000);
    let cramped = flight("terrain.tile_memory=0");
    let run = cramped.run_to(2000);
    assert!(roomy.all("collided").count() > 0);
    assert_eq!((roomy.hash(), roomy.logged()), (run.hash(), run.logged()));

    finish(cramped.flight("shot", "--tick 2000 --size 64x36 --out a.png --profile low --record drawn.replay")).exits(0);
    assert!(cramped.run("replay drawn.replay --verify").exits(0).stdout.contains(roomy.hash()));
}

#[test]
fn only_the_tiles_that_are_needed_are_read_and_a_recording_knows_when_one_of_those_has_changed() {
    let late = "wait(50)\nmove_by('probe', 150000, 0, -100000)\nlog(`{altitude('probe')}`)";
    let sim = over(GRID, 8, &[ship("probe", "dummy", [0.0, -20_000.0, 0.0], "")], late);
    finish(sim.flight("sim", "--ticks 100 --record a.replay")).exits(0);
    let verify = |sim: &Sim| sim.run("replay a.replay --verify").stderr;

    let sim = sim.data("tiles/0_2.png", level_tile(9, 9));
    assert_eq!(verify(&sim), "");
    let sim = sim.data("tiles/3_2.png", level_tile(9, 9));
    assert!(verify(&sim).contains("tiles/3_2.png"), "{}", verify(&sim));
}

#[test]
fn a_missing_tile_stops_the_mission_from_loading_and_an_odd_one_fails_a_check_and_is_level_in_flight() {
    let terrain = "home/mods/test/data/terrains/test.toml";
    let missing = over(GRID, 8, &probe(), "");
    missing.check(terrain).exits(0);
    fs::remove_file(missing.path("home/mods/test/data/tiles/3_1.png")).unwrap();
    missing.try_to(1).exits(1).says(&["column 3 and row 1 is missing: tiles/3_1.png", "test.toml:3"]);

    for (bytes, cause) in
        [(level_tile(8, 9), "is 8 by 9 pixels, but tiles/0_0.png is 9 by 9"), (b"no".to_vec(), "damaged")]
    {
        let script = "move_by('probe', 150000, 0, 0)\nlog(`{altitude('probe')}`)";
        let odd = over(GRID, 8, &probe(), script).data("tiles/3_1.png", bytes);
        odd.check(terrain).exits(1).says(&["tiles/3_1.png", cause, "test.toml:3"]);
        let run = odd.run_to(1);
        run.assert_warned(cause);
        assert_eq!(run.logged(), ["20000"]);
    }
    over(&GRID.replace("{row}", "0"), 8, &[], "").check(terrain).exits(1).says(&["has no {row} in it"]);
    over("[grid]\ncolumns = 2\nrows = 2", 8, &[], "").check(terrain).exits(1).says(&["needs the paths of its tiles"]);
}

#[test]
fn the_ground_under_the_camera_has_its_own_tiles_colour_after_the_camera_has_gone_far() {
    let keys = format!("visibility = 40000\ncolours = 'paint/{{column}}_{{row}}.png'\n{GRID}");
    let viewer = [ship("probe", "dummy", [-150_000.0, -12_000.0, 100_000.0], "")];
    let mut sim = over(&keys, 8, &viewer, "wait(10)\nmove_by('probe', 300000, 0, -200000)");
    let mission = fs::read_to_string(sim.path("mission.toml")).unwrap();
    sim = sim.file(
        "mission.toml",
        format!("shot = [{{ on = 'probe', from = [0, 1000, 0], aim = [0, 9000, 500] }}]\n{mission}"),
    );
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let colour = match (column, row) {
                (0, 0) => [200, 0, 0],
                (3, 2) => [0, 200, 0],
                _ => [0, 0, 200],
            };
            sim = sim.data(&format!("paint/{column}_{row}.png"), png(RgbImage::from_pixel(9, 9, Rgb(colour))));
        }
    }
    finish(sim.flight("shot", "--tick 4 --frames 2 --every 16 --size 96x54 --out a.png --profile low")).exits(0);
    for (file, channel) in [("a-001.png", 0), ("a-002.png", 1)] {
        let colour = mean(&image::open(sim.path(file)).unwrap().into_rgb8(), [0.3, 0.3, 0.7, 0.7]);
        assert!((0..3).all(|other| other == channel || colour[channel] > colour[other] + 20.0), "{file}: {colour:?}");
    }
}
