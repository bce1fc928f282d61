//! A part of a screen that is being filled from the top down. This file has what cannot be chosen: text and panels.

mod cursor;
mod lettering;
mod rows;
mod table;

pub use cursor::Cursor;
pub use lettering::Typeface;
pub use rows::SliderRange;
pub use table::Cell;

use crate::{app::App, egui_bridge::magnification, navigation::MenuCommand};
use egui::{Align2, Color32, Margin, Rect, Sense, Ui, style::ScrollStyle, vec2};
use sortie_sdk::{abi::game::screen::ScreenRef, paint::Frame, prelude::*};

pub const TEXT: Color32 = Color32::from_rgb(232, 240, 252);
pub const DIM: Color32 = Color32::from_rgb(146, 160, 182);
pub const AMBER: Color32 = Color32::from_rgb(255, 184, 77);
pub const GOOD: Color32 = Color32::from_rgb(107, 255, 153);
pub const WARNING: Color32 = Color32::from_rgb(255, 120, 100);
/// How far text is from the sides of its row.
pub const INDENT: f32 = 14.0;
const TEXT_SIZE: f32 = 17.0;

pub fn apply_style(style: &mut egui::Style) {
    style.spacing.item_spacing = vec2(0.0, 2.0);
    style.spacing.scroll = ScrollStyle { bar_width: 5.0, ..ScrollStyle::solid() };
    style.interaction.selectable_labels = false;
    style.visuals.widgets.inactive.bg_fill = AMBER.gamma_multiply(0.5);
    style.visuals.selection.bg_fill = AMBER.gamma_multiply(0.35);
    style.visuals.selection.stroke.color = AMBER;
    style.visuals.text_cursor.stroke.color = AMBER;
}

/// What is written beside the current row.
pub struct Help {
    title: String,
    /// The first is brighter than the rest.
    paragraphs: Vec<String>,
}

/// A texture that goes on the canvas once the rows have been drawn.
pub struct Picture {
    pub texture: Name,
    /// The edges of the part that is shown, as shares of the whole.
    pub part: [f32; 4],
    /// Its left, top, right and bottom, in pixels.
    pub area: [f32; 4],
}

/// What a screen leaves to be drawn after its rows.
#[derive(Default)]
pub struct PageOutput {
    pub help: Option<Help>,
    pub pictures: Vec<Picture>,
    /// Another plugin's screen, and the area that it is to draw in. Drawn any sooner, it would be under the backdrop.
    pub provided_side: Option<(ScreenRef, [f32; 4])>,
}

pub struct Page<'a> {
    pub ui: &'a mut Ui,
    pub app: &'a App,
    pub view: &'a View,
    pub frame: &'a Frame,
    pub cursor: &'a mut Cursor,
    /// What the player asks of the current row on this frame.
    pub command: Option<MenuCommand>,
    pub output: &'a mut PageOutput,
}

impl Page<'_> {
    /// Gives the row that was made last some help, which shows while it is the current one. Empty paragraphs are left
    /// out, and with no others there is no help.
    pub fn help<S: AsRef<str>>(&mut self, title: &str, paragraphs: &[S]) {
        if !self.is_current() {
            return;
        }
        let mut paragraphs: Vec<String> = paragraphs.iter().map(|text| text.as_ref().to_owned()).collect();
        paragraphs.retain(|text| !text.is_empty());
        self.output.help = if paragraphs.is_empty() { None } else { Some(Help { title: title.into(), paragraphs }) };
    }

    pub fn help_panel(&mut self, help: &Help) {
        self.panel(|page| {
            page.heading(&help.title);
            for (index, text) in help.paragraphs.iter().enumerate() {
                page.paragraph(text, if index == 0 { TEXT } else { DIM });
            }
        });
    }

    /// Puts things on a dark backing.
    pub fn panel(&mut self, fill: impl FnOnce(&mut Page)) {
        let Page { app, view, frame, command, .. } = *self;
        let backing = egui::Frame::NONE.fill(Color32::from_rgba_unmultiplied(4, 8, 14, 222)).inner_margin(Margin {
            left: 8,
            right: 18,
            top: 2,
            bottom: 10,
        });
        let shown = backing.show(self.ui, |ui| {
            ui.set_width(ui.available_width());
            fill(&mut Page { ui, app, view, frame, command, cursor: self.cursor, output: self.output });
        });
        let area = shown.response.rect;
        self.ui.painter().hline(area.x_range(), area.top(), (1.0, AMBER.gamma_multiply(0.45)));
        self.ui.add_space(10.0);
    }

    /// The left, top, right and bottom of a part of the page, in the pixels of the frame.
    pub fn to_pixels(&self, area: Rect) -> [f32; 4] {
        let area = area * magnification(self.frame);
        [area.left(), area.top(), area.right(), area.bottom()]
    }

    /// Writes a label, which is made to fit its area.
    pub fn write(&self, text: &str, area: Rect, align: Align2, size: f32, colour: Color32) {
        // Most of a long list is scrolled out of sight.
        if !self.ui.is_rect_visible(area) {
            return;
        }
        self.typeface(size, colour).write_label(self.ui.painter(), text, area, align);
    }

    pub fn typeface(&self, size: f32, colour: Color32) -> Typeface {
        Typeface::new(self.app.pen, self.frame, size, colour)
    }

    /// Takes the next strip of the page, and returns what is within its indents.
    pub fn strip(&mut self, height: f32) -> Rect {
        let (area, _) = self.ui.allocate_exact_size(vec2(self.ui.available_width(), height), Sense::hover());
        area.shrink2(vec2(INDENT, 0.0))
    }

    pub fn heading(&mut self, text: &str) {
        let area = self.strip(34.0).shrink2(vec2(0.0, 4.0));
        let capitals = self.app.translate(&self.app.written_out(text)).to_uppercase();
        self.write(&capitals, area, Align2::LEFT_BOTTOM, 15.0, AMBER);
    }

    pub fn paragraph(&mut self, text: &str, colour: Color32) {
        self.write_paragraph(&self.app.written_out(text), colour);
    }

    /// A paragraph in which square brackets mean nothing, as another machine may have written it. An empty one is
    /// left out.
    pub fn plain_paragraph(&mut self, text: &str, colour: Color32) {
        if !text.is_empty() {
            self.write_paragraph(text, colour);
        }
    }

    fn write_paragraph(&mut self, text: &str, colour: Color32) {
        const ABOVE: f32 = 2.0;
        const BELOW: f32 = 5.0;
        let typeface = self.typeface(TEXT_SIZE, colour);
        let lines = typeface.wrap(text, self.ui.available_width() - INDENT);
        let area = self.strip(ABOVE + typeface.height_of(&lines) + BELOW);
        if self.ui.is_rect_visible(area) {
            typeface.write_paragraph(
                self.ui.painter(),
                &lines,
                area.translate(vec2(0.0, ABOVE)).with_max_x(area.right() + INDENT),
            );
        }
    }

    pub fn blank_line(&mut self) {
        self.paragraph("", TEXT);
    }

    /// A name and a figure.
    pub fn figure(&mut self, name: &str, figure: &str, colour: Color32) {
        let area = self.strip(26.0);
        let figure_width = self.typeface(TEXT_SIZE, colour).width_of(figure) + INDENT;
        self.write(name, area.with_max_x(area.right() - figure_width), Align2::LEFT_CENTER, TEXT_SIZE, TEXT);
        self.write(figure, area, Align2::RIGHT_CENTER, TEXT_SIZE, colour);
    }

    /// A name and a bar.
    pub fn gauge(&mut self, name: &str, share: f64) {
        const NAME_WIDTH: f32 = 130.0;
        let area = self.strip(22.0);
        self.write(name, area.with_max_x(area.left() + NAME_WIDTH), Align2::LEFT_CENTER, 16.0, TEXT);
        self.draw_bar(area.with_min_x(area.left() + NAME_WIDTH), share);
    }

    fn draw_bar(&self, area: Rect, share: f64) {
        let track = Rect::from_center_size(area.center(), vec2(area.width(), 5.0));
        let filled = track.with_max_x(track.left() + track.width() * share.clamp(0.0, 1.0) as f32);
        self.ui.painter().rect_filled(track, 0.0, AMBER.gamma_multiply(0.2));
        self.ui.painter().rect_filled(filled, 0.0, AMBER);
    }
}
