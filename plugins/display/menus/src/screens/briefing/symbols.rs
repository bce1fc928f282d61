//! How each sort of mark is drawn on a briefing's map.

use crate::{
    campaign::{
        chart::{Allegiance, Mark},
        file::Shape,
    },
    page::{GOOD, TEXT, WARNING},
};
use egui::{Color32, Painter, Pos2, Stroke, Vec2, emath::Rot2, vec2};

/// The corners of each shape about its middle, as it points up.
const TRIANGLE: &[Vec2] = &[vec2(0.0, -11.0), vec2(5.5, 7.0), vec2(-5.5, 7.0)];
const DIAMOND: &[Vec2] = &[vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)];
const HULL: &[Vec2] = &[vec2(0.0, -16.0), vec2(6.0, -7.0), vec2(6.0, 13.0), vec2(-6.0, 13.0), vec2(-6.0, -7.0)];
const HEXAGON: &[Vec2] =
    &[vec2(0.0, -11.0), vec2(9.5, -5.5), vec2(9.5, 5.5), vec2(0.0, 11.0), vec2(-9.5, 5.5), vec2(-9.5, -5.5)];
/// Where the three fighters of a wing are, and their size.
const WING: [Vec2; 3] = [vec2(0.0, -6.0), vec2(-8.0, 5.0), vec2(8.0, 5.0)];
const WING_SCALE: f32 = 0.6;

const DASH: f32 = 7.0;
const DASH_GAP: f32 = 6.0;
/// How far the dashes crawl on each tick.
const DASH_SPEED: f64 = 0.15;
/// An arrow that is shorter than the first would be all head, and one that is longer than the second all off the page.
const ARROW_LENGTHS: std::ops::Range<f32> = 30.0..20_000.0;

pub fn colour_of(mark: &Mark) -> Color32 {
    match mark.allegiance {
        Allegiance::Friendly => GOOD,
        Allegiance::Hostile => WARNING,
        Allegiance::Neutral => TEXT,
    }
}

/// A ship points along `heading`. With none, a friend points up and an enemy down.
pub fn draw_symbol(painter: &Painter, mark: &Mark, at: Pos2, heading: Option<Vec2>, colour: Color32) {
    let usual_heading = if mark.allegiance == Allegiance::Hostile { Vec2::DOWN } else { Vec2::UP };
    let turn = Rot2::from_angle(heading.unwrap_or(usual_heading).angle() - Vec2::UP.angle());
    let polygon = |corners: &[Vec2], place: &dyn Fn(Vec2) -> Vec2| {
        let corners = corners.iter().map(|&corner| at + place(corner)).collect();
        painter.add(egui::Shape::convex_polygon(corners, colour.gamma_multiply(0.3), (1.5, colour)));
    };
    let usual_shape = if mark.allegiance == Allegiance::Neutral { Shape::Point } else { Shape::Fighter };
    match mark.shape.unwrap_or(usual_shape) {
        Shape::Fighter => polygon(TRIANGLE, &|corner| turn * corner),
        Shape::Capital => polygon(HULL, &|corner| turn * corner),
        Shape::Station => polygon(HEXAGON, &|corner| corner),
        Shape::Point => polygon(DIAMOND, &|corner| corner),
        Shape::Wing => {
            for offset in WING {
                polygon(TRIANGLE, &|corner| turn * (offset + corner * WING_SCALE));
            }
        }
    }
}

/// A dashed arrow that stops short of the marks at its ends. `time` is in ticks.
pub fn draw_arrow(painter: &Painter, from: Pos2, to: Pos2, colour: Color32, time: f64) {
    if !ARROW_LENGTHS.contains(&from.distance(to)) {
        return;
    }
    let direction = (to - from).normalized();
    let tail = from + direction * 16.0;
    let tip = to - direction * 12.0;
    let stroke = Stroke::new(1.5, colour.gamma_multiply(0.6));
    let crawled = (time * DASH_SPEED % f64::from(DASH + DASH_GAP)) as f32;
    painter.extend(egui::Shape::dashed_line_with_offset(&[tail, tip], stroke, &[DASH], &[DASH_GAP], crawled));
    let base = tip - direction * 9.0;
    let barb = direction.rot90() * 5.0;
    painter.line(vec![base + barb, tip, base - barb], stroke);
}
