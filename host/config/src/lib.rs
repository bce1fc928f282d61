//! Layered config: what is declared, where each value comes from, and saving the player's file.
//!
//! Invariants:
//! - It opens no library and finds no mod. It is given their manifests and their files.
//! - Every value that a [`Config`] holds has passed its declaration's checks.

mod data_keys;
mod declared;
mod json;
mod layers;
mod save;
mod schema;

pub use data_keys::{DataKeys, Finding};
pub use declared::Declared;
pub use json::{from_json, plain_json, to_json};
pub use layers::{Assignment, Flags, Layers, ProfileFile};
pub use save::{remove, save};
pub use schema::{HOST_SECTIONS, HostDeclarations, Schema};

use figment::{Figment, providers::Serialized};
use serde_json::{Map, Value as Json};
use sortie_sdk::prelude::*;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

/// The player's `config.toml`, which need not exist.
pub fn player_file(home: &Path) -> PathBuf {
    sortie_files::within(home, "config.toml")
}

/// What sort of layer a value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The key's own declaration.
    Default,
    /// A file of the game's or of a mod's.
    File,
    Profile,
    /// The player's own `config.toml`.
    PlayerFile,
    Environment,
    CommandLine,
    /// The recording that is being played.
    Recording,
}

/// Where a value comes from.
#[derive(Clone, Debug)]
pub struct Source {
    pub origin: Origin,
    /// For the player: a file and line, a variable or a flag.
    pub description: String,
}

impl Default for Source {
    fn default() -> Self {
        Self { origin: Origin::Default, description: "default".into() }
    }
}

/// A value for each declared key.
#[derive(Clone, Default)]
pub struct Config {
    values: Figment,
    /// The same as one table, once a value has been asked for. Figment copies every value to find one.
    table: OnceLock<Arc<Json>>,
    /// By each key's path. One that is not here has its default.
    sources: HashMap<String, Source>,
}

impl Config {
    /// The value at `section.key`, or the table of a whole section.
    pub fn get(&self, path: &str) -> Json {
        let table: &Json = self.table.get_or_init(|| Arc::new(self.values.extract().unwrap_or_default()));
        path.split('.').try_fold(table, |table, key| table.get(key)).cloned().unwrap_or_default()
    }

    /// The layer that a key's value comes from.
    pub fn source(&self, path: &str) -> Source {
        self.sources.get(path).cloned().unwrap_or_default()
    }

    /// A table of one section's keys.
    pub fn section(&self, id: &str) -> Node {
        Node::from_value(id, &from_json(&self.get(id)))
    }

    /// One of the host's own sections.
    pub fn read<T: Read>(&self, id: &str) -> Result<T> {
        T::read(&self.section(id))
    }

    /// Whether the plugin with this id is to start.
    pub fn is_enabled(&self, id: &str) -> bool {
        self.get(&format!("{id}.enabled")) == true
    }

    /// The keys that can change the simulation, with their values.
    pub fn simulation(&self, schema: &Schema) -> Map<String, Json> {
        let mut values = Map::new();
        for key in &schema.keys {
            if !key.setting.presentation && !key.is_group_switch() {
                values.insert(key.path.clone(), self.get(&key.path));
            }
        }
        values
    }

    /// Puts a recording's settings on top. Those that are no longer declared or allowed are left out.
    pub fn replaying(mut self, schema: &Schema, recorded: &Map<String, Json>) -> Self {
        for (path, value) in recorded {
            let Ok(key) = schema.key(path) else { continue };
            let Ok(value) = key.accept(&Node::from_value("", &from_json(value))) else { continue };
            self.set(key, &value, Source { origin: Origin::Recording, description: "the recording".into() });
        }
        self
    }

    /// Lays a value that has been accepted over whatever a key had.
    pub fn set(&mut self, key: &Declared, value: &Json, source: Source) {
        self.values = std::mem::take(&mut self.values).merge(Serialized::default(&key.path, value));
        self.table.take();
        self.sources.insert(key.path.clone(), source);
    }
}
