//! One sound as it plays.

use super::{
    BLOCK, Channel, DENORMAL_GUARD, Frame, MOST_SPEAKERS, RATE, add_with_ramp,
    hrtf::{EarFilter, HISTORY, Hrtf},
    mixer::{Buses, VoiceParams},
    resample::{self, ONE_SAMPLE, Sinc},
    speakers::{Layout, SUBWOOFER},
};
use crate::clip::Clip;
use sortie_sdk::libm;
use std::sync::Arc;

/// A sound rises over this many frames, so that it starts without a click.
const ATTACK_FRAMES: usize = 48;
/// Soft clipping leaves a sound alone up to this level.
const SOFT_CLIP_KNEE: f32 = 0.8;
const LOWEST_PITCH: f64 = 0.01;
const HIGHEST_PITCH: f64 = 16.0;

/// The mixer's filters that are in use.
#[derive(Clone, Copy)]
pub struct Filters<'a> {
    pub sinc: Option<&'a Sinc>,
    pub hrtf: Option<&'a Hrtf>,
    pub layout: Layout,
    /// The share of a sound in the world that goes to the subwoofer.
    pub subwoofer_send: f32,
}

pub struct Voice {
    clip: Arc<Clip>,
    looping: bool,
    is_stopping: bool,
    /// How far it has got in the clip, in units of [`ONE_SAMPLE`].
    position: u64,
    /// How it sounded at the end of the last block, and what the next one glides to.
    current: VoiceParams,
    target: VoiceParams,
    /// The HRTF's filters for the last block.
    ear_filters: Option<[EarFilter; 2]>,
    /// The gains of the surround speakers for the last block.
    speaker_gains: Option<Frame>,
    /// The last value of the filter that dulls it.
    last_dulled: f32,
    /// The end of the block before, and then this block.
    samples: [f32; HISTORY + BLOCK],
}

impl Voice {
    pub fn new(clip: Arc<Clip>, looping: bool, params: VoiceParams) -> Self {
        // A loop has no attack of its own, so it fades in.
        let first_gain = if looping { 0.0 } else { params.gain };
        Self {
            clip,
            looping,
            is_stopping: false,
            position: 0,
            current: VoiceParams { gain: first_gain, ..params },
            target: params,
            ear_filters: None,
            speaker_gains: None,
            last_dulled: 0.0,
            samples: [0.0; HISTORY + BLOCK],
        }
    }

    pub fn change(&mut self, params: VoiceParams) {
        self.target = params;
    }

    pub fn stop(&mut self) {
        self.is_stopping = true;
    }

    /// Adds a block, and returns whether there is more. While the game is paused it stays where it is, in silence.
    pub fn mix(&mut self, buses: &mut Buses, filters: Filters<'_>, is_paused: bool) -> bool {
        if is_paused && self.current.gain == 0.0 {
            return !self.is_stopping;
        }
        let before = self.current;
        self.current = self.target;
        if self.is_stopping || is_paused {
            self.current.gain = 0.0;
        }

        self.samples.copy_within(BLOCK.., 0);
        // A sound that is at the mixer's own rate needs no filter.
        let is_resampled = self.current.pitch * self.clip.rate != f64::from(RATE);
        let has_more = match filters.sinc {
            Some(sinc) if is_resampled => self.read_block(|padded, position| sinc.read(padded, position)),
            _ => self.read_block(resample::linear),
        };

        let block = &mut self.samples[HISTORY..];
        apply_gain(block, before.gain, self.current.gain);
        if self.current.dullness > 0.0 {
            self.last_dulled = dull(block, self.current.dullness, self.last_dulled);
        }
        if self.current.soft_clips {
            soft_clip(block);
        }
        for (room, bus) in buses.sends.iter_mut().enumerate() {
            add_with_ramp(bus, block, before.sends[room], self.current.sends[room]);
        }
        if filters.layout != Layout::Stereo
            && let Some(direction) = self.current.direction
        {
            self.add_to_surround(&mut buses.speakers, filters, direction);
        } else {
            self.add_to_ears(&mut buses.speakers[..2], filters.hrtf, &before);
        }
        has_more && !self.is_stopping
    }

    /// Reads the next block of the clip, and returns whether there was any left. So a voice's last block is silence,
    /// through which its filters ring out.
    fn read_block(&mut self, read_at: impl Fn(&[f32], u64) -> f32) -> bool {
        let padded = self.clip.padded();
        let end = self.clip.length() as u64 * ONE_SAMPLE;
        let samples_per_frame =
            self.current.pitch.clamp(LOWEST_PITCH, HIGHEST_PITCH) * self.clip.rate / f64::from(RATE);
        let step = (samples_per_frame * ONE_SAMPLE as f64) as u64;

        let start = self.position;
        let mut position = start;
        let mut unfilled = &mut self.samples[HISTORY..];
        while !unfilled.is_empty() && position < end {
            let frames_to_end = (end - position).div_ceil(step.max(1)) as usize;
            let (run, rest) = unfilled.split_at_mut(frames_to_end.min(unfilled.len()));
            for sample in run {
                *sample = read_at(padded, position);
                position += step;
            }
            unfilled = rest;
            if self.looping {
                position %= end;
            }
        }
        unfilled.fill(0.0);
        self.position = position;

        if start == 0 {
            for (frame, sample) in self.samples[HISTORY..][..ATTACK_FRAMES].iter_mut().enumerate() {
                *sample *= frame as f32 / ATTACK_FRAMES as f32;
            }
        }
        start < end
    }

    /// Adds the block to the speakers that stand in its direction.
    fn add_to_surround(&mut self, speakers: &mut [Channel; MOST_SPEAKERS], filters: Filters<'_>, direction: [f32; 3]) {
        let mut gains = filters.layout.pan(direction, self.current.spread);
        gains[SUBWOOFER] = filters.subwoofer_send;
        let old_gains = self.speaker_gains.replace(gains).unwrap_or(gains);
        for (index, speaker) in speakers[..filters.layout.speaker_count()].iter_mut().enumerate() {
            add_with_ramp(speaker, &self.samples[HISTORY..], old_gains[index], gains[index]);
        }
    }

    /// Adds the block to each ear: through the HRTF if it has a direction, and otherwise panned.
    fn add_to_ears(&mut self, ears: &mut [Channel], hrtf: Option<&Hrtf>, before: &VoiceParams) {
        if let Some(hrtf) = hrtf
            && let Some(direction) = self.current.direction
        {
            let filters = hrtf.filters_toward(direction, self.current.spread);
            let old_filters = self.ear_filters.replace(filters).unwrap_or(filters);
            for (side, ear) in ears.iter_mut().enumerate() {
                filters[side].add_block(&old_filters[side], &self.samples, ear);
            }
        } else {
            self.ear_filters = None;
            for (side, ear) in ears.iter_mut().enumerate() {
                add_with_ramp(ear, &self.samples[HISTORY..], before.pan[side], self.current.pan[side]);
            }
        }
    }
}

/// Multiplies a block by a gain that glides from one value to another.
fn apply_gain(block: &mut [f32], from: f32, to: f32) {
    for (frame, sample) in block.iter_mut().enumerate() {
        let share_passed = frame as f32 * (1.0 / BLOCK as f32);
        *sample *= from + (to - from) * share_passed;
    }
}

/// A low-pass filter of one pole. It takes its last value from the block before, and returns it for the next.
fn dull(block: &mut [f32], dullness: f32, mut last: f32) -> f32 {
    for sample in block {
        last = last * dullness + (*sample * (1.0 - dullness) + DENORMAL_GUARD);
        *sample = last;
    }
    last
}

/// Bends what is over the knee, so that it nears full scale and never passes it.
fn soft_clip(block: &mut [f32]) {
    let headroom = 1.0 - SOFT_CLIP_KNEE;
    for sample in block {
        let excess = sample.abs() - SOFT_CLIP_KNEE;
        if excess > 0.0 {
            *sample = (SOFT_CLIP_KNEE + headroom * libm::tanhf(excess / headroom)).copysign(*sample);
        }
    }
}
