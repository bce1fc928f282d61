//! The music: two arrangements of one 32-bar piece in D minor, which play in step and loop.

use crate::synth::{self, swell};
use anyhow::Result;
use fundsp::prelude32::*;

const RATE: u32 = 32_000;
/// Seconds, at 120 beats a minute.
const BEAT: f32 = 0.5;
const BEATS: f32 = 128.0;

/// Each lasts eight beats: its root as a MIDI note, and its third in semitones.
const CHORDS: [(i32, i32); 16] = [
    (50, 3),
    (46, 4),
    (53, 4),
    (48, 4),
    (50, 3),
    (46, 4),
    (43, 3),
    (45, 4),
    (46, 4),
    (53, 4),
    (43, 3),
    (50, 3),
    (46, 4),
    (48, 4),
    (50, 3),
    (45, 4),
];

/// Each chord's share of the tune, as notes and their beats.
const TUNE: [&[(i32, f32)]; 16] = [
    &[(62, 3.0), (69, 1.0), (69, 4.0)],
    &[(70, 1.5), (69, 0.5), (67, 2.0), (65, 4.0)],
    &[(65, 3.0), (72, 1.0), (69, 4.0)],
    &[(67, 2.0), (65, 1.0), (64, 1.0), (67, 4.0)],
    &[(62, 3.0), (69, 1.0), (74, 4.0)],
    &[(74, 1.5), (72, 0.5), (70, 2.0), (65, 4.0)],
    &[(67, 2.0), (70, 2.0), (74, 3.0), (70, 1.0)],
    &[(69, 4.0), (73, 4.0)],
    &[(74, 3.0), (77, 1.0), (77, 4.0)],
    &[(77, 1.5), (76, 0.5), (72, 2.0), (69, 4.0)],
    &[(70, 3.0), (74, 1.0), (79, 3.0), (77, 1.0)],
    &[(77, 2.0), (76, 2.0), (74, 4.0)],
    &[(74, 3.0), (70, 1.0), (77, 4.0)],
    &[(76, 3.0), (72, 1.0), (79, 4.0)],
    &[(81, 4.0), (77, 2.0), (74, 2.0)],
    &[(76, 4.0), (73, 2.0), (69, 2.0)],
];

pub type Arranger = fn() -> Score;
pub const ALL: [(&str, Arranger); 2] = [("calm.ogg", calm), ("combat.ogg", combat)];

/// A piece that is being played. What runs past the end comes round to the start.
pub struct Score {
    left: Vec<f32>,
    right: Vec<f32>,
    /// What of the left goes to the hall.
    wet_left: Vec<f32>,
    /// What of the right goes to the hall.
    wet_right: Vec<f32>,
}

/// Where one note stands in the mix.
struct Mix {
    gain: f32,
    /// From -1 on the left to 1 on the right.
    pan: f32,
    /// The share that goes to the hall.
    hall: f32,
}

fn hertz(note: i32) -> f32 {
    midi_hz(note as f32)
}

impl Score {
    fn new() -> Self {
        let silence = || vec![0.0; (BEATS * BEAT) as usize * RATE as usize];
        Self { left: silence(), right: silence(), wet_left: silence(), wet_right: silence() }
    }

    fn play(&mut self, beat: f32, seconds: f32, Mix { gain, pan, hall }: Mix, mut unit: impl AudioUnit) {
        unit.set_sample_rate(RATE.into());
        let [left, right] = [1.0 - pan, 1.0 + pan].map(|share| gain * (share / 2.0).sqrt());
        let first = (beat * BEAT * RATE as f32) as usize;
        let count = (seconds * RATE as f32) as usize;
        for at in 0..count {
            let sample = unit.get_mono() * ((count - at) as f32 / 300.0).min(1.0);
            let index = (first + at) % self.left.len();
            self.left[index] += left * sample;
            self.right[index] += right * sample;
            self.wet_left[index] += left * hall * sample;
            self.wet_right[index] += right * hall * sample;
        }
    }

    /// A section of bowed strings.
    fn strings(&mut self, beat: f32, beats: f32, note: i32, gain: f32, brightness: f32) {
        let seconds = beats * BEAT + 1.2;
        for (detune, pan) in [(-0.005, -0.8), (0.0007, 0.0), (0.0046, 0.8)] {
            let pitch = lfo(move |time| hertz(note) * (1.0 + detune + 0.002 * sin_hz(4.6 + pan, time)));
            let bow = envelope(move |time| smooth3(swell(time, 1.0, 1.4, seconds)));
            self.play(
                beat,
                seconds,
                Mix { gain, pan, hall: 0.9 },
                (pitch >> saw() >> lowpass_hz(brightness, 0.6)) * bow,
            );
        }
    }

    /// Horns, which brighten as they are blown.
    fn horns(&mut self, beat: f32, beats: f32, note: i32, gain: f32) {
        let seconds = beats * BEAT + 0.12;
        for (detune, pan) in [(-0.002, -0.3), (0.0025, 0.3)] {
            let pitch = lfo(move |time| {
                hertz(note) * (1.0 + detune - 0.02 * exp(-time * 35.0) + 0.003 * time.min(1.0) * sin_hz(5.2, time))
            });
            let bell = lfo(move |time| hertz(note) * (1.2 + 3.2 * swell(time, 0.11, 0.5 * seconds, 1.2 * seconds)));
            self.play(
                beat,
                seconds,
                Mix { gain, pan, hall: 0.8 },
                (((pitch >> saw()) | bell) >> lowpass_q(0.9)) * envelope(move |time| swell(time, 0.05, 0.16, seconds)),
            );
        }
    }

    fn pluck(&mut self, beat: f32, note: i32, [gain, pan]: [f32; 2], decay: f32) {
        let tone = lfo(move |time| hertz(note) * (1.5 + 7.0 * exp(-time * 2.0 * decay)));
        let string = ((saw_hz(hertz(note)) + saw_hz(hertz(note) * 1.004)) | tone) >> lowpass_q(1.0);
        self.play(
            beat,
            5.0 / decay,
            Mix { gain, pan, hall: 0.35 },
            string * lfo(move |time| (time / 0.005).min(1.0) * exp(-time * decay)),
        );
    }

    fn bell(&mut self, beat: f32, note: i32, gain: f32) {
        for (partial, share, decay) in [(1.0, 1.0, 1.1), (2.0, 0.3, 2.2), (4.01, 0.08, 5.0)] {
            let struck = lfo(move |time| (time / 0.006).min(1.0) * exp(-time * decay));
            self.play(
                beat,
                5.0 / decay,
                Mix { gain: gain * share, pan: 0.2, hall: 1.3 },
                sine_hz(hertz(note) * partial) * struck,
            );
        }
    }

    fn drum(&mut self, beat: f32, pitch: f32, [gain, pan]: [f32; 2]) {
        let skin =
            (lfo(move |time| pitch * (1.0 + 1.2 * exp(-time * 32.0))) >> sine()) * envelope(|time| exp(-time * 8.0));
        let stick = (noise() >> lowpass_hz(14.0 * pitch, 0.8)) * envelope(|time| exp(-time * 35.0));
        self.play(beat, 0.7, Mix { gain, pan, hall: 0.3 }, skin + stick * 1.4);
    }

    /// A snare, a hi-hat or a cymbal.
    fn rattle(&mut self, beat: f32, [pitch, decay]: [f32; 2], [gain, pan]: [f32; 2]) {
        self.play(
            beat,
            5.0 / decay,
            Mix { gain, pan, hall: 0.5 },
            (noise() >> bandpass_hz(pitch, 0.6)) * envelope(move |time| exp(-time * decay)),
        );
    }

    fn tune(&mut self, chords: std::ops::Range<usize>, mut play: impl FnMut(&mut Self, f32, f32, i32)) {
        let mut beat = 8.0 * chords.start as f32;
        for &(note, beats) in TUNE[chords].iter().copied().flatten() {
            play(self, beat, beats, note);
            beat += beats;
        }
    }

    pub fn ogg(self) -> Result<Vec<u8>> {
        let Self { mut left, mut right, wet_left, wet_right } = self;
        let mut hall = reverb_stereo(28.0, 3.2, 0.55);
        hall.set_sample_rate(RATE.into());
        // The hall hears the end first, so that its echo is there at the start.
        let length = left.len();
        for at in length - 6 * RATE as usize..2 * length {
            let (echo_left, echo_right) = hall.filter_stereo(wet_left[at % length], wet_right[at % length]);
            if let Some(at) = at.checked_sub(length) {
                left[at] += 0.6 * echo_left;
                right[at] += 0.6 * echo_right;
            }
        }
        for sample in left.iter_mut().chain(&mut right) {
            *sample = 0.92 * (1.8 * *sample).tanh();
        }
        synth::ogg(&[&left, &right], RATE)
    }
}

fn chords() -> impl Iterator<Item = (usize, f32, i32, i32)> {
    CHORDS.into_iter().enumerate().map(|(index, (root, third))| (index, 8.0 * index as f32, root, third))
}

fn calm() -> Score {
    let mut score = Score::new();
    for (index, beat, root, third) in chords() {
        score.strings(beat, 8.0, root - 12, 0.085, 260.0);
        for step in [0, 7, 12 + third] {
            score.strings(beat, 8.0, root + step, 0.045, if index < 8 { 800.0 } else { 1200.0 });
        }
        for (half, step) in (0_u8..).zip([12, 19, 24, 19, 12 + third, 19, 26, 19].repeat(2)).filter(|_| index >= 2) {
            score.pluck(
                beat + f32::from(half) / 2.0,
                root + step,
                [0.022, if half % 2 == 0 { -0.6 } else { 0.6 }],
                6.0,
            );
        }
    }
    score.tune(0..16, |score, beat, _, note| score.bell(beat, note, 0.085));
    score.tune(8..16, |score, beat, beats, note| score.horns(beat, beats, note - 12, 0.035));
    score
}

fn combat() -> Score {
    let mut score = Score::new();
    for (index, beat, root, third) in chords() {
        score.strings(beat, 8.0, root - 12, 0.07, 420.0);
        for step in [7, 12, 12 + third] {
            score.strings(beat, 8.0, root + step, 0.03, 2100.0);
        }
        for step in 0..32_u8 {
            // The accents fall three, three and two apart.
            let at = beat + f32::from(step) / 4.0;
            let is_accent = step % 8 % 3 == 0;
            score.pluck(
                at,
                root + [12, 0, 0, 7, 0, 0, third, 7][usize::from(step % 8)],
                [if is_accent { 0.1 } else { 0.06 }, -0.4],
                15.0,
            );
            score.rattle(at, [8500.0, 55.0], [if step % 2 == 0 { 0.05 } else { 0.025 }, 0.5]);
            match step % 16 {
                0 | 3 | 6 | 10 => {
                    score.drum(at, 52.0, [0.34, 0.0]);
                    score.pluck(at, root - 12, [0.13, 0.0], 7.0);
                }
                4 | 12 => score.rattle(at, [1900.0, 17.0], [0.3, 0.1]),
                8 | 14 => score.drum(at, 98.0, [0.17, 0.5]),
                _ => {}
            }
            if index % 4 == 3 && step >= 24 {
                score.drum(at, 150.0 - 8.0 * f32::from(step - 24), [0.16, f32::from(step - 24) / 5.0 - 0.7]);
            }
        }
        if index % 4 == 0 {
            score.rattle(beat, [6000.0, 1.8], [0.13, -0.3]);
        }
    }
    score.tune(0..16, |score, beat, beats, note| score.horns(beat, beats, note - 12, 0.1));
    score.tune(4..16, |score, beat, beats, note| score.horns(beat, beats, note, 0.06));
    score
}
