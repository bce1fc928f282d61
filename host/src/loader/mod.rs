//! Finds plugin libraries, opens them, and decides which start and in what order.

mod open;
pub mod order;

pub use open::{Plugin, agree};

use crate::{
    crash::{self, Suspect},
    mods::trust::{Trust, TrustRecord},
};
use sortie_files::{entries, stamp};
use sortie_sdk::{abi::root::Manifest, prelude::*};
use std::{
    env::consts::DLL_EXTENSION,
    path::{Path, PathBuf},
};

/// A file that was offered as a plugin.
pub struct Library {
    pub path: PathBuf,
    /// Its manifest's id, or failing that what its file's name suggests.
    pub id: String,
    /// The place of its folder among those searched.
    pub folder: usize,
    pub plugin: Result<Plugin>,
    /// A later folder has a plugin of the same id.
    pub replaced: bool,
    pub trust_record: TrustRecord,
    /// It has not been opened, because of a crash.
    pub is_held: bool,
    pub suspect: Suspect,
}

impl Library {
    /// Its manifest, if it is the plugin that goes by its id.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.plugin.as_ref().ok().filter(|_| !self.replaced).map(|plugin| &plugin.manifest)
    }
}

fn id_from_name(path: &Path) -> String {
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
    (copy.exists() || std::fs::create_dir_all(folder).and_then(|()| std::fs::copy(path, &copy)).is_ok()).then_some(copy)
}

/// Opens each library of each group, of which the first is the game's own. With `copies`, it opens copies in that folder.
/// If the player `is_asked`, one that has crashed waits for their answer.
pub fn open_all(groups: Vec<Vec<TrustRecord>>, copies: Option<&Path>, is_asked: bool) -> Vec<Library> {
    let mut libraries: Vec<Library> = Vec::new();
    for (folder, group) in groups.into_iter().enumerate() {
        let mut opened: Vec<Library> = Vec::new();
        for seal in group {
            let (path, trust) = (seal.library.clone(), seal.trust());
            let is_held = trust == Trust::Refused || (trust == Trust::Crashed && is_asked && folder > 0);
            let file = copies.and_then(|copies| fresh_copy(&path, copies)).unwrap_or(path.clone());
            crash::opening(Some(Suspect::new(id_from_name(&path), &seal, &file)));
            let plugin = if is_held { Err(Error::new("it crashed the game")) } else { open::open(&file) };
            crash::opening(None);
            let id = plugin.as_ref().map_or_else(|_| id_from_name(&path), |plugin| plugin.manifest.id.to_string());
            let version = plugin.as_ref().map_or("", |plugin| &plugin.manifest.version);
            let suspect = Suspect::new(format!("{id} {version}"), &seal, &file);
            opened.push(Library { path, id, folder, plugin, replaced: false, trust_record: seal, is_held, suspect });
        }
        // Of two with one id, the one whose file is named for it is taken to be the real one.
        opened.sort_by_cached_key(|library| (library.id.clone(), id_from_name(&library.path) != library.id));
        for mut library in opened {
            let same_id = |other: &&mut Library| other.id == library.id && other.manifest().is_some();
            match libraries.iter_mut().find(same_id).filter(|_| library.plugin.is_ok()) {
                Some(first) if first.folder == folder => {
                    let first_file = first.path.file_name().unwrap_or_default().display();
                    let cause =
                        format!("it is a duplicate, as {first_file} beside it also has the id {:?}", library.id);
                    library.plugin = Err(Error::new(cause).help("remove one of the two."));
                }
                Some(earlier) => earlier.replaced = true,
                None => {}
            }
            libraries.push(library);
        }
    }
    libraries
}
