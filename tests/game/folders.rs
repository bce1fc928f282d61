//! The player's folders and the file tree: letter case, many files, outputs that fail or collide, and the log.

use crate::support::*;
use std::{
    fs::{self, File},
    process::{Command, Stdio},
    time::{Duration, SystemTime},
};

#[test]
fn each_of_the_players_folders_works_in_any_letter_case_and_none_is_made_again() {
    let sim = Sim::shipped("")
        .file("home/Mods/extra/mod.toml", "")
        .file("home/Mods/extra/DATA/missions/first.toml", "")
        .file("home/Data/Missions/second.toml", "")
        .file("home/PROFILES/mine.toml", "")
        .file("home/Plugins/libm.so", misfit_as("loose", "missions"))
        .file("home/Logs/Sortie.log", "")
        .file("home/Removed/notes.txt", "")
        .file("new/mod.toml", "id = 'extra'");
    sim.run("sim first --ticks 1 --profile mine").exits(0);
    sim.run("sim second --ticks 1").exits(0);
    assert!(sim.run("plugins list").stdout.contains("loose"));
    sim.run("mod install new").exits(0);
    assert!(sim.path("home/Removed/extra/DATA").exists());
    assert_eq!(fs::read_dir(sim.path("home")).unwrap().count(), 6);
    assert_eq!(fs::read_dir(sim.path("home/Logs")).unwrap().count(), 1);
}

#[test]
fn folders_whose_names_differ_only_in_case_are_one_folder() {
    let sim = Sim::shipped("")
        .file("home/mods/a/mod.toml", "")
        .file("home/mods/a/data/Missions/one.toml", "")
        .file("home/mods/a/data/missions/two.toml", "")
        .file("home/mods/a/Data/missions/three.toml", "")
        .file("home/Mods/b/mod.toml", "")
        .file("home/Mods/b/missions/four.toml", "");
    for mission in ["one", "two", "three", "four"] {
        sim.run(&format!("sim {mission} --ticks 1")).exits(0);
    }
    let sim = sim.file("home/mods/a/data/MISSIONS/one.toml", "");
    sim.run("sim one --ticks 1").exits(1).says(&["MISSIONS/one.toml", "Missions/one.toml", "rename one"]);
}

#[test]
fn a_missing_file_is_offered_its_neighbour_as_that_would_be_typed() {
    let sim = Sim::mission("sky = 'cindr'").data("skies/cinder.toml", "");
    finish(sim.flight("shot", "--tick 0 --size 64x36 --out a.png")).says(&["did you mean \"cinder\"?"]);
}

#[test]
fn a_thousand_mods_that_need_each_other_load_ten_thousand_types_within_a_cap_on_processor_time() {
    let sim = Sim::shipped("");
    let game = sim.command("bench loading --scale 5 --json".split(' '));
    let mut capped = Command::new("sh");
    capped.args(["-c", "ulimit -t 15; exec \"$@\"", "sh"]).arg(game.get_program()).args(game.get_args());
    capped.current_dir(sim.path(""));
    assert_eq!(finish(capped).exits(0).json()["loading"]["ships"], 10_000);
}

#[test]
fn a_failed_write_to_stdout_is_an_error_and_a_closed_pipe_is_not() {
    let sim = Sim::mission("");
    for arguments in ["luau-types", "--help", "config show --json", "sim mission.toml --ticks 1", "completions bash"] {
        let mut game = sim.command(arguments.split(' '));
        game.stdout(File::create("/dev/full").unwrap());
        finish(game).exits(1).says(&["cannot write to stdout: No space left"]);

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut game = sim.command(arguments.split(' '));
        game.stdout(writer);
        assert_eq!(finish(game).exits(0).stderr, "");
    }
}

#[test]
fn two_outputs_that_are_one_file_are_refused_by_any_path() {
    let sim = Sim::mission("").file("kept", "mine").file("carry.toml", "");
    fs::hard_link(sim.path("kept"), sim.path("hard")).unwrap();
    std::os::unix::fs::symlink("x", sim.path("link")).unwrap();
    for outputs in
        ["--record x --trace x", "--record ./x --wav a/../x", "--trace link --wav x", "--record kept --trace hard"]
    {
        finish(sim.flight("sim", &format!("--ticks 1 {outputs}"))).exits(1).says(&["would be written twice"]);
    }
    finish(sim.flight("shot", "--tick 1 --out x --trace x")).exits(1).says(&["would be written twice"]);
    finish(sim.flight("sim", "--ticks 1 --carry carry.toml --trace carry.toml")).exits(1).says(&["overwritten"]);
    assert!(!sim.path("x").exists());
    assert_eq!(fs::read(sim.path("kept")).unwrap(), b"mine");
    finish(sim.flight("sim", "--ticks 1 --record /dev/null --trace /dev/null")).exits(0);
}

#[test]
fn saving_a_file_clears_what_a_killed_game_left_beside_it_but_not_what_another_is_writing() {
    let sim = Sim::shipped("").file("home/.sortie-unfinished-old", "").file("home/.sortie-unfinished-new", "");
    let an_hour_ago = SystemTime::now() - Duration::from_secs(3600);
    File::create(sim.path("home/.sortie-unfinished-old")).unwrap().set_modified(an_hour_ago).unwrap();
    sim.run("config set window.width 800").exits(0);
    assert!(!sim.path("home/.sortie-unfinished-old").exists() && sim.path("home/.sortie-unfinished-new").exists());
}

#[test]
fn a_flood_of_log_lines_stops_at_four_megabytes() {
    let sim = Sim::scripted("", "local line = string.rep('x', 5000) while true do log(line) wait(1) end");
    finish(sim.flight("sim", "--ticks 2000")).exits(0);
    let log = fs::read_to_string(sim.path("home/logs/sortie.log")).unwrap();
    assert!(log.len() < 5 << 20, "{}", log.len());
    assert_eq!(log.matches("the rest is left out").count(), 1);
}

#[test]
fn a_signal_ends_a_benchmark_that_would_run_for_many_minutes() {
    let sim = Sim::shipped("");
    let mut game = sim.command(["bench", "length", "--scale", "100"]);
    let game = game.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    Command::new("sh").args(["-c", &format!("sleep 2; kill -TERM {}", game.id())]).status().unwrap();
    let output = game.wait_with_output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
}
