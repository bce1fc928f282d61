//! The recordings that the game keeps by itself, as `replays/NUMBER-MISSION.replay`.

use crate::setup::Setup;
use serde_json::Value as Json;
use sortie_config::from_json;
use sortie_files::{LARGEST_FILE, entries_within, file_name, within};
use sortie_sdk::prelude::*;
use std::{
    collections::HashSet,
    fs,
    io::ErrorKind::AlreadyExists,
    path::{Path, PathBuf},
};

/// How many flights are kept, beside those that are suspended.
const MOST: usize = 20;
/// How many letters of a mission's name go into a file's.
const LONGEST_STEM: usize = 40;
/// A number has this many digits, so that a file that the player names is never taken for one of these.
const DIGITS: usize = 6;

/// The number at the start of a kept flight's name.
fn number_of(path: &Path) -> Option<u32> {
    let (digits, _) = path.file_name()?.to_str()?.strip_suffix(".replay")?.split_once('-')?;
    if digits.len() == DIGITS { digits.parse().ok() } else { None }
}

/// The kept flights, the oldest first.
pub fn kept(home: &Path) -> Vec<PathBuf> {
    let mut paths = entries_within(home, "replays");
    paths.retain(|path| number_of(path).is_some());
    paths
}

/// The path for a new flight of a mission. It is made at once, so that a second game takes the next.
pub fn claim(home: &Path, mission: &str) -> PathBuf {
    let stem = Path::new(mission).file_stem().unwrap_or_default().to_string_lossy();
    let plain_letters = stem.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '-');
    let stem: String = plain_letters.take(LONGEST_STEM).collect();
    let folder = within(home, "replays");
    // If the folder cannot be made, writing the recording says so.
    let _ = fs::create_dir_all(&folder);
    let mut number = kept(home).last().and_then(|path| number_of(path)).unwrap_or(0);
    loop {
        number += 1;
        let path = folder.join(format!("{number:0DIGITS$}-{stem}.replay"));
        let is_taken = fs::File::create_new(&path).is_err_and(|cause| cause.kind() == AlreadyExists);
        if !is_taken {
            return path;
        }
    }
}

/// Deletes all but the newest, those that are suspended, and one that is `spared`.
pub fn prune(home: &Path, spared: Option<&Path>) {
    let old: Vec<PathBuf> = kept(home).into_iter().rev().skip(MOST).collect();
    if old.is_empty() {
        return;
    }
    let suspended: Vec<PathBuf> =
        summaries(home).into_iter().filter(|flight| flight.is_suspended).map(|flight| flight.path).collect();
    for path in old {
        if !suspended.contains(&path) && !spared.is_some_and(|spared| is_same_file(spared, &path)) {
            // One that cannot be deleted is tried again after the next flight.
            let _ = fs::remove_file(path);
        }
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

pub fn find(home: &Path, name: &str) -> Result<PathBuf> {
    let found = kept(home).into_iter().find(|path| path.file_name().is_some_and(|own| own == name));
    found.ok_or_else(|| Error::new(format_args!("the recording {name} is gone")))
}

/// What a kept flight's first line and its last hash say.
struct Summary {
    path: PathBuf,
    header: Json,
    last_hash: Json,
    /// It is the last flight that carried its `pilot`, and it was left before its end.
    is_suspended: bool,
}

impl Summary {
    fn read(path: PathBuf) -> Option<Self> {
        let bytes = sortie_files::read(&path, LARGEST_FILE).ok()?;
        let mut lines =
            bytes.split(|&byte| byte == b'\n').map(|line| serde_json::from_slice::<Json>(line).unwrap_or_default());
        let header = lines.next()?;
        let last_hash = lines.rfind(|line| line["hash"].is_string())?;
        Some(Self { path, header, last_hash, is_suspended: false })
    }

    fn is_practice(&self) -> bool {
        self.header["practice"] == true
    }

    /// The id and version of each mod that it made use of, and that is not loaded now.
    fn missing_mods(&self, setup: &Setup) -> Vec<Value> {
        let mut missing = Vec::new();
        for recorded in self.header["mods"].as_array().into_iter().flatten() {
            let id = recorded["id"].as_str().unwrap_or_default();
            if recorded["used"] == true && !setup.loaded_mods().any(|found| found.id() == id) {
                missing.push(format!("{id} {}", recorded["version"].as_str().unwrap_or_default()).into());
            }
        }
        missing
    }

    fn to_record(&self, setup: &Setup) -> Fields {
        Fields::default()
            .with("name", file_name(&self.path))
            .with("mission", from_json(&self.header["mission"]))
            .with("carried", from_json(&self.header["carried"]))
            .with("ticks", from_json(&self.last_hash["tick"]))
            .with("outcome", from_json(&self.last_hash["outcome"]))
            .with("practice", self.is_practice())
            .with("suspended", self.is_suspended)
            .with("missing_mods", self.missing_mods(setup))
    }
}

/// The kept flights that can be read, the newest first.
fn summaries(home: &Path) -> Vec<Summary> {
    let mut summaries: Vec<Summary> = kept(home).into_iter().rev().filter_map(Summary::read).collect();
    let mut pilots_seen = HashSet::new();
    for summary in &mut summaries {
        if let Some(pilot) = summary.header["carried"]["pilot"].as_u64()
            && !summary.is_practice()
        {
            let is_pilots_last = pilots_seen.insert(pilot);
            summary.is_suspended = is_pilots_last && summary.last_hash["outcome"].is_null();
        }
    }
    summaries
}

/// The same, as the records that the menus are given.
pub fn describe_all(setup: &Setup) -> Vec<Fields> {
    summaries(&setup.home).iter().map(|summary| summary.to_record(setup)).collect()
}
