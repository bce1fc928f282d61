//! Parties in real windows, under menus of a mod's own.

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
