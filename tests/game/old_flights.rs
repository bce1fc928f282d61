//! Flights that were recorded with a release play exactly, whatever has changed since. The rules: `docs/replays.md`.

use crate::support::*;
use std::{fs, path::PathBuf};

fn flights() -> PathBuf {
    root().join("released/0.1.0-flights")
}

fn recording(name: &str) -> String {
    fs::read_to_string(flights().join(format!("replays/{name}.replay"))).unwrap()
}

/// A game with the player's folder that the flights were recorded with.
fn with_old_home() -> Sim {
    let sim = Sim::shipped("");
    copy_folder(&flights().join("home"), &sim.path("home"));
    sim
}

fn verify(sim: &Sim, recording: &str) -> Output {
    fs::write(sim.path("old.replay"), recording).unwrap();
    sim.run("replay old.replay --verify")
}

fn fingerprint_of(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// The fingerprint of each file of 0.1.0 that its simulation could read, by its path.
fn released_files() -> Json {
    serde_json::from_slice::<Json>(&fs::read(root().join("data/past/0.1.0.json")).unwrap()).unwrap()["files"].take()
}

#[test]
fn every_flight_of_the_first_release_ends_with_its_own_last_hash_and_no_warning() {
    let sim = with_old_home();
    let files: Vec<_> = fs::read_dir(flights().join("replays")).unwrap().collect();
    assert_eq!(files.len(), 12);
    for file in files {
        let path = file.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let recorded: Json = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        let output = verify(&sim, &text);
        assert_eq!((output.status, &*output.stderr), (Some(0), ""), "{}", path.display());
        let last = output.json();
        assert_eq!([&last["ticks"], &last["state_hash"]], [&recorded["tick"], &recorded["hash"]], "{}", path.display());
    }
}

#[test]
fn each_released_file_is_unchanged_or_has_its_old_bytes_kept() {
    let has_fingerprint =
        |path: PathBuf, fingerprint: &str| fs::read(path).is_ok_and(|bytes| fingerprint_of(&bytes) == fingerprint);
    let data = root().join("data");
    let mut checked = 0;
    for entry in fs::read_dir(data.join("past")).unwrap() {
        let index = entry.unwrap().path();
        if index.extension().is_none_or(|ending| ending != "json") {
            continue;
        }
        let release: Json = serde_json::from_slice(&fs::read(index).unwrap()).unwrap();
        for (path, fingerprint) in release["files"].as_object().unwrap() {
            let fingerprint = fingerprint.as_str().unwrap();
            let is_kept = has_fingerprint(data.join(path), fingerprint)
                || has_fingerprint(data.join("past").join(fingerprint), fingerprint);
            assert!(is_kept, "data/{path} has changed since it was released. Run `cargo xtask past`.");
            checked += 1;
        }
    }
    assert!(checked > 100);
}

#[test]
#[cfg(target_os = "linux")]
fn the_skirmish_has_changed_so_its_flight_needs_the_old_file() {
    let sim = with_own_data(with_old_home());
    let old_file = format!("game/data/past/{}", released_files()["missions/skirmish.toml"].as_str().unwrap());
    verify(&sim, &recording("skirmish")).exits(0);
    fs::remove_file(sim.path(&old_file)).unwrap();
    verify(&sim, &recording("skirmish")).says(&["missions/skirmish.toml has changed"]);
}

/// Changes the game's content as a later release might. It keeps the old bytes if it is told to.
fn rework_content(sim: &Sim, keeps_old_bytes: bool) {
    let data = sim.path("game/data");
    for (path, released) in released_files().as_object().unwrap() {
        let is_reworked = path.starts_with("radio/") || path.starts_with("munitions/") || path == "models/petrel.glb";
        if !is_reworked {
            continue;
        }
        if !keeps_old_bytes {
            let _ = fs::remove_file(data.join("past").join(released.as_str().unwrap()));
        } else if let Ok(bytes) = fs::read(data.join(path)) {
            let old_file = data.join("past").join(fingerprint_of(&bytes));
            if !old_file.exists() {
                fs::write(old_file, bytes).unwrap();
            }
        }
        let _ = fs::remove_file(data.join(path));
    }
    fs::copy(data.join("models/shrike.glb"), data.join("models/petrel.glb")).unwrap();
    fs::write(data.join("munitions/newcomer.toml"), "this is not TOML").unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_flight_of_either_format_outlasts_files_that_are_changed_removed_and_added() {
    let today = Sim::shipped("skirmish").flight_flags("--autopilot --record today.replay");
    assert!(today.run_to(4000).all("radio").count() > 0);
    for flight in [recording("skirmish"), fs::read_to_string(today.path("today.replay")).unwrap()] {
        let careful = with_own_data(with_old_home());
        rework_content(&careful, true);
        assert_eq!(verify(&careful, &flight).exits(0).stderr, "");

        let careless = with_own_data(with_old_home());
        rework_content(&careless, false);
        verify(&careless, &flight).exits(1).says(&["models/petrel.glb has changed"]);
    }
}

#[test]
fn a_key_that_a_flight_lacks_takes_no_notice_of_the_viewers_config() {
    verify(&with_old_home().set("rules.enabled=false").set("radio.fresh_lines=true"), &recording("convoy")).exits(0);
}

#[test]
fn each_key_of_the_simulation_that_is_newer_than_the_first_release_declares_its_former_value() {
    let sim = Sim::shipped("launch-pod").flight_flags("--record today.replay");
    sim.run_to(0);
    let settings =
        |recording: &str| serde_json::from_str::<Json>(recording.lines().next().unwrap()).unwrap()["settings"].take();
    let released = settings(&recording("convoy"));
    let today = settings(&fs::read_to_string(sim.path("today.replay")).unwrap());
    let declared = sim.run("config show --json").json();
    let newer: Vec<&String> = today.as_object().unwrap().keys().filter(|key| released.get(key).is_none()).collect();
    assert!(newer.contains(&&"radio.fresh_lines".to_owned()));
    // A new plugin is on in old flights too, and each thing that it changes has a key of its own.
    // A key that has no value by default has none in an old flight either.
    for key in newer.into_iter().filter(|key| !key.ends_with(".enabled") && !today[key].is_null()) {
        assert!(declared[key].get("formerly").is_some(), "{key} needs `formerly = …`");
    }
}
