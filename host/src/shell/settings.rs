//! The keys of config as the settings screen shows and changes them.

use crate::setup::Setup;
use sortie_config::{Assignment, Config, Declared, Flags, Origin, Schema, from_json, player_file, save};
use sortie_sdk::{
    abi::host::shell::{self, Key},
    prelude::*,
};
use std::collections::BTreeSet;

/// Every key of config, as it stands.
pub fn keys(setup: &Setup, flags: &Flags) -> Result<Vec<Key>> {
    let layers = setup.config_layers();
    let config = layers.resolve(flags)?;
    let without_own_keys = layers.resolve(&Flags { skips_own_keys: true, ..flags.clone() })?;
    Ok(setup.schema.keys.iter().map(|key| describe(&setup.schema, key, &config, &without_own_keys)).collect())
}

fn describe(schema: &Schema, key: &Declared, config: &Config, without_own_keys: &Config) -> Key {
    let value = config.get(&key.path);
    let source = config.source(&key.path);
    let hides_profile = source.origin == Origin::PlayerFile
        && without_own_keys.source(&key.path).origin == Origin::Profile
        && without_own_keys.get(&key.path) != value;
    Key {
        path: key.path.clone().into(),
        setting: key.setting.clone(),
        value: from_json(&value),
        source: source.description.into(),
        origin: match source.origin {
            Origin::PlayerFile => shell::Origin::PLAYER,
            Origin::Environment => shell::Origin::ENVIRONMENT,
            Origin::CommandLine => shell::Origin::COMMAND_LINE,
            Origin::Default | Origin::File | Origin::Profile | Origin::Recording => shell::Origin::GAME,
        },
        hides_profile,
        applies_at_once: key.path == "language"
            || (key.setting.presentation && !key.section.is_empty() && !key.is_plugin_switch()),
        layer: schema.action(&key.setting.key).map_or(0, |action| schema.actions[action].layer),
        ..Key::default()
    }
}

/// Saves a key in the player's file, or with no value takes it out.
pub fn set(setup: &Setup, flags: &mut Flags, path: &str, value: &Value) -> Result {
    let key = setup.schema.key(path)?;
    let value = match value {
        Value::None => None,
        value => Some(key.accept(&Node::from_value("", value))?),
    };
    if key.path == "profile"
        && let Some(names) = &value
    {
        setup.config_layers().check(Assignment::new("", &key.path, names.to_string()))?;
    }
    if !setup.safe {
        return save(&player_file(&setup.home), key, value.as_ref());
    }
    // Without the player's file, a change only lasts until the game ends.
    flags.assignments.retain(|assignment| assignment.path != key.path);
    if let Some(value) = value {
        flags.assignments.push(Assignment::new("this session ", &key.path, value.to_string()));
    }
    Ok(())
}

pub fn profile_names(setup: &Setup) -> BTreeSet<String> {
    setup.config_layers().profile_files().into_iter().map(|file| file.name).collect()
}
