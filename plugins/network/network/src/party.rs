//! One party, as this machine has it: its own client, and the server if it hosts.
//! The game's thread and the network's share it, and neither holds it for long.

use crate::{
    client::Client,
    protocol::{Packet, invite::Invite},
    server::{LOCAL, PeerId, Server},
};
use sortie_sdk::abi::host::{
    lobby::{Room, Stage},
    lockstep::Departure,
};
use std::time::Instant;

/// Bytes on the wire, with their packets' headers.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub sent: u64,
    pub received: u64,
}

pub struct Party {
    pub client: Client,
    pub server: Option<Server>,
    /// For the machine that hosts it has no secret, and is not there until the addresses are known.
    pub invite: Option<Invite>,
    /// A flight that has been launched here, and is yet to be loaded.
    pub departure: Option<Departure>,
    /// Since this machine took its seat.
    pub traffic: Traffic,
    /// When the player left.
    pub left_at: Option<Instant>,
}

impl Party {
    pub fn hosted(mut server: Server, mut client: Client, now: Instant) -> Self {
        client.accepted_terms = Some(server.settings.terms.clone());
        server.open(LOCAL, now);
        client.open();
        let mut party = Self::new(client, Some(server), None);
        party.exchange(now);
        party
    }

    pub fn joined(client: Client, invite: Invite) -> Self {
        Self::new(client, None, Some(invite))
    }

    fn new(client: Client, server: Option<Server>, invite: Option<Invite>) -> Self {
        Self { client, server, invite, departure: None, traffic: Traffic::default(), left_at: None }
    }

    /// Takes a new connection.
    pub fn open(&mut self, peer: PeerId, now: Instant) {
        match &mut self.server {
            Some(server) => server.open(peer, now),
            None => self.client.open(),
        }
    }

    pub fn receive(&mut self, peer: PeerId, packet: Packet, now: Instant) {
        match &mut self.server {
            Some(server) => server.receive(peer, packet, now),
            None => self.client.receive(packet, now),
        }
    }

    /// Hands packets between the server and this machine's own client, until neither has more for the other.
    pub fn exchange(&mut self, now: Instant) {
        let Some(server) = &mut self.server else { return };
        loop {
            for packet in self.client.outgoing.drain(..) {
                server.receive(LOCAL, packet, now);
            }
            for (_, packet) in server.outgoing.extract_if(.., |(peer, _)| *peer == LOCAL) {
                self.client.receive(packet, now);
            }
            if self.client.outgoing.is_empty() {
                return;
            }
        }
    }

    /// Does all that is due, and says when to call it next.
    pub fn beat(&mut self, now: Instant) -> Instant {
        let mut next = self.client.beat(now);
        self.exchange(now);
        if let Some(server) = &mut self.server {
            next = next.min(server.beat(now));
            self.exchange(now);
        }
        next
    }

    /// What is to go out over the network. A guest has one connection, whose number is `host`.
    pub fn take_outgoing(&mut self, host: PeerId) -> Vec<(PeerId, Packet)> {
        match &mut self.server {
            Some(server) => std::mem::take(&mut server.outgoing),
            None => self.client.outgoing.drain(..).map(|packet| (host, packet)).collect(),
        }
    }

    pub fn room(&self) -> Room {
        let mut room = self.client.room();
        let mut invite = self.invite.clone();
        if let Some(server) = &self.server {
            room.is_host = true;
            room.code = server.keys.code.clone().unwrap_or_default().into();
            match &mut invite {
                Some(invite) => invite.secret = Some(server.keys.secret),
                None if room.stage != Stage::ENDED => room.stage = Stage::CONNECTING,
                None => {}
            }
        }
        room.invite =
            invite.filter(|invite| invite.secret.is_some()).map(|it| it.to_string()).unwrap_or_default().into();
        room
    }
}
