//! The screen of one bound axis, where it is inverted and shaped.

use super::{super::controls_of, binding_keys, drawing, is_axis_moving, name_of};
use crate::{
    app::{App, text_list},
    page::{DIM, Page, SliderRange, TEXT},
    screens::Screen,
};
use sortie_sdk::{
    abi::host::shell::Key,
    axes::{Axis, AxisUse},
    prelude::*,
    words::without_tuning,
};

const DEAD_ZONES: SliderRange = SliderRange { min: 0.0, max: 0.9, step: 0.01, unit: "" };
const CURVES: SliderRange = SliderRange { min: 0.2, max: 5.0, step: 0.1, unit: "" };

const ABOUT_INVERTING: &str = tr!("Swaps the two ends of the axis.");
const ABOUT_DEAD_ZONES: &str =
    tr!("Let go of the axis, and raise the dead zone until the dot rests in the shaded band.");
const ABOUT_CURVES: &str = tr!("At 1 the response is even. Above 1, small movements are gentler, for finer aim.");
const ABOUT_RESETTING: &str = tr!("Takes the dead zone and the curve that Settings gives every axis.");

/// A control, with one option such as `dead=` given a new value.
fn with_option(control: &str, option: &str, value: f64) -> String {
    let name = without_tuning(control);
    let mut words = vec![name];
    words.extend(control[name.len()..].split_whitespace().filter(|word| !word.starts_with(option)));
    format!("{} {option}{value}", words.join(" "))
}

fn inverted(control: &str) -> String {
    match control.strip_prefix('-') {
        Some(upright) => upright.into(),
        None => format!("-{control}"),
    }
}

pub struct AxisScreen {
    key: Key,
    /// The binding's place in the action's list.
    index: usize,
    device: String,
    control: String,
    /// What the current row does.
    explanation: &'static str,
}

impl AxisScreen {
    pub fn new(key: Key, axis: &Axis, bound: &AxisUse) -> Self {
        Self { key, index: bound.index, device: axis.device.clone(), control: axis.control.clone(), explanation: "" }
    }

    /// The axis as it is now, unless it has been unplugged.
    fn find(&self, app: &App) -> Option<(Axis, AxisUse)> {
        let axis =
            Axis::all(&app.host).into_iter().find(|axis| axis.device == self.device && axis.control == self.control)?;
        let bound =
            axis.uses.iter().find(|bound| *bound.action == *self.key.setting.key && bound.index == self.index)?;
        Some((axis.clone(), bound.clone()))
    }

    /// Writes the binding anew, in the player's config.
    fn change(&self, app: &App, rewrite: impl Fn(&str) -> String) -> Result {
        let mut controls = controls_of(&self.key);
        if let Some(control) = controls.get_mut(self.index) {
            *control = rewrite(control.trim());
        }
        app.set_config(&self.key.path, text_list(controls))
    }

    fn explain(&mut self, page: &Page, explanation: &'static str) {
        if page.is_current() {
            self.explanation = explanation;
        }
    }
}

impl Screen for AxisScreen {
    fn title(&self) -> String {
        self.key.setting.help.to_string()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        if let Some(key) = binding_keys(app)?.into_iter().find(|key| key.path == self.key.path) {
            self.key = key;
        }
        Ok(())
    }

    fn capture_input(&mut self, _: &App, input: &Event) -> Result<bool> {
        Ok(is_axis_moving(input))
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        self.explanation = "";
        if let Some((axis, bound)) = self.find(app) {
            page.heading(&tr!("{device}: {axis}", device = self.device, axis = name_of(&axis)));
            if page.toggle(tr!("Invert"), bound.is_inverted).is_some() {
                self.change(app, inverted)?;
            }
            self.explain(page, ABOUT_INVERTING);
            if let Some(share) = page.slider(tr!("Dead zone"), bound.shape.dead_zone, DEAD_ZONES) {
                self.change(app, |control| with_option(control, "dead=", share))?;
            }
            self.explain(page, ABOUT_DEAD_ZONES);
            if let Some(power) = page.slider(tr!("Curve"), bound.shape.curve, CURVES) {
                self.change(app, |control| with_option(control, "curve=", power))?;
            }
            self.explain(page, ABOUT_CURVES);
            if page.button(tr!("Reset dead zone and curve")) {
                self.change(app, |control| without_tuning(control).into())?;
            }
            self.explain(page, ABOUT_RESETTING);
        } else {
            page.paragraph(&tr!("{device} has been unplugged.", device = self.device), DIM);
        }
        if page.button(tr!("Back")) {
            app.back();
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some((axis, bound)) = self.find(page.app) else { return Ok(()) };
        page.panel(|page| {
            page.heading(tr!("Move it to try it"));
            drawing::preview(page, &axis, &bound);
            page.paragraph(self.explanation, TEXT);
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_one_option_keeps_the_name_and_the_other() {
        assert_eq!(with_option("-Big Stick/axis1 dead=0.1 curve=2", "dead=", 0.3), "-Big Stick/axis1 curve=2 dead=0.3");
        assert_eq!(with_option("joy/x", "curve=", 1.5), "joy/x curve=1.5");
    }
}
