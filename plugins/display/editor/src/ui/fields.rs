//! The widget for one value. Each returns the value that the author has just given it.

use super::{
    form::Form,
    picker::{Choice, pick},
    style::{BAD, DIM, ROW_HEIGHT, dim},
};
use crate::{
    document::{ItemExt, write},
    schema::Key,
};
use egui::{Button, DragValue, TextEdit, Ui, vec2};
use sortie_sdk::{
    abi::{root::Form as Shape, space::TICKS_PER_SECOND},
    check::PATHS,
    tr,
};
use toml_edit::{Item, Value};

/// Keys whose text is a sentence or more, and those that count ticks.
const LONG_TEXTS: [&str; 3] = ["text", "caption", "library"];
const TICK_COUNTS: [&str; 6] = ["ticks", "start", "wave_delay", "respawn", "linger", "until"];

/// A line of text that is changed as it is typed. What is typed stays in the field for as long as that has the
/// keyboard, whether or not the file can take it yet.
pub fn typed(
    ui: &mut Ui,
    written: String,
    hint: String,
    is_long: bool,
    is_good: impl Fn(&str) -> bool,
) -> Option<String> {
    let id = ui.scope_id().with("typed");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut text = ui.data(|data| data.get_temp(id)).filter(|_| has_focus).unwrap_or(written);
    let colour = (has_focus && !is_good(&text)).then_some(BAD);
    let field = if is_long {
        TextEdit::multiline(&mut text).desired_rows(2).return_key(None)
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(field.id(id).hint_text(hint).text_color_opt(colour).desired_width(ui.available_width()));
    if response.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        response.surrender_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    (response.changed() && is_good(&text)).then_some(text)
}

fn number_field(ui: &mut Ui, key: &Key, mut number: f64, width: f32) -> Option<f64> {
    let span = key.max - key.min;
    let speed = match span {
        _ if TICK_COUNTS.contains(&key.name.as_str()) => 5.0,
        _ if key.form == Shape::INT => 0.05,
        ..=30.0 => span / 300.0,
        ..=10_000.0 => 1.0,
        _ => 100.0,
    };
    let decimals = if key.form == Shape::INT { 0 } else { 3 };
    let field = DragValue::new(&mut number).range(key.min..=key.max).clamp_existing_to_range(false).speed(speed);
    let field = field.custom_formatter(move |number, _| {
        write::inline(&write::number(egui::emath::round_to_decimals(number, decimals)))
    });
    let has_changed = ui.add(field.max_decimals(decimals).clip_text(true).min_size(vec2(width, ROW_HEIGHT))).changed();
    has_changed.then(|| if key.form == Shape::INT { number.round() } else { number })
}

impl Form<'_> {
    pub fn field(&self, ui: &mut Ui, key: &Key, value: Option<&Item>) -> Option<Value> {
        let default = key.default.clone().map(Item::Value);
        let shown = value.or(default.as_ref());
        if value.is_none() {
            ui.visuals_mut().override_text_color = Some(DIM);
        }
        let is_text = shown.is_none_or(Item::is_str);
        let kind = key.names.as_deref().filter(|kind| *kind != PATHS);
        let text = shown.and_then(Item::as_str).unwrap_or_default();
        match (key.form, shown) {
            _ if is_text && (kind.is_some() || !key.choices.is_empty()) => {
                let listed = || key.choices.iter().cloned().map(Choice::from).collect();
                let choices = || kind.map_or_else(listed, |kind| self.choices(kind));
                pick(self.app, ui, if text.is_empty() { "–" } else { text }, value.is_some(), choices).map(Value::from)
            }
            (Shape::TEXT, _) if is_text => {
                let [written, hint] =
                    if value.is_some() { [text, ""] } else { ["", text] }.map(|text| self.app.quote(text));
                ui.visuals_mut().override_text_color = None;
                typed(ui, written, hint, LONG_TEXTS.contains(&key.name.as_str()), |_| true).map(Value::from)
            }
            (Shape::BOOL, _) if shown.is_none_or(Item::is_bool) => {
                let mut flag = shown.and_then(Item::as_bool).unwrap_or_default();
                ui.checkbox(&mut flag, "").changed().then_some(flag.into())
            }
            (Shape::INT | Shape::NUMBER | Shape::VECTOR, None) => {
                let button = Button::new(dim("–".into())).min_size(vec2(72.0, ROW_HEIGHT));
                ui.add(button)
                    .on_hover_text(self.app.say(tr!("Click to give it a value.")))
                    .clicked()
                    .then(|| key.first_value())
            }
            (Shape::INT | Shape::NUMBER, Some(shown)) if shown.as_number().is_some() => {
                let number = shown.as_number()?;
                let new = number_field(ui, key, number, 72.0);
                if TICK_COUNTS.contains(&key.name.as_str()) {
                    ui.label(dim(self.app.say(tr!("{seconds} s", seconds = number / f64::from(TICKS_PER_SECOND)))));
                }
                new.map(write::number)
            }
            (Shape::VECTOR, Some(shown)) if shown.as_vector().is_some() => {
                let mut vector = shown.as_vector()?;
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 1.0;
                let width = (ui.available_width() - 4.0) / 3.0;
                ui.spacing_mut().interact_size.x = width;
                let mut has_changed = false;
                for part in &mut vector {
                    if let Some(new) = number_field(ui, key, *part, width) {
                        *part = new;
                        has_changed = true;
                    }
                }
                has_changed.then(|| write::list(vector.iter().copied().map(write::number)))
            }
            // Anything else is typed as TOML.
            _ => {
                let written = value.map(|value| self.app.quote(&write::inline(&value.copied()))).unwrap_or_default();
                ui.visuals_mut().override_text_color = None;
                typed(ui, written, "TOML".into(), false, |text| text.trim().parse::<Value>().is_ok())?
                    .trim()
                    .parse()
                    .ok()
            }
        }
    }
}
