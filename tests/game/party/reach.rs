//! Relays and the local network. Each machine is a network namespace, with no way out to any real one.

use super::*;
use std::{
    fs,
    process::{Child, Command},
};

const RELAY: &str = "http://10.9.9.9:3340";

/// A network of its own, which lasts as long as this.
struct Namespace(Child);

impl Namespace {
    /// One within `outer` can be wired to it.
    fn new(outer: Option<&Self>) -> Self {
        let mut unshare = Command::new("unshare");
        if outer.is_none() {
            unshare.args(["--user", "--map-root-user"]);
        }
        unshare.args(["--net", "sleep", "infinity"]);
        if let Some(outer) = outer {
            unshare = outer.wrap(&unshare);
        }
        let namespace = Self(unshare.spawn().unwrap());
        // It only becomes `sleep` once the namespace is there.
        let name = format!("/proc/{}/comm", namespace.0.id());
        wait_until(|| fs::read_to_string(&name).unwrap() == "sleep\n", || "unshare has failed".into());
        namespace.ip("link set lo up");
        namespace
    }

    /// The same command, to be run in here.
    fn wrap(&self, inner: &Command) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--preserve-credentials", "--target", &self.0.id().to_string(), "--"]);
        command.arg(inner.get_program()).args(inner.get_args()).env("LANGUAGE", "en");
        if let Some(folder) = inner.get_current_dir() {
            command.current_dir(folder);
        }
        command
    }

    fn ip(&self, arguments: &str) {
        finish(self.wrap(Command::new("ip").args(arguments.split(' ')))).exits(0);
    }

    /// Makes another, which is 10.N.0.2 on a wire to this one's 10.N.0.1.
    fn branch(&self, number: u8) -> Self {
        let branch = Self::new(Some(self));
        self.ip(&format!("link add wire{number} type veth peer name eth0 netns {}", branch.0.id()));
        self.ip(&format!("address add 10.{number}.0.1/24 dev wire{number}"));
        self.ip(&format!("link set wire{number} up"));
        branch.ip(&format!("address add 10.{number}.0.2/24 dev eth0"));
        branch.ip("link set eth0 up");
        branch.ip(&format!("route add default via 10.{number}.0.1"));
        branch
    }

    fn run(&self, sim: Sim, arguments: &str) -> Process {
        let command = self.wrap(&sim.command(arguments.split(' ')));
        Process::start(sim, command)
    }

    fn serve(&self, flags: &str) -> Server {
        Server::of(self.run(Sim::mission(open_space()), &format!("serve mission.toml --record flight.replay {flags}")))
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn players_who_cannot_reach_each_other_fly_through_a_relay_of_their_own() {
    let middle = Namespace::new(None);
    finish(middle.wrap(Command::new("sh").args(["-c", "echo 0 > /proc/sys/net/ipv4/ip_forward"]))).exits(0);
    middle.ip("address add 10.9.9.9/32 dev lo");
    let homes = [1, 2, 3].map(|number| middle.branch(number));
    let folder = Sim::shipped("").file("relay.toml", "http_bind_addr = '10.9.9.9:3340'\nenable_metrics = false");
    let mut relay = Command::new(built().with_file_name("outside").join("relay/bin/iroh-relay"));
    let relay = middle.wrap(relay.arg("--config-path").arg(folder.path("relay.toml")));
    let _relay = Process::start(folder, relay);

    let mut server = homes[0].serve(&format!("--seats 2 --ticks 300 --listen 10.1.0.2:7400 --relay {RELAY}"));
    let (keys, places) = server.invite.split_once('@').unwrap();
    assert_eq!(places, format!("{RELAY}/"));
    let mut direct = homes[1].run(Sim::shipped(""), &format!("join {keys}@10.1.0.2:7400 --headless"));
    direct.finish().exits(1).says(&["The host does not answer"]);

    let join = format!("join {} --internet --headless --autopilot", server.invite);
    let mut guests = [homes[1].run(Sim::shipped(""), &join), homes[2].run(Sim::shipped(""), &join)];
    assert_eq!(assert_one_ending(&mut server, &mut guests)["ticks"], 300);
    guests[0].finish().says(&[&format!("contacting the relay {RELAY}/")]);
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn a_game_on_the_local_network_is_listed_without_its_secret_and_takes_its_code() {
    let here = Namespace::new(None);
    let there = here.branch(1);
    let find = || here.run(Sim::shipped(""), "join --find").finish().exits(0).lines();
    let unlisted = there.serve("--seats 1 --listen 10.1.0.2:0");
    let mut server = there.serve("--seats 1 --ticks 100 --local-network");
    let mut games = Vec::new();
    let is_found = || {
        games = find();
        !games.is_empty()
    };
    wait_until(is_found, || server.process.read("stderr"));
    let [game] = &games[..] else { panic!("{games:?}") };
    assert_eq!([&game["players"], &game["most"]], [0, 1]);
    let listed = game["invite"].as_str().unwrap();
    assert!(listed != server.invite && !unlisted.invite.ends_with(listed.split_once('@').unwrap().1));

    let join = |flags: &str| here.run(Sim::shipped(""), &format!("join {listed} --headless{flags}"));
    join("").finish().exits(1).says(&["This game needs its code"]);
    join(" --code AAAAAA").finish().exits(1).says(&["The invite or the code is wrong"]);
    let said = server.process.read("stderr");
    let code = said.split_once("the code for the local network is ").expect(&said).1.lines().next().unwrap();
    let guest = join(&format!(" --code {}", code.to_lowercase()));
    assert_one_ending(&mut server, &mut [guest]);
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn with_only_an_address_nothing_is_sent_to_anyone_else() {
    let router = Namespace::new(None);
    let machine = router.branch(1);
    finish(machine.wrap(Command::new("sh").args(["-c", "echo 1 > /proc/sys/net/ipv6/conf/eth0/disable_ipv6"])))
        .exits(0);
    let packets_sent = || {
        let links = finish(machine.wrap(Command::new("ip").args(["-json", "-stats", "link", "show", "eth0"]))).json();
        links[0]["stats64"]["tx"]["packets"].as_u64().unwrap()
    };
    let before = packets_sent();
    let mut server = machine.serve("--seats 1 --ticks 300 --listen 10.1.0.2:0");
    let guest = machine.run(Sim::shipped(""), &format!("join {} --headless", server.invite));
    assert_one_ending(&mut server, &mut [guest]);
    assert_eq!(packets_sent(), before);
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn an_invite_names_the_home_network_of_a_machine_that_has_virtual_ones_too() {
    let machine = Namespace::new(None);
    let others = [1, 2, 3, 4].map(|number| machine.branch(number));
    machine.ip("address add 192.168.1.20/24 dev wire1");
    let server = machine.serve("--seats 1");
    assert!(server.invite.contains("192.168.1.20:"), "{}", server.invite);
    drop(others);
}
