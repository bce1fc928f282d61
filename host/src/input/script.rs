//! Reads an inputs file: lines of `TICK ACTION [VALUE]`, where a value in quotes is typed.

use super::{Change, TimedChange};
use sortie_config::Schema;
use sortie_files::{read_text, sources};
use sortie_sdk::{abi::data::Span, prelude::*, words};
use std::path::Path;

const FORM: &str = "write TICK ACTION to tap it, TICK ACTION VALUE to hold it at a value from -1 to 1, or TICK ACTION \"TEXT\" to type.";

/// One seat's changes, in order of time.
pub fn read(path: &Path, seat: u32, schema: &Schema) -> Result<Vec<TimedChange>> {
    let text = read_text(path)?;
    let file = InputsFile { text: &text, source: sources::add(&path.display().to_string(), &text), seat, schema };
    let mut changes = Vec::new();
    for line in text.lines() {
        changes.extend(file.read_line(line)?);
    }
    changes.sort_by_key(|timed| timed.tick);
    Ok(changes)
}

struct InputsFile<'a> {
    text: &'a str,
    /// The text's number, for spans.
    source: u32,
    seat: u32,
    schema: &'a Schema,
}

impl InputsFile<'_> {
    fn read_line(&self, line: &str) -> Result<Vec<TimedChange>> {
        // The rest is a comment, or text to type.
        let (start, rest) = line.split_at(line.find(['#', '"']).unwrap_or(line.len()));
        let is_typing = rest.starts_with('"');
        let words: Vec<&str> = start.split_whitespace().collect();
        let (tick, name, value) = match words[..] {
            [] if is_typing => return Err(self.refuse(rest, "an input")),
            [] => return Ok(Vec::new()),
            [tick, name] => (tick, name, None),
            [_, _, _] if is_typing => return Err(self.refuse(rest, "text in quotes")),
            [tick, name, value] => (tick, name, Some(value)),
            _ => return Err(self.refuse(start.trim(), "an input")),
        };
        let tick: u32 = tick.parse().map_err(|_| self.refuse(tick, "a tick"))?;
        let action = self.action(name)?;
        let to_value = |value: f32| Change { seat: self.seat, action, value, letter: None }.at(tick);
        match value {
            Some(word) => Ok(vec![to_value(self.value(word)?)]),
            None if is_typing => {
                Ok(Change::typing(self.seat, action, &self.quoted(rest)?).map(|change| change.at(tick)).collect())
            }
            None => Ok(vec![to_value(1.0), to_value(0.0)]),
        }
    }

    fn action(&self, name: &str) -> Result<usize> {
        self.schema.action(name).ok_or_else(|| {
            let known: Vec<&str> = self.schema.actions.iter().map(|action| &*action.name).collect();
            words::unknown(format_args!("{name:?} is not an action"), name, &known).at(self.span(name))
        })
    }

    fn value(&self, word: &str) -> Result<f32> {
        match word.parse::<f32>() {
            Ok(number) if number.abs() <= 1.0 => Ok(number),
            _ => Err(self.refuse(word, "a number from -1 to 1")),
        }
    }

    /// The text in the first pair of quotes, with JSON's escapes.
    fn quoted(&self, rest: &str) -> Result<String> {
        match serde_json::Deserializer::from_str(rest).into_iter().next() {
            Some(Ok(text)) => Ok(text),
            _ => Err(self.refuse(rest, "text in quotes")),
        }
    }

    /// The place of a piece of the text.
    fn span(&self, piece: &str) -> Span {
        let start = (piece.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        Span { source: self.source, start, end: start + piece.len() as u32 }
    }

    fn refuse(&self, piece: &str, what: &str) -> Error {
        Error::new(format_args!("{piece:?} is not {what}")).help(FORM).at(self.span(piece))
    }
}
