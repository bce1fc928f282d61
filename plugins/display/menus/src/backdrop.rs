//! What is round every screen: a shade over the scene, the title, the notice and the hint of keys.

use crate::{
    app::App,
    options,
    page::{AMBER, DIM, TEXT, Typeface, WARNING},
};
use egui::{Align2, Color32, Mesh, Painter, Rect, Ui, pos2, vec2};
use sortie_sdk::{paint::Frame, tr};

const MARGIN: f32 = 56.0;
const ROWS_WIDTH: f32 = 460.0;
/// Between the rows and what is beside them.
const GUTTER: f32 = 44.0;
/// On a wider screen than this, the menus keep to the middle.
const WIDEST: f32 = 1400.0;
/// The room for the rows is never less high than this, however long the notice is.
const LEAST_ROWS_HEIGHT: f32 = 38.0;
/// How opaque the shade behind the rows is, of 255. Their dimmest text can be read with a white ship behind it.
const SHADE: u8 = 228;

struct TitleStyle {
    size: f32,
    baseline: f32,
}

const USUAL_TITLE: TitleStyle = TitleStyle { size: 34.0, baseline: 98.0 };
const LARGE_TITLE: TitleStyle = TitleStyle { size: 84.0, baseline: 170.0 };

/// The parts of the frame that a screen fills.
pub struct Areas {
    pub rows: Rect,
    pub side: Rect,
}

pub fn draw(ui: &Ui, app: &App, frame: &Frame, title: &str, has_large_title: bool) -> Areas {
    let painter = ui.painter();
    let whole = ui.max_rect();
    let content = Rect::from_center_size(whole.center(), vec2(whole.width().min(WIDEST), whole.height()));
    let content = content.shrink2(vec2(MARGIN, 0.0));
    let style = if has_large_title { LARGE_TITLE } else { USUAL_TITLE };

    draw_shade(painter, whole, content.left());
    let title_face = Typeface::new(app.pen, frame, style.size, TEXT).spaced(style.size / 9.0);
    draw_title(painter, content, &app.translate(title), title_face, &style);
    draw_hint(painter, content, app, frame);
    let notice_top = draw_notice(painter, content, app, frame);

    let rows_top = style.baseline + 22.0;
    let rows_bottom = notice_top.max(rows_top + LEAST_ROWS_HEIGHT);
    let rows_right = content.left() + ROWS_WIDTH;
    Areas {
        rows: Rect::from_min_max(pos2(content.left(), rows_top), pos2(rows_right, rows_bottom)),
        side: Rect::from_min_max(
            pos2(rows_right + GUTTER, style.baseline + 4.0),
            pos2(content.right(), content.bottom() - 84.0),
        ),
    }
}

/// Darkens the scene behind the rows, and fades out to the right of them.
fn draw_shade(painter: &Painter, whole: Rect, rows_left: f32) {
    let rows_right = rows_left + ROWS_WIDTH;
    let stops =
        [(0.0, SHADE), (rows_right, SHADE), (rows_right + 0.2 * ROWS_WIDTH, 120), (rows_right + 0.6 * ROWS_WIDTH, 0)];
    let mut shade = Mesh::default();
    for (x, opacity) in stops {
        let colour = Color32::from_rgba_unmultiplied(3, 6, 12, opacity);
        let top = shade.vertices.len() as u32;
        shade.colored_vertex(pos2(x, 0.0), colour);
        shade.colored_vertex(pos2(x, whole.bottom()), colour);
        // Two triangles join these two corners to the last stop's.
        if top > 0 {
            shade.add_triangle(top - 2, top - 1, top);
            shade.add_triangle(top - 1, top, top + 1);
        }
    }
    painter.add(shade);
}

fn draw_title(painter: &Painter, content: Rect, title: &str, typeface: Typeface, style: &TitleStyle) {
    let left = content.left();
    let area = content.with_min_y(style.baseline - 1.25 * style.size).with_max_y(style.baseline);
    typeface.write_label(painter, &title.to_uppercase(), area, Align2::LEFT_CENTER);
    painter.hline(left..=left + ROWS_WIDTH, style.baseline + 4.0, (1.0, AMBER.gamma_multiply(0.45)));
    painter.hline(left..=left + 64.0, style.baseline + 5.0, (3.0, AMBER));
}

fn draw_hint(painter: &Painter, content: Rect, app: &App, frame: &Frame) {
    let hint = if app.host.get(options::GAMEPAD) {
        tr!("A: choose      B: back")
    } else {
        tr!("Enter: choose      Esc: back")
    };
    let area = content.with_min_y(content.bottom() - 40.0).with_max_y(content.bottom() - 20.0);
    Typeface::new(app.pen, frame, 15.0, DIM).write_label(painter, hint, area, Align2::LEFT_CENTER);
}

/// Writes the notice above the hint, and returns how far down the rows may reach.
fn draw_notice(painter: &Painter, content: Rect, app: &App, frame: &Frame) -> f32 {
    const GAP: f32 = 10.0;
    let bottom = content.bottom() - 52.0;
    let notice = app.notice.borrow();
    if notice.is_empty() {
        return bottom;
    }
    let typeface = Typeface::new(app.pen, frame, 16.0, WARNING);
    let lines = typeface.wrap(&notice, ROWS_WIDTH);
    let top = bottom - typeface.height_of(&lines);
    typeface.write_paragraph(
        painter,
        &lines,
        Rect::from_min_size(pos2(content.left(), top), vec2(ROWS_WIDTH, bottom - top)),
    );
    top - GAP
}
