//! What one seat hears: the line on the air, and those that wait.

use crate::{keys::Line, library::RadioFile};
use sortie_sdk::{abi::game::radio::Urgency, prelude::*};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    rc::Rc,
};

/// The most lines that can wait their turn.
const MOST_WAITING: usize = 5;
/// The most replies that can wait out their delay.
const MOST_REPLIES: usize = 5;
/// Speech begins this long after its line is put on the air, while the channel opens.
const OPENING_TIME: Ticks = Ticks(92);
/// A line that cuts in may do so after this tick's turn, so it is heard from the next.
const CUTTING_IN_TIME: Ticks = Ticks(1);
/// A line with no length of its own lasts this long, and longer for each of its letters.
const LEAST_READING_TIME: Ticks = Ticks(100);
const READING_TIME_A_LETTER: Ticks = Ticks(6);
const MOST_LETTERS_TIMED: usize = 1000;
/// The [`Transmission::expires`] of a line that waits for as long as it takes.
pub const NEVER: u32 = u32::MAX;

/// How a line is said. The numbers are hashed.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// By a ship that is still there, or by someone with no ship.
    Usual = 0,
    /// By a ship that is already lost.
    LastWords = 1,
    /// By the listener.
    Own = 2,
    /// By a voice with no window.
    Unseen = 3,
}

impl Manner {
    pub fn has_face(self) -> bool {
        matches!(self, Self::Usual | Self::LastWords)
    }
}

/// How a line's speaker is shown. It is no part of the simulation.
#[derive(Clone, Default)]
pub struct Look {
    /// Without one the window shows static.
    pub portrait: Option<String>,
    /// Without one it is the speaker's own name.
    pub title: Option<String>,
    /// A film does not go round again.
    pub plays_once: bool,
}

/// A line that has been picked to be said.
#[derive(Clone)]
pub struct Transmission {
    /// The name of the file that it was picked from.
    pub source: Name,
    /// Its index among that file's lines.
    pub index: usize,
    pub line: Line,
    /// The file of whoever speaks.
    pub speaker: Rc<RadioFile>,
    pub look: Look,
    /// The ship that it comes from, or none.
    pub from: Object,
    pub manner: Manner,
    /// It is dropped if it is still waiting after this tick.
    pub expires: u32,
    /// Whether it is the mission's, which every seat hears.
    pub is_broadcast: bool,
}

impl Transmission {
    /// What its speaker is called.
    pub fn title(&self) -> &str {
        self.look.title.as_ref().unwrap_or(&self.speaker.speaker)
    }

    pub fn film_plays_once(&self) -> bool {
        self.look.plays_once || self.manner == Manner::LastWords
    }

    /// How many ticks its speech holds the air.
    pub fn duration(&self) -> u32 {
        self.line.ticks.unwrap_or_else(|| {
            let letters = self.line.text.chars().count().min(MOST_LETTERS_TIMED) as u32;
            LEAST_READING_TIME.0 + READING_TIME_A_LETTER.0 * letters
        })
    }
}

#[derive(Clone)]
pub struct OnAir {
    pub transmission: Transmission,
    /// The tick on which it was put on the air.
    pub opened: u32,
    /// The tick on which its speech begins.
    pub speech_starts: u32,
}

impl OnAir {
    /// The tick on which it ends.
    pub fn ends(&self) -> u32 {
        self.speech_starts + self.transmission.duration()
    }
}

/// An answer that has not joined the queue yet.
pub struct Reply {
    pub transmission: Transmission,
    /// The last tick of its delay.
    pub delayed_until: u32,
}

/// One file's lines for one occasion.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineSet {
    pub file: Name,
    pub occasion: Name,
}

impl LineSet {
    pub fn new(file: &str, occasion: &str) -> Self {
        Self { file: Name::new(file), occasion: Name::new(occasion) }
    }
}

/// What a seat has been told in this mission.
#[derive(Default)]
pub struct Memory {
    /// The indices of the lines that have been picked from each set, while `rationed_remarks` is on.
    pub picked: BTreeMap<LineSet, BTreeSet<usize>>,
    /// The first tick on which there can be small talk again.
    pub small_talk_from: u32,
    /// The first tick on which there can be advice again.
    pub advice_from: u32,
    /// The first tick on which each battle call can be made again.
    pub calls_from: BTreeMap<LineSet, u32>,
}

#[derive(Default)]
pub struct Channel {
    pub on_air: Option<OnAir>,
    pub waiting: VecDeque<Transmission>,
    pub replies: Vec<Reply>,
    /// The index of the line that chatter last picked for this seat from each set, while `fresh_lines` is on.
    pub last_picked: BTreeMap<LineSet, usize>,
    pub memory: Memory,
}

impl Channel {
    /// Whether no line plays or waits.
    pub fn is_free(&self) -> bool {
        self.on_air.is_none() && self.waiting.is_empty()
    }

    pub fn has_room(&self, urgency: Urgency) -> bool {
        match urgency {
            Urgency::NOW => true,
            Urgency::IF_FREE => self.is_free(),
            _ => self.waiting.len() < MOST_WAITING,
        }
    }

    pub fn has_room_for_reply(&self) -> bool {
        self.replies.len() < MOST_REPLIES
    }

    /// Whether one of the mission's lines plays or waits.
    pub fn has_broadcast(&self) -> bool {
        self.on_air.as_ref().is_some_and(|on_air| on_air.transmission.is_broadcast)
            || self.waiting.iter().any(|transmission| transmission.is_broadcast)
    }

    /// Puts a line on the air, in place of any that is there.
    pub fn put_on_air(&mut self, transmission: Transmission, now: u32) {
        let is_open = self.on_air.as_ref().is_some_and(|on_air| on_air.transmission.manner != Manner::Unseen);
        let cuts_in = is_open || !transmission.manner.has_face();
        let delay = if cuts_in { CUTTING_IN_TIME } else { OPENING_TIME };
        self.on_air = Some(OnAir { transmission, opened: now, speech_starts: now + delay.0 });
    }

    /// Allows no small talk before a tick.
    pub fn hush_until(&mut self, tick: u32) {
        self.memory.small_talk_from = self.memory.small_talk_from.max(tick);
    }

    /// Allows no advice before a tick.
    pub fn withhold_advice_until(&mut self, tick: u32) {
        self.memory.advice_from = self.memory.advice_from.max(tick);
    }

    /// Removes the replies whose delay is over, and gives them in order.
    pub fn take_due_replies(&mut self, now: u32) -> Vec<Transmission> {
        let due = self.replies.extract_if(.., |reply| now > reply.delayed_until);
        due.map(|reply| reply.transmission).collect()
    }
}
