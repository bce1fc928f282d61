//! Turrets pick an enemy, turn and fire.

use crate::range::*;

/// A fort whose one turret stands at the origin, above its hull.
fn fort(munition: &str, others: &[String], script: &str) -> Sim {
    let parts =
        [Block("hull", [0.0, 1500.0, 0.0], [-500.0; 3], [500.0; 3]), Block("turret0", [0.0; 3], [-1.0; 3], [1.0; 3])];
    let keys = "component = [{ part = 'turret0', role = 'turret', armour = 10 }]\n[weapons]\nturrets = [{ part = 'turret*', munition = 'test' }]";
    let sim = range(&[&[ship("fort", "fort", [0.0; 3], "")], others].concat(), script).munition("test", munition);
    with_type(sim, "fort", keys, &parts, Vec::new()).variant("sly", "devices = ['ecm', 'cloak']")
}

/// It reaches 50,000.
const GUN: &str = "speed = 2000\nlife = 400\nfire_rate = 1";

fn hostile(name: &str, at: [f64; 3], keys: &str) -> String {
    ship(name, "sly", at, &format!("side = 'hostile', invulnerable = true{keys}"))
}

#[test]
fn a_turret_turns_0_02_a_tick_and_fires_within_two_radii_until_it_is_shot_off() {
    // A quarter turn, less the 0.07 that two radii cover, takes 75.04 ticks.
    let run =
        fort(GUN, &[hostile("mark", [20_000.0, 0.0, 0.0], "")], "wait(350) hurt('fort', 99, 'turret0')").run_to(600);
    assert_eq!(ticks(&run, "fired"), [76, 176, 276]);
    assert_eq!(run.ship("mark").ticks_of("impact").len(), 2);
}

#[test]
fn a_turret_keeps_to_its_arcs_and_reach_and_does_not_fire_through_a_friend() {
    let fires = |ships: &[String]| !ticks(&fort(GUN, ships, "").run_to(400), "fired").is_empty();
    assert!(fires(&[hostile("mark", [100.0, -30_000.0, 38_000.0], "")]));
    assert!(!fires(&[hostile("mark", [100.0, -30_000.0, 41_000.0], "")]));
    assert!(!fires(&[hostile("mark", [100.0, 5000.0, 20_000.0], "")]));
    assert!(!fires(&[hostile("mark", [100.0, 0.0, 20_000.0], ""), ship("friend", "dummy", [0.0, 0.0, 9000.0], "")]));
}

#[test]
fn ecm_cuts_a_turrets_lead_to_between_a_half_and_four_fifths() {
    let hits = |script: &str| {
        let run = fort(
            "speed = 1000\nfire_rate = 5",
            &[hostile("mark", [-15_000.0, 0.0, 30_000.0], ", heading = 90, throttle = 0.6")],
            script,
        )
        .run_to(700);
        assert!(ticks(&run, "fired").len() > 20);
        ticks(&run, "impact").len()
    };
    assert!(hits("") > 20);
    assert_eq!(hits("set_device('mark', 'ecm', true)"), 0);
}

#[test]
fn the_originals_turret_sticks_on_a_ship_that_it_cannot_fight() {
    let ships = [hostile("ghost", [100.0, 0.0, 9000.0], ""), hostile("mark", [9000.0, 0.0, 9000.0], "")];
    let hits = |setting: &str| {
        fort(GUN, &ships, "set_device('ghost', 'cloak', true)")
            .set(setting)
            .run_to(900)
            .ship("mark")
            .ticks_of("impact")
            .len()
    };
    assert_ne!(hits("weapons.turret_targets=true"), 0);
    assert_eq!(hits("weapons.turret_targets=false"), 0);
}

#[test]
fn the_originals_turret_cannot_aim_dead_ahead() {
    let fired = |setting: &str| {
        ticks(&fort(GUN, &[hostile("mark", [0.0, 0.0, 9000.0], "")], "").set(setting).run_to(150), "fired")
    };
    assert_eq!(fired("weapons.turret_arc=true"), [0, 100]);
    assert!(fired("weapons.turret_arc=false").is_empty());
}

#[test]
fn flak_is_fired_from_as_far_as_its_own_life_allows_or_in_the_original_the_lasers() {
    // Three quarters of its own reach is 18,750. With a life of 400 it would be 75,000.
    let fires = |setting: &str| {
        let sim = fort("speed = 1000\nlife = 100\nflak = true", &[hostile("mark", [100.0, 0.0, 40_000.0], "")], "");
        !ticks(&sim.munition("laser", "life = 400").set(setting).run_to(150), "fired").is_empty()
    };
    assert!(!fires("weapons.flak_lead=true"));
    assert!(fires("weapons.flak_lead=false"));
}

#[test]
fn the_originals_tail_guns_never_fire() {
    let ships =
        [ship("bomber", "heron", [0.0; 3], ""), ship("mark", "dummy", [500.0, -900.0, -9000.0], "side = 'hostile'")];
    let hits = |setting: &str| range(&ships, "").set(setting).run_to(100).ship("mark").ticks_of("hit").len();
    assert_ne!(hits("weapons.tail_guns=true"), 0);
    assert_eq!(hits("weapons.tail_guns=false"), 0);
}

#[test]
fn a_missile_turret_tries_every_2000_ticks_and_fires_one_time_in_five() {
    let fired = ticks(&fort("per_rack = 6", &[hostile("mark", [100.0, 0.0, 9000.0], "")], "").run_to(180_000), "fired");
    assert!((9..=28).contains(&fired.len()), "{fired:?}");
    // Each sixth is followed by a reload.
    assert!(
        fired.iter().enumerate().all(|(count, tick)| (tick - 1200 * (count as u64 / 6)).is_multiple_of(2000)),
        "{fired:?}"
    );
}
