//! Where a mod that is a zip is unpacked, to be played from.

use super::{Mod, archive::Archive, staging_folder};
use sortie_files::{entries, folder_of, output, stamp, within};
use sortie_sdk::prelude::*;
use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

const CACHE: &str = "cache/mods";
/// What is no longer in use is kept for this long, as another run of the game may be playing from it.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// The folder that stands for a zip as it is now.
pub fn folder_for(home: &Path, zip: &Path) -> PathBuf {
    let identity = format!("{:?} {:?}", std::path::absolute(zip).ok(), stamp(zip));
    within(home, CACHE).join(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(identity.as_bytes())))
}

/// Unpacks a zip to its folder, whole or not at all, unless it is there already.
pub fn unpack(archive: &mut Archive, folder: &Path) -> Result {
    if folder.exists() {
        return Ok(());
    }
    let staged = staging_folder(folder_of(folder))?;
    archive.unpack(staged.path())?;
    // Another run of the game may have got there first.
    let _ = output::rename(staged.path(), folder);
    Ok(())
}

/// Deletes what was unpacked long ago and is not one of these mods.
pub fn prune(home: &Path, in_use: &[Mod]) {
    let in_use: HashSet<&PathBuf> = in_use.iter().map(|found| &found.folder).collect();
    for folder in entries(&within(home, CACHE)) {
        let age = stamp(&folder).and_then(|stamp| stamp.modified.elapsed().ok()).unwrap_or_default();
        if age > KEPT_FOR && !in_use.contains(&folder) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
