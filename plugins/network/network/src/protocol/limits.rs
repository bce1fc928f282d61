//! The limits of size, rate and time. `docs/limits.md` lists those that a player can meet.

use super::Farewell;
use std::time::{Duration, Instant};

const KILOBYTE: usize = 1 << 10;
const MEGABYTE: usize = 1 << 20;

/// The largest message from a guest, in bytes.
pub const LARGEST_TO_HOST: usize = 64 * KILOBYTE;
/// The largest message from the host, which may hold a mission's text, in bytes.
pub const LARGEST_TO_GUEST: usize = 4 * MEGABYTE;
/// The largest datagram that is sent, in bytes. Every path carries one of this size.
pub const LARGEST_DATAGRAM: usize = 1000;
/// In bytes of JSON.
pub const LARGEST_PROFILE: usize = 16 * KILOBYTE;
/// In bytes of JSON.
pub const LARGEST_PLAN: usize = 256 * KILOBYTE;
/// The most of a profile that goes into a flight's inputs when its player takes a seat, in bytes of JSON.
pub const LARGEST_ARRIVAL: usize = 500;
/// The longest name or title, in bytes.
pub const LONGEST_NAME: usize = 48;
/// The longest line of chat, in bytes.
pub const LONGEST_LINE: usize = 400;
/// The most bytes of mods that one guest fetches.
pub const LARGEST_FETCH: usize = 128 * MEGABYTE;
/// They go in pieces of this size.
pub const PIECE: usize = MEGABYTE;
/// A message of frames ends once it has this many bytes.
pub const FRAMES_MESSAGE: usize = 128 * KILOBYTE;
/// The most inputs in a batch.
pub const LONGEST_BATCH: usize = 64;
/// The most connections that are not members'.
pub const MOST_STRANGERS: usize = 16;
/// The most messages that wait for one connection.
pub const MOST_WAITING: usize = 1024;
/// The most bytes that they have between them.
pub const LARGEST_BACKLOG: usize = 16 * MEGABYTE;
/// The most memory that a guest gives to frames whose ticks have not run, in bytes.
pub const LARGEST_UNRUN: usize = 128 * MEGABYTE;
/// One who is catching up asks for no more while this much is waiting to run.
pub const ENOUGH_UNRUN: usize = 16 * MEGABYTE;
/// What lies deeper than this in a profile or the plan is left out. Either may be put inside a recording's own JSON.
pub const DEEPEST_TABLE: usize = 32;
/// The most desyncs that wait to be written up.
pub const MOST_DESYNCS: usize = 8;
/// After this many wrong keys, a listed game has another code.
pub const MOST_GUESSES: u32 = 10;
/// The fastest that a flight's clock runs, in times real time.
pub const FASTEST_PACE: u32 = 32;
/// How many states each side keeps, for the report of a desync.
pub const STATES_KEPT: usize = 256;

/// A connection that is silent for this long is over.
pub const TIMEOUT: Duration = Duration::from_secs(5);
/// A stranger has this long to give the key.
pub const TIME_FOR_HELLO: Duration = Duration::from_secs(10);
/// One who has given it has this long to agree to the terms and fetch any mods.
pub const TIME_FOR_TERMS: Duration = Duration::from_secs(600);
/// A flight's clock waits this long for everyone to load it.
pub const TIME_FOR_LOADING: Duration = Duration::from_secs(30);
/// The computer flies for a player who has been silent for this long.
pub const SILENCE: Duration = Duration::from_secs(2);

/// How often something may happen.
#[derive(Clone, Copy)]
pub struct Rate {
    a_second: f64,
    /// How many may come at once, after a quiet time.
    at_once: f64,
}

pub const MESSAGES: Rate = Rate { a_second: 100.0, at_once: 400.0 };
pub const DATAGRAMS: Rate = Rate { a_second: 100.0, at_once: 500.0 };
pub const INPUTS: Rate = Rate { a_second: 500.0, at_once: 2500.0 };
/// Of a player's name, profile and readiness.
pub const CHANGES: Rate = Rate { a_second: 6.0, at_once: 30.0 };
pub const LINES: Rate = Rate { a_second: 5.0, at_once: 30.0 };
/// Of all guests together, as the whole room is told of each.
pub const ADMISSIONS: Rate = Rate { a_second: 1.0, at_once: 30.0 };

/// What is left of a [`Rate`].
pub struct Allowance {
    rate: Rate,
    left: f64,
    as_of: Instant,
}

impl Allowance {
    pub fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, left: rate.at_once, as_of: now }
    }

    /// Nothing is spent if there is not enough.
    pub fn spend(&mut self, count: usize, now: Instant) -> Result<(), Farewell> {
        let earned = now.saturating_duration_since(self.as_of).as_secs_f64() * self.rate.a_second;
        let left = (self.left + earned).min(self.rate.at_once) - count as f64;
        if left < 0.0 {
            return Err(Farewell::TooFast);
        }
        (self.left, self.as_of) = (left, now);
        Ok(())
    }
}

pub fn check_size(size: usize, limit: usize) -> Result<(), Farewell> {
    if size > limit { Err(Farewell::TooLarge) } else { Ok(()) }
}
