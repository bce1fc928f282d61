//! Pictures from the game's files, in a page.

use crate::{
    app::App,
    page::{DIM, Page, Picture},
};
use egui::{Rect, ScrollArea, StrokeKind, vec2};
use sortie_sdk::{
    portrait::{Portrait, Saying},
    prelude::*,
};
use std::io::Cursor;

/// A picture's width over its height. One whose size cannot be read is taken as square.
fn aspect(app: &App, path: &str) -> f32 {
    let read = || {
        let bytes = app.host.files.bytes(path.into()).ok()?;
        let mut reader = image::ImageReader::new(Cursor::new(bytes.as_slice()));
        reader.set_format(image::ImageFormat::from_path(path).ok()?);
        let (width, height) = reader.with_guessed_format().ok()?.into_dimensions().ok()?;
        Some(width as f32 / height.max(1) as f32)
    };
    *app.aspects.borrow_mut().entry(path.into()).or_insert_with(|| read().unwrap_or(1.0))
}

impl Page<'_> {
    /// Draws a picture in the middle of an area, as large as it fits without being stretched.
    pub fn picture(&mut self, path: &str, area: Rect) {
        let aspect = aspect(self.app, path);
        let height = area.height().min(area.width() / aspect);
        let fitted = Rect::from_center_size(area.center(), vec2(height * aspect, height));
        self.part_of_picture(path, [0.0, 0.0, 1.0, 1.0], fitted);
    }

    fn part_of_picture(&mut self, path: &str, part: [f32; 4], area: Rect) {
        // A picture is not clipped, so it is left out once it scrolls past the edge.
        if self.ui.clip_rect().expand(2.0).contains_rect(area) {
            self.output.pictures.push(Picture { texture: self.view.intern(path), part, area: self.to_pixels(area) });
        }
    }

    /// Takes the next strip of the page for a picture. It is as wide as the page, unless that would be too high.
    pub fn banner(&mut self, path: &str, most_height: f32) {
        self.ui.add_space(10.0);
        let area = self.strip(most_height.min(self.ui.available_width() / aspect(self.app, path)));
        self.picture(path, area);
    }

    /// Draws a face in a frame. With none, the frame has a head and shoulders in it.
    pub fn portrait(&mut self, portrait: Option<&Portrait>, saying: Option<Saying>, area: Rect) {
        let painter = self.ui.painter().clone();
        painter.rect_stroke(area, 0.0, (1.0, DIM.gamma_multiply(0.5)), StrokeKind::Outside);
        let Some(portrait) = portrait else {
            let inside = painter.with_clip_rect(area);
            let colour = DIM.gamma_multiply(0.3);
            inside.circle_filled(area.lerp_inside(vec2(0.5, 0.4)), 0.18 * area.width(), colour);
            inside.circle_filled(area.lerp_inside(vec2(0.5, 1.0)), 0.36 * area.width(), colour);
            return;
        };
        self.part_of_picture(&portrait.path, portrait.frame(self.frame.time, saying), area);
    }

    /// Lets what is too long for the rest of the page be scrolled.
    pub fn scrolling(&mut self, fill: impl FnOnce(&mut Page)) {
        let Page { app, view, frame, command, .. } = *self;
        ScrollArea::vertical().id_salt("side").show(self.ui, |ui| {
            fill(&mut Page { ui, app, view, frame, command, cursor: self.cursor, output: self.output });
        });
    }
}
