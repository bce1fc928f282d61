//! A dedicated server and its guests, joined by wires that delay and lose packets.

use crate::{
    client::Client,
    party::Party,
    protocol::{self, Farewell, Hello, Launch, Packet, Player, invite::Invite},
    server::{PeerId, Server, ServerSettings},
};
use sortie_sdk::prelude::Random;
use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
    time::{Duration, Instant},
};

pub const TERMS: &str = "terms";
/// How many actions a player has.
pub const ACTIONS: u16 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wire {
    /// One way, in milliseconds.
    pub delay: u32,
    /// Up to this many more.
    pub jitter: u32,
    /// Of datagrams, in percent.
    pub loss: u32,
}

pub struct Guest {
    pub party: Party,
    pub wire: Wire,
    /// All that the server has sent it.
    pub heard: Vec<Packet>,
    /// When the last message in each direction arrives. None overtakes another.
    last_message: [u32; 2],
}

struct OnTheWay {
    guest: usize,
    is_to_host: bool,
    packet: Packet,
}

pub struct Trial {
    pub host: Party,
    pub guests: Vec<Guest>,
    began: Instant,
    /// In milliseconds.
    time: u32,
    /// By when each arrives.
    on_the_way: BTreeMap<u32, Vec<OnTheWay>>,
    random: Random,
}

fn draw() -> [u8; 32] {
    static DRAWN: AtomicU8 = AtomicU8::new(0);
    [DRAWN.fetch_add(1, Relaxed); 32]
}

fn client(key: Vec<u8>, token: u8, now: Instant) -> Client {
    let hello = Hello { version: protocol::VERSION, key, token: [token; 16] };
    let mut client = Client::new(hello, Player::default(), String::new(), now);
    client.accepted_terms = Some(TERMS.into());
    client
}

pub fn peer_of(guest: usize) -> PeerId {
    guest as PeerId + 1
}

impl Trial {
    pub fn new(seed: u32) -> Self {
        let began = Instant::now();
        let settings =
            ServerSettings { title: "Trial".into(), most: 8, is_dedicated: true, is_listed: true, terms: TERMS.into() };
        let host = Party::hosted(Server::new(settings, draw, began), client(Vec::new(), u8::MAX, began), began);
        Self { host, guests: Vec::new(), began, time: 0, on_the_way: BTreeMap::new(), random: Random(seed) }
    }

    pub fn now(&self) -> Instant {
        self.began + Duration::from_millis(self.time.into())
    }

    pub fn server(&mut self) -> &mut Server {
        self.host.server.as_mut().unwrap()
    }

    /// Connects a guest that says nothing by itself, and returns its number.
    pub fn connect(&mut self, key: Vec<u8>, wire: Wire) -> usize {
        let (number, now) = (self.guests.len(), self.now());
        let mut party = Party::joined(client(key, number as u8, now), Invite::default());
        party.client.round_trip = Duration::from_millis((2 * wire.delay + wire.jitter).into());
        self.host.open(peer_of(number), now);
        self.guests.push(Guest { party, wire, heard: Vec::new(), last_message: [0; 2] });
        number
    }

    /// Has a guest join with a key, and waits for what comes of it.
    pub fn join_with(&mut self, key: Vec<u8>, wire: Wire) -> usize {
        let number = self.connect(key, wire);
        self.guests[number].party.client.open();
        self.pass(4 * (wire.delay + wire.jitter) + 10);
        number
    }

    pub fn join(&mut self, wire: Wire) -> usize {
        let secret = self.server().keys.secret;
        self.join_with(secret.into(), wire)
    }

    /// Launches every member, and waits until the clock runs.
    pub fn launch(&mut self) {
        let members: Vec<u32> = self.host.room().members.iter().map(|member| member.id).collect();
        let launch = Launch { actions: ACTIONS.into(), last_tick: 1_000_000, pace: 1, ..Launch::default() };
        let now = self.now();
        self.server().prepare(&members, 8);
        self.server().begin(launch, Vec::new(), 0, now);
        let slowest = self.guests.iter().map(|guest| guest.wire.delay + guest.wire.jitter).max().unwrap_or(0);
        self.pass(slowest + 5);
        self.host.client.take_seat();
        for guest in &mut self.guests {
            guest.party.client.take_seat();
        }
        self.pass(2 * slowest + 5);
    }

    /// Hands the server a packet as if a guest had sent it.
    pub fn forge(&mut self, guest: usize, packet: Packet) {
        let now = self.now();
        self.host.receive(peer_of(guest), packet, now);
    }

    /// Why the server has closed a guest's connection, if it has.
    pub fn farewell(&mut self, guest: usize) -> Option<Farewell> {
        self.pass(2);
        self.guests[guest].heard.iter().find_map(|packet| match packet {
            Packet::Close(farewell) => Some(*farewell),
            _ => None,
        })
    }

    /// Lets this many milliseconds go by.
    pub fn pass(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds {
            self.time += 1;
            let now = self.now();
            for OnTheWay { guest, is_to_host, packet } in self.on_the_way.remove(&self.time).unwrap_or_default() {
                if is_to_host {
                    self.host.receive(peer_of(guest), packet, now);
                } else {
                    self.guests[guest].party.receive(0, packet, now);
                }
            }
            self.host.beat(now);
            for (peer, packet) in self.host.take_outgoing(0) {
                self.guests[peer as usize - 1].heard.push(packet.clone());
                self.send(OnTheWay { guest: peer as usize - 1, is_to_host: false, packet });
            }
            for guest in 0..self.guests.len() {
                self.guests[guest].party.beat(now);
                for (_, packet) in self.guests[guest].party.take_outgoing(0) {
                    self.send(OnTheWay { guest, is_to_host: true, packet });
                }
            }
        }
    }

    fn send(&mut self, parcel: OnTheWay) {
        let guest = &mut self.guests[parcel.guest];
        let mut arrives = self.time + (guest.wire.delay + self.random.draw() % (guest.wire.jitter + 1)).max(1);
        if matches!(parcel.packet, Packet::Datagram(_)) {
            if self.random.draw() % 100 < guest.wire.loss {
                return;
            }
        } else {
            let last = &mut guest.last_message[usize::from(parcel.is_to_host)];
            arrives = arrives.max(*last);
            *last = arrives;
        }
        self.on_the_way.entry(arrives).or_default().push(parcel);
    }
}
