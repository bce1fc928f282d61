//! WAV files, which retail banks and music keep in IMA ADPCM.

use super::check_signature;
use audio_codec_algorithms::decode_adpcm_ima_ms;
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::io::Cursor;

pub const SIGNATURE: &[u8] = b"RIFF";
const HEADER_SIZE: usize = 12;
/// A chunk starts with its name and its size.
const CHUNK_HEADER_SIZE: usize = 8;
/// Samples a second.
const HIGHEST_RATE: u32 = 192_000;
const PCM: u16 = 0x01;
const IMA_ADPCM: u16 = 0x11;
/// The most packed samples, in bytes. They grow fourfold.
const LARGEST: usize = 64 << 20;

#[derive(Serialize)]
pub struct Wave<'a> {
    pub is_adpcm: bool,
    pub channels: u16,
    pub rate: u32,
    #[serde(skip)]
    block_size: usize,
    /// How many samples each channel has, if the file says.
    #[serde(skip)]
    length: Option<usize>,
    #[serde(skip)]
    data: Bytes<'a>,
    #[serde(skip)]
    whole: &'a [u8],
}

/// The contents of the first chunk with a name.
fn chunk<'a>(file: &Bytes<'a>, name: &str) -> Result<Bytes<'a>> {
    let what = format!("the chunk {name:?}");
    let mut at = HEADER_SIZE;
    loop {
        let header = file.part(at, CHUNK_HEADER_SIZE, &what)?;
        let size = header.size(4);
        if header.all.starts_with(name.as_bytes()) {
            return file.part(at + CHUNK_HEADER_SIZE, size, &what);
        }
        at = at.saturating_add(CHUNK_HEADER_SIZE + size.next_multiple_of(2));
    }
}

/// A WAV file of samples whose channels are interleaved.
pub fn pcm_file(samples: &[i16], channels: u16, sample_rate: u32) -> Result<Vec<u8>> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).map_err(Error::new)?;
    for &sample in samples {
        writer.write_sample(sample).map_err(Error::new)?;
    }
    writer.finalize().map_err(Error::new)?;
    Ok(file.into_inner())
}

impl<'a> Wave<'a> {
    pub fn read(file: &Bytes<'a>) -> Result<Self> {
        check_signature(file, &[SIGNATURE], "a WAV file")?;
        let format = chunk(file, "fmt ")?;
        let data = chunk(file, "data")?;
        let coding = format.u16(0);
        let channels = format.u16(2);
        let rate = format.u32(4);
        let block_size = usize::from(format.u16(12));
        let is_usable = [PCM, IMA_ADPCM].contains(&coding)
            && (1..=2).contains(&channels)
            && (1..=HIGHEST_RATE).contains(&rate)
            && block_size > 0;
        if !is_usable {
            return Err(format.fault(0, "the sound is not PCM or IMA ADPCM, in mono or stereo, at up to 192 kHz"));
        }
        let length = chunk(file, "fact").ok().map(|fact| fact.size(0));
        Ok(Self { is_adpcm: coding == IMA_ADPCM, channels, rate, block_size, length, data, whole: file.all })
    }

    /// The same sound as a PCM file.
    pub fn to_pcm(&self) -> Result<Vec<u8>> {
        if !self.is_adpcm {
            return Ok(self.whole.to_vec());
        }
        pcm_file(&self.decode_adpcm()?, self.channels, self.rate)
    }

    /// Its samples, with the channels interleaved.
    fn decode_adpcm(&self) -> Result<Vec<i16>> {
        /// A block starts with this many bytes for each channel, which hold one sample. Each other byte holds two.
        const CHANNEL_HEADER_SIZE: usize = 4;
        /// Stereo comes in runs of this many bytes.
        const STEREO_RUN: usize = 8;
        if self.data.all.len() > LARGEST {
            return Err(self.data.fault(0, format_args!("the sound is over the limit of {} MB", LARGEST >> 20)));
        }
        let channels = usize::from(self.channels);
        let is_stereo = channels == 2;
        let mut samples = Vec::new();
        for (index, mut block) in self.data.all.chunks(self.block_size).enumerate() {
            // The last block may be short.
            if is_stereo {
                block = &block[..block.len() / STEREO_RUN * STEREO_RUN];
            }
            let Some(packed) = block.len().checked_sub(CHANNEL_HEADER_SIZE * channels) else { continue };
            let start = samples.len();
            samples.resize(start + 2 * packed + channels, 0);
            if decode_adpcm_ima_ms(block, is_stereo, &mut samples[start..]).is_err() {
                return Err(self.data.fault(index * self.block_size, "a block of the sound cannot be decoded"));
            }
        }
        if let Some(length) = self.length {
            samples.truncate(length * channels);
        }
        Ok(samples)
    }
}
