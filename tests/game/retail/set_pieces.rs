//! Retail missions with a convoy that docks, a chain of cargo lifts and a gate. Other tests fly them too: each runs
//! the script `then` once its piece is done.

use super::{install::*, mission::*, props::*};
use crate::support::*;

const ONCE: u8 = 0;
const ALWAYS: u8 = 1;
const DONE: &str = "'done PrintDebugMessage";
const STATION_AT: [f64; 3] = [0.0, 0.0, 70_000.0];

/// Two freighters dock at a station: one at port 1, and the other at whichever is free.
pub fn convoy(then: &str) -> Mission {
    let count = format!("$40 $00 1 $17 $27 $00 2 $02 ?more {then} :more");
    alone()
        .group("Convoy")
        .ship("Station", STATION, 1, STATION_AT)
        .ship("Ox", MAMMOTH, 1, [12_000.0, 14_000.0, 40_000.0])
        .on(0x1E, ONCE, &[], &count)
        .ship("Yak", MAMMOTH, 1, [-12_000.0, 14_000.0, 36_000.0])
        .on(0x1E, ONCE, &[], &count)
        .global(0)
        .part(0, "g0 CreateFlightGroup g1 CreateFlightGroup s1 0 SetHostile s2 s1 1 Dock 0 Wait s3 109 1 s1 SetAI")
}

/// A Ripper takes three pods to a Mammoth, as in the first retail mission: two triggers answer each other.
pub fn lifts(then: &str) -> Mission {
    let grab = |pod: u8| format!("s1 12 1 s{pod} SetAI InterruptTriggerCode");
    let fit = |slot: u8| format!("s1 39 1 s2.{slot} SetAI InterruptTriggerCode");
    let mut mission = alone()
        .group("Yard")
        .ship("Ripper", RIPPER, 1, [-6000.0, -4000.0, 14_000.0])
        .on(0x0E, ALWAYS, &[], &format!("$30 $00 s3 $02 =1 {}", [1, 2, 3].map(fit).join(" ")))
        .on(0x0F, ALWAYS, &[], &format!("{} {} {then}", grab(4), grab(5)))
        .ship("Mammoth", MAMMOTH, 1, [3000.0, 1000.0, 16_000.0]);
    for pod in 0..3 {
        mission = mission.ship(&format!("Pod{pod}"), CARGO_POD, 1, [-5000.0, 0.0, 13_000.0 + 2500.0 * f64::from(pod)]);
    }
    let start = "g0 CreateFlightGroup g1 CreateFlightGroup q0 1 DisableObject s1 12 1 s3 SetAI";
    mission.squad(&[(4, 1), (4, 2), (4, 3)]).part(0, start)
}

/// A gate opens at a far point, and the wing goes through the prototype gate to come out of it.
pub fn gate(then: &str) -> Mission {
    alone()
        .on(0x0A, ONCE, &[], &format!("$30 $00 s3 $02 =1 {then}"))
        .ship("Two", FIGHTER, 0, [3000.0, 0.0, 0.0])
        .group("Gates")
        .ship("Gate", PROTOTYPE_GATE, 1, [0.0, 0.0, 90_000.0])
        .with(0x2E, &180_u16.to_le_bytes())
        .ship("Far", 999, 1, [3e6, 0.0, 0.0])
        .part(0, "g0 CreateFlightGroup g1 CreateFlightGroup s3 28 1 $48 SetAI 1 Wait g0 26 1 s3 SetAI")
}

/// Covers: Dock, order 109, condition 0x1E
#[test]
fn a_convoy_docks_each_at_its_own_port_and_then_takes_other_orders() {
    let then = format!("{DONE} s2 45 1 $48 SetAI");
    let run = quietly(with_props(convoy(&then)).watch(&["Ox", "Yak"]), 3200);
    assert_eq!(run.logged(), ["done"]);
    for (ship, port) in [("Ox", PORTS[1]), ("Yak", PORTS[0])] {
        let docked = run.ship(ship).ticks_of("docked")[0];
        let state = run.ship(ship).at(docked);
        assert_near(state.position, [port[0], port[1], STATION_AT[2] - MAMMOTH_NOSE], 1.0);
        assert_eq!(state.order.as_deref(), Some("stop"));
    }
    assert!(run.ship("Ox").at(3200).velocity[2] < -10.0);
}

/// Covers: InterruptTriggerCode, order 12, order 39, condition 0x0E, condition 0x0F
#[test]
fn a_ripper_fits_each_pod_in_turn_to_the_slot_that_it_is_told() {
    let run = quietly(with_props(lifts(&format!("{DONE} TerminateMission"))), 25_000);
    assert_eq!(run.logged(), ["ok", "done"]);
    let fitted: Vec<&Json> = run.all("pod_fitted").map(|event| &event["place"]).collect();
    assert_eq!(fitted, [1, 2, 3]);
    // The pods are gone into the Mammoth.
    assert_eq!(run.last["ships"], 3);
}

#[test]
fn a_full_sized_ripper_does_not_wreck_itself_on_the_next_pod() {
    let run = quietly(with_handsome_props(lifts(&format!("{DONE} TerminateMission"))), 25_000);
    assert_eq!((run.all("pod_fitted").count(), run.all("destroyed").count()), (3, 0));
}

/// Covers: order 111, order 112
#[test]
fn a_ripper_drops_a_pod_with_no_target_and_in_mission_26_lifts_from_below() {
    let flown = |number: u32, unload: &str| {
        let mission = alone()
            .ship("Ripper", RIPPER, 0, [0.0, 0.0, 20_000.0])
            .on(0x0E, ONCE, &[], &format!("s1 {unload} SetAI"))
            .on(0x0F, ONCE, &[], "$30 $00 s2 $02 =1 TerminateMission")
            .ship("Pod", CARGO_POD, 0, [0.0, 0.0, 24_000.0])
            .ship("Mammoth", MAMMOTH, 0, [8000.0, 3000.0, 24_000.0]);
        let run = quietly(
            numbered(number, mission.part(0, "g0 CreateFlightGroup s1 12 1 s2 SetAI")).watch(&["Ripper"]),
            9000,
        );
        let ripper = run.ship("Ripper");
        assert_eq!(run.logged(), ["ok"]);
        (ripper.at(ripper.ticks_of("pod_grabbed")[0] + 8).position[1].round(), ripper.ticks_of("pod_fitted").len())
    };
    assert_eq!([flown(2, "112 1 s3.2"), flown(26, "111 1 $48")], [(-2500.0, 1), (1000.0, 0)]);
}

/// Covers: order 25, order 26, order 28, order 29, condition 0x0A
#[test]
fn the_wing_leaves_by_the_nearest_gate_and_comes_out_53000_beyond_the_other() {
    let run = quietly(with_props(gate("g0 WaitForJumpOrLaunch s3 29 1 $48 SetAI")).watch(&["Player"]), 2400);
    assert_eq!(run.logged(), ["ok"]);
    assert_eq!(run.texts("gate_entered", "gate").len(), 2);
    let emerged = run.ship("Player").ticks_of("emerged")[0];
    assert_near(run.ship("Player").at(emerged).position, [3e6, 0.0, 53_000.0], 700.0);
    assert_eq!(["gate_opened", "gate_closed"].map(|event| run.ship("Far").ticks_of(event).len()), [1, 1]);
}

/// Covers: order 31
#[test]
fn in_mission_16_a_collapse_cuts_the_krasny_in_two_a_third_of_her_way() {
    let severed = |number: u32| {
        let mission = alone()
            .ship("Gate", ADVANCED_GATE, 0, [0.0, 0.0, 200_000.0])
            .ship("Krasny", KRASNY, 0, [1e6, 0.0, 0.0])
            .part(0, "g0 CreateFlightGroup s2 25 1 s1 SetAI 1 Wait s1 31 1 $48 SetAI");
        quietly(numbered(number, mission), 2700).ship("Krasny").ticks_of("severed")
    };
    // She comes at 0.13 where others come at 2, in 500 ticks.
    assert_near([f64::from(severed(16)[0])], [500.0 * 2.0 / 0.13 / 3.0], 5.0);
    assert!(severed(15).is_empty());
}

/// Covers: condition 0x1F
#[test]
fn a_limpet_car_has_docked_once_it_has_left_its_pod_and_undocked_once_it_has_it_back() {
    let mission = alone()
        .ship("Station", STATION, 0, STATION_AT)
        .ship("Car", LIMPET_CAR, 0, [-12_000.0, 14_000.0, 57_000.0])
        .on(0x1E, ONCE, &[], "'docked PrintDebugMessage s2 s1 0 Dock")
        .on(0x1F, ONCE, &[], "'undocked PrintDebugMessage TerminateMission");
    let run = quietly(with_props(mission.part(0, "g0 CreateFlightGroup s1 0 SetHostile s2 s1 0 Dock")), 9000);
    assert_eq!(run.logged(), ["docked", "undocked"]);
    assert_eq!(run.texts("log", "text")[0].0, run.ship("Car").ticks_of("limpet_planted")[0] + 3 * 400 + 1);
}

#[test]
fn a_nannys_guest_has_only_docked_once_it_is_rearmed() {
    let mission = alone().on(0x1E, ONCE, &[], DONE).ship("Nanny", NANNY, 0, [0.0, -2000.0, 11_000.0]);
    let run = quietly(with_props(mission.part(0, "g0 CreateFlightGroup s0 s1 -1 Dock")), 2500);
    assert!(run.texts("log", "text")[0].0 > run.ship("Player").ticks_of("supplied")[0]);
}

/// Covers: order 33, order 110
#[test]
fn an_ion_cannon_kills_the_nearest_that_is_not_invulnerable_unless_it_cloaks_with_variable_37_clear() {
    let destroyed = |script: &str| {
        let mission = alone()
            .ship("Base", ROGUE_BASE, 0, [0.0, 0.0, 500_000.0])
            .group("Prey")
            .ship("Near", FIGHTER, 1, [0.0, -2000.0, 530_000.0])
            .ship("Far", FIGHTER, 1, [3000.0, -2000.0, 560_000.0]);
        let run =
            quietly(with_props(mission.part(0, &format!("g0 CreateFlightGroup g1 CreateFlightGroup {script}"))), 1200);
        // It charges for 950 ticks, and fires for 100.
        assert!(run.texts("destroyed", "ship").iter().all(|&(tick, _)| tick >= 1050));
        run.texts("destroyed", "ship").into_iter().map(|(_, ship)| ship).collect::<String>()
    };
    let cloaks = "s1 110 1 s2 SetAI 2 Wait s2 1 Cloak";
    assert_eq!(destroyed("s2 2 SetInvulnerability s1 33 1 g1 SetAI"), "Far");
    assert_eq!([destroyed(cloaks), destroyed(&(set(37, 1) + cloaks))], ["", "Near"]);
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn each_set_piece_can_be_seen() {
    for (mission, tick) in [(convoy(""), 1200), (lifts(""), 1500), (gate(""), 150)] {
        let sim = with_handsome_props(mission).flags("--profile low");
        let empty = with_props(alone().part(0, "g0 CreateFlightGroup")).flags("--profile low");
        assert!(changed(&frame(&sim, tick), &frame(&empty, tick), [0.25, 0.2, 0.75, 0.8]) > 300);
    }
}
