//! What a player is shown.

use super::*;
use crate::support::{changed, frame};

/// Each text that is drawn on one tick.
fn texts(sim: Sim, tick: u32) -> String {
    let sim = sim.flags("--profile low").set("render.log_text=true");
    sim.shot(tick, "320x180");
    let log = fs::read_to_string(sim.path("home/logs/sortie.log")).unwrap();
    assert!(!log.contains("WARN"), "{log}");
    log
}

#[track_caller]
fn assert_shows(texts: &str, wanted: &[&str]) {
    for text in wanted {
        assert!(texts.contains(text), "no {text:?} in {texts}");
    }
}

#[test]
fn each_seat_sees_its_own_state_the_clock_and_the_feed_and_the_table_on_its_key() {
    let sim = || {
        let players = "players = [{ pilot_name = 'Ann' }, { pilot_name = '[eject]' }]";
        carrying(shipped("bomb", 2, "at(400) kill(P[2], P[1])"), players)
    };
    let holder = texts(sim().seen_from(1), 980);
    assert_shows(
        &holder,
        &["You have the bomb! Shoot someone within 44 s", "7:51", "(eject) comes back with the bomb"],
    );
    assert!(!holder.contains("Deaths"));

    let other = texts(sim().file("inputs0.txt", "900 show_scores 1"), 980);
    assert_shows(&other, &["Your fuse has 45 s left", "Deaths", "Has the bomb", "The first to die comes back"]);
    assert!(!other.contains("Ping"));
}

#[test]
fn a_pilot_with_no_ship_sees_the_final_table() {
    let sim = plain(&open_space(""), 2, "at(400) kill(P[1], P[2])").set("arena.kills=1").set("arena.teams=2");
    assert_shows(&texts(sim, 800), &["Team 2 wins", "Player 1", "Deaths"]);
}

#[test]
fn the_wall_is_seen_two_seconds_before_it_is_met() {
    let facing = |wall: &str| {
        let ships = "ship = [{ name = 'one', type = 'petrel', player = true, position = [0, 0, 35000] }]";
        frame(&Sim::mission(format!("{ships}\n{wall}")), 2)
    };
    assert!(changed(&facing(""), &facing("wall = { radius = 50000 }"), [0.3, 0.1, 0.7, 0.5]) > 200);
}

#[test]
fn the_simulation_cannot_ask_for_pings() {
    Sim::scripted("", "pings()").run_to(1).assert_warned("only the display can ask");
}
