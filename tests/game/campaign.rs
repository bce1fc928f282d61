//! The missions of the free campaign.

use crate::support::*;
use std::collections::BTreeSet;

/// Half an hour, which no mission may last.
const FOR_EVER: u32 = 180_000;

fn easy(mission: &str, flags: &str) -> Sim {
    Sim::shipped(mission).set("damage.difficulty=easy").flight_flags(flags)
}

/// Flies it several times with the autopilot and with nobody, and checks the launch styles of a win, which it returns.
fn is_winnable(mission: &str, styles: &[&str]) -> Run {
    let fly = |seed: u32, flags: &str| {
        let output = finish(easy(mission, flags).flight("sim", &format!("--seed {seed} --ticks {FOR_EVER}"))).exits(0);
        assert_eq!((&*output.stderr, output.json()["outcome"] == "running"), ("", false), "seed {seed} {flags}");
        (output.json()["outcome"] == "success").then(|| (output.json()["ticks"].as_u64().unwrap(), seed))
    };
    let (idle, flights) = quick_or_full((1, 3), (3, 10));
    assert_eq!((1..=idle).find_map(|seed| fly(seed, "")), None, "an idle player won");
    let mut wins: Vec<(u64, u32)> = (1..=flights).filter_map(|seed| fly(seed, "--autopilot")).collect();
    assert!(wins.len() > flights as usize / 2, "{wins:?}");
    wins.sort();
    let (ticks, seed) = wins[wins.len() / 2];
    assert!((30_000..=72_000).contains(&ticks), "{wins:?}");
    let run = easy(mission, &format!("--autopilot --seed {seed}")).run_to(FOR_EVER);
    let used: BTreeSet<&str> = run.all("launch_step").map(|step| step["style"].as_str().unwrap()).collect();
    assert_eq!((used, run.all("checkpoint").count()), (styles.iter().copied().collect(), 1));
    run
}

#[test]
fn training_can_be_won_but_not_by_idling() {
    is_winnable("training", &["reliant"]);
}

#[test]
fn convoy_can_be_won_but_not_by_idling() {
    is_winnable("convoy", &["reliant", "badanov", "bay"]);
}

#[test]
fn relay_can_be_won_but_not_by_idling() {
    is_winnable("relay", &["reliant", "stork"]);
}

#[test]
fn torpedo_run_can_be_won_but_not_by_idling() {
    is_winnable("torpedo-run", &["yamato", "zakov", "torpedo"]);
}

#[test]
fn evacuation_can_be_won_but_not_by_idling() {
    is_winnable("evacuation", &["reliant", "pod", "pod_other", "badanov"]);
}

#[test]
fn rookery_can_be_won_but_not_by_idling() {
    is_winnable("rookery", &["yamato", "reliant", "rogue_base", "bay", "badanov", "torpedo"]);
}

#[test]
fn surface_can_be_won_but_not_by_idling() {
    is_winnable("surface", &["bay"]);
}

#[test]
fn command_can_be_won_but_not_by_idling_and_the_ship_comes_home_damaged() {
    let run = is_winnable("command", &["torpedo"]);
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
        assert!(run.all("launched").count() > 0 && run.last["outcome"] != "failure", "{mission}");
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
        assert!(run.last["outcome"] != "running" && run.all("warning").count() == 0, "{mission}");
        assert!(run.all("launched").all(|launched| !lost.iter().any(|name| launched["ship"] == *name)), "{mission}");
    }
}
