//! The menus' text. The host's canvas sets it, as that knows every script and font, and egui only keeps its place.

use crate::egui_bridge::magnification;
use egui::{Align, Align2, Color32, Painter, Rect, epaint::PaintCallback, vec2};
use sortie_egui::Inscription;
use sortie_sdk::{
    paint::{Frame, Lettering, Pen},
    prelude::*,
};
use std::sync::Arc;

/// The height of a line, and how far its baseline is below its middle, as shares of the text's size.
const LINE_HEIGHT: f32 = 1.25;
const BASELINE_DROP: f32 = 0.36;
/// A label that is too wide shrinks to this share of its size. After that it takes two lines if it has the room.
const LEAST_SHARE: f32 = 0.74;

/// Its lengths are in the points of the layout.
#[derive(Clone, Copy)]
pub struct Typeface {
    pen: Pen,
    /// Pixels for each point.
    scale: f32,
    size: f32,
    spacing: f32,
    colour: Color32,
}

impl Typeface {
    pub fn new(pen: Pen, frame: &Frame, size: f32, colour: Color32) -> Self {
        Self { pen, scale: magnification(frame), size, spacing: 0.0, colour }
    }

    /// The same, with more room between its letters.
    pub fn spaced(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    fn lettering(self) -> Lettering {
        Lettering {
            size: self.size * self.scale,
            spacing: self.spacing * self.scale,
            colour: self.colour.to_srgba_unmultiplied().map(|part| f32::from(part) / 255.0),
            ..Lettering::default()
        }
    }

    pub fn width_of(self, text: &str) -> f32 {
        self.pen.0.measure(text.into(), &self.lettering()).unwrap_or_default() / self.scale
    }

    /// Translates a text, and breaks it into lines.
    pub fn wrap(self, text: &str, width: f32) -> RVec<RString> {
        self.pen.0.wrap(text.into(), &self.lettering(), width * self.scale).unwrap_or_default()
    }

    /// The height of some lines. No lines take the room of one.
    pub fn height_of(self, lines: &[RString]) -> f32 {
        self.size * LINE_HEIGHT * lines.len().max(1) as f32
    }

    /// Writes the lines of a paragraph from the top of an area, against the side that the language starts on.
    pub fn write_paragraph(self, painter: &Painter, lines: &[RString], area: Rect) {
        let side = if self.pen.0.is_right_to_left() == Ok(true) { Align::Max } else { Align::Min };
        self.write_lines(painter, lines, area, Align2([side, Align::Min]));
    }

    fn write_lines(self, painter: &Painter, lines: &[RString], area: Rect, align: Align2) {
        let block = align.align_size_within_rect(vec2(area.width(), self.height_of(lines)), area);
        for (index, line) in lines.iter().enumerate() {
            let left = align.x().align_size_within_range(self.width_of(line), area.x_range()).min;
            let baseline = block.top() + self.size * (LINE_HEIGHT * (index as f32 + 0.5) + BASELINE_DROP);
            let lettering = Lettering { position: [left * self.scale, baseline * self.scale], ..self.lettering() };
            let inscription = Inscription { text: line.to_string(), lettering };
            painter.add(PaintCallback { rect: block, callback: Arc::new(inscription) });
        }
    }

    /// Writes a label so that it fits an area: smaller if need be, then on two lines, and at worst cut short.
    pub fn write_label(self, painter: &Painter, text: &str, area: Rect, align: Align2) {
        let mut fitted = self;
        // Letters come in whole pixels.
        while fitted.width_of(text) > area.width() && fitted.size - 1.0 / self.scale >= self.size * LEAST_SHARE {
            fitted.size -= 1.0 / self.scale;
        }
        if fitted.width_of(text) <= area.width() {
            return fitted.write_lines(painter, &[text.into()], area, align);
        }
        let mut lines = fitted.wrap(text, area.width());
        let most_lines = ((area.height() / (fitted.size * LINE_HEIGHT)) as usize).clamp(1, 2);
        if lines.len() > most_lines {
            lines = fitted.wrap(text, area.width() - fitted.width_of("…"));
            lines.truncate(most_lines);
            if let Some(last) = lines.last_mut() {
                last.push('…');
            }
        }
        fitted.write_lines(painter, &lines, area, align);
    }
}
