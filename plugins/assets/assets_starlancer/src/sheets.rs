//! Packs a set of sprites, or a font's glyphs, into one picture with a list of where each is.

use crate::formats::{Palette, fnt::Font, spr};
use image::RgbaImage;
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

const WIDTH: usize = 1024;
const MOST_HEIGHT: usize = 8192;
/// The clear pixels round each sprite, which keep its neighbours out of it when it is scaled.
const GAP: usize = 2;
/// Where the alphabet starts in code page 1251.
const RUSSIAN_ALPHABET: usize = 0xC0;

/// One sprite, as a file in `sprites/` lists it.
#[derive(Default, Serialize)]
pub struct Sprite {
    number: usize,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    left: i32,
    top: i32,
}

pub struct Sheet<'a> {
    pub sprites: Vec<Sprite>,
    height: usize,
    /// Draws the sprite with a number.
    draw: Box<dyn Fn(usize) -> Option<RgbaImage> + 'a>,
}

impl<'a> Sheet<'a> {
    /// Lays sprites out in rows.
    fn new(file: &Bytes, mut sprites: Vec<Sprite>, draw: impl Fn(usize) -> Option<RgbaImage> + 'a) -> Result<Self> {
        let [mut x, mut y, mut height] = [GAP; 3];
        for sprite in &mut sprites {
            if x + sprite.width + GAP > WIDTH {
                [x, y] = [GAP, height];
            }
            [sprite.x, sprite.y] = [x, y];
            x += sprite.width + GAP;
            height = height.max(y + sprite.height + GAP);
            if x > WIDTH || height > MOST_HEIGHT {
                return Err(file.fault(0, format_args!("its pictures do not fit the limit of {WIDTH}x{MOST_HEIGHT}")));
            }
        }
        Ok(Self { sprites, height, draw: Box::new(draw) })
    }

    /// With a palette, every sprite is in that and not in the set's own.
    pub fn of_sprites(file: &Bytes<'a>, palette: Option<Palette>) -> Result<Self> {
        let set = spr::Set::read(file)?;
        let mut sprites = Vec::new();
        for (number, block) in set.blocks.iter().enumerate() {
            if let spr::Kind::Shape { left, top, width, height } = block.kind {
                sprites.push(Sprite { number, width, height, left, top, ..Sprite::default() });
            }
        }
        Self::new(file, sprites, move |number| match &palette {
            Some(palette) => set.picture_in(number, palette),
            None => set.picture(number),
        })
    }

    /// Each glyph's number is its code. A font with no palette of its own takes the one that is given.
    pub fn of_font(file: &Bytes<'a>, palette: Option<Palette>) -> Result<Self> {
        let font = Font::read(file)?;
        let mut sprites = Vec::new();
        for glyph in &font.glyphs {
            sprites.push(Sprite { number: glyph.code, width: glyph.width, height: glyph.height, ..Sprite::default() });
        }
        let palette = font.palette.or(palette).filter(|_| font.is_coloured());
        Self::new(file, sprites, move |code| {
            let index = font.glyphs.binary_search_by_key(&code, |glyph| glyph.code).ok()?;
            Some(font.glyphs[index].picture(palette.as_ref()))
        })
    }

    /// The list of a font's glyphs, numbered as Unicode numbers their letters. The Russian fonts are in code page 1251.
    pub fn into_letters(mut self, is_russian: bool) -> Vec<Sprite> {
        if is_russian {
            self.sprites.retain(|glyph| !(0x80..RUSSIAN_ALPHABET).contains(&glyph.number));
            for glyph in self.sprites.iter_mut().filter(|glyph| glyph.number >= RUSSIAN_ALPHABET) {
                glyph.number += 'А' as usize - RUSSIAN_ALPHABET;
            }
        }
        self.sprites
    }

    pub fn size(&self) -> [usize; 2] {
        [WIDTH, self.height]
    }

    pub fn picture(&self) -> RgbaImage {
        let mut sheet = RgbaImage::new(WIDTH as u32, self.height as u32);
        for sprite in &self.sprites {
            if let Some(picture) = (self.draw)(sprite.number) {
                image::imageops::replace(&mut sheet, &picture, sprite.x as i64, sprite.y as i64);
            }
        }
        sheet
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_russian_font_has_its_alphabet_where_a_western_one_has_accents() {
        let letters = |is_russian: bool| {
            let glyphs = [0x41, 0xC6, 0xFF].map(|number| Sprite { number, ..Sprite::default() });
            let sheet = Sheet::new(&Bytes::new("a.fnt", &[]), glyphs.into(), |_| None).unwrap();
            sheet.into_letters(is_russian).iter().map(|glyph| glyph.number).collect::<Vec<_>>()
        };
        assert_eq!(letters(false), ['A', 'Æ', 'ÿ'].map(|letter| letter as usize));
        assert_eq!(letters(true), ['A', 'Ж', 'я'].map(|letter| letter as usize));
    }
}
