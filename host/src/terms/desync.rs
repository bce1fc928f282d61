//! The report of a desync: which parts of the state differ between two machines.

use crate::setup::Setup;
use sortie_files::{
    output,
    report::{self, printable},
    within,
};
use sortie_sdk::{abi::host::lockstep::StatePart, prelude::*};
use std::{collections::BTreeSet, path::PathBuf};

/// The version of a report.
const FORMAT: u32 = 1;
/// After this many, the last is written over.
const MOST_REPORTS: u32 = 100;
/// The warning names this many parts.
const MOST_NAMED: usize = 6;

fn hash_of(parts: &[StatePart], name: &str) -> u64 {
    parts.iter().find(|part| *part.name == *name).map_or(0, |part| part.hash)
}

/// Writes the report, and warns of it. Either side's parts are empty if it could not give them.
pub fn report(setup: &Setup, tick: u32, player: &str, own: &[StatePart], theirs: &[StatePart]) -> Result<PathBuf> {
    let mut differing: BTreeSet<&str> = own.iter().chain(theirs).map(|part| &*part.name).collect();
    let are_both_known = !own.is_empty() && !theirs.is_empty();
    differing.retain(|name| are_both_known && hash_of(own, name) != hash_of(theirs, name));

    let mut summary = format!("the game of {} has departed from the host's by tick {tick}", printable(player));
    if !differing.is_empty() {
        let named: Vec<String> = differing.iter().take(MOST_NAMED).map(|name| printable(name)).collect();
        summary += &format!(", first in: {}", named.join(", "));
    }
    let mut text = format!("Sortie desync report, format {FORMAT}\n{summary}\n\n");
    text += &format!("Sortie {} on {} {}\n", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    text += "\nThe parts that differ, with their hashes here and there:\n";
    for name in &differing {
        text += &format!("  {}: {:016x} {:016x}\n", printable(name), hash_of(own, name), hash_of(theirs, name));
    }
    text += "\nThe plugins of the simulation here, with their versions and the fingerprints of their libraries:\n";
    for library in setup.libraries.iter().filter(|library| library.manifest().is_some() && !library.is_presentation()) {
        text += &format!("  {} {}{}: {}\n", library.id, library.version(), library.of_its_mod(), library.fingerprint());
    }

    let numbered = |number: u32| within(&setup.home, &format!("logs/desync-{number:03}.txt"));
    let path = (1..MOST_REPORTS).map(numbered).find(|path| !path.exists()).unwrap_or_else(|| numbered(MOST_REPORTS));
    output::replace(&path, text.as_bytes())?;
    report::warning(&Error::new(summary).help(format_args!("the report is {}", path.display())));
    Ok(path)
}
