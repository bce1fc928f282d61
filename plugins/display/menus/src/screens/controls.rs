//! Rebinding: an action is given whatever the player then presses or moves.

use crate::{
    app::{App, Screen, texts},
    page::{AMBER, DIM, Page, WARNING},
};
use sortie_sdk::{
    abi::host::shell::{Key, Origin},
    prelude::*,
    words::spoken_control,
};
use std::collections::HashMap;

/// An axis counts once it has moved this far from where it was.
const TRAVEL: f64 = 0.5;
/// These share their controls on purpose: they are only used while the others are not.
const SHARED: [&str; 1] = [crate::SKIP];

fn bindings(app: &App) -> Result<Vec<Key>> {
    Ok(app.shell.keys()?.into_iter().filter(|key| key.path.starts_with("bindings.")).collect())
}

fn controls(key: &Key) -> Vec<String> {
    key.value.items().iter().filter_map(|control| Some(control.text()?.into())).collect()
}

/// What else a control of an action does.
fn rivals<'a>(all: &'a [Key], key: &Key, control: &str) -> Vec<&'a str> {
    let bare = |control: &str| {
        Name::new(control.split(" dead=").next().and_then(|name| name.split(" curve=").next()).unwrap_or_default())
    };
    let can_clash = |other: &&Key| {
        other.path != key.path
            && other.layer == key.layer
            && ![key, other].iter().any(|each| SHARED.contains(&&*each.setting.key))
    };
    all.iter()
        .filter(can_clash)
        .filter(|other| controls(other).iter().any(|own| bare(own) == bare(control)))
        .map(|other| &*other.setting.help)
        .collect()
}

#[derive(Default)]
pub struct Controls {
    /// Each binding, and what it clashes with.
    all: Vec<(Key, Vec<String>)>,
}

impl Screen for Controls {
    fn title(&self) -> String {
        "Controls".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        let all = bindings(app)?;
        let clashes =
            |key: &Key| controls(key).iter().flat_map(|control| rivals(&all, key, control)).map(String::from).collect();
        self.all = all.iter().map(|key| (key.clone(), clashes(key))).collect();
        self.all.sort_by_key(|(key, _)| (key.layer, sortie_sdk::words::rank_of_action(&key.setting.key)));
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for (key, clashes) in &self.all {
            let names: Vec<String> = controls(key).iter().map(|control| spoken_control(control)).collect();
            if page.entry(
                &key.setting.help,
                names.first().map_or("None", String::as_str),
                if clashes.is_empty() { AMBER } else { WARNING },
            ) {
                page.app.open(Binding { key: key.clone(), all: Vec::new(), listening: None });
            }
            if page.is_current() {
                let clash = if clashes.is_empty() {
                    String::new()
                } else {
                    page.fill("It shares a control with: {}", &[&clashes.join("; ")])
                };
                page.about(&[&*key.setting.help, &names.join(", "), &clash]);
            }
        }
        if page.button("Reset all controls") {
            self.all
                .iter()
                .filter(|(key, _)| key.origin == Origin::PLAYER)
                .try_for_each(|(key, _)| page.app.set(&key.path, &Value::None))?;
        }
        Ok(())
    }
}

struct Binding {
    key: Key,
    all: Vec<Key>,
    /// While it waits for a control: where each axis was first seen.
    listening: Option<HashMap<String, f64>>,
}

impl Binding {
    fn add(&self, app: &App, control: String) -> Result {
        let others = controls(&self.key).into_iter().filter(|own| Name::new(own) != Name::new(&control));
        app.set(&self.key.path, &texts(&[control.clone()].into_iter().chain(others).collect::<Vec<_>>()))
    }
}

impl Screen for Binding {
    fn title(&self) -> String {
        self.key.setting.help.to_string()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.all = bindings(app)?;
        self.all.iter().find(|key| key.path == self.key.path).cloned().into_iter().for_each(|key| self.key = key);
        Ok(())
    }

    fn hear(&mut self, app: &App, input: &Event) -> Result<bool> {
        let (Some(seen), control) = (&mut self.listening, input.get("control").text().unwrap_or_default()) else {
            return Ok(false);
        };
        let is_modifier = ["Shift", "Ctrl", "Alt"].iter().any(|word| control.ends_with(word));
        let chosen = match &*input.name {
            "press" if control == "Escape" => None,
            "press" if !is_modifier && !input.get("repeat").is_true() => {
                Some(format!("{}{control}", input.get("modifier").text().unwrap_or_default()))
            }
            // It might have been the start of a chord.
            "release" if is_modifier => Some(control.into()),
            "moved" => {
                let now = input.get("value").number().unwrap_or_default();
                // A gamepad rests in the middle, but a joystick's axis may rest anywhere.
                let travel =
                    now - *seen.entry(control.into()).or_insert(if control.starts_with("pad/") { 0.0 } else { now });
                let is_lever = &*self.key.setting.key == "throttle" && control.contains("/axis");
                match (travel.abs() >= TRAVEL, is_lever) {
                    (false, _) => return Ok(true),
                    (_, true) => {
                        Some(format!("{}{}", if travel > 0.0 { "-" } else { "" }, control.replace("/axis", "/lever")))
                    }
                    _ => Some(format!("{}{control}", if travel < 0.0 { "-" } else { "" })),
                }
            }
            _ => return Ok(!input.is("pointer") && !input.is("release")),
        };
        self.listening = None;
        chosen.map_or(Ok(()), |control| self.add(app, control)).map(|()| true)
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if self.listening.is_some() {
            page.words("Press a key or a button, or move a stick right, back or to full. Escape cancels.", AMBER);
            return Ok(());
        }
        page.button("Add a key, button or axis").then(|| self.listening = Some(HashMap::new()));
        let own = controls(&self.key);
        for control in &own {
            let clashes = rivals(&self.all, &self.key, control);
            if page.entry(&spoken_control(control), "Remove", DIM) {
                page.app.set(
                    &self.key.path,
                    &texts(&own.iter().filter(|other| *other != control).cloned().collect::<Vec<_>>()),
                )?;
            }
            (!clashes.is_empty()).then(|| page.words(&page.fill("It also does: {}", &[&clashes.join("; ")]), WARNING));
        }
        for (label, axis) in [("Add the mouse, across", "mouse_x"), ("Add the mouse, up and down", "mouse_y")] {
            page.button(label).then(|| self.add(page.app, axis.into())).transpose()?;
        }
        if page.button("Reset") { page.app.set(&self.key.path, &Value::None) } else { Ok(()) }
    }
}
