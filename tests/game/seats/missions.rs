//! Several seats: who flies what, what each player is shown, and how the mission is judged.

use crate::range::*;
use serde_json::json;
use std::collections::BTreeSet;

/// A wreck is removed this many ticks after its ship is destroyed, and its player is lost on the tick after.
const WRECK: u32 = 50;
/// Ten minutes.
const LONG: u32 = 60_000;

/// The player ships `p1` to `pN` in a row, with more keys for each, and then other ships.
fn wing(count: usize, keys: &str, others: &[String]) -> Vec<String> {
    let keys = format!("player = true, count = {count}, spacing = [20000, 0, 0]{keys}");
    [&[ship("p", "petrel", [0.0; 3], &keys)], others].concat()
}

/// The tick, seat and ship of each event of one name.
fn seat_events<'a>(run: &'a Run, name: &'a str) -> Vec<(u32, usize, &'a str)> {
    let parts = |event: &'a Json| {
        let tick = event["tick"].as_u64().unwrap() as u32;
        (tick, event["seat"].as_u64().unwrap() as usize, event["ship"].as_str().unwrap())
    };
    run.all(name).map(parts).collect()
}

/// Each side's judgement, as `team1 success`.
fn judgements(run: &Run) -> Vec<String> {
    let words = |event: &Json| format!("{} {}", event["side"].as_str().unwrap(), event["outcome"].as_str().unwrap());
    run.all("side_judged").map(words).collect()
}

/// The outcome, and the last tick.
fn ending(run: &Run) -> (&str, u32) {
    (run.last["outcome"].as_str().unwrap(), run.last["ticks"].as_u64().unwrap() as u32)
}

#[test]
fn player_ships_are_seated_in_order_and_the_rest_fly_as_wingmen() {
    let ships = [
        ship("late", "petrel", [0.0, 9000.0, 0.0], "player = true, reserve = true"),
        ship("one", "petrel", [0.0; 3], "player = true"),
        ship("two", "petrel", [9000.0, 0.0, 0.0], "player = true, order = 'cruise'"),
        ship("three", "petrel", [-9000.0, 0.0, 0.0], "player = true"),
    ];
    let run = |seats: usize| range(&ships, "wait(5) create('late')").seats(seats).watch(&["two", "three"]).run_to(10);
    let orders = |run: &Run| ["two", "three"].map(|name| run.ship(name).at(10).order.clone().unwrap());

    let alone = run(1);
    assert_eq!(seat_events(&alone, "seated"), [(0, 0, "one")]);
    assert_eq!(orders(&alone), ["cruise", "escort"]);

    let pair = run(2);
    assert_eq!(seat_events(&pair, "seated"), [(0, 0, "one"), (0, 1, "two")]);
    assert_eq!(orders(&pair), ["player", "escort"]);

    assert_eq!(seat_events(&run(4), "seated"), [(0, 0, "one"), (0, 1, "two"), (0, 2, "three"), (5, 3, "late")]);
}

#[test]
fn more_seats_than_player_ships_is_an_error_that_says_how_many_there_are() {
    range(&wing(3, "", &[]), "").seats(4).try_to(0).exits(1).says(&["has 3 player ships", "cannot seat 4"]);
    range(&[gunner("")], "").seats(2).try_to(0).exits(1).says(&["has no player ships"]);
}

#[test]
fn a_ship_for_larger_games_leaves_a_smaller_one_as_it_was() {
    let extra = ship("extra", "dummy", [0.0, 0.0, 50_000.0], "min_seats = 3, count = 2, group = 'more'");
    let script = "log(`{count('extra')} {count('extra2')} {count('more')}`)";
    let run = |seats: usize| range(&wing(8, "", std::slice::from_ref(&extra)), script).seats(seats).run_to(20);
    assert_eq!(run(2).logged(), ["0 0 0"]);
    assert_eq!(run(3).logged(), ["2 1 2"]);

    let with_it = range(&wing(8, "", &[extra]), "").seats(2).run_to(20);
    let without_it = range(&wing(8, "", &[]), "").seats(2).run_to(20);
    assert_eq!(with_it.hash(), without_it.hash());
}

#[test]
fn players_names_the_ships_that_are_taken() {
    let objective = "linger = 0\nobjective = [{ name = 'live', text = '', failed = { when = 'destroyed', who = 'players', count = 2 } }]";
    let script = "log(`{player_count()} {count('players')}`) destroy('p8') wait(5) destroy('p1') log(count('players')) \
                  wait(5) destroy('p2')";
    let run = |seats: usize| range_with(objective, &wing(8, "", &[]), script).seats(seats).run_to(100);

    let pair = run(2);
    assert_eq!(pair.logged(), ["2 2", "1"]);
    assert_eq!(ending(&pair), ("failure", 11));

    let eight = run(8);
    assert_eq!(eight.logged(), ["8 8", "6"]);
    assert_eq!(ending(&eight), ("failure", 6));
}

#[test]
fn each_seat_flies_its_own_loadout() {
    let carried = "player = { type = 'dummy' }\nplayers = [{ throttle = 0.25 }, { type = 'dummy', heading = 90 }]";
    let sim = range(&wing(3, "", &[]), "").file("carry.toml", carried).flight_flags("--carry carry.toml");
    let run = sim.seats(3).watch(&["players"]).run_to(0);
    let is_dummy = ["p1", "p2", "p3"].map(|name| run.ship(name).at(0).armour == [59.0; 4]);
    assert_eq!(is_dummy, [true, true, false]);
    assert_near(run.ship("p1").at(0).forward, [0.0, 0.0, 1.0], 1e-3);
    assert_near(run.ship("p2").at(0).forward, [1.0, 0.0, 0.0], 1e-3);
}

#[test]
fn a_message_or_a_cutaway_goes_to_the_players_named_or_to_all() {
    let script = "show_message('all') show_message('one', 100, 'p2')
        show_shot('eye', 30, nil, 'p2') wait(10) show_shot('eye', 100, nil, { 'p1', 'p3' })
        wait_for_shot('p2') log(now()) end_shot('p3') wait_for_shot() log(now())";
    let run = range_with("point = [{ name = 'eye', position = [0, 0, 9000] }]", &wing(3, "", &[]), script);
    let run = run.seats(3).run_to(200);

    let messages: Vec<Json> = run.all("message").map(|message| json!([message["text"], message["seat"]])).collect();
    assert_eq!(messages, [json!(["all", null]), json!(["one", 1])]);
    let views = |seat: usize| -> Vec<Json> {
        run.for_seat(seat, "view").map(|view| json!([view["tick"], view["name"]])).collect()
    };
    assert_eq!(views(0), [json!([10, "scripted"]), json!([110, "cockpit"])]);
    assert_eq!(views(1), [json!([0, "scripted"]), json!([30, "cockpit"])]);
    assert_eq!(views(2), [json!([10, "scripted"]), json!([30, "cockpit"])]);
    assert_eq!(run.logged(), ["30", "110"]);
}

#[test]
fn the_mission_is_lost_only_with_its_last_seat() {
    for seats in [1, 2, 8] {
        let script = "for n = player_count(), 1, -1 do destroy(`p{n}`) wait(100) end";
        let run = range(&wing(8, "", &[]), script).seats(seats).run_to(2000);
        let lost: Vec<(u32, usize)> =
            seat_events(&run, "seat_lost").into_iter().map(|(tick, seat, _)| (tick, seat)).collect();
        let expected: Vec<(u32, usize)> =
            (0..seats).map(|turn| (100 * turn as u32 + WRECK + 1, seats - 1 - turn)).collect();
        assert_eq!(lost, expected);
        assert_eq!(ending(&run), ("failure", expected[seats - 1].0));
        assert_eq!(judgements(&run), ["friendly failure"]);
    }
}

#[test]
fn a_lost_player_does_not_keep_the_others_from_winning() {
    let objective =
        "linger = 20\nobjective = [{ name = 'kill', text = '', done = { when = 'destroyed', who = 'red' } }]";
    let ships = wing(2, "", &[enemy("red", 500_000.0)]);
    let run = |seats: usize| range_with(objective, &ships, "destroy({ 'p1', 'red' })").seats(seats).run_to(500);
    assert_eq!(ending(&run(1)), ("failure", WRECK + 1));

    let pair = run(2);
    assert_eq!(ending(&pair), ("success", 21));
    assert_eq!(judgements(&pair), ["friendly success"]);
}

#[test]
fn the_mission_goes_on_after_one_player_lands_and_is_won_when_the_last_is_gone() {
    let objectives = "judged = false\nobjective = [\
        { name = 'land', text = '', done = { when = 'landed', who = 'players' } },\
        { name = 'keep', text = '', failed = { when = 'destroyed', who = 'home' } }]";
    let ships = wing(2, "", &[ship("home", "meridian", [0.0, 0.0, 60_000.0], "")]);
    let run = |script: &str, second_player: &str| {
        let sim = range_with(objectives, &ships, &format!("allow_landing(true, 'home') {script}"));
        // These are the rules alone. The plugin `seats` would call in a player who stays out.
        sim.set("seats.enabled=false").seats(2).seat_inputs(&["100 request_landing", second_player]).run_to(8000)
    };

    let one_stays_out = run("", "");
    assert_eq!(one_stays_out.texts("seat_left", "ship").len(), 1);
    assert_eq!(ending(&one_stays_out), ("running", 8000));

    let both_land = run("", "3000 request_landing");
    let [(_, "p1"), (last_landing, "p2")] = both_land.texts("landed", "ship")[..] else {
        panic!("{:?}", both_land.texts("landed", "ship"));
    };
    assert_eq!(ending(&both_land), ("success", last_landing));

    let one_dies = run("wait(4000) destroy('p2')", "");
    assert_eq!(ending(&one_dies), ("success", 4000 + WRECK + 1));

    let carrier_is_lost = run("wait(4000) fail_objective('keep') destroy('p2')", "");
    assert_eq!(ending(&carrier_is_lost), ("failure", 4000 + WRECK + 1));
}

#[test]
fn each_team_is_judged_on_its_own() {
    let team = |number: u32| {
        let keys = format!("player = true, side = 'team{number}'");
        ship(&format!("t{number}"), "petrel", [1e6 * f64::from(number), 0.0, 0.0], &keys)
    };
    let script = "for n = 1, 6 do destroy(`t{n}`) log(next_events('side_judged')[1].side) end
        destroy('t7') end_mission('success')";
    let teams: Vec<String> = (1..=8).map(team).collect();
    let run = range(&teams, script).seats(8).run_to(1000);

    assert_eq!(run.logged(), ["team1", "team2", "team3", "team4", "team5", "team6"]);
    let mut expected: Vec<String> = (1..=7).map(|number| format!("team{number} failure")).collect();
    expected.push("team8 success".into());
    assert_eq!(judgements(&run), expected);
}

#[test]
fn a_player_whose_ship_respawns_is_seated_again() {
    let script = "destroy('p2') wait(200) destroy('p1')";
    let run = range(&wing(2, ", respawn = 100", &[]), script).seats(2).watch(&["p2"]).run_to(300);
    assert_eq!(seat_events(&run, "seated"), [(0, 0, "p1"), (0, 1, "p2"), (WRECK + 100, 1, "p2")]);
    assert_eq!(run.ship("p2").at(300).order.as_deref(), Some("player"));
    assert_eq!(ending(&run), ("running", 300));
}

#[test]
fn other_rules_or_none_judge_otherwise() {
    let sim = || range(&wing(2, "", &[]), "destroy('p2') wait(100) destroy('p1')").seats(2);
    assert_eq!(ending(&sim().run_to(500)), ("failure", 100 + WRECK + 1));
    assert_eq!(ending(&sim().plugin(&library("fixture_referee")).run_to(500)), ("failure", WRECK + 1));
    assert_eq!(ending(&sim().set("rules.enabled=false").run_to(500)), ("running", 500));
}

/// The carriers that the players' ships were launched from, once every one of them is out.
fn carriers_of_players(run: &Run, seats: usize) -> BTreeSet<String> {
    let seated = run.texts("seated", "ship");
    let mut gates = BTreeSet::new();
    for (_, name) in &seated[..seats] {
        assert_eq!(run.ship(name).ticks_of("launched").len(), 1, "{name}");
        let placed = run.ship(name).all("launch_placed").next().unwrap();
        gates.insert((placed["carrier"].as_str().unwrap().to_owned(), placed["gate"].as_u64()));
    }
    assert_eq!(gates.len(), seats, "two players share a gate");
    gates.into_iter().map(|(carrier, _)| carrier).collect()
}

#[test]
fn a_launch_mission_has_a_seat_for_each_gate() {
    for (mission, seats) in [("launch-bay", 4), ("launch-reliant", 6), ("launch-yamato", 8)] {
        let run = Sim::shipped(mission).seats(seats).run_to(2500);
        assert_eq!(carriers_of_players(&run, seats).len(), 1, "{mission}");
        assert_eq!(run.output.stderr, "", "{mission}");
    }
}

#[test]
fn eight_seats_launch_from_two_carriers_and_win_the_skirmish_and_its_recording_verifies() {
    let sim = Sim::shipped("skirmish").seats(8).set("damage.difficulty=easy");
    let sim = sim.flight_flags("--autopilot --record flight.replay");
    let run = sim.run_to(LONG);
    assert_eq!(carriers_of_players(&run, 8), ["meridian", "sovereign"].map(String::from).into());
    assert_eq!(run.last["outcome"], "success");
    assert_eq!(sim.run("replay flight.replay --verify").exits(0).json()["state_hash"], run.hash());
}
