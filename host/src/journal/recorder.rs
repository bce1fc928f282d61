//! Writes a recording as the mission runs.

use super::format::{Entry, Header, part_mark};
use crate::{
    input::{Change, TimedChange},
    mission::{Mission, Start, StateParts},
    reads::Reads,
};
use sortie_files::output::JsonLines;
use sortie_sdk::prelude::*;
use std::path::Path;

pub struct Recorder {
    lines: JsonLines,
    /// What the file holds so far of what the simulation has read.
    reads: Reads,
    /// The parts of the state that the file has named so far.
    part_names: Vec<String>,
}

impl Recorder {
    /// Starts a recording of a mission that has been loaded from `mission_path`.
    pub fn create(path: &Path, mission: &Mission, mission_path: &str, start: &Start) -> Result<Self> {
        let mut lines = JsonLines::create(path)?;
        crate::crash::recording(&mission.store.activity, path);
        let header = Header::new(mission, mission_path, start);
        lines.write(&header)?;
        lines.flush()?;
        Ok(Self { lines, reads: header.reads, part_names: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        &self.lines.path
    }

    /// Records a change that a tick sees.
    pub fn write_change(&mut self, mission: &Mission, TimedChange { tick, change }: TimedChange) -> Result {
        let Change { seat, action, value, letter } = change;
        let action = mission.store.setup.schema.actions[action].name.to_string();
        self.lines.write(&match letter {
            Some(letter) => Entry::Text { tick, seat, action, text: letter.into() },
            None => Entry::Action { tick, seat, action, value },
        })
    }

    /// Records the state after the last tick, and makes sure that all so far is in the file.
    pub fn write_state(&mut self, mission: &Mission, parts: &StateParts) -> Result {
        let tick = mission.tick();
        self.write_new_reads(mission)?;
        let new_names: Vec<String> = parts.names().filter(|name| !self.part_names.contains(name)).cloned().collect();
        if !new_names.is_empty() {
            self.part_names.extend(new_names.clone());
            self.lines.write(&Entry::Parts { tick, parts: new_names })?;
        }
        let marks = self.part_names.iter().map(|name| part_mark(parts, name)).collect();
        let outcome = if mission.is_over() { Some(mission.outcome().into()) } else { None };
        self.lines.write(&Entry::Hash { tick, hash: parts.digest(), marks, outcome })?;
        self.flush()
    }

    fn write_new_reads(&mut self, mission: &Mission) -> Result {
        let reads = mission.content.reads.borrow();
        if reads.count() > self.reads.count() {
            self.lines.write(&Entry::Reads { tick: mission.tick(), read: reads.since(&self.reads) })?;
            self.reads = reads.clone();
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result {
        self.lines.flush()
    }
}
