//! What a DTE script has the players see and hear.

use super::{
    commands::{flown, scene},
    install::*,
    media_files::with_media,
    mission::*,
    orders::with_path,
    props::*,
};
use crate::support::*;

fn camera(run: &Run, tick: usize, key: &str) -> [f64; 3] {
    serde_json::from_value(run.all("camera").nth(tick).unwrap()[key].clone()).unwrap()
}

/// Covers: StartDirectorCam, StackDirectorCam, WaitForDirectorCam, condition 0x03
#[test]
fn the_directors_shots_take_their_turns_hold_ships_and_give_the_camera_back() {
    let script = "s1 $48 0 Fly c0 s0 3 $48 s1 StartDirectorCam s4 $48 1 $48 $48 StackDirectorCam WaitForDirectorCam \
        'over PrintDebugMessage";
    let run = quietly(cubes(with_path(script, 3)).watch(&["@camera", "Two"]), 450);
    assert_eq!(run.texts("log", "text"), [(101, "bend"), (201, "mark"), (301, "end"), (401, "over")]);
    assert_near(camera(&run, 50, "position"), [5000.0, 0.0, 45_000.0], 310.0);
    assert_near(camera(&run, 50, "forward"), [-0.11, 0.0, -0.99], 0.01);
    assert_near(camera(&run, 350, "position"), [0.0, 0.0, 5e6], 1.0);
    assert_near(camera(&run, 350, "forward"), [0.0, -0.5, 0.75_f64.sqrt()], 1e-3);
    assert!(length(camera(&run, 440, "position")) < 1000.0);
    assert!(run.ship("Two").at(299).position[2] == 0.0 && run.ship("Two").at(400).position[2] > 0.0);
}

#[test]
fn a_curve_weighs_each_tangent_ten_times_and_rides_with_its_carrier() {
    let mission = scene("s2 s4 SnapToPoint c0 $48 2 s2 $48 StartDirectorCam")
        .ship("End", 0x3E4, NO_GROUP, [5000.0, 0.0, 60_000.0])
        .with(0x2E, &[90, 0])
        .bent_curve(3, 5, [800.0, 0.0, 0.0], [0.0, 160.0, 0.0]);
    let run = quietly(cubes(mission).watch(&["@camera"]), 110);
    // Half way, each tangent adds an eighth of ten times itself.
    assert_near(camera(&run, 100, "position"), [6000.0, 200.0, 45_000.0 + 5e6 - 900_000.0], 250.0);
    assert_near(camera(&run, 100, "forward"), [0.5_f64.sqrt(), 0.0, 0.5_f64.sqrt()], 0.01);
}

/// Covers: StopDirectorCam, StartChaseCam
#[test]
fn a_stopped_shot_keeps_later_ones_waiting_and_a_null_chase_returns_to_the_cockpit() {
    let script = "s3 $48 9 $48 $48 StartDirectorCam 1 Wait StopDirectorCam s3 $48 9 $48 $48 StackDirectorCam \
        WaitForDirectorCam 0 Wait s2 StartChaseCam 0 Wait $48 StartChaseCam";
    let run = quietly(cubes(scene(script)).watch(&["@camera"]), 450);
    assert_near(
        [150, 250, 350, 450].map(|tick| camera(&run, tick, "position")[2]),
        [30_000.0, 0.0, 897_000.0, 0.0],
        900.0,
    );
}

#[test]
fn a_shot_is_shown_to_a_player_who_is_waiting_to_launch_and_gives_the_hangars_view_back() {
    let mission = alone().with(0x28, &[RELIANT as u8, 0, 0, 1]).group("Home").ship("Carrier", RELIANT, 1, [0.0; 3]);
    let script =
        "g1 CreateFlightGroup g0 CreateFlightGroup s2 $48 1 $48 $48 StartDirectorCam WaitForDirectorCam g0 StartLaunch";
    let mission = mission.ship("Stand", 0x3E4, NO_GROUP, [7e5, 0.0, 0.0]).part(0, script);
    let run = quietly(cubes(mission).watch(&["@camera"]), 1500);
    assert!(camera(&run, 50, "position")[0] == 7e5 && camera(&run, 150, "position")[0] < 1e5);
    assert_eq!(run.ship("Player").ticks_of("launched").len(), 1);
}

/// Covers: SetNavPoint, SetFlybackMarker, ResetFlybackMarker, SetEscortPoint, ShowHudIcon, SetEnvironmentFX
#[test]
fn markers_icons_and_ice_show_only_when_they_should() {
    let picture = |script: &str| cubes(scene(script)).flags("--profile low").picture(30);
    let plain = picture("");
    let led = picture("s0 s3 SetNavPoint");
    assert!(led != plain);
    assert!(picture("s3 30000 SetFlybackMarker") == led);
    let undone = "s0 s3 SetNavPoint s3 30000 SetFlybackMarker ResetFlybackMarker s3 31000 SetFlybackMarker s1 s3 SetNavPoint \
        s0 s3 SetEscortPoint s0 $48 SetEscortPoint 0 1 SetEnvironmentFX 3 2 ShowHudIcon";
    assert!(picture(undone) == plain);
    for script in ["s0 s3 SetEscortPoint", "3 1 ShowHudIcon", "0 1 SetEnvironmentFX UpdateEnvironmentFXState"] {
        assert!(picture(script) != plain, "{script}");
    }
}

/// Covers: DisableLights, order 35, order 42
#[test]
fn lamps_are_put_out_and_lit_again() {
    let picture = |script: &str| {
        let mission = alone().ship("Carrier", 200, 0, [0.0, 0.0, 70_000.0]);
        let sim = cubes(mission.part(0, &format!("g0 CreateFlightGroup {script}")));
        sim.data("ships/sl_200.toml", "base = 'meridian'").flags("--profile low").picture(4)
    };
    let dark = picture("s1 1 DisableLights");
    assert!(picture("s1 42 1 $48 SetAI") == dark);
    assert!(picture("s1 1 DisableLights s1 35 1 $48 SetAI") != dark);
}

/// Covers: Scanner
#[test]
fn the_scanner_beeps_by_the_distance_and_the_angle_off_the_nose() {
    let mission = scene("s5 Scanner 3 Wait s6 Scanner 3 Wait $48 Scanner")
        .ship("Ahead", 999, NO_GROUP, [0.0, 0.0, 40_000.0])
        .ship("Astern", 999, NO_GROUP, [0.0, 0.0, -40_000.0]);
    let run = quietly(cubes(mission), 1200);
    let beeps: Vec<u32> =
        run.texts("sound", "name").iter().filter(|(_, name)| *name == "seeking").map(|it| it.0).collect();
    assert_eq!(beeps, [40, 80, 120, 160, 200, 240, 280, 320, 360, 480, 600, 720]);
}

/// Covers: SetPlayerTarget, SetPrimaryTarget, MatchSpeed, SetTargetable
#[test]
fn a_script_chooses_the_players_target_and_which_components_can_be_picked() {
    let script = "s1 $48 100 Fly s0 s1 SetPlayerTarget s0 1 MatchSpeed s5.1 SetPrimaryTarget s5.2 0 SetTargetable \
        3 Wait s2 0 SetTargetable s0 s2 SetPlayerTarget";
    let mission = scene(script).ship("Warship", WARSHIP, 0, [-9000.0, 0.0, 60_000.0]);
    let inputs = "450 target_primary 1\n460 target_part 1";
    let run = quietly(with_props(mission).inputs(inputs).watch(&["Player"]), 470);
    assert_near([run.ship("Player").speed_at(440)], [100.0], 10.0);
    // A part is counted from 1. The engine is the second, and after it the turret is passed over for the hull.
    let targeted: Vec<_> =
        run.all("targeted").map(|it| (it["target"].as_str().unwrap(), it["part"].as_u64().unwrap())).collect();
    assert_eq!(targeted, [("Two", 0), ("Warship", 2), ("Warship", 1)]);
}

/// Covers: SetObjective, DisplaySubTitle, OpenInstrument, CloseInstrument
#[test]
fn an_objective_that_is_hidden_is_not_done_and_can_be_listed_again() {
    let script = "1 0 SetObjective 144 DisplaySubTitle 1 Wait 0 1 SetObjective 1 2 SetObjective 40 DisplaySubTitle \
        10 OpenInstrument 0 Wait 10 CloseInstrument 0 0 SetObjective";
    let run = flown(script, 400);
    let after_start: Vec<_> = run.texts("objective", "text").into_iter().filter(|&(tick, _)| tick > 0).collect();
    assert_eq!(after_start, [(200, "Text 300")]);
    assert_eq!(run.texts("current_objective", "name"), [(200, "objective 1")]);
    assert!(run.all("objective").all(|event| event["state"] == "open"));
    assert_eq!(run.texts("message", "text")[1..], [(200, "Text 40")]);
    let windows: Vec<_> = run.all("instrument").map(|it| (&it["number"], it["open"] == true)).collect();
    assert_eq!(windows, [(&10.into(), true), (&10.into(), false)]);
}

/// Covers: WaitForKey
#[test]
fn a_script_waits_for_a_key_but_not_for_an_unknown_one_and_the_report_says_that_it_is_stuck() {
    let mission = scene("$4d $01 $4d $02").part(0, "200 WaitForKey 1 =1 20 WaitForKey 1 =1").part(0, "44 WaitForKey");
    let sim = cubes(mission).inputs("150 afterburner 1");
    let run = quietly(sim, 6100);
    assert_eq!(run.texts("log", "text"), [(0, "ok"), (150, "ok")]);
    assert_eq!(run.texts("message", "text")[1], (0, "Press [afterburner]"));
    assert!(run.last["notes"][0].as_str().unwrap().starts_with("stuck: WaitForKey(44) at offset 0x"));
}

#[test]
fn every_key_that_a_script_can_wait_for_is_one_of_the_games() {
    for actions in [0..25, 25..50, 50..74] {
        let start: String = (1..=actions.len()).map(|part| format!("$4d ${part:02x} ")).collect();
        let mission = actions.fold(scene(&start), |mission, action| mission.part(0, &format!("{action} WaitForKey")));
        quietly(cubes(mission), 2);
    }
}

/// Covers: SetEnvironmentFXNebula, UpdateEnvironmentFXState, DisableObjectAtNextJump, PlayMusic
#[test]
fn space_changes_as_a_player_jumps_in_and_the_sun_is_behind_its_marker() {
    let script = "5 SetEnvironmentFXNebula s2 1 DisableObjectAtNextJump 1 Wait s0 19 1 s3 SetAI 0 Wait \
        UpdateEnvironmentFXState 'Next.WAV 1 PlayMusic";
    let mission = scene(script).ship("Sun", 0x3DC, 1, [0.0; 3]).with(0x2E, &[90, 0]);
    let run = cubes(mission).watch(&["Raider"]).run_to(301);
    assert_eq!(run.texts("sky", "name"), [(200, "sl_nebula5")]);
    assert_eq!([199, 201].map(|tick| run.ship("Raider").at(tick).collides), [true, false]);
    let aimed = run.all("sky_aimed").next().unwrap();
    assert_near::<3>(serde_json::from_value(aimed["sun"].clone()).unwrap(), [-1.0, 0.0, 0.0], 1e-6);
    assert_eq!((&aimed["nebula"], run.texts("music", "name")), (&Json::Null, vec![(300, "next")]));
}

/// Covers: PlaySpeech, WaitForSpeech, PlayCommsMovie, WaitForMovie, PlayFostersLastStand
#[test]
fn a_script_waits_for_as_long_as_a_line_lasts() {
    let script = "'Long.ut PlaySpeech WaitForSpeech 1 =1 'face.fm8 'hello.ut 40 PlayCommsMovie WaitForMovie 1 =1 \
        PlayFostersLastStand";
    let run = with_media(cubes(scene(script))).run_to(700);
    let [first, second] = [0, 1].map(|index| f64::from(run.texts("log", "text")[index].0));
    assert_near([first], [300.0], 5.0);
    assert!((60.0..60.0 + 92.0 + 70.0).contains(&(second - first)), "{second}");
    assert_eq!(run.texts("radio", "speaker").last().unwrap().1, "Text 40");
    assert_eq!(run.texts("movie", "name"), [(second as u32, "sl_foster")]);
}

/// Covers: CommsFromShip, CommsFromShipOnce, CommsFromPilot, CommsFromPilotOnce, SetPilot
#[test]
fn a_ship_speaks_only_with_a_pilot_and_a_line_that_is_missing_stalls_nothing() {
    let script = "s1 0 'hello.ut CommsFromShip s1 2 SetPilot 1 Wait s1 1 'hello.ut CommsFromShip WaitForMovie \
        s1 0 'hello.ut CommsFromShipOnce WaitForMovie 2 0 'hello.ut CommsFromPilot WaitForMovie \
        2 3 'hello.ut CommsFromPilotOnce WaitForMovie 2 0 'none.ut CommsFromPilot WaitForMovie 1 =1";
    let run = with_media(cubes(scene(script))).run_to(1400);
    let ships: Vec<&Json> = run.all("radio").map(|line| &line["ship"]).collect();
    assert_eq!(ships, [&"Two".into(), &"Two".into(), &Json::Null, &Json::Null]);
    assert!(run.texts("radio", "speaker").iter().all(|&(tick, _)| tick >= 200));
    assert_eq!(run.logged(), ["ok"]);
}
