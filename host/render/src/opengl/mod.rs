//! A safe layer over the part of OpenGL 3.3 that the renderer uses. No other module calls OpenGL.
//!
//! A call to OpenGL is sound when three things hold, and each `unsafe` block here says why they do.
//!
//! - **There is a context.** Every call is made through a [`Gl`], or an object that holds one. A `Gl` keeps the window
//!   that owns the context alive, and cannot leave its thread.
//! - **Each pointer covers what the driver reads or writes through it.** Sizes are worked out from the slices, and the
//!   state that changes how pixels are laid out in memory is set just before each transfer.
//! - **A draw stays inside its buffers.** OpenGL does not check that, so `buffers` does.
//!
//! Any other bad argument, such as an unknown name or a size that is too large, is an error that OpenGL itself notes.

#![allow(unsafe_code)]

mod buffers;
mod errors;
mod framebuffer;
mod object;
mod program;
mod state;
mod texture;

pub use buffers::{Attribute, EmptyVertexArray, IndexedTriangles, InstanceBuffer, InstancedMesh, TriangleList, Vertex};
pub use framebuffer::Framebuffer;
pub use program::{BuildFailure, Program};
pub use state::{Blending, Rect};
pub use texture::{MipFilter, Sampler, Texture};

use gl::types::GLenum;
use std::{ffi::CStr, rc::Rc};

/// How many textures OpenGL 3.3 lets any shader read.
pub const TEXTURE_UNITS: u32 = 16;

/// A window whose OpenGL context is current on this thread, with its functions loaded, until the window is dropped.
pub trait GlWindow {
    /// Whether its driver has an extension.
    fn supports(&self, extension: &str) -> bool;
}

/// The right to call OpenGL.
#[derive(Clone)]
pub struct Gl {
    window: Rc<dyn GlWindow>,
}

impl Gl {
    pub fn new(window: Rc<dyn GlWindow>) -> Self {
        Self { window }
    }

    pub fn supports(&self, extension: &str) -> bool {
        self.window.supports(extension)
    }

    /// The driver's version and name.
    pub fn driver(&self) -> String {
        format!("{} on {}", self.string(gl::VERSION), self.string(gl::RENDERER))
    }

    /// Waits until all that has been asked for is drawn.
    pub fn finish(&self) {
        // SAFETY: it takes no argument.
        unsafe { gl::Finish() };
    }

    fn string(&self, name: GLenum) -> String {
        // SAFETY: it takes no pointer.
        let text = unsafe { gl::GetString(name) };
        if text.is_null() {
            return String::new();
        }
        // SAFETY: what is not null is a string with a zero at its end, which lasts as long as the context.
        unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into_owned()
    }

    fn most_samples(&self) -> u32 {
        let mut samples = 0;
        // SAFETY: this value is one integer, and that is what the pointer is to.
        unsafe { gl::GetIntegerv(gl::MAX_SAMPLES, &mut samples) };
        samples.max(0) as u32
    }

    /// The longest side that a texture may have, in pixels.
    fn longest_side(&self) -> u32 {
        let mut side = 0;
        // SAFETY: this value is one integer, and that is what the pointer is to.
        unsafe { gl::GetIntegerv(gl::MAX_TEXTURE_SIZE, &mut side) };
        side.max(0) as u32
    }
}
