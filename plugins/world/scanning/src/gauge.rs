//! The element `scan`: what the player must do to scan their target, how far they have got, and what they found.

use crate::scanner::{RESULT_TIME, Scanner, Scanners, Status};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, Pen, Sheet, Theme, WHITE, faded},
    prelude::*,
};
use std::rc::Rc;

const BAR: [f32; 4] = [-60.0, 6.0, 60.0, 11.0];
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
        sheet.fitted_text(label, [0.0, 0.0], Align::Centre, LABEL_SIZE, TEXT_WIDTH, colour)?;
        if scanner.ticks > 0 {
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
        sheet.fitted_text(&label, [0.0, 0.0], Align::Centre, LABEL_SIZE, TEXT_WIDTH, faded(theme.colour, opacity))?;
        sheet.fitted_text(&cargo, [0.0, 18.0], Align::Centre, CARGO_SIZE, TEXT_WIDTH, faded(WHITE, opacity))
    }
}

impl HudElement for Gauge {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if theme.instruments == 0 || seat.view != Name::NONE {
            return Ok(());
        }
        let scanner = self.scanners.scanners.read(view, view.local_seat());
        let sheet = self.pen.sheet(theme);
        match scanner.status {
            Status::IDLE => Ok(()),
            Status::FINISHED => self.draw_result(view, &sheet, theme, &scanner),
            _ => self.draw_progress(view, &sheet, theme, &scanner),
        }
    }
}
