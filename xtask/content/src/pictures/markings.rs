//! What is painted on hulls or shines out of them: letters, badges, windows and a cockpit's screens.

use super::{paint, ramp};
use crate::kit::Dice;
use fontdue::{Font, FontSettings};
use image::DynamicImage;

/// The cells of the sheet of letters, eight to a row.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-^*>";
const CELL: usize = 128;
const COLUMNS: usize = 8;
const ROWS: usize = 5;

pub const WINDOWS_A_ROW: u32 = 32;
pub const WINDOW_ROWS: u32 = 8;

/// Where a letter is on the sheet: left, top, right and bottom.
pub fn cell(letter: char) -> Option<[f32; 4]> {
    let index = LETTERS.find(letter)?;
    let column = (index % COLUMNS) as f32;
    let row = (index / COLUMNS) as f32;
    Some([column / COLUMNS as f32, row / ROWS as f32, (column + 1.0) / COLUMNS as f32, (row + 1.0) / ROWS as f32])
}

/// 1 within `half_width` of zero, and 0 just beyond.
fn stroke(distance: f32, half_width: f32) -> f32 {
    1.0 - ramp(half_width - 0.012, half_width + 0.012, distance.abs())
}

/// The cover of a badge at a place from -1 to 1.
fn badge(letter: char, x: f32, y: f32) -> f32 {
    let radius = x.hypot(y);
    match letter {
        // A bird in a ring.
        '^' => stroke(radius - 0.82, 0.07)
            .max(stroke(y + 0.22 - 0.85 * x.abs(), 0.24 * (1.0 - x.abs() / 0.62).max(-1.0)))
            .max(stroke(x.hypot(y - 0.38), 0.11)),
        // Three barbs.
        '*' => stroke(radius - 0.5, 0.42 * (1.0 - 1.6 * (1.5 * x.atan2(y)).sin().abs()).max(0.16)),
        _ => stroke(x + y.abs() * 0.7 - 0.25, 0.2) * stroke(y, 0.7),
    }
}

pub fn letters() -> DynamicImage {
    let font = Font::from_bytes(&include_bytes!("../../fonts/B612-Bold.otf")[..], FontSettings::default())
        .expect("the font is sound");
    let glyphs: Vec<_> = LETTERS.chars().map(|letter| (letter, font.rasterize(letter, 112.0))).collect();
    paint((COLUMNS * CELL) as u32, (ROWS * CELL) as u32, |x, y| {
        let x = x * COLUMNS as f32;
        let y = y * ROWS as f32;
        let (letter, (metrics, cover)) = &glyphs[y as usize * COLUMNS + x as usize];
        let across = (x.fract() * CELL as f32) as usize + metrics.width / 2;
        let down = (y.fract() * CELL as f32) as i32 + metrics.height as i32 + metrics.ymin - 106;
        let pixel =
            across.checked_sub(CELL / 2).filter(|&across| across < metrics.width).zip(usize::try_from(down).ok());
        let printed = pixel
            .and_then(|(across, down)| cover.get(down * metrics.width + across))
            .map_or(0.0, |&cover| f32::from(cover) / 255.0);
        [
            1.0,
            1.0,
            1.0,
            if "^*>".contains(*letter) {
                badge(*letter, 2.0 * x.fract() - 1.0, 2.0 * y.fract() - 1.0)
            } else {
                printed
            },
        ]
    })
}

/// Rows of windows, lit in runs and dark between.
pub fn windows() -> DynamicImage {
    let mut dice = Dice::new(8);
    let mut is_lit = true;
    let brightness = |_| {
        is_lit ^= dice.chance(if is_lit { 0.16 } else { 0.35 });
        if is_lit { dice.between(0.72, 1) } else { 0.1 }
    };
    let lights: Vec<f32> = (0..WINDOWS_A_ROW * WINDOW_ROWS).map(brightness).collect();
    paint(WINDOWS_A_ROW * 16, WINDOW_ROWS * 16, |x, y| {
        let x = x * WINDOWS_A_ROW as f32;
        let y = y * WINDOW_ROWS as f32;
        let outside = ((x.fract() - 0.5).abs() - 0.3).max((y.fract() - 0.5).abs() - 0.2);
        let light = lights[y as usize * WINDOWS_A_ROW as usize + x as usize] * (1.0 - 0.55 * ramp(0.0, 0.06, outside));
        [light, light, light, 1.0 - ramp(0.06, 0.16, outside)]
    })
}

/// Four instrument faces, in two rows: a scope, a schematic, bar gauges and a page of text.
pub fn screens() -> DynamicImage {
    let noise = |seed: f32| Dice::new(seed as u32 * 7919 + 13).between(0, 1);
    paint(512, 512, |u, v| {
        let x = (u * 2.0).fract() * 2.0 - 1.0;
        let y = (v * 2.0).fract() * 2.0 - 1.0;
        let radius = x.hypot(y);
        let inside = stroke(x.abs().max(y.abs()), 0.8);
        let (ink, colour) = match (u < 0.5, v < 0.5) {
            (true, true) => {
                let rings = stroke((radius / 0.28 - (radius / 0.28).round()) * 0.28, 0.008)
                    .max(stroke(x.abs().min(y.abs()), 0.004));
                let sweep = (x.atan2(y) / 3.2).max(0.0).powi(3) * 0.45;
                ((0.8 * rings + sweep) * stroke(radius, 0.86), [0.3, 1.0, 0.7])
            }
            (false, true) => {
                let outline =
                    (x.abs() - 0.13 * ramp(-0.75, -0.1, y)).max(y.abs() - 0.62).min((x.abs() * 0.75 - y).max(y - 0.45));
                let arcs = stroke(radius - 0.84, 0.02) * ramp(0.1, 0.14, (x.abs() - y.abs()).abs());
                (stroke(outline, 0.012).max(0.22 * stroke(outline.max(0.0), 0.01)).max(arcs), [0.35, 0.75, 1.0])
            }
            (true, false) => {
                let column = (x + 1.0) * 3.75 - 0.75;
                let is_filled = y > 0.3 - noise(column.floor()) && (y * 9.0 + 9.0).fract() > 0.25;
                (stroke(column.fract() - 0.5, 0.32) * inside * if is_filled { 0.9 } else { 0.12 }, [1.0, 0.66, 0.2])
            }
            (false, false) => {
                let row = (y + 1.0) * 5.0;
                let letter = (x + 1.0) * 12.0;
                let is_written =
                    noise(row.floor() * 31.0 + letter.floor()) > 0.2 && x < noise(row.floor() + 50.0) * 1.1 - 0.2;
                (
                    stroke(row.fract() - 0.5, 0.17)
                        * stroke(letter.fract() - 0.5, 0.38)
                        * inside
                        * f32::from(u8::from(is_written))
                        * 0.8,
                    [0.4, 0.85, 1.0],
                )
            }
        };
        let light = 0.1 * (1.2 - 0.6 * radius) + ink.max(0.5 * stroke(x.abs().max(y.abs()) - 0.94, 0.008)) * 0.85;
        [light * colour[0], light * colour[1], light * colour[2], 1.0]
    })
}
