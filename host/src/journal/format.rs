//! The lines of a recording, each of which is one JSON object.

use crate::{
    loader::Library,
    mission::{Mission, Seats, Start, StateParts},
    reads::Reads,
    setup::Setup,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use sortie_config::{Schema, plain_json};
use sortie_files::OUTSIDE;
use sortie_sdk::options;
use std::collections::BTreeMap;

/// The format that is written. Every earlier one is read.
pub const FORMAT: u32 = 2;

/// The first line. What has a default here is missing from format 1.
#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(rename = "sortie_replay")]
    pub format: u32,
    /// The version of the game that made it.
    game: String,
    /// The mission's path in the file tree.
    pub mission: String,
    pub seed: u32,
    pub autopilot: bool,
    /// Whether it was taken over from another recording, and so counts for no campaign.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    /// What a campaign or a menu gave the flight.
    #[serde(default)]
    pub carried: Json,
    #[serde(default = "one", rename = "seats")]
    pub(super) seat_count: usize,
    settings: Map<String, Json>,
    /// The personal keys in which a seat differs from `settings`, by the seat's number.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    seat_settings: BTreeMap<String, Map<String, Json>>,
    /// Each mod that was loaded.
    #[serde(default)]
    pub(super) mods: Vec<RecordedMod>,
    /// The version of each plugin of the simulation.
    pub(super) plugins: BTreeMap<String, String>,
    /// The fingerprint of each of those plugins' libraries. It only helps to explain a departure.
    #[serde(default)]
    pub(super) libraries: BTreeMap<String, String>,
    /// What the simulation read as the mission loaded.
    #[serde(flatten)]
    pub reads: Reads,
}

fn one() -> usize {
    1
}

#[derive(Serialize, Deserialize)]
pub struct RecordedMod {
    pub id: String,
    pub version: String,
    /// Whether one of the simulation's plugins, or a file that it read, was this mod's.
    pub used: bool,
}

impl Header {
    /// The header of a mission that has been loaded from `mission_path`.
    pub fn new(mission: &Mission, mission_path: &str, start: &Start) -> Self {
        let setup = &mission.store.setup;
        let plugins = mission.registry.simulation_plugins();
        let mut mods = Vec::new();
        for found in setup.loaded_mods() {
            let has_plugin = plugins.iter().any(|library| library.mod_id() == Some(found.id()));
            mods.push(RecordedMod {
                id: found.id().into(),
                version: found.manifest.version.to_string(),
                used: has_plugin || mission.content.has_read_from(&found.folder),
            });
        }
        let of_each_plugin = |fact: fn(&Library) -> &str| {
            plugins.iter().map(|library| (library.id.clone(), fact(library).to_owned())).collect()
        };
        Self {
            format: FORMAT,
            game: env!("CARGO_PKG_VERSION").into(),
            mission: mission_path.into(),
            seed: start.seed,
            autopilot: options::AUTOPILOT.read(&start.options),
            practice: options::PRACTICE.read(&start.options),
            carried: plain_json(&options::CARRIED.read(&start.options)),
            seat_count: start.seats.count,
            settings: start.config.simulation(&setup.schema),
            seat_settings: start.seats.settings.iter().map(|(seat, own)| (seat.to_string(), own.clone())).collect(),
            mods,
            plugins: of_each_plugin(Library::version),
            libraries: of_each_plugin(Library::fingerprint),
            reads: mission.content.reads_while_loading(),
        }
    }

    /// Takes out all by which another machine could change more here than the simulation.
    pub(super) fn confine(&mut self, schema: &Schema) {
        let is_simulations = |path: &String| schema.key(path).is_ok_and(|key| !key.setting.presentation);
        let carried = self.carried.get_mut("settings").and_then(Json::as_object_mut);
        for settings in self.seat_settings.values_mut().chain([&mut self.settings]).chain(carried) {
            settings.retain(|path, _| is_simulations(path));
        }
        self.reads.files.retain(|path, _| path.starts_with(OUTSIDE));
        self.reads.binary_files.retain(|path, _| path.starts_with(OUTSIDE));
    }

    /// Whether a mod was loaded when it was made.
    pub fn has_mod(&self, id: &str) -> bool {
        self.mods.iter().any(|recorded| recorded.id == id)
    }

    /// Its seats, with the first as the local one.
    pub fn seats(&self) -> Seats {
        let mut settings = BTreeMap::new();
        for (seat, own) in &self.seat_settings {
            if let Ok(seat) = seat.parse() {
                settings.insert(seat, own.clone());
            }
        }
        Seats { count: self.seat_count, local: 0, settings }
    }

    /// Its settings, and for each key that did not exist when it was made, the value from before the key did.
    pub fn settings_in_full(&self, setup: &Setup) -> Map<String, Json> {
        let mut settings = self.settings.clone();
        for key in &setup.schema.keys {
            if key.setting.presentation || key.is_group_switch() || settings.contains_key(&key.path) {
                continue;
            }
            // A mod that has been added since is left as the viewer has it, so that they can switch it off.
            let is_shipped = setup.libraries.iter().any(|library| library.id == key.section && library.is_shipped());
            if is_shipped || setup.declared.has_section(&key.section) || self.plugins.contains_key(&key.section) {
                let former = key.setting.formerly().unwrap_or(&key.setting.default);
                settings.insert(key.path.clone(), plain_json(former));
            }
        }
        settings
    }
}

/// Each line after the first.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Entry {
    Action {
        tick: u32,
        seat: u32,
        action: String,
        value: f32,
    },
    Text {
        tick: u32,
        seat: u32,
        action: String,
        text: String,
    },
    /// The state after a tick.
    Hash {
        tick: u32,
        hash: String,
        /// A [`part_mark`] for each part that has been named so far, in that order.
        #[serde(default)]
        marks: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        outcome: Option<String>,
    },
    /// The hashes from here on cover these parts of the state too.
    Parts {
        tick: u32,
        parts: Vec<String>,
    },
    /// What the simulation has read since the last such line, or since the header.
    Reads {
        tick: u32,
        read: Reads,
    },
    Crash {
        tick: u32,
        crashed: bool,
    },
}

impl Entry {
    pub fn tick(&self) -> u32 {
        match *self {
            Self::Action { tick, .. }
            | Self::Text { tick, .. }
            | Self::Hash { tick, .. }
            | Self::Parts { tick, .. }
            | Self::Reads { tick, .. }
            | Self::Crash { tick, .. } => tick,
        }
    }
}

/// The characters in a [`part_mark`].
pub const MARK_LENGTH: usize = 2;

/// The last byte of one part's hash, which is enough to tell a reader which part has departed.
pub fn part_mark(parts: &StateParts, name: &str) -> String {
    format!("{:02x}", parts.get(name) as u8)
}
