//! The screen of one action, where controls are added to it and taken away.

use super::{
    binding_keys,
    capture::{Capture, Captured},
    clashes_of, controls_of,
};
use crate::{
    app::{App, text_list},
    page::{AMBER, DIM, Page, WARNING},
    screens::Screen,
    words::is_same_name,
};
use sortie_sdk::{abi::host::shell::Key, prelude::*, words::joined};

pub struct BindingScreen {
    key: Key,
    /// Every action's binding, for finding clashes.
    all_keys: Vec<Key>,
    /// There is one while the screen waits for a control.
    capture: Option<Capture>,
}

impl BindingScreen {
    pub fn new(key: Key) -> Self {
        Self { key, all_keys: Vec::new(), capture: None }
    }

    /// Makes a control the action's first, which is the one that the game names to the player.
    fn add(&self, app: &App, control: &str) -> Result {
        let mut controls = controls_of(&self.key);
        controls.retain(|other| !is_same_name(other, control));
        controls.insert(0, control.into());
        app.set_config(&self.key.path, text_list(controls))
    }

    fn remove(&self, app: &App, control: &str) -> Result {
        let mut controls = controls_of(&self.key);
        controls.retain(|other| other != control);
        app.set_config(&self.key.path, text_list(controls))
    }
}

impl Screen for BindingScreen {
    fn title(&self) -> String {
        self.key.setting.help.to_string()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.all_keys = binding_keys(app)?;
        if let Some(key) = self.all_keys.iter().find(|key| key.path == self.key.path) {
            self.key = key.clone();
        }
        Ok(())
    }

    fn capture_input(&mut self, app: &App, input: &Event) -> Result<bool> {
        let Some(capture) = &mut self.capture else { return Ok(false) };
        match capture.hear(input) {
            Captured::NotWanted => return Ok(false),
            Captured::Waiting => {}
            Captured::Cancelled => self.capture = None,
            Captured::Control(control) => {
                self.capture = None;
                self.add(app, &control)?;
            }
        }
        Ok(true)
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        if self.capture.is_some() {
            page.paragraph(
                tr!("Press a key or a button, or move a stick right, back or to full. Escape cancels."),
                AMBER,
            );
            return Ok(());
        }
        if page.button(tr!("Add a key, button or axis")) {
            self.capture = Some(Capture::for_action(&self.key.setting.key));
        }
        for control in controls_of(&self.key) {
            if page.entry(&app.pen.control_name(&control)?, tr!("Remove"), DIM) {
                self.remove(app, &control)?;
            }
            let clashes = clashes_of(&self.all_keys, &self.key, &control);
            if !clashes.is_empty() {
                page.paragraph(&tr!("It also does: {actions}", actions = joined(&clashes)), WARNING);
            }
        }
        if page.button(tr!("Add the mouse, across")) {
            self.add(app, "mouse_x")?;
        }
        if page.button(tr!("Add the mouse, up and down")) {
            self.add(app, "mouse_y")?;
        }
        if page.button(tr!("Reset")) {
            app.reset_config(&self.key.path)?;
        }
        Ok(())
    }
}
