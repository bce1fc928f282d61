//! Files: reading them as people save them, the virtual tree, mods, and writing without loss.

pub mod output;
pub mod text;
pub mod toml;
mod tree;
mod watched;

pub use sortie_sdk::disk::{entries, find_ignoring_case};
pub use tree::{OUTSIDE, PATCH, Tree};
pub use watched::Watched;

use crate::report::cannot;
use sortie_sdk::prelude::*;
use std::{fs::File, io::Read as _, path::Path};

/// The size of the largest text file, in bytes.
pub const LARGEST_TEXT: u64 = 32 << 20;
/// The size of the largest file of any other kind.
pub const LARGEST_FILE: u64 = 512 << 20;

/// When a file was last written, and its length.
pub type Stamp = (std::time::SystemTime, u64);

pub fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// The folder that holds a file, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Reads a whole file, unless it is over `limit` bytes long.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || {
        let message = format!("{} is larger than the limit of {} MB", path.display(), limit >> 20);
        Error::new(message).help("check that it is the file you meant, or split it.")
    };
    let file = File::open(path).map_err(cannot("read", path))?;
    let length = file.metadata().map_err(cannot("read", path))?.len();
    if length > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to ask for.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(cannot("read", path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file in any usual encoding.
pub fn read_text(path: &Path) -> Result<String> {
    read(path, LARGEST_TEXT).map(|bytes| text::decode(&bytes))
}

/// Reads and parses a TOML file.
pub fn read_toml(path: &Path) -> Result<Node> {
    toml::parse(&path.display().to_string(), &read_text(path)?)
}
