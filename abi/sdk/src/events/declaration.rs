//! What is known of an event without its Rust type: enough for a reference page, and for a script's types.

use super::{FieldType, FieldValue};
use crate::read::Read;
use sortie_abi::data::{Fields, Node, Text, Value};

crate::choice! {
    /// Who hears an event.
    pub enum Scope {
        /// It is raised with `world.emit`. Listeners, scripts, presentation and the trace hear it.
        Simulation = "simulation",
        /// It is raised with `view.announce`, as a rule. Only presentation and the trace hear it then.
        Presentation = "presentation",
        /// The host gives it to the `Front`, as something that the player has done.
        Front = "front",
        /// It is given to `Shell::go`.
        Request = "request",
        /// It is given to `Workbench::start`, or is a result of one that was.
        Job = "job",
    }
}

impl Scope {
    /// Whether events of this scope are raised in the world, and so reach the trace.
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Simulation | Self::Presentation)
    }
}

/// One event.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// Its name.
    pub name: Text,
    /// What has happened.
    pub help: Text,
    /// Who hears it.
    pub scope: Scope,
    /// Its fields, in order.
    pub fields: Vec<FieldDeclaration>,
}

/// One field of an event, or one option.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldDeclaration {
    /// Its name.
    pub name: Text,
    /// What it is, with its unit.
    pub help: Text,
    /// What it holds.
    pub kind: FieldType,
    /// Whether it may be left out.
    pub is_optional: bool,
}

/// One of a set of words. A word of a later release reads as `otherwise`.
fn choice<T: Read>(word: &Value, otherwise: T) -> T {
    T::read(&Node::from_value("", word)).unwrap_or(otherwise)
}

impl Declaration {
    /// As a manifest holds it.
    pub fn to_value(&self) -> Value {
        let fields: Vec<Value> = self.fields.iter().map(FieldDeclaration::to_value).collect();
        Fields::default()
            .with("name", self.name.clone())
            .with("help", self.help.clone())
            .with("scope", self.scope.value())
            .with("fields", fields)
            .into()
    }

    /// Reads what [`to_value`](Self::to_value) wrote.
    pub fn from_value(value: &Value) -> Self {
        let table = Fields::from_value(value);
        Self {
            name: Text::from_value(table.get("name")),
            help: Text::from_value(table.get("help")),
            scope: choice(table.get("scope"), Scope::Simulation),
            fields: table.get("fields").items().iter().map(FieldDeclaration::from_value).collect(),
        }
    }
}

impl FieldDeclaration {
    /// A field of type `T`.
    pub fn of<T: FieldValue>(name: &'static str, help: &'static str) -> Self {
        Self { name: name.into(), help: help.trim().into(), kind: T::TYPE, is_optional: T::IS_OPTIONAL }
    }

    /// As a manifest holds it.
    pub fn to_value(&self) -> Value {
        Fields::default()
            .with("name", self.name.clone())
            .with("help", self.help.clone())
            .with("type", self.kind.value())
            .with("optional", self.is_optional)
            .into()
    }

    /// Reads what [`to_value`](Self::to_value) wrote.
    pub fn from_value(value: &Value) -> Self {
        let table = Fields::from_value(value);
        Self {
            name: Text::from_value(table.get("name")),
            help: Text::from_value(table.get("help")),
            kind: choice(table.get("type"), FieldType::Any),
            is_optional: table.get("optional").is_true(),
        }
    }
}
