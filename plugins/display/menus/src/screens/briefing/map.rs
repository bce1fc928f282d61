//! Draws a briefing's map as it changes from one stage's chart to the next.

use super::symbols::{colour_of, draw_arrow, draw_symbol};
use crate::{
    campaign::chart::{Chart, Framing, Mark},
    page::{DIM, Page},
};
use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, emath::easing, lerp, remap_clamp, vec2};
use sortie_sdk::libm;
use std::ops::RangeInclusive;

const BACKGROUND: Color32 = Color32::from_rgb(7, 14, 26);
/// So much of the map's width and height is kept clear of marks, for their labels.
const LABEL_ROOM: Vec2 = vec2(240.0, 70.0);
const LABEL_SIZE: Vec2 = vec2(170.0, 18.0);
/// From a mark to the near end of its label.
const LABEL_GAP: f32 = 19.0;
/// About how wide a letter of a label is.
const LETTER_WIDTH: f32 = 7.5;
/// The lines of the grid are from this far apart to twice that.
const GRID_SPACING: f32 = 26.0;

/// The ticks of a stage over which each thing happens.
const PANNING: RangeInclusive<f32> = 0.0..=150.0;
const MOVING: RangeInclusive<f32> = 30.0..=280.0;
const FADING: RangeInclusive<f32> = 0.0..=50.0;
const APPEARING: RangeInclusive<f32> = 20.0..=60.0;
const ARROW_GROWING: RangeInclusive<f32> = 50.0..=150.0;
const RIPPLING: RangeInclusive<f32> = 20.0..=130.0;
/// Each new mark appears this many ticks after the last, up to the second figure in all.
const STAGGER: f32 = 16.0;
const MOST_STAGGER: f32 = 160.0;

/// How far something has got at an age, from 0 to 1. It starts and stops gently.
fn progress(age: f32, ticks: RangeInclusive<f32>) -> f32 {
    easing::sin_in_out(remap_clamp(age, ticks, 0.0..=1.0))
}

/// Takes the points of a map to an area of the page.
#[derive(Clone, Copy)]
struct Projection {
    map_centre: Pos2,
    page_centre: Pos2,
    scale: f32,
}

impl Projection {
    fn of(framing: Framing, area: Rect) -> Self {
        const SMALLEST: f32 = 1e-3;
        let (map_centre, scale) = match framing {
            Framing::Around(extent) => {
                let room = (area.size() - LABEL_ROOM).max(Vec2::splat(1.0));
                (extent.center(), (room / extent.size().max(Vec2::splat(SMALLEST))).min_elem())
            }
            Framing::Exactly { centre, width } => (centre, area.width() / width.max(SMALLEST)),
        };
        Self { map_centre, page_centre: area.center(), scale }
    }

    /// The view's width changes evenly with its middle, so what both ends show stays in sight.
    fn toward(self, other: Self, share: f32) -> Self {
        let scale = lerp(self.scale.recip()..=other.scale.recip(), share).recip();
        Self { map_centre: self.map_centre.lerp(other.map_centre, share), scale, ..self }
    }

    fn apply(&self, point: Pos2) -> Pos2 {
        self.page_centre + (point - self.map_centre) * self.scale
    }
}

/// How a mark looks at this moment.
struct Look {
    /// Where it is on the map.
    at: Pos2,
    opacity: f32,
    /// How much of its arrow is drawn.
    arrow: f32,
    /// How far the ring that announces it has spread.
    ripple: f32,
    /// Where it has moved from in this stage.
    came_from: Option<Pos2>,
}

impl Look {
    fn still(mark: &Mark) -> Self {
        Self { at: mark.at, opacity: 1.0, arrow: 1.0, ripple: 1.0, came_from: None }
    }

    fn appearing(mark: &Mark, age: f32) -> Self {
        Self {
            opacity: progress(age, APPEARING),
            arrow: progress(age, ARROW_GROWING),
            ripple: progress(age, RIPPLING),
            ..Self::still(mark)
        }
    }

    fn changing(before: &Mark, mark: &Mark, age: f32) -> Self {
        Self {
            at: before.at.lerp(mark.at, progress(age, MOVING)),
            arrow: if before.to == mark.to { 1.0 } else { progress(age, ARROW_GROWING) },
            came_from: Some(before.at).filter(|&from| from != mark.at),
            ..Self::still(mark)
        }
    }
}

/// Finds each label a place, by where its mark comes to rest, so that it does not jump about on the way.
struct Labels {
    at_rest: Projection,
    taken: Vec<Rect>,
}

impl Labels {
    /// The place of a mark's label, about the mark. It is on the outer side, unless its arrow or another label is there.
    fn place(&mut self, mark: &Mark) -> (Rect, Align2) {
        let at = self.at_rest.apply(mark.at);
        let outward = match mark.to.map(|to| to - mark.at) {
            Some(arrow) if arrow.x.abs() > arrow.y.abs() => -arrow.x.signum(),
            _ if at.x < self.at_rest.page_centre.x - 30.0 => -1.0,
            _ => 1.0,
        };
        let width = LABEL_SIZE.x.min(LETTER_WIDTH * mark.label.chars().count() as f32);
        let beside = |side: f32, lines: f32, width: f32| {
            Rect::from_center_size(
                Pos2::new(side * (LABEL_GAP + width / 2.0), lines * LABEL_SIZE.y),
                vec2(width, LABEL_SIZE.y),
            )
        };
        let choices = [(outward, 0.0), (-outward, 0.0), (outward, 1.0), (outward, -1.0)];
        let on_page = |(side, lines): (f32, f32)| beside(side, lines, width).translate(at.to_vec2()).shrink(1.0);
        let is_free = |choice: &(f32, f32)| !self.taken.iter().any(|taken| taken.intersects(on_page(*choice)));
        let (side, lines) = choices.into_iter().find(is_free).unwrap_or(choices[0]);
        self.taken.push(on_page((side, lines)));
        (beside(side, lines, LABEL_SIZE.x), if side < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER })
    }
}

/// `age` is how many ticks ago the chart began to take the place of the one before.
pub fn draw(page: &mut Page, area: Rect, before: Option<&Chart>, chart: &Chart, age: f32) {
    let outer_clip = page.ui.clip_rect();
    page.ui.shrink_clip_rect(area);
    let at_rest = Projection::of(chart.framing, area);
    let projection = match before.filter(|before| !before.marks.is_empty()) {
        Some(before) => Projection::of(before.framing, area).toward(at_rest, progress(age, PANNING)),
        None => Projection { scale: at_rest.scale * 0.7, ..at_rest }.toward(at_rest, progress(age, PANNING)),
    };
    page.ui.painter().rect_filled(area, 0.0, BACKGROUND);
    draw_grid(page.ui.painter(), area, &projection);

    let symbol_area = |mark: &Mark| Rect::from_center_size(at_rest.apply(mark.at), Vec2::splat(16.0));
    let mut labels = Labels { at_rest, taken: chart.marks.iter().map(symbol_area).collect() };
    let mut delay: f32 = 0.0;
    for mark in &chart.marks {
        let look = match before.and_then(|before| before.find(mark.id)) {
            Some(earlier) => Look::changing(earlier, mark, age),
            None => {
                let look = Look::appearing(mark, age - delay);
                delay = MOST_STAGGER.min(delay + STAGGER);
                look
            }
        };
        draw_mark(page, &projection, &mut labels, mark, &look);
    }
    for mark in before.iter().flat_map(|before| &before.marks).filter(|mark| chart.find(mark.id).is_none()) {
        let look = Look { opacity: 1.0 - progress(age, FADING), ..Look::still(mark) };
        draw_mark(page, &projection, &mut labels, mark, &look);
    }
    page.ui.set_clip_rect(outer_clip);
}

fn draw_mark(page: &Page, projection: &Projection, labels: &mut Labels, mark: &Mark, look: &Look) {
    let (label_area, align) = labels.place(mark);
    if look.opacity <= 0.0 {
        return;
    }
    let painter = page.ui.painter();
    let at = projection.apply(look.at);
    let colour = colour_of(mark).gamma_multiply(look.opacity);
    if mark.radius > 0.0 {
        let radius = mark.radius * projection.scale * look.opacity;
        painter.circle(at, radius, colour.gamma_multiply(0.05), (1.0, colour.gamma_multiply(0.4)));
    }
    if let Some(from) = look.came_from {
        painter.line_segment([projection.apply(from), at], (1.0, colour.gamma_multiply(0.25)));
    }
    if let Some(to) = mark.to {
        draw_arrow(painter, at, at.lerp(projection.apply(to), look.arrow), colour, page.frame.time);
    }
    if look.ripple < 1.0 {
        painter.circle_stroke(at, 8.0 + 34.0 * look.ripple, (1.5, colour.gamma_multiply(1.0 - look.ripple)));
    }
    let heading = mark.to.map(|to| to - mark.at).or(look.came_from.map(|from| mark.at - from));
    draw_symbol(painter, mark, at, heading, colour);
    if page.ui.clip_rect().contains(at) {
        page.write(&mark.label, label_area.translate(at.to_vec2()), align, 15.0, colour);
    }
}

/// The grid is fixed to the map. As the view closes, a line fades in between each two.
fn draw_grid(painter: &Painter, area: Rect, projection: &Projection) {
    let closeness = libm::log2f(projection.scale / GRID_SPACING).rem_euclid(1.0);
    let spacing = GRID_SPACING * libm::exp2f(closeness);
    let origin = projection.apply(Pos2::ZERO) - area.min;
    let first = vec2(origin.x.rem_euclid(2.0 * spacing), origin.y.rem_euclid(2.0 * spacing));
    for line in -1..=(area.size().max_elem() / spacing) as i32 {
        let strength = if line % 2 == 0 { 1.0 } else { closeness };
        let stroke = Stroke::new(1.0, DIM.gamma_multiply(0.13 * strength));
        let at = area.min + first + Vec2::splat(line as f32 * spacing);
        painter.vline(at.x, area.y_range(), stroke);
        painter.hline(area.x_range(), at.y, stroke);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::chart::to_point;

    #[test]
    fn a_map_fills_its_tighter_direction_with_ahead_as_up() {
        let points = [[0.0, 0.0], [1.0, 2.0]].map(|pair| to_point(&pair).unwrap());
        // It leaves 400 by 200 for the marks, so each unit of the map is 100.
        let area = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 200.0) + LABEL_ROOM);
        let projection = Projection::of(Framing::Around(Rect::from_points(&points)), area);
        let from_middle = points.map(|point| projection.apply(point) - area.center());
        assert_eq!(from_middle, [vec2(-50.0, 100.0), vec2(50.0, -100.0)]);
    }
}
