//! What the simulation has learnt from the file tree. A recording holds it, so that a later game can give the same answers.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each map is by a path of the tree, in lower case.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reads {
    /// The fingerprint of each of the game's and the mods' files that was read.
    pub content: BTreeMap<String, String>,
    /// The text of a mission that was given by its path, and of the files that it read from beside it.
    pub files: BTreeMap<String, String>,
    /// The same for those that were read as bytes, in Base64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub binary_files: BTreeMap<String, String>,
    /// Whether each file that was asked after was there.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub exists: BTreeMap<String, bool>,
    /// The names in each folder that was listed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub listings: BTreeMap<String, Vec<String>>,
}

impl Reads {
    /// How many answers it holds. They are only ever added, so this tells whether there are new ones.
    pub fn count(&self) -> usize {
        self.content.len() + self.files.len() + self.binary_files.len() + self.exists.len() + self.listings.len()
    }

    /// The answers that `earlier` lacks.
    pub fn since(&self, earlier: &Self) -> Self {
        Self {
            content: added(&self.content, &earlier.content),
            files: added(&self.files, &earlier.files),
            binary_files: added(&self.binary_files, &earlier.binary_files),
            exists: added(&self.exists, &earlier.exists),
            listings: added(&self.listings, &earlier.listings),
        }
    }

    pub fn extend(&mut self, later: Self) {
        self.content.extend(later.content);
        self.files.extend(later.files);
        self.binary_files.extend(later.binary_files);
        self.exists.extend(later.exists);
        self.listings.extend(later.listings);
    }
}

fn added<T: Clone>(now: &BTreeMap<String, T>, earlier: &BTreeMap<String, T>) -> BTreeMap<String, T> {
    let mut added = now.clone();
    added.retain(|path, _| !earlier.contains_key(path));
    added
}
