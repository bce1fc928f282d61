//! Reads a document as the game does, whichever way its tables and lists are written.

use super::Step;
use sortie_sdk::prelude::{Fields, Name, Value, Vector};
use toml_edit::Item;

pub trait ItemExt {
    fn item(&self) -> &Item;

    /// A table's keys as they are written, with their values.
    fn entries(&self) -> Vec<(&str, &Item)> {
        self.item().as_table_like().map(|table| table.iter().collect()).unwrap_or_default()
    }

    /// Keys match in any letter case, with `-` or `_`.
    fn entry(&self, key: &str) -> Option<(&str, &Item)> {
        let name = Name::new(key);
        self.item().as_table_like()?.iter().find(|(own, _)| own.len() == key.len() && Name::new(own) == name)
    }

    fn child(&self, key: &str) -> Option<&Item> {
        Some(self.entry(key)?.1)
    }

    fn follow(&self, step: &Step) -> Option<&Item> {
        match step {
            Step::Key(key) => self.child(key),
            Step::Index(index) => self.item().get(*index),
        }
    }

    fn is_list(&self) -> bool {
        self.item().is_array() || self.item().is_array_of_tables()
    }

    /// A list's items. Anything else has none.
    fn items(&self) -> Vec<&Item> {
        (0_usize..).map_while(|index| self.item().get(index)).collect()
    }

    fn as_number(&self) -> Option<f64> {
        let number = self.item().as_float().or(self.item().as_integer().map(|whole| whole as f64));
        number.filter(|number| number.is_finite())
    }

    fn as_vector(&self) -> Option<Vector> {
        let [x, y, z] = self.items()[..] else { return None };
        Some(Vector::new(x.as_number()?, y.as_number()?, z.as_number()?))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.child(key)?.as_str()
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.child(key)?.as_number()
    }

    fn vector(&self, key: &str) -> Option<Vector> {
        self.child(key)?.as_vector()
    }

    fn flag(&self, key: &str) -> bool {
        self.child(key).and_then(Item::as_bool) == Some(true)
    }

    fn list(&self, key: &str) -> Vec<&Item> {
        self.child(key).map(ItemExt::items).unwrap_or_default()
    }

    /// A copy to write elsewhere.
    fn copied(&self) -> toml_edit::Value {
        self.item().clone().into_value().unwrap_or_else(|_| false.into())
    }

    /// As the SDK's readers take it.
    fn for_sdk(&self) -> Value {
        let item = self.item();
        if item.is_table_like() {
            let add = |fields: Fields, (key, value): (&str, &Item)| fields.with(key.to_owned(), value.for_sdk());
            return self.entries().into_iter().fold(Fields::default(), add).into();
        }
        if self.is_list() {
            return Value::List(self.items().into_iter().map(ItemExt::for_sdk).collect());
        }
        let text = item.as_str().map(|text| Value::from(text.to_owned()));
        let number = item.as_integer().map(Value::from).or(item.as_float().map(Value::from));
        text.or(number).or(item.as_bool().map(Value::from)).unwrap_or_default()
    }
}

impl ItemExt for Item {
    fn item(&self) -> &Item {
        self
    }
}
