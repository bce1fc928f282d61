//! The files of lines in `radio/`, each read once.

use crate::keys::LinesFile;
use sortie_sdk::prelude::*;
use std::{cell::RefCell, collections::HashMap, rc::Rc};

pub struct Library {
    host: Host,
    /// The files that the simulation has read.
    files: RefCell<HashMap<String, Rc<LinesFile>>>,
    /// The speakers' names that have been asked for, by file. Drawing fills this in, so it is kept apart from `files`:
    /// the simulation must read each file for itself, or a recording would not note it.
    titles: RefCell<HashMap<String, Option<String>>>,
}

impl Library {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, files: RefCell::default(), titles: RefCell::default() }
    }

    fn read(&self, name: &str) -> Result<LinesFile> {
        self.host.document(&format!("radio/{name}.toml"), "radio")
    }

    /// The file `radio/NAME.toml`. It is for the simulation.
    pub fn file(&self, name: &str) -> Result<Rc<LinesFile>> {
        if let Some(file) = self.files.borrow().get(name) {
            return Ok(file.clone());
        }
        let file = Rc::new(self.read(name)?);
        self.files.borrow_mut().insert(name.into(), file.clone());
        Ok(file)
    }

    /// What the speaker of a file is called, if the file can be read.
    pub fn title(&self, name: &str) -> Option<String> {
        if let Some(title) = self.titles.borrow().get(name) {
            return title.clone();
        }
        let title = self.read(name).ok().map(|file| file.speaker);
        self.titles.borrow_mut().insert(name.into(), title.clone());
        title
    }
}

/// Splits `FILE.OCCASION` in two. With no dot, the occasion is empty.
pub fn split_file_and_occasion(lines: &str) -> (&str, &str) {
    lines.split_once('.').unwrap_or((lines, ""))
}
