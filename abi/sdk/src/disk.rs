//! Real folders, whose names may be in any letter case. The game's own files are read through `Host::files`.

use crate::prelude::*;
use std::path::{Path, PathBuf};

/// The paths of what a folder holds, sorted. A folder that cannot be read holds nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(listing) = folder.read_dir() else { return Vec::new() };
    let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The last name of a path, in lower case.
pub fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Follows a path with `/` between its names down from `root`, in whatever letter case it is on disk.
pub fn find_ignoring_case(root: &Path, path: &str) -> Result<Option<PathBuf>> {
    let mut found = root.to_owned();
    for name in path.split('/').filter(|name| !name.is_empty()) {
        if found.join(name).exists() {
            found.push(name);
            continue;
        }
        let lower = name.to_lowercase();
        let mut matches = entries(&found).into_iter().filter(|entry| lower_name(entry) == lower);
        let Some(first) = matches.next() else { return Ok(None) };
        if let Some(second) = matches.next() {
            let message = format!("{name:?} could be {} or {}", first.display(), second.display());
            return Err(Error::new(message).help("rename one: letter case makes no difference to a file's name."));
        }
        found = first;
    }
    Ok(Some(found))
}
