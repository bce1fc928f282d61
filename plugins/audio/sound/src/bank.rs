//! Sounds by name, each decoded the first time that it is played.

use crate::dsp::resample::TAPS;
use rodio::{Decoder, Source};
use sortie_sdk::prelude::*;
use std::{collections::HashMap, io::Cursor, sync::Arc};

/// A longer sound is refused.
const LONGEST_SECONDS: usize = 600;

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

pub struct Clip {
    /// Each has [`TAPS`] samples more at either end.
    channels: Vec<Vec<f32>>,
    /// Samples in a second.
    pub rate: f64,
    pub file: SoundFile,
}

impl Clip {
    /// A loop is padded with its own other end, and anything else with silence.
    pub fn new(channels: Vec<Vec<f32>>, rate: f64, looping: bool, file: SoundFile) -> Self {
        let pad = |samples: Vec<f32>| {
            let beyond = |at: usize| if looping { samples[at % samples.len()] } else { 0.0 };
            let before = (0..TAPS).map(|at| beyond(TAPS * samples.len() - TAPS + at));
            before.chain(samples.iter().copied()).chain((0..=TAPS).map(beyond)).collect()
        };
        Self { channels: channels.into_iter().map(pad).collect(), rate, file }
    }

    pub fn padded(&self, channel: usize) -> &[f32] {
        &self.channels[channel.min(self.channels.len() - 1)]
    }

    pub fn length(&self) -> usize {
        self.channels[0].len() - 2 * TAPS - 1
    }
}

/// A sound's file, which any thread can decode.
pub struct Packed {
    path: String,
    bytes: Vec<u8>,
    file: SoundFile,
}

impl Packed {
    /// Reads the sound at a path that has no ending yet.
    pub fn read(host: &Host, stem: &str) -> Result<Self> {
        let exists = |path: &String| host.files.exists(path.as_str().into());
        let (wav, settings) = (format!("{stem}.wav"), format!("{stem}.toml"));
        let path = if exists(&wav)? { wav } else { format!("{stem}.ogg") };
        let file =
            if exists(&settings)? { host.document(&settings, "sound")? } else { SoundFile::read(&Node::default())? };
        Ok(Self { bytes: host.files.bytes(path.as_str().into())?.into_vec(), path, file })
    }

    /// Decodes it, and unless it is to stay in stereo mixes it down.
    pub fn unpack(self, looping: bool, in_stereo: bool) -> Result<Clip> {
        let unusable = |cause: &dyn std::fmt::Display| {
            Error::new(format_args!("{} is not a usable sound: {cause}", self.path))
                .help("save it as Ogg Vorbis or WAV.")
        };
        let decode = || {
            let decoder = Decoder::new(Cursor::new(self.bytes)).map_err(|cause| unusable(&cause))?;
            let (count, rate) = (usize::from(decoder.channels().get()), decoder.sample_rate().get());
            let most = LONGEST_SECONDS * count * rate.min(192_000) as usize;
            let all: Vec<f32> =
                decoder.take(most + 1).map(|sample| if sample.is_finite() { sample } else { 0.0 }).collect();
            if all.len() > most {
                return Err(unusable(&format_args!("it lasts over {LONGEST_SECONDS} seconds")).help("shorten it."));
            }
            let channel = |pick: &dyn Fn(&[f32]) -> f32| all.chunks_exact(count).map(pick).collect::<Vec<f32>>();
            let channels = match count {
                2 if in_stereo => vec![channel(&|frame| frame[0]), channel(&|frame| frame[1])],
                _ => vec![channel(&|frame| frame.iter().sum::<f32>() / count as f32)],
            };
            Ok((channels, rate))
        };
        let (channels, rate) = sortie_sdk::abi::call::catch(decode).unwrap_or_else(|cause| Err(unusable(&cause)))?;
        if channels[0].is_empty() {
            return Err(unusable(&"it is empty"));
        }
        Ok(Clip::new(channels, rate.into(), looping, self.file))
    }
}

pub struct Bank {
    host: Host,
    clips: HashMap<(String, bool), Option<Arc<Clip>>>,
}

impl Bank {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, clips: HashMap::new() }
    }

    /// The sound at a path that has no ending yet. One that cannot be read is a warning, and silent.
    pub fn get(&mut self, stem: String, looping: bool) -> Option<Arc<Clip>> {
        let host = self.host;
        let load = |(stem, _): &(String, bool)| {
            let clip = Packed::read(&host, stem).and_then(|packed| packed.unpack(looping, false));
            clip.map(Arc::new).map_err(|problem| host.warn(problem)).ok()
        };
        self.clips.entry((stem, looping)).or_insert_with_key(load).clone()
    }
}
