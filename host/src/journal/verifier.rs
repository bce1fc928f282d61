//! Checks a running mission against the state hashes of its recording.

use super::{
    Differences, Recording,
    format::{MARK_LENGTH, part_mark},
    recording::RecordedState,
};
use crate::mission::Mission;
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

/// A message names this many of the parts that differ.
const MOST_PARTS_NAMED: usize = 6;

pub struct Verifier {
    format: u32,
    /// The states that are still to be checked, by tick.
    expected: BTreeMap<u32, RecordedState>,
    part_names: Vec<String>,
    last_match: Option<u32>,
    differences: Differences,
}

impl Verifier {
    pub fn new(recording: Recording, differences: Differences) -> Self {
        Self {
            format: recording.header.format,
            expected: recording.states,
            part_names: recording.part_names,
            last_match: None,
            differences,
        }
    }

    /// The state's hash, as the game that made the recording would give it.
    pub fn hash(&self, mission: &Mission) -> String {
        self.hash_of_parts(mission, self.part_names.len())
    }

    /// State that a later release has added is left out, as the recording knows nothing of it.
    fn hash_of_parts(&self, mission: &Mission, part_count: usize) -> String {
        match self.format {
            1 => mission.format_1_hash(),
            _ => mission.state_parts().only(&self.part_names[..part_count]).digest(),
        }
    }

    /// Checks the tick that has just run. Only the first departure is an error: after it, nothing more is checked.
    pub fn check(&mut self, mission: &Mission) -> Result {
        if let Some(expected) = self.expected.remove(&mission.tick()) {
            if self.hash_of_parts(mission, expected.part_count) != expected.hash {
                let parts = self.differing_parts(mission, &expected);
                return Err(self.departure(mission.tick(), &parts));
            }
            self.last_match = Some(mission.tick());
        }
        if mission.is_over() && !self.expected.is_empty() {
            return Err(self.departure(mission.tick(), &[]));
        }
        Ok(())
    }

    fn differing_parts(&self, mission: &Mission, expected: &RecordedState) -> Vec<String> {
        let parts = mission.state_parts();
        let mut differing = Vec::new();
        for (name, mark) in self.part_names.iter().zip(expected.marks.as_bytes().chunks(MARK_LENGTH)) {
            if part_mark(&parts, name).as_bytes() != mark {
                differing.push(name.clone());
            }
        }
        differing
    }

    fn departure(&mut self, tick: u32, parts: &[String]) -> Error {
        self.expected.clear();
        let mut message = match self.last_match {
            Some(last) => format!("the game departs from the recording between tick {} and tick {tick}", last + 1),
            None => format!("the game departs from the recording from tick {tick}"),
        };
        if !parts.is_empty() {
            message += &format!(", in: {}", parts[..parts.len().min(MOST_PARTS_NAMED)].join(", "));
        }
        if parts.len() > MOST_PARTS_NAMED {
            message += &format!(", and {} more", parts.len() - MOST_PARTS_NAMED);
        }
        Error::new(message).help(self.differences.explanation())
    }
}
