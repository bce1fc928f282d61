//! Beams, trails, damage, deaths and fog are seen, and so is the original's side of each of their switches.

use crate::range::*;
use image::RgbImage;

const BLACK_SKY: &str = "stars = 0\nsun = [0, 0, -1]";

/// Ships against a black sky, seen from a place along +Z. `keys` are more of the mission's.
fn staged(from: [f64; 3], keys: &str, ships: &[String], script: &str) -> Sim {
    let stand = ship("stand", "dummy", from, "side = 'neutral'");
    let shot = format!("sky = 'dark'\n{keys}\n[[shot]]\non = 'stand'\nfrom = [0, 0, 900]\naim = [0, 0, 1e7]");
    range_with(&shot, &[ships, &[stand]].concat(), script).data("skies/dark.toml", BLACK_SKY)
}

/// Frames with a switch off and on.
fn both(switch: &str, tick: u32, make: impl Fn() -> Sim) -> [RgbImage; 2] {
    [false, true].map(|on| frame(&make().set(&format!("{switch}{on}")), tick))
}

fn light(picture: &RgbImage, part: [f64; 4]) -> f64 {
    mean(picture, part).iter().sum()
}

/// A green beam charges for 100 ticks and burns for 200, from the left of the frame to a wall on the right.
fn beam_scene() -> Sim {
    let ships = [
        ship("gunner", "dummy", [-6000.0, 0.0, 0.0], "heading = 90"),
        ship("mark", "target", [6000.0, 0.0, 0.0], "heading = 45, side = 'hostile'"),
    ];
    let plate = Block("hull", [0.0; 3], [-3000.0, -3000.0, -10.0], [3000.0, 3000.0, 10.0]);
    let sim = staged([0.0, 0.0, -14_000.0], "", &ships, "fire('gunner', 'ray')");
    let keys = "class = 'capital'\ncomponent = [{ part = 'hull', role = 'hull', armour = 1e5 }]";
    with_type(sim, "target", keys, &[plate], Vec::new()).data(
        "munitions/ray.toml",
        "life = 200\ndamage = { shield = 1, hull = 1 }\n[beam]\nrange = 50000\ncharge = 100\nwidth = 390\n\
         [look]\ncolour = [0, 1, 0]",
    )
}

const BEAM_CORE: [f64; 4] = [0.45, 0.496, 0.55, 0.503];
const BEAM_SHEATH: [f64; 4] = [0.45, 0.515, 0.55, 0.522];

#[test]
fn a_beam_glows_at_its_emitter_and_then_burns_white_in_a_sheath_of_its_colour() {
    let [charging, lit, out] = [90, 200, 320].map(|tick| frame(&beam_scene(), tick));
    let emitter = [0.25, 0.44, 0.34, 0.56];
    assert!(mean(&charging, emitter)[1] > mean(&out, emitter)[1] + 30.0);
    assert_eq!([light(&charging, BEAM_CORE), light(&out, BEAM_CORE)], [0.0; 2]);
    assert!(mean(&lit, BEAM_CORE).iter().all(|&channel| channel > 128.0), "{:?}", mean(&lit, BEAM_CORE));
    let [red, green, _] = mean(&lit, BEAM_SHEATH);
    assert!(green > 80.0 && green > 2.0 * red, "{red} {green}");
}

#[test]
fn a_beam_has_a_halo_only_as_an_improvement() {
    let [thin, haloed] =
        both("effects.beam_halo=", 200, beam_scene).map(|picture| mean(&picture, [0.45, 0.55, 0.5, 0.57]));
    assert!(thin[1] < 2.0 && haloed[1] > 8.0, "{thin:?} {haloed:?}");
}

#[test]
fn a_beams_scar_glows_and_cools_to_soot_and_the_original_has_none() {
    let spot = [0.695, 0.485, 0.715, 0.515];
    let [clean, hot] = both("effects.battle_damage=", 480, beam_scene).map(|picture| mean(&picture, spot));
    let cold = mean(&frame(&beam_scene(), 2500), spot);
    assert!(hot[0] > 2.0 * hot[2] && hot[0] > 120.0, "{hot:?}");
    assert!(clean[0] < 1.5 * clean[2], "{clean:?}");
    assert!(cold[0] < 0.5 * clean[0], "{cold:?} {clean:?}");
}

#[test]
fn a_fighter_leaves_a_trail_behind_it_only_as_an_improvement() {
    let make = || {
        staged(
            [0.0, 0.0, -16_000.0],
            "",
            &[ship("a", "petrel", [-11_000.0, 0.0, 0.0], "heading = 90, throttle = 1")],
            "",
        )
    };
    let [bare, trailed] = both("effects.engine_trails=", 190, make);
    let behind = [0.38, 0.4, 0.46, 0.6];
    assert_eq!(light(&bare, behind), 0.0);
    assert!(changed(&bare, &trailed, behind) > 40);
    assert_eq!(changed(&bare, &trailed, [0.75, 0.0, 1.0, 1.0]), 0);
}

/// A shielded dummy is shot from the side, so many times. The first shot lands on tick 43.
fn shot_at(shots: u32) -> Sim {
    let ships = [ship("gunner", "dummy", [-5000.0, 0.0, 0.0], "heading = 90"), enemy("mark", 0.0)];
    let script = format!("for _ = 1, {shots} do fire('gunner', 'test') wait(2) end");
    staged([0.0, 0.0, -5000.0], "", &ships, &script).munition("test", "damage = { shield = 1, hull = 1 }")
}

#[test]
fn small_flashes_hide_much_less_of_the_target() {
    let untouched = frame(&shot_at(0), 62);
    let [large, small] = both("effects.small_flashes=", 62, || shot_at(6))
        .map(|picture| light(&picture, [0.35, 0.3, 0.65, 0.7]) - light(&untouched, [0.35, 0.3, 0.65, 0.7]));
    assert!(small > 0.0 && small < 0.4 * large, "{small} {large}");
}

#[test]
fn a_smooth_shield_shows_sixteen_hits_and_the_originals_eight() {
    let make = |shots: u32| move || shot_at(shots).set("effects.small_flashes=false");
    let [coarse, smooth] = both("effects.smooth_shields=", 55, make(1));
    assert!(changed(&coarse, &smooth, WHOLE) > 300);
    // The first hits are what the original drops, so there it makes no difference whether they were fired.
    let late = |shots: u32| {
        let script = format!("wait({}) for _ = 1, {shots} do fire('gunner', 'test') wait(2) end", 2 * (16 - shots));
        let ships = [ship("gunner", "dummy", [-5000.0, 0.0, 0.0], "heading = 90"), enemy("mark", 0.0)];
        staged([0.0, 0.0, -5000.0], "", &ships, &script)
            .munition("test", "damage = { shield = 1, hull = 1 }")
            .set("effects.small_flashes=false")
    };
    let [eight, sixteen] = [8, 16].map(|shots| both("effects.smooth_shields=", 78, || late(shots)));
    let far_side = [0.53, 0.3, 0.65, 0.7];
    assert_eq!(changed(&eight[0], &sixteen[0], far_side), 0);
    assert!(changed(&eight[1], &sixteen[1], far_side) > 30);
}

fn killed(kind: &str, distance: f64) -> Sim {
    staged([0.0, 0.0, -distance], "", &[ship("mark", kind, [0.0; 3], "")], "destroy('mark')")
}

#[test]
fn a_fighters_wings_fly_further_than_the_originals_quarters_do() {
    // Only hulls are lit by this sun, and nothing else is blue.
    let make = || killed("wasp", 9000.0).data("skies/dark.toml", "stars = 0\nsun = [0, 0, -1]\nsun_colour = [0, 0, 4]");
    let [quarters, pieces] = both("effects.ship_pieces=", 140, make);
    assert!(changed(&quarters, &pieces, WHOLE) > 500);
}

#[test]
fn a_bomber_goes_on_exploding_only_with_varied_kills() {
    let [once, again] = both("effects.varied_kills=", 160, || killed("vulture", 22_000.0));
    assert!(
        mean(&again, WHOLE)[0] > 1.15 * mean(&once, WHOLE)[0],
        "{:?} {:?}",
        mean(&again, WHOLE),
        mean(&once, WHOLE)
    );
}

#[test]
fn the_original_has_thirty_fireballs_at_once() {
    // Thirty explosions behind the camera are nearer than the one in view.
    let ships = [
        ship("crowd", "dummy", [0.0, 0.0, -26_000.0], "count = 30, spacing = [0, 0, -100]"),
        ship("mark", "dummy", [0.0; 3], ""),
    ];
    let make = || {
        staged([0.0, 0.0, -20_000.0], "", &ships, "destroy('crowd') wait(2) destroy('mark')")
            .set("collisions.enabled=false")
    };
    let [few, many] =
        both("effects.fuller_fireballs=", 55, make).map(|picture| mean(&picture, [0.47, 0.44, 0.53, 0.56])[0]);
    assert!(many > 2.0 * few, "{few} {many}");
}

#[test]
fn a_shock_wave_is_round_or_has_eight_sides() {
    let make = || {
        staged([0.0, 0.0, -20_000.0], "", &[gunner("")], "fire('gunner', 'test')").munition(
            "test",
            &format!(
                "speed = 1\n{}",
                block(
                    "{ trigger = 'time', after = 1, action = 'wave', effect = 'disrupt', radius = 10000, ticks = 100 }"
                )
            ),
        )
    };
    // How far the wave reaches at an angle, in pixels.
    let reach = |picture: &RgbImage, angle: f64| {
        let is_lit =
            |out: &f64| picture[((240.0 + out * angle.cos()) as u32, (135.0 + out * angle.sin()) as u32)][0] > 15;
        (0..120).map(f64::from).rfind(is_lit).unwrap()
    };
    let [octagon, circle] = both("effects.round_shockwaves=", 80, make)
        .map(|picture| reach(&picture, 22.5_f64.to_radians()) / reach(&picture, 0.0));
    assert_near([octagon, circle], [1.0 / 22.5_f64.to_radians().cos(), 1.0], 0.03);
}

fn empty_sky(sky: &str) -> Sim {
    staged([0.0; 3], "", &[], "").data("skies/dark.toml", sky)
}

#[test]
fn the_suns_edge_is_sharper_as_an_improvement() {
    let steepest = |picture: RgbImage| {
        (200..240).map(|x| i32::from(picture[(x + 1, 132)][0]) - i32::from(picture[(x, 132)][0])).max()
    };
    let make = || empty_sky("stars = 0\nsun = [0, 0, 1]");
    let [coarse, fine] = both("scene.smooth_sun=", 0, make);
    assert!(changed(&coarse, &fine, WHOLE) > 20);
    assert!(steepest(fine) > steepest(coarse));
}

#[test]
fn a_planets_haze_reaches_its_night_side_only_as_an_improvement() {
    // Its picture is all but clear, and its edge is 0.3 of the frame's height from the middle.
    let sky = "stars = 0\nsun = [1, 0, 0]\n\
        planet = [{ picture = 'textures/star.png', direction = [0, 0, 1], size = 41.1, globe = 1, haze = [0, 0, 1] }]";
    let blue = |picture: &RgbImage, x: u32| f64::from(picture[(x, 135)][2] - picture[(x, 135)][0]) / 255.0;
    let [hard, soft] = both("scene.planet_haze=", 0, || empty_sky(sky));
    assert_near([blue(&hard, 160), blue(&soft, 160), blue(&hard, 319), blue(&soft, 319)], [0.0, 0.15, 0.6, 0.6], 0.06);
}

#[test]
fn the_original_draws_no_ice_in_the_corners_of_a_wide_view() {
    let make = || {
        Sim::mission("sky = 'dark'\n[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true")
            .data("skies/dark.toml", "stars = 0\nice = 4000")
            .set("camera.field_of_view=90")
    };
    let [cone, full] = both("scene.full_ice_field=", 0, make);
    // 49 degrees is 0.32 of the frame's width from its middle.
    assert_eq!(changed(&cone, &full, [0.3, 0.3, 0.7, 0.7]), 0);
    assert!(changed(&cone, &full, [0.0, 0.0, 0.16, 1.0]) > 100);
}

#[test]
fn fog_hides_a_fighter_at_the_limit_of_sight_where_a_giant_still_looms() {
    for lighting in ["improved", "original"] {
        let seen = |kind: &str, distance: f64| {
            let picture = |ships: &[String]| {
                let sim = staged([0.0; 3], "fog = { sight = 20000 }", ships, "");
                let sim = sim.data("skies/dark.toml", "dome = 'halcyon'").set("render_post.behaviour=original");
                let sim = sim.set(&format!("render_lighting.behaviour={lighting}"));
                image::open(sim.shot(0, "480x270")).unwrap().into_rgb8()
            };
            changed(&picture(&[]), &picture(&[ship("a", kind, [0.0, 0.0, distance], "heading = 90")]), WHOLE)
        };
        assert!(seen("dummy", 8000.0) > 30, "{lighting}");
        assert_eq!(seen("dummy", 26_000.0), 0, "{lighting}");
        assert!(seen("sovereign", 45_000.0) > 1000, "{lighting}");
    }
}

#[test]
fn a_wreck_is_darker_than_its_ship_was() {
    let at = |script: &str| {
        let sim = staged([0.0, 0.0, -40_000.0], "", &[ship("mark", "harbour", [0.0; 3], "heading = 90")], script);
        light(&frame(&sim.set("effects.enabled=false"), 2000), WHOLE)
    };
    let share = at("destroy('mark')") / at("");
    assert!((0.1..0.4).contains(&share), "{share}");
}

#[test]
fn a_small_ship_has_lit_edges_from_a_cockpit_only_with_the_rim_light() {
    let [plain, rimmed] = both("effects.rim_light=", 20, || {
        let ships =
            [ship("me", "petrel", [0.0; 3], "player = true"), ship("mark", "shrike", [0.0, -300.0, 3000.0], "")];
        let unlit = "stars = 0\nsun = [0, 0, -1]\nsun_colour = [0, 0, 0]";
        range_with("sky = 'dark'", &ships, "").data("skies/dark.toml", unlit).set("hud.enabled=false")
    });
    let mark = [0.4, 0.3, 0.6, 0.5];
    assert!(light(&rimmed, mark) > light(&plain, mark) + 1.0, "{} {}", light(&rimmed, mark), light(&plain, mark));
}

#[test]
fn a_hit_on_a_capital_ships_shield_erases_the_last_ones_glow_only_in_the_original() {
    let hit_by = |script: &'static str| {
        let gunner = |name: &str, x: f64| ship(name, "dummy", [x, 0.0, -14_000.0], "");
        let ships =
            [gunner("left", -4000.0), gunner("right", 4000.0), ship("mark", "target", [0.0; 3], "side = 'hostile'")];
        let parts = [
            Block("hull", [0.0; 3], [-6000.0, -3000.0, -6000.0], [6000.0, 3000.0, 6000.0]),
            Block("generator", [0.0, 0.0, 6500.0], [-100.0; 3], [100.0; 3]),
        ];
        let keys = "class = 'capital'\ncomponent = [{ part = 'hull', role = 'hull', armour = 1e5 }, \
                    { part = 'generator', role = 'generator', armour = 100 }]";
        let sim = with_type(staged([0.0, -2000.0, -20_000.0], "", &ships, script), "target", keys, &parts, Vec::new());
        sim.munition("test", "damage = { shield = 1, hull = 1 }").set("effects.small_flashes=false")
    };
    let twice = "fire('left', 'test') wait(4) fire('right', 'test')";
    let first_hit = hit_by(twice).run_to(400).ship("mark").ticks_of("hit")[0];
    let [erased, kept] = both("effects.fix_capital_shields=", first_hit + 8, || hit_by(twice));
    let [left, right] = [[0.2, 0.3, 0.5, 0.8], [0.5, 0.3, 0.8, 0.8]];
    assert!(changed(&erased, &kept, left) > 100);
    assert_eq!(changed(&erased, &kept, right), 0);
}

#[test]
fn a_close_explosion_drawn_with_fewer_puffs_is_about_as_bright() {
    let [thinned, whole] = ["effects.overdraw=0.5", "effects.overdraw=100"]
        .map(|setting| frame(&killed("shrike", 6000.0).set(setting), 60));
    assert!(changed(&thinned, &whole, WHOLE) > 1000);
    let share = light(&thinned, WHOLE) / light(&whole, WHOLE);
    assert!((0.6..1.4).contains(&share), "{share}");
}
