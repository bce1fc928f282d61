//! The DTE machine: its instructions, threads, timers and triggers.

use super::{install::*, mission::*};
use crate::support::*;

const MAKE: &str = "g0 CreateFlightGroup";
const ONCE: u8 = 0;
const ALWAYS: u8 = 1;
const COUNTED: u8 = 2;
const WHOLE: u8 = 0xFF;

fn logs(run: &Run) -> Vec<(u32, &str)> {
    run.texts("log", "text")
}

#[test]
fn each_of_the_71_instructions_does_what_is_described() {
    let comparisons = |first: u8| (first..first + 4).zip([[0, 0, 1], [0, 1, 1], [1, 0, 0], [1, 1, 0]]);
    let compare = |(code, [less, same, more]): (u8, [u8; 3])| {
        format!("1 -1 ${code:02x} ={less} 2 2 ${code:02x} ={same} -1 1 ${code:02x} ={more} ")
    };
    let parts = [
        [(2, [0, 1, 0]), (3, [1, 0, 1])].into_iter().chain(comparisons(0x04)).chain(comparisons(0x33)).map(compare).collect(),
        "-1 3 $1b =2  1 3 $1c =-2  65536 65537 $1d =65536  -2 2 $1e =2147483647  2 4 $1f =1  2 0 $1f =0  0 4 $20 =1  0 0 $20 =0".into(),
        // Floats have 24 bits, and each sum takes one side as signed.
        "16777217 0 $3b =16777216  -5 2 $3b =-3  5 -2 $3c =7  -3 4 $3d =-12  7 -2 $3e =-3  200 $2f $19 =50 =200".into(),
        "$40 $00 5 $16 $27 $00 =5  $40 $00 4 $17 $40 $00 2 $18 $40 $00 6 $19 $40 $00 4 $1a $27 $00 =10".into(),
        // 1.5, plus 3, less 2, times 4, over 8 is 1.25.
        "$40 $01 3 $37 $40 $01 2 $38 $40 $01 4 $39 $40 $01 8 $3a $27 $01 =1067450368  $26 $0f =1 $26 $0e =0 $3f $28 9 $16 $26 $28 =9".into(),
        "s0 g0 $14 =1  s1 g0 $14 =0  s1 g0 $15 =1  s0 q1 $45 =1  g0 q1 $45 =1  s1 q0 $45 =0  s1 q0 $46 =1".into(),
        "$2e $07 =7  $32 $ff =255  $48 =-1  $52 $00 $01 s1 $02 =1  $47 $01 $02 $55 $01 $03 $02 =1  $49 $00 $54 $00 $02 =0  $53".into(),
        "77 $29 $00 $00 $02 =1  $2b $04 $6f $6b $00 PrintDebugMessage  0 $24 $00 $03 $50  1 ?a >b :a $50 :b".into(),
        // The first arm is never taken and the second always is. Then one that goes to the default.
        "$51 $02 $00 $0c $00 $0c $00 $00 $00 $0d $64 $00 $50  $51 $01 $00 $09 $ff $ff $64 $00 $50  1 =1".into(),
        "s0 IsShipThisPlayer $4c =1  s1 IsShipThisPlayer $4c =2  9 1 2 $4f $00 =9  $4a $00 $4e $00  10 3 $22 $0b $4c =8  6 $4d $0c".into(),
    ];
    let start: String = (1..=parts.len()).map(|part| format!("$22 ${part:02x} ")).collect();
    let mission = alone()
        .ship("Other", WAYPOINT, WHOLE, [0.0; 3])
        .squad(&[(0, WHOLE)])
        .squad(&[(3, WHOLE), (4, WHOLE)])
        .global(1)
        .global(0x3FC0_0000);
    let mission = parts.iter().fold(mission.part(0, &start), |mission, part: &String| mission.part(0, part));
    let mission = mission.part(2, "$41 $00 1 $17  $31 $00 $31 $01 $1c $25").part(1, "$31 $00 =6");
    assert_ok(&cubes(mission).run_to(2), parts.concat().matches('=').count() + 2);
}

/// A wait ends once the clock has passed its time.
/// Covers: Wait, CreateTimer, DestroyTimer, PrintDebugMessage
#[test]
fn a_wait_counts_seconds_and_a_timer_fires_as_often_as_it_is_told() {
    let start = "1 1 2 3 CreateTimer  2 2 1 0 CreateTimer  3 Wait 'woke PrintDebugMessage 2 DestroyTimer";
    let mission = alone().part(0, start).part(0, "'thrice PrintDebugMessage").part(0, "'each PrintDebugMessage");
    let wanted =
        [(101, "each"), (201, "thrice"), (201, "each"), (301, "each"), (400, "woke"), (401, "thrice"), (601, "thrice")];
    assert_eq!(logs(&cubes(mission).run_to(1000)), wanted);
}

/// Covers: KillAllScriptExecutionExecptMe
#[test]
fn only_31_threads_run_at_once_and_one_can_end_the_rest() {
    let mission = alone().part(0, &format!("{} 2 Wait KillAllScriptExecutionExecptMe", "$4d $01 ".repeat(40)));
    let run = cubes(mission.part(0, "1 Wait 1 =1 2 Wait 'late PrintDebugMessage")).run_to(500);
    assert_ok(&run, 30);
}

#[test]
fn a_fault_ends_its_own_thread_and_a_command_that_is_given_too_little_does_not() {
    let start = "$4d $01 $4d $02 $4d $03 $4d $04 $22 $05 1 Wait 'after PrintDebugMessage";
    let mission = alone()
        .part(0, start)
        .part(0, "1 0 $1e")
        .part(0, &"1 ".repeat(33))
        .part(0, "$02")
        .part(0, "$22 $04")
        .part(0, "1 2 3 4 StartDirectorCam");
    let run = cubes(mission).run_to(201);
    for cause in ["it divides by zero", "the stack is full", "the stack is empty", "mission1.dte, offset 0x"] {
        run.assert_warned(cause);
    }
    assert_eq!(logs(&run), [(200, "after")]);
}

#[test]
fn endless_code_meets_the_budget_and_the_mission_goes_on() {
    let mission =
        (1..8).fold(alone(), |mission, next| mission.part(0, &format!("$22 ${next:02x} ").repeat(100))).part(0, "");
    let run = cubes(mission).run_to(50);
    run.assert_warned("went over its budget of 1000000 steps");
    assert_eq!(run.last["ticks"], 50);
}

/// Covers: PrintShipName, ResetCodePriority, MultiplayerScriptSync, MultiPlayerSync
#[test]
fn a_command_with_nothing_to_do_pops_its_arguments_and_only_the_first_sync_yields() {
    let script =
        "7 1 2 PrintShipName g0 ResetCodePriority 3 MultiplayerScriptSync $4c =1 MultiPlayerSync MultiPlayerSync =7";
    assert_eq!(logs(&cubes(alone().part(0, script)).run_to(5)), [(0, "ok"), (1, "ok")]);
}

#[test]
fn the_manual_says_of_each_command_what_the_report_does() {
    let every: String = COMMANDS.iter().map(|(_, name, _)| format!("{name} ")).collect();
    let about =
        Sim::shipped("").file("m.dte", alone().part(0, &every).bytes()).run("starlancer dump m.dte").exits(0).json();
    let listed = |wanted: &str| {
        COMMANDS.iter().filter(|(.., support)| support.contains(wanted)).map(|(_, name, _)| &**name).collect::<Json>()
    };
    assert_eq!(COMMANDS.len(), 95);
    assert_eq!(
        [&about["commands"], &about["has_in_part"], &about["lacks"]],
        ["", "partial", "missing"].map(listed).each_ref()
    );
}

/// Whatever a damaged mission hands a command, the plugins stay up.
#[test]
fn no_argument_makes_a_command_fail_its_plugin() {
    for argument in ["$48", "0", "s0", "s200", "g0", "g200", "q200", "$49 $09", "$47 $00 $09", "'text"] {
        let commands = COMMANDS
            .iter()
            .map(|(_, name, _)| name)
            .filter(|name| !name.contains("Wait") && !name.contains("Interrupt"));
        let parts: Vec<String> =
            commands.map(|name| format!("$48 $48 $48 $48 $48 {} {name}", format!("{argument} ").repeat(5))).collect();
        let start: String = (1..=parts.len()).map(|part| format!("$22 ${part:02x} ")).collect();
        let mission =
            parts.iter().fold(alone().part(0, &format!("{MAKE} {start} 'done PrintDebugMessage")), |mission, part| {
                mission.part(0, part)
            });
        let run = cubes(mission).run_to(20);
        assert_eq!(
            (run.all("plugin_failed").count(), run.logged().last()),
            (0, Some(&"done")),
            "{argument}: {}",
            run.output.stderr
        );
    }
}

/// Three raiders, of which the script destroys one each second from the second on.
fn raiders(triggers: impl Fn(Mission) -> Mission, more: &str) -> Mission {
    let mission = triggers(alone().group("Raiders"));
    let mission =
        (1..=3).fold(mission, |mission, ship| mission.ship("Raider", ENEMY, 1, [0.0, 0.0, 1e6 * f64::from(ship)]));
    let destroy = |ship: u8| format!("{} Wait s{ship} 11 1 $48 SetAI ", u8::from(ship == 1));
    mission.part(0, &format!("{MAKE} g1 CreateFlightGroup {} {more} {} {}", destroy(1), destroy(2), destroy(3)))
}

#[test]
fn a_groups_loss_waits_for_its_last_ship_unless_the_trigger_always_fires() {
    let triggers = |mission: Mission| {
        let mission = mission.on(1, ONCE, &[], "'all PrintDebugMessage").on(1, ALWAYS, &[], "'one PrintDebugMessage");
        mission.on(1, ALWAYS, &[(0x20, &[2, 0, 0, 0])], "$30 $01 s2 $02 =1  $4b $01 $01 $02 s2 $02 =1")
    };
    let wanted = [(201, "one"), (301, "one"), (301, "ok"), (301, "ok"), (401, "all"), (401, "one")];
    assert_eq!(logs(&cubes(raiders(triggers, "")).run_to(500)), wanted);
}

#[test]
fn an_interrupted_trigger_goes_on_when_it_next_fires_and_a_script_can_disarm_one() {
    let legs = "'first PrintDebugMessage InterruptTriggerCode 'second PrintDebugMessage";
    let triggers = |mission: Mission| mission.on(1, ALWAYS, &[], legs).on(1, ALWAYS, &[], "'other PrintDebugMessage");
    let run = cubes(raiders(triggers, "g1 1 0 1 SetAnyTriggerState")).run_to(500);
    assert_eq!(logs(&run), [(201, "first"), (301, "second"), (401, "first")]);
    assert_eq!(logs(&cubes(raiders(triggers, "g1 1 0 SetTriggerState")).run_to(500)), []);
}

#[test]
fn nearness_is_looked_for_each_second_in_radii_and_a_counted_trigger_runs_out() {
    // A fighter's radius is 866, and the waypoint is reached within 4,000.
    let mission = alone().on(5, COUNTED, &[(0x19, &[2, 2])], "$30 $01 =17").on(
        6,
        ONCE,
        &[(0x20, &[16, 0, 0, 0])],
        "'near PrintDebugMessage",
    );
    let mission =
        mission.ship("Second", FIGHTER, 0, [15_000.0, 0.0, 0.0]).ship("Mark", WAYPOINT, WHOLE, [18_900.0, 0.0, 0.0]);
    let mission = mission.on(4, ONCE, &[(0x1C, &[0, 0x20, 0, 0])], "'player PrintDebugMessage").on(
        4,
        ONCE,
        &[],
        "$30 $00 s1 $02 =1",
    );
    assert_eq!(logs(&cubes(mission.part(0, MAKE)).run_to(450)), [(100, "ok"), (100, "ok"), (200, "ok")]);
}

#[test]
fn a_hit_and_a_loss_reach_the_triggers_of_a_component_and_of_a_squad_that_holds_it() {
    // The player faces the engine, which is component 1. The mounted turret is 2.
    let mission = alone().ship("Cruiser", CRUISER, 0, [0.0, 0.0, 20_000.0]);
    let mission =
        mission.on(0, ONCE, &[(0x15, &[1]), (0x1C, &[0, 0x20, 0, 0])], "'hit PrintDebugMessage s1 11 1 s1.2 SetAI");
    let mission = mission.on(1, ONCE, &[(0x15, &[2])], "'turret PrintDebugMessage s1 11 1 s1.1 SetAI").on(
        1,
        ONCE,
        &[],
        "'ship PrintDebugMessage",
    );
    let mission = mission
        .squad(&[(2, 1), (2, 2)])
        .on(1, ONCE, &[], "'both PrintDebugMessage")
        .part(0, &format!("{MAKE} s1 1 SetHostile s1 1 DisableGuns"));
    assert_eq!(cubes(mission).inputs("1 fire_guns 1").run_to(150).logged(), ["hit", "turret", "both"]);
}
