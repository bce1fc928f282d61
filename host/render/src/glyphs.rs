//! Sets text: fonts, and an atlas of the letters that have been drawn.

use crate::Resources;
use fontdue::{Font, FontSettings, Metrics};
use sortie_files::LARGEST_FILE;
use sortie_sdk::{
    paint::{Corner, Lettering},
    prelude::*,
};
use std::{collections::HashMap, rc::Rc};

/// The font of a lettering that names none.
const GAME_FONT: &str = "fonts/display.otf";
pub const ATLAS_SIDE: usize = 1024;
const LARGEST_SIZE: f32 = 256.0;
/// Letters past this many in a line are left out.
const LONGEST_LINE: usize = 1000;

pub struct Glyphs {
    resources: Rc<dyn Resources>,
    fonts: HashMap<Name, Option<Rc<Font>>>,
    /// Each letter's corner in the atlas, by font, letter and size.
    placed: HashMap<(Name, char, u32), ([usize; 2], Metrics)>,
    /// Where the next letter goes, and the bottom of its shelf.
    pen: [usize; 2],
    shelf_bottom: usize,
    /// The coverage of each pixel.
    pub atlas: Vec<u8>,
    pub changed: bool,
}

impl Glyphs {
    pub fn new(resources: &Rc<dyn Resources>) -> Self {
        let (fonts, placed, pen, shelf_bottom, changed) = Default::default();
        Self {
            resources: resources.clone(),
            fonts,
            placed,
            pen,
            shelf_bottom,
            atlas: vec![0; ATLAS_SIDE * ATLAS_SIDE],
            changed,
        }
    }

    /// Between frames, empties an atlas that is nearly full.
    pub fn make_room(&mut self) {
        if self.shelf_bottom > ATLAS_SIDE * 3 / 4 {
            *self = Self { fonts: std::mem::take(&mut self.fonts), ..Self::new(&self.resources) };
        }
    }

    fn font(&mut self, name: Name) -> Option<Rc<Font>> {
        let path = if name == Name::NONE { GAME_FONT } else { self.resources.text_of(name) };
        let load = || {
            let bytes = self.resources.tree().read(path, LARGEST_FILE)?.bytes;
            let font = Font::from_bytes(bytes, FontSettings { load_substitutions: false, ..FontSettings::default() });
            font.map(Rc::new).map_err(|cause| Error::new(format_args!("{path} is not a usable font: {cause}")))
        };
        self.fonts.entry(name).or_insert_with(|| load().inspect_err(|error| self.resources.warn(error)).ok()).clone()
    }

    pub fn width(&mut self, text: &str, lettering: &Lettering) -> f32 {
        let Some(font) = self.font(lettering.font) else { return 0.0 };
        let advance = |letter| font.metrics(letter, size(lettering)).advance_width.round() + lettering.spacing;
        text.chars().take(LONGEST_LINE).map(advance).sum()
    }

    /// The triangles of a line of text, on whole pixels.
    pub fn set(&mut self, text: &str, lettering: &Lettering) -> Vec<Corner> {
        let Some(font) = self.font(lettering.font) else { return Vec::new() };
        let [mut x, baseline] = lettering.position.map(f32::round);
        let mut corners = Vec::new();
        for letter in text.chars().take(LONGEST_LINE) {
            let Some(([u, v], metrics)) = self.place(&font, (lettering.font, letter, size(lettering) as u32)) else {
                break;
            };
            let (left, top) =
                (x.round() + metrics.xmin as f32, baseline - (metrics.height as i32 + metrics.ymin) as f32);
            let corner = |[right, down]: [usize; 2]| {
                let (dx, dy) = (right * metrics.width, down * metrics.height);
                let uv = [u + dx, v + dy].map(|texel| texel as f32 / ATLAS_SIDE as f32);
                Corner { position: [left + dx as f32, top + dy as f32], uv, colour: lettering.colour }
            };
            corners.extend([[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]].map(corner));
            x += metrics.advance_width.round() + lettering.spacing;
        }
        corners
    }

    fn place(&mut self, font: &Font, key: (Name, char, u32)) -> Option<([usize; 2], Metrics)> {
        if let Some(&placed) = self.placed.get(&key) {
            return Some(placed);
        }
        let (metrics, coverage) = font.rasterize(key.1, key.2 as f32);
        if self.pen[0] + metrics.width >= ATLAS_SIDE {
            self.pen = [0, self.shelf_bottom];
        }
        let [left, top] = self.pen;
        if top + metrics.height >= ATLAS_SIDE || metrics.width >= ATLAS_SIDE {
            return None;
        }
        for (row, pixels) in coverage.chunks(metrics.width.max(1)).enumerate() {
            self.atlas[(top + row) * ATLAS_SIDE + left..][..metrics.width].copy_from_slice(pixels);
        }
        self.pen[0] += metrics.width + 1;
        (self.shelf_bottom, self.changed) = (self.shelf_bottom.max(top + metrics.height + 1), true);
        self.placed.insert(key, ([left, top], metrics));
        Some(([left, top], metrics))
    }
}

fn size(lettering: &Lettering) -> f32 {
    if lettering.size >= 1.0 { lettering.size.round().min(LARGEST_SIZE) } else { 1.0 }
}
