//! This machine's own inputs, from when they are made until a tick has taken them.

use crate::protocol::{self, Batch, Input, Up, limits};
use std::collections::VecDeque;

/// A batch that the host has, and that has not been seen this many frames after its own, is given up.
const FRAMES_AWAITED: u32 = 50;

#[derive(Default)]
pub struct Outbox {
    batches: VecDeque<Batch>,
    /// The number of the first of them.
    first: u32,
    /// The batches before this one may have been sent, and so can no longer change.
    sealed: u32,
    /// The host has those before this one.
    acknowledged: u32,
}

impl Outbox {
    fn end(&self) -> u32 {
        self.first + self.batches.len() as u32
    }

    pub fn push(&mut self, frame: u32, input: Input) {
        let is_open = self.sealed < self.end();
        let frame = frame.max(self.batches.back().map_or(0, |batch| batch.frame));
        if let Some(batch) = self.batches.back_mut().filter(|batch| is_open && batch.frame == frame) {
            if let Some(earlier) = batch.inputs.iter_mut().rfind(|earlier| earlier.action() == input.action())
                && is_superseded(earlier, &input)
            {
                *earlier = input;
                return;
            }
            if batch.inputs.len() < limits::LONGEST_BATCH {
                batch.inputs.push(input);
                return;
            }
        }
        self.batches.push_back(Batch { frame, inputs: vec![input] });
    }

    /// Fills a datagram with the oldest batches that the host lacks. Those for frames after `latest` may still grow.
    pub fn fill(&mut self, up: &mut Up, latest: u32) {
        // The rest of a datagram is four numbers.
        let mut room = limits::LARGEST_DATAGRAM - 20;
        self.sealed = self.sealed.max(self.first + self.batches.partition_point(|batch| batch.frame <= latest) as u32);
        up.first = self.acknowledged;
        for batch in self.batches.range((self.acknowledged - self.first) as usize..(self.sealed - self.first) as usize)
        {
            let Some(left) = room.checked_sub(protocol::encode(batch).len()) else { break };
            room = left;
            up.batches.push(batch.clone());
        }
    }

    pub fn acknowledge(&mut self, count: u32) {
        self.acknowledged = self.acknowledged.max(count.min(self.sealed));
    }

    /// Forgets the batches that a frame has brought back. `inputs` are all that it has for this seat.
    pub fn confirm(&mut self, frame: u32, inputs: &[Input]) {
        let own: Vec<Input> = inputs.iter().filter(|input| input.action().is_some()).cloned().collect();
        let mut rest = &own[..];
        while let Some(batch) = self.batches.front().filter(|_| self.first < self.sealed) {
            let is_given_up = self.first < self.acknowledged && batch.frame + FRAMES_AWAITED < frame;
            match rest.strip_prefix(&batch.inputs[..]) {
                Some(after) if batch.frame <= frame => rest = after,
                _ if is_given_up => {}
                _ => break,
            }
            self.batches.pop_front();
            self.first += 1;
            self.acknowledged = self.acknowledged.max(self.first);
        }
    }

    pub fn unconfirmed(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter()
    }
}

/// An axis that moves twice within a step need only be sent once. A press and a release must both be.
fn is_superseded(earlier: &Input, later: &Input) -> bool {
    match (earlier, later) {
        (Input::Value { value: before, .. }, Input::Value { value: after, .. }) => *before != 0 && *after != 0,
        _ => false,
    }
}
