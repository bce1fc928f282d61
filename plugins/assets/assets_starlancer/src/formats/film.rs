//! Films of faces, in a scrambled form of the codec TGV: a whole picture, and then each next one in blocks of 4 by 4.

use super::{Palette, bits::Bits, packing, unscramble};
use image::{Rgba, RgbaImage};
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::rc::Rc;

/// The tags of a chunk with a whole picture, with changes, and with nothing more.
pub const SIGNATURE: &[u8] = b"fYEK";
const CHANGES: &[u8] = b"fLED";
const END: &[u8] = b"fDNE";
const KEY: [u8; 4] = [0xA3, 0x27, 0xB7, 0xDD];
const CHUNK_HEADER_SIZE: usize = 8;
/// A chunk's data starts with four numbers of two bytes, and four bytes that are not used.
const FIELDS_SIZE: usize = 12;
const MOST_FRAMES: usize = 1000;
const LONGEST_SIDE: usize = 256;
pub const FRAMES_A_SECOND: u32 = 15;

const BLOCK_SIDE: usize = 4;
const BLOCK_SIZE: usize = BLOCK_SIDE * BLOCK_SIDE;
/// A pattern is four colours, and two bits for each pixel.
const PATTERN_SIZE: usize = 8;
const BITS_A_MOVE: usize = 10;
const MOST_BITS_AN_ENTRY: usize = 18;

#[derive(Clone)]
struct Frame {
    palette: Rc<Palette>,
    pixels: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

pub struct Film {
    pub size: Size,
    /// There is at least one.
    frames: Vec<Frame>,
}

fn fields(data: &Bytes) -> Result<[usize; 4]> {
    let fields = data.part(0, FIELDS_SIZE, "a frame's header")?;
    Ok([0, 2, 4, 6].map(|at| fields.u16(at).into()))
}

fn read_whole_picture(data: &Bytes, before: Option<&Frame>) -> Result<(Size, Frame)> {
    // A few films were made by an earlier tool, which wrote each pair the other way round.
    let [height, width, colours, first] = match fields(data)? {
        [width, height, first, colours] if first < colours => [height, width, colours, first],
        usual => usual,
    };
    if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side) && side.is_multiple_of(BLOCK_SIDE)) {
        let cause = format_args!("a film is {width}x{height}, not in blocks of 4 up to {LONGEST_SIDE} a side");
        return Err(data.fault(0, cause));
    }
    let mut palette = before.map_or([[0; 3]; 256], |frame| *frame.palette);
    let Some(changed) = palette.get_mut(first..first + colours) else {
        return Err(data.fault(4, "a palette has over 256 colours"));
    };
    changed.as_flattened_mut().copy_from_slice(data.part(FIELDS_SIZE, 3 * colours, "a palette")?.all);

    let start = FIELDS_SIZE + 3 * colours;
    let pixels = packing::unpack_exactly(&data.part(start, data.all.len() - start, "a picture")?, width * height)?;
    Ok((Size { width, height }, Frame { palette: Rc::new(palette), pixels }))
}

/// How many of each thing a chunk of changes has.
struct Counts {
    bits_an_entry: usize,
    plain_blocks: usize,
    moves: usize,
    patterns: usize,
}

/// The bytes that some bits take, in whole words.
fn padded(bits: usize) -> usize {
    bits.div_ceil(32) * 4
}

impl Counts {
    /// Earlier tools wrote the counts in other orders. The right one accounts for the chunk's size.
    fn read(data: &Bytes, blocks: usize) -> Result<Self> {
        let [first, plain_blocks, third, fourth] = fields(data)?;
        let usual = Self { bits_an_entry: first, plain_blocks, moves: third, patterns: fourth };
        let earlier = [
            Self { moves: first, plain_blocks, patterns: third, bits_an_entry: fourth },
            Self { patterns: first, plain_blocks, bits_an_entry: third, moves: fourth },
        ];
        let fits = |counts: &Self| counts.map_start() + padded(blocks * counts.bits_an_entry) == data.all.len();
        let counts = if fits(&usual) { usual } else { earlier.into_iter().find(fits).unwrap_or(usual) };
        if counts.bits_an_entry > MOST_BITS_AN_ENTRY {
            return Err(data.fault(0, format_args!("a frame has entries of {} bits", counts.bits_an_entry)));
        }
        Ok(counts)
    }

    fn blocks_start(&self) -> usize {
        FIELDS_SIZE + padded(2 * BITS_A_MOVE * self.moves)
    }

    fn patterns_start(&self) -> usize {
        self.blocks_start() + BLOCK_SIZE * self.plain_blocks
    }

    fn map_start(&self) -> usize {
        self.patterns_start() + PATTERN_SIZE * self.patterns
    }
}

/// What an entry of the map can fill its block with.
enum Source {
    /// The pixels that were this far from it in the frame before.
    Moved(isize),
    Given([u8; BLOCK_SIZE]),
}

fn read_sources(data: &Bytes, counts: &Counts, width: usize) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let mut moves = Bits::new(data.part(FIELDS_SIZE, counts.blocks_start() - FIELDS_SIZE, "the moves")?.all);
    for _ in 0..counts.moves {
        let across = moves.signed(BITS_A_MOVE);
        let down = moves.signed(BITS_A_MOVE);
        sources.push(Source::Moved(down * width.cast_signed() + across));
    }
    for block in data.records(counts.blocks_start(), counts.plain_blocks, BLOCK_SIZE, "the blocks")? {
        sources.push(Source::Given(block.array(0)));
    }
    for pattern in data.records(counts.patterns_start(), counts.patterns, PATTERN_SIZE, "the patterns")? {
        let choices = pattern.size(4);
        sources.push(Source::Given(std::array::from_fn(|pixel| pattern.u8(choices >> (30 - 2 * pixel) & 3))));
    }
    Ok(sources)
}

fn read_changes(data: &Bytes, size: Size, before: &Frame) -> Result<Frame> {
    let columns = size.width / BLOCK_SIDE;
    let blocks = columns * (size.height / BLOCK_SIDE);
    let counts = Counts::read(data, blocks)?;
    let sources = read_sources(data, &counts, size.width)?;
    let map = data.part(counts.map_start(), (blocks * counts.bits_an_entry).div_ceil(8), "the map of blocks")?;
    let mut entries = Bits::new(map.all);
    let mut frame = before.clone();
    for block in 0..blocks {
        let Some(source) = sources.get(entries.number(counts.bits_an_entry)) else {
            return Err(map.fault(block * counts.bits_an_entry / 8, "the map names a block that the frame lacks"));
        };
        let corner = BLOCK_SIDE * (block / columns * size.width + block % columns);
        for pixel in 0..BLOCK_SIZE {
            let at = corner + pixel / BLOCK_SIDE * size.width + pixel % BLOCK_SIDE;
            frame.pixels[at] = match source {
                Source::Given(pixels) => pixels[pixel],
                // A pixel from outside the picture stays as it was.
                Source::Moved(by) => *before.pixels.get(at.wrapping_add_signed(*by)).unwrap_or(&before.pixels[at]),
            };
        }
    }
    Ok(frame)
}

impl Film {
    pub fn read(file: &Bytes) -> Result<Self> {
        super::check_signature(file, &[SIGNATURE], "a film")?;
        let mut film = Self { size: Size { width: 0, height: 0 }, frames: Vec::new() };
        let mut at = 0;
        loop {
            let header = file.part(at, CHUNK_HEADER_SIZE, "a chunk")?;
            if header.all.starts_with(END) {
                return Ok(film);
            }
            if film.frames.len() == MOST_FRAMES {
                return Err(header.fault(0, format_args!("the film is over the limit of {MOST_FRAMES} frames")));
            }
            let length = header.size(4).saturating_sub(CHUNK_HEADER_SIZE);
            let stored = file.part(at + CHUNK_HEADER_SIZE, length, "a chunk")?;
            film.add_frame(&header, &Bytes { all: &unscramble(stored.all, KEY), ..stored })?;
            at += CHUNK_HEADER_SIZE + length;
        }
    }

    fn add_frame(&mut self, header: &Bytes, data: &Bytes) -> Result {
        let frame = match self.frames.last() {
            before if header.all.starts_with(SIGNATURE) => {
                let (size, frame) = read_whole_picture(data, before)?;
                if before.is_some() && size != self.size {
                    return Err(data.fault(0, "the film changes its size"));
                }
                self.size = size;
                frame
            }
            Some(before) if header.all.starts_with(CHANGES) => read_changes(data, self.size, before)?,
            _ => return Err(header.fault(0, "a chunk is of no kind that a film has")),
        };
        self.frames.push(frame);
        Ok(())
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn picture(&self, index: usize) -> RgbaImage {
        let Frame { palette, pixels } = &self.frames[index];
        RgbaImage::from_fn(self.size.width as u32, self.size.height as u32, |x, y| {
            let [red, green, blue] = palette[usize::from(pixels[y as usize * self.size.width + x as usize])];
            Rgba([red, green, blue, u8::MAX])
        })
    }

    /// How many frames are in each row of [`Self::sheet`].
    pub fn columns(&self) -> usize {
        (self.frames.len() - 1).isqrt() + 1
    }

    /// All of the frames in one picture, row by row.
    pub fn sheet(&self) -> RgbaImage {
        let Size { width, height } = self.size;
        let columns = self.columns();
        let rows = self.frames.len().div_ceil(columns);
        let mut sheet = RgbaImage::new((columns * width) as u32, (rows * height) as u32);
        for index in 0..self.frames.len() {
            let [x, y] = [index % columns * width, index / columns * height];
            image::imageops::replace(&mut sheet, &self.picture(index), x as i64, y as i64);
        }
        sheet
    }
}
