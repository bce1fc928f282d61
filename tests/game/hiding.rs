//! Mods that hide the files of the game, or of earlier mods.

use crate::support::*;
use serde_json::json;

fn hiding(patterns: &str) -> Sim {
    Sim::shipped("").file("m/mod.toml", format!("id = 'm'\nhides = {patterns}"))
}

fn lone_ship(kind: &str) -> String {
    format!("ship = [{{ name = 'a', type = '{kind}' }}]")
}

#[test]
fn what_is_below_a_mod_is_hidden_and_its_own_files_and_those_above_are_not() {
    let sim = Sim::shipped("")
        .file("home/mods/a/mod.toml", "")
        .file("home/mods/a/data/missions/early.toml", "")
        .file("home/mods/b/mod.toml", "hides = ['Missions']")
        .file("home/mods/b/missions/top.toml", "")
        .file("home/mods/b/data/missions/launch-pod.toml", "")
        .file("home/mods/c/mod.toml", "")
        .file("home/mods/c/data/missions/late.toml", "")
        .file("home/data/missions/players.toml", "");
    for mission in ["early", "skirmish"] {
        sim.run(&format!("sim {mission}")).exits(1).says(&[&format!("missions/{mission}."), "hidden by the mod \"b\""]);
    }
    for mission in ["top", "launch-pod", "late", "players"] {
        assert_eq!(sim.run(&format!("sim {mission} --ticks 1")).exits(0).json()["ships"], 0);
    }
    sim.run("sim skirmish --ticks 1 --set mods_off=b").exits(0);
}

#[test]
fn a_hidden_file_takes_its_patches_with_it_and_a_patch_can_be_hidden_alone() {
    let with = |pattern: &str| {
        Sim::mission(lone_ship("tern"))
            .file("home/mods/a/mod.toml", "")
            .file("home/mods/a/ships/tern.patch.toml", "model = 'absent'")
            .file("home/mods/b/mod.toml", format!("hides = ['{pattern}']"))
    };
    with("ships/skua.toml").try_to(1).exits(1).says(&["absent"]);
    with("ships/tern.patch.toml").try_to(1).exits(0);
    with("ships/tern.toml").try_to(1).exits(1).says(&["there is no ship type \"tern\""]);
    with("ships/tern.toml").file("home/mods/b/ships/tern.toml", "").try_to(1).exits(0);
    with("models/t?rn.*").file("home/mods/a/ships/tern.patch.toml", "").try_to(1).exits(1).says(&["is hidden"]);
}

#[test]
fn mod_list_names_what_is_hidden_and_does_not_call_a_file_in_its_place_a_replacement() {
    let sim = hiding("['missions/launch-pod*.toml', 'ships/tern.toml']").file("m/ships/tern.toml", "").flags("--mod m");
    let listed = &sim.run("mod list --json").exits(0).json()[0];
    let wanted = json!(["missions/launch-pod-other.toml", "missions/launch-pod.toml", "ships/tern.toml"]);
    assert_eq!(listed["hides"], wanted);
    assert_eq!(listed["replaces"], json!({}));
    let text = sim.run("mod list").stdout;
    assert!(text.contains("missions/launch-pod*.toml hides 2 files") && text.contains("ships/tern.toml is hidden"));
}

#[test]
fn check_tells_of_a_pattern_that_hides_nothing_and_of_all_that_needs_a_hidden_file() {
    let sim = hiding("['missions', 'ships/tern.toml', 'skies', 'campaign']")
        .file("m/data/missions/own.toml", format!("sky = 'cinder'\n{}", lone_ship("tern")));
    sim.check("m").exits(1).says(&[
        "\"campaign\" hides no file",
        "did you mean \"campaigns\"?",
        "the menus have no backdrop",
        "\"skies/cinder.toml\" is hidden",
        "\"ships/tern.toml\" is hidden",
        "own.toml:2",
        "campaigns/halcyon.toml:",
    ]);
    for (patterns, cause) in [("['../data']", "leads out"), ("['ships/[a']", "invalid range"), ("['']", "is empty")] {
        hiding(patterns).check("m").exits(1).says(&[cause, "mod.toml:2"]);
    }
}

#[test]
fn a_recording_is_played_with_only_the_hiding_that_it_was_made_with() {
    let sim = hiding("['missions/launch-bay.toml']");
    sim.run("sim launch-pod --ticks 300 --record plain.replay").exits(0);
    sim.run("sim launch-pod --ticks 300 --record modded.replay --mod m").exits(0);
    sim.run("replay modded.replay --verify").exits(0);

    let sim = sim.file("m/mod.toml", "id = 'm'\nhides = ['missions', 'ships', 'models']");
    assert_eq!(sim.run("replay plain.replay --verify --mod m").exits(0).stderr, "");
    let old = root().join("released/0.1.0-flights/replays/training.replay");
    finish(sim.command(["replay", old.to_str().unwrap(), "--verify", "--mod", "m"])).exits(0);
    sim.run("replay modded.replay --verify --mod m").exits(1).says(&["is hidden by the mod \"m\""]);
}
