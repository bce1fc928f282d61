//! Other players' text, and their tables.

use super::limits::{DEEPEST_TABLE, LONGEST_LINE};
use serde_json::Value as Json;
use sortie_sdk::prelude::*;

/// A text on one line, with nothing that drives a terminal, turns the writing round or makes a phrase.
/// It is cut to `longest` bytes.
pub fn plain(text: &str, longest: usize) -> String {
    let is_marker = |letter: char| matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFF9}'..='\u{FFFB}' | '\u{FEFF}');
    let text = text.replace(|letter: char| letter.is_control() || is_marker(letter), " ");
    let text = text.trim_start();
    text[..text.floor_char_boundary(longest)].trim_end().into()
}

pub fn to_json(fields: &Fields) -> String {
    json_of_table(fields).to_string()
}

/// What is not a table of JSON is an empty one.
pub fn from_json(json: &str) -> Fields {
    table_of(serde_json::from_str(json).unwrap_or_default())
}

/// The same for a player's profile. What they ask of their ship is shown to the others, so its texts are made plain.
pub fn profile_from_json(json: &str) -> Fields {
    let mut profile: Json = serde_json::from_str(json).unwrap_or_default();
    for entry in profile.get_mut("ship").and_then(Json::as_object_mut).into_iter().flat_map(|ship| ship.values_mut()) {
        if let Json::String(text) = entry {
            *text = plain(text, LONGEST_LINE);
        }
    }
    table_of(profile)
}

fn table_of(json: Json) -> Fields {
    match value_of(json, 0) {
        Value::Table(fields) => fields,
        _ => Fields::default(),
    }
}

fn json_of_table(fields: &Fields) -> Json {
    fields.0.iter().map(|field| (&*field.key, json_of(&field.value))).collect()
}

fn json_of(value: &Value) -> Json {
    match value {
        Value::None | Value::Object(_) => Json::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => (**text).into(),
        Value::Vector(vector) => [vector.x, vector.y, vector.z].into(),
        Value::List(items) => items.iter().map(json_of).collect(),
        Value::Table(fields) => json_of_table(fields),
    }
}

fn value_of(json: Json, depth: usize) -> Value {
    match json {
        _ if depth > DEEPEST_TABLE => Value::None,
        Json::Null => Value::None,
        Json::Bool(truth) => truth.into(),
        Json::Number(number) => number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(0.0)), Value::Int),
        Json::String(text) => text.into(),
        Json::Array(items) => Value::List(items.into_iter().map(|item| value_of(item, depth + 1)).collect()),
        Json::Object(entries) => {
            let mut fields = Fields::default();
            for (key, value) in entries {
                fields = fields.with(key, value_of(value, depth + 1));
            }
            fields.into()
        }
    }
}
