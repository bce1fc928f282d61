//! The menus' egui, and how large it is drawn.

use crate::page::apply_style;
use sortie_egui::{Bridge, Pass};
use sortie_sdk::{paint::Frame, prelude::*};

/// The menus are laid out for a screen of at least this size, and magnified to fit.
const LEAST_WIDTH: f32 = 1100.0;
const LEAST_HEIGHT: f32 = 720.0;
const LEAST_MAGNIFICATION: f32 = 0.05;

/// Pixels of the frame for each point of the menus' layout.
pub fn magnification(frame: &Frame) -> f32 {
    (frame.width / LEAST_WIDTH).min(frame.height / LEAST_HEIGHT).max(LEAST_MAGNIFICATION)
}

pub struct EguiBridge(Bridge);

impl EguiBridge {
    pub fn new(host: &Host) -> Result<Self> {
        let bridge = Bridge::new(host, "menus")?;
        bridge.context().all_styles_mut(apply_style);
        Ok(Self(bridge))
    }

    /// Runs one frame, in which `show` lays everything out. Keys only go to egui while something is being typed.
    pub fn run(&mut self, frame: &Frame, inputs: &[Event], is_typing: bool, show: impl FnMut(&mut egui::Ui)) -> Result {
        self.0.run(Pass { frame, scale: magnification(frame), has_keys: is_typing }, inputs, show)
    }
}
