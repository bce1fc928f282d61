//! Everything that is to be drawn in a frame: the scene, the canvas, and the host's own notices.

use crate::{Resources, canvas::CanvasList, notices::NoticeOverlay, scene::SceneBuffer, translations::Translations};
use sortie_sdk::{paint::Frame, prelude::*, render::SceneList};
use std::{collections::BTreeMap, rc::Rc};

/// A mission has these even when nothing is drawn, as plugins that also simulate ask for them when they start.
pub struct DrawLists {
    pub(crate) scene: Rc<SceneBuffer>,
    pub(crate) canvas: Rc<CanvasList>,
    notices: NoticeOverlay,
}

impl DrawLists {
    /// `language` names the file in `text/` that translates the canvas's text. One that cannot be read is a warning.
    pub fn new(resources: &Rc<dyn Resources>, language: Option<&str>) -> Self {
        let mut translations = Translations::default();
        if let Some(language) = language {
            match Translations::read(&**resources, language) {
                Ok(read) => translations = read,
                Err(problem) => resources.warn(&problem),
            }
        }
        Self {
            scene: Rc::default(),
            canvas: Rc::new(CanvasList::new(resources, translations)),
            notices: NoticeOverlay::default(),
        }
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

    /// A text in the player's language, or as it is if their table lacks it.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.canvas.translations.get(text)
    }

    /// Takes the keyboard layout's own names of keys, by their names in bindings, in lower case.
    pub fn set_key_names(&self, names: BTreeMap<String, String>) {
        self.canvas.key_names.replace(names);
    }

    /// A control of the bindings, as the player would say it.
    pub fn control_name(&self, control: &str) -> String {
        sortie_sdk::words::spoken_control_on(control, |key| self.canvas.name_of_key(key))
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
