//! Several players fly, jump and land, each by their own controls.

use crate::range::*;

const FAR_POINT: &str = "[[point]]\nname = 'there'\nposition = [0, 0, 2e6]";

/// The name of a seat's ship.
fn name(seat: usize) -> String {
    format!("p{seat}")
}

/// Players' ships abreast, 20,000 apart, from this far to the right of the origin.
fn players(count: usize, kind: &str, x: f64, keys: &str) -> Vec<String> {
    let keys = if keys.is_empty() { "player = true".into() } else { format!("player = true, {keys}") };
    (0..count).map(|seat| ship(&name(seat), kind, [x + 20_000.0 * seat as f64, 0.0, 0.0], &keys)).collect()
}

fn seats_of(run: &Run, event: &str) -> Vec<u64> {
    run.all(event).map(|event| event["seat"].as_u64().unwrap()).collect()
}

#[test]
fn each_of_eight_players_steers_their_own_ship_with_their_own_bank() {
    let inputs: Vec<String> = (0..8).map(|seat| format!("0 yaw 0.{}", seat + 1)).collect();
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    let run = range(&players(8, "dummy", 0.0, ""), "")
        .seats(8)
        .seat_inputs(&inputs)
        .flight_flags("--set-seat 7:flight.bank=1")
        .watch(&["players"])
        .run_to(10);

    for seat in 0..8 {
        let yaw = (seat + 1) as f64 / 10.0;
        let bank = if seat == 7 { 1.0 } else { 0.5 };
        assert_near(run.ship(&name(seat)).at(10).steering, [0.0, yaw, yaw * bank], 1e-6);
    }
    assert_eq!(seats_of(&run, "centre_mouse"), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn smart_targeting_is_each_players_own_choice() {
    let mut ships = players(2, "dummy", 0.0, "");
    ships.push(enemy("mark", 30_000.0));
    let sim = range(&ships, "").seats(2).flight_flags("--set-seat 0:targeting.smart=false");
    let run = sim.watch(&["players"]).run_to(10);

    assert_eq!(run.ship("p0").at(10).target, None);
    assert_eq!(run.ship("p1").at(10).target.as_deref(), Some("mark"));
    assert_eq!(seats_of(&run, "targeted"), [1]);
}

#[test]
fn one_players_power_and_refusals_are_theirs_alone() {
    let sim = range(&players(2, "dummy", 0.0, "throttle = 1"), "").seats(2);
    let run = sim.seat_inputs(&["1 cloak\n2 jump", "1 power_engines"]).watch(&["players"]).run_to(20);

    // Half of the power gives 0.5 + 0.875 − 0.1875.
    assert_near([run.ship("p0").speed_at(20), run.ship("p1").speed_at(20)], [300.0, 300.0 * 1.1875], 0.001);
    assert_eq!(seats_of(&run, "power"), [1]);
    assert_eq!(seats_of(&run, "refused"), [0, 0]);
}

#[test]
fn players_on_two_teams_are_each_others_enemies() {
    let ships = [
        ship("p0", "dummy", [0.0; 3], "player = true, side = 'team1'"),
        ship("p1", "dummy", [0.0, 0.0, 30_000.0], "player = true, side = 'team2'"),
        ship("mate", "dummy", [5000.0, 0.0, 0.0], "side = 'team1'"),
    ];
    let sim = range(&ships, "").seats(2).set("targeting.smart=false");
    let run = sim.seat_inputs(&["1 target_nearest", "1 target_nearest"]).watch(&["players"]).run_to(5);

    assert_eq!(run.ship("p0").at(5).target.as_deref(), Some("p1"));
    assert_eq!(run.ship("p1").at(5).target.as_deref(), Some("p0"));
}

#[test]
fn computer_pilots_of_three_teams_each_fight_the_nearest_of_another() {
    let ships = [
        ship("one", "dummy", [0.0; 3], "side = 'team1', order = 'fight'"),
        ship("two", "dummy", [0.0, 0.0, 100_000.0], "side = 'team2', order = 'fight'"),
        ship("three", "dummy", [0.0, 0.0, 140_000.0], "side = 'team3', order = 'fight'"),
        ship("mate", "dummy", [9000.0, 0.0, 0.0], "side = 'team1'"),
    ];
    let run = range(&ships, "").watch(&["one", "two", "three"]).run_to(44);
    let target = |ship| run.ship(ship).at(44).target.as_deref();

    assert!(matches!(target("one"), Some("two" | "three")));
    assert_eq!(target("two"), Some("three"));
    assert_eq!(target("three"), Some("two"));
}

#[test]
fn the_action_sphere_is_round_every_player() {
    // A hunter chases its prey away from the first player, and at about 150,000 from the second.
    let reach = |seats: usize| {
        let ships = [
            ship("p0", "dummy", [0.0, 0.0, -1e6], "player = true"),
            ship("p1", "dummy", [150_000.0, 0.0, 50_000.0], "player = true, min_seats = 2"),
            ship("hunter", "shrike", [0.0; 3], "order = 'fight', target = 'prey', side = 'hostile'"),
            ship("prey", "dummy", [0.0, 0.0, 60_000.0], "throttle = 0.1, invulnerable = true"),
        ];
        range(&ships, "").seats(seats).watch(&["hunter"]).run_to(3000).ship("hunter").at(3000).position[2]
    };
    assert!(reach(1) < -50_000.0, "alone, the first player draws it back");
    assert!(reach(2) > 20_000.0, "beside the second, it fights on");
}

#[test]
fn the_autopilot_flies_every_seat_of_the_skirmish() {
    let run = Sim::shipped("skirmish").seats(8).flight_flags("--autopilot").run_to(9000);
    assert_eq!(run.output.stderr, "");
    for (_, player) in run.texts("seated", "ship").into_iter().take(8) {
        assert_eq!(run.ship(player).ticks_of("launched").len(), 1, "{player}");
        assert!(!run.ship(player).ticks_of("fired").is_empty(), "{player}");
    }
}

/// Two players of one flight group, with a wingman who follows the second and another who has no order.
fn wing(script: &str) -> Sim {
    let mut ships = players(2, "dummy", 0.0, "group = 'wing'");
    ships.push(ship("follower", "dummy", [25_000.0, 0.0, 0.0], "group = 'wing', order = 'match_speed', target = 'p1'"));
    ships.push(ship("spare", "dummy", [-9000.0, 0.0, 0.0], "group = 'wing'"));
    range_with(FAR_POINT, &ships, script).seats(2).watch(&["wing"])
}

#[test]
fn a_players_jump_takes_their_own_wingmen_and_no_other_player() {
    let run = wing("offer_jump('there')").seat_inputs(&["1001 jump", "1 jump"]).run_to(2000);
    // Each charges for 167 ticks.
    let jumped = run.texts("jumped_out", "ship");
    assert_eq!(jumped, [(168, "p1"), (168, "follower"), (1168, "p0"), (1168, "spare")]);

    assert_eq!(run.for_seat(1, "view").count(), 4, "out, back, in and back");
    assert!(run.for_seat(0, "view").all(|view| view["tick"].as_u64() >= Some(1168)));
}

#[test]
fn eight_players_who_jump_together_come_in_side_by_side() {
    let sim = range_with(FAR_POINT, &players(8, "dummy", 0.0, "group = 'wing'"), "offer_jump('there')");
    let run = sim.seats(8).seat_inputs(&["1 jump"; 8]).watch(&["wing"]).run_to(1500);

    let mut across: Vec<f64> = (0..8).map(|seat| run.ship(&name(seat)).at(1500).position[0].round()).collect();
    across.sort_by(f64::total_cmp);
    assert_eq!(across, [-12_000.0, -9000.0, -6000.0, -3000.0, 3000.0, 6000.0, 9000.0, 12_000.0]);
}

#[test]
fn a_jump_can_be_offered_to_one_player() {
    let run = wing("offer_jump('there', 'p1')").seat_inputs(&["1 jump", "1 jump"]).run_to(200);
    assert_eq!(seats_of(&run, "jump_offered"), [1]);
    assert_eq!(seats_of(&run, "refused"), [0]);
    assert_eq!(run.texts("jumped_out", "ship"), [(168, "p1"), (168, "follower")]);
}

#[test]
fn a_player_who_jumps_to_nowhere_leaves_the_others_flying() {
    let run = wing("order('p1', 'jump_out')").run_to(1000);
    assert_eq!(run.texts("seat_left", "how"), [(517, "jumped")]);
    assert_eq!(seats_of(&run, "seat_left"), [1]);
    assert_eq!(run.last["outcome"], "running");
    assert_eq!(run.all("seat_lost").count(), 0);
}

fn landing(carrier: &str, seats: usize, script: &str) -> Sim {
    let mut ships = players(seats, "petrel", 200_000.0, "");
    ships.push(ship("home", carrier, [0.0; 3], "throttle = 1"));
    range(&ships, script).seats(seats).watch(&["players"])
}

const CLEARED: &str = "allow_landing(true, 'home')";

#[test]
fn one_player_lands_and_the_mission_goes_on_until_the_other_has() {
    let run =
        landing("meridian", 2, CLEARED).seat_inputs(&["2000 request_landing", "100 request_landing"]).run_to(4000);
    // The approach takes 700 ticks, and the glide and the rest 750, to the next step.
    assert_eq!(run.texts("seat_left", "ship"), [(1552, "p1"), (3452, "p0")]);
    assert_eq!(run.texts("view", "name"), [(800, "landing"), (2700, "landing")]);
    assert_eq!(seats_of(&run, "view"), [1, 0]);
    assert_eq!(run.last["ticks"], 3452);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn eight_players_who_ask_at_once_take_turns_at_two_berths() {
    let run = landing("harbour", 8, CLEARED).seat_inputs(&["100 request_landing"; 8]).run_to(6000);
    assert_eq!(ticks(&run, "landed"), [1552, 1552, 2304, 2304, 3056, 3056, 3808, 3808]);
    assert_eq!(run.last["outcome"], "success");
    assert_eq!(run.all("collided").count(), 0);
}

#[test]
fn one_player_does_not_shut_the_doors_on_another() {
    let run = landing("harbour", 2, CLEARED).seat_inputs(&["100 request_landing", "400 request_landing"]).run_to(2000);
    let closings: Vec<_> = run.texts("sound", "name").into_iter().filter(|(_, name)| *name == "door_close").collect();
    assert_eq!(closings, [(1700, "door_close")], "only after the second's glide");
}

#[test]
fn landing_can_be_allowed_for_one_player() {
    let run = landing("meridian", 2, "allow_landing(true, 'home', 'p1')")
        .seat_inputs(&["100 request_landing"; 2])
        .run_to(200);
    let cleared = |seat| run.for_seat(seat, "landing_requested").next().unwrap()["cleared"].clone();
    assert_eq!([cleared(0), cleared(1)], [false, true]);
}

#[test]
fn a_player_who_has_landed_stays_out_of_the_mission_when_the_carrier_is_lost() {
    let script = format!("{CLEARED} wait(1600) destroy('home')");
    let run = landing("meridian", 2, &script).seat_inputs(&["", "100 request_landing"]).run_to(4000);
    let landed = run.ship("p1").at(4000);
    assert_eq!(landed.order.as_deref(), Some("land"));
    assert!(!landed.targetable && !landed.collides);
    assert_eq!(run.last["outcome"], "running");
}

#[test]
fn a_player_who_is_recalled_to_a_base_with_no_berth_is_lost_alone() {
    for loss in ["", "wait(500) destroy('home')"] {
        let run = landing("bastion", 2, &format!("order('p1', 'recall', 'home') {loss}")).run_to(2000);
        assert_eq!(seats_of(&run, "seat_lost"), [1], "{loss}");
        assert_eq!(run.texts("seat_lost", "cause")[0].1, "recalled");
        assert!(!run.ship("p1").at(2000).targetable);
        assert_eq!(run.last["outcome"], "running");
    }
}

#[test]
fn two_players_take_turns_at_one_supply_ship_and_each_gets_their_controls_back() {
    let mut ships = players(2, "petrel", 0.0, "");
    ships.push(ship("tug", "courier", [9000.0, 0.0, 40_000.0], ""));
    let run = range(&ships, "order('players', 'dock', 'tug')").seats(2).watch(&["players"]).run_to(6000);
    for player in [run.ship("p0"), run.ship("p1")] {
        assert_eq!(player.ticks_of("supplied"), [player.ticks_of("docked")[0] + 500]);
        assert_eq!(player.at(6000).order.as_deref(), Some("player"));
    }
    // The first is supplied for 500 ticks and backs out for 300, and the second then slides in for 1000.
    let docked = ticks(&run, "docked");
    assert!(docked[1] >= docked[0] + 1800, "{docked:?}");
    assert_eq!(run.texts("collided", "ship"), []);
}
