//! Writes each tick's events as JSON lines.

use crate::mission::Mission;
use serde_json::{Map, Value as Json, json};
use sortie_config::to_json;
use sortie_files::output::JsonLines;
use sortie_sdk::{prelude::*, words::english};

/// Writes the events of the tick that has just run. An object is written as its name.
pub fn write(trace: &mut JsonLines, mission: &Mission) -> Result {
    let name_of = |object: Object| json!(mission.store.name(object));
    for event in &mission.events {
        let mut line = Map::new();
        line.insert("tick".into(), json!(mission.tick()));
        line.insert("event".into(), json!(*event.name));
        for field in &event.fields.0 {
            if field.value != Value::Object(Object::NONE) {
                line.entry(&*field.key).or_insert_with(|| in_english(to_json(&field.value, &name_of)));
            }
        }
        trace.write(&line)?;
    }
    Ok(())
}

/// A field with its phrases written out.
fn in_english(field: Json) -> Json {
    match field {
        Json::String(text) => english(&text).into(),
        Json::Array(items) => items.into_iter().map(in_english).collect(),
        Json::Object(entries) => entries.into_iter().map(|(key, value)| (key, in_english(value))).collect(),
        other => other,
    }
}
