//! Banks of sounds.

use super::check_signature;
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

pub const SIGNATURE: &[u8] = b"2.00";
const HEADER_SIZE: usize = 8;
const ENTRY_SIZE: usize = 12;

#[derive(Serialize)]
pub struct Sound<'a> {
    pub priority: u32,
    pub size: usize,
    /// A whole WAV file.
    #[serde(skip)]
    pub file: Bytes<'a>,
}

pub fn read<'a>(file: &Bytes<'a>) -> Result<Vec<Sound<'a>>> {
    check_signature(file, &[SIGNATURE], "a bank of sounds")?;
    let count = file.part(0, HEADER_SIZE, "the header")?.size(4);
    let mut sounds = Vec::new();
    for entry in file.records(HEADER_SIZE, count, ENTRY_SIZE, "the directory")? {
        let offset = entry.size(0);
        let size = entry.size(4);
        sounds.push(Sound { priority: entry.u32(8), size, file: file.part(offset, size, "a sound")? });
    }
    Ok(sounds)
}
