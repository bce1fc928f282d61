//! A pilot's story so far, as their save keeps it. Each name in it but `next` is a [`key`](crate::file::key).

use crate::{flight::Flight, saves::Save};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The mission or ending that comes next. There is none at the start, nor past the last mission.
    pub next: Option<String>,
    /// How each mission that has counted went.
    pub missions: BTreeMap<String, MissionResult>,
    /// The last flight that counted.
    pub last: Option<Flight>,
    pub ranks: BTreeSet<String>,
    pub medals: BTreeSet<String>,
    pub unlocks: BTreeSet<String>,
    /// The ship types that they have met.
    pub met: BTreeSet<String>,
    /// Each wingman's kills, but for those that they start with.
    pub tallies: BTreeMap<String, u32>,
    /// What names them in a party's flight, once they have been in a party.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge: Option<String>,
    /// The id of the last flight of a party that counted, so that none counts twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_party: Option<String>,
    /// The medals that the story had earned before they joined it, which are not theirs.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub missed_medals: BTreeSet<String>,
    /// The parts of their next mission that they have won, which do not count until the last part does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// How they stood before the last flight, if that can be taken again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_last: Option<Box<Save>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    pub flight: Flight,
    /// Those that it ended with.
    pub facts: Map<String, Json>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MissionResult {
    pub is_won: bool,
    /// The objectives that were done.
    pub done: BTreeSet<String>,
    /// The highest score of any flight of it.
    pub best: u32,
    /// What it is flown again with. A save of format 1 did not keep that.
    pub before: Option<Circumstances>,
}

/// What earlier missions have left for one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Circumstances {
    pub lost: BTreeSet<String>,
    pub facts: Map<String, Json>,
}
