//! The retail display, nebulae and missiles on their hardpoints.

mod windows;

use super::{
    install::*,
    media_files::*,
    write::{self, Part, attachment, cube},
};
use crate::support::*;
use image::RgbImage;

const FIGHT: &str = "sky = 'sl_nebula0'\nscript = 'script.luau'\nship = [
    { name = 'me', type = 'sl_predator', group = 'wing', player = true, throttle = 0.6 },
    { name = 'two', type = 'sl_predator', group = 'wing', speaker = 'sl_pilot85', position = [-4000, 1000, 16000] },
    { name = 'foe', type = 'sl_sabre', side = 'hostile', position = [6000, -3000, 30000] },
]";

fn fight() -> Sim {
    let script = "set_target('me', 'foe') transmit('sl_line_long', { from = 'two' })";
    with_media(cubes_for(FIGHT)).file("script.luau", script)
}

/// How many pixels of part of a picture have the reticle's magenta, or the red of an enemy's schematic.
fn count(picture: &RgbImage, part: [f64; 4], is_magenta: bool) -> usize {
    region(picture, part)
        .filter(|&[red, green, blue]| red > 70.0 && green < 20.0 && (blue > 90.0) == is_magenta)
        .count()
}

/// It leaves its install in `target/retail-media`, to be looked at.
#[test]
fn the_retail_display_is_a_choice_and_has_its_instruments_where_the_original_does() {
    let [middle, small_target] = [[0.45, 0.4, 0.55, 0.6], [0.65, 0.85, 0.73, 0.97]];
    let sim = fight().set("hud.style=starlancer");
    let retail = frame(&sim, 150);
    assert!(count(&retail, middle, true) > 5 && count(&retail, small_target, false) > 40);
    assert_eq!(count(&frame(&fight(), 150), middle, true), 0);

    let kept = built().with_file_name("retail-media");
    for name in
        ["Resource.HOG", "TCacheHW.dat", "LANGUAGE.DLL", "MS_SPEECH/MSSpeech.hog", "Pilots/Pilots.hog", "Foster.bik"]
    {
        std::fs::create_dir_all(kept.join(name).parent().unwrap()).unwrap();
        std::fs::copy(sim.path("game").join(name), kept.join(name)).unwrap();
    }
}

#[test]
fn with_no_retail_copy_that_choice_warns_and_the_games_own_display_is_drawn() {
    let sim = Sim::mission("ship = [{ name = 'me', type = 'petrel', player = true }]");
    let sim = sim.set("hud.style=starlancer");
    finish(sim.flight("shot", "--tick 1 --size 160x90 --out a.png")).exits(0).says(&["needs your own copy"]);
}

#[test]
fn the_nebula_lies_toward_minus_x_on_the_dome() {
    let seen = |heading: i32| {
        let mission = format!(
            "sky = 'sl_nebula0'\nship = [{{ name = 'me', type = 'sl_sabre', player = true, heading = {heading} }}]"
        );
        mean(&frame(&with_media(cubes_for(&mission)).set("hud.enabled=false"), 1), [0.47, 0.4, 0.53, 0.46])
    };
    assert_near(seen(180), DOME.map(f64::from), 12.0);
    assert_near(seen(-90), [0, 1, 2].map(|channel| f64::from(DOME[channel] + NEBULA[channel])), 15.0);
}

#[test]
fn a_missile_hangs_on_its_hardpoint_until_it_is_fired() {
    let seen = |has_model: bool, inputs: &str| {
        let fighter = Part { attachments: vec![attachment(0, 0, [1500.0, 0.0, 0.0])], ..cube("Body", [0.0; 3], 300.0) };
        let mut models = members([("rus_sabre.shp", write::shp(&[fighter], [0.0; 3], false))]);
        if has_model {
            models
                .push(("01_Screamer_pod.shp".into(), write::shp(&[cube("Missile", [0.0; 3], 300.0)], [0.0; 3], false)));
        }
        let mission = "ship = [{ name = 'me', type = 'sl_predator', player = true },
            { name = 'it', type = 'sl_sabre', side = 'friendly', player = true, position = [0, 0, 6000] }]";
        let sim = with_members(cubes_for(mission), "Resource.HOG", models).seats(2).seat_inputs(&["", inputs]);
        let sim = sim.data("munitions/sl_missile0.patch.toml", "per_rack = 1");
        frame(&sim.set("hud.enabled=false").set("effects.enabled=false"), 250)
    };
    let [bare, hardpoint] = [seen(false, ""), seen(true, "")];
    let beside = [0.58, 0.4, 0.68, 0.6];
    assert!(changed(&bare, &hardpoint, beside) > 200);
    assert_eq!(changed(&bare, &seen(true, "5 launch_missile"), beside), 0);
}
