//! The director's shots, which wait their turn.

use super::{Executor, values, write_records};
use crate::{
    machine::{Status, TriggerEvent, condition},
    reference::{Reference, Target},
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*, state::StateWriter};
use std::collections::VecDeque;

/// Any further shots are dropped.
const MOST_WAITING: usize = 64;
const LONGEST_SECONDS: u32 = 3600;

struct Shot {
    /// The records that the camera passes through.
    path: Vec<usize>,
    /// The name of what it looks at, if anything.
    watch: Value,
    ticks: u32,
}

#[derive(Default)]
pub struct Shots {
    /// The path of the one that is on.
    showing: Option<Vec<usize>>,
    waiting: VecDeque<Shot>,
}

impl Shots {
    pub fn status(&self) -> Status {
        if self.showing.is_none() && self.waiting.is_empty() { Status::Done } else { Status::Waiting }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(&self.showing, write_records);
        state.list(&self.waiting, |state, shot| {
            write_records(state, &shot.path);
            state.value(&shot.watch).plain(&shot.ticks);
        });
    }
}

impl Executor<'_> {
    /// Adds a shot along a curve, or from a ship or a point, after those that are waiting.
    pub(super) fn queue_shot(&mut self, along: Option<Reference>, watch: Value, seconds: u32) -> Result {
        let shot = Shot { path: self.path(along), watch, ticks: seconds.min(LONGEST_SECONDS) * TICKS_PER_SECOND };
        if self.state.shots.waiting.len() < MOST_WAITING {
            self.state.shots.waiting.push_back(shot);
        }
        self.advance_shots()
    }

    /// When one shot is over, raises the events of its points and cuts to the next.
    pub fn advance_shots(&mut self) -> Result {
        if self.state.shots.showing.is_some() && self.poll("wait_for_shot", &[], 0)? == Status::Waiting {
            return Ok(());
        }
        let passed = self.state.shots.showing.take().unwrap_or_default();
        for &point in passed.iter().skip(1) {
            self.state.events.push(TriggerEvent::new(Target::whole(point), condition::CAMERA_REACHED, &[]));
        }
        let Some(Shot { path, watch, ticks }) = self.state.shots.waiting.pop_front() else { return Ok(()) };
        self.state.shots.showing = Some(path.clone());
        self.ask("show_shot", values![self.roster.ship_names(path), ticks, watch])
    }
}
