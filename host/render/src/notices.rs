//! Warnings, failures and banners on the screen. The host writes these itself, as the plugin that failed may be the
//! display.

use crate::canvas::{CanvasList, UNCLIPPED};
use sortie_files::report::printable;
use sortie_sdk::{
    events::{PluginFailed, Warning},
    paint::{Colour, Corner, Frame, Lettering},
    prelude::*,
};
use std::{cell::RefCell, collections::VecDeque};

/// How long a notice stays on screen, and how many are shown at once.
const NOTICE_TICKS: f64 = 1000.0;
const MOST_NOTICES: usize = 4;
const NOTICE_COLOUR: Colour = [1.0, 0.82, 0.3, 1.0];
const BANNER_COLOUR: Colour = [1.0; 4];
const BAND_COLOUR: Colour = [0.0, 0.0, 0.0, 0.65];

/// The sizes below are pixels of a frame this high. In a smaller one they shrink to `LEAST_SCALE` at most.
const USUAL_FRAME_HEIGHT: f32 = 720.0;
const LEAST_SCALE: f32 = 0.75;
const NOTICES_TOP: f32 = 8.0;
const NOTICE_ROW_HEIGHT: f32 = 24.0;
const NOTICE_SIZE: f32 = 15.0;
/// The sizes of a banner's first line and of its second.
const BANNER_SIZES: [f32; 2] = [40.0, 18.0];
/// How far down the frame a banner begins, as a share of it.
const BANNER_TOP: f32 = 0.3;

/// The height of the band behind a line, and how far down that its baseline is, as multiples of the text's size.
const BAND_HEIGHT: f32 = 1.6;
const BASELINE: f32 = 1.15;
/// A line is shrunk to fit this share of the frame's width, but not below `SMALLEST_SIZE` pixels.
const MOST_WIDTH: f32 = 0.96;
const SMALLEST_SIZE: f32 = 10.0;
/// One that still does not fit begins this many pixels from the left.
const LEFT_MARGIN: f32 = 4.0;

struct Notice {
    tick: u32,
    text: String,
}

#[derive(Default)]
pub struct NoticeOverlay {
    /// The oldest first.
    notices: RefCell<VecDeque<Notice>>,
}

fn notice_text(event: &Event) -> Option<String> {
    if let Some(warning) = Warning::from_event(event) {
        return Some(warning.text.to_string());
    }
    PluginFailed::from_event(event).map(|failure| failure.text.to_string())
}

fn scale(frame: &Frame) -> f32 {
    (frame.height / USUAL_FRAME_HEIGHT).max(LEAST_SCALE)
}

impl NoticeOverlay {
    pub fn collect(&self, tick: u32, events: &[Event]) {
        let mut notices = self.notices.borrow_mut();
        for text in events.iter().filter_map(notice_text) {
            notices.push_back(Notice { tick, text });
            if notices.len() > MOST_NOTICES {
                notices.pop_front();
            }
        }
    }

    /// Writes the recent notices at the top of the frame.
    pub fn write(&self, canvas: &CanvasList, frame: &Frame) {
        let notices = self.notices.borrow();
        let recent = notices.iter().filter(|notice| frame.time < f64::from(notice.tick) + NOTICE_TICKS);
        for (row, notice) in recent.enumerate() {
            let top = (row as f32 * NOTICE_ROW_HEIGHT + NOTICES_TOP) * scale(frame);
            write_on_band(
                canvas,
                frame,
                &printable(&canvas.translated(&notice.text)),
                top,
                NOTICE_SIZE * scale(frame),
                NOTICE_COLOUR,
            );
        }
    }
}

/// Writes up to two lines across the middle of the frame, in the player's language.
pub fn write_banner(canvas: &CanvasList, frame: &Frame, lines: &[String]) {
    let mut top = frame.height * BANNER_TOP;
    for (line, size) in lines.iter().filter(|line| !line.is_empty()).zip(BANNER_SIZES) {
        let size = size * scale(frame);
        write_on_band(canvas, frame, &printable(&canvas.translated(line)), top, size, BANNER_COLOUR);
        top += size * BAND_HEIGHT;
    }
}

/// Writes a centred line on a dark band, shrunk to fit.
fn write_on_band(canvas: &CanvasList, frame: &Frame, text: &str, top: f32, size: f32, colour: Colour) {
    let right = frame.width;
    let bottom = top + size * BAND_HEIGHT;
    let band = [[0.0, top], [right, top], [right, bottom], [0.0, top], [right, bottom], [0.0, bottom]];
    let corners = band.map(|position| Corner { position, uv: [0.0; 2], colour: BAND_COLOUR });
    canvas.add_triangles(Name::NONE, UNCLIPPED, &corners);

    let width_at = |size: f32| canvas.text_width(text, &Lettering { size, ..Lettering::default() });
    let share_that_fits = (MOST_WIDTH * frame.width / width_at(size)).min(1.0);
    let fitted_size = (size * share_that_fits).floor().max(SMALLEST_SIZE);
    let left = ((frame.width - width_at(fitted_size)) / 2.0).max(LEFT_MARGIN);
    let position = [left, top + size * BASELINE];
    canvas.add_text(text, &Lettering { position, colour, size: fitted_size, ..Lettering::default() });
}
