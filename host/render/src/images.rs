//! The images of a frame by name, and which of them the pass that is drawing may touch.

use crate::opengl::{Framebuffer, Gl};
use sortie_sdk::{
    abi::data::Text,
    prelude::*,
    render::{Image, Links},
};
use std::{collections::HashMap, rc::Rc};

/// What the player sees.
const FRAME: Name = Name::new("frame");
/// Another name for the frame, until a pass makes an image of this name.
const WORLD: Name = Name::new("world");

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Default)]
pub struct Images {
    this_frame: HashMap<Name, Rc<Framebuffer>>,
    /// Those of the last frame that have not yet been made again. They are freed when this frame is over.
    last_frame: HashMap<Name, Rc<Framebuffer>>,
    /// What the pass that is drawing has declared. Between passes it is empty, so that nothing can be drawn.
    pub links: Links,
}

impl Images {
    pub fn begin_frame(&mut self, frame: &Rc<Framebuffer>) {
        self.last_frame = std::mem::take(&mut self.this_frame);
        self.this_frame.insert(FRAME, frame.clone());
    }

    /// An image that has been made in this frame.
    pub fn get(&self, name: &str) -> Option<Rc<Framebuffer>> {
        let name = Name::new(name);
        let is_alias = name == WORLD && !self.this_frame.contains_key(&WORLD);
        self.this_frame.get(if is_alias { &FRAME } else { &name }).cloned()
    }

    /// The names of the images that the pass needs or uses, and that have been made.
    pub fn inputs(&self) -> impl Iterator<Item = &Text> {
        self.links.needs.iter().chain(&self.links.uses).filter(|name| self.get(name).is_some())
    }

    fn check_declared(&self, name: &str, access: Access) -> Result {
        let is_among = |names: &[Text]| names.iter().any(|known| **known == *name);
        let is_input = is_among(&self.links.needs) || is_among(&self.links.uses);
        if is_among(&self.links.writes) || (access == Access::Read && is_input) {
            return Ok(());
        }
        let verb = match access {
            Access::Read => "reads",
            Access::Write => "writes",
        };
        Err(Error::new(format_args!("the pass does not say that it {verb} the image {name:?}")))
    }

    /// An image that the pass has said that it reads or writes.
    pub fn declared(&self, name: &str, access: Access) -> Result<Rc<Framebuffer>> {
        self.check_declared(name, access)?;
        self.get(name).ok_or_else(|| Error::new(format_args!("no pass has made the image {name:?} in this frame")))
    }

    /// Makes an image for this frame, and returns whether it is new. One that is just like the last frame's is kept
    /// with what it holds, except that `world` is always cleared.
    pub fn make(&mut self, gl: &Gl, name: &str, image: &Image) -> Result<bool> {
        self.check_declared(name, Access::Write)?;
        let name = Name::new(name);
        if name == FRAME {
            return Err(Error::new("only the host makes the image \"frame\""));
        }
        let kept = self.last_frame.remove(&name).filter(|kept| kept.image == *image);
        let is_new = kept.is_none();
        let framebuffer = match kept {
            Some(kept) => kept,
            None => Rc::new(Framebuffer::new(gl, image)?),
        };
        if is_new || name == WORLD {
            framebuffer.bind_and_clear(None);
        }
        self.this_frame.insert(name, framebuffer);
        Ok(is_new)
    }
}
