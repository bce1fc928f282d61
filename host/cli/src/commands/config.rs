//! `config show`, `get`, `set` and `unset`.

use serde_json::{Map, Value as Json, json};
use sortie_config::{Assignment, Config, Declared, Schema, plain_json, player_file, remove, save};
use sortie_files::report::{self, printable};
use sortie_host::{input, session::Context};
use sortie_sdk::{abi::root::Kind, prelude::*};

/// The word for a key's kind.
pub fn kind_of(key: &Declared) -> &'static str {
    match key.setting.kind {
        Kind::FIX => "fix",
        Kind::IMPROVEMENT => "improvement",
        _ => "setting",
    }
}

/// Every key but each section's `behaviour` and `fixes`, which only stand for its switches.
pub fn listed_keys(schema: &Schema) -> impl Iterator<Item = &Declared> {
    schema.keys.iter().filter(|key| key.section.is_empty() || !key.is_group_switch())
}

/// Lists the keys, or those that have `filter` in their paths.
pub fn show(context: &Context, filter: Option<&str>, as_json: bool) -> Result {
    let config = context.config()?;
    let schema = &context.setup.schema;
    let piece = filter.unwrap_or_default().to_lowercase().replace('-', "_");
    let mut keys = listed_keys(schema).filter(|key| key.path.replace('-', "_").contains(&piece)).peekable();
    if let (Some(filter), None) = (filter, keys.peek()) {
        let error = Error::new(format_args!("no setting that is listed has {filter:?} in its name"));
        return Err(
            error.help(schema.key(filter).err().map_or("try `sortie config get`.".into(), |unknown| unknown.help))
        );
    }
    if as_json {
        let mut entries = Map::new();
        for key in keys.filter(|key| !key.section.is_empty()) {
            entries.insert(key.path.clone(), json_entry(key, &config));
        }
        report::print(format_args!("{:#}", Json::from(entries)));
        return Ok(());
    }
    for key in keys {
        let assignment = format!("{} = {}", key.path, config.get(&key.path));
        let source = config.source(&key.path).description;
        report::print(printable(&format!("{assignment:<58} {:<12} {source}", kind_of(key))));
    }
    Ok(())
}

fn json_entry(key: &Declared, config: &Config) -> Json {
    let mut entry = json!({
        "value": config.get(&key.path),
        "source": config.source(&key.path).description,
        "kind": kind_of(key),
    });
    if let Some(formerly) = key.setting.formerly() {
        entry["formerly"] = plain_json(formerly);
    }
    if key.setting.is_personal() {
        entry["personal"] = true.into();
    }
    entry
}

/// Prints a key's value. Text has no quotes, so that a script can use it as it is.
pub fn get(context: &Context, path: &str) -> Result {
    let key = context.setup.schema.key(path)?;
    match context.config()?.get(&key.path) {
        Json::String(text) => report::print(printable(&text)),
        Json::Null => report::print(""),
        value => report::print(printable(&value.to_string())),
    }
    Ok(())
}

/// Takes a key out of the player's file. It need not be declared, as its plugin may have been removed.
pub fn unset(context: &Context, path: &str) -> Result {
    let file = player_file(&context.setup.home);
    if remove(&file, path)? {
        report::tell(printable(&format!("{path} is taken out of {}", file.display())));
    } else {
        let key = context.setup.schema.key(path)?;
        report::tell(printable(&format!("{} is not in {}, so nothing has changed", key.path, file.display())));
    }
    Ok(())
}

pub fn set(context: &Context, path: &str, text: &str) -> Result {
    let key = context.setup.schema.key(path)?;
    let prefix = format!("config set {path} ");
    let value = key.accept(&key.parse_typed("command line", &prefix, text))?;
    if key.path == "profile" {
        context.setup.config_layers().check(Assignment::new(prefix, &key.path, text))?;
    }
    let file = player_file(&context.setup.home);
    save(&file, key, Some(&value))?;
    report::tell(printable(&format!("{} = {value} is saved in {}", key.path, file.display())));
    if key.section == "bindings"
        && let Ok(config) = context.config()
    {
        input::warn_of_clashes(&context.setup.config_layers(), &config);
    }
    Ok(())
}
