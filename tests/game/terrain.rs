//! The ground: its files, what it stops, and flight in its air.

use crate::{range::*, session::Session};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};
use std::io::{Cursor, Write};

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Six samples a side, which rise by a fifth of the height each toward the top.
fn ramp() -> ImageBuffer<Luma<u8>, Vec<u8>> {
    ImageBuffer::from_fn(6, 6, |_, y| Luma([255 - 51 * y as u8]))
}

/// Ships over the terrain that these keys describe.
fn over(keys: &str, ships: &[String], script: &str) -> Sim {
    range_with("terrain = 'test'\nsky = 'ember_day'", ships, script).data("terrains/test.toml", keys)
}

/// Level ground where Y is 0.
fn plain(ships: &[String], script: &str) -> Sim {
    let flat = encoded(ImageBuffer::from_pixel(2, 2, Luma([0u8])), ImageFormat::Png);
    over("heights = 'flat.png'", ships, script).data("flat.png", flat)
}

/// A slope that rises 1 in 10 toward +Z, and is 5,000 high at the origin.
fn slope(file: &str, bytes: Vec<u8>, ships: &[String], script: &str) -> Sim {
    over(&format!("width = 100000\nheight = 10000\nheights = '{file}'"), ships, script).data(file, bytes)
}

#[test]
fn every_sort_of_image_gives_the_same_ground_with_its_top_toward_z() {
    let deep = ImageBuffer::from_fn(6, 6, |_, y| Luma([65_535 - 13_107 * y as u16]));
    let tga = encoded(ramp(), ImageFormat::Tga);
    for (file, bytes) in [
        ("a.png", encoded(ramp(), ImageFormat::Png)),
        ("Deep é.PNG", encoded(deep, ImageFormat::Png)),
        ("colour.png", encoded(DynamicImage::from(ramp()).into_rgb8(), ImageFormat::Png)),
        ("a.tga.gz", gzipped(&tga)),
        ("a.tga", tga),
    ] {
        let ships = [ship("gunner", "dummy", [7000.0, -20_000.0, 25_000.0], "")];
        let run = slope(file, bytes, &ships, "log(`{math.round(altitude('gunner'))}`)").run_to(1);
        assert_eq!(run.logged(), ["12500"], "{file}");
    }
}

#[test]
fn an_image_that_is_cut_short_mismatched_or_too_big_is_named_with_its_line() {
    let png = encoded(ramp(), ImageFormat::Png);
    let tga = encoded(ramp(), ImageFormat::Tga);
    let gzip = gzipped(&tga);
    for (file, bytes) in [
        ("a.png", &png[..png.len() - 25]),
        ("a.tga", &tga[..20]),
        ("a.tga.gz", &gzip[..gzip.len() - 12]),
        ("a.png", b""),
    ] {
        slope(file, bytes.into(), &[gunner("")], "").try_to(0).exits(1).says(&["test.toml:3", file, "cut short"]);
    }
    let mut huge = tga.clone();
    huge[12..16].fill(0xff);
    for bytes in [gzipped(&huge), huge] {
        slope("a.tga", bytes, &[gunner("")], "").try_to(0).exits(1).says(&["65535 by 65535", "8193"]);
    }
    let colours = encoded(ImageBuffer::from_pixel(6, 5, Rgb([0u8; 3])), ImageFormat::Png);
    let sim = over("heights = 'a.png'\ncolours = 'b.png'", &[gunner("")], "").data("a.png", png).data("b.png", colours);
    sim.try_to(0).exits(1).says(&["test.toml:2", "b.png is 6 by 5 pixels, but a.png is 6 by 6"]);
    sim.file("isle.toml", "heights = 'a.png'\ncolours = 'b.png'")
        .check("isle.toml")
        .exits(1)
        .says(&["b.png is 6 by 5"]);
}

#[test]
fn noise_follows_its_seed_and_keeps_within_its_height_and_a_cut_has_its_floor() {
    let heights = |keys: &str| -> Vec<f64> {
        let ships = [ship("probe", "dummy", [-3e5, -1e5, -3e5], "count = 40, spacing = [15000, 0, 14000]")];
        let script = "for number = 1, 40 do log(`{1e5 - altitude(`probe{number}`)}`) end";
        over(&format!("cells = 128\n{keys}"), &ships, script)
            .run_to(0)
            .logged()
            .iter()
            .map(|text| text.parse().unwrap())
            .collect()
    };
    let first = heights("seed = 1");
    assert_eq!(first, heights("seed = 1"));
    assert_ne!(first, heights("seed = 2"));
    let lowest = first.iter().copied().fold(f64::MAX, f64::min);
    let highest = first.iter().copied().fold(f64::MIN, f64::max);
    assert!(lowest >= 0.0 && highest <= 30_000.0, "{first:?}");
    assert!(highest - lowest > 5000.0, "{first:?}");
    let cut = heights("cut = [{ path = [[-3e5, -900, -3e5], [3e5, -900, 2.6e5]], width = 30000 }]");
    assert!(cut.iter().all(|height| (height - 900.0).abs() < 1.0), "{cut:?}");
}

#[test]
fn what_stands_is_put_on_the_ground_and_stays_there() {
    let ships = [
        ship("hut", "hut", [0.0, 0.0, 10_000.0], "throttle = 1"),
        ship("kite", "dummy", [9000.0, 0.0, 0.0], "altitude = 2000"),
    ];
    let sim = slope("a.png", encoded(ramp(), ImageFormat::Png), &ships, "")
        .variant("hut", "[ground]\nstands = true\nsunk = 100");
    let run = sim.watch(&["hut", "kite"]).run_to(100);
    assert_near(run.ship("hut").at(100).position, [0.0, -6200.0, 10_000.0], 0.5);
    assert_near(run.ship("kite").at(100).position, [9000.0, -7000.0, 0.0], 0.5);
}

#[test]
fn a_shot_meets_the_ground_as_scenery_and_an_altitude_trigger_measures_from_it() {
    let burst = |reaction: &str| {
        let ships = [ship("gunner", "dummy", [0.0, -7000.0, 0.0], "")];
        let sim = slope("a.png", encoded(ramp(), ImageFormat::Png), &ships, "fire('gunner', 'test')");
        let run =
            sim.munition("test", &block(&format!("{{ {reaction}, action = 'explode', radius = 10 }}"))).run_to(400);
        run.all("burst").map(|event| vector(&event["at"])[2]).collect::<Vec<_>>()
    };
    assert_near([burst("trigger = 'impact', with = 'scenery'")[0]], [20_000.0], 1.0);
    assert_near([burst("trigger = 'altitude', below = 500")[0]], [15_200.0], 201.0);
    assert_eq!(burst("trigger = 'impact', with = 'living'").len(), 0);
}

/// A `gunner` with these keys flies level at the slope, which it would meet near tick 260. A `mark` lies beyond.
fn toward_the_slope(keys: &str) -> Sim {
    let ships = [
        ship("gunner", "dummy", [0.0, -3000.0, -45_000.0], &format!("throttle = 1, {keys}")),
        ship("mark", "dummy", [0.0, -13_000.0, 300_000.0], ""),
    ];
    slope("a.png", encoded(ramp(), ImageFormat::Png), &ships, "").watch(&["gunner"])
}

#[test]
fn a_ship_that_flies_into_a_hill_is_hurt_and_a_pilot_climbs_over_it() {
    for (keys, crashes) in [("player = true", true), ("order = 'fly', target = 'mark'", false)] {
        let run = toward_the_slope(keys).run_to(700);
        for tick in 0..700 {
            let [_, y, z] = run.ship("gunner").at(tick).position;
            assert!(-y > 5000.0 + z / 10.0, "{keys}: it is under the ground at tick {tick}");
        }
        assert_eq!(run.all("collided").count() > 0, crashes, "{keys}");
        assert_eq!(run.ship("gunner").at(700).shields != [59.0; 4], crashes, "{keys}");
    }
}

/// By this tick a player who flies [`toward_the_slope`] has hit it.
const AFTER_THE_CRASH: u32 = 400;
const SHADER_REJECTED: &str = "terrain still plays its part, but shows nothing: a shader does not compile";

fn with_a_broken_shader() -> Sim {
    toward_the_slope("player = true").data("shaders/terrain.glsl", "nonsense")
}

/// Checks that a flight that was drawn hit the ground, and came to the same state as one with no picture.
fn assert_crashed_as_in_sim(sim: &Sim, output: Output) {
    let drawn = Run::new(output.says(&[SHADER_REJECTED, "terrain.glsl:1"]), &sim.path("trace.jsonl"));
    let undrawn = toward_the_slope("player = true").run_to(AFTER_THE_CRASH);
    assert!(!ticks(&drawn, "collided").is_empty());
    assert_eq!(ticks(&drawn, "collided"), ticks(&undrawn, "collided"));
    assert_eq!(sim.run("replay flight.replay --verify").exits(0).json()["state_hash"], undrawn.hash());
}

#[test]
fn a_shot_with_a_broken_terrain_shader_has_the_same_crash_as_a_sim() {
    let sim = with_a_broken_shader();
    let flags =
        format!("--tick {AFTER_THE_CRASH} --size 320x200 --out a.png --record flight.replay --trace trace.jsonl");
    assert_crashed_as_in_sim(&sim, finish(sim.flight("shot", &flags)).exits(0));
}

/// A shot only draws its last tick. In a window the shader is rejected at the start, long before the crash.
#[test]
fn the_ground_stays_solid_in_a_window_after_its_shader_has_been_rejected() {
    let flags = format!("--size 320x200 --ticks {AFTER_THE_CRASH} --seed 1 --set window.pause_when_unfocused=false");
    let mut session = Session::start(with_a_broken_shader(), &flags);
    let status = session.game.0.wait().unwrap().code();
    let output = Output { status, stdout: String::new(), stderr: session.read("stderr") };
    assert_crashed_as_in_sim(&session.sim, output.exits(0));
}

#[test]
fn wings_hold_a_fast_ship_up_and_a_slow_one_falls_at_the_earths_gravity() {
    let flown =
        |keys: &str| plain(&[ship("gunner", "dummy", [0.0, -50_000.0, 0.0], keys)], "").watch(&["gunner"]).run_to(1000);
    let fast = flown("motion = 'atmospheric', throttle = 1");
    assert_near(fast.ship("gunner").at(1000).velocity, [0.0, 0.0, 300.0], 0.5);
    // 9.81 metres a second is 39.24 units a step.
    let dropped = flown("motion = 'atmospheric'");
    let [before, after] = [0, 100].map(|tick| dropped.ship("gunner").at(tick).velocity[1]);
    assert_near([after - before], [39.24], 1.5);
    assert!(dropped.ship("gunner").at(300).forward[1] > 0.5, "a stalled nose drops");
    assert_eq!(flown("").ship("gunner").at(1000).position[1], -50_000.0);
}

#[test]
fn a_ship_that_has_come_to_rest_on_the_ground_can_take_off() {
    let ships = [ship("gunner", "dummy", [0.0, -320.0, 0.0], "motion = 'atmospheric', player = true")];
    let run = plain(&ships, "")
        .inputs("1 throttle_zero\n300 throttle_full\n600 pitch 1\n640 pitch 0")
        .watch(&["gunner"])
        .run_to(900);
    assert!(run.ship("gunner").speed_at(290) < 1.0);
    assert!(run.ship("gunner").at(900).position[1] < -2000.0);
}

#[test]
fn a_mission_or_a_type_can_bind_the_motion() {
    let ships = [ship("gunner", "dummy", [0.0, -9000.0, 0.0], ""), ship("bird", "bird", [9000.0, -9000.0, 0.0], "")];
    let falls = |keys: &str| {
        let sim =
            range_with(keys, &ships, "").variant("bird", "[flight]\nmotion = 'atmospheric'").watch(&["gunner", "bird"]);
        let run = sim.run_to(50);
        ["gunner", "bird"].map(|name| run.ship(name).at(50).velocity[1] > 10.0)
    };
    assert_eq!([falls(""), falls("motion = 'atmospheric'")], [[false, true], [true, true]]);
}

#[test]
fn the_ground_is_drawn_in_its_images_colours_under_the_sky_with_no_gap() {
    let shown = |setting: &str| {
        let green = encoded(ImageBuffer::from_pixel(2, 2, Rgb([20u8, 200, 20])), ImageFormat::Png);
        let keys = "colours = 'green.png'\nvisibility = 1e7\nheight = 12000\nhills = 40000\nclouds = 0\nhaze_colour = [1, 0, 1]\nsky_colour = [0, 0, 1]";
        let sim =
            over(keys, &[ship("gunner", "dummy", [0.0, -14_000.0, 0.0], "player = true")], "").data("green.png", green);
        frame(&sim.set("hud.enabled=false").set(setting), 8)
    };
    let usual = shown("terrain.detail=16");
    assert!(
        region(&usual, [0.0, 0.56, 1.0, 1.0]).all(|[red, green, blue]| green + 8.0 > red.max(blue)),
        "the sky shows through"
    );
    let [_, green, blue] = mean(&usual, [0.0, 0.0, 1.0, 0.2]);
    assert!(blue > 2.0 * green);
    for setting in ["terrain.detail=6", "terrain.fine_shading=false"] {
        assert!(changed(&usual, &shown(setting), WHOLE) > 300, "{setting}");
    }
}

#[test]
fn the_wing_leaves_a_ground_bay_level_and_runs_the_canyon_upright_without_a_scrape() {
    let run = Sim::shipped("surface").flight_flags("--autopilot").watch(&["leader"]).run_to(6000);
    let leader = run.ship("leader");
    let launched = leader.ticks_of("launched")[0];
    assert_near(leader.at(launched - 1).forward, [0.0, 0.0, 1.0], 1e-6);
    for ship in ["leader", "tinker", "wren"] {
        assert_eq!(run.ship(ship).all("collided").count(), 0, "{ship}");
    }
    // Once it is in a dogfight, it may go over the top of a loop.
    let inverted: Vec<u32> = (launched..6000).filter(|&tick| leader.at(tick).down[1] <= 0.0).collect();
    let first_shot = leader.ticks_of("fired")[0];
    assert!(inverted.len() < 500 && inverted.iter().all(|&tick| tick > first_shot), "{inverted:?}");
}

#[test]
fn a_ship_bounces_off_what_stands_and_does_not_move_it() {
    let ships = [
        ship("gunner", "dummy", [0.0, -1200.0, -6000.0], "throttle = 0.3, invulnerable = true"),
        ship("tank", "fuel_tank", [0.0; 3], "invulnerable = true"),
    ];
    let run = plain(&ships, "").watch(&["gunner", "tank"]).run_to(400);
    assert!(
        run.ship("tank").all("collided").chain(run.ship("gunner").all("collided")).any(|met| met["with"].is_string())
    );
    assert_eq!(run.ship("tank").at(400).position, run.ship("tank").at(0).position);
    let gap = |tick| distance(run.ship("tank").at(tick).position, run.ship("gunner").at(tick).position);
    assert!((0..400).all(|tick| gap(tick) > 2000.0), "it has sunk into the tank");
}

#[test]
fn a_player_who_launches_into_air_has_enough_throttle_to_stay_up() {
    let run = Sim::shipped("surface").watch(&["leader"]).run_to(1800);
    assert!(run.ship("leader").at(1800).velocity[2] > 0.55 * 300.0);
    assert_eq!(run.ship("leader").all("collided").count(), 0);
}

#[test]
fn a_hill_shades_a_ship_below_it_and_haze_hides_a_far_one() {
    // The sun is behind and to the right, 37 degrees up. A cliff of 30,000 at X = 10,000 shades X = 0 up to 21,000.
    let shown = |cliff: u8, altitude: f64, visibility: f64, profile: &str| {
        let heights = ImageBuffer::from_fn(201, 201, |x, _| Luma([if x >= 110 { cliff } else { 0 }]));
        let keys = format!("width = 200000\nheights = 'a.png'\nvisibility = {visibility}\nhaze_colour = [0, 1, 0]");
        let ships = [
            ship("gunner", "dummy", [0.0, -altitude, 0.0], "player = true"),
            ship("mark", "petrel", [0.0, -altitude, 1500.0], "pitch = -90"),
        ];
        let sim = over(&keys, &ships, "").data("a.png", encoded(heights, ImageFormat::Png));
        let sim = sim.set("hud.enabled=false").flight_flags(profile);
        mean(&frame(&sim, 8), [0.495, 0.48, 0.505, 0.52])
    };
    for profile in ["--original", "--profile improved"] {
        let [open, under, above] =
            [(0, 9000.0), (255, 9000.0), (255, 26_000.0)].map(|(cliff, height)| shown(cliff, height, 1e8, profile)[0]);
        assert!(under < 0.7 * open && (above - open).abs() < 3.0, "{profile}: {open}, {under}, {above}");
        let [red, green, _] = shown(0, 9000.0, 1000.0, profile);
        assert!(green > 3.0 * red, "{profile}: {red}, {green}");
    }
}
