//! What is left behind when native code crashes: a report that names the plugin, the replay, and a mark against
//! the library for the next start to find.
//!
//! Invariant: the handler neither allocates nor waits, as the crash may have been inside the allocator.

// A signal handler, and asking the system whose code an address is in, are unsafe by nature.
#![allow(unsafe_code)]

use crate::{
    activity::Activity,
    mods::trust::{Trust, TrustRecord},
};
use crash_handler::{CrashContext, CrashEventResult, CrashHandler, make_crash_event};
use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak, atomic::Ordering::Relaxed},
    time::SystemTime,
};

/// A library that might crash.
#[derive(Clone)]
pub struct Suspect {
    name: String,
    library: PathBuf,
    /// The file that the system loaded, which may be a copy.
    loaded: PathBuf,
    marker: PathBuf,
}

impl Suspect {
    pub fn new(name: String, seal: &TrustRecord, loaded: &Path) -> Self {
        let loaded = std::path::absolute(loaded).unwrap_or_default();
        Self { name, library: seal.library.clone(), loaded, marker: seal.marker(Trust::Crashed) }
    }
}

struct Scene {
    /// The report's path, and that of the replay beside it.
    paths: Option<[PathBuf; 2]>,
    command: String,
    opening: Option<Suspect>,
    /// Each mission that is alive, with its libraries.
    missions: Vec<(Weak<Activity>, Vec<Suspect>)>,
    recording: Option<(Weak<Activity>, PathBuf)>,
}

static SCENE: Mutex<Scene> =
    Mutex::new(Scene { paths: None, command: String::new(), opening: None, missions: Vec::new(), recording: None });

fn scene() -> MutexGuard<'static, Scene> {
    SCENE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn prepare(home: &Path) {
    static ATTACHED: Once = Once::new();
    let (now, mut scene) = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(), scene());
    scene.paths =
        Some(["txt", "replay"].map(|ending| home.join(format!("crashes/{now}-{}.{ending}", std::process::id()))));
    scene.command = format!("{:?}", std::env::args_os().skip(1).collect::<Vec<_>>());
    ATTACHED.call_once(|| {
        // SAFETY: see the invariant. The process ends after it.
        let handler = CrashHandler::attach(unsafe { make_crash_event(handle) });
        std::mem::forget(handler.inspect_err(|cause| tracing::warn!("crashes will leave no report: {cause}")));
    });
}

/// Says which library's own start-up code is running, if any is.
pub fn opening(suspect: Option<Suspect>) {
    scene().opening = suspect;
}

pub fn watch(activity: &Arc<Activity>, suspects: Vec<Suspect>) {
    let missions = &mut scene().missions;
    missions.retain(|(activity, _)| activity.strong_count() > 0);
    missions.push((Arc::downgrade(activity), suspects));
}

pub fn recording(activity: &Arc<Activity>, path: &Path) {
    scene().recording = Some((Arc::downgrade(activity), path.into()));
}

/// Whether the instruction at fault is in a file. It may be on a thread of that plugin's own.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn is_in(crash: &CrashContext, file: &Path) -> bool {
    let address = std::ptr::without_provenance(crash.context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize);
    // SAFETY: `dladdr` takes any address, and when it succeeds the name is a C string that the loader keeps.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address, &raw mut found) != 0
            && std::ffi::CStr::from_ptr(found.dli_fname).to_bytes() == file.as_os_str().as_encoded_bytes()
    }
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn is_in(_: &CrashContext, _: &Path) -> bool {
    false
}

fn create(path: &Path) -> std::io::Result<File> {
    path.parent().map(fs::create_dir_all);
    File::create(path)
}

fn handle(crash: &CrashContext) -> CrashEventResult {
    let Ok(scene) = SCENE.try_lock() else { return CrashEventResult::Handled(false) };
    let Some([report, replay]) = &scene.paths else { return CrashEventResult::Handled(false) };
    let running = scene
        .missions
        .iter()
        .find_map(|(activity, all)| all.get((activity.upgrade()?.running.load(Relaxed) as usize).checked_sub(1)?));
    let at_fault = scene.missions.iter().flat_map(|(_, all)| all).find(|suspect| is_in(crash, &suspect.loaded));
    let culprit = scene.opening.as_ref().or(at_fault).or(running);
    let tick = scene
        .missions
        .iter()
        .rev()
        .find_map(|(activity, _)| activity.upgrade())
        .map(|activity| activity.tick.load(Relaxed));
    let write = || {
        let mut file = create(report)?;
        writeln!(file, "Sortie {} crashed, with the arguments {}", env!("CARGO_PKG_VERSION"), scene.command)?;
        #[cfg(target_os = "linux")]
        writeln!(file, "signal: {}", crash.siginfo.ssi_signo)?;
        tick.map(|tick| writeln!(file, "tick: {tick}")).transpose()?;
        match culprit {
            Some(culprit) => {
                writeln!(file, "plugin: {}\nlibrary: {}", culprit.name, culprit.library.display())?;
                write!(create(&culprit.marker)?, "{}", report.display())?;
            }
            None => writeln!(file, "No plugin was running.")?,
        }
        if let Some((activity, path)) =
            scene.recording.as_ref().and_then(|(activity, path)| Some((activity.upgrade()?, path)))
        {
            // The last line makes it play as far as the crash.
            let mut copy = create(replay)?;
            std::io::copy(&mut File::open(path)?, &mut copy)?;
            writeln!(copy, "{{\"tick\":{},\"crashed\":true}}", activity.tick.load(Relaxed))?;
            writeln!(file, "replay: {}", replay.display())?;
        }
        std::io::Result::Ok(())
    };
    let _ = write();
    let (words, name) = culprit.map_or(("", ""), |culprit| (" in the plugin ", &culprit.name));
    let _ = writeln!(std::io::stderr(), "error: Sortie crashed{words}{name}\nhelp: the report is {}", report.display());
    CrashEventResult::Handled(true)
}
