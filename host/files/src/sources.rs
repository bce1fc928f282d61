//! The texts that have been read, kept so that a message can quote the place that a [`Span`] points at.

use sortie_sdk::abi::data::Span;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The offset of each line's first byte.
    pub line_starts: Vec<usize>,
}

impl Source {
    /// The index of the line that a span starts on.
    pub fn line_of(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start as usize) - 1
    }
}

struct Sources {
    /// A span's `source` is an index of this list, plus one.
    all: Vec<Arc<Source>>,
    /// The indices of the texts that have had each name.
    by_name: BTreeMap<String, Vec<usize>>,
}

static SOURCES: Mutex<Sources> = Mutex::new(Sources { all: Vec::new(), by_name: BTreeMap::new() });

/// Keeps a text so that errors can quote it, and returns its number for spans.
pub fn add(name: &str, text: &str) -> u32 {
    let Sources { all, by_name } = &mut *SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    let versions = by_name.entry(name.into()).or_default();
    if let Some(&index) = versions.iter().find(|&&index| all[index].text == text) {
        return index as u32 + 1;
    }
    let mut line_starts = vec![0];
    for (line_end, _) in text.match_indices('\n') {
        line_starts.push(line_end + 1);
    }
    versions.push(all.len());
    all.push(Arc::new(Source { name: name.into(), text: text.into(), line_starts }));
    all.len() as u32
}

/// The text that a span points into.
pub(crate) fn find(span: Span) -> Option<Arc<Source>> {
    let index = (span.source as usize).checked_sub(1)?;
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).all.get(index).cloned()
}

/// Where a span starts, as `file:line`.
pub fn location(span: Span) -> Option<String> {
    let source = find(span)?;
    Some(format!("{}:{}", source.name, source.line_of(span) + 1))
}

/// Where a span starts.
pub struct Position {
    /// What messages call the file.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In letters, from 1.
    pub column: usize,
}

pub fn position(span: Span) -> Option<Position> {
    let source = find(span)?;
    let line = source.line_of(span);
    let before = source.text.get(source.line_starts[line]..span.start as usize).unwrap_or_default();
    Some(Position { file: source.name.clone(), line: line + 1, column: before.chars().count() + 1 })
}

/// The whole of the text that a span points into.
pub fn whole_text(span: Span) -> Option<String> {
    Some(find(span)?.text.clone())
}

/// The text that a span covers.
pub fn quote(span: Span) -> Option<String> {
    let source = find(span)?;
    source.text.get(span.start as usize..span.end as usize).map(String::from)
}
