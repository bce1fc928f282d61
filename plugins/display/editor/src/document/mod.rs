//! A TOML file that is being edited.
//!
//! Its text is the truth. A change replaces only the bytes that it is about, and the text is then parsed again, so
//! comments, order, spelling and line ends stay as their author wrote them.

mod path;
mod read;
mod splice;
#[cfg(test)]
mod tests;
pub mod write;

pub use path::{Path, Step};
pub use read::ItemExt;

use serde::{Deserialize, Serialize};
use sortie_sdk::prelude::{Error, Result, tr};
use splice::Splice;
use std::collections::HashSet;
use toml_edit::{Item, Value};

/// One change. In a run of them, each one's path is as the ones before have left the document.
#[derive(Clone, Debug)]
pub enum Change {
    /// Gives a key or an item a value. The tables that lead to it are made if need be.
    Set(Path, Value),
    Remove(Path),
    /// Adds an item to a list. A new list is written in brackets.
    Push(Path, Value),
    /// Adds tables to a list. A new list is written under `[[headers]]` where it can be.
    AddTables(Path, Vec<Value>),
    /// Swaps an item of a list with the next.
    SwapWithNext(Path),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Document(toml_edit::Document<String>);

impl TryFrom<String> for Document {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        Self::parse(&text)
    }
}

impl From<Document> for String {
    fn from(document: Document) -> Self {
        document.text().into()
    }
}

impl Document {
    pub fn parse(text: &str) -> Result<Self> {
        toml_edit::Document::parse(text.to_owned()).map(Self).map_err(|error| {
            let before = error.span().and_then(|span| text.as_bytes().get(..span.start)).unwrap_or_default();
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            Error::new(tr!("Line {line} is not TOML: {problem}", line = line, problem = error.message()))
        })
    }

    pub fn text(&self) -> &str {
        self.0.raw()
    }

    pub fn root(&self) -> &Item {
        self.0.as_item()
    }

    pub fn get(&self, path: &Path) -> Option<&Item> {
        path.steps().iter().try_fold(self.root(), |item, step| item.follow(step))
    }

    /// The document as some changes leave it. If any of them cannot be made, none is.
    pub fn changed(&self, changes: &[Change]) -> Result<Self> {
        let mut latest: Option<Self> = None;
        let mut rest = changes;
        while !rest.is_empty() {
            let document = latest.as_ref().unwrap_or(self);
            let mut round = Round::default();
            while let Some(change) = rest.first().filter(|change| round.admits(document, change)) {
                let plan = splice::plan(document, change)?;
                round.splices.extend(plan.splices);
                if !plan.is_whole {
                    break;
                }
                rest = &rest[1..];
            }
            latest = Some(Self::parse(&splice::apply(document.text(), round.splices))?);
        }
        Ok(latest.unwrap_or_else(|| self.clone()))
    }
}

/// Changes that do not touch each other, and so can share one parse. Without that, moving a fleet would be quadratic.
#[derive(Default)]
struct Round {
    splices: Vec<Splice>,
    /// The tables of the top-level lists that are being changed within.
    touched: HashSet<Path>,
    /// The last such table that is being removed whole.
    removed: Option<Path>,
    is_closed: bool,
}

impl Round {
    fn admits(&mut self, document: &Document, change: &Change) -> bool {
        if self.is_closed {
            return false;
        }
        let is_first = self.touched.is_empty() && self.removed.is_none();
        match change {
            Change::Set(path, _) | Change::Remove(path) if path.is_within_listed_table() => {
                self.removed.is_none() && self.touched.insert(path.first(2))
            }
            // Items between brackets share their commas, so only those under headers can go together.
            Change::Remove(path) if path.index().is_some() && document.get(path).is_some_and(Item::is_table) => {
                let follows = self.removed.as_ref().is_some_and(|last| last.parent() == path.parent() && path < last);
                self.removed = Some(path.clone());
                is_first || follows
            }
            _ => {
                self.is_closed = true;
                is_first
            }
        }
    }
}
