//! The display's altitude ladder, with its warnings. Lengths are in the units of the display's layout.

use crate::{Terrain, land::Land};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, HudElementRef, Pen, Sheet, Theme, faded},
    prelude::*,
};
use std::rc::Rc;

/// The altitude between rungs. Every other one is long, and numbered.
const RUNG_ALTITUDE: f64 = 500.0;
/// The altitude for each unit of the layout.
const ALTITUDE_SCALE: f64 = 36.0;
const HIGHEST_SHOWN: f64 = 1e9;
/// The reading is rounded to a multiple of this altitude, and then to a whole metre.
const READING_STEP: f64 = 10.0;
const HALF_HEIGHT: f32 = 64.0;
const LADDER_OPACITY: f32 = 0.95;

struct RungStyle {
    length: f32,
    width: f32,
}

const GROUND_RUNG: RungStyle = RungStyle { length: 34.0, width: 2.5 };
const LONG_RUNG: RungStyle = RungStyle { length: 9.0, width: 1.1 };
const SHORT_RUNG: RungStyle = RungStyle { length: 5.0, width: 1.1 };

/// The arrowhead that points at the present altitude.
const POINTER: [[f32; 2]; 3] = [[-8.0, -4.0], [-2.0, 0.0], [-8.0, 4.0]];
const POINTER_WIDTH: f32 = 1.4;
const NUMBERS_X: f32 = 13.0;
const NUMBER_SIZE: f32 = 10.0;
/// A rung this near to the middle has no number, as the reading is there.
const READING_ROOM: f32 = 14.0;
const READING_AT: [f32; 2] = [NUMBERS_X, -7.0];
const READING_SIZE: f32 = 13.0;

/// It warns of ground that is this many steps ahead.
const WARNING_STEPS: f64 = 35.0;
const WARNING_AT: [f32; 2] = [-8.0, HALF_HEIGHT + 6.0];
const WARNING_SIZE: f32 = 17.0;
/// A warning blinks this often, and is bright for the first part of that.
const BLINK_PERIOD: Ticks = Ticks(40);
const BLINK_BRIGHT: Ticks = Ticks(26);
const BLINK_DIM_OPACITY: f32 = 0.35;

struct Altimeter {
    terrain: Rc<Terrain>,
}

pub fn provide(host: &Host, terrain: &Rc<Terrain>) -> Result {
    host.provide("altitude", HudElementRef::of(Altimeter { terrain: terrain.clone() }))
}

impl HudElement for Altimeter {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let game = &self.terrain.game;
        let Some(land) = self.terrain.land.get() else { return Ok(()) };
        if theme.instruments == 0 || seat.view != Name::NONE || !game.is_intact(view, seat.ship) {
            return Ok(());
        }
        let sheet = Pen::new(&game.host)?.sheet(theme).hanging();
        let altitude = land.field.altitude(view.position(seat.ship)).clamp(0.0, HIGHEST_SHOWN);
        draw_rungs(&sheet, theme, altitude)?;
        draw_reading(&sheet, theme, altitude)?;
        if let Some(warning) = self.warning(view, land, seat.ship) {
            let is_bright = view.tick() % BLINK_PERIOD.0 < BLINK_BRIGHT.0;
            let hostile_colour = theme.sides[Side::HOSTILE.0 as usize];
            let colour = faded(hostile_colour, if is_bright { 1.0 } else { BLINK_DIM_OPACITY });
            sheet.text(warning, WARNING_AT, Align::Left, WARNING_SIZE, colour)?;
        }
        Ok(())
    }
}

impl Altimeter {
    fn warning(&self, view: &View, land: &Land, ship: Object) -> Option<&'static str> {
        let terrain = &self.terrain;
        let is_launching = terrain.game.launches.read(view, ship).style != Name::NONE;
        if is_launching {
            return None;
        }
        let position = view.position(ship);
        if land.field.cast(position, position + view.velocity(ship) * WARNING_STEPS, 0.0).is_some() {
            return Some(tr!("PULL UP"));
        }
        if terrain.flies_in_air(view, ship) && terrain.lift(view, ship) < land.file.gravity {
            return Some(tr!("STALL"));
        }
        None
    }
}

fn draw_rungs(sheet: &Sheet, theme: &Theme, altitude: f64) -> Result {
    let colour = faded(theme.colour, LADDER_OPACITY);
    let lowest_altitude = altitude - f64::from(HALF_HEIGHT) * ALTITUDE_SCALE;
    let lowest_rung = (lowest_altitude / RUNG_ALTITUDE).ceil().max(0.0) as u32;
    for rung in lowest_rung.. {
        let y = ((altitude - f64::from(rung) * RUNG_ALTITUDE) / ALTITUDE_SCALE) as f32;
        let is_on_ladder = y > -HALF_HEIGHT;
        if !is_on_ladder {
            break;
        }
        let is_numbered = rung > 0 && rung.is_multiple_of(2);
        let style = match rung {
            0 => GROUND_RUNG,
            _ if is_numbered => LONG_RUNG,
            _ => SHORT_RUNG,
        };
        sheet.path(&[[0.0, y], [style.length, y]], style.width, colour)?;
        if is_numbered && y.abs() > READING_ROOM {
            let at = [NUMBERS_X, y - NUMBER_SIZE / 2.0];
            let metres = sheet.ruler.metres(f64::from(rung) * RUNG_ALTITUDE);
            sheet.text(&metres.to_string(), at, Align::Left, NUMBER_SIZE, colour)?;
        }
    }
    Ok(())
}

fn draw_reading(sheet: &Sheet, theme: &Theme, altitude: f64) -> Result {
    sheet.path(&POINTER, POINTER_WIDTH, theme.colour)?;
    let rounded = (altitude / READING_STEP).round() * READING_STEP;
    let reading = sheet.pen.fill(tr!("{} m"), &[&sheet.ruler.metres(rounded).round()])?;
    sheet.text(&reading, READING_AT, Align::Left, READING_SIZE, theme.colour)
}
