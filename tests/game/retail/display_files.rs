//! Sprites and fonts for the retail display: plain shapes, under the numbers that the original's have.

use super::{
    media_files::{Members, members},
    write::Record,
};
use image::{GrayImage, ImageFormat, Luma};
use std::io::Cursor;

/// The indices of the palette's colours.
const ORANGE: u8 = 0x20;
const DIM: u8 = 0x21;
const RED: u8 = 0x22;
const GREEN: u8 = 0x23;
const BLUE: u8 = 0x24;
/// Only the reticle has this one, which is magenta.
const RETICLE: u8 = 0x25;
/// Only the windows' frames have this one.
const FRAME: u8 = 0x26;

fn palette() -> Vec<u8> {
    let colours = [[63, 32, 0], [24, 10, 0], [63, 4, 4], [4, 56, 12], [12, 32, 63], [63, 0, 63], [20, 0, 0]];
    Record::new(768).at(3 * usize::from(ORANGE), colours.as_flattened()).0
}

/// A shape whose top left corner is at a point. `is_inked` is given shares of the way across and down, from -1 to 1.
fn shape([left, top]: [i32; 2], [width, height]: [i32; 2], colour: u8, is_inked: impl Fn(f32, f32) -> bool) -> Vec<u8> {
    let edges = [left, top, left + width - 1, top + height - 1].map(|edge| edge as usize);
    let mut block = Record::new(0x18).words(8, &edges).0;
    let share = |at: i32, side: i32| (2 * at + 1) as f32 / side as f32 - 1.0;
    for y in 0..height {
        for x in 0..width {
            block.extend(if is_inked(share(x, width), share(y, height)) { [2, colour] } else { [1, 1] });
        }
        block.push(0);
    }
    block
}

fn solid(size: [i32; 2], colour: u8) -> Vec<u8> {
    shape([0, 0], size, colour, |_, _| true)
}

fn ring(corner: [i32; 2], size: [i32; 2], colour: u8, inner: f32) -> Vec<u8> {
    shape(corner, size, colour, |x, y| (inner..1.0).contains(&x.hypot(y)))
}

/// A band of an arc that bulges to the left, or with a `side` of -1 to the right.
fn arc(side: f32, inset: f32, thickness: f32, colour: u8) -> Vec<u8> {
    shape([0, 0], [64, 138], colour, |x, y| (0.0..thickness).contains(&(side * x + 1.0 - inset - 1.1 * y * y)))
}

fn wedge(size: [i32; 2], colour: u8) -> Vec<u8> {
    shape([0, 0], size, colour, |x, y| 2.0 * x.abs() < y + 1.0)
}

/// One of the five levels of one of a ring's four quadrants, which come fore, right, aft and left.
fn quadrant(index: usize, colour: u8) -> Vec<u8> {
    let reach = 1.0 - 0.2 * (index % 5) as f32;
    match index / 5 {
        1 | 3 => shape([0, 0], [2, 40], colour, |_, y| y.abs() < reach),
        0 => shape([0, 0], [44, 2], colour, |x, _| x.abs() < reach),
        _ => shape([8, 0], [44, 2], colour, |x, _| x.abs() < reach),
    }
}

/// One of four corners: top left, top right, bottom left and bottom right.
fn corner(index: usize, colour: u8) -> Vec<u8> {
    let [across, down] = [index % 2, index / 2].map(|far| if far == 1 { 1.0 } else { -1.0 });
    let at = [index % 2, index / 2].map(|far| -6 * far as i32);
    shape(at, [7, 7], colour, |x, y| x * across > 0.5 || y * down > 0.5)
}

/// One of a missile's ten places, which go round a ring from its bottom.
fn missile(place: usize, colour: u8) -> Vec<u8> {
    let (sine, cosine) = (place as f32 * std::f32::consts::TAU / 10.0).sin_cos();
    ring([(-36.0 * sine) as i32 - 7, (36.0 * cosine) as i32 - 7], [14, 14], colour, 0.0)
}

/// A white triangle in the middle of a black square.
fn power_ball() -> Vec<u8> {
    let is_inked = |x: u32, y: u32| y < 140 && 2 * x.abs_diff(128) + 108 < y;
    let picture = GrayImage::from_fn(256, 256, |x, y| Luma([if is_inked(x, y) { 255 } else { 0 }]));
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Tga).unwrap();
    file.into_inner()
}

/// A ship, and then what lights its left, its right, its nose and its tail.
fn schematic(ship: Vec<u8>) -> Vec<u8> {
    let hits = [[12, 22], [40, 22], [26, 6], [26, 38]].map(|at| shape(at, [8, 8], RETICLE, |_, _| true));
    set(&[&[ship], &hits[..]].concat())
}

fn block(number: usize) -> Vec<u8> {
    match number {
        0x24..=0x2D => missile(number - 0x24, BLUE),
        0x4C..=0x55 => missile(number - 0x4C, GREEN),
        0x77 => palette(),
        0x78 => shape([0, 0], [127, 22], FRAME, |_, y| y < -0.5),
        0x79..=0x7B => shape([0, 0], [32, 116], FRAME, |x, _| x < -0.5),
        0x7C => shape([-50, 14], [100, 5], FRAME, |_, _| true),
        0x7D => shape([0, 0], [190, 22], FRAME, |_, y| y > 0.5),
        0x7E => ring([-51, -14], [100, 100], FRAME, 0.92),
        // The display takes no notice of this palette, though it comes before many of its shapes.
        0xF7 => vec![63; 768],
        0x7F => arc(1.0, 0.0, 0.05, ORANGE),
        0xB8 => arc(1.0, 0.45, 0.2, ORANGE),
        0xB9 => arc(1.0, 0.45, 0.2, DIM),
        0xF9 => arc(-1.0, 0.45, 0.2, ORANGE),
        0xF8 => arc(-1.0, 0.45, 0.2, DIM),
        0x80 => solid([54, 4], ORANGE),
        0x81 | 0x82 => shape([if number == 0x82 { 26 } else { 0 }, 0], [4, 48], ORANGE, |_, _| true),
        0x83 => solid([54, 4], DIM),
        0x84 => solid([4, 48], DIM),
        0x85..=0x98 => quadrant(number - 0x85, ORANGE),
        0x99..=0xAC => quadrant(number - 0x99, BLUE),
        0xBD..=0xD0 | 0x189..=0x19A => ring([0, 0], [28, 28], ORANGE, 0.1 * (number % 8) as f32),
        0xD7 | 0xD8 => ring([-12, -12], [24, 24], RETICLE, 0.7),
        0xDB | 0xF2 => solid([3, 98], DIM),
        0xDC => solid([3, 98], ORANGE),
        0xDF => solid([77, 5], RED),
        0xE0 => solid([77, 5], ORANGE),
        0xEE | 0xF0 | 0xF1 => ring([0, 0], [10, 10], ORANGE, 0.0),
        0xDE | 0xF3 => solid([3, 38], ORANGE),
        0xE4..=0xE6 => shape([-2, -1], [3, 3], [GREEN, RED, BLUE][number - 0xE4], |_, _| true),
        0xEA | 0x130 => ring([-3, -3], [6, 6], ORANGE, 0.0),
        0xFA..=0x105 => wedge([30, 34], DIM),
        0x116 => wedge([100, 110], DIM),
        0x122..=0x12D => corner((number - 0x122) % 4, [GREEN, RED, BLUE][(number - 0x122) / 4]),
        0x12F => ring([-5, -5], [10, 10], RED, 0.6),
        0x131..=0x147 => shape([0, 0], [120, 100], GREEN, |x, _| x + 1.0 < (number - 0x130) as f32 / 11.0),
        0x148..=0x15E => solid([120, 100], RED),
        0x160 => solid([120, 1], DIM),
        0x161 | 0x166 | 0x16B => ring([0, 0], [132, 64], ORANGE, 0.95),
        0x16C..=0x173 => ring([-5, -5], [10, 10], if number < 0x170 { RED } else { GREEN }, 0.0),
        _ => Vec::new(),
    }
}

pub fn set(blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut file = Record::new(8).at(0, "1.40").words(4, &[blocks.len()]).0;
    let mut start = 8 + 8 * blocks.len();
    for block in blocks {
        file.extend(Record::new(8).words(0, &[start]).0);
        start += block.len();
    }
    [file, blocks.concat()].concat()
}

/// Each letter is five rows of three pixels, which are the digits of a number in base 8.
const LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ:% ";
const ROWS: [usize; 39] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717, 0o25755, 0o65656,
    0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0o57755, 0o65555,
    0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
    0o02020, 0o51245, 0,
];

/// A font of 8 by 10 in its own palette, whose small letters are its capitals.
pub fn font() -> Vec<u8> {
    let mut table = Record::new(16 + 4 * 128).at(0, "1.").words(4, &[128, 10]);
    let mut glyphs = Vec::new();
    for code in 0..128_u8 {
        let Some(index) = LETTERS.find(char::from(code.to_ascii_uppercase())) else { continue };
        let start = table.0.len() + glyphs.len();
        table = table.words(16 + 4 * usize::from(code), &[start]);
        glyphs.extend(8_u32.to_le_bytes());
        for pixel in 0..80 {
            let [column, row] = [pixel % 8 / 2, pixel / 16];
            let is_inked = column < 3 && ROWS[index] >> (14 - 3 * row - column) & 1 == 1;
            glyphs.push(if is_inked { ORANGE } else { 0 });
        }
    }
    [table.0, glyphs, palette()].concat()
}

pub fn all() -> Members {
    members([
        ("HUDHARD.SPR", set(&(0..0x19B).map(block).collect::<Vec<_>>())),
        ("blufont.fnt", font()),
        ("newfont.fnt", font()),
        ("PowerBall.TGA", power_ball()),
        ("PredSCEM.spr", schematic(shape([12, 6], [36, 40], GREEN, |x, y| 2.0 * x.abs() < y + 1.0))),
        ("SabrSCEM.spr", set(&[shape([6, 6], [36, 40], RED, |x, y| 2.0 * x.abs() < 1.0 - y)])),
    ])
}
