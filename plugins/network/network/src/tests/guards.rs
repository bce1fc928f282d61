//! The keys, and the limits. Each figure is read from `docs/limits.md`.

use super::trial::{ACTIONS, Trial, Wire, peer_of};
use crate::protocol::{Batch, Farewell, Hello, Input, Packet, Player, ToHost, Up, VERSION, encode};
use sortie_sdk::abi::host::lobby::{Cause, LineKind, Stage};

const LIMITS: &str = include_str!("../../../../../docs/limits.md");

/// The figures in one row of the table. A size is in bytes.
pub fn figures(what: &str) -> Vec<usize> {
    let row = LIMITS.lines().find_map(|line| line.strip_prefix(&format!("| {what} | "))).expect(what);
    let cell = row.split(" | ").next().unwrap().replace(',', "");
    let unit = [(" kB", 1 << 10), (" MB", 1 << 20)].into_iter().find(|(name, _)| cell.contains(name));
    cell.split(' ')
        .filter_map(|word| word.parse::<usize>().ok())
        .map(|count| count * unit.map_or(1, |unit| unit.1))
        .collect()
}

pub fn message(message: &ToHost) -> Packet {
    Packet::Message(encode(message))
}

fn inputs(first: u32, inputs: Vec<Input>) -> Packet {
    Packet::Datagram(encode(&Up { flight: 1, ticks_run: 0, first, batches: vec![Batch { frame: 0, inputs }] }))
}

/// What becomes of one of two guests in a flight who sends these all at once. The other must play on.
fn fate(packets: Vec<Packet>) -> Option<Farewell> {
    let mut trial = Trial::new(1);
    let [honest, rogue] = [(); 2].map(|()| trial.join(Wire::default()));
    trial.launch();
    // Its allowances fill up meanwhile.
    trial.guests[rogue].wire.loss = 100;
    trial.pass(200);
    for packet in packets {
        trial.forge(rogue, packet);
    }
    let farewell = trial.farewell(rogue);
    let room = trial.guests[honest].party.room();
    assert_eq!(room.stage, Stage::FLYING);
    assert_eq!(room.chat.last().unwrap().kind == LineKind::DROPPED, farewell.is_some());
    farewell
}

#[track_caller]
fn assert_limit(most: usize, farewell: Farewell, packets: impl Fn(usize) -> Vec<Packet>) {
    assert_eq!([fate(packets(most)), fate(packets(most + 1))], [None, Some(farewell)]);
}

#[test]
fn a_guest_is_dropped_just_past_each_limit_of_size_and_of_rate() {
    let say = |length: usize| message(&ToHost::Say("a".repeat(length)));
    let profile = |length: usize| message(&ToHost::Player(Player { profile: " ".repeat(length), ..Player::default() }));
    let tap = |number: usize| inputs(number as u32, vec![Input::value(0, 1.0); 10]);
    assert_limit(figures("A line of chat")[0], Farewell::TooLarge, |length| vec![say(length)]);
    assert_limit(figures("A player's profile")[0], Farewell::TooLarge, |length| vec![profile(length)]);
    assert_limit(figures("A guest's lines of chat")[1], Farewell::TooFast, |count| vec![say(1); count]);
    assert_limit(figures("A guest's changes of name or profile")[1], Farewell::TooFast, |count| {
        vec![profile(0); count]
    });
    let seated = message(&ToHost::Seated { flight: 1 });
    assert_limit(figures("A guest's messages")[1], Farewell::TooFast, |count| vec![seated.clone(); count]);
    let idle = Packet::Datagram(encode(&Up::default()));
    assert_limit(figures("A guest's datagrams")[1], Farewell::TooFast, |count| vec![idle.clone(); count]);
    assert_limit(figures("A guest's actions")[1] / 10, Farewell::TooFast, |count| (0..count).map(tap).collect());
    let largest = figures("A guest's message")[0];
    let junk = |length: usize| fate(vec![Packet::Message(vec![0xff; length])]);
    assert_eq!([junk(largest), junk(largest + 1)], [Some(Farewell::Nonsense), Some(Farewell::TooLarge)]);
}

#[test]
fn a_guest_may_only_send_a_players_actions_and_is_sent_no_frame_twice() {
    assert_eq!(fate(vec![inputs(0, vec![Input::value(ACTIONS - 1, 1.0)])]), None);
    for forged in [Input::value(ACTIONS, 1.0), Input::Away, Input::Arrival("{}".into())] {
        assert_eq!(fate(vec![inputs(0, vec![forged])]), Some(Farewell::NotOwnAction));
    }
    assert_eq!(fate(vec![message(&ToHost::Want { flight: 1, from: 0 }); 2]), Some(Farewell::Nonsense));
}

#[test]
fn mods_past_the_limit_are_not_sent() {
    let most = figures("The mods that a guest fetches")[0];
    let fates = [most, most + 1].map(|size| {
        let mut trial = Trial::new(1);
        let guest = trial.connect(Vec::new(), Wire::default());
        let hello = Hello { version: VERSION, key: trial.server().keys.secret.into(), token: [0; 16] };
        trial.forge(guest, Packet::Message(encode(&hello)));
        trial.forge(guest, message(&ToHost::Fetch { id: "big".into(), offset: 0 }));
        trial.server().supply("big", Some(vec![0; size]));
        trial.server().outgoing.contains(&(peer_of(guest), Packet::Close(Farewell::TooLarge)))
    });
    assert_eq!(fates, [false, true]);
}

#[test]
fn strangers_who_say_nothing_give_way_to_a_friend_and_are_told_nothing() {
    let mut trial = Trial::new(1);
    for _ in 0..figures("Connections that have not been let in")[0] {
        trial.connect(Vec::new(), Wire::default());
    }
    assert_eq!(trial.farewell(0), None);
    let friend = trial.join(Wire::default());
    trial.guests[friend].party.client.say("The door is open.");
    trial.launch();
    assert_eq!(trial.guests[friend].party.room().stage, Stage::FLYING);
    assert_eq!(trial.guests[0].heard, [Packet::Close(Farewell::TooSlow)]);
    assert_eq!(trial.guests[1].heard, []);
}

#[test]
fn wrong_guesses_change_the_code_and_a_kick_changes_the_secret_for_all_but_those_who_are_in() {
    let mut trial = Trial::new(1);
    let code = trial.host.room().code.to_string();
    let [friend, pest] = [(); 2].map(|()| trial.join_with(code.clone().into(), Wire::default()));
    for _ in 0..figures("Wrong codes for a listed game")[0] {
        assert_eq!(*trial.host.room().code, *code);
        let guesser = trial.join_with(b"WRONG".into(), Wire::default());
        assert_eq!(trial.guests[guesser].heard, [Packet::Close(Farewell::Secret)]);
    }
    assert_ne!(*trial.host.room().code, *code);

    let secret = trial.server().keys.secret;
    let member = trial.guests[pest].party.room().own.unwrap();
    trial.server().kick(member);
    trial.pass(5);
    assert_eq!(trial.guests[pest].party.room().problem.cause, Cause::KICKED);
    let disguised = trial.join_with(secret.into(), Wire::default());
    assert_eq!(trial.farewell(disguised), Some(Farewell::Secret));
    let hello = trial.guests[friend].party.client.hello.clone();
    assert_eq!(trial.server().keys.check(&hello), Ok(()));
}

#[test]
fn names_are_plain_short_and_each_ones_own() {
    let mut trial = Trial::new(1);
    let longest = figures("A player's name")[0];
    for name in ["Kim", "kim", "\u{1b}[2J\nKim", "", &"x".repeat(longest + 1), &"x".repeat(longest)] {
        let guest = trial.join(Wire::default());
        trial.guests[guest].party.client.player.name = name.into();
        trial.pass(300);
    }
    let names: Vec<String> = trial.host.room().members.iter().map(|member| member.name.to_string()).collect();
    let numbered = format!("{} 2", "x".repeat(longest - 2));
    assert_eq!(names, ["Kim", "kim 2", "[2J Kim", "Pilot", &"x".repeat(longest), &numbered]);
}

#[test]
fn a_launch_has_the_personal_settings_as_they_were_last_changed() {
    let mut trial = Trial::new(1);
    let guest = trial.join(Wire::default());
    trial.guests[guest].party.client.set_personal(r#"{"flight.bank": 0}"#.into());
    trial.pass(5);
    let member = trial.guests[guest].party.room().own.unwrap();
    assert_eq!(trial.server().prepare(&[member], 1), [r#"{"flight.bank": 0}"#]);
}
