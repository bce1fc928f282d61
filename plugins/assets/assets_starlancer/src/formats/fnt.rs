//! Bitmap fonts.

use super::{Palette, check_signature, check_size, six_bit_palette};
use image::{Rgba, RgbaImage};
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

pub const SIGNATURES: [&[u8]; 2] = [b"1.\0\0", b"2.\0\0"];
const HEADER_SIZE: usize = 16;
/// The coverage of a pixel that is all ink.
const FULL: u8 = 16;
const PALETTE_SIZE: usize = 768;
/// Codes go no further than this in the code page.
const CODES: usize = 256;

#[derive(Serialize)]
pub struct Glyph<'a> {
    /// In code page 1252.
    pub code: usize,
    pub width: usize,
    pub height: usize,
    #[serde(skip)]
    pixels: &'a [u8],
}

pub struct Font<'a> {
    /// Those that have any pixels, in the order of their codes.
    pub glyphs: Vec<Glyph<'a>>,
    pub palette: Option<Palette>,
}

impl<'a> Font<'a> {
    pub fn read(file: &Bytes<'a>) -> Result<Self> {
        check_signature(file, &SIGNATURES, "a font")?;
        let header = file.part(0, HEADER_SIZE, "the header")?;
        let count = header.size(4);
        let height = header.size(8);
        let mut glyphs = Vec::new();
        let mut end = HEADER_SIZE;
        for (code, entry) in file.records(HEADER_SIZE, count, 4, "the table of glyphs")?.enumerate() {
            let at = entry.size(0);
            if at == 0 {
                continue;
            }
            let width = file.part(at, 4, "a glyph")?.size(0);
            check_size(file, at, width, height)?;
            let pixels = file.part(at + 4, width * height, "a glyph")?.all;
            end = end.max(at + 4 + pixels.len());
            if !pixels.is_empty() && code < CODES {
                glyphs.push(Glyph { code, width, height, pixels });
            }
        }
        let palette = file.part(end, PALETTE_SIZE, "the palette").ok().map(|levels| six_bit_palette(&levels));
        Ok(Self { glyphs, palette })
    }

    /// Whether its pixels are colours of a palette. Otherwise each says how much of it is inked.
    pub fn is_coloured(&self) -> bool {
        self.glyphs.iter().flat_map(|glyph| glyph.pixels).any(|&pixel| pixel > FULL)
    }
}

impl Glyph<'_> {
    /// In a palette's colours, or with none white and as opaque as it is inked.
    pub fn picture(&self, palette: Option<&Palette>) -> RgbaImage {
        RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let pixel = self.pixels[y as usize * self.width + x as usize];
            match palette.map(|palette| palette[usize::from(pixel)]) {
                Some([red, green, blue]) => Rgba([red, green, blue, if pixel == 0 { 0 } else { u8::MAX }]),
                None => Rgba([255, 255, 255, (u16::from(pixel.min(FULL)) * 255 / u16::from(FULL)) as u8]),
            }
        })
    }
}
