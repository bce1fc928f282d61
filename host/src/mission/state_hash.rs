//! Hashes of the simulation's state. What each covers is in `docs/replays.md`.

use super::Mission;
use sortie_sdk::{abi::host::systems::HiddenStateRef, host::call, prelude::*};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// A column or hidden state whose name starts with this is one that the game has added since format 1.
const NEWER_THAN_FORMAT_1: &str = "sortie.";

/// The hash of each named part of the state. One whose bytes are all zero has the hash 0, and counts as absent.
#[derive(Default)]
pub struct StateParts(BTreeMap<String, u64>);

impl StateParts {
    pub(super) fn add(&mut self, name: impl Into<String>, bytes: &[u8]) {
        // Without its last zeros, a table that a later release gives more rows hashes as before.
        let used = without_last_zeros(bytes);
        self.0.insert(name.into(), if used.is_empty() { 0 } else { xxh3_64(used) });
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or_default()
    }

    /// Leaves out all but these parts.
    pub fn only(mut self, names: &[String]) -> Self {
        self.0.retain(|name, _| names.contains(name));
        self
    }

    /// One hash of them all, as 16 hexadecimal digits.
    pub fn digest(&self) -> String {
        let mut hasher = Xxh3::new();
        for (name, &hash) in &self.0 {
            if hash != 0 {
                hasher.update(name.as_bytes());
                hasher.update(&hash.to_le_bytes());
            }
        }
        format!("{:016x}", hasher.digest())
    }
}

fn without_last_zeros(mut bytes: &[u8]) -> &[u8] {
    // Most of a column is zeros, and comparing a block at once is many times quicker.
    while let Some(rest) = bytes.strip_suffix(&[0; 256]) {
        bytes = rest;
    }
    while let Some(rest) = bytes.strip_suffix(&[0]) {
        bytes = rest;
    }
    bytes
}

/// Whether format 1's hash covers the column or hidden state of this name.
pub(super) fn is_in_format_1(name: &str) -> bool {
    !name.starts_with(NEWER_THAN_FORMAT_1)
}

impl Mission {
    /// All of the simulation's state, part by part.
    pub fn state_parts(&self) -> StateParts {
        let mut parts = StateParts::default();
        self.store.add_state_parts(&mut parts);
        for state in self.registry.all::<HiddenStateRef>() {
            let bytes = call(&state, HiddenStateRef::bytes).unwrap_or_default();
            parts.add(format!("state {}", state.link().text()), &bytes);
        }
        parts
    }

    /// The hash that recordings of format 1 hold. Invariant: what it gives for any flight of theirs never changes.
    pub fn format_1_hash(&self) -> String {
        let mut hasher = self.store.format_1_hasher();
        for state in self.registry.all::<HiddenStateRef>() {
            if is_in_format_1(state.link().text()) {
                hasher.update(&call(&state, HiddenStateRef::bytes).unwrap_or_default());
            }
        }
        format!("{:016x}", hasher.digest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digest(parts: &[(&str, &[u8])]) -> String {
        let mut all = StateParts::default();
        for (name, bytes) in parts {
            all.add(*name, bytes);
        }
        all.digest()
    }

    #[test]
    fn empty_parts_and_last_zeros_change_nothing() {
        let longer = [&[0, 7][..], &[0; 700]].concat();
        assert_eq!(digest(&[("a", &[0, 7])]), digest(&[("a", &longer), ("b", &[0; 9]), ("c", &[])]));
    }

    #[test]
    fn a_byte_its_place_and_its_part_each_change_the_digest() {
        let usual = digest(&[("a", &[0, 7])]);
        assert_ne!(usual, digest(&[("a", &[0, 8])]));
        assert_ne!(usual, digest(&[("a", &[7, 0])]));
        assert_ne!(usual, digest(&[("b", &[0, 7])]));
    }
}
