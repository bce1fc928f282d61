//! Reads an inputs file: lines of `TICK ACTION [VALUE]`, where a value in quotes is typed.

use super::Change;
use sortie_config::Schema;
use sortie_files::{read_text, sources};
use sortie_sdk::{abi::data::Span, prelude::*, words};
use std::path::Path;

const FORM: &str = "write TICK ACTION to tap it, TICK ACTION VALUE to hold it at a value from -1 to 1, or TICK ACTION \"TEXT\" to type.";

/// Each change with its tick, in order of time.
pub fn read(path: &Path, schema: &Schema) -> Result<Vec<(u32, Change)>> {
    let text = read_text(path)?;
    let source = sources::add(&path.display().to_string(), &text);
    let span = |word: &str| {
        let start = (word.as_ptr().addr() - text.as_ptr().addr()) as u32;
        Span { source, start, end: start + word.len() as u32 }
    };
    let refuse = |word: &str, what: &str| Error::new(format_args!("{word:?} is not {what}")).help(FORM).at(span(word));

    let mut changes = Vec::new();
    for line in text.lines() {
        let (line, quoted) = line.split_at(line.find(['#', '"']).unwrap_or(line.len()));
        let (tick, name, value) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] if !quoted.starts_with('"') => continue,
            [] => return Err(refuse(quoted, "an input")),
            [tick, name] => (tick, name, None),
            [tick, name, value] => (tick, name, Some(value)),
            _ => return Err(refuse(line.trim(), "an input")),
        };
        let tick: u32 = tick.parse().map_err(|_| refuse(tick, "a tick"))?;
        let action = schema.action(name).ok_or_else(|| {
            let known: Vec<&str> = schema.actions.iter().map(|action| &*action.name).collect();
            words::unknown(format_args!("{name:?} is not an action"), name, &known).at(span(name))
        })?;
        if quoted.starts_with('"') {
            let text = serde_json::Deserializer::from_str(quoted).into_iter::<String>().flatten().next();
            let text = text.filter(|_| value.is_none()).ok_or_else(|| refuse(quoted, "text in quotes"))?;
            changes.extend(Change::typing(0, action, &text).map(|change| (tick, change)));
            continue;
        }
        let held = |word: &str| {
            let number = word.parse().ok().filter(|number: &f32| number.abs() <= 1.0);
            number.map(|number| vec![number]).ok_or_else(|| refuse(word, "a number from -1 to 1"))
        };
        let values = value.map_or(Ok(vec![1.0, 0.0]), held)?;
        changes.extend(values.into_iter().map(|value| (tick, Change { action, value, ..Change::default() })));
    }
    changes.sort_by_key(|&(tick, _)| tick);
    Ok(changes)
}
