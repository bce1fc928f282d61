//! The room, as the host has last told of it.

use crate::protocol::{
    Card, Farewell, Line, News, Welcome,
    limits::{LONGEST_LINE, LONGEST_NAME},
    text::{self, plain},
};
use sortie_sdk::{
    abi::host::{
        lobby::{self, LineKind, Member, Room},
        world::SEATS,
    },
    prelude::*,
};
use std::collections::{BTreeMap, VecDeque};

const LINES_KEPT: usize = 100;
/// A profile comes just before its member's card, so there may be a few more of them than members.
const MOST_PROFILES: usize = 4 * SEATS as usize;

#[derive(Default)]
pub struct KnownRoom {
    pub welcome: Welcome,
    cards: Vec<Card>,
    is_flying: bool,
    profiles: BTreeMap<u32, Fields>,
    plan: Fields,
    chat: VecDeque<lobby::Line>,
}

impl KnownRoom {
    pub fn set_roster(&mut self, mut cards: Vec<Card>, is_flying: bool) {
        cards.truncate(SEATS as usize);
        for gone in self.cards.iter().filter(|old| cards.iter().all(|card| card.id != old.id)) {
            self.profiles.remove(&gone.id);
        }
        self.cards = cards;
        self.is_flying = is_flying;
    }

    pub fn set_profile(&mut self, member: u32, json: &str) {
        if self.profiles.len() < MOST_PROFILES || self.profiles.contains_key(&member) {
            self.profiles.insert(member, text::profile_from_json(json));
        }
    }

    pub fn set_plan(&mut self, json: &str) {
        self.plan = text::from_json(json);
    }

    pub fn add_line(&mut self, Line { member, name, news }: Line) {
        let (kind, text) = match news {
            News::Said(said) => (LineKind::SAID, plain(&said, LONGEST_LINE)),
            News::Joined => (LineKind::JOINED, String::new()),
            News::Returned => (LineKind::RETURNED, String::new()),
            News::Gone(Farewell::Left) => (LineKind::LEFT, String::new()),
            News::Gone(Farewell::Kicked) => (LineKind::KICKED, String::new()),
            News::Gone(farewell) => (LineKind::DROPPED, farewell.for_others().into()),
        };
        let serial = self.chat.back().map_or(0, |line| line.serial) + 1;
        if self.chat.len() == LINES_KEPT {
            self.chat.pop_front();
        }
        let name = plain(&name, LONGEST_NAME).into();
        self.chat.push_back(lobby::Line { serial, kind, member, name, text: text.into() });
    }

    /// The name that the host has given this machine's player.
    pub fn own_name(&self) -> String {
        let own = self.cards.iter().find(|card| Some(card.id) == self.welcome.own);
        own.map(|card| plain(&card.name, LONGEST_NAME)).unwrap_or_default()
    }

    pub fn describe(&self) -> Room {
        let member = |card: &Card| Member {
            id: card.id,
            name: plain(&card.name, LONGEST_NAME).into(),
            seat: card.seat.map(u32::from).filter(|&seat| seat < SEATS).into(),
            ping: card.ping,
            is_host: card.is_host,
            is_ready: card.is_ready,
            is_connected: card.is_connected,
            is_lagging: card.is_lagging,
            profile: self.profiles.get(&card.id).cloned().unwrap_or_default(),
            extras: Fields::default(),
        };
        Room {
            title: plain(&self.welcome.title, LONGEST_NAME).into(),
            most: self.welcome.most.min(SEATS),
            is_dedicated: self.welcome.is_dedicated,
            own: self.welcome.own.into(),
            plan: self.plan.clone(),
            members: self.cards.iter().map(member).collect(),
            chat: self.chat.iter().cloned().collect(),
            extras: Fields::default().with("flying", self.is_flying),
            ..Room::default()
        }
    }
}
