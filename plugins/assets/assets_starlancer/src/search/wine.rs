//! Wine's prefixes, each of which is a Windows drive and a registry in text.

use sortie_sdk::disk::{entries, find_ignoring_case};
use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

pub const DRIVE: &str = "drive_c";
/// No more of a registry than this is looked through.
const LONGEST_REGISTRY: u64 = 64 << 20;
/// The folders at home in which Lutris, Winetricks, PlayOnLinux, Bottles, CrossOver and Steam keep prefixes.
const SHELVES: [&str; 8] = [
    "Games",
    ".local/share/wineprefixes",
    ".PlayOnLinux/wineprefix",
    ".local/share/bottles/bottles",
    ".var/app/com.usebottles.bottles/data/bottles/bottles",
    ".cxoffice",
    "Library/Application Support/CrossOver/Bottles",
    ".local/share/Steam/steamapps/compatdata",
];

pub fn prefixes(home: Option<&Path>) -> Vec<PathBuf> {
    let mut prefixes = Vec::from_iter(std::env::var_os("WINEPREFIX").map(PathBuf::from));
    if let Some(home) = home {
        prefixes.push(home.join(".wine"));
        for folder in SHELVES.iter().flat_map(|shelf| entries(&home.join(shelf))) {
            // Steam has the prefix one folder further down.
            prefixes.extend([folder.join("pfx"), folder]);
        }
    }
    prefixes.retain(|prefix| prefix.join(DRIVE).is_dir());
    prefixes
}

/// Where a Windows path of a prefix really is, if it is there.
fn real_path(prefix: &Path, path: &str) -> Option<PathBuf> {
    let (letter, rest) = path.split_once(':')?;
    let drive = match letter.to_lowercase().as_str() {
        "c" => prefix.join(DRIVE),
        other => prefix.join("dosdevices").join(format!("{other}:")),
    };
    find_ignoring_case(&drive, &rest.replace('\\', "/")).ok()?
}

/// The paths among the values of a key, in a prefix's registry.
pub fn values(prefix: &Path, key: &str) -> Vec<PathBuf> {
    let Ok(file) = File::open(prefix.join("system.reg")) else { return Vec::new() };
    let end_of_heading = format!("{}]", key.replace('\\', r"\\").to_lowercase());
    let mut paths = Vec::new();
    let mut is_in_key = false;
    for line in BufReader::new(file.take(LONGEST_REGISTRY)).lines().map_while(Result::ok) {
        if line.starts_with('[') {
            is_in_key = line.to_lowercase().contains(&end_of_heading);
        } else if is_in_key && let Some((_, value)) = line.split_once("=\"") {
            paths.extend(real_path(prefix, value.trim_end_matches('"')));
        }
    }
    paths
}
