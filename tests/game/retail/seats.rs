//! A retail mission with several players.

use super::{install::*, mission::*};
use crate::support::*;

const WING: [&str; 8] = ["p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7"];
const ONCE: u8 = 0;
const SHIP_REACHED: u8 = 4;
const CLOSE: u8 = 5;
const MAKE: &str = "g0 CreateFlightGroup";

/// Eight fighters in a row, too far apart to be close to each other.
fn wing() -> Mission {
    let mut mission = Mission::default().group("Wing");
    for (index, name) in WING.into_iter().enumerate() {
        mission = mission.ship(name, FIGHTER, 0, [100_000.0 * index as f64, 0.0, 0.0]);
    }
    mission
}

/// Covers: IsShipThisPlayer
#[test]
fn the_first_ships_are_the_players_and_the_script_is_told_how_many() {
    for seats in [1, 2, 8] {
        let second = if seats == 1 { 2 } else { 1 };
        let script = format!("{MAKE} $26 $0f ={seats} s1 IsShipThisPlayer $4c ={second} g0 ClearAI");
        let run = cubes(wing().part(0, &script)).seats(seats).watch(&WING).run_to(2);
        assert_ok(&run, 2);
        let seated: Vec<&str> = run.texts("seated", "ship").into_iter().map(|(_, ship)| ship).collect();
        assert_eq!(seated, WING[..seats]);
        for ship in seated {
            assert_eq!(run.ship(ship).at(2).order.as_deref(), Some("player"));
        }
    }
}

#[test]
fn a_trigger_for_any_player_or_on_the_first_ship_answers_every_player() {
    let logged = |seats: usize| {
        let any_player: (usize, &[u8]) = (0x1C, &[0, 0x20, 0, 0]);
        let mission = alone()
            .on(CLOSE, ONCE, &[], "'close PrintDebugMessage")
            .ship("Two", FIGHTER, 0, [100_000.0, 0.0, 0.0])
            .ship("Three", FIGHTER, 0, [110_000.0, 0.0, 0.0])
            .ship("Mark", WAYPOINT, NO_GROUP, [100_000.0, 0.0, 3000.0])
            .on(SHIP_REACHED, ONCE, &[any_player], "'reached PrintDebugMessage");
        cubes(mission.part(0, MAKE)).seats(seats).run_to(150).logged().join(" ")
    };
    assert_eq!(logged(1), "");
    assert_eq!(logged(2), "close reached");
}

/// Two players launch from a carrier. Then they may land, and the rating is a success.
fn sortie_of_two(inputs: &[&str]) -> Run {
    let mission = alone()
        .with(0x28, &[RELIANT as u8, 0, 0, 0])
        .ship("Two", FIGHTER, 0, [0.0; 3])
        .with(0x28, &[RELIANT as u8, 0, 0, 3])
        .group("Home")
        .ship("Carrier", RELIANT, 1, [0.0; 3]);
    let script =
        format!("g1 CreateFlightGroup {MAKE} g0 StartLaunch g0 WaitForJumpOrLaunch $3f $0e 3 $16 $3f $0a 1 $16");
    cubes(mission.part(0, &script)).seats(2).seat_inputs(inputs).run_to(8000)
}

#[test]
fn the_rating_decides_once_the_last_player_has_landed() {
    let run = sortie_of_two(&["1500 request_landing 1", "4500 request_landing 1"]);
    assert!(run.ship("Player").ticks_of("landed")[0] < 4500);
    assert_eq!(run.last["ticks"], run.ship("Two").ticks_of("landed")[0]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn the_rating_decides_when_one_player_has_landed_and_the_other_is_then_lost() {
    let run = sortie_of_two(&["1500 request_landing 1", "4500 eject 1"]);
    assert_eq!(run.last["ticks"], run.ship("Two.pod").ticks_of("seat_lost")[0]);
    assert_eq!(run.last["outcome"], "success");
}
