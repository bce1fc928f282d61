//! The missions of the free campaign. What each must keep to is in `docs/halcyon.md`.

use crate::{pace::Pace, support::*};
use serde_json::json;
use std::{collections::BTreeSet, ops::RangeInclusive};

/// Twelve minutes, which no mission may last.
const FOR_EVER: u32 = 72_000;
const CARRIED: [&str; 9] = ["tinker", "wren", "bishop", "sprat", "harbour", "anvil", "tithe", "needle", "hush"];

const NOVICE: &str = "--autopilot --autopilot-skill novice --difficulty easy";
const REGULAR: &str = "--autopilot --autopilot-skill regular --difficulty medium";
const ACE: &str = "--autopilot --autopilot-skill ace --difficulty hard";

/// Flies a mission to its end, which it must reach with no warning.
fn fly_to_end(sim: Sim, what: &str) -> Run {
    let run = sim.run_to(FOR_EVER);
    assert_eq!(run.output.stderr, "", "{what}");
    assert_ne!(run.last["outcome"], "running", "{what}");
    run
}

fn fly(mission: &str, seed: u32, flags: &str) -> Run {
    let flags = format!("{flags} --seed {seed}");
    fly_to_end(Sim::shipped(mission).flight_flags(&flags), &format!("{mission} {flags}"))
}

fn is_won(run: &Run) -> bool {
    run.last["outcome"] == "success"
}

fn first_win(mission: &str, seeds: RangeInclusive<u32>, flags: &str) -> Run {
    seeds.map(|seed| fly(mission, seed, flags)).find(is_won).unwrap_or_else(|| panic!("{mission} {flags} won no seed"))
}

/// A novice can win it and an idler cannot, it has these launch styles, and four can fly it with every friend dead.
fn assert_playable(mission: &str, styles: &[&str]) {
    let won = first_win(mission, 1..=3, NOVICE);
    let used: BTreeSet<&str> = won.all("launch_step").map(|step| step["style"].as_str().unwrap()).collect();
    assert!(styles.iter().all(|style| used.contains(style)), "{used:?}");

    for seed in 1..=quick_or_full(1, 3) {
        let idle = fly(mission, seed, "--difficulty easy");
        assert!(!is_won(&idle), "an idle player won with seed {seed}");
    }

    // Nobody can have died before the first mission, and no ace before the Alcyone.
    let lost = match mission {
        "training" => &[][..],
        "evacuation" => &CARRIED[..6],
        _ => &CARRIED,
    };
    let reserves: String = lost.iter().map(|name| format!("ships.{name}.reserve = true\n")).collect();
    let sim = Sim::shipped(mission).seats(4).flight_flags(&format!("{NOVICE} --carry carry.toml"));
    let bereft = fly_to_end(sim.file("carry.toml", format!("lost = {lost:?}\n{reserves}")), mission);
    assert_eq!(bereft.all("seated").map(|seated| seated["seat"].as_u64()).collect::<BTreeSet<_>>().len(), 4);
    for (_, speaker) in bereft.texts("radio", "speaker") {
        // In the haze an enemy borrows the wing's voices, living or dead.
        assert!(mission == "haze" || !lost.contains(&speaker.to_lowercase().as_str()), "{speaker} spoke, and is dead");
    }

    if quick_or_full(false, true) {
        assert_balanced(mission);
    }
}

fn assert_balanced(mission: &str) {
    assert!((1..=10).filter(|&seed| is_won(&fly(mission, seed, NOVICE))).count() > 5);
    first_win(mission, 1..=10, ACE);
    first_win(mission, 1..=3, &format!("{REGULAR} --seats 4"));
    if mission == "training" {
        return;
    }
    let mut wins = 0;
    let mut paces = Vec::new();
    for seed in 1..=10 {
        let run = fly(mission, seed, REGULAR);
        wins += u32::from(is_won(&run));
        paces.push(Pace::of(&run));
    }
    assert!((5..=9).contains(&wins), "the regular pilot won {wins} of 10");
    paces.sort_by(|one, other| one.quiet_share.total_cmp(&other.quiet_share));
    assert!((paces[4].quiet_share + paces[5].quiet_share) / 2.0 <= 0.35, "{paces:?}");
    for pace in paces {
        assert!(pace.longest_lull < 4600 && pace.most_repeats <= 2, "{pace:?}");
        assert!(pace.longest_without_checkpoint <= 18_000, "{pace:?}");
    }
}

macro_rules! missions {
    ($($test:ident: $name:literal $styles:expr;)*) => {
        const STYLES: &[&[&str]] = &[$(&$styles),*];
        $(
            #[test]
            fn $test() {
                assert_playable($name, &$styles);
            }
        )*
    };
}

missions! {
    training_is_playable: "training" ["reliant"];
    convoy_is_playable: "convoy" ["badanov", "bay"];
    relay_is_playable: "relay" ["stork"];
    torpedo_run_is_playable: "torpedo-run" ["yamato", "zakov", "torpedo"];
    evacuation_is_playable: "evacuation" ["pod", "pod_other"];
    rookery_is_playable: "rookery" ["rogue_base"];
    surface_is_playable: "surface" [];
    haze_is_playable: "haze" [];
    boneyard_is_playable: "boneyard" [];
    heist_is_playable: "heist" [];
    fire_on_deck_is_playable: "fire-on-deck" ["reliant"];
    command_is_playable: "command" [];
    cinder_gate_is_playable: "cinder-gate" [];
    magpie_is_playable: "magpie" [];
}

#[test]
fn the_missions_use_all_ten_launch_styles_between_them() {
    let used: BTreeSet<String> = STYLES.concat().iter().map(|style| format!("launch_{style}")).collect();
    assert_eq!(used, plugins().into_iter().filter(|id| id.starts_with("launch_")).collect());
}

/// The missions that `sortie campaign` goes through, and its last line.
fn route(sim: &Sim, flags: &str) -> (Vec<Json>, Json) {
    let output = sim.run(&format!("campaign halcyon --strict {flags}")).exits(0);
    let mut lines: Vec<Json> = output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary = lines.pop().unwrap();
    (lines.iter().map(|flight| flight["mission"].clone()).collect(), summary)
}

#[test]
fn the_trail_chooses_two_missions_and_the_door_chooses_the_ending() {
    for (trail, branch, door) in [("ember", ["surface", "haze"], "shut"), ("cinder", ["boneyard", "heist"], "open")] {
        let (missions, summary) =
            route(&Sim::shipped(""), &format!("--win all --fact trail={trail} --fact door={door}"));
        assert_eq!((missions.len(), &missions[6..8]), (12, &branch.map(Json::from)[..]));
        assert_eq!(summary["ending"], door);
    }
}

#[test]
fn a_pilot_of_the_first_release_carries_on_from_the_same_mission_with_their_kills_and_losses() {
    let former = ["training", "convoy", "relay", "torpedo-run", "evacuation", "rookery", "surface", "command"];
    for (stage, mission) in former.iter().enumerate() {
        let save = json!({
            "sortie_save": 1, "name": "Ada", "campaign": "halcyon", "stage": stage, "kills": 31, "lost": ["wren"],
        });
        let sim = Sim::shipped("").file("home/saves/pilot-1.json", save.to_string());
        let (_, summary) = route(&sim, "--pilot Ada --missions 0");
        assert_eq!(
            [&summary["next"], &summary["kills"], &summary["lost"]],
            [&json!(mission), &json!(31), &json!(["wren"])]
        );
        assert_eq!(route(&sim, "--pilot Ada --win all").1["ending"], "shut");
    }
}

#[test]
fn each_ready_made_fight_is_won_within_six_minutes_but_not_by_idling() {
    for mission in ["beam-duel", "bomber-raid", "ace-duel", "asteroid-ambush", "fog-hunt", "fleet-action"] {
        let flights = quick_or_full(1, 6);
        let runs = (1..=flights).map(|seed| fly(mission, seed, "--autopilot --autopilot-skill ace --difficulty easy"));
        let lengths: Vec<u64> = runs.filter(is_won).map(|run| run.last["ticks"].as_u64().unwrap()).collect();
        assert!(
            lengths.len() > flights as usize / 2 && lengths.iter().all(|&ticks| ticks < 36_000),
            "{mission}: {lengths:?}"
        );
        let idle = finish(Sim::shipped(mission).flight("sim", "--ticks 36000 --difficulty easy")).exits(0);
        assert_ne!(idle.json()["outcome"], "success", "{mission}");
    }
}

#[test]
fn the_missions_in_space_play_without_terrain_systems_and_console() {
    let game = Sim::shipped("");
    let program = without_plugins(&game, &["terrain", "ship_systems", "console"]);
    let without = |mission| Sim::shipped(mission).flight_flags(NOVICE).program(program.clone());
    for mission in ["skirmish", "training", "convoy", "torpedo-run", "evacuation"] {
        let run = without(mission).run_to(6000);
        let mut warnings = run.output.stderr.lines().filter(|line| line.starts_with("warning"));
        assert!(warnings.all(|line| line.contains("no plugin reads the key")), "{}", run.output.stderr);
        assert!(run.all("launched").count() > 0, "{mission}");
        assert_ne!(run.last["outcome"], "failure", "{mission}");
    }
    without("surface").try_to(0).says(&["no plugin reads the key \"terrain\""]);
}
