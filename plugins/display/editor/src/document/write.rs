//! Makes values, and writes them as the shipped files do.

use sortie_sdk::prelude::{self as sdk, Vector};
use toml_edit::{Key, Value};

/// Whole numbers up to this are exact as floats.
const LARGEST_WHOLE: f64 = 9e15;

/// A number, with no point if it is whole.
pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < LARGEST_WHOLE { (number as i64).into() } else { number.into() }
}

/// A place, to the nearest unit.
pub fn position(vector: Vector) -> Value {
    list(vector.iter().map(|part| number(part.round())))
}

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    Value::Array(items.into_iter().collect())
}

pub fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::InlineTable(entries.into_iter().collect())
}

/// A key's default, as a file would give it.
pub fn from_sdk(value: &sdk::Value) -> Option<Value> {
    Some(match value {
        sdk::Value::Bool(flag) => (*flag).into(),
        sdk::Value::Int(whole) => (*whole).into(),
        sdk::Value::Number(fraction) => number(*fraction),
        sdk::Value::Text(text) => (&**text).into(),
        sdk::Value::Vector(vector) => list([vector.x, vector.y, vector.z].map(number)),
        sdk::Value::List(items) => list(items.iter().filter_map(from_sdk)),
        _ => return None,
    })
}

pub fn key(key: &str) -> String {
    Key::new(key).display_repr().into_owned()
}

/// A value on one line.
pub fn inline(value: &Value) -> String {
    match value {
        // JSON's strings are TOML's, but for the one control character that JSON leaves as it is.
        Value::String(text) => serde_json::Value::from(text.value().as_str()).to_string().replace('\x7f', "\\u007f"),
        Value::Integer(whole) => whole.value().to_string(),
        Value::Float(fraction) => Value::from(*fraction.value()).to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        Value::Datetime(date) => date.value().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::InlineTable(table) if table.is_empty() => "{}".into(),
        Value::InlineTable(table) => {
            format!("{{ {} }}", table.iter().map(|(name, value)| pair(name, value)).collect::<Vec<_>>().join(", "))
        }
    }
}

pub fn pair(name: &str, value: &Value) -> String {
    format!("{} = {}", key(name), inline(value))
}

/// Tables under `[[header]]`, each after an empty line.
pub fn sections(header: &str, tables: &[Value]) -> String {
    let mut text = String::new();
    for table in tables.iter().filter_map(Value::as_inline_table) {
        text += &format!("\n[[{header}]]\n");
        for (name, value) in table {
            text += &pair(name, value);
            text.push('\n');
        }
    }
    text
}
