//! The display's count of the torpedoes that a player's bomber can let go.

use crate::{racked, trigger::FIRE};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, HudElementRef, Pen, Theme},
    prelude::*,
};

/// How far below the middle of the picture it is written, in pixels at a scale of 1.
const BELOW_MIDDLE: f32 = 106.0;
/// The size of its letters, in the same pixels.
const TEXT_SIZE: f32 = 11.0;

struct Counter {
    game: Game,
    pen: Pen,
    /// The key that fires, if one does.
    key: Option<String>,
}

pub fn provide(host: &Host) -> Result {
    let counter = Counter { game: Game::new(host)?, pen: Pen::new(host)?, key: trigger_key(host)? };
    host.provide("torpedoes", HudElementRef::of(counter))
}

/// The first key or mouse button that the trigger is bound to.
fn trigger_key(host: &Host) -> Result<Option<String>> {
    let bindings = host.bindings()?;
    let Some(binding) = bindings.iter().find(|binding| *binding.action == *FIRE) else { return Ok(None) };
    // A controller's controls are written with a slash, as in `pad/a`.
    let key = binding.keys.iter().find(|key| !key.contains('/'));
    Ok(key.map(ToString::to_string))
}

impl HudElement for Counter {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if theme.instruments == 0 {
            return Ok(());
        }
        let count = racked(&self.game, view, seat.ship).len();
        if count == 0 {
            return Ok(());
        }
        let key_hint = match &self.key {
            Some(key) => format!("  ({})", self.pen.control_name(key)?),
            None => String::new(),
        };
        let text = tr!("TORPEDOES  {count}{key}", count = count, key = key_hint);
        let at = [frame.width / 2.0, frame.height / 2.0 + BELOW_MIDDLE * theme.scale];
        self.pen.text(&text, at, Align::Centre, TEXT_SIZE * theme.scale, theme.colour)
    }
}
