//! `config show` and `config set`.

use serde_json::{Value as Json, json};
use sortie_config::{Assignment, Declared, plain_json, player_file, save};
use sortie_files::report::{self, printable};
use sortie_host::session::Context;
use sortie_sdk::{abi::root::Kind, prelude::*};

fn kind(key: &Declared) -> &'static str {
    match key.setting.kind {
        Kind::FIX => "fix",
        Kind::IMPROVEMENT => "improvement",
        _ => "setting",
    }
}

/// Every key but each section's `behaviour` and `fixes`, which only stand for its switches.
fn listed(context: &Context) -> impl Iterator<Item = &Declared> {
    context.setup.schema.keys.iter().filter(|key| key.section.is_empty() || !key.is_group_switch())
}

pub fn show(context: &Context, as_json: bool) -> Result {
    let config = context.config()?;
    if as_json {
        let entry = |key: &Declared| json!({ "value": config.get(&key.path), "source": config.source(&key.path).description, "kind": kind(key) });
        let entries: Json =
            listed(context).filter(|key| !key.section.is_empty()).map(|key| (&*key.path, entry(key))).collect();
        report::print(format_args!("{entries:#}"));
        return Ok(());
    }
    for key in listed(context) {
        let assignment = format!("{} = {}", key.path, config.get(&key.path));
        report::print(printable(&format!(
            "{assignment:<58} {:<12} {}",
            kind(key),
            config.source(&key.path).description
        )));
    }
    Ok(())
}

pub fn reference(context: &Context) -> Result {
    let keys: Vec<&Declared> = listed(context).filter(|key| &*key.setting.key != "enabled").collect();
    for section in keys.chunk_by(|one, other| one.section == other.section) {
        let title =
            if section[0].section.is_empty() { "Top level".into() } else { format!("`[{}]`", section[0].section) };
        report::print(format_args!(
            "\n## {title}\n\n| Key | Kind | Default | Original | Meaning |\n|---|---|---|---|---|"
        ));
        for key in section {
            let shown =
                |value: &Value| if *value == Value::None { String::new() } else { format!("`{}`", plain_json(value)) };
            let setting = &key.setting;
            let takes = match setting.default {
                Value::Bool(_) | Value::List(_) | Value::None => String::new(),
                _ => format!(" Takes {}.", key.allowed()),
            };
            let (default, original) = (shown(&setting.default), shown(&setting.original));
            report::print(format_args!(
                "| `{}` | {} | {default} | {original} | {}{takes} |",
                setting.key,
                kind(key),
                setting.help
            ));
        }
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
    Ok(())
}
