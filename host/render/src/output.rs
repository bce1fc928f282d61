//! The image that each frame ends in, and what the driver behind it is.

use crate::{
    images::Target,
    opengl::{self, call},
};
use image::{
    ExtendedColorType::Rgb8,
    ImageEncoder, ImageFormat,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};
use sortie_files::{output, report::cannot};
use sortie_sdk::{prelude::*, render::Image};
use std::{cell::RefCell, path::Path, rc::Rc};

/// A driver with one of these in its name draws with no GPU.
const SOFTWARE_DRIVERS: [&str; 5] = ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"];
/// Out of 100.
const JPEG_QUALITY: u8 = 90;

/// It is made, used and dropped while one OpenGL context is current.
pub struct Output {
    frame: RefCell<Option<Rc<Target>>>,
    /// The driver's name and version.
    pub driver: String,
    pub(crate) has_anisotropic_filter: bool,
}

impl Output {
    /// `supports` says whether the driver has an extension.
    pub fn new(supports: impl Fn(&str) -> bool) -> Self {
        let driver = format!("{} on {}", opengl::string(gl::VERSION), opengl::string(gl::RENDERER));
        tracing::info!("OpenGL {driver}");
        let has_anisotropic_filter = supports("GL_EXT_texture_filter_anisotropic");
        Self { frame: RefCell::default(), driver, has_anisotropic_filter }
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
        let target = match self.frame.take().filter(|kept| kept.image == image) {
            Some(kept) => kept,
            None => Rc::new(Target::new(&image)?),
        };
        self.frame.replace(Some(target));
        Ok(())
    }

    /// The image that passes draw the frame into, once it has a size.
    pub(crate) fn target(&self) -> Option<Rc<Target>> {
        self.frame.borrow().clone()
    }

    /// Copies the last frame to the window's back buffer.
    pub fn copy_to_window(&self) {
        if let Some(target) = self.target() {
            target.copy_to(None);
        }
        call!(BindFramebuffer(gl::FRAMEBUFFER, 0));
    }

    /// Waits until all that has been asked for is drawn.
    pub fn finish(&self) {
        call!(Finish());
    }

    /// The last frame's red, green and blue, from the top row down, and its size.
    pub fn pixels(&self) -> (Vec<u8>, [u32; 2]) {
        let Some(target) = self.target() else { return Default::default() };
        let [width, height] = target.image.size;
        let row = width as usize * 3;
        let mut pixels = vec![0_u8; row * height as usize];
        call! {
            BindFramebuffer(gl::READ_FRAMEBUFFER, target.framebuffer.0);
            PixelStorei(gl::PACK_ALIGNMENT, 1);
            ReadPixels(0, 0, width as i32, height as i32, gl::RGB, gl::UNSIGNED_BYTE, pixels.as_mut_ptr().cast());
        }
        (pixels.rchunks(row).collect::<Vec<_>>().concat(), [width, height])
    }

    /// Writes the last frame as a PNG, or as a JPEG if the name says so.
    pub fn save(&self, path: &Path) -> Result {
        let (pixels, [width, height]) = self.pixels();
        let mut file = Vec::new();
        let encoded = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Jpeg) => {
                JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).write_image(&pixels, width, height, Rgb8)
            }
            _ => PngEncoder::new(&mut file).write_image(&pixels, width, height, Rgb8),
        };
        encoded.map_err(cannot("write", path))?;
        output::replace(path, &file)
    }
}
