//! The virtual file tree: the game's `data/`, with each mod's files laid over it.
//! Its paths ignore letter case and take either slash.

use crate::{Hiding, Index, Watcher, index::Place, text};
use sortie_sdk::{
    abi::host::files::VolumeRef,
    disk::{entries, find_ignoring_case, lower_name},
    prelude::*,
    words,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
};

/// The folder of the tree in which a mission given by its path, and the files beside it, appear.
pub const OUTSIDE: &str = "mission/";
/// The ending of a file that is merged over the TOML file of the same name.
pub const PATCH: &str = ".patch.toml";
/// The folder in which a patch needs no file below it, so that several mods can add to a language that the game lacks.
const TRANSLATIONS: &str = "text/";
/// As far as hiding goes, the volumes are in the lowest root.
const VOLUMES_ROOT: usize = 0;

/// A file that has been read from the tree.
#[derive(Clone)]
pub struct TreeFile {
    /// What messages call it: its path on disk, if it has one.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl TreeFile {
    fn read(real: &Path, limit: u64) -> Result<Self> {
        Ok(Self { name: real.display().to_string(), bytes: crate::read(real, limit)? })
    }

    /// Its bytes as text.
    pub fn text(&self) -> Result<String> {
        text::decode(&self.name, &self.bytes)
    }
}

/// Where a file of the tree is on disk.
struct RealFile {
    path: PathBuf,
    /// Whether it hides a volume's file, as all but the game's own do.
    is_over_volumes: bool,
}

#[derive(Clone, Default)]
pub struct Tree {
    /// The folders that are laid over each other.
    index: Rc<Index>,
    /// Finds the plugins' volumes, which lie just over the lowest folder.
    pub volumes: Option<Rc<dyn Fn() -> Vec<VolumeRef>>>,
    /// The files that mods take out of the tree.
    pub hidings: Vec<Hiding>,
    /// The real folder behind [`OUTSIDE`].
    pub outside: Option<PathBuf>,
    /// Files that are kept in memory, such as a replay's own mission. They lie over everything.
    pub embedded: BTreeMap<String, String>,
    /// It is told of each file that is read, and of each that would have been.
    pub watcher: Option<Rc<Watcher>>,
}

impl Tree {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self::of(Rc::new(Index::new(roots)))
    }

    /// A tree that shares an index with others.
    pub fn of(index: Rc<Index>) -> Self {
        Self { index, ..Self::default() }
    }

    /// A path with `/` between its names, and no `.` or `..`.
    pub fn tidy(path: &str) -> Result<String> {
        let mut names = Vec::new();
        for name in path.split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." => {
                    if names.pop().is_none() {
                        return Err(leads_out(path));
                    }
                }
                // A name with a colon would be a drive on Windows.
                _ if cfg!(windows) && name.contains(':') => return Err(leads_out(path)),
                _ => names.push(name),
            }
        }
        Ok(names.join("/"))
    }

    /// The plugins' volumes, the lowest first.
    pub fn volumes(&self) -> Vec<VolumeRef> {
        match &self.volumes {
            Some(find_volumes) => find_volumes(),
            None => Vec::new(),
        }
    }

    pub fn exists(&self, path: &str) -> Result<bool> {
        let path = Self::tidy(path)?;
        Ok(self.embedded.contains_key(&path.to_lowercase())
            || self.real_file(&path)?.is_some()
            || self.volume_with(&path).is_some()
            || self.is_made_of_patches(&path))
    }

    /// The paths of the files in a folder, sorted and in lower case.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let folder = Self::tidy(folder)?.to_lowercase();
        let mut paths = BTreeSet::new();
        for name in self.real_file_names(&folder)? {
            if name.starts_with('.') {
                continue;
            }
            let path = format!("{folder}/{name}");
            match path.strip_suffix(PATCH) {
                Some(stem) if stem.starts_with(TRANSLATIONS) => paths.insert(format!("{stem}.toml")),
                Some(_) => continue,
                None => paths.insert(path),
            };
        }
        for path in self.embedded.keys() {
            if path.rsplit_once('/').is_some_and(|(own_folder, _)| own_folder == folder) {
                paths.insert(path.clone());
            }
        }
        for volume in self.volumes() {
            for name in volume.list(folder.as_str().into()).unwrap_or_default() {
                let path = format!("{folder}/{name}");
                if self.hiding_of(VOLUMES_ROOT, &path).is_none() {
                    paths.insert(path);
                }
            }
        }
        Ok(paths.into_iter().collect())
    }

    /// The topmost file at a path, unless it is over `limit` bytes long.
    pub fn read(&self, path: &str, limit: u64) -> Result<TreeFile> {
        let path = Self::tidy(path)?;
        if let Some(text) = self.embedded.get(&path.to_lowercase()) {
            return Ok(TreeFile { name: path, bytes: text.clone().into_bytes() });
        }
        self.watch(&path)?;
        let file = self.real_file(&path)?;
        let is_from_mod = file.as_ref().is_some_and(|file| file.is_over_volumes);
        if !is_from_mod && let Some(volume) = self.volume_with(&path) {
            let bytes = volume.read(path.to_lowercase().as_str().into())?;
            return Ok(TreeFile { name: path, bytes: bytes.into_vec() });
        }
        match file {
            Some(file) => TreeFile::read(&file.path, limit),
            None if self.is_made_of_patches(&path) => Ok(TreeFile { name: path, bytes: Vec::new() }),
            None => Err(self.no_such_file(&path)?),
        }
    }

    /// Whether a file is a mod's or the player's, and not the game's own.
    pub fn is_from_mod(&self, path: &str) -> Result<bool> {
        Ok(self.real_file(&Self::tidy(path)?)?.is_some_and(|file| file.is_over_volumes))
    }

    /// The folder on disk that holds a file, if one does.
    pub fn real_folder(&self, path: &str) -> Result<Option<PathBuf>> {
        let file = self.real_file(&Self::tidy(path)?)?;
        Ok(file.and_then(|file| file.path.parent().map(PathBuf::from)))
    }

    /// A file, and then each patch that lies over it, the lowest first.
    pub fn layers(&self, path: &str, limit: u64) -> Result<Vec<TreeFile>> {
        let path = Self::tidy(path)?;
        let patch_path = patch_path_of(&path);
        if let Some(patch_path) = &patch_path {
            self.watch(patch_path)?;
        }
        let mut layers = vec![self.read(&path, limit)?];
        let Some(patch_path) = patch_path else { return Ok(layers) };
        let files_root = self.files_at(&path).last().map_or(0, |file| file.root);
        for patches in self.files_at(&patch_path).chunk_by(is_in_same_root) {
            // Patches that lie below the file are for the file that it hides.
            if patches[0].root >= files_root {
                layers.push(TreeFile::read(&one_of(patches, &patch_path)?.real, limit)?);
            }
        }
        Ok(layers)
    }

    /// As [`Tree::layers`], but no file hides those below it: each root's file, and then its patch.
    pub fn every_layer(&self, path: &str, limit: u64) -> Result<Vec<TreeFile>> {
        let path = Self::tidy(path)?;
        let mut places = Vec::new();
        for path in [Some(path.clone()), patch_path_of(&path)].iter().flatten() {
            self.watch(path)?;
            for twins in self.files_at(path).chunk_by(is_in_same_root) {
                places.push(one_of(twins, path)?.clone());
            }
        }
        if places.is_empty() {
            return Ok(vec![self.read(&path, limit)?]);
        }
        places.sort_by_key(|place| place.root);
        places.iter().map(|place| TreeFile::read(&place.real, limit)).collect()
    }

    /// Refuses a name, with or without its ending, that a folder would have if a mod did not hide it.
    pub fn refuse_hidden(&self, folder: &str, name: &str) -> Result {
        if self.hidings.is_empty() {
            return Ok(());
        }
        let wanted = Self::tidy(&format!("{folder}/{name}"))?.to_lowercase();
        let (folder, _) = wanted.rsplit_once('/').unwrap_or_default();
        let is_wanted =
            |path: &&String| **path == wanted || path.rsplit_once('.').is_some_and(|(stem, _)| stem == wanted);
        if self.list(folder)?.iter().any(|path| is_wanted(&path)) {
            return Ok(());
        }
        let whole = Self { hidings: Vec::new(), ..self.clone() }.list(folder)?;
        match whole.iter().filter(is_wanted).find_map(|path| self.refusal_of(path)) {
            Some(refusal) => Err(refusal),
            None => Ok(()),
        }
    }

    /// The error for a path at which there is a file that a mod hides.
    fn refusal_of(&self, path: &str) -> Option<Error> {
        let root = match self.index.files_at(path).last() {
            Some(topmost) => topmost.root,
            None => self.any_volume_with(path).map(|_| VOLUMES_ROOT)?,
        };
        Some(self.hiding_of(root, path)?.refusal(path))
    }

    fn hiding_of(&self, root: usize, path: &str) -> Option<&Hiding> {
        self.hidings.iter().find(|hiding| hiding.covers(root, path))
    }

    /// The real files at a path that are not hidden, the lowest first.
    fn files_at(&self, path: &str) -> Vec<Place> {
        let mut files = self.index.files_at(path);
        files.retain(|file| self.hiding_of(file.root, path).is_none());
        files
    }

    fn is_made_of_patches(&self, path: &str) -> bool {
        path.starts_with(TRANSLATIONS) && patch_path_of(path).is_some_and(|patch| !self.files_at(&patch).is_empty())
    }

    /// The real folder behind [`OUTSIDE`], and the rest of a path that leads into it.
    fn split_outside<'a>(&'a self, path: &'a str) -> Option<(&'a Path, &'a str)> {
        Some((self.outside.as_deref()?, path.strip_prefix(OUTSIDE)?))
    }

    /// The topmost real file at a path.
    fn real_file(&self, path: &str) -> Result<Option<RealFile>> {
        if let Some((folder, rest)) = self.split_outside(path) {
            let found = find_ignoring_case(folder, rest)?.filter(|real| !real.is_dir());
            return Ok(found.map(|path| RealFile { path, is_over_volumes: true }));
        }
        let files = self.files_at(path);
        let Some(topmost) = files.chunk_by(is_in_same_root).next_back() else { return Ok(None) };
        let file = one_of(topmost, path)?;
        Ok(Some(RealFile { path: file.real.clone(), is_over_volumes: file.root > 0 }))
    }

    /// The names of the real files in a folder, in lower case.
    fn real_file_names(&self, folder: &str) -> Result<Vec<String>> {
        let with_slash = format!("{folder}/");
        let Some((outside, rest)) = self.split_outside(&with_slash) else {
            let mut names = self.index.file_names(folder);
            if !self.hidings.is_empty() {
                names.retain(|name| !self.files_at(format!("{folder}/{name}").trim_start_matches('/')).is_empty());
            }
            return Ok(names);
        };
        let Some(real) = find_ignoring_case(outside, rest)? else { return Ok(Vec::new()) };
        Ok(entries(&real).iter().filter(|entry| entry.is_file()).map(|entry| lower_name(entry)).collect())
    }

    /// The topmost volume that has a file, unless it is hidden.
    fn volume_with(&self, path: &str) -> Option<VolumeRef> {
        self.any_volume_with(path).filter(|_| self.hiding_of(VOLUMES_ROOT, path).is_none())
    }

    fn any_volume_with(&self, path: &str) -> Option<VolumeRef> {
        let path = path.to_lowercase();
        self.volumes().into_iter().rfind(|volume| volume.exists(path.as_str().into()) == Ok(true))
    }

    /// Watches each real file at a path, and for one being saved there.
    fn watch(&self, path: &str) -> Result {
        let Some(watcher) = &self.watcher else { return Ok(()) };
        let Some((folder, rest)) = self.split_outside(path) else {
            watcher.watch_in(&self.index, path);
            return Ok(());
        };
        watcher.watch(&folder.join(rest));
        if let Some(real) = find_ignoring_case(folder, rest)? {
            watcher.watch(&real);
        }
        Ok(())
    }

    /// The error for a file that is missing, which offers the nearest name in its folder.
    fn no_such_file(&self, path: &str) -> Result<Error> {
        if let Some(refusal) = self.refusal_of(path) {
            return Ok(refusal);
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let neighbours = self.list(folder)?;
        let neighbours: Vec<&str> = neighbours.iter().filter_map(|file| file.rsplit('/').next()).collect();
        if let Some(rest) = path.strip_prefix(OUTSIDE) {
            return Ok(words::unknown(format_args!("there is no file {rest:?} beside the mission"), name, &neighbours));
        }
        let message = format!("there is no file {path:?}");
        // Files name a TOML file without its ending, so that is how it is offered.
        let Some(stem) = name.strip_suffix(".toml") else { return Ok(words::unknown(message, name, &neighbours)) };
        let stems: Vec<&str> = neighbours.iter().filter_map(|name| name.strip_suffix(".toml")).collect();
        Ok(words::unknown(message, stem, &stems))
    }
}

/// The path of the patches of a file, if it can have any.
fn patch_path_of(path: &str) -> Option<String> {
    let stem = path.strip_suffix(".toml").filter(|stem| !stem.starts_with(OUTSIDE))?;
    Some(format!("{stem}{PATCH}"))
}

fn is_in_same_root(one: &Place, other: &Place) -> bool {
    one.root == other.root
}

/// Of one root's files whose paths differ only in letter case, the one that is spelt as `path` is. There is at least one.
fn one_of<'a>(twins: &'a [Place], path: &str) -> Result<&'a Place> {
    let [first, second, ..] = twins else { return Ok(&twins[0]) };
    let name = path.rsplit('/').next().unwrap_or(path);
    for spelling in [path, name] {
        let mut matches = twins.iter().filter(|twin| twin.real.ends_with(spelling));
        if let (Some(only), None) = (matches.next(), matches.next()) {
            return Ok(only);
        }
    }
    let message = format!("{path:?} could be {} or {}", first.real.display(), second.real.display());
    Err(Error::new(message).help("rename one: letter case makes no difference to a file's name."))
}

fn leads_out(path: &str) -> Error {
    let error = Error::new(format_args!("the path {path:?} leads out of the game's files"));
    error.help("keep the file in the same mod, or beside the mission.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_tidied_to_plain_names_between_slashes() {
        assert_eq!(Tree::tidy(r".\one//two/../three\").unwrap(), "one/three");
    }

    #[test]
    fn a_path_may_not_climb_out_of_the_tree() {
        assert!(Tree::tidy("one/../../two").is_err());
    }
}
