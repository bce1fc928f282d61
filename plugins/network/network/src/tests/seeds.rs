//! One of each real message, for the fuzzer to start from. They are left in `target/fuzz/network`.

use super::any_bytes;
use crate::protocol::{invite::Invite, *};
use std::{fs, path::Path};

/// The kinds of step that [`any_bytes::feed`] takes. One more than each is a datagram.
const FROM_MEMBER: u8 = 0;
const FROM_INVITED: u8 = 2;
const FROM_STRANGER: u8 = 4;
const FROM_HOST: u8 = 6;
const PAUSE: [u8; 2] = [8, 0];

fn step(kind: u8, message: &impl serde::Serialize) -> Vec<u8> {
    let bytes = encode(message);
    [&[kind, bytes.len().try_into().unwrap()], &bytes[..], &PAUSE].concat()
}

fn state() -> State {
    State { tick: 0, parts: vec![Part { name: "part".into(), hash: 1 }] }
}

fn guests_steps() -> Vec<Vec<u8>> {
    let profile = r#"{"ship": {"type": "heron", "team": 2, "guns": ["laser"]}, "badge": "01"}"#.into();
    let player = Player { name: "Kim".into(), profile, is_ready: true };
    let inputs = vec![Input::value(1, 0.5), Input::Letter { action: 2, letter: 'é' }];
    let personal = String::from(r#"{"flight.bank": 0.5}"#);
    let mut steps = vec![
        step(FROM_STRANGER, &Hello { version: VERSION, key: b"ABCDEF".into(), token: [1; 16] }),
        step(FROM_INVITED, &ToHost::Fetch { id: "paint".into(), offset: 0 }),
        step(FROM_INVITED, &ToHost::Enter { personal: personal.clone(), player: player.clone() }),
        step(FROM_MEMBER + 1, &Up { flight: 1, ticks_run: 4, first: 0, batches: vec![Batch { frame: 2, inputs }] }),
    ];
    for message in [
        ToHost::Say("Form up.".into()),
        ToHost::Personal(personal),
        ToHost::Seated { flight: 1 },
        ToHost::Want { flight: 1, from: 0 },
        ToHost::Done { flight: 1 },
        ToHost::Player(player),
        ToHost::Desync { flight: 1, state: state() },
    ] {
        steps.push(step(FROM_MEMBER, &message));
    }
    steps
}

fn hosts_steps() -> Vec<Vec<u8>> {
    let inputs = vec![Input::Arrival(r#"{"pilot_name": "Kim"}"#.into()), Input::value(1, 1.0), Input::Away];
    let frames = vec![vec![SeatInputs { seat: 2, inputs }]; 3];
    let card = Card { id: 3, name: "Kim".into(), seat: Some(2), ping: 40, is_connected: true, ..Card::default() };
    let description = "{}".into();
    let mut steps = vec![step(FROM_HOST + 1, &Down { flight: 1, sealed: 4, acknowledged: 1, frames: frames.clone() })];
    for message in [
        ToGuest::Roster { cards: vec![card], is_flying: true },
        ToGuest::Profile { member: 3, json: r#"{"ship": {"type": "heron"}}"#.into() },
        ToGuest::Plan(r#"{"ships": ["heron"], "seats": 2.5}"#.into()),
        ToGuest::Line(Line { member: 3, name: "Kim".into(), news: News::Said("Form up.".into()) }),
        ToGuest::Frames { flight: 1, first: 1, frames },
        ToGuest::Check { flight: 1, check: state().check() },
        ToGuest::Stop { flight: 1, ticks: 12 },
        ToGuest::Over { flight: 1, last: Some(state().check()) },
        ToGuest::Launch(Launch {
            flight: 2,
            seat: Some(1),
            sealed: 9,
            description,
            actions: 9,
            last_tick: 99,
            pace: 1,
        }),
        ToGuest::Parts(state().parts),
        ToGuest::Terms("terms".into()),
        ToGuest::Welcome(Welcome { own: Some(3), title: "Trial".into(), most: 8, is_dedicated: true }),
        ToGuest::Piece { id: "paint".into(), total: 2, bytes: b"PK".into() },
    ] {
        steps.push(step(FROM_HOST, &message));
    }
    steps
}

#[test]
fn each_real_message_is_taken_by_itself_and_in_a_row() {
    let addresses = vec!["192.168.1.20:7400".parse().unwrap()];
    let invite = Invite { host: [7; 32], secret: Some([9; 16]), addresses, relay: Some("https://example.org/".into()) };
    let mut seeds = vec![invite.to_string().into_bytes(), guests_steps().concat(), hosts_steps().concat()];
    seeds.extend(guests_steps().into_iter().chain(hosts_steps()));
    // This program is in `target/PROFILE/deps`.
    let program = std::env::current_exe().unwrap();
    let folder = program.ancestors().nth(3).unwrap_or(Path::new(".")).join("fuzz/network");
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in seeds.iter().enumerate() {
        any_bytes::feed(seed);
        fs::write(folder.join(number.to_string()), seed).unwrap();
    }
}
