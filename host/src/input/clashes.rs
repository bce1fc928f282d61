//! Warns of a control that the player has given to two actions of one layer.

use super::{
    controls::{Control, ShapedControl},
    keyboard::placed,
};
use sortie_config::{Assignment, Config, Flags, Layers, Origin};
use sortie_sdk::{
    abi::root::Action,
    prelude::*,
    words::{self, without_tuning},
};

/// The key of an action's `extras` that names the mod's file which declares it.
pub const DECLARED_IN: &str = "declared_in";

/// How many free keys a warning offers.
const KEYS_OFFERED: usize = 4;

pub struct Clash {
    /// Where the player has set the control, or else the mod's file that declares the action.
    pub place: String,
    pub warning: Error,
}

/// An action, and what it is bound to.
struct Bound<'a> {
    action: &'a Action,
    /// Each control, and how it is written.
    controls: Vec<(Control, String)>,
    /// Where the player has set it if they have, or else the mod's file that declares it.
    set_at: Option<String>,
}

impl<'a> Bound<'a> {
    fn read(action: &'a Action, config: &Config) -> Self {
        let texts: Vec<String> = serde_json::from_value(config.get(&path_of(action))).unwrap_or_default();
        let parse = |text: String| Some((placed(ShapedControl::parse(&text)?.control), text));
        Self { action, controls: texts.into_iter().filter_map(parse).collect(), set_at: set_at(action, config) }
    }

    /// The first of its controls that also works another action of its layer. An axis's two ways are two controls.
    fn shared_with(&self, other: &Self) -> Option<&str> {
        if self.action.layer != other.action.layer || self.action.name == other.action.name {
            return None;
        }
        for (control, text) in &self.controls {
            let is_same = |(other_control, other_text): &(Control, String)| {
                control == other_control && text.starts_with('-') == other_text.starts_with('-')
            };
            if other.controls.iter().any(is_same) {
                return Some(without_tuning(text));
            }
        }
        None
    }
}

fn path_of(action: &Action) -> String {
    format!("bindings.{}", action.name)
}

fn set_at(action: &Action, config: &Config) -> Option<String> {
    let source = config.source(&path_of(action));
    let is_the_players = matches!(source.origin, Origin::PlayerFile | Origin::Environment | Origin::CommandLine);
    if is_the_players { Some(source.description) } else { action.extras.get(DECLARED_IN).text().map(String::from) }
}

/// Some keys that no action has.
fn free_keys(all: &[Bound]) -> Vec<String> {
    let is_free = |key: &String| {
        let control = ShapedControl::parse(key).map(|shaped| placed(shaped.control));
        all.iter().flat_map(|bound| &bound.controls).all(|(taken, _)| Some(taken) != control.as_ref())
    };
    let keys = ["Ctrl+", "Shift+"]
        .into_iter()
        .flat_map(|modifier| ('A'..='Z').map(move |letter| format!("{modifier}{letter}")));
    keys.filter(is_free).take(KEYS_OFFERED).collect()
}

pub fn warn_of_clashes(layers: &Layers, config: &Config) {
    for clash in find_clashes(layers, config) {
        layers.notices.warn(&clash.warning);
    }
}

/// Two actions that share a control as the game comes, such as firing and skipping, are meant to.
pub fn find_clashes(layers: &Layers, config: &Config) -> Vec<Clash> {
    let mut clashes = Vec::new();
    if layers.schema.actions.iter().all(|action| set_at(action, config).is_none()) {
        return clashes;
    }
    let all: Vec<Bound> = layers.schema.actions.iter().map(|action| Bound::read(action, config)).collect();
    for (index, one) in all.iter().enumerate() {
        let Some(place) = &one.set_at else { continue };
        for (other_index, other) in all.iter().enumerate() {
            let was_told = other.set_at.is_some() && other_index < index;
            if let Some(control) = one.shared_with(other)
                && !was_told
                && !share_as_shipped(layers, config, one.action, other.action)
            {
                let [name, other_name] = [&one.action.name, &other.action.name];
                let message = format!("{control:?} is bound to both {name} and {other_name}, so it does both: {place}");
                let free = words::one_of(free_keys(&all).iter().map(String::as_str));
                let help = format!("pick another control, such as {free}, or take it out of bindings.{other_name}.");
                clashes.push(Clash { place: place.clone(), warning: Error::new(message).help(help) });
            }
        }
    }
    clashes
}

fn share_as_shipped(layers: &Layers, config: &Config, one: &Action, other: &Action) -> bool {
    let scheme = Assignment::new("", "input.bindings", config.get("input.bindings").as_str().unwrap_or_default());
    let flags = Flags { assignments: vec![scheme], skips_own_keys: true, ..Flags::default() };
    let Ok(shipped) = layers.notices.silently(|| layers.resolve(&flags)) else { return false };
    let [one, other] = [one, other].map(|action| Bound::read(action, &shipped));
    one.set_at.is_none() && other.set_at.is_none() && one.shared_with(&other).is_some()
}
