//! OpenGL's objects, each freed when dropped. They are only made while a context is current.

// Every GL call is unsafe. These pass only pointers to live slices of the stated length.
#![allow(unsafe_code)]

use bytemuck::Pod;
use gl::types::{GLenum, GLint, GLuint};
use sortie_sdk::paint::Blend;
use std::ffi::CStr;

/// Makes GL calls that take no pointers, or only pointers to live values of the right size.
macro_rules! call {
    ($($function:ident($($argument:expr),* $(,)?));+ $(;)?) => {{
        #[allow(unsafe_code, clippy::macro_metavars_in_unsafe)]
        // SAFETY: the window's context is current on this thread for as long as the renderer exists.
        let last = unsafe { $(::gl::$function($($argument),*));+ };
        last
    }};
}
pub(crate) use call;

/// The least that OpenGL 3.3 gives a shader.
pub const TEXTURE_UNITS: u32 = 16;

/// The name of a GL object, with the function that deletes it.
pub struct Handle(pub GLuint, unsafe fn(i32, *const GLuint));

impl Handle {
    fn new(generate: unsafe fn(i32, *mut GLuint), delete: unsafe fn(i32, *const GLuint)) -> Self {
        let mut name = 0;
        // SAFETY: it writes one name.
        unsafe { generate(1, &mut name) };
        Self(name, delete)
    }

    pub fn buffer() -> Self {
        Self::new(gl::GenBuffers, gl::DeleteBuffers)
    }

    pub fn vertex_array() -> Self {
        Self::new(gl::GenVertexArrays, gl::DeleteVertexArrays)
    }

    pub fn texture() -> Self {
        Self::new(gl::GenTextures, gl::DeleteTextures)
    }

    pub fn framebuffer() -> Self {
        Self::new(gl::GenFramebuffers, gl::DeleteFramebuffers)
    }

    pub fn sampler() -> Self {
        Self::new(gl::GenSamplers, gl::DeleteSamplers)
    }

    pub fn renderbuffer() -> Self {
        Self::new(gl::GenRenderbuffers, gl::DeleteRenderbuffers)
    }

    /// Binds a buffer, and fills it.
    pub fn fill<T: Pod>(&self, target: GLenum, items: &[T], usage: GLenum) {
        call!(BindBuffer(target, self.0); BufferData(target, size_of_val(items) as isize, items.as_ptr().cast(), usage));
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: it reads one name.
        unsafe { (self.1)(1, &self.0) };
    }
}

/// Describes consecutive attributes of the bound buffer, each a count and a type, from `offset` on.
pub fn attributes(first: u32, stride: usize, mut offset: usize, divisor: u32, layout: &[(i32, GLenum)]) {
    for (index, &(count, kind)) in (first..).zip(layout) {
        let is_byte = kind == gl::UNSIGNED_BYTE;
        call! {
            EnableVertexAttribArray(index);
            VertexAttribPointer(index, count, kind, is_byte.into(), stride as i32, std::ptr::without_provenance(offset));
            VertexAttribDivisor(index, divisor);
        }
        offset += count as usize * if is_byte { 1 } else { 4 };
    }
}

pub fn set(capability: GLenum, on: bool) {
    if on { call!(Enable(capability)) } else { call!(Disable(capability)) }
}

pub fn set_blend(blend: Blend) {
    set(gl::BLEND, blend != Blend::OPAQUE);
    call!(BlendFunc(gl::SRC_ALPHA, if blend == Blend::ADD { gl::ONE } else { gl::ONE_MINUS_SRC_ALPHA }));
}

pub fn integer(name: GLenum) -> GLint {
    let mut value = 0;
    call!(GetIntegerv(name, &mut value));
    value
}

pub fn string(name: GLenum) -> String {
    let text = call!(GetString(name));
    // SAFETY: GL returns null, or a string that lasts as long as the context.
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into() }
}

/// Puts back the default of all the state that a pass could have changed.
pub fn reset() {
    let switches = [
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
    switches.into_iter().chain(gl::CLIP_DISTANCE0..gl::CLIP_DISTANCE0 + 8).for_each(|switch| set(switch, false));
    (0..TEXTURE_UNITS).for_each(|unit| call!(BindSampler(unit, 0)));
    let offsets = [
        gl::PACK_ROW_LENGTH,
        gl::PACK_SKIP_ROWS,
        gl::PACK_SKIP_PIXELS,
        gl::UNPACK_ROW_LENGTH,
        gl::UNPACK_SKIP_ROWS,
        gl::UNPACK_SKIP_PIXELS,
    ];
    offsets.into_iter().for_each(|offset| call!(PixelStorei(offset, 0)));
    call! {
        Enable(gl::MULTISAMPLE); PixelStorei(gl::UNPACK_ALIGNMENT, 4); ActiveTexture(gl::TEXTURE0); UseProgram(0); BindVertexArray(0);
        BindBuffer(gl::PIXEL_PACK_BUFFER, 0); BindBuffer(gl::PIXEL_UNPACK_BUFFER, 0);
        BlendEquation(gl::FUNC_ADD); BlendFunc(gl::ONE, gl::ZERO); ColorMask(1, 1, 1, 1);
        DepthMask(gl::TRUE); DepthFunc(gl::LESS); DepthRange(0.0, 1.0);
        FrontFace(gl::CCW); CullFace(gl::BACK); PolygonMode(gl::FRONT_AND_BACK, gl::FILL); LineWidth(1.0);
    }
    set_depth_from_zero(false);
}

/// Makes depth run from 0 to 1, which a reversed float needs to keep its precision. Returns whether it now does.
pub fn set_depth_from_zero(on: bool) -> bool {
    let range = if on { gl::ZERO_TO_ONE } else { gl::NEGATIVE_ONE_TO_ONE };
    gl::ClipControl::is_loaded().then(|| call!(ClipControl(gl::LOWER_LEFT, range))).is_some() && on
}

/// What has gone wrong since the last time, in the driver's words if its debug output is on.
pub fn complaint() -> Option<String> {
    let code = std::iter::repeat_with(|| call!(GetError())).take(16).take_while(|&code| code != gl::NO_ERROR).last()?;
    let mut words = vec![0_u8; 8192];
    if gl::GetDebugMessageLog::is_loaded() {
        let none = std::ptr::null_mut();
        call!(GetDebugMessageLog(
            1,
            words.len() as i32,
            none,
            none,
            none,
            none,
            none.cast(),
            words.as_mut_ptr().cast()
        ));
    }
    Some(format!("OpenGL error {code:#x} {}", CStr::from_bytes_until_nul(&words).unwrap_or_default().to_string_lossy()))
}

/// Has the driver describe its errors, if it can.
pub fn describe_errors() {
    if gl::GetDebugMessageLog::is_loaded() {
        let control =
            |kind, on| call!(DebugMessageControl(gl::DONT_CARE, kind, gl::DONT_CARE, 0, std::ptr::null(), on));
        control(gl::DONT_CARE, gl::FALSE);
        control(gl::DEBUG_TYPE_ERROR, gl::TRUE);
        call!(Enable(gl::DEBUG_OUTPUT); Enable(gl::DEBUG_OUTPUT_SYNCHRONOUS));
    }
}
