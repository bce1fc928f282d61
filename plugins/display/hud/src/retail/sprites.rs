//! A file in `sprites/`: numbered pictures, or a font's letters, which are all in the PNG of the same name.

use sortie_sdk::{check::Inspector, prelude::*};
use std::collections::HashMap;

sortie_sdk::settings! {
    pub struct SheetFile in "sprite" {
        /// The width of the PNG file that has the same name.
        #[setting(range = 1..=8192)]
        width: u32,
        /// Its height.
        #[setting(range = 1..=8192)]
        height: u32,
        /// The pictures that are in it.
        sprite: Vec<Sprite>,
    }

    pub struct Sprite in "sprite.sprite" {
        /// What the display knows it by. In a font it is the letter's number in Unicode.
        number: u32,
        /// The first column of pixels that it has.
        x: u32,
        /// The first row.
        y: u32,
        /// How many columns it has.
        width: u32,
        /// How many rows.
        height: u32,
        /// How far its left edge is to the right of the point that it is drawn at.
        #[setting(default = 0.0)]
        left: f64,
        /// How far its top is below that point.
        #[setting(default = 0.0)]
        top: f64,
    }
}

pub struct Sprites {
    pub texture: Name,
    /// The texture's width and height.
    pub size: [f32; 2],
    by_number: HashMap<u32, Sprite>,
}

impl Sprites {
    pub fn read(host: &Host, view: &View, name: &str) -> Result<Self> {
        let file: SheetFile = host.document(&format!("sprites/{name}.toml"), "sprite")?;
        Ok(Self {
            texture: view.intern(&format!("sprites/{name}.png")),
            size: [file.width as f32, file.height as f32],
            by_number: file.sprite.into_iter().map(|sprite| (sprite.number, sprite)).collect(),
        })
    }

    pub fn get(&self, number: u32) -> Option<&Sprite> {
        self.by_number.get(&number)
    }

    /// A text's letters, if a font has them all.
    pub fn spell(&self, text: &str) -> Option<Vec<&Sprite>> {
        text.chars().map(|letter| self.get(letter.into())).collect()
    }

    /// How wide a text is in a font that has its letters.
    pub fn width(&self, text: &str) -> f32 {
        self.spell(text).unwrap_or_default().iter().map(|glyph| glyph.width as f32).sum()
    }
}

/// What `sortie check` looks for in `sprites/`.
pub struct SheetFiles {
    pub host: Host,
}

impl Inspector for SheetFiles {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        let exists = |path: String| self.host.files.exists(path.as_str().into());
        if let Some(stem) = path.as_str().strip_suffix(".png") {
            return exists(format!("{stem}.toml"));
        }
        let Some(stem) = path.as_str().strip_suffix(".toml") else { return Ok(false) };
        self.host.document::<SheetFile>(&path, "sprite")?;
        if !exists(format!("{}.png", stem.trim_end_matches(".patch")))? {
            return Err(Error::new(format_args!("{path} has no picture")).help("put a PNG of the same name beside it."));
        }
        Ok(true)
    }
}
