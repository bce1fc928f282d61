//! The state that draws depend on: blending, depth, culling and clipping. None of these calls takes a pointer.

use super::{Gl, TEXTURE_UNITS};
use gl::types::GLenum;

/// What a pass may have switched on, and is off by default.
const OFF_BY_DEFAULT: [GLenum; 18] = [
    gl::BLEND,
    gl::COLOR_LOGIC_OP,
    gl::CULL_FACE,
    gl::DEPTH_CLAMP,
    gl::DEPTH_TEST,
    gl::FRAMEBUFFER_SRGB,
    gl::LINE_SMOOTH,
    gl::POLYGON_OFFSET_FILL,
    gl::POLYGON_OFFSET_LINE,
    gl::POLYGON_SMOOTH,
    gl::PRIMITIVE_RESTART,
    gl::RASTERIZER_DISCARD,
    gl::SAMPLE_ALPHA_TO_COVERAGE,
    gl::SAMPLE_ALPHA_TO_ONE,
    gl::SAMPLE_COVERAGE,
    gl::SAMPLE_MASK,
    gl::SCISSOR_TEST,
    gl::STENCIL_TEST,
];
/// How many clipping planes OpenGL 3.3 has, and how many a box takes.
const CLIP_PLANES: u32 = 8;
const BOX_PLANES: u32 = 6;
/// The settings that move the rows of a transfer about in memory. Each is 0 by default.
const PIXEL_OFFSETS: [GLenum; 6] = [
    gl::PACK_ROW_LENGTH,
    gl::PACK_SKIP_ROWS,
    gl::PACK_SKIP_PIXELS,
    gl::UNPACK_ROW_LENGTH,
    gl::UNPACK_SKIP_ROWS,
    gl::UNPACK_SKIP_PIXELS,
];
/// By default each row of a transfer starts at a multiple of this many bytes.
const DEFAULT_ALIGNMENT: i32 = 4;
/// No driver draws further from the corner than this, and two such numbers cannot overflow when it adds them.
const FARTHEST_PIXEL: u32 = 1 << 16;

/// How what is drawn is combined with what is there.
#[derive(Clone, Copy)]
pub enum Blending {
    Off,
    /// It is multiplied by its opacity, and added.
    Add,
    /// It is laid over, by its opacity.
    Alpha,
    /// It is laid over, and its colour has already been multiplied by its opacity.
    Premultiplied,
}

/// Part of an image, in pixels from its lower left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: u32,
    pub bottom: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    /// As OpenGL takes it.
    fn to_signed(self) -> [i32; 4] {
        [self.left, self.bottom, self.width, self.height].map(|pixels| pixels.min(FARTHEST_PIXEL) as i32)
    }
}

impl Gl {
    pub(super) fn set_enabled(&self, capability: GLenum, is_on: bool) {
        let set = if is_on { gl::Enable } else { gl::Disable };
        // SAFETY: neither takes a pointer.
        unsafe { set(capability) };
    }

    pub fn set_blending(&self, blending: Blending) {
        let (source, destination) = match blending {
            Blending::Off => (gl::ONE, gl::ZERO),
            Blending::Add => (gl::SRC_ALPHA, gl::ONE),
            Blending::Alpha => (gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA),
            Blending::Premultiplied => (gl::ONE, gl::ONE_MINUS_SRC_ALPHA),
        };
        self.set_enabled(gl::BLEND, !matches!(blending, Blending::Off));
        // SAFETY: it takes no pointer.
        unsafe { gl::BlendFunc(source, destination) };
    }

    /// Whether the backs of triangles are left out.
    pub fn set_culling(&self, is_on: bool) {
        self.set_enabled(gl::CULL_FACE, is_on);
    }

    /// Whether only the edges of triangles are drawn.
    pub fn set_wireframe(&self, is_on: bool) {
        // SAFETY: it takes no pointer.
        unsafe { gl::PolygonMode(gl::FRONT_AND_BACK, if is_on { gl::LINE } else { gl::FILL }) };
    }

    /// Whether a shader's first six `gl_ClipDistance`s cut its triangles.
    pub fn set_box_clipping(&self, is_on: bool) {
        for plane in 0..BOX_PLANES {
            self.set_enabled(gl::CLIP_DISTANCE0 + plane, is_on);
        }
    }

    /// Leaves out whatever is drawn or cleared outside a rectangle.
    pub fn set_scissor(&self, rect: Option<Rect>) {
        self.set_enabled(gl::SCISSOR_TEST, rect.is_some());
        if let Some(rect) = rect {
            let [left, bottom, width, height] = rect.to_signed();
            // SAFETY: it takes no pointer.
            unsafe { gl::Scissor(left, bottom, width, height) };
        }
    }

    pub(super) fn set_viewport(&self, rect: Rect) {
        let [left, bottom, width, height] = rect.to_signed();
        // SAFETY: it takes no pointer.
        unsafe { gl::Viewport(left, bottom, width, height) };
    }

    /// Draws only what is at least as near as what is there, in a band of depth. Greater depths are nearer.
    pub fn test_depth_within(&self, farthest: f64, nearest: f64) {
        self.set_enabled(gl::DEPTH_TEST, true);
        // SAFETY: neither takes a pointer.
        unsafe {
            gl::DepthFunc(gl::GEQUAL);
            gl::DepthRange(farthest, nearest);
        }
    }

    /// Whether what is drawn hides what is drawn later behind it.
    pub fn set_depth_writing(&self, is_on: bool) {
        // SAFETY: it takes no pointer.
        unsafe { gl::DepthMask(is_on.into()) };
    }

    /// Whether a shader's depth can run from 0 to 1, which a reversed float needs to keep its precision.
    /// Otherwise it always runs from -1.
    pub fn has_depth_from_zero(&self) -> bool {
        gl::ClipControl::is_loaded()
    }

    pub fn set_depth_from_zero(&self, is_on: bool) {
        if self.has_depth_from_zero() {
            let range = if is_on { gl::ZERO_TO_ONE } else { gl::NEGATIVE_ONE_TO_ONE };
            // SAFETY: it takes no pointer.
            unsafe { gl::ClipControl(gl::LOWER_LEFT, range) };
        }
    }

    /// Makes the pointer of a transfer stand for rows that follow each other in the program's own memory, each
    /// starting at a multiple of `alignment` bytes.
    pub(super) fn set_pixel_layout(&self, alignment: i32) {
        // SAFETY: none of these takes a pointer.
        unsafe {
            gl::BindBuffer(gl::PIXEL_PACK_BUFFER, 0);
            gl::BindBuffer(gl::PIXEL_UNPACK_BUFFER, 0);
            gl::PixelStorei(gl::PACK_ALIGNMENT, alignment);
            gl::PixelStorei(gl::UNPACK_ALIGNMENT, alignment);
            for offset in PIXEL_OFFSETS {
                gl::PixelStorei(offset, 0);
            }
        }
    }

    /// Puts back the default of all the state that a pass could have changed.
    pub fn reset(&self) {
        for capability in OFF_BY_DEFAULT {
            self.set_enabled(capability, false);
        }
        for plane in 0..CLIP_PLANES {
            self.set_enabled(gl::CLIP_DISTANCE0 + plane, false);
        }
        self.set_enabled(gl::MULTISAMPLE, true);
        self.set_pixel_layout(DEFAULT_ALIGNMENT);
        self.set_blending(Blending::Off);
        self.set_wireframe(false);
        self.set_depth_writing(true);
        self.set_depth_from_zero(false);
        // SAFETY: none of these takes a pointer.
        unsafe {
            for unit in 0..TEXTURE_UNITS {
                gl::BindSampler(unit, 0);
            }
            gl::ActiveTexture(gl::TEXTURE0);
            gl::UseProgram(0);
            gl::BindVertexArray(0);
            gl::BlendEquation(gl::FUNC_ADD);
            gl::ColorMask(gl::TRUE, gl::TRUE, gl::TRUE, gl::TRUE);
            gl::DepthFunc(gl::LESS);
            gl::DepthRange(0.0, 1.0);
            gl::FrontFace(gl::CCW);
            gl::CullFace(gl::BACK);
            gl::LineWidth(1.0);
        }
    }
}
