//! Seats that are empty, filled late, dropped and taken back, and players who are shot down or dawdle.
//! The rules: `docs/seats.md`.

use crate::range::*;

/// The player ships `p1` to `pN` of the group `wing`, in a row.
fn wing(count: usize) -> String {
    ship("p", "petrel", [0.0; 3], &format!("player = true, group = 'wing', count = {count}, spacing = [20000, 0, 0]"))
}

fn carrying(sim: Sim, carried: &str) -> Sim {
    sim.file("carry.toml", carried).flight_flags("--carry carry.toml")
}

/// The tick and ship of each time that a seat was given one.
fn ships_of(run: &Run, seat: usize) -> Vec<(u64, &str)> {
    let seated = run.for_seat(seat, "seated");
    seated.map(|event| (event["tick"].as_u64().unwrap(), event["ship"].as_str().unwrap())).collect()
}

#[test]
fn the_autopilot_flies_a_seat_from_when_its_player_drops_until_they_return() {
    let inputs = "0 roll_left 1\n100 seat \"leave\"\n500 roll_left 0\n500 seat \"join name=Ann\"\n600 throttle_zero";
    let sim = range(&[wing(2)], "").seats(2).seat_inputs(&["", inputs]).watch(&["p1", "p2"]);
    let run = sim.flight_flags("--record flight.sortie").run_to(700);
    let dropped = run.ship("p2");
    assert_eq!((dropped.at(100).throttle, dropped.at(100).steering[2]), (0.0, -1.0));
    // With nothing to do, the autopilot cruises straight on, whatever the player was holding down.
    assert!(dropped.at(499).throttle > 0.5 && dropped.at(499).steering[2].abs() < 0.1);
    assert_eq!(dropped.at(700).throttle, 0.0);
    assert_eq!(run.ship("p1").at(499).throttle, 0.0);

    assert_eq!(run.texts("player_left", "name"), [(101, "")]);
    assert_eq!(run.texts("player_joined", "name"), [(501, "Ann")]);
    assert_eq!(run.all("player_joined").next().unwrap()["is_back"], true);
}

#[test]
fn a_late_joiner_brings_a_name_a_team_and_a_type_and_the_recording_verifies() {
    let script = "local function report() log(`{seat_attendance(1)} {seat_name(1)} {seat_team(1)} {seat_type(1)} {seat_ship(1)}`) end\n\
                  log(seat_name(0)) report() wait(100) report() create('late') log(type_of('late')) log(`{seat_of('late')}`)";
    let ships = [wing(1), ship("late", "petrel", [9000.0, 0.0, 0.0], "player = true, reserve = true")];
    let sim = range(&ships, script).seats(2).flight_flags("--record flight.sortie");
    let sim = carrying(sim, "players = [{ pilot_name = 'Bo' }, { empty = true }]");
    let sim = sim.seat_inputs(&["", "50 seat \"join type=heron team=2 name=Zoë team=3\\n\""]);
    let run = sim.run_to(120);
    assert_eq!(run.logged(), ["Bo", "empty  0  nil", "here Zoë team=3 2 heron nil", "heron", "1"]);
    assert_eq!(run.all("player_joined").next().unwrap()["is_back"], false);
    assert_eq!(sim.run("replay flight.sortie --verify").exits(0).json()["state_hash"], run.hash());
}

#[test]
fn a_line_that_makes_no_sense_is_a_warning_and_a_long_name_is_cut() {
    let lines =
        ["sit", "join team=9", "join type=nothing", "join colour=red", &format!("join name={}", "é".repeat(40))];
    let inputs: String = (1..).zip(lines).map(|(tick, line)| format!("{tick} seat \"{line}\"\n")).collect();
    let run = range(&[wing(1)], "wait(9) log(seat_name(0) .. seat_type(0))").inputs(&inputs).run_to(10);
    for piece in ["\"sit\" says neither", "there is no team \"9\"", "nothing", "\"colour=red\" says nothing"] {
        run.assert_warned(piece);
    }
    assert_eq!(run.logged(), ["é".repeat(32)]);
}

#[test]
fn a_player_who_is_shot_down_takes_over_a_wingman_of_their_group() {
    let ships = [
        wing(2),
        ship("stranger", "petrel", [0.0, 9000.0, 0.0], "group = 'other'"),
        ship("mate", "heron", [0.0, -9000.0, 0.0], "group = 'wing', order = 'stop'"),
    ];
    let script = "wait(10) destroy('p2') wait(490) log(`{count('players')}`) destroy('p1')";
    // The first press is too soon after the loss.
    let inputs = "100 launch_missile\n300 launch_missile\n310 yaw 1";
    let run = range(&ships, script).seats(2).seat_inputs(&["", inputs]).watch(&["mate"]).run_to(700);
    assert_eq!(ships_of(&run, 1), [(0, "p2"), (300, "mate")]);
    let mate = run.ship("mate");
    assert_eq!((mate.at(320).order.as_deref(), mate.at(320).steering[1]), (Some("player"), 1.0));
    assert!(mate.ticks_of("fired").is_empty());
    assert_eq!(run.logged(), ["2"]);
    assert_eq!(run.last["outcome"], "running");
}

#[test]
fn a_player_who_takes_over_a_wingman_after_a_jump_is_not_offered_it_again() {
    let keys = "[[point]]\nname = 'far'\nposition = [0, 0, 5000000]";
    let ships = [wing(2), ship("mate", "petrel", [0.0, -9000.0, 0.0], "group = 'wing', order = 'stop'")];
    let sim = range_with(keys, &ships, "offer_jump('far') destroy('p2')").seats(2);
    let run = sim.seat_inputs(&["100 jump", "2000 launch_missile\n2100 jump"]).watch(&["mate"]).run_to(2110);
    assert_eq!(ships_of(&run, 1), [(0, "p2"), (2000, "mate")]);
    assert_eq!(run.ship("mate").at(2110).order.as_deref(), Some("player"));
}

#[test]
fn an_empty_seats_ship_can_be_taken_over_but_not_that_of_a_player_who_may_return() {
    let ships_of_seat_1 = |carried: &str, third: &str| {
        let sim = carrying(range(&[wing(3)], "wait(10) destroy('p2')"), carried).seats(3);
        let run = sim.seat_inputs(&["", "300 launch_missile", third]).run_to(400);
        ships_of(&run, 1).into_iter().map(|(_, ship)| ship.to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(ships_of_seat_1("players = [{}, {}, { empty = true }]", ""), ["p2", "p3"]);
    assert_eq!(ships_of_seat_1("", "5 seat \"leave\""), ["p2"]);
}

#[test]
fn stand_ins_do_not_keep_a_lost_mission_going_but_a_drop_is_waited_for_thirty_seconds() {
    let last_tick = |keys: &str, carried: &str, second: &str| {
        let sim = carrying(range_with(keys, &[wing(2)], "wait(10) destroy('p1')"), carried);
        sim.seats(2).seat_inputs(&["", second]).run_to(4000).last["ticks"].as_u64().unwrap()
    };
    const EMPTY: &str = "players = [{}, { empty = true }]";
    assert!(last_tick("", EMPTY, "") < 70);
    assert_eq!(last_tick("", "", "5 seat \"leave\""), 3005);
    assert_eq!(last_tick("", "", "5 seat \"leave\"\n2000 seat \"join\""), 4000);
    assert_eq!(last_tick("respawning = true", EMPTY, ""), 4000);
}

#[test]
fn a_respawning_mission_goes_on_with_everybody_lost_and_a_script_can_move_players() {
    let script = "destroy('players') wait(300) create('p1') wait(10) seat_player(1, 'spare') wait(10) unseat(0) wait(1) \
                  order('p1', 'stop') log(`{order_of('p1')} {count('players')} {order_of('spare')}`)";
    let ships = [wing(2), ship("spare", "heron", [0.0, 9000.0, 0.0], "")];
    let run = range_with("respawning = true", &ships, script).seats(2).run_to(400);
    assert_eq!(ships_of(&run, 0), [(0, "p1"), (300, "p1")]);
    assert_eq!(ships_of(&run, 1), [(0, "p2"), (310, "spare")]);
    assert_eq!(run.logged(), ["stop 1 player"]);
}

#[test]
fn once_a_player_jumps_a_stand_in_follows_at_once_and_a_dawdler_after_twenty_seconds() {
    let keys = "[[point]]\nname = 'far'\nposition = [0, 0, 5000000]";
    let sim = carrying(range_with(keys, &[wing(3)], "offer_jump('far')"), "players = [{}, {}, { empty = true }]");
    let run = sim.seats(3).seat_inputs(&["500 jump"]).watch(&["players"]).run_to(2600);
    let first_jump = |name| (0..2600).find(|&tick| run.ship(name).at(tick).order.as_deref() != Some("player"));
    assert_eq!(["p1", "p2", "p3"].map(first_jump), [Some(500), Some(2500), Some(500)]);
}

#[test]
fn once_a_player_lands_the_rest_are_called_in_and_the_mission_is_won() {
    let keys = "[[objective]]\nname = 'home'\ntext = 'Land'\ndone = { when = 'landed', who = 'players' }";
    let ships = [wing(3), ship("home", "meridian", [0.0, 0.0, 60_000.0], "")];
    let sim = range_with(keys, &ships, "allow_landing(true, 'home')");
    let run = carrying(sim, "players = [{}, {}, { empty = true }]")
        .seats(3)
        .seat_inputs(&["500 request_landing"])
        .run_to(9000);
    assert_eq!(["p1", "p2", "p3"].map(|name| run.ship(name).ticks_of("landing_requested")), [[500], [5000], [500]]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn a_player_who_leaves_the_controls_for_a_minute_is_flown_until_they_touch_them() {
    let throttles = |first: &str| {
        let sim = range(&[wing(2)], "").seats(2).seat_inputs(&[first, "6500 throttle_zero"]);
        let run = sim.watch(&["p2"]).run_to(6600);
        [6000, 6400, 6600].map(|tick| run.ship("p2").at(tick).throttle > 0.5)
    };
    assert_eq!(throttles("5000 yaw_left"), [false, true, false]);
    // Nobody is being held up.
    assert_eq!(throttles(""), [false; 3]);
}

#[test]
fn keys_that_only_change_the_picture_do_not_change_the_state() {
    let hash = |inputs: &str| range(&[wing(2)], "").seats(2).seat_inputs(&["", inputs]).run_to(50).hash().to_owned();
    assert_eq!(hash("10 view_rear 1\n20 next_view\n30 radar_range"), hash(""));
}

/// Three players and a wingman whose launches are signalled on tick 100.
fn launch_starts(by: &str, carried: &str, inputs: &[&str]) -> [Option<u32>; 4] {
    let mut ships = vec![ship("home", "meridian", [0.0; 3], "")];
    for gate in 0..4 {
        let keys = format!("player = true, launch = {{ from = 'home', gate = {gate}, start = 100{by} }}");
        ships.push(ship(&format!("p{gate}"), "petrel", [0.0; 3], &keys));
    }
    let run = carrying(range(&ships, ""), carried).seats(3).seat_inputs(inputs).run_to(2400);
    ["p0", "p1", "p2", "p3"].map(|name| run.ship(name).ticks_of("launch_started").first().copied())
}

#[test]
fn a_launch_is_started_by_the_script_by_all_being_ready_or_by_each_player() {
    // A press before the signal does not count.
    let presses = ["50 launch_missile\n200 launch_missile", "300 launch_missile", "400 launch_missile"];
    assert_eq!(launch_starts("", "", &presses), [100; 4].map(Some));
    assert_eq!(launch_starts(", by = 'ready'", "", &presses), [400; 4].map(Some));
    assert_eq!(launch_starts(", by = 'player'", "", &presses), [200, 300, 400, 200].map(Some));
    assert_eq!(launch_starts("", "launch_by = 'ready'", &presses), [400, 400, 400, 100].map(Some));
    assert_eq!(launch_starts(", by = 'script'", "launch_by = 'ready'", &presses), [100; 4].map(Some));
}

#[test]
fn a_launch_waits_twenty_seconds_for_a_dawdler_and_not_at_all_for_an_absent_player() {
    let presses = ["200 launch_missile", "300 launch_missile"];
    assert_eq!(launch_starts(", by = 'ready'", "", &presses), [2200; 4].map(Some));
    assert_eq!(launch_starts(", by = 'player'", "", &presses), [200, 300, 2200, 200].map(Some));
    assert_eq!(launch_starts(", by = 'ready'", "players = [{}, {}, { empty = true }]", &presses), [300; 4].map(Some));
    assert_eq!(
        launch_starts(", by = 'ready'", "", &[presses[0], presses[1], "500 seat \"leave\""]),
        [501; 4].map(Some)
    );
    assert_eq!(launch_starts(", by = 'ready'", "", &[]), [None; 4]);
}

#[test]
fn every_mission_of_the_campaign_ends_for_four_whoever_is_absent_idle_or_shot_down() {
    let campaign: toml::Table =
        std::fs::read_to_string(root().join("data/campaigns/halcyon.toml")).unwrap().parse().unwrap();
    let names = campaign["mission"].as_array().unwrap().iter().map(|mission| mission["name"].as_str().unwrap());
    let parties = [
        (
            "players = [{ empty = true }, { autopilot = true }, {}, { autopilot = true }]",
            ["", "", "", "3000 seat \"leave\"\n9000 seat \"join autopilot\""],
        ),
        (
            "launch_by = 'ready'\nplayers = [{}, { autopilot = true }, { autopilot = true }, { autopilot = true }]",
            ["500 launch_missile\n4000 eject\n5000 launch_missile\n5200 seat \"join autopilot\"", "", "", ""],
        ),
    ];
    for mission in quick_or_full(vec!["skirmish"], names.collect()) {
        for (carried, inputs) in &parties {
            let sim = carrying(Sim::shipped(mission), carried).seats(4).seat_inputs(inputs);
            // No mission may last twelve minutes.
            let run = sim.flight_flags("--difficulty easy").run_to(72_000);
            assert_eq!(run.output.stderr, "", "{mission}: {carried}");
            assert_ne!(run.last["outcome"], "running", "{mission}: {carried}");
        }
    }
}

#[test]
fn endless_waves_go_on_for_four_until_the_last_player_is_lost() {
    let raiders = "side = 'hostile', group = 'enemy', order = 'fight', skill = 0, reserve = true, count = 8";
    let ships = [wing(4), ship("raider", "shrike", [0.0, 0.0, 60_000.0], raiders)].concat();
    let script = std::fs::read(root().join("data/missions/waves.luau")).unwrap();
    let sim = Sim::mission(format!("script = 'waves.luau'\nship = [{ships}]")).file("waves.luau", script);
    let sim = carrying(sim, "players = [{}, { autopilot = true }, { autopilot = true }, { empty = true }]").seats(4);
    let run =
        sim.seat_inputs(&["100 eject", "", "2000 seat \"leave\""]).flight_flags("--difficulty easy").run_to(100_000);
    assert!(run.texts("message", "text").iter().any(|(_, text)| *text == "Wave 3"));
    assert_eq!(run.last["outcome"], "failure");
    assert!(run.for_seat(1, "seat_lost").all(|lost| lost["cause"] != "abandoned"));
}
