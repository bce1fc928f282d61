//! Tells the simulation who has come and gone, as lines that are typed under one action. `docs/missions.md` has their form.

use serde_json::Value as Json;
use sortie_sdk::abi::host::lockstep::{Input, InputKind};

pub const SEAT_ACTION: &str = "seat";
/// The entries of a new player's table that their line has.
const CHOICES: [&str; 2] = ["type", "team"];

/// The line for an input, if it tells of a seat's player.
pub fn line_of(input: &Input) -> Option<String> {
    let choices: &[&str] = match input.kind {
        InputKind::AWAY => return Some("leave\n".into()),
        InputKind::PRESENT => &[],
        InputKind::ARRIVAL => &CHOICES,
        _ => return None,
    };
    let table: Json = serde_json::from_str(&input.text).unwrap_or_default();
    let mut line = String::from("join");
    if table["autopilot"] == true {
        line += " autopilot";
    }
    for key in choices {
        if let Some(word) = word_of(&table[key]) {
            line += &format!(" {key}={word}");
        }
    }
    if let Some(name) = table["pilot_name"].as_str() {
        line += &format!(" name={}", name.replace(char::is_control, " "));
    }
    Some(line + "\n")
}

/// A value that can stand in a line as it is.
fn word_of(value: &Json) -> Option<String> {
    let word = value.as_str().map(String::from).or_else(|| Some(value.as_u64()?.to_string()))?;
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if is_plain && !word.is_empty() { Some(word) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_player_chooses_can_add_a_word_or_a_line() {
        let text = r#"{"type": "heron team=3", "team": 2, "pilot_name": "Kim\nleave"}"#.into();
        let line = line_of(&Input { kind: InputKind::ARRIVAL, text, ..Input::default() });
        assert_eq!(line.as_deref(), Some("join team=2 name=Kim leave\n"));
    }
}
