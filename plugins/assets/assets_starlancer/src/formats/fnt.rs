//! Bitmap fonts.

use super::{check_signature, check_size};
use image::{Rgba, RgbaImage};
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

pub const SIGNATURES: [&[u8]; 2] = [b"1.\0\0", b"2.\0\0"];
const HEADER_SIZE: usize = 16;
/// The coverage of a pixel that is all ink.
const FULL: u16 = 16;

#[derive(Serialize)]
pub struct Glyph<'a> {
    /// In code page 1252.
    pub code: usize,
    pub width: usize,
    pub height: usize,
    #[serde(skip)]
    coverage: &'a [u8],
}

/// The glyphs that have any pixels.
pub fn read<'a>(file: &Bytes<'a>) -> Result<Vec<Glyph<'a>>> {
    check_signature(file, &SIGNATURES, "a font")?;
    let header = file.part(0, HEADER_SIZE, "the header")?;
    let count = header.size(4);
    let height = header.size(8);
    let mut glyphs = Vec::new();
    for (code, entry) in file.records(HEADER_SIZE, count, 4, "the table of glyphs")?.enumerate() {
        let at = entry.size(0);
        if at == 0 {
            continue;
        }
        let width = file.part(at, 4, "a glyph")?.size(0);
        check_size(file, at, width, height)?;
        let coverage = file.part(at + 4, width * height, "a glyph")?.all;
        if !coverage.is_empty() {
            glyphs.push(Glyph { code, width, height, coverage });
        }
    }
    Ok(glyphs)
}

impl Glyph<'_> {
    /// White, and as opaque as it is inked.
    pub fn picture(&self) -> RgbaImage {
        RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let ink = u16::from(self.coverage[y as usize * self.width + x as usize]).min(FULL);
            Rgba([255, 255, 255, (ink * 255 / FULL) as u8])
        })
    }
}
