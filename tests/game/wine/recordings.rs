//! The same bits on both systems.

use super::*;
use std::fs;

/// Checks that a recording plays to its own last tick and hash, with no warning.
fn assert_verifies(sim: &Sim, recording: &Path) {
    let text = fs::read_to_string(recording).unwrap();
    let recorded: Json = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    let output = finish(sim.command(["replay".as_ref(), recording.as_os_str(), "--verify".as_ref()]));
    assert_eq!((output.status, &*output.stderr), (Some(0), ""), "{}", recording.display());
    assert_eq!(output.json()["ticks"], recorded["tick"], "{}", recording.display());
}

#[test]
#[ignore = "it needs Wine"]
fn every_released_recording_verifies() {
    let flights = root().join("released/0.1.0-flights");
    let sim = on_windows(Sim::shipped(""));
    copy_folder(&flights.join("home"), &sim.path("home"));
    let recordings: Vec<PathBuf> =
        fs::read_dir(flights.join("replays")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(recordings.len(), 12);
    for recording in recordings {
        assert_verifies(&sim, &recording);
    }
    let files = root().join("released/0.1.0/files");
    let sim = Sim::shipped("").file("home/mods/old_hawk.zip", fs::read(files.join("old_hawk.zip")).unwrap());
    let last = finish(on_windows(sim).command([
        "replay".as_ref(),
        files.join("flight.replay").as_os_str(),
        "--verify".as_ref(),
    ]));
    assert_eq!(last.exits(0).json()["outcome"], "success");
}

#[test]
#[ignore = "it needs Wine"]
fn each_campaign_mission_is_recorded_alike_on_both_systems_and_verifies_on_the_other() {
    let campaign: toml::Table =
        fs::read_to_string(root().join("data/campaigns/halcyon.toml")).unwrap().parse().unwrap();
    for mission in campaign["mission"].as_array().unwrap() {
        let name = mission["name"].as_str().unwrap();
        let [here, windows] = [Sim::shipped(name), on_windows(Sim::shipped(name))];
        let [ours, theirs] =
            [&here, &windows].map(|sim| finish(sim.flight("sim", "--autopilot --record a.replay")).exits(0).json());
        assert_ne!(ours["outcome"], "running", "{name}");
        assert_eq!([&ours["ticks"], &ours["state_hash"]], [&theirs["ticks"], &theirs["state_hash"]], "{name}");
        assert_verifies(&here, &windows.path("a.replay"));
        assert_verifies(&windows, &here.path("a.replay"));
    }
}

#[test]
#[ignore = "it needs Wine"]
fn columns_commit_memory_only_for_the_ships_that_there_are() {
    let megabytes = |mission: &str, ticks: u32| {
        let line = format!("--home home sim {mission} --ticks {ticks}");
        let output = finish(probe_game(&Sim::shipped(""), "committed", "sortie.exe", &line)).exits(0);
        output.stdout.lines().last().unwrap().trim().parse::<u32>().unwrap()
    };
    let [few_ships, thousands] = [megabytes("launch-reliant", 30_000), megabytes("battle", 200)];
    println!("{few_ships} MB are committed for a launch, and {thousands} MB for the battle");
    // With all 65,536 rows of each column, any mission would have over 300.
    assert!(few_ships < 120 && thousands > few_ships, "{few_ships} and {thousands} MB");
}
