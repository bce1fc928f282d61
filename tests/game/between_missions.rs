//! Briefings, debriefings, the room and endings, in the real window.

use crate::{branches::*, session::Session, support::*};
use serde_json::json;

/// Ada, after these arguments of `sortie campaign`.
fn with_pilot(sim: Sim, arguments: &str) -> Sim {
    sim.run(&format!("campaign border --pilot Ada {arguments}")).exits(0);
    sim
}

/// What the flight that was launched last carried.
fn carried(session: &Session) -> Json {
    let journal = session.read("home/replays/last.replay");
    serde_json::from_str::<Json>(journal.lines().next().unwrap()).unwrap()["carried"].clone()
}

#[test]
fn a_defeat_is_only_saved_once_it_is_accepted_and_its_lines_room_and_ending_follow_from_it() {
    let mut session = Session::menu(with_pilot(border(), "--missions 0 --fact plan=lose"));
    let before = session.read(SAVE);
    session.keys("Return", "to be said: Go north.");
    session.keys("Return", "to be said: We lost one.");
    session.hears("showing Mission failed");
    assert_eq!(session.read(SAVE), before);

    session.keys("Down Return", "showing Ready room");
    let save = read_json(&session.sim, SAVE);
    assert_eq!(
        [&save["sortie_record"]["next"], &save["facts"]["shamed"], &save["lost"][0]],
        ["retreat", "yes", "mate"]
    );
    session.keys("Down Return", "the database has 2 of 3 ships");
    session.keys("Escape Down Down Return", "to be said: To absent friends.");
    session.keys("Escape Down Return", "showing Retreat");
    session.keys("Return", "showing Mission complete");
    session.keys("Return", "showing Exile");
    assert!(!session.log().contains("All came home") && !session.log().contains("Nice day"));
}

#[test]
fn a_briefing_goes_through_the_stages_that_hold() {
    let mut session = Session::menu(with_pilot(border(), "--missions 0"));
    session.keys("Return", "briefing stage 2");
    // There is no third, so a step on goes round.
    session.keys("Up Up Right", "briefing stage 1");
}

#[test]
fn a_won_mission_is_flown_again_as_it_was_and_only_its_best_score_changes() {
    let mut session = Session::menu(with_pilot(border(), "--win patrol --missions 1"));
    let mut expected = read_json(&session.sim, SAVE);
    assert_eq!(expected["sortie_record"]["missions"]["patrol"]["best"], 1000 + 250 + 300);
    session.keys("Return", "showing Retreat");
    session.keys("Down Down Left", "to be said: Go north.");
    // The mission now has a row for its ship, so the cursor is one row further up.
    session.keys("Up Up Return", "to be said: And the extra.");
    session.hears("showing Mission complete");

    expected["sortie_record"]["missions"]["patrol"]["best"] = json!(1000 + 250 + 500 + 300);
    let save = read_json(&session.sim, SAVE);
    expected["turn"] = save["turn"].clone();
    assert_eq!(save, expected);
}

#[test]
fn an_unlocked_ship_can_be_flown_and_an_earlier_mission_has_its_earlier_facts() {
    let mut session = Session::menu(with_pilot(border(), "--missions 1"));
    session.keys("Return Down Return Right Escape Up Return", "route north");
    assert_eq!(carried(&session)["player"]["type"], "tern");
    session.hears("showing Mission complete");
    session.keys("Escape Return", "showing Strike");
    session.keys("Down Down Down Left Up Up Up Return", "missions/patrol.toml after");
    assert_eq!(carried(&session)["facts"]["route"], "south");
}

#[test]
fn a_mission_with_several_checkpoints_is_retried_from_the_latest_or_the_one_before() {
    let script = "for _ = 1, 3 do wait(20) checkpoint() end wait(20) end_mission('failure')";
    let mut session = Session::menu(with_pilot(border().data("missions/patrol.luau", script), "--missions 0"));
    session.keys("Return Return", "showing Mission failed");
    for (keys, flight, tick) in [("Return", 2, 60), ("Down Return", 3, 40)] {
        session.keys(keys, "showing Paused");
        let resumed = session.read(&format!("home/replays/{flight:06}-patrol.replay"));
        assert_eq!(serde_json::from_str::<Json>(resumed.lines().last().unwrap()).unwrap()["tick"], tick);
        session.keys("Return", "showing Mission failed");
    }
}

#[test]
fn a_mod_sets_the_title_the_first_campaign_and_its_backdrop() {
    let sim = border()
        .data("campaigns/zulu.toml", format!("backdrop = 'hangar'\n{CAMPAIGN}"))
        .data("missions/hangar.toml", "title = 'Hangar'")
        .file("home/mods/zulu/mod.toml", "id = 'zulu'")
        .file("home/mods/zulu/config.toml", "window.title = 'Zulu'\nmenus.campaign = 'zulu'");
    let mut session = Session::bare(sim);
    session.hears("showing Zulu");
    session.xdotool("mousemove 1279 719 search --sync --name ^Zulu$ windowfocus --sync");
    session.keys("Return Up Return", "showing Patrol");
    session.hears("missions/hangar.toml after");
    assert_eq!(read_json(&session.sim, SAVE)["campaign"], "zulu");
    session.keys("Escape", "missions/title.toml after");
}

#[test]
fn the_main_menu_leaves_out_what_a_mod_has_hidden() {
    let sim = Sim::shipped("").file("home/mods/bare/mod.toml", "id = 'bare'\nhides = ['campaigns', 'missions']");
    // Multiplayer is first, as a game can be joined with no missions of one's own.
    Session::menu(sim).keys("Down Return", "showing Replays");
}
