//! The flat triangles and text that painters draw over each frame.

use crate::{
    RenderSettings, Resources, pictures,
    text::{Atlas, Fonts, Shaper, Translations},
};
use image::RgbaImage;
use sortie_sdk::{
    abi::picture::canvas::Canvas,
    abi_stable::std_types::ROption,
    paint::{Corner, Lettering},
    prelude::*,
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, HashSet},
    ops::Range,
    rc::Rc,
};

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
    pub atlas: RefCell<Atlas>,
    shaper: RefCell<Shaper>,
    translations: RefCell<Translations>,
    /// The texts that have been written to the log, if they are to be.
    logged: RefCell<Option<HashSet<String>>>,
    /// The keyboard layout's own names of keys, by their names in bindings, in lower case.
    pub key_names: RefCell<BTreeMap<String, String>>,
    /// The textures that plugins have made, and that are still to be uploaded.
    pub new_textures: RefCell<BTreeMap<Name, RgbaImage>>,
}

impl CanvasList {
    pub fn new(resources: &Rc<dyn Resources>) -> Self {
        Self {
            shapes: RefCell::default(),
            atlas: RefCell::default(),
            shaper: RefCell::new(Shaper::new(resources, Fonts::new(resources, None), false)),
            translations: RefCell::new(Translations::english()),
            logged: RefCell::default(),
            key_names: RefCell::default(),
            new_textures: RefCell::default(),
        }
    }

    /// Writes in a language from now on, or with none in the system's.
    pub fn set_language(&self, resources: &Rc<dyn Resources>, language: Option<&str>, settings: &RenderSettings) {
        let translations = Translations::read(&**resources, language);
        let fonts = Fonts::new(resources, settings.system_fonts.then_some(&translations.language));
        self.shaper.replace(Shaper::new(resources, fonts, translations.is_right_to_left));
        self.atlas.take();
        self.translations.replace(translations);
        self.logged.replace(settings.log_text.then(HashSet::new));
    }

    /// A text or a phrase in the player's language.
    pub fn translated(&self, text: &str) -> String {
        self.translations.borrow().get(text).into_owned()
    }

    pub fn name_of_key(&self, key: &str) -> Option<String> {
        self.key_names.borrow().get(&key.to_lowercase()).cloned()
    }

    pub fn clear(&self) {
        let mut shapes = self.shapes.borrow_mut();
        shapes.corners.clear();
        shapes.batches.clear();
        self.atlas.borrow_mut().make_room();
    }

    pub fn add_triangles(&self, texture: Name, clip: [f32; 4], corners: &[Corner]) {
        self.shapes.borrow_mut().add(texture, clip, corners);
    }

    /// Writes a line of text as it is, with no translation.
    pub fn add_text(&self, text: &str, lettering: &Lettering) {
        self.add_text_within(text, lettering, UNCLIPPED, 0.0);
    }

    fn add_text_within(&self, text: &str, lettering: &Lettering, clip: [f32; 4], slope: f32) {
        if let Some(logged) = &mut *self.logged.borrow_mut()
            && logged.insert(text.into())
        {
            tracing::info!("text: {text}");
        }
        let mut shaper = self.shaper.borrow_mut();
        let line = shaper.line(text, lettering);
        let corners = self.atlas.borrow_mut().corners(&mut shaper.fonts.library, &line, lettering, slope);
        self.add_triangles(GLYPH_ATLAS, clip, &corners);
    }

    /// The width of a line of text as it is, with no translation.
    pub fn text_width(&self, text: &str, lettering: &Lettering) -> f32 {
        self.shaper.borrow_mut().line(text, lettering).width
    }
}

impl Canvas for CanvasList {
    fn triangles(&self, texture: Name, clip: &[f32; 4], corners: RSlice<'_, Corner>) -> Result {
        self.add_triangles(texture, *clip, &corners);
        Ok(())
    }

    fn text(&self, text: RStr<'_>, lettering: &Lettering) -> Result {
        self.text_within(text, lettering, &UNCLIPPED, 0.0)
    }

    fn text_within(&self, text: RStr<'_>, lettering: &Lettering, clip: &[f32; 4], slope: f32) -> Result {
        self.add_text_within(&self.translations.borrow().get(&text), lettering, *clip, slope);
        Ok(())
    }

    fn wrap(&self, text: RStr<'_>, lettering: &Lettering, width: f32) -> Result<RVec<RString>> {
        let translations = self.translations.borrow();
        let lines = self.shaper.borrow_mut().wrap(&translations.get(&text), lettering, width);
        Ok(lines.iter().map(|line| translations.finished(line.into()).into()).collect())
    }

    fn language(&self) -> Result<RString> {
        Ok(self.translations.borrow().language.as_str().into())
    }

    fn is_right_to_left(&self) -> Result<bool> {
        Ok(self.translations.borrow().is_right_to_left)
    }

    fn measure(&self, text: RStr<'_>, lettering: &Lettering) -> Result<f32> {
        Ok(self.text_width(&self.translations.borrow().get(&text), lettering))
    }

    fn translate(&self, text: RStr<'_>) -> Result<RString> {
        Ok(self.translated(&text).into())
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
