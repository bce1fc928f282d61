//! The marks of the player's target: its box, a missile's lock on it, and where to shoot.

use super::{SIGHT_HALF_HEIGHT, SIGHT_HALF_WIDTH, draw_arrow, draw_brackets, draw_diamond};
use crate::{
    context::{Drawing, ORIGIN, Relation},
    lettering::draw_label,
};
use sortie_sdk::{
    libm,
    paint::{Align, Colour, Point, Sheet, WHITE, faded, on_circle},
    prelude::*,
};
use std::f32::consts::{PI, TAU};

/// The mark at the edge keeps above the panels: this share of the frame's height below its middle.
const LOWEST_EDGE: f32 = 0.19;
/// How far from the reticle the arrow to a target that is out of sight is.
const POINTER_RADIUS: f32 = 46.0;
/// The marks of a lock stop growing with the target's box at this size.
const LARGEST_LOCK: f32 = 60.0;
/// How far the ring of a lock travels as it closes.
const LOCK_RING_TRAVEL: f32 = 50.0;
/// The opacity of the lead mark while the guns cannot reach it.
const OUT_OF_REACH_OPACITY: f32 = 0.45;
/// The size of the bold lead ring.
const LEAD_RADIUS: f32 = 9.0;

/// Corners round the target, or arrows toward it while it is out of sight.
pub fn draw_box(drawing: &Drawing) -> Result {
    let Some(aim) = drawing.target() else { return Ok(()) };
    let mark = drawing.game.mark(drawing.view, aim.target, aim.part, drawing.when());
    let colour = drawing.colour_of(aim.target);
    let range = drawing.range_text(mark.position)?;
    let Some(sheet) = drawing.sheet_at(mark.position) else {
        let direction = drawing.direction_to(mark.position);
        draw_arrow(&drawing.sheet, on_circle(ORIGIN, POINTER_RADIUS, direction), direction, 12.0, colour)?;
        return draw_edge_marker(drawing, direction, &range, colour);
    };

    let half_size = drawing.box_half_size(mark.position, mark.radius);
    let lock = drawing.arms().map_or(0.0, |arms| arms.lock);
    if drawing.context.settings.sparse_marks {
        draw_brackets(&sheet, half_size, 2.4, colour)?;
        let off_target = 1.0 - drawing.quarry().map_or(0.0, |quarry| quarry.on_target);
        draw_label(&sheet, &range, [0.0, half_size + 14.0], Align::Centre, 11.0, faded(colour, off_target))?;
        if lock >= 1.0 {
            sheet.heading(tr!("Missile lock"), [0.0, -half_size - 6.0], Align::Centre, WHITE)?;
        }
        return draw_lock_arrows(&sheet, half_size, lock, drawing.theme.colour);
    }
    draw_brackets(&sheet, half_size, 1.7, faded(colour, 1.0 - 0.5 * lock))?;
    draw_label(&sheet, &range, [half_size + 5.0, half_size + 9.0], Align::Left, 10.5, colour)?;

    let lock_size = half_size.min(LARGEST_LOCK);
    if lock >= 1.0 {
        draw_diamond(&sheet, 1.5 * lock_size + 6.0, colour)?;
        sheet.heading(tr!("Lock"), [0.0, -1.5 * lock_size - 11.0], Align::Centre, colour)?;
    } else if lock > 0.0 {
        draw_closing_ring(&sheet, lock_size + 8.0, lock, drawing.theme.colour)?;
    }
    Ok(())
}

/// An arrow on each side of the box. They close in as a missile locks on, and are white and doubled once it has.
pub fn draw_lock_arrows(sheet: &Sheet, half_size: f32, lock: f32, colour: Colour) -> Result {
    if lock <= 0.0 {
        return Ok(());
    }
    let distance = half_size + 6.0 + LOCK_RING_TRAVEL * (1.0 - lock);
    for direction in [0.0, PI] {
        let tip = |further: f32| on_circle(ORIGIN, -distance - further, direction);
        if lock >= 1.0 {
            draw_arrow(sheet, tip(0.0), direction, 8.0, WHITE)?;
            draw_arrow(sheet, tip(6.0), direction, 8.0, WHITE)?;
        } else {
            draw_arrow(sheet, tip(0.0), direction, 8.0, faded(colour, 0.4 + 0.6 * lock))?;
        }
    }
    Ok(())
}

/// Three arcs that turn, lengthen and close in on a radius as `lock` goes from 0 to 1.
fn draw_closing_ring(sheet: &Sheet, closed_radius: f32, lock: f32, colour: Colour) -> Result {
    let radius = closed_radius + LOCK_RING_TRAVEL * (1.0 - lock);
    for third in [0.0, 1.0, 2.0] {
        let start = third * TAU / 3.0 + 3.0 * lock;
        sheet.arc(ORIGIN, radius, [start, start + 2.0 * lock], 1.4, colour)?;
    }
    Ok(())
}

/// The mark at the frame's edge, in the target's direction.
fn draw_edge_marker(drawing: &Drawing, direction: f32, range: &str, colour: Colour) -> Result {
    let Drawing { context, frame, theme, sheet, .. } = *drawing;
    let [dx, dy] = on_circle(ORIGIN, 1.0, direction);
    let usable_width = frame.width.min(context.settings.widest as f32 * frame.height);
    let half_width = SIGHT_HALF_WIDTH * usable_width / theme.scale;
    let height_share = if dy > 0.0 { LOWEST_EDGE } else { SIGHT_HALF_HEIGHT };
    let half_height = height_share * frame.height / theme.scale;
    let start_y = if context.settings.true_edge_marker {
        0.0
    } else {
        // The original starts the line at a height that is really the middle's distance across.
        ((frame.width - frame.height) / 2.0 / theme.scale).clamp(-half_height, half_height)
    };

    let tip = point_on_edge(start_y, [dx, dy], half_width, half_height);
    draw_arrow(&sheet, tip, direction, 13.0, colour)?;
    let [x, y] = on_circle(tip, -32.0, direction);
    draw_label(&sheet, range, [x, y + 4.0], Align::Centre, 11.0, colour)
}

/// Where a ray from `[0, start_y]` leaves a rectangle about the origin.
fn point_on_edge(start_y: f32, [dx, dy]: Point, half_width: f32, half_height: f32) -> Point {
    let to_side = half_width / dx.abs();
    let to_top_or_bottom = (half_height - start_y * dy.signum()) / dy.abs();
    let length = to_side.min(to_top_or_bottom);
    [dx * length, start_y + dy * length]
}

/// Where to shoot to hit the target. Friends and capital ships have no such point.
pub fn lead_point(drawing: &Drawing) -> Option<Vector> {
    let Drawing { game, view, seat, .. } = *drawing;
    let target = drawing.target()?.target;
    let arms = drawing.arms().filter(|arms| arms.shot_speed > 0.0)?;
    if drawing.relation_to(target) == Relation::Friend || game.is(view, target, ShipFlags::CAPITAL) {
        return None;
    }
    let whole_ship = game.mark(view, target, 0, drawing.when());
    Some(whole_ship.lead(drawing.position(seat.ship), arms.shot_speed))
}

/// A line to the lead ring, which is at the sheet's origin, from the edge of the target's shape.
fn draw_tether(drawing: &Drawing, sheet: &Sheet, colour: Colour) -> Result {
    let Some(quarry) = drawing.quarry() else { return Ok(()) };
    let to_shape = drawing.units_between(sheet.origin, quarry.pixel) - quarry.radius;
    if to_shape <= LEAD_RADIUS {
        return Ok(());
    }
    let direction = libm::atan2f(quarry.pixel[1] - sheet.origin[1], quarry.pixel[0] - sheet.origin[0]);
    sheet.path(&[on_circle(ORIGIN, LEAD_RADIUS, direction), on_circle(ORIGIN, to_shape, direction)], 1.3, colour)
}

/// A ring on the lead point, and a line to it from the target.
pub fn draw_lead(drawing: &Drawing) -> Result {
    let Some(point) = lead_point(drawing) else { return Ok(()) };
    let Some(sheet) = drawing.sheet_at(point) else { return Ok(()) };
    let target = drawing.game.aims.read(drawing.view, drawing.seat.ship).target;
    let colour = drawing.colour_of(target);
    let is_in_reach = drawing.arms().is_some_and(|arms| drawing.distance_to(point) <= arms.reach);
    let opacity = if is_in_reach { 1.0 } else { OUT_OF_REACH_OPACITY };
    if drawing.context.settings.sparse_marks {
        draw_tether(drawing, &sheet, faded(WHITE, 0.8 * opacity))?;
        return sheet.arc(ORIGIN, LEAD_RADIUS, [0.0, TAU], 2.4, faded(WHITE, opacity));
    }
    if let Some(on_target) = drawing.sheet_at(drawing.position(target)) {
        sheet.pen.line(&[on_target.origin, sheet.origin], sheet.scale, faded(colour, 0.3 * opacity))?;
    }
    sheet.arc(ORIGIN, 6.0, [0.0, TAU], 1.6, faded(WHITE, opacity))?;
    sheet.arc(ORIGIN, 0.8, [0.0, TAU], 1.6, faded(colour, opacity))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_stops_at_the_first_edge_that_it_meets() {
        assert_eq!(point_on_edge(0.0, [-1.0, 0.0], 400.0, 300.0), [-400.0, 0.0]);
        assert_eq!(point_on_edge(0.0, [0.5, -0.5], 400.0, 300.0), [300.0, -300.0]);
    }

    #[test]
    fn a_ray_that_starts_lower_has_further_to_go_up_than_down() {
        assert_eq!(point_on_edge(100.0, [0.5, -0.5], 500.0, 300.0), [400.0, -300.0]);
        assert_eq!(point_on_edge(100.0, [0.5, 0.5], 500.0, 300.0), [200.0, 300.0]);
    }
}
