//! Rewrites a WAV file in its plainest form.
//!
//! symphonia refuses many that other players take: with wrong lengths, damaged tags, a chunk that lacks its padding,
//! a format chunk of an unusual size, or MP3 inside. So it is given only a new header, and the samples.

use super::{cannot_play, unusable};
use sortie_sdk::prelude::*;

const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const MP2: u16 = 0x50;
const MP3: u16 = 0x55;
/// The real codec is further on in the format chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// The bytes of a file's header, and of a chunk's.
const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

pub struct Tidied {
    pub bytes: Vec<u8>,
    /// How many samples a channel has, where the last block holds more.
    pub length: Option<usize>,
}

pub fn is_wave(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RF64" | b"BW64")) && matches!(bytes.get(8..FILE_HEADER), Some(b"WAVE"))
}

fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// The chunks that matter.
#[derive(Default)]
struct Chunks<'a> {
    format: Option<&'a [u8]>,
    data: Option<&'a [u8]>,
    /// How many samples a channel is said to have.
    stated_length: Option<usize>,
}

impl<'a> Chunks<'a> {
    fn find(file: &'a [u8]) -> Self {
        let mut chunks = Self::default();
        let mut long_data_size = None;
        let mut rest = &file[FILE_HEADER..];
        while let Some(stated_size) = u32_at(rest, 4) {
            let (header, after) = rest.split_at(CHUNK_HEADER);
            let id = &header[..4];
            // A program that writes to a pipe cannot go back to fill in the size. An RF64 file has it elsewhere.
            let size = match (id, stated_size) {
                (b"data", 0 | u32::MAX) => long_data_size.filter(|&size| size > 0).unwrap_or(u32::MAX),
                _ => stated_size,
            };
            let (body, after) = after.split_at(after.len().min(size as usize));
            match id {
                b"fmt " if chunks.format.is_none() => chunks.format = Some(body),
                b"data" if chunks.data.is_none() => chunks.data = Some(body),
                b"fact" => chunks.stated_length = u32_at(body, 0).map(|length| length as usize),
                b"ds64" => long_data_size = u32_at(body, 8),
                _ => {}
            }
            // A chunk of odd size should be padded, and some programs forget to.
            let is_padded = size % 2 == 1 && !starts_with_chunk(after);
            rest = if is_padded { after.get(1..).unwrap_or_default() } else { after };
        }
        chunks
    }
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"fmt " | b"data" | b"fact" | b"LIST"))
}

struct Format {
    codec: u16,
    channel_count: u16,
    rate: u32,
    /// In bytes.
    block_size: u16,
    bits: u16,
}

impl Format {
    fn read(chunk: &[u8]) -> Option<Self> {
        let codec = match u16_at(chunk, 0)? {
            EXTENSIBLE => u16_at(chunk, 24)?,
            codec => codec,
        };
        Some(Self {
            codec,
            channel_count: u16_at(chunk, 2).filter(|&count| count > 0)?,
            rate: u32_at(chunk, 4).filter(|&rate| rate > 0)?,
            block_size: u16_at(chunk, 12)?,
            // The oldest kind of chunk ends before this.
            bits: u16_at(chunk, 14).unwrap_or(8),
        })
    }

    /// A whole file, whose format chunk ends with this many zeros. symphonia counts them, and does not read them.
    fn write_file(&self, extension_size: u16, data: &[u8], padding: usize) -> Vec<u8> {
        let mut file = b"RIFF\xff\xff\xff\xffWAVEfmt ".to_vec();
        file.extend((18 + u32::from(extension_size)).to_le_bytes());
        file.extend(self.codec.to_le_bytes());
        file.extend(self.channel_count.to_le_bytes());
        file.extend(self.rate.to_le_bytes());
        file.extend(self.rate.saturating_mul(self.block_size.into()).to_le_bytes());
        file.extend(self.block_size.to_le_bytes());
        file.extend(self.bits.to_le_bytes());
        file.extend(extension_size.to_le_bytes());
        file.resize(file.len() + usize::from(extension_size), 0);

        file.extend(b"data");
        file.extend(((data.len() + padding) as u32).to_le_bytes());
        file.reserve_exact(data.len() + padding);
        file.extend(data);
        file.resize(file.len() + padding, 0);
        file
    }
}

/// How a kind of ADPCM is laid out.
struct Adpcm {
    /// The bytes that its format chunk ends with.
    extension_size: u16,
    /// The bytes that start a block for each channel, and the samples that they hold. Any other byte holds two.
    header_size: usize,
    header_samples: usize,
}

const MS_LAYOUT: Adpcm = Adpcm { extension_size: 32, header_size: 7, header_samples: 2 };
const IMA_LAYOUT: Adpcm = Adpcm { extension_size: 2, header_size: 4, header_samples: 1 };

impl Adpcm {
    /// symphonia reads only whole blocks, so the last is filled up, and the sound is cut to its length afterwards.
    fn tidy(&self, format: &Format, data: &[u8], stated_length: Option<usize>) -> Result<Tidied> {
        if format.bits != 4 || format.channel_count > 2 {
            return Err(cannot_play(format_args!(
                "ADPCM of {} bits in {} channels",
                format.bits, format.channel_count
            )));
        }
        let samples_in = |bytes: usize| {
            let after_header = (bytes / usize::from(format.channel_count)).checked_sub(self.header_size);
            after_header.map_or(0, |bytes| self.header_samples + 2 * bytes)
        };
        let block_size = usize::from(format.block_size.max(1));
        let held = data.len() / block_size * samples_in(block_size) + samples_in(data.len() % block_size);
        if held == 0 {
            return Err(unusable("it is empty"));
        }
        let last_block = held.saturating_sub(samples_in(block_size)) + 1..held;
        let length = stated_length.filter(|length| last_block.contains(length)).unwrap_or(held);
        let padding = data.len().next_multiple_of(block_size) - data.len();
        Ok(Tidied { bytes: format.write_file(self.extension_size, data, padding), length: Some(length) })
    }
}

/// The name of a codec that is not played, by its number in Microsoft's register.
fn codec_name(codec: u16) -> String {
    let name = match codec {
        0x0010 | 0x0017 => "OKI ADPCM",
        0x0014 | 0x0040 | 0x0045 | 0x0064 => "G.726",
        0x0020 => "Yamaha ADPCM",
        0x0022 => "TrueSpeech",
        0x0031 | 0x0032 => "GSM",
        0x0042 => "G.723.1",
        0x0065 | 0x028f => "G.722",
        0x0069 => "Xbox ADPCM",
        0x00ff | 0x1600 | 0x1602 | 0x1610 => "AAC",
        0x0160..=0x0163 => "WMA",
        0x0165 | 0x0166 => "XMA",
        0x2000 => "AC-3",
        0x2001 => "DTS",
        0x5346 => "Flash ADPCM",
        0x566f | 0x674f..=0x6751 | 0x676f..=0x6771 => "Vorbis",
        0x704f => "Opus",
        0xa109 => "Speex",
        0xf1ac => "FLAC",
        _ => return format!("the codec {codec:#06x}"),
    };
    name.into()
}

pub fn tidy(file: &[u8]) -> Result<Tidied> {
    let chunks = Chunks::find(file);
    let Some(mut format) = chunks.format.and_then(Format::read) else {
        return Err(unusable("its format chunk is missing or damaged"));
    };
    let Some(data) = chunks.data else { return Err(unusable("it has no data chunk")) };
    match format.codec {
        PCM if format.bits > 32 => Err(cannot_play(format_args!("PCM of {} bits", format.bits))),
        PCM | FLOAT | A_LAW | MU_LAW => {
            // A sample of 12 or 20 bits is at the top of whole bytes.
            format.bits = format.bits.min(64).next_multiple_of(8);
            Ok(Tidied { bytes: format.write_file(0, data, 0), length: None })
        }
        MS_ADPCM => MS_LAYOUT.tidy(&format, data, chunks.stated_length),
        IMA_ADPCM => IMA_LAYOUT.tidy(&format, data, chunks.stated_length),
        MP2 | MP3 => Ok(Tidied { bytes: data.to_vec(), length: None }),
        other => Err(cannot_play(format_args!("{} in a WAV file", codec_name(other)))),
    }
}
