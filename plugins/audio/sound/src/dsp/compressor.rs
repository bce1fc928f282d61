//! Turns loud passages down.

use super::{BLOCK, Channel, DENORMAL_GUARD, RATE};
use sortie_sdk::libm;

/// Above this level, a rise of `RATIO` decibels comes out as a rise of one.
const THRESHOLD_DB: f32 = -18.0;
const RATIO: f32 = 2.0;
/// The width of the bend round the threshold.
const KNEE_DB: f32 = 6.0;
/// How fast it turns the sound down, and up again.
const ATTACK_SECONDS: f32 = 0.01;
const RELEASE_SECONDS: f32 = 0.2;
/// What is added to everything, for what is taken off.
const MAKE_UP_DB: f32 = 2.0;
/// It works out its gain once in this many frames.
const STRIDE: usize = 16;
/// Silence counts as this level, which has a logarithm.
const QUIETEST: f32 = 1e-6;

pub struct Compressor {
    /// How much it is taking off.
    cut_db: f32,
    /// The gain at the end of the last stride.
    gain: f32,
}

/// How much should be taken off a sound with this peak.
fn wanted_cut_db(peak: f32) -> f32 {
    let over = 20.0 * libm::log10f(peak) - THRESHOLD_DB;
    let within_knee = (over + KNEE_DB / 2.0).clamp(0.0, KNEE_DB);
    let past_knee = (over - KNEE_DB / 2.0).max(0.0);
    (1.0 - 1.0 / RATIO) * (within_knee * within_knee / (2.0 * KNEE_DB) + past_knee)
}

impl Compressor {
    pub fn new() -> Self {
        Self { cut_db: 0.0, gain: 1.0 }
    }

    pub fn process(&mut self, speakers: &mut [Channel]) {
        for first in (0..BLOCK).step_by(STRIDE) {
            let stride = first..first + STRIDE;
            let samples = speakers.iter().flat_map(|speaker| &speaker[stride.clone()]);
            let peak = samples.fold(QUIETEST, |peak, sample| peak.max(sample.abs()));

            let old_gain = self.gain;
            self.follow(peak);
            for speaker in speakers.iter_mut() {
                for (frame, sample) in speaker[stride.clone()].iter_mut().enumerate() {
                    *sample *= old_gain + (self.gain - old_gain) * frame as f32 / STRIDE as f32;
                }
            }
        }
    }

    /// Moves the gain one stride's way toward what a peak calls for.
    fn follow(&mut self, peak: f32) {
        let wanted = wanted_cut_db(peak);
        let seconds = if wanted > self.cut_db { ATTACK_SECONDS } else { RELEASE_SECONDS };
        self.cut_db += (wanted - self.cut_db) * STRIDE as f32 / RATE as f32 / seconds + DENORMAL_GUARD;
        self.gain = libm::exp10f((MAKE_UP_DB - self.cut_db) / 20.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_cut_below_the_knee_and_half_of_the_excess_above_it() {
        // 0.01 is -40 dB, and 1 is 18 dB over the threshold.
        assert_eq!(wanted_cut_db(0.01), 0.0);
        assert_eq!(wanted_cut_db(1.0), 9.0);
    }
}
