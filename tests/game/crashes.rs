//! Native crashes in plugins.

use crate::{session::Session, support::*};
use std::{fs, path::PathBuf};

const LONE: &str = "[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true";

/// The one file of a kind in `crashes/`.
fn crash_file(sim: &Sim, ending: &str) -> PathBuf {
    let all = fs::read_dir(sim.path("home/crashes")).unwrap().map(|entry| entry.unwrap().path());
    let mut of_that_kind: Vec<PathBuf> = all.filter(|file| file.extension().unwrap() == ending).collect();
    assert_eq!(of_that_kind.len(), 1, "{of_that_kind:?}");
    of_that_kind.remove(0)
}

#[test]
fn each_kind_of_crash_leaves_a_report_that_names_the_plugin_and_the_next_run_says_so_once() {
    for fault in ["segfault", "abort", "overflow", "thread"] {
        let sim = with_misfit(Sim::mission(LONE), fault);
        let crashed = finish(sim.flight("sim", "")).says(&["Sortie crashed in the plugin misfit"]);
        assert_eq!(crashed.status, None, "{fault}");
        assert!(fs::read_to_string(crash_file(&sim, "txt")).unwrap().contains("plugin: misfit"));
        sim.try_to(10).exits(0).says(&["crashed the game last time", "--set misfit.enabled=false"]);
        assert_eq!(sim.try_to(10).exits(0).stderr, "");
    }
}

#[test]
fn the_replay_beside_the_report_has_the_last_actions_and_plays_into_the_crash() {
    let sim = with_misfit(Sim::mission(LONE), "segfault")
        .set("misfit.tick=170")
        .inputs("170 yaw 0.5")
        .flight_flags("--record a.replay");
    assert_eq!(sim.try_to(500).status, None);
    let replay = fs::read_to_string(crash_file(&sim, "replay")).unwrap();
    assert!(replay.contains("\"yaw\""));
    assert!(fs::read_to_string(crash_file(&sim, "txt")).unwrap().contains("tick: 170"));
    let elsewhere = Sim::shipped("")
        .plugin(&library("fixture_misfit"))
        .file("sent.replay", replay.replace("\"action\":\"yaw\"", "\"action\":\"gone\""));
    assert_eq!(elsewhere.run("replay sent.replay --verify").says(&["crashed in the plugin misfit"]).status, None);
}

#[test]
fn after_a_crash_as_it_is_opened_the_menu_starts_without_it_and_offers_to_keep_it_out() {
    let sim = Sim::shipped("").plugin(&library("fixture_misfit")).env("MISFIT_ON_OPEN", "crash");
    sim.run("plugins list --safe").exits(0);
    assert_eq!(sim.run("").says(&["crashed in the plugin fixture_misfit"]).status, None);
    let mut session = Session::bare(sim);
    session.hears("showing Sortie crashed");
    session.xdotool("search --sync --name ^Sortie$ windowfocus --sync");
    session.keys("Return", "showing Sortie\n");
    assert_eq!(session.sim.run("sim launch-bay --ticks 1").exits(0).stderr, "");
}
