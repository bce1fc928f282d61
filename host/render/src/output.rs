//! The image that each frame ends in, and what the driver behind it is.

use crate::{
    opengl::{Framebuffer, Gl, GlWindow},
    shaders::Compiler,
};
use image::{
    ImageFormat, RgbImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};
use sortie_files::{output, report::cannot};
use sortie_sdk::{prelude::*, render::Image};
use std::{
    cell::{Cell, RefCell},
    path::Path,
    rc::Rc,
};

/// A driver with one of these in its name draws with no GPU.
const SOFTWARE_DRIVERS: [&str; 5] = ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"];
/// Out of 100.
const JPEG_QUALITY: u8 = 90;

pub struct Output {
    /// The driver's name and version.
    pub driver: String,
    /// Whether only one frame will be drawn, so that nothing need be made ready for later ones.
    pub is_for_one_frame: Cell<bool>,
    pub(crate) gl: Gl,
    pub(crate) compiler: Rc<Compiler>,
    frame: RefCell<Option<Rc<Framebuffer>>>,
}

impl Output {
    /// The window is kept open until this, and every renderer that draws into it, has been dropped.
    pub fn new(window: Rc<dyn GlWindow>) -> Self {
        let gl = Gl::new(window);
        let driver = gl.driver();
        tracing::info!("OpenGL {driver}");
        let compiler = Rc::new(Compiler::new(&gl));
        Self { driver, is_for_one_frame: Cell::new(false), gl, compiler, frame: RefCell::default() }
    }

    pub fn is_software(&self) -> bool {
        SOFTWARE_DRIVERS.iter().any(|name| self.driver.contains(name))
    }

    pub fn has_drawn(&self) -> bool {
        self.frame.borrow().is_some()
    }

    /// Gets ready for a frame of this size, in pixels.
    pub fn set_size(&self, size: [u32; 2]) -> Result {
        let image = Image { size, has_depth: 1, ..Image::default() };
        let framebuffer = match self.frame.take().filter(|kept| kept.image == image) {
            Some(kept) => kept,
            None => Rc::new(Framebuffer::new(&self.gl, &image)?),
        };
        self.frame.replace(Some(framebuffer));
        Ok(())
    }

    /// The image that passes draw the frame into, once it has a size.
    pub(crate) fn framebuffer(&self) -> Option<Rc<Framebuffer>> {
        self.frame.borrow().clone()
    }

    /// Copies the last frame to the window's back buffer.
    pub fn copy_to_window(&self) {
        if let Some(framebuffer) = self.framebuffer() {
            framebuffer.copy_to_window();
        }
    }

    /// Waits until all that has been asked for is drawn.
    pub fn finish(&self) {
        self.gl.finish();
    }

    /// The last frame. Before the first, it is a picture of no size.
    pub fn picture(&self) -> RgbImage {
        self.framebuffer().map(|framebuffer| framebuffer.read_pixels()).unwrap_or_default()
    }

    /// Writes the last frame as a PNG, or as a JPEG if the name says so.
    pub fn save(&self, path: &Path) -> Result {
        let picture = self.picture();
        let mut file = Vec::new();
        let encoded = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Jpeg) => picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)),
            _ => picture.write_with_encoder(PngEncoder::new(&mut file)),
        };
        encoded.map_err(cannot("write", path))?;
        output::replace(path, &file)
    }
}
