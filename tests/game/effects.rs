//! A fight can be seen: shots, flashes, shields, explosions and the light that they cast.

use crate::range::*;
use image::RgbImage;

/// A scene with the camera on `gunner`, which is at the origin.
fn watched_from(from: [f64; 3], aim: [f64; 3], ships: &[String], script: &str) -> Sim {
    range_with(&format!("[[shot]]\non = 'gunner'\nfrom = {from:?}\naim = {aim:?}"), ships, script)
}

fn brightness(picture: &RgbImage) -> f64 {
    mean(picture, WHOLE).iter().sum()
}

#[test]
fn a_shot_a_shield_flare_and_an_explosion_are_each_drawn_where_they_are() {
    let at = |script: &str, tick: u32| {
        let sim =
            watched_from([9000.0, 0.0, 5000.0], [0.0, 0.0, 5000.0], &[gunner(""), enemy("mark", 10_000.0)], script);
        frame(&sim.set("effects.small_flashes=false").set("effects.varied_kills=false"), tick)
    };
    let middle = [0.4, 0.3, 0.6, 0.7];
    let right = [0.65, 0.2, 0.9, 0.8];
    let shot = at("fire('gunner', 'laser')", 13);
    let hit = at("fire('gunner', 'laser')", 42);
    assert!(changed(&shot, &at("", 13), middle) > 50);
    assert_eq!(changed(&shot, &at("", 13), right), 0);
    assert!(changed(&hit, &at("", 42), right) > 100);
    assert_eq!(changed(&hit, &at("", 42), middle), 0);
    assert!(mean(&at("destroy('mark')", 40), right)[0] > mean(&at("", 40), right)[0] + 8.0);
    assert!(
        changed(&at("destroy('mark')", 150), &at("remove('mark')", 150), right) > 100,
        "smoke and wreckage are left"
    );
}

#[test]
fn every_shot_lights_a_hull_or_in_the_original_only_the_newest_two() {
    let lit = |setting: &str| {
        let ships = [gunner(""), ship("wall", "wall", [300.0, 0.0, 3000.0], "heading = 90")];
        let sim = watched_from(
            [-5000.0, 0.0, 3000.0],
            [0.0, 0.0, 3000.0],
            &ships,
            "for _ = 1, 8 do fire('gunner', 'test') wait(8) end",
        );
        // Light is worked out at each corner, so the wall needs some near the shots.
        let tiles: Vec<Block> = (0..12)
            .map(|at| {
                Block(
                    "tile",
                    [0.0; 3],
                    [f64::from(at - 6) * 500.0, -200.0, -1.0],
                    [f64::from(at - 5) * 500.0, 200.0, 1.0],
                )
            })
            .collect();
        frame(
            &with_type(sim, "wall", "class = 'scenery'", &tiles, Vec::new())
                .munition("test", "[look]\nlength = 100")
                .set(setting),
            60,
        )
    };
    assert!(brightness(&lit("effects.shot_lights=true")) > brightness(&lit("effects.shot_lights=false")) + 0.1);
}

#[test]
fn a_muzzle_flash_lights_its_own_ship_only_as_an_improvement() {
    let lit = |setting: &str| {
        let sim =
            watched_from([600.0, -500.0, 1100.0], [0.0; 3], &[ship("gunner", "petrel", [0.0; 3], "player = true")], "");
        frame(&sim.inputs("4 fire_guns 1").set("effects.shot_lights=false").set(setting), 5)
    };
    let with = lit("effects.flash_lights=true");
    let without = lit("effects.flash_lights=false");
    assert!(changed(&with, &without, WHOLE) > 100);
    assert!(brightness(&with) > brightness(&without));
}

#[test]
fn a_turret_turns_in_the_picture_and_flashes_only_as_an_improvement() {
    let scene = |side: &str, setting: &str| {
        let ships = [
            ship("gunner", "meridian", [0.0; 3], ""),
            ship("mark", "dummy", [20_000.0, -15_000.0, 12_000.0], &format!("side = '{side}', invulnerable = true")),
        ];
        watched_from([1000.0, -6000.0, 19_000.0], [0.0, -3000.0, 11_000.0], &ships, "").set(setting)
    };
    let tick = ticks(&scene("hostile", "effects.turret_flashes=true").run_to(200), "fired")[0] as u32;
    let [idle, aiming] =
        ["neutral", "hostile"].map(|side| frame(&scene(side, "effects.turret_flashes=true"), tick - 1));
    assert!(changed(&idle, &aiming, WHOLE) > 1000);
    let [with, without] = ["effects.turret_flashes=true", "effects.turret_flashes=false"]
        .map(|setting| frame(&scene("hostile", setting), tick + 2));
    assert!(brightness(&with) > brightness(&without));
    assert!(changed(&with, &without, WHOLE) > 100);
}

#[test]
fn a_cloak_closes_over_a_ship_from_the_nose() {
    let at = |script: &str, tick: u32| {
        let sim = watched_from([2500.0, 0.0, 0.0], [0.0; 3], &[ship("gunner", "sneak", [0.0; 3], "")], script);
        frame(&sim.variant("sneak", "devices = ['cloak']"), tick)
    };
    let cloaking = "set_device('gunner', 'cloak', true)";
    let tail = [0.3, 0.3, 0.45, 0.7];
    let nose = [0.55, 0.3, 0.7, 0.7];
    let whole = at("", 125);
    let half = at(cloaking, 125);
    // The tail is a little faded, the nose has gone, and a blue wave is between them.
    let [tail_left, nose_left] =
        [[0.38, 0.45, 0.44, 0.55], [0.6, 0.45, 0.62, 0.55]].map(|part| mean(&half, part)[0] / mean(&whole, part)[0]);
    assert!((0.7..0.98).contains(&tail_left), "{tail_left} {nose_left}");
    assert!(nose_left < 0.5, "{tail_left} {nose_left}");
    assert!(changed(&whole, &half, nose) > 500, "{tail_left} {nose_left}");
    assert!(mean(&half, [0.498, 0.45, 0.51, 0.55])[2] > 150.0);
    assert!(changed(&at("", 260), &at(cloaking, 260), tail) > 500);
}
