//! The real window, with the keyboard and the mouse.

use crate::{session::*, support::*};
use std::{fs, process::Command, thread::sleep, time::Duration};

const FREE: &str = "[[ship]]\nname = 'alpha1'\ntype = 'petrel'\nplayer = true\nthrottle = 1";

fn last_tick(run: &Run) -> u32 {
    run.last["ticks"].as_u64().unwrap() as u32
}

#[test]
fn a_player_launches_steers_and_quits_and_the_recording_verifies() {
    let mut session = Session::start(Sim::shipped("launch-reliant").watch(&["alpha1"]), "--size 640x360");
    session.focus();
    session.wait_for_tick(1400);
    session.act("keydown w");
    session.act("keyup w keydown Down");
    session.act("keyup Down keydown d");
    session.act("keyup d mousemove_relative 200 0");
    session.xdotool("key ctrl+q");
    let run = session.finish();

    let ship = run.ship("alpha1");
    let last = last_tick(&run);
    let flying = || (ship.ticks_of("launched")[0]..=last).map(|tick| ship.at(tick));
    assert_eq!(ship.at(last).throttle, 1.0);
    assert!(length(ship.at(last).velocity) > 200.0);
    assert!(flying().any(|state| state.steering == [1.0, 0.0, 0.0]), "it never pitched");
    assert!(flying().any(|state| state.forward[1] < -0.5), "its nose never rose");
    assert!(flying().any(|state| state.steering == [0.0, 0.0, 1.0]), "it never rolled");
    assert!(ship.at(last).steering[1] > 0.1, "it never yawed");
    assert_eq!(
        fs::read(session.sim.path("home/replays/last.replay")).unwrap(),
        fs::read(session.sim.path("flight.replay")).unwrap()
    );
}

#[test]
fn the_mouses_dead_zone_is_small_unless_it_is_the_originals() {
    // The yaw at a quarter of the mouse's travel, and at half.
    let improved = [1.04 * 0.25 - 0.04, 1.04 * 0.5 - 0.04];
    let original = [0.0, 1.3 * 0.5 - 0.3];
    for (dead_zone, expected) in [("--set input.mouse_dead_zone=0.04", improved), ("--original", original)] {
        let mut session = Session::start(
            Sim::mission(FREE).flags(dead_zone).set("input.mouse_sensitivity=1").watch(&["alpha1"]),
            "--size 160x90",
        );
        session.focus();
        session.act("click 2 mousemove_relative 200 0");
        let first = session.tick().unwrap() as u32;
        session.act("mousemove_relative 200 0");
        session.xdotool("key ctrl+q");
        let run = session.finish();
        let yaws = [first, last_tick(&run)].map(|tick| run.ship("alpha1").at(tick).steering[1]);
        assert_near(yaws, expected, 0.01);
    }
}

#[test]
fn the_hash_is_the_same_at_two_window_sizes_and_with_none() {
    let with_no_window = Sim::shipped("launch-yamato").run_to(350);
    for size in ["200x150", "900x300"] {
        let mut session = Session::start(Sim::shipped("launch-yamato"), &format!("--seed 1 --ticks 350 --size {size}"));
        assert_eq!(session.finish().hash(), with_no_window.hash(), "{size}");
    }
}

#[test]
fn a_signal_quits_cleanly_with_the_recording_complete_even_when_paused() {
    for signal in ["INT", "TERM"] {
        let mut session = Session::start(Sim::mission(FREE), "--size 160x90");
        session.focus();
        session.xdotool("key Escape");
        // Twice at once, as `timeout` sends it.
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {0}; kill -{signal} {0}", session.game.0.id())])
            .status()
            .unwrap();
        assert!(session.finish().last["ticks"].as_u64() >= Some(200));
    }
}

#[test]
fn frames_fall_between_ticks_only_with_smooth_motion() {
    let blends = |smooth: bool| {
        let sim = with_misfit(Sim::mission(FREE), "witness").set(&format!("render.smooth_motion={smooth}"));
        Session::start(sim, "--size 160x90 --ticks 150")
            .finish()
            .all("frame")
            .map(|frame| frame["blend"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(blends(true).iter().any(|blend| (0.01..0.99).contains(blend)));
    assert!(blends(false).iter().all(|&blend| blend == 1.0));
}

#[test]
fn with_no_display_play_says_so_and_stops() {
    Sim::shipped("").run("").exits(1).says(&["there is no display"]);
    Sim::shipped("").run("play launch-relaint").exits(1).says(&["did you mean \"launch-reliant\"?"]);
}

#[test]
fn losing_focus_lets_go_of_keys_and_pauses_unless_that_is_switched_off() {
    for pauses in [true, false] {
        let sim = Sim::mission(FREE).set(&format!("window.pause_when_unfocused={pauses}")).watch(&["alpha1"]);
        let mut session = Session::start(sim, "--size 320x200");
        session.focus();
        session.act("keydown d");
        session.xdotool("search --name ^Sortie$ windowunmap --sync");
        sleep(Duration::from_millis(500));
        let before = session.tick().unwrap();
        if pauses {
            sleep(Duration::from_secs(2));
            assert_eq!(session.tick(), Some(before));
            session.xdotool("keyup d search --name ^Sortie$ windowmap --sync windowfocus --sync");
            session.xdotool("sleep 0.5 key Escape");
        }
        session.wait_for_tick(before + 200);
        session.xdotool("keyup d search --name ^Sortie$ windowmap --sync windowfocus --sync");
        session.xdotool("sleep 0.5 key ctrl+q");
        let run = session.finish();
        let roll = |tick: u64| run.ship("alpha1").at(tick as u32).steering[2];
        assert!((200..before).any(|tick| roll(tick) == 1.0) && roll(before + 190) == 0.0);
    }
}

#[test]
fn the_open_radio_menu_takes_the_number_keys_and_a_key_saves_screenshots() {
    let mut session = Session::start(Sim::mission(FREE), "--size 320x200");
    session.focus();
    session.act("key c sleep 0.5 key 4 sleep 0.5 key c sleep 0.5 key 3 F9 sleep 0.5 key F9");
    session.xdotool("key ctrl+q");
    let run = session.finish();
    assert_eq!(run.texts("view", "name").iter().map(|(_, name)| *name).collect::<Vec<_>>(), ["right"]);
    assert_eq!(run.all("refused").count(), 1);
    for number in [1, 2] {
        assert_eq!(
            image::image_dimensions(session.sim.path(&format!("home/screenshots/sortie-000{number}.png"))).unwrap(),
            (320, 200)
        );
    }
}
