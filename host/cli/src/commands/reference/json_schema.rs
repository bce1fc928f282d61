//! The JSON schema of each kind of TOML file, by which editors complete and check it.

use super::formats::meanings_by_key;
use serde_json::{Map, Value as Json, json};
use sortie_config::{DataKeys, Schema, plain_json};
use sortie_files::toml::FORMAT;
use sortie_sdk::{
    abi::root::{Form, Setting},
    prelude::*,
};

/// A bound as far out as this stands for none.
const NO_BOUND: f64 = 1e15;

/// The schemas, by the kind of file.
pub fn json_schemas(schema: &Schema) -> Map<String, Json> {
    let mut schemas = Map::new();
    for kind in schema.data_keys.kinds() {
        schemas.insert(kind.into(), document(kind, table(&schema.data_keys, kind)));
    }
    schemas.insert("config".into(), document("config", config_table(schema)));
    schemas
}

/// Makes a table's schema into a whole file's.
fn document(kind: &str, mut table: Json) -> Json {
    table["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    table["title"] = json!(format!("Sortie {kind}"));
    table["properties"]["format"] = json!({ "const": FORMAT, "description": "The version of this format." });
    table
}

fn config_table(schema: &Schema) -> Json {
    let mut config = json!({ "type": "object" });
    for key in &schema.keys {
        let section = if key.section.is_empty() { &mut config } else { &mut config["properties"][&key.section] };
        section["properties"][&*key.setting.key] = property(&schema.data_keys, &key.setting);
    }
    config
}

/// The table that holds the keys of a scope.
fn table(data_keys: &DataKeys, scope: &str) -> Json {
    let mut properties = Map::new();
    for meanings in meanings_by_key(data_keys, scope) {
        let mut shapes: Vec<Json> = meanings.iter().map(|setting| property(data_keys, setting)).collect();
        let shape = if shapes.len() == 1 { shapes.remove(0) } else { json!({ "anyOf": shapes }) };
        properties.insert(meanings[0].key.to_string(), shape);
    }
    json!({ "type": "object", "properties": properties })
}

/// One key, with its help and its default.
fn property(data_keys: &DataKeys, setting: &Setting) -> Json {
    let item = item(data_keys, setting);
    let is_config = setting.scope.is_empty();
    let mut property = if !setting.list {
        item
    } else if is_config {
        // There, one item stands for a list of one.
        json!({ "anyOf": [{ "type": "array", "items": item }, item] })
    } else {
        json!({ "type": "array", "items": item })
    };
    property["description"] = json!(*setting.help);
    if !matches!(setting.default, Value::None | Value::List(_)) {
        property["default"] = plain_json(&setting.default);
    }
    property
}

/// A key's value, or each item of it if it is a list.
fn item(data_keys: &DataKeys, setting: &Setting) -> Json {
    let inner_scope = format!("{}.{}", setting.scope, setting.key);
    if !setting.scope.is_empty() && data_keys.has_scope(&inner_scope) {
        return table(data_keys, &inner_scope);
    }
    match setting.form {
        Form::BOOL => json!({ "type": "boolean" }),
        Form::INT => number("integer", setting),
        Form::NUMBER => number("number", setting),
        Form::VECTOR => json!({ "type": "array", "items": number("number", setting), "minItems": 3, "maxItems": 3 }),
        Form::TABLE => json!({ "type": "object" }),
        Form::TEXT if setting.choices.is_empty() => json!({ "type": "string" }),
        Form::TEXT => json!({ "enum": setting.choices.iter().map(|choice| &**choice).collect::<Json>() }),
        _ => json!({}),
    }
}

fn number(kind: &str, setting: &Setting) -> Json {
    let mut number = json!({});
    if setting.min.abs() < NO_BOUND {
        number["minimum"] = json!(setting.min);
    }
    if setting.max.abs() < NO_BOUND {
        number["maximum"] = json!(setting.max);
    }
    number["type"] = json!(kind);
    number
}
