//! What a DTE script's commands and variables do to the world.

use super::{install::*, mission::*};
use crate::support::*;

/// A player and a wingman, an enemy, and two points, with a script after they are all made.
fn scene(script: &str) -> Mission {
    let mission = alone().ship("Two", FIGHTER, 0, [5000.0, 0.0, 0.0]).group("Them").ship(
        "Raider",
        ENEMY,
        1,
        [0.0, 0.0, 900_000.0],
    );
    let mission = mission
        .ship("Near", 0x3E4, 0xFF, [5000.0, 0.0, 30_000.0])
        .ship("Far", 999, 0xFF, [0.0, 0.0, 5e6])
        .with(0x3A, &[30, 0]);
    mission.part(0, &format!("g0 CreateFlightGroup g1 CreateFlightGroup {script}"))
}

fn flown(script: &str, ticks: u32) -> Run {
    let run = cubes(scene(script)).watch(&["Player", "Two", "Raider"]).run_to(ticks);
    assert_eq!(run.output.stderr, "");
    run
}

#[test]
fn an_order_goes_by_its_number_and_is_cleared() {
    let orders = [
        (0, "stop"),
        (1, "wander"),
        (6, "fly"),
        (7, "flee"),
        (9, "escort"),
        (10, "fight"),
        (15, "patrol"),
        (20, "jump_out"),
    ];
    let script: String =
        orders.iter().map(|(number, _)| format!("s1 ClearAI s1 {number} 1 s2 SetAI 1 Wait ")).collect();
    let run = flown(&format!("{script} g0 ClearAI"), 801);
    for (second, (_, name)) in (0..).zip(orders) {
        assert_eq!(run.ship("Two").at(100 * second + 10).order.as_deref(), Some(name));
    }
    assert_eq!(["Two", "Player"].map(|ship| run.ship(ship).at(801).order.as_deref()), [None, Some("player")]);
    cubes(scene("s1 12 1 s2 SetAI")).run_to(0).assert_warned("SetAI's order 12 is not implemented");
}

#[test]
fn a_ship_flies_at_the_speed_that_it_is_given_and_reaches_a_curves_end() {
    assert_near([flown("s1 s3 80 Fly", 600).ship("Two").speed_at(600)], [80.0], 1.0);
    let mission = scene("s1 $49 $00 10 ShipFollowCurve")
        .ship("End", 0x3E4, 0xFF, [5000.0, 0.0, 60_000.0])
        .on(4, 0, &[], "$30 $00 s1 $02 =1")
        .curve(3, 5);
    let run = cubes(mission).watch(&["Two"]).run_to(2500);
    assert_ok(&run, 1);
    // 30,000 in 250 steps.
    assert_near([run.ship("Two").speed_at(1500)], [120.0], 1.0);
}

#[test]
fn a_ship_is_hidden_moved_turned_against_the_player_and_taken_away() {
    let script = "s2 0 SetTargetable 1 Wait s2 1 SetTargetable s2 1 DisableObject 1 Wait s2 0 DisableObject s1 s4 SnapToPoint \
        s2 s1 PositionRelative s0 s2 SetPlayerTarget s2 1 Cloak 1 Wait g1 DestroyFlightGroup";
    let run = flown(script, 301);
    let [first, second, third] = [50, 150, 250].map(|tick| run.ship("Raider").at(tick));
    assert_eq!(
        [first.targetable, second.targetable, first.collides, second.collides, third.collides],
        [false, true, true, false, true]
    );
    assert_near(run.ship("Two").at(250).forward, [0.0, -0.5, 0.75_f64.sqrt()], 1e-6);
    assert_near(third.position, [-5000.0, 0.0, 5_900_000.0], 0.1);
    assert_eq!(
        (run.ship("Player").at(200).target.as_deref(), third.cloak > 0.0, &run.last["ships"]),
        (Some("Raider"), true, &2.into())
    );
}

#[test]
fn a_group_leaves_the_player_out_when_the_commands_flag_is_clear() {
    let targetable = |skips_player: Vec<&'static str>| {
        let mut mission = scene("g0 0 SetTargetable");
        mission.skips_player = skips_player;
        let run = cubes(mission).watch(&["Wing"]).run_to(1);
        ["Player", "Two"].map(|ship| run.ship(ship).at(1).targetable)
    };
    assert_eq!([targetable(vec![]), targetable(vec!["SetTargetable"])], [[false, false], [true, false]]);
}

#[test]
fn a_ready_jump_raises_its_event_and_the_script_takes_the_wing_there() {
    let mission =
        alone().on(8, 1, &[], "$26 $00 =0 g0 20 1 s2 SetAI g0 WaitForJumpOrLaunch WhenPlayerLastJumped $4c 5 $04 =1");
    let mission = mission.on(9, 0, &[], "'in PrintDebugMessage").ship("Two", FIGHTER, 0, [5000.0, 0.0, 0.0]).ship(
        "Far",
        999,
        0xFF,
        [0.0, 0.0, 5e6],
    );
    let start = "g0 CreateFlightGroup 1 Wait $3f $00 1 $16 5 SetEnvironmentFXNebula";
    let run = cubes(mission.part(0, start)).inputs("50 jump 1\n51 jump 0\n150 jump 1").watch(&["Two"]).run_to(1300);
    assert_eq!((run.logged(), run.ship("Player").ticks_of("jump_requested")), (vec!["ok", "in", "ok"], vec![150]));
    assert!(run.ship("Two").at(1300).position[2] > 4.9e6);
    assert_eq!(run.texts("sky", "name"), [(run.ship("Player").ticks_of("jumped_in")[0], "sl_nebula5")]);
}

#[test]
fn the_rating_decides_a_mission_that_the_script_or_a_landing_ends() {
    let outcome = |script: &str| cubes(scene(script)).run_to(200).last["outcome"].clone();
    let scripts = [
        "$3f $0e 2 $16 $3f $09 1 $16",
        "$3f $0e 1 $16 $3f $09 1 $16",
        "$3f $0e 3 $16 TerminateMission",
        "$3f $0e 3 $16",
    ];
    assert_eq!(scripts.map(outcome), ["success", "failure", "failure", "running"]);

    let mission = alone().with(0x28, &[RELIANT as u8, 0, 0, 1]).group("Home").ship("Carrier", RELIANT, 1, [0.0; 3]);
    let script =
        "g1 CreateFlightGroup g0 CreateFlightGroup g0 StartLaunch g0 WaitForJumpOrLaunch $3f $0e 3 $16 $3f $0a 1 $16";
    let run = cubes(mission.part(0, script)).inputs("1500 request_landing 1").run_to(4000);
    assert_eq!(
        (run.ship("Player").ticks_of("landed").len(), &run.last["outcome"]),
        (1, &"success".into()),
        "{}",
        run.output.stderr
    );
}

#[test]
fn objectives_and_subtitles_come_from_the_languages_library_and_never_end_the_mission() {
    let run = flown("1 Wait 0 0 SetObjective 1 2 SetObjective 40 DisplaySubTitle 1 Wait 1 0 SetObjective", 1000);
    assert_eq!(run.texts("objective", "text"), [(100, "Text 297"), (100, "Text 300"), (200, "Text 300")]);
    assert_eq!(run.texts("objective", "state"), [(100, "done"), (100, "open"), (200, "done")]);
    assert_eq!(
        run.texts("message", "text"),
        [(0, "StarLancer's missions have not been tried on a retail copy."), (100, "Text 40")]
    );
    assert_eq!(run.last["outcome"], "running");
}

#[test]
fn the_directors_shots_take_their_turns_and_give_the_camera_back() {
    let script = "$49 $00 s0 2 $48 $48 StartDirectorCam s4 $48 1 $48 $48 StackDirectorCam WaitForDirectorCam 'over PrintDebugMessage";
    let mission = scene(script)
        .ship("End", 0x3E4, 0xFF, [-5000.0, 0.0, 30_000.0])
        .on(3, 0, &[], "'reached PrintDebugMessage")
        .curve(3, 5);
    let run = cubes(mission).watch(&["@camera"]).run_to(400);
    assert_eq!(run.texts("log", "text"), [(201, "reached"), (301, "over")]);
    let camera =
        |tick: usize, key: &str| serde_json::from_value(run.all("camera").nth(tick).unwrap()[key].clone()).unwrap();
    assert_near::<3>(camera(100, "position"), [0.0, 0.0, 30_000.0], 60.0);
    assert_near::<3>(camera(100, "forward"), [0.0, 0.0, -1.0], 0.01);
    assert_near::<3>(camera(250, "position"), [0.0, 0.0, 5e6], 1.0);
    assert!(length(camera(350, "position")) < 1000.0);
}

#[test]
fn a_script_forbids_ejecting_and_sets_what_comes_of_it() {
    let fate = |script: &str| {
        cubes(scene(script))
            .inputs("5 eject 1")
            .run_to(800)
            .texts("fate", "fate")
            .first()
            .map(|(_, fate)| fate.to_string())
    };
    assert_eq!(
        ["", "0 100 0 SetRescueProbabilities", "s0 1 DisableEject"].map(fate),
        [Some("rescued".into()), Some("captured".into()), None]
    );
}

#[test]
fn the_player_is_rearmed_matched_to_a_target_and_led_to_a_point() {
    let script = "s1 s3 100 Fly s0 s1 SetPlayerTarget s0 1 MatchSpeed 3 Wait $26 $04 =4 s2 SetPrimaryTarget";
    let run = cubes(scene(script)).inputs("350 target_primary 1").watch(&["Player"]).run_to(360);
    assert_ok(&run, 1);
    assert_near([run.ship("Player").speed_at(340)], [100.0], 10.0);
    assert_eq!(run.ship("Player").at(360).target.as_deref(), Some("Raider"));
    let spent = cubes(scene("s0 s2 SetPlayerTarget 2 Wait s0 ReplenishWeapons"))
        .inputs("1 afterburner 1\n150 afterburner 0")
        .watch(&["Player"])
        .run_to(201);
    assert_eq!([199, 201].map(|tick| spent.ship("Player").at(tick).fuel < 9000), [true, false]);
}

#[test]
fn a_heedless_pilot_flies_into_what_another_goes_round_and_a_fight_keeps_to_its_centre() {
    let bumps = |script: &str| {
        let mission = scene(&format!("{script} s1 s3 0 Fly")).ship("Rock", CRUISER, 0, [5000.0, 0.0, 16_000.0]);
        cubes(mission).run_to(600).all("collided").count()
    };
    assert_eq!((bumps(""), bumps("s1 1 SetShipAvoidance") > 0), (0, true));
    let chase = |script: &str| flown(&format!("{script} s2 105 1 s1 SetAI"), 1500).ship("Raider").at(1500).position[2];
    assert!(chase("") < 850_000.0 && chase("s4 1000 SetActionCentre") > 950_000.0);
}
