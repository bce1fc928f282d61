//! Several seats in a fight: each player's weapons, their loss, and sides that are more than two.

use crate::range::*;

/// Where a seat's player stands along X.
fn lane(seat: usize) -> f64 {
    30_000.0 * seat as f64
}

/// The ship `pN` of the player in seat N. It has a gun that fires once a second.
fn player(seat: usize, keys: &str) -> String {
    ship(&format!("p{seat}"), "armed", [lane(seat), 0.0, 0.0], &format!("player = true, {keys}"))
}

/// So many players, all in one flight group.
fn wing(seats: usize) -> Vec<String> {
    (0..seats).map(|seat| player(seat, "group = 'wing'")).collect()
}

/// A dummy that stands ahead of a seat's player.
fn ahead_of(seat: usize, name: &str, keys: &str) -> String {
    ship(name, "dummy", [lane(seat), 0.0, 3000.0], keys)
}

/// A range with so many seats. The players' gun fires `test`, which does 20 to a shield or to armour.
fn seated(seats: usize, mission_keys: &str, ships: &[String], script: &str) -> Sim {
    range_with(mission_keys, ships, script)
        .variant("armed", "[weapons]\nrounds = 99\nguns = [{ munition = 'test' }]\ncountermeasures = 1")
        .munition("test", "damage = { shield = 20, hull = 20 }")
        .seats(seats)
}

/// The seat and the cause of each `seat_lost`.
fn losses(run: &Run) -> Vec<(u64, &str)> {
    run.all("seat_lost").map(|lost| (lost["seat"].as_u64().unwrap(), lost["cause"].as_str().unwrap())).collect()
}

/// The seat of each event of one name.
fn seats_told(run: &Run, event: &str) -> Vec<u64> {
    run.all(event).map(|event| event["seat"].as_u64().unwrap()).collect()
}

fn views(run: &Run, seat: usize) -> Vec<&str> {
    run.for_seat(seat, "view").map(|view| view["name"].as_str().unwrap()).collect()
}

#[test]
fn each_of_eight_players_keys_work_their_own_weapons() {
    let script_for = |seat: u32| {
        let start = 100 * (seat + 1);
        format!(
            "{start} fire_guns 1\n{0} fire_guns 0\n{0} next_guns\n{0} launch_missile\n{0} countermeasure",
            start + 20
        )
    };
    let inputs: Vec<String> = (0..8).map(script_for).collect();
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    let run = seated(8, "", &wing(8), "").seat_inputs(&inputs).run_to(900);
    for seat in 0..8 {
        let start = 100 * (seat + 1);
        assert_eq!(run.ship(&format!("p{seat}")).ticks_of("fired"), [start, start + 20]);
    }
    // Nobody has a missile, so each is refused in turn.
    for event in ["weapon_chosen", "refused"] {
        assert_eq!(seats_told(&run, event), [0, 1, 2, 3, 4, 5, 6, 7], "{event}");
    }
}

#[test]
fn a_players_keys_set_off_their_own_rounds_and_shift_their_own_shields() {
    let mine = block("{ trigger = 'signal', action = 'explode', radius = 1 }");
    let run = seated(2, "", &wing(2), "fire('wing', 'test')")
        .munition("test", &mine)
        .seat_inputs(&["70 detonate", "1 shields_aft 1\n9 shields_aft 0\n50 detonate"])
        .watch(&["p0", "p1"])
        .run_to(100);
    assert_eq!(run.texts("burst", "by"), [(50, "p1"), (70, "p0")]);
    assert_near(run.ship("p0").at(20).reserves, [0.0, 0.0], 0.01);
    assert_near(run.ship("p1").at(20).reserves, [0.0, 34.0], 0.01);
}

#[test]
fn the_others_fight_on_when_a_player_is_killed_and_the_last_one_lost_ends_the_mission() {
    let script = "hurt('p1', 1000) wait(1000) hurt('p0', 9000)";
    let run = seated(2, "", &wing(2), script).seat_inputs(&["900 fire_guns 1"]).run_to(2000);
    assert_eq!(seats_told(&run, "doomed"), [1]);
    assert_eq!(losses(&run), [(1, "killed"), (0, "killed")]);
    assert!(run.ship("p0").ticks_of("fired").contains(&900));
    assert_eq!(run.for_seat(1, "view").count(), 1);
    assert_eq!(run.for_seat(0, "view").map(|view| &view["tick"]).collect::<Vec<_>>(), [1000]);
    assert_eq!(run.last["outcome"], "failure");
}

#[test]
fn a_player_who_ejects_is_lost_700_ticks_later_by_their_fate_and_nobody_else_is() {
    for (odds, fate) in [("[1, 0, 0]", "rescued"), ("[0, 1, 0]", "captured"), ("[0, 0, 1]", "killed")] {
        let sim = seated(8, &format!("rescue_odds = {odds}"), &wing(8), "");
        let run = sim.seat_inputs(&["", "", "", "", "", "", "", "100 eject"]).run_to(1000);
        assert_eq!(run.texts("seat_lost", "ship"), [(800, "p7.pod")]);
        assert_eq!(losses(&run), [(7, fate)]);
        assert_eq!(seats_told(&run, "fate"), [7]);
        assert_eq!(views(&run, 7), ["eject"]);
        assert!(views(&run, 0).is_empty());
        assert_eq!(run.last["outcome"], "running");
    }
}

#[test]
fn a_pod_that_is_shot_after_its_pilots_fate_does_not_lose_the_seat_again() {
    let run = seated(2, "", &wing(2), "wait(900) hurt('p1.pod', 9000)").seat_inputs(&["", "100 eject"]).run_to(1200);
    assert_eq!(run.ship("p1.pod").ticks_of("destroyed"), [900]);
    assert_eq!(losses(&run), [(1, "rescued")]);
}

#[test]
fn each_player_has_their_own_tally_of_friendly_fire() {
    let mut ships = wing(2);
    for seat in 0..2 {
        ships.push(ship(&format!("friend{seat}"), "tough", [lane(seat), 0.0, 3000.0], ""));
    }
    // Together they pass 800 at once, but only the second passes it alone.
    let run = seated(2, "", &ships, "fire('wing', 'test') wait(100) fire('p1', 'test')")
        .variant("tough", "[hull]\nshield_power = 0\narmour_class = 600")
        .munition("test", "damage = { hull = 500 }")
        .run_to(200);
    assert_eq!(run.texts("friendly_fire", "by"), [(123, "p1")]);
    assert_eq!(seats_told(&run, "friendly_fire"), [1]);
}

#[test]
fn a_player_who_kills_a_friend_and_has_no_home_is_out_at_once_and_fires_no_more() {
    let mut ships = wing(2);
    ships.push(ahead_of(1, "friend", ""));
    let run = seated(2, "", &ships, "")
        .munition("test", "damage = { shield = 9000, hull = 9000 }")
        .seat_inputs(&["0 fire_guns 1", "0 fire_guns 1"])
        .run_to(250);
    // The shot covers 2300 in 23 ticks.
    assert_eq!(run.texts("seat_lost", "cause"), [(23, "recalled")]);
    assert_eq!(seats_told(&run, "recalled"), [1]);
    assert_eq!(run.ship("p1").ticks_of("fired"), [0]);
    assert_eq!(run.ship("p0").ticks_of("fired"), [0, 100, 200]);
    assert_eq!(run.last["outcome"], "running");
}

/// What a shot of 20 takes off each ship that it hits, in the order of the ships' names.
fn shield_lost(sim: Sim, difficulty: &str) -> Vec<f64> {
    let run = sim.flags(&format!("--difficulty {difficulty}")).run_to(60);
    let mut hits: Vec<&Json> = run.all("hit").collect();
    hits.sort_by_key(|hit| hit["ship"].as_str());
    hits.iter().map(|hit| hit["shield"].as_f64().unwrap()).collect()
}

#[test]
fn players_who_fight_each_other_deal_full_damage_both_ways_at_any_difficulty() {
    let duel = |one: &str, other: &str| {
        let facing = format!("player = true, heading = 180, side = '{other}'");
        let ships = [player(0, &format!("side = '{one}'")), ship("p1", "armed", [0.0, 0.0, 3000.0], &facing)];
        seated(2, "", &ships, "fire('players', 'test')")
    };
    for difficulty in ["easy", "medium", "hard"] {
        assert_eq!(shield_lost(duel("friendly", "hostile"), difficulty), [20.0, 20.0]);
        assert_eq!(shield_lost(duel("team3", "team8"), difficulty), [20.0, 20.0]);
    }
    // A team-mate's stray shot is softened as any blow on a player is.
    assert_eq!(shield_lost(duel("team3", "team3"), "easy"), [7.5, 7.5]);
}

#[test]
fn difficulty_scales_shots_on_a_side_only_if_it_fights_every_player() {
    let on_easy = |players: &[&str], marks: &[&str]| {
        let mut ships = Vec::new();
        for (seat, (own, mark)) in players.iter().zip(marks).enumerate() {
            ships.push(player(seat, &format!("side = '{own}'")));
            ships.push(ahead_of(seat, &format!("mark{seat}"), &format!("side = '{mark}'")));
        }
        shield_lost(seated(players.len(), "", &ships, "fire('players', 'test')"), "easy")
    };
    assert_eq!(on_easy(&["friendly", "friendly"], &["hostile", "friendly"]), [30.0, 20.0]);
    assert_eq!(on_easy(&["friendly", "hostile"], &["hostile", "friendly"]), [20.0, 20.0]);
    assert_eq!(on_easy(&["team1", "team2"], &["team2", "team3"]), [20.0, 30.0]);
    assert_eq!(on_easy(&["team1"], &["team2"]), [30.0]);
    assert_eq!(on_easy(&["team1"], &["team1"]), [20.0]);
}

#[test]
fn killing_a_ship_of_another_team_is_a_kill_and_of_ones_own_is_friendly_fire() {
    let ships = [
        player(0, "side = 'team1'"),
        player(1, "side = 'team2'"),
        ahead_of(0, "mark0", "side = 'team2'"),
        ahead_of(1, "mark1", "side = 'team2'"),
    ];
    let script = "fire('players', 'test') wait(50) log(`{kills('p0')} and {kills('p1')}`)";
    let run = seated(2, "", &ships, script).munition("test", "damage = { shield = 9000, hull = 9000 }").run_to(60);
    assert_eq!(run.logged(), ["1 and 0"]);
    assert_eq!(losses(&run), [(1, "recalled")]);
}

/// A gunner of team 5, with a team-mate and a neutral nearer to it than `other`, which is of this side.
fn among_teams(gunner_type: &str, other_side: &str) -> [String; 4] {
    [
        ship("gunner", gunner_type, [0.0; 3], "side = 'team5'"),
        ship("mate", "dummy", [1500.0, -900.0, -4000.0], "side = 'team5'"),
        ship("bystander", "dummy", [-1500.0, -900.0, -4000.0], "side = 'neutral'"),
        ship("other", "dummy", [100.0, -900.0, -12_000.0], &format!("side = '{other_side}'")),
    ]
}

#[test]
fn a_turret_a_seeker_and_a_fuse_go_for_any_side_but_their_own_and_the_neutrals() {
    let seeker = block("{ trigger = 'time', action = 'home', speed = 200, seeks = true }");
    let astern = "{ trigger = 'time', action = 'push', by = [0, 0, -400] }";
    let fused = block(&format!("{astern}, {{ trigger = 'proximity', within = 2000, action = 'explode', radius = 1 }}"));
    let fired = |side: &str, munition: &str| {
        let sim = range(&among_teams("dummy", side), "wait(4) fire('gunner', 'test')");
        sim.munition("test", &format!("speed = 0\n{munition}")).run_to(600)
    };
    for (side, is_enemy) in [("team1", true), ("team8", true), ("friendly", true), ("team5", false)] {
        let turret = range(&among_teams("heron", side), "").run_to(200);
        assert_eq!(!turret.ship("other").ticks_of("hit").is_empty(), is_enemy, "turret, {side}");
        assert_eq!(!ticks(&turret, "fired").is_empty(), is_enemy, "turret, {side}");
        assert_eq!(fired(side, &seeker).all("impact").any(|hit| hit["ship"] == "other"), is_enemy, "seeker, {side}");
        let bursts = ticks(&fired(side, &fused), "burst");
        // It passes the other two at tick 44, and is 2700 from the middle of the third at about 98.
        assert_eq!(bursts.iter().map(|&tick| tick > 90).collect::<Vec<_>>() == [true], is_enemy, "fuse, {side}");
    }
}

#[test]
fn eight_players_of_eight_teams_fight_until_most_are_lost_and_the_recording_verifies() {
    let mut ships = Vec::new();
    for seat in 0..8_u32 {
        let heading = 45.0 * f64::from(seat);
        let position = [-20_000.0 * heading.to_radians().sin(), 0.0, -20_000.0 * heading.to_radians().cos()];
        let keys = format!("player = true, side = 'team{}', heading = {heading}", seat + 1);
        ships.push(ship(&format!("p{seat}"), "petrel", position, &keys));
    }
    let sim = range(&ships, "").seats(8).flight_flags("--autopilot --record melee.replay");
    let run = sim.run_to(30_000);
    assert!(losses(&run).len() >= 4, "{:?}", losses(&run));
    assert_eq!(run.all("friendly_fire").count(), 0);
    assert_eq!(sim.run("replay melee.replay --verify").exits(0).json()["state_hash"], run.hash());
}
