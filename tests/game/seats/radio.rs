//! Several seats: each has its own radio channel, radio menu and console.

use crate::{
    bridge::*,
    radio::{LETHAL, doing, menu, with_lines},
};
use image::RgbImage;

/// The part of the picture that holds the speaker's window, and the part that holds the radio menu.
const SPEAKER_WINDOW: [f64; 4] = [0.0, 0.02, 0.3, 0.16];
const MENU_WINDOW: [f64; 4] = [0.0, 0.18, 0.2, 0.37];

/// The dummy `pN` of the player in seat N. They stand in a row, all facing the same way.
fn player(seat: usize, keys: &str) -> String {
    ship(&format!("p{seat}"), "dummy", [column(seat), 0.0, 0.0], &format!("player = true, {keys}"))
}

/// Where a seat's player stands along X.
fn column(seat: usize) -> f64 {
    30_000.0 * seat as f64
}

/// Some players, who are all in one flight group.
fn one_wing(seats: usize) -> Vec<String> {
    (0..seats).map(|seat| player(seat, "group = 'wing'")).collect()
}

/// One text field of each event of one name that a seat is given.
fn given<'a>(run: &'a Run, seat: usize, event: &'a str, field: &str) -> Vec<&'a str> {
    run.for_seat(seat, event).map(|event| event[field].as_str().unwrap()).collect()
}

/// The occasion of each line that a seat hears.
fn heard_by(run: &Run, seat: usize) -> Vec<&str> {
    given(run, seat, "radio", "on")
}

fn ticks_for(run: &Run, seat: usize, event: &str) -> Vec<u64> {
    run.for_seat(seat, event).map(|event| event["tick"].as_u64().unwrap()).collect()
}

/// Two players of one flight group, their wingman `mate`, and an enemy.
fn pair_with_wingman(script: &str) -> Sim {
    let mut ships = one_wing(2);
    ships.push(ship("mate", "petrel", [9000.0, 0.0, 0.0], "group = 'wing', order = 'stop'"));
    ships.push(ship("foe", "shrike", [0.0, 0.0, 120_000.0], "side = 'hostile', order = 'stop'"));
    with_lines(range(&ships, script)).seats(2).watch(&["p0", "p1", "mate"])
}

#[test]
fn every_seat_hears_the_same_line_of_the_mission_at_the_same_time() {
    let lines: String = (0..50).map(|number| format!("{{ text = 'Line {number}', ticks = 100 }},")).collect();
    for seats in [2, 8] {
        let sim = range(&one_wing(seats), "say('many') say('many') wait_for_radio() log('heard')");
        let run = sim.data("radio/many.toml", format!("speaker = 'Many'\nline = [{lines}]")).seats(seats).run_to(500);
        for seat in 0..seats {
            // Each line takes 92 ticks to open and 100 to say.
            assert_eq!(ticks_for(&run, seat, "radio"), [0, 192]);
            assert_eq!(given(&run, seat, "radio", "text"), given(&run, 0, "radio", "text"));
        }
        assert_eq!(run.texts("log", "text"), [(385, "heard")]);
    }
}

#[test]
fn a_seat_that_is_talking_still_hears_the_mission_and_the_script_waits_for_that() {
    // The player's words hold seat 1's channel from tick 11 for 181 ticks.
    let own_words = "speaker = 'You'\nline = [{ on = 'form_up', text = 'Form up', ticks = 181 }]";
    let script = "wait(20) log(tostring(say_if_free('test.a'))) wait_for_radio() log('heard')";
    let sim = pair_with_wingman(script).data("radio/pilot_male.toml", own_words);
    let run = sim.seat_inputs(&["", "10 wing_form_up"]).run_to(600);
    assert_eq!(ticks_for(&run, 0, "radio"), [20]);
    assert_eq!(heard_by(&run, 1)[..2], ["form_up", "a"]);
    assert_eq!(ticks_for(&run, 1, "radio")[..2], [10, 192]);
    assert_eq!(run.texts("log", "text"), [(20, "true"), (385, "heard")]);
}

#[test]
fn one_players_own_talk_does_not_hold_up_a_script() {
    let run =
        pair_with_wingman("wait(20) wait_for_radio() log('free')").seat_inputs(&["10 wing_form_up", ""]).run_to(99);
    assert_eq!(heard_by(&run, 0), ["form_up"]);
    assert_eq!(run.texts("log", "text"), [(20, "free")]);
}

#[test]
fn a_wingman_obeys_and_answers_the_player_who_asked_and_another_player_takes_no_order() {
    let run = pair_with_wingman("").seat_inputs(&["", "5 target_nearest\n10 wing_attack"]).run_to(400);
    assert_eq!(given(&run, 1, "radio", "speaker"), ["You", "Tinker"]);
    assert!(heard_by(&run, 0).is_empty());
    assert_eq!(doing(&run, "mate", 50), "fight foe");
    assert_eq!(run.all("commanded").count(), 1);
    assert_eq!(run.ship("p0").at(50).order.as_deref(), Some("player"));
}

#[test]
fn eight_players_each_praise_their_own_wingman_at_once() {
    let mut ships: Vec<String> = (0..8).map(|seat| player(seat, &format!("group = 'wing{seat}'"))).collect();
    for seat in 0..8 {
        ships.push(ship(
            &format!("mate{seat}"),
            "dummy",
            [column(seat), 0.0, 9000.0],
            &format!("group = 'wing{seat}'"),
        ));
    }
    let praise = menu(10, &[1, 2, 7]);
    let run = range(&ships, "").seats(8).seat_inputs(&[praise.as_str(); 8]).run_to(400);
    for seat in 0..8 {
        assert_eq!(ticks_for(&run, seat, "radio"), [13, 314]);
        assert_eq!(run.for_seat(seat, "radio").last().unwrap()["ship"], format!("mate{seat}"));
    }
}

#[test]
fn an_open_menu_takes_only_its_own_players_keys() {
    // With the menu open, 1, 1, 3 is "Wing, everyone, form up".
    let keys = "11 comms_1\n12 comms_1\n13 comms_3";
    let run = pair_with_wingman("").seat_inputs(&[keys, "10 comms"]).run_to(50);
    assert_eq!(doing(&run, "mate", 50), "stop");
    assert!(ticks_for(&run, 0, "input_layer").is_empty());
    assert_eq!(ticks_for(&run, 1, "input_layer"), [10]);

    let run = pair_with_wingman("").seat_inputs(&["", &format!("10 comms\n{keys}")]).run_to(50);
    assert_eq!(doing(&run, "mate", 50), "formation");
}

#[test]
fn each_player_speaks_in_their_own_voice() {
    let sim = pair_with_wingman("").flight_flags("--set-seat 1:radio.own_voice=pilot_female");
    let run = sim.seat_inputs(&["10 wing_form_up", "10 wing_form_up"]).run_to(20);
    assert_eq!(given(&run, 0, "speech", "name"), ["pilot_male_form_up_1"]);
    assert_eq!(given(&run, 1, "speech", "name"), ["pilot_female_form_up_1"]);
}

#[test]
fn a_kill_is_praised_to_the_killer_alone_and_each_seat_has_its_own_rest() {
    let mut ships = one_wing(8);
    for seat in [2, 7] {
        ships.push(ship(&format!("foe{seat}"), "dummy", [column(seat), 0.0, 3000.0], "side = 'hostile'"));
    }
    let sim = range(&ships, "fire('p2', 'test') wait(100) fire('p7', 'test')");
    let run = sim.munition("test", LETHAL).set("radio.rationed_remarks=false").seats(8).run_to(900);
    for seat in 0..8 {
        let expected: &[&str] = if seat == 2 || seat == 7 { &["dying", "kill"] } else { &[] };
        assert_eq!(heard_by(&run, seat), expected, "seat {seat}");
    }
}

#[test]
fn a_taunt_and_a_warning_to_eject_go_to_the_player_who_was_hit() {
    let mut ships = one_wing(2);
    ships.push(ship("foe", "dummy", [column(1), 0.0, -3000.0], "side = 'hostile'"));
    let sim = range(&ships, "fire('foe', 'graze') wait(600) fire('foe', 'wreck')");
    let sim =
        sim.munition("graze", "damage = { shield = 1 }").munition("wreck", "damage = { shield = 500, hull = 500 }");
    let run = sim.seats(2).run_to(900);
    assert_eq!(heard_by(&run, 1), ["taunt", "eject"]);
    assert!(heard_by(&run, 0).is_empty());
}

#[test]
fn each_fate_of_a_pod_is_told_to_its_pilot_alone() {
    for (odds, fate) in [("[1, 0, 0]", "rescued"), ("[0, 1, 0]", "captured"), ("[0, 0, 1]", "killed")] {
        let sim = range_with(&format!("rescue_odds = {odds}"), &one_wing(2), "");
        let run = sim.seats(2).seat_inputs(&["", "10 eject"]).run_to(800);
        assert_eq!(heard_by(&run, 1), [fate]);
        assert!(!heard_by(&run, 0).contains(&fate));
    }
}

#[test]
fn friendly_fire_is_blamed_on_the_culprit_alone() {
    let mut ships = one_wing(2);
    ships.push(ship("friend", "tough", [column(1), 0.0, 3000.0], ""));
    let sim = range(&ships, "fire('p1', 'test')").variant("tough", "[hull]\nshield_power = 1000");
    let run = sim.munition("test", "damage = { shield = 900 }").seats(2).run_to(100);
    assert_eq!(heard_by(&run, 1), ["friendly_fire"]);
    assert!(heard_by(&run, 0).is_empty());
}

#[test]
fn a_wingmans_loss_is_mourned_in_the_same_words_by_their_own_flight_group_alone() {
    let ships = [
        player(0, "group = 'alpha'"),
        player(1, "group = 'bravo'"),
        player(2, "group = 'bravo'"),
        ship("mate", "dummy", [9000.0, 0.0, 0.0], "group = 'bravo'"),
    ];
    let run = range(&ships, "wait(10) destroy('mate')").seats(3).run_to(800);
    assert!(heard_by(&run, 0).is_empty());
    assert_eq!(heard_by(&run, 1), ["dying", "wingman_lost"]);
    assert_eq!(given(&run, 2, "radio", "text"), given(&run, 1, "radio", "text"));
}

/// Two players on teams that fight each other, face to face. The second has the wingman `mate`.
fn rivals(script: &str) -> Sim {
    let ships = [
        ship("p0", "petrel", [0.0; 3], "player = true, side = 'team1', group = 'one'"),
        ship("p1", "petrel", [0.0, 0.0, 90_000.0], "player = true, side = 'team2', group = 'two', heading = 180"),
        ship("mate", "petrel", [0.0, 0.0, 200_000.0], "side = 'team2', group = 'two', order = 'stop'"),
    ];
    with_lines(range(&ships, script)).seats(2).watch(&["p1"])
}

#[test]
fn a_rivals_wingman_is_still_a_wingman_and_a_taunted_rival_keeps_their_controls() {
    let taunt = format!("5 target_nearest\n{}", menu(10, &[3, 1]));
    let run = rivals("").seat_inputs(&[&taunt, "10 wing_form_up"]).run_to(400);
    assert_eq!(heard_by(&run, 0), ["taunt_1"]);
    assert_eq!(run.ship("p1").at(50).order.as_deref(), Some("player"));
    assert_eq!(given(&run, 1, "radio", "speaker"), ["You", "Tinker"]);
}

/// How many pixels of the speaker's window are plainly red.
fn red_in_speaker_window(picture: &RgbImage) -> usize {
    let is_red = |&[red, green, blue]: &[f64; 3]| red > 120.0 && red > 1.8 * green && red > 1.8 * blue;
    region(picture, SPEAKER_WINDOW).filter(is_red).count()
}

#[test]
fn a_speakers_window_is_red_for_their_enemy_and_not_for_their_friend() {
    let seen_from = |seat| frame(&rivals("wait(2000) say('test.a', 'mate')").seen_from(seat), 2100);
    assert!(red_in_speaker_window(&seen_from(0)) > 20);
    assert_eq!(red_in_speaker_window(&seen_from(1)), 0);
}

#[test]
fn a_menu_and_a_players_own_words_are_drawn_for_that_seat_alone() {
    let seen_from = |seat, inputs| frame(&pair_with_wingman("").seat_inputs(&["", inputs]).seen_from(seat), 60);
    let talking = "10 wing_form_up\n20 comms";
    let own = [seen_from(1, ""), seen_from(1, talking)];
    let other = [seen_from(0, ""), seen_from(0, talking)];
    for window in [SPEAKER_WINDOW, MENU_WINDOW] {
        assert!(changed(&own[0], &own[1], window) > 200);
        assert_eq!(changed(&other[0], &other[1], window), 0);
    }
}

/// Some players, who each command a flagship of one fleet. The first is `flag`, and the others are `flag1` and so on.
fn commanders(seats: usize, script: &str) -> Sim {
    let others: Vec<String> = (1..seats)
        .map(|seat| ship(&format!("flag{seat}"), "flagship", [column(seat), 0.0, 0.0], "player = true"))
        .collect();
    bridge("", &others, script).seats(seats)
}

#[test]
fn eight_commanders_type_at_once_and_each_ship_obeys_its_own() {
    let words = ["full", "half", "slow", "stop"];
    // Each letter is typed on a tick of its own, so the seats' letters are mixed in time.
    let typing = |seat: usize| {
        let mut inputs = "10 console\n".to_owned();
        for (tick, letter) in (12..).zip(format!("speed {}", words[seat % 4]).chars()) {
            inputs += &format!("{tick} console_text \"{letter}\"\n");
        }
        inputs + "30 console_text \"\\n\""
    };
    let inputs: Vec<String> = (0..8).map(typing).collect();
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    let run = commanders(8, "").seat_inputs(&inputs).watch(&["flag1", "flag6"]).run_to(40);
    for seat in 0..8 {
        assert_eq!(given(&run, seat, "ordered", "text"), [format!("speed {}", words[seat % 4])]);
    }
    assert_near(["flag", "flag1", "flag6"].map(|ship| run.ship(ship).at(40).throttle), [1.0, 0.5, 0.25], 0.0);
}

#[test]
fn a_console_takes_no_other_seats_typing_and_keeps_its_own_history() {
    let recall = "100 console\n102 console_older\n104 console_text \"\\n\"";
    let first = format!("{}60 console_text \"speed full\\n\"\n{recall}", orders(10, &["speed slow"]));
    let second = format!("{}50 console\n70 console_close\n{recall}", orders(20, &["speed half"]));
    let run = commanders(2, "").seat_inputs(&[&first, &second]).run_to(120);
    assert_eq!(given(&run, 0, "ordered", "text"), ["speed slow", "speed slow"]);
    assert_eq!(given(&run, 1, "ordered", "text"), ["speed half", "speed half"]);
}

#[test]
fn a_failing_system_is_reported_and_heard_aboard_its_own_ship_alone() {
    let run = commanders(2, "wait(10) set_system('flag1', 'engines', 0)").run_to(20);
    assert_eq!(given(&run, 1, "answered", "text"), ["Engines: offline."]);
    assert!(given(&run, 0, "answered", "text").is_empty());
    let alarms: Vec<&Json> = run.all("sound").filter(|sound| sound["name"] == "device_off").collect();
    assert_eq!(alarms.len(), 1);
    assert_eq!(alarms[0]["seat"], 1);
}

#[test]
fn a_page_is_drawn_for_its_own_seat_alone() {
    let seen_from = |seat, inputs| frame(&commanders(2, "").seat_inputs(&["", inputs]).seen_from(seat), 10);
    let open_page = "2 console\n4 console_text \"damage\\n\"";
    assert!(changed(&seen_from(1, ""), &seen_from(1, open_page), WHOLE) > 2000);
    assert_eq!(changed(&seen_from(0, ""), &seen_from(0, open_page), WHOLE), 0);
}

#[test]
fn a_warp_takes_neither_another_player_nor_their_escort_and_changes_only_its_own_sky() {
    let flagship = |name, x| ship(name, "meridian_command", [x, 0.0, 0.0], "player = true, group = 'fleet'");
    let escort = |name, x, leader: &str| {
        ship(name, "petrel", [x, 0.0, -60_000.0], &format!("group = 'fleet', order = 'escort', target = '{leader}'"))
    };
    let ships = [
        flagship("stayer", 0.0),
        flagship("goer", 200_000.0),
        escort("guard", 0.0, "stayer"),
        escort("follower", 200_000.0, "goer"),
    ];
    let sectors = "sector = [{ name = 'home' }, { name = 'near', sky = 'ember' }]\n\
        point = [{ name = 'home', position = [0, 0, 0] }, { name = 'near', position = [0, 0, 2e6] }]";
    let run = range_with(sectors, &ships, "").seats(2).seat_inputs(&["", &orders(10, &["warp near"])]).run_to(1800);
    let mut arrived: Vec<&str> = run.texts("jumped_in", "ship").into_iter().map(|(_, ship)| ship).collect();
    arrived.sort_unstable();
    assert_eq!(arrived, ["follower", "goer"]);
    assert_eq!(given(&run, 1, "sky", "name"), ["ember"]);
    assert_eq!(run.all("sky").count(), 1);
}

#[test]
fn the_hash_covers_a_later_seats_closed_console() {
    // Neither order changes anything but the history.
    let run = |order| commanders(8, "").seat_inputs(&last_seat_only(&orders(10, &[order]))).run_to(50);
    assert_ne!(run("help").hash(), run("log").hash());
    assert_eq!(run("help").hash(), run("help").hash());
}

#[test]
fn the_hash_covers_a_later_seats_channel() {
    // The two voices differ only in how long they hold the last seat's channel.
    let with_voice = |voice: &str| {
        let mut ships = one_wing(8);
        ships.push(ship("mate", "dummy", [9000.0, 0.0, 0.0], "group = 'wing'"));
        let sim = range(&ships, "").seats(8).flight_flags(&format!("--set-seat 7:radio.own_voice={voice}"));
        sim.seat_inputs(&last_seat_only("10 wing_form_up")).run_to(20)
    };
    assert_ne!(with_voice("pilot_male").hash(), with_voice("pilot_female").hash());
}

/// Inputs for eight seats, of which only the last does anything.
fn last_seat_only(inputs: &str) -> [&str; 8] {
    ["", "", "", "", "", "", "", inputs]
}

#[test]
fn whichever_seat_is_drawn_its_recording_verifies_with_nothing_drawn() {
    let script = "wait(5) say('test.a') wait_for_radio() say('test.b')";
    let inputs = "2 console\n4 console_text \"library flagship\\n\"\n6 console_text \"rep\"\n8 comms";
    let mut hashes = Vec::new();
    for seat in [0, 1] {
        let sim = with_lines(commanders(2, script)).seat_inputs(&["", inputs]).seen_from(seat);
        finish(sim.flight("shot", "--tick 300 --size 320x180 --out shot.png --record drawn.replay")).exits(0);
        let verified = sim.run("replay drawn.replay --verify").exits(0);
        hashes.push(verified.json()["state_hash"].clone());
    }
    assert_eq!(hashes[0], hashes[1]);
}
