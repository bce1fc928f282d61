//! Hands the mix to a device, in the order of its channels.

use crate::dsp::{
    BLOCK, Block, Frame, RATE, SILENCE,
    mixer::Mixer,
    speakers::{CENTRE, LEFT, Layout, REAR_LEFT, REAR_RIGHT, RIGHT, SIDE_LEFT, SIDE_RIGHT, SUBWOOFER},
};
use rodio::{ChannelCount, SampleRate, Source};
use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

/// The order of 5.1 and 7.1 on every system but Linux.
const WAVE_ORDER: [usize; 8] = [LEFT, RIGHT, CENTRE, SUBWOOFER, REAR_LEFT, REAR_RIGHT, SIDE_LEFT, SIDE_RIGHT];

/// What the watching thread and the audio thread share.
pub struct Shared {
    /// The audio thread only ever tries the lock, and plays a block of silence if it is taken.
    pub mixer: Mutex<Mixer>,
    /// How many blocks the device has asked for since it was last looked at.
    pub blocks_played: AtomicU32,
}

/// The mix, a sample at a time, as the audio thread takes it.
pub struct Stream {
    shared: Arc<Shared>,
    layout: Layout,
    /// The device's, which may be more or fewer than the layout has.
    channel_count: ChannelCount,
    block: Block,
    next_frame: usize,
    next_channel: usize,
}

impl Stream {
    pub fn new(shared: Arc<Shared>, layout: Layout, channel_count: ChannelCount) -> Self {
        Self { shared, layout, channel_count, block: SILENCE, next_frame: BLOCK, next_channel: 0 }
    }

    /// What one of the device's channels plays of a frame.
    fn sample(&self, frame: &Frame, channel: usize) -> f32 {
        if self.channel_count.get() == 1 {
            (frame[LEFT] + frame[RIGHT]) / 2.0
        } else if channel >= self.layout.speaker_count() {
            0.0
        } else if cfg!(target_os = "linux") || self.layout == Layout::Quad {
            frame[channel]
        } else {
            frame[WAVE_ORDER[channel]]
        }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next_frame == BLOCK {
            self.shared.blocks_played.fetch_add(1, Relaxed);
            self.block = match self.shared.mixer.try_lock() {
                Ok(mut mixer) => mixer.next_block(),
                Err(_) => SILENCE,
            };
            self.next_frame = 0;
        }
        let sample = self.sample(&self.block[self.next_frame], self.next_channel);
        self.next_channel += 1;
        if self.next_channel == usize::from(self.channel_count.get()) {
            self.next_channel = 0;
            self.next_frame += 1;
        }
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channel_count
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
