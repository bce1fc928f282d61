//! Carries loose values into and out of a save's JSON.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value as Json};
use sortie_sdk::prelude::*;

/// An object or a vector means nothing outside its mission, and becomes `null`.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::None | Value::Object(_) | Value::Vector(_) => Json::Null,
        Value::Bool(truth) => Json::from(*truth),
        Value::Int(whole) => Json::from(*whole),
        Value::Number(number) => Json::from(*number),
        Value::Text(text) => Json::from(&**text),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Table(fields) => fields.0.iter().map(|field| (&*field.key, to_json(&field.value))).collect(),
    }
}

pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Int(whole),
            None => Value::Number(number.as_f64().unwrap_or_default()),
        },
        Json::String(text) => Value::from(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(entries) => Value::Table(fields_from_json(entries)),
    }
}

pub fn fields_from_json(entries: &Map<String, Json>) -> Fields {
    let mut fields = Fields::default();
    for (key, value) in entries {
        fields = fields.with(key.clone(), from_json(value));
    }
    fields
}

/// Something of this plugin's own, as a value that others only hand back.
pub fn pack(thing: &impl Serialize) -> Result<Value> {
    Ok(serde_json::to_string(thing).map_err(Error::new)?.into())
}

pub fn unpack<T: DeserializeOwned>(value: &Value) -> Result<T> {
    serde_json::from_str(value.text().unwrap_or_default()).map_err(Error::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_comes_back_as_it_went_in_with_its_order_and_its_whole_numbers() {
        let text = r#"{"z":[1,1.0,-2.5,null],"a":{"on":true,"word":"très"}}"#;
        let json: Json = serde_json::from_str(text).unwrap();
        assert_eq!(to_json(&from_json(&json)).to_string(), text);
    }
}
