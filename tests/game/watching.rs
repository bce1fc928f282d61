//! What a player sees in the window of a flight that is not theirs to fly any more.

use crate::{range::*, session::Session, theatre::ABOVE_THE_BAR};
use image::RgbImage;
use std::fs;

pub const SMALL_WINDOW: &str = "--set window.width=440 --set window.height=288 --set window.frame_cap=30 \
    --set window.pause_when_unfocused=false";

/// Waits for the window, and gives it the keyboard.
pub fn greet(session: &mut Session) {
    session.hears("first frame after");
    session.xdotool("mousemove 1279 719 search --sync --name ^Sortie$ windowfocus --sync");
}

/// Has the game save a frame after half a second, and reads that.
pub fn screenshot(session: &mut Session) -> RgbImage {
    session.xdotool("sleep 0.5 key F9");
    session.hears("screenshots/");
    let newest = fs::read_dir(session.sim.path("home/screenshots")).unwrap().map(|file| file.unwrap().path()).max();
    image::open(newest.unwrap()).unwrap().into_rgb8()
}

#[test]
fn the_watcher_of_a_replay_changes_the_view_and_cannot_fly() {
    let sim = range(&[ship("gunner", "petrel", [0.0; 3], "player = true")], "").set("hud.enabled=false");
    finish(sim.flight("sim", "--ticks 20000 --record flight.replay")).exits(0);
    let mut session =
        Session::with(sim, |sim| sim.command(format!("replay flight.replay {SMALL_WINDOW}").split_whitespace()));
    greet(&mut session);
    let cockpit = screenshot(&mut session);
    session.xdotool("keydown w keydown d sleep 1.2 keyup w keyup d");
    assert!(changed(&cockpit, &screenshot(&mut session), ABOVE_THE_BAR) < 1400);
    session.xdotool("key 7");
    assert!(changed(&cockpit, &screenshot(&mut session), ABOVE_THE_BAR) > 7000);
    assert!(!session.read("stderr").contains("depart"), "{}", session.read("stderr"));
}

#[test]
fn with_two_sides_the_banner_at_the_end_is_that_of_the_players_own() {
    let ships = [
        ship("loser", "dummy", [0.0; 3], "player = true, side = 'team1'"),
        ship("winner", "dummy", [1e6, 0.0, 0.0], "player = true, side = 'team2'"),
    ];
    for (seat, banner) in [(0, "MISSION FAILED"), (1, "MISSION COMPLETE")] {
        let sim = range(&ships, "destroy('loser') next_events('side_judged') end_mission('success')");
        let mut session = Session::start(sim.seats(2).seen_from(seat), SMALL_WINDOW);
        session.hears(&format!("the banner says {banner}"));
        assert_eq!(session.log().matches("the banner says").count(), 1);
    }
}
