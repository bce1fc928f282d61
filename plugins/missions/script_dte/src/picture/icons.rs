//! The element `mission_icons`: the lights that a script turns on, as words.

use crate::DtePlugin;
use sortie_sdk::{
    paint::{Align, Frame, HudElement, Pen, Theme},
    prelude::*,
};
use std::rc::Rc;

const OFF: u32 = 0;
const FLASHING: u32 = 2;
/// A flashing icon is lit for the first half of this many ticks.
const FLASH_TICKS: u32 = 60;
/// The size of a word, and how far down the first is, as shares of the frame's height.
const SIZE: f32 = 1.0 / 36.0;
const TOP: f32 = 0.3;

pub struct Icons {
    plugin: Rc<DtePlugin>,
    pen: Pen,
}

impl Icons {
    pub fn new(host: &Host, plugin: Rc<DtePlugin>) -> Result<Self> {
        Ok(Self { plugin, pen: Pen::new(host)? })
    }
}

fn word(icon: usize) -> String {
    match icon {
        0 => tr!("Enemy lock"),
        1 => tr!("Missile"),
        2 => tr!("ECM"),
        3 => tr!("Countermeasures"),
        4 => tr!("Smart targeting"),
        _ => tr!("Eject"),
    }
    .to_string()
}

impl HudElement for Icons {
    fn draw(&self, view: &View, frame: &Frame, _: &Seat, theme: &Theme) -> Result {
        let Some(mission) = &*self.plugin.mission.borrow() else { return Ok(()) };
        let size = frame.height * SIZE;
        let mut baseline = frame.height * TOP;
        for (icon, &state) in mission.command_state.display.icons.iter().enumerate() {
            if state == OFF || theme.instruments == 0 {
                continue;
            }
            if state != FLASHING || view.tick() % FLASH_TICKS < FLASH_TICKS / 2 {
                self.pen.text(&word(icon), [frame.width / 2.0, baseline], Align::Centre, size, theme.colour)?;
            }
            baseline += 1.2 * size;
        }
        Ok(())
    }
}
