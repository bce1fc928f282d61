//! The wall, which any mission may have.

use super::*;
use crate::support::length;

fn walled(wall: &str, script: &str) -> Sim {
    let ships = "ship = [{ name = 'one', type = 'petrel', player = true, position = [0, 0, 45000] }]";
    Sim::scripted(&format!("{ships}\nwall = {{ {wall} }}"), script).watch(&["one"])
}

#[test]
fn the_wall_holds_a_ship_on_afterburner_and_does_it_no_harm() {
    let run = play(&walled("radius = 50000", "").inputs("0 afterburner 1"), 400);
    let ship = run.ship("one");
    let farthest = (1..=400).map(|tick| length(ship.at(tick).position)).fold(0.0, f64::max);
    assert!((50_000.0..50_700.0).contains(&farthest), "{farthest}");
    assert_eq!(ship.all("hit").count(), 0);
}

#[test]
fn a_ship_beyond_1_2_radii_is_put_at_1_01_and_a_nearer_one_is_pushed_in() {
    let script = "wait(4) place_at('one', vec(59900, 0, 0)) wait(96) place_at('one', vec(60100, 0, 0))";
    let run = play(&walled("radius = 50000", script), 104);
    let x_at = |tick| run.ship("one").at(tick).position[0];
    assert!(x_at(4) > 59_000.0 && (51_000.0..58_000.0).contains(&x_at(99)));
    assert_eq!(x_at(100), 50_500.0);
}

#[test]
fn the_wall_ends_every_shot_but_flak() {
    let script = "fire('one', 'laser') fire('one', 'flak') fire('one', 'dumbfire')";
    let run = play(&walled("radius = 50000", script).watch(&["@rounds"]), 80);
    let at_80: Vec<_> = run.texts("round", "munition").into_iter().filter(|&(tick, _)| tick == 80).collect();
    assert_eq!(at_80, [(80, "flak")]);
}

#[test]
fn a_wall_with_no_radius_is_fitted_round_all_that_there_is() {
    let run = play(&walled("centre = [0, 0, 5000]", "log(`{wall().radius - radius_of('one')}`)"), 1);
    assert!((40_000.0..50_000.0).contains(&run.logged()[0].parse::<f64>().unwrap()));
}
