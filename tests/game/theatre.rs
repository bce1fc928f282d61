//! The theatre, in the real window: seeking, cameras, pictures, videos, and taking the controls.

use crate::{
    range::*,
    session::Session,
    watching::{SMALL_WINDOW, greet, screenshot},
};
use image::RgbImage;
use std::{fs, process::Command};

const NEW_FLIGHT: &str = "home/replays/000001-mission.replay";
/// The part of the picture that is above the theatre's bar.
pub const ABOVE_THE_BAR: [f64; 4] = [0.0, 0.0, 1.0, 0.7];

/// A minute in which the player shoots a ship down at tick 2000, which meets an objective.
fn duel() -> Sim {
    let objective = "objective = [{ name = 'a', text = 'Shoot', done = { when = 'destroyed', who = 'foe' } },
        { name = 'b', text = 'Wait' }]";
    let ships = [gunner("player = true"), enemy("foe", 4000.0), ship("mate", "petrel", [3000.0, 0.0, 9000.0], "")];
    range_with(objective, &ships, "wait(2000) fire('gunner', 'test')")
        .munition("test", "damage = { shield = 9999, hull = 9999 }")
}

fn watch(sim: Sim, recording: &str) -> Session {
    let mut session =
        Session::with(sim, |sim| sim.command(format!("replay {recording} {SMALL_WINDOW}").split_whitespace()));
    greet(&mut session);
    session
}

fn record_and_watch(sim: Sim, flags: &str) -> Session {
    finish(sim.flight("sim", &format!("--ticks 6000 --record flight.replay {flags}"))).exits(0);
    watch(sim, "flight.replay")
}

/// Presses keys, and returns the tick that the seek comes to.
fn seek(session: &mut Session, keys: &str) -> u32 {
    session.keys(keys, "sought tick ");
    let log = session.log();
    log.rsplit_once("sought tick ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

/// Does something with the mouse at a pixel of the window.
fn mouse_at(session: &Session, [x, y]: [u32; 2], then: &str) {
    session.xdotool(&format!("search --name ^Sortie$ mousemove --window %1 {x} {y} {then}"));
}

/// A measure of how unlike two pictures are, in which the small losses of a video count for little.
fn squared_difference(one: &RgbImage, other: &RgbImage) -> f64 {
    one.iter().zip(other.iter()).map(|(&one, &other)| (f64::from(one) - f64::from(other)).powi(2)).sum()
}

fn assert_has_not_departed(session: &Session) {
    assert!(!session.log().contains("depart"), "{}", session.log());
}

/// Flies on for a moment with the guns firing, quits, and returns the new recording's lines once it has verified.
fn fly_on(session: &mut Session, recording: &str) -> Vec<Json> {
    session.until(|session| session.read(recording).contains("hash"));
    session.until(|session| {
        session.xdotool("keydown space sleep 0.3 keyup space");
        session.read(recording).contains("fire_guns")
    });
    let hashes = session.read(recording).matches("hash").count();
    session.until(|session| session.read(recording).matches("hash").count() > hashes);
    session.xdotool("key ctrl+q");
    assert!(session.game.0.wait().unwrap().success());
    session.sim.run(&format!("replay {recording} --verify")).exits(0);
    session.read(recording).lines().flat_map(serde_json::from_str).collect()
}

#[test]
fn the_watcher_seeks_both_ways_by_keys_and_mouse_and_sees_the_same_moment_each_time() {
    let mut session = record_and_watch(duel(), "");
    session.hears("surveyed: 2 marks");
    assert_eq!(seek(&mut session, "space Home"), 0);
    assert_eq!(seek(&mut session, "l"), 1000);
    let on_the_way = screenshot(&mut session);
    // The shot takes some 35 ticks, and a mark is shown from three seconds before.
    assert!((1720..1760).contains(&seek(&mut session, "Next")));
    assert_eq!(seek(&mut session, "End"), 6000);
    assert!(changed(&on_the_way, &screenshot(&mut session), ABOVE_THE_BAR) > 200);
    assert_eq!(seek(&mut session, "j"), 5000);
    assert_eq!(seek(&mut session, "comma"), 4996);

    mouse_at(&session, [220, 249], "click 1");
    assert!((2950..3050).contains(&seek(&mut session, "shift")));
    mouse_at(&session, [5, 5], "key Home");
    session.hears("sought tick 0 ");
    assert_eq!(seek(&mut session, "Right"), 1000);
    assert!(changed(&on_the_way, &screenshot(&mut session), ABOVE_THE_BAR) < 50);
    assert_has_not_departed(&session);
}

#[test]
fn a_stretch_is_filmed_through_the_camera_that_is_in_use_and_a_photo_has_no_display() {
    let mut session = record_and_watch(duel(), "");
    seek(&mut session, "space Home l");
    let pilots = screenshot(&mut session);
    session.keys("n n n p", "Photo at");
    session.xdotool("sleep 0.5");
    session.keys("Return", "screenshots/sortie-0002.png");
    let photo = image::open(session.sim.path("home/screenshots/sortie-0002.png")).unwrap().into_rgb8();
    assert!(changed(&pilots, &photo, ABOVE_THE_BAR) > 5000);

    // Two steps are 8 ticks, which at a quarter of the speed are 18 frames, counting both ends.
    session.keys("i period", "StepForward");
    session.keys("period", "StepForward");
    session.xdotool("sleep 0.5");
    session.keys("o bracketleft bracketleft m", "The video is videos/sortie-0001.mp4");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(session.sim.path("home/videos")).args(["-i", "sortie-0001.mp4", "%02d.png"]);
    finish(ffmpeg).exits(0);
    assert_eq!(fs::read_dir(session.sim.path("home/videos")).unwrap().count(), 1 + 18);
    let filmed = image::open(session.sim.path("home/videos/01.png")).unwrap().into_rgb8();
    let distances = [&photo, &pilots].map(|picture| squared_difference(picture, &filmed));
    assert!(distances[0] * 10.0 < distances[1], "{distances:?}");
    assert_has_not_departed(&session);
}

#[test]
fn the_controls_of_any_seat_can_be_taken_even_from_the_autopilot() {
    let ships = [gunner("player = true"), ship("second", "petrel", [9000.0, 0.0, 0.0], "player = true")];
    let mut session = record_and_watch(range(&ships, "").seats(2), "--autopilot");
    let old = session.read("flight.replay");
    // A game of several notes which players touch their keys, and must not take the watcher's for theirs.
    session.xdotool("key v sleep 1.2");
    seek(&mut session, "space Home l");
    session.keys("Tab", "for seat 1");
    session.keys("t", "seat 1 is taken over at tick 1000");
    let lines = fly_on(&mut session, NEW_FLIGHT);
    assert!(lines.iter().any(|line| line["action"] == "fire_guns" && line["seat"] == 1));
    assert_eq!(session.read("flight.replay"), old);
    assert_has_not_departed(&session);

    let typed = |seat: u32| -> String {
        lines.iter().filter(|line| line["seat"] == seat).filter_map(|line| line["text"].as_str()).collect()
    };
    assert_eq!([typed(0), typed(1)], ["leave\n", "join\n"]);

    // Those words are all that it takes: with no enemy, the autopilot would not fire.
    let inputs = ["1001 seat \"leave\"", "1001 seat \"join\"\n1010 fire_guns 1"];
    let again = range(&ships, "").seats(2).seat_inputs(&inputs).flight_flags("--autopilot").run_to(1100);
    assert!(again.ship("second").all("fired").count() > 0);
}

#[test]
fn a_flight_of_the_first_release_is_taken_over_and_the_last_flight_is_spared() {
    let old = fs::read(root().join("released/0.1.0-flights/replays/skirmish.replay")).unwrap();
    let mut session = watch(Sim::shipped("").file("home/replays/last.replay", &old), "home/replays/last.replay");
    seek(&mut session, "space Home l l");
    session.keys("t", "is taken over");
    fly_on(&mut session, "home/replays/000001-skirmish.replay");
    assert_eq!(fs::read(session.sim.path("home/replays/last.replay")).unwrap(), old);
    assert_has_not_departed(&session);
}

#[test]
fn a_campaigns_flight_that_is_taken_over_and_won_changes_no_save_and_can_still_be_resumed() {
    const SAVE: &str = r#"{ "sortie_save": 1, "name": "Ada", "campaign": "halcyon", "stage": 0 }"#;
    let mission =
        "title = 'One'\nscript = 'one.luau'\nlinger = 10\nship = [{ name = 'me', type = 'petrel', player = true }]";
    let sim = Sim::shipped("")
        .data("campaigns/halcyon.toml", "title = 'Short'\nmission = [{ name = 'one' }]")
        .data("missions/one.toml", mission)
        .data("missions/one.luau", "wait(50) log('ready') next_events('fired') end_mission('success')");
    let mut session = Session::menu(sim.file("home/saves/pilot-1.json", SAVE));
    session.keys("Return", "showing One");
    session.keys("Return", "ready");
    session.until(|session| session.read("home/replays/000001-one.replay").contains("\"tick\":200,"));
    fs::write(session.sim.path("home/config.toml"), "[menus]\nscreen = 'replays'").unwrap();
    session.restart_at("Replays");
    let save = session.read("home/saves/pilot-1.json");
    let flight = session.read("home/replays/000001-one.replay");

    session.keys("Return", "missions/one.toml after");
    session.keys("t", "is taken over");
    session.until(|session| {
        session.xdotool("keydown space sleep 0.3 keyup space");
        session.log().contains("the banner says MISSION COMPLETE")
    });
    session.hears("showing Replays");
    assert_eq!(session.read("home/saves/pilot-1.json"), save);
    assert_eq!(session.read("home/replays/000001-one.replay"), flight);
    assert_eq!(session.sim.run("replay home/replays/000002-one.replay --verify").exits(0).json()["outcome"], "success");

    // The first row of the main menu goes back to the pilot's own flight, whose win does count.
    session.keys("Escape", "showing Sortie");
    session.keys("Home Return", "showing Paused");
    assert!(!session.read("home/replays/000003-one.replay").contains("practice"));
}

#[test]
fn a_gamepad_seeks_and_reaches_the_buttons() {
    // The right bumper, and then the D-pad's down and A, which are the third button of the second row.
    let script = "script = ['0 p plug pad', '50 p button 10 1', '1200 p button 10 0', '1220 p button 12 1', '1260 p button 0 1']";
    let sim = duel().file("home/config.toml", format!("[gadgets]\n{script}"));
    let sim = sim.plugin(&library("fixture_gadgets")).env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let mut session = record_and_watch(sim, "");
    for heard in ["Forward at", "sought tick", "Inside at"] {
        session.hears(heard);
    }
}

#[test]
fn a_replay_that_is_left_alone_ends_by_itself_from_where_it_is_told_to_start() {
    let sim = duel();
    finish(sim.flight("sim", "--ticks 6000 --record flight.replay")).exits(0);
    let arguments = format!("replay flight.replay --from 5950 {SMALL_WINDOW}");
    let mut session = Session::with(sim, |sim| sim.command(arguments.split_whitespace()));
    assert!(session.game.0.wait().unwrap().success());
    assert!(session.log().contains("sought tick 5950 "));
}
