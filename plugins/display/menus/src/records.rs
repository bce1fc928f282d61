//! The host's loose records of kept flights, mods and plugins, as types.

use crate::app::App;
use sortie_sdk::{events::FieldValue, prelude::*};
use std::path::Path;

/// Without these there would be no menus to turn them on again with.
const INDISPENSABLE: [&str; 2] = ["menus", "missions"];

/// A field of a record. One that is missing reads as its type's default.
pub fn field<T: FieldValue>(record: &Fields, key: &str) -> T {
    T::from_value(record.get(key))
}

/// A flight in the player's `replays/`.
pub struct KeptFlight {
    /// The name of its file.
    pub name: String,
    pub mission_title: String,
    pub ticks: u32,
    /// `success` or `failure`. A flight that was left before its end has none.
    pub outcome: Option<String>,
    /// The number of the pilot whose campaign it was flown for.
    pub pilot: Option<u32>,
    /// The keys that it gave the player's ship.
    pub ship_keys: Fields,
    /// It is that pilot's last flight, and was left before its end.
    pub is_suspended: bool,
    /// Others flew in it, so it cannot be resumed alone.
    pub had_others: bool,
    /// The id and version of each mod that it needs, and that is not loaded.
    pub missing_mods: Vec<String>,
}

impl KeptFlight {
    /// Newest first.
    pub fn all(app: &App) -> Result<Vec<Self>> {
        Ok(app.shell.flights()?.iter().map(|record| Self::read(app, record)).collect())
    }

    /// The flight that a pilot has left, and can go back to.
    pub fn suspended_by(app: &App, pilot: u32) -> Result<Option<Self>> {
        Ok(Self::all(app)?.into_iter().find(|flight| flight.is_suspended && flight.pilot == Some(pilot)))
    }

    fn read(app: &App, record: &Fields) -> Self {
        let mission_path: String = field(record, "mission");
        let mission = Path::new(&mission_path).file_stem().unwrap_or_default().to_string_lossy();
        let carried: Fields = field(record, "carried");
        Self {
            name: field(record, "name"),
            mission_title: app.title_of("mission", &mission),
            ticks: field(record, "ticks"),
            outcome: field(record, "outcome"),
            pilot: if field(record, "practice") { None } else { field(&carried, "pilot") },
            ship_keys: field(&carried, "player"),
            had_others: carried.get("players").items().len() > 1 || *carried.get("party") != Value::None,
            is_suspended: field(record, "suspended"),
            missing_mods: field(record, "missing_mods"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ExtensionKind {
    Mod,
    AddedPlugin,
    ShippedPlugin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Loaded,
    Disabled,
    Failed,
}

/// What the player has to answer before a mod or plugin may run.
#[derive(Clone)]
pub enum Question {
    /// It has a plugin that they have never allowed.
    Approve,
    /// The game crashed while it was running.
    Crashed { report: String },
}

/// A mod, or a plugin.
#[derive(Clone)]
pub struct Extension {
    pub kind: ExtensionKind,
    pub id: String,
    pub version: String,
    pub status: Status,
    /// What it is for, or what is wrong with it.
    pub about: String,
    pub path: String,
    /// The player has said that it may not run.
    pub is_refused: bool,
    pub question: Option<Question>,
    /// It is a running plugin of the simulation that was built before there were seats.
    pub is_for_one_seat: bool,
}

impl Extension {
    pub fn all(app: &App) -> Result<Vec<Self>> {
        Ok(app.shell.extensions()?.iter().map(Self::read).collect())
    }

    fn read(record: &Fields) -> Self {
        let kind = match record.get("kind").text() {
            Some("mod") => ExtensionKind::Mod,
            _ if field(record, "shipped") => ExtensionKind::ShippedPlugin,
            _ => ExtensionKind::AddedPlugin,
        };
        let status = match record.get("status").text() {
            Some("loaded") => Status::Loaded,
            Some("failed") => Status::Failed,
            _ => Status::Disabled,
        };
        let question = match record.get("question").text() {
            None => None,
            Some("crashed") => Some(Question::Crashed { report: field(record, "report") }),
            Some(_) => Some(Question::Approve),
        };
        Self {
            kind,
            id: field(record, "id"),
            version: field(record, "version"),
            status,
            about: field(record, "about"),
            path: field(record, "path"),
            is_refused: field(record, "refused"),
            question,
            is_for_one_seat: field(record, "one_seat"),
        }
    }

    /// Whether it is left out until the player allows it.
    pub fn is_held_back(&self) -> bool {
        self.is_refused || self.question.is_some()
    }

    /// Whether the menus need a plugin of this id.
    pub fn has_indispensable_id(&self) -> bool {
        INDISPENSABLE.contains(&self.id.as_str())
    }
}
