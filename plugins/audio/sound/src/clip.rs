//! A sound's file, and the samples that it is decoded into.

use crate::dsp::resample::TAPS;
use rodio::{Decoder, Source};
use sortie_sdk::{abi::call::catch, prelude::*};
use std::{fmt::Display, io::Cursor};

/// A longer sound is refused.
const LONGEST_SECONDS: usize = 600;
/// A file that claims a higher rate may hold no more samples than one at this rate.
const HIGHEST_RATE: u32 = 192_000;

sortie_sdk::settings! {
    pub struct SoundFile in "sound" {
        /// Its share of the effects volume.
        #[setting(default = 1.0, range = 0.0..=4.0)]
        volume: f64,
        /// Within this distance it is at its loudest. Beyond, it falls as 1 over the distance.
        #[setting(default = 5000.0, range = 1.0..=1e9)]
        near: f64,
        /// Beyond this distance it is not played.
        #[setting(default = 60_000.0, range = 1.0..=1e9)]
        far: f64,
        /// The inner and outer angles of a cone round its ship's nose, in degrees, and the volume outside, of 127.
        #[setting(default = Vector::new(360.0, 360.0, 127.0), range = 0.0..=360.0)]
        cone: Vector,
        /// The share by which chance moves its pitch, each way.
        #[setting(default = 0.0, range = 0.0..=0.9)]
        varies: f64,
        /// In the cockpit, with no voice free, it takes that of a sound that ranks below it.
        #[setting(default = 0)]
        priority: u32,
    }
}

/// What a sound is decoded for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Playback {
    /// It is mixed down to mono, and played once.
    Once,
    /// It is mixed down to mono, and goes round and round.
    Loop,
    /// It keeps its two channels if it has them, and goes round and round.
    StereoLoop,
}

pub struct Clip {
    /// Each has [`TAPS`] samples more before it, and one more than that after it.
    channels: Vec<Vec<f32>>,
    /// Samples in a second.
    pub rate: f64,
    pub file: SoundFile,
}

/// Gives the resampler something to read beyond each end: a loop's own other end, and otherwise silence.
fn pad(samples: &[f32], playback: Playback) -> Vec<f32> {
    let beyond = |index: isize| match playback {
        Playback::Once => 0.0,
        Playback::Loop | Playback::StereoLoop => samples[index.rem_euclid(samples.len() as isize) as usize],
    };
    let taps = TAPS as isize;
    let mut padded: Vec<f32> = (-taps..0).map(beyond).collect();
    padded.reserve_exact(samples.len() + TAPS + 1);
    padded.extend_from_slice(samples);
    padded.extend((0..=taps).map(beyond));
    padded
}

impl Clip {
    /// The channels are of one length, and not empty.
    pub fn new(channels: &[Vec<f32>], rate: f64, playback: Playback, file: SoundFile) -> Self {
        Self { channels: channels.iter().map(|samples| pad(samples, playback)).collect(), rate, file }
    }

    /// One channel with its padding. A mono clip gives the same for either side.
    pub fn padded(&self, channel: usize) -> &[f32] {
        &self.channels[channel.min(self.channels.len() - 1)]
    }

    /// How many samples a channel has, without its padding.
    pub fn length(&self) -> usize {
        self.channels[0].len() - 2 * TAPS - 1
    }
}

/// A sound's file as it was read, which any thread can decode.
pub struct EncodedClip {
    path: String,
    bytes: Vec<u8>,
    file: SoundFile,
}

/// A file's samples, one frame after another.
struct Interleaved {
    samples: Vec<f32>,
    channel_count: usize,
    rate: u32,
}

fn unusable(path: &str, cause: impl Display) -> Error {
    Error::new(format_args!("{path} is not a usable sound: {cause}")).help("save it as Ogg Vorbis or WAV.")
}

impl Interleaved {
    fn decode(path: &str, bytes: Vec<u8>) -> Result<Self> {
        let decoder = Decoder::new(Cursor::new(bytes)).map_err(|cause| unusable(path, cause))?;
        let channel_count = usize::from(decoder.channels().get());
        let rate = decoder.sample_rate().get();

        let most_samples = LONGEST_SECONDS * channel_count * rate.min(HIGHEST_RATE) as usize;
        let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        let samples: Vec<f32> = decoder.take(most_samples + 1).map(finite).collect();
        if samples.len() > most_samples {
            return Err(unusable(path, format_args!("it lasts over {LONGEST_SECONDS} seconds")).help("shorten it."));
        }
        if samples.len() < channel_count {
            return Err(unusable(path, "it is empty"));
        }
        Ok(Self { samples, channel_count, rate })
    }

    fn channel(&self, index: usize) -> Vec<f32> {
        self.samples.chunks_exact(self.channel_count).map(|frame| frame[index]).collect()
    }

    fn mixed_down(&self) -> Vec<f32> {
        let mean = |frame: &[f32]| frame.iter().sum::<f32>() / self.channel_count as f32;
        self.samples.chunks_exact(self.channel_count).map(mean).collect()
    }
}

impl EncodedClip {
    /// Reads the sound at a path that has no ending yet.
    pub fn read(host: &Host, stem: &str) -> Result<Self> {
        let mut path = format!("{stem}.wav");
        if !host.files.exists(path.as_str().into())? {
            path = format!("{stem}.ogg");
        }
        let keys_path = format!("{stem}.toml");
        let file = if host.files.exists(keys_path.as_str().into())? {
            host.document(&keys_path, "sound")?
        } else {
            SoundFile::read(&Node::default())?
        };
        let bytes = host.files.bytes(path.as_str().into())?.into_vec();
        Ok(Self { path, bytes, file })
    }

    pub fn decode(self, playback: Playback) -> Result<Clip> {
        let Self { path, bytes, file } = self;
        // A decoder may panic on a damaged file.
        let decoded = match catch(|| Interleaved::decode(&path, bytes)) {
            Ok(decoded) => decoded?,
            Err(panic) => return Err(unusable(&path, panic)),
        };
        let channels = if playback == Playback::StereoLoop && decoded.channel_count == 2 {
            vec![decoded.channel(0), decoded.channel(1)]
        } else {
            vec![decoded.mixed_down()]
        };
        let rate = f64::from(decoded.rate);
        drop(decoded);
        Ok(Clip::new(&channels, rate, playback, file))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_padded_with_its_own_other_end_and_any_other_sound_with_silence() {
        let samples = [1.0, 2.0, 3.0, 4.0, 5.0];
        let round_the_sound = TAPS - 2..TAPS + 7;
        assert_eq!(pad(&samples, Playback::Loop)[round_the_sound.clone()], [4., 5., 1., 2., 3., 4., 5., 1., 2.]);
        assert_eq!(pad(&samples, Playback::Once)[round_the_sound], [0., 0., 1., 2., 3., 4., 5., 0., 0.]);
    }
}
