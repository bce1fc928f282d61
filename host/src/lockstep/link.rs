//! What ties one run to the shared clock.

use super::{ActionNumbers, seat_lines};
use crate::{
    input::{Change, TimedChange},
    mission::{Mission, Outlook},
};
use sortie_sdk::{
    abi::{
        host::lockstep::{Clock, Input, InputKind, LockstepRef, StatePart},
        space::TICKS_PER_SECOND,
    },
    prelude::*,
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The machines compare their states once in this many ticks.
const TICKS_BETWEEN_CHECKS: u32 = TICKS_PER_SECOND / 2;
/// A run that is further behind than this is catching up.
const MOST_TICKS_BEHIND: u32 = 2 * TICKS_PER_SECOND;
/// One that is further behind than this compares no states, as the others have moved on.
const OLDEST_CHECKED: u32 = 30 * TICKS_PER_SECOND;

pub struct Link {
    lockstep: LockstepRef,
    numbers: ActionNumbers,
    /// That of the player at this machine.
    pub seat: Option<u32>,
    /// As it was last read.
    pub clock: Clock,
    /// Whether ticks run evenly, for a picture. Otherwise each runs as soon as it is confirmed.
    pub is_paced: bool,
    /// How many times as fast as real time the clock runs.
    pace: u32,
    /// How many whole ticks the run is kept behind the clock that the player acts by.
    delay: f64,
    pub is_seated: bool,
    is_closed: bool,
    /// This machine's changes from a file, which are sent in time for their ticks.
    pub scripted: VecDeque<TimedChange>,
    /// Its changes that only alter what it shows. They are never sent.
    unsent: Vec<Change>,
    /// What its player is holding down now, by action.
    own_held: BTreeMap<usize, f32>,
    /// Each seat and action that the simulation has held down.
    held: BTreeSet<(u32, usize)>,
}

impl Link {
    pub fn new(lockstep: LockstepRef, numbers: ActionNumbers, seat: Option<u32>, pace: u32) -> Self {
        Self {
            lockstep,
            numbers,
            seat,
            clock: Clock::default(),
            is_paced: false,
            pace,
            delay: 0.0,
            is_seated: false,
            is_closed: false,
            scripted: VecDeque::new(),
            unsent: Vec::new(),
            own_held: BTreeMap::new(),
            held: BTreeSet::new(),
        }
    }

    /// Reads the clock, and sends what the player has done. They take their seat once the run has caught up.
    pub fn exchange(&mut self, mut own_changes: Vec<Change>, ticks_run: u32) -> Result {
        if self.is_closed {
            return Ok(());
        }
        self.clock = self.lockstep.clock()?;
        let lead = self.clock.arrival - self.clock.due;
        if !(lead..lead + 1.5).contains(&self.delay) {
            self.delay = lead.ceil();
        }
        if !self.is_seated && ticks_run > 0 && !self.is_catching_up(ticks_run) {
            self.is_seated = true;
            self.lockstep.take_seat()?;
        }
        let horizon = self.clock.arrival.ceil() as u32;
        while let Some(due) = self.scripted.pop_front_if(|timed| self.is_seated && timed.tick <= horizon) {
            own_changes.push(due.change);
        }
        self.send(own_changes)
    }

    fn send(&mut self, changes: Vec<Change>) -> Result {
        let Some(seat) = self.seat else { return Ok(()) };
        let mut inputs = Vec::new();
        for change in changes {
            let Some(input) = self.numbers.input_of(change.at(0)) else {
                self.unsent.push(Change { seat, ..change });
                continue;
            };
            if change.letter.is_none() {
                self.own_held.insert(change.action, change.value);
            }
            inputs.push(input);
        }
        if self.is_seated && !inputs.is_empty() {
            self.lockstep.send(inputs[..].into())?;
        }
        Ok(())
    }

    pub fn is_catching_up(&self, ticks_run: u32) -> bool {
        let known = if self.is_seated { f64::from(self.clock.confirmed) } else { self.clock.due };
        known > f64::from(ticks_run + MOST_TICKS_BEHIND * self.pace)
    }

    /// Whether the next tick is confirmed, and its time has come.
    pub fn is_tick_due(&self, ticks_run: u32) -> bool {
        let is_time = f64::from(ticks_run) < self.clock.arrival.floor() - self.delay;
        let is_unpaced = !self.is_paced || ticks_run == 0 || self.clock.has_stopped;
        !self.is_closed && ticks_run < self.clock.confirmed && (is_time || is_unpaced)
    }

    /// Whether no more ticks will run.
    pub fn is_spent(&self, ticks_run: u32) -> bool {
        self.is_closed || (self.clock.has_stopped && ticks_run >= self.clock.confirmed)
    }

    /// How far the picture is from one tick to the next.
    pub fn blend(&self) -> f64 {
        if self.is_closed { 1.0 } else { self.clock.arrival.fract() }
    }

    /// What the picture is to be drawn ahead by.
    pub fn outlook(&self) -> Result<Outlook> {
        let mut changes = Vec::new();
        for input in self.lockstep.unconfirmed()? {
            changes.extend(self.numbers.changes_of(&input).into_iter().map(|change| change.at(input.tick)));
        }
        Ok(Outlook { tick: self.clock.arrival as u32, changes })
    }

    /// Every seat's changes for the mission's next tick.
    pub fn take(&mut self, mission: &Mission) -> Result<Vec<Change>> {
        let schema = &mission.store.setup.schema;
        let mut changes = std::mem::take(&mut self.unsent);
        changes.retain(|change| schema.is_for_presentation(change.action));
        for input in self.lockstep.take(mission.ticks_run)? {
            if (input.seat as usize) < mission.world.seat_count() {
                self.add_changes_of(&input, &mut changes)?;
            }
        }
        Ok(changes)
    }

    fn add_changes_of(&mut self, input: &Input, changes: &mut Vec<Change>) -> Result {
        let Input { seat, kind, .. } = *input;
        for change in self.numbers.changes_of(input) {
            if change.value != 0.0 {
                self.held.insert((seat, change.action));
            } else if change.letter.is_none() {
                self.held.remove(&(seat, change.action));
            }
            changes.push(change);
        }
        let Some(line) = seat_lines::line_of(input) else { return Ok(()) };
        if let Some(action) = self.numbers.seat_action() {
            changes.extend(Change::typing(seat, action, &line));
        }
        for (_, action) in self.held.extract_if(.., |&(holder, _)| holder == seat) {
            changes.push(Change { seat, action, value: 0.0, letter: None });
        }
        if kind != InputKind::AWAY && Some(seat) == self.seat {
            let still_held = self.own_held.iter().filter(|(_, value)| **value != 0.0);
            self.send(still_held.map(|(&action, &value)| Change { seat, action, value, letter: None }).collect())?;
        }
        Ok(())
    }

    /// After a tick, has the state compared if that is due. Nothing more is sent after the last.
    pub fn check(&mut self, mission: &Mission) -> Result {
        if self.is_closed {
            return Ok(());
        }
        let tick = mission.tick();
        let is_last = (mission.is_over() && mission.ticks_run > 0) || self.is_spent(mission.ticks_run);
        let is_recent = tick + OLDEST_CHECKED * self.pace > self.clock.confirmed;
        if is_last || (tick.is_multiple_of(TICKS_BETWEEN_CHECKS) && is_recent) {
            let state = mission.state_parts();
            let part = |name: &String| StatePart { name: name.clone().into(), hash: state.get(name) };
            let parts: Vec<StatePart> = state.names().map(part).collect();
            self.is_closed = is_last;
            self.lockstep.check(tick, parts[..].into(), is_last)?;
        }
        Ok(())
    }

    /// Leaves the flight, if it is not over.
    pub fn close(&mut self) -> Result {
        if std::mem::replace(&mut self.is_closed, true) {
            return Ok(());
        }
        self.lockstep.check(0, RSlice::default(), true)
    }
}
