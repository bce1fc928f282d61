//! Reads a table that a script has returned or passed, with errors that name the key at fault.

use crate::values;
use mlua::{Function, Table, Value as Luau};
use sortie_sdk::{prelude::*, words};

/// A table that has none but known keys. Metatables are ignored, so reading it runs no Luau.
pub struct KnownTable {
    /// What messages call it, such as "a row".
    what: &'static str,
    table: Option<Table>,
}

impl KnownTable {
    /// Nil stands for an empty table.
    pub fn new(value: &Luau, what: &'static str, keys: &[&str]) -> Result<Self> {
        let table = match value {
            Luau::Nil => return Ok(Self { what, table: None }),
            Luau::Table(table) => table,
            other => return Err(Error::new(format_args!("{what} must be a table, and is a {}", other.type_name()))),
        };
        // Of several strange keys, the same must be named on every run.
        let written =
            table.pairs::<Luau, Luau>().flatten().map(|(key, _)| key.as_string().map(|key| key.to_string_lossy()));
        match written.filter(|key| key.as_ref().is_none_or(|key| !keys.contains(&key.as_str()))).min() {
            None => Ok(Self { what, table: Some(table.clone()) }),
            Some(Some(key)) => Err(words::unknown(format_args!("{what} has no key {key:?}"), &key, keys)),
            Some(None) => {
                let error = Error::new(format_args!("{what} has a value with no name"));
                Err(error.help(format_args!("name each one {}.", words::one_of(keys.iter().copied()))))
            }
        }
    }

    pub fn get(&self, key: &str) -> Luau {
        self.table.as_ref().and_then(|table| table.raw_get(key).ok()).unwrap_or_default()
    }

    /// A key's value as `convert` takes it, or none if it is left out. `wanted` says in words what that takes.
    pub fn read<T>(&self, key: &str, wanted: &str, convert: impl FnOnce(&Luau) -> Option<T>) -> Result<Option<T>> {
        match self.get(key) {
            Luau::Nil => Ok(None),
            value => match convert(&value) {
                Some(converted) => Ok(Some(converted)),
                None => Err(Error::new(format_args!("in {}, {key} must be {wanted}", self.what))),
            },
        }
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.read(key, "a finite number", finite_number)
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.read(key, "true or false", Luau::as_boolean)?.unwrap_or(false))
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.read(key, "text", values::as_text)
    }

    pub fn function(&self, key: &str) -> Result<Option<Function>> {
        self.read(key, "a function", |value| value.as_function().cloned())
    }

    pub fn vector(&self, key: &str) -> Result<Option<Vector>> {
        self.read(key, "a vector of finite numbers", values::as_vector)
    }

    /// The error for a key that must be given.
    pub fn lacks(&self, key: &str) -> Error {
        Error::new(format_args!("{} needs the key {key}", self.what)).help(format_args!("add `{key} = …` to it."))
    }
}

pub fn finite_number(value: &Luau) -> Option<f64> {
    values::as_number(value).filter(|number| number.is_finite())
}
