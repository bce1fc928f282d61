//! Many radio lines, files and pilots. Each limit on processor time is several times what linear work takes.

use crate::support::*;
use std::process::Command;

/// Runs the game with so many seconds of processor time.
fn capped(sim: &Sim, arguments: &str, seconds: u32) -> Output {
    let game = sim.command(arguments.split(' '));
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -t {seconds} && exec \"$@\""), "sh"]).arg(game.get_program());
    shell.args(game.get_args()).current_dir(sim.path("")).env("RAYON_NUM_THREADS", "1");
    finish(shell)
}

#[test]
fn each_of_20_000_radio_lines_is_checked_and_said_in_linear_time() {
    let lines: String =
        (0..20_000).map(|index| format!("[[line]]\non = 'o{index}'\ntext = 'A'\nvoice = 'wren_kill_2'\n")).collect();
    let sim = Sim::scripted("", "for index = 0, 19999 do say_now('x.o' .. index) wait(1) end")
        .data("radio/x.toml", format!("speaker = 'X'\n{lines}"));
    capped(&sim, "sim mission.toml --ticks 20000 --strict", 6).exits(0);
    capped(&sim, "check home/mods/test --strict", 6).exits(0);
}

#[test]
fn a_thousand_small_files_are_checked_without_starting_the_plugins_for_each() {
    let mut sim = Sim::shipped("").file("m/mod.toml", "");
    for index in 0..1000 {
        sim = sim.file(&format!("m/data/radio/s{index}.toml"), "speaker = 'X'\nportrait = 'wren'");
    }
    capped(&sim, "check m --strict", 3).exits(0);
}

#[test]
fn five_thousand_pilots_are_listed_in_linear_time() {
    let mut sim = Sim::shipped("").set("menus.screen=pilots");
    let save = r#"{ "sortie_save": 1, "name": "P", "campaign": "halcyon", "stage": 1, "mods": ["gone"] }"#;
    for number in 1..=5000 {
        sim = sim.file(&format!("home/saves/pilot-{number}.json"), save);
    }
    capped(&sim, "shot title --tick 3 --size 320x180 --profile low --out a.png", 8).exits(0);
}
