//! Turns text into rows of glyphs, joined and ordered as its script needs, and breaks it into lines.

use super::Fonts;
use crate::Resources;
use cosmic_text::{CacheKey, CacheKeyFlags, Hinting, LayoutLine, ShapeLine, Shaping, Wrap};
use sortie_sdk::{paint::Lettering, prelude::*};
use std::{cmp::Reverse, collections::HashMap, rc::Rc};

const LARGEST_SIZE: f32 = 256.0;
/// Letters past this many in a line are left out.
const LONGEST_LINE: usize = 1000;
/// Once this many texts are remembered, all are forgotten.
const MOST_REMEMBERED: usize = 4096;
/// An invisible letter that makes a line run from right to left, whatever it starts with.
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

pub struct PlacedGlyph {
    pub key: CacheKey,
    /// Pixels from the left end of the baseline, to the right and down.
    pub offset: [f32; 2],
}

#[derive(Default)]
pub struct Line {
    pub glyphs: Vec<PlacedGlyph>,
    pub width: f32,
}

/// What the setting of a text depends on. Its numbers are the bits of pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Style {
    font: Name,
    size: u32,
    /// For a line, the spacing of its letters. For a paragraph, its width.
    room: u32,
}

impl Style {
    fn new(lettering: &Lettering, room: f32) -> Self {
        Self { font: lettering.font, size: pixel_size(lettering).to_bits(), room: room.to_bits() }
    }
}

/// What texts have come to, as most are drawn again on each frame.
struct Memory<T> {
    results: HashMap<Style, HashMap<String, Rc<T>>>,
    count: usize,
}

impl<T> Memory<T> {
    fn new() -> Self {
        Self { results: HashMap::new(), count: 0 }
    }

    fn get(&self, style: Style, text: &str) -> Option<Rc<T>> {
        self.results.get(&style)?.get(text).cloned()
    }

    fn keep(&mut self, style: Style, text: &str, result: T) -> Rc<T> {
        if self.count >= MOST_REMEMBERED {
            *self = Self::new();
        }
        self.count += 1;
        let result = Rc::new(result);
        self.results.entry(style).or_default().insert(text.into(), result.clone());
        result
    }
}

pub struct Shaper {
    resources: Rc<dyn Resources>,
    pub fonts: Fonts,
    is_right_to_left: bool,
    has_warned: bool,
    lines: Memory<Line>,
    paragraphs: Memory<Vec<String>>,
}

/// A lettering's size in whole pixels, of at least one.
fn pixel_size(lettering: &Lettering) -> f32 {
    if lettering.size >= 1.0 { lettering.size.round().min(LARGEST_SIZE) } else { 1.0 }
}

/// Whether a letter is of Hebrew, Arabic or one of their neighbours.
fn runs_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// A text with a space in place of whatever would end a paragraph, as the shaper takes one at a time.
fn on_one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}'), " ")
}

impl Shaper {
    pub fn new(resources: &Rc<dyn Resources>, fonts: Fonts, is_right_to_left: bool) -> Self {
        Self {
            resources: resources.clone(),
            fonts,
            is_right_to_left,
            has_warned: false,
            lines: Memory::new(),
            paragraphs: Memory::new(),
        }
    }

    fn lay_out(&mut self, text: &str, lettering: &Lettering, width: Option<f32>) -> Vec<LayoutLine> {
        if let Err(problem) = self.fonts.check_letters(text, lettering.font)
            && !self.has_warned
        {
            self.has_warned = true;
            self.resources.warn(&problem);
        }
        let Some(faces) = self.fonts.choose_faces(text, lettering.font) else { return Vec::new() };
        let shaped = ShapeLine::new(&mut self.fonts.library, text, &faces, Shaping::Advanced, 1);
        let wrap = if width.is_some() { Wrap::WordOrGlyph } else { Wrap::None };
        // Steps of whole pixels look even, but would leave gaps between letters that join.
        let hinting = if text.contains(runs_right_to_left) { Hinting::Disabled } else { Hinting::Enabled };
        shaped.layout(pixel_size(lettering), width, wrap, None, None, hinting)
    }

    /// Sets one line, with each glyph on a whole pixel.
    pub fn line(&mut self, text: &str, lettering: &Lettering) -> Rc<Line> {
        let style = Style::new(lettering, lettering.spacing);
        if let Some(line) = self.lines.get(style, text) {
            return line;
        }
        let mut shown: String = on_one_line(text).chars().take(LONGEST_LINE).collect();
        let is_joined = shown.contains(runs_right_to_left);
        if is_joined && self.is_right_to_left {
            shown.insert(0, RIGHT_TO_LEFT_MARK);
        }
        let mut glyphs = self.lay_out(&shown, lettering, None).pop().map(|line| line.glyphs).unwrap_or_default();
        glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
        // The library puts the parts of a word that are in different fonts from left to right, whichever way it runs.
        for run in glyphs.chunk_by_mut(|one, other| one.level == other.level) {
            if run[0].level.is_rtl() {
                run.sort_by_key(|glyph| Reverse(glyph.start));
            }
        }

        let mut line = Line::default();
        for glyph in glyphs {
            let size = glyph.font_size;
            let flags = CacheKeyFlags::DISABLE_HINTING;
            let (key, ..) = CacheKey::new(glyph.font_id, glyph.glyph_id, size, (0.0, 0.0), glyph.font_weight, flags);
            let offset = [line.width + size * glyph.x_offset, glyph.y - size * glyph.y_offset];
            line.glyphs.push(PlacedGlyph { key, offset: offset.map(f32::round) });
            // Letters that join up may not be drawn apart, and a mark takes no room.
            line.width += if is_joined || glyph.w == 0.0 { glyph.w } else { glyph.w + lettering.spacing };
        }
        self.lines.keep(style, text, line)
    }

    /// Breaks a text into lines that fit a width.
    pub fn wrap(&mut self, text: &str, lettering: &Lettering, width: f32) -> Rc<Vec<String>> {
        let style = Style::new(lettering, width);
        if let Some(lines) = self.paragraphs.get(style, text) {
            return lines;
        }
        let mut lines = Vec::new();
        for paragraph in text.lines().map(on_one_line) {
            for line in self.lay_out(&paragraph, lettering, Some(width.max(1.0))) {
                let start = line.glyphs.iter().map(|glyph| glyph.start).min().unwrap_or_default();
                let end = line.glyphs.iter().map(|glyph| glyph.end).max().unwrap_or_default();
                lines.push(paragraph.get(start..end).unwrap_or_default().trim_end().to_owned());
            }
        }
        self.paragraphs.keep(style, text, lines)
    }
}
