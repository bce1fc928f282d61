//! Copies of egui's textures. egui changes them in patches, and the canvas takes each one whole.

use egui::{
    ImageData, TextureId,
    epaint::{ImageDelta, textures::TexturesDelta},
};
use sortie_sdk::{paint::Pen, prelude::*};
use std::collections::HashMap;

#[derive(Default)]
struct Texture {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Texture {
    fn apply(&mut self, delta: &ImageDelta) {
        let ImageData::Color(patch) = &delta.image;
        if delta.is_whole() {
            *self = Self { width: patch.width(), pixels: vec![[0; 4]; patch.pixels().len()] };
        }
        let [left, top] = delta.pos.unwrap_or_default();
        for (index, pixel) in patch.pixels().iter().enumerate() {
            let x = left + index % patch.width();
            let y = top + index / patch.width();
            self.pixels[y * self.width + x] = pixel.to_array();
        }
    }
}

pub struct Textures {
    owner: String,
    copies: HashMap<TextureId, Texture>,
}

impl Textures {
    pub fn new(owner: &str) -> Self {
        Self { owner: owner.into(), copies: HashMap::new() }
    }

    /// What the canvas calls a texture.
    pub fn name_of(&self, id: TextureId) -> Name {
        match id {
            TextureId::Managed(number) => Name::new(&format!("<{} {number}>", self.owner)),
            TextureId::User(name) => Name(name),
        }
    }

    /// Takes a frame's changes, and gives the canvas each texture that they touch.
    pub fn update(&mut self, pen: Pen, delta: &mut TexturesDelta) -> Result {
        let changed: Vec<_> = delta.set.drain().collect();
        let freed: Vec<_> = delta.free.drain().collect();
        for (id, patches) in changed {
            let name = self.name_of(id);
            let texture = self.copies.entry(id).or_default();
            for patch in &patches {
                texture.apply(patch);
            }
            pen.0.set_texture(name, texture.width as u32, texture.pixels.as_slice().into())?;
        }
        for id in freed {
            self.copies.remove(&id);
        }
        Ok(())
    }
}
