//! What machines say to each other. `docs/hosting.md` describes it in outline.
//!
//! A message goes on the connection's one stream, and arrives once and in order. A datagram may be lost, so each repeats
//! what the last few said, and nothing that the next tick needs ever waits behind a lost packet.
//!
//! Invariant: no message of a guest's names a seat or a member. The host knows who sent it.

pub mod farewell;
pub mod invite;
pub mod limits;
pub mod text;

pub use farewell::Farewell;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sortie_sdk::abi::space::{TICKS_PER_SECOND, TICKS_PER_STEP};
use std::time::Duration;

/// The version of all that is in this module. [`Hello`] and [`Farewell`] are the same in every version.
pub const VERSION: u32 = 1;

/// Inputs land on the ticks on which ships move. A frame holds those of one such step.
pub const TICKS_PER_FRAME: u32 = TICKS_PER_STEP;
/// The time from one datagram of a flight to the next, in either direction.
pub const BEAT: Duration = Duration::from_millis((1000 * TICKS_PER_FRAME / TICKS_PER_SECOND) as u64);
/// The number that stands for an action's value of 1. It is the most that takes two bytes.
const FULL_VALUE: f32 = 8191.0;

/// By this a host knows a player who returns. It is another for each host.
pub type Token = [u8; 16];

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).unwrap_or_default()
}

/// Bytes that are left over make it nonsense too.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Farewell> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(Farewell::Nonsense),
    }
}

/// What one end asks its connection to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Packet {
    Message(Vec<u8>),
    Datagram(Vec<u8>),
    Close(Farewell),
}

/// A guest's first message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// The invite's secret, or the code of a listed game.
    pub key: Vec<u8>,
    pub token: Token,
}

/// A guest's later messages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToHost {
    /// Asks for a piece of a mod.
    Fetch {
        id: String,
        offset: u32,
    },
    /// The games agree, so the guest asks to be a member.
    Enter {
        personal: String,
        player: Player,
    },
    Player(Player),
    Say(String),
    /// It has loaded the flight and caught up.
    Seated {
        flight: u32,
    },
    /// Asks for the frames from this one on.
    Want {
        flight: u32,
        from: u32,
    },
    Desync {
        flight: u32,
        state: State,
    },
    /// It needs nothing more of the flight.
    Done {
        flight: u32,
    },
    /// The player's personal settings have changed since they entered.
    Personal(String),
}

/// The host's messages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToGuest {
    /// The answer to a [`Hello`] with the right key.
    Terms(String),
    Piece {
        id: String,
        total: u32,
        bytes: Vec<u8>,
    },
    Welcome(Welcome),
    Roster {
        cards: Vec<Card>,
        is_flying: bool,
    },
    /// A member's profile, as JSON.
    Profile {
        member: u32,
        json: String,
    },
    /// The plan, as JSON.
    Plan(String),
    Line(Line),
    Launch(Launch),
    Frames {
        flight: u32,
        first: u32,
        frames: Vec<Frame>,
    },
    /// The host's state after a tick.
    Check {
        flight: u32,
        check: Check,
    },
    /// The flight has this many ticks, at most.
    Stop {
        flight: u32,
        ticks: u32,
    },
    /// The host has finished the flight, with this state. There is none if it gave up half way.
    Over {
        flight: u32,
        last: Option<Check>,
    },
    /// The answer to [`ToHost::Desync`]. It is empty if the host no longer has that tick's.
    Parts(Vec<Part>),
}

/// What a player says of themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// As JSON.
    pub profile: String,
    pub is_ready: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Welcome {
    pub own: Option<u32>,
    pub title: String,
    pub most: u32,
    pub is_dedicated: bool,
}

/// What everyone is told of a member.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub id: u32,
    pub name: String,
    pub seat: Option<u8>,
    /// In milliseconds.
    pub ping: u32,
    pub is_host: bool,
    pub is_ready: bool,
    pub is_connected: bool,
    pub is_lagging: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub member: u32,
    pub name: String,
    pub news: News,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Said(String),
    Joined,
    Returned,
    Gone(Farewell),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    /// It rises with each flight, from 1.
    pub flight: u32,
    pub seat: Option<u8>,
    /// How many frames there are so far.
    pub sealed: u32,
    pub description: String,
    pub actions: u32,
    pub last_tick: u32,
    pub pace: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Value {
        action: u16,
        value: i16,
    },
    Letter {
        action: u16,
        letter: char,
    },
    Away,
    /// With a table of JSON.
    Present(String),
    /// With a table of JSON.
    Arrival(String),
}

impl Input {
    /// A value from -1 to 1. One that is not zero stays so, however small.
    pub fn value(action: u16, value: f32) -> Self {
        let steps = (value.abs().min(1.0) * FULL_VALUE).round().max(1.0);
        let is_zero = value == 0.0 || value.is_nan();
        Self::Value { action, value: if is_zero { 0 } else { steps.copysign(value) as i16 } }
    }

    /// Its action, if it is something that a player does.
    pub fn action(&self) -> Option<u16> {
        match *self {
            Self::Value { action, .. } | Self::Letter { action, .. } => Some(action),
            _ => None,
        }
    }
}

/// The value from -1 to 1 that a number on the wire stands for.
pub fn real_value(value: i16) -> f32 {
    (f32::from(value) / FULL_VALUE).clamp(-1.0, 1.0)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatInputs {
    pub seat: u8,
    pub inputs: Vec<Input>,
}

/// Everyone's inputs for one step.
pub type Frame = Vec<SeatInputs>;

/// Some of one player's inputs, and the frame that they are meant for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub frame: u32,
    pub inputs: Vec<Input>,
}

/// A guest's datagram. Between flights it only shows that the guest is there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Up {
    pub flight: u32,
    pub ticks_run: u32,
    /// The number of the first of the batches.
    pub first: u32,
    /// The oldest that the host has not acknowledged.
    pub batches: Vec<Batch>,
}

/// The host's datagram.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Down {
    pub flight: u32,
    /// How many frames there are so far.
    pub sealed: u32,
    /// How many of this guest's batches have come.
    pub acknowledged: u32,
    /// The last few frames.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub hash: u64,
}

/// The simulation's state after a tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub tick: u32,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub tick: u32,
    pub digest: u64,
}

impl State {
    /// The parts' hashes are well mixed already, so a weighted sum serves, and is the same in any order.
    pub fn check(&self) -> Check {
        let weighted = |part: &Part| part.hash.wrapping_mul(sortie_sdk::prelude::Name::new(&part.name).0 | 1);
        Check { tick: self.tick, digest: self.parts.iter().map(weighted).fold(0, u64::wrapping_add) }
    }
}

/// Both sides of a desync, for its report.
#[derive(Clone, Debug, PartialEq)]
pub struct Desync {
    pub tick: u32,
    /// The name of the guest.
    pub player: String,
    pub own: Vec<Part>,
    pub theirs: Vec<Part>,
}
