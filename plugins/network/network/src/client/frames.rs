//! The frames of a flight that have come from the host. Each is let go once its tick has run.

use crate::protocol::{Frame, Input, SeatInputs};
use std::collections::{BTreeMap, VecDeque};

#[derive(Default)]
pub struct Frames {
    /// The number of the first that is kept.
    first: u32,
    /// From that one on, with no gap.
    in_order: VecDeque<Frame>,
    /// Those that have come after a gap.
    ahead: BTreeMap<u32, Frame>,
    /// The memory that those of `in_order` take, in bytes.
    pub size_in_order: usize,
    size_ahead: usize,
}

fn size_of_frame(frame: &Frame) -> usize {
    let mut size = size_of::<Frame>() + frame.len() * size_of::<SeatInputs>();
    for input in frame.iter().flat_map(|entry| &entry.inputs) {
        size += size_of::<Input>();
        if let Input::Present(table) | Input::Arrival(table) = input {
            size += table.len();
        }
    }
    size
}

impl Frames {
    /// The number of the first that has not come.
    pub fn end(&self) -> u32 {
        self.first + self.in_order.len() as u32
    }

    /// The memory that they all take, in bytes.
    pub fn size(&self) -> usize {
        self.size_in_order + self.size_ahead
    }

    pub fn add(&mut self, number: u32, frame: Frame) {
        if number < self.end() || self.ahead.contains_key(&number) {
            return;
        }
        self.size_ahead += size_of_frame(&frame);
        self.ahead.insert(number, frame);
        while let Some(next) = self.ahead.remove(&self.end()) {
            self.size_ahead -= size_of_frame(&next);
            self.size_in_order += size_of_frame(&next);
            self.in_order.push_back(next);
        }
    }

    /// Gives a frame, if it has come, and lets go of those before it.
    pub fn reach(&mut self, number: u32) -> Option<&Frame> {
        while let Some(passed) = self.in_order.pop_front_if(|_| self.first < number) {
            self.size_in_order -= size_of_frame(&passed);
            self.first += 1;
        }
        self.in_order.front().filter(|_| self.first == number)
    }
}
