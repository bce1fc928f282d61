//! What is round every screen: a shade over the scene, the title, the notice and the hint of keys.

use crate::{
    app::App,
    options,
    page::{AMBER, DIM, TEXT, WARNING},
};
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Rect, Ui, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};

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

pub fn draw(ui: &Ui, app: &App, title: &str, has_large_title: bool) -> Areas {
    let painter = ui.painter();
    let whole = ui.max_rect();
    let content = Rect::from_center_size(whole.center(), vec2(whole.width().min(WIDEST), whole.height()));
    let content = content.shrink2(vec2(MARGIN, 0.0));
    let style = if has_large_title { LARGE_TITLE } else { USUAL_TITLE };

    draw_shade(painter, whole, content.left());
    draw_title(painter, content, &app.translate(title), &style);
    draw_hint(painter, content, app);
    let notice_top = draw_notice(painter, content, app);

    let rows_top = style.baseline + 22.0;
    let rows_bottom = notice_top.max(rows_top + LEAST_ROWS_HEIGHT);
    let rows_right = content.left() + ROWS_WIDTH;
    Areas {
        rows: Rect::from_min_max(pos2(content.left(), rows_top), pos2(rows_right, rows_bottom)),
        side: Rect::from_min_max(pos2(rows_right + GUTTER, 102.0), pos2(content.right(), content.bottom() - 84.0)),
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

fn draw_title(painter: &Painter, content: Rect, title: &str, style: &TitleStyle) {
    let mut job = LayoutJob::simple_singleline(title.to_uppercase(), FontId::proportional(style.size), TEXT);
    for section in &mut job.sections {
        section.format.extra_letter_spacing = style.size / 9.0;
    }
    job.wrap = TextWrapping::truncate_at_width(content.width());
    let left = content.left();
    painter.galley(pos2(left, style.baseline - 1.25 * style.size), painter.layout_job(job), TEXT);
    painter.hline(left..=left + ROWS_WIDTH, style.baseline + 4.0, (1.0, AMBER.gamma_multiply(0.45)));
    painter.hline(left..=left + 64.0, style.baseline + 5.0, (3.0, AMBER));
}

fn draw_hint(painter: &Painter, content: Rect, app: &App) {
    let hint = if app.host.get(options::GAMEPAD) { "A: choose      B: back" } else { "Enter: choose      Esc: back" };
    let start = pos2(content.left(), content.bottom() - 30.0);
    painter.text(start, Align2::LEFT_CENTER, app.translate(hint), FontId::proportional(15.0), DIM);
}

/// Writes the notice above the hint, and returns how far down the rows may reach.
fn draw_notice(painter: &Painter, content: Rect, app: &App) -> f32 {
    const GAP: f32 = 10.0;
    let bottom = content.bottom() - 52.0;
    let notice = app.notice.borrow();
    if notice.is_empty() {
        return bottom;
    }
    let lines = painter.layout(app.translate(&notice), FontId::proportional(16.0), WARNING, ROWS_WIDTH);
    let top = bottom - lines.size().y;
    painter.galley(pos2(content.left(), top), lines, WARNING);
    top - GAP
}
