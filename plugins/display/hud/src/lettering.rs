//! Text that has to fit a width, or to be read against any background.

use crate::colours::backing;
use sortie_sdk::{
    paint::{Align, Colour, Point, Sheet},
    prelude::*,
};

pub const HEADING_SIZE: f32 = 10.0;
const PLATE_OPACITY: f32 = 0.85;
/// How far a plate reaches to each side of its text.
const PLATE_MARGIN: f32 = 3.5;
/// How far it reaches above and below the baseline, as shares of the text's size.
const PLATE_ABOVE: f32 = 0.93;
const PLATE_BELOW: f32 = 0.29;

/// The size at which a text fits a width: the usual one, or a smaller.
pub fn fitted_size(sheet: &Sheet, text: &str, usual: f32, width: f32) -> Result<f32> {
    Ok(usual * (width / sheet.measure(text, usual)?.max(1.0)).min(1.0))
}

/// Writes a heading from its left end, and makes it smaller if it would not fit a width.
pub fn fitted_heading(sheet: &Sheet, text: &str, at: Point, width: f32, colour: Colour) -> Result {
    sheet.fitted_text(&sheet.pen.translate(text)?.to_uppercase(), at, Align::Left, HEADING_SIZE, width, colour)
}

/// Writes a line of text on a dark plate, which only shows against a bright sky.
pub fn draw_label(sheet: &Sheet, text: &str, [x, y]: Point, align: Align, size: f32, colour: Colour) -> Result {
    let width = sheet.measure(text, size)?;
    let left = match align {
        Align::Left => x,
        Align::Centre => x - width / 2.0,
        Align::Right => x - width,
    };
    let [.., opacity] = colour;
    let plate = [left - PLATE_MARGIN, y - PLATE_ABOVE * size, left + width + PLATE_MARGIN, y + PLATE_BELOW * size];
    sheet.rectangle(plate, backing(PLATE_OPACITY * opacity))?;
    sheet.without_outlines().text(text, [left, y], Align::Left, size, colour)
}
