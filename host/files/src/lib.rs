//! Files: reading them as people save them, the virtual tree, writing without loss, and messages that quote them.
//!
//! Invariants:
//! - It knows nothing of config, mods, plugins or missions.
//! - A bad file becomes an [`Error`] that says where and why. It never panics.

mod hiding;
mod index;
mod notices;
pub mod output;
pub mod portable;
pub mod report;
pub mod sources;
pub mod text;
pub mod toml;
mod tree;
mod watcher;

pub use hiding::{Hiding, PathPattern};
pub use index::Index;
pub use notices::Notices;
pub use sortie_sdk::disk::{entries, find_ignoring_case};
pub use tree::{OUTSIDE, PATCH, Tree, TreeFile};
pub use watcher::Watcher;

use report::cannot;
use sortie_sdk::{disk::lower_name, prelude::*};
use std::{
    fs::File,
    io::Read as _,
    path::{Component, Path, PathBuf, Prefix},
    time::SystemTime,
};

pub const MEGABYTE: u64 = 1 << 20;
/// The size of the largest text file, in bytes.
pub const LARGEST_TEXT: u64 = 32 * MEGABYTE;
/// The size of the largest file of any other kind, in bytes.
pub const LARGEST_FILE: u64 = 512 * MEGABYTE;

/// What tells one version of a file from the next without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub modified: SystemTime,
    /// In bytes.
    pub length: u64,
}

/// A file's stamp, if there is such a file.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some(Stamp { modified: metadata.modified().ok()?, length: metadata.len() })
}

/// The folder that holds a file, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// A whole path, in the form to hand to the system's own calls. Only in this form does Windows take a long one.
pub fn system_path(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let mut components = whole.components();
    let Some(Component::Prefix(prefix)) = components.next() else { return whole };
    let mut verbatim = match prefix.kind() {
        Prefix::Disk(letter) => PathBuf::from(format!(r"\\?\{}:", char::from(letter))),
        Prefix::UNC(server, share) => PathBuf::from(format!(r"\\?\UNC\{}\{}", server.display(), share.display())),
        _ => return whole,
    };
    verbatim.extend(components);
    verbatim
}

/// The last name of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The path of something under a folder, in whatever letter case each of its names has there. It need not exist.
pub fn within(folder: &Path, path: &str) -> PathBuf {
    let mut found = folder.to_owned();
    for name in path.split('/') {
        if found.join(name).exists() {
            found.push(name);
        } else {
            found = all_within(&found, name).swap_remove(0);
        }
    }
    found
}

/// Each thing in a folder that has a name in any letter case, such as `Mods` and `mods`. With none, where it would be.
pub fn all_within(folder: &Path, name: &str) -> Vec<PathBuf> {
    let mut found = entries(folder);
    found.retain(|entry| lower_name(entry) == name.to_lowercase());
    if found.is_empty() {
        found.push(folder.join(name));
    }
    found
}

/// What a folder's subfolder holds, in each letter case that the subfolder has there.
pub fn entries_within(folder: &Path, subfolder: &str) -> Vec<PathBuf> {
    all_within(folder, subfolder).iter().flat_map(|subfolder| entries(subfolder)).collect()
}

/// Reads a whole file, unless it is over `limit` bytes long.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(cannot("read", path))?;
    let length = file.metadata().map_err(cannot("read", path))?.len();
    if length > limit {
        return Err(too_large(path, limit));
    }
    // A pipe or a device has no length to ask for.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(cannot("read", path))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(path, limit));
    }
    Ok(bytes)
}

fn too_large(path: &Path, limit: u64) -> Error {
    let message = format!("{} is larger than the limit of {} MB", path.display(), limit / MEGABYTE);
    Error::new(message).help("check that it is the file you meant, or split it.")
}

/// Reads a text file in any usual encoding.
pub fn read_text(path: &Path) -> Result<String> {
    text::decode(&path.display().to_string(), &read(path, LARGEST_TEXT)?)
}

/// Reads and parses a TOML file.
pub fn read_toml(path: &Path) -> Result<Node> {
    toml::parse(&path.display().to_string(), &read_text(path)?)
}
