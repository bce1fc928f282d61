//! Finds plugin libraries, opens them, and decides which start and in what order.

mod library;
mod open;
pub mod order;

pub use library::{Library, Owner};
pub use open::{Plugin, agree};

use crate::{
    crash::{self, Suspect},
    mods::trust::{Trust, TrustRecord},
};
use open::Kind;
use sortie_files::{entries, stamp};
use sortie_sdk::prelude::*;
use std::{
    cell::OnceCell,
    env::consts::DLL_EXTENSION,
    path::{Path, PathBuf},
};

/// The libraries of one folder.
pub struct Group {
    pub owner: Owner,
    pub libraries: Vec<TrustRecord>,
}

/// The id that a library's file is named for.
pub fn id_from_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = stem.strip_prefix("lib").unwrap_or(&stem);
    stem.strip_prefix("sortie_").unwrap_or(stem).into()
}

/// The libraries in a folder. In cargo's, only the files that are named as plugins are.
pub fn offered(folder: &Path, is_cargos: bool) -> impl Iterator<Item = PathBuf> {
    entries(folder).into_iter().filter(move |path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(DLL_EXTENSION))
            && !name.starts_with('.')
            && (!is_cargos || name.contains("sortie_"))
    })
}

/// A copy that stands for a library as it is now. The system never loads one path twice, and the file may be rebuilt.
fn fresh_copy(path: &Path, folder: &Path) -> Option<PathBuf> {
    let stamp = xxhash_rust::xxh3::xxh3_64(format!("{:?}", (path, stamp(path))).as_bytes());
    let copy = folder.join(format!("{stamp:016x}.{DLL_EXTENSION}"));
    if !copy.exists() {
        std::fs::create_dir_all(folder).ok()?;
        std::fs::copy(path, &copy).ok()?;
    }
    Some(copy)
}

/// Opens each library of each group. One of a later group replaces one of the same id in an earlier.
/// With `copies`, it opens copies in that folder. If the player `is_asked`, one that has crashed waits for their answer.
pub fn open_all(groups: Vec<Group>, copies: Option<&Path>, is_asked: bool) -> Vec<Library> {
    let mut libraries: Vec<Library> = Vec::new();
    for Group { owner, libraries: mut offered } in groups {
        if let Owner::Mod(_) = owner {
            load_helpers(&mut offered);
        }
        let mut opened: Vec<Library> =
            offered.into_iter().map(|trust_record| open_one(trust_record, &owner, copies, is_asked)).collect();
        // Of two with one id, the one whose file is named for it is taken to be the real one.
        opened.sort_by_cached_key(|library| (library.id.clone(), id_from_name(&library.path) != library.id));
        let group_start = libraries.len();
        for mut library in opened {
            let same_id = libraries.iter().position(|other| other.id == library.id && other.manifest().is_some());
            match same_id {
                Some(_) if library.plugin.is_err() => {}
                Some(first) if first >= group_start => library.plugin = Err(duplicate_of(&libraries[first])),
                Some(earlier) => library.replace(earlier, &mut libraries[earlier]),
                None => {}
            }
            libraries.push(library);
        }
    }
    libraries
}

/// Takes out those of a mod's libraries that are only there for its plugins to use, and loads them. The system then
/// knows each by its name, wherever the plugin that needs it has been built or copied to.
fn load_helpers(offered: &mut Vec<TrustRecord>) {
    let is_a = |kind, record: &TrustRecord| open::inspect(&record.library).is_ok_and(|own| own == kind);
    if !offered.iter().any(|record| is_a(Kind::Plugin, record)) {
        return;
    }
    for helper in offered.extract_if(.., |record| is_a(Kind::Other, record)) {
        crash::opening(Some(Suspect::new(id_from_name(&helper.library), &helper, &helper.library)));
        // A plugin that needs it fails, and says so.
        if let Err(cause) = open::load(&helper.library) {
            tracing::warn!("{}: {cause}", helper.library.display());
        }
        crash::opening(None);
    }
}

fn open_one(trust_record: TrustRecord, owner: &Owner, copies: Option<&Path>, is_asked: bool) -> Library {
    let path = trust_record.library.clone();
    let is_held = match trust_record.trust() {
        Trust::Refused => true,
        Trust::Crashed => is_asked && *owner != Owner::Game,
        _ => false,
    };
    let file = copies.and_then(|copies| fresh_copy(&path, copies)).unwrap_or(path.clone());

    crash::opening(Some(Suspect::new(id_from_name(&path), &trust_record, &file)));
    let plugin = if is_held { Err(Error::new("it crashed the game")) } else { open::open(&file) };
    crash::opening(None);

    let (id, version) = match &plugin {
        Ok(plugin) => (plugin.manifest.id.to_string(), &*plugin.manifest.version),
        Err(_) => (id_from_name(&path), ""),
    };
    let suspect = Suspect::new(format!("{id} {version}"), &trust_record, &file);
    Library {
        path,
        id,
        owner: owner.clone(),
        plugin,
        replaces: None,
        is_replaced: false,
        gave_way: OnceCell::new(),
        trust_record,
        is_held,
        suspect,
        fingerprint: OnceCell::new(),
    }
}

fn duplicate_of(first: &Library) -> Error {
    let file = first.path.file_name().unwrap_or_default().display();
    let cause = format!("it is a duplicate, as {file} beside it also has the id {:?}", first.id);
    Error::new(cause).help("remove one of the two.")
}
