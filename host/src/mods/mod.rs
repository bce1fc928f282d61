//! Finds the player's mods, decides which load, and puts them in order. The rules: `docs/mods.md`.
//!
//! Invariant: nothing here opens a library, as that would run it.

pub mod archive;
pub mod layout;
pub mod manifest;
pub mod trust;
pub mod warnings;

use crate::startup::StartupOptions;
use archive::Archive;
use manifest::{Manifest, Want, is_same};
use sortie_files::{entries, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    fs,
    path::{Path, PathBuf},
};
use trust::{Trust, TrustRecord};

#[derive(Clone)]
pub enum State {
    Loaded,
    /// The player has turned it off.
    Off,
    /// One of its libraries may not be opened.
    Held(Trust),
    Broken(Error),
}

#[derive(Clone)]
pub struct Mod {
    pub manifest: Manifest,
    /// Its folder or zip, as the player knows it.
    pub source: PathBuf,
    /// Where its files are.
    pub folder: PathBuf,
    /// Its libraries for this platform.
    pub libraries: Vec<TrustRecord>,
    pub state: State,
    /// The player has named it on the command line.
    pub is_given: bool,
}

#[derive(Clone, Default)]
pub struct ModLists {
    pub order: Vec<String>,
    pub off: Vec<String>,
}

/// The folder of the cache that stands for a zip as it is now.
fn cache_of(home: &Path, zip: &Path) -> PathBuf {
    let stamp = format!("{:?}", (std::path::absolute(zip).ok(), sortie_files::stamp(zip)));
    home.join(format!("cache/mods/{:016x}", xxhash_rust::xxh3::xxh3_64(stamp.as_bytes())))
}

/// A new hidden folder, which is deleted unless it is renamed first.
pub fn staging(beside: &Path) -> Result<tempfile::TempDir> {
    fs::create_dir_all(beside).and_then(|()| tempfile::tempdir_in(beside)).map_err(cannot("write", beside))
}

impl Mod {
    /// Reads a folder or a zip. One that cannot be read is a broken mod.
    pub fn read(home: &Path, source: &Path, is_given: bool) -> Self {
        let whole = source.canonicalize().unwrap_or_else(|_| source.into());
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let (source, folder) = (source.to_owned(), source.to_owned());
        let mut found = Self {
            manifest: Manifest::blank(&name),
            source,
            folder,
            libraries: Vec::new(),
            state: State::Loaded,
            is_given,
        };
        found.state = found.open(home).map_or_else(State::Broken, |()| State::Loaded);
        found
    }

    fn open(&mut self, home: &Path) -> Result {
        if archive::is_zip(&self.source) {
            let mut archive = Archive::open(&self.source)?;
            (self.folder, self.manifest.id) = (cache_of(home, &self.source), archive.name.clone());
            if !self.folder.exists() {
                let staged = staging(&home.join("cache/mods"))?;
                archive.unpack(staged.path())?;
                // Another run of the game may have got there first.
                let _ = fs::rename(staged.path(), &self.folder);
            }
        }
        self.manifest = Manifest::read(&self.folder, &self.manifest.id)?;
        let (all, here) = (layout::libraries(&self.folder, self.is_given), layout::own_platform());
        self.libraries =
            all.iter().filter(|(platform, _)| *platform == here).map(|(_, path)| TrustRecord::of(home, path)).collect();
        let others: std::collections::BTreeSet<&str> = all.iter().map(|(platform, _)| &**platform).collect();
        match () {
            () if !self.libraries.is_empty() => Ok(()),
            () if others.is_empty() && layout::crate_name(&self.folder).is_some() => {
                Err(Error::new("its library has not been built")
                    .help(format_args!("run `cargo build --release` in {}.", self.folder.display())))
            }
            () if others.is_empty() => Ok(()),
            () => Err(Error::new(format_args!(
                "it has no library for this platform, {here}, only for {}",
                Vec::from_iter(others).join(" and ")
            ))
            .help("ask its author for a build.")),
        }
    }

    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.state, State::Loaded)
    }

    /// The folders that it lays over the game's files.
    pub fn roots(&self) -> [PathBuf; 2] {
        [self.folder.clone(), sortie_files::within(&self.folder, "data")]
    }

    /// A word for its state, and why it is so.
    pub fn status(&self) -> (&'static str, Error) {
        let why = |cause: &str| Error::new(cause);
        match &self.state {
            State::Loaded => ("loaded", why(&self.manifest.description)),
            State::Off => ("disabled", why("it is listed in mods_off")),
            State::Held(Trust::Refused) => ("disabled", why("you chose not to run its library")),
            State::Held(Trust::Crashed) => ("disabled", why("its library crashed the game")),
            State::Held(_) => {
                ("unapproved", why("its library is not approved, which the menu or `sortie mod install` does"))
            }
            State::Broken(error) => ("failed", error.clone()),
        }
    }

    pub fn explanation(&self) -> Error {
        self.status().1
    }

    fn meets(&self, want: &Want) -> bool {
        self.is_loaded() && want.is_met_by(self.id(), &self.manifest.version)
    }

    /// What stops it from loading after these, if anything does.
    fn obstacle(&self, before: &[Mod], others: &[Mod]) -> Option<Error> {
        let game = env!("CARGO_PKG_VERSION").parse().ok()?;
        let is_met = |need: &&Want| need.is_met_by_game(&game) || before.iter().any(|found| found.meets(need));
        if let Some(need) = self.manifest.needs.iter().find(|need| !is_met(need)) {
            let there = before.iter().chain(others).find(|found| is_same(found.id(), &need.id));
            let (cause, help) = match there.map(|found| &found.manifest.version) {
                _ if is_same(&need.id, "sortie") => (format!("and this is {game}"), "update Sortie."),
                None => ("which is not installed".into(), "install that mod."),
                Some(version) if !need.is_met_by(&need.id, version) => {
                    (format!("and {version} is installed"), "update one of the two.")
                }
                Some(_) => {
                    ("which is not loaded".into(), "`sortie mod list` says why. Two mods cannot need each other.")
                }
            };
            return Some(Error::new(format_args!("it needs {need}, {cause}")).help(help));
        }
        let objects =
            |one: &Mod, other: &Mod| one.is_loaded() && one.manifest.conflicts.iter().any(|want| other.meets(want));
        let rival = before.iter().find(|other| objects(self, other) || objects(other, self))?;
        Some(Error::new(format_args!("it conflicts with the mod {:?}", rival.id())).help("turn one of the two off."))
    }
}

/// What is in the player's `mods/`, as it is before anything is decided.
pub fn installed(home: &Path) -> Vec<Mod> {
    let is_shown = |entry: &PathBuf| !entry.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    let sources = entries(&home.join("mods")).into_iter().filter(is_shown);
    sources
        .filter(|entry| entry.is_dir() || archive::is_zip(entry))
        .map(|source| Mod::read(home, &source, false))
        .collect()
}

/// Every mod. Those that load come in order: by their needs, then the player's `mods` list, then id. Given ones go
/// last, and replace any of their id. With no `lists` it is not known which are off, so only given ones load.
pub fn find(home: &Path, early: &StartupOptions, lists: Option<ModLists>) -> Vec<Mod> {
    let (ModLists { order: listed, off }, mut waiting) =
        lists.map(|lists| (lists, installed(home))).unwrap_or_default();
    let place = |id: &str| listed.iter().position(|listed| is_same(listed, id)).unwrap_or(usize::MAX);
    waiting.sort_by_cached_key(|found| {
        (place(found.id()), found.id().to_lowercase(), std::cmp::Reverse(found.manifest.version.clone()))
    });
    for source in &early.mods {
        let given = Mod::read(home, source, true);
        given.libraries.iter().for_each(|seal| seal.allow(true).unwrap_or_else(|cause| tracing::warn!("{cause}")));
        waiting.retain(|other| !is_same(other.id(), given.id()));
        waiting.push(given);
    }
    for index in 0..waiting.len() {
        let (found, standing) = (&waiting[index], waiting[index].libraries.iter().map(TrustRecord::trust).max());
        let twin = waiting[..index]
            .iter()
            .find(|other| is_same(other.id(), found.id()) && !matches!(other.state, State::Broken(_)));
        waiting[index].state = match (standing, twin) {
            _ if !found.is_given && off.iter().any(|id| is_same(id, found.id())) => State::Off,
            _ if found.is_given || !found.is_loaded() => continue,
            (_, Some(twin)) => State::Broken(
                Error::new(format_args!("{} has the same id", twin.source.display())).help("remove one of the two."),
            ),
            (Some(Trust::Crashed), _) if !early.is_menu() => {
                let is_known = |seal: &TrustRecord| seal.marker(Trust::Approved).exists();
                if found.libraries.iter().all(is_known) { continue } else { State::Held(Trust::Unknown) }
            }
            (Some(standing), _) if standing != Trust::Approved => State::Held(standing),
            _ => continue,
        };
    }

    let mut mods: Vec<Mod> = Vec::new();
    while let Some(ready) = waiting.iter().position(|found| found.is_loaded() && found.obstacle(&mods, &[]).is_none()) {
        mods.push(waiting.remove(ready));
    }
    let stuck = |found: &Mod| match found.obstacle(&mods, &waiting).filter(|_| found.is_loaded()) {
        Some(obstacle) => Mod { state: State::Broken(obstacle), ..found.clone() },
        None => found.clone(),
    };
    let left_out: Vec<Mod> = waiting.iter().map(stuck).collect();
    mods.extend(left_out);
    forget_old_zips(home, &mods);
    mods
}

/// Deletes what was unpacked over a day ago and is not in use now.
fn forget_old_zips(home: &Path, mods: &[Mod]) {
    let is_old = |folder: &Path| {
        sortie_files::stamp(folder)
            .and_then(|stamp| stamp.modified.elapsed().ok())
            .is_some_and(|age| age.as_secs() > 86_400)
    };
    for folder in entries(&home.join("cache/mods")) {
        if is_old(&folder) && mods.iter().all(|found| found.folder != folder) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
