//! A bar under the reticle. It grows to the right while you close on your target, and to the left while it gets away.

use sortie_sdk::{
    paint::{Align, Frame, HudElement, HudElementRef, Pen, Theme, faded},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "closing_speed",
    description: "Shows how fast you are closing on your target.",
    needs: ["hud"],
    presentation: true,
    start: start,
}

/// The closing speed that fills half of the bar, in units a step.
const FULL_SPEED: f64 = 500.0;
/// The length of half of the bar, in the units of the layout.
const HALF_LENGTH: f32 = 50.0;

fn start(host: &Host) -> Result {
    let gauge = Gauge { game: Combat::new(host)?, pen: Pen::new(host)? };
    host.provide("closing_speed", HudElementRef::of(gauge))
}

struct Gauge {
    game: Combat,
    pen: Pen,
}

impl HudElement for Gauge {
    /// `seat` is the row of the player at this machine, whose number is `view.local_seat()`.
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let target = self.game.aims.read(view, seat.ship).target;
        if theme.instruments == 0 || !view.is_alive(target) {
            return Ok(());
        }
        let toward = (view.position(target) - view.position(seat.ship)).try_normalize(1.0).unwrap_or_default();
        let closing = (view.velocity(seat.ship) - view.velocity(target)).dot(&toward);
        let end = (closing / FULL_SPEED).clamp(-1.0, 1.0) as f32 * HALF_LENGTH;
        let label = self.pen.fill("CLOSING {}", &[&closing.round()])?;

        let sheet = self.pen.sheet(theme);
        sheet.rectangle([-HALF_LENGTH, -2.0, HALF_LENGTH, 2.0], faded(theme.colour, 0.25))?;
        sheet.rectangle([end.min(0.0), -2.0, end.max(0.0), 2.0], theme.colour)?;
        sheet.text(&label, [0.0, 15.0], Align::Centre, 10.0, theme.colour)
    }
}
