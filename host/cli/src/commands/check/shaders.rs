//! Checks a shader, by compiling it where there is OpenGL.

use sortie_files::report;
use sortie_host::{mission::Mission, screen::Screen, window::Window};
use sortie_sdk::prelude::*;
use std::{cell::OnceCell, rc::Rc};

/// A screen that nobody sees, if this machine can make one.
fn open_screen() -> Option<Rc<Screen>> {
    match Window::unseen() {
        Ok(window) => Some(Screen::new(window)),
        Err(_) => {
            report::tell("note: OpenGL cannot be started here, so shaders are read but not compiled.");
            None
        }
    }
}

#[derive(Default)]
pub struct Shaders {
    /// What shaders are compiled for. It is opened for the first, and is none where there is no OpenGL.
    screen: OnceCell<Option<Rc<Screen>>>,
}

impl Shaders {
    /// Follows a shader's includes, and compiles it if this machine can.
    pub fn check(&self, mission: &Mission, path: &str) -> Result {
        let screen = self.screen.get_or_init(open_screen);
        sortie_render::check_shader(&*mission.content, screen.as_ref().map(|screen| &screen.output), path)
    }
}
