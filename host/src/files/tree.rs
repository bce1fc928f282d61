//! The virtual file tree. Its paths ignore letter case and take either slash.

use super::{Watched, read};
use sortie_sdk::{
    abi::host::files::VolumeRef,
    disk::{entries, find_ignoring_case, lower_name},
    prelude::*,
    words,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    rc::Rc,
};

/// The folder of the tree in which a mission given by its path, and the files beside it, appear.
pub const OUTSIDE: &str = "mission/";
/// The ending of a file that is merged over the TOML file of the same name.
pub const PATCH: &str = ".patch.toml";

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
    pub watched: Option<Rc<Watched>>,
}

impl Tree {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, ..Self::default() }
    }

    /// A path with `/` between its names, and no `.` or `..`.
    pub fn tidy(path: &str) -> Result<String> {
        let mut names = Vec::new();
        for name in path.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")) {
            // A name with a colon would be a drive on Windows.
            if (name == ".." && names.pop().is_none()) || (cfg!(windows) && name.contains(':')) {
                let error = Error::new(format_args!("the path {path:?} leads out of the game's files"));
                return Err(error.help("keep the file in the same mod, or beside the mission."));
            }
            names.extend((name != "..").then_some(name));
        }
        Ok(names.join("/"))
    }

    /// Each real file or folder at a path, the topmost first.
    fn real(&self, path: &str) -> Result<Vec<PathBuf>> {
        let found = match (path.strip_prefix(OUTSIDE), &self.outside) {
            (Some(rest), Some(folder)) => vec![find_ignoring_case(folder, rest)],
            _ => self.roots.iter().rev().map(|root| find_ignoring_case(root, path)).collect(),
        };
        found.into_iter().filter_map(Result::transpose).collect()
    }

    pub fn volumes(&self) -> Vec<VolumeRef> {
        self.volumes.as_ref().map(|find| find()).unwrap_or_default()
    }

    /// The topmost volume that has a file.
    fn volume_with(&self, path: &str) -> Option<VolumeRef> {
        self.volumes().into_iter().rfind(|volume| volume.exists(path.to_lowercase().as_str().into()) == Ok(true))
    }

    pub fn exists(&self, path: &str) -> Result<bool> {
        let path = Self::tidy(path)?;
        Ok(self.embedded.contains_key(&path.to_lowercase())
            || self.real(&path)?.iter().any(|real| !real.is_dir())
            || self.volume_with(&path).is_some())
    }

    /// The paths of the files in a folder, sorted and in lower case.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let folder = Self::tidy(folder)?.to_lowercase() + "/";
        let files = self.real(&folder)?.into_iter().flat_map(|real| entries(&real)).filter(|entry| entry.is_file());
        let names = files.map(|file| lower_name(&file)).filter(|name| !name.starts_with('.') && !name.ends_with(PATCH));
        let mounted =
            self.volumes().into_iter().flat_map(|volume| volume.list(folder.trim_end_matches('/').into())).flatten();
        let names = names.chain(mounted.map(Into::into));
        Ok(names.map(|name| format!("{folder}{name}")).collect::<BTreeSet<_>>().into_iter().collect())
    }

    /// A file, and then each patch that lies over it, the lowest first.
    pub fn layers(&self, path: &str, limit: u64) -> Result<Vec<(String, Vec<u8>)>> {
        let (mut layers, path) = (vec![self.read(path, limit)?], Self::tidy(path)?);
        let Some(stem) = path.strip_suffix(".toml").filter(|stem| !stem.starts_with(OUTSIDE)) else {
            return Ok(layers);
        };
        for root in self.roots.iter().rev() {
            self.watched.iter().for_each(|watched| watched.note(&root.join(format!("{stem}{PATCH}"))));
            if let Some(patch) = find_ignoring_case(root, &format!("{stem}{PATCH}"))? {
                self.watched.iter().for_each(|watched| watched.note(&patch));
                layers.insert(1, (patch.display().to_string(), read(&patch, limit)?));
            }
            if find_ignoring_case(root, &path)?.is_some() {
                break;
            }
        }
        Ok(layers)
    }

    /// A file's name as the player would know it, and its bytes.
    pub fn read(&self, path: &str, limit: u64) -> Result<(String, Vec<u8>)> {
        let path = Self::tidy(path)?;
        if let Some(text) = self.embedded.get(&path.to_lowercase()) {
            return Ok((path, text.clone().into_bytes()));
        }
        if let Some(watched) = &self.watched {
            let beside = path.strip_prefix(OUTSIDE).zip(self.outside.as_ref()).map(|(rest, folder)| folder.join(rest));
            let possible = self.roots.iter().map(|root| root.join(&path)).chain(beside);
            possible.chain(self.real(&path)?).for_each(|real| watched.note(&real));
        }
        let real = self.real(&path)?.into_iter().find(|real| !real.is_dir());
        let is_a_mods = real.as_ref().is_some_and(|real| !real.starts_with(&self.roots[0]));
        if let Some(volume) = (!is_a_mods).then(|| self.volume_with(&path)).flatten() {
            return Ok((path.clone(), volume.read(path.to_lowercase().as_str().into())?.into_vec()));
        }
        let Some(real) = real else {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
            let beside = self.list(folder)?;
            let beside: Vec<&str> = beside.iter().filter_map(|file| file.rsplit('/').next()).collect();
            let message = match path.strip_prefix(OUTSIDE) {
                Some(rest) => format!("there is no file {rest:?} beside the mission"),
                None => format!("there is no file {path:?}"),
            };
            return Err(words::unknown(message, name, &beside));
        };
        Ok((real.display().to_string(), read(&real, limit)?))
    }
}
