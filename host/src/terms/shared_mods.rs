//! The mods that can change a simulation: their fingerprints, and how one goes from a host to a guest.

use crate::{
    fingerprint,
    mods::{
        self, Mod, State,
        archive::{self, Archive},
        layout,
        manifest::is_same_id,
    },
    setup::Setup,
};
use serde::{Deserialize, Serialize};
use sortie_files::{LARGEST_FILE, entries, output, read_text, report::cannot, stamp, within};
use sortie_sdk::{abi::host::lockstep::Parcel, prelude::*};
use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

/// Where fetched mods are kept, in the player's folder. They load only in a party whose host has them.
const FETCHED: &str = "cache/fetched";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// The endings of files that are only seen, heard or read. If a simulation does read one, that is found as it loads.
const SHOWN_ENDINGS: [&str; 19] = [
    "png", "jpg", "jpeg", "tga", "webp", "dds", "wav", "ogg", "flac", "mp3", "glsl", "ttf", "otf", "md", "txt", "mp4",
    "webm", "mkv", "ogv",
];
const TRANSLATIONS: &str = "text/";
/// The endings of files that are the same however their lines end.
const TEXT_ENDINGS: [&str; 4] = ["toml", "luau", "json", "gltf"];
const NATIVE_ENDINGS: [&str; 4] = ["so", "dll", "dylib", "exe"];
/// What would give a mod a say in the player's config, or have cargo run.
const UNSHARED_FILES: [&str; 2] = ["config.toml", "cargo.toml"];

#[derive(Clone, Serialize, Deserialize)]
pub struct SharedMod {
    pub id: String,
    pub version: String,
    /// Of its files that a simulation may read, and its plugins' versions.
    fingerprint: u64,
    pub has_library: bool,
    /// The size of all of its files.
    pub bytes: u64,
}

impl PartialEq for SharedMod {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.version == other.version && self.fingerprint == other.fingerprint
    }
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&&*ending.to_lowercase()))
}

/// A mod, and whether it has anything that a simulation may use.
fn examine(setup: &Setup, found: &Mod) -> Result<(SharedMod, bool)> {
    let mut facts = Vec::new();
    let mut bytes = 0;
    for file in layout::contents(&found.folder)? {
        bytes += stamp(&file.real).map_or(0, |stamp| stamp.length);
        let name = file.name.to_lowercase();
        let path = name.strip_prefix("data/").unwrap_or(&name);
        let is_only_shown = path.starts_with(TRANSLATIONS) || has_ending(path, &SHOWN_ENDINGS);
        // A program that comes with a mod, such as a tool, is never sent.
        if !path.contains('/') || is_only_shown || has_ending(path, &NATIVE_ENDINGS) {
            continue;
        }
        let text = if has_ending(path, &TEXT_ENDINGS) { read_text(&file.real).ok() } else { None };
        let contents = text.map_or_else(|| sortie_files::read(&file.real, LARGEST_FILE), |text| Ok(text.into()))?;
        facts.push(format!("{path} {}\n", fingerprint::of_bytes(&contents)));
    }
    for library in setup.libraries.iter().filter(|library| library.mod_id() == Some(found.id())) {
        if !library.is_presentation() {
            facts.push(format!("{} {}\n", library.id, library.version()));
        }
    }
    facts.sort();
    let mut hasher = Xxh3::new();
    hasher.update(facts.concat().as_bytes());
    let shared = SharedMod {
        id: found.id().into(),
        version: found.manifest.version.to_string(),
        fingerprint: hasher.digest(),
        has_library: !found.libraries.is_empty(),
        bytes,
    };
    Ok((shared, !facts.is_empty() || !found.manifest.hides.is_empty()))
}

/// The loaded mods that can change a simulation, and those that they need, in the order of loading.
pub fn describe(setup: &Setup) -> Result<Vec<SharedMod>> {
    let mut shared = Vec::new();
    let mut needed: Vec<&str> = Vec::new();
    for found in setup.mods.iter().rev().filter(|found| found.is_loaded()) {
        let (described, can_change) = examine(setup, found)?;
        if can_change || needed.iter().any(|id| is_same_id(id, found.id())) {
            needed.extend(found.manifest.needs.iter().map(|need| &*need.id));
            shared.insert(0, described);
        }
    }
    Ok(shared)
}

/// Where a mod is kept once it has been fetched. Its id is another machine's text, so it is only used if it is plain.
fn fetched_folder(setup: &Setup, wanted: &SharedMod) -> Result<PathBuf> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
    if !wanted.id.starts_with(char::is_alphanumeric) || !wanted.id.chars().all(is_plain) {
        return Err(Error::new(format_args!("{:?} cannot be the id of a mod", wanted.id)));
    }
    // The size tells of a change to a file that the fingerprint leaves out.
    let identity = format!("{} {} {} {}", wanted.id, wanted.version, wanted.fingerprint, wanted.bytes);
    Ok(within(&setup.home, FETCHED).join(fingerprint::of_bytes(identity.as_bytes())).join(&wanted.id))
}

/// Whether a mod is loaded here, or has been fetched before.
pub fn is_here(setup: &Setup, own: &[SharedMod], wanted: &SharedMod) -> bool {
    own.contains(wanted) || fetched_folder(setup, wanted).is_ok_and(|folder| folder.is_dir())
}

/// A zip of a mod that guests must have.
pub fn pack(setup: &Setup, id: &str) -> Result<Vec<u8>> {
    let is_shared = describe(setup)?.iter().any(|shared| shared.id == id && !shared.has_library);
    let Some(found) = setup.loaded_mods().find(|found| found.id() == id).filter(|_| is_shared) else {
        return Err(Error::new(format_args!("the mod {id:?} is not one that can be fetched")));
    };
    let mut files = layout::contents(&found.folder)?;
    files.retain(|file| {
        !UNSHARED_FILES.contains(&&*file.name.to_lowercase()) && !has_ending(&file.name, &NATIVE_ENDINGS)
    });
    archive::check_packable(&found.folder, &files)?;
    let staging = mods::staging_folder(&within(&setup.home, FETCHED))?;
    let zip = staging.path().join("mod.zip");
    archive::write(&zip, &files)?;
    sortie_files::read(&zip, LARGEST_FILE)
}

/// Unpacks what has been fetched. Returns the mods to load: this player's that are only shown, and then the host's.
pub fn adopt(setup: &Setup, own: &[SharedMod], theirs: &[SharedMod], fetched: &[Parcel]) -> Result<Vec<PathBuf>> {
    let is_shared = |found: &&Mod| own.iter().chain(theirs).any(|shared| is_same_id(&shared.id, found.id()));
    let mut sources: Vec<PathBuf> =
        setup.loaded_mods().filter(|found| !is_shared(found)).map(|found| found.source.clone()).collect();
    for wanted in theirs {
        if let Some(found) = setup.loaded_mods().find(|found| found.id() == wanted.id).filter(|_| own.contains(wanted))
        {
            sources.push(found.source.clone());
            continue;
        }
        let folder = fetched_folder(setup, wanted)?;
        if let Some(parcel) = fetched.iter().find(|parcel| *parcel.id == *wanted.id) {
            unpack(setup, wanted, &parcel.bytes, &folder)?;
        }
        sources.push(folder);
    }
    prune(setup, &sources);
    Ok(sources)
}

/// Puts a mod in its folder, unless it has anything but data or is not what the host described.
fn unpack(setup: &Setup, wanted: &SharedMod, zip_bytes: &[u8], folder: &Path) -> Result {
    let staging = mods::staging_folder(&within(&setup.home, FETCHED))?;
    let (zip, staged) = (staging.path().join(".zip"), staging.path().join(&wanted.id));
    fs::write(&zip, zip_bytes).map_err(cannot("write", &zip))?;
    let mut archive = Archive::open(&zip)?;
    // That is the size that the player has agreed to.
    if archive.size() > wanted.bytes {
        return Err(Error::new(format_args!("the mod {:?} is larger than the host said", wanted.id)));
    }
    archive.unpack(&staged)?;
    for entry in WalkDir::new(&staged) {
        let entry = entry.map_err(cannot("read", &staged))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if has_ending(&name, &NATIVE_ENDINGS) || (entry.depth() == 1 && UNSHARED_FILES.contains(&&*name)) {
            return Err(Error::new(format_args!("the mod {:?} has {name:?}, which is not data", wanted.id)));
        }
    }
    let found = Mod::read(&setup.home, &staged, false);
    if let State::Broken(error) = &found.state {
        return Err(error.clone());
    }
    if examine(setup, &found)?.0 != *wanted {
        return Err(Error::new(format_args!("the mod {:?} is not the one that the host described", wanted.id)));
    }
    output::make_folder_of(folder)?;
    // Another run of the game may have got there first.
    fs::rename(&staged, folder)
        .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
        .map_err(cannot("write", folder))
}

/// Deletes what was fetched long ago and is not in use.
fn prune(setup: &Setup, in_use: &[PathBuf]) {
    for folder in entries(&within(&setup.home, FETCHED)) {
        let age = stamp(&folder).and_then(|stamp| stamp.modified.elapsed().ok()).unwrap_or_default();
        if age > KEPT_FOR && !in_use.iter().any(|source| source.starts_with(&folder)) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
