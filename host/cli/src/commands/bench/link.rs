//! A model of one player's connection to a server, on a clock of its own, so that an hour's flight takes seconds and
//! comes out the same each time. It keeps the rules of the plugin `network`, and shares no code with it.
//!
//! Times are in ticks of the server's clock. Each end sends a datagram on every step, with all that the other has not
//! acknowledged. The player stamps each change for a step, and the server applies it then, or on the next if it is late.

use sortie_host::{
    input::{Change, TimedChange},
    mission::Outlook,
};
use sortie_sdk::{abi::space::TICKS_PER_STEP, prelude::*};
use std::collections::VecDeque;

const STEP: f64 = TICKS_PER_STEP as f64;

#[derive(Clone, Copy)]
pub struct Conditions {
    /// In ticks.
    pub round_trip: f64,
    /// How much later or sooner a datagram may come, in ticks.
    pub jitter: f64,
    /// The share of datagrams that are lost, each way.
    pub loss: f64,
}

/// A change on its way to the server.
struct Sent {
    expected: TimedChange,
    /// The tick on which the server applies it. There is one once a datagram that carries it has got through.
    applied_on: Option<u32>,
}

/// A datagram from the server.
struct Confirmation {
    arrives_at: f64,
    /// How many ticks it confirms.
    ticks: u32,
}

pub struct Link {
    conditions: Conditions,
    random: Random,
    now: f64,
    /// How many datagrams each end has sent.
    player_sent: u32,
    server_sent: u32,
    unconfirmed: VecDeque<Sent>,
    confirmations: Vec<Confirmation>,
    /// How many ticks the player knows the inputs of.
    confirmed: u32,
}

impl Link {
    pub fn new(conditions: Conditions, seed: u32) -> Self {
        Self {
            conditions,
            random: Random(seed),
            now: 0.0,
            player_sent: 0,
            server_sent: 0,
            unconfirmed: VecDeque::new(),
            confirmations: Vec::new(),
            confirmed: 0,
        }
    }

    /// The longest that a datagram takes, in whole ticks.
    fn slowest(&self) -> f64 {
        (self.conditions.round_trip / 2.0 + self.conditions.jitter).ceil()
    }

    /// The player's own clock: the tick that a change made now is sent for.
    pub fn arrival(&self) -> f64 {
        self.now + self.slowest()
    }

    /// When a datagram that is sent at some time arrives, unless it is lost.
    fn deliver(&mut self, sent_at: f64) -> Option<f64> {
        let is_lost = f64::from(self.random.draw()) < self.conditions.loss * f64::from(Random::MAX);
        let delay = self.conditions.round_trip / 2.0 + self.conditions.jitter * self.random.signed();
        if is_lost { None } else { Some(sent_at + delay) }
    }

    pub fn send(&mut self, changes: Vec<Change>) {
        let tick = (self.arrival() as u32 + 1).next_multiple_of(TICKS_PER_STEP);
        self.unconfirmed.extend(changes.into_iter().map(|change| Sent { expected: change.at(tick), applied_on: None }));
    }

    /// Lets time pass until `now`.
    pub fn wait_until(&mut self, now: f64) {
        // The player's datagram goes as their clock reaches the step that its changes are for.
        while f64::from(self.player_sent) * STEP - self.slowest() <= now {
            let sent_at = f64::from(self.player_sent) * STEP - self.slowest();
            self.player_sent += 1;
            let Some(arrives_at) = self.deliver(sent_at) else { continue };
            let earliest = (arrives_at.ceil() as u32).next_multiple_of(TICKS_PER_STEP);
            for sent in &mut self.unconfirmed {
                sent.applied_on.get_or_insert(sent.expected.tick.max(earliest));
            }
        }
        while f64::from(self.server_sent) * STEP <= now {
            let sent_at = f64::from(self.server_sent) * STEP;
            self.server_sent += 1;
            if let Some(arrives_at) = self.deliver(sent_at) {
                self.confirmations.push(Confirmation { arrives_at, ticks: self.server_sent * TICKS_PER_STEP });
            }
        }
        for arrived in self.confirmations.extract_if(.., |confirmation| confirmation.arrives_at <= now) {
            self.confirmed = self.confirmed.max(arrived.ticks);
        }
        self.now = now;
    }

    /// How many ticks should have run. They are played out late enough that jitter does not show.
    pub fn due(&self) -> u32 {
        ((self.now - self.slowest() + 1.0).max(0.0) as u32).min(self.confirmed)
    }

    /// The player's changes that a confirmed tick has.
    pub fn take(&mut self, tick: u32) -> Vec<Change> {
        let mut changes = Vec::new();
        while let Some(sent) = self.unconfirmed.pop_front_if(|sent| sent.applied_on.is_some_and(|on| on <= tick)) {
            changes.push(sent.expected.change);
        }
        changes
    }

    pub fn outlook(&self) -> Outlook {
        Outlook { tick: self.arrival() as u32, changes: self.unconfirmed.iter().map(|sent| sent.expected).collect() }
    }
}
