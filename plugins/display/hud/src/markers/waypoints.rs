//! The marks on places to fly to: the player's carrier, and their next objective.

use super::{draw_arrow, draw_diamond};
use crate::{
    colours::ThemeColours,
    context::{Drawing, ORIGIN},
    lettering::draw_label,
};
use sortie_sdk::{
    paint::{Align, Colour, WHITE, faded, on_circle},
    prelude::*,
};

/// The arrows to waypoints that are out of sight stand on rings of these radii, which are then made oval.
const HOME_RING: f32 = 215.0;
const GOAL_RING: f32 = 205.0;
const RING_WIDTH_FACTOR: f32 = 1.2;
const RING_HEIGHT_FACTOR: f32 = 0.8;
const LABEL_SIZE: f32 = 11.0;
/// A waypoint fades within this distance of the target, so as not to be written over it.
const LABEL_ROOM: f32 = 110.0;

/// A diamond on something, or an arrow toward it, with its name and distance.
fn draw_waypoint(drawing: &Drawing, object: Object, ring_radius: f32, colour: Colour) -> Result {
    let position = drawing.position(object);
    let title = drawing.context.title(drawing.view, object);
    let title = drawing.context.pen.translate(&title)?;
    let label = format!("{title}  {}", drawing.range_text(position)?);
    if let Some(sheet) = drawing.sheet_at(position) {
        let clearance = drawing.clearance(sheet.origin, LABEL_ROOM);
        let colour = faded(colour, clearance * clearance);
        draw_diamond(&sheet, 6.5, colour)?;
        return draw_label(&sheet, &label, [0.0, 33.0], Align::Centre, LABEL_SIZE, colour);
    }

    let direction = drawing.direction_to(position);
    let [x, y] = on_circle(ORIGIN, ring_radius, direction);
    let [x, y] = [RING_WIDTH_FACTOR * x, RING_HEIGHT_FACTOR * y];
    draw_arrow(&drawing.sheet, [x, y], direction, 9.0, colour)?;
    // The label is on the inner side of its arrow.
    let label_y = if y > 0.0 { y - 14.0 } else { y + 21.0 };
    draw_label(&drawing.sheet, &label, [x, label_y], Align::Centre, LABEL_SIZE, colour)
}

/// The player's carrier, while it is in sight or there is nothing else to make for.
pub fn draw_home(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, .. } = *drawing;
    let target = drawing.target().map(|aim| aim.target);
    let has_another_mark = seat.home == seat.goal || target == Some(seat.home);
    if !game.is_intact(view, seat.home) || has_another_mark {
        return Ok(());
    }
    let has_nothing_to_do = target.is_none() && !view.is_alive(seat.goal);
    let is_in_sight = drawing.sheet_at(view.position(seat.home)).is_some();
    if has_nothing_to_do || is_in_sight {
        draw_waypoint(drawing, seat.home, HOME_RING, theme.friend())?;
    }
    Ok(())
}

/// What the next objective is about. While the player has a target, an enemy fighter needs no such mark.
pub fn draw_goal(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    if !view.is_alive(seat.goal) {
        return Ok(());
    }
    if let Some(aim) = drawing.target() {
        let is_enemy_fighter =
            game.are_enemies(view, seat.ship, seat.goal) && !game.is(view, seat.goal, ShipFlags::CAPITAL);
        if aim.target == seat.goal || is_enemy_fighter {
            return Ok(());
        }
    }
    draw_waypoint(drawing, seat.goal, GOAL_RING, WHITE)
}
