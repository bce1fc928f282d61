//! Tells the player of a wingman that they can take, a jump that they are about to be taken on, or a stand-in.

use crate::{
    following::{Departure, Following},
    wingmen::Wingmen,
};
use sortie_sdk::{
    abi::{game::seat::Piloting, host::registry::Binding, space::TICKS_PER_SECOND},
    paint::{Align, Frame, HudElement, Pen, Theme, WHITE},
    prelude::*,
};
use std::rc::Rc;

const TEXT_SIZE: f32 = 14.0;

pub struct Notices {
    game: Game,
    pen: Pen,
    bindings: Vec<Binding>,
    following: Rc<Following>,
    wingmen: Rc<Wingmen>,
}

impl Notices {
    pub fn new(host: &Host, following: Rc<Following>, wingmen: Rc<Wingmen>) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, pen: Pen::new(host)?, bindings: host.bindings()?, following, wingmen })
    }

    fn notice(&self, view: &View) -> Option<String> {
        let seat = view.local_seat();
        let wingman = self.wingmen.offer(view, seat);
        if view.is_alive(wingman) {
            return Some(tr!("[launch_missile]: take over {ship}", ship = self.game.title(view, wingman)));
        }
        if self.game.occupants.read(view, seat).piloting == Piloting::IDLE {
            return Some(tr!("The autopilot has your ship. Steer or fire to take it back.").into());
        }
        let (departure, ticks) = self.following.countdown(view, seat)?;
        let seconds = ticks.div_ceil(TICKS_PER_SECOND);
        Some(match departure {
            Departure::Jump => tr!("Your wing has jumped. You follow in {seconds} s.", seconds = seconds),
            Departure::Landing => tr!("Your wing is landing. You follow in {seconds} s.", seconds = seconds),
        })
    }
}

impl HudElement for Notices {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let Some(notice) = self.notice(view) else { return Ok(()) };
        let text = self.pen.with_keys(&notice, &self.bindings)?;
        let sheet = self.pen.sheet(theme);
        let half_width = sheet.measure(&text, TEXT_SIZE)? / 2.0 + 14.0;
        sheet.panel([-half_width, -19.0, half_width, 9.0], theme.colour)?;
        sheet.text(&text, [0.0, 0.0], Align::Centre, TEXT_SIZE, WHITE)
    }
}
