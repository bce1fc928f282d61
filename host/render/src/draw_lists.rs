//! Everything that is to be drawn in a frame: the scene, the canvas, and the host's own notices.

use crate::{RenderSettings, Resources, canvas::CanvasList, notices::NoticeOverlay, scene::SceneBuffer};
use sortie_sdk::{paint::Frame, prelude::*, render::SceneList, words};
use std::{collections::BTreeMap, rc::Rc};

/// A mission has these even when nothing is drawn, as plugins that also simulate ask for them when they start.
pub struct DrawLists {
    pub(crate) scene: Rc<SceneBuffer>,
    pub(crate) canvas: Rc<CanvasList>,
    notices: NoticeOverlay,
}

impl DrawLists {
    /// The canvas writes English until it is given a language.
    pub fn new(resources: &Rc<dyn Resources>) -> Self {
        Self { scene: Rc::default(), canvas: Rc::new(CanvasList::new(resources)), notices: NoticeOverlay::default() }
    }

    /// `language` names the file in `text/` that translates the canvas's text. With none, it is the system's.
    pub fn set_language(&self, resources: &Rc<dyn Resources>, language: Option<&str>, settings: &RenderSettings) {
        self.canvas.set_language(resources, language, settings);
    }

    /// Empties the scene and the canvas, for the painters of a new frame.
    pub fn clear(&self) {
        self.scene.clear();
        self.canvas.clear();
    }

    /// Lends out the scene as the painters have left it.
    pub fn with_scene(&self, draw: impl FnOnce(&SceneList<'_>) -> Result) -> Result {
        self.scene.with_list(draw)
    }

    /// Takes the keyboard layout's own names of keys, by their names in bindings, in lower case.
    pub fn set_key_names(&self, names: BTreeMap<String, String>) {
        self.canvas.key_names.replace(names);
    }

    /// A control of the bindings, as the player would say it. It is still to be translated.
    pub fn control_name(&self, control: &str) -> String {
        words::control_phrase(&words::spoken_control_on(control, |key| self.canvas.name_of_key(key)))
    }

    /// Keeps a tick's warnings and failures for the screen.
    pub fn note(&self, tick: u32, events: &[Event]) {
        self.notices.collect(tick, events);
    }

    /// Writes the recent notices on the canvas, and a banner of up to two lines across its middle.
    pub fn write_notices(&self, frame: &Frame, banner: &[String]) {
        self.notices.write(&self.canvas, frame);
        crate::notices::write_banner(&self.canvas, frame, banner);
    }
}
