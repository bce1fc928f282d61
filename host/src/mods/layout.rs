//! Which of a folder's files are the mod, and which of its libraries are for which platform.

use super::archive::DEEPEST;
use object::{Architecture, BinaryFormat, Object as _};
use sortie_files::{entries, read_toml, report::cannot, within};
use sortie_sdk::prelude::*;
use std::{
    collections::BTreeMap,
    env::{self, consts},
    path::{Path, PathBuf},
    process::Command,
};

/// What a mod's author works with, and players do not need.
const WORKSHOP: [&str; 10] =
    ["target", "dist", "src", "tests", "sdk", "cargo.toml", "cargo.lock", "clippy.toml", "rustfmt.toml", "build.rs"];

/// This machine's, as `linux-x86_64`.
pub fn own_platform() -> String {
    format!("{}-{}", consts::OS, consts::ARCH)
}

fn system_of(path: &Path) -> Option<&'static str> {
    let ending = path.extension().filter(|_| path.is_file())?.to_str()?.to_lowercase();
    let is_hidden = path.file_name()?.to_string_lossy().starts_with('.');
    [("so", "linux"), ("dll", "windows"), ("dylib", "macos")]
        .into_iter()
        .find_map(|(known, system)| (known == ending && !is_hidden).then_some(system))
}

/// A library's platform, by its headers. One whose headers say nothing is left for the loader to refuse.
fn platform_of(path: &Path) -> Option<String> {
    let (system, data) = (system_of(path)?, object::ReadCache::new(std::fs::File::open(path).ok()?));
    let file = object::File::parse(&data).ok();
    let processor = match file.as_ref().map(|file| file.architecture()) {
        Some(Architecture::X86_64) => "x86_64".into(),
        Some(Architecture::Aarch64) => "aarch64".into(),
        Some(other) => format!("{other:?}").to_lowercase(),
        None => consts::ARCH.to_owned(),
    };
    let system = match file.map(|file| file.format()) {
        Some(BinaryFormat::Pe) => "windows",
        Some(BinaryFormat::MachO) => "macos",
        _ => system,
    };
    Some(format!("{system}-{processor}"))
}

/// The name of the library that the folder's `Cargo.toml` builds, if it builds one.
pub fn crate_name(folder: &Path) -> Option<String> {
    let manifest = read_toml(&folder.join("Cargo.toml")).ok()?;
    let library = manifest.get("lib").filter(|library| library.get("crate_type").is_some())?;
    Some(library.get("name").or(manifest.get("package")?.get("name"))?.value.text()?.replace('-', "_"))
}

/// The newest build for each platform. Cargo is only asked about a folder that the player has named.
fn built(folder: &Path, name: &str, may_ask_cargo: bool) -> BTreeMap<String, PathBuf> {
    let newest = |target: &Path| {
        let roots = [target.into()].into_iter().chain(entries(target));
        let profiles = roots.flat_map(|root: PathBuf| ["debug", "release"].map(|profile| root.join(profile)));
        let names = [format!("lib{name}.so"), format!("{name}.dll"), format!("lib{name}.dylib")];
        let mut files: Vec<PathBuf> =
            profiles.flat_map(|profile| names.each_ref().map(|name| profile.join(name))).collect();
        files.sort_by_cached_key(|file| file.metadata().and_then(|file| file.modified()).ok());
        files.into_iter().filter_map(|file| Some((platform_of(&file)?, file))).collect::<BTreeMap<_, _>>()
    };
    let asked = || {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        let output =
            cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(folder).output();
        let metadata: serde_json::Value = serde_json::from_slice(&output.ok()?.stdout).ok()?;
        metadata["target_directory"].as_str().map(PathBuf::from)
    };
    let own = newest(&folder.join("target"));
    let is_settled = !may_ask_cargo || (!own.is_empty() && env::var_os("CARGO_TARGET_DIR").is_none());
    let more = if is_settled { None } else { asked() };
    own.into_iter().chain(more.into_iter().flat_map(|target| newest(&target))).collect()
}

/// Each library with its platform: those beside `mod.toml`, in `plugins/` and its folders, and what cargo has built.
pub fn libraries(folder: &Path, may_ask_cargo: bool) -> Vec<(String, PathBuf)> {
    let plugins = entries(&within(folder, "plugins"));
    let files =
        entries(folder).into_iter().chain(plugins.iter().flat_map(|below| entries(below))).chain(plugins.clone());
    let mut all: Vec<_> = files.filter_map(|file| Some((platform_of(&file)?, file))).collect();
    for (platform, file) in crate_name(folder).into_iter().flat_map(|name| built(folder, &name, may_ask_cargo)) {
        all.retain(|(_, older)| {
            older.file_name() != file.file_name() || platform_of(older).as_ref() != Some(&platform)
        });
        all.push((platform, file));
    }
    all
}

/// Every file of a mod but its libraries: its path in the mod, and on disk.
pub fn contents(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let is_part = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_workshop = entry.depth() == 1 && (WORKSHOP.contains(&&*name) || name.ends_with(".zip"));
        entry.depth() == 0 || !(name.starts_with('.') || name.ends_with('~') || is_workshop)
    };
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(folder).follow_links(true).max_depth(DEEPEST).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_part) {
        let path = entry.map_err(cannot("read", folder))?.into_path();
        if path.is_file() && system_of(&path).is_none() {
            files.push((path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/"), path.clone()));
        }
    }
    Ok(files)
}
