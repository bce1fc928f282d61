//! Every axis of every controller, each with a bar that follows it.

mod axis;
mod drawing;

use super::binding_keys;
use crate::{
    app::App,
    page::{AMBER, DIM, Page, TEXT},
    screens::Screen,
};
use axis::AxisScreen;
use sortie_sdk::{
    abi::host::shell::Key,
    axes::{Axis, AxisUse},
    events::front::Moved,
    prelude::*,
    words::spoken,
};

/// An axis that is this near its middle gives the menus no command.
const AT_REST: f64 = 0.3;

const NONE_PLUGGED_IN: &str = tr!("No gamepad or joystick is plugged in. Plug one in, and it appears here.");
const ABOUT_THE_MOUSE: &str = tr!("The mouse's speed, dead zone and direction are in Settings.");
const UNBOUND: &str = tr!("This axis does nothing. To use it, choose an action in Controls, and move the axis.");

/// What a player calls an axis of a controller.
fn name_of(axis: &Axis) -> String {
    match axis.control.as_str() {
        "pad/leftx" => tr!("Left stick X").into(),
        "pad/lefty" => tr!("Left stick Y").into(),
        "pad/rightx" => tr!("Right stick X").into(),
        "pad/righty" => tr!("Right stick Y").into(),
        "pad/lefttrigger" => tr!("Left trigger").into(),
        "pad/righttrigger" => tr!("Right trigger").into(),
        control => spoken(control.rsplit('/').next().unwrap_or_default()),
    }
}

/// Whether it runs from rest at one end to full at the other.
fn is_one_way(axis: &Axis, bound: &AxisUse) -> bool {
    bound.is_lever || axis.control.ends_with("trigger")
}

/// A stick that is being tried out must not work the menus, though they have to hear of it coming back to rest.
fn is_axis_moving(input: &Event) -> bool {
    Moved::from_event(input).is_some_and(|moved| moved.value.abs() > AT_REST)
}

#[derive(Default)]
pub struct CalibrationScreen {
    keys: Vec<Key>,
    /// The axis of the current row, and what that row says it does.
    current: Option<(Axis, Option<AxisUse>)>,
}

impl CalibrationScreen {
    fn key_of(&self, bound: &AxisUse) -> Option<&Key> {
        self.keys.iter().find(|key| *key.setting.key == *bound.action)
    }

    fn axis_row(&mut self, page: &mut Page, axis: &Axis, bound: Option<&AxisUse>) {
        let key = bound.and_then(|bound| self.key_of(bound));
        let purpose = key.map_or(tr!("Not bound"), |key| &key.setting.help);
        if drawing::axis_row(page, axis, bound, purpose)
            && let (Some(key), Some(bound)) = (key, bound)
        {
            page.app.open(AxisScreen::new(key.clone(), axis, bound));
        }
        if page.is_current() {
            self.current = Some((axis.clone(), bound.cloned()));
        }
    }
}

impl Screen for CalibrationScreen {
    fn title(&self) -> String {
        tr!("Calibration").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = binding_keys(app)?;
        Ok(())
    }

    fn capture_input(&mut self, _: &App, input: &Event) -> Result<bool> {
        Ok(is_axis_moving(input))
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        self.current = None;
        let axes = Axis::all(&page.app.host);
        if axes.is_empty() {
            page.paragraph(NONE_PLUGGED_IN, TEXT);
            page.paragraph(ABOUT_THE_MOUSE, DIM);
        }
        for device in axes.chunk_by(|one, other| one.device == other.device) {
            page.heading(&device[0].device);
            for axis in device {
                if axis.uses.is_empty() {
                    self.axis_row(page, axis, None);
                }
                for bound in &axis.uses {
                    self.axis_row(page, axis, Some(bound));
                }
            }
        }
        if page.button(tr!("Back")) {
            page.app.back();
        }
        if axes.iter().any(|axis| axis.control.starts_with("pad/")) {
            page.paragraph(tr!("On a gamepad, move with the D-pad here."), DIM);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some((axis, bound)) = &self.current else { return Ok(()) };
        page.panel(|page| {
            let Some(bound) = bound else {
                page.heading(&name_of(axis));
                page.paragraph(UNBOUND, DIM);
                return;
            };
            page.heading(self.key_of(bound).map_or("", |key| &key.setting.help));
            drawing::preview(page, axis, bound);
            page.paragraph(tr!("Choose this axis to invert it, or to change its dead zone and its curve."), AMBER);
        });
        Ok(())
    }
}
