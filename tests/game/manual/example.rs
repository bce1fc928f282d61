//! `examples/customs`: a branching campaign with a scan, a gauge and a rule of its own, and no Rust.

use super::story_of;
use crate::support::*;

fn with_example(sim: Sim) -> Sim {
    sim.flags(&format!("--mod {}", root().join("examples/customs").display()))
}

/// The campaign's second mission as the campaign flies it, with the trigger held.
fn firing(more_inputs: &str) -> Sim {
    let sim = Sim::shipped("customs_raid").file("carried.toml", "scripts = ['scripts/customs_heat.luau']");
    with_example(sim).flight_flags("--carry carried.toml").inputs(&format!("0 fire_guns 1\n{more_inputs}"))
}

/// The tick of the last shot before the first silence of over half a second, and how long that lasts.
fn first_silence(sim: &Sim) -> (u32, u32) {
    let shots = sim.run_to(1000).ship("alpha1").ticks_of("fired");
    let gap = shots.windows(2).find(|pair| pair[1] - pair[0] > 50).expect("the guns jam");
    (gap[0], gap[1] - gap[0])
}

#[test]
fn the_example_passes_the_check_with_no_warning() {
    Sim::shipped("").check_strictly(root().join("examples/customs").to_str().unwrap()).exits(0);
}

#[test]
fn a_pilot_who_scans_the_freighters_raids_the_relay() {
    let output = with_example(Sim::shipped("")).run("campaign customs --strict --tries 3").exits(0);
    let mut story = story_of(&output);
    story.retain(|flight| flight != "customs_raid failure");
    assert_eq!(story, ["customs_check success", "customs_raid success", "commended"]);
}

#[test]
fn a_pilot_who_lets_the_freighters_go_defends_the_post() {
    let sim = with_example(Sim::shipped("")).file("idle.txt", "");
    let output = sim.run("campaign customs --strict --tries 3 --inputs customs_check=idle.txt").exits(0);
    let mut story = story_of(&output);
    story.retain(|flight| flight != "customs_defence failure");
    story.dedup();
    assert_eq!(story, ["customs_check failure", "customs_defence success", "forgiven"]);
}

#[test]
fn guns_jam_for_four_seconds_unless_they_are_vented() {
    let (jam, silence) = first_silence(&firing(""));
    assert!((400..=415).contains(&silence), "{silence}");
    let (_, silence) = first_silence(&firing(&format!("{} vent_heat 1", jam + 100)));
    assert!((100..=115).contains(&silence), "{silence}");
}

#[test]
fn the_gauge_shows_the_heat() {
    let moved = "element = [{ name = 'customs_heat', y = 4000 }]";
    let without = firing("").file("home/data/hud/customs.toml", moved);
    assert!(changed(&frame(&firing(""), 100), &frame(&without, 100), [0.4, 0.5, 0.6, 0.7]) > 30);
}
