//! Exit statuses, and the commands that need no mission.

use crate::support::*;
use std::{fs, process::Stdio};

#[test]
fn bad_usage_exits_2_and_bad_input_1() {
    let sim = Sim::shipped("");
    for usage in [
        "fly",
        "sim",
        "sim a --ticks soon",
        "shot a --tick 1",
        "shot a --tick 1 --out a.png --size 0x0",
        "config",
        "doctor --set a",
        "doctor --launch-steam wet",
    ] {
        sim.run(usage).exits(2);
    }
    for input in [
        "sim nowhere",
        "sim no/where.toml",
        "sim launch-pod --watch nobody",
        "sim launch-pod --inputs none.txt",
        "replay none --verify",
        "bench nothing",
        "doctor --mod none",
        "doctor --game-dir none",
    ] {
        sim.run(input).exits(1).says(&["error: ", "help: "]);
    }
    assert!(sim.file("home/config.toml", "[broken").run("--help").exits(0).stdout.contains("--launch-steam"));
}

#[test]
fn the_flags_that_decide_what_loads_count_wherever_they_are() {
    let sim = Sim::shipped("").file("extra/mod.toml", "").file("extra/config.toml", "sound.effects = 1");
    let shown = sim.run("--launch-steam soft config show --json --mod=extra").exits(0).json();
    assert_eq!(shown["sound.effects"]["value"], 1);

    // The value starts with a dash, and the folder is named after it.
    sim.run("config set bindings.pitch -joy/axis1 --home other").exits(0);
    assert!(fs::read_to_string(sim.path("other/config.toml")).unwrap().contains("-joy/axis1"));
    assert!(!sim.path("home/config.toml").exists());
}

#[test]
fn the_reference_of_events_has_each_ones_fields_and_the_options() {
    let page = Sim::shipped("").run("reference events").exits(0).stdout;
    let (_, from_the_event) = page.split_once("### `launch_placed`").unwrap();
    let (entry, _) = from_the_event.split_once("\n#").unwrap();
    for row in ["| `ship` | object |", "| `carrier` | object |", "| `gate` | integer |", "| `style` | text |"] {
        assert!(entry.contains(row), "{entry}");
    }
    let (_, options) = page.split_once("## Options").unwrap();
    assert!(options.contains("| `autopilot` | boolean |") && options.contains("| `wav` | text, optional |"));
}

#[test]
fn an_output_never_overwrites_an_input() {
    let sim = Sim::mission("title = 'Mine'");
    for flag in ["--trace", "--record", "--wav"] {
        sim.run(&format!("sim mission.toml {flag} ./mission.toml"))
            .exits(1)
            .says(&["would be read and then overwritten"]);
    }
    assert_eq!(fs::read_to_string(sim.path("mission.toml")).unwrap(), "title = 'Mine'");
}

#[test]
fn a_shot_has_the_size_asked_for() {
    for (width, height) in [(1, 1), (333, 77)] {
        let sim = Sim::shipped("launch-pod");
        let picture = sim.shot(3, &format!("{width}x{height}"));
        assert_eq!(image::image_dimensions(picture).unwrap(), (width, height));
    }
}

#[test]
fn a_given_mod_lies_over_the_free_content() {
    let sim =
        Sim::shipped("launch-pod").file("extra/Missions/launch-pod.toml", "ship = [{ name = 'a', type = 'petrel' }]");
    assert_eq!(sim.file("extra/mod.toml", "").flags("--mod extra").run_to(0).last["ships"], 1);
}

#[test]
fn the_doctor_reports_each_part_and_fails_on_a_broken_plugin() {
    let report = Sim::shipped("").run("doctor").exits(0).stdout;
    for heading in ["home", "data", "display", "OpenGL", "controllers", "sound", "plugins"] {
        assert!(report.lines().any(|line| line.starts_with(heading)), "{report}");
    }
    assert!(Sim::shipped("").file("home/plugins/bad.so", "x").run("doctor").exits(1).stdout.contains("bad.so"));
}

#[test]
fn a_reader_that_goes_away_is_no_crash() {
    let sim = Sim::shipped("");
    let mut game = sim.command(["config", "show"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(game.stdout.take());
    assert_eq!(game.wait().unwrap().code(), Some(0));
}

#[test]
fn each_of_a_run_of_frames_is_the_picture_of_its_own_tick() {
    let sim = Sim::shipped("launch-bay").flags("--profile low");
    finish(sim.flight("shot", "--tick 400 --frames 3 --every 30 --size 480x270 --out a.png")).exits(0);
    let run = |number: u32| std::fs::read(sim.path(&format!("a-00{number}.png"))).ok();
    assert_eq!(run(1), Some(sim.picture(400)));
    assert!(run(3).is_some() && run(3) != run(2) && run(4).is_none());
}
