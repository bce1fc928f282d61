//! The element `captions`: a shot's words in the lower bar, and the key that skips it in the upper.

use crate::{SKIP, theatre::Theatre};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, Pen, Theme, WHITE, faded},
    prelude::*,
};
use std::rc::Rc;

/// Sizes, as shares of the frame's height.
const CAPTION_SIZE: f32 = 1.0 / 32.0;
const HINT_SIZE: f32 = 1.0 / 48.0;
/// A caption fades in, and out, over this many ticks.
const FADE: f64 = 30.0;

pub struct Captions {
    theatre: Rc<Theatre>,
    pen: Pen,
}

impl Captions {
    pub fn new(host: &Host, theatre: Rc<Theatre>) -> Result<Self> {
        Ok(Self { theatre, pen: Pen::new(host)? })
    }

    fn draw_caption(&self, frame: &Frame, caption: &str, opacity: f32) -> Result {
        let size = frame.height * CAPTION_SIZE;
        let lines = self.pen.wrap(caption, size, 0.8 * frame.width)?;
        let mut baseline = frame.height - 1.2 * size * lines.len().max(2) as f32 + 1.1 * size;
        if lines.len() > 1 {
            baseline -= 0.5 * size;
        }
        for line in lines {
            self.pen.text(&line, [frame.width / 2.0, baseline], Align::Centre, size, faded(WHITE, opacity))?;
            baseline += 1.2 * size;
        }
        Ok(())
    }

    fn draw_hint(&self, frame: &Frame) -> Result {
        if self.theatre.game.host.get(sortie_sdk::options::WATCHING) {
            return Ok(());
        }
        let bindings = self.theatre.game.host.bindings()?;
        let binding = bindings.iter().find(|binding| &*binding.action == SKIP);
        let Some(control) = binding.and_then(|binding| binding.keys.first()) else { return Ok(()) };
        let hint = tr!("{key}: skip", key = self.pen.control_name(control)?);
        let size = frame.height * HINT_SIZE;
        self.pen.text(&hint, [frame.width - 2.0 * size, 2.0 * size], Align::Right, size, faded(WHITE, 0.7))
    }
}

impl HudElement for Captions {
    fn draw(&self, view: &View, frame: &Frame, _: &Seat, _: &Theme) -> Result {
        let Some(showing) = self.theatre.showing_for(view.local_seat()) else { return Ok(()) };
        if let Some(shot) = showing.shot_at(frame.time)
            && let Some(caption) = &shot.record.caption
        {
            let from_nearer_end = shot.share.min(1.0 - shot.share) * f64::from(shot.record.ticks);
            self.draw_caption(frame, caption, (from_nearer_end / FADE).min(1.0) as f32)?;
        }
        if showing.can_be_skipped(view) {
            self.draw_hint(frame)?;
        }
        Ok(())
    }
}
