//! Flights in which nothing goes wrong.

use super::*;

#[test]
fn two_guests_fly_their_own_ships_with_their_own_settings_and_end_on_one_hash() {
    let mut server = serve("--seats 2 --seed 7");
    let first = guest(0).file("in.txt", "10 yaw_left 1\n10 next_view");
    let second = guest(1).file("in.txt", "10 yaw_right 0.5").set("flight.bank=0.25");
    let mut guests = [
        server.admit(first, "Ada", "--inputs in.txt --record own.replay"),
        server.admit(second, "Bo", "--inputs in.txt --ship heron --team 2"),
    ];
    let have_steered = || !server.values(0, "yaw_left").is_empty() && !server.values(1, "yaw_right").is_empty();
    wait_until(have_steered, || server.process.read("stderr"));
    server.wait_for_ticks(100);
    server.stop();
    let last = assert_one_ending(&mut server, &mut guests);

    assert_eq!(server.values(0, "yaw_left")[0], 1.0);
    assert!(server.values(1, "yaw_left").is_empty() && server.values(0, "yaw_right").is_empty());
    assert_near([server.values(1, "yaw_right")[0]], [0.5], 1e-3);
    let header = &server.recording()[0];
    assert_eq!(header["seed"], 7);
    assert_eq!(header["seat_settings"], serde_json::json!({ "1": { "flight.bank": 0.25 } }));
    assert_eq!(header["carried"]["players"][1], serde_json::json!({ "type": "heron", "team": 2, "pilot_name": "Bo" }));

    // A key that only changes the view stays on its own machine.
    assert!(server.values(0, "next_view").is_empty() && guests[0].read("own.replay").contains("next_view"));
    assert_eq!(guests[0].sim.run("replay own.replay --verify").exits(0).json()["state_hash"], last["state_hash"]);
}

#[test]
fn a_late_joiner_catches_up_and_their_name_ship_and_team_reach_the_recording() {
    let mut server = serve("--seats 1 --spare 1 --from-tick 3000");
    let first = server.admit(guest(0).file("in.txt", "0 yaw_left 1"), "Ada", "--inputs in.txt");
    wait_until(|| !server.values(0, "yaw_left").is_empty(), || first.read("stderr"));
    let late = server.admit(guest(1), "Bo", "--ship heron --team 2 --autopilot");
    let has_arrived = || server.seat_lines(1).contains("join autopilot type=heron team=2 name=Bo\n");
    wait_until(has_arrived, || server.seat_lines(1));
    server.stop();
    let last = assert_one_ending(&mut server, &mut [first, late]);
    assert!(last["ticks"].as_u64() > Some(3000));
}

#[test]
fn over_a_poor_connection_each_press_arrives_once_and_in_order() {
    let mut server = serve("--seats 2");
    let (_detour, invite) = server.detour(Conditions { loss: 0.15, ..POOR });
    let values: Vec<f64> = (1..=60).map(|step| f64::from(step) / 100.0).collect();
    let inputs: String =
        (0..).zip(&values).map(|(step, value)| format!("{0} roll_left {value}\n{0} roll_left 0\n", step * 4)).collect();
    let far = server.admit_by(&invite, guest(0).file("in.txt", inputs), "Far", "--inputs in.txt");
    let near = server.admit(guest(1), "Near", "");
    let presses =
        |server: &Server| server.values(0, "roll_left").into_iter().filter(|&value| value != 0.0).collect::<Vec<_>>();
    wait_until(|| presses(&server).len() >= values.len(), || far.read("stderr"));
    server.stop();
    let mut guests = [far, near];
    assert_one_ending(&mut server, &mut guests);
    assert_eq!(presses(&server).iter().map(|value| (value * 100.0).round() / 100.0).collect::<Vec<_>>(), values);
    assert!(guests[0].figures()["round_trip"].as_f64() >= Some(130.0), "it has gone round the detour");
}

/// Starts these many guests, who leave the flying to the computer.
fn autopilots(server: &Server, count: usize) -> Vec<Process> {
    (0..count).map(|seat| server.admit(guest(seat), &format!("P{seat}"), "--autopilot")).collect()
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn eight_guests_finish_an_arena() {
    let sim = Sim::shipped("").file("carry.toml", "arena.minutes = 0.5");
    let mut server = Server::start(sim, "arena-rubble --seats 8 --carry carry.toml --pace 2");
    let mut guests = autopilots(&server, 8);
    let last = assert_one_ending(&mut server, &mut guests);
    assert_ne!(last["outcome"], "running");
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn four_guests_finish_a_mission_of_the_campaign() {
    let mut server = Server::start(Sim::shipped(""), "convoy --seats 4 --pace 10");
    let mut guests = autopilots(&server, 4);
    while !server.process.has_ended() {
        let tick = server.tick();
        wait_until(|| server.tick() > tick + 1000 || server.process.has_ended(), || format!("it stops at {tick}"));
    }
    let last = assert_one_ending(&mut server, &mut guests);
    assert_ne!(last["outcome"], "running");
}

#[test]
#[ignore = "`cargo xtask test --only network` runs it"]
fn eight_restless_sticks_over_poor_connections_take_under_20_kilobytes_a_second_each() {
    const TICKS: u32 = 1500;
    let mut server = serve(&format!("--seats 8 --ticks {TICKS}"));
    let mut inputs = String::new();
    for (tick, draw) in (0..TICKS).zip(draws(1)) {
        for axis in ["yaw_left", "pitch_up", "roll_left"] {
            inputs += &format!("{tick} {axis} {}\n", f64::from(draw % 900 + 100) / 1000.0);
        }
        if tick % 20 == 0 {
            inputs += &format!("{tick} fire_guns {}\n", tick / 20 % 2);
        }
    }
    let (mut detours, mut guests) = (Vec::new(), Vec::new());
    for seat in 0..8 {
        let (detour, invite) = server.detour(POOR);
        guests.push(server.admit_by(
            &invite,
            guest(seat).file("in.txt", &inputs),
            &format!("P{seat}"),
            "--inputs in.txt",
        ));
        detours.push(detour);
    }
    server.wait_for_ticks(100);
    let (first_tick, before) = (server.tick(), detours.iter().map(Detour::bytes).collect::<Vec<_>>());
    assert_one_ending(&mut server, &mut guests);
    for ((detour, before), guest) in detours.iter().zip(before).zip(&mut guests) {
        let bytes_a_second = (detour.bytes() - before) * 100 / (u64::from(TICKS) - first_tick);
        println!("{bytes_a_second} bytes a second, both ways together. Its own figures: {}", guest.figures());
        assert!((5_000..20_000).contains(&bytes_a_second));
    }
}
