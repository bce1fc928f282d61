//! The file tree as it was when a recording was made. The rules: `docs/replays.md`.
//!
//! `data/past/` holds the old bytes of each released file that has since been changed or removed, in a file that is
//! named by its fingerprint. It also holds an index of each release, `NAME.json`.

use crate::{fingerprint, reads::Reads};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use sortie_files::{LARGEST_FILE, Tree, TreeFile, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// The one release that wrote recordings of format 1.
const RELEASE_OF_FORMAT_1: &str = "0.1.0";

/// A release's index.
#[derive(Default, Deserialize)]
struct Release {
    /// The fingerprint of each file that its simulation could read, by its path.
    files: BTreeMap<String, String>,
}

impl Release {
    fn files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a String> {
        self.files.keys().filter(move |path| folder_of(path) == folder)
    }
}

/// The default changes nothing, and is what a new flight has. Each path that it is given is tidy and in lower case.
#[derive(Default)]
pub struct Past {
    /// The game's own `data/`.
    data: PathBuf,
    /// The file in `data/past/` that stands in for each path that has one.
    old_files: BTreeMap<String, PathBuf>,
    /// What the recording says that the simulation was told.
    recorded: Reads,
    /// Format 1 holds only the files that were read while loading. For the rest, its release's index answers.
    release: Release,
}

impl Past {
    pub fn new(data: &Path, recorded: Reads) -> Self {
        Self::with_release(data, recorded, Release::default())
    }

    pub fn of_format_1(data: &Path, recorded: Reads) -> Result<Self> {
        let index = data.join(format!("past/{RELEASE_OF_FORMAT_1}.json"));
        let release = serde_json::from_str(&sortie_files::read_text(&index)?).map_err(cannot("read", &index))?;
        Ok(Self::with_release(data, recorded, release))
    }

    fn with_release(data: &Path, recorded: Reads, release: Release) -> Self {
        let mut fingerprints = release.files.clone();
        fingerprints.extend(recorded.content.clone());
        let mut old_files = BTreeMap::new();
        for (path, recorded) in fingerprints {
            let name = fingerprint::without_patches(&recorded);
            // A recording may come from anyone, so this must be a plain name before it goes into a path.
            if !name.chars().all(|digit| digit.is_ascii_hexdigit()) {
                continue;
            }
            let old_file = data.join("past").join(name);
            if old_file.is_file() {
                old_files.insert(path, old_file);
            }
        }
        Self { data: data.into(), old_files, recorded, release }
    }

    /// Whether it has old bytes for this path.
    pub fn has_file(&self, path: &str) -> bool {
        self.old_files.contains_key(path) || self.recorded.binary_files.contains_key(path)
    }

    /// Whether the recording says that the simulation read this file.
    pub fn was_read(&self, path: &str) -> bool {
        self.recorded.content.contains_key(path)
    }

    /// Whether it has old bytes for any file in this folder.
    pub fn has_files_in(&self, folder: &str) -> bool {
        self.old_files.keys().any(|path| folder_of(path) == folder)
    }

    /// A file and its patches, given what the tree has for it today. A mod's file is left as it is.
    pub fn layers(&self, path: &str, today: Result<Vec<TreeFile>>) -> Result<Vec<TreeFile>> {
        if let Some(encoded) = self.recorded.binary_files.get(path) {
            let bytes =
                BASE64_STANDARD.decode(encoded).map_err(cannot("read the recording's copy of", Path::new(path)))?;
            return Ok(vec![TreeFile { name: path.into(), bytes }]);
        }
        let Some(old_file) = self.old_files.get(path) else { return today };
        let mut layers = today.unwrap_or_default();
        if layers.first().is_some_and(|file| !self.is_games_own(file)) {
            return Ok(layers);
        }
        let old = TreeFile { name: old_file.display().to_string(), bytes: sortie_files::read(old_file, LARGEST_FILE)? };
        match layers.first_mut() {
            Some(file) => *file = old,
            None => layers.push(old),
        }
        Ok(layers)
    }

    pub fn exists(&self, tree: &Tree, path: &str) -> Result<bool> {
        if let Some(&recorded) = self.recorded.exists.get(path) {
            return Ok(recorded);
        }
        Ok(self.has_file(path) || (tree.exists(path)? && !self.is_newer_than_release(tree, path)))
    }

    /// The paths of the files in a folder, sorted.
    pub fn list(&self, tree: &Tree, folder: &str) -> Result<Vec<String>> {
        if let Some(names) = self.recorded.listings.get(folder) {
            return Ok(names.iter().map(|name| format!("{folder}/{name}")).collect());
        }
        let mut paths = BTreeSet::from_iter(tree.list(folder)?);
        paths.retain(|path| !self.is_newer_than_release(tree, path));
        paths.extend(self.release.files_in(folder).filter(|path| self.has_file(path)).cloned());
        Ok(paths.into_iter().collect())
    }

    /// Whether the game has added this file, to a folder that the release had.
    fn is_newer_than_release(&self, tree: &Tree, path: &str) -> bool {
        !self.release.files.contains_key(path)
            && !self.recorded.content.contains_key(path)
            && self.release.files_in(folder_of(path)).next().is_some()
            && tree.read(path, LARGEST_FILE).is_ok_and(|file| self.is_games_own(&file))
    }

    fn is_games_own(&self, file: &TreeFile) -> bool {
        Path::new(&file.name).starts_with(&self.data)
    }
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
