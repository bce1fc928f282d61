//! Flights in which a machine stops, or departs from the others.

use super::*;

/// Ada holds the stick over, and Bo does nothing.
fn under_way() -> (Server, [Process; 2]) {
    let server = serve("--seats 2");
    let other = server.admit(guest(0), "Bo", "");
    let holder = server.admit(guest(1).file("in.txt", "0 yaw_left 1"), "Ada", "--inputs in.txt");
    wait_until(|| !server.values(1, "yaw_left").is_empty(), || holder.read("stderr"));
    (server, [other, holder])
}

#[test]
fn a_guest_who_is_killed_lets_go_of_the_stick_and_returns_to_the_same_seat() {
    let (mut server, mut guests) = under_way();
    guests[1].kill();
    server.wait_for_seat_line(1, "leave");
    assert_eq!(server.values(1, "yaw_left").last(), Some(&0.0));
    guests[1].join_again(&server.invite, "--name Ada");
    server.wait_for_seat_line(1, "join name=Ada");
    server.stop();
    assert_one_ending(&mut server, &mut guests);
    server.process.finish().says(&["Ada is back"]);
}

#[test]
fn a_paused_guest_stalls_nobody_and_takes_the_stick_again_even_after_being_dropped() {
    let (mut server, mut guests) = under_way();
    for is_dropped in [false, true] {
        guests[1].signal("STOP");
        server.wait_for_seat_line(1, "leave");
        if is_dropped {
            server.process.wait_to_say("Ada has dropped. The connection was lost.");
        }
        guests[1].signal("CONT");
        server.wait_for_seat_line(1, "join name=Ada");
        wait_until(|| server.values(1, "yaw_left").last() == Some(&1.0), || guests[1].read("stderr"));
    }
    server.stop();
    assert_one_ending(&mut server, &mut guests);
}

#[test]
fn the_guests_of_a_killed_server_say_so_and_end_with_a_recording_that_verifies() {
    let mut server = serve("--seats 1");
    let mut guest = server.admit(guest(0), "Ada", "--record own.replay");
    server.wait_for_ticks(100);
    server.process.kill();
    let last = guest.finish().exits(1).says(&["The host has stopped answering"]).last_line();
    assert_eq!(guest.sim.run("replay own.replay --verify").exits(0).json()["state_hash"], last["state_hash"]);
}

#[test]
fn a_desync_is_found_within_a_second_and_both_sides_name_its_column_and_the_guest_can_join_again() {
    let with_whim = |sim: Sim| with_misfit(sim, "whim").set("misfit.tick=110");
    let mut server = Server::start(with_whim(Sim::mission(open_space())), "mission.toml --seats 2");
    let sound = server.admit(with_whim(guest(1)), "Bo", "");
    let mut wayward = server.admit(with_whim(guest(2)).file("whim", ""), "Ada", "");
    wayward.finish().exits(1).says(&["has departed from the host's", "Join again", "desync-001.txt"]);
    server.process.wait_to_say("desync-001.txt");
    for side in [&wayward, &server.process] {
        let report = side.read("home/logs/desync-001.txt");
        let (_, rest) = report.split_once("the game of Ada has departed from the host's by tick ").expect(&report);
        let (tick, rest) = rest.split_once(',').unwrap();
        assert!((110..=210).contains(&tick.parse::<u32>().unwrap()), "{report}");
        assert!(rest.starts_with(" first in: column misfit.marks\n"), "{report}");
    }

    std::fs::remove_file(wayward.sim.path("whim")).unwrap();
    server.wait_for_seat_line(1, "leave");
    wayward.join_again(&server.invite, "--name Ada");
    server.wait_for_seat_line(1, "join name=Ada");
    server.stop();
    assert_one_ending(&mut server, &mut [sound, wayward]);
}

#[test]
fn a_guest_who_floods_or_speaks_for_the_server_is_dropped_with_the_reason_and_the_rest_play_on() {
    let mut server = serve("--seats 3");
    let honest = server.admit(guest(0), "Bo", "");
    let mut forger = server.admit(guest(1).file("in.txt", r#"20 seat "join name=Forged\n""#), "Eve", "--inputs in.txt");
    let mut flooder = server.admit(guest(2).file("in.txt", "20 yaw_left\n".repeat(30_000)), "Mal", "--inputs in.txt");
    forger.finish().exits(1).says(&["you sent an action that is not a player's to send"]);
    flooder.finish().exits(1).says(&["more was sent than the limit allows"]);
    honest.wait_to_say("Eve has dropped. Their game sent an action that is not a player's to send.");
    honest.wait_to_say("Mal has dropped. Their game sent more than the limit allows in a second.");
    server.wait_for_ticks(100);
    server.stop();
    assert_one_ending(&mut server, &mut [honest]);
    assert!(!server.seat_lines(1).contains("Forged"));
}
