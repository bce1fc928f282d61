//! Reads a sound at any speed.

use sortie_sdk::libm;
use std::f64::consts::PI;

/// A sinc filter's length. A sound is padded with this much before and after, so that a read never runs off an end.
pub const TAPS: usize = 24;
/// There is a filter for each of this many places between two samples.
const PHASES: usize = 512;
/// The share of the highest frequency that is kept.
const BANDWIDTH: f64 = 0.9;
/// So many taps are worked out at once, which the compiler keeps in a vector register.
const LANES: usize = 4;
/// A position counts whole samples in its high half, and the way to the next in its low half.
pub const ONE_SAMPLE: u64 = 1 << 32;
/// A fraction is shortened by this many bits, to the 24 that an `f32` holds.
const SPARE_BITS: u32 = 8;

/// A windowed sinc filter for each phase.
pub struct Sinc(Vec<[f32; TAPS]>);

/// The Blackman window, at an angle from its middle of up to half a turn each way.
fn blackman(angle: f64) -> f64 {
    0.42 + 0.5 * libm::cos(angle) + 0.08 * libm::cos(2.0 * angle)
}

fn filter(phase: usize) -> [f32; TAPS] {
    // The middle of the phase, so that no tap is at a time of zero.
    let fraction = (phase as f64 + 0.5) / PHASES as f64;
    let taps: [f64; TAPS] = std::array::from_fn(|tap| {
        let time = tap as f64 - (TAPS / 2 - 1) as f64 - fraction;
        libm::sin(PI * BANDWIDTH * time) / time * blackman(2.0 * PI * time / TAPS as f64)
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum) as f32)
}

impl Sinc {
    pub fn new() -> Self {
        Self((0..PHASES).map(filter).collect())
    }

    /// The value at a position of a padded sound.
    #[inline]
    pub fn read(&self, padded: &[f32], position: u64) -> f32 {
        let first = (position / ONE_SAMPLE) as usize + TAPS / 2 + 1;
        let phase = ((position % ONE_SAMPLE) * PHASES as u64 / ONE_SAMPLE) as usize;
        let (samples, _) = padded[first..][..TAPS].as_chunks::<LANES>();
        let (taps, _) = self.0[phase].as_chunks::<LANES>();

        let mut sums = [0.0; LANES];
        for (samples, taps) in samples.iter().zip(taps) {
            sums = std::array::from_fn(|lane| sums[lane] + samples[lane] * taps[lane]);
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

/// The value at a position of a padded sound, along the straight line between two samples.
#[inline]
pub fn linear(padded: &[f32], position: u64) -> f32 {
    let pair = &padded[(position / ONE_SAMPLE) as usize + TAPS..][..2];
    let fraction = (position as u32 >> SPARE_BITS) as f32;
    pair[0] + (pair[1] - pair[0]) * fraction / (ONE_SAMPLE >> SPARE_BITS) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_filters_find_the_point_between_two_samples_of_a_ramp() {
        // Each sample is its own number, and the padding goes on in the same line.
        let ramp: Vec<f32> = (0..100).map(|index| index as f32 - TAPS as f32).collect();
        let position = 10 * ONE_SAMPLE + ONE_SAMPLE / 4;
        assert_eq!(linear(&ramp, position), 10.25);
        assert!((Sinc::new().read(&ramp, position) - 10.25).abs() < 0.005);
    }
}
