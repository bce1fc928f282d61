//! The display's altitude ladder, with its warnings.

use crate::{Terrain, air};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, HudElementRef, Pen, Theme, faded},
    prelude::*,
};
use std::rc::Rc;

/// Altitude between rungs, and for each unit of the layout.
const RUNG: f64 = 500.0;
const SCALE: f64 = 36.0;
/// Half the ladder's height.
const REACH: f32 = 64.0;
/// It warns of ground that is this many steps ahead.
const WARNING: f64 = 35.0;

struct Altimeter(Rc<Terrain>);

pub fn provide(host: &Host, terrain: &Rc<Terrain>) -> Result {
    host.provide("altitude", HudElementRef::of(Altimeter(terrain.clone())))
}

impl HudElement for Altimeter {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let (terrain, ship) = (&*self.0, seat.ship);
        let is_shown = theme.instruments != 0 && seat.view == Name::NONE && terrain.game.is_intact(view, ship);
        let Some(land) = terrain.land().filter(|_| is_shown) else { return Ok(()) };
        let (sheet, from) = (Pen::new(&terrain.game.host)?.sheet(theme).hanging(), view.position(ship));
        let (altitude, dim) = (land.field.altitude(from).clamp(0.0, 1e9), faded(theme.colour, 0.7));
        let lowest = ((altitude - f64::from(REACH) * SCALE) / RUNG).ceil().max(0.0) as u32;
        let rungs = (lowest..).map(|rung| (rung, ((altitude - f64::from(rung) * RUNG) / SCALE) as f32));
        for (rung, y) in rungs.take_while(|&(_, y)| y > -REACH) {
            let (length, width) = if rung == 0 { (34.0, 2.5) } else { (if rung % 2 == 0 { 9.0 } else { 5.0 }, 1.1) };
            sheet.path(&[[0.0, y], [length, y]], width, dim)?;
            if rung % 2 == 0 && rung > 0 && y.abs() > 14.0 {
                sheet.text(&(rung / 2).to_string(), [13.0, y - 5.0], Align::Left, 10.0, dim)?;
            }
        }
        sheet.path(&[[-8.0, -4.0], [-2.0, 0.0], [-8.0, 4.0]], 1.4, theme.colour)?;
        let reading = sheet.pen.fill("{} m", &[&((altitude / 10.0).round() * 10.0)])?;
        sheet.text(&reading, [13.0, -7.0], Align::Left, 13.0, theme.colour)?;

        let is_winged = terrain.game.handling.read(view, ship).model == Name::new(air::NAME);
        let warning = match () {
            () if terrain.game.launches.read(view, ship).style != Name::NONE => return Ok(()),
            () if land.field.cast(from, from + view.velocity(ship) * WARNING, 0.0).is_some() => "PULL UP",
            () if is_winged && terrain.lift(view, ship) < land.file.gravity => "STALL",
            () => return Ok(()),
        };
        let colour = faded(theme.sides[1], if view.tick() % 40 < 26 { 1.0 } else { 0.35 });
        sheet.text(warning, [-8.0, REACH + 6.0], Align::Left, 17.0, colour)
    }
}
