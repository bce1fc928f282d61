//! The music as the mixer gets it: blocks that the game's thread has mixed already.

use super::{BLOCK, Channel, add_with_ramp};
use rtrb::{Consumer, Producer, RingBuffer};

/// A left sample and a right one.
pub type Stereo = [f32; 2];

pub struct MusicFeed {
    blocks: Consumer<[Stereo; BLOCK]>,
    /// Its gain at the end of the last block, and what the next one glides to.
    gain: f32,
    pub target_gain: f32,
}

impl MusicFeed {
    /// A feed with room for so many blocks, and the way to fill it.
    pub fn new(room: usize) -> (Self, Producer<[Stereo; BLOCK]>) {
        let (sender, blocks) = RingBuffer::new(room);
        (Self { blocks, gain: 0.0, target_gain: 0.0 }, sender)
    }

    /// Adds a block to the front speakers. While the game is paused it stays where it is, in silence.
    pub fn mix(&mut self, speakers: &mut [Channel], is_paused: bool) {
        if is_paused && self.gain == 0.0 {
            return;
        }
        let Ok(block) = self.blocks.pop() else {
            self.gain = 0.0;
            return;
        };
        let before = self.gain;
        self.gain = if is_paused { 0.0 } else { self.target_gain };
        for (side, speaker) in speakers[..2].iter_mut().enumerate() {
            add_with_ramp(speaker, &block.map(|frame| frame[side]), before, self.gain);
        }
    }
}
