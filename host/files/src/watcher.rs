//! Notices when a file that a mission has read is saved, for `--dev`.
//!
//! It polls the files rather than listening for the system's events, so an editor's way of saving makes no difference.

use crate::{Stamp, stamp};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const POLL_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Watcher {
    /// Each file's stamp at the last poll, or none if it did not exist.
    stamps: RefCell<BTreeMap<PathBuf, Option<Stamp>>>,
    /// The files that have changed, and are perhaps still being written.
    changed: RefCell<Vec<PathBuf>>,
    last_poll: Cell<Option<Instant>>,
}

impl Watcher {
    /// Starts to watch a file, which need not exist yet. Shaders are left out, as the renderer reloads those itself.
    pub fn watch(&self, path: &Path) {
        if path.extension().is_some_and(|ending| ending == "glsl") {
            return;
        }
        self.stamps.borrow_mut().entry(path.into()).or_insert_with(|| stamp(path));
    }

    /// The files that have changed, once a whole poll has found no further change.
    pub fn take_saved(&self) -> Vec<PathBuf> {
        if self.last_poll.get().is_some_and(|last_poll| last_poll.elapsed() < POLL_INTERVAL) {
            return Vec::new();
        }
        self.last_poll.set(Some(Instant::now()));
        let mut changed = self.changed.borrow_mut();
        let mut is_quiet = true;
        for (path, known) in self.stamps.borrow_mut().iter_mut() {
            let now = stamp(path);
            if now != *known {
                *known = now;
                changed.retain(|other| other != path);
                changed.push(path.clone());
                is_quiet = false;
            }
        }
        if is_quiet { std::mem::take(&mut changed) } else { Vec::new() }
    }
}
