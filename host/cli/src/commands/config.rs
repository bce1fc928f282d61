//! `config show` and `config set`.

use serde_json::{Map, Value as Json, json};
use sortie_config::{Assignment, Config, Declared, Schema, plain_json, player_file, save};
use sortie_files::report::{self, printable};
use sortie_host::session::Context;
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

pub fn show(context: &Context, as_json: bool) -> Result {
    let config = context.config()?;
    let keys = listed_keys(&context.setup.schema);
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
    Ok(())
}
