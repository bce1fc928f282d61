//! Which of a folder's files are the mod, and which of its libraries are for which platform.

use super::archive::ModEntry;
use object::{Architecture, BinaryFormat, Object as _};
use sortie_files::{PATCH, entries, entries_within, file_name, read_toml, report::cannot, stamp};
use sortie_sdk::prelude::*;
use std::{
    collections::BTreeMap,
    env::{self, consts},
    fs::File,
    path::{MAIN_SEPARATOR, Path, PathBuf},
    process::Command,
};
use walkdir::{DirEntry, WalkDir};

/// What a mod's author works with, and players do not need.
const AUTHORS_FILES: [&str; 11] = [
    "target",
    "dist",
    "src",
    "tests",
    "sdk",
    "cargo.toml",
    "cargo.lock",
    "clippy.toml",
    "rustfmt.toml",
    "build.rs",
    "contributing.md",
];

/// One build of one of a mod's libraries.
pub struct ModLibrary {
    /// Its system and processor, as `linux-x86_64`.
    pub platform: String,
    pub path: PathBuf,
}

/// This machine's platform.
pub fn own_platform() -> String {
    format!("{}-{}", consts::OS, consts::ARCH)
}

/// The system that a file is a library for, by its ending.
fn system_of(path: &Path) -> Option<&'static str> {
    if !path.is_file() || file_name(path).starts_with('.') {
        return None;
    }
    match &*path.extension()?.to_str()?.to_lowercase() {
        "so" => Some("linux"),
        "dll" => Some("windows"),
        "dylib" => Some("macos"),
        _ => None,
    }
}

/// A file as a library, by its headers. One whose headers say nothing is left for the loader to refuse.
fn library_at(path: PathBuf) -> Option<ModLibrary> {
    let system_by_ending = system_of(&path)?;
    let data = object::ReadCache::new(File::open(&path).ok()?);
    let Ok(file) = object::File::parse(&data) else {
        return Some(ModLibrary { platform: format!("{system_by_ending}-{}", consts::ARCH), path });
    };
    let system = match file.format() {
        BinaryFormat::Pe => "windows",
        BinaryFormat::MachO => "macos",
        _ => system_by_ending,
    };
    let processor = match file.architecture() {
        Architecture::X86_64 => "x86_64".into(),
        Architecture::Aarch64 => "aarch64".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    Some(ModLibrary { platform: format!("{system}-{processor}"), path })
}

/// The name of the library that the folder's `Cargo.toml` builds, if it builds one.
pub fn crate_name(folder: &Path) -> Option<String> {
    let manifest = read_toml(&folder.join("Cargo.toml")).ok()?;
    let library = manifest.get("lib").filter(|library| library.get("crate_type").is_some())?;
    let package = manifest.get("package")?;
    let name = library.get("name").or(package.get("name"))?;
    Some(name.value.text()?.replace('-', "_"))
}

/// The newest build of a crate in one of cargo's target folders, by platform.
fn newest_builds(target: &Path, name: &str) -> BTreeMap<String, PathBuf> {
    // A build for another platform is one folder further down.
    let mut roots = vec![target.to_owned()];
    roots.extend(entries(target));
    let mut files = Vec::new();
    for root in roots {
        for profile in ["debug", "release"] {
            for file in [format!("lib{name}.so"), format!("{name}.dll"), format!("lib{name}.dylib")] {
                files.push(root.join(profile).join(file));
            }
        }
    }
    files.sort_by_cached_key(|file| stamp(file).map(|stamp| stamp.modified));
    files.into_iter().filter_map(library_at).map(|library| (library.platform, library.path)).collect()
}

/// Asks cargo where it builds a folder's crate.
fn cargo_target_folder(folder: &Path) -> Option<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(folder);
    let metadata: serde_json::Value = serde_json::from_slice(&cargo.output().ok()?.stdout).ok()?;
    metadata["target_directory"].as_str().map(PathBuf::from)
}

/// What cargo has built of a folder's crate, by platform.
fn builds(folder: &Path, may_ask_cargo: bool) -> BTreeMap<String, PathBuf> {
    let Some(name) = crate_name(folder) else { return BTreeMap::new() };
    let mut builds = newest_builds(&folder.join("target"), &name);
    let may_be_elsewhere = builds.is_empty() || env::var_os("CARGO_TARGET_DIR").is_some();
    if may_ask_cargo
        && may_be_elsewhere
        && let Some(target) = cargo_target_folder(folder)
    {
        builds.extend(newest_builds(&target, &name));
    }
    builds
}

/// A mod's libraries: those beside `mod.toml`, in `plugins/` and its folders, and what cargo has built.
/// Cargo may only be asked about a folder that the player has named.
pub fn libraries(folder: &Path, may_ask_cargo: bool) -> Vec<ModLibrary> {
    let in_plugins = entries_within(folder, "plugins");
    let mut files = entries(folder);
    for platform_folder in &in_plugins {
        files.extend(entries(platform_folder));
    }
    files.extend(in_plugins);
    let mut libraries: Vec<ModLibrary> = files.into_iter().filter_map(library_at).collect();
    for (platform, path) in builds(folder, may_ask_cargo) {
        libraries.retain(|older| older.platform != platform || older.path.file_name() != path.file_name());
        libraries.push(ModLibrary { platform, path });
    }
    libraries
}

/// Every file of a mod but its libraries.
pub fn contents(folder: &Path) -> Result<Vec<ModEntry>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_for_players) {
        let real = entry.map_err(cannot("read", folder))?.into_path();
        if real.is_file() && system_of(&real).is_none() {
            let name = real.strip_prefix(folder).unwrap_or(&real).to_string_lossy().replace(MAIN_SEPARATOR, "/");
            files.push(ModEntry { name, real });
        }
    }
    Ok(files)
}

/// Whether a file or folder is part of the mod, and is not hidden, an editor's backup or the author's own.
fn is_for_players(entry: &DirEntry) -> bool {
    if entry.depth() == 0 {
        return true;
    }
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_the_authors = entry.depth() == 1 && (AUTHORS_FILES.contains(&&*name) || name.ends_with(".zip"));
    !name.starts_with('.') && !name.ends_with('~') && !is_the_authors
}

/// What one of a mod's files does to the game's tree.
pub struct TreeChange {
    /// The path in the tree, in lower case.
    pub path: String,
    /// Whether it is merged over the file at that path, rather than replacing it.
    pub is_patch: bool,
}

/// What a mod's files do to the game's tree. Those at its top, such as `mod.toml`, do nothing.
pub fn tree_changes(folder: &Path) -> Result<Vec<TreeChange>> {
    let mut changes = Vec::new();
    for file in contents(folder)? {
        let name = file.name.to_lowercase();
        if !name.contains('/') {
            continue;
        }
        let path = name.strip_prefix("data/").unwrap_or(&name);
        changes.push(match path.strip_suffix(PATCH) {
            Some(stem) => TreeChange { path: format!("{stem}.toml"), is_patch: true },
            None => TreeChange { path: path.into(), is_patch: false },
        });
    }
    Ok(changes)
}
