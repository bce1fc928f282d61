//! A pilot's way through a campaign, in the real window: saves, retries and resumed flights.

use crate::{session::Session, support::*};
use serde_json::json;
use std::fs;

const SAVE: &str = "home/saves/pilot-1.json";
const PREVIOUS: &str = "home/saves/pilot-1.previous.json";

/// The first mission is won by shooting what is ahead, and costs a wingman. The second is lost just after its turn.
fn two_missions() -> Sim {
    let ships = "[[ship]]\nname = 'leader'\ntype = 'petrel'\nplayer = true\n\
        [[ship]]\nname = 'mate'\ntype = 'petrel'\nposition = [90000, 0, 0]\n";
    let first = format!(
        "title = 'One'\nscript = 'one.luau'\nlinger = 10\n{ships}\
         [[ship]]\nname = 'mark'\ntype = 'satellite'\nside = 'hostile'\nposition = [0, 0, 6000]\n\
         [[objective]]\nname = 'shoot'\ntext = 'Shoot it'\ndone = {{ when = 'destroyed', who = 'mark' }}"
    );
    let second = "log(`mates {count('mate')}, lost {is_lost('mate')}, word {recall('word')}`)
        wait(150) checkpoint() wait(100) log(`late at {now()}`) end_mission('failure')";
    Sim::shipped("")
        .data(
            "campaigns/halcyon.toml",
            "title = 'Short'\ncarries = ['mate']\nmission = [{ name = 'one' }, { name = 'two' }]",
        )
        .data("missions/one.toml", first)
        .data("missions/one.luau", "remember('word', 'ember') destroy('mate') wait(50) log('ready')")
        .data("missions/two.toml", format!("title = 'Two'\nscript = 'two.luau'\n{ships}"))
        .data("missions/two.luau", second)
}

fn saved(stage: u32, more: Json) -> String {
    let mut save = json!({ "sortie_save": 1, "name": "Ada", "campaign": "halcyon", "stage": stage });
    save.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    save.to_string()
}

fn json_at(session: &Session, path: &str) -> Json {
    serde_json::from_str(&session.read(path)).unwrap()
}

/// From its briefing to its debriefing.
fn win_the_first(session: &mut Session) {
    session.keys("Return", "ready");
    session.xdotool("mousemove 640 360 mousedown 1");
    session.hears("showing Mission complete");
    session.xdotool("mouseup 1 mousemove 1279 719");
}

#[test]
fn a_new_player_enlists_wins_a_mission_quits_and_carries_on_next_day() {
    let mut session = Session::menu(two_missions());
    session.keys("Return", "showing New pilot");
    session.xdotool("key Return ctrl+a type ../C:\\\"x*");
    session.keys("Return Up Return", "showing One");
    win_the_first(&mut session);
    session.xdotool("key Escape Up Return");
    assert!(session.game.0.wait().unwrap().success());

    let save = json_at(&session, SAVE);
    assert_eq!(save["name"], "../C:\\\"x*");
    assert_eq!(save["stage"], 1);
    assert_eq!(save["kills"], 1);
    assert_eq!(save["lost"], json!(["mate"]));
    assert_eq!(json_at(&session, PREVIOUS)["stage"], 0);
    assert_eq!(fs::read_dir(session.sim.path("home/saves")).unwrap().count(), 2);
    assert_eq!(session.sim.run("replay home/replays/000001-one.replay --verify").exits(0).json()["outcome"], "success");

    session.restart();
    session.keys("Return", "showing Two");
    session.keys("Return", "mates 0, lost true, word ember");
}

#[test]
fn a_lost_mission_is_tried_again_from_its_turn_or_its_start_and_is_not_saved() {
    let mut session = Session::menu(two_missions().file(SAVE, saved(1, Json::Null)));
    session.keys("Return Return", "showing Mission failed");
    session.keys("Return", "showing Paused");
    let resumed = session.read("home/replays/000002-two.replay");
    assert_eq!(serde_json::from_str::<Json>(resumed.lines().last().unwrap()).unwrap()["tick"], 150);
    session.keys("Return", "late at 250");
    session.hears("showing Mission failed");
    session.keys("Down Return", "mates 1, lost false");
    assert_eq!(session.read(SAVE), saved(1, Json::Null));
}

#[test]
fn a_flight_that_was_cut_off_resumes_where_it_stopped_and_only_twenty_are_kept() {
    let mut sim = two_missions();
    for old in 1..=20 {
        sim = sim.file(&format!("home/replays/{old:06}-old.replay"), "");
    }
    let mut session = Session::menu(sim.file(SAVE, saved(0, Json::Null)).file("home/replays/1-mine.replay", ""));
    session.keys("Return Return", "ready");
    session.xdotool("keydown d");
    let rolled = |journal: String| Some(journal.split_once("roll_right")?.1.matches("hash").count());
    session.until(|session| rolled(session.read("home/replays/last.replay")) >= Some(2));
    session.restart();
    session.xdotool("keyup d");
    session.keys("Return", "showing Paused");
    let last_hash = |name: &str| {
        let journal = session.read(&format!("home/replays/{name}-one.replay"));
        journal.lines().rfind(|line| line.contains("\"hash\"")).unwrap().to_owned()
    };
    assert_eq!(last_hash("000022"), last_hash("000021"));
    let is_kept = ["000002-old", "000003-old", "1-mine"]
        .map(|name| session.sim.path(&format!("home/replays/{name}.replay")).exists());
    assert_eq!(is_kept, [false, true, true]);
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before_and_is_set_aside() {
    let cut = &saved(1, Json::Null)[..30];
    let mut session = Session::menu(two_missions().file(SAVE, cut).file(PREVIOUS, saved(0, Json::Null)));
    session.keys("Return", "pilot-1.json is damaged");
    session.hears("showing One");
    win_the_first(&mut session);
    assert_eq!(json_at(&session, SAVE)["stage"], 1);
    assert_eq!(session.read(&format!("{SAVE}.damaged-1")), cut);
    assert_eq!(session.read(PREVIOUS), saved(0, Json::Null));
}

#[test]
fn a_save_that_cannot_be_written_says_so_keeps_the_old_one_and_can_be_tried_again() {
    let mut session = Session::menu(two_missions().file(SAVE, saved(0, Json::Null)));
    // The copy that is made first has nowhere to go.
    fs::create_dir(session.sim.path(PREVIOUS)).unwrap();
    session.keys("Return", "showing One");
    win_the_first(&mut session);
    assert!(session.log().contains("the campaign was not saved: cannot write"));
    assert_eq!(session.read(SAVE), saved(0, Json::Null));
    fs::remove_dir(session.sim.path(PREVIOUS)).unwrap();
    session.keys("Return", "showing Mission complete");
    assert_eq!([&json_at(&session, SAVE)["stage"], &json_at(&session, SAVE)["kills"]], [1, 1]);
}

#[test]
fn a_save_keeps_the_data_of_a_mod_that_is_gone_however_it_was_saved() {
    let save = saved(0, json!({ "mods": ["medals"], "medals": { "gold": "très" }, "facts": { "rank": "ace" } }));
    let (_, utf16) = as_people_save(&save).into_iter().find(|(way, _)| *way == "UTF-16 LE").unwrap();
    let mut session = Session::menu(two_missions().file("home/Saves/Pilot-1.JSON", utf16));
    session.keys("Return", "the mod medals, which is not loaded");
    // A change of difficulty is saved.
    session.xdotool("key Down Right");
    session.until(|session| session.read("home/Saves/Pilot-1.JSON").contains("hard"));
    let save = json_at(&session, "home/Saves/Pilot-1.JSON");
    assert_eq!([&save["medals"]["gold"], &save["facts"]["rank"], &save["mods"][0]], ["très", "ace", "medals"]);
}

#[test]
fn a_newer_games_save_is_refused_and_left_as_it_is() {
    let newer = saved(1, json!({ "sortie_save": 3 }));
    let mut session = Session::menu(two_missions().file(SAVE, &newer).file(PREVIOUS, saved(0, Json::Null)));
    session.keys("Return", "showing Pilots");
    session.keys("Return", "A newer Sortie wrote saves/pilot-1.json");
    session.keys("Down Return Up Return", "showing One");
    assert_eq!(session.read(SAVE), newer);
    assert_eq!(json_at(&session, "home/saves/pilot-2.json")["name"], "Kestrel");
}

/// Launches from a briefing, flies for a second, and leaves for the main menu.
fn launch_and_leave(session: &mut Session) {
    session.keys("Return", "ready");
    session.until(|session| session.read("home/replays/last.replay").contains("\"tick\":100,"));
    session.keys("Escape", "showing Paused");
    session.keys("Up Up Return", "showing Sortie");
}

/// The number of the pilot whose flight is under way.
fn flying_pilot(session: &Session) -> Json {
    let journal = session.read("home/replays/last.replay");
    serde_json::from_str::<Json>(journal.lines().next().unwrap()).unwrap()["carried"]["pilot"].clone()
}

#[test]
fn each_pilots_suspended_flight_outlasts_twenty_other_flights_and_a_restart() {
    let second = saved(0, json!({ "name": "Bo" }));
    let sim = two_missions().file(SAVE, saved(0, json!({ "turn": 1 }))).file("home/saves/pilot-2.json", second);
    let mut session = Session::menu(sim);
    session.keys("Return", "showing One");
    launch_and_leave(&mut session);
    // The rows are now the flight, Continue and Pilots.
    session.keys("Down Down Return Down Return", "showing One");
    launch_and_leave(&mut session);

    for number in 3..=23 {
        fs::write(session.sim.path(&format!("home/replays/{number:06}-other.replay")), "").unwrap();
    }
    session.keys("Down Down Down Return Return", "instant-action.toml after");
    session.until(|session| session.read("home/replays/last.replay").contains("\"tick\":100,"));
    assert!(!session.sim.path("home/replays/000004-other.replay").exists());

    // The instant action is first, and the campaign flight that was left last is next.
    session.restart();
    session.keys("Down Return", "showing Paused");
    assert_eq!(flying_pilot(&session), 2);
    session.keys("Up Up Return", "showing Sortie");

    // The other pilot's is in their briefing, where a new launch asks before it takes that one's place.
    session.keys("Down Return", "showing One");
    session.keys("Down Return", "showing Launch afresh?");
    session.keys("Return Up Return", "showing Paused");
    assert_eq!(flying_pilot(&session), 1);
}

#[test]
fn a_flight_is_no_longer_kept_for_a_pilot_who_has_flown_since() {
    let flight = |outcome: Json| {
        format!("{}\n{}\n", json!({ "carried": { "pilot": 1 } }), json!({ "tick": 5, "hash": "0", "outcome": outcome }))
    };
    let mut sim = two_missions().file("home/replays/000001-left.replay", flight(Json::Null));
    for number in 2..=22 {
        sim = sim.file(&format!("home/replays/{number:06}-won.replay"), flight(json!("success")));
    }
    let mut session = Session::menu(sim);
    session.keys("Down Return Return", "instant-action.toml after");
    assert_eq!(fs::read_dir(session.sim.path("home/replays")).unwrap().count(), 21);
    assert!(!session.sim.path("home/replays/000001-left.replay").exists());
}
