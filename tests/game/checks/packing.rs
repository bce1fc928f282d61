//! What `mod pack` refuses, and what it warns of.

use crate::support::*;
use std::{
    fs::File,
    time::{Duration, SystemTime},
};

fn empty_mod() -> Sim {
    Sim::shipped("").file("m/mod.toml", "")
}

#[test]
fn a_mod_that_fails_its_check_is_only_packed_unchecked() {
    let sim = empty_mod().file("m/data/missions/a.toml", "[[ship]]\nname = 'a'\ntype = 'shirke'");
    let refused = sim.run("mod pack m --out a.zip").exits(1).says(&["a.toml:3", "mean \"shrike\"?", "--unchecked"]);
    assert!(refused.stdout.is_empty() && !sim.path("a.zip").exists());
    sim.run("mod pack m --out a.zip --unchecked").exits(0);
    assert!(sim.path("a.zip").exists());
}

#[test]
fn what_could_not_be_installed_is_not_packed() {
    let twins = empty_mod().file("m/ships/a.toml", "base = 'petrel'").file("m/ships/A.toml", "base = 'petrel'");
    let cases = [
        (twins, "a.toml"),
        (empty_mod().file("m/a:b.txt", ""), "a:b.txt"),
        (empty_mod().file("m/a\\b.txt", ""), "b.txt"),
    ];
    for (sim, name) in cases {
        sim.run("mod pack m --out a.zip --unchecked").exits(1).says(&[name]);
        assert!(!sim.path("a.zip").exists());
    }
}

#[test]
fn a_library_that_is_older_than_its_source_is_a_warning() {
    let library = std::fs::read(library("fixture_armourer")).unwrap();
    let sim = empty_mod().file("m/src/lib.rs", "").file("m/plugins/libarmourer.so", library);
    let save_source = |at: SystemTime| File::open(sim.path("m/src/lib.rs")).unwrap().set_modified(at).unwrap();
    let hour = Duration::from_secs(3600);
    save_source(SystemTime::now() - hour);
    assert_eq!(sim.run("mod pack m").exits(0).stderr, "");
    save_source(SystemTime::now() + hour);
    for command in ["check m", "mod pack m", "mod pack m --unchecked"] {
        sim.run(command).exits(0).says(&["libarmourer.so is older than its source", "lib.rs"]);
    }
}

#[test]
fn players_get_a_new_mods_readme_and_not_its_notes_on_building() {
    let sim = Sim::shipped("");
    sim.run("mod new fleet --kind ship").exits(0);
    assert_eq!(sim.run("mod pack fleet --out a.zip").exits(0).stderr, "");
    sim.run("mod install a.zip").exits(0);
    let readme = std::fs::read_to_string(sim.path("home/mods/fleet/README.md")).unwrap();
    assert!(readme.contains("sortie play fleet") && !readme.contains("cargo"), "{readme}");
    assert!(sim.path("fleet/CONTRIBUTING.md").exists() && !sim.path("home/mods/fleet/CONTRIBUTING.md").exists());
}

#[test]
#[cfg(unix)]
fn a_name_that_windows_keeps_for_a_device_is_packed_with_a_warning() {
    let sim = empty_mod().file("m/ships/aux.toml", "base = 'petrel'");
    sim.run("mod pack m --out a.zip").exits(0).says(&["\"aux.toml\" for a device", "players on Windows"]);
    sim.run("mod install a.zip").exits(0);
}
