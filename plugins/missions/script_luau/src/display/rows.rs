//! Turns the list that a page's `rows` returns into the menus' widgets.

use super::saved::SavedSettings;
use crate::{defined::table::KnownTable, values};
use mlua::{Function, Value as Luau};
use sortie_sdk::{
    abi::{
        game::screen::{Widget, WidgetKind},
        host::shell::Key,
        root::Form,
    },
    prelude::*,
    words,
};

const MOST_ROWS: usize = 200;
/// A number with a wider range than this is typed.
const WIDEST_SLIDER: f64 = 10_000.0;

/// The key that says what sort of row it is, and holds its label.
const KINDS: [(&str, WidgetKind); 7] = [
    ("text", WidgetKind::TEXT),
    ("heading", WidgetKind::HEADING),
    ("button", WidgetKind::BUTTON),
    ("toggle", WidgetKind::TOGGLE),
    ("slider", WidgetKind::SLIDER),
    ("choice", WidgetKind::CHOICE),
    ("field", WidgetKind::FIELD),
];
const OTHER_KEYS: [&str; 8] = ["setting", "label", "help", "value", "min", "max", "choices", "change"];

pub struct Row {
    pub widget: Widget,
    /// The setting that it shows and saves, if it is one.
    pub key: Option<Key>,
    /// What is called with its new value.
    pub change: Option<Function>,
}

pub fn read(returned: &Luau, saved: &SavedSettings) -> Result<Vec<Row>> {
    let Luau::Table(list) = returned else {
        return Err(Error::new("rows must return a list").help("return { { text = \"A row\" } }."));
    };
    let mut rows = Vec::new();
    for (index, given) in list.sequence_values::<Luau>().flatten().enumerate() {
        if index == MOST_ROWS {
            return Err(Error::new(format_args!("a page may have {MOST_ROWS} rows")).help("make another page."));
        }
        let in_row = |error: Error| Error { message: format!("row {}: {error}", index + 1).into(), ..error };
        let mut row = Row::read(&given, saved).map_err(in_row)?;
        row.widget.id = index.to_string().into();
        rows.push(row);
    }
    Ok(rows)
}

impl Row {
    fn read(given: &Luau, saved: &SavedSettings) -> Result<Self> {
        let kind_keys = KINDS.map(|(key, _)| key);
        let table = KnownTable::new(given, "a row", &[&kind_keys[..], &OTHER_KEYS].concat())?;
        let key = table.text("setting")?.map(|path| saved.key(&path)).transpose()?;
        let kinds: Vec<_> = KINDS.into_iter().filter(|(key, _)| !table.get(key).is_nil()).collect();
        let mut widget = match (&key, &kinds[..]) {
            (Some(key), []) => widget_of_setting(key),
            (None, &[(key, kind)]) => own_widget(&table, kind, table.text(key)?.unwrap_or_default())?,
            _ => {
                let sorts = words::one_of(["setting"].into_iter().chain(kind_keys));
                return Err(
                    Error::new("it does not say which one sort of row it is").help(format_args!("give it {sorts}."))
                );
            }
        };
        if let Some(label) = table.text("label")? {
            widget.text = label.into();
        }
        if let Some(help) = table.text("help")? {
            widget.help = help.into();
        }
        Ok(Self { widget, key, change: table.function("change")? })
    }

    /// What the player has given the widget, in the form of its setting. A number that is too wide for a slider is typed.
    pub fn value_of(&self, given: &Value) -> Value {
        let is_number = self.key.as_ref().is_some_and(|key| matches!(key.setting.form, Form::INT | Form::NUMBER));
        let Some(typed) = given.text().map(str::trim).filter(|_| is_number) else { return given.clone() };
        let number = typed.parse().map(Value::Int).ok().or_else(|| typed.parse().map(Value::Number).ok());
        number.unwrap_or(given.clone())
    }
}

fn widget_of_setting(key: &Key) -> Widget {
    let setting = &key.setting;
    let kind = match setting.form {
        Form::BOOL => WidgetKind::TOGGLE,
        Form::INT | Form::NUMBER if setting.max - setting.min <= WIDEST_SLIDER => WidgetKind::SLIDER,
        _ if !setting.choices.is_empty() => WidgetKind::CHOICE,
        _ => WidgetKind::FIELD,
    };
    let value = match key.value.number() {
        Some(number) if kind == WidgetKind::FIELD => number.to_string().into(),
        _ => key.value.clone(),
    };
    Widget {
        kind,
        text: words::spoken(&setting.key).into(),
        help: setting.help.clone(),
        value,
        min: setting.min,
        max: setting.max,
        choices: setting.choices.clone(),
        ..Widget::default()
    }
}

fn own_widget(table: &KnownTable, kind: WidgetKind, label: String) -> Result<Widget> {
    let mut widget = Widget { kind, text: label.into(), ..Widget::default() };
    let needed_number = |key: &str| table.number(key)?.ok_or_else(|| table.lacks(key));
    match kind {
        WidgetKind::TOGGLE => widget.value = table.flag("value")?.into(),
        WidgetKind::FIELD => widget.value = table.text("value")?.unwrap_or_default().into(),
        WidgetKind::SLIDER => {
            (widget.min, widget.max) = (needed_number("min")?, needed_number("max")?);
            if widget.min >= widget.max || widget.max - widget.min > WIDEST_SLIDER {
                return Err(Error::new(format_args!(
                    "a slider's max must be above its min, by at most {WIDEST_SLIDER}"
                )));
            }
            widget.value = needed_number("value")?.clamp(widget.min, widget.max).into();
        }
        WidgetKind::CHOICE => {
            widget.choices =
                table.read("choices", "a list of words", choices)?.ok_or_else(|| table.lacks("choices"))?;
            widget.value = table.text("value")?.unwrap_or_default().into();
        }
        _ => {}
    }
    Ok(widget)
}

fn choices(given: &Luau) -> Option<RVec<sortie_sdk::abi::data::Text>> {
    let list = values::from_luau(given).ok()?;
    let words: RVec<_> = list.items().iter().map(|word| Some(word.text()?.to_owned().into())).collect::<Option<_>>()?;
    if words.is_empty() { None } else { Some(words) }
}
