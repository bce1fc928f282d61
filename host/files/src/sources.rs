//! The texts that have been read, kept so that a message can quote the place that a [`Span`] points at.

use sortie_sdk::abi::data::Span;
use std::sync::{Arc, Mutex, PoisonError};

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

/// A span's `source` is an index of this list, plus one.
static SOURCES: Mutex<Vec<Arc<Source>>> = Mutex::new(Vec::new());

/// Keeps a text so that errors can quote it, and returns its number for spans.
pub fn add(name: &str, text: &str) -> u32 {
    let mut sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(index) = sources.iter().position(|source| source.name == name && source.text == text) {
        return index as u32 + 1;
    }
    let mut line_starts = vec![0];
    for (line_end, _) in text.match_indices('\n') {
        line_starts.push(line_end + 1);
    }
    sources.push(Arc::new(Source { name: name.into(), text: text.into(), line_starts }));
    sources.len() as u32
}

/// The text that a span points into.
pub(crate) fn find(span: Span) -> Option<Arc<Source>> {
    let index = (span.source as usize).checked_sub(1)?;
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).get(index).cloned()
}

/// Where a span starts, as `file:line`.
pub fn location(span: Span) -> Option<String> {
    let source = find(span)?;
    Some(format!("{}:{}", source.name, source.line_of(span) + 1))
}

/// The text that a span covers.
pub fn quote(span: Span) -> Option<String> {
    let source = find(span)?;
    source.text.get(span.start as usize..span.end as usize).map(String::from)
}
