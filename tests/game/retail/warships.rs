//! What scripts do to big ships, and what they hear of them.

use super::{commands::scene, install::*, mission::*, props::*};
use crate::support::*;

const ONCE: u8 = 0;
const ALWAYS: u8 = 1;
const SHOT_AT: u8 = 0;
const DESTROYED: u8 = 1;
const TORPEDO: usize = 0x4A;
const YAMATO: usize = 0x0D;
const MAKE: &str = "g0 CreateFlightGroup";

fn log(text: &str) -> String {
    format!("'{text} PrintDebugMessage")
}

/// A friendly warship (5), which logs its loss and that of its hull (0) and its engine (1).
fn warship(script: &str) -> Mission {
    scene(&format!("s5 0 SetHostile s5 1 DisableGuns {script}"))
        .ship("Warship", WARSHIP, 0, [0.0, 0.0, 100_000.0])
        .on(DESTROYED, ONCE, &[], &log("ship"))
        .on(DESTROYED, ONCE, &[(0x15, &[0])], &log("hull"))
        .on(DESTROYED, ONCE, &[(0x15, &[1])], &log("engine"))
}

/// Covers: order 11
#[test]
fn an_explosion_takes_the_component_that_it_is_aimed_at_or_else_the_hull_however_invulnerable() {
    let lost = |order: &str| {
        let run = quietly(with_props(warship(&format!("s5 2 SetInvulnerability {order} SetAI"))), 4);
        run.logged().join(" ")
    };
    let orders = ["s5 11 1 s5.1", "s5.1 11 1 $48", "s5 11 1 s5.0", "s5.1 1 DisableObject s5 11 1 s5.1"];
    assert_eq!(orders.map(lost), ["engine", "ship hull", "ship hull", ""]);
}

/// Covers: order 103
#[test]
fn a_torpedo_makes_for_its_component_is_named_as_the_attacker_and_passes_its_blow_on_to_the_hull() {
    for order in [103, 10] {
        // From the side, a torpedo that made for the ship would strike the hull, and leave the engine.
        let mission =
            warship(&format!("s7 s6 0 SetupLaunch s7 StartLaunch s7 WaitForJumpOrLaunch s7 {order} 1 s5.1 SetAI"))
                .on(SHOT_AT, ONCE, &[(0x1C, &[7, 0, 0, 0])], &log("torpedoed"))
                .ship("Bomber", KAMOV, 0, [-9000.0, 0.0, 90_000.0])
                .with(0x2E, &60_u16.to_le_bytes())
                .ship("Fish", TORPEDO, 0, [0.0; 3]);
        let run = quietly(with_props(mission), 2000);
        // The engine has 300 of armour, and the hull 2,000.
        assert_eq!(run.logged(), ["engine", "torpedoed", "ship", "hull"], "{order}");
    }
}

#[test]
fn an_attack_on_a_component_ends_with_it() {
    let run = quietly(with_props(warship("s2 10 1 s5.1 SetAI 1 Wait s5 11 1 s5.1 SetAI")).watch(&["Raider"]), 210);
    assert_eq!([190, 210].map(|tick| run.ship("Raider").at(tick).order.as_deref()), [Some("fight"), Some("stop")]);
}

/// Covers: condition 0x1C, condition 0x1D
#[test]
fn a_player_goes_inside_through_the_front_of_a_threshold_and_outside_through_its_back() {
    let raised = |right: f64, yaw: u16| {
        let mission = alone()
            .on(0x1C, ALWAYS, &[], &log("inside"))
            .on(0x1D, ALWAYS, &[], &log("outside"))
            .ship("Stalag", STALAG, 0, [right, 0.0, 10_000.0])
            .with(0x2E, &yaw.to_le_bytes());
        let sim = with_props(mission.part(0, MAKE)).inputs("1 throttle_full 1");
        quietly(sim, 400).logged().join(" ")
    };
    assert_eq!([raised(0.0, 0), raised(0.0, 180), raised(9000.0, 0)], ["inside", "outside", ""]);
}

/// Covers: order 36, order 37, order 38
#[test]
fn the_breakaway_appears_4000_ahead_of_the_boridins_section_and_stops_to_project() {
    let mission = alone().ship("Boridin", BORIDIN, 0, [0.0, 0.0, 500_000.0]).with(0x2E, &90_u16.to_le_bytes()).ship(
        "Breakaway",
        BREAKAWAY,
        0,
        [9e6, 0.0, 0.0],
    );
    let script = format!("{MAKE} s1 36 1 $48 SetAI 1 Wait s2 $48 0 Fly s2 37 1 $48 SetAI 0 Wait s2 38 1 $48 SetAI");
    let run = quietly(with_props(mission.part(0, &script)).watch(&["Breakaway"]), 304);
    let breakaway = run.ship("Breakaway");
    assert_near(breakaway.at(1).position, [SECTION_AHEAD + 4000.0, 0.0, 500_000.0], 1.0);
    assert_near(breakaway.at(1).forward, [1.0, 0.0, 0.0], 1e-6);
    assert_eq!([296, 304].map(|tick| breakaway.at(tick).throttle), [1.0, 0.0]);
}

#[test]
fn a_yamato_that_comes_after_the_reliant_has_gone_can_be_landed_on() {
    let leave = format!("g1 DestroyFlightGroup 1 Wait g2 CreateFlightGroup {}", set(10, 1));
    let mission = alone()
        .with(0x28, &[RELIANT as u8, 0, 0, 1])
        .on(2, ONCE, &[], &leave)
        .group("Old")
        .ship("Reliant", RELIANT, 1, [0.0; 3])
        .group("New")
        .ship("Yamato", YAMATO, 2, [0.0, 0.0, 900_000.0]);
    let sim = cubes(mission.part(0, &format!("g1 CreateFlightGroup {MAKE} g0 StartLaunch")));
    let run = quietly(sim.inputs("2000 request_landing 1"), 2010);
    assert_eq!(run.texts("landing_requested", "carrier"), [(2000, "Yamato")]);
}

#[test]
fn in_mission_25_the_missile_key_launches_the_torpedo_that_waits_on_the_players_kamov() {
    let mission = Mission::default()
        .wing("Wing")
        .ship("Player", FIGHTER, 0, [0.0; 3])
        .group("Load")
        .ship("Fish", TORPEDO, 1, [0.0; 3])
        .with(0x28, &[FIGHTER as u8, 0, 0, 0])
        .on(2, ONCE, &[], &log("away"));
    let sim = numbered(25, mission.part(0, &format!("{MAKE} g1 CreateFlightGroup"))).inputs("500 launch_missile 1");
    let run = quietly(sim, 1000);
    assert_eq!((run.ship("Fish").ticks_of("launch_started"), run.logged()), (vec![500], vec!["away"]));
}

#[test]
fn in_mission_8_the_advanced_gates_tunnel_is_wider() {
    let picture = |number: u32, gate: usize| {
        let mission = alone().ship("Gate", gate, 0, [0.0, 0.0, 90_000.0]).with(0x2E, &180_u16.to_le_bytes());
        frame(&numbered(number, mission.part(0, MAKE)).flags("--profile low"), 4)
    };
    let middle = [0.25, 0.2, 0.75, 0.8];
    let change = |gate: usize| changed(&picture(8, gate), &picture(9, gate), middle);
    assert!(change(ADVANCED_GATE) > 100 && change(PROTOTYPE_GATE) == 0);
}

#[test]
fn an_ordered_shot_destroys_an_invulnerable_big_ship_and_the_victorious_at_any_range() {
    let is_destroyed = |kind: usize, range: f64| {
        let mission = alone().ship("Base", ROGUE_BASE, 0, [1e6, 2000.0, 0.0]).ship("Prey", kind, 0, [1e6, 0.0, range]);
        let script = format!("{MAKE} s2 2 SetInvulnerability s2 0 SetTargetable s1 110 1 s2 SetAI");
        quietly(with_props(mission.part(0, &script)), 1200).ship("Prey").ticks_of("destroyed").len() == 1
    };
    let shots = [(CRUISER, 100_000.0), (FIGHTER, 100_000.0), (CRUISER, 200_000.0), (VICTORIOUS, 200_000.0)];
    assert_eq!(shots.map(|(kind, range)| is_destroyed(kind, range)), [true, false, false, true]);
}

#[test]
fn in_mission_28_a_cannon_cannot_hold_a_player_within_110000() {
    let is_killed = |number: u32, range: f64| {
        let mission = alone().ship("Base", ROGUE_BASE, 0, [0.0, 2000.0, -range]);
        let run = numbered(number, mission.part(0, &format!("{MAKE} s1 110 1 s0 SetAI"))).run_to(1300);
        run.all("destroyed").count() > 0
    };
    assert_eq!([is_killed(27, 100_000.0), is_killed(28, 100_000.0), is_killed(28, 120_000.0)], [true, false, true]);
}

#[test]
fn in_mission_28_a_missile_turret_tries_each_1000_ticks_and_elsewhere_each_2000() {
    let waits = |number: u32| {
        let mission = alone().ship("Battery", MISSILE_BATTERY, 0, [0.0, 0.0, 500_000.0]).ship(
            "Mark",
            FIGHTER,
            0,
            [0.0, -15_000.0, 520_000.0],
        );
        let script = format!("{MAKE} s1 1 SetHostile s2 4 SetInvulnerability");
        let fired = quietly(numbered(number, mission.part(0, &script)), 40_000).ship("Battery").ticks_of("fired");
        assert!(fired.len() > 1, "{fired:?}");
        fired.windows(2).map(|pair| (pair[1] - pair[0] + 500) / 1000).collect::<Vec<_>>()
    };
    assert!(waits(27).iter().all(|thousands| thousands % 2 == 0));
    assert!(waits(28).iter().any(|thousands| thousands % 2 == 1));
}
