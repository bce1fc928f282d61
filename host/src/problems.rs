//! Finds every problem in a file, though its reader stops at the first. After each, the text at fault is mended or
//! left out, and the file is read again. A problem that only comes of that is not told.

use sortie_config::{DataKeys, Finding};
use sortie_files::sources;
use sortie_sdk::{abi::data::Span, prelude::*, words};
use std::cell::RefCell;

/// Past this many, the rest are not looked for.
pub const MOST_PROBLEMS: usize = 200;

/// A key that has been left out of a table, and the places of that table and of its other keys.
struct Gap {
    key: String,
    table: Span,
    neighbours: Vec<Span>,
}

#[derive(Default)]
pub struct Problems {
    pub problems: RefCell<Vec<Error>>,
    /// Keys that no plugin reads. They may be for one that is not installed.
    pub doubts: RefCell<Vec<Error>>,
    /// Each place at fault, and the word that stands in for it, if any does.
    amendments: RefCell<Vec<(Span, Option<String>)>>,
    gaps: RefCell<Vec<Gap>>,
    /// What the things that have been left out were called.
    names: RefCell<Vec<Name>>,
}

impl Problems {
    pub fn note(&self, problem: Error) {
        let word = sources::quote(problem.span).unwrap_or_default().to_lowercase();
        let word = word.trim_matches(['"', '\'']);
        let is_gone = |word: &str| self.names.borrow().contains(&Name::new(word));
        let follows = |gap: &Gap| {
            gap.table == problem.span || (gap.neighbours.contains(&problem.span) && problem.message.contains(&gap.key))
        };
        let is_echo =
            is_gone(word) || is_gone(word.trim_end_matches(char::is_numeric)) || self.gaps.borrow().iter().any(follows);
        let is_told =
            |told: &Error| told.span == problem.span && (told.span.is_known() || told.message == problem.message);
        let mut problems = self.problems.borrow_mut();
        if !is_echo && !problems.iter().any(is_told) && problems.len() < MOST_PROBLEMS {
            problems.push(problem);
        }
    }

    /// Notes what a reader stopped at. Returns whether it is worth reading again.
    pub fn get_past(&self, problem: Error) -> bool {
        let (span, mut word) = (problem.span, words::suggestion(&problem));
        self.note(problem);
        let mut amendments = self.amendments.borrow_mut();
        match amendments.iter().rfind(|(at, _)| *at == span) {
            Some((_, None)) => return false,
            Some(_) => word = None,
            None => {}
        }
        amendments.push((span, word));
        span.is_known() && self.problems.borrow().len() < MOST_PROBLEMS
    }

    /// Checks a file that is about to be read against its declared keys, and makes the amendments.
    pub fn examine(&self, data_keys: &DataKeys, scope: &str, file: &mut Node) {
        for finding in data_keys.review(scope, file) {
            let (finding, is_error) = match finding {
                Finding::UnknownKey(error) => (error, false),
                Finding::BadValue { error, .. } => (error, true),
            };
            let mut doubts = self.doubts.borrow_mut();
            if is_error && self.amendments.borrow().iter().all(|(at, _)| *at != finding.span) {
                self.get_past(finding);
            } else if !is_error && doubts.len() < MOST_PROBLEMS && !doubts.contains(&finding) {
                doubts.push(finding);
            }
        }
        self.amend(file);
    }

    fn amend(&self, table: &mut Node) {
        let neighbours: Vec<Span> = table.children.iter().map(|child| child.span).collect();
        for mut child in std::mem::take(&mut table.children) {
            let amendment = self.amendments.borrow().iter().rfind(|(at, _)| *at == child.span).cloned();
            match amendment.map(|(_, word)| word.filter(|_| child.value.text().is_some())) {
                Some(Some(word)) => child.value = word.into(),
                Some(None) => {
                    let naming = [&child]
                        .into_iter()
                        .chain(&child.children)
                        .filter(|node| ["name", "group"].contains(&&*node.key));
                    self.names
                        .borrow_mut()
                        .extend(naming.filter_map(|node| Some(Name::new(&node.value.text()?.to_lowercase()))));
                    let mut gaps = self.gaps.borrow_mut();
                    if !gaps.iter().any(|gap| gap.table == table.span && gap.key == *child.key) {
                        let neighbours = if table.is_list() { Vec::new() } else { neighbours.clone() };
                        gaps.push(Gap { key: child.key.to_string(), table: table.span, neighbours });
                    }
                    continue;
                }
                None => self.amend(&mut child),
            }
            table.children.push(child);
        }
    }
}
