//! The row of one setting, which is made from its declaration.

use super::keys::is_set_by_player;
use crate::{
    navigation::MenuCommand,
    page::{Page, SliderRange},
    screens::provided::widget_row,
};
use sortie_sdk::{
    abi::{
        game::screen::{Widget, WidgetKind},
        host::shell::{Key, Origin},
        root::{Form, Kind, Setting},
    },
    prelude::*,
    words::spoken,
};

/// A number with a wider range than this is typed.
const WIDEST_SLIDER: f64 = 10_000.0;
const PERCENT_STEP: f64 = 5.0;

/// A value as the player reads and types it.
fn to_text(value: &Value) -> String {
    match value {
        Value::Bool(true) => tr!("on").into(),
        Value::Bool(false) => tr!("off").into(),
        Value::Text(text) => text.to_string(),
        Value::List(items) => items.iter().map(to_text).collect::<Vec<_>>().join(", "),
        other => other.number().map(|number| number.to_string()).unwrap_or_default(),
    }
}

/// What has been typed for a setting. Nothing at all is no value, which takes the key out of the player's file.
fn from_text(setting: &Setting, text: &str) -> Value {
    if text.trim().is_empty() {
        Value::None
    } else if setting.list || setting.form == Form::VECTOR {
        Value::List(text.split(',').map(|item| item_from_text(setting.form, item)).collect())
    } else {
        item_from_text(setting.form, text)
    }
}

/// What is no number stays text, and the host says what is wrong with it.
fn item_from_text(form: Form, text: &str) -> Value {
    let text = text.trim();
    if form != Form::TEXT {
        if let Ok(whole) = text.parse() {
            return Value::Int(whole);
        }
        if let Ok(number) = text.parse() {
            return Value::Number(number);
        }
    }
    text.to_owned().into()
}

fn widget_kind(setting: &Setting) -> WidgetKind {
    match setting.form {
        _ if setting.list => WidgetKind::FIELD,
        Form::BOOL => WidgetKind::TOGGLE,
        Form::INT | Form::NUMBER if setting.max - setting.min <= WIDEST_SLIDER => WidgetKind::SLIDER,
        _ if !setting.choices.is_empty() => WidgetKind::CHOICE,
        _ => WidgetKind::FIELD,
    }
}

fn help_paragraphs(key: &Key) -> Vec<String> {
    let setting = &key.setting;
    let mut paragraphs = vec![setting.help.to_string()];
    let original = match &setting.original {
        Value::Text(word) if !setting.choices.is_empty() => spoken(word),
        other => to_text(other),
    };
    match setting.kind {
        Kind::FIX => paragraphs.push(tr!("A fix. The original has it {value}.", value = original)),
        Kind::IMPROVEMENT => paragraphs.push(tr!("An improvement. The original has it {value}.", value = original)),
        _ => {}
    }
    let when = if key.applies_at_once { tr!("It applies at once.") } else { tr!("It applies from the next mission.") };
    paragraphs.push(when.into());
    if is_set_by_player(key) {
        paragraphs.push(tr!("You have set this. Delete, or Y on a gamepad, resets it.").into());
    } else {
        let file_name = key.source.rsplit(['/', '\\']).next().unwrap_or_default();
        let file_name = if file_name == "default" { tr!("default") } else { file_name };
        paragraphs.push(tr!("Set by: {file}", file = file_name));
    }
    paragraphs.push(key.path.to_string());
    paragraphs
}

/// How much of a setting's value is one percent.
fn one_percent(setting: &Setting) -> f64 {
    if setting.form == Form::INT { setting.max / 100.0 } else { 0.01 }
}

fn percent_row(page: &mut Page, key: &Key, label: &str) -> Option<Value> {
    let setting = &key.setting;
    let in_percent = |number: f64| (number / one_percent(setting)).round();
    let range =
        SliderRange { min: in_percent(setting.min), max: in_percent(setting.max), step: PERCENT_STEP, unit: "%" };
    let percent = page.slider(label, in_percent(key.value.number().unwrap_or(setting.min)), range)?;
    Some(match setting.form {
        Form::INT => Value::Int((percent * one_percent(setting)).round() as i64),
        _ => Value::Number(percent / 100.0),
    })
}

/// Makes a setting's row, and saves any change that the player makes to it.
pub fn setting_row(page: &mut Page, key: &Key, label: &str) -> Result {
    let setting = &key.setting;
    let kind = widget_kind(setting);
    let is_typed = kind == WidgetKind::FIELD;
    let widget = Widget {
        kind,
        text: label.to_owned().into(),
        value: if is_typed { to_text(&key.value).into() } else { key.value.clone() },
        min: setting.min,
        max: setting.max,
        choices: setting.choices.clone(),
        ..Widget::default()
    };
    let is_in_percent =
        kind == WidgetKind::SLIDER && page.app.catalogue()?.percent.iter().any(|path| *path == *key.path);
    let changed = if is_in_percent { percent_row(page, key, label) } else { widget_row(page, &widget) };
    if page.is_current() {
        page.help(label, &help_paragraphs(key));
    }

    let value = match changed {
        Some(Value::Text(text)) if is_typed => from_text(setting, &text),
        Some(value) => value,
        None if page.is_commanded(MenuCommand::Clear) && is_set_by_player(key) => Value::None,
        None => return Ok(()),
    };
    page.app.set_config(&key.path, value)?;
    if key.origin > Origin::PLAYER {
        page.app.show_notice(tr!("It is saved, but for now this overrides it: {source}", source = key.source));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting(form: Form) -> Setting {
        Setting { form, ..Setting::default() }
    }

    #[test]
    fn what_is_typed_takes_the_form_of_its_setting() {
        assert_eq!(from_text(&setting(Form::TEXT), " 12 "), Value::from("12"));
        assert_eq!(from_text(&setting(Form::INT), " 12 "), Value::Int(12));
        assert_eq!(from_text(&setting(Form::INT), "  "), Value::None);
        let vector = vec![Value::Int(1), Value::Number(0.5), Value::from("x")];
        assert_eq!(from_text(&setting(Form::VECTOR), "1, 0.5,x"), Value::from(vector));
    }
}
