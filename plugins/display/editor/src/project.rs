//! The files that are open together, their one history, and their saving.

use crate::document::{Change, Document};
use serde::{Deserialize, Serialize};
use sortie_sdk::{prelude::*, words::verbatim};

/// The player's folder.
pub trait Disk {
    /// A file's bytes, if there is such a file.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;
    /// Writes a file, whole or not at all.
    fn write(&self, path: &str, text: &str) -> Result;
}

/// The indices among a project's files of the mission, its radio lines and its briefing. Campaigns come after them.
pub const MISSION: usize = 0;
pub const RADIO: usize = 1;
pub const BRIEFING: usize = 2;

/// Parses a file's bytes. An error names the file.
pub fn parse(path: &str, bytes: &[u8]) -> Result<Document> {
    let text = str::from_utf8(bytes).map_err(|_| Error::new(tr!("It is not saved as UTF-8.")));
    text.and_then(Document::parse).map_err(|problem| {
        Error::new(tr!("{file} cannot be read. {problem}", file = verbatim(path), problem = problem))
            .help(tr!("Mend it in a text editor. It will not be overwritten."))
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    /// Its path in the game's tree.
    pub path: String,
    /// Its path in the player's folder.
    pub store: String,
    pub document: Document,
    /// The text that was last loaded from there or saved there.
    pub saved: Option<String>,
    /// With no such text, the one that is not worth saving.
    pub blank: String,
    /// Whether that is a copy of another file, which is saved with the mission all the same.
    #[serde(default)]
    is_copy: bool,
}

/// How a file stands against the disk.
pub enum Outside {
    Unchanged,
    Changed(Document),
    Broken(Error),
}

impl File {
    /// Opens a file of the player's, or if there is none, starts with `blank`.
    pub fn open(disk: &dyn Disk, path: &str, store: &str, blank: &str) -> Result<Self> {
        let found = disk.read(store)?.map(|bytes| parse(store, &bytes)).transpose()?;
        let saved = found.as_ref().map(|document| document.text().to_owned());
        let document = found.map_or_else(|| parse(path, blank.as_bytes()), Ok)?;
        Ok(Self { path: path.into(), store: store.into(), document, saved, blank: blank.into(), is_copy: false })
    }

    pub fn start_as_copy_of(&mut self, original: Document) {
        self.blank = original.text().into();
        self.document = original;
        self.is_copy = true;
    }

    /// Its name with no folder or ending.
    pub fn name(&self) -> &str {
        stem(&self.path)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.text() != self.saved.as_ref().unwrap_or(&self.blank)
    }

    /// Whether it is on disk, or has anything to put there.
    pub fn is_in_use(&self) -> bool {
        self.saved.is_some() || self.is_copy || self.has_unsaved_work()
    }

    /// A file that has gone counts as unchanged, as writing it again loses nothing.
    pub fn outside(&self, disk: &dyn Disk) -> Result<Outside> {
        let Some(bytes) = disk.read(&self.store)? else { return Ok(Outside::Unchanged) };
        if self.saved.as_ref().is_some_and(|saved| saved.as_bytes() == bytes) {
            return Ok(Outside::Unchanged);
        }
        Ok(parse(&self.store, &bytes).map_or_else(Outside::Broken, Outside::Changed))
    }
}

pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What an edit did to one file's text.
#[derive(Clone, Serialize, Deserialize)]
struct Patch {
    file: usize,
    at: usize,
    before: String,
    after: String,
}

impl Patch {
    fn between(file: usize, before: &str, after: &str) -> Self {
        let at = common_length(before.chars(), after.chars());
        let tail = common_length(before[at..].chars().rev(), after[at..].chars().rev());
        Self { file, at, before: before[at..before.len() - tail].into(), after: after[at..after.len() - tail].into() }
    }

    fn reversed(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }

    fn apply(&self, text: &mut String) -> Result {
        if !text.get(self.at..).is_some_and(|rest| rest.starts_with(&self.before)) {
            return Err(Error::new(tr!("The history does not fit the file.")));
        }
        text.replace_range(self.at..self.at + self.before.len(), &self.after);
        Ok(())
    }
}

fn common_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(letter, _)| letter.len_utf8()).sum()
}

/// Why a project was not saved.
pub enum Refusal {
    /// The file with this index has been changed outside.
    Conflict(usize),
    Failed(Error),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Project {
    pub files: Vec<File>,
    /// Each step is what one click, drag or run of typing did.
    undone: Vec<Vec<Patch>>,
    done: Vec<Vec<Patch>>,
    /// Whether the next edit joins the last step.
    #[serde(skip)]
    is_step_open: bool,
    /// Goes up with each change of any file's text.
    #[serde(skip)]
    pub revision: u64,
}

impl Project {
    pub fn new(files: Vec<File>) -> Self {
        Self { files, undone: Vec::new(), done: Vec::new(), is_step_open: false, revision: 0 }
    }

    pub fn document(&self, file: usize) -> &Document {
        &self.files[file].document
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.files.iter().any(File::has_unsaved_work)
    }

    /// The index of the last campaign that has unsaved work.
    pub fn unsaved_campaign(&self) -> Option<usize> {
        self.files.iter().rposition(File::has_unsaved_work).filter(|&index| index > BRIEFING)
    }

    /// Edits go into one step of the history until this is called.
    pub fn end_step(&mut self) {
        self.is_step_open = false;
    }

    pub fn edit(&mut self, file: usize, changes: &[Change]) -> Result {
        if !changes.is_empty() {
            self.replace(file, self.document(file).changed(changes)?);
        }
        Ok(())
    }

    /// Gives a file another text, in a way that can be undone.
    pub fn replace(&mut self, file: usize, document: Document) {
        let before = std::mem::replace(&mut self.files[file].document, document);
        if before.text() == self.document(file).text() {
            return;
        }
        let patch = Patch::between(file, before.text(), self.document(file).text());
        match self.done.last_mut() {
            Some(step) if self.is_step_open => step.push(patch),
            _ => self.done.push(vec![patch]),
        }
        self.is_step_open = true;
        self.undone.clear();
        self.revision += 1;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The first file that the next undoing, or redoing, would change.
    pub fn next_file(&self, is_undo: bool) -> Option<usize> {
        let steps = if is_undo { &self.done } else { &self.undone };
        steps.last()?.iter().map(|patch| patch.file).min()
    }

    /// Takes back the step that is still open, as if it had never been made.
    pub fn drop_step(&mut self) -> Result {
        if self.is_step_open
            && let Some(step) = self.done.pop()
        {
            self.reverse(step)?;
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result {
        if let Some(step) = self.done.pop() {
            let reversal = self.reverse(step)?;
            self.undone.push(reversal);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result {
        if let Some(step) = self.undone.pop() {
            let reversal = self.reverse(step)?;
            self.done.push(reversal);
        }
        Ok(())
    }

    /// Takes a step back, and returns that as a step.
    fn reverse(&mut self, step: Vec<Patch>) -> Result<Vec<Patch>> {
        let reversal: Vec<Patch> = step.into_iter().rev().map(Patch::reversed).collect();
        for (index, file) in self.files.iter_mut().enumerate() {
            let mut text = file.document.text().to_owned();
            for patch in reversal.iter().filter(|patch| patch.file == index) {
                patch.apply(&mut text)?;
            }
            if text != file.document.text() {
                file.document = Document::parse(&text)?;
            }
        }
        self.is_step_open = false;
        self.revision += 1;
        Ok(reversal)
    }

    /// Takes the text that is on disk. Undoing that brings back the one from before.
    pub fn take_from_outside(&mut self, file: usize, document: Document) {
        self.files[file].saved = Some(document.text().into());
        self.end_step();
        self.replace(file, document);
        self.end_step();
    }

    /// Writes the mission, and each other file that is in use. If any has been changed outside, none is written.
    pub fn save(&mut self, disk: &dyn Disk) -> std::result::Result<(), Refusal> {
        let mut wanted = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let is_missing = disk.read(&file.store).map_err(Refusal::Failed)?.is_none();
            if !(file.has_unsaved_work() || is_missing && (index == MISSION || file.is_in_use())) {
                continue;
            }
            match file.outside(disk).map_err(Refusal::Failed)? {
                Outside::Unchanged => wanted.push(index),
                Outside::Changed(_) => return Err(Refusal::Conflict(index)),
                Outside::Broken(problem) => return Err(Refusal::Failed(problem)),
            }
        }
        for index in wanted {
            let file = &mut self.files[index];
            disk.write(&file.store, file.document.text()).map_err(Refusal::Failed)?;
            file.saved = Some(file.document.text().into());
        }
        Ok(())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::document::Path;
    use std::{cell::RefCell, collections::BTreeMap};

    #[derive(Default)]
    pub struct MemoryDisk(pub RefCell<BTreeMap<String, Vec<u8>>>);

    impl Disk for MemoryDisk {
        fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
            Ok(self.0.borrow().get(path).cloned())
        }

        fn write(&self, path: &str, text: &str) -> Result {
            self.0.borrow_mut().insert(path.into(), text.into());
            Ok(())
        }
    }

    /// A project of one file, `a.toml`, which is on the disk.
    pub fn opened(text: &str) -> (Project, MemoryDisk) {
        let disk = MemoryDisk::default();
        disk.write("a.toml", text).unwrap();
        (Project::new(vec![File::open(&disk, "a.toml", "a.toml", "").unwrap()]), disk)
    }

    fn retitle(project: &mut Project, title: &str) {
        project.edit(MISSION, &[Change::Set(Path::top("title"), title.into())]).unwrap();
    }

    #[test]
    fn a_file_that_was_changed_outside_is_not_overwritten_and_taking_it_can_be_undone() {
        let (mut project, disk) = opened("title = 'A'");
        retitle(&mut project, "Mine");
        disk.write("a.toml", "title = 'Theirs'").unwrap();
        assert!(matches!(project.save(&disk), Err(Refusal::Conflict(MISSION))));
        assert_eq!(disk.read("a.toml").unwrap().unwrap(), b"title = 'Theirs'");

        let Ok(Outside::Changed(theirs)) = project.files[MISSION].outside(&disk) else { panic!() };
        project.take_from_outside(MISSION, theirs);
        assert!(!project.has_unsaved_work());
        project.undo().unwrap();
        assert_eq!(project.document(MISSION).text(), "title = \"Mine\"");
    }

    #[test]
    fn a_file_that_does_not_parse_is_neither_opened_nor_overwritten() {
        for broken in [&b"\ntitle = "[..], b"title = '\xe9'"] {
            let (mut project, disk) = opened("title = 'A'");
            retitle(&mut project, "Mine");
            disk.0.borrow_mut().insert("a.toml".into(), broken.into());
            assert!(matches!(project.save(&disk), Err(Refusal::Failed(_))));
            assert_eq!(disk.read("a.toml").unwrap().unwrap(), broken);
            assert!(File::open(&disk, "a.toml", "a.toml", "").is_err());
        }
    }

    #[test]
    fn a_draft_knows_which_campaign_was_being_worked_on() {
        let disk = MemoryDisk::default();
        let mut project = Project::new(vec![File::open(&disk, "a.toml", "a.toml", "").unwrap(); 5]);
        retitle(&mut project, "Mine");
        assert_eq!(project.unsaved_campaign(), None);
        project.replace(3, Document::parse("title = 'Wars'").unwrap());
        let project: Project = serde_json::from_str(&serde_json::to_string(&project).unwrap()).unwrap();
        assert_eq!(project.unsaved_campaign(), Some(3));
    }

    #[test]
    fn a_new_file_does_not_overwrite_one_that_has_appeared_meanwhile() {
        let disk = MemoryDisk::default();
        let mut project = Project::new(vec![File::open(&disk, "a.toml", "a.toml", "").unwrap()]);
        retitle(&mut project, "Mine");
        disk.write("a.toml", "title = 'Theirs'").unwrap();
        assert!(matches!(project.save(&disk), Err(Refusal::Conflict(MISSION))));
    }

    #[test]
    fn a_run_of_typing_is_one_step_and_the_history_outlives_a_flight() {
        let (mut project, _) = opened("title = 'A'");
        for title in ["é", "éè", "éèe"] {
            retitle(&mut project, title);
        }
        let mut project: Project = serde_json::from_str(&serde_json::to_string(&project).unwrap()).unwrap();
        project.undo().unwrap();
        assert_eq!(project.document(MISSION).text(), "title = 'A'");
    }
}
