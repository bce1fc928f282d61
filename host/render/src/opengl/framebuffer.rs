//! The images that passes draw into.

use super::{
    Gl, Rect, Texture,
    object::{Kind, Object},
};
use gl::types::{GLbitfield, GLenum};
use image::{RgbImage, imageops::flip_vertical_in_place};
use sortie_sdk::{
    prelude::{Error, Result},
    render::{Format, Image},
};

/// The name of the window's own framebuffer.
const WINDOW: u32 = 0;

/// What holds a framebuffer's colour, or its depth.
enum Attachment {
    Texture(Texture),
    /// It has several samples for each pixel, and no shader can read it.
    Multisampled {
        _renderbuffer: Object,
    },
}

pub struct Framebuffer {
    /// What was asked for.
    pub image: Image,
    /// The size that it really has. Each side is at least 1, and at most what the driver allows.
    size: [u32; 2],
    object: Object,
    colour: Option<Attachment>,
    depth: Option<Attachment>,
}

impl Framebuffer {
    /// Where the driver refuses several samples for each pixel, it has one.
    pub fn new(gl: &Gl, image: &Image) -> Result<Self> {
        let [width, height] = image.size;
        if width.max(height) <= gl.longest_side() {
            let samples = image.samples.min(gl.most_samples());
            if samples > 1
                && let Some(multisampled) = Self::with_samples(gl, image, samples)
            {
                return Ok(multisampled);
            }
            if let Some(plain) = Self::with_samples(gl, image, 1) {
                return Ok(plain);
            }
        }
        Err(Error::new(format_args!("the graphics driver cannot draw a picture of {width}x{height}"))
            .help("try a smaller one."))
    }

    fn with_samples(gl: &Gl, image: &Image, samples: u32) -> Option<Self> {
        let size = image.size.map(|side| side.max(1));
        let mut made =
            Self { image: *image, size, object: Object::new(gl, Kind::Framebuffer), colour: None, depth: None };
        let colour_storage = match image.format {
            Format::BYTES => Some(gl::RGBA8),
            Format::FLOATS => Some(gl::RGBA16F),
            _ => None,
        };
        let colour_buffer = if colour_storage.is_some() { gl::COLOR_ATTACHMENT0 } else { gl::NONE };
        // SAFETY: none of these takes a pointer.
        unsafe {
            gl::BindFramebuffer(gl::FRAMEBUFFER, made.object.name);
            gl::DrawBuffer(colour_buffer);
            gl::ReadBuffer(colour_buffer);
        }
        if let Some(storage) = colour_storage {
            made.colour = Some(made.attach(gl::COLOR_ATTACHMENT0, storage, samples));
        }
        if image.has_depth != 0 || made.colour.is_none() {
            // Depth is a float and reversed, which holds from the cockpit to the far end of a carrier.
            made.depth = Some(made.attach(gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT32F, samples));
        }

        // SAFETY: it takes no pointer.
        if unsafe { gl::CheckFramebufferStatus(gl::FRAMEBUFFER) } != gl::FRAMEBUFFER_COMPLETE {
            // The refusal is dealt with here, so it is no pass's error.
            gl.take_error();
            return None;
        }
        Some(made)
    }

    /// Makes something to hold its colour or its depth. It must be bound.
    fn attach(&self, point: GLenum, storage: GLenum, samples: u32) -> Attachment {
        let [width, height] = self.size.map(|side| side as i32);
        if samples > 1 {
            let renderbuffer = Object::new(&self.object.gl, Kind::Renderbuffer);
            // SAFETY: none of these takes a pointer.
            unsafe {
                gl::BindRenderbuffer(gl::RENDERBUFFER, renderbuffer.name);
                gl::RenderbufferStorageMultisample(gl::RENDERBUFFER, samples as i32, storage, width, height);
                gl::FramebufferRenderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, renderbuffer.name);
            }
            return Attachment::Multisampled { _renderbuffer: renderbuffer };
        }

        let texture = Texture::blank(&self.object.gl, [width, height], storage);
        texture.set_filter(if self.image.format == Format::DEPTH { gl::NEAREST } else { gl::LINEAR });
        if self.image.format == Format::SHADOW {
            texture.compare_depths();
        }
        // SAFETY: it takes no pointer.
        unsafe { gl::FramebufferTexture2D(gl::FRAMEBUFFER, point, gl::TEXTURE_2D, texture.name(), 0) };
        Attachment::Texture(texture)
    }

    /// Draws into a part of it from now on, or into all of it.
    pub fn bind(&self, area: Option<Rect>) {
        // SAFETY: it takes no pointer.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, self.object.name) };
        let [width, height] = self.size;
        self.object.gl.set_viewport(area.unwrap_or(Rect { left: 0, bottom: 0, width, height }));
    }

    /// Binds a part of it or all of it, and makes that black and as far away as can be.
    pub fn bind_and_clear(&self, area: Option<Rect>) {
        let gl = &self.object.gl;
        self.bind(area);
        gl.set_scissor(area);
        gl.set_depth_writing(true);
        // SAFETY: none of these takes a pointer.
        unsafe {
            gl::ClearColor(0.0, 0.0, 0.0, 1.0);
            gl::ClearDepth(0.0);
            gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        }
        gl.set_scissor(None);
    }

    /// What a shader reads of it: its colour, or else its depth.
    pub fn texture(&self) -> Result<&Texture> {
        match self.colour.as_ref().or(self.depth.as_ref()) {
            Some(Attachment::Texture(texture)) => Ok(texture),
            _ => Err(Error::new("an image with several samples for each pixel must be copied before it is read")),
        }
    }

    /// Copies whichever of colour and depth both have, as far as both reach.
    pub fn copy_to(&self, other: &Self) {
        let mut contents = 0;
        if self.colour.is_some() && other.colour.is_some() {
            contents |= gl::COLOR_BUFFER_BIT;
        }
        if self.depth.is_some() && other.depth.is_some() {
            contents |= gl::DEPTH_BUFFER_BIT;
        }
        let size = std::array::from_fn(|axis| self.size[axis].min(other.size[axis]));
        self.blit(other.object.name, size, contents);
    }

    /// Copies its colour to the window's back buffer, and leaves that bound.
    pub fn copy_to_window(&self) {
        self.blit(WINDOW, self.size, gl::COLOR_BUFFER_BIT);
        // SAFETY: it takes no pointer.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, WINDOW) };
    }

    fn blit(&self, destination: u32, size: [u32; 2], contents: GLbitfield) {
        let [width, height] = size.map(|side| side as i32);
        // SAFETY: none of these takes a pointer, and OpenGL cuts a copy off at the edge of its destination.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.object.name);
            gl::BindFramebuffer(gl::DRAW_FRAMEBUFFER, destination);
            gl::BlitFramebuffer(0, 0, width, height, 0, 0, width, height, contents, gl::NEAREST);
        }
    }

    /// Its colour, from the top row down.
    pub fn read_pixels(&self) -> RgbImage {
        let [width, height] = self.size;
        let mut picture = RgbImage::new(width, height);
        self.object.gl.set_pixel_layout(1);
        // SAFETY: with that layout it writes three bytes for each of `width` by `height` pixels, from the start,
        // which is exactly what the picture holds.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.object.name);
            gl::ReadPixels(0, 0, width as i32, height as i32, gl::RGB, gl::UNSIGNED_BYTE, picture.as_mut_ptr().cast());
        }
        flip_vertical_in_place(&mut picture);
        picture
    }
}
