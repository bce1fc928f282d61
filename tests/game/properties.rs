//! Seeded property tests: damaged files never crash the game, and any launch comes to an end.

use crate::support::*;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

pub fn config() -> Config {
    Config {
        cases: quick_or_full(16, 400),
        rng_seed: RngSeed::Fixed(2231),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

/// The structure of a binary file is at its start, so only this many bytes are ever damaged.
const DAMAGED_LENGTH: usize = 6000;

/// What is done at one byte of a file.
#[derive(Clone, Copy, Debug)]
enum Damage {
    Change,
    Drop,
    Insert,
}

/// A file with a few bytes changed, dropped or inserted.
fn damaged(whole: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(&b"0129-.e\"'[]{}=,\n\\ "[..]), any::<u8>()];
    let damage = select(&[Damage::Change, Damage::Drop, Damage::Insert][..]);
    prop::collection::vec((any::<Index>(), damage, byte), 1..4).prop_map(move |edits| {
        let mut bytes = whole.clone();
        for (index, how, byte) in edits {
            let at = index.index(bytes.len().min(DAMAGED_LENGTH));
            match how {
                Damage::Change => bytes[at] = byte,
                Damage::Drop => {
                    bytes.remove(at);
                }
                Damage::Insert => bytes.insert(at, byte),
            }
        }
        bytes
    })
}

fn shipped(path: &str) -> Vec<u8> {
    std::fs::read(root().join(path)).unwrap()
}

const INPUTS: &str = "1 throttle_full # go\n4 yaw -0.5\n9 console\n12 console_text \"speed half\\n\"\n20 fire_guns 1\n";
const ISLE: &str =
    "cells = 16\nwidth = 9000\nsea = 10\ncut = [{ path = [[0, -5, 0], [90, -5, 900]], width = 100, rim = 40 }]\n";

/// A recording whose header is short, so that the damage reaches its other lines too.
fn short_replay() -> Vec<u8> {
    let sim = Sim::mission("ship = [{ name = 'a', type = 'petrel', player = true }]").inputs(INPUTS);
    finish(sim.flight("sim", "--ticks 250 --record a.replay")).exits(0);
    std::fs::read(sim.path("a.replay")).unwrap()
}

/// It runs, or it refuses with a message. Either way no plugin is lost.
fn assert_copes(output: Output) {
    assert!(output.status == Some(0) || (output.status == Some(1) && output.stderr.contains("error: ")), "{output:?}");
    assert!(!output.stderr.contains("panicked") && !output.stderr.contains("switched off"), "{}", output.stderr);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_mission_never_crashes(bytes in damaged(shipped("data/missions/launch-yamato.toml"))) {
        assert_copes(Sim::mission(bytes).try_to(900));
    }

    #[test]
    fn a_damaged_ship_type_never_crashes(bytes in damaged(shipped("data/ships/harbour.toml"))) {
        assert_copes(Sim::shipped("launch-bay").data("ships/harbour.toml", bytes).try_to(900));
    }

    #[test]
    fn a_damaged_model_never_crashes(bytes in damaged(shipped("data/models/satellite.glb"))) {
        assert_copes(Sim::shipped("launch-stork").data("models/satellite.glb", bytes).try_to(900));
    }

    #[test]
    fn a_damaged_script_never_crashes(bytes in damaged(shipped("data/missions/launch-torpedo.luau"))) {
        assert_copes(Sim::shipped("launch-torpedo").data("missions/launch-torpedo.luau", bytes).try_to(900));
    }

    #[test]
    fn a_damaged_config_never_crashes(bytes in damaged(shipped("config/bindings/classic.toml"))) {
        assert_copes(Sim::shipped("").file("home/config.toml", bytes).run("config show"));
    }

    #[test]
    fn a_damaged_replay_never_crashes(bytes in damaged(short_replay())) {
        assert_copes(Sim::shipped("").file("a.replay", bytes).run("replay a.replay --verify"));
    }

    #[test]
    fn a_damaged_inputs_file_never_crashes(bytes in damaged(INPUTS.into())) {
        assert_copes(Sim::shipped("command").file("keys.txt", bytes).flight_flags("--inputs keys.txt").try_to(60));
    }

    #[test]
    fn a_damaged_save_never_crashes_and_is_left_as_it_is(bytes in damaged(shipped("released/0.1.0/files/pilot-1.json"))) {
        let sim = Sim::mission("").file("home/saves/pilot-1.json", &bytes);
        assert_copes(sim.run("shot mission.toml --tick 1 --size 64x36 --out a.png --set menus.screen=briefing --profile low"));
        prop_assert_eq!(std::fs::read(sim.path("home/saves/pilot-1.json")).unwrap(), bytes);
    }

    #[test]
    fn a_damaged_munition_or_terrain_never_crashes(bytes in prop_oneof![damaged(shipped("data/munitions/air_burst.toml")), damaged(ISLE.into())]) {
        assert_copes(Sim::shipped("").file("a.toml", bytes).check("a.toml"));
    }

    #[test]
    fn a_saved_value_reads_back_as_it_was_given(text in "[ -~é\n]{1,20}".prop_filter("quotes and lists have a meaning", |text| text.trim() == text && !text.starts_with(['"', '\'', '[']))) {
        let sim = Sim::shipped("");
        finish(sim.command(["config", "set", "--", "scene.sky", &text])).exits(0);
        prop_assert_eq!(&sim.run("config show --json").exits(0).json()["scene.sky"]["value"], &text);
    }

    #[test]
    fn any_ship_is_launched_or_lost_from_any_other_whatever_happens(
        carrier in select(&["meridian", "sovereign", "harbour", "anvil", "bastion", "rookery", "courier", "heron", "liner", "petrel"][..]),
        craft in select(&["petrel", "heron", "torpedo", "escape_pod", "lifeboat", "satellite", "harbour"][..]),
        gate in -2..18,
        player in any::<bool>(),
        event in select(&["destroy('home')", "remove('home')", "move_by('home', 1e6, 0, 0)", "start_launch('craft')", "setup_launch('home', 'craft', 0)", "order('craft', 'cruise')"][..]),
        when in 900..1700,
    ) {
        let mission = launch(carrier, craft, gate, "throttle = 1\nsteering = [1, 1, 1]", &format!("player = {player}"));
        let run = Sim::scripted(&mission, &format!("wait({when}) {event}")).watch(&["craft"]).run_to(2400);
        let ship = run.ship("craft");
        prop_assert_eq!(run.all("plugin_failed").count(), 0);
        prop_assert_eq!(ship.ticks_of("launched").len() + ship.ticks_of("destroyed").len(), 1);
        prop_assert!(!ship.ticks_of("destroyed").is_empty() || (ship.at(2400).targetable && ship.at(2400).collides));
    }
}
