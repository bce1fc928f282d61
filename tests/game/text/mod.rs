//! Translations, and the setting of text in any script.

mod coverage;
mod languages;
mod scripts;
mod tools;

use crate::support::*;
use std::fs;

const PLAYER: &str = "ship = [{ name = 'me', type = 'petrel', player = true }]";

/// A mission that shows a Luau expression as its message.
fn showing(expression: &str) -> Sim {
    Sim::scripted(PLAYER, &format!("show_message({expression})"))
}

/// Each text that the log of a run with `render.log_text` says was drawn.
fn logged_texts(sim: &Sim) -> Vec<String> {
    let log = fs::read_to_string(sim.path("home/logs/sortie.log")).unwrap_or_default();
    log.lines().filter_map(|line| Some(line.split_once(" INFO text: ")?.1.replace('\u{2060}', ""))).collect()
}

fn shoot(sim: &Sim) -> Output {
    finish(sim.flight("shot", "--tick 5 --size 320x240 --profile low --set render.log_text=true --out a.png")).exits(0)
}

/// Each text of a frame near the start of a mission.
fn drawn(sim: &Sim) -> Vec<String> {
    let earlier = logged_texts(sim).len();
    shoot(sim);
    logged_texts(sim).split_off(earlier)
}

#[track_caller]
fn assert_draws(sim: &Sim, wanted: &str) {
    let texts = drawn(sim);
    assert!(texts.iter().any(|text| text == wanted), "{wanted:?} is not among {texts:?}");
}

#[test]
fn a_briefing_names_keys_and_distances_as_a_flight_does() {
    let campaign = "title = 'C'\n[[mission]]\nname = 'a'\n[[mission.stage]]\ntext = 'Press [cloak] at [18000 units].'";
    for (true_scale, wanted) in [(true, "Press F7 at 180 m."), (false, "Press F7 at 18 km.")] {
        let sim = Sim::mission("").data("campaigns/c.toml", campaign).data("missions/a.toml", PLAYER);
        sim.run("campaign c --pilot Ada --missions 0").exits(0);
        let sim = sim.set("menus.screen=briefing").set("bindings.cloak=F7");
        assert_draws(&sim.set(&format!("hud.true_scale={true_scale}")), wanted);
    }
}
