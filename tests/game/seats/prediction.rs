//! The picture of a networked game is drawn ahead, and its simulation is not touched. `--predict` shows a file of
//! inputs so, with no network. The rules: `docs/prediction.md`.

use crate::{range::*, recording::*};

/// How many ticks ahead these flights are drawn.
const AHEAD: u32 = 20;
/// The picture has eased all the way ahead by this tick.
const SETTLED: u32 = 200;

const AEROBATICS: &str = "0 throttle_full\n210 yaw_left 1\n251 yaw_left 0\n260 pitch 0.7\n303 afterburner 1\n\
                          330 strafe_right 1\n370 afterburner 0\n371 roll -1\n400 throttle_down 1\n450 reverse 1";

fn predicted(sim: Sim) -> Sim {
    sim.flight_flags(&format!("--predict {AHEAD}"))
}

fn player() -> String {
    ship("own", "petrel", [0.0; 3], "player = true")
}

/// Where the camera is on each tick.
fn camera_track(run: &Run) -> Vec<[f64; 3]> {
    run.all("camera").map(|event| serde_json::from_value(event["position"].clone()).unwrap()).collect()
}

fn apart(one: [f64; 3], other: [f64; 3]) -> f64 {
    length([0, 1, 2].map(|axis| one[axis] - other[axis]))
}

#[test]
fn the_own_ship_is_drawn_where_its_actions_will_take_it_in_either_way_of_flying() {
    for keys in ["", ", motion = 'newtonian'"] {
        let ships =
            [ship("other", "petrel", [9000.0; 3], "player = true"), player().replace("true", &format!("true{keys}"))];
        let sim = || range(&ships, "").seats(2).seen_from(1).seat_inputs(&["0 roll 1", AEROBATICS]).watch(&["@camera"]);
        let confirmed = camera_track(&sim().run_to(520));
        let drawn = camera_track(&predicted(sim()).run_to(520));
        for tick in SETTLED as usize..500 {
            assert!(apart(drawn[tick], confirmed[tick + AHEAD as usize]) < 1.0, "tick {tick}{keys}");
        }
        assert!(apart(drawn[300], confirmed[300]) > 1000.0);

        let switched_off = predicted(sim()).set("prediction.enabled=false");
        assert_eq!(camera_track(&switched_off.run_to(520)), confirmed);
    }
}

#[test]
fn prediction_leaves_the_simulation_as_it_was() {
    let inputs = "2100 throttle_full\n2150 fire_guns 1\n2200 yaw 0.4\n2400 launch_missile\n2500 afterburner 1";
    let sim = || Sim::shipped("skirmish").seats(2).seen_from(1).seat_inputs(&[inputs, inputs]);
    let plain = sim().run_to(3000);
    let ahead = predicted(sim()).run_to(3000);
    assert_eq!((ahead.hash(), &*ahead.output.stderr), (plain.hash(), ""));
    assert_eq!(ahead.ship("alpha2").ticks_of("fired"), plain.ship("alpha2").ticks_of("fired"));
}

#[test]
fn the_own_guns_are_heard_at_once_and_not_again() {
    // Each shot sounds for two seconds, so one that was heard twice would be twice as loud.
    let sim = || with_tone(plain(range(&[player()], "")), "laser").inputs("300 fire_guns");
    let loudness = |sim: Sim| {
        let sound = Recording::of(sim, 420);
        [260..278, 284..298, 340..400].map(|ticks| sound.loudness(ticks)[0])
    };
    let [quiet, before, after] = loudness(sim());
    assert!(after > 3.0 * before);
    let [predicted_quiet, predicted_before, predicted_after] = loudness(predicted(sim()));
    assert_near([predicted_quiet, predicted_after], [quiet, after], 0.15 * after);
    assert!(predicted_before > 0.7 * after);
}

#[test]
fn a_launch_is_shown_as_it_is_confirmed_and_the_picture_then_eases_ahead() {
    let ships = [
        ship("home", "meridian", [0.0; 3], "throttle = 0.5"),
        ship("own", "petrel", [0.0; 3], "player = true, launch = { from = 'home', gate = 2, start = 0 }"),
    ];
    let sim = || range(&ships, "").inputs("0 throttle_full 1").watch(&["@camera"]);
    let plain = sim().run_to(1740);
    let confirmed = camera_track(&plain);
    let drawn = camera_track(&predicted(sim()).run_to(1740));
    let launched = plain.ship("own").ticks_of("launched")[0] as usize;
    assert_eq!(drawn[..launched], confirmed[..launched]);
    // It then eases ahead, never going over half as fast again as the ship's 75 units a tick.
    assert!(drawn[launched..1699].windows(2).all(|pair| apart(pair[0], pair[1]) < 112.0));
    assert!(apart(drawn[1650], confirmed[1650 + AHEAD as usize]) < 1.0);
}

#[test]
fn a_jump_a_landing_and_a_death_are_shown_as_they_are_confirmed() {
    let ships = [player(), ship("home", "meridian", [0.0, 20_000.0, 60_000.0], "")];
    let keys = "respawning = true\n[[point]]\nname = 'far'\nposition = [0, 0, 5000000]";
    // Each is a script, a key, and some ticks on which the player only watches.
    let scenes = [
        ("offer_jump('far')", "300 jump", 380..600),
        ("allow_landing(true, 'home')", "300 request_landing", 380..1300),
        ("wait(300) hurt('own', 1e6)", "", 380..400),
    ];
    for (script, key, ticks) in scenes {
        let sim = || range_with(keys, &ships, script).inputs(&format!("0 throttle_full\n{key}")).watch(&["@camera"]);
        let confirmed = camera_track(&sim().run_to(1300));
        let drawn = camera_track(&predicted(sim()).run_to(1300));
        assert!(apart(drawn[290], confirmed[290]) > 1000.0, "{script}");
        for tick in ticks {
            assert!(apart(drawn[tick], confirmed[tick]) < 1.0, "{script}: tick {tick}");
        }
    }
}

#[test]
fn a_correction_is_blended_in() {
    let sim = range(&[player()], "wait(300) move_by('own', 1000, 0, 0)").watch(&["@camera"]);
    let across: Vec<f64> = camera_track(&predicted(sim).run_to(400)).iter().map(|position| position[0]).collect();
    assert_eq!(across[299], 0.0);
    assert!(across.windows(2).all(|pair| (0.0..150.0).contains(&(pair[1] - pair[0]))));
    assert!(across[360] > 990.0);
}

#[test]
fn other_ships_and_shots_are_drawn_at_the_same_moment() {
    let ships = [player(), ship("red", "shrike", [-7000.0, 0.0, 3000.0], "heading = 90, throttle = 0.5")];
    let sim = || range(&ships, "").inputs("0 blind_fire\n380 fire_guns 1").flags("--profile low");
    let then = frame(&sim(), 400 + AHEAD);
    let unpredicted = changed(&frame(&sim(), 400), &then, [0.2, 0.3, 0.8, 0.65]);
    let predicted = changed(&frame(&predicted(sim()), 400), &then, [0.2, 0.3, 0.8, 0.65]);
    assert!(unpredicted > 100 && predicted * 4 < unpredicted, "{predicted} and {unpredicted} pixels differ");
}

#[test]
fn over_a_bad_connection_the_ship_is_drawn_true_and_a_bot_still_hits() {
    let output = Sim::shipped("").run("bench prediction --scale 0.2 --json").exits(0).json();
    let figure = |name: &str| output["prediction"][name].as_f64().unwrap();
    assert!(figure("answer_frames") <= figure("local_answer_frames") + 0.5, "{output}");
    // 150 ms is nine frames.
    assert!(figure("unpredicted_answer_frames") >= figure("local_answer_frames") + 9.0, "{output}");
    assert!(figure("near_percent") >= 99.0 && figure("unpredicted_near_percent") < 50.0, "{output}");
    assert!(figure("kept_percent") >= 85.0 && figure("unpredicted_kept_percent") < 85.0, "{output}");
}
