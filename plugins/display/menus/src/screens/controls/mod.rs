//! The list of actions, each with what it is bound to.

mod binding;
mod calibration;
mod capture;

pub use calibration::CalibrationScreen;

use super::{Screen, confirm::Confirm};
use crate::{
    app::App,
    page::{AMBER, Page, WARNING},
    skipping::SKIP,
    words::is_same_name,
};
use binding::BindingScreen;
use sortie_sdk::{
    abi::host::shell::{Key, Origin},
    events::FieldValue,
    prelude::*,
    words::joined,
    words::{rank_of_action, without_tuning},
};

/// The keys of config that bind actions.
fn binding_keys(app: &App) -> Result<Vec<Key>> {
    Ok(app.shell.keys()?.into_iter().filter(|key| key.path.starts_with("bindings.")).collect())
}

/// The controls that an action is bound to.
fn controls_of(key: &Key) -> Vec<String> {
    Vec::from_value(&key.value)
}

/// Whether two actions can be asked for at the same time. Skipping is only offered while no other action works.
fn can_clash(one: &Key, other: &Key) -> bool {
    let is_skip = |key: &Key| &*key.setting.key == SKIP;
    one.path != other.path && one.layer == other.layer && !is_skip(one) && !is_skip(other)
}

/// What else a control of an action does.
fn clashes_of(all: &[Key], key: &Key, control: &str) -> Vec<String> {
    let is_same_control = |other: &String| is_same_name(without_tuning(other), without_tuning(control));
    let mut clashes = Vec::new();
    for other in all {
        if can_clash(key, other) && controls_of(other).iter().any(is_same_control) {
            clashes.push(other.setting.help.to_string());
        }
    }
    clashes
}

fn reset_all(app: &App) -> Result {
    for key in binding_keys(app)? {
        if key.origin == Origin::PLAYER {
            app.reset_config(&key.path)?;
        }
    }
    Ok(())
}

struct ActionRow {
    key: Key,
    /// What else its controls do.
    clashes: Vec<String>,
}

impl ActionRow {
    fn show(&self, page: &mut Page) -> Result {
        let label = &*self.key.setting.help;
        let mut controls = Vec::new();
        for control in controls_of(&self.key) {
            controls.push(page.app.pen.control_name(&control)?);
        }
        let colour = if self.clashes.is_empty() { AMBER } else { WARNING };
        if page.entry(label, controls.first().map_or(tr!("None"), String::as_str), colour) {
            page.app.open(BindingScreen::new(self.key.clone()));
        }
        if page.is_current() {
            let mut paragraphs = vec![controls.join(", ")];
            if !self.clashes.is_empty() {
                paragraphs.push(tr!("It shares a control with: {actions}", actions = joined(&self.clashes)));
            }
            page.help(label, &paragraphs);
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct ControlsScreen {
    actions: Vec<ActionRow>,
}

impl Screen for ControlsScreen {
    fn title(&self) -> String {
        tr!("Controls").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        let keys = binding_keys(app)?;
        self.actions.clear();
        for key in &keys {
            let clashes = controls_of(key).iter().flat_map(|control| clashes_of(&keys, key, control)).collect();
            self.actions.push(ActionRow { key: key.clone(), clashes });
        }
        self.actions.sort_by_key(|action| (action.key.layer, rank_of_action(&action.key.setting.key)));
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if page.button(tr!("Calibrate sticks and gamepads")) {
            page.app.open(CalibrationScreen::default());
        }
        for action in &self.actions {
            action.show(page)?;
        }
        if page.button(tr!("Reset all controls")) {
            let story =
                tr!("Every control that you have changed goes back to how it came, and so does each calibration.");
            page.app.open(Confirm::new(tr!("Reset all controls?"), story, tr!("Reset them"), reset_all));
        }
        Ok(())
    }
}
