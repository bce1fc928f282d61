//! An element of the display: the ship's heading.

use sortie_sdk::{
    libm,
    paint::{Align, Frame, HudElement, HudElementRef, Pen, Theme},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "my_hud",
    description: "Shows the ship's heading.",
    needs: ["hud"],
    presentation: true,
    start: start,
}

fn start(host: &Host) -> Result {
    let compass = Compass { pen: Pen::new(host)? };
    host.provide("my_hud", HudElementRef::of(compass))
}

struct Compass {
    pen: Pen,
}

impl HudElement for Compass {
    /// `seat` is the row of the player at this machine, whose number is `view.local_seat()`.
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if theme.instruments == 0 {
            return Ok(());
        }
        let nose = view.place(seat.ship).rotation * Vector::z();
        let degrees = libm::atan2(nose.x, nose.z).to_degrees().round().rem_euclid(360.0);
        // A sheet has its origin where `data/hud/` puts it, and scales with the screen.
        let sheet = self.pen.sheet(theme);
        sheet.panel([-34.0, -16.0, 34.0, 16.0], theme.colour)?;
        sheet.text(&format!("{degrees:03}°"), [0.0, 7.0], Align::Centre, 18.0, theme.colour)
    }
}
