//! What each seat sees and hears: its own hangar, its own cockpit, and its own idea of who the enemy is.

use crate::{range::*, recording::*};
use image::RgbImage;
use std::f64::consts::TAU;

/// Players `p0`, `p1` and so on, on these sides, each this far to the right of the last. `p0` is at the origin.
fn players(sides: &[&str], spacing: f64) -> Vec<String> {
    let mut ships = Vec::new();
    for (seat, side) in sides.iter().enumerate() {
        let position = [spacing * seat as f64, 0.0, 0.0];
        ships.push(ship(&format!("p{seat}"), "dummy", position, &format!("player = true, side = '{side}'")));
    }
    ships
}

const EIGHT_TEAMS: [&str; 8] = ["team1", "team2", "team3", "team4", "team5", "team6", "team7", "team8"];

/// The part of the picture that `p0` fires through.
const MIDDLE_BAND: [f64; 4] = [0.0, 0.4, 1.0, 0.6];

/// Every seat watches the same stretch ahead of `p0` from the side, against a black sky.
fn watched_from_the_side(sides: &[&str], others: &[String], script: &str) -> Sim {
    let ships = [players(sides, 50_000.0).as_slice(), others].concat();
    let keys = "sky = 'dark'\n[[shot]]\non = 'p0'\nfrom = [5000, 0, 5000]\naim = [0, 0, 5000]";
    range_with(keys, &ships, script)
        .data("skies/dark.toml", "stars = 0\nsun = [1, 0, 0]\nsun_colour = [0, 0, 0]\nfill_colour = [0, 0, 0]")
        .set("hud.enabled=false")
        .seats(sides.len())
}

/// Whether `p0`'s shot has its ordinary colour, which is blue, or an enemy's, which is red.
fn shot_colour(sides: &[&str], seat: usize) -> &'static str {
    let sim = watched_from_the_side(sides, &[], "fire('p0', 'test')")
        .munition("test", "[look]\ncolour = [0, 0, 1]\nhostile_colour = [1, 0, 0]\nlength = 2000\nwidth = 200");
    let [red, _, blue] = mean(&frame(&sim.seen_from(seat), 55), MIDDLE_BAND);
    assert!((red - blue).abs() > 0.2, "no shot is seen: {red} and {blue}");
    if red > blue { "red" } else { "blue" }
}

#[test]
fn a_shot_has_the_enemys_colour_only_for_the_seats_that_its_side_fights() {
    let versus = ["hostile", "friendly"];
    assert_eq!([0, 1].map(|seat| shot_colour(&versus, seat)), ["blue", "red"]);
    assert_eq!(shot_colour(&["team3", "team3"], 1), "blue");
    assert_eq!([0, 1, 7].map(|seat| shot_colour(&EIGHT_TEAMS, seat)), ["blue", "red", "red"]);
}

#[test]
fn a_shield_flares_blue_for_its_own_side_and_green_for_any_other() {
    let is_blue = |seat: usize| {
        let mark = ship("mark", "dummy", [0.0, 0.0, 5000.0], "side = 'team8'");
        let sim = watched_from_the_side(&EIGHT_TEAMS, &[mark], "fire('p0', 'test')")
            .munition("test", "[damage]\nshield = 1\n[look]\ncolour = [0, 0, 0]");
        let [_, green, blue] = mean(&frame(&sim.seen_from(seat), 52), MIDDLE_BAND);
        assert!((green - blue).abs() > 0.05, "no flare is seen: {green} and {blue}");
        blue > green
    };
    assert_eq!([0, 3, 7].map(is_blue), [false, false, true]);
}

/// The first player floats beside a carrier, and the second waits in its bay. With one seat that is a wingman, who
/// has no hangar. The first player's camera is just behind the ship in the bay.
fn hangar_of_seat_one(seats: usize) -> Sim {
    let watcher = "[[ship]]\nname = 'watcher'\ntype = 'petrel'\nplayer = true\nposition = [0, -20000, 0]";
    let camera = "[[shot]]\non = 'craft'\nfrom = [0, -300, -600]\naim = [0, 0, 5000]";
    Sim::mission(launch("sovereign", "petrel", 2, watcher, &format!("player = true\n{camera}")))
        .set("hud.enabled=false")
        .seats(seats)
}

/// The launch starts at tick 1000. By this tick the hangar's vents are blowing, and its doors are still shut.
const STEAMING: u32 = 1100;

#[test]
fn another_seats_hangar_with_its_lamps_and_steam_changes_no_pixel() {
    let with_no_hangar = frame(&hangar_of_seat_one(1), STEAMING);
    let difference = |picture: &RgbImage| changed(picture, &with_no_hangar, WHOLE);
    assert_eq!(difference(&frame(&hangar_of_seat_one(2).seen_from(0), STEAMING)), 0);
    assert!(difference(&frame(&hangar_of_seat_one(2).seen_from(1), STEAMING)) > 10_000);
}

/// Silences every shipped sound but one, which becomes a pure tone.
fn hearing_only(mut sim: Sim, heard: &str) -> Sim {
    for entry in std::fs::read_dir(root().join("data/sounds")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != heard {
            sim = sim.data(&format!("sounds/{name}.toml"), "volume = 0");
        }
    }
    with_tone(plain(sim).set("sound.speech=0"), heard)
}

#[test]
fn a_hangars_hum_and_its_steam_are_heard_only_by_its_own_seat() {
    for sound in ["hangar", "steam"] {
        let peak =
            |seat: usize| Recording::of(hearing_only(hangar_of_seat_one(2), sound).seen_from(seat), STEAMING).peak();
        assert_eq!(peak(0), 0.0, "{sound}");
        assert!(peak(1) > 0.05, "{sound}");
    }
}

#[test]
fn each_of_eight_seats_hears_its_own_engine() {
    let pitch = |seat: usize| {
        let mut inputs = [""; 8];
        inputs[5] = "0 throttle_full";
        let sim = range(&players(&["friendly"; 8], 3000.0), "").seats(8).seat_inputs(&inputs);
        Recording::of(hearing_only(sim, "engine").seen_from(seat), 400).pitch(200..400)
    };
    // The tone is at 1,000 Hz, and an engine plays it at 15,000 over 22,050, or twice that at full throttle.
    let idle = 1000.0 * 15_000.0 / 22_050.0;
    assert_near([4, 5, 7].map(pitch), [idle, 2.0 * idle, idle], 14.0);
}

#[test]
fn a_key_beeps_only_in_the_cockpit_of_the_player_who_pressed_it() {
    for seats in [2, 8] {
        let presser = seats - 1;
        let mut inputs = vec![""; seats];
        inputs[presser] = "10 power_guns 1\n60 power_guns 0";
        // With this fix off the beep is made for the held key, and with it on for the event.
        for fix in ["sound.power_key_beep=false", "sound.power_key_beep=true"] {
            let peak = |seat: usize| {
                let sim = range(&players(&vec!["friendly"; seats], 3000.0), "").seats(seats).seat_inputs(&inputs);
                Recording::of(hearing_only(sim, "key").set(fix).seen_from(seat), 100).peak()
            };
            assert_eq!(peak(0), 0.0, "{seats} seats, {fix}");
            assert!(peak(presser) > 0.05, "{seats} seats, {fix}");
        }
    }
}

#[test]
fn a_hit_thumps_in_the_cockpit_that_it_lands_on_and_rings_from_outside_for_the_others() {
    let is_heard = |sound: &str, seat: usize| {
        let ships = [
            ship("p0", "dummy", [2000.0, 0.0, 3000.0], "player = true"),
            ship("p1", "dummy", [0.0, 0.0, 3000.0], "player = true"),
            gunner("side = 'hostile'"),
        ];
        let sim = range(&ships, "fire('gunner', 'test')").munition("test", "[damage]\nshield = 1").seats(2);
        Recording::of(hearing_only(sim, sound).seen_from(seat), 80).peak() > 0.0
    };
    assert_eq!([is_heard("own_shield_hit", 0), is_heard("own_shield_hit", 1)], [false, true]);
    assert_eq!([is_heard("shield_hit", 0), is_heard("shield_hit", 1)], [true, false]);
}

#[test]
fn the_music_turns_to_the_fight_only_for_a_seat_that_has_an_enemy_near() {
    const CALM: f64 = 400.0;
    const FIGHT: f64 = 900.0;
    let pitch = |sides: &[&str], seat: usize| {
        // The players are out of each other's earshot, and each has a ship of the eighth team beside them.
        let mut ships = players(sides, 500_000.0);
        for seat in 0..sides.len() {
            let position = [500_000.0 * seat as f64, 0.0, 20_000.0];
            ships.push(ship(&format!("neighbour{seat}"), "dummy", position, "side = 'team8'"));
        }
        let piece = |pitch: f64| wav(1.0, |time| 0.5 * (time * pitch * TAU).sin());
        let sim = range(&ships, "").data("music/calm.wav", piece(CALM)).data("music/combat.wav", piece(FIGHT));
        let sim = sim.set("sound.effects=0").set("sound.speech=0").seats(sides.len());
        Recording::of(sim.seen_from(seat), 400).pitch(300..400)
    };
    assert_near([0, 1].map(|seat| pitch(&["team8", "friendly"], seat)), [CALM, FIGHT], 2.0);
    assert_near([0, 6, 7].map(|seat| pitch(&EIGHT_TEAMS, seat)), [FIGHT, FIGHT, CALM], 2.0);
}

#[test]
fn a_passing_fighter_sounds_like_an_enemy_only_to_those_that_it_fights() {
    let is_heard = |sound: &str, seat: usize| {
        let mut ships = players(&["team1", "team2"], 4000.0);
        ships.push(ship("passer", "dummy", [2000.0, 0.0, 12_000.0], "side = 'team2', heading = 180, throttle = 1"));
        Recording::of(hearing_only(range(&ships, "").seats(2), sound).seen_from(seat), 150).peak() > 0.0
    };
    assert_eq!([is_heard("flyby_hostile", 0), is_heard("flyby_hostile", 1)], [true, false]);
    assert_eq!([is_heard("flyby", 0), is_heard("flyby", 1)], [false, true]);
}
