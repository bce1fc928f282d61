//! The head-related transfer function: how a head changes a sound from each direction. For each ear that is a delay
//! and a short filter.
//!
//! `hrtf/head.wav` holds one response after another, in stereo: for each 10 degrees of elevation from
//! -40 to 90, each 5 degrees of azimuth clockwise from ahead. Each starts with its delay in samples, over 128.

use super::{BLOCK, Channel};
use sortie_sdk::{libm, prelude::*};
use std::{f32::consts::FRAC_1_SQRT_2, fmt::Display};

pub const PATH: &str = "hrtf/head.wav";
pub const TAPS: usize = 32;
/// In frames.
const LONGEST_DELAY: usize = 48;
/// How much of the block before a filter may need.
pub const HISTORY: usize = TAPS + LONGEST_DELAY;

const ELEVATIONS: usize = 14;
const DEGREES_PER_ELEVATION: f32 = 10.0;
/// Which of the elevations is level with the ears.
const LEVEL_ELEVATION: f32 = 4.0;
/// Just short of the last elevation, so that there is always one above to blend with.
const HIGHEST_ELEVATION: f32 = ELEVATIONS as f32 - 1.001;
const AZIMUTHS: usize = 72;
const DEGREES_PER_AZIMUTH: f32 = 5.0;
/// The file's samples for one direction: a delay and the taps, for each ear.
const SAMPLES_PER_DIRECTION: usize = (1 + TAPS) * 2;
/// What the file's delays are multiplied by.
const DELAY_SCALE: f32 = 128.0;

/// A filter that changes gives way to the new one over this many frames.
const CROSSFADE_FRAMES: usize = 64;
/// So many frames are worked out at once, which the compiler keeps in vector registers.
const LANES: usize = 32;

/// One ear's response to a sound from one direction.
#[derive(Clone, Copy, PartialEq)]
pub struct EarFilter {
    /// In frames.
    delay: usize,
    /// The last comes first.
    taps: [f32; TAPS],
}

/// The left ear's filter and the right ear's, for each direction in the order of the file.
pub struct Hrtf(Vec<[EarFilter; 2]>);

fn unusable(cause: impl Display) -> Error {
    Error::new(format_args!("{PATH} is not a usable head: {cause}"))
}

fn whole_frames(delay: f32) -> usize {
    (delay.round() as usize).min(LONGEST_DELAY)
}

/// The two whole numbers on either side of a value, each with its share of a blend.
fn neighbours(value: f32) -> [(usize, f32); 2] {
    [(value as usize, 1.0 - value.fract()), (value as usize + 1, value.fract())]
}

impl Hrtf {
    pub fn load(host: &Host) -> Result<Self> {
        let bytes = host.files.bytes(PATH.into())?;
        let reader = hound::WavReader::new(bytes.as_slice()).map_err(unusable)?;
        let samples: Vec<f32> = reader.into_samples().collect::<hound::Result<_>>().map_err(unusable)?;
        Self::from_samples(&samples)
    }

    fn from_samples(samples: &[f32]) -> Result<Self> {
        let is_whole = samples.len() == ELEVATIONS * AZIMUTHS * SAMPLES_PER_DIRECTION;
        if !is_whole || samples.iter().any(|sample| !sample.is_finite()) {
            return Err(unusable("it does not have one response for each direction"));
        }
        let mut directions = Vec::new();
        for response in samples.chunks(SAMPLES_PER_DIRECTION) {
            directions.push([0, 1].map(|side| EarFilter {
                delay: whole_frames(response[side] * DELAY_SCALE),
                taps: std::array::from_fn(|tap| response[2 * (TAPS - tap) + side]),
            }));
        }
        Ok(Self(directions))
    }

    /// The filters for a direction of the listener's frame, blended from the four nearest. With a
    /// `spread` of 1 the sound is all round the head, and comes through as if panned to the middle.
    pub fn filters_toward(&self, [right, down, ahead]: [f32; 3], spread: f32) -> [EarFilter; 2] {
        let degrees_round = libm::atan2f(right, ahead).to_degrees().rem_euclid(360.0);
        let degrees_up = libm::atan2f(-down, libm::hypotf(right, ahead)).to_degrees();
        let azimuth = degrees_round / DEGREES_PER_AZIMUTH;
        let elevation = (degrees_up / DEGREES_PER_ELEVATION + LEVEL_ELEVATION).clamp(0.0, HIGHEST_ELEVATION);
        [0, 1].map(|side| self.blend(side, azimuth, elevation, spread))
    }

    /// One ear's filter at a place among the file's azimuths and elevations.
    fn blend(&self, side: usize, azimuth: f32, elevation: f32, spread: f32) -> EarFilter {
        let mut delay = 0.0;
        let mut taps = [0.0; TAPS];
        taps[TAPS - 1] = spread;
        for (row, row_share) in neighbours(elevation) {
            for (column, column_share) in neighbours(azimuth) {
                let measured = &self.0[row * AZIMUTHS + column % AZIMUTHS][side];
                let weight = column_share * row_share * (1.0 - spread);
                delay += weight * measured.delay as f32;
                taps = std::array::from_fn(|tap| taps[tap] + weight * measured.taps[tap]);
            }
        }
        EarFilter { delay: whole_frames(delay), taps: taps.map(|tap| tap * FRAC_1_SQRT_2) }
    }
}

impl EarFilter {
    /// Filters [`LANES`] frames of a block, from `first` on.
    #[inline]
    fn convolve(&self, input: &[f32; HISTORY + BLOCK], first: usize) -> [f32; LANES] {
        let oldest = HISTORY + first + 1 - TAPS - self.delay;
        let heard = &input[oldest..][..TAPS + LANES - 1];
        let mut sums = [0.0; LANES];
        for (tap, samples) in self.taps.iter().zip(heard.windows(LANES)) {
            for lane in 0..LANES {
                sums[lane] += tap * samples[lane];
            }
        }
        sums
    }

    /// Adds a block as this ear hears it, having heard the block before through the filter `before`.
    pub fn add_block(&self, before: &Self, input: &[f32; HISTORY + BLOCK], ear: &mut Channel) {
        let (chunks, _) = ear.as_chunks_mut::<LANES>();
        for (index, sums) in chunks.iter_mut().enumerate() {
            let first = index * LANES;
            let mut heard = self.convolve(input, first);
            if first < CROSSFADE_FRAMES && before != self {
                let old = before.convolve(input, first);
                heard = std::array::from_fn(|lane| {
                    old[lane] + (heard[lane] - old[lane]) * (first + lane) as f32 / CROSSFADE_FRAMES as f32
                });
            }
            *sums = std::array::from_fn(|lane| sums[lane] + heard[lane]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_finds_its_response_where_the_manual_puts_it() {
        // Level with the ears is the fifth ring, and straight to the right is 18 steps of 5 degrees round it.
        let mut samples = vec![0.0; 14 * 72 * 66];
        let response = (4 * 72 + 18) * 66;
        samples[response] = 30.0 / 128.0;
        samples[response + 3] = 1.0;

        let [left, right] = Hrtf::from_samples(&samples).unwrap().filters_toward([1.0, 0.0, 0.0], 0.0);
        assert_eq!([left.delay, right.delay], [30, 0]);
        assert!((right.taps[TAPS - 1] - FRAC_1_SQRT_2).abs() < 1e-4);
        assert_eq!(left.taps, [0.0; TAPS]);
    }

    #[test]
    fn a_file_of_another_length_is_refused() {
        assert!(Hrtf::from_samples(&vec![0.0; 14 * 72 * 66 - 1]).is_err());
    }
}
