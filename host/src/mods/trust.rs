//! What the player has said of each library. It is a small file in `trust/`, named for the library's hash.

use sha2::{Digest, Sha256};
use sortie_files::{LARGEST_FILE, output, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The last that holds is a library's standing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Approved,
    Unknown,
    /// It crashed the game, and the player has not been asked since.
    Crashed,
    Refused,
}

/// A library, and the name that it goes by in `trust/`.
#[derive(Clone)]
pub struct TrustRecord {
    pub library: PathBuf,
    stem: PathBuf,
}

impl TrustRecord {
    /// A library that cannot be read gets a name that is never approved.
    pub fn of(home: &Path, library: &Path) -> Self {
        let digest =
            library.is_file().then(|| sortie_files::read(library, LARGEST_FILE).ok()).flatten().map(Sha256::digest);
        let hex: String = digest.iter().flatten().map(|byte| format!("{byte:02x}")).collect();
        Self { library: library.into(), stem: home.join(format!("trust/sha256-{hex}")) }
    }

    /// The game's own libraries are not read, which would slow its start.
    pub fn shipped(home: &Path, library: &Path) -> Self {
        let (name, size) = (library.file_stem().unwrap_or_default(), library.metadata().map_or(0, |file| file.len()));
        Self { library: library.into(), stem: home.join(format!("trust/shipped-{}-{size}", name.display())) }
    }

    pub fn marker(&self, standing: Trust) -> PathBuf {
        self.stem.with_added_extension(match standing {
            Trust::Crashed => "crashed",
            Trust::Refused => "refused",
            _ => "approved",
        })
    }

    pub fn trust(&self) -> Trust {
        let mut marked = [Trust::Refused, Trust::Crashed, Trust::Approved].into_iter();
        marked.find(|&standing| self.marker(standing).exists()).unwrap_or(Trust::Unknown)
    }

    /// The path of the report of its crash.
    pub fn crash_report(&self) -> String {
        sortie_files::read_text(&self.marker(Trust::Crashed)).unwrap_or_default()
    }

    pub fn clear(&self, standing: Trust) -> Result {
        let marker = self.marker(standing);
        if marker.exists() { fs::remove_file(&marker).map_err(cannot("remove", &marker)) } else { Ok(()) }
    }

    /// Records the player's word on it. That does not answer for a crash.
    pub fn allow(&self, allowed: bool) -> Result {
        let (now, before) = if allowed { (Trust::Approved, Trust::Refused) } else { (Trust::Refused, Trust::Approved) };
        if !self.marker(now).exists() && !self.stem.ends_with("sha256-") {
            output::replace(&self.marker(now), self.library.file_name().unwrap_or_default().as_encoded_bytes())?;
        }
        self.clear(before)
    }
}
