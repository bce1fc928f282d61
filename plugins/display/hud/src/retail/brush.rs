//! Draws the retail sprites and fonts, measured in the original's pixels from some point of the frame.

use super::{
    Art,
    sprites::{Sprite, Sprites},
};
use sortie_sdk::{
    paint::{Align, Colour, Corner, Frame, Pen, Point},
    prelude::*,
};

/// The display's own colours: of its bars and lines, of an enemy, and of anyone else.
pub const ORANGE: Colour = [0.906, 0.408, 0.0, 1.0];
pub const RED: Colour = [1.0, 0.1, 0.05, 1.0];
pub const GREEN: Colour = [0.1, 0.9, 0.2, 1.0];
/// The display keeps this far from each edge of the frame.
const INSET: f32 = 16.0;
/// Text that the retail font has no letters for is written in the game's own, at this size.
const OWN_TEXT_SIZE: f32 = 10.5;
const EVERYWHERE: [f32; 4] = [0.0, 0.0, 1e6, 1e6];

#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub art: &'a Art,
    pen: Pen,
    frame: &'a Frame,
    /// The pixel of the frame that it measures from, and how many of those each of the original's takes.
    origin: Point,
    pub scale: f32,
    /// It draws nothing outside this rectangle of the frame.
    clip: [f32; 4],
    brightness: f32,
    is_mirrored: bool,
    is_upturned: bool,
}

impl<'a> Brush<'a> {
    /// It measures from the middle of the frame.
    pub fn new(art: &'a Art, pen: Pen, frame: &'a Frame, scale: f32) -> Self {
        let origin = [frame.width / 2.0, frame.height / 2.0].map(f32::floor);
        Self {
            art,
            pen,
            frame,
            origin,
            scale,
            clip: EVERYWHERE,
            brightness: 1.0,
            is_mirrored: false,
            is_upturned: false,
        }
    }

    pub fn at_pixel(self, pixel: Point) -> Self {
        Self { origin: pixel.map(f32::round), ..self }
    }

    /// It measures from a point that is shares of the way across and down.
    pub fn placed(self, across: f32, down: f32) -> Self {
        let along = |side: f32, share: f32| (side - (2.0 * INSET + 1.0) * self.scale) * share + INSET * self.scale;
        self.at_pixel([along(self.frame.width, across), along(self.frame.height, down)])
    }

    pub fn pixel(&self, [x, y]: Point) -> Point {
        [self.origin[0] + x * self.scale, self.origin[1] + y * self.scale]
    }

    /// The point that is at a pixel of the frame.
    pub fn point_at(&self, [x, y]: Point) -> Point {
        [(x - self.origin[0]) / self.scale, (y - self.origin[1]) / self.scale]
    }

    pub fn moved(self, to: Point) -> Self {
        self.at_pixel(self.pixel(to))
    }

    /// It draws only within a left, top, right and bottom.
    pub fn clipped(self, [left, top, right, bottom]: [f32; 4]) -> Self {
        let [left, top] = self.pixel([left, top]);
        let [right, bottom] = self.pixel([right, bottom]);
        Self { clip: [left, top, right.max(left), bottom.max(top)], ..self }
    }

    pub fn dimmed(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    /// What would be drawn so dimly is left out.
    pub fn is_dark(&self) -> bool {
        self.brightness <= 0.1
    }

    /// It turns each sprite over from left to right, within the sprite's own edges.
    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// It turns each sprite over from top to bottom.
    pub fn upturned(self, is_upturned: bool) -> Self {
        Self { is_upturned, ..self }
    }

    /// The corners are in the frame's pixels.
    pub fn triangles(&self, texture: Name, corners: &[Corner]) -> Result {
        self.pen.0.triangles(texture, &self.clip, corners.into())
    }

    fn draw(&self, sheet: &Sprites, sprite: &Sprite, [x, y]: Point) -> Result {
        let [width, height] = [sprite.width as f32, sprite.height as f32];
        let corner = |[across, down]: Point| {
            let column = if self.is_mirrored { 1.0 - across } else { across };
            let row = if self.is_upturned { 1.0 - down } else { down };
            Corner {
                position: self.pixel([x + sprite.left as f32 + across * width, y + sprite.top as f32 + down * height]),
                uv: [
                    (sprite.x as f32 + column * width) / sheet.size[0],
                    (sprite.y as f32 + row * height) / sheet.size[1],
                ],
                colour: [self.brightness, self.brightness, self.brightness, 1.0],
            }
        };
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner);
        self.triangles(sheet.texture, &corners)
    }

    /// A sprite that a sheet lacks is left out.
    pub fn sprite(&self, sheet: &Sprites, number: u32, at: Point) -> Result {
        sheet.get(number).map_or(Ok(()), |sprite| self.draw(sheet, sprite, at))
    }

    /// One of the display's own sprites.
    pub fn shape(&self, number: u32, at: Point) -> Result {
        self.sprite(&self.art.shapes, number, at)
    }

    pub fn line(&self, from: Point, to: Point, colour: Colour) -> Result {
        self.pen.line(&[self.pixel(from), self.pixel(to)], self.scale, colour)
    }

    /// Writes a line in the player's language, below a point.
    pub fn text(&self, text: &str, at: Point, align: Align) -> Result {
        self.text_in(&self.art.font, text, at, align)
    }

    /// Translates a text, and breaks it at spaces into lines that fit a width.
    pub fn wrap(&self, text: &str, width: f32) -> Result<Vec<String>> {
        let translated = self.pen.translate(text)?;
        let font = &self.art.font;
        if font.spell(&translated).is_none() {
            return self.pen.wrap(text, OWN_TEXT_SIZE * self.scale, width * self.scale);
        }
        let mut lines: Vec<String> = Vec::new();
        for word in translated.split_whitespace() {
            match lines.last_mut() {
                Some(line) if font.width(&format!("{line} {word}")) <= width => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        Ok(lines)
    }

    pub fn text_in(&self, font: &Sprites, text: &str, [x, y]: Point, align: Align) -> Result {
        let Some(glyphs) = font.spell(&self.pen.translate(text)?) else {
            return self.pen.text(text, self.pixel([x, y + OWN_TEXT_SIZE]), align, OWN_TEXT_SIZE * self.scale, ORANGE);
        };
        let width: f32 = glyphs.iter().map(|glyph| glyph.width as f32).sum();
        let mut x = match align {
            Align::Left => x,
            Align::Centre => x - (width / 2.0).floor(),
            Align::Right => x - width,
        };
        for glyph in glyphs {
            self.draw(font, glyph, [x, y])?;
            x += glyph.width as f32;
        }
        Ok(())
    }
}
