//! What a recording of format 2 says of the game that made it.

use crate::support::*;
use std::fs;

const MISSION: &str = "ship = [{ name = 'a', type = 'kite', player = true, throttle = 1 }]";

fn with_mod(sim: Sim, version: &str, speed: u32) -> Sim {
    sim.file("home/mods/kites/mod.toml", format!("id = 'kites'\nversion = '{version}'"))
        .file("home/mods/kites/data/ships/kite.toml", format!("base = 'petrel'\nflight.max_speed = {speed}"))
}

fn recorded(sim: Sim) -> String {
    let sim = sim.flight_flags("--record a.replay");
    sim.run_to(250);
    fs::read_to_string(sim.path("a.replay")).unwrap()
}

fn verify(sim: Sim, recording: &str) -> Output {
    sim.file("a.replay", recording).run("replay a.replay --verify")
}

#[test]
fn a_recording_whose_mod_is_missing_or_off_names_the_mod_and_its_version() {
    let recording = recorded(with_mod(Sim::mission(MISSION), "1.2.0", 300));
    let message = "this flight was made with the mod \"kites\" 1.2.0, which is not loaded";
    verify(Sim::shipped(""), &recording).exits(1).says(&[message]);
    verify(with_mod(Sim::shipped(""), "1.2.0", 300).set("mods_off=kites"), &recording).exits(1).says(&[message]);
    assert_eq!(verify(with_mod(Sim::shipped(""), "1.2.0", 300), &recording).exits(0).stderr, "");
}

#[test]
fn another_version_of_a_mod_is_named_once_it_makes_a_difference() {
    let recording = recorded(with_mod(Sim::mission(MISSION), "1.2.0", 300));
    assert_eq!(verify(with_mod(Sim::shipped(""), "1.3.0", 300), &recording).exits(0).stderr, "");
    verify(with_mod(Sim::shipped(""), "1.3.0", 310), &recording).exits(1).says(&[
        "the mod \"kites\" was 1.2.0 and is 1.3.0",
        "ships/kite.toml has changed",
        "column handling",
    ]);
}

#[test]
fn a_mod_that_the_flight_never_used_may_be_missing() {
    let recording = recorded(with_mod(Sim::shipped("launch-pod"), "1.2.0", 300));
    assert!(recording.lines().next().unwrap().contains(r#"{"id":"kites","version":"1.2.0","used":false}"#));
    assert_eq!(verify(Sim::shipped(""), &recording).exits(0).stderr, "");
}

#[test]
fn a_departure_names_a_plugin_that_is_another_build_of_the_same_version() {
    let recording = recorded(Sim::shipped("launch-pod").plugin(&library("fixture_misfit")));
    let rebuilt = || Sim::shipped("").file("home/plugins/a.so", misfit_as("misfit", "missions"));
    assert_eq!(verify(rebuilt(), &recording).exits(0).stderr, "");
    let edited = recording.replacen("\"seed\":1,", "\"seed\":2,", 1);
    verify(rebuilt(), &edited).exits(1).says(&["the plugin misfit is another build", "counters"]);
}

#[test]
fn state_that_is_newer_than_a_recording_is_left_out_of_its_hashes() {
    // The misfit keeps a column, which the recording has never heard of.
    let recording = recorded(Sim::shipped("launch-pod"));
    let later = || with_misfit(Sim::shipped("launch-pod"), "hoard");
    assert_ne!(later().run_to(250).hash(), Sim::shipped("launch-pod").run_to(250).hash());
    verify(later(), &recording).exits(0);
}

#[test]
fn each_plugin_that_keeps_state_of_its_own_has_it_hashed() {
    let output = finish(Sim::shipped("command").flight("sim", "--ticks 3000 --autopilot --state-parts")).exits(0);
    let parts: Json = serde_json::from_str(output.stdout.lines().next().unwrap()).unwrap();
    let names: Vec<&String> = parts.as_object().unwrap().keys().collect();
    for plugin in ["script_luau", "damage", "munitions", "order_launch", "missions", "campaign", "radio", "console"] {
        assert!(names.iter().any(|name| name.starts_with(&format!("state sortie.{plugin}"))), "{plugin}: {names:?}");
    }
    assert!(names.contains(&&"occupancy".to_owned()));
}

#[test]
fn a_recording_cannot_name_a_seat_that_it_lacks_or_a_file_outside_the_past() {
    let recording = recorded(Sim::shipped("launch-pod"));
    let stray = format!("{recording}{{\"tick\":5,\"seat\":1,\"action\":\"yaw\",\"value\":1}}\n");
    verify(Sim::shipped(""), &stray).exits(1).says(&["this line of the recording is damaged"]);
    verify(Sim::shipped(""), &recording.replacen("\"seats\":1", "\"seats\":9", 1)).exits(1).says(&["it has 9 seats"]);

    let header: Json = serde_json::from_str(recording.lines().next().unwrap()).unwrap();
    let fingerprint = header["content"]["missions/launch-pod.toml"].as_str().unwrap();
    let climbing = recording.replacen(fingerprint, "../missions/launch-bay.toml", 1);
    verify(Sim::shipped(""), &climbing).exits(0).says(&["missions/launch-pod.toml has changed"]);
}
