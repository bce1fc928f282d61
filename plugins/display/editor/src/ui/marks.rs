//! How the marks of a briefing's map are drawn, and the form's row for a place on it.

use super::{
    form::Form,
    style::{self, DIM, TEXT, dim},
};
use crate::{
    document::{Change, ItemExt, Path, write},
    schema::Key,
};
use egui::{Color32, DragValue, FontId, Painter, Pos2, Rect, Shape, Ui, Vec2, emath::Rot2, vec2};
use sortie_sdk::tr;

/// The room that a symbol takes.
pub const SYMBOL_SIZE: Vec2 = Vec2::splat(22.0);
/// A label goes at most this many lines from its mark.
const MOST_LINES_AWAY: u8 = 4;

/// Draws one of a mark's shapes, pointing along `heading`.
pub fn draw_symbol(painter: &Painter, shape: &str, at: Pos2, heading: Vec2, colour: Color32) {
    let turn = Rot2::from_angle(heading.angle());
    // A polygon with equal sides, stretched to a length and a width.
    let polygon = |middle: Vec2, sides: u8, reach: Vec2| {
        let corner = |number: u8| Vec2::angled(std::f32::consts::TAU * f32::from(number) / f32::from(sides));
        let corners = (0..sides).map(|number| at + turn * (middle + corner(number) * reach)).collect();
        painter.add(Shape::convex_polygon(corners, colour.gamma_multiply(0.3), (1.5, colour)));
    };
    match shape {
        "capital" => polygon(Vec2::ZERO, 5, vec2(16.0, 6.0)),
        "station" => polygon(Vec2::ZERO, 6, Vec2::splat(11.0)),
        "point" => polygon(Vec2::ZERO, 4, Vec2::splat(6.0)),
        "wing" => {
            for middle in [vec2(6.0, 0.0), vec2(-5.0, -8.0), vec2(-5.0, 8.0)] {
                polygon(middle, 3, vec2(7.0, 4.0));
            }
        }
        _ => polygon(Vec2::ZERO, 3, vec2(11.0, 6.5)),
    }
}

/// Writes a label beside its mark, clear of what is `taken` if it can be. It is then taken too.
pub fn draw_label(painter: &Painter, label: String, at: Pos2, taken: &mut Vec<Rect>) {
    if label.is_empty() {
        return;
    }
    let text = painter.layout_no_wrap(label, FontId::proportional(style::TEXT_SIZE), TEXT);
    let across = (text.size().x + SYMBOL_SIZE.x) / 2.0 + 4.0;
    let beside = |side: f32, lines: f32| {
        Rect::from_center_size(at + vec2(side * across, lines * (text.size().y + 1.0)), text.size())
    };
    let lines = (0..=MOST_LINES_AWAY).map(f32::from).flat_map(|lines| [lines, -lines]);
    let mut areas = lines.flat_map(|lines| [beside(1.0, lines), beside(-1.0, lines)]);
    let is_free =
        |area: &Rect| painter.clip_rect().contains_rect(*area) && !taken.iter().any(|other| other.intersects(*area));
    let area = areas.find(is_free).unwrap_or(beside(1.0, 0.0));
    if !area.y_range().contains(at.y) {
        painter.line_segment([at, area.clamp(at)], (1.0, DIM));
    }
    painter.galley(area.min, text, TEXT);
    taken.push(area);
}

impl Form<'_> {
    /// The row of a mark's `at` or `to`. Returns whether it was cleared.
    pub(super) fn map_place(&mut self, ui: &mut Ui, key: &Key, path: &Path) -> bool {
        let value = self.document().get(path);
        let parts: Vec<f64> = value.iter().flat_map(|list| list.items()).filter_map(ItemExt::as_number).collect();
        self.row(ui, key, value.is_some(), |form, ui| {
            let Ok(mut place) = <[f64; 2]>::try_from(parts) else {
                if ui.button(form.app.say(tr!("Add"))).clicked() {
                    form.change(Change::Set(path.clone(), write::list([0, 0])));
                }
                return;
            };
            let mut has_changed = false;
            for (part, name) in place.iter_mut().zip([tr!("right"), tr!("ahead")]) {
                has_changed |= ui.add(DragValue::new(part).max_decimals(2)).changed();
                ui.label(dim(form.app.say(name)).small());
            }
            if has_changed {
                form.change(Change::Set(path.clone(), write::list(place.map(write::number))));
            }
        })
    }
}
