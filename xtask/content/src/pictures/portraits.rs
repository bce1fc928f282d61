//! The faces on the radio, which `faces/cast.toml` puts together from the drawings in `faces/parts.svg`.
//! It needs librsvg's `rsvg-convert`.

use anyhow::{Context, Result};
use image::{RgbaImage, imageops};
use std::{collections::BTreeMap, fs, path::Path, process::Command};
use toml_edit::{DocumentMut, Item};

/// The side of a face, in pixels.
const SIDE: u32 = 256;
const QUALITY: u8 = 78;
/// The square of the drawing that is shown.
const VIEW_BOX: &str = "12 6 236 236";
/// What each frame of a talking face changes, in the order that the game reads them. The first is the face at rest.
const FRAMES: [(&str, &str); 5] =
    [("lids", "open"), ("mouth", "parted"), ("mouth", "open"), ("mouth", "round"), ("lids", "shut")];

pub struct Face {
    pub name: String,
    /// An SVG picture, with a `$word` wherever a shape or a colour is still to be chosen.
    drawing: String,
    words: BTreeMap<String, String>,
}

pub fn all() -> Result<Vec<Face>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("faces");
    let parts = fs::read_to_string(folder.join("parts.svg"))?;
    let cast: DocumentMut = fs::read_to_string(folder.join("cast.toml"))?.parse()?;
    cast.iter()
        .map(|(name, table)| Face::read(name, table, &parts).with_context(|| format!("the face {name}")))
        .collect()
}

impl Face {
    fn read(name: &str, table: &Item, parts: &str) -> Result<Self> {
        let mut drawing = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{VIEW_BOX}" width="{SIDE}" height="{SIDE}">
            {parts}<use href="#room"/>"##
        );
        for part in table.get("parts").and_then(Item::as_str).context("it has no parts")?.split_whitespace() {
            anyhow::ensure!(parts.contains(&format!(r#"id="{part}""#)), "there is no part {part}");
            drawing += &format!(r##"<use href="#{part}"/>"##);
        }
        drawing += "</svg>";

        let mut words = BTreeMap::from([("lids".to_owned(), "open".to_owned())]);
        for group in ["shapes", "body", "dress"] {
            for (word, value) in table.get(group).and_then(Item::as_inline_table).context(group)? {
                words.insert(word.to_owned(), value.as_str().context("a shape or a colour is text")?.to_owned());
            }
        }
        Ok(Self { name: name.to_owned(), drawing, words })
    }

    fn frame(&self, (changed_word, value): (&str, &str)) -> Result<RgbaImage> {
        let mut drawing = self.drawing.replace(&format!("${changed_word}"), value);
        for (word, value) in &self.words {
            drawing = drawing.replace(&format!("${word}"), value);
        }
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, drawing)?;
        let output = Command::new("rsvg-convert").arg(file.path()).output().context("cannot run rsvg-convert")?;
        anyhow::ensure!(output.status.success(), "rsvg-convert failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(image::load_from_memory(&output.stdout)?.into_rgba8())
    }

    pub fn still(&self) -> Result<Vec<u8>> {
        super::jpeg(&self.frame(FRAMES[0])?.into(), QUALITY)
    }

    /// Every frame, side by side.
    pub fn talking(&self) -> Result<Vec<u8>> {
        let mut strip = RgbaImage::new(SIDE * FRAMES.len() as u32, SIDE);
        for (index, frame) in (0..).zip(FRAMES) {
            imageops::replace(&mut strip, &self.frame(frame)?, index * i64::from(SIDE), 0);
        }
        super::jpeg(&strip.into(), QUALITY)
    }
}
