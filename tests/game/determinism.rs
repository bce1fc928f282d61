//! The same mission, seed, settings and inputs give the same state, and so recordings replay.

use crate::support::*;
use std::fs;

const INPUTS: &str = "1400 throttle_up 1\n1450 yaw 0.37\n1500 roll_left\n1600 yaw 0";

fn recorded() -> (Sim, Run) {
    let sim = Sim::shipped("launch-yamato").inputs(INPUTS).flight_flags("--record flight.replay --seed 9");
    let run = sim.run_to(1750);
    (sim, run)
}

/// The ids of the plugins that say that they only show the game.
fn presentation_plugins() -> Vec<String> {
    let list = Sim::shipped("").run("plugins list --json").json();
    let shown = list.as_array().unwrap().iter().filter(|entry| entry["presentation"] == true);
    shown.map(|entry| entry["id"].as_str().unwrap().into()).collect()
}

#[test]
fn a_fight_has_the_same_hash_without_the_presentation_plugins_with_sound_and_when_drawn() {
    const TICKS: u32 = 5000;
    let shown = presentation_plugins();
    let expected = "camera dev editor effects hud menus movies network prediction render_lighting render_post \
        render_shadows scene sound theatre";
    assert_eq!(shown.join(" "), expected);

    let mut sim = Sim::shipped("skirmish").flight_flags("--autopilot");
    let whole = sim.run_to(TICKS);
    for event in ["launched", "fired", "hit", "destroyed", "radio"] {
        assert!(whole.all(event).count() > 0, "the fight has no {event}");
    }
    let heard = finish(sim.flight("sim", &format!("--ticks {TICKS} --wav a.wav"))).exits(0);
    assert_eq!(heard.json()["state_hash"], whole.hash());
    // The last hash of this recording is taken after the frame has been drawn.
    finish(sim.flight("shot", &format!("--tick {TICKS} --size 96x54 --out a.png --record drawn.replay"))).exits(0);
    assert_eq!(sim.run("replay drawn.replay --verify").exits(0).json()["state_hash"], whole.hash());
    for id in shown {
        sim = sim.set(&format!("{id}.enabled=false"));
    }
    assert_eq!(sim.run_to(TICKS).hash(), whole.hash());
}

#[test]
fn the_hash_follows_the_seed_the_settings_and_the_inputs() {
    let usual = || Sim::shipped("launch-reliant");
    let sims = [
        usual(),
        usual().flight_flags("--seed 2"),
        usual().set("flight.launch_reference=shrike"),
        usual().inputs("1400 yaw_left"),
    ];
    let hashes: std::collections::BTreeSet<String> = sims.iter().map(|sim| sim.run_to(1500).hash().into()).collect();
    assert_eq!(hashes.len(), 4);
    assert_eq!(usual().flight_flags("--seed 1").run_to(1500).hash(), usual().run_to(1500).hash());
}

#[test]
fn a_recording_verifies_with_its_own_seed_and_settings_whatever_the_viewers() {
    let (sim, run) = recorded();
    let verified = sim.run("replay flight.replay --verify --original").exits(0);
    assert_eq!(
        (verified.json()["state_hash"].as_str(), &verified.json()["ticks"], &*verified.stderr),
        (Some(run.hash()), &1750.into(), "")
    );
}

#[test]
fn a_recording_carries_a_mission_that_was_given_by_its_path_and_no_path() {
    let sim = Sim::scripted(&launch("bastion", "shrike", 0, "", ""), "wait(math.random(50)) start_launch('craft')")
        .flight_flags("--record flight.replay");
    let (run, journal) = (sim.run_to(400), fs::read_to_string(sim.path("flight.replay")).unwrap());
    assert!(!journal.contains(sim.path("").to_str().unwrap()));
    assert_eq!(
        Sim::shipped("").file("sent.replay", journal).run("replay sent.replay --verify").exits(0).json()["state_hash"],
        run.hash()
    );
}

#[test]
fn a_recording_that_was_cut_short_or_saved_again_still_plays() {
    let (sim, _) = recorded();
    let journal = fs::read_to_string(sim.path("flight.replay")).unwrap();
    let cut = Sim::shipped("")
        .file("a.replay", &journal[..journal.len() - 9])
        .run("replay a.replay --verify")
        .exits(0)
        .says(&["cut short"]);
    assert_eq!(cut.json()["ticks"], 1700);
    for (way, bytes) in as_people_save(&journal) {
        assert_eq!(
            Sim::shipped("").file("a.replay", bytes).run("replay a.replay --verify").exits(0).json()["ticks"],
            1750,
            "{way}"
        );
    }
}

#[test]
fn a_replay_names_what_changed_and_from_which_tick_and_plays_on() {
    let (sim, _) = recorded();
    let journal = fs::read_to_string(sim.path("flight.replay")).unwrap();
    let edited = sim.file("edited.replay", journal.replace("0.37", "0.38"));
    let output = edited.run("replay edited.replay --verify").exits(1).says(&["between tick 1401 and tick 1500"]);
    assert_eq!(output.json()["ticks"], 1750);
    let modded = edited.data("ships/petrel.toml", "flight.max_speed = 1").plugin(&library("fixture_misfit"));
    modded.run("replay flight.replay --verify").exits(1).says(&[
        "ships/petrel.toml has changed",
        "the plugin misfit is new",
        "from tick 0",
    ]);
}

#[test]
fn what_is_no_recording_is_refused() {
    for (bytes, cause) in [
        ("", "not a Sortie recording"),
        ("title = 'x'", "not a Sortie recording"),
        ("{\"sortie_replay\":3}", "a newer Sortie"),
        ("{\"sortie_replay\":1}", "missing field"),
    ] {
        Sim::shipped("").file("a.replay", bytes).run("replay a.replay --verify").exits(1).says(&["a.replay", cause]);
    }
}
