//! The instrument that counts a cannon's charge down, for the player whom it is locked on to.

use crate::{
    Cannons,
    gun::{CannonState, Cover},
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    paint::{Align, Frame, HudElement, Pen, Theme, WHITE},
    prelude::*,
};
use std::rc::Rc;

const COUNT_SIZE: f32 = 19.0;
const ADVICE_SIZE: f32 = 13.0;
/// Half the panel's width, unless its text needs more.
const LEAST_HALF_WIDTH: f32 = 110.0;
const MARGIN: f32 = 12.0;

pub struct SiegeWarning(pub Rc<Cannons>);

impl SiegeWarning {
    fn advice(&self, state: &CannonState) -> &'static str {
        let is_cover_ignored = self.0.gun_of(state.beam.owner).is_some_and(|gun| gun.keys.cover == Cover::Ignored);
        if state.hidden_for > 0 {
            tr!("In cover. Stay there")
        } else if is_cover_ignored {
            tr!("Get out of its line of fire")
        } else {
            tr!("Get behind something solid")
        }
    }
}

impl HudElement for SiegeWarning {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let locks = self.0.live(view).into_iter().filter(|state| state.target == seat.ship);
        let Some(state) = locks.min_by_key(|state| state.beam.lit_on) else { return Ok(()) };
        if theme.instruments == 0 {
            return Ok(());
        }
        let ticks_left = (f64::from(state.beam.lit_on) - frame.time).max(0.0);
        let share_left = ticks_left / f64::from(state.beam.lit_on - state.beam.began_on);
        let seconds = (ticks_left / f64::from(TICKS_PER_SECOND)).ceil() as u32;
        let count = tr!("Siege gun fires in {seconds} s", seconds = seconds);
        let advice = self.advice(&state);

        let [friend, enemy, _] = theme.sides;
        let colour = if state.hidden_for > 0 { friend } else { enemy };
        let sheet = Pen::new(&self.0.game.host)?.sheet(theme).without_outlines();
        let text_width = sheet.measure(&count, COUNT_SIZE)?.max(sheet.measure(advice, ADVICE_SIZE)?);
        let half = (text_width / 2.0).max(LEAST_HALF_WIDTH);
        sheet.panel([-half - MARGIN, -22.0, half + MARGIN, 36.0], colour)?;
        sheet.text(&count, [0.0, 0.0], Align::Centre, COUNT_SIZE, colour)?;
        sheet.bar([-half, 7.0, half, 13.0], share_left as f32, colour)?;
        sheet.text(advice, [0.0, 29.0], Align::Centre, ADVICE_SIZE, WHITE)
    }
}
