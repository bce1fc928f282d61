//! Where frames go: an image that the renderer draws into, and the window that shows it.

use crate::window::Window;
use sortie_render::{GlWindow, Output};
use std::{cell::Cell, rc::Rc};

pub struct Screen {
    pub output: Output,
    /// Whether frames show the moments between ticks.
    pub smooth_motion: Cell<bool>,
    /// The renderer shares it, so that its OpenGL context outlives all that is made in it.
    pub window: Rc<Window>,
}

impl GlWindow for Window {
    fn supports(&self, extension: &str) -> bool {
        self.video.gl_extension_supported(extension)
    }
}

impl Screen {
    pub fn new(window: Window) -> Rc<Self> {
        let window = Rc::new(window);
        let output = Output::new(window.clone());
        Rc::new(Self { output, smooth_motion: Cell::new(true), window })
    }

    /// The address of an OpenGL function, or null.
    pub fn proc_address(&self, name: &str) -> *const () {
        if name.contains('\0') {
            return std::ptr::null();
        }
        self.window.video.gl_get_proc_address(name)
    }

    /// Shows the last frame in the window.
    pub fn present(&self) {
        self.output.copy_to_window();
        self.window.swap();
    }
}
