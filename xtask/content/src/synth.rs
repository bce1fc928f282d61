//! A track that sounds are built up on, layer by layer.

use anyhow::Result;
use fundsp::prelude32::*;
use std::num::NonZero;

pub const RATE: u32 = 44_100;

/// Mono samples.
pub struct Track(pub Vec<f32>);

/// Rises over `attack` seconds, and falls to nothing over the last `release` of `length`.
pub fn swell(time: f32, attack: f32, release: f32, length: f32) -> f32 {
    (time / attack).min((length - time) / release).clamp(0.0, 1.0)
}

impl Track {
    pub fn new(seconds: f32) -> Self {
        Self(vec![0.0; (seconds * RATE as f32) as usize])
    }

    /// Adds a generator's sound from `start` to the end.
    pub fn layer(mut self, start: f32, gain: f32, mut unit: impl AudioUnit) -> Self {
        unit.set_sample_rate(RATE.into());
        for sample in self.0.iter_mut().skip((start * RATE as f32) as usize) {
            *sample += gain * unit.get_mono();
        }
        self
    }

    /// Heavy metal meeting metal: a thump, a crack, and the ring of a plate.
    pub fn clang(self, start: f32, pitch: f32, gain: f32) -> Self {
        let thump = (lfo(|time| 42.0 + 70.0 * exp(-time * 28.0)) >> sine()) * envelope(|time| exp(-time * 8.0));
        let crack = (noise() >> bandpass_hz(pitch * 7.0, 0.8)) * envelope(|time| exp(-time * 55.0));
        let struck = self.layer(start, gain, thump).layer(start, 0.9 * gain, crack);
        [1.0, 1.59, 2.14, 2.92, 4.06, 5.4].into_iter().fold(struck, |track, mode: f32| {
            track.layer(
                start,
                0.3 * gain / mode,
                sine_hz(pitch * mode) * envelope(move |time| exp(-time * (4.0 + 2.2 * mode))),
            )
        })
    }

    /// A geared motor that glides between two pitches.
    pub fn motor(self, start: f32, length: f32, [from, to]: [f32; 2], gain: f32) -> Self {
        let pitch = move |ratio: f32| {
            lfo(move |time| ratio * lerp(from, to, (time / length).min(1.0)) * (1.0 - 0.4 * exp(-time * 7.0)))
        };
        let level = || envelope(move |time| swell(time, 0.12, 0.2, length) * (1.0 + 0.15 * sin_hz(13.0, time)));
        self.layer(start, 0.5 * gain, (pitch(1.0) >> saw() >> lowpass_hz(620.0, 1.6)) * level())
            .layer(start, 0.07 * gain, (pitch(7.03) >> saw() >> lowpass_hz(2200.0, 0.7)) * level())
            .layer(start, 1.3 * gain, (pink() >> lowpass_hz(260.0, 0.9)) * level())
    }

    /// Gas let out of a valve.
    pub fn hiss(self, start: f32, length: f32, gain: f32) -> Self {
        let level = envelope(move |time| swell(time, 0.03, 0.8 * length, length).powi(2));
        self.layer(
            start,
            gain,
            ((noise() | lfo(move |time| 4600.0 - 1900.0 * (time / length).min(1.0))) >> bandpass_q(0.9)) * level,
        )
    }

    /// Adds the echoes of a large steel room.
    pub fn in_a_hall(mut self, wet: f32) -> Self {
        let mut hall = reverb_stereo(22.0, 1.7, 0.6);
        hall.set_sample_rate(RATE.into());
        for sample in &mut self.0 {
            *sample += wet * hall.filter_stereo(*sample, *sample).0;
        }
        self
    }

    pub fn scaled_to(mut self, peak: f32) -> Self {
        let loudest = self.0.iter().fold(1e-9, |loudest: f32, sample| loudest.max(sample.abs()));
        for sample in &mut self.0 {
            *sample *= peak / loudest;
        }
        self
    }

    /// Scales it to a peak, and fades its very end.
    pub fn peaking(mut self, peak: f32) -> Self {
        for (sample, from_end) in self.0.iter_mut().rev().zip(0..2000_u16) {
            *sample *= f32::from(from_end) / 2000.0;
        }
        self.scaled_to(peak)
    }

    /// Folds its last second over its first, so that it can repeat without a click.
    pub fn looped(mut self, peak: f32) -> Self {
        let tail = self.0.split_off(self.0.len() - RATE as usize);
        for (index, (head, tail)) in self.0.iter_mut().zip(tail).enumerate() {
            let share = index as f32 / RATE as f32;
            *head = *head * share.sqrt() + tail * (1.0 - share).sqrt();
        }
        self.scaled_to(peak)
    }

    /// A wave whose pitch falls or rises fast from one to another, as it dies away.
    pub fn zap(self, start: f32, [from, to]: [f32; 2], [glide, decay]: [f32; 2], grit: f32, gain: f32) -> Self {
        let pitch = || lfo(move |time| to + (from - to) * exp(-time * glide));
        let wave = (pitch() >> sine()) * (1.0 - grit) + ((pitch() * 1.007) >> saw() >> lowpass_hz(5200.0, 0.7)) * grit;
        self.layer(start, gain, wave * lfo(move |time| (time / 0.002).min(1.0) * exp(-time * decay)))
    }

    /// Noise that dulls from one pitch to another, as it dies away.
    pub fn blast(self, start: f32, [from, to]: [f32; 2], [glide, decay]: [f32; 2], gain: f32) -> Self {
        let dulled = (noise() | lfo(move |time| to + (from - to) * exp(-time * glide))) >> lowpass_q(0.9);
        self.layer(start, gain, dulled * envelope(move |time| exp(-time * decay)))
    }

    /// Tones one after another, each of this length.
    pub fn pips(self, pitches: &[f32], length: f32) -> Self {
        (0_u8..).zip(pitches).fold(self, |track, (index, &pitch)| {
            let level = lfo(move |time| swell(time, 0.004, 0.4 * length, 0.92 * length));
            track.layer(
                f32::from(index) * length,
                1.0,
                (sine_hz(pitch) + sine_hz(2.0 * pitch) * 0.16 + sine_hz(3.0 * pitch) * 0.1) * level,
            )
        })
    }

    /// Rounds off its peaks, which makes it denser.
    pub fn driven(self, drive: f32) -> Self {
        Self(self.scaled_to(drive).0.into_iter().map(f32::tanh).collect())
    }

    pub fn ogg(&self, rate: u32) -> Result<Vec<u8>> {
        ogg(&[&self.0], rate)
    }
}

pub fn ogg(channels: &[&[f32]], rate: u32) -> Result<Vec<u8>> {
    ogg_of_quality(channels, rate, 0.5)
}

/// Vorbis's quality goes from -0.2 to 1.
pub fn ogg_of_quality(channels: &[&[f32]], rate: u32, target_quality: f32) -> Result<Vec<u8>> {
    let rate = NonZero::try_from(rate)?;
    let count = NonZero::try_from(channels.len() as u8)?;
    let mut encoder = vorbis_rs::VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
        .bitrate_management_strategy(vorbis_rs::VorbisBitrateManagementStrategy::QualityVbr { target_quality })
        .build()?;
    for first in (0..channels[0].len()).step_by(4096) {
        let block: Vec<&[f32]> = channels.iter().map(|all| &all[first..Ord::min(first + 4096, all.len())]).collect();
        encoder.encode_audio_block(block)?;
    }
    Ok(encoder.finish()?)
}
