//! The files that other files hold: an archive's members, and each texture, sprite, glyph or sound in a usual format.

use crate::formats::{Palette, fat, film::Film, fnt::Font, hog::Archive, speech, spr, tcache::Cache, wave::Wave};
use image::{ImageFormat, RgbaImage};
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::{io::Cursor, rc::Rc};

/// A file in another, which is only decoded when it is read.
pub struct Item<'a> {
    pub name: String,
    /// Where its holder lists it.
    pub listed_at: usize,
    pub read: Box<dyn Fn() -> Result<Vec<u8>> + 'a>,
}

fn item<'a>(name: String, listed_at: usize, read: impl Fn() -> Result<Vec<u8>> + 'a) -> Item<'a> {
    Item { name, listed_at, read: Box::new(read) }
}

pub fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).map_err(Error::new)?;
    Ok(file.into_inner())
}

pub fn of_archive(archive: &Archive) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    for member in &archive.members {
        items.push(item(member.name.clone(), member.listed_at, move || archive.read(member)));
    }
    items
}

pub fn of_cache<'a>(cache: &'a Cache, palette: &'a Palette) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for texture in &cache.textures {
        let read = move || png(&cache.picture(texture, palette)?);
        items.push(item(format!("{}.png", texture.name), texture.listed_at, read));
    }
    items
}

/// What a set of sprites, a font, a film or a bank holds, each named by its number. None for any other kind of file.
pub fn of_file<'a>(ending: &str, file: &Bytes<'a>) -> Result<Option<Vec<Item<'a>>>> {
    let mut items = Vec::new();
    match ending {
        "spr" => {
            let set = Rc::new(spr::Set::read(file)?);
            for index in set.shapes() {
                let set = set.clone();
                items.push(item(format!("{index}.png"), 0, move || png(&set.picture(index).unwrap_or_default())));
            }
        }
        "fnt" => {
            let font = Font::read(file)?;
            let palette = Rc::new(font.palette.filter(|_| font.is_coloured()));
            for glyph in font.glyphs {
                let palette = palette.clone();
                items.push(item(format!("{}.png", glyph.code), 0, move || {
                    png(&glyph.picture(Option::as_ref(&palette)))
                }));
            }
        }
        "fm8" => {
            let film = Rc::new(Film::read(file)?);
            for index in 0..film.frame_count() {
                let film = film.clone();
                items.push(item(format!("{index}.png"), 0, move || png(&film.picture(index))));
            }
        }
        "ut" => {
            let file = *file;
            items.push(item("0.wav".into(), 0, move || speech::to_pcm(&file)));
        }
        "fat" => {
            for (index, sound) in fat::read(file)?.into_iter().enumerate() {
                items.push(item(format!("{index}.wav"), 0, move || Wave::read(&sound.file)?.to_pcm()));
            }
        }
        _ => return Ok(None),
    }
    Ok(Some(items))
}
