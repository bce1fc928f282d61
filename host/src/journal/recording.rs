//! Reads a recording of any format.

use super::{
    LAST_TICK,
    format::{Entry, FORMAT, Header},
};
use crate::{
    input::{Change, TimedChange},
    past::Past,
    reads::Reads,
    setup::Setup,
};
use serde_json::Value as Json;
use sortie_config::Schema;
use sortie_files::{
    LARGEST_FILE,
    report::{self, cannot},
    text,
};
use sortie_sdk::{abi::host::world::SEATS, prelude::*};
use std::{collections::BTreeMap, path::Path};

/// The state after one tick, as it was recorded.
pub struct RecordedState {
    pub hash: String,
    /// A short hash of each part.
    pub marks: String,
    /// How many of the recording's parts it covers.
    pub part_count: usize,
}

pub struct Recording {
    pub header: Header,
    /// In order of time.
    pub changes: Vec<TimedChange>,
    /// By tick.
    pub(super) states: BTreeMap<u32, RecordedState>,
    /// The parts of the state that its hashes cover, in the order in which it names them.
    pub(super) part_names: Vec<String>,
    /// What the simulation read after the mission had loaded.
    pub(super) later_reads: Reads,
    /// The tick on which the game crashed, or 0.
    crash_tick: u32,
}

fn damaged(path: &Path, line_number: usize, cause: &str) -> Error {
    let error = Error::new(format_args!("{}:{line_number}: {cause}", path.display()));
    error.help("give a file that --record wrote, unedited.")
}

fn read_header(path: &Path, line: &str) -> Result<Header> {
    let json: Json = serde_json::from_str(line).unwrap_or_default();
    let Some(format) = json["sortie_replay"].as_u64() else {
        return Err(damaged(path, 1, "this is not a Sortie recording"));
    };
    if format > u64::from(FORMAT) {
        let cause = format!("a newer Sortie made this recording, in format {format}");
        return Err(damaged(path, 1, &cause).help("update Sortie."));
    }
    let header: Header = serde_json::from_value(json).map_err(cannot("read the header of", path))?;
    if !(1..=SEATS as usize).contains(&header.seat_count) {
        return Err(damaged(path, 1, &format!("it has {} seats, and a game has 1 to {SEATS}", header.seat_count)));
    }
    Ok(header)
}

impl Recording {
    /// One with nothing after its header.
    fn of(header: Header) -> Self {
        Self {
            header,
            changes: Vec::new(),
            states: BTreeMap::new(),
            part_names: Vec::new(),
            later_reads: Reads::default(),
            crash_tick: 0,
        }
    }

    /// One with nothing after the header that another machine has sent.
    pub fn from_peer(header: &Json, schema: &Schema) -> Result<Self> {
        let mut header = read_header(Path::new("the host's flight"), &header.to_string())?;
        header.confine(schema);
        Ok(Self::of(header))
    }

    /// Reads a recording. One that was cut short plays as far as its last whole line.
    pub fn read(path: &Path, schema: &Schema) -> Result<Self> {
        let text = text::decode(&path.display().to_string(), &sortie_files::read(path, LARGEST_FILE)?)?;
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let (_, first_line) = lines.next().unwrap_or_default();
        let mut recording = Self::of(read_header(path, first_line)?);
        while let Some((line_number, line)) = lines.next() {
            match serde_json::from_str(line) {
                Ok(entry) if recording.is_possible(&entry) => recording.add(entry, schema),
                Err(_) if lines.peek().is_none() => {
                    let message = format!("{} was cut short, and plays as far as it goes", path.display());
                    report::warning(&Error::new(message));
                }
                _ => return Err(damaged(path, line_number, "this line of the recording is damaged")),
            }
        }
        recording.changes.sort_by_key(|timed| timed.tick);
        Ok(recording)
    }

    fn is_possible(&self, entry: &Entry) -> bool {
        let is_played = |seat: u32| (seat as usize) < self.header.seat_count;
        let has_sound_fields = match *entry {
            Entry::Action { seat, value, .. } => is_played(seat) && value.is_finite(),
            Entry::Text { seat, .. } => is_played(seat),
            _ => true,
        };
        has_sound_fields && entry.tick() <= LAST_TICK
    }

    /// An action is left out if the plugin that read it is gone. If that matters, the hashes will say so.
    fn add(&mut self, entry: Entry, schema: &Schema) {
        match entry {
            Entry::Action { tick, seat, action, value } => {
                if let Some(action) = schema.action(&action) {
                    self.changes.push(Change { seat, action, value, letter: None }.at(tick));
                }
            }
            Entry::Text { tick, seat, action, text } => {
                if let Some(action) = schema.action(&action) {
                    self.changes.extend(Change::typing(seat, action, &text).map(|change| change.at(tick)));
                }
            }
            Entry::Hash { tick, hash, marks, .. } => {
                self.states.insert(tick, RecordedState { hash, marks, part_count: self.part_names.len() });
            }
            Entry::Parts { parts, .. } => self.part_names.extend(parts),
            Entry::Reads { read, .. } => self.later_reads.extend(read),
            Entry::Crash { tick, .. } => self.crash_tick = tick,
        }
    }

    /// The last tick that it knows of.
    pub fn last_tick(&self) -> u32 {
        let last_change = self.changes.last().map_or(0, |timed| timed.tick);
        let last_state = self.states.last_key_value().map_or(0, |(&tick, _)| tick);
        last_change.max(last_state).max(self.crash_tick)
    }

    /// Whether it has any hash to be checked against.
    pub fn has_hashes(&self) -> bool {
        !self.states.is_empty()
    }

    /// All that the simulation read.
    pub fn reads(&self) -> Reads {
        let mut reads = self.header.reads.clone();
        reads.extend(self.later_reads.clone());
        reads
    }

    /// The file tree as it was when this was made.
    pub fn past(&self, setup: &Setup) -> Result<Past> {
        match self.header.format {
            1 => Past::of_format_1(&setup.data(), self.reads()),
            _ => Ok(Past::new(&setup.data(), self.reads())),
        }
    }
}
