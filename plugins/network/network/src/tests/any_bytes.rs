//! Feeds any bytes to all that parses another machine's, for the fuzz target and the property test.

use super::trial::{Trial, Wire};
use crate::protocol::{self, Hello, Input, Packet, Part, State, invite::Invite};

const HONEST: usize = 0;
/// A member whose packets are forged.
const ROGUE: usize = 1;
/// A member whose host's packets are forged.
const DUPE: usize = 2;
const STRANGER: usize = 3;
/// One who has given the key, and is not a member.
const INVITED: usize = 4;

/// The bytes are a row of steps, each a kind, a length and a payload. Nothing may panic, or touch the honest guest.
pub fn feed(mut bytes: &[u8]) {
    if let Ok(invite) = String::from_utf8_lossy(bytes).parse::<Invite>() {
        assert_eq!(invite.to_string().parse().ok(), Some(invite));
    }
    let mut trial = Trial::new(1);
    for _ in [HONEST, ROGUE, DUPE] {
        trial.join(Wire::default());
    }
    trial.launch();
    trial.connect(Vec::new(), Wire::default());
    trial.connect(Vec::new(), Wire::default());
    let hello = Hello { version: protocol::VERSION, key: trial.server().keys.secret.into(), token: [9; 16] };
    trial.forge(INVITED, Packet::Message(protocol::encode(&hello)));

    let mut has_key = false;
    while let [kind, length, rest @ ..] = bytes {
        let payload;
        (payload, bytes) = rest.split_at(usize::from(*length).min(rest.len()));
        let packet = if kind % 2 == 0 { Packet::Message(payload.into()) } else { Packet::Datagram(payload.into()) };
        let now = trial.now();
        match kind / 2 % 5 {
            0 => trial.forge(ROGUE, packet),
            1 => trial.forge(INVITED, packet),
            2 => {
                let keys = &trial.server().keys;
                let is_key =
                    |key: &[u8]| key == keys.secret || keys.code.as_ref().is_some_and(|it| it.as_bytes() == key);
                has_key |= protocol::decode(payload).is_ok_and(|hello: Hello| is_key(&hello.key));
                trial.forge(STRANGER, packet);
            }
            3 => trial.guests[DUPE].party.receive(0, packet, now),
            _ => trial.pass(20),
        }
        use_the_dupe(&mut trial, *kind);
    }

    assert_eq!(trial.farewell(HONEST), None);
    assert!(has_key || trial.guests[STRANGER].heard.iter().all(|packet| matches!(packet, Packet::Close(_))));
    let honest = &mut trial.guests[HONEST].party.client;
    assert!(!honest.has_ended());
    let flight = honest.flight.as_mut().unwrap();
    for tick in 0..flight.confirmed() {
        let own = flight.take(tick).iter().filter(|entry| entry.seat == HONEST as u8);
        assert!(own.flat_map(|entry| &entry.inputs).all(|input| input.action().is_none()));
    }
}

/// Does all that a game does with what its host has sent.
fn use_the_dupe(trial: &mut Trial, choice: u8) {
    let now = trial.now();
    let dupe = &mut trial.guests[DUPE].party;
    dupe.room();
    dupe.beat(now);
    let Some(flight) = &mut dupe.client.flight else { return };
    assert!(flight.due(now).is_finite() && flight.arrival(now).is_finite());
    flight.send(Input::value(1, 1.0), now);
    flight.unconfirmed().for_each(drop);
    let tick = flight.ticks_run;
    if tick < flight.confirmed() {
        flight.take(tick);
        let parts = vec![Part { name: "part".into(), hash: 1 }];
        dupe.client.check(Some(State { tick, parts }), choice > 250);
    }
}
