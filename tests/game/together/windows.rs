//! Two real windows on one X server, which share its clipboard. The host opens only the loopback address.

use super::border;
use crate::{branches::read_json, session::Session, support::*};
use serde_json::json;

/// A window, with the keyboard given to it before each key.
pub struct Player(pub Session);

impl Player {
    fn focus(&self) {
        let pid = self.0.game.0.id();
        self.0.xdotool(&format!("search --sync --all --pid {pid} --name ^Sortie$ windowfocus --sync"));
    }

    pub fn press(&self, keys: &str) {
        self.focus();
        self.0.xdotool(&format!("key {keys}"));
    }

    #[track_caller]
    pub fn keys(&mut self, keys: &str, heard: &str) {
        self.focus();
        self.0.keys(keys, heard);
    }

    #[track_caller]
    pub fn hears(&mut self, text: &str) {
        self.0.hears(text);
    }

    pub fn save(&self) -> Json {
        read_json(&self.0.sim, "home/saves/pilot-1.json")
    }
}

pub fn named(sim: Sim, name: &str) -> Sim {
    sim.file("home/multiplayer.toml", format!("name = '{name}'")).flags("--profile low")
}

/// The first line of a kept flight.
fn header(session: &Session, flight: &str) -> Json {
    let recording = session.read(&format!("home/replays/{flight}.replay"));
    serde_json::from_str(recording.lines().next().unwrap()).unwrap()
}

/// Ada, who has a pilot, hosts a game and copies its invite.
fn host_game(sim: Sim) -> Player {
    let sim = named(sim, "Ada");
    sim.run("campaign border --pilot Ada --missions 0").exits(0);
    let mut host = Player(Session::menu(sim));
    host.keys("Down Down Down Return", "showing Multiplayer");
    host.keys("Return", "showing Host a game");
    host.keys("Return", "the plan is Mission one");
    host.keys("Up Up Up Return Down Down Down", "the invite is copied");
    host
}

/// Bo, who has none, pastes the invite and asks to join.
pub fn join(host: &Player, sim: Sim) -> Player {
    let mut guest = Player(host.0.beside(named(sim, "Bo")));
    guest.hears("showing Sortie");
    guest.keys("Down Down Return", "showing Multiplayer");
    guest.keys("Down Return", "showing Join with an invite");
    // A busy host may not hand over its clipboard in time. The screen is loaded again once it has.
    guest.0.until(|session| {
        session.xdotool("key Return sleep 0.3");
        session.log().matches("showing Join with an invite").count() > 1
    });
    guest.0.xdotool("key Down Return");
    guest
}

#[test]
fn two_players_go_from_the_main_menu_through_a_briefing_and_a_flight_and_both_are_saved() {
    // The mission is won when the host has fired.
    let script = "remember('word', 'ember') log('flying') on_ship('p0', 'fired', function() destroy('marks') end)";
    let mut host = host_game(border(script));
    let mut guest = join(&host, border(script));
    guest.hears("the plan is Mission one");
    host.keys("Return", "the room shows Mission one");
    guest.hears("the room shows Mission one");
    host.keys("Return", "Not ready yet: Bo.");
    guest.keys("Down Return", "showing Ship and weapons");
    guest.keys("Right", "showing Ship and weapons");
    guest.keys("Escape", "showing Mission one");
    guest.0.xdotool("key Up Return");
    host.hears("everyone is ready");
    host.keys("Return", "flying");

    guest.hears("flying");
    guest.keys("backslash", "the chat is open");
    guest.0.xdotool("type [pause]");
    guest.0.xdotool("key Return");
    host.hears("Bo: [pause]");
    host.keys("Escape", "showing In flight");
    host.0.xdotool("key Return");
    host.0.until(|session| {
        session.xdotool("keydown space sleep 0.3 keyup space");
        session.log().contains("the banner says")
    });
    for player in [&mut host, &mut guest] {
        player.hears("showing Mission complete");
        let save = player.save();
        assert_eq!([&save["sortie_record"]["next"], &save["facts"]], [&json!("two"), &json!({ "word": "ember" })]);
    }
    assert_eq!([&host.save()["name"], &guest.save()["name"]], ["Ada", "Bo"]);
    let header = header(&guest.0, "000001-one");
    assert_eq!([0, 1].map(|seat| &header["carried"]["players"][seat]["type"]), ["petrel", "heron"]);

    // A rolls to the left, but not when it is typed.
    let recording = guest.0.read("home/replays/000001-one.replay");
    assert!(!recording.contains(r#""action":"roll_left","value":1"#));

    // The next briefing goes by what the two of them have done.
    host.keys("Return", "the plan is Mission two");
    guest.keys("Return", "the plan is Mission two");
    host.keys("Return", "to be said: The word is ember.");
    guest.hears("to be said: The word is ember.");

    host.keys("Escape", "the room shows Ada's game");
    host.keys("Up Up Return", "showing Remove a player");
    host.keys("Return", "showing Remove Bo?");
    host.0.xdotool("key Down Return");
    guest.hears("the room shows You were removed");
    guest.keys("Return", "showing Sortie");
}

/// Has the guest say that they are ready, and the host then press these keys.
#[track_caller]
fn launch(host: &mut Player, guest: &mut Player, keys: &str, heard: &str) {
    guest.focus();
    guest.0.xdotool("key Return");
    host.hears("everyone is ready");
    host.keys(keys, heard);
}

#[test]
#[ignore = "the slow check `thorough` runs it"]
fn after_a_defeat_a_party_retries_from_its_checkpoint_and_then_carries_on_together() {
    let game = || {
        let losing = "wait(100) checkpoint() wait(50) log(`late at {now()}`) end_mission('failure')";
        border("destroy('marks') end_mission('success')").data("missions/two.luau", losing)
    };
    let mut host = host_game(game());
    let mut guest = join(&host, game());
    guest.hears("the plan is Mission one");
    for (mission, ending) in [("Mission one", "showing Mission complete"), ("Mission two", "showing Mission failed")] {
        host.keys("Return", &format!("the room shows {mission}"));
        guest.hears(&format!("the room shows {mission}"));
        launch(&mut host, &mut guest, "Return", ending);
        guest.hears(ending);
        for player in [&mut host, &mut guest] {
            player.keys("Return", "the room shows Ada's game");
        }
    }

    launch(&mut host, &mut guest, "Down Return", "late at 150");
    guest.hears("late at 150");
    for player in [&mut host, &mut guest] {
        player.hears("showing Mission failed");
        assert_eq!(player.save()["sortie_record"]["next"], "two");
        player.keys("Return", "the room shows Ada's game");
    }

    host.keys("Down Down Return", "the plan is Mission three");
    guest.hears("the plan is Mission three");
    assert_eq!(guest.save()["sortie_record"]["next"], "two");
    guest.keys("Down Return", "the plan is Mission three");
    assert_eq!([&host, &guest].map(|player| player.save()["sortie_record"]["next"].clone()), ["three", "three"]);
}

#[test]
fn a_guest_whose_settings_differ_is_asked_and_is_told_when_the_host_is_gone() {
    let mut host = host_game(border(""));
    let mut guest = join(&host, border("").set("weapons.lead_by_gun=false"));
    guest.hears("the room shows The host's game differs");
    guest.keys("Down Return", "the plan is Mission one");
    host.0.game.0.kill().unwrap();
    guest.hears("the room shows The host is lost");
}

#[test]
fn an_arena_is_flown_alone_with_the_chosen_terms_and_ends_in_a_table() {
    let sim = Sim::shipped("").flags("--profile low").set("menus.screen=arenas").set("arena.ticks=50");
    let mut session = Session::bare(sim);
    session.wait_for_screen("Arenas");
    session.keys("Up Right Down Return", "showing The round is over");
    let header = header(&session, "000001-arena-rubble");
    assert_eq!(header["carried"]["arena"]["skill"], "ace");
}

#[test]
fn without_the_plugin_network_the_main_menu_has_no_row_for_it() {
    let mut session = Session::menu(Sim::shipped("").set("network.enabled=false"));
    session.keys("Down Down Return", "showing Workshop");
}
