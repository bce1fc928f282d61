//! A movie's sound, which another plugin queues and which plays even while the game stands still.

use super::{BLOCK, Channel, RATE, music::Stereo};
use rtrb::{Consumer, Producer, RingBuffer};
use sortie_sdk::{
    abi::game::movie::{SOUNDTRACK_RATE, Soundtrack},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

const _: () = assert!(SOUNDTRACK_RATE == RATE);
/// How far ahead sound can be queued, which carries it through a slow frame.
const SECONDS_AHEAD: usize = 2;

/// The mixer's end of the queue.
pub struct SoundtrackFeed {
    frames: Consumer<Stereo>,
    gain: f32,
    /// How many frames it has taken in all.
    taken: usize,
    /// Frames are dropped until it has taken this many.
    cleared_to: Arc<AtomicUsize>,
}

/// The game's end of it.
pub struct SoundtrackQueue {
    frames: RefCell<Producer<Stereo>>,
    added: Cell<usize>,
    cleared_to: Arc<AtomicUsize>,
}

impl SoundtrackFeed {
    pub fn new(gain: f32) -> (Self, SoundtrackQueue) {
        let (sender, frames) = RingBuffer::new(SECONDS_AHEAD * RATE as usize);
        let cleared_to = Arc::<AtomicUsize>::default();
        let queue =
            SoundtrackQueue { frames: RefCell::new(sender), added: Cell::new(0), cleared_to: cleared_to.clone() };
        (Self { frames, gain, taken: 0, cleared_to }, queue)
    }

    /// Adds a block to the front speakers.
    pub fn mix(&mut self, speakers: &mut [Channel]) {
        let cleared_to = self.cleared_to.load(Relaxed);
        while self.taken < cleared_to && self.frames.pop().is_ok() {
            self.taken += 1;
        }
        for index in 0..BLOCK {
            let Ok(frame) = self.frames.pop() else { return };
            self.taken += 1;
            for (speaker, sample) in speakers.iter_mut().zip(frame) {
                speaker[index] += self.gain * sample;
            }
        }
    }
}

impl Soundtrack for SoundtrackQueue {
    fn add(&self, frames: RSlice<'_, Stereo>) -> Result<usize> {
        let mut queue = self.frames.borrow_mut();
        let count = frames.len().min(queue.slots());
        for frame in &frames[..count] {
            // One sample that is not a number would silence the limiter for good.
            let frame = frame.map(|sample| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) });
            queue.push(frame).map_err(Error::new)?;
        }
        self.added.set(self.added.get() + count);
        Ok(count)
    }

    fn clear(&self) -> Result {
        self.cleared_to.store(self.added.get(), Relaxed);
        Ok(())
    }
}
