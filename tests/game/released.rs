//! What was built and stored with a release still loads and opens. The rules: `docs/compatibility.md`.

use crate::{bridge::orders, session::Session, support::*};
use std::{collections::BTreeSet, fs, path::PathBuf};

fn stored(name: &str) -> Vec<u8> {
    fs::read(root().join("released/0.1.0/files").join(name)).unwrap()
}

/// The plugin as that release's own ABI and SDK build it.
fn frozen() -> PathBuf {
    built().with_file_name("outside").join("release/libreleased_0_1_0.so")
}

/// The interfaces that have been added since the plugin was written.
const NEWER_INTERFACES: [&str; 16] = [
    "party",
    "spectating",
    "movies",
    "soundtrack",
    "surveyor",
    "free_camera",
    "predictor",
    "story",
    "series",
    "beams",
    "performance",
    "inspector",
    "name_checker",
    "cockpit",
    "lobby",
    "lockstep",
];

/// Puts a plugin through all that it can take part in, and checks that it has used each interface that it knows.
fn assert_every_interface_works(plugin: &std::path::Path) {
    let with = |sim: Sim| sim.plugin(plugin);
    let mut said = String::new();
    for (mission, inputs) in [("skirmish", String::new()), ("command", orders(10, &["launch pair", "cargo"]))] {
        let flown = || Sim::shipped(mission).flight_flags("--autopilot");
        let plain = flown().inputs(&inputs).run_to(4000);
        let mut relayed = with(flown()).inputs(&(inputs + "5 wave")).set("everything.greeting=hail").run_to(4000);
        let logged = relayed.events.iter().position(|event| event["event"] == "log");
        let greeting = relayed.events.remove(logged.unwrap_or_else(|| panic!("{}", relayed.output.stderr)));
        assert!(
            greeting["text"].as_str().unwrap().starts_with("hail ")
                && greeting["text"].as_str().unwrap().ends_with("0, from a volume")
        );
        assert!(
            relayed.events == plain.events,
            "{mission} goes another way through the plugin:\n{}",
            relayed.output.stderr
        );
        said += &relayed.output.stderr;
    }
    let sim = with(Sim::shipped("skirmish")).file("a.dte", "").file("a.luau", "wait(1)");
    for (command, status) in [
        ("shot skirmish --tick 2000 --size 160x90 --out flight.png", 0),
        ("shot title --tick 10 --size 160x90 --out menu.png --set menus.screen=main", 0),
        ("check a.luau", 0),
        // An empty file is no mission.
        ("starlancer dump a.dte", 1),
        ("bench launch --scale 0.01", 0),
    ] {
        said += &sim.run(command).exits(status).stderr;
    }
    // What the doctor finds depends on the machine's sound and display, so it must do as it does without the plugin.
    let usual_status = Sim::shipped("").run("doctor").status.unwrap();
    said += &sim.run("doctor").exits(usual_status).stderr;
    assert_eq!(image::open(sim.path("flight.png")).unwrap().into_rgb8()[(3, 3)].0, [255, 0, 255]);
    let ids = |word| said.lines().filter_map(|line| line.strip_prefix(word)).collect::<BTreeSet<&str>>();
    let mut known = ids("knows ");
    known.retain(|id| !NEWER_INTERFACES.contains(id));
    known.extend(["files", "shell", "world_reader", "world_writer", "canvas", "scene", "gpu"]);
    assert_eq!(known.difference(&ids("used ")).collect::<Vec<_>>(), Vec::<&&str>::new());
    assert!(known.len() > 40 && !said.contains("switched off") && !said.contains("playing without"), "{said}");
}

#[test]
fn a_plugin_binary_of_the_first_release_works_through_every_interface() {
    assert_every_interface_works(&frozen());
}

#[test]
fn its_source_still_builds_and_works_with_todays_sdk() {
    assert_every_interface_works(&library("fixture_rebuilt"));
}

fn with_old_mod() -> Sim {
    let sim = Sim::shipped("mission.toml").file("old_hawk.zip", stored("old_hawk.zip"));
    sim.run("mod install old_hawk.zip").exits(0);
    sim
}

#[test]
fn its_mod_installs_and_its_mission_is_won() {
    let sim =
        ["mission.toml", "mission.luau"].into_iter().fold(with_old_mod(), |sim, name| sim.file(name, stored(name)));
    assert_eq!(sim.run("config show --json").exits(0).json()["hud.scale"]["value"], 1.25);
    let run = sim.flight_flags("--autopilot").run_to(20_000);
    assert_eq!((run.logged(), &*run.output.stderr), (vec!["trigger", "out, with 2 to shoot", "done"], ""));
    assert!(
        run.last["outcome"] == "success" && run.ship("leader").all("fired").all(|shot| shot["munition"] == "old_ray")
    );
}

#[test]
fn its_replay_verifies() {
    let verified =
        with_old_mod().file("old.replay", stored("flight.replay")).run("replay old.replay --verify").exits(0);
    assert_eq!(verified.json()["outcome"], "success");
}

#[test]
fn its_config_gives_the_same_values_without_a_warning() {
    let output = Sim::shipped("").file("home/config.toml", stored("config.toml")).run("config show --json").exits(0);
    let keys = [
        "launch_yamato.steam",
        "damage.difficulty",
        "window.width",
        "bindings.fire_guns",
        "ship_systems.fighters",
        "terrain.fine_shading",
    ];
    let values = Json::from(keys.map(|key| output.json()[key]["value"].clone()).to_vec());
    assert_eq!(
        (values, &*output.stderr),
        (serde_json::json!(["soft", "hard", 1024, ["G", "pad/righttrigger"], false, false]), "")
    );
}

#[test]
fn its_save_carries_on_with_all_that_it_holds() {
    let mut session = Session::menu(Sim::shipped("").file("home/saves/pilot-1.json", stored("pilot-1.json")));
    session.keys("Return", "showing ");
    session.xdotool("key Return");
    let header =
        |session: &Session| serde_json::from_str::<Json>(session.read("home/replays/last.replay").lines().next()?).ok();
    session.until(|session| header(session).is_some());
    let Json::Object(header) = header(&session).unwrap() else { panic!() };
    let carried = &header["carried"];
    assert_eq!(
        [&header["mission"], &carried["lost"][0], &carried["facts"]["word"], &header["settings"]["damage.difficulty"]],
        ["missions/relay.toml", "wren", "ember", "hard"]
    );
}

#[test]
fn a_mod_that_names_an_earlier_game_loads_whatever_its_upper_bound() {
    for (range, status) in [("0.0.1", "loaded"), ("=0.0.9", "loaded"), (">0.0, <0.1", "loaded"), ("99.1", "failed")] {
        let manifest = format!("id = 'old'\nversion = '1.0.0'\nneeds = {{ sortie = '{range}' }}");
        let listed = Sim::shipped("").file("home/mods/old/mod.toml", manifest).run("mod list --json").json();
        assert_eq!(listed[0]["status"], status, "{range}: {listed}");
    }
}
