//! What a mission is doing right now, for the threads and the signal handler that watch it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

#[derive(Default)]
pub struct Activity {
    /// The number of the plugin whose code is running, which is its library's index plus one. It is 0 for the host.
    pub running: AtomicU32,
    pub tick: AtomicU32,
    /// How many times the host has got control back. It wraps round.
    heartbeats: AtomicU32,
    is_in_long_work: AtomicBool,
}

impl Activity {
    /// Says that the host has got control back.
    pub fn beat(&self) {
        self.heartbeats.store(self.heartbeats().wrapping_add(1), Relaxed);
    }

    /// Does work that takes as long as the files are many or the machine is slow: loading, or drawing a frame.
    pub fn long_work<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_in_long_work.store(true, Relaxed);
        let result = work();
        self.beat();
        self.is_in_long_work.store(false, Relaxed);
        result
    }

    pub fn is_in_long_work(&self) -> bool {
        self.is_in_long_work.load(Relaxed)
    }

    pub fn heartbeats(&self) -> u32 {
        self.heartbeats.load(Relaxed)
    }

    /// The index of the library whose code is running, unless the host's is.
    pub fn running_library(&self) -> Option<usize> {
        (self.running.load(Relaxed) as usize).checked_sub(1)
    }
}
