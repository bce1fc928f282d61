//! What a peer that has the secret, and is not honest, cannot do. Each figure is read from `docs/limits.md`.

use super::{
    guards::{figures, message},
    trial::{Trial, Wire, peer_of},
};
use crate::{
    protocol::{
        Farewell, Hello, Input, Launch, Packet, Player, SeatInputs, State, ToGuest, ToHost, VERSION, encode, text,
    },
    transport::backlog::Backlog,
};
use sortie_sdk::abi::host::lobby::{Cause, Stage};

const MEGABYTE: usize = 1 << 20;

/// Connects a guest that gives the secret, and does no more.
fn invited(trial: &mut Trial) -> (usize, Hello) {
    let guest = trial.connect(Vec::new(), Wire::default());
    let hello = Hello { version: VERSION, key: trial.server().keys.secret.into(), token: [guest as u8; 16] };
    trial.forge(guest, Packet::Message(encode(&hello)));
    (guest, hello)
}

fn send_as_host(trial: &mut Trial, guest: usize, message: &ToGuest) {
    let now = trial.now();
    trial.guests[guest].party.receive(0, Packet::Message(encode(message)), now);
    trial.guests[guest].party.beat(now);
}

#[test]
fn a_player_who_is_put_out_cannot_come_back_by_another_token_or_connection_that_they_had_ready() {
    let mut trial = Trial::new(1);
    let pest = trial.join(Wire::default());
    let (closed, spare_hello) = invited(&mut trial);
    trial.forge(closed, Packet::Close(Farewell::Left));
    let (lurking, _) = invited(&mut trial);
    let member = trial.guests[pest].party.room().own.unwrap();
    trial.server().kick(member);
    trial.forge(lurking, message(&ToHost::Enter { personal: String::new(), player: Player::default() }));
    assert_eq!(trial.server().players(), 0);
    assert_eq!(trial.server().keys.check(&spare_hello), Err(Farewell::Secret));
}

#[test]
fn a_guest_who_comes_and_goes_without_end_is_made_to_wait() {
    let mut trial = Trial::new(1);
    let at_once = figures("Guests who are let in")[1];
    for count in 0..=at_once {
        let (guest, _) = invited(&mut trial);
        trial.forge(guest, message(&ToHost::Enter { personal: String::new(), player: Player::default() }));
        assert_eq!(trial.server().players(), u32::from(count < at_once));
        if count < at_once {
            trial.forge(guest, Packet::Close(Farewell::Left));
        }
    }
    let later = trial.now() + std::time::Duration::from_secs(1);
    trial.server().beat(later);
    assert_eq!(trial.server().players(), 1);
}

#[test]
fn no_mod_is_packed_for_a_guest_who_has_gone() {
    let mut trial = Trial::new(1);
    let (guest, _) = invited(&mut trial);
    trial.forge(guest, message(&ToHost::Fetch { id: "big".into(), offset: 0 }));
    assert_eq!(trial.server().mods.wanted(), Some("big"));
    trial.forge(guest, Packet::Close(Farewell::Left));
    assert_eq!(trial.server().mods.wanted(), None);
}

#[test]
fn a_connection_has_one_desync_written_up() {
    let mut trial = Trial::new(1);
    let rogue = trial.join(Wire::default());
    trial.launch();
    for _ in 0..2 {
        trial.forge(rogue, message(&ToHost::Desync { flight: 1, state: State::default() }));
        trial.forge(rogue, message(&ToHost::Player(Player { is_ready: true, ..Player::default() })));
        let now = trial.now();
        trial.host.beat(now);
    }
    assert_eq!(trial.server().desyncs.len(), 1);
    assert!(trial.server().outgoing.contains(&(peer_of(rogue), Packet::Close(Farewell::Desync))));
}

#[test]
fn only_so_many_bytes_wait_for_a_peer_who_takes_none() {
    let (backlog, mut to_write) = Backlog::new();
    for _ in 0..figures("What waits to be sent to a guest")[0] / MEGABYTE {
        assert_eq!(backlog.push(vec![0; MEGABYTE]), Ok(()));
    }
    assert_eq!(backlog.push(vec![0]), Err(Farewell::TooSlow));
    to_write.try_recv().unwrap();
    assert_eq!(backlog.push(vec![0; MEGABYTE]), Ok(()));
}

#[test]
fn a_guest_keeps_only_so_many_of_a_hosts_frames_and_none_that_has_run() {
    let most = (figures("The actions that wait for a guest to run them")[0] / MEGABYTE) as u32;
    let frame = vec![SeatInputs { seat: 0, inputs: vec![Input::Present(" ".repeat(MEGABYTE))] }];
    for are_run in [true, false] {
        let mut trial = Trial::new(1);
        let guest = trial.join(Wire::default());
        trial.launch();
        for first in 0..most + 10 {
            send_as_host(&mut trial, guest, &ToGuest::Frames { flight: 1, first, frames: vec![frame.clone()] });
            let client = &mut trial.guests[guest].party.client;
            assert!(first >= most - 1 || !client.has_ended());
            if are_run {
                client.flight.as_mut().unwrap().take(first * crate::protocol::TICKS_PER_FRAME);
            }
        }
        assert_eq!(trial.guests[guest].party.client.has_ended(), !are_run);
    }
}

#[test]
fn a_guest_does_not_wait_for_ever_for_the_first_tick() {
    let mut trial = Trial::new(1);
    let guest = trial.join(Wire::default());
    let launch = Launch { flight: 1, seat: Some(0), last_tick: 1000, pace: 1, ..Launch::default() };
    send_as_host(&mut trial, guest, &ToGuest::Launch(launch));
    trial.pass(29_000);
    assert_eq!(trial.guests[guest].party.room().stage, Stage::LOADING);
    trial.pass(2000);
    let party = &trial.guests[guest].party;
    assert_eq!(party.room().problem.cause, Cause::LOST);
    assert!(party.client.flight.as_ref().unwrap().has_stopped());
}

#[test]
fn a_profile_is_plain_where_it_is_shown_and_can_be_put_inside_a_flights_description() {
    let mut trial = Trial::new(1);
    let rogue = trial.join(Wire::default());
    let guns = format!("{}{}", "[".repeat(124), "]".repeat(124));
    let profile = format!(r#"{{"ship": {{"type": "a\n\ufff9b", "guns": {guns}}}}}"#);
    trial.guests[rogue].party.client.player.profile = profile;
    trial.pass(500);
    let profile = text::to_json(&trial.host.room().members[0].profile);
    let description = format!(r#"{{"header": {{"carried": {{"players": [{profile}]}}}}}}"#);
    let description: serde_json::Value = serde_json::from_str(&description).unwrap();
    assert_eq!(description["header"]["carried"]["players"][0]["ship"]["type"], "a  b");
}
