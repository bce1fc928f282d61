//! Text in any script. egui only has the game's font, so it leaves room for each other letter, and the host's canvas
//! then sets the lines that have such letters.

use egui::{
    Color32, ColorImage, Rect, Shape, Vec2,
    epaint::{
        ClippedShape, PaintCallback, TextShape,
        text::{GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph},
    },
};
use sortie_sdk::{
    paint::{Lettering, Pen},
    words::verbatim,
};
use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// The size in pixels at which a letter's width is measured.
const MEASURED_SIZE: f32 = 32.0;

/// A line of text among egui's shapes, which the canvas translates and sets. It is a `PaintCallback`'s `callback`.
pub struct Inscription {
    /// The text.
    pub text: String,
    /// How it is set, in pixels.
    pub lettering: Lettering,
}

/// A text that a frame has shown.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownText {
    /// What it says.
    pub text: String,
    /// The part of it that can be seen, in pixels.
    pub area: Rect,
}

#[derive(Default)]
struct Letters {
    /// Each one's width, as a share of its size.
    widths: HashMap<char, f32>,
    /// Those that egui has found its font to lack.
    lacking: HashSet<char>,
}

/// Prepares texts for egui's widgets.
#[derive(Clone)]
pub struct Words {
    pen: Pen,
    letters: Arc<Mutex<Letters>>,
}

fn lock(letters: &Mutex<Letters>) -> MutexGuard<'_, Letters> {
    letters.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Words {
    pub(crate) fn new(pen: Pen) -> Self {
        Self { pen, letters: Arc::default() }
    }

    /// A text or a phrase in the player's language.
    pub fn say(&self, text: &str) -> String {
        let translated = self.pen.translate(text).unwrap_or_else(|_| text.into());
        self.measure_letters(&translated);
        translated
    }

    /// A text that stays as it is in every language, such as one that the player has typed.
    pub fn quote(&self, text: &str) -> String {
        self.measure_letters(text);
        text.into()
    }

    pub(crate) fn measure_letters(&self, text: &str) {
        for letter in text.chars().filter(|letter| !letter.is_ascii()) {
            lock(&self.letters).widths.entry(letter).or_insert_with(|| {
                let width = self.pen.measure(&verbatim(&letter.to_string()), MEASURED_SIZE);
                width.map_or(1.0, |width| width / MEASURED_SIZE)
            });
        }
    }

    /// Gives egui a blank of the right width for each letter that its font lacks.
    pub(crate) fn placeholders(&self) -> GlyphRasterizer {
        let letters = self.letters.clone();
        GlyphRasterizer::new("sortie.canvas", move |request: &GlyphRasterizerRequest<'_>| {
            let first = request.cluster.chars().next().filter(|letter| !letter.is_control())?;
            let mut letters = lock(&letters);
            letters.lacking.extend(request.cluster.chars());
            let image = ColorImage::filled([1, 1], Color32::TRANSPARENT);
            Some(RasterizedGlyph {
                bitmap: GlyphBitmap { image, offset_px: Vec2::ZERO, is_color: false },
                advance_px: letters.widths.get(&first).unwrap_or(&1.0) * request.font_size_px,
            })
        })
    }

    /// Has the canvas set each text in a shape that egui cannot.
    pub(crate) fn hand_to_canvas(&self, shape: &mut Shape, scale: f32) {
        match shape {
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.hand_to_canvas(shape, scale);
                }
            }
            Shape::Text(text) if self.is_foreign(text.galley.text()) => {
                // What is left of egui's own shape is the highlight behind a selection.
                let hidden = TextShape { override_text_color: Some(Color32::TRANSPARENT), ..text.clone() };
                *shape = Shape::Vec([vec![hidden.into()], inscriptions(self.pen, text, scale)].concat());
            }
            _ => {}
        }
    }

    fn is_foreign(&self, text: &str) -> bool {
        !text.is_ascii() && text.chars().any(|letter| lock(&self.letters).lacking.contains(&letter))
    }
}

/// An inscription for each row of a text. The canvas breaks it anew, as egui's rows have their letters in the order in
/// which they are seen, and the canvas wants that in which they are read.
fn inscriptions(pen: Pen, text: &TextShape, scale: f32) -> Vec<Shape> {
    let galley = &text.galley;
    let Some(format) = galley.job.sections.first().map(|section| &section.format) else { return Vec::new() };
    let own_colour = if format.color == Color32::PLACEHOLDER { text.fallback_color } else { format.color };
    let colour = text.override_text_color.unwrap_or(own_colour).gamma_multiply(text.opacity_factor);
    let lettering = Lettering {
        size: format.font_id.size * scale,
        colour: colour.to_srgba_unmultiplied().map(|part| f32::from(part) / 255.0),
        ..Lettering::default()
    };
    let mut lines = vec![galley.text().to_owned()];
    if galley.rows.len() > 1 || galley.elided {
        let wrapped = pen.0.wrap(verbatim(galley.text()).as_str().into(), &lettering, galley.size().x * scale + 1.0);
        lines = wrapped.unwrap_or_default().into_iter().map(String::from).collect();
        if let Some(last) = lines.get_mut(galley.rows.len().saturating_sub(1)).filter(|_| galley.elided) {
            last.push('…');
        }
    }
    let mut shapes = Vec::new();
    for (row, line) in galley.rows.iter().zip(lines) {
        let Some(first) = row.glyphs.first() else { continue };
        let rect = row.rect().translate(text.pos.to_vec2());
        let position = [rect.left() * scale, (rect.top() + first.pos.y) * scale];
        let inscription = Inscription { text: verbatim(&line), lettering: Lettering { position, ..lettering } };
        shapes.push(PaintCallback { rect, callback: Arc::new(inscription) }.into());
    }
    shapes
}

/// The texts among some shapes that can be seen.
pub(crate) fn list(shapes: &[ClippedShape], scale: f32) -> Vec<ShownText> {
    fn add(shape: &Shape, clip: Rect, scale: f32, shown: &mut Vec<ShownText>) {
        match shape {
            Shape::Vec(shapes) => {
                for shape in shapes {
                    add(shape, clip, scale, shown);
                }
            }
            Shape::Text(text) => {
                let area = text.galley.rect.translate(text.pos.to_vec2()).intersect(clip);
                if area.is_positive() {
                    shown.push(ShownText { text: text.galley.text().into(), area: area * scale });
                }
            }
            _ => {}
        }
    }

    let mut shown = Vec::new();
    for clipped in shapes {
        add(&clipped.shape, clipped.clip_rect, scale, &mut shown);
    }
    shown
}
