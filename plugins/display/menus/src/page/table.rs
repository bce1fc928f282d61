//! A line of a table: several texts side by side.

use super::Page;
use egui::{Align2, Color32};

const LINE_HEIGHT: f32 = 24.0;
const TEXT_SIZE: f32 = 16.0;
/// Between one cell's text and the next's.
const GAP: f32 = 6.0;

pub struct Cell {
    text: String,
    /// Its share of the line's width.
    share: f32,
    align: Align2,
    colour: Color32,
}

impl Cell {
    pub fn left(text: &str, share: f32, colour: Color32) -> Self {
        Self { text: text.into(), share, align: Align2::LEFT_CENTER, colour }
    }

    pub fn right(text: &str, share: f32, colour: Color32) -> Self {
        Self { align: Align2::RIGHT_CENTER, ..Self::left(text, share, colour) }
    }
}

impl Page<'_> {
    pub fn cells(&mut self, cells: &[Cell]) {
        let line = self.strip(LINE_HEIGHT);
        let mut left = line.left();
        for cell in cells {
            let right = left + cell.share * (line.width() + GAP);
            self.write(&cell.text, line.with_min_x(left).with_max_x(right - GAP), cell.align, TEXT_SIZE, cell.colour);
            left = right;
        }
    }
}
