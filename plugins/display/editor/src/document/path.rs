//! The way from the top of a document to something in it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Step {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Path(Vec<Step>);

impl Path {
    /// A key at the top of the document.
    pub fn top(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.into()))
    }

    pub fn at(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    fn then(&self, step: Step) -> Self {
        Self([self.steps(), &[step]].concat())
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn first(&self, count: usize) -> Self {
        Self(self.0.iter().take(count).cloned().collect())
    }

    pub fn parent(&self) -> Self {
        self.first(self.0.len().saturating_sub(1))
    }

    /// Its place in its list, if it leads to an item of one.
    pub fn index(&self) -> Option<usize> {
        match self.0.last()? {
            Step::Index(index) => Some(*index),
            Step::Key(_) => None,
        }
    }

    /// Whether it leads into one table of a list at the top, such as a ship's.
    pub(super) fn is_within_listed_table(&self) -> bool {
        matches!(self.steps(), [Step::Key(_), Step::Index(_), _, ..])
    }
}
