//! Turns the game's loose values into Luau's, and back.

use crate::{budget::room_of, sandbox::Sandbox};
use mlua::{IntoLua, Table, Value as Luau};
use sortie_sdk::prelude::*;

/// The longest text that a script may pass, in bytes.
pub const LONGEST_TEXT: usize = 10_000;
/// The most values that a table may hold, with those of the tables within it.
const MOST_VALUES: usize = 10_000;
/// How deeply its tables may nest.
const DEEPEST: usize = 16;

/// The work of carrying one value across.
pub const WORK_A_VALUE: u64 = 150;

pub fn work_of_text(bytes: usize) -> u64 {
    const WORK_A_BYTE: u64 = 4;
    WORK_A_BYTE * bytes as u64
}

/// The work of carrying a value across, with all that it holds.
pub fn work_of(value: &Value) -> u64 {
    let inner: u64 = match value {
        Value::Text(text) => work_of_text(text.len()),
        Value::Vector(_) => 3 * WORK_A_VALUE,
        Value::List(items) => items.iter().map(work_of).sum(),
        Value::Table(fields) => fields.0.iter().map(|field| work_of(&field.value)).sum(),
        _ => 0,
    };
    WORK_A_VALUE + inner
}

/// Puts each object's name in its place, which is how scripts know it.
pub fn name_objects(view: &View, value: &mut Value) {
    match value {
        Value::Object(object) => *value = view.name_of(*object).into(),
        Value::List(items) => {
            for item in items {
                name_objects(view, item);
            }
        }
        Value::Table(fields) => {
            for field in &mut fields.0 {
                name_objects(view, &mut field.value);
            }
        }
        _ => {}
    }
}

/// A value for the script. Named values become a frozen record, and `x`, `y` and `z` alone a vector.
pub fn to_luau(sandbox: &Sandbox, value: &Value) -> mlua::Result<Luau> {
    let lua = &sandbox.lua;
    match value {
        Value::Bool(truth) => truth.into_lua(lua),
        Value::Text(text) => (**text).into_lua(lua),
        Value::Vector(vector) => {
            let table = lua.create_table_from(["x", "y", "z"].into_iter().zip(vector.na().iter().copied()))?;
            frozen(table, &sandbox.vector_marker)
        }
        Value::List(items) => {
            items.iter().map(|item| to_luau(sandbox, item)).collect::<mlua::Result<Vec<_>>>()?.into_lua(lua)
        }
        Value::Table(fields) => {
            let record = lua.create_table()?;
            for field in &fields.0 {
                record.raw_set(&*field.key, to_luau(sandbox, &field.value)?)?;
            }
            frozen(record, if vector_in(fields).is_some() { &sandbox.vector_marker } else { &sandbox.record_marker })
        }
        other => other.number().into_lua(lua),
    }
}

fn frozen(table: Table, marker: &Table) -> mlua::Result<Luau> {
    table.set_metatable(Some(marker.clone()))?;
    table.set_readonly(true);
    Ok(Luau::Table(table))
}

fn vector_in(fields: &Fields) -> Option<Vector> {
    let [x, y, z] = ["x", "y", "z"].map(|axis| fields.get(axis).number());
    (fields.0.len() == 3).then_some(Vector::new(x?, y?, z?))
}

pub fn as_number(given: &Luau) -> Option<f64> {
    match *given {
        Luau::Number(number) => Some(number),
        Luau::Integer(whole) => Some(whole as f64),
        _ => None,
    }
}

pub fn as_text(given: &Luau) -> Option<String> {
    let text = given.as_string()?.to_string_lossy();
    (text.len() <= LONGEST_TEXT).then_some(text)
}

/// A `vec`, Luau's own vector, or a table of `x`, `y` and `z` or of three numbers. Each must be finite.
pub fn as_vector(given: &Luau) -> Option<Vector> {
    let vector = match given {
        Luau::Vector(own) => Vector::new(own.x().into(), own.y().into(), own.z().into()),
        Luau::Table(table) if table.raw_len() == 3 => {
            let [x, y, z] = [1, 2, 3].map(|index| as_number(&table.raw_get(index).ok()?));
            Vector::new(x?, y?, z?)
        }
        Luau::Table(table) => {
            let [x, y, z] = ["x", "y", "z"].map(|axis| as_number(&table.raw_get(axis).ok()?));
            Vector::new(x?, y?, z?)
        }
        _ => return None,
    };
    vector.iter().all(|coordinate| coordinate.is_finite()).then_some(vector)
}

/// What a script has made, as a loose value. An empty table is a list, and a table's keys are sorted.
pub fn from_luau(given: &Luau) -> Result<Value> {
    Reader::new().value(given, 0)
}

/// As [`from_luau`], for a table whose keys must be names.
pub fn table_from_luau(table: &Table) -> Result<Fields> {
    match Reader::new().table(table, 0)? {
        Value::Table(fields) => Ok(fields),
        Value::List(items) if items.is_empty() => Ok(Fields::default()),
        _ => Err(Error::new("it is a list, and its values need names")),
    }
}

/// Writes each vector within a value as TOML would, which is as a list of three numbers.
pub fn list_vectors(value: &mut Value) {
    match value {
        Value::Vector(vector) => *value = Read::value(&vector.na()),
        Value::List(items) => {
            for item in items {
                list_vectors(item);
            }
        }
        Value::Table(fields) => {
            for field in &mut fields.0 {
                list_vectors(&mut field.value);
            }
        }
        _ => {}
    }
}

struct Reader {
    values_left: usize,
    /// A table keeps its room when it is emptied, and takes as long to walk.
    room_left: u64,
}

impl Reader {
    fn new() -> Self {
        Self { values_left: MOST_VALUES, room_left: 4 * MOST_VALUES as u64 }
    }

    fn value(&mut self, given: &Luau, depth: usize) -> Result<Value> {
        /// A number holds each whole number up to this.
        const LARGEST_WHOLE: f64 = (1_u64 << 53) as f64;
        let not_finite = || Error::new("it holds a number that is not finite");
        match given {
            Luau::Nil => Ok(Value::None),
            Luau::Boolean(truth) => Ok((*truth).into()),
            Luau::Integer(_) | Luau::Number(_) => {
                let number = as_number(given).filter(|number| number.is_finite()).ok_or_else(not_finite)?;
                let is_whole = number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE;
                Ok(if is_whole { Value::Int(number as i64) } else { Value::Number(number) })
            }
            Luau::String(_) => as_text(given)
                .map(Value::from)
                .ok_or_else(|| Error::new(format_args!("it holds a text of over {LONGEST_TEXT} bytes"))),
            Luau::Vector(_) => Ok(as_vector(given).ok_or_else(not_finite)?.abi().into()),
            Luau::Table(table) => Ok(match self.table(table, depth)? {
                Value::Table(fields) => vector_in(&fields).map_or(fields.into(), |vector| vector.abi().into()),
                list => list,
            }),
            other => Err(Error::new(format_args!("it holds a {}", other.type_name()))),
        }
    }

    /// Its entries are all listed before any is read, so that which fault is told does not depend on Luau's order.
    fn table(&mut self, table: &Table, depth: usize) -> Result<Value> {
        if depth >= DEEPEST {
            return Err(Error::new(format_args!("it holds itself, or nests over {DEEPEST} deep")));
        }
        let too_many = || Error::new(format_args!("it holds, or once held, over {MOST_VALUES} values"));
        self.room_left = self.room_left.checked_sub(room_of(table)).ok_or_else(too_many)?;
        let entries: Vec<(Luau, Luau)> = table.pairs().flatten().collect();
        self.values_left = self.values_left.checked_sub(entries.len()).ok_or_else(too_many)?;

        let items: Vec<Luau> = table.sequence_values().flatten().collect();
        if items.len() == entries.len() {
            return items.iter().map(|item| self.value(item, depth + 1)).collect::<Result<_>>().map(Value::List);
        }
        let named = entries.into_iter().map(|(key, value)| Some((as_text(&key)?, value)));
        let Some(mut named) = named.collect::<Option<Vec<_>>>() else {
            return Err(Error::new("it holds a table that is neither a list nor has only names as its keys"));
        };
        named.sort_by(|(one, _), (other, _)| one.cmp(other));
        let mut fields = Fields::default();
        for (key, value) in named {
            fields = fields.with(key, self.value(&value, depth + 1)?);
        }
        Ok(fields.into())
    }
}
