//! Files of speech: a header, and a scrambled stream of MicroTalk. The Russian release has plain bytes instead.

use super::{microtalk, unscramble, wave};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, bytes::Bytes, libm, prelude::*};

pub const HEADER_SIZE: usize = 12;
/// Samples a second.
const RATE: u32 = 22_050;
const LONGEST_SECONDS: usize = 600;
const KEY: [u8; 4] = [0xAB, 0x2D, 0x9A, 0xAA];
/// No frame takes fewer bytes than this.
const SMALLEST_FRAME: usize = 16;
/// A retail stream ends a little before its last frame does.
const SPARE_FRAMES: usize = 2;
/// How a stream of the Russian release starts. Each byte after that is two samples.
const COMPANDED: &[u8] = b"DDeM";

#[derive(Clone, Copy)]
pub struct Header {
    pub samples: usize,
}

/// Whether a file has the tag that retail speech has. The original plays one without it too.
pub fn has_tag(file: &[u8]) -> bool {
    matches!(file.get(4..8), Some(b"CB00" | b"CB97"))
}

impl Header {
    /// Only needs the first [`HEADER_SIZE`] bytes.
    pub fn read(file: &Bytes) -> Result<Self> {
        let samples = file.part(0, HEADER_SIZE, "the header")?.size(8) / 2;
        if samples > LONGEST_SECONDS * RATE as usize {
            return Err(file.fault(8, format_args!("the speech is over the limit of {LONGEST_SECONDS} seconds")));
        }
        Ok(Self { samples })
    }

    /// How long it takes to say, which is at least a tick.
    pub fn ticks(self) -> u32 {
        (self.samples as u32 * TICKS_PER_SECOND).div_ceil(RATE).max(1)
    }
}

/// The sample that a byte of the Russian release stands for. The loudest are held at full scale.
fn expand(byte: u8) -> i16 {
    let level = f64::from(byte.cast_signed());
    if level == 0.0 || byte.cast_signed() == i8::MIN {
        return 0;
    }
    libm::pow(65_535.0, level.abs() / 127.0).round().max(level.abs()).copysign(level) as i16
}

pub fn decode(file: &Bytes) -> Result<Vec<i16>> {
    let Header { samples } = Header::read(file)?;
    if let Some(bytes) = file.all[HEADER_SIZE..].strip_prefix(COMPANDED) {
        return Ok(bytes.iter().flat_map(|&byte| [expand(byte); 2]).take(samples).collect());
    }
    let stream = unscramble(&file.all[HEADER_SIZE..], KEY);
    if samples / microtalk::FRAME > stream.len() / SMALLEST_FRAME + SPARE_FRAMES {
        return Err(file.fault(8, format_args!("it is too short for the {samples} samples that its header gives")));
    }
    Ok(microtalk::decode(&stream, samples))
}

/// The speech as a WAV file.
pub fn to_pcm(file: &Bytes) -> Result<Vec<u8>> {
    wave::pcm_file(&decode(file)?, 1, RATE)
}
