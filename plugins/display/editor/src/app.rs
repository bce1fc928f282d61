//! What the editor uses of the game.

use crate::{Settings, catalogue::Catalogue, project::Disk, schema::Schema};
use sortie_egui::Words;
use sortie_sdk::{
    abi::{
        game::collision::SpaceRef,
        host::{shell::ShellRef, workbench::WorkbenchRef},
    },
    host::HOST,
    paint::SceneRef,
    prelude::*,
    rig::{FREE_CAMERA, FreeCameraRef},
};

/// An altitude beyond any place that a mission can give.
const NO_GROUND: f64 = 1e13;

pub struct App {
    pub host: Host,
    pub settings: Settings,
    pub shell: ShellRef,
    pub workbench: WorkbenchRef,
    pub camera: FreeCameraRef,
    pub scene: SceneRef,
    space: Option<SpaceRef>,
    pub words: Words,
    pub schema: Schema,
    pub catalogue: Catalogue,
}

impl App {
    pub fn new(host: &Host, view: &View, words: Words) -> Result<Self> {
        let workbench = host.need(HOST)?;
        Ok(Self {
            host: *host,
            settings: host.settings()?,
            shell: host.need(HOST)?,
            workbench,
            camera: host.need(FREE_CAMERA)?,
            scene: host.need(HOST)?,
            space: Combat::new(host)?.space(view).ok(),
            words,
            schema: Schema::read(host, workbench)?,
            catalogue: Catalogue::new(host, view)?,
        })
    }

    /// A text or a phrase in the player's language.
    pub fn say(&self, text: impl AsRef<str>) -> String {
        self.words.say(text.as_ref())
    }

    /// A text of the author's, which is never translated.
    pub fn quote(&self, text: &str) -> String {
        self.words.quote(text)
    }

    /// The Y of the ground under a place. In space it is 0.
    pub fn ground(&self, view: &View, above: Vector) -> f64 {
        let altitude = self.space.and_then(|space| space.altitude(view, above.abi()).ok());
        altitude.filter(|altitude| altitude.abs() < NO_GROUND).map_or(0.0, |altitude| above.y + altitude)
    }

    /// Whether the game's tree has a file, from whatever source.
    pub fn has(&self, path: &str) -> bool {
        self.host.files.exists(path.into()).unwrap_or_default()
    }

    /// A number that changes with a file of the player's, and is 0 if there is none.
    pub fn stamp(&self, path: &str) -> u64 {
        self.workbench.stamp(path.into()).unwrap_or_default()
    }

    /// The names of the files in a folder of the player's.
    pub fn list(&self, folder: &str) -> Vec<String> {
        self.shell.list(folder.into()).unwrap_or_default().into_iter().map(String::from).collect()
    }

    /// Where a file of the player's is on disk.
    pub fn locate(&self, path: &str) -> String {
        self.workbench.locate(path.into()).map_or_else(|_| path.into(), String::from)
    }

    /// Opens a file of the player's in their own text editor.
    pub fn open_outside(&self, path: &str) -> Result {
        self.workbench.open(path.into(), self.settings.text_editor.as_str().into())
    }
}

impl Disk for App {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.workbench.load_bytes(path.into())?.into_option().map(Vec::from))
    }

    fn write(&self, path: &str, text: &str) -> Result {
        self.shell.store(path.into(), text.into())
    }
}
