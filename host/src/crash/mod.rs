//! What is left behind when native code crashes: a report that names the plugin, the replay, and a mark against
//! the library for the next start to find.
//!
//! This file gets ready all that a report needs while the game runs, so that `handler.rs` has only to write it.

mod addresses;
mod handler;
mod system;

use crate::{activity::Activity, mods::trust::TrustRecord};
use addresses::LoadedLibraries;
use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::SystemTime,
};
use system::ReadyPath;

/// A library that might crash.
#[derive(Clone)]
pub struct Suspect {
    /// What the report calls it.
    name: String,
    /// Its path, as the player knows it.
    library: String,
    /// The file that the system loaded, which may be a copy.
    loaded: PathBuf,
    /// The addresses that the system loaded it at, once those are known.
    addresses: Range<usize>,
    /// The file that marks it as having crashed.
    marker: ReadyPath,
}

impl Suspect {
    pub fn new(name: String, record: &TrustRecord, loaded: &Path) -> Self {
        Self {
            name,
            library: record.library.display().to_string(),
            loaded: sortie_files::system_path(loaded),
            addresses: 0..0,
            marker: ReadyPath::new(&record.crash_marker()),
        }
    }
}

/// The files that a crash leaves, and the first line of the report.
struct Destination {
    report: ReadyPath,
    replay: ReadyPath,
    heading: String,
}

impl Destination {
    fn new(home: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let stem = sortie_files::within(home, "crashes").join(format!("{now}-{}", std::process::id()));
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        Self {
            report: ReadyPath::new(&stem.with_extension("txt")),
            replay: ReadyPath::new(&stem.with_extension("replay")),
            heading: format!("Sortie {} crashed, with the arguments {arguments:?}", env!("CARGO_PKG_VERSION")),
        }
    }
}

struct WatchedMission {
    activity: Weak<Activity>,
    /// One for each library.
    suspects: Vec<Suspect>,
}

/// A recording that is being written.
struct OpenRecording {
    activity: Weak<Activity>,
    path: ReadyPath,
}

/// All that the handler knows.
struct Evidence {
    destination: Option<Destination>,
    /// The library whose own start-up code is running.
    opening: Option<Suspect>,
    /// The oldest first. Some may have been dropped.
    missions: Vec<WatchedMission>,
    recording: Option<OpenRecording>,
}

static EVIDENCE: Mutex<Evidence> =
    Mutex::new(Evidence { destination: None, opening: None, missions: Vec::new(), recording: None });

fn evidence() -> MutexGuard<'static, Evidence> {
    EVIDENCE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, a crash leaves a report in this folder of the player's.
pub fn prepare(home: &Path) {
    let destination = Destination::new(home);
    evidence().destination = Some(destination);
    handler::attach();
}

/// Says which library's own start-up code is running, if any is.
pub fn opening(suspect: Option<Suspect>) {
    evidence().opening = suspect;
}

/// Says that a mission has started, with a suspect for each library. They have all been opened.
pub fn watch(activity: &Arc<Activity>, mut suspects: Vec<Suspect>) {
    let loaded = LoadedLibraries::find();
    for suspect in &mut suspects {
        suspect.addresses = loaded.addresses(&suspect.loaded).unwrap_or_default();
    }
    let missions = &mut evidence().missions;
    missions.retain(|mission| mission.activity.strong_count() > 0);
    missions.push(WatchedMission { activity: Arc::downgrade(activity), suspects });
}

/// Says that a mission is being recorded to a file.
pub fn recording(activity: &Arc<Activity>, path: &Path) {
    let recording = OpenRecording { activity: Arc::downgrade(activity), path: ReadyPath::new(path) };
    evidence().recording = Some(recording);
}
