//! Turns the bytes of a sound's file into samples. It goes by what the file holds, and never by its name.

mod wave;

use sortie_sdk::{abi::call::catch, prelude::*};
use std::{fmt::Display, io::Cursor, sync::Arc};
use symphonia::core::{
    audio::GenericAudioBufferRef,
    codecs::audio::{AudioCodecId, AudioDecoder, AudioDecoderOptions, well_known},
    errors::Error as Fault,
    formats::{FormatOptions, FormatReader, probe::Hint},
    io::{MediaSourceStream, MediaSourceStreamOptions},
    meta::MetadataOptions,
    packet::Packet,
    units::Duration,
};

/// A longer sound is refused.
const LONGEST_SECONDS: usize = 600;
/// A file that claims a higher rate may hold no more samples than one at this rate.
const HIGHEST_RATE: u32 = 192_000;
const HOW_TO_CONVERT: &str = "save it as Ogg Vorbis, FLAC, MP3 or PCM WAV, as `ffmpeg -i OLD NEW.flac` does.";

/// Codecs that symphonia knows in a container, and cannot decode.
const FOREIGN_CODECS: [(AudioCodecId, &str); 6] = [
    (well_known::CODEC_ID_OPUS, "Opus"),
    (well_known::CODEC_ID_SPEEX, "Speex"),
    (well_known::CODEC_ID_AC3, "AC-3"),
    (well_known::CODEC_ID_EAC3, "E-AC-3"),
    (well_known::CODEC_ID_DCA, "DTS"),
    (well_known::CODEC_ID_WAVPACK, "WavPack"),
];

/// How the files of other formats start.
const FOREIGN_FORMATS: [(&[u8], &str); 11] = [
    (b"\x30\x26\xb2\x75", "WMA"),
    (b"MThd", "MIDI"),
    (b"wvpk", "WavPack"),
    (b"MAC ", "Monkey's Audio"),
    (b"TTA1", "True Audio"),
    (b"#!AMR", "AMR"),
    (b".snd", "Sun AU"),
    (b"riff", "Wave64"),
    (b"RIFX", "big-endian WAV"),
    (b"\x0b\x77", "AC-3"),
    (b"Extended Module", "an XM module"),
];
/// Where the first packet of an Ogg file is, which starts with the name of its codec.
const OGG_FIRST_PACKET: usize = 28;

/// A decoded sound.
#[derive(Default)]
pub struct Samples {
    /// One channel, or a left and a right. They are of one length.
    pub channels: Vec<Vec<f32>>,
    /// Samples in a second.
    pub rate: u32,
}

fn unusable(cause: impl Display) -> Error {
    Error::new(cause).help(HOW_TO_CONVERT)
}

fn cannot_play(format: impl Display) -> Error {
    unusable(format_args!("it is {format}, which Sortie cannot play"))
}

fn explain(fault: Fault) -> Error {
    match fault {
        Fault::IoError(_) => unusable("it is cut short"),
        Fault::Unsupported(what) => unusable(format_args!("Sortie cannot play this kind ({what})")),
        other => unusable(format_args!("it is damaged ({other})")),
    }
}

/// A decoder may panic on a damaged file.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch(work).unwrap_or_else(|_| Err(unusable("it is damaged")))
}

/// Decodes a whole file, in mono. An error's message is only the cause, with "it" for the file.
pub fn decode(bytes: Arc<[u8]>) -> Result<Samples> {
    let mut decoder = Decoder::open(bytes, false)?;
    while decoder.decode_more()? {}
    Ok(decoder.samples)
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"OggS") && bytes.get(OGG_FIRST_PACKET..)?.starts_with(b"Speex") {
        return Some("Speex");
    }
    FOREIGN_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, name)| name)
}

fn open(bytes: Arc<[u8]>) -> Result<Box<dyn FormatReader>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), MediaSourceStreamOptions::default());
    let probe = symphonia::default::get_probe();
    match probe.probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default()) {
        Ok(reader) => Ok(reader),
        Err(Fault::Unsupported(what)) if what.contains("probe") => Err(unusable("it is in no known format of sound")),
        Err(fault) => Err(explain(fault)),
    }
}

/// The track of a file that is heard. Another may be the picture of a cover.
struct Track {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    /// The most samples that may be cut from its end.
    most_padding: u64,
}

impl Track {
    fn first_of(reader: &dyn FormatReader) -> Result<Self> {
        for track in reader.tracks() {
            let Some(params) = track.codec_params.as_ref().and_then(|params| params.audio()) else { continue };
            if let Some((_, name)) = FOREIGN_CODECS.iter().find(|(codec, _)| *codec == params.codec) {
                return Err(cannot_play(name));
            }
            let decoder = symphonia::default::get_codecs().make_audio_decoder(params, &AudioDecoderOptions::default());
            let is_mp3 = params.codec == well_known::CODEC_ID_MP3;
            let most_padding = if is_mp3 { track.padding.unwrap_or(0).into() } else { u64::MAX };
            return Ok(Self { id: track.id, decoder: decoder.map_err(explain)?, most_padding });
        }
        Err(unusable("it has no track of sound"))
    }

    fn decode(&mut self, mut packet: Packet) -> std::result::Result<GenericAudioBufferRef<'_>, Fault> {
        // symphonia cuts an MP3 off at a length that may be a guess, or that of the first of several joined files.
        if packet.trim_end.get() > self.most_padding {
            packet.trim_end = Duration::ZERO;
        }
        self.decoder.decode(&packet)
    }
}

/// A file that is being decoded.
pub struct Decoder {
    reader: Box<dyn FormatReader>,
    track: Track,
    keeps_stereo: bool,
    /// How many more samples belong to the sound. Some kinds of WAV are padded past its end.
    samples_left: usize,
    /// Room to work in.
    planes: Vec<Vec<f32>>,
    last_fault: Option<Fault>,
    /// What has been decoded. Its owner may empty the channels.
    pub samples: Samples,
}

impl Decoder {
    /// Decodes a file's first samples. They are mixed down to mono, unless it has two channels and `keeps_stereo` is set.
    pub fn open(mut bytes: Arc<[u8]>, keeps_stereo: bool) -> Result<Self> {
        if bytes.is_empty() {
            return Err(unusable("it is empty"));
        }
        if let Some(format) = foreign_format(&bytes) {
            return Err(cannot_play(format));
        }
        let mut samples_left = usize::MAX;
        if wave::is_wave(&bytes) {
            let tidied = guarded(|| wave::tidy(&bytes))?;
            samples_left = tidied.length.unwrap_or(usize::MAX);
            bytes = tidied.bytes.into();
        }
        let reader = guarded(|| open(bytes))?;
        let track = guarded(|| Track::first_of(&*reader))?;
        let samples = Samples::default();
        let mut decoder =
            Self { reader, track, keeps_stereo, samples_left, planes: Vec::new(), last_fault: None, samples };
        if !decoder.decode_more()? {
            return Err(decoder.last_fault.map_or_else(|| unusable("it is empty"), explain));
        }
        Ok(decoder)
    }

    /// Adds some samples, and returns whether there were any left to add.
    pub fn decode_more(&mut self) -> Result<bool> {
        let before = self.samples.length();
        while self.samples_left > 0 && self.samples.length() == before && guarded(|| self.decode_packet())? {}
        let added = self.samples_left.min(self.samples.length() - before);
        self.samples_left -= added;
        for channel in &mut self.samples.channels {
            channel.truncate(before + added);
        }
        Ok(added > 0)
    }

    /// Returns whether there was a packet. Like other players it goes past a damaged one, and plays what there is of a
    /// file that is cut short.
    fn decode_packet(&mut self) -> Result<bool> {
        match self.reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.track.id => match self.track.decode(packet) {
                Ok(decoded) => self.samples.append(&decoded, &mut self.planes, self.keeps_stereo)?,
                Err(fault) => self.last_fault = Some(fault),
            },
            Ok(Some(_)) => {}
            Ok(None) => return Ok(false),
            // One Ogg file may follow another.
            Err(Fault::ResetRequired) => self.track = Track::first_of(&*self.reader)?,
            Err(fault) => {
                self.last_fault = Some(fault);
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Samples {
    fn length(&self) -> usize {
        self.channels.first().map_or(0, Vec::len)
    }

    /// Adds a packet's samples. `planes` is only room to work in.
    fn append(&mut self, decoded: &GenericAudioBufferRef, planes: &mut Vec<Vec<f32>>, keeps_stereo: bool) -> Result {
        if decoded.is_empty() {
            return Ok(());
        }
        decoded.copy_to_vecs_planar(planes);
        for sample in planes.iter_mut().flatten() {
            if !sample.is_finite() {
                *sample = 0.0;
            }
        }
        let rate = decoded.spec().rate();
        if self.channels.is_empty() {
            let channel_count = if keeps_stereo && planes.len() == 2 { 2 } else { 1 };
            *self = Self { channels: vec![Vec::new(); channel_count], rate };
        }
        if rate != self.rate {
            return Err(unusable(format_args!("its rate changes from {} to {rate} Hz", self.rate)));
        }

        if planes.len() != self.channels.len() {
            mix_down(planes);
        }
        for (channel, plane) in self.channels.iter_mut().zip(planes.iter().cycle()) {
            channel.extend_from_slice(plane);
        }
        if self.channels[0].len() > LONGEST_SECONDS * rate.min(HIGHEST_RATE) as usize {
            return Err(Error::new(format_args!("it lasts over {LONGEST_SECONDS} seconds")).help("shorten it."));
        }
        Ok(())
    }
}

/// Leaves one channel, which is the mean of all.
fn mix_down(planes: &mut Vec<Vec<f32>>) {
    let count = planes.len() as f32;
    let others = planes.split_off(1);
    for (index, sample) in planes[0].iter_mut().enumerate() {
        *sample = (*sample + others.iter().map(|plane| plane[index]).sum::<f32>()) / count;
    }
}
