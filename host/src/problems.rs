//! Finds every problem in a file, though its reader stops at the first.
//!
//! After each problem the value at fault is *amended*, and the file is read again. A word that is near to a known one
//! is replaced by that, and anything else is left out. A problem that only comes of leaving something out is not told.
//!
//! Invariant: it goes by where a problem is, and by what the file holds there. It never reads a problem's message.

mod references;

pub use references::Reference;

use sortie_config::{DataKeys, Finding};
use sortie_sdk::{abi::data::Span, prelude::*, words};
use std::{
    cell::RefCell,
    collections::{BTreeMap, HashSet},
};

/// Past this many, the rest are not looked for.
pub const MOST_PROBLEMS: usize = 200;
/// The keys by which one table of a file gives the others a word for it.
const NAMING_KEYS: [&str; 2] = ["name", "group"];

/// Where a span starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Place {
    source: u32,
    start: u32,
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self { source: span.source, start: span.start }
    }
}

/// What is done to the value at a place before the file is read again.
struct Amendment {
    span: Span,
    /// The word that stands in for it. With none, it is left out.
    replacement: Option<String>,
}

#[derive(Default)]
struct State {
    errors: Vec<Error>,
    warnings: Vec<Error>,
    amendments: Vec<Amendment>,
    /// Each word that means something somewhere, such as the name of a file or a choice of a key.
    known_words: BTreeMap<Name, String>,
    /// Each text of the files that have been examined, with its place.
    texts: BTreeMap<Place, Located<String>>,
    /// The names in those files that have yet to be looked up.
    references: Vec<Reference>,
    /// The places of all the names that have been found.
    reference_places: HashSet<Place>,
    /// The path of the file that is being checked, in lower case.
    subject: String,
    /// The path of each file that the check of another has led to, in lower case.
    read_by_others: HashSet<String>,
    /// The places of the tables and lists that something has been left out of.
    incomplete: Vec<Span>,
    /// The places of what those still hold.
    beside_a_gap: Vec<Span>,
    /// What the things that have been left out were called.
    lost_names: HashSet<Name>,
}

/// What a check has found so far.
#[derive(Default)]
pub struct Problems(RefCell<State>);

impl Problems {
    /// Learns words that a misspelt one may have been meant for.
    pub fn learn_words<'a>(&self, words: impl IntoIterator<Item = &'a str>) {
        let mut state = self.0.borrow_mut();
        for word in words {
            state.learn(word);
        }
    }

    /// Adds something that fails the check, unless it has been told or only comes of an amendment.
    pub fn add_error(&self, error: Error) {
        self.0.borrow_mut().add_error(error);
    }

    /// Adds something that does not fail the check.
    pub fn add_warning(&self, warning: Error) {
        self.0.borrow_mut().add_warning(warning);
    }

    /// Adds the error that a reader stopped at, and amends its place. Returns whether reading again could get further.
    pub fn get_past(&self, error: Error) -> bool {
        let mut state = self.0.borrow_mut();
        let span = error.span;
        state.add_error(error);
        if !span.is_known() || state.errors.len() >= MOST_PROBLEMS {
            return false;
        }
        match state.amendments.iter_mut().find(|amendment| amendment.span == span) {
            // If the word that stood in was no good either, the value is left out.
            Some(amendment) => amendment.replacement.take().is_some(),
            None => {
                let replacement = state.nearest_known_word(span);
                state.amendments.push(Amendment { span, replacement });
                true
            }
        }
    }

    /// Reviews a file that is about to be read against its declared keys, and amends it.
    pub fn examine(&self, data_keys: &DataKeys, scope: &str, file: &mut Node) {
        let mut state = self.0.borrow_mut();
        state.learn_texts(file);
        for finding in data_keys.review(scope, file) {
            match finding {
                Finding::UnknownKey(warning) => state.add_warning(warning),
                Finding::BadValue { error, nearest } => {
                    if state.amendment_at(error.span).is_none() {
                        state.amendments.push(Amendment { span: error.span, replacement: nearest });
                        state.add_error(error);
                    }
                }
            }
        }
        state.amend(file);
        for reference in references::find(data_keys, scope, file) {
            if state.reference_places.insert(reference.span.into()) {
                state.references.push(reference);
            }
        }
    }

    /// The names that have been found in files since the last call.
    pub fn take_references(&self) -> Vec<Reference> {
        std::mem::take(&mut self.0.borrow_mut().references)
    }

    /// Adds an error that no amendment can have caused, unless one has been told at its place.
    pub fn add_certain_error(&self, error: Error) {
        self.0.borrow_mut().add_certain_error(error);
    }

    /// Whether so many errors have been found that no more are kept.
    pub fn is_full(&self) -> bool {
        self.0.borrow().errors.len() >= MOST_PROBLEMS
    }

    /// Notes which file of the tree is checked next.
    pub fn turn_to(&self, path: &str) {
        self.0.borrow_mut().subject = path.to_lowercase();
    }

    /// Notes that a file of the tree has been read, or is named by one that has.
    pub fn note_read(&self, path: &str) {
        let mut state = self.0.borrow_mut();
        let path = path.to_lowercase();
        if path != state.subject {
            state.read_by_others.insert(path);
        }
    }

    /// Whether the check of some other file has led to this one.
    pub fn is_read_by_another(&self, path: &str) -> bool {
        self.0.borrow().read_by_others.contains(path)
    }

    /// Each text of the files that have been examined, in the order of their files and then of their places.
    pub fn texts(&self) -> Vec<Located<String>> {
        self.0.borrow().texts.values().cloned().collect()
    }

    /// The errors, in the order of their files and then of their places.
    pub fn errors(&self) -> Vec<Error> {
        let mut errors = self.0.borrow().errors.clone();
        errors.sort_by_key(|error| (error.span.source, error.span.start));
        errors
    }

    pub fn warnings(&self) -> Vec<Error> {
        self.0.borrow().warnings.clone()
    }
}

fn name_of(word: &str) -> Name {
    Name::new(&word.to_lowercase())
}

/// The name that an entry of a table gives to that table, if it gives one.
fn given_name(entry: &Node) -> Option<&str> {
    if NAMING_KEYS.contains(&&*entry.key) { entry.value.text() } else { None }
}

impl State {
    fn learn(&mut self, word: &str) {
        self.known_words.entry(name_of(word)).or_insert_with(|| word.into());
    }

    /// Keeps each text under a node, and learns the names that it gives.
    fn learn_texts(&mut self, node: &Node) {
        let mut waiting = vec![node];
        while let Some(node) = waiting.pop() {
            waiting.extend(&node.children);
            if let Some(name) = given_name(node) {
                self.learn(name);
            }
            if let Some(text) = node.value.text() {
                self.texts.insert(node.span.into(), Located { value: text.into(), span: node.span });
            }
        }
    }

    /// The text at a place of a data file, if it means nothing anywhere.
    fn unknown_word_at(&self, span: Span) -> Option<&str> {
        let word = &self.texts.get(&span.into()).filter(|text| text.span == span)?.value;
        if self.known_words.contains_key(&name_of(word)) { None } else { Some(word) }
    }

    fn nearest_known_word(&self, span: Span) -> Option<String> {
        let word = self.unknown_word_at(span)?;
        words::nearest(word, self.known_words.values().map(String::as_str)).map(String::from)
    }

    fn amendment_at(&self, span: Span) -> Option<&Amendment> {
        self.amendments.iter().find(|amendment| amendment.span == span)
    }

    fn add_error(&mut self, error: Error) {
        if !self.may_come_of_an_amendment(error.span) {
            self.add_certain_error(error);
        }
    }

    fn add_certain_error(&mut self, error: Error) {
        let is_the_same = |told: &Error| if error.span.is_known() { told.span == error.span } else { *told == error };
        if self.errors.len() < MOST_PROBLEMS && !self.errors.iter().any(is_the_same) {
            self.errors.push(error);
        }
    }

    fn add_warning(&mut self, warning: Error) {
        if self.warnings.len() < MOST_PROBLEMS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn may_come_of_an_amendment(&self, span: Span) -> bool {
        // A good value beside a gap is refused for what is missing. A word that means nothing is wrong by itself.
        let misses_its_neighbour = self.beside_a_gap.contains(&span) && self.unknown_word_at(span).is_none();
        misses_its_neighbour || self.incomplete.contains(&span) || self.names_something_lost(span)
    }

    /// Whether the word at a place of any file, such as a script, is the name of something that has been left out.
    fn names_something_lost(&self, span: Span) -> bool {
        let Some(quoted) = sortie_files::sources::quote(span) else { return false };
        let word = quoted.trim_matches(['"', '\'']);
        // One table may stand for several things, which are then numbered.
        let without_number = word.trim_end_matches(char::is_numeric);
        self.lost_names.contains(&name_of(word)) || self.lost_names.contains(&name_of(without_number))
    }

    fn amend(&mut self, parent: &mut Node) {
        let mut has_gap = false;
        for mut child in std::mem::take(&mut parent.children) {
            match self.amendment_at(child.span) {
                None => self.amend(&mut child),
                Some(Amendment { replacement: Some(word), .. }) if child.value.text().is_some() => {
                    child.value = word.clone().into();
                }
                Some(_) => {
                    self.lose_names_of(&child);
                    has_gap = true;
                    continue;
                }
            }
            parent.children.push(child);
        }
        if has_gap {
            self.note_gap_in(parent);
        }
    }

    fn lose_names_of(&mut self, node: &Node) {
        for entry in std::iter::once(node).chain(&node.children) {
            if let Some(name) = given_name(entry) {
                self.lost_names.insert(name_of(name));
            }
        }
    }

    fn note_gap_in(&mut self, parent: &Node) {
        if self.incomplete.contains(&parent.span) {
            return;
        }
        self.incomplete.push(parent.span);
        for child in &parent.children {
            // A table or a list is judged by what is in it, whatever is beside it.
            if !child.is_table() && !child.is_list() {
                self.beside_a_gap.push(child.span);
            }
        }
    }
}
