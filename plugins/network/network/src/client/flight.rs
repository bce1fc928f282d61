//! One flight, on a machine that simulates it: the frames that have come, and whether its state is the host's.

use super::{clock::Reckoning, frames::Frames, outbox::Outbox};
use crate::protocol::{
    BEAT, Check, Down, Farewell, Frame, Input, Launch, SeatInputs, State, TICKS_PER_FRAME, Up, limits,
};
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// What has come of comparing the states.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Open,
    /// The last states agree, or there is none to compare.
    Settled,
    /// This state of this machine's is not the host's.
    Desync(State),
}

pub struct Flight {
    pub launch: Launch,
    boarded_at: Instant,
    frames: Frames,
    /// How many frames the host is known to have.
    sealed: u32,
    /// Frames have been asked for, and have not come yet.
    is_wanting: bool,
    /// How many ticks there are, once the host's clock has stopped.
    total_ticks: Option<u32>,
    reckoning: Reckoning,
    outbox: Outbox,
    pub ticks_run: u32,
    /// The player has taken their seat.
    pub is_seated: bool,
    /// This machine has simulated all that it will.
    pub is_done: bool,
    pub is_settled: bool,
    /// This machine's states that have not been compared yet.
    own_states: VecDeque<State>,
    hosts_checks: VecDeque<Check>,
    /// The host has finished the flight.
    is_over: bool,
    hosts_last: Option<Check>,
    /// The host was lost before the flight's end.
    pub is_cut_short: bool,
}

impl Flight {
    pub fn new(launch: Launch, now: Instant) -> Self {
        Self {
            boarded_at: now,
            frames: Frames::default(),
            sealed: launch.sealed,
            is_wanting: false,
            total_ticks: None,
            reckoning: Reckoning::new(launch.pace, now),
            outbox: Outbox::default(),
            ticks_run: 0,
            is_seated: false,
            is_done: false,
            is_settled: false,
            own_states: VecDeque::new(),
            hosts_checks: VecDeque::new(),
            is_over: false,
            hosts_last: None,
            is_cut_short: false,
            launch,
        }
    }

    /// Whether this machine still has any use for what the host sends.
    pub fn is_open(&self) -> bool {
        !self.is_settled && !self.is_cut_short
    }

    /// Goes on over a new connection, on which the host has none of this machine's batches.
    pub fn resume(&mut self, sealed: u32) {
        self.sealed = self.sealed.max(sealed);
        self.is_wanting = false;
        self.outbox = Outbox::default();
    }

    pub fn receive(&mut self, down: Down, round_trip: Duration, now: Instant) {
        self.outbox.acknowledge(down.acknowledged);
        if down.sealed > self.sealed {
            self.sealed = down.sealed;
            let first_of_beat = down.sealed.saturating_sub(self.launch.pace);
            self.reckoning.hear(first_of_beat.saturating_mul(TICKS_PER_FRAME), round_trip, now);
        }
        self.add_frames(down.sealed.saturating_sub(down.frames.len() as u32), down.frames);
    }

    /// Takes the answer to [`Self::want`].
    pub fn receive_wanted(&mut self, first: u32, frames: Vec<Frame>) {
        self.is_wanting = false;
        self.add_frames(first, frames);
    }

    fn add_frames(&mut self, first: u32, frames: Vec<Frame>) {
        if self.is_done {
            return;
        }
        for (number, frame) in (first..=self.launch.last_tick / TICKS_PER_FRAME).zip(frames) {
            self.frames.add(number, frame);
        }
    }

    /// An error if the host has sent more than can be kept, or not even the first frame, which a window waits for.
    pub fn check_frames(&self, now: Instant) -> Result<(), Farewell> {
        if !self.is_done && self.confirmed() == 0 && now > self.boarded_at + limits::TIME_FOR_LOADING {
            return Err(Farewell::Lost);
        }
        limits::check_size(self.frames.size(), limits::LARGEST_UNRUN)
    }

    /// The first frame of a gap, if there is one that has not been asked for.
    pub fn want(&mut self) -> Option<u32> {
        let has_enough = self.frames.size_in_order > limits::ENOUGH_UNRUN;
        if self.is_wanting || self.is_done || has_enough || self.confirmed() >= self.known_ticks() {
            return None;
        }
        self.is_wanting = true;
        Some(self.frames.end())
    }

    pub fn stop(&mut self, ticks: u32) {
        self.total_ticks = Some(ticks.min(self.total_ticks.unwrap_or(u32::MAX)));
    }

    /// No more will come from the host. If that is too soon, this machine's last state says nothing.
    pub fn cut_off(&mut self) {
        self.is_cut_short |= !(self.is_over && self.has_stopped());
        self.stop(self.confirmed());
    }

    /// Runs no more ticks, and compares no more states.
    pub fn give_up(&mut self) {
        self.is_cut_short = true;
        self.is_done = true;
        self.stop(self.ticks_run);
    }

    pub fn finish(&mut self, last: Option<Check>) {
        self.is_over = true;
        self.hosts_last = last;
        if let Some(last) = last {
            self.stop(last.tick.saturating_add(1));
        }
    }

    /// How many ticks the host is known to have confirmed.
    pub fn known_ticks(&self) -> u32 {
        let ticks = self.total_ticks.unwrap_or(self.sealed.saturating_mul(TICKS_PER_FRAME));
        ticks.min(self.launch.last_tick + 1)
    }

    /// How many ticks' inputs are here.
    pub fn confirmed(&self) -> u32 {
        (self.frames.end() * TICKS_PER_FRAME).min(self.known_ticks())
    }

    /// Whether the host's clock has stopped, and every frame is here.
    pub fn has_stopped(&self) -> bool {
        self.total_ticks.is_some() && self.confirmed() == self.known_ticks()
    }

    pub fn has_started(&self) -> bool {
        self.reckoning.has_started() || self.total_ticks.is_some()
    }

    /// How many ticks should have run by now.
    pub fn due(&self, now: Instant) -> f64 {
        let known = f64::from(self.known_ticks());
        if !self.reckoning.has_started() {
            return known;
        }
        let due = self.reckoning.due(now).max(0.0);
        if self.total_ticks.is_some() { due.min(known) } else { due }
    }

    /// The tick that an action is in time for if it is sent now.
    pub fn arrival(&self, now: Instant) -> f64 {
        if self.reckoning.has_started() { self.reckoning.arrival(now) } else { f64::from(self.known_ticks()) }
    }

    pub fn send(&mut self, input: Input, now: Instant) {
        let frame = (self.arrival(now) / f64::from(TICKS_PER_FRAME)).ceil();
        self.outbox.push(frame as u32, input);
    }

    /// The next datagram, and when the one after it is due.
    pub fn datagram(&mut self, now: Instant) -> (Up, Instant) {
        let mut up = Up { flight: self.launch.flight, ticks_run: self.ticks_run, ..Up::default() };
        let half_a_beat = f64::from(self.launch.pace) / 2.0;
        self.outbox.fill(&mut up, (self.arrival(now) / f64::from(TICKS_PER_FRAME) + half_a_beat) as u32);
        if !self.reckoning.has_started() {
            return (up, now + BEAT);
        }
        (up, self.reckoning.next_multiple(TICKS_PER_FRAME * self.launch.pace, now))
    }

    /// Everyone's inputs for a tick, which is about to run.
    pub fn take(&mut self, tick: u32) -> &[SeatInputs] {
        self.ticks_run = tick + 1;
        let number = tick / TICKS_PER_FRAME;
        let Some(frame) = self.frames.reach(number).filter(|_| tick.is_multiple_of(TICKS_PER_FRAME)) else {
            return &[];
        };
        let own = frame.iter().find(|entry| Some(entry.seat) == self.launch.seat);
        self.outbox.confirm(number, own.map_or(&[], |own| &own.inputs));
        frame
    }

    /// This machine's inputs that no tick has taken yet, each with the tick that is expected to.
    pub fn unconfirmed(&self) -> impl Iterator<Item = (u32, &Input)> {
        let next_step = self.ticks_run.next_multiple_of(TICKS_PER_FRAME);
        self.outbox.unconfirmed().flat_map(move |batch| {
            let tick = batch.frame.saturating_mul(TICKS_PER_FRAME).max(next_step);
            batch.inputs.iter().map(move |input| (tick, input))
        })
    }

    pub fn note_own_state(&mut self, state: State) {
        if self.own_states.len() == limits::STATES_KEPT {
            self.own_states.pop_front();
        }
        self.own_states.push_back(state);
    }

    pub fn forget_states(&mut self) {
        self.own_states.clear();
    }

    pub fn note_hosts_check(&mut self, check: Check) {
        if self.hosts_checks.len() == limits::STATES_KEPT {
            self.hosts_checks.pop_front();
        }
        self.hosts_checks.push_back(check);
    }

    /// Compares each state of which both sides are here. A tick that only one side has checked is passed over.
    pub fn compare(&mut self) -> Verdict {
        if self.is_cut_short {
            return Verdict::Open;
        }
        while let Some(own) = self.own_states.front() {
            let is_last = self.is_done && self.own_states.len() == 1;
            let first_wanted = own.tick + u32::from(is_last);
            self.hosts_checks.retain(|check| check.tick >= first_wanted);
            let has_departed = match self.hosts_checks.front() {
                // The mission has ended here, and has gone on there.
                Some(_) if is_last => true,
                Some(&check) => check.tick == own.tick && check != own.check(),
                None if self.is_over => is_last && self.hosts_last.is_some_and(|last| last != own.check()),
                None => return Verdict::Open,
            };
            let Some(own) = self.own_states.pop_front() else { break };
            if has_departed {
                return Verdict::Desync(own);
            }
        }
        if self.is_done { Verdict::Settled } else { Verdict::Open }
    }
}
