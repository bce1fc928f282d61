//! The window of the guns, with the ship as a wire frame, and that of the missiles, which stand in a ring.

use super::{brush::Brush, flyable, windows};
use crate::context::Drawing;
use sortie_sdk::{
    paint::{Align, Point},
    prelude::*,
};

const WIRE_FRAME: Point = [11.0, -134.0];
const TOGETHER: u32 = 0xF0;
const IN_TURN: u32 = 0xF1;
const ROUNDS: u32 = 0xEE;

/// The places round the ring. The first is the chosen missile's, at the bottom.
const RING_PLACES: usize = 10;
/// For each of StarLancer's missiles, the first of its sprites, which has one for each place.
const MISSILE_SHAPES: [u32; 9] = [0x56, 0x4C, 0x24, 0x42, 0x1A, 0x6A, 0x60, 0x38, 0x2E];
const FUEL_POD: Name = Name::new("sl_missile10");

pub fn draw_guns(drawing: &Drawing, brush: Brush) -> Result {
    let Some(arms) = drawing.arms().filter(|arms| arms.gun != Name::NONE) else { return Ok(()) };
    let Some(window) = windows::GUNS.open(drawing, brush)? else { return Ok(()) };
    let fires_all = arms.gunnery.has(Gunnery::ALL);
    let ship = flyable::find(drawing, drawing.seat.ship);
    if let Some(ship) = ship {
        window.shape(ship.wire_frame, WIRE_FRAME)?;
        for group in (0..ship.gun_groups).filter(|&group| ship.gun_groups > 1 && (fires_all || group == arms.group)) {
            window.shape(ship.wire_frame + 1 + group, WIRE_FRAME)?;
        }
    }
    let row = drawing.context.retail.weapons.gun_row(drawing, arms);
    window.text(&row.name, [1.0, -157.0], Align::Left)?;
    if !fires_all {
        window.shape(if arms.gunnery.has(Gunnery::ALTERNATE) { IN_TURN } else { TOGETHER }, [1.0, -139.0])?;
    }
    if row.count.is_some() || (ship.is_some() && arms.full_rounds > 0) {
        window.shape(ROUNDS, [4.0, -17.0])?;
        window.text(&arms.rounds.to_string(), [21.0, -19.0], Align::Left)?;
    }
    Ok(())
}

/// A missile that is not StarLancer's looks like its first.
fn first_shape(view: &View, munition: Name) -> u32 {
    let number = view.text_of(munition).strip_prefix("sl_missile").and_then(|number| number.parse::<usize>().ok());
    *number.and_then(|number| MISSILE_SHAPES.get(number)).unwrap_or(&MISSILE_SHAPES[0])
}

pub fn draw_missiles(drawing: &Drawing, brush: Brush) -> Result {
    let Some(arms) = drawing.arms() else { return Ok(()) };
    let mut rows = drawing.context.retail.weapons.missile_rows(drawing, arms);
    rows.retain(|row| row.munition != FUEL_POD);
    rows.truncate(RING_PLACES);
    if rows.is_empty() {
        return Ok(());
    }
    let Some(window) = windows::MISSILES.open(drawing, brush)? else { return Ok(()) };
    let chosen = rows.iter().position(|row| row.is_chosen).unwrap_or(0);
    window.text(&rows[chosen].name, [0.0, 1.0], Align::Centre)?;
    window.text(&rows[chosen].count.unwrap_or(0).to_string(), [-1.0, 67.0], Align::Centre)?;
    for (index, row) in rows.iter().enumerate() {
        let place = (chosen + RING_PLACES - index) % RING_PLACES;
        window.shape(first_shape(drawing.view, row.munition) + place as u32, [0.0, 71.0])?;
    }
    Ok(())
}
