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

const MOST: usize = 20;
/// A number has this many digits, so that a file that the player names is never taken for one of these.
const DIGITS: usize = 6;

/// Each with its number, the oldest first.
pub fn kept(home: &Path) -> Vec<(u32, PathBuf)> {
    let number = |path: &Path| {
        let (digits, _) = path.file_name()?.to_str()?.strip_suffix(".replay")?.split_once('-')?;
        digits.parse().ok().filter(|_| digits.len() == DIGITS)
    };
    entries(&home.join("replays")).into_iter().filter_map(|path| Some((number(&path)?, path))).collect()
}

/// The path for a new flight of a mission. It is made at once, so that a second game takes the next.
pub fn claim(home: &Path, mission: &str) -> PathBuf {
    let stem = Path::new(mission).file_stem().unwrap_or_default().to_string_lossy();
    let stem: String =
        stem.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '-').take(40).collect();
    let _ = fs::create_dir_all(home.join("replays"));
    let first = kept(home).last().map_or(1, |(number, _)| number + 1);
    let mut paths = (first..).map(|number| home.join(format!("replays/{number:0DIGITS$}-{stem}.replay")));
    let is_free = |path: &PathBuf| !fs::File::create_new(path).is_err_and(|cause| cause.kind() == AlreadyExists);
    paths.find(is_free).unwrap_or_default()
}

/// Deletes all but the newest.
pub fn prune(home: &Path) {
    kept(home).iter().rev().skip(MOST).for_each(|(_, path)| drop(fs::remove_file(path)));
}

pub fn find(home: &Path, name: &str) -> Result<PathBuf> {
    let found =
        kept(home).into_iter().map(|(_, path)| path).find(|path| path.file_name().is_some_and(|own| own == name));
    found.ok_or_else(|| Error::new(format_args!("the recording {name} is gone")))
}

/// What its first line and its last hash say.
pub fn describe(path: &Path) -> Option<Fields> {
    let bytes = sortie_files::read(path, LARGEST_FILE).ok()?;
    let mut lines =
        bytes.split(|&byte| byte == b'\n').map(|line| serde_json::from_slice::<Json>(line).unwrap_or_default());
    let (header, last) = (lines.next()?, lines.rfind(|line| line["hash"].is_string())?);
    let fields = [
        ("mission", &header["mission"]),
        ("carried", &header["carried"]),
        ("ticks", &last["tick"]),
        ("outcome", &last["outcome"]),
    ];
    let named = Fields::default().with("name", path.file_name()?.to_str()?.to_owned());
    Some(fields.into_iter().fold(named, |all, (key, value)| all.with(key, from_json(value))))
}
