//! Notices when a file that a mission has read is saved, for `--dev`.
//!
//! It polls the files rather than listening for the system's events, so an editor's way of saving makes no difference.

use crate::{Index, Stamp, stamp};
use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant},
};

const POLL_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Watcher {
    /// Each file's stamp at the last poll, or none if it did not exist.
    stamps: RefCell<BTreeMap<PathBuf, Option<Stamp>>>,
    /// The paths of the tree at which a file may yet be saved, in any of its roots.
    tree_paths: RefCell<BTreeSet<String>>,
    /// The index of the tree that was last read.
    index: RefCell<Rc<Index>>,
    /// The files that have changed, and are perhaps still being written.
    changed: RefCell<Vec<PathBuf>>,
    last_poll: Cell<Option<Instant>>,
}

impl Watcher {
    /// Starts to watch a file, which need not exist yet. Shaders are left out, as the renderer reloads those itself.
    pub fn watch(&self, path: &Path) {
        if !is_shader(path) {
            self.stamps.borrow_mut().entry(path.into()).or_insert_with(|| stamp(path));
        }
    }

    /// Starts to watch each file at a path of the tree, and for any new one there.
    pub(crate) fn watch_in(&self, index: &Rc<Index>, path: &str) {
        self.index.replace(index.clone());
        if is_shader(Path::new(path)) {
            return;
        }
        self.tree_paths.borrow_mut().insert(path.into());
        for file in index.files_at(path) {
            self.watch(&file.real);
        }
    }

    /// Adds the files that have appeared in the tree, as ones that did not exist at the last poll.
    fn find_new_files(&self) {
        let index = self.index.borrow();
        index.refresh();
        for path in &*self.tree_paths.borrow() {
            for file in index.files_at(path) {
                self.stamps.borrow_mut().entry(file.real).or_insert(None);
            }
        }
    }

    /// The files that have changed, once a whole poll has found no further change.
    pub fn take_saved(&self) -> Vec<PathBuf> {
        if self.last_poll.get().is_some_and(|last_poll| last_poll.elapsed() < POLL_INTERVAL) {
            return Vec::new();
        }
        self.last_poll.set(Some(Instant::now()));
        self.find_new_files();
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

fn is_shader(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "glsl")
}
