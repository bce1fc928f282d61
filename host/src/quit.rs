//! Ctrl-C, SIGTERM, and on Windows a console that is closed. The first asks for a clean end, and the second does not wait for it.
//!
//! Work that does not heed the first within a second, such as loading or a plugin that hangs, is cut short. A recording
//! is whole all the same, as it is written out before each tick.

use signal_hook::{consts::TERM_SIGNALS, flag};
use std::{
    sync::{
        Arc, LazyLock, Once,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

/// One request often arrives twice, as `timeout` signals a process and then its group. So a signal only counts as a
/// second one after this long.
const SECOND_SIGNAL_DELAY: Duration = Duration::from_millis(250);
/// The game has this long to end by itself, not counting work that is done [`patiently`].
const GRACE: Duration = Duration::from_millis(750);
/// It has this long with that work counted.
const LONGEST_GRACE: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The exit status of a game that has been stopped before it could finish.
const ABORTED: i32 = 1;

static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How many calls of [`patiently`] are under way.
static PATIENT_CALLS: AtomicU32 = AtomicU32::new(0);

/// Starts to catch the signals, which until then end the game at once. A second call does nothing.
pub fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let next_signal_aborts = Arc::<AtomicBool>::default();
        for &signal in TERM_SIGNALS {
            // Without a handler, the signal still ends the game.
            let _ = flag::register_conditional_shutdown(signal, ABORTED, next_signal_aborts.clone());
            let _ = flag::register(signal, IS_ASKED.clone());
        }
        #[cfg(windows)]
        listen_for_closing_console();
        thread::spawn(move || end_when_asked(&next_signal_aborts));
    });
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn listen_for_closing_console() {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

    /// Windows calls it on a thread of its own. It returns whether it has dealt with the event.
    extern "system" fn handle(event: u32) -> i32 {
        if event == CTRL_C_EVENT {
            // It arrives as a signal.
            return 0;
        }
        IS_ASKED.store(true, Relaxed);
        if event != CTRL_BREAK_EVENT {
            // The console is closing, and Windows ends the game as soon as this returns.
            thread::sleep(LONGEST_GRACE);
        }
        1
    }
    // SAFETY: the handler lasts as long as the program, and may run on any thread.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

fn end_when_asked(next_signal_aborts: &AtomicBool) {
    while !is_asked() {
        thread::sleep(POLL_INTERVAL);
    }
    let mut waited = Duration::ZERO;
    let mut grace_used = Duration::ZERO;
    while grace_used < GRACE && waited < LONGEST_GRACE {
        thread::sleep(POLL_INTERVAL);
        waited += POLL_INTERVAL;
        if PATIENT_CALLS.load(Relaxed) == 0 {
            grace_used += POLL_INTERVAL;
        }
        next_signal_aborts.store(waited >= SECOND_SIGNAL_DELAY, Relaxed);
    }
    abort();
}

/// Does work that is worth a few seconds' wait after a signal, such as completing a file.
pub fn patiently<T>(work: impl FnOnce() -> T) -> T {
    PATIENT_CALLS.fetch_add(1, Relaxed);
    let result = work();
    PATIENT_CALLS.fetch_sub(1, Relaxed);
    result
}

/// Asks the game to end, as a signal would.
pub fn ask() {
    IS_ASKED.store(true, Relaxed);
}

/// Whether a signal has asked the game to end.
pub fn is_asked() -> bool {
    IS_ASKED.load(Relaxed)
}

/// Ends the process from any thread, and finishes nothing.
fn abort() -> ! {
    signal_hook::low_level::exit(ABORTED)
}

/// For as long as this is kept there is nothing to finish, so the first signal ends the game.
pub struct AbortOnSignal {
    _keep_alive: Sender<()>,
}

impl AbortOnSignal {
    pub fn begin() -> Self {
        let (keep_alive, dropped) = mpsc::channel();
        thread::spawn(move || {
            while dropped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if is_asked() {
                    abort();
                }
            }
        });
        Self { _keep_alive: keep_alive }
    }
}
