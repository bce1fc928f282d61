//! Checks a shader, by compiling it where there is OpenGL.

use super::checker::Checker;
use sortie_host::{mission::Mission, screen::Screen, window::Window};
use sortie_sdk::prelude::*;
use std::rc::Rc;

/// A screen that nobody sees, if this machine can make one.
fn open_screen() -> Option<Rc<Screen>> {
    match Window::unseen() {
        Ok(window) => Some(Screen::new(window)),
        Err(_) => {
            eprintln!("note: OpenGL cannot be started here, so shaders are read but not compiled.");
            None
        }
    }
}

pub fn check(checker: &Checker, mission: &Mission, path: &str) -> Result {
    let screen = checker.screen.get_or_init(open_screen);
    sortie_render::check_shader(&*mission.content, screen.as_ref().map(|screen| &screen.output), path)
}
