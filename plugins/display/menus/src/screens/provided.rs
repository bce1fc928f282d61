//! A screen that another plugin provides, and the rows that its widgets become.

use super::Screen;
use crate::page::{Page, SliderRange, TEXT};
use sortie_sdk::{
    abi::game::screen::{ScreenRef, Widget, WidgetKind},
    host::call,
    prelude::*,
    words::spoken,
};

/// A slider's step is the least of these that crosses its range in few enough steps, or else the largest.
const ROUND_STEPS: [f64; 10] = [0.001, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 50.0, 100.0];
const LARGEST_STEP: f64 = 500.0;
const MOST_STEPS: f64 = 45.0;

#[derive(Clone, Copy)]
pub struct ProvidedScreen(pub ScreenRef);

impl Screen for ProvidedScreen {
    fn title(&self) -> String {
        call(&self.0, ScreenRef::title).unwrap_or_default().into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for widget in call(&self.0, ScreenRef::widgets).unwrap_or_default() {
            if let Some(value) = widget_row(page, &widget) {
                call(&self.0, |screen| screen.change((*widget.id).into(), &value));
            }
        }
        Ok(())
    }

    fn has_side_under_help(&self) -> bool {
        true
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let area = page.to_pixels(page.ui.available_rect_before_wrap());
        page.output.provided_side = Some((self.0, area));
        Ok(())
    }
}

/// Makes a widget's row, and returns the value that the player has given it. That of a pressed button is none.
pub fn widget_row(page: &mut Page, widget: &Widget) -> Option<Value> {
    let label = &*widget.text;
    let changed = match widget.kind {
        WidgetKind::BUTTON => page.button(label).then_some(Value::None),
        WidgetKind::TOGGLE => page.toggle(label, widget.value.is_true()).map(Value::from),
        WidgetKind::SLIDER => slider_row(page, widget),
        WidgetKind::CHOICE => choice_row(page, widget),
        WidgetKind::FIELD => page.field(label, widget.value.text().unwrap_or_default()).map(Value::from),
        WidgetKind::HEADING => {
            page.heading(label);
            return None;
        }
        _ => {
            page.paragraph(label, TEXT);
            return None;
        }
    };
    page.help(label, &[&*widget.help]);
    changed
}

fn round_step(span: f64, is_whole: bool) -> f64 {
    let fits = |step: &f64| span / step <= MOST_STEPS && (*step >= 1.0 || !is_whole);
    ROUND_STEPS.into_iter().find(fits).unwrap_or(LARGEST_STEP)
}

fn slider_row(page: &mut Page, widget: &Widget) -> Option<Value> {
    let is_whole = matches!(widget.value, Value::Int(_));
    let range =
        SliderRange { min: widget.min, max: widget.max, step: round_step(widget.max - widget.min, is_whole), unit: "" };
    let number = page.slider(&widget.text, widget.value.number().unwrap_or(widget.min), range)?;
    Some(if is_whole { Value::Int(number as i64) } else { Value::Number(number) })
}

fn choice_row(page: &mut Page, widget: &Widget) -> Option<Value> {
    let mut chosen = widget.choices.iter().position(|word| Some(&**word) == widget.value.text()).unwrap_or(0);
    let titles: Vec<String> = widget.choices.iter().map(|word| spoken(word)).collect();
    let has_changed = page.choice(&widget.text, &mut chosen, &titles);
    has_changed.then(|| Value::Text(widget.choices[chosen].clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_has_at_most_45_round_steps_and_whole_ones_for_a_whole_number() {
        assert_eq!([1.0, 60.0, 10_000.0].map(|span| round_step(span, false)), [0.05, 5.0, 500.0]);
        assert_eq!(round_step(4.0, true), 1.0);
    }
}
