//! Types out the mission's date during the player's launch.

use crate::context::Context;
use sortie_sdk::{
    paint::{Align, Frame, HudElement, Theme},
    prelude::*,
};
use std::rc::Rc;

/// The original waits 8 ticks, and types on the first tick after that.
const TICKS_A_LETTER: u32 = 9;

pub struct Date {
    context: Rc<Context>,
}

impl Date {
    pub fn new(context: Rc<Context>) -> Self {
        Self { context }
    }
}

/// What shows of a text after so many ticks. A cursor follows it until the typing is over.
fn typed_after(text: &str, ticks: u32) -> String {
    let letters = ticks.div_ceil(TICKS_A_LETTER) as usize;
    let mut typed: String = text.chars().take(letters).collect();
    if letters <= text.chars().count() {
        typed.push('_');
    }
    typed
}

impl HudElement for Date {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if !seat.flags.has(SeatFlags::DATE) {
            return Ok(());
        }
        let mission = self.context.game.shipyard(view)?.mission()?;
        let date = mission.get("date").and_then(|date| date.value.text()).unwrap_or_default();
        if date.is_empty() {
            return Ok(());
        }
        let typed = typed_after(&self.context.pen.translate(date)?, view.tick().saturating_sub(seat.date_since));
        let start = [50.0 * theme.scale, frame.height - 30.0 * theme.scale];
        self.context.pen.text(&typed, start, Align::Left, 18.0 * theme.scale, theme.colour)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_typed_on_every_ninth_tick_and_then_the_cursor_goes() {
        let typed = [0, 1, 9, 10, 27, 28].map(|ticks| typed_after("Mär", ticks));
        assert_eq!(typed, ["_", "M_", "M_", "Mä_", "Mär_", "Mär"]);
    }
}
