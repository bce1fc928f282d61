//! The images that passes draw into.

use crate::opengl::{self, Handle, call};
use sortie_sdk::{
    prelude::*,
    render::{Format, Image},
};

pub struct Target {
    pub image: Image,
    pub framebuffer: Handle,
    /// The first is what a shader reads.
    attachments: Vec<Handle>,
    is_multisampled: bool,
}

fn has_colour(image: &Image) -> bool {
    matches!(image.format, Format::BYTES | Format::FLOATS)
}

fn has_depth(image: &Image) -> bool {
    image.has_depth != 0 || !has_colour(image)
}

impl Target {
    /// Where the driver refuses several samples for each pixel, it has one.
    pub fn new(image: &Image) -> Result<Self> {
        let samples = (image.samples.min(64) as i32).min(opengl::integer(gl::MAX_SAMPLES));
        let made = (samples > 1).then(|| Self::with(image, samples)).flatten().or_else(|| Self::with(image, 0));
        let refusal = format_args!("the graphics driver cannot draw a picture of {}x{}", image.size[0], image.size[1]);
        made.ok_or(Error::new(refusal).help("try a smaller one."))
    }

    fn with(image: &Image, samples: i32) -> Option<Self> {
        let (framebuffer, [width, height]) =
            (Handle::framebuffer(), image.size.map(|side| side.clamp(1, 1 << 16) as i32));
        let colour =
            (if image.format == Format::FLOATS { gl::RGBA16F } else { gl::RGBA8 }, gl::RGBA, gl::COLOR_ATTACHMENT0);
        // Depth is a float and reversed, which holds from the cockpit to the far end of a carrier.
        let depth = (gl::DEPTH_COMPONENT32F, gl::DEPTH_COMPONENT, gl::DEPTH_ATTACHMENT);
        let attach = |(format, kind, point): (u32, u32, u32)| {
            if samples > 0 {
                let buffer = Handle::renderbuffer();
                call! {
                    BindRenderbuffer(gl::RENDERBUFFER, buffer.0);
                    RenderbufferStorageMultisample(gl::RENDERBUFFER, samples, format, width, height);
                    FramebufferRenderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, buffer.0);
                }
                return buffer;
            }
            let (texture, filter) =
                (Handle::texture(), if image.format == Format::DEPTH { gl::NEAREST } else { gl::LINEAR });
            call!(BindTexture(gl::TEXTURE_2D, texture.0); TexImage2D(gl::TEXTURE_2D, 0, format as i32, width, height, 0, kind, gl::FLOAT, std::ptr::null()));
            let compares = if image.format == Format::SHADOW { gl::COMPARE_REF_TO_TEXTURE } else { gl::NONE };
            let sampling = [
                (gl::TEXTURE_MIN_FILTER, filter),
                (gl::TEXTURE_MAG_FILTER, filter),
                (gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE),
                (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE),
                (gl::TEXTURE_COMPARE_MODE, compares),
                (gl::TEXTURE_COMPARE_FUNC, gl::GEQUAL),
            ];
            sampling.into_iter().for_each(|(name, value)| call!(TexParameteri(gl::TEXTURE_2D, name, value as i32)));
            call!(FramebufferTexture2D(gl::FRAMEBUFFER, point, gl::TEXTURE_2D, texture.0, 0));
            texture
        };
        let buffer = if has_colour(image) { gl::COLOR_ATTACHMENT0 } else { gl::NONE };
        call!(BindFramebuffer(gl::FRAMEBUFFER, framebuffer.0); DrawBuffer(buffer); ReadBuffer(buffer));
        let attachments = has_colour(image)
            .then_some(colour)
            .into_iter()
            .chain(has_depth(image).then_some(depth))
            .map(attach)
            .collect();
        let is_whole = call!(CheckFramebufferStatus(gl::FRAMEBUFFER)) == gl::FRAMEBUFFER_COMPLETE;
        if !is_whole {
            // The refusal is dealt with here, so it is no pass's error.
            opengl::complaint();
        }
        is_whole.then_some(Self { image: *image, framebuffer, attachments, is_multisampled: samples > 0 })
    }

    /// Draws into a part of it from now on, or with no width into all of it.
    pub fn bind(&self, area: [u32; 4], clears: bool) {
        let [left, bottom, width, height] =
            if area[2] == 0 { [0, 0, self.image.size[0], self.image.size[1]] } else { area }.map(|side| side as i32);
        call!(BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer.0); Viewport(left, bottom, width, height));
        if clears {
            opengl::set(gl::SCISSOR_TEST, area[2] != 0);
            call!(Scissor(left, bottom, width, height); DepthMask(gl::TRUE); ClearColor(0.0, 0.0, 0.0, 1.0); ClearDepth(0.0));
            call!(Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT); Disable(gl::SCISSOR_TEST));
        }
    }

    /// Binds it to the active texture unit.
    pub fn read(&self) -> Result {
        if self.is_multisampled {
            return Err(Error::new("an image with several samples for each pixel must be copied before it is read"));
        }
        call!(BindTexture(gl::TEXTURE_2D, self.attachments[0].0));
        Ok(())
    }

    /// Copies it to another of its size, or with none to the window.
    pub fn copy_to(&self, other: Option<&Self>) {
        let shares = |has: fn(&Image) -> bool, bit: u32| {
            if has(&self.image) && other.map_or(bit == gl::COLOR_BUFFER_BIT, |other| has(&other.image)) {
                bit
            } else {
                0
            }
        };
        let ([width, height], bits) = (
            self.image.size.map(|side| side as i32),
            shares(has_colour, gl::COLOR_BUFFER_BIT) | shares(has_depth, gl::DEPTH_BUFFER_BIT),
        );
        call! {
            BindFramebuffer(gl::READ_FRAMEBUFFER, self.framebuffer.0);
            BindFramebuffer(gl::DRAW_FRAMEBUFFER, other.map_or(0, |other| other.framebuffer.0));
            BlitFramebuffer(0, 0, width, height, 0, 0, width, height, bits, gl::NEAREST);
        }
    }
}
