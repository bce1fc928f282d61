//! A sound's file, and the samples that it is decoded into.

use crate::{
    decode::{self, Decoder},
    dsp::resample::TAPS,
};
use sortie_sdk::{prelude::*, words};
use std::sync::Arc;

/// The endings that a sound's file may have. Of several files with one name, the first here is played. The game's own
/// are `ogg`, which comes late so that a mod can replace them. The last two are found only to say why they are silent.
pub const ENDINGS: [&str; 12] = ["wav", "flac", "mp3", "m4a", "aiff", "aif", "ogg", "oga", "aac", "caf", "opus", "wma"];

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
}

pub struct Clip {
    /// There are [`TAPS`] samples more before it, and one more than that after it.
    padded: Vec<f32>,
    /// Samples in a second.
    pub rate: f64,
    pub file: SoundFile,
}

/// Gives the resampler something to read beyond each end: a loop's own other end, and otherwise silence.
fn pad(samples: &[f32], playback: Playback) -> Vec<f32> {
    let beyond = |index: isize| match playback {
        Playback::Once => 0.0,
        Playback::Loop => samples[index.rem_euclid(samples.len() as isize) as usize],
    };
    let taps = TAPS as isize;
    let mut padded: Vec<f32> = (-taps..0).map(beyond).collect();
    padded.reserve_exact(samples.len() + TAPS + 1);
    padded.extend_from_slice(samples);
    padded.extend((0..=taps).map(beyond));
    padded
}

impl Clip {
    /// There is at least one sample.
    pub fn new(samples: &[f32], rate: f64, playback: Playback, file: SoundFile) -> Self {
        Self { padded: pad(samples, playback), rate, file }
    }

    /// Its samples with their padding.
    pub fn padded(&self) -> &[f32] {
        &self.padded
    }

    /// How many samples it has, without its padding.
    pub fn length(&self) -> usize {
        self.padded.len() - 2 * TAPS - 1
    }
}

/// A sound's file as it was read.
pub struct EncodedClip {
    path: String,
    bytes: Arc<[u8]>,
    pub keys: SoundFile,
}

/// The file of the sound at a path that has no ending yet, if there is one.
pub fn existing(host: &Host, stem: &str) -> Result<Option<String>> {
    for ending in ENDINGS {
        let path = format!("{stem}.{ending}");
        if host.files.exists(path.as_str().into())? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// The file of the sound at a path that has no ending yet.
pub fn find(host: &Host, stem: &str) -> Result<String> {
    if let Some(path) = existing(host, stem)? {
        return Ok(path);
    }
    let (folder, name) = stem.rsplit_once(['/', '\\']).unwrap_or_default();
    let paths = host.files.list(folder.into())?;
    let mut names: Vec<&str> = paths.iter().filter_map(|path| without_ending(path.rsplit('/').next()?)).collect();
    names.dedup();
    let scores = if folder == "music" { crate::music::score::names(host)? } else { Vec::new() };
    names.extend(scores.iter().map(String::as_str));
    let message = format!("there is no sound {name:?} in {folder}/");
    match without_ending(name) {
        Some(bare) => Err(Error::new(message).help(format_args!("leave out the ending, and write {bare:?}."))),
        None => Err(words::unknown(message, name, &names)),
    }
}

/// The name of a sound's file without its ending. Any other file has none.
fn without_ending(file_name: &str) -> Option<&str> {
    let (name, ending) = file_name.rsplit_once('.')?;
    ENDINGS.contains(&ending).then_some(name)
}

pub fn default_keys() -> Result<SoundFile> {
    SoundFile::read(&Node::default())
}

/// The keys of the sound at a path that has no ending yet.
pub fn read_keys(host: &Host, stem: &str) -> Result<SoundFile> {
    let path = format!("{stem}.toml");
    if host.files.exists(path.as_str().into())? { host.document(&path, "sound") } else { default_keys() }
}

impl EncodedClip {
    /// Reads the sound at a path that has no ending yet.
    pub fn read(host: &Host, stem: &str) -> Result<Self> {
        Self::read_file(host, find(host, stem)?, read_keys(host, stem)?)
    }

    pub fn read_file(host: &Host, path: String, keys: SoundFile) -> Result<Self> {
        let bytes = host.files.bytes(path.as_str().into())?.as_slice().into();
        Ok(Self { path, bytes, keys })
    }

    fn unusable(&self, cause: Error) -> Error {
        Error::new(format_args!("{} is not a usable sound: {}", self.path, cause.message)).help(cause.help)
    }

    /// Decodes all of it, in mono.
    pub fn decode(self, playback: Playback) -> Result<Clip> {
        let samples = decode::decode(self.bytes.clone()).map_err(|cause| self.unusable(cause))?;
        Ok(Clip::new(&samples.channels[0], samples.rate.into(), playback, self.keys))
    }

    /// Starts to decode it, and keeps its two channels if it has them.
    pub fn open_in_stereo(&self) -> Result<Decoder> {
        Decoder::open(self.bytes.clone(), true).map_err(|cause| self.unusable(cause))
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
