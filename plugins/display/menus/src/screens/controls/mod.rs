//! The list of actions, each with what it is bound to.

mod binding;
mod capture;

use super::Screen;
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
    words::{rank_of_action, spoken_control},
};

/// The keys of config that bind actions.
fn binding_keys(app: &App) -> Result<Vec<Key>> {
    Ok(app.shell.keys()?.into_iter().filter(|key| key.path.starts_with("bindings.")).collect())
}

/// The controls that an action is bound to.
fn controls_of(key: &Key) -> Vec<String> {
    Vec::from_value(&key.value)
}

/// A control without the dead zone and the curve that may follow its name.
fn without_tuning(control: &str) -> &str {
    let end = [" dead=", " curve="].into_iter().filter_map(|tuning| control.find(tuning)).min();
    &control[..end.unwrap_or(control.len())]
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

struct ActionRow {
    key: Key,
    /// What else its controls do.
    clashes: Vec<String>,
}

impl ActionRow {
    fn show(&self, page: &mut Page) {
        let label = &*self.key.setting.help;
        let controls: Vec<String> = controls_of(&self.key).iter().map(|control| spoken_control(control)).collect();
        let colour = if self.clashes.is_empty() { AMBER } else { WARNING };
        if page.entry(label, controls.first().map_or("None", String::as_str), colour) {
            page.app.open(BindingScreen::new(self.key.clone()));
        }
        if page.is_current() {
            let mut paragraphs = vec![controls.join(", ")];
            if !self.clashes.is_empty() {
                paragraphs.push(page.fill("It shares a control with: {}", &[&self.clashes.join("; ")]));
            }
            page.help(label, &paragraphs);
        }
    }
}

#[derive(Default)]
pub struct ControlsScreen {
    actions: Vec<ActionRow>,
}

impl Screen for ControlsScreen {
    fn title(&self) -> String {
        "Controls".into()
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
        for action in &self.actions {
            action.show(page);
        }
        if page.button("Reset all controls") {
            for ActionRow { key, .. } in &self.actions {
                if key.origin == Origin::PLAYER {
                    page.app.reset_config(&key.path)?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tuning_is_no_part_of_a_controls_name() {
        let controls = ["Keypad 4", "pad/leftx dead=0.2 curve=2", "pad/leftx curve=2 dead=0.2"];
        assert_eq!(controls.map(without_tuning), ["Keypad 4", "pad/leftx", "pad/leftx"]);
    }
}
