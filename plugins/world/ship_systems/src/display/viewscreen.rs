//! The darkness and static of a failing viewscreen.

use crate::{Systems, row::SystemKind};
use sortie_sdk::{
    paint::{Colour, Frame, HudElement, Pen, Theme, faded},
    prelude::*,
};
use std::rc::Rc;

/// How many lines the frame is divided into.
const SCAN_LINES: u32 = 180;
/// How long each pattern of streaks lasts.
const PATTERN_LIFE: Ticks = Ticks(6);
/// Spreads consecutive numbers over a generator's states.
const SEED_SPREAD: u32 = 0x9e37_79b9;
/// How long the band of heavy static takes to roll down by a line.
const BAND_LINE_TIME: Ticks = Ticks(3);
/// The band reaches fewer than this many lines from its middle.
const BAND_HALF_HEIGHT: u32 = 7;
const STREAKS_A_LINE: u32 = 2;
const STREAKS_A_LINE_IN_BAND: u32 = 12;
/// The longest streak, as a share of the frame's width.
const LONGEST_STREAK: f32 = 0.07;
/// What covers the picture when the viewscreen is offline.
const DARKNESS: Colour = [0.02, 0.03, 0.04, 0.96];
const SCAN_LINE_SHADE: Colour = [0.0, 0.0, 0.0, 0.35];
const BRIGHTEST_STREAK: Colour = [0.75, 0.82, 0.9, 0.3];

pub struct ViewscreenNoise {
    pub systems: Rc<Systems>,
}

impl HudElement for ViewscreenNoise {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, _: &Theme) -> Result {
        let row = self.systems.rows.read(view, seat.ship);
        let lost = 1.0 - row.output(SystemKind::Viewscreen, &self.systems.settings) as f32;
        if lost == 0.0 || seat.view != Name::NONE {
            return Ok(());
        }
        let pen = Pen::new(&self.systems.game.host)?;
        pen.rectangle([0.0, 0.0, frame.width, frame.height], faded(DARKNESS, lost * lost))?;

        let mut random = Random((view.tick() / PATTERN_LIFE.0).wrapping_mul(SEED_SPREAD));
        let line_height = frame.height / SCAN_LINES as f32;
        let band = view.tick() / BAND_LINE_TIME.0 % SCAN_LINES;
        for line in 0..SCAN_LINES {
            let top = line_height * line as f32;
            let middle = top + line_height / 2.0;
            pen.rectangle([0.0, top, frame.width, middle], SCAN_LINE_SHADE)?;
            let streaks = if line.abs_diff(band) < BAND_HALF_HEIGHT { STREAKS_A_LINE_IN_BAND } else { STREAKS_A_LINE };
            for _ in 0..streaks {
                let start = random.share() as f32;
                let length = random.share() as f32;
                let brightness = random.share() as f32;
                let end = start + LONGEST_STREAK * length * length;
                let area = [start * frame.width, middle, end * frame.width, top + line_height];
                pen.rectangle(area, faded(BRIGHTEST_STREAK, brightness))?;
            }
        }
        Ok(())
    }
}
