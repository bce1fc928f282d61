//! The scripts beside a mission that it may yet read. Other machines have no way to get those once it is flying.

use crate::reads::Reads;
use sortie_files::{LARGEST_TEXT, OUTSIDE, Tree};

const ENDING: &str = ".luau";
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Adds each script beside the mission whose path is in quotes in a file that is there already, and so on from that.
/// Nothing else in the mission's folder is sent, as that may be any folder of the player's.
pub fn add(reads: &mut Reads, tree: &Tree) {
    let mut to_search = Vec::from_iter(reads.files.keys().cloned());
    while let Some(path) = to_search.pop() {
        let text = reads.files[&path].clone();
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        for quoted in text.split(QUOTES).filter(|quoted| quoted.starts_with('.')) {
            let stem = quoted.strip_suffix(ENDING).unwrap_or(quoted);
            let Ok(named) = Tree::tidy(&format!("{folder}/{stem}{ENDING}").to_lowercase()) else { continue };
            if named.starts_with(OUTSIDE)
                && !reads.files.contains_key(&named)
                && let Ok(script) = tree.read(&named, LARGEST_TEXT).and_then(|file| file.text())
            {
                reads.files.insert(named.clone(), script);
                to_search.push(named);
            }
        }
    }
}
