//! The theatre's colours, and the sheet that it is drawn on.

use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    paint::{Align, Colour, Frame, Pen, Point, Sheet, Theme},
    prelude::*,
};

pub const ACCENT: Colour = [0.35, 0.85, 1.0, 1.0];
pub const DIM: Colour = [0.6, 0.68, 0.78, 1.0];
pub const GOOD: Colour = [0.45, 0.92, 0.55, 1.0];
pub const BAD: Colour = [1.0, 0.42, 0.36, 1.0];
pub const AMBER: Colour = [1.0, 0.78, 0.3, 1.0];
pub const BACKING: Colour = [0.015, 0.03, 0.055, 0.86];

/// A frame is at least this many units wide and high.
const LEAST_SIZE: Point = [900.0, 620.0];

/// A sheet over the whole frame, with its origin at the top left.
#[derive(Clone, Copy)]
pub struct Page {
    pub sheet: Sheet,
    pub width: f32,
    pub height: f32,
    /// Pixels for each unit.
    pub scale: f32,
}

impl Page {
    pub fn new(pen: Pen, frame: &Frame) -> Self {
        let scale = (frame.width / LEAST_SIZE[0]).min(frame.height / LEAST_SIZE[1]);
        let sheet = pen.sheet(&Theme { scale, ..Theme::default() }).without_outlines();
        Self { sheet, width: frame.width / scale, height: frame.height / scale, scale }
    }

    /// A line of text on a backing of its own. It is centred on a point, as far as the frame allows.
    pub fn label(&self, text: &str, [x, y]: Point, size: f32, colour: Colour) -> Result {
        let size = self.sheet.fitted_size(text, size, self.width - 2.0 * size)?;
        let half_width = self.sheet.measure(text, size)? / 2.0 + 0.6 * size;
        let x = x.min(self.width - half_width).max(half_width);
        self.sheet.rectangle([x - half_width, y - 1.2 * size, x + half_width, y + 0.5 * size], BACKING)?;
        self.sheet.text(text, [x, y], Align::Centre, size, colour)
    }
}

pub fn contains([left, top, right, bottom]: [f32; 4], [x, y]: Point) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

/// The colour of a side, to the player whose seat is shown.
pub fn colour_of_side(game: &Game, view: &View, side: Side) -> Colour {
    match game.stance(view, view.local_seat(), side) {
        Side::FRIENDLY => GOOD,
        Side::HOSTILE => BAD,
        _ => DIM,
    }
}

/// Ticks, as minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A share, as a whole number of hundredths.
pub fn percent(share: f64) -> u32 {
    (share * 100.0) as u32
}
