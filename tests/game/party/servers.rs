//! `sortie serve` and its config file.

use super::*;

#[test]
fn a_server_flies_its_missions_in_turn_with_only_the_ships_that_it_lists() {
    let config = "format = 1\nlisten = '127.0.0.1:0'\ninterval = 0\nmissions = ['one.toml', 'two.toml']\n\
                  ships = ['heron']\nwaits_for_ready = true\n[carry]\nmotto = 'Onward'";
    let sim = Sim::shipped("").file("server/server.toml", config).file("server/one.toml", open_space());
    let sim = sim.file("server/two.toml", "[[ship]]\nname = 'only'\ntype = 'petrel'\nplayer = true");
    let command = sim.command("serve --config server/server.toml --ticks 20".split(' '));
    let mut server = Server::of(Process::start(sim, command));

    let mut flown = Vec::new();
    for (round, ship) in ["heron", "meridian", "heron"].into_iter().enumerate() {
        let mut guest = server.admit(guest(round), &format!("P{round}"), &format!("--ship {ship} --record own.replay"));
        let hash = guest.finish().exits(0).last_line()["state_hash"].to_string();
        wait_until(|| server.process.read("stdout").contains(&hash), || server.process.read("stdout"));
        let header: Json = serde_json::from_str(guest.read("own.replay").lines().next().unwrap()).unwrap();
        assert_eq!(header["carried"]["motto"], "Onward");
        flown.push(format!("{} {}", header["mission"], header["carried"]["players"][0]["type"]));
        server.process.wait_to_say(&format!("P{round} has left"));
    }
    assert_eq!(flown, [r#""mission/one.toml" "heron""#, r#""mission/two.toml" null"#, r#""mission/one.toml" "heron""#]);
    server.stop();
    server.process.finish().exits(0);
}

#[test]
fn what_is_wrong_with_a_server_is_told_before_its_invite() {
    let refuses = |config: &str, arguments: &str, piece: &str| {
        let output = Sim::shipped("").file("s.toml", config).run(&format!("serve {arguments} --listen 127.0.0.1:0"));
        assert_eq!(output.exits(1).says(&[piece]).stdout, "");
    };
    refuses("misions = []", "--config s.toml", "did you mean \"missions\"?");
    refuses("format = 2", "--config s.toml", "s.toml:1:10");
    refuses("", "--config s.toml", "lists no missions");
    refuses("", "skirmsh", "did you mean \"skirmish\"?");
    refuses("", "skirmish --seats 5 --spare 4", "a game has at most 8");
    refuses("", "skirmish --config s.toml --record s.toml", "s.toml");

    let server = serve("--seats 1");
    let (_, address) = server.invite.split_once('@').unwrap();
    Sim::shipped("").run(&format!("serve skirmish --listen {address}")).exits(1).says(&["address cannot be used"]);
}

#[test]
fn check_finds_what_is_wrong_with_a_servers_file() {
    let check = |config: &str| Sim::shipped("").file("s.toml", config).run("check s.toml --strict");
    let sound = check("seats = 1\nmissions = ['skirmish']\nships = ['heron']").exits(0);
    assert!(sound.stdout.contains("is a usable server's file"), "{sound:?}");
    check("seats = 1\nmissions = ['skirmsh']").exits(1).says(&["did you mean \"skirmish\"?"]);
    check("listen = 'here'\nmissions = ['skirmish']").exits(1).says(&["here is not an address"]);
    check("spare = 1\nmissions = ['skirmish']\nships = ['herron']").exits(1).says(&["s.toml:3:10", "\"heron\"?"]);
}

#[test]
fn a_mission_given_by_its_path_takes_along_the_scripts_that_it_requires_later_and_no_others() {
    let sim = Sim::mission(format!("script = 'main.luau'\n{}", open_space()))
        .file("main.luau", "wait(10) require('./parts/Late')")
        .file("parts/Late.luau", "require(\"../last.luau\") return {}")
        .file("last.luau", "end_mission('success') return {}")
        .file("private.luau", "return {}");
    let mut server = Server::start(sim, "mission.toml --seats 1 --ticks 2000");
    let mut guests = [server.admit(guest(0), "Ada", "--record own.replay")];
    assert_eq!(assert_one_ending(&mut server, &mut guests)["outcome"], "success");
    assert!(!guests[0].read("own.replay").contains("private"));
}
