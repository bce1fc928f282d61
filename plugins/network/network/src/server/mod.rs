//! The machine that hosts: it lets players in, keeps the room, and keeps the clock of each flight.
//!
//! Invariants:
//! - It does no input or output, and is told the time. What it would send is left in [`Server::outgoing`].
//! - It never waits for a guest once a flight's clock has started.
//! - Whatever a guest sends, the worst that follows is that the guest is dropped.

mod flight;
mod flying;
mod keys;
mod members;
mod mods;

pub use keys::Draw;

use crate::protocol::{
    self, Desync, Farewell, Hello, News, Packet, Player, ToGuest, ToHost, Token, Up,
    limits::{self, Allowance, check_size},
    text,
};
use flight::{Flight, Passenger};
use keys::Keys;
use members::Member;
use mods::Mods;
use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

/// The number of a connection.
pub type PeerId = u64;

/// This machine's own client. It is handed its packets directly.
pub const LOCAL: PeerId = 0;

/// While no clock runs, the server is woken this often.
const IDLE_BEAT: Duration = Duration::from_millis(100);

pub struct ServerSettings {
    pub title: String,
    pub most: u32,
    pub is_dedicated: bool,
    pub is_listed: bool,
    /// What a guest's game must agree with.
    pub terms: String,
}

/// How far a connection has got.
enum Standing {
    /// It has not given the key, and is told nothing.
    Stranger,
    /// It has, and is comparing its game with the terms.
    Invited(Token),
    /// It has asked to be a member.
    Waiting(Request),
    Member(u32),
    /// A dedicated server's own simulation.
    Observer,
}

#[derive(Clone)]
struct Request {
    token: Token,
    personal: String,
    player: Player,
}

struct Peer {
    standing: Standing,
    /// When it came to stand so.
    since: Instant,
    last_heard: Instant,
    round_trip: Duration,
    messages: Allowance,
    datagrams: Allowance,
    inputs: Allowance,
    lines: Allowance,
    changes: Allowance,
    /// The bytes of mods that it has been sent.
    fetched: usize,
    /// It has one while it takes part in the flight.
    passenger: Option<Passenger>,
    /// It has told of a desync, after which an honest guest leaves.
    has_departed: bool,
}

pub struct Server {
    pub settings: ServerSettings,
    pub keys: Keys,
    pub mods: Mods,
    pub outgoing: Vec<(PeerId, Packet)>,
    /// Those that are still to be written up.
    pub desyncs: Vec<Desync>,
    peers: BTreeMap<PeerId, Peer>,
    members: Vec<Member>,
    /// How many members there have been.
    members_made: u32,
    admissions: Allowance,
    flight: Option<Flight>,
    /// As JSON.
    plan: String,
    told: members::Told,
}

impl Server {
    pub fn new(settings: ServerSettings, draw: Draw, now: Instant) -> Self {
        Self {
            keys: Keys::new(draw, settings.is_listed),
            settings,
            mods: Mods::default(),
            outgoing: Vec::new(),
            desyncs: Vec::new(),
            peers: BTreeMap::new(),
            members: Vec::new(),
            members_made: 0,
            admissions: Allowance::new(limits::ADMISSIONS, now),
            flight: None,
            plan: String::new(),
            told: members::Told::new(now),
        }
    }

    /// Takes a new connection.
    pub fn open(&mut self, id: PeerId, now: Instant) {
        let is_stranger = |peer: &Peer| matches!(peer.standing, Standing::Stranger);
        let is_outside = |peer: &&Peer| !matches!(peer.standing, Standing::Member(_) | Standing::Observer);
        if self.peers.values().filter(is_outside).count() >= limits::MOST_STRANGERS {
            // The oldest gives way, so that connections that say nothing cannot keep a friend out.
            let oldest = self.peers.iter().find(|(_, peer)| is_stranger(peer)).map_or(id, |(&oldest, _)| oldest);
            self.drop_peer(oldest, Farewell::TooSlow);
            if oldest == id {
                return;
            }
        }
        let peer = Peer {
            standing: Standing::Stranger,
            since: now,
            last_heard: now,
            round_trip: Duration::ZERO,
            messages: Allowance::new(limits::MESSAGES, now),
            datagrams: Allowance::new(limits::DATAGRAMS, now),
            inputs: Allowance::new(limits::INPUTS, now),
            lines: Allowance::new(limits::LINES, now),
            changes: Allowance::new(limits::CHANGES, now),
            fetched: 0,
            passenger: None,
            has_departed: false,
        };
        self.peers.insert(id, peer);
    }

    pub fn receive(&mut self, id: PeerId, packet: Packet, now: Instant) {
        let outcome = match packet {
            Packet::Message(bytes) => self.receive_message(id, &bytes, now),
            Packet::Datagram(bytes) => self.receive_datagram(id, &bytes, now),
            Packet::Close(farewell) => return self.forget_peer(id, farewell),
        };
        if let Err(farewell) = outcome {
            self.drop_peer(id, farewell);
        }
    }

    pub fn set_round_trip(&mut self, id: PeerId, round_trip: Duration) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.round_trip = round_trip;
        }
    }

    /// Does all that is due, and says when to call it next.
    pub fn beat(&mut self, now: Instant) -> Instant {
        self.drop_dawdlers(now);
        self.admit_waiting(now);
        let next_frame = self.beat_flight(now);
        self.tell_of_changes(now);
        next_frame.unwrap_or(now + IDLE_BEAT)
    }

    fn receive_message(&mut self, id: PeerId, bytes: &[u8], now: Instant) -> Result<(), Farewell> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        check_size(bytes.len(), limits::LARGEST_TO_HOST)?;
        if id != LOCAL {
            peer.messages.spend(1, now)?;
        }
        peer.last_heard = now;
        if matches!(peer.standing, Standing::Stranger) {
            return self.greet(id, &protocol::decode(bytes)?, now);
        }
        match (protocol::decode(bytes)?, &peer.standing) {
            (ToHost::Fetch { id: name, offset }, Standing::Invited(_)) => self.fetch(id, name, offset),
            (ToHost::Enter { personal, player }, &Standing::Invited(token)) => {
                check_size(personal.len().max(player.profile.len()), limits::LARGEST_PROFILE)?;
                peer.standing = Standing::Waiting(Request { token, personal, player });
                peer.since = now;
                self.admit_waiting(now);
                Ok(())
            }
            (ToHost::Player(player), &Standing::Member(member)) => {
                check_size(player.profile.len(), limits::LARGEST_PROFILE)?;
                peer.changes.spend(1, now)?;
                self.update_member(member, player);
                Ok(())
            }
            (ToHost::Personal(personal), &Standing::Member(member)) => {
                check_size(personal.len(), limits::LARGEST_PROFILE)?;
                self.set_personal(member, personal);
                Ok(())
            }
            (ToHost::Say(line), &Standing::Member(member)) => {
                check_size(line.len(), limits::LONGEST_LINE)?;
                if id != LOCAL {
                    peer.lines.spend(1, now)?;
                }
                self.announce(member, News::Said(text::plain(&line, limits::LONGEST_LINE)));
                Ok(())
            }
            (message, Standing::Member(_) | Standing::Observer) => self.receive_of_flight(id, message),
            _ => Err(Farewell::Nonsense),
        }
    }

    fn greet(&mut self, id: PeerId, hello: &Hello, now: Instant) -> Result<(), Farewell> {
        if id != LOCAL {
            self.keys.check(hello)?;
        }
        if hello.version != protocol::VERSION {
            return Err(Farewell::Version);
        }
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.standing = Standing::Invited(hello.token);
            peer.since = now;
        }
        self.send(id, &ToGuest::Terms(self.settings.terms.clone()));
        Ok(())
    }

    fn receive_datagram(&mut self, id: PeerId, bytes: &[u8], now: Instant) -> Result<(), Farewell> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        check_size(bytes.len(), limits::LARGEST_DATAGRAM)?;
        peer.datagrams.spend(1, now)?;
        peer.last_heard = now;
        let up: Up = protocol::decode(bytes)?;
        self.receive_inputs(id, up, now)
    }

    fn drop_dawdlers(&mut self, now: Instant) {
        let is_late = |peer: &Peer| match peer.standing {
            Standing::Stranger => now > peer.since + limits::TIME_FOR_HELLO,
            Standing::Invited(_) => now > peer.since + limits::TIME_FOR_TERMS,
            _ => false,
        };
        self.drop_each(Farewell::TooSlow, is_late);
    }

    fn drop_each(&mut self, farewell: Farewell, is_for: impl Fn(&Peer) -> bool) {
        let ids: Vec<PeerId> = self.peers.iter().filter(|(_, peer)| is_for(peer)).map(|(&id, _)| id).collect();
        for id in ids {
            self.drop_peer(id, farewell);
        }
    }

    fn send(&mut self, id: PeerId, message: &ToGuest) {
        self.outgoing.push((id, Packet::Message(protocol::encode(message))));
    }

    /// Sends a message to each peer for which `is_for` holds.
    fn send_to_each(&mut self, message: &ToGuest, is_for: impl Fn(&Peer) -> bool) {
        let bytes = protocol::encode(message);
        for (&id, peer) in &self.peers {
            if is_for(peer) {
                self.outgoing.push((id, Packet::Message(bytes.clone())));
            }
        }
    }

    fn send_to_room(&mut self, message: &ToGuest) {
        self.send_to_each(message, |peer| matches!(peer.standing, Standing::Member(_) | Standing::Observer));
    }

    fn drop_peer(&mut self, id: PeerId, farewell: Farewell) {
        self.outgoing.push((id, Packet::Close(farewell)));
        self.forget_peer(id, farewell);
    }

    fn forget_peer(&mut self, id: PeerId, farewell: Farewell) {
        self.mods.forget_wish_of(id);
        if let Some(Peer { standing: Standing::Member(member), .. }) = self.peers.remove(&id) {
            self.lose_member(member, farewell);
        }
    }
}
