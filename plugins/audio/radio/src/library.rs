//! The files of lines in `radio/`, each read once.

use crate::keys::{Face, Line, LinesFile};
use sortie_sdk::{prelude::*, words};
use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

/// A file of lines, in which those of an occasion can be found at once.
pub struct RadioFile {
    pub speaker: String,
    portrait: Option<String>,
    faces: Vec<Face>,
    pub others: Vec<String>,
    pub lines: Vec<Line>,
    /// The indices of each occasion's lines, in order.
    occasions: BTreeMap<String, Vec<usize>>,
}

impl RadioFile {
    fn new(file: LinesFile) -> Self {
        let mut occasions: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, line) in file.line.iter().enumerate() {
            occasions.entry(line.on.clone()).or_default().push(index);
        }
        Self {
            speaker: file.speaker,
            portrait: file.portrait,
            faces: file.face,
            others: file.others,
            lines: file.line,
            occasions,
        }
    }

    /// The portrait for an occasion, which is the usual one unless it has a face of its own.
    pub fn portrait_on(&self, occasion: &str) -> Option<String> {
        self.faces.iter().find(|face| face.on == occasion).map_or(&self.portrait, |face| &face.portrait).clone()
    }

    /// The indices of the lines that are on an occasion.
    pub fn lines_on(&self, occasion: &str) -> &[usize] {
        self.occasions.get(occasion).map_or(&[], Vec::as_slice)
    }
}

pub struct Library {
    host: Host,
    /// The files that the simulation has read.
    files: RefCell<HashMap<String, Rc<RadioFile>>>,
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
    pub fn file(&self, name: &str) -> Result<Rc<RadioFile>> {
        if let Some(file) = self.files.borrow().get(name) {
            return Ok(file.clone());
        }
        let file = Rc::new(RadioFile::new(self.read(name)?));
        self.files.borrow_mut().insert(name.into(), file.clone());
        Ok(file)
    }

    /// Refuses a `FILE.OCCASION` for which the file has no line.
    pub fn check_occasion(&self, lines: &str) -> Result {
        let (file_name, occasion) = split_file_and_occasion(lines);
        let file = self.file(file_name)?;
        if !file.lines_on(occasion).is_empty() {
            return Ok(());
        }
        let known: Vec<&String> = file.occasions.keys().collect();
        Err(words::unknown(format_args!("radio/{file_name}.toml has no line on {occasion:?}"), occasion, &known))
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
