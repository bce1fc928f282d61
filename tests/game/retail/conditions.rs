//! The conditions of triggers that no test of an order or a command raises.

use super::{install::*, mission::*, props::*};

const ALWAYS: u8 = 1;
const MAKE: &str = "g0 CreateFlightGroup";
const LOG: &str = "'fired PrintDebugMessage";

/// Covers: condition 0x0C
#[test]
fn a_hoop_is_flown_through_from_behind_and_within_half_its_height() {
    let count = |from: [f64; 3], yaw: u16| {
        let mission = alone()
            .ship("Hoop", HOOP, 0, [0.0, 0.0, 50_000.0])
            .on(0x0C, ALWAYS, &[], LOG)
            .ship("Cadet", FIGHTER, 0, from)
            .with(0x2E, &yaw.to_le_bytes());
        let script = format!("{MAKE} s2 1 SetShipAvoidance s2 $48 0 Fly");
        with_props(mission.part(0, &script)).run_to(300).logged().len()
    };
    let flights = [([2000.0, 0.0, 40_000.0], 0), ([4000.0, 0.0, 40_000.0], 0), ([2000.0, 0.0, 60_000.0], 180)];
    assert_eq!(flights.map(|(from, yaw)| count(from, yaw)), [1, 0, 0]);
}

/// Covers: condition 0x0B, condition 0x08, WhenPlayerLastJumped
#[test]
fn the_jump_key_takes_a_ready_warp_or_jump_once_from_any_seat() {
    let mission = alone()
        .on(0x0B, ALWAYS, &[], &format!("'warp PrintDebugMessage 2 Wait WhenPlayerLastJumped $4c =3 {}", set(0, 1)))
        .on(0x08, ALWAYS, &[], "'jump PrintDebugMessage")
        .ship("Two", FIGHTER, 0, [9000.0, 0.0, 0.0]);
    let sim = cubes(mission.part(0, &format!("{MAKE} {}", set(1, 1)))).seats(2);
    let run = quietly(sim.seat_inputs(&["60 jump 1\n61 jump 0\n400 jump 1", "50 jump 1"]), 410);
    assert_eq!((run.logged(), run.all("jump_requested").count()), (vec!["warp", "ok", "jump"], 2));
}

/// Covers: condition 0x05, condition 0x06, SetTriggerState, SetAnyTriggerState
#[test]
fn a_proximity_trigger_looks_each_second_so_many_radii_while_it_is_armed() {
    // The cubes' radius is 866.
    let within = |radii: u8| [radii, 0, 0, 0];
    let mission = alone()
        .on(5, ALWAYS, &[], "'close PrintDebugMessage")
        .ship("Two", FIGHTER, 0, [17_000.0, 0.0, 0.0])
        .on(6, ALWAYS, &[(0x20, &within(19))], "'19 PrintDebugMessage")
        .on(6, ALWAYS, &[(0x20, &within(20))], "'20 PrintDebugMessage");
    let script =
        format!("{MAKE} 1 Wait s0 5 0 SetTriggerState s1 6 0 0 SetAnyTriggerState 0 Wait s1 6 0 SetTriggerState");
    let run = quietly(cubes(mission.part(0, &script)), 400);
    assert_eq!(run.texts("log", "text"), [(100, "close"), (100, "19"), (100, "20"), (200, "20")]);
}

/// Covers: condition 0x0D
#[test]
fn a_player_can_call_for_backup_while_variable_3_is_set() {
    let mission = alone().on(0x0D, ALWAYS, &[], LOG).with(0x28, &[RELIANT as u8, 0, 0, 1]).group("Home");
    let script = format!("g1 CreateFlightGroup {MAKE} g0 StartLaunch {}", set(3, 1));
    let sim = cubes(mission.ship("Carrier", RELIANT, 1, [0.0; 3]).part(0, &script));
    assert_eq!(
        sim.inputs("1500 comms\n1501 comms_next\n1502 comms_choose\n1503 comms_2").run_to(2500).logged(),
        ["fired"]
    );
}

#[test]
fn a_point_only_watches_and_is_only_seen_between_the_making_and_the_end_of_its_group() {
    let mission = alone()
        .on(5, ALWAYS, &[(0x1C, &[1, 0, 0, 0])], "'seen PrintDebugMessage")
        .group("Points")
        .ship("Nav", 999, 1, [0.0, 0.0, 3000.0])
        .on(4, ALWAYS, &[], "'reached PrintDebugMessage");
    let script = format!("{MAKE} 2 Wait g1 CreateFlightGroup 0 Wait g1 DestroyFlightGroup");
    let run = quietly(cubes(mission.part(0, &script)), 600);
    assert_eq!(run.texts("log", "text"), [(300, "seen"), (300, "reached")]);
}

#[test]
fn a_trigger_with_a_repeat_mode_that_has_no_name_stays_armed() {
    let mission = alone().on(5, 3, &[], LOG).ship("Two", FIGHTER, 0, [9000.0, 0.0, 0.0]);
    assert_eq!(quietly(cubes(mission.part(0, MAKE)), 300).logged().len(), 3);
}

#[test]
fn a_pilots_pod_is_near_nobody() {
    let mission = alone().on(5, ALWAYS, &[], LOG).ship("Ace", ENEMY, 0, [9000.0, 0.0, 0.0]);
    let run = quietly(cubes(mission.part(0, &format!("{MAKE} 1 Wait s1 108 1 $48 SetAI"))), 600);
    assert_eq!((run.texts("log", "text"), run.all("ejected").count()), (vec![(100, "fired"), (200, "fired")], 1));
}
