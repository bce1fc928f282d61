//! The row of one key of a munition's file.

use crate::{
    catalogue::Parameter,
    page::{Page, SliderRange},
};
use sortie_sdk::words::spoken;
use toml::{Table, Value};

/// The value at a path such as `damage.hull`, which is given a first value if it is not there.
fn value_at<'a>(table: &'a mut Table, path: &str, first_value: Value) -> Option<&'a mut Value> {
    let Some((outer, rest)) = path.split_once('.') else { return Some(table.entry(path).or_insert(first_value)) };
    let inner = table.entry(outer).or_insert(Table::new().into()).as_table_mut()?;
    value_at(inner, rest, first_value)
}

/// Whole numbers are written as such, as some keys must be.
fn number_to_toml(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
}

fn number_from_toml(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(whole) => Some(whole as f64),
        Value::Float(number) => Some(number),
        _ => None,
    }
}

impl Parameter {
    pub fn number(key: &str, title: &str, first_value: f64, range: SliderRange) -> Self {
        let range = vec![first_value, range.min, range.max, range.step];
        Self { key: key.into(), title: title.into(), range, words: Vec::new() }
    }

    fn slider_range(&self) -> Option<SliderRange> {
        match self.range[..] {
            [_, min, max, step] => Some(SliderRange { min, max, step, unit: "" }),
            _ => None,
        }
    }

    /// Its first word, or else its first number. The words `true` and `false` make it a toggle.
    fn first_value(&self) -> Option<Value> {
        match self.words.first().map(String::as_str) {
            Some("true") => Some(true.into()),
            Some("false") => Some(false.into()),
            Some(word) => Some(word.into()),
            None => self.range.first().copied().map(number_to_toml),
        }
    }

    /// Its value in a table, which is given its first value if it has none.
    pub fn value_in<'a>(&self, table: &'a mut Table) -> Option<&'a mut Value> {
        value_at(table, &self.key, self.first_value()?)
    }

    /// The key of the table itself that holds it: `damage` for `damage.hull`.
    pub fn outer_key(&self) -> &str {
        self.key.split_once('.').map_or(&self.key, |(outer, _)| outer)
    }

    /// Makes its row. Returns whether that has changed the table.
    pub fn row(&self, page: &mut Page, table: &mut Table) -> bool {
        let Some(value) = self.value_in(table) else { return false };
        let changed = if let Value::Boolean(is_on) = *value {
            page.toggle(&self.title, is_on).map(Value::Boolean)
        } else if let Some(range) = self.slider_range() {
            page.slider(&self.title, number_from_toml(value).unwrap_or(range.min), range).map(number_to_toml)
        } else {
            self.choice_row(page, value.as_str())
        };
        let Some(changed) = changed else { return false };
        *value = changed;
        true
    }

    fn choice_row(&self, page: &mut Page, current: Option<&str>) -> Option<Value> {
        let mut chosen = self.words.iter().position(|word| Some(word.as_str()) == current).unwrap_or(0);
        let titles: Vec<String> = self.words.iter().map(|word| spoken(word)).collect();
        let has_changed = page.choice(&self.title, &mut chosen, &titles);
        has_changed.then(|| self.words[chosen].as_str().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use toml::toml;

    #[test]
    fn a_missing_key_is_made_in_its_table_and_one_that_is_there_is_kept() {
        let range = SliderRange { min: 0.0, max: 100.0, step: 10.0, unit: "" };
        let mut table = toml! { damage = { shield = 7 } };
        for key in ["damage.shield", "damage.hull"] {
            Parameter::number(key, "", 40.0, range).value_in(&mut table);
        }
        assert_eq!(table, toml! { damage = { shield = 7, hull = 40 } });
    }
}
