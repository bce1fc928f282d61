//! Sets of sprites. Nothing says what a block is, so its content has to.

use super::{LONGEST_SIDE, Palette, check_signature, greys, six_bit_palette};
use image::{Rgba, RgbaImage};
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

pub const SIGNATURE: &[u8] = b"1.40";
const HEADER_SIZE: usize = 8;
const ENTRY_SIZE: usize = 8;
/// Where a shape's block has its rows of pixels.
const ROWS_IN_SHAPE: usize = 0x18;
/// A palette is 256 colours of three levels, each of six bits.
const PALETTE_SIZE: usize = 768;
const PALETTE_LEVELS: u8 = 0x40;
/// A remap table is a new index for each of 256.
const REMAP_SIZE: usize = 256;
/// The index of the colour that is clear.
const CLEAR: u8 = 0;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    Shape { left: i32, top: i32, width: usize, height: usize },
    Palette,
    Remap,
    Placeholder,
}

pub struct Block<'a> {
    pub kind: Kind,
    bytes: Bytes<'a>,
}

pub struct Set<'a> {
    pub blocks: Vec<Block<'a>>,
}

/// Gives each pixel that a shape's rows draw, with its column and row. None if they do not fit.
///
/// A row is runs, and then a zero. A run starts with twice its length, plus one if each pixel is given and not
/// one for all. A run of no length skips as many pixels as its next byte says.
fn decode_rows(block: &Bytes, width: usize, height: usize, mut draw: impl FnMut(usize, usize, u8)) -> Option<()> {
    let mut bytes = block.all.get(ROWS_IN_SHAPE..)?.iter().copied();
    for y in 0..height {
        let mut x = 0;
        while let control @ 1.. = bytes.next()? {
            let count = usize::from(control >> 1);
            if count == 0 {
                x += usize::from(bytes.next()?);
                continue;
            }
            let is_literal = control & 1 == 1;
            let repeated = if is_literal { None } else { Some(bytes.next()?) };
            for _ in 0..count {
                if x >= width {
                    return None;
                }
                draw(x, y, repeated.or_else(|| bytes.next())?);
                x += 1;
            }
        }
    }
    Some(())
}

/// How many pixels there are from one edge to another, with both. None if no picture could have so many.
fn side(from: i32, to: i32) -> Option<usize> {
    let span = usize::try_from(to.checked_sub(from)?).ok()?;
    if span < LONGEST_SIDE { Some(span + 1) } else { None }
}

/// What a block is if it decodes as a shape.
fn as_shape(block: &Bytes) -> Option<Kind> {
    let [left, top, right, bottom] = [8, 12, 16, 20].map(|at| block.u32(at).cast_signed());
    let width = side(left, right)?;
    let height = side(top, bottom)?;
    decode_rows(block, width, height, |_, _, _| ())?;
    Some(Kind::Shape { left, top, width, height })
}

fn kind_of(block: &Bytes) -> Kind {
    if block.all.len() == PALETTE_SIZE && block.all.iter().all(|&level| level < PALETTE_LEVELS) {
        Kind::Palette
    } else if let Some(shape) = as_shape(block) {
        shape
    } else if block.all.len() == REMAP_SIZE {
        Kind::Remap
    } else {
        Kind::Placeholder
    }
}

impl<'a> Set<'a> {
    pub fn read(file: &Bytes<'a>) -> Result<Self> {
        check_signature(file, &[SIGNATURE], "a set of sprites")?;
        let count = file.part(0, HEADER_SIZE, "the header")?.size(4);
        let entries: Vec<Bytes> = file.records(HEADER_SIZE, count, ENTRY_SIZE, "the directory")?.collect();
        let mut blocks = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let start = entry.size(0);
            let end = entries.get(index + 1).map_or(file.all.len(), |next| next.size(0));
            if start > end {
                return Err(entry.fault(0, "a block starts after its end"));
            }
            let bytes = file.part(start, end - start, "a block")?;
            blocks.push(Block { kind: kind_of(&bytes), bytes });
        }
        Ok(Self { blocks })
    }

    /// The indices of the blocks that are shapes.
    pub fn shapes(&self) -> impl Iterator<Item = usize> {
        (0..self.blocks.len()).filter(|&index| matches!(self.blocks[index].kind, Kind::Shape { .. }))
    }

    /// The palette that is a block, if it is one.
    pub fn palette_at(&self, index: usize) -> Option<Palette> {
        let block = self.blocks.get(index).filter(|block| matches!(block.kind, Kind::Palette))?;
        Some(six_bit_palette(&block.bytes))
    }

    /// The picture of a block that is a shape, in the nearest palette before it or else the set's first.
    pub fn picture(&self, index: usize) -> Option<RgbaImage> {
        let palette = (0..index).rev().chain(index..self.blocks.len()).find_map(|other| self.palette_at(other));
        self.picture_in(index, &palette.unwrap_or_else(greys))
    }

    pub fn picture_in(&self, index: usize, palette: &Palette) -> Option<RgbaImage> {
        let block = self.blocks.get(index)?;
        let Kind::Shape { width, height, .. } = block.kind else { return None };
        let mut picture = RgbaImage::new(width as u32, height as u32);
        decode_rows(&block.bytes, width, height, |x, y, colour| {
            let [red, green, blue] = palette[usize::from(colour)];
            let alpha = if colour == CLEAR { 0 } else { u8::MAX };
            picture.put_pixel(x as u32, y as u32, Rgba([red, green, blue, alpha]));
        })?;
        Some(picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_skips_repeats_and_spells_out_pixels_within_its_width() {
        let block = [&[0; ROWS_IN_SHAPE][..], &[1, 1], &[4, 7], &[5, 8, 9], &[0]].concat();
        let block = Bytes::new("a.spr", &block);
        let mut row = [0; 5];
        assert!(decode_rows(&block, 5, 1, |x, _, colour| row[x] = colour).is_some());
        assert_eq!(row, [0, 7, 7, 8, 9]);
        assert!(decode_rows(&block, 4, 1, |_, _, _| ()).is_none());
    }
}
