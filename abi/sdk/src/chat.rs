//! A party's chat, as a player reads it.

use crate::{tr, words::verbatim};
use sortie_abi::host::lobby::{Line, LineKind};

/// A line of the chat as one sentence. What a player has typed is never translated.
pub fn sentence(line: &Line) -> String {
    let name = verbatim(&line.name);
    match line.kind {
        LineKind::JOINED => tr!("{name} has joined.", name = name),
        LineKind::LEFT => tr!("{name} has left.", name = name),
        LineKind::DROPPED if line.text.is_empty() => tr!("{name} has dropped out.", name = name),
        LineKind::DROPPED => tr!("{name} has dropped out: {reason}", name = name, reason = line.text),
        LineKind::RETURNED => tr!("{name} is back.", name = name),
        LineKind::KICKED => tr!("The host has removed {name}.", name = name),
        _ => tr!("{name}: {text}", name = name, text = verbatim(&line.text)),
    }
}
