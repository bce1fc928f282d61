//! One flight, on the machine that hosts: its seats, and each frame so far.

use crate::protocol::{self, Batch, Check, Frame, Input, Launch, SeatInputs, State, TICKS_PER_FRAME, limits};
use std::{collections::VecDeque, time::Instant};

/// A datagram holds the frames of this many beats, so that two in a row may be lost with no request for them.
const BEATS_REPEATED: usize = 3;

#[derive(Clone, Copy)]
pub enum Phase {
    /// The machine that hosts is loading it.
    Preparing,
    /// The others have been loading it since then.
    Loading {
        since: Instant,
    },
    Running {
        next_beat: Instant,
    },
    /// It has this many ticks, and the machine that hosts has yet to simulate the last.
    Stopped {
        ticks: u32,
    },
    /// Its frames are kept for any guest who is still behind.
    Over,
}

#[derive(Default)]
pub struct Seat {
    /// The member whose seat it is.
    pub member: Option<u32>,
    /// The member whom the simulation last heard of in it.
    pub known_member: Option<u32>,
    /// Whether the simulation has a player in it. After ticks that were flown before the launch, that is not known.
    pub is_present: Option<bool>,
    /// What its player has sent for frames that are still to come.
    pub batches: VecDeque<Batch>,
}

/// What is known of a connection that takes part in the flight.
#[derive(Default)]
pub struct Passenger {
    pub seat: Option<u8>,
    /// It has loaded the flight and caught up.
    pub is_seated: bool,
    pub ticks_run: u32,
    /// How many of its batches have come.
    pub batches: u32,
    /// No frame before this one is sent on its stream again.
    pub streamed: u32,
}

pub struct Flight {
    /// What every guest is sent, less the seat.
    pub launch: Launch,
    pub phase: Phase,
    pub seats: Vec<Seat>,
    /// The clock waits until this many seats are taken.
    pub needs: usize,
    pub frames: Vec<Frame>,
    /// The latest of this machine's.
    pub states: VecDeque<State>,
}

impl Flight {
    pub fn new(serial: u32, members: &[u32], seat_count: usize) -> Self {
        let mut seats = Vec::new();
        for index in 0..seat_count {
            let member = members.get(index).copied();
            seats.push(Seat { member, known_member: member, is_present: Some(member.is_some()), ..Seat::default() });
        }
        let launch = Launch { flight: serial, ..Launch::default() };
        Self { launch, phase: Phase::Preparing, seats, needs: 0, frames: Vec::new(), states: VecDeque::new() }
    }

    pub fn serial(&self) -> u32 {
        self.launch.flight
    }

    /// How many frames there are so far.
    pub fn sealed(&self) -> u32 {
        self.frames.len() as u32
    }

    /// How many ticks those confirm.
    pub fn ticks(&self) -> u32 {
        (self.sealed() * TICKS_PER_FRAME).min(self.launch.last_tick.saturating_add(1))
    }

    /// Whether a player can still take a seat.
    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Loading { .. } | Phase::Running { .. })
    }

    pub fn seat_of(&self, member: u32) -> Option<u8> {
        self.seats.iter().position(|seat| seat.member == Some(member)).map(|index| index as u8)
    }

    pub fn vacate(&mut self, member: u32) {
        for seat in &mut self.seats {
            if seat.member == Some(member) {
                seat.member = None;
            }
        }
    }

    /// Adds a frame, with each batch that is due. `news` is what has become of each seat, if anything.
    pub fn seal(&mut self, mut news: Vec<Option<Input>>) {
        let number = self.sealed();
        let mut frame = Frame::new();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let mut inputs = Vec::new();
            while let Some(batch) = seat.batches.pop_front_if(|batch| batch.frame <= number) {
                inputs.extend(batch.inputs);
            }
            match news.get_mut(index).and_then(Option::take) {
                // Nothing that they have sent may be left held down after they have gone.
                Some(Input::Away) => {
                    inputs.extend(seat.batches.drain(..).flat_map(|batch| batch.inputs));
                    inputs.push(Input::Away);
                }
                Some(arrival) => inputs.insert(0, arrival),
                None => {}
            }
            if !inputs.is_empty() {
                frame.push(SeatInputs { seat: index as u8, inputs });
            }
        }
        self.frames.push(frame);
    }

    /// As many of the last few frames as a datagram has room for.
    pub fn latest_frames(&self) -> Vec<Frame> {
        // The rest of a datagram is four numbers.
        const ROOM: usize = limits::LARGEST_DATAGRAM - 20;
        let repeated = self.frames.iter().rev().take(BEATS_REPEATED * self.launch.pace as usize);
        self.frames[self.frames.len() - count_within(repeated, ROOM)..].to_vec()
    }

    /// The frames from this one on, or as many as make one message.
    pub fn frames_from(&self, first: u32) -> Vec<Frame> {
        let rest = self.frames.get(first as usize..).unwrap_or_default();
        let count = count_within(rest.iter(), limits::FRAMES_MESSAGE).max(1);
        rest.iter().take(count).cloned().collect()
    }

    pub fn note_state(&mut self, state: State) -> Check {
        let check = state.check();
        if self.states.len() == limits::STATES_KEPT {
            self.states.pop_front();
        }
        self.states.push_back(state);
        check
    }
}

/// How many of some frames fit in this many bytes.
fn count_within<'a>(frames: impl Iterator<Item = &'a Frame>, room: usize) -> usize {
    let mut bytes = 0;
    let mut count = 0;
    for frame in frames {
        bytes += protocol::encode(frame).len();
        if bytes > room {
            break;
        }
        count += 1;
    }
    count
}
