//! The code that runs after a crash.
//!
//! Invariant: it neither allocates, frees nor waits for a lock. The crash may have been inside the allocator, or on
//! a thread that holds any lock.

// A signal handler is unsafe by nature.
#![allow(unsafe_code)]

use super::{Destination, EVIDENCE, Evidence, Suspect, system};
use crate::activity::Activity;
use crash_handler::{CrashContext, CrashEventResult, CrashHandler, make_crash_event};
use std::{
    fs::File,
    io::{self, Read, Write},
    mem::ManuallyDrop,
    sync::{Arc, Once, Weak, atomic::Ordering::Relaxed},
};

/// A recording is copied so many bytes at a time, as a handler's stack is small.
const COPY_BUFFER_LENGTH: usize = 1024;

/// What the system says of a crash, as far as it says anything.
#[derive(Default)]
struct Fault {
    /// The signal, or on Windows the exception's code.
    signal: Option<u32>,
    /// The address of the instruction. It may be on a thread of a plugin's own.
    address: Option<usize>,
}

impl Fault {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    fn of(crash: &CrashContext) -> Self {
        let address = crash.context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize;
        Self { signal: Some(crash.siginfo.ssi_signo), address: Some(address) }
    }

    #[cfg(all(target_os = "linux", not(target_arch = "x86_64")))]
    fn of(crash: &CrashContext) -> Self {
        Self { signal: Some(crash.siginfo.ssi_signo), address: None }
    }

    #[cfg(windows)]
    fn of(crash: &CrashContext) -> Self {
        // SAFETY: Windows keeps these records for as long as the handler runs.
        let address = unsafe { (*(*crash.exception_pointers).ExceptionRecord).ExceptionAddress };
        Self { signal: Some(crash.exception_code as u32), address: Some(address.addr()) }
    }

    #[cfg(not(any(target_os = "linux", windows)))]
    fn of(_: &CrashContext) -> Self {
        Self::default()
    }
}

/// The crate `crash-handler` ends the process with this, which MinGW's C library lacks.
#[cfg(all(windows, target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn _invoke_watson() -> ! {
    std::process::abort()
}

/// Has the system call the handler, for as long as the program runs.
pub fn attach() {
    static ATTACHED: Once = Once::new();
    ATTACHED.call_once(|| {
        #[cfg(windows)]
        system::keep_stack_for_handler();
        // SAFETY: see the invariant. The process ends after the handler.
        match CrashHandler::attach(unsafe { make_crash_event(handle) }) {
            Ok(handler) => std::mem::forget(handler),
            Err(cause) => tracing::warn!("crashes will leave no report: {cause}"),
        }
    });
}

fn handle(crash: &CrashContext) -> CrashEventResult {
    let Ok(evidence) = EVIDENCE.try_lock() else { return CrashEventResult::Handled(false) };
    let Some(destination) = &evidence.destination else { return CrashEventResult::Handled(false) };
    report(&evidence, destination, &Fault::of(crash), &mut system::unlocked_stderr());
    CrashEventResult::Handled(true)
}

/// Writes the files, and then tells the player. There is nobody to tell if either fails.
fn report(evidence: &Evidence, destination: &Destination, fault: &Fault, stderr: &mut File) {
    let culprit = culprit(evidence, fault);
    let _ = write_files(evidence, destination, fault, culprit);
    let _ = match culprit {
        Some(culprit) => writeln!(stderr, "error: Sortie crashed in the plugin {}", culprit.name),
        None => writeln!(stderr, "error: Sortie crashed"),
    };
    let _ = writeln!(stderr, "help: the report is {}", destination.report);
    #[cfg(windows)]
    if !crate::terminal::has_stderr() {
        let (blame, name) = culprit.map_or(("", ""), |culprit| (" in the plugin ", &culprit.name));
        system::show_box(&["Sortie crashed", blame, name, ".\n\nThe report is ", &destination.report.text]);
    }
}

/// A mission's activity, if it is alive. It is never let go of, as that could free it.
fn hold(activity: &Weak<Activity>) -> Option<ManuallyDrop<Arc<Activity>>> {
    activity.upgrade().map(ManuallyDrop::new)
}

/// The library that is being opened, or else the one whose code is at fault, or else the one that the host has called.
fn culprit<'a>(evidence: &'a Evidence, fault: &Fault) -> Option<&'a Suspect> {
    if let Some(opening) = &evidence.opening {
        return Some(opening);
    }
    if let Some(address) = fault.address {
        let mut suspects = evidence.missions.iter().flat_map(|mission| &mission.suspects);
        if let Some(at_fault) = suspects.find(|suspect| suspect.addresses.contains(&address)) {
            return Some(at_fault);
        }
    }
    evidence.missions.iter().find_map(|mission| mission.suspects.get(hold(&mission.activity)?.running_library()?))
}

fn write_files(
    evidence: &Evidence,
    destination: &Destination,
    fault: &Fault,
    culprit: Option<&Suspect>,
) -> io::Result<()> {
    let mut report = destination.report.create()?;
    writeln!(report, "{}", destination.heading)?;
    match fault.signal {
        Some(code) if cfg!(windows) => writeln!(report, "exception: {code:#x}")?,
        Some(signal) => writeln!(report, "signal: {signal}")?,
        None => {}
    }
    if let Some(newest) = evidence.missions.iter().rev().find_map(|mission| hold(&mission.activity)) {
        writeln!(report, "tick: {}", newest.tick.load(Relaxed))?;
    }
    match culprit {
        Some(culprit) => {
            writeln!(report, "plugin: {}", culprit.name)?;
            writeln!(report, "library: {}", culprit.library)?;
            write!(culprit.marker.create()?, "{}", destination.report)?;
        }
        None => writeln!(report, "No plugin was running.")?,
    }
    if let Some(recording) = &evidence.recording
        && let Some(activity) = hold(&recording.activity)
    {
        let mut replay = destination.replay.create()?;
        copy(&mut recording.path.open()?, &mut replay)?;
        // This last line makes it play as far as the crash.
        writeln!(replay, "{{\"tick\":{},\"crashed\":true}}", activity.tick.load(Relaxed))?;
        writeln!(report, "replay: {}", destination.replay)?;
    }
    Ok(())
}

fn copy(from: &mut File, to: &mut File) -> io::Result<()> {
    let mut buffer = [0; COPY_BUFFER_LENGTH];
    loop {
        match from.read(&mut buffer)? {
            0 => return Ok(()),
            length => to.write_all(&buffer[..length])?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        crash::{OpenRecording, WatchedMission, system::ReadyPath},
        mods::trust::{Trust, TrustRecord},
    };
    use std::{
        alloc::{GlobalAlloc, Layout, System},
        cell::Cell,
        fs,
        sync::mpsc,
        thread,
        time::Duration,
    };

    thread_local! {
        /// How many times this thread has allocated or freed.
        static ALLOCATOR_CALLS: Cell<u32> = const { Cell::new(0) };
    }

    struct CountingAllocator;

    // SAFETY: it passes each call on to the system's allocator.
    unsafe impl GlobalAlloc for CountingAllocator {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            ALLOCATOR_CALLS.set(ALLOCATOR_CALLS.get() + 1);
            // SAFETY: the caller's promises are the same.
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
            ALLOCATOR_CALLS.set(ALLOCATOR_CALLS.get() + 1);
            // SAFETY: the caller's promises are the same.
            unsafe { System.dealloc(pointer, layout) }
        }
    }

    #[global_allocator]
    static ALLOCATOR: CountingAllocator = CountingAllocator;

    #[test]
    fn a_whole_report_is_written_with_no_allocation_while_another_thread_holds_stderr() {
        let folder = tempfile::tempdir().unwrap();
        // The standard library allocates to open a path as long as this.
        let home = folder.path().join("long/".repeat(100));
        fs::create_dir_all(&home).unwrap();
        let recording = home.join("flight.replay");
        fs::write(&recording, "line\n".repeat(1000)).unwrap();
        let record = TrustRecord::shipped(&home, "faulty.so".as_ref());
        let innocent = Suspect::new("innocent".into(), &TrustRecord::shipped(&home, "other.so".as_ref()), &home);
        let faulty = Suspect { addresses: 100..200, ..Suspect::new("faulty".into(), &record, &home) };
        let activity = Arc::<Activity>::default();
        activity.tick.store(77, Relaxed);
        activity.running.store(1, Relaxed);
        let evidence = Evidence {
            destination: None,
            opening: None,
            missions: vec![WatchedMission { activity: Arc::downgrade(&activity), suspects: vec![innocent, faulty] }],
            recording: Some(OpenRecording { activity: Arc::downgrade(&activity), path: ReadyPath::new(&recording) }),
        };
        let destination = Destination::new(&home);
        let replay = destination.replay.to_string();

        let stderr_lock = io::stderr().lock();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let before = ALLOCATOR_CALLS.get();
            let fault = Fault { signal: Some(11), address: Some(150) };
            report(&evidence, &destination, &fault, &mut system::unlocked_stderr());
            sender.send(ALLOCATOR_CALLS.get() - before).unwrap();
        });
        let allocator_calls = receiver.recv_timeout(Duration::from_secs(30));
        drop(stderr_lock);

        assert_eq!(allocator_calls, Ok(0));
        assert_eq!(record.trust(), Trust::Crashed);
        assert!(fs::read_to_string(record.crash_report()).unwrap().contains("tick: 77\nplugin: faulty\n"));
        assert_eq!(fs::read_to_string(replay).unwrap(), "line\n".repeat(1000) + "{\"tick\":77,\"crashed\":true}\n");
    }
}
