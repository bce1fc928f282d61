//! Draws an axis: as a row with a bar, and as a graph of what its travel does.

use super::{is_one_way, name_of};
use crate::page::{AMBER, DIM, GOOD, INDENT, Page, TEXT};
use egui::{Align2, Color32, Painter, Pos2, Rangef, Rect, pos2, remap, vec2};
use sortie_sdk::{
    axes::{Axis, AxisUse},
    tr,
};

const NAME_WIDTH: f32 = 112.0;
const BAR_WIDTH: f32 = 140.0;
const BAR_HEIGHT: f32 = 8.0;
const GRAPH_HEIGHT: f32 = 290.0;
/// The room under the graph, for what its sides mean.
const CAPTION_HEIGHT: f32 = 24.0;
const CURVE_POINTS: u16 = 200;
/// The graph's grid has this many cells each way.
const GRID_CELLS: u8 = 4;

/// Makes a row with an axis's name, what it does, and where it is. Returns whether it has been pressed.
pub fn axis_row(page: &mut Page, axis: &Axis, bound: Option<&AxisUse>, purpose: &str) -> bool {
    let room = page.ui.available_rect_before_wrap();
    let is_pressed = page.entry(&name_of(axis), "", DIM);
    let bottom = page.ui.cursor().top() - page.ui.spacing().item_spacing.y;
    let row = room.with_max_y(bottom).shrink2(vec2(INDENT, 0.0));
    let bar = row.with_min_x(row.right() - BAR_WIDTH).shrink2(vec2(0.0, (row.height() - BAR_HEIGHT) / 2.0));
    let between = row.with_min_x(row.left() + NAME_WIDTH).with_max_x(bar.left() - INDENT);
    page.write(purpose, between, Align2::RIGHT_CENTER, 15.0, DIM);
    draw_bar(page.ui.painter(), bar, axis, bound);
    is_pressed
}

/// The travel that an axis has.
fn range_of(axis: &Axis, bound: &AxisUse) -> Rangef {
    if is_one_way(axis, bound) { Rangef::new(0.0, 1.0) } else { Rangef::new(-1.0, 1.0) }
}

/// The bar grows from the axis's rest. It is lit while the axis is doing something.
fn draw_bar(painter: &Painter, bar: Rect, axis: &Axis, bound: Option<&AxisUse>) {
    let range = bound.map_or(Rangef::new(-1.0, 1.0), |bound| range_of(axis, bound));
    let travel = bound.map_or(axis.position, |bound| bound.travel);
    let is_working = bound.is_some_and(|bound| bound.shape.value_at(travel) != 0.0);
    let rest = remap(0.0, range, bar.x_range());
    let tip = remap(range.clamp(travel as f32), range, bar.x_range());

    painter.rect_filled(bar, 0.0, DIM.gamma_multiply(0.22));
    let filled = Rect::from_x_y_ranges(rest.min(tip)..=rest.max(tip), bar.y_range());
    painter.rect_filled(filled, 0.0, if is_working { AMBER } else { DIM });
    painter.vline(rest, bar.y_range().expand(2.0), (1.0, DIM));
    painter.vline(tip, bar.y_range().expand(4.0), (2.0, TEXT));
}

/// Travel runs across it, and the action's value up it.
struct Graph {
    area: Rect,
    range: Rangef,
}

impl Graph {
    fn point(&self, travel: f64, value: f64) -> Pos2 {
        let x = remap(self.range.clamp(travel as f32), self.range, self.area.x_range());
        let y = remap(self.range.clamp(value as f32), self.range, self.area.bottom()..=self.area.top());
        pos2(x, y)
    }

    fn draw_grid(&self, painter: &Painter) {
        painter.rect_filled(self.area, 0.0, Color32::from_black_alpha(120));
        for line in 0..=GRID_CELLS {
            let share = f32::from(line) / f32::from(GRID_CELLS);
            let at = self.area.lerp_inside(vec2(share, share));
            painter.vline(at.x, self.area.y_range(), (1.0, DIM.gamma_multiply(0.18)));
            painter.hline(self.area.x_range(), at.y, (1.0, DIM.gamma_multiply(0.18)));
        }
        painter.hline(self.area.x_range(), self.point(0.0, 0.0).y, (1.0, DIM.gamma_multiply(0.5)));
    }

    fn draw_response(&self, painter: &Painter, bound: &AxisUse) {
        let shape = bound.shape;
        let band = self.point(-shape.dead_zone, 0.0).x..=self.point(shape.dead_zone, 0.0).x;
        painter.rect_filled(Rect::from_x_y_ranges(band, self.area.y_range()), 0.0, DIM.gamma_multiply(0.2));

        let mut curve = Vec::new();
        for index in 0..=CURVE_POINTS {
            let travel = f64::from(remap(f32::from(index), 0.0..=f32::from(CURVE_POINTS), self.range));
            curve.push(self.point(travel, shape.value_at(travel)));
        }
        painter.line(curve, (2.5, AMBER));

        let dot = self.point(bound.travel, shape.value_at(bound.travel));
        painter.vline(dot.x, self.area.y_range(), (1.0, GOOD.gamma_multiply(0.4)));
        painter.circle_filled(dot, 11.0, GOOD.gamma_multiply(0.2));
        painter.circle_filled(dot, 5.5, GOOD);
    }
}

/// Draws the graph with a dot where the axis is, and the same in figures.
pub fn preview(page: &mut Page, axis: &Axis, bound: &AxisUse) {
    let whole = page.strip(GRAPH_HEIGHT + CAPTION_HEIGHT);
    let area = whole.with_min_y(whole.top() + 4.0).with_max_y(whole.top() + GRAPH_HEIGHT);
    let graph = Graph { area, range: range_of(axis, bound) };
    graph.draw_grid(page.ui.painter());
    graph.draw_response(page.ui.painter(), bound);
    page.write(tr!("What the ship is told"), area.shrink(8.0), Align2::LEFT_TOP, 14.0, DIM);
    let caption = whole.with_min_y(area.bottom());
    page.write(tr!("How far you move it"), caption, Align2::RIGHT_CENTER, 14.0, DIM);
    page.write(tr!("Shaded: the dead zone"), caption, Align2::LEFT_CENTER, 14.0, DIM);

    let percent = |share: f64| format!("{}%", (share * 100.0).round() as i32);
    page.figure(tr!("Moved"), &percent(bound.travel), TEXT);
    page.figure(tr!("The ship is told"), &percent(bound.shape.value_at(bound.travel)), GOOD);
}
