//! The rooms that a sound can echo in.

use super::{Channel, RATE, speakers::REAR_RIGHT};
use fundsp::prelude32::{AudioUnit, BufferVec, MAX_BUFFER_SIZE, reverb_stereo};

/// fundsp's reverb rings for this many times the decay that it is given.
const LINGERING: f32 = 1.8;
/// After its last sound a room is run for this many blocks for each second of its decay, and then rests.
const TAIL_BLOCKS_PER_SECOND: f32 = 150.0;
/// A send that is no louder than this does not wake a room.
const SILENT: f32 = 1e-6;
/// An echo has a left and a right.
const SIDES: usize = 2;

#[derive(Clone, Copy)]
pub enum Room {
    Space,
    Hangar,
    Cabin,
}

/// Something for each room, in the order of [`Room::ALL`].
pub type PerRoom<T> = [T; Room::ALL.len()];

struct Acoustics {
    size_metres: f32,
    decay_seconds: f32,
    /// How much its highs are damped, from 0 to 1.
    damping: f32,
    gain: f32,
}

impl Room {
    pub const ALL: [Self; 3] = [Self::Space, Self::Hangar, Self::Cabin];

    /// The sends of a sound that gives this share to this room, and none to the others.
    pub fn send(self, share: f32) -> PerRoom<f32> {
        let mut sends = PerRoom::default();
        sends[self as usize] = share;
        sends
    }

    fn acoustics(self) -> Acoustics {
        match self {
            Self::Space => Acoustics { size_metres: 18.0, decay_seconds: 1.49, damping: 0.25, gain: 0.55 },
            Self::Hangar => Acoustics { size_metres: 28.0, decay_seconds: 3.89, damping: 0.8, gain: 0.6 },
            Self::Cabin => Acoustics { size_metres: 10.0, decay_seconds: 0.17, damping: 0.0, gain: 0.8 },
        }
    }
}

/// One room's echo.
pub struct Reverb {
    unit: Box<dyn AudioUnit>,
    input: BufferVec,
    output: BufferVec,
    gain: f32,
    /// For how many blocks it is run after any sound, and how many of those are left.
    tail_blocks: u32,
    blocks_left: u32,
}

impl Reverb {
    pub fn new(room: Room) -> Self {
        let Acoustics { size_metres, decay_seconds, damping, gain } = room.acoustics();
        let mut unit = Box::new(reverb_stereo(size_metres, decay_seconds / LINGERING, damping));
        unit.set_sample_rate(RATE.into());
        unit.allocate();
        Self {
            unit,
            input: BufferVec::new(SIDES),
            output: BufferVec::new(SIDES),
            gain,
            tail_blocks: (decay_seconds * TAIL_BLOCKS_PER_SECOND) as u32,
            blocks_left: 0,
        }
    }

    /// Takes a block of what is sent to the room, and adds a block of its echo to the front and rear speakers.
    pub fn process(&mut self, send: &Channel, speakers: &mut [Channel]) {
        if send.iter().any(|sample| sample.abs() > SILENT) {
            self.blocks_left = self.tail_blocks;
        } else {
            self.blocks_left = self.blocks_left.saturating_sub(1);
        }
        if self.blocks_left == 0 {
            return;
        }

        let corner_count = speakers.len().min(REAR_RIGHT + 1);
        let gain = self.gain * (SIDES as f32 / corner_count as f32).sqrt();
        for (index, chunk) in send.chunks(MAX_BUFFER_SIZE).enumerate() {
            for side in 0..SIDES {
                self.input.channel_f32_mut(side)[..chunk.len()].copy_from_slice(chunk);
            }
            self.unit.process(chunk.len(), &self.input.buffer_ref(), &mut self.output.buffer_mut());
            for (corner, speaker) in speakers[..corner_count].iter_mut().enumerate() {
                let sums = &mut speaker[index * MAX_BUFFER_SIZE..][..chunk.len()];
                for (sum, echo) in sums.iter_mut().zip(self.output.channel_f32(corner % SIDES)) {
                    *sum += echo * gain;
                }
            }
        }
    }
}
