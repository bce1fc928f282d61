//! Turns a measured head, in a SOFA file, into the table that the sound plugin reads: `docs/sound.md`.
//!
//! Each response is divided by the mean of all, which takes out the loudspeaker and the ear canal. It is then
//! split into a delay and the shortest filter with that spectrum.

use anyhow::{Context, Result, ensure};
use rustfft::{FftPlanner, num_complex::Complex32};
use std::{path::Path, process::Command};

const RATE: f32 = 48_000.0;
const TAPS: usize = 32;
const SIZE: usize = 512;
/// Below and above these frequencies the measurements are mostly noise, so the spectrum is held level.
const TRUSTED: [f32; 2] = [350.0, 16_000.0];

fn transformed(values: impl IntoIterator<Item = Complex32>, is_inverse: bool) -> Vec<Complex32> {
    let mut values = values.into_iter().collect::<Vec<_>>();
    let mut planner = FftPlanner::new();
    values.resize(SIZE, Complex32::ZERO);
    if is_inverse { planner.plan_fft_inverse(SIZE) } else { planner.plan_fft_forward(SIZE) }.process(&mut values);
    values.into_iter().map(|value| if is_inverse { value / SIZE as f32 } else { value }).collect()
}

/// One ear, from one direction.
struct EarResponse {
    /// In samples.
    onset: f32,
    magnitudes: Vec<f32>,
}

impl EarResponse {
    fn new(response: &[f32], other: &[f32], rate: f32) -> Self {
        let spectrum = transformed(response.iter().map(Into::into), false);
        // The far ear's delay is the one at which it is most like the near ear.
        let overlap = |lag: i16| {
            (0..SIZE / 2)
                .filter_map(|at| Some(response[at] * other[at.checked_add_signed((-lag).into())?]))
                .sum::<f32>()
        };
        let lag = (-32..=32).max_by(|&one, &another| overlap(one).total_cmp(&overlap(another))).unwrap_or_default();
        let onset = f32::from(lag.max(0)) * RATE / rate;
        let magnitude = |bin: usize| {
            let hertz = (bin.min(SIZE - bin) as f32 * RATE / SIZE as f32).clamp(TRUSTED[0], TRUSTED[1]);
            let near = &spectrum[(hertz / rate * SIZE as f32).round() as usize - 2..][..5];
            (near.iter().map(Complex32::norm_sqr).sum::<f32>() / 5.0).sqrt()
        };
        Self { onset, magnitudes: (0..SIZE).map(magnitude).collect() }
    }
}

/// The minimum-phase filter with these logarithms of magnitude, by way of its cepstrum.
fn shortest(logarithms: impl Iterator<Item = f32>) -> Vec<f32> {
    let cepstrum = transformed(logarithms.map(Into::into), true).into_iter().take(SIZE / 2).enumerate();
    let folded = transformed(cepstrum.map(|(at, value)| if at == 0 { value } else { 2.0 * value }), false);
    let taps = transformed(folded.into_iter().map(Complex32::exp), true).into_iter().take(TAPS).enumerate();
    taps.map(|(at, tap)| tap.re * ((TAPS - at) as f32 / 10.0).min(1.0)).collect()
}

/// The file must have a ring of measurements for each 10 degrees of elevation from -40 to 90.
pub fn table(sofa: &Path) -> Result<Vec<u8>> {
    let json = Command::new("mysofa2json").arg(sofa).output().context("cannot run mysofa2json, of libmysofa-utils")?;
    let json: serde_json::Value = serde_json::from_slice(&json.stdout).context("mysofa2json cannot read that file")?;
    let numbers = |name: &str| serde_json::from_value::<Vec<f32>>(json["Variables"][name]["Values"].clone());
    let places = numbers("SourcePosition")?;
    let responses = numbers("Data.IR")?;
    let rate = numbers("Data.SamplingRate")?[0];
    let pairs = responses.chunks(responses.len() / (places.len() / 3)).map(|pair| pair.split_at(pair.len() / 2));
    let ears: Vec<EarResponse> = pairs
        .flat_map(|(left, right)| [EarResponse::new(left, right, rate), EarResponse::new(right, left, rate)])
        .collect();
    let power = |bin: usize| ears.iter().map(|ear| ear.magnitudes[bin].powi(2)).sum::<f32>() / ears.len() as f32;
    let mean: Vec<f32> = (0..SIZE).map(|bin| power(bin).sqrt()).collect();

    let mut bytes = std::io::Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE as u32,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for (elevation, azimuth) in
        (-4..=9_i16).flat_map(|up| (0..72_i16).map(move |around| (f32::from(10 * up), f32::from(5 * around))))
    {
        // SOFA's azimuth runs anticlockwise.
        let gap = |place: &[f32]| ((place[0] + azimuth + 180.0).rem_euclid(360.0) - 180.0).abs();
        let ring = places.chunks(3).zip(ears.chunks(2)).filter(|(place, _)| (place[1] - elevation).abs() < 1.0);
        let mut nearest: Vec<(f32, &[EarResponse])> =
            ring.map(|(place, pair)| (1.0 / (gap(place) + 1e-3), pair)).collect();
        ensure!(!nearest.is_empty(), "it has no measurement at an elevation of {elevation}");
        nearest.sort_by(|one, other| other.0.total_cmp(&one.0));
        nearest.truncate(2);
        let total: f32 = nearest.iter().map(|(weight, _)| weight).sum();
        let [left, right] = [0, 1].map(|side| {
            let blend = |of: &dyn Fn(&EarResponse) -> f32| {
                nearest.iter().map(|(weight, pair)| weight * of(&pair[side])).sum::<f32>() / total
            };
            let taps = shortest((0..SIZE).map(|bin| blend(&|ear| (ear.magnitudes[bin] / mean[bin]).max(0.02).ln())));
            [vec![blend(&|ear| ear.onset) / 128.0], taps].concat()
        });
        for sample in left.into_iter().zip(right).flat_map(<[f32; 2]>::from) {
            writer.write_sample(sample)?;
        }
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
