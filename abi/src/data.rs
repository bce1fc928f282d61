//! Names, loose values, events, and the parsed form of a text file.

use abi_stable::{
    StableAbi,
    std_types::{RCowStr, RString, RVec},
};

use crate::space::Vec3;
use std::fmt;

/// Text that is either a literal or owned. Libraries never unload, so literals last.
#[repr(transparent)]
#[derive(Clone, PartialEq, StableAbi)]
pub struct Text(RCowStr<'static>);

impl Default for Text {
    fn default() -> Self {
        "".into()
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

macro_rules! into_text {
    ($($type:ty),*) => {$(
        impl From<$type> for Text {
            fn from(text: $type) -> Self {
                Self(text.into())
            }
        }
    )*};
}

into_text!(&'static str, String, RString);

crate::plain! {
    /// A name as an integer: the FNV-1a hash of its text, ignoring ASCII letter case and reading
    /// `-` as `_`. It is the same in every library and run. Zero is no name.
    #[derive(Eq, PartialOrd, Ord, Hash)]
    pub struct Name(pub u64);

    /// A handle to something in the world. Once that is removed, it finds nothing.
    #[derive(Eq, PartialOrd, Ord, Hash)]
    pub struct Object {
        /// Its row in each column.
        pub slot: u32,
        /// Which of the slot's occupants it is. A living one's is odd.
        pub generation: u32,
    }

    /// A range of bytes in a text that the host has read.
    pub struct Span {
        /// The host's number for the text, from 1. Zero is nowhere.
        pub source: u32,
        /// The first byte.
        pub start: u32,
        /// One past the last byte.
        pub end: u32,
    }
}

impl Name {
    /// No name.
    pub const NONE: Self = Self(0);

    /// The name with this text. Empty text is [`Name::NONE`].
    pub const fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut hash: u64 = if bytes.is_empty() { 0 } else { 0xcbf2_9ce4_8422_2325 };
        let mut index = 0;
        while index < bytes.len() {
            let byte = if bytes[index] == b'-' { b'_' } else { bytes[index].to_ascii_lowercase() };
            hash = (hash ^ byte as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }
}

impl Object {
    /// The handle that never finds anything.
    pub const NONE: Self = Self { slot: 0, generation: 0 };
}

impl Span {
    /// Whether it points anywhere.
    pub fn is_known(self) -> bool {
        self.source != 0
    }
}

/// A loosely typed value. Anything else is made of lists and tables, so this set never grows.
#[repr(u8)]
#[derive(Clone, Debug, Default, PartialEq, StableAbi)]
#[allow(missing_docs)]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Number(f64),
    Text(Text),
    Object(Object),
    Vector(Vec3),
    List(RVec<Value>),
    Table(Fields),
}

impl Value {
    /// The text, if it is one.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, whole or not, if it is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The object, or [`Object::NONE`].
    pub fn object(&self) -> Object {
        if let Self::Object(object) = *self { object } else { Object::NONE }
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Whether it is `true`.
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }
}

macro_rules! into_value {
    ($($type:ty => $variant:ident,)*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

into_value! {
    bool => Bool, i32 => Int, u32 => Int, i64 => Int, f32 => Number, f64 => Number,
    &'static str => Text, String => Text, RString => Text, Object => Object, Vec3 => Vector,
    Text => Text, Vec<Value> => List, Fields => Table,
}

crate::record! {
    /// One named value.
    pub struct Field {
        /// The name.
        pub key: Text,
        /// The value.
        pub value: Value,
    }

    /// Named values, in order.
    pub struct Fields(pub RVec<Field>);

    /// Something that happened: a name and plain fields.
    pub struct Event {
        /// What happened, in snake_case.
        pub name: Text,
        /// To whom, and how.
        pub fields: Fields,
    }

    /// One piece of a parsed TOML file, with its place.
    pub struct Node {
        /// Its key in the table that holds it, as written.
        pub key: RString,
        /// Where the key is.
        pub key_span: Span,
        /// Where the value is.
        pub span: Span,
        /// A scalar, or an empty list or table when `children` are its contents.
        pub value: Value,
        /// The items of a list, or the entries of a table.
        pub children: RVec<Node>,
    }
}

impl Fields {
    /// The value under `key`, or [`Value::None`].
    pub fn get(&self, key: &str) -> &Value {
        self.0.iter().find(|field| *field.key == *key).map_or(&Value::None, |field| &field.value)
    }

    /// Gives `key` this value, in place of any that it has.
    pub fn set(&mut self, key: impl Into<Text>, value: impl Into<Value>) {
        let key = key.into();
        self.0.retain(|field| field.key != key);
        self.0.push(Field { key, value: value.into() });
    }

    /// Adds a field.
    pub fn with(mut self, key: impl Into<Text>, value: impl Into<Value>) -> Self {
        self.0.push(Field { key: key.into(), value: value.into() });
        self
    }
}

impl Event {
    /// An event with no fields yet.
    pub fn new(name: impl Into<Text>) -> Self {
        Self { name: name.into(), fields: Fields::default() }
    }

    /// Adds a field.
    pub fn with(self, key: &'static str, value: impl Into<Value>) -> Self {
        Self { fields: self.fields.with(key, value), ..self }
    }

    /// Whether this is what happened.
    pub fn is(&self, name: &str) -> bool {
        *self.name == *name
    }

    /// The value under `key`, or [`Value::None`].
    pub fn get(&self, key: &str) -> &Value {
        self.fields.get(key)
    }
}

impl Node {
    /// A table's entry. Keys match as [`Name`]s do.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let name = Name::new(key);
        self.children.iter().find(|child| Name::new(&child.key) == name)
    }

    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Whether it is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// A node that comes from no file.
    pub fn from_value(key: &str, value: &Value) -> Self {
        let (value, children) = match value {
            Value::List(items) => {
                (Value::List(RVec::new()), items.iter().map(|item| Self::from_value("", item)).collect())
            }
            Value::Table(fields) => {
                let entries = fields.0.iter().map(|field| Self::from_value(&field.key, &field.value));
                (Value::Table(Fields::default()), entries.collect())
            }
            scalar => (scalar.clone(), RVec::new()),
        };
        Self { key: key.into(), value, children, ..Self::default() }
    }
}
