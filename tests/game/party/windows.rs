//! Parties in real windows, under the game's menus or a mod's own.

use super::*;
use crate::session::Session;
use std::fs;

// As `abi/src/host/lobby.rs` numbers them.
const ASKING: &str = "2";
const LOBBY: &str = "4";
const FLYING: &str = "7";
const KICKED: &str = "8";

struct Usher(Session);

impl Usher {
    fn start(sim: Sim) -> Self {
        Self(Session::bare(sim.plugin(&library("fixture_usher")).flags("--profile low")))
    }

    fn order(&self, order: &str) {
        let (draft, path) = (self.0.sim.path("home/order.new"), self.0.sim.path("home/order.txt"));
        fs::write(&draft, order).unwrap();
        fs::rename(draft, path).unwrap();
    }

    /// Waits until one line of what it says of the room passes a test, and gives that line's value.
    #[track_caller]
    fn wait_for(&self, key: &str, is_it: impl Fn(&str) -> bool) -> String {
        let mut found = None;
        let has_come = || {
            let room = self.0.read("home/room.txt");
            let value = room.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' '));
            found = value.filter(|value| is_it(value)).map(String::from);
            found.is_some()
        };
        wait_until(has_come, || format!("{key} in:\n{}\n{}", self.0.read("home/room.txt"), self.0.read("stderr")));
        found.unwrap()
    }

    #[track_caller]
    fn expect(&self, key: &str, wanted: &str) {
        self.wait_for(key, |value| value == wanted);
    }

    /// Waits until a flight has got past a tick, and gives the name that it is kept under.
    fn fly_past(&self, tick: u32) -> String {
        self.expect("stage", FLYING);
        let flight = self.wait_for("flight", |name| !name.is_empty());
        self.wait_for("tick", |now| now.parse::<u32>().unwrap() > tick);
        flight
    }

    /// Waits until it is back in the lobby, and gives the hash that its last flight verifies with.
    fn last_hash(&self) -> Json {
        self.expect("flight", "");
        self.expect("stage", LOBBY);
        self.0.sim.run("replay home/replays/last.replay --verify").exits(0).json()["state_hash"].clone()
    }
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn a_party_hosted_in_a_paused_window_flies_is_recalled_resumes_and_lends_its_mod_until_it_is_left() {
    let host = Usher::start(Sim::shipped("").data("missions/together.toml", open_space()));
    host.order("host");
    let invite = host.wait_for("invite", |invite| !invite.is_empty());
    let mut unseen = Process::join(guest(0).file("in.txt", "0 roll_left 0.5"), &invite, "--agree --inputs in.txt");
    host.expect("members", "2");
    host.order("fly together");
    let first_flight = host.fly_past(300);
    host.order("recall");
    assert_eq!(unseen.finish().exits(0).last_line()["state_hash"], host.last_hash());
    host.expect("members", "1");

    let guest = Usher::start(Sim::shipped(""));
    guest.order(&format!("join {invite}"));
    guest.expect("stage", ASKING);
    guest.expect("has_mod", "false");
    guest.order("agree");
    guest.expect("has_mod", "true");
    host.expect("members", "2");
    host.order(&format!("resume {first_flight}"));
    host.fly_past(300);
    guest.fly_past(300);
    host.order("recall");
    host.last_hash();
    guest.expect("flight", "");
    let [hosts, guests] = [&host, &guest].map(|usher| usher.0.read("home/replays/last.replay"));
    assert_eq!(hosts.lines().last(), guests.lines().last());
    assert!(guests.contains("roll_left"), "the first flight's inputs are not in the second");

    host.order("kick");
    guest.expect("cause", KICKED);
    assert_ne!(host.wait_for("invite", |new| new != invite), "");
    guest.order("leave");
    guest.expect("has_mod", "false");
}

#[test]
fn a_host_cannot_have_its_flight_written_to_a_guests_own_pilot() {
    let game = || {
        let campaign = "title = 'Short'\n[[mission]]\nname = 'one'\n[[mission]]\nname = 'two'";
        let sim = Sim::shipped("").data("campaigns/short.toml", campaign);
        let mission = format!("linger = 5\nscript = 'win.luau'\n{}", open_space());
        let sim = sim.data("missions/one.toml", &mission).data("missions/two.toml", &mission);
        sim.data("missions/win.luau", "wait(50) end_mission('success')")
    };
    let carried = game().file("carried.toml", "campaign = 'short'\npilot = 1\nstage = 0\nmission = 'one'");
    let server = Server::start(carried, "one --seats 1 --carry carried.toml");
    let sim = game().flags("--profile low");
    sim.run("campaign short --pilot Bo --missions 0").exits(0);
    let before = fs::read_to_string(sim.path("home/saves/pilot-1.json")).unwrap();
    let mut guest = Session::with(sim, |sim| sim.command(["join", &server.invite, "--size", "440x288"]));
    guest.hears("showing Mission complete");
    assert_eq!(guest.read("home/saves/pilot-1.json"), before);
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn a_guest_who_is_far_from_catching_up_can_open_the_menu() {
    let server = serve("--seats 1 --from-tick 3000000");
    let sim = Sim::shipped("").flags("--profile low");
    let mut guest = Session::with(sim, |sim| sim.command(["join", &server.invite, "--size", "440x288"]));
    guest.xdotool("search --sync --name ^Sortie$ windowfocus --sync");
    guest.until(|session| {
        session.xdotool("key Escape sleep 0.5");
        session.log().contains("showing In flight")
    });
    assert!(!guest.read("home/replays/000001-mission.replay").contains(r#""tick":2900000"#));
}
