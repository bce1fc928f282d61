//! How the orders of a retail ship take turns, and those that look for something to do.

use super::{
    commands::{flown, scene},
    install::*,
    mission::*,
    orders::{flock, with_path},
    props::*,
};
use crate::support::*;

const ONCE: u8 = 0;

fn order_at<'a>(run: &'a Run, ship: &'a str, tick: u32) -> &'a str {
    run.ship(ship).at(tick).order.as_deref().unwrap_or_default()
}

#[test]
fn a_ship_flies_to_its_point_before_the_explosion_that_it_was_ordered_first() {
    let run = flown("s1 11 1 $48 SetAI s1 s3 0 Fly", 900);
    let lost = run.ship("Two").ticks_of("destroyed")[0];
    assert_near([run.ship("Two").at(lost).position[2]], [30_000.0 - 2000.0], TOP_SPEED);
}

#[test]
fn a_new_order_gives_way_and_one_that_is_given_in_mid_jump_waits_for_the_end() {
    assert_eq!(order_at(&flown("s1 19 1 s3 SetAI s1 18 1 $48 SetAI", 10), "Two", 10), "sl_rotate");
    // A jump in takes 20 ticks and then 333.
    for (order, after) in [("s1 18 1 $48 SetAI", "sl_rotate"), ("s1 ClearAI", "")] {
        let run = flown(&format!("s1 19 1 s3 SetAI 1 Wait {order}"), 360);
        assert_eq!([350, 360].map(|tick| order_at(&run, "Two", tick)), ["jump_in", after]);
    }
}

#[test]
fn a_second_speed_or_path_takes_the_place_of_the_first() {
    let speeds: String = (1..=30).map(|speed| format!("s1 $48 {speed} Fly ")).collect();
    assert_near([flown(&speeds, 900).ship("Two").speed_at(900)], [30.0], 1.0);
    let run = quietly(cubes(with_path("s1 c1 9 ShipFollowCurve s1 c0 1 ShipFollowCurve", 4)).watch(&["Two"]), 700);
    assert_eq!(order_at(&run, "Two", 700), "stop");
}

#[test]
fn a_player_refuses_the_orders_that_are_not_for_players_and_takes_no_number() {
    let script = "s0 2 1 s2 SetAI s0 16 1 $48 SetAI s0 13 1 s2 SetAI s0 c0 9 ShipFollowCurve g0 27 1 s2 SetAI \
        s2 s3 SnapToPoint";
    let run = quietly(cubes(with_path(script, 4)).watch(&["Wing"]), 2000);
    assert_eq!(order_at(&run, "Player", 1), "player");
    assert_eq!(run.all("fired").count() + run.all("device_switched").count(), 0);
    // The first place is 3,000 to the leader's left.
    assert_near([run.ship("Two").at(2000).position[0]], [5000.0 - 3000.0], 2000.0);
}

#[test]
fn the_wing_jumps_with_the_player_in_rows_and_all_arrive_together() {
    let mut mission = alone();
    for number in 1..4 {
        let at = [40_000.0 * f64::from(number), 0.0, 0.0];
        mission = mission.ship(&format!("W{number}"), FIGHTER, 0, at).with(0x2E, &180_u16.to_le_bytes());
    }
    let mission = mission.ship("Far", 999, NO_GROUP, [0.0, 0.0, 5e6]).part(0, "g0 CreateFlightGroup g0 20 1 s4 SetAI");
    let run = quietly(cubes(mission).watch(&["Wing"]), 600);
    let rows = [("Player", 0.0, -3000.0), ("W1", -3000.0, -6000.0), ("W2", 3000.0, -6000.0), ("W3", -6000.0, -9000.0)];
    for (ship, right, ahead) in rows {
        assert_near(run.ship(ship).at(1).position, [right, 0.0, ahead], 200.0);
        assert_eq!(run.ship(ship).ticks_of("jumped_in"), [run.ship("Player").ticks_of("jumped_in")[0]]);
    }
}

#[test]
fn a_jump_leaves_a_ship_as_targetable_as_it_was() {
    let run = flown("s1 0 SetTargetable s1 19 1 s3 SetAI s2 19 1 s4 SetAI", 400);
    for tick in [100, 400] {
        assert_eq!(["Two", "Raider"].map(|ship| run.ship(ship).at(tick).targetable), [false, true]);
    }
}

#[test]
fn a_ship_that_is_to_leave_after_its_path_does_jump() {
    let run = quietly(cubes(with_path("s1 20 1 $48 SetAI s1 c0 1 ShipFollowCurve", 4)).watch(&["Two"]), 1400);
    assert_eq!(run.ship("Two").ticks_of("jumped_out").len(), 1);
    assert!(run.ship("Two").at(1400).position[1] > 9e6);
}

#[test]
fn a_ship_that_is_held_on_its_path_still_reaches_the_end() {
    for ticks in 0..4 {
        let hold = format!("s3 s3 9 $48 s1 StartDirectorCam {} StopDirectorCam", "MultiPlayerSync ".repeat(ticks));
        let script = format!("s1 s3 SnapToPoint s1 c0 3 ShipFollowCurve 1 Wait MultiPlayerSync {hold}");
        assert_eq!(quietly(cubes(with_path(&script, 4)), 400).logged(), ["bend", "mark", "end"], "{ticks}");
    }
}

#[test]
fn a_path_stays_where_its_carrier_had_put_it_as_the_order_began() {
    let script = "s2 $48 0 Fly s1 s3 SnapToPoint s1 c0 9 s2 MovingShipFollowCurve";
    let run = quietly(cubes(with_path(script, 4)).watch(&["Two"]), 904);
    assert_near(run.ship("Two").at(900).position, [65_000.0, 0.0, 60_000.0], 500.0);
}

/// Covers: order 10, order 120
#[test]
fn two_fighters_take_on_a_target_that_is_made_after_their_order_and_the_third_mills_50000_off() {
    let mut mission = alone().group("Prey").ship("Prey", ENEMY, 1, [0.0, 0.0, 300_000.0]).group("Flock");
    for number in 0..3 {
        mission = mission.ship(&format!("F{number}"), FIGHTER, 2, [9000.0 * f64::from(number), 0.0, 250_000.0]);
    }
    let script = "g0 CreateFlightGroup g2 CreateFlightGroup g2 10 1 g1 SetAI g1 CreateFlightGroup \
        g1 2 SetInvulnerability g1 1 DoNotDisturb 6 Wait g1 1 DisableObject";
    let run = quietly(cubes(mission.part(0, script)).watch(&["Flock"]), 1210);
    let orders = |tick: u32| ["F0", "F1", "F2"].map(|ship| order_at(&run, ship, tick));
    assert_eq!([orders(10), orders(690)], [["fight", "fight", "circle"]; 2]);
    assert_near([distance(run.ship("F2").at(690).position, [0.0, 0.0, 300_000.0])], [50_000.0], 5000.0);
    // With nothing left of their target, they hunt nobody else.
    assert_eq!(orders(1210), ["stop"; 3]);
}

#[test]
fn a_hurt_fighter_turns_on_its_attacker_unless_it_is_not_to_be_disturbed_or_is_escorting() {
    let turns = |script: &str| {
        let mission = alone().ship("Raider", ENEMY, 0, [0.0, 0.0, 6000.0]);
        let script = format!("g0 CreateFlightGroup s1 2 SetInvulnerability s1 1 DisableEngines s0 900 Fire {script}");
        let run = quietly(cubes(mission.part(0, &script)).watch(&["Raider"]), 900);
        order_at(&run, "Raider", 900) == "fight"
    };
    assert_eq!(
        ["", "s1 1 DoNotDisturb", "s1 9 1 s0 SetAI", "s1 32 1 s0 SetAI"].map(turns),
        [true, false, false, false]
    );
}

#[test]
fn a_ship_scoops_up_each_of_a_group_that_are_no_escape_pods() {
    let mission = alone()
        .ship("Tug", FIGHTER, 0, [50_000.0, 0.0, 0.0])
        .on(7, 1, &[], "'scooped PrintDebugMessage")
        .group("Boxes")
        .ship("Far box", FIGHTER, 1, [50_000.0, 0.0, 12_000.0])
        .ship("Near box", FIGHTER, 1, [50_000.0, 0.0, 5000.0]);
    let run = quietly(cubes(mission.part(0, "g0 CreateFlightGroup s1 21 1 g1 SetAI g1 CreateFlightGroup")), 1200);
    let pods: Vec<&str> = run.texts("scooped", "pod").into_iter().map(|(_, pod)| pod).collect();
    assert_eq!((pods, run.logged().len()), (vec!["Near box", "Far box"], 2));
}

#[test]
fn a_capital_ship_flies_to_within_2000_and_so_reaches_its_waypoint() {
    // Its radius is over 15,000.
    let mission = alone()
        .ship("Carrier", RELIANT, 0, [1e6, 0.0, 0.0])
        .ship("Waypoint", WAYPOINT, 0, [1e6, 0.0, 16_000.0])
        .on(4, ONCE, &[], "'reached PrintDebugMessage");
    let run = quietly(cubes(mission.part(0, "g0 CreateFlightGroup s1 s2 0 Fly")), 2000);
    assert_eq!(run.logged(), ["reached"]);
}

/// Covers: order 102
#[test]
fn a_ship_pitches_away_from_a_target_in_its_way_and_otherwise_flies_on_for_50_ticks() {
    let clear = flown("s1 102 1 s2 SetAI", 60);
    assert_eq!([48, 56].map(|tick| order_at(&clear, "Two", tick)), ["sl_avoid", "stop"]);
    let run = flown("s2 s3 SnapToPoint s1 1 SetShipAvoidance s1 $48 0 Fly 1 Wait s1 102 1 s2 SetAI", 204);
    let state = run.ship("Two").at(204);
    assert_eq!((state.steering[0].abs(), state.throttle), (1.0, 0.5));
}

/// Covers: order 7, order 13, order 32, order 45
#[test]
fn ships_flee_at_half_throttle_ride_match_speed_and_back_up() {
    let script =
        "s1 1 SetShipAvoidance s1 $48 100 Fly s5 7 1 s0 SetAI s6 13 1 s1 SetAI s7 32 1 s1 SetAI s8 45 1 $48 SetAI";
    let run = quietly(flock(4, script).0.watch(&["Two"]), 1500);
    let [fleeing, riding, backing, leader] = ["F0", "F1", "F3", "Two"].map(|ship| run.ship(ship).at(1500));
    assert!(fleeing.throttle == 0.5 && fleeing.position[0] > 50_000.0);
    assert_near(leader.sees(riding.position), [29_000.0 - 5000.0, 0.0, 0.0], 101.0);
    assert_near([run.ship("F2").speed_at(1500)], [100.0], 1.0);
    assert!(backing.throttle == -0.5 && backing.velocity[2] < 0.0);
}

/// Covers: order 0, order 105, order 113
#[test]
fn ships_stop_and_fight_and_go_for_a_pilot() {
    let stopped = flown("s1 $48 0 Fly 1 Wait s1 0 1 $48 SetAI", 204);
    assert_eq!([196, 204].map(|tick| stopped.ship("Two").at(tick).throttle), [1.0, 0.0]);
    for (order, event) in [(105, "fired"), (113, "collided")] {
        let run = flown(&format!("s2 s3 SnapToPoint s1 {order} 1 s2 SetAI"), 900);
        assert!(run.all(event).count() > 0, "{order}");
    }
}

/// Covers: order 115, order 116
#[test]
fn a_lurch_rolls_at_a_hundredth_for_200_ticks_and_is_over_after_500() {
    let heel = |order: u32| {
        let mission = scene(&format!("s5 {order} 1 $48 SetAI")).ship("Hull", CRUISER, 0, [0.0, 0.0, 100_000.0]);
        let run = quietly(cubes(mission).watch(&["Hull"]), 510);
        assert_near([f64::from(run.ship("Hull").ticks_of("lurched")[0])], [500.0], 4.0);
        run.ship("Hull").at(200).forward[0]
    };
    // It yaws at 0.006 a step, less what its inertia holds back.
    assert_near([115, 116].map(heel), [-0.3, 0.3], 0.04);
}
