//! The virtual file tree: the game's `data/`, with each mod's files laid over it.
//! Its paths ignore letter case and take either slash.

use crate::{Watcher, text};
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

#[derive(Clone, Default)]
pub struct Tree {
    /// Folders laid over each other, the lowest first.
    roots: Vec<PathBuf>,
    /// Finds the plugins' volumes, which lie just over the lowest folder.
    pub volumes: Option<Rc<dyn Fn() -> Vec<VolumeRef>>>,
    /// The real folder behind [`OUTSIDE`].
    pub outside: Option<PathBuf>,
    /// Files that are kept in memory, such as a replay's own mission. They lie over everything.
    pub embedded: BTreeMap<String, String>,
    /// It is told of each file that is read, and of each that would have been.
    pub watcher: Option<Rc<Watcher>>,
}

impl Tree {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, ..Self::default() }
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
            || self.volume_with(&path).is_some())
    }

    /// The paths of the files in a folder, sorted and in lower case.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let folder = Self::tidy(folder)?.to_lowercase();
        let mut paths = BTreeSet::new();
        for real_folder in self.real_paths(&format!("{folder}/"))? {
            for entry in entries(&real_folder) {
                let name = lower_name(&entry);
                if entry.is_file() && !name.starts_with('.') && !name.ends_with(PATCH) {
                    paths.insert(format!("{folder}/{name}"));
                }
            }
        }
        for volume in self.volumes() {
            for name in volume.list(folder.as_str().into()).unwrap_or_default() {
                paths.insert(format!("{folder}/{name}"));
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
        self.watch_every_place_of(&path)?;
        let real = self.real_file(&path)?;
        let is_from_mod = real.as_ref().is_some_and(|real| !real.starts_with(&self.roots[0]));
        if !is_from_mod && let Some(volume) = self.volume_with(&path) {
            let bytes = volume.read(path.to_lowercase().as_str().into())?;
            return Ok(TreeFile { name: path, bytes: bytes.into_vec() });
        }
        match real {
            Some(real) => TreeFile::read(&real, limit),
            None => Err(self.no_such_file(&path)?),
        }
    }

    /// A file, and then each patch that lies over it, the lowest first.
    pub fn layers(&self, path: &str, limit: u64) -> Result<Vec<TreeFile>> {
        let mut layers = vec![self.read(path, limit)?];
        let path = Self::tidy(path)?;
        let patch_path = match path.strip_suffix(".toml") {
            Some(stem) if !stem.starts_with(OUTSIDE) => format!("{stem}{PATCH}"),
            _ => return Ok(layers),
        };
        for root in self.roots.iter().rev() {
            self.watch(&root.join(&patch_path));
            if let Some(patch) = find_ignoring_case(root, &patch_path)? {
                self.watch(&patch);
                layers.insert(1, TreeFile::read(&patch, limit)?);
            }
            // Patches that lie below the file are for the file that it hides.
            if find_ignoring_case(root, &path)?.is_some() {
                break;
            }
        }
        Ok(layers)
    }

    /// Each real file or folder at a path, the topmost first.
    fn real_paths(&self, path: &str) -> Result<Vec<PathBuf>> {
        if let Some(rest) = path.strip_prefix(OUTSIDE)
            && let Some(folder) = &self.outside
        {
            return Ok(Vec::from_iter(find_ignoring_case(folder, rest)?));
        }
        let mut found = Vec::new();
        for root in self.roots.iter().rev() {
            if let Some(real) = find_ignoring_case(root, path)? {
                found.push(real);
            }
        }
        Ok(found)
    }

    /// The topmost real file at a path.
    fn real_file(&self, path: &str) -> Result<Option<PathBuf>> {
        Ok(self.real_paths(path)?.into_iter().find(|real| !real.is_dir()))
    }

    /// The topmost volume that has a file.
    fn volume_with(&self, path: &str) -> Option<VolumeRef> {
        let path = path.to_lowercase();
        self.volumes().into_iter().rfind(|volume| volume.exists(path.as_str().into()) == Ok(true))
    }

    fn watch(&self, real: &Path) {
        if let Some(watcher) = &self.watcher {
            watcher.watch(real);
        }
    }

    /// Watches each real file at a path, and each place where one could be saved.
    fn watch_every_place_of(&self, path: &str) -> Result {
        let Some(watcher) = &self.watcher else { return Ok(()) };
        for root in &self.roots {
            watcher.watch(&root.join(path));
        }
        if let Some(rest) = path.strip_prefix(OUTSIDE)
            && let Some(folder) = &self.outside
        {
            watcher.watch(&folder.join(rest));
        }
        for real in self.real_paths(path)? {
            watcher.watch(&real);
        }
        Ok(())
    }

    /// The error for a file that is missing, which offers the nearest name in its folder.
    fn no_such_file(&self, path: &str) -> Result<Error> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let neighbours = self.list(folder)?;
        let neighbours: Vec<&str> = neighbours.iter().filter_map(|file| file.rsplit('/').next()).collect();
        let message = match path.strip_prefix(OUTSIDE) {
            Some(rest) => format!("there is no file {rest:?} beside the mission"),
            None => format!("there is no file {path:?}"),
        };
        Ok(words::unknown(message, name, &neighbours))
    }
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
