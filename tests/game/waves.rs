//! Waves, ships that come relative to another, and scatter.

use crate::range::*;

fn raiders(keys: &str) -> String {
    ship("red", "dummy", [0.0, 0.0, 50_000.0], &format!("side = 'hostile', {keys}"))
}

fn created(run: &Run) -> Vec<(u32, &str)> {
    run.texts("created", "ship")
}

const ALL_DEAD: &str = "trigger = [{ when = 'destroyed', who = 'red' }]";

#[test]
fn a_wave_comes_its_delay_after_the_survivors_are_down_to_the_threshold() {
    let script = "for n = 1, 6 do wait(100) destroy(`red{n}`) end";
    let keys = "count = 2, waves = 3, wave_threshold = 1, wave_delay = 40";
    let run = range_with(ALL_DEAD, &[gunner(""), raiders(keys)], script).run_to(800);
    assert_eq!(created(&run), [(140, "red3"), (140, "red4"), (340, "red5"), (340, "red6")]);
    let waves: Vec<_> = run.all("next_wave").map(|event| [event["wave"].as_u64(), event["left"].as_u64()]).collect();
    assert_eq!(waves, [[Some(2), Some(1)], [Some(3), Some(0)]]);
    assert_eq!(ticks(&run, "trigger"), [601]);
}

#[test]
fn waves_in_reserve_begin_with_create_and_can_be_called_off() {
    let script = "wait(100) create('red') wait(100) destroy('red') wait(100) stop_waves('red') destroy('red')";
    let run = range_with(ALL_DEAD, &[gunner(""), raiders("waves = 9, reserve = true")], script).run_to(600);
    assert_eq!(created(&run), [(100, "red1"), (200, "red2")]);
    assert_eq!(ticks(&run, "trigger"), [301]);
}

#[test]
fn each_further_seat_adds_to_each_wave() {
    for (seats, size) in [(1, "2"), (2, "3"), (3, "5")] {
        let ships = [gunner("player = true, count = 3"), raiders("count = 2, count_per_seat = 1.5, waves = 2")];
        let run = range(&ships, "log(count('red')) destroy('red') wait(10) log(count('red'))").seats(seats).run_to(20);
        assert_eq!(run.logged(), [size, size]);
    }
}

#[test]
fn each_wave_comes_ahead_of_where_the_player_is_then() {
    let ships = [gunner("player = true, heading = 90"), raiders("waves = 2, relative_to = 'players', heading = 180")];
    let run = range(&ships, "wait(8) move_by('gunner', 0, 7000, 0) destroy('red')").watch(&["red"]).run_to(20);
    assert_near(run.ship("red1").at(1).position, [50_000.0, 0.0, 0.0], 1e-6);
    assert_near(run.ship("red2").at(12).position, [50_000.0, 7000.0, 0.0], 1e-6);
    assert_near(run.ship("red2").at(12).forward, [-1.0, 0.0, 0.0], 1e-9);
}

#[test]
fn scattered_ships_are_turned_within_their_angles() {
    let run = range(&[raiders("count = 30, scatter_angles = [60, 0, 0]")], "").watch(&["red"]).run_to(1);
    let heading = |number: u32| {
        let [x, y, z] = run.ship(&format!("red{number}")).at(0).forward;
        assert!(y.abs() < 1e-9);
        x.atan2(z).to_degrees()
    };
    let headings: Vec<f64> = (1..=30).map(heading).collect();
    assert!(headings.iter().all(|heading| heading.abs() <= 60.0), "{headings:?}");
    assert!(headings.iter().any(|&heading| heading > 30.0) && headings.iter().any(|&heading| heading < -30.0));
}

/// The wall reaches 10,000 to each side, and the shot passes 15,000 from its middle.
#[test]
fn a_larger_ship_is_solid_at_its_new_size() {
    let is_stopped = |keys: &str| {
        let wall = ship("wall", "wall", [15_000.0, 0.0, 5000.0], keys);
        rounds(&fired(&[wall], "").run_to(100), 99, "position").is_empty()
    };
    assert!(!is_stopped("size = 1.4"));
    assert!(is_stopped("size = 1.6"));
    // Chance picks sizes from 0.8 to 3.2, so that one of twenty is all but sure to be large enough.
    assert!(is_stopped("size = 1.4, count = 20, spacing = [0, 0, 10], scatter_size = 2"));
    assert!(!is_stopped("size = 0.7, count = 20, spacing = [0, 0, 10], scatter_size = 2"));
}

#[test]
fn mistakes_are_refused_before_the_ships_are_due() {
    let mistakes = [
        ("reserve = true, relative_to = 'guner'", "did you mean \"gunner\""),
        ("waves = 2, respawn = 100", "cannot have `player` or `respawn`"),
        ("count = 60000, waves = 60000", "may have 65536 ships"),
    ];
    for (keys, message) in mistakes {
        range(&[gunner(""), raiders(keys)], "").try_to(1).exits(1).says(&[message]);
    }
}

#[test]
fn the_demonstration_sends_three_waves_and_is_won() {
    let run = Sim::shipped("demo-waves").flight_flags("--autopilot").run_to(30_000);
    assert_eq!(run.all("next_wave").count(), 2);
    assert_eq!(run.last["outcome"], "success");
}
