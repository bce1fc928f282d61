//! The orders that `SetAI` gives, against their descriptions.

use super::{
    commands::{flown, scene},
    install::*,
    mission::*,
    props::*,
};
use crate::support::*;

/// The orders that are simply one of Sortie's, whose own tests fly them. Each is aimed at the raider.
pub const NAMED: [(u32, &str); 8] = [
    (14, "formation"),
    (15, "patrol"),
    (120, "circle"),
    // These have nothing to run.
    (17, "stop"),
    (101, "stop"),
    (119, "stop"),
    (122, "stop"),
    (200, "stop"),
];

/// A flight group 2 of so many fighters, which are the ships from 5 on.
pub fn flock(count: usize, script: &str) -> (Sim, Vec<String>) {
    let names: Vec<String> = (0..count).map(|number| format!("F{number}")).collect();
    let mut mission = scene(&format!("g2 CreateFlightGroup {script}")).group("Flock");
    for (number, name) in (0..).zip(&names) {
        mission = mission.ship(name, FIGHTER, 2, [20_000.0 + 9000.0 * f64::from(number), 0.0, 0.0]);
    }
    (cubes(mission).watch(&["Flock"]), names)
}

/// Covers: SetAI, ClearAI, SetPatrolRoute
#[test]
fn an_order_goes_by_its_number_and_is_cleared() {
    let script: String = (5..).zip(NAMED).map(|(ship, (number, _))| format!("s{ship} {number} 1 s2 SetAI ")).collect();
    let (sim, names) = flock(NAMED.len(), &format!("{script} s1 g1 SetPatrolRoute 1 Wait g0 ClearAI"));
    let run = quietly(sim.watch(&["Wing"]), 201);
    for (ship, (number, order)) in names.iter().zip(NAMED) {
        assert_eq!(run.ship(ship).at(10).order.as_deref(), Some(order), "{number}");
    }
    assert_eq!(run.ship("Two").at(10).order.as_deref(), Some("patrol"));
    assert_eq!(["Two", "Player"].map(|ship| run.ship(ship).at(201).order.as_deref()), [None, Some("player")]);
}

/// Covers: order 34, order 121
#[test]
fn an_order_of_the_arenas_warns_once_and_ends_at_once() {
    let orders = [34, 121];
    let script: String = orders.map(|order| format!("s1 {order} 1 s2 SetAI ").repeat(3)).concat();
    let run = cubes(scene(&format!("{script} 1 =1"))).watch(&["Two"]).run_to(1);
    for order in orders {
        assert_eq!(run.output.stderr.matches(&format!("SetAI's order {order},")).count(), 1);
    }
    assert_eq!((run.logged(), run.ship("Two").at(1).order.as_deref()), (vec!["ok"], Some("stop")));
}

/// Covers: Fly, order 6, order 44
#[test]
fn a_ship_flies_at_its_speed_or_full_throttle_to_within_2000_and_goes_on_after_a_dead_stop() {
    let script = "s5 $48 80 Fly s6 6 1 $48 SetAI s7 $48 0 Fly s1 s3 0 Fly 4 Wait s7 44 1 $48 SetAI";
    let run = quietly(flock(3, script).0.watch(&["Two"]), 900);
    assert_near(["F0", "F1", "F2"].map(|ship| run.ship(ship).speed_at(900)), [80.0, TOP_SPEED, TOP_SPEED], 1.0);
    assert!(run.ship("F2").speed_at(499) > 300.0 && run.ship("F2").speed_at(501) < 110.0);
    let ended = (0..900).find(|&tick| run.ship("Two").at(tick).order.as_deref() == Some("stop")).unwrap();
    assert_near([run.ship("Two").at(ended).position[2]], [28_000.0], TOP_SPEED);
}

/// Covers: order 1, order 18, order 22, order 23, order 24
#[test]
fn aimless_and_turning_ships_have_the_throttles_and_inputs_that_are_described() {
    let script = "s5 1 1 $48 SetAI s6 18 1 $48 SetAI s7 22 1 $48 SetAI s8 23 1 $48 SetAI s9 24 1 $48 SetAI";
    let run = quietly(flock(5, script).0, 300);
    assert!((0.4..=0.7001).contains(&run.ship("F0").at(300).throttle));
    assert_near(run.ship("F1").at(300).steering, [0.0, 0.1, 0.0], 1e-6);
    for (ship, most) in [("F2", 0.4), ("F3", 0.6), ("F4", 1.0)] {
        let state = run.ship(ship).at(300);
        assert!(state.throttle == 0.0 && state.steering.iter().all(|input| (0.1..=most).contains(input)), "{state:?}");
    }
}

/// Covers: order 9, order 27, DestroyFlightGroup
#[test]
fn a_formation_is_abreast_and_an_escort_only_follows_until_its_ward_is_gone() {
    let script = "s1 1 SetShipAvoidance s1 $48 100 Fly s5 9 1 s1 SetAI q0 27 1 s1 SetAI s2 s3 SnapToPoint s2 $48 150 Fly \
        29 Wait g0 DestroyFlightGroup";
    let mut mission = scene(&format!("g2 CreateFlightGroup {script}")).group("Flock");
    for number in 0..4 {
        mission = mission.ship(&format!("F{number}"), FIGHTER, 2, [-9000.0 + 9000.0 * f64::from(number), 0.0, -9000.0]);
    }
    let mission = mission.squad(&[(9, 0xFF), (10, 0xFF), (11, 0xFF)]);
    let run = quietly(cubes(mission).watch(&["Flock", "Two"]), 3010);
    let leader = run.ship("Two").at(2999);
    for (ship, right) in [("F1", -3000.0), ("F2", 3000.0), ("F3", -6000.0)] {
        assert_near(leader.sees(run.ship(ship).at(2999).position), [right, 0.0, 0.0], 700.0);
    }
    assert!((1..3000).all(|tick| run.ship("F0").at(tick).order.as_deref() == Some("sl_escort")));
    assert!(distance(leader.position, run.ship("F0").at(2999).position) < 10_000.0);
    assert_eq!(["F0", "F1"].map(|ship| run.ship(ship).at(3010).order.as_deref()), [Some("stop"); 2]);
}

/// Covers: order 11, order 106
#[test]
fn a_fight_ends_with_its_target_and_hunts_nobody_else() {
    let run = flown("s2 105 1 s1 SetAI 1 Wait s1 11 1 $48 SetAI 0 Wait s2 106 1 $48 SetAI", 510);
    assert_eq!([150, 250].map(|tick| run.ship("Raider").at(tick).order.as_deref()), [Some("fight"), Some("stop")]);
    assert_eq!(run.ship("Two").ticks_of("destroyed"), [200]);
    assert_near([f64::from(run.ship("Raider").ticks_of("exploded")[0])], [300.0 + 200.0], 2.0);
}

/// Covers: order 19, order 40, order 4, condition 0x09
#[test]
fn ships_jump_in_on_their_target_and_then_left_and_right_of_it() {
    let arrivals = |order: u32| {
        let mut mission = scene(&format!("g2 CreateFlightGroup g2 {order} 1 s3 SetAI")).group("Flock");
        mission = mission.on(9, 1, &[], "'in PrintDebugMessage");
        for number in 0..3 {
            mission = mission.ship(&format!("F{number}"), FIGHTER, 2, [1e5 * f64::from(number + 1), 0.0, 0.0]);
        }
        let run = quietly(cubes(mission).watch(&["Flock"]), 600);
        assert_near(["F0", "F1", "F2"].map(|ship| run.ship(ship).at(250).position[0]), [5000.0, 2000.0, 8000.0], 1.0);
        assert_eq!(run.logged(), ["in"; 3]);
        run.texts("log", "text")[0].0
    };
    assert_eq!(arrivals(40) - arrivals(19), 200);
    arrivals(4);
}

/// Covers: order 20, order 41, order 5, DisableObject, WaitForJumpOrLaunch
#[test]
fn a_ship_that_goes_nowhere_or_to_itself_is_disabled_and_only_comes_back_once_enabled() {
    let script = "s5 20 1 $48 SetAI s6 41 1 s6 SetAI s7 5 1 s7 SetAI g2 WaitForJumpOrLaunch 0 Wait \
        g2 19 1 s3 SetAI g2 WaitForJumpOrLaunch 4 Wait g2 0 DisableObject";
    let (sim, names) = flock(3, script);
    let run = quietly(sim, 1700);
    for name in &names {
        let ship = run.ship(name);
        assert!(ship.at(1000).position[1] > 9e6 && !ship.at(1000).collides, "{name}");
        assert_eq!(ship.ticks_of("jumped_in"), [1100], "{name}");
        assert!(ship.at(1700).position[1].abs() < 1e4 && ship.at(1700).collides);
    }
}

/// Covers: order 2, order 3, DisableMissiles, StartMissileCam
#[test]
fn a_missile_comes_off_its_rack_unless_missiles_are_disabled_and_the_camera_follows_it() {
    let script = "s1 3 1 s2 SetAI g0 1 DisableMissiles s1 2 1 s2 SetAI s1 0 DisableMissiles s1 2 1 s2 SetAI 1 Wait s1 StartMissileCam";
    let sim = cubes(scene(script)).inputs("10 launch_missile 1").watch(&["Wing", "@camera"]);
    let run = quietly(sim, 210);
    // It has no Jack Hammers.
    assert_eq!(run.texts("fired", "ship"), [(0, "Two")]);
    let count = |ship: &str| run.ship(ship).at(210).racks.iter().sum::<u32>();
    assert_eq!(count("Player") - count("Two"), 1);
    assert!(run.all("camera").last().unwrap()["position"][2].as_f64().unwrap() > 5000.0);
}

/// Covers: order 16, Cloak, condition 0x10, condition 0x11
#[test]
fn a_cloak_is_toggled_and_each_change_is_raised() {
    let mission = alone().ship("Two", FIGHTER, 0, [9000.0, 0.0, 0.0]).on(0x10, 1, &[], "'on PrintDebugMessage").on(
        0x11,
        1,
        &[],
        "'off PrintDebugMessage",
    );
    let run = quietly(cubes(mission.part(0, "g0 CreateFlightGroup s1 1 Cloak 2 Wait s1 16 1 $48 SetAI")), 700);
    assert_eq!(run.logged(), ["on", "off"]);
}

/// Covers: order 30, order 108, order 118, order 21, order 107, condition 0x07
#[test]
fn a_pilot_who_is_ordered_out_ejects_and_is_scooped_up_by_their_ships_name() {
    for (eject, scoop) in [(30, 107), (108, 21)] {
        let mission = alone()
            .ship("Nanny", FIGHTER, 0, [50_000.0, 0.0, 0.0])
            .on(7, 0, &[], "$30 $00 s2 $02 =1 s0 118 1 $48 SetAI")
            .group("Them")
            .ship("Ace", ENEMY, 1, [50_000.0, 0.0, 9000.0]);
        let script =
            format!("g0 CreateFlightGroup g1 CreateFlightGroup s2 {eject} 1 $48 SetAI 2 Wait s1 {scoop} 1 g1 SetAI");
        let run = quietly(cubes(mission.part(0, &script)), 1500);
        assert_near([f64::from(run.ship("Ace").ticks_of("ejected")[0])], [200.0], 2.0);
        assert_eq!((run.logged(), run.ship("Player").ticks_of("doomed").len()), (vec!["ok"], 1));
    }
}

/// Covers: order 43
#[test]
fn the_huge_explosion_destroys_ships_within_250000_after_1500_ticks_but_no_player() {
    let run = flown("s3 43 1 $48 SetAI", 1510);
    assert_eq!(run.texts("destroyed", "ship"), [(1500, "Two")]);
}

#[test]
fn the_huge_explosions_light_is_an_improvement() {
    let picture = |assignment: &str| {
        let mission = scene("s3 43 1 $48 SetAI").ship("Hull", CRUISER, 0, [0.0, 4000.0, 9000.0]);
        cubes(mission).flags("--profile low").set(assignment).picture(20)
    };
    assert!(picture("effects.fine_super_explosion=true") != picture("effects.fine_super_explosion=false"));
}

/// Covers: order 114, order 100
#[test]
fn a_disrupted_ship_drifts_and_a_player_gets_their_controls_back() {
    let run = flown("s1 $48 0 Fly s1 114 1 $48 SetAI", 201);
    assert!(run.ship("Two").speed_at(200) <= run.ship("Two").speed_at(4));
    let script = "s0 c0 9 $48 MovingShipBackupCurve 1 Wait s0 100 1 $48 SetAI";
    let run = quietly(cubes(with_path(script, 4)).watch(&["Player"]), 201);
    let orders = [199, 201].map(|tick| run.ship("Player").at(tick).order.as_deref());
    assert_eq!(orders, [Some("follow_curve_back"), Some("player")]);
}

/// Covers: order 8, order 104, order 117, SetupLaunch, StartLaunch, FriendlyFire, condition 0x02
#[test]
fn a_player_is_launched_and_then_landed_or_sent_home() {
    let ending = |launch: &str, then: &str| {
        let mission = alone().on(2, 0, &[], then).group("Home").ship("Carrier", RELIANT, 1, [0.0; 3]);
        let script = format!("g1 CreateFlightGroup g0 CreateFlightGroup {launch} g0 StartLaunch");
        quietly(cubes(mission.part(0, &script)), 5000).texts("retail_ending", "ending")[0].1.to_owned()
    };
    assert_eq!(ending("s0 104 1 s1 SetAI", "s0 8 1 s1 SetAI"), "landed");
    assert_eq!(ending("g0 s1 1 SetupLaunch", "FriendlyFire"), "recalled");
    assert_eq!(ending("g0 s1 1 SetupLaunch", "s0 117 1 $48 SetAI"), "recalled");
}

/// A curve from Near (3) to a point 30,000 on (5), a second from there to a point 60,000 to the right (6), and a
/// mark half way along the second.
pub fn with_path(script: &str, condition: u8) -> Mission {
    let log = |text: &str| format!("'{text} PrintDebugMessage");
    scene(script)
        .ship("Bend", 0x3E4, NO_GROUP, [5000.0, 0.0, 60_000.0])
        .on(condition, 1, &[], &log("bend"))
        .ship("End", 0x3E4, NO_GROUP, [65_000.0, 0.0, 60_000.0])
        .on(condition, 1, &[], &log("end"))
        .ship("Mark", 0x3E3, NO_GROUP, [0.0; 3])
        .with(0x40, &[1, 0])
        .with(0x44, &0.5_f32.to_le_bytes())
        .on(condition, 1, &[], &log("mark"))
        .curve(3, 5)
        .curve(5, 6)
}

/// Covers: ShipFollowCurve, condition 0x04
#[test]
fn a_path_shares_its_time_by_length_and_raises_each_end_and_mark_as_it_is_passed() {
    let run = quietly(cubes(with_path("s1 c0 9 ShipFollowCurve", 4)).watch(&["Two"]), 1500);
    let began = run.ship("Two").ticks_of("passed_point")[0];
    assert_eq!(run.texts("log", "text"), [(began + 301, "bend"), (began + 601, "mark"), (began + 901, "end")]);
    assert_near(run.ship("Two").at(began + 600).position, [35_000.0, 0.0, 60_000.0], 500.0);
}

/// Covers: MovingShipFollowCurve, MovingShipBackupCurve
#[test]
fn a_path_moves_as_far_as_its_carrier_has_and_backwards_raises_nothing() {
    let moved = "s2 s4 SnapToPoint s4 s2 PositionRelative";
    let offset = 5e6 - 900_000.0;
    let flown = |command: &str, start: &str| {
        let script = format!("{moved} s1 {start} SnapToPoint s1 s2 PositionRelative s1 c0 9 s2 {command}");
        quietly(cubes(with_path(&script, 4)).watch(&["Two"]), 904)
    };
    let forwards = flown("MovingShipFollowCurve", "s3");
    assert_near(forwards.ship("Two").at(900).position, [65_000.0, 0.0, 60_000.0 + offset], 500.0);
    let backwards = flown("MovingShipBackupCurve", "s6");
    assert_near(backwards.ship("Two").at(900).position, [5000.0, 0.0, 30_000.0 + offset], 500.0);
    assert_eq!((forwards.logged().len(), backwards.logged().len()), (3, 0));
}

#[test]
fn a_marker_flies_and_rides_as_a_ship_would() {
    let run = flown("s3 $48 100 Fly s4 13 1 s3 SetAI 3 Wait s1 s3 SnapToPoint s2 s4 SnapToPoint", 400);
    assert_near(["Two", "Raider"].map(|ship| run.ship(ship).at(400).position[2]), [40_000.0, 5e6 + 10_000.0], 30.0);
}
