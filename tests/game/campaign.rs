//! The missions of the free campaign.

use crate::support::*;
use std::{collections::BTreeSet, ops::RangeInclusive};

/// Half an hour, which no mission may last.
const FOR_EVER: u32 = 180_000;

fn easy(mission: &str, flags: &str) -> Sim {
    Sim::shipped(mission).set("damage.difficulty=easy").flight_flags(flags)
}

/// How long a mission that is won should take: from two minutes to twelve.
const FAIR_LENGTH: RangeInclusive<u64> = 12_000..=72_000;

#[derive(Debug, Clone, Copy)]
struct Win {
    ticks: u64,
    seed: u32,
}

/// Flies a mission to its end, which it must reach with no warning.
fn fly(mission: &str, seed: u32, flags: &str) -> Option<Win> {
    let output = finish(easy(mission, flags).flight("sim", &format!("--seed {seed} --ticks {FOR_EVER}"))).exits(0);
    let last = output.json();
    assert_eq!(output.stderr, "", "seed {seed} {flags}");
    assert_ne!(last["outcome"], "running", "seed {seed} {flags}");
    (last["outcome"] == "success").then(|| Win { ticks: last["ticks"].as_u64().unwrap(), seed })
}

/// Flies it several times with the autopilot and with nobody, and checks the launch styles of a win, which it returns.
fn assert_winnable(mission: &str, styles: &[&str]) -> Run {
    for seed in 1..=quick_or_full(1, 3) {
        assert!(fly(mission, seed, "").is_none(), "an idle player won with seed {seed}");
    }
    let flights = quick_or_full(3, 10);
    let mut wins: Vec<Win> = (1..=flights).filter_map(|seed| fly(mission, seed, "--autopilot")).collect();
    assert!(wins.len() > flights as usize / 2, "{wins:?}");
    wins.sort_by_key(|win| win.ticks);
    let median = wins[wins.len() / 2];
    assert!(FAIR_LENGTH.contains(&median.ticks), "{wins:?}");

    let run = easy(mission, &format!("--autopilot --seed {}", median.seed)).run_to(FOR_EVER);
    let used: BTreeSet<&str> = run.all("launch_step").map(|step| step["style"].as_str().unwrap()).collect();
    assert_eq!(used, styles.iter().copied().collect());
    assert_eq!(run.all("checkpoint").count(), 1);
    run
}

#[test]
fn each_ready_made_fight_is_won_within_six_minutes_but_not_by_idling() {
    for mission in ["beam-duel", "bomber-raid", "ace-duel", "asteroid-ambush", "fog-hunt", "fleet-action"] {
        let flights = quick_or_full(1, 6);
        let wins: Vec<Win> =
            (1..=flights).filter_map(|seed| fly(mission, seed, "--autopilot --autopilot-skill ace")).collect();
        assert!(wins.len() > flights as usize / 2 && wins.iter().all(|win| win.ticks < 36_000), "{mission}: {wins:?}");
        let idle = finish(easy(mission, "").flight("sim", "--ticks 36000")).exits(0);
        assert_ne!(idle.json()["outcome"], "success", "{mission}");
    }
}

#[test]
fn training_can_be_won_but_not_by_idling() {
    assert_winnable("training", &["reliant"]);
}

#[test]
fn convoy_can_be_won_but_not_by_idling() {
    assert_winnable("convoy", &["reliant", "badanov", "bay"]);
}

#[test]
fn relay_can_be_won_but_not_by_idling() {
    assert_winnable("relay", &["reliant", "stork"]);
}

#[test]
fn torpedo_run_can_be_won_but_not_by_idling() {
    assert_winnable("torpedo-run", &["yamato", "zakov", "torpedo"]);
}

#[test]
fn evacuation_can_be_won_but_not_by_idling() {
    assert_winnable("evacuation", &["reliant", "pod", "pod_other", "badanov"]);
}

#[test]
fn rookery_can_be_won_but_not_by_idling() {
    assert_winnable("rookery", &["yamato", "reliant", "rogue_base", "bay", "badanov", "torpedo"]);
}

#[test]
fn surface_can_be_won_but_not_by_idling() {
    assert_winnable("surface", &["bay"]);
}

#[test]
fn command_can_be_won_but_not_by_idling_and_the_ship_comes_home_damaged() {
    let run = assert_winnable("command", &["torpedo"]);
    let lost: f64 = run.ship("meridian").all("hit").map(|hit| hit["armour"].as_f64().unwrap()).sum();
    assert!(lost >= 0.4 * (6.0 * 400.0 - 1.0), "{lost}");
}

#[test]
fn the_other_missions_play_without_terrain_systems_and_console() {
    let game = Sim::shipped("");
    let program = without_plugins(&game, &["terrain", "ship_systems", "console"]);
    let without = |mission| easy(mission, "--autopilot").program(program.clone());
    for mission in ["skirmish", "training", "convoy", "relay", "torpedo-run", "evacuation", "rookery"] {
        let run = without(mission).run_to(12_000);
        let mut warnings = run.output.stderr.lines().filter(|line| line.starts_with("warning"));
        assert!(warnings.all(|line| line.contains("no plugin reads the key")), "{}", run.output.stderr);
        assert!(run.all("launched").count() > 0, "{mission}");
        assert_ne!(run.last["outcome"], "failure", "{mission}");
    }
    without("surface").try_to(0).says(&["no plugin reads the key \"terrain\""]);
}

#[test]
fn each_mission_runs_to_its_end_with_every_ship_that_can_be_lost_gone() {
    let lost = ["tinker", "wren", "bishop", "harbour", "anvil"];
    let carried = format!("lost = {lost:?}\n{}", lost.map(|name| format!("ships.{name}.reserve = true\n")).concat());
    for mission in ["convoy", "relay", "torpedo-run", "evacuation", "rookery", "surface"] {
        let sim = easy(mission, "--autopilot --carry carry.toml").file("carry.toml", &carried);
        let run = sim.run_to(FOR_EVER);
        assert_ne!(run.last["outcome"], "running", "{mission}");
        assert_eq!(run.all("warning").count(), 0, "{mission}");
        assert!(run.all("launched").all(|launched| !lost.iter().any(|name| launched["ship"] == *name)), "{mission}");
    }
}
