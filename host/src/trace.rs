//! Writes each tick's events as JSON lines.

use crate::mission::Mission;
use serde_json::{Map, json};
use sortie_config::to_json;
use sortie_files::output::JsonLines;
use sortie_sdk::prelude::*;

/// Writes the events of the tick that has just run. An object is written as its name.
pub fn write(trace: &mut JsonLines, mission: &Mission) -> Result {
    let name_of = |object: Object| json!(mission.store.name(object));
    for event in &mission.events {
        let mut line = Map::new();
        line.insert("tick".into(), json!(mission.tick()));
        line.insert("event".into(), json!(*event.name));
        for field in &event.fields.0 {
            if field.value != Value::Object(Object::NONE) {
                line.entry(&*field.key).or_insert_with(|| to_json(&field.value, &name_of));
            }
        }
        trace.write(&line)?;
    }
    Ok(())
}
