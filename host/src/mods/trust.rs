//! What the player has said of each library. It is a small file in `trust/`, named for the library's hash.

use sha2::{Digest, Sha256};
use sortie_files::{LARGEST_FILE, output, report::cannot, within};
use sortie_sdk::prelude::*;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The endings of the files that mark a library.
const APPROVED: &str = "approved";
const CRASHED: &str = "crashed";
const REFUSED: &str = "refused";

/// How far a library is trusted. Where several of these hold, the last counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Approved,
    /// The player has not been asked.
    Unknown,
    /// It crashed the game, and the player has not been asked since.
    Crashed,
    Refused,
}

/// A library, and the name that it goes by in `trust/`.
#[derive(Clone)]
pub struct TrustRecord {
    pub library: PathBuf,
    /// The path of its markers, without their endings.
    stem: PathBuf,
    /// A library that cannot be read has no hash, so nothing can be recorded of it.
    is_identified: bool,
}

impl TrustRecord {
    pub fn of(home: &Path, library: &Path) -> Self {
        let hash = hash_of(library);
        let stem = within(home, "trust").join(format!("sha256-{}", hash.as_deref().unwrap_or_default()));
        Self { library: library.into(), stem, is_identified: hash.is_some() }
    }

    /// One of the game's own libraries goes by its name and size, as reading them all would slow the game's start.
    pub fn shipped(home: &Path, library: &Path) -> Self {
        let name = library.file_stem().unwrap_or_default().display();
        let size = library.metadata().map_or(0, |file| file.len());
        let stem = within(home, "trust").join(format!("shipped-{name}-{size}"));
        Self { library: library.into(), stem, is_identified: true }
    }

    pub fn trust(&self) -> Trust {
        if self.marker(REFUSED).exists() {
            Trust::Refused
        } else if self.marker(CRASHED).exists() {
            Trust::Crashed
        } else if self.has_been_approved() {
            Trust::Approved
        } else {
            Trust::Unknown
        }
    }

    /// Whether the player has approved it, whatever has happened since.
    pub fn has_been_approved(&self) -> bool {
        self.marker(APPROVED).exists()
    }

    /// The file that the crash handler writes the path of its report to.
    pub fn crash_marker(&self) -> PathBuf {
        self.marker(CRASHED)
    }

    /// The path of the report of its crash.
    pub fn crash_report(&self) -> String {
        sortie_files::read_text(&self.crash_marker()).unwrap_or_default()
    }

    /// Records the player's answer to whether it may run. That also settles any crash.
    pub fn answer(&self, is_allowed: bool) -> Result {
        if is_allowed {
            self.replace_marker(REFUSED, APPROVED)?;
        } else {
            self.replace_marker(APPROVED, REFUSED)?;
        }
        self.forget_crash()
    }

    /// Approves a library that the player has named on the command line. It runs even if that cannot be recorded.
    pub fn approve_as_named(&self) {
        if let Err(cause) = self.replace_marker(REFUSED, APPROVED) {
            tracing::warn!("{cause}");
        }
    }

    pub fn forget_crash(&self) -> Result {
        self.remove_marker(CRASHED)
    }

    pub fn forget_approval(&self) -> Result {
        self.remove_marker(APPROVED)
    }

    fn marker(&self, ending: &str) -> PathBuf {
        self.stem.with_added_extension(ending)
    }

    fn replace_marker(&self, old: &str, new: &str) -> Result {
        if self.is_identified && !self.marker(new).exists() {
            let file_name = self.library.file_name().unwrap_or_default();
            output::replace(&self.marker(new), file_name.as_encoded_bytes())?;
        }
        self.remove_marker(old)
    }

    fn remove_marker(&self, ending: &str) -> Result {
        let marker = self.marker(ending);
        if marker.exists() {
            fs::remove_file(&marker).map_err(cannot("remove", &marker))?;
        }
        Ok(())
    }
}

/// A file's SHA-256, in hexadecimal.
fn hash_of(library: &Path) -> Option<String> {
    // Reading a pipe would wait for ever.
    if !library.is_file() {
        return None;
    }
    let digest = Sha256::digest(sortie_files::read(library, LARGEST_FILE).ok()?);
    Some(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}
