//! A picture of each glyph that has been drawn, and the triangles that show them.

use super::shaping::Line;
use crate::flat::QUAD;
use cosmic_text::{CacheKey, FontSystem, Placement, SwashCache, SwashContent};
use image::{GrayImage, Luma};
use sortie_sdk::paint::{Corner, Lettering};
use std::collections::HashMap;

/// In pixels.
const FIRST_SIDE: u32 = 1024;
const LARGEST_SIDE: u32 = 4096;
/// The pixels that are left empty between glyphs.
const GAP: u32 = 1;

/// A glyph in the atlas.
#[derive(Clone, Copy)]
struct Glyph {
    left: u32,
    top: u32,
    placement: Placement,
}

/// Glyphs stand side by side on shelves, which are filled from the top.
pub struct Atlas {
    /// How much of each pixel a glyph covers.
    coverage: GrayImage,
    rasteriser: SwashCache,
    glyphs: HashMap<CacheKey, Glyph>,
    /// Where the next glyph goes.
    next_left: u32,
    shelf_top: u32,
    shelf_bottom: u32,
    /// Whether all that it holds was drawn in one frame.
    is_fresh: bool,
    has_changed: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        Self::new(FIRST_SIDE)
    }
}

impl Atlas {
    fn new(side: u32) -> Self {
        Self {
            coverage: GrayImage::new(side, side),
            rasteriser: SwashCache::new(),
            glyphs: HashMap::new(),
            next_left: 0,
            shelf_top: 0,
            shelf_bottom: 0,
            is_fresh: true,
            has_changed: false,
        }
    }

    /// Between frames, empties an atlas that is nearly full. If one frame has filled it, it grows too.
    pub fn make_room(&mut self) {
        let side = self.coverage.width();
        if self.shelf_bottom > side * 3 / 4 {
            *self = Self::new(if self.is_fresh { (2 * side).min(LARGEST_SIDE) } else { side });
        } else if !self.glyphs.is_empty() {
            self.is_fresh = false;
        }
    }

    /// Its picture, if glyphs have been added since this was last called.
    pub fn take_changed(&mut self) -> Option<&GrayImage> {
        let has_changed = std::mem::take(&mut self.has_changed);
        has_changed.then_some(&self.coverage)
    }

    /// Finds a glyph, or adds it if there is room.
    fn glyph(&mut self, fonts: &mut FontSystem, key: CacheKey) -> Option<Glyph> {
        if let Some(&glyph) = self.glyphs.get(&key) {
            return Some(glyph);
        }
        let picture = self.rasteriser.get_image_uncached(fonts, key).unwrap_or_default();
        let Placement { width, height, .. } = picture.placement;
        let side = self.coverage.width();
        if self.next_left + width >= side {
            self.next_left = 0;
            self.shelf_top = self.shelf_bottom;
        }
        if self.shelf_top + height >= side || width >= side {
            return None;
        }

        let glyph = Glyph { left: self.next_left, top: self.shelf_top, placement: picture.placement };
        // Of a glyph in colour, only the opacity is kept.
        let channels = if picture.content == SwashContent::Mask { 1 } else { 4 };
        for (index, pixel) in (0..width * height).zip(picture.data.chunks_exact(channels)) {
            self.coverage.put_pixel(glyph.left + index % width, glyph.top + index / width, Luma([pixel[channels - 1]]));
        }
        self.next_left += width + GAP;
        self.shelf_bottom = self.shelf_bottom.max(glyph.top + height + GAP);
        self.has_changed = true;
        self.glyphs.insert(key, glyph);
        Some(glyph)
    }

    /// The triangles of a line whose baseline drops by `slope` for each pixel. It ends early if the atlas is full.
    pub fn corners(&mut self, fonts: &mut FontSystem, line: &Line, lettering: &Lettering, slope: f32) -> Vec<Corner> {
        let [start, baseline] = lettering.position;
        let side = self.coverage.width() as f32;
        let mut corners = Vec::with_capacity(QUAD.len() * line.glyphs.len());
        for placed in &line.glyphs {
            let Some(glyph) = self.glyph(fonts, placed.key) else { break };
            let [width, height] = [glyph.placement.width, glyph.placement.height].map(|pixels| pixels as f32);
            let [x, y] = placed.offset;
            let left = start.round() + x + glyph.placement.left as f32;
            let top = (baseline + (x + width / 2.0) * slope).round() + y - glyph.placement.top as f32;
            corners.extend(QUAD.map(|[right_share, down_share]| {
                let right = right_share * width;
                let down = down_share * height;
                let uv = [(glyph.left as f32 + right) / side, (glyph.top as f32 + down) / side];
                Corner { position: [left + right, top + down], uv, colour: lettering.colour }
            }));
        }
        corners
    }
}
