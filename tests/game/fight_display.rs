//! What the display shows of a fight, and how the player looks round at it.

use crate::{display::*, range::*, session::Session};
use image::RgbImage;
use std::{thread::sleep, time::Duration};

const SIZE: &str = "960x540";

fn flight(hull: &str, mission_keys: &str, others: &[String], script: &str) -> Sim {
    let ships = [&[ship("gunner", hull, [0.0; 3], "player = true")], others].concat();
    range_with(mission_keys, &ships, script).flags("--profile low").set("hud.hints=false").set("camera.shake=0")
}

fn duel(hull: &str, foe: [f64; 3]) -> Sim {
    flight(hull, "", &[ship("foe", "dummy", foe, "side = 'hostile'")], "")
}

fn without(sim: Sim, elements: &[&str]) -> Sim {
    let entries: Vec<String> = elements.iter().map(|name| format!("{{ name = '{name}', hidden = true }}")).collect();
    sim.data("hud/zz.toml", format!("element = [{}]", entries.join(", ")))
}

#[test]
fn sparse_marks_leave_the_targets_shape_clear() {
    // A radius of 700 at 8000 is 38 pixels. This is the square inside that circle.
    let shape = [0.474, 0.453, 0.526, 0.547];
    let make = || duel("petrel", [0.0, 0.0, 8000.0]);
    let bare = picture(&without(make(), &["reticle", "lead", "target_box"]), 20, SIZE);
    let covered = |setting: &str| changed(&picture(&without(make(), &["lead"]).set(setting), 20, SIZE), &bare, shape);
    // Apart from the lead ring, only the reticle's dot is left on it.
    assert!(covered("hud.sparse_marks=true") < 30);
    assert!(covered("hud.sparse_marks=false") > 200);
}

#[test]
fn a_target_behind_the_dashboard_is_pointed_to_and_not_boxed_over_the_instruments() {
    let marks = extent("target_box", 20, SIZE, || duel("petrel", [0.0, 9000.0, 20_000.0])).unwrap();
    assert!(marks.top > 270.0 && marks.bottom < 400.0, "{} to {}", marks.top, marks.bottom);
}

#[test]
fn the_lead_ring_shows_even_while_the_player_is_on_target() {
    let ring = extent("lead", 20, SIZE, || duel("petrel", [0.0, 0.0, 8000.0])).unwrap();
    assert_near([ring.middle_x(), ring.width()], [480.0, 20.0], 3.0);
}

#[test]
fn the_objectives_fold_away_after_ten_seconds_until_they_are_asked_for() {
    let objective = "objective = [{ name = 'wait', text = 'Wait' }]";
    let is_open = |tick: u32, keys: &str| {
        extent("objectives", tick, SIZE, || flight("dummy", objective, &[], "").inputs(keys)).unwrap().bottom > 40.0
    };
    assert!(is_open(900, ""));
    assert!(!is_open(1100, ""));
    assert!(is_open(1100, "1050 show_objectives"));
}

#[test]
fn the_radar_zooms_in_on_a_near_enemy() {
    let blip_x = |setting: &str| {
        let make = |x: f64| duel("dummy", [x, 0.0, 0.0]).set(setting);
        let [left, right] =
            [-15_000.0, 15_000.0].map(|x| picture(&without(make(x), &["target", "target_box"]), 20, SIZE));
        difference(&left, &right).unwrap().width() / 2.0
    };
    // The disc's radius is 72 pixels, and distance goes by its square root. The ring round the target adds 6.
    assert_near([blip_x("hud.radar_zoom=false")], [72.0 * (15.0_f64 / 230.0).sqrt() + 6.0], 3.0);
    assert_near([blip_x("hud.radar_zoom=true")], [72.0 * (15.0_f64 / 30.0).sqrt() + 6.0], 3.0);
}

#[test]
fn a_distance_is_written_at_true_scale_or_at_the_originals() {
    for (setting, written) in [("hud.true_scale=true", "180 m"), ("hud.true_scale=false", "18 km")] {
        let shown = |text: &str| {
            picture(&flight("dummy", "", &[], &format!("show_message('At {text}', 100)")).set(setting), 9, "400x300")
        };
        assert!(difference(&shown("[18000 units]"), &shown(written)).is_none(), "{setting}");
    }
}

#[test]
fn the_target_is_on_the_cockpits_screen_and_goes_with_it_as_the_pilot_looks_round() {
    let make = || duel("tern", [0.0, 0.0, 30_000.0]);
    let on_screen = extent("target", 30, SIZE, || make().set("hud.screens=true")).unwrap();
    let floating = extent("target", 30, SIZE, || make().set("hud.screens=false")).unwrap();
    let turned = extent("target", 30, SIZE, || make().inputs("10 look_right 1")).unwrap();
    assert_near([floating.right], [960.0 - 14.0 * 0.9], 2.0);
    assert!(on_screen.left > 500.0 && on_screen.right < 800.0, "{on_screen:?}");
    assert!(turned.middle_x() < on_screen.middle_x() - 100.0, "{turned:?}");
}

/// The luminance of a pixel, as the Web Content Accessibility Guidelines define it.
fn luminance(pixel: [u8; 3]) -> f64 {
    let [red, green, blue] = pixel.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The contrast between the lightest and the darkest tenths of the pixels that an element has changed.
fn contrast(with: &RgbImage, bare: &RgbImage) -> f64 {
    let drawn = with.pixels().zip(bare.pixels()).filter(|(one, other)| one != other);
    let mut levels: Vec<f64> = drawn.map(|(pixel, _)| luminance(pixel.0)).collect();
    levels.sort_by(f64::total_cmp);
    (levels[levels.len() * 9 / 10] + 0.05) / (levels[levels.len() / 10] + 0.05)
}

#[test]
fn marks_and_figures_stand_out_from_a_hull_of_their_own_colour_or_of_white() {
    for colour in ["[4, 4, 4]", "[2, 0.7, 0.25]"] {
        let make = || {
            let foe = ship("foe", "dummy", [6000.0, 0.0, 40_000.0], "side = 'hostile'");
            let sky = format!("sun = [0, 0, -1]\nsun_colour = {colour}");
            flight("petrel", "sky = 'plain'", &[foe, ship("wall", "wall", [0.0, 0.0, 9000.0], "")], "")
                .data("skies/plain.toml", sky)
        };
        let with = picture(&make(), 8, "1280x720");
        assert!(mean(&with, [0.45, 0.2, 0.55, 0.3])[0] > 200.0);
        for element in ["reticle", "speed", "fuel", "target_box"] {
            let ratio = contrast(&with, &picture(&without(make(), &[element]), 8, "1280x720"));
            assert!(ratio > 4.5, "{element} has a contrast of {ratio} on {colour}");
        }
    }
}

#[test]
fn the_escort_list_has_what_an_objective_protects_and_flashes_when_it_is_hit() {
    let objective = "objective = [{ name = 'keep', text = 'Keep it', failed = { when = 'destroyed', who = 'ward' } }]";
    let make = |keys: &str, script: &str| {
        let ships = [ship("ward", "dummy", [0.0, 0.0, -9000.0], ""), enemy("foe", -11_000.0)];
        flight("dummy", keys, &ships, script).munition("test", "[damage]\nshield = 1")
    };
    assert!(extent("escorts", 30, SIZE, || make("", "")).is_none());
    let panel = extent("escorts", 30, SIZE, || make(objective, "")).unwrap();
    let area = [panel.left / 960.0, panel.top / 540.0, panel.right / 960.0, panel.bottom / 540.0];
    let flashing = |tick: u32| {
        let [calm, hit] = ["", "fire('foe', 'test')"].map(|script| picture(&make(objective, script), tick, SIZE));
        changed(&calm, &hit, area)
    };
    assert!(flashing(30) > 1000);
    assert_eq!(flashing(100), 0);
}

#[test]
fn the_log_keeps_a_message_that_has_gone() {
    let shown = |text: &str, keys: &str| {
        picture(&flight("dummy", "", &[], &format!("show_message('{text}', 20)")).inputs(keys), 90, "400x300")
    };
    assert!(difference(&shown("Left", ""), &shown("Right", "")).is_none());
    assert!(difference(&shown("Left", "50 show_log"), &shown("Right", "50 show_log")).is_some());
}

#[test]
fn a_beam_that_charges_at_the_player_is_pointed_to_and_an_enemys_torpedo_is_marked() {
    let beam = "life = 200\nfire_rate = 0.01\n[beam]\nrange = 30000\ncharge = 300\nwidth = 100";
    let from_the_left = |x: f64, others: &[String]| {
        let ships = [&[ship("fort", "fort", [x, 0.0, 0.0], "side = 'hostile'")], others].concat();
        let hull = Block("hull", [0.0, 1500.0, 0.0], [-500.0; 3], [500.0; 3]);
        let parts = [hull, Block("beam0", [0.0; 3], [-1.0; 3], [1.0; 3])];
        let keys = "component = [{ part = 'beam0', role = 'beam', armour = 10 }]\n\
                    [weapons]\nturrets = [{ part = 'beam0', munition = 'test' }]";
        with_type(flight("dummy", "", &ships, ""), "fort", keys, &parts, Vec::new()).data("munitions/test.toml", beam)
    };
    assert!(extent("beams", 90, SIZE, || from_the_left(-20_000.0, &[])).is_some_and(|arrows| arrows.right < 420.0));
    assert!(extent("warnings", 90, SIZE, || from_the_left(-20_000.0, &[])).is_some());
    let nearer = [ship("other", "dummy", [-40_000.0, 0.0, 5000.0], "")];
    assert!(extent("beams", 90, SIZE, || from_the_left(-40_000.0, &nearer)).is_none());

    let torpedo = |side: &str| {
        let ships = [ship("fish", "torpedo", [20_000.0, 0.0, 40_000.0], side), enemy("foe", 9000.0)];
        flight("dummy", "", &ships, "")
    };
    assert_near([extent("enemy_torpedoes", 8, SIZE, || torpedo("side = 'hostile'")).unwrap().middle_x()], [696.0], 4.0);
    assert!(extent("enemy_torpedoes", 8, SIZE, || torpedo("")).is_none());
}

#[test]
fn a_hit_flares_toward_whoever_fired() {
    for (x, heading) in [(-2000.0, 90), (2000.0, -90)] {
        let foe = ship("foe", "dummy", [x, 0.0, 0.0], &format!("side = 'hostile', heading = {heading}"));
        let make = || {
            flight("dummy", "", std::slice::from_ref(&foe), "fire('foe', 'test')")
                .munition("test", "[damage]\nshield = 1")
        };
        let flare = extent("hits", 30, SIZE, make).unwrap();
        assert!(if x < 0.0 { flare.right < 420.0 } else { flare.left > 540.0 }, "{x}");
    }
}

#[test]
fn an_enemys_torpedo_is_counted_down_only_while_it_closes_on_a_friend() {
    let count = |keys: &str| {
        let fish = ship("fish", "torpedo", [20_000.0, 0.0, 40_000.0], keys);
        let ships = [ship("ward", "dummy", [20_000.0, 0.0, 90_000.0], ""), fish];
        extent("warnings", 100, SIZE, || flight("dummy", "", &ships, ""))
    };
    assert!(count("side = 'hostile', order = 'ram', target = 'ward'").is_some());
    assert!(count("side = 'hostile'").is_none());
}

/// A capital ship dies behind the player.
fn big_kill(others: &[String], script: &str) -> Sim {
    let ships = [&[ship("big", "giant", [0.0, 0.0, -90_000.0], "side = 'hostile'")], others].concat();
    flight("dummy", "", &ships, &format!("wait(10) destroy('big') {script}")).variant("giant", "class = 'capital'")
}

#[test]
fn the_view_cuts_to_a_big_kill_only_while_the_player_can_be_spared() {
    let faces_it = |sim: Sim| {
        let run = sim.watch(&["@camera"]).run_to(2000);
        run.all("camera").filter(|camera| vector(&camera["forward"])[2] < -0.5).count()
    };
    assert_eq!(faces_it(big_kill(&[], "").set("camera.kill_cut=true")), 250);
    assert_eq!(faces_it(big_kill(&[], "").set("camera.kill_cut=false")), 0);
    assert_eq!(faces_it(big_kill(&[enemy("foe", 20_000.0)], "")), 0);

    let blast = ticks(&big_kill(&[], "").run_to(2000), "exploded")[0];
    let interrupted = faces_it(big_kill(&[], "").inputs(&format!("{} yaw 0.5\n{} yaw 0", blast + 100, blast + 110)));
    assert!((100..105).contains(&interrupted), "{interrupted}");
}

#[test]
fn an_inset_shows_a_big_kill_in_the_middle_of_a_fight() {
    let inset = |setting: &str| extent("kill_inset", 40, SIZE, || big_kill(&[enemy("foe", 9000.0)], "").set(setting));
    assert!(inset("hud.kill_inset=true").is_some_and(|area| area.bottom < 135.0));
    assert!(inset("hud.kill_inset=false").is_none());
}

#[test]
fn the_head_turns_by_keys_by_mouse_and_to_the_target_and_comes_back() {
    let keys = "10 look_left 1\n100 look_left 0\n200 free_look 1\n201 look_across 0.6\n300 free_look 0\n400 padlock\n500 padlock";
    let run = duel("dummy", [0.0, -20_000.0, 20_000.0]).inputs(keys).watch(&["@camera"]).run_to(600);
    assert!(camera(&run, 75).forward[0] < -0.9);
    // The mouse's whole travel is 150 degrees.
    assert_near(camera(&run, 295).forward, [1.0, 0.0, 0.0], 1e-3);
    // Padlock stops a quarter of a radian short of the target.
    let pitch = std::f64::consts::FRAC_PI_4 - 0.25;
    assert_near(camera(&run, 495).forward, [0.0, -pitch.sin(), pitch.cos()], 1e-3);
    for tick in [195, 395, 595] {
        assert_near(camera(&run, tick).forward, [0.0, 0.0, 1.0], 1e-9);
    }
}

#[test]
fn a_button_that_looks_round_while_it_is_held_changes_the_view_when_it_is_tapped() {
    let views = |release: u32| {
        let keys = format!("10 next_view\n10 free_look 1\n{release} free_look 0");
        ticks(&duel("dummy", [0.0, 0.0, 9000.0]).inputs(&keys).run_to(200), "view")
    };
    assert_eq!(views(20), [20]);
    assert!(views(100).is_empty());
}

#[test]
fn time_is_compressed_only_until_an_enemy_comes_within_a_kilometre() {
    let paces = |distance: f64| {
        let foe = ship("foe", "dummy", [5000.0, 0.0, distance], "side = 'hostile', heading = 180, throttle = 1");
        let run = flight("dummy", "", &[foe], "").inputs("10 compress_time").run_to(1000);
        run.all("time_compressed")
            .map(|event| [&event["tick"], &event["pace"]].map(|field| field.as_f64().unwrap()))
            .collect::<Vec<_>>()
    };
    assert!(paces(90_000.0).is_empty());
    let [began, ended] = paces(130_000.0)[..] else { panic!("it did not begin and end once") };
    assert_eq!(began, [10.0, 4.0]);
    // It has 29,400 to go, at 75 a tick.
    assert_near([ended[0] / 10.0, ended[1]], [39.2, 1.0], 1.0);
}

#[test]
fn the_list_of_controls_fits_any_frame_and_holds_a_mission_of_one_player() {
    for (size, [width, height]) in [("640x480", [640.0, 480.0]), ("1280x360", [1280.0, 360.0])] {
        let page = extent("controls", 8, size, || flight("dummy", "", &[], "").inputs("1 show_controls")).unwrap();
        assert!(page.left > 0.0 && page.top > 0.0 && page.right < width && page.bottom < height, "{page:?}");
    }
    let mut session = Session::start(flight("dummy", "", &[], "").watch(&["gunner"]), "--size 320x200");
    session.focus();
    session.xdotool("key F1");
    sleep(Duration::from_secs(2));
    let held_at = session.tick().unwrap();
    sleep(Duration::from_secs(2));
    assert_eq!(session.tick(), Some(held_at));
    session.xdotool("key F1");
    session.wait_for_tick(held_at + 200);
}

#[test]
fn a_jump_is_watched_from_close_by_or_from_the_originals_places() {
    let jump = |order: &str, start: u32, setting: &str| {
        let sim = flight("dummy", "", &[], &format!("wait({start}) order('gunner', '{order}')"));
        let run = sim.set(setting).watch(&["@camera", "gunner"]).run_to(start + 200);
        let cut = ticks(&run, "view")[0] as u32;
        let [eye, ship] = [camera(&run, cut).position, run.ship("gunner").at(cut).position];
        [0, 1, 2].map(|axis| eye[axis] - ship[axis])
    };
    assert_near(jump("jump_out", 1, "order_jump.close_cutaways=false"), [8000.0; 3], 50.0);
    assert!(length(jump("jump_out", 1, "order_jump.close_cutaways=true")) < 5000.0);
    let arrivals = [4, 8, 12].map(|start| jump("jump_in", start, "order_jump.close_cutaways=false"));
    for place in [[-2000.0, -100.0, 25_000.0], [0.0, 300.0, 27_000.0], [200.0, -500.0, 1200.0]] {
        assert!(arrivals.iter().any(|&arrival| distance(arrival, place) < 1.0), "{arrivals:?}");
    }
}

#[test]
fn a_landing_is_watched_from_the_way_in_or_from_the_originals_places_by_the_berth() {
    let from_berth = |asked_on: u32, setting: &str| {
        let home = [ship("home", "meridian", [0.0, 0.0, 200_000.0], "")];
        let sim = flight("petrel", "", &home, "allow_landing(true, 'home')").set(setting);
        let run = sim.inputs(&format!("{asked_on} request_landing")).watch(&["@camera", "gunner"]).run_to(1470);
        distance(camera(&run, 1460).position, run.ship("gunner").at(1460).position)
    };
    let mut original = [100, 104].map(|tick| from_berth(tick, "order_dock.approach_cutaway=false"));
    original.sort_by(f64::total_cmp);
    assert_near(original, [length([500.0, 0.0, -500.0]), length([-3500.0, -1000.0, -3000.0])], 5.0);
    let beside_way_in = from_berth(100, "order_dock.approach_cutaway=true");
    assert!(original.iter().all(|other| (beside_way_in - other).abs() > 100.0));
}
