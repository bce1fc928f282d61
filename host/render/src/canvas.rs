//! The flat triangles and text that painters draw over each frame.

use crate::{Resources, glyphs::Glyphs, pictures, translations::Translations};
use image::RgbaImage;
use sortie_sdk::{
    abi::picture::canvas::Canvas,
    abi_stable::std_types::ROption,
    paint::{Corner, Lettering},
    prelude::*,
};
use std::{cell::RefCell, collections::BTreeMap, ops::Range, rc::Rc};

/// The most corners in one frame. More are left out.
const MOST_CORNERS: usize = 1 << 20;
/// A clipping rectangle that cuts nothing off.
pub const UNCLIPPED: [f32; 4] = [0.0, 0.0, 1e6, 1e6];
/// The name that stands for the glyph atlas among textures.
pub const GLYPH_ATLAS: Name = Name::new("<glyphs>");

/// A run of corners that share a texture and a clipping rectangle.
pub struct Batch {
    pub texture: Name,
    /// Left, top, right and bottom.
    pub clip: [f32; 4],
    pub corners: Range<usize>,
}

/// The triangles of one frame, in the order that they are drawn.
#[derive(Default)]
pub struct Shapes {
    pub corners: Vec<Corner>,
    pub batches: Vec<Batch>,
}

impl Shapes {
    /// Corners that do not make up a whole triangle are left out.
    fn add(&mut self, texture: Name, clip: [f32; 4], corners: &[Corner]) {
        let (triangles, _) = corners.as_chunks::<3>();
        let start = self.corners.len();
        let end = start + 3 * triangles.len();
        if end > MOST_CORNERS {
            return;
        }
        self.corners.extend_from_slice(triangles.as_flattened());
        match self.batches.last_mut() {
            Some(last) if last.texture == texture && last.clip == clip => last.corners.end = end,
            _ => self.batches.push(Batch { texture, clip, corners: start..end }),
        }
    }
}

pub struct CanvasList {
    pub shapes: RefCell<Shapes>,
    pub glyphs: RefCell<Glyphs>,
    pub translations: Translations,
    /// The keyboard layout's own names of keys, by their names in bindings, in lower case.
    pub key_names: RefCell<BTreeMap<String, String>>,
    /// The textures that plugins have made, and that are still to be uploaded.
    pub new_textures: RefCell<BTreeMap<Name, RgbaImage>>,
}

impl CanvasList {
    pub fn new(resources: &Rc<dyn Resources>, translations: Translations) -> Self {
        Self {
            shapes: RefCell::default(),
            glyphs: RefCell::new(Glyphs::new(resources)),
            translations,
            key_names: RefCell::default(),
            new_textures: RefCell::default(),
        }
    }

    pub fn name_of_key(&self, key: &str) -> Option<String> {
        self.key_names.borrow().get(&key.to_lowercase()).cloned()
    }

    pub fn clear(&self) {
        let mut shapes = self.shapes.borrow_mut();
        shapes.corners.clear();
        shapes.batches.clear();
        self.glyphs.borrow_mut().make_room();
    }

    pub fn add_triangles(&self, texture: Name, clip: [f32; 4], corners: &[Corner]) {
        self.shapes.borrow_mut().add(texture, clip, corners);
    }

    /// Writes a line of text as it is, with no translation.
    pub fn add_text(&self, text: &str, lettering: &Lettering) {
        let corners = self.glyphs.borrow_mut().lay_out(text, lettering);
        self.add_triangles(GLYPH_ATLAS, UNCLIPPED, &corners);
    }

    /// The width of a line of text as it is, with no translation.
    pub fn text_width(&self, text: &str, lettering: &Lettering) -> f32 {
        self.glyphs.borrow_mut().width(text, lettering)
    }
}

impl Canvas for CanvasList {
    fn triangles(&self, texture: Name, clip: &[f32; 4], corners: RSlice<'_, Corner>) -> Result {
        self.add_triangles(texture, *clip, &corners);
        Ok(())
    }

    fn text(&self, text: RStr<'_>, lettering: &Lettering) -> Result {
        self.add_text(self.translations.get(&text), lettering);
        Ok(())
    }

    fn measure(&self, text: RStr<'_>, lettering: &Lettering) -> Result<f32> {
        Ok(self.text_width(self.translations.get(&text), lettering))
    }

    fn translate(&self, text: RStr<'_>) -> Result<RString> {
        Ok(self.translations.get(&text).into())
    }

    fn key_name(&self, key: RStr<'_>) -> Result<ROption<RString>> {
        Ok(self.name_of_key(&key).map(RString::from).into())
    }

    fn set_texture(&self, name: Name, width: u32, pixels: RSlice<'_, [u8; 4]>) -> Result {
        let picture = pictures::from_pixels(width, pixels.to_vec())?;
        self.new_textures.borrow_mut().insert(name, picture);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alike_triangles_share_a_batch_and_spare_corners_are_left_out() {
        let mut shapes = Shapes::default();
        shapes.add(Name::NONE, UNCLIPPED, &[Corner::default(); 4]);
        shapes.add(Name::NONE, UNCLIPPED, &[Corner::default(); 8]);
        shapes.add(GLYPH_ATLAS, UNCLIPPED, &[Corner::default(); 3]);
        let ranges: Vec<_> = shapes.batches.iter().map(|batch| batch.corners.clone()).collect();
        assert_eq!(ranges, [0..9, 9..12]);
        assert_eq!(shapes.corners.len(), 12);
    }
}
