//! Textures, and the samplers that read them.

use super::{
    Gl, TEXTURE_UNITS,
    object::{Kind, Object},
};
use gl::types::GLenum;
use image::{GrayImage, RgbaImage};
use sortie_sdk::render::material::{Sampling, Wrap};
use std::ptr;

/// Textures are set up on a unit that no shader reads, so that making one disturbs no draw. OpenGL 3.3 has 48.
const SETUP_UNIT: u32 = TEXTURE_UNITS;
/// From the extension of that name, which OpenGL 4.6 made core.
const TEXTURE_MAX_ANISOTROPY: GLenum = 0x84FE;
const ANISOTROPY: f32 = 16.0;

/// A layout of pixels in memory, and what the GPU keeps them as.
#[derive(Clone, Copy)]
enum PixelFormat {
    Rgba,
    Red,
}

pub struct Texture(Object);

impl Texture {
    /// An empty one, bound for setting up.
    fn new(gl: &Gl) -> Self {
        let texture = Self(Object::new(gl, Kind::Texture));
        texture.bind(SETUP_UNIT);
        texture
    }

    /// A picture at each size down to one pixel, the largest first. It repeats.
    pub fn with_mip_levels(gl: &Gl, levels: &[RgbaImage]) -> Self {
        let texture = Self::new(gl);
        texture.set_parameter(gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_NEAREST);
        for (level, picture) in (0..).zip(levels) {
            texture.upload(level, picture.dimensions().into(), PixelFormat::Rgba, picture.as_raw());
        }
        texture
    }

    /// One that is white all over, with the opacity that [`Texture::set_coverage`] gives it. It is not filtered.
    pub fn for_coverage(gl: &Gl) -> Self {
        let texture = Self::new(gl);
        texture.set_parameter(gl::TEXTURE_SWIZZLE_R, gl::ONE);
        texture.set_parameter(gl::TEXTURE_SWIZZLE_G, gl::ONE);
        texture.set_parameter(gl::TEXTURE_SWIZZLE_B, gl::ONE);
        texture.set_parameter(gl::TEXTURE_SWIZZLE_A, gl::RED);
        texture.set_filter(gl::NEAREST);
        texture
    }

    /// One with no contents yet, for a framebuffer to draw into. It does not repeat.
    pub(super) fn blank(gl: &Gl, [width, height]: [i32; 2], storage: GLenum) -> Self {
        let texture = Self::new(gl);
        texture.stop_repeating();
        let layout = if storage == gl::DEPTH_COMPONENT32F { gl::DEPTH_COMPONENT } else { gl::RGBA };
        gl.set_pixel_layout(1);
        // SAFETY: no buffer of pixels is bound, so a null pointer means that there is nothing to read.
        unsafe { gl::TexImage2D(gl::TEXTURE_2D, 0, storage as i32, width, height, 0, layout, gl::FLOAT, ptr::null()) };
        texture
    }

    pub fn set_coverage(&self, coverage: &GrayImage) {
        self.upload(0, coverage.dimensions().into(), PixelFormat::Red, coverage.as_raw());
    }

    pub fn stop_repeating(&self) {
        self.set_parameter(gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE);
        self.set_parameter(gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE);
    }

    pub(super) fn set_filter(&self, filter: GLenum) {
        self.set_parameter(gl::TEXTURE_MIN_FILTER, filter);
        self.set_parameter(gl::TEXTURE_MAG_FILTER, filter);
    }

    /// Has a shader that reads it learn whether a depth is at least as near as its own.
    pub(super) fn compare_depths(&self) {
        self.set_parameter(gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE);
        self.set_parameter(gl::TEXTURE_COMPARE_FUNC, gl::GEQUAL);
    }

    pub(super) fn name(&self) -> u32 {
        self.0.name
    }

    /// Has the samplers that read a unit read this.
    pub fn bind(&self, unit: u32) {
        // SAFETY: neither takes a pointer.
        unsafe {
            gl::ActiveTexture(gl::TEXTURE0 + unit);
            gl::BindTexture(gl::TEXTURE_2D, self.0.name);
        }
    }

    fn set_parameter(&self, parameter: GLenum, value: GLenum) {
        self.bind(SETUP_UNIT);
        // SAFETY: it takes no pointer.
        unsafe { gl::TexParameteri(gl::TEXTURE_2D, parameter, value as i32) };
    }

    fn upload(&self, level: i32, [width, height]: [u32; 2], format: PixelFormat, bytes: &[u8]) {
        let (storage, layout, bytes_per_pixel) = match format {
            PixelFormat::Rgba => (gl::RGBA8, gl::RGBA, 4),
            PixelFormat::Red => (gl::R8, gl::RED, 1),
        };
        let pixel_count = u64::from(width) * u64::from(height);
        assert!(pixel_count <= bytes.len() as u64 / bytes_per_pixel, "a picture has fewer pixels than its size says");
        self.bind(SETUP_UNIT);
        self.0.gl.set_pixel_layout(1);
        // SAFETY: with that layout it reads each pixel's bytes once, from the start, and the slice has that many.
        // A side that does not fit in an `i32` comes out negative, which OpenGL refuses.
        unsafe {
            let pixels = bytes.as_ptr().cast();
            gl::TexImage2D(
                gl::TEXTURE_2D,
                level,
                storage as i32,
                width as i32,
                height as i32,
                0,
                layout,
                gl::UNSIGNED_BYTE,
                pixels,
            );
        }
    }
}

/// Reads textures in its own way, whatever they say themselves.
pub struct Sampler(Object);

/// How a sampler treats mip levels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MipFilter {
    /// It reads within the nearest.
    Nearest,
    Between,
    /// It reads between them, and more closely along a slope.
    Anisotropic,
}

fn wrap_mode(wrap: Wrap) -> GLenum {
    match wrap {
        Wrap::Repeat => gl::REPEAT,
        Wrap::Clamp => gl::CLAMP_TO_EDGE,
        Wrap::Mirror => gl::MIRRORED_REPEAT,
    }
}

fn shrinking_filter(sampling: Sampling, mip_filter: MipFilter) -> GLenum {
    match (sampling.is_blocky_far, mip_filter) {
        (true, _) if sampling.skips_mip_levels => gl::NEAREST,
        (false, _) if sampling.skips_mip_levels => gl::LINEAR,
        (true, MipFilter::Nearest) => gl::NEAREST_MIPMAP_NEAREST,
        (true, _) => gl::NEAREST_MIPMAP_LINEAR,
        (false, MipFilter::Nearest) => gl::LINEAR_MIPMAP_NEAREST,
        (false, _) => gl::LINEAR_MIPMAP_LINEAR,
    }
}

impl Sampler {
    pub fn new(gl: &Gl, sampling: Sampling, mip_filter: MipFilter) -> Self {
        let object = Object::new(gl, Kind::Sampler);
        let parameters = [
            (gl::TEXTURE_WRAP_S, wrap_mode(sampling.wrap_across)),
            (gl::TEXTURE_WRAP_T, wrap_mode(sampling.wrap_down)),
            (gl::TEXTURE_MAG_FILTER, if sampling.is_blocky_near { gl::NEAREST } else { gl::LINEAR }),
            (gl::TEXTURE_MIN_FILTER, shrinking_filter(sampling, mip_filter)),
        ];
        for (parameter, value) in parameters {
            // SAFETY: it takes no pointer.
            unsafe { gl::SamplerParameteri(object.name, parameter, value as i32) };
        }
        // Some drivers smooth whatever they filter anisotropically.
        if mip_filter == MipFilter::Anisotropic && !sampling.is_blocky_near {
            // SAFETY: it takes no pointer.
            unsafe { gl::SamplerParameterf(object.name, TEXTURE_MAX_ANISOTROPY, ANISOTROPY) };
        }
        Self(object)
    }

    /// Has a unit use it, until the state is reset.
    pub fn bind(&self, unit: u32) {
        // SAFETY: it takes no pointer.
        unsafe { gl::BindSampler(unit, self.0.name) };
    }
}

impl Gl {
    /// Has a unit read its texture as that says itself.
    pub fn unbind_sampler(&self, unit: u32) {
        // SAFETY: it takes no pointer.
        unsafe { gl::BindSampler(unit, 0) };
    }
}
