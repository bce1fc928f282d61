//! Sets text: fonts, and an atlas of the letters that have been drawn.

use crate::{Resources, flat::QUAD};
use fontdue::{Font, FontSettings, Metrics};
use image::{GrayImage, Luma};
use sortie_files::LARGEST_FILE;
use sortie_sdk::{
    paint::{Corner, Lettering},
    prelude::*,
};
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

/// The font of a lettering that names none.
const GAME_FONT: &str = "fonts/display.otf";
/// In pixels.
const ATLAS_SIDE: usize = 1024;
/// Between frames, an atlas that is filled further down than this is emptied.
const NEARLY_FULL: usize = ATLAS_SIDE * 3 / 4;
/// The pixels that are left empty between letters in the atlas.
const GAP: usize = 1;
const LARGEST_SIZE: f32 = 256.0;
/// Letters past this many in a line are left out.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    font: Name,
    letter: char,
    /// In whole pixels.
    size: u32,
}

/// A letter in the atlas.
#[derive(Clone, Copy)]
struct Glyph {
    left: usize,
    top: usize,
    metrics: Metrics,
}

/// Letters stand side by side on shelves, which are filled from the top.
struct Atlas {
    /// How much of each pixel a letter covers.
    coverage: GrayImage,
    glyphs: HashMap<GlyphKey, Glyph>,
    /// Where the next letter goes.
    next_left: usize,
    shelf_top: usize,
    shelf_bottom: usize,
    has_changed: bool,
}

impl Atlas {
    fn new() -> Self {
        Self {
            coverage: GrayImage::new(ATLAS_SIDE as u32, ATLAS_SIDE as u32),
            glyphs: HashMap::new(),
            next_left: 0,
            shelf_top: 0,
            shelf_bottom: 0,
            has_changed: false,
        }
    }

    /// Finds a letter, or adds it if there is room.
    fn glyph(&mut self, font: &Font, key: GlyphKey) -> Option<Glyph> {
        if let Some(&glyph) = self.glyphs.get(&key) {
            return Some(glyph);
        }
        let metrics = font.metrics(key.letter, key.size as f32);
        if self.next_left + metrics.width >= ATLAS_SIDE {
            self.next_left = 0;
            self.shelf_top = self.shelf_bottom;
        }
        if self.shelf_top + metrics.height >= ATLAS_SIDE || metrics.width >= ATLAS_SIDE {
            return None;
        }

        let glyph = Glyph { left: self.next_left, top: self.shelf_top, metrics };
        let (_, pixels) = font.rasterize(key.letter, key.size as f32);
        for (index, pixel) in pixels.into_iter().enumerate() {
            let x = glyph.left + index % metrics.width;
            let y = glyph.top + index / metrics.width;
            self.coverage.put_pixel(x as u32, y as u32, Luma([pixel]));
        }
        self.next_left += metrics.width + GAP;
        self.shelf_bottom = self.shelf_bottom.max(glyph.top + metrics.height + GAP);
        self.has_changed = true;
        self.glyphs.insert(key, glyph);
        Some(glyph)
    }
}

impl Glyph {
    /// Its two triangles, with the pen at a point of the baseline.
    fn corners(&self, pen: f32, baseline: f32, colour: [f32; 4]) -> [Corner; 6] {
        let Metrics { xmin, ymin, width, height, .. } = self.metrics;
        let left = pen + xmin as f32;
        let top = baseline - (height as i32 + ymin) as f32;
        QUAD.map(|[right_share, down_share]| {
            let right = right_share * width as f32;
            let down = down_share * height as f32;
            let uv = [self.left as f32 + right, self.top as f32 + down].map(|texel| texel / ATLAS_SIDE as f32);
            Corner { position: [left + right, top + down], uv, colour }
        })
    }
}

pub struct Glyphs {
    resources: Rc<dyn Resources>,
    /// One that could not be read is none, so that it is warned of only once.
    fonts: HashMap<Name, Option<Rc<Font>>>,
    /// The fonts that have been found to lack a letter. Each is warned of only once.
    lacking: HashSet<Name>,
    atlas: Atlas,
}

/// A lettering's size in whole pixels, of at least one.
fn pixel_size(lettering: &Lettering) -> f32 {
    if lettering.size >= 1.0 { lettering.size.round().min(LARGEST_SIZE) } else { 1.0 }
}

/// How far the pen moves on after a letter.
fn advance(metrics: &Metrics, lettering: &Lettering) -> f32 {
    metrics.advance_width.round() + lettering.spacing
}

fn path_of_font(resources: &dyn Resources, name: Name) -> &'static str {
    if name == Name::NONE { GAME_FONT } else { resources.text_of(name) }
}

/// Reads a font of the tree, to see whether it can be used.
pub fn check_font(resources: &dyn Resources, path: &str) -> Result {
    load_font(resources, resources.intern(path))?;
    Ok(())
}

fn load_font(resources: &dyn Resources, name: Name) -> Result<Rc<Font>> {
    let path = path_of_font(resources, name);
    let bytes = resources.tree().read(path, LARGEST_FILE)?.bytes;
    match Font::from_bytes(bytes, FontSettings { load_substitutions: false, ..FontSettings::default() }) {
        Ok(font) => Ok(Rc::new(font)),
        Err(cause) => Err(Error::new(format_args!("{path} is not a usable font: {cause}"))),
    }
}

impl Glyphs {
    pub fn new(resources: &Rc<dyn Resources>) -> Self {
        Self { resources: resources.clone(), fonts: HashMap::new(), lacking: HashSet::new(), atlas: Atlas::new() }
    }

    /// Between frames, empties an atlas that is nearly full.
    pub fn make_room(&mut self) {
        if self.atlas.shelf_bottom > NEARLY_FULL {
            self.atlas = Atlas::new();
        }
    }

    /// The atlas, if letters have been added to it since this was last called.
    pub fn take_changed_atlas(&mut self) -> Option<&GrayImage> {
        let has_changed = std::mem::take(&mut self.atlas.has_changed);
        has_changed.then_some(&self.atlas.coverage)
    }

    fn font(&mut self, name: Name) -> Option<Rc<Font>> {
        let load = || match load_font(&*self.resources, name) {
            Ok(font) => Some(font),
            Err(problem) => {
                self.resources.warn(&problem);
                None
            }
        };
        self.fonts.entry(name).or_insert_with(load).clone()
    }

    /// Gives an error if a font would draw any letter of a text as a box. With no name, it is the game's font.
    pub fn check_letters(&mut self, text: &str, font_name: Name) -> Result {
        let Some(font) = self.font(font_name) else { return Ok(()) };
        let is_missing = |letter: &char| !letter.is_whitespace() && !letter.is_control() && !font.has_glyph(*letter);
        let Some(letter) = text.chars().find(is_missing) else { return Ok(()) };
        let path = path_of_font(&*self.resources, font_name);
        let message = format!("{path} has no letter {letter} (U+{:04X}), so it is drawn as a box", u32::from(letter));
        Err(Error::new(message).help(format_args!("put a font that has it in a mod, as {path}.")))
    }

    pub fn width(&mut self, text: &str, lettering: &Lettering) -> f32 {
        let Some(font) = self.font(lettering.font) else { return 0.0 };
        let size = pixel_size(lettering);
        text.chars().take(LONGEST_LINE).map(|letter| advance(&font.metrics(letter, size), lettering)).sum()
    }

    /// The triangles of a line of text, on whole pixels. It ends early if the atlas is full.
    pub fn lay_out(&mut self, text: &str, lettering: &Lettering) -> Vec<Corner> {
        let Some(font) = self.font(lettering.font) else { return Vec::new() };
        if !self.lacking.contains(&lettering.font)
            && let Err(problem) = self.check_letters(text, lettering.font)
        {
            self.lacking.insert(lettering.font);
            self.resources.warn(&problem);
        }
        let size = pixel_size(lettering) as u32;
        let [mut pen, baseline] = lettering.position.map(f32::round);
        let mut corners = Vec::new();
        for letter in text.chars().take(LONGEST_LINE) {
            let Some(glyph) = self.atlas.glyph(&font, GlyphKey { font: lettering.font, letter, size }) else { break };
            corners.extend(glyph.corners(pen.round(), baseline, lettering.colour));
            pen += advance(&glyph.metrics, lettering);
        }
        corners
    }
}
