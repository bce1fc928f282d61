//! Recordings: a header with all that a mission starts from, then its actions and state hashes.
//! The format is in `docs/replays.md`.

use crate::{
    input::Change,
    loader::order::Status,
    mission::{Mission, Start, fingerprint},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use sortie_config::Schema;
use sortie_files::{
    LARGEST_FILE,
    output::JsonLines,
    report::{self, cannot},
    text,
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};
use std::{collections::BTreeMap, path::Path};

const FORMAT: u32 = 1;
/// The longest recording: a day of game time.
pub const LAST_TICK: u32 = 24 * 3600 * TICKS_PER_SECOND;

#[derive(Serialize, Deserialize)]
pub struct Header {
    sortie_replay: u32,
    game: String,
    /// The mission's path in the file tree.
    pub mission: String,
    pub seed: u32,
    pub autopilot: bool,
    /// What a campaign or a menu gave the flight.
    #[serde(default)]
    pub carried: Json,
    pub settings: Map<String, Json>,
    /// The version of each plugin of the simulation.
    plugins: BTreeMap<String, String>,
    /// The fingerprint of each of the game's files that the simulation read.
    content: BTreeMap<String, String>,
    /// The text of a mission that was given by its path, and of the files that it read from beside it.
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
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
    Hash {
        tick: u32,
        hash: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        outcome: Option<String>,
    },
    Crash {
        tick: u32,
        crashed: bool,
    },
}

fn simulation_plugins(mission: &Mission) -> BTreeMap<String, String> {
    let statuses = mission.registry.statuses.borrow();
    let running =
        mission.store.setup.libraries.iter().zip(&*statuses).filter(|(_, status)| matches!(status, Status::Loaded));
    let manifests = running.filter_map(|(library, _)| library.manifest()).filter(|manifest| !manifest.presentation);
    manifests.map(|manifest| (manifest.id.to_string(), manifest.version.to_string())).collect()
}

pub struct Recorder(pub JsonLines);

impl Recorder {
    /// Starts a recording of a mission that has been loaded from `mission_path`.
    pub fn create(path: &Path, mission: &Mission, mission_path: &str, start: &Start) -> Result<Self> {
        let mut lines = JsonLines::create(path)?;
        crate::crash::recording(&mission.store.activity, path);
        lines.write(&Header {
            sortie_replay: FORMAT,
            game: env!("CARGO_PKG_VERSION").into(),
            mission: mission_path.into(),
            seed: start.seed,
            autopilot: start.options.get("autopilot").is_true(),
            carried: sortie_config::plain_json(start.options.get("carried")),
            settings: start.config.simulation(&mission.store.setup.schema),
            plugins: simulation_plugins(mission),
            content: mission.content.fingerprints.borrow().clone(),
            files: mission.content.outside_texts.borrow().clone(),
        })?;
        lines.flush().map(|()| Self(lines))
    }

    /// Records a change that a tick sees.
    pub fn action(&mut self, mission: &Mission, tick: u32, Change { seat, action, value, letter }: Change) -> Result {
        let action = mission.store.setup.schema.actions[action].name.to_string();
        self.0.write(&match letter {
            Some(letter) => Entry::Text { tick, seat, action, text: letter.into() },
            None => Entry::Action { tick, seat, action, value },
        })
    }

    /// Records the state after the last tick, and makes sure that all so far is in the file.
    pub fn checkpoint(&mut self, mission: &Mission) -> Result {
        let outcome = mission.is_over().then(|| mission.outcome().into());
        self.0.write(&Entry::Hash { tick: mission.tick(), hash: mission.state_hash(), outcome })?;
        self.0.flush()
    }
}

pub struct Recording {
    pub header: Header,
    pub changes: Vec<(u32, Change)>,
    pub hashes: BTreeMap<u32, String>,
    /// The tick on which the game crashed, or 0.
    crash: u32,
}

impl Recording {
    /// Reads a recording. One that was cut short plays as far as its last whole line.
    pub fn read(path: &Path, schema: &Schema) -> Result<Self> {
        let text = text::decode(&path.display().to_string(), &sortie_files::read(path, LARGEST_FILE)?)?;
        let broken = |number: usize, cause: &str| {
            Error::new(format_args!("{}:{number}: {cause}", path.display()))
                .help("give a file that --record wrote, unedited.")
        };
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let first: Json = lines.next().and_then(|(_, line)| serde_json::from_str(line).ok()).unwrap_or_default();
        match first["sortie_replay"].as_u64() {
            None => return Err(broken(1, "this is not a Sortie recording")),
            Some(format) if format > u64::from(FORMAT) => {
                return Err(broken(1, &format!("a newer Sortie made this recording, in format {format}"))
                    .help("update Sortie."));
            }
            Some(_) => {}
        }
        let header = serde_json::from_value(first).map_err(cannot("read the header of", path))?;
        let mut recording = Self { header, changes: Vec::new(), hashes: BTreeMap::new(), crash: 0 };
        while let Some((number, line)) = lines.next() {
            match serde_json::from_str(line) {
                Ok(Entry::Action { tick, seat, action, value }) if tick <= LAST_TICK && value.is_finite() => {
                    // The plugin that read it may be gone. If that matters, the hashes will say so.
                    recording.changes.extend(
                        schema.action(&action).map(|action| (tick, Change { seat, action, value, letter: None })),
                    );
                }
                Ok(Entry::Text { tick, seat, action, text }) if tick <= LAST_TICK => {
                    let typed =
                        schema.action(&action).into_iter().flat_map(|action| Change::typing(seat, action, &text));
                    recording.changes.extend(typed.map(|change| (tick, change)));
                }
                Ok(Entry::Hash { tick, hash, .. }) if tick <= LAST_TICK => drop(recording.hashes.insert(tick, hash)),
                Ok(Entry::Crash { tick, .. }) if tick <= LAST_TICK => recording.crash = tick,
                Err(_) if lines.peek().is_none() => {
                    report::warning(&Error::new(format_args!(
                        "{} was cut short, and plays as far as it goes",
                        path.display()
                    )));
                }
                _ => return Err(broken(number, "this line of the recording is damaged")),
            }
        }
        recording.changes.sort_by_key(|&(tick, _)| tick);
        Ok(recording)
    }

    /// The last tick that it knows of.
    pub fn last_tick(&self) -> u32 {
        let last_change = self.changes.last().map_or(0, |&(tick, _)| tick).max(self.crash);
        self.hashes.last_key_value().map_or(last_change, |(&tick, _)| tick.max(last_change))
    }

    /// Which plugins and files are not as they were when it was made.
    pub fn differences(&self, mission: &Mission) -> Vec<String> {
        let (then, now) = (&self.header.plugins, simulation_plugins(mission));
        let mut differences = Vec::new();
        for (id, version) in then {
            match now.get(id) {
                None => differences.push(format!("the plugin {id} is missing")),
                Some(now) if now != version => differences.push(format!("the plugin {id} was {version} and is {now}")),
                Some(_) => {}
            }
        }
        differences.extend(now.keys().filter(|id| !then.contains_key(*id)).map(|id| format!("the plugin {id} is new")));
        for (path, recorded) in &self.header.content {
            if !mission.content.tree.layers(path, LARGEST_FILE).is_ok_and(|layers| fingerprint(&layers) == *recorded) {
                differences.push(format!("{path} has changed"));
            }
        }
        differences
    }
}
