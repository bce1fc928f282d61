//! The recordings that the game keeps by itself, as `replays/NUMBER-MISSION.replay`.

use serde_json::Value as Json;
use sortie_config::from_json;
use sortie_files::{LARGEST_FILE, entries};
use sortie_sdk::prelude::*;
use std::{
    fs,
    io::ErrorKind::AlreadyExists,
    path::{Path, PathBuf},
};

/// How many flights are kept.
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
    let mut paths = entries(&home.join("replays"));
    paths.retain(|path| number_of(path).is_some());
    paths
}

/// The path for a new flight of a mission. It is made at once, so that a second game takes the next.
pub fn claim(home: &Path, mission: &str) -> PathBuf {
    let stem = Path::new(mission).file_stem().unwrap_or_default().to_string_lossy();
    let plain_letters = stem.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '-');
    let stem: String = plain_letters.take(LONGEST_STEM).collect();
    // If the folder cannot be made, writing the recording says so.
    let _ = fs::create_dir_all(home.join("replays"));
    let mut number = kept(home).last().and_then(|path| number_of(path)).unwrap_or(0);
    loop {
        number += 1;
        let path = home.join(format!("replays/{number:0DIGITS$}-{stem}.replay"));
        let is_taken = fs::File::create_new(&path).is_err_and(|cause| cause.kind() == AlreadyExists);
        if !is_taken {
            return path;
        }
    }
}

/// Deletes all but the newest.
pub fn prune(home: &Path) {
    for path in kept(home).iter().rev().skip(MOST) {
        // One that cannot be deleted is tried again after the next flight.
        let _ = fs::remove_file(path);
    }
}

pub fn find(home: &Path, name: &str) -> Result<PathBuf> {
    let found = kept(home).into_iter().find(|path| path.file_name().is_some_and(|own| own == name));
    found.ok_or_else(|| Error::new(format_args!("the recording {name} is gone")))
}

/// What its first line and its last hash say.
pub fn describe(path: &Path) -> Option<Fields> {
    let bytes = sortie_files::read(path, LARGEST_FILE).ok()?;
    let mut lines =
        bytes.split(|&byte| byte == b'\n').map(|line| serde_json::from_slice::<Json>(line).unwrap_or_default());
    let header = lines.next()?;
    let last_hash = lines.rfind(|line| line["hash"].is_string())?;
    let description = Fields::default()
        .with("name", path.file_name()?.to_str()?.to_owned())
        .with("mission", from_json(&header["mission"]))
        .with("carried", from_json(&header["carried"]))
        .with("ticks", from_json(&last_hash["tick"]))
        .with("outcome", from_json(&last_hash["outcome"]));
    Some(description)
}
