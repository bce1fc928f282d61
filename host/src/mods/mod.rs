//! The player's mods: what each is, and why it does or does not load. The rules are in `docs/mods.md`.
//!
//! Invariant: nothing here opens a library, as that would run it.

pub mod archive;
mod cache;
pub mod layout;
pub mod manifest;
mod names;
mod selection;
pub mod sets;
pub mod trust;
pub mod warnings;

pub use selection::find;
pub use sets::ModLists;

use archive::Archive;
use manifest::Manifest;
use sortie_files::{Hiding, Index, all_within, entries_within, file_name, output::UNFINISHED, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};
use trust::{Trust, TrustRecord};

#[derive(Clone)]
pub enum State {
    Loaded,
    /// The player has turned it off, or has chosen a set that lacks it.
    Off {
        set: Option<String>,
    },
    /// One of its libraries may not be opened.
    Held(Trust),
    Broken(Error),
}

impl State {
    /// What `mod list` and the menus call it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Loaded => "loaded",
            Self::Off { .. } | Self::Held(Trust::Refused | Trust::Crashed) => "disabled",
            Self::Held(_) => "unapproved",
            Self::Broken(_) => "failed",
        }
    }
}

#[derive(Clone)]
pub struct Mod {
    pub manifest: Manifest,
    /// Its folder or zip, as the player knows it.
    pub source: PathBuf,
    /// Where its files are.
    pub folder: PathBuf,
    /// Its libraries for this platform.
    pub libraries: Vec<TrustRecord>,
    pub state: State,
    /// The player has named it on the command line.
    pub is_given: bool,
}

impl Mod {
    /// Reads a folder or a zip. One that cannot be read is a broken mod.
    pub fn read(home: &Path, source: &Path, is_given: bool) -> Self {
        let whole_path = source.canonicalize().unwrap_or_else(|_| source.into());
        let mut found = Self {
            manifest: Manifest::blank(&file_name(&whole_path)),
            source: source.into(),
            folder: source.into(),
            libraries: Vec::new(),
            state: State::Loaded,
            is_given,
        };
        if let Err(error) = found.open(home) {
            found.state = State::Broken(error);
        }
        found
    }

    fn open(&mut self, home: &Path) -> Result {
        if archive::is_zip(&self.source) {
            let mut archive = Archive::open(&self.source)?;
            self.manifest.id = archive.name.clone();
            self.folder = cache::folder_for(home, &self.source);
            cache::unpack(&mut archive, &self.folder)?;
        }
        self.manifest = Manifest::read(&self.folder, &self.manifest.id)?;
        self.find_libraries(home)
    }

    /// A mod need have no library, but one that has any must have one for this platform.
    fn find_libraries(&mut self, home: &Path) -> Result {
        let here = layout::own_platform();
        let mut other_platforms = BTreeSet::new();
        for library in layout::libraries(&self.folder, self.is_given) {
            if library.platform == here {
                self.libraries.push(TrustRecord::of(home, &library.path));
            } else {
                other_platforms.insert(library.platform);
            }
        }
        if !self.libraries.is_empty() {
            return Ok(());
        }
        if !other_platforms.is_empty() {
            let others = Vec::from_iter(other_platforms).join(" and ");
            let message = format!("it has no library for this platform, {here}, only for {others}");
            return Err(Error::new(message).help("ask its author for a build."));
        }
        if layout::crate_name(&self.folder).is_some() {
            let help = "go to the mod's folder, and run `cargo build --release`.";
            return Err(Error::new("its library has not been built").help(help));
        }
        Ok(())
    }

    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.state, State::Loaded)
    }

    /// The folders that it lays over the game's files.
    pub fn roots(&self) -> Vec<PathBuf> {
        let mut roots = vec![self.folder.clone()];
        roots.extend(all_within(&self.folder, "data"));
        roots
    }

    /// What it hides in a tree that it is a part of, if anything.
    pub fn hiding(&self, index: &Index) -> Option<Hiding> {
        if self.manifest.hides.is_empty() {
            return None;
        }
        let root = index.number_of(&self.folder)?;
        Some(Hiding { owner: self.id().into(), root, patterns: self.manifest.hides.clone() })
    }

    /// Why it is not loaded, or if it is, its description.
    pub fn explanation(&self) -> Error {
        match &self.state {
            State::Loaded => Error::new(&self.manifest.description),
            State::Off { set: None } => Error::new("it is listed in mods_off"),
            State::Off { set: Some(set) } => Error::new(format_args!("it is not in the set {set:?}")),
            State::Held(Trust::Refused) => Error::new("you chose not to run its library"),
            State::Held(Trust::Crashed) => Error::new("its library crashed the game"),
            State::Held(_) => Error::new("its library is not approved, which the menu or `sortie mod install` does"),
            State::Broken(error) => error.clone(),
        }
    }
}

/// What is in the player's `mods/`, as it is before anything is decided.
pub fn installed(home: &Path) -> Vec<Mod> {
    let mut mods = Vec::new();
    for entry in entries_within(home, "mods") {
        let is_hidden = file_name(&entry).starts_with('.');
        if !is_hidden && (entry.is_dir() || archive::is_zip(&entry)) {
            mods.push(Mod::read(home, &entry, false));
        }
    }
    mods
}

/// A new hidden folder in `parent`, which is deleted unless it is renamed first.
pub fn staging_folder(parent: &Path) -> Result<tempfile::TempDir> {
    fs::create_dir_all(parent).map_err(cannot("write", parent))?;
    tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(parent).map_err(cannot("write", parent))
}
