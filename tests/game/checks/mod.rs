//! `sortie check`, and the schemas.

mod advice;
mod growth;
mod packing;
mod planted;
mod warnings;

use crate::support::*;
use std::fs;

/// The place of each error, as `file:line`.
fn places(output: &Output) -> Vec<String> {
    let mut places = Vec::new();
    let lines: Vec<&str> = output.stderr.lines().collect();
    for pair in lines.windows(2) {
        if pair[0].starts_with("error: ")
            && let Some(path_line_and_column) = pair[1].trim_start().strip_prefix("--> ")
        {
            let (path_and_line, _) = path_line_and_column.rsplit_once(':').unwrap();
            places.push(path_and_line.rsplit('/').next().unwrap().into());
        }
    }
    places
}

#[test]
fn every_problem_of_a_mission_and_its_script_is_told_at_once_and_nothing_that_only_follows() {
    let mission = "script = 'm.luau'
        [[ship]]
        name = 'home'
        type = 'meridan'
        side = 'frendly'
        [[ship]]
        name = 'ghost'
        type = 'nothing like it'
        [[ship]]
        name = 'alpha'
        type = 'petrel'
        heading = 'north'
        racks = ['seker']
        launch = { from = 'hom', gate = 0 }
        postion = [0, 0, 0]
        [[trigger]]
        when = 'destroyed'
        who = 'ghost'
        [[trigger]]
        when = 'timer'
        do = [['creat', 'alpha'], ['destroy', 'alfa']]";
    let script = "local function mine(x) return x end\nmine(1)\nwiat(5)\nwait('long')\ndestroy('alpa')\nwait(mine(5))";
    let sim = Sim::shipped("").file("m.toml", mission).file("m.luau", script);
    let suggestions =
        ["\"meridian\"?", "\"friendly\"?", "\"seeker\"?", "\"home\"?", "\"position\"?", "\"create\"?", "mean wait?"];
    let output = sim.check("m.toml").exits(1).says(&suggestions);
    let in_mission = [4, 5, 8, 12, 13, 14, 21, 21].map(|line| format!("m.toml:{line}"));
    let in_script = [3, 4, 5].map(|line| format!("m.luau:{line}"));
    assert_eq!(places(&output), [&in_mission[..], &in_script].concat(), "{}", output.stderr);
    assert_eq!(places(&sim.check("m.luau").exits(1)), ["m.luau:3", "m.luau:4"]);
}

#[test]
fn a_key_that_is_only_missing_because_its_value_is_bad_is_told_once() {
    let mission = "[[ship]]
        name = 'a'
        type = 'petrel'
        [[trigger]]
        when = 'destroyed'
        who = 'nobody at all'
        [[ship]]
        name = 'b'
        heading = 'north'
        type = 'nothing like it'";
    let output = Sim::shipped("").file("m.toml", mission).check("m.toml").exits(1);
    assert_eq!(places(&output), ["m.toml:6", "m.toml:9", "m.toml:10"], "{}", output.stderr);
}

#[test]
fn a_mod_is_checked_file_by_file() {
    let sim = Sim::shipped("")
        .file("m/mod.toml", "verison = '1'")
        .file("m/data/ships/a.toml", "base = 'petrel'\nflight.inertia = 7\nweapons.racks = ['own', 'nope']")
        .file("m/data/munitions/own.toml", "speed = 1\nlife = 1\nper_rack = 1")
        .file("m/data/missions/a.luau", "if then")
        .file("m/data/skies/a.toml", "\nstars = 'many'");
    assert_eq!(
        places(&sim.check("m").exits(1).says(&["\"version\"?"])),
        ["a.luau:1", "a.toml:2", "a.toml:3", "a.toml:2"]
    );
    // A file in a mod is checked with the rest of that mod.
    assert_eq!(places(&sim.check("m/data/ships/a.toml").exits(1)), ["a.toml:2", "a.toml:3"]);
    let sim =
        sim.file("m/plugins/libcut.so", "\x7fELF").file("m/models/a.glb", "glTF").file("m/ships/none.patch.toml", "");
    sim.check("m").exits(1).says(&[
        "libcut.so: the file is cut short",
        "a.glb is not a usable model",
        "no file \"ships/none.toml\"",
        "7 problems",
    ]);
}

#[test]
fn plugins_and_models_are_checked_by_their_paths() {
    let sim = Sim::shipped("").file("needy.so", misfit_as("needy", "absent"));
    assert!(sim.check(library("fixture_misfit").to_str().unwrap()).exits(0).stdout.contains("usable plugin"));
    sim.check("needy.so").exits(1).says(&["needs the plugin absent"]);
    let model = |keys: &str| {
        format!(r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{}}], {keys}}}"#)
    };
    let required =
        r#""extensionsUsed": ["KHR_draco_mesh_compression"], "extensionsRequired": ["KHR_draco_mesh_compression"]"#;
    let textured = r#""images": [{"uri": "skin.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]"#;
    let sim = sim.file("draco.gltf", model(required)).file("bare.gltf", model(textured));
    sim.check("draco.gltf").exits(1).says(&["requires the extension KHR_draco_mesh_compression"]);
    sim.check("bare.gltf").exits(1).says(&["skin.png"]);
    image::RgbImage::new(2, 2).save(sim.path("Skin.png")).unwrap();
    sim.check("bare.gltf").exits(0);
}

#[test]
fn the_games_own_data_passes_a_strict_check() {
    assert_eq!(Sim::shipped("").check_strictly(root().join("data").to_str().unwrap()).exits(0).stderr, "");
}

#[test]
fn a_schema_has_every_plugins_keys_with_their_help_and_limits() {
    let sim = Sim::shipped("").plugin(&library("fixture_armourer"));
    let schema = |kind: &str| sim.run(&format!("schema {kind}")).exits(0).json();
    let ship = &schema("mission")["properties"]["ship"]["items"]["properties"];
    assert_eq!(ship["side"]["enum"].as_array().unwrap()[..3], ["friendly", "hostile", "neutral"]);
    assert_eq!([&ship["launch"]["properties"]["gate"]["type"], &ship["position"]["type"]], ["integer", "array"]);
    let reaction = &schema("munition")["properties"]["block"]["items"]["properties"]["on"]["items"]["properties"];
    assert_eq!(reaction["text"]["description"], "For note: what it logs.");
    assert_eq!(schema("config")["properties"]["armourer"]["properties"]["damage"]["default"], 1.0);
    let mapped = fs::read_to_string(root().join("kit/common/.taplo.toml")).unwrap();
    assert!(sim.run("schema").stdout.lines().all(|kind| mapped.contains(&format!("/{kind}.json"))));
}
