//! The element `scan`: what the player must do to scan their target, how far they have got, and what they found.

use crate::scanner::{RESULT_TIME, Scanner, Scanners, Status};
use sortie_sdk::{
    paint::{Align, Colour, Frame, HudElement, Pen, Sheet, Theme, WHITE, faded},
    prelude::*,
};
use std::rc::Rc;

const BAR: [f32; 4] = [-60.0, 8.0, 60.0, 13.0];
const BACKING: Colour = [0.0, 0.0, 0.0, 0.55];
const TEXT_WIDTH: f32 = 300.0;
const LABEL_SIZE: f32 = 12.5;
const CARGO_SIZE: f32 = 16.0;
/// A result fades out over this many ticks.
const FADE: f32 = 50.0;

pub struct Gauge {
    scanners: Rc<Scanners>,
    pen: Pen,
}

impl Gauge {
    pub fn new(host: &Host, scanners: Rc<Scanners>) -> Result<Self> {
        Ok(Self { scanners, pen: Pen::new(host)? })
    }

    fn draw_progress(&self, view: &View, sheet: &Sheet, theme: &Theme, scanner: &Scanner) -> Result {
        let terms = self.scanners.terms_of(view, scanner.target);
        let label = match scanner.status {
            Status::TOO_FAR => tr!("Get closer to scan"),
            Status::NOT_AHEAD => tr!("Face it to scan"),
            _ => tr!("Scanning"),
        };
        let colour = if scanner.status == Status::READING { WHITE } else { theme.colour };
        draw_line(sheet, label, 0.0, LABEL_SIZE, colour)?;
        if scanner.ticks > 0 {
            let [left, top, right, bottom] = BAR;
            sheet.rectangle([left - 2.0, top - 2.0, right + 2.0, bottom + 2.0], BACKING)?;
            sheet.bar(BAR, scanner.ticks as f32 / terms.ticks as f32, theme.colour)?;
        }
        Ok(())
    }

    fn draw_result(&self, view: &View, sheet: &Sheet, theme: &Theme, scanner: &Scanner) -> Result {
        let game = &self.scanners.game;
        let Some(cargo) = game.cargo(view, scanner.target).filter(|_| view.is_alive(scanner.target)) else {
            return Ok(());
        };
        let opacity = (RESULT_TIME.0.saturating_sub(scanner.ticks) as f32 / FADE).min(1.0);
        let label = tr!("{ship} scanned", ship = game.title(view, scanner.target));
        draw_line(sheet, &label, 0.0, LABEL_SIZE, faded(theme.colour, opacity))?;
        if !cargo.is_empty() {
            draw_line(sheet, &cargo, 20.0, CARGO_SIZE, faded(WHITE, opacity))?;
        }
        Ok(())
    }
}

/// A line of text on a dark backing, as the ship that is being scanned is often behind it.
fn draw_line(sheet: &Sheet, text: &str, baseline: f32, size: f32, colour: Colour) -> Result {
    let half_width = sheet.measure(text, size)?.min(TEXT_WIDTH) / 2.0 + 6.0;
    let [.., opacity] = colour;
    sheet.rectangle([-half_width, baseline - size, half_width, baseline + size / 3.0], faded(BACKING, opacity))?;
    sheet.fitted_text(text, [0.0, baseline], Align::Centre, size, TEXT_WIDTH, colour)
}

impl HudElement for Gauge {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if theme.instruments == 0 || seat.view != Name::NONE {
            return Ok(());
        }
        let scanner = self.scanners.scanners.read(view, view.local_seat());
        let sheet = self.pen.sheet(theme).without_outlines();
        match scanner.status {
            Status::IDLE => Ok(()),
            Status::FINISHED => self.draw_result(view, &sheet, theme, &scanner),
            _ => self.draw_progress(view, &sheet, theme, &scanner),
        }
    }
}
