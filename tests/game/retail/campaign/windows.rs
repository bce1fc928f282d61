//! The campaign in real windows. These need FFmpeg, and the long ones only run as a slow check.

use super::*;
use crate::{
    branches::read_json,
    session::Session,
    together::windows::{Player, join, named},
};
use serde_json::json;

const MOVIES: &str = "new_intro,new_m01,new_m03,new_m06,r_h_tb,r_h_ta,r_h_land,rthread_a,rthread_b,rthread_d,new_silver,\
    acntran,new_chapter6_thread1,new_chapter6_thread5,new_chapter6";

/// The movies that a log has had, in turn.
fn movies_shown(log: &str) -> String {
    let names = log.lines().filter_map(|line| line.split_once("the movie sl_")?.1.strip_suffix(" has begun"));
    names.collect::<Vec<_>>().join(",")
}

fn texts_read(log: &str) -> String {
    log.lines().filter_map(|line| Some(line.split_once("to be read: Text ")?.1)).collect::<Vec<_>>().join(" ")
}

fn with_listed_movies(sim: Sim, names: &str, frames: usize) -> Sim {
    with_movies(sim, &names.split(',').collect::<Vec<_>>(), frames).flags("--profile low")
}

fn is_over(movie: &str) -> String {
    format!("the movie sl_{movie} is over")
}

/// The header of the last flight.
fn last_flight(session: &Session) -> Json {
    let mut flights: Vec<_> =
        std::fs::read_dir(session.sim.path("home/replays")).unwrap().map(|file| file.unwrap().path()).collect();
    flights.retain(|path| path.extension().is_some_and(|ending| ending == "replay"));
    let recording = std::fs::read_to_string(flights.iter().max().unwrap()).unwrap();
    serde_json::from_str(recording.lines().next().unwrap()).unwrap()
}

/// A pilot who is imported from the menu, and is at their briefing.
fn imported(sim: Sim, campaign: write::Record) -> Session {
    let save = saves::form(&[("NAME", b"Late\0"), ("MISS", &campaign.0)]);
    let mut session = Session::menu(sim.file("game/Saves/MothGAME01.IFF", save).flags("--profile low"));
    session.keys("Up Up Up Return", "showing StarLancer");
    session.keys("Down Return", "showing Mission");
    session
}

#[test]
fn a_saved_game_is_imported_from_the_menu_and_both_parts_of_25_are_flown_without_a_debriefing_between() {
    let sim = with_mission(whole(), 251, brief("TerminateMission"));
    let mut session = imported(sim, saves::campaign(24).words(0x24, &[0, 0, 34]));
    // The twelfth type's twin is chosen, and is kept for the second part.
    session.keys("Down Return", "showing Ship and weapons");
    session.keys("Left", "showing Ship and weapons");
    session.keys("Escape Up Return", "showing Mission complete");
    assert_eq!(last_flight(&session)["carried"]["player"]["type"], "sl_t_phoenix");
    assert!(texts_read(&session.log()).starts_with("1853 1854 1855 "));

    session.keys("Return", "showing Ready room");
    session.keys("Return", "showing Mission 21");
    session.keys("Return", "showing Mission failed");
    assert_eq!(session.log().matches("showing Mission complete").count(), 1);
    let carried = &last_flight(&session)["carried"];
    assert_eq!([&carried["mission"], &carried["player"]["type"]], ["mission251", "sl_t_phoenix"]);
    session.keys("Return", "showing Mission 21\n");
}

#[test]
fn training_is_flown_in_the_third_type_and_leaves_no_record() {
    let mut session = Session::menu(with_mission(whole(), 31, brief(&rated(3))).flags("--profile low"));
    session.keys("Up Up Up Return", "showing StarLancer");
    session.keys("Down Return", "showing Mission complete");
    assert_eq!(last_flight(&session)["carried"], json!({ "player": { "type": "sl_grendel" } }));
    assert!(!session.sim.path("home/saves/pilot-1.json").exists());
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn flying_the_last_mission_again_takes_the_place_of_the_first_flight() {
    let mut session = imported(whole(), saves::campaign(6));
    session.keys("Return", "showing Mission complete");
    std::fs::write(session.sim.path("game/missions/mission6.dte"), brief(&rated(4)).bytes()).unwrap();
    session.keys("Down Return", "showing Mission complete");
    let save = read_json(&session.sim, "home/saves/pilot-1.json");
    assert_eq!(
        json!([save["stage"], save["facts"]["sl_v27"], save["sortie_record"]["medals"]]),
        json!([6, "4", ["medal1"]])
    );
    assert_eq!(texts_read(&session.log()), "200 201 202 203 204 233: Text 250 181 182 183 184 185 233: Text 250 205");
}

/// A script that has the test press the key that ejects.
const EJECT: &str = "'eject_now PrintDebugMessage";

/// Has a pilot who has been rescued twice fly a mission with a script, and checks the movies that follow it.
fn assert_movies(number: usize, script: &str, expected: &str) {
    let all = "new_funeral,new_funeral2,int,new_rel_exec,new_y_exec,new_reliant_transfer,new_a y trans,fortbearshuttle_,\
        r_h_land,yamland_generic,rthread_b,rthread_d,thread02,thread04,thread_zoom,rthread_zoom,new_chapter2,new_chapter3,\
        acntran,new_chapter2_thread1,new_chapter2_thread2,new_chapter2_thread3,new_black eagle";
    let sim = with_listed_movies(with_mission(whole(), number, brief(script)), all, 1);
    let mut session = imported(sim, saves::campaign(number).half(0x10C, 2));
    session.xdotool("key Return");
    if script.ends_with(EJECT) {
        session.hears("eject now");
        session.until(|session| {
            session.xdotool("keydown F12 sleep 0.3 keyup F12");
            session.log().contains("the banner says")
        });
    }
    session.hears(&is_over(expected.rsplit(',').next().unwrap()));
    assert_eq!(movies_shown(&session.log()), expected);
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn each_way_of_being_lost_has_its_movie() {
    assert_movies(2, &format!("0 100 0 SetRescueProbabilities {EJECT}"), "int");
    assert_movies(20, "FriendlyFire", "new_y_exec");
    assert_movies(18, "TerminateMission", "new_funeral");
    assert_movies(19, "TerminateMission", "new_funeral2");
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn each_way_of_ending_a_career_has_its_movies() {
    assert_movies(2, EJECT, "new_reliant_transfer");
    assert_movies(2, &rated(-1), "r_h_land,rthread_d,new_reliant_transfer");
    assert_movies(8, &(set(32, 0) + &rated(-1)), "yamland_generic,thread04,new_a y trans");
    assert_movies(27, &(set(36, 0) + &rated(-1)), "fortbearshuttle_");
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn each_way_of_coming_home_has_its_movies() {
    assert_movies(18, &rated(3), "yamland_generic,thread02");
    assert_movies(
        11,
        &(set(17, 0) + &rated(4)),
        "thread_zoom,new_chapter2,acntran,new_chapter2_thread2,new_black eagle",
    );
    assert_movies(19, &rated(0), "rthread_zoom,new_chapter3");
}

fn handsome_with_movies() -> Sim {
    with_listed_movies(short_and_handsome(), MOVIES, 15)
}

/// What each mission logs, and the last movies before and after it.
const FLIGHTS: [(&str, &[&str], &str); 3] = [
    ("new_m01", &["docked", "docked"], "rthread_d"),
    ("new_m03", &["lifted", "fitted", "lifted", "fitted"], "rthread_b"),
    ("new_m06", &["through"], "new_silver"),
];

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn three_missions_are_played_from_the_main_menu_to_the_credits() {
    let mut session = Session::menu(handsome_with_movies());
    session.keys("Up Up Up Return", "showing StarLancer");
    session.keys("Return", "showing New pilot");
    session.xdotool("key Up Return");
    for (briefing, logs, landing) in FLIGHTS {
        session.hears(&is_over(briefing));
        session.xdotool("key Return");
        for text in logs {
            session.hears(text);
        }
        session.hears(&is_over(landing));
        if landing != "new_silver" {
            session.keys("Return", "showing Ready room");
        }
        session.xdotool("key Return");
    }
    session.hears("showing Victory");
    session.hears(&is_over("new_chapter6"));
    session.keys("Return", "showing Credits");
    let expected = "new_intro,new_m01,r_h_tb,r_h_land,rthread_d,new_m03,r_h_ta,r_h_land,rthread_b,\
        new_m06,r_h_ta,r_h_land,rthread_a,new_silver,new_chapter6_thread1,acntran,new_chapter6_thread5,acntran,new_chapter6";
    assert_eq!(movies_shown(&session.log()), expected);
    assert!(texts_read(&session.log()).starts_with("360 361 362 363 233: Text 250 373 "));
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn two_players_fly_three_missions_from_the_main_menu_to_the_credits() {
    let sim = named(handsome_with_movies(), "Ada");
    fly(&sim, "--pilot Ada --missions 0");
    let mut host = Player(Session::menu(sim));
    host.keys("Down Down Down Return", "showing Multiplayer");
    host.keys("Return", "showing Host a game");
    host.keys("Return", "the plan is Mission 1");
    host.keys("Up Up Up Return Down Down Down", "the invite is copied");
    let mut guest = join(&host, handsome_with_movies());
    guest.hears("the plan is Mission 1");
    for (briefing, logs, landing) in FLIGHTS {
        host.keys("Return", &is_over(briefing));
        guest.hears(&is_over(briefing));
        guest.press("Return");
        host.hears("everyone is ready");
        host.press("Return");
        for text in logs {
            guest.hears(text);
        }
        for player in [&mut host, &mut guest] {
            player.hears(&is_over(landing));
            player.keys("Return", "the plan is");
        }
    }
    for player in [&mut host, &mut guest] {
        player.keys("Return", &is_over("new_chapter6"));
        player.keys("Return", "showing Credits");
        let record = &player.save()["sortie_record"];
        assert_eq!(json!([record["next"], record["medals"]]), json!(["victory", ["medal1"]]));
        assert!(player.0.log().contains("together"));
    }
}
