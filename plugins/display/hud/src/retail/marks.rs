//! The marks on the target and on whoever is speaking, and the way to a target that is out of sight.

use super::{
    brush::{Brush, GREEN, RED},
    range_text,
};
use crate::{
    context::{Drawing, Relation},
    markers::target::{draw_lock_arrows, lead_point},
};
use sortie_sdk::{
    combat::Mark,
    paint::{Align, Colour, Point, on_circle, project},
    prelude::*,
};
use std::f32::consts::FRAC_PI_2;

/// The first of four corners each: top left, top right, bottom left and bottom right.
const FRIEND_CORNERS: u32 = 0x122;
const ENEMY_CORNERS: u32 = 0x126;
const SPEAKER_CORNERS: u32 = 0x12A;
/// The first of four markers each, for the bottom edge, the left, the right and the top.
const ENEMY_EDGES: u32 = 0x16C;
const FRIEND_EDGES: u32 = 0x170;
const LEAD: u32 = 0x12F;
const SMALLEST_BOX: f32 = 7.5;
/// How far a marker is from the frame's edge, and its range from it.
const EDGE_MARGIN: f32 = 16.0;
const RANGE_INSET: f32 = 24.0;

/// A brush at a point of the world, if that is in the picture.
fn on_point<'a>(drawing: &Drawing, brush: Brush<'a>, point: Vector) -> Option<Brush<'a>> {
    let [x, y] = project(&drawing.camera, drawing.frame, point)?;
    let is_seen = (0.0..drawing.frame.width).contains(&x) && (0.0..drawing.frame.height).contains(&y);
    if is_seen { Some(brush.at_pixel([x, y])) } else { None }
}

/// Draws corners round a mark, and gives how far they are from its middle.
fn draw_corners(drawing: &Drawing, brush: Brush, mark: &Mark, first: u32) -> Result<f32> {
    let pixels = drawing.seen_radius(mark.position, mark.radius) * drawing.theme.scale;
    let reach = (pixels.min(drawing.frame.height / 2.0) / brush.scale).max(SMALLEST_BOX).round();
    if brush.is_dark() {
        return Ok(reach);
    }
    for (shape, [x, y]) in (first..).zip([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]) {
        brush.shape(shape, [x * reach, y * reach])?;
    }
    Ok(reach)
}

fn draw_arrow(brush: Brush, direction: f32, colour: Colour) -> Result {
    let tip = on_circle([0.0; 2], 32.0, direction);
    let base = on_circle([0.0; 2], 22.0, direction);
    let [left, right] = [-4.0, 4.0].map(|aside| on_circle(base, aside, direction + FRAC_PI_2));
    for (from, to) in [(left, tip), (tip, right), (right, left)] {
        brush.line(from, to, colour)?;
    }
    Ok(())
}

fn draw_edge_marker(drawing: &Drawing, brush: Brush, direction: f32, first: u32, range: &str) -> Result {
    let [across, down] = on_circle([0.0; 2], 1.0, direction);
    let [half_width, half_height]: Point = brush.point_at([drawing.frame.width, drawing.frame.height]);
    let to_side = (half_width - EDGE_MARGIN) / across.abs();
    let to_end = (half_height - EDGE_MARGIN) / down.abs();
    let edge = match (to_side < to_end, across < 0.0, down > 0.0) {
        (false, _, true) => 0,
        (true, true, _) => 1,
        (true, false, _) => 2,
        (false, _, false) => 3,
    };
    let length = to_side.min(to_end);
    brush.shape(first + edge, on_circle([0.0; 2], length, direction))?;
    let font = brush.art.edge_font.as_ref().unwrap_or(&brush.art.font);
    brush.text_in(font, range, on_circle([0.0, -5.0], length - RANGE_INSET, direction), Align::Centre)
}

fn draw_speaker(drawing: &Drawing, brush: Brush) -> Result {
    let Some(speaker) = drawing.context.speaker(drawing.view) else { return Ok(()) };
    let mark = drawing.game.mark(drawing.view, speaker, 0, drawing.when());
    if let Some(on_speaker) = on_point(drawing, brush, mark.position).filter(|_| speaker != drawing.seat.ship) {
        draw_corners(drawing, on_speaker, &mark, SPEAKER_CORNERS)?;
    }
    Ok(())
}

pub fn draw_target(drawing: &Drawing, brush: Brush) -> Result {
    draw_speaker(drawing, brush)?;
    let Some(aim) = drawing.target() else { return Ok(()) };
    let mark = drawing.game.mark(drawing.view, aim.target, aim.part, drawing.when());
    let is_enemy = drawing.relation_to(aim.target) == Relation::Enemy;
    let range = range_text(drawing, mark.position);
    let Some(on_target) = on_point(drawing, brush, mark.position) else {
        let direction = drawing.direction_to(mark.position);
        draw_arrow(brush, direction, if is_enemy { RED } else { GREEN })?;
        return draw_edge_marker(drawing, brush, direction, if is_enemy { ENEMY_EDGES } else { FRIEND_EDGES }, &range);
    };

    // The corners fade as a missile locks on.
    let lock = drawing.arms().map_or(0.0, |arms| arms.lock);
    let corners = if is_enemy { ENEMY_CORNERS } else { FRIEND_CORNERS };
    let reach = draw_corners(drawing, on_target.dimmed(1.0 - lock), &mark, corners)?;
    let sheet = drawing.sheet.at(on_target.pixel([0.0; 2]));
    draw_lock_arrows(&sheet, reach * brush.scale / sheet.scale, lock, drawing.theme.colour)?;
    let font = brush.art.range_font.as_ref().unwrap_or(&brush.art.font);
    on_target.text_in(font, &range, [reach + 10.0, reach + 9.0], Align::Right)
}

pub fn draw_lead(drawing: &Drawing, brush: Brush) -> Result {
    let Some(on_lead) = lead_point(drawing).and_then(|point| on_point(drawing, brush, point)) else { return Ok(()) };
    if let Some(on_target) = drawing.target().and_then(|aim| on_point(drawing, brush, drawing.position(aim.target))) {
        on_lead.line([0.0; 2], on_lead.point_at(on_target.pixel([0.0; 2])), RED)?;
    }
    on_lead.shape(LEAD, [0.0; 2])
}
