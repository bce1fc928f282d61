//! A small mark on each ship nearby, and corners on the one that is speaking.

use super::draw_brackets;
use crate::context::{Drawing, Relation};
use sortie_sdk::{
    abi::game::fitness,
    paint::{Sheet, WHITE, faded},
    prelude::*,
};

/// Ships are marked within this distance, while the player's sensors are whole.
const CONTACT_RANGE: f64 = 150_000.0;
const MOST_CONTACTS: usize = 64;
/// The height of a chevron, and half its width.
const CHEVRON_SIZE: f32 = 4.0;

pub fn draw(drawing: &Drawing) -> Result {
    draw_chevrons(drawing)?;
    draw_speaker(drawing)
}

/// How far the player's ship sees other ships.
pub fn contact_range(drawing: &Drawing) -> f64 {
    CONTACT_RANGE * drawing.game.fitness(drawing.view, drawing.seat.ship, fitness::SIGHT)
}

fn draw_chevrons(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let target = game.aims.read(view, seat.ship).target;
    let range = contact_range(drawing);
    let mut marked = 0;
    for (object, ship) in game.ships.iter(view) {
        if object == seat.ship || object == target || !ship.is_valid_target() || ship.flags.has(ShipFlags::CAPITAL) {
            continue;
        }
        let distance = drawing.distance_to(view.position(object));
        if distance >= range {
            continue;
        }
        let Some(sheet) = drawing.sheet_at(drawing.position(object)) else { continue };
        let opacity = (1.0 - 0.4 * (distance / range) as f32) * drawing.clearance(sheet.origin, 12.0);
        draw_chevron(drawing, &sheet, object, opacity)?;
        marked += 1;
        if marked == MOST_CONTACTS {
            break;
        }
    }
    Ok(())
}

/// An enemy's points down and any other's points up, so that colour is not all that tells them apart.
fn draw_chevron(drawing: &Drawing, sheet: &Sheet, ship: Object, opacity: f32) -> Result {
    let radius = drawing.game.ships.read(drawing.view, ship).radius;
    let bottom = -drawing.box_half_size(drawing.view.position(ship), radius);
    let top = bottom - CHEVRON_SIZE;
    let points = match drawing.relation_to(ship) {
        Relation::Enemy => [[-CHEVRON_SIZE, top], [0.0, bottom], [CHEVRON_SIZE, top]],
        Relation::Friend | Relation::Neutral => [[-CHEVRON_SIZE, bottom], [0.0, top], [CHEVRON_SIZE, bottom]],
    };
    sheet.path(&points, 1.5, faded(drawing.colour_of(ship), opacity))
}

fn draw_speaker(drawing: &Drawing) -> Result {
    let Drawing { context, game, view, seat, .. } = *drawing;
    let Some(speaker) = context.speaker(view).filter(|&speaker| speaker != seat.ship) else { return Ok(()) };
    if context.settings.sparse_marks && game.aims.read(view, seat.ship).target == speaker {
        return Ok(());
    }
    let position = drawing.position(speaker);
    let Some(sheet) = drawing.sheet_at(position) else { return Ok(()) };
    let half_size = drawing.box_half_size(position, game.ships.read(view, speaker).radius) + 4.0;
    draw_brackets(&sheet, half_size, 1.0, faded(WHITE, 0.6))
}
