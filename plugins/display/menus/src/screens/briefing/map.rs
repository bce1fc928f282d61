//! A briefing's map: marks with labels, and arrows from those that move.

use super::campaign::MapMark;
use crate::page::{DIM, GOOD, Page, TEXT, WARNING};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

/// So much of the map's width and height is kept clear of marks, for their labels.
const LABEL_ROOM: Vec2 = vec2(220.0, 70.0);
const LABEL_SIZE: Vec2 = vec2(170.0, 20.0);
/// From a mark to the middle of its label.
const LABEL_OFFSET: f32 = 100.0;
const GRID_SPACING: f32 = 44.0;
/// The grid has this many lines to each side of the middle, which fills the widest map.
const GRID_LINES: i8 = 12;
const DASH: f32 = 7.0;
const DASH_GAP: f32 = 6.0;
/// How far the dashes crawl on each tick.
const DASH_SPEED: f64 = 0.15;

/// The corners of a mark, about its middle.
const POINTING_UP: &[Vec2] = &[vec2(0.0, -8.0), vec2(8.0, 6.0), vec2(-8.0, 6.0)];
const POINTING_DOWN: &[Vec2] = &[vec2(0.0, 8.0), vec2(-8.0, -6.0), vec2(8.0, -6.0)];
const DIAMOND: &[Vec2] = &[vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)];

struct Symbol {
    corners: &'static [Vec2],
    colour: Color32,
}

impl Symbol {
    fn of_side(side: &str) -> Self {
        match side {
            "hostile" => Self { corners: POINTING_DOWN, colour: WARNING },
            "neutral" => Self { corners: DIAMOND, colour: TEXT },
            _ => Self { corners: POINTING_UP, colour: GOOD },
        }
    }
}

/// A pair of numbers from a campaign's file, with ahead as up.
fn to_point(pair: &[f64]) -> Option<Pos2> {
    match pair {
        [right, ahead, ..] => Some(pos2(*right as f32, -*ahead as f32)),
        _ => None,
    }
}

/// Takes the points of a map to an area of the page, as large as they fit.
struct Projection {
    map_centre: Pos2,
    page_centre: Pos2,
    scale: f32,
}

impl Projection {
    fn fitting(points: &[Pos2], area: Rect) -> Self {
        let extent = Rect::from_points(points);
        let scale = ((area.size() - LABEL_ROOM) / extent.size().max(Vec2::splat(1e-3))).min_elem();
        Self { map_centre: extent.center(), page_centre: area.center(), scale }
    }

    fn apply(&self, point: Pos2) -> Pos2 {
        self.page_centre + (point - self.map_centre) * self.scale
    }
}

/// Fills the rest of the page with a map.
pub fn draw(page: &mut Page, marks: &[MapMark]) {
    let area = page.strip(page.ui.available_height() - 14.0);
    let painter = page.ui.painter_at(area);
    draw_grid(&painter, area);

    let points: Vec<Pos2> = marks.iter().flat_map(|mark| [to_point(&mark.at), to_point(&mark.to)]).flatten().collect();
    let projection = Projection::fitting(&points, area);
    for mark in marks {
        let Some(point) = to_point(&mark.at) else { continue };
        let at = projection.apply(point);
        let Symbol { corners, colour } = Symbol::of_side(&mark.side);
        if let Some(destination) = to_point(&mark.to) {
            draw_arrow(&painter, at, projection.apply(destination), colour, page.frame.time);
        }
        let corners = corners.iter().map(|&corner| at + corner).collect();
        painter.add(Shape::convex_polygon(corners, colour.gamma_multiply(0.3), (1.5, colour)));

        // A label is on the outer side of its mark.
        let is_on_left = at.x < area.center().x - 30.0;
        let offset = if is_on_left { -LABEL_OFFSET } else { LABEL_OFFSET };
        let align = if is_on_left { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        page.write(&mark.label, Rect::from_center_size(at + vec2(offset, 0.0), LABEL_SIZE), align, 15.0, colour);
    }
}

fn draw_grid(painter: &Painter, area: Rect) {
    let stroke = Stroke::new(1.0, DIM.gamma_multiply(0.12));
    for line in -GRID_LINES..=GRID_LINES {
        let offset = f32::from(line) * GRID_SPACING;
        painter.vline(area.center().x + offset, area.y_range(), stroke);
        painter.hline(area.x_range(), area.center().y + offset, stroke);
    }
}

/// A dashed arrow that stops short of the marks at its ends. `time` is in ticks.
fn draw_arrow(painter: &Painter, from: Pos2, to: Pos2, colour: Color32, time: f64) {
    let direction = (to - from).normalized();
    let tail = from + direction * 14.0;
    let tip = to - direction * 12.0;
    let stroke = Stroke::new(1.5, colour.gamma_multiply(0.6));
    let crawled = (time * DASH_SPEED % f64::from(DASH + DASH_GAP)) as f32;
    painter.extend(Shape::dashed_line_with_offset(&[tail, tip], stroke, &[DASH], &[DASH_GAP], crawled));
    let base = tip - direction * 9.0;
    let barb = direction.rot90() * 5.0;
    painter.line(vec![base + barb, tip, base - barb], stroke);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_fills_its_tighter_direction_with_ahead_as_up() {
        let points = [[0.0, 0.0], [1.0, 2.0]].map(|pair| to_point(&pair).unwrap());
        // It leaves 400 by 200 for the marks, so each unit of the map is 100.
        let area = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 200.0) + LABEL_ROOM);
        let projection = Projection::fitting(&points, area);
        let from_middle = points.map(|point| projection.apply(point) - area.center());
        assert_eq!(from_middle, [vec2(-50.0, 100.0), vec2(50.0, -100.0)]);
    }
}
