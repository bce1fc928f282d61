//! Values as JSON, and back.

use serde_json::{Value as Json, json};
use sortie_sdk::prelude::*;

/// A value as JSON. `name_of` says what to call an object.
pub fn to_json(value: &Value, name_of: &impl Fn(Object) -> Json) -> Json {
    match value {
        Value::None => Json::Null,
        Value::Bool(truth) => json!(truth),
        Value::Int(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(**text),
        Value::Object(object) => name_of(*object),
        Value::Vector(vector) => json!([vector.x, vector.y, vector.z]),
        Value::List(items) => items.iter().map(|item| to_json(item, name_of)).collect(),
        Value::Table(fields) => fields.0.iter().map(|field| (&*field.key, to_json(&field.value, name_of))).collect(),
    }
}

/// A value that holds no objects, as JSON.
pub fn plain_json(value: &Value) -> Json {
    to_json(value, &|_| Json::Null)
}

/// JSON as a value. An entry that is `null` is left out of its table.
pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Int(whole),
            None => Value::Number(number.as_f64().unwrap_or_default()),
        },
        Json::String(text) => text.clone().into(),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(entries) => {
            let mut fields = Fields::default();
            for (key, value) in entries {
                if !value.is_null() {
                    fields = fields.with(key.clone(), from_json(value));
                }
            }
            Value::Table(fields)
        }
    }
}
