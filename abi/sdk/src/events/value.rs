//! The Rust types that a field of an event, or an option, may have.

use sortie_abi::{
    data::{Field, Fields, Object, Text, Value},
    space::Vec3,
};

crate::choice! {
    /// What a field holds, as reference pages and scripts' types know it.
    pub enum FieldType {
        /// True or false.
        Bool = "boolean",
        /// A whole number.
        Int = "integer",
        /// Any number.
        Number = "number",
        /// Text.
        Text = "text",
        /// Something in the world. The trace and scripts have its name.
        Object = "object",
        /// Three numbers.
        Vector = "vector",
        /// A list of values.
        List = "list",
        /// Named values.
        Table = "table",
        /// Any of those.
        Any = "any",
    }
}

/// A type that converts to and from a loose [`Value`].
pub trait FieldValue: Sized {
    /// What it holds.
    const TYPE: FieldType;
    /// Whether it may be left out.
    const IS_OPTIONAL: bool = false;

    /// Reads it. A value that is missing, or of another type, reads as the type's default.
    fn from_value(value: &Value) -> Self;

    /// The value as it crosses between libraries.
    fn into_value(self) -> Value;

    /// Adds it to some fields, unless it is absent.
    #[inline]
    fn add_to(self, fields: &mut Fields, key: &'static str) {
        let value = self.into_value();
        if !matches!(value, Value::None) {
            fields.0.push(Field { key: key.into(), value });
        }
    }
}

macro_rules! field_values {
    ($($type:ty as $kind:ident: |$value:ident| $read:expr;)*) => {$(
        impl FieldValue for $type {
            const TYPE: FieldType = FieldType::$kind;

            #[inline]
            fn from_value($value: &Value) -> Self {
                $read
            }

            #[inline]
            fn into_value(self) -> Value {
                self.into()
            }
        }
    )*};
}

field_values! {
    bool as Bool: |value| value.is_true();
    u32 as Int: |value| i64::from_value(value) as u32;
    i32 as Int: |value| i64::from_value(value) as i32;
    i64 as Int: |value| if let Value::Int(whole) = value { *whole } else { f64::from_value(value) as i64 };
    f32 as Number: |value| f64::from_value(value) as f32;
    f64 as Number: |value| value.number().unwrap_or_default();
    Text as Text: |value| if let Value::Text(text) = value { text.clone() } else { Text::default() };
    String as Text: |value| value.text().unwrap_or_default().to_owned();
    Object as Object: |value| value.object();
    Vec3 as Vector: |value| if let Value::Vector(vector) = value { *vector } else { Vec3::default() };
    Fields as Table: |value| if let Value::Table(fields) = value { fields.clone() } else { Fields::default() };
}

impl FieldValue for Value {
    const TYPE: FieldType = FieldType::Any;

    fn from_value(value: &Value) -> Self {
        value.clone()
    }

    fn into_value(self) -> Value {
        self
    }

    /// Such a field is there even when it holds nothing, and the trace shows it as `null`.
    fn add_to(self, fields: &mut Fields, key: &'static str) {
        fields.0.push(Field { key: key.into(), value: self });
    }
}

impl FieldValue for usize {
    const TYPE: FieldType = FieldType::Int;

    fn from_value(value: &Value) -> Self {
        i64::from_value(value) as usize
    }

    fn into_value(self) -> Value {
        Value::Int(self as i64)
    }
}

impl<T: FieldValue> FieldValue for Vec<T> {
    const TYPE: FieldType = FieldType::List;

    fn from_value(value: &Value) -> Self {
        value.items().iter().map(T::from_value).collect()
    }

    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }
}

impl<T: FieldValue> FieldValue for Option<T> {
    const TYPE: FieldType = T::TYPE;
    const IS_OPTIONAL: bool = true;

    #[inline]
    fn from_value(value: &Value) -> Self {
        match value {
            Value::None => None,
            value => Some(T::from_value(value)),
        }
    }

    #[inline]
    fn into_value(self) -> Value {
        self.map_or(Value::None, T::into_value)
    }
}
