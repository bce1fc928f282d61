//! The room: who is in it, and what they are all told.

use super::{LOCAL, Peer, PeerId, Request, Server, Standing};
use crate::protocol::{
    Card, Farewell, Line, News, Packet, Player, ToGuest, Token, Welcome,
    limits::{self, LONGEST_NAME},
    text,
};
use std::time::{Duration, Instant};

/// A guest who is there is heard more often than this.
const PULSE: Duration = Duration::from_secs(2);
/// The plan and the profiles are sent no more often than this.
const BETWEEN_TABLES: Duration = Duration::from_millis(200);
/// In a flight they must leave room for the ticks.
const BETWEEN_TABLES_IN_FLIGHT: Duration = Duration::from_secs(5);
/// The pings are brought up to date this often.
const BETWEEN_PINGS: Duration = Duration::from_secs(2);
/// The name of a player who gives none.
const NO_NAME: &str = "Pilot";

pub struct Member {
    pub id: u32,
    pub token: Token,
    /// With none, they have dropped out of the flight, and may return.
    pub peer: Option<PeerId>,
    pub player: Player,
    pub personal: String,
    ping: u32,
    has_new_profile: bool,
}

/// What the room was last told, and when.
pub struct Told {
    cards: Vec<Card>,
    is_flying: bool,
    has_new_plan: bool,
    tables_at: Instant,
    pings_at: Instant,
}

impl Told {
    pub fn new(now: Instant) -> Self {
        Self { cards: Vec::new(), is_flying: false, has_new_plan: false, tables_at: now, pings_at: now }
    }
}

/// What is to become of a guest who has asked to be a member.
enum Verdict {
    Wait,
    Full,
    New,
    /// They are this member, come back.
    Return(u32),
    /// They take the place of this member, who has dropped.
    Succeed(u32),
}

impl Server {
    pub(super) fn member(&self, id: u32) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// How many members are connected.
    pub fn players(&self) -> u32 {
        self.members.iter().filter(|member| member.peer.is_some()).count() as u32
    }

    pub fn set_plan(&mut self, json: String) {
        if json != self.plan {
            self.plan = json;
            self.told.has_new_plan = true;
        }
    }

    pub fn kick(&mut self, id: u32) {
        let Some(&Member { token, peer, .. }) = self.member(id) else { return };
        if peer == Some(LOCAL) {
            return;
        }
        let members: Vec<Token> = self.members.iter().map(|member| member.token).collect();
        self.keys.kick(token, &members);
        // Any connection that is on its way in may be theirs too.
        let is_on_its_way = |peer: &Peer| matches!(peer.standing, Standing::Invited(_) | Standing::Waiting(_));
        self.drop_each(Farewell::Secret, is_on_its_way);
        match peer {
            Some(peer) => self.drop_peer(peer, Farewell::Kicked),
            None => self.lose_member(id, Farewell::Kicked),
        }
    }

    pub(super) fn admit_waiting(&mut self, now: Instant) {
        let mut waiting = Vec::new();
        for (&id, peer) in &self.peers {
            if let Standing::Waiting(request) = &peer.standing {
                waiting.push((id, request.clone(), peer.since));
            }
        }
        for (id, request, since) in waiting {
            if id == LOCAL && self.settings.is_dedicated {
                self.welcome(id, None);
                continue;
            }
            match self.judge(&request, since, now) {
                Verdict::Wait => {}
                Verdict::Full => self.drop_peer(id, Farewell::Full),
                _ if self.admissions.spend(1, now).is_err() => {}
                Verdict::New => self.add_member(id, request),
                Verdict::Return(member) => self.bring_back(id, member, request),
                Verdict::Succeed(member) => {
                    self.remove_member(member);
                    self.add_member(id, request);
                }
            }
        }
    }

    /// A game that was killed may be back before its old connection has timed out. And two games that share a player's
    /// folder have one token. So whoever might be gone is given a moment to be heard from.
    fn judge(&self, request: &Request, since: Instant, now: Instant) -> Verdict {
        let is_unheard = |member: &Member| {
            let peer = member.peer.filter(|&peer| peer != LOCAL).and_then(|peer| self.peers.get(&peer));
            peer.is_some_and(|peer| peer.last_heard <= since)
        };
        let twins = || self.members.iter().filter(|member| member.token == request.token);
        if let Some(dropped) = twins().find(|twin| twin.peer.is_none()) {
            return Verdict::Return(dropped.id);
        }
        if let Some(silent) = twins().find(|twin| is_unheard(twin)) {
            return if now > since + PULSE { Verdict::Return(silent.id) } else { Verdict::Wait };
        }
        if self.members.len() < self.settings.most as usize {
            return Verdict::New;
        }
        if let Some(dropped) = self.members.iter().find(|member| member.peer.is_none()) {
            return Verdict::Succeed(dropped.id);
        }
        let may_yet_drop = self.members.iter().any(is_unheard) && now < since + limits::TIMEOUT + PULSE;
        if may_yet_drop { Verdict::Wait } else { Verdict::Full }
    }

    fn add_member(&mut self, peer: PeerId, Request { token, personal, player }: Request) {
        self.members_made += 1;
        let id = self.members_made;
        let blank = Player::default();
        let member = Member { id, token, peer: Some(peer), player: blank, personal, ping: 0, has_new_profile: false };
        self.members.push(member);
        self.update_member(id, player);
        self.welcome(peer, Some(id));
        self.announce(id, News::Joined);
    }

    fn bring_back(&mut self, peer: PeerId, id: u32, request: Request) {
        let Some(member) = self.members.iter_mut().find(|member| member.id == id) else { return };
        member.personal = request.personal;
        if let Some(old) = member.peer.replace(peer) {
            self.peers.remove(&old);
            self.outgoing.push((old, Packet::Close(Farewell::Replaced)));
        }
        self.update_member(id, request.player);
        self.welcome(peer, Some(id));
        self.announce(id, News::Returned);
        self.board_again(id, peer);
    }

    fn welcome(&mut self, id: PeerId, own: Option<u32>) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.standing = own.map_or(Standing::Observer, Standing::Member);
        }
        let settings = &self.settings;
        let welcome =
            Welcome { own, title: settings.title.clone(), most: settings.most, is_dedicated: settings.is_dedicated };
        let mut messages = vec![ToGuest::Welcome(welcome), ToGuest::Plan(self.plan.clone())];
        messages.extend(self.members.iter().map(profile_of));
        messages.push(ToGuest::Roster { cards: self.cards(), is_flying: self.is_flying() });
        for message in &messages {
            self.send(id, message);
        }
    }

    pub(super) fn update_member(&mut self, id: u32, player: Player) {
        let name = self.free_name(id, &player.name);
        let is_flying = self.is_flying();
        let Some(member) = self.members.iter_mut().find(|member| member.id == id) else { return };
        let is_new = member.player.name.is_empty();
        let has_new_profile = member.player.profile != player.profile;
        let has_got_ready = player.is_ready && !member.player.is_ready;
        member.player = Player { name, ..player };
        member.has_new_profile |= has_new_profile;
        // A launch goes by the profiles of those who are ready, so these cannot wait.
        if member.has_new_profile && (is_new || (has_got_ready && !is_flying)) {
            let message = profile_of(member);
            member.has_new_profile = false;
            self.send_to_room(&message);
        }
    }

    pub(super) fn set_personal(&mut self, id: u32, personal: String) {
        if let Some(member) = self.members.iter_mut().find(|member| member.id == id) {
            member.personal = personal;
        }
    }

    /// A name that no other member has.
    fn free_name(&self, id: u32, wanted: &str) -> String {
        let mut wanted = text::plain(wanted, LONGEST_NAME);
        if wanted.is_empty() {
            wanted = NO_NAME.into();
        }
        let is_taken = |name: &str| {
            self.members.iter().any(|other| other.id != id && other.player.name.to_lowercase() == name.to_lowercase())
        };
        let mut name = wanted.clone();
        let mut number = 1;
        while is_taken(&name) {
            number += 1;
            name = format!("{} {number}", text::plain(&wanted, LONGEST_NAME - 2));
        }
        name
    }

    /// A member's connection is over. One who has a seat in the flight keeps it, unless they meant to go.
    pub(super) fn lose_member(&mut self, id: u32, farewell: Farewell) {
        let may_return = self.seat_of(id).is_some() && self.is_flying();
        let is_for_good = matches!(farewell, Farewell::Left | Farewell::Kicked | Farewell::Content);
        self.announce(id, News::Gone(farewell));
        match self.members.iter_mut().find(|member| member.id == id) {
            Some(member) if may_return && !is_for_good => member.peer = None,
            _ => self.remove_member(id),
        }
    }

    pub(super) fn remove_member(&mut self, id: u32) {
        self.members.retain(|member| member.id != id);
        if let Some(flight) = &mut self.flight {
            flight.vacate(id);
        }
    }

    pub(super) fn announce(&mut self, member: u32, news: News) {
        let name = self.member(member).map(|member| member.player.name.clone()).unwrap_or_default();
        self.send_to_room(&ToGuest::Line(Line { member, name, news }));
    }

    fn cards(&self) -> Vec<Card> {
        let card = |member: &Member| Card {
            id: member.id,
            name: member.player.name.clone(),
            seat: self.seat_of(member.id),
            ping: member.ping,
            is_host: member.peer == Some(LOCAL),
            is_ready: member.player.is_ready,
            is_connected: member.peer.is_some(),
            is_lagging: self.is_lagging(member),
        };
        self.members.iter().map(card).collect()
    }

    pub(super) fn tell_of_changes(&mut self, now: Instant) {
        if now >= self.told.pings_at + BETWEEN_PINGS {
            self.told.pings_at = now;
            for member in &mut self.members {
                let peer = member.peer.and_then(|peer| self.peers.get(&peer));
                member.ping = peer.map_or(0, |peer| peer.round_trip.as_millis() as u32);
            }
        }
        let between_tables = if self.is_flying() { BETWEEN_TABLES_IN_FLIGHT } else { BETWEEN_TABLES };
        if now >= self.told.tables_at + between_tables {
            self.tell_of_tables(now);
        }
        let (cards, is_flying) = (self.cards(), self.is_flying());
        if cards != self.told.cards || is_flying != self.told.is_flying {
            self.told.cards = cards.clone();
            self.told.is_flying = is_flying;
            self.send_to_room(&ToGuest::Roster { cards, is_flying });
        }
    }

    /// Sends the plan and the profiles that have changed.
    pub(super) fn tell_of_tables(&mut self, now: Instant) {
        let mut messages = Vec::new();
        if std::mem::take(&mut self.told.has_new_plan) {
            messages.push(ToGuest::Plan(self.plan.clone()));
        }
        for member in &mut self.members {
            if std::mem::take(&mut member.has_new_profile) {
                messages.push(profile_of(member));
            }
        }
        for message in &messages {
            self.told.tables_at = now;
            self.send_to_room(message);
        }
    }
}

fn profile_of(member: &Member) -> ToGuest {
    ToGuest::Profile { member: member.id, json: member.player.profile.clone() }
}
