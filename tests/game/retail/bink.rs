//! Writes Bink movies in the simplest way that the format has: every block is spelt out, and the sound is one tone.

use super::write::Record;
use image::RgbImage;

/// The tone, of 1,034 Hz, is this one of the 1,024 cosines of a block of sound, which joins up from block to block.
const COSINE: usize = 96;
/// The new samples that a block of sound gives, and how many a frame lasts.
const BLOCK: usize = 960;
const SAMPLES_A_FRAME: usize = 22_050 / 15;

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    fn put(&mut self, number: usize, width: usize) {
        for place in 0..width {
            if self.count.is_multiple_of(8) {
                self.bytes.push(0);
            }
            self.bytes[self.count / 8] |= u8::from(place < 32 && number >> place & 1 == 1) << (self.count % 8);
            self.count += 1;
        }
    }

    /// How many of something there are, in as many bits as `most` needs.
    fn put_count(&mut self, count: usize, most: usize) {
        self.put(count, (most + 511).ilog2() as usize + 1);
    }

    fn end_word(&mut self) {
        self.put(0, self.count.next_multiple_of(32) - self.count);
    }
}

fn put_plane(bits: &mut Bits, width: usize, height: usize, level: impl Fn(usize, usize) -> u8) {
    const SPELT_OUT: usize = 9;
    let columns = width.div_ceil(8);
    // Each of the 23 codes is the plain one, of four bits.
    bits.put(0, 23 * 4);
    for row in 0..height.div_ceil(8) {
        bits.put_count(columns, columns);
        bits.put(1 + 2 * SPELT_OUT, 5);
        // A list that is empty in the first row is not asked for again.
        if row == 0 {
            bits.put_count(0, columns / 2);
        }
        bits.put_count(64 * columns, 64 * columns);
        bits.put(0, 1);
        for pixel in 0..64 * columns {
            let level = usize::from(level(pixel / 64 * 8 + pixel % 8, (8 * row + pixel / 8 % 8).min(height - 1)));
            bits.put(level >> 4, 4);
            bits.put(level & 15, 4);
        }
        if row == 0 {
            for most in [8, 1, 1, 1, 1, 48] {
                bits.put_count(0, most * columns);
            }
        }
    }
    bits.end_word();
}

/// Its planes are in limited-range BT.601, with the red difference before the blue.
fn picture(picture: &RgbImage) -> Vec<u8> {
    let mut bits = Bits::default();
    bits.put(0, 32);
    for (step, base, shares) in
        [(1, 16.0, [0.257, 0.504, 0.098]), (2, 128.0, [0.439, -0.368, -0.071]), (2, 128.0, [-0.148, -0.291, 0.439])]
    {
        put_plane(&mut bits, picture.width() as usize / step, picture.height() as usize / step, |x, y| {
            let colour = picture[((step * x) as u32, (step * y) as u32)].0;
            (base + (0..3).map(|channel| shares[channel] * f64::from(colour[channel])).sum::<f64>()).round() as u8
        });
    }
    bits.bytes
}

fn sound(blocks: usize) -> Vec<u8> {
    let mut bits = Bits::default();
    bits.put(2 * BLOCK * blocks, 32);
    for _ in 0..blocks {
        // The first two cosines are zero, and each of the 23 bands has the same step.
        bits.put(0, 2 + 2 * 29);
        for _ in 0..23 {
            bits.put(60, 8);
        }
        for first in (2..1024).step_by(8) {
            let run = first..first + 8;
            bits.put(0, 1);
            bits.put(if run.contains(&COSINE) { 4 } else { 0 }, 4);
            for cosine in run.clone().filter(|_| run.contains(&COSINE)) {
                bits.put(if cosine == COSINE { 12 } else { 0 }, if cosine == COSINE { 5 } else { 4 });
            }
        }
        bits.end_word();
    }
    bits.bytes
}

/// The pictures' width is a multiple of 16. They come 15 to a second.
pub fn write(pictures: &[RgbImage]) -> Vec<u8> {
    let blocks_before = |frame: usize| (frame * SAMPLES_A_FRAME).div_ceil(BLOCK);
    let mut frames = Vec::new();
    for (index, each) in pictures.iter().enumerate() {
        let sound = sound(blocks_before(index + 1) - blocks_before(index));
        frames.push([Record::new(4).words(0, &[sound.len()]).0, sound, picture(each)].concat());
    }
    let mut starts = vec![56 + 4 * (frames.len() + 1)];
    for frame in &frames {
        starts.push(starts[starts.len() - 1] + frame.len());
    }
    let [count, length, largest] = [frames.len(), starts[frames.len()], frames.iter().map(Vec::len).max().unwrap()];
    let [width, height] = [pictures[0].width() as usize, pictures[0].height() as usize];
    let header = Record::new(starts[0])
        .at(0, "BIKi")
        .words(4, &[length - 8, count, largest, count, width, height, 15, 1, 0, 1, 8192])
        .half(48, 22_050)
        .half(50, 0x5000)
        .words(56, &starts)
        .words(56, &[starts[0] + 1]);
    [header.0, frames.concat()].concat()
}
