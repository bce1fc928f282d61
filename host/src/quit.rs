//! Ctrl-C and SIGTERM. The first asks for a clean end, and the second does not wait for it.

use signal_hook::{consts::TERM_SIGNALS, flag};
use std::{
    sync::{
        Arc, LazyLock, Once,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

/// One request often arrives twice, as `timeout` signals a process and then its group. So a signal only counts as a
/// second one after this long.
const SECOND_SIGNAL_DELAY: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The exit status of a game that has been stopped before it could finish.
const ABORTED: i32 = 1;

static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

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
        thread::spawn(move || {
            while !is_asked() {
                thread::sleep(POLL_INTERVAL);
            }
            thread::sleep(SECOND_SIGNAL_DELAY);
            next_signal_aborts.store(true, Relaxed);
        });
    });
}

/// Whether a signal has asked the game to end.
pub fn is_asked() -> bool {
    IS_ASKED.load(Relaxed)
}

/// Ends the process from any thread, and finishes nothing.
pub fn abort() -> ! {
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
