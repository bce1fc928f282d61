//! The command line's flags for seats, and a whole game of eight.

use crate::support::*;
use std::collections::BTreeSet;

const PAIR: &str = "ship = [
    { name = 'one', type = 'petrel', player = true },
    { name = 'two', type = 'petrel', player = true, position = [50000, 0, 0] },
]";

#[test]
fn each_file_of_inputs_flies_its_own_seat_and_the_recording_verifies() {
    let sim = Sim::mission(PAIR).seats(2).seat_inputs(&["10 yaw 1", "10 yaw -1"]).watch(&["one", "two"]);
    let sim = sim.flight_flags("--record a.replay");
    let run = sim.run_to(60);
    assert!(run.ship("one").at(60).forward[0] > 0.05 && run.ship("two").at(60).forward[0] < -0.05);
    assert_eq!(run.for_seat(1, "seated").map(|event| &event["ship"]).collect::<Vec<_>>(), ["two"]);
    assert_eq!(sim.run("replay a.replay --verify").exits(0).json()["state_hash"], run.hash());
}

#[test]
fn without_seats_the_last_file_of_inputs_counts() {
    let twice = Sim::mission(PAIR).seat_inputs(&["10 yaw 1", "10 yaw -1"]).run_to(60);
    assert_eq!(twice.hash(), Sim::mission(PAIR).inputs("10 yaw -1").run_to(60).hash());
}

#[test]
fn a_seat_that_is_not_played_is_refused() {
    for (flags, status, cause) in [
        ("--seats 0", 2, "1..=8"),
        ("--seats 9", 2, "1..=8"),
        ("--seats 2 --seat 2", 1, "there is no seat 2, as this game has seats 0 to 1"),
        ("--set-seat 1:flight.bank=0", 1, "there is no seat 1, as this game has only seat 0"),
        ("--set-seat flight.bank=0", 2, "the seat's number"),
        ("--set-seat 0:damage.difficulty=easy", 1, "damage.difficulty is the same for every seat"),
        ("--set-seat 0:flight.bank=much", 1, "flight.bank"),
    ] {
        Sim::mission(PAIR).flight_flags(flags).try_to(0).exits(status).says(&[cause]);
    }
    Sim::mission(PAIR).seats(1).seat_inputs(&["", ""]).try_to(0).exits(1).says(&["2 files of inputs for --seats 1"]);
}

#[test]
fn a_recording_keeps_each_seats_own_settings() {
    let flown = || Sim::mission(PAIR).seats(2).seat_inputs(&["10 yaw 1", "10 yaw 1"]);
    let sim = flown().flight_flags("--set-seat 1:flight.bank=0 --record a.replay");
    let run = sim.run_to(60);
    assert_ne!(run.hash(), flown().run_to(60).hash());
    assert_eq!(sim.run("replay a.replay --verify").exits(0).json()["state_hash"], run.hash());
}

#[test]
fn a_game_of_several_says_which_plugins_were_made_for_one_player() {
    let with_old_plugin = || Sim::mission(PAIR).plugin(&library("fixture_misfit"));
    let several = with_old_plugin().seats(2).run_to(0);
    assert_eq!(
        several.texts("warning", "text"),
        [(0, "the plugin misfit was made for one player, so it may only see seat 0")]
    );
    assert_eq!(with_old_plugin().run_to(0).output.stderr, "");
}

#[test]
fn eight_seats_launch_from_two_carriers_and_fight_the_same_whichever_is_shown() {
    const TICKS: u32 = 6000;
    let flown = || Sim::shipped("skirmish").seats(8).flight_flags("--autopilot");
    let sim = flown().flight_flags("--record eight.replay");
    let run = sim.run_to(TICKS);
    assert_eq!(run.output.stderr, "");
    let players: BTreeSet<&str> = run.texts("seated", "ship").into_iter().map(|(_, ship)| ship).collect();
    let mut gates = BTreeSet::new();
    for &player in &players {
        let placed = run.ship(player).all("launch_placed").next().unwrap();
        gates.insert((placed["carrier"].as_str().unwrap(), placed["gate"].as_u64().unwrap()));
        assert_eq!(run.ship(player).ticks_of("launched").len(), 1, "{player}");
        assert!(run.ship(player).all("fired").count() > 0, "{player} never fires");
    }
    let carriers: BTreeSet<&str> = gates.iter().map(|(carrier, _)| *carrier).collect();
    assert_eq!((players.len(), gates.len(), carriers.len()), (8, 8, 2));

    assert_eq!(sim.run("replay eight.replay --verify").exits(0).json()["state_hash"], run.hash());
    let heard = finish(flown().seen_from(6).flight("sim", &format!("--ticks {TICKS} --wav a.wav"))).exits(0);
    assert_eq!(heard.json()["state_hash"], run.hash());
}
