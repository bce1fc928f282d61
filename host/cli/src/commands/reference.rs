//! What is generated from the declarations: JSON schemas, the pages of the reference, and shell completions.

use crate::arguments::{self, Page};
use serde_json::{Map, Value as Json, json};
use sortie_config::{Schema, plain_json};
use sortie_files::report;
use sortie_host::session::Context;
use sortie_sdk::{
    abi::root::{Form, Setting},
    prelude::*,
    read::allowed,
    words,
};

fn shape(schema: &Schema, setting: &Setting) -> Json {
    let number = |kind: &str| {
        let bounds = [("minimum", setting.min), ("maximum", setting.max)].into_iter().filter(|(_, at)| at.abs() < 1e15);
        bounds.map(|(key, at)| (key, json!(at))).chain([("type", json!(kind))]).collect::<Json>()
    };
    let inner = format!("{}.{}", setting.scope, setting.key);
    let item = match setting.form {
        _ if !setting.scope.is_empty() && schema.data_keys.has_scope(&inner) => table(schema, &inner),
        Form::BOOL => json!({ "type": "boolean" }),
        Form::INT => number("integer"),
        Form::NUMBER => number("number"),
        Form::VECTOR => json!({ "type": "array", "items": number("number"), "minItems": 3, "maxItems": 3 }),
        Form::TABLE => json!({ "type": "object" }),
        Form::TEXT if setting.choices.is_empty() => json!({ "type": "string" }),
        Form::TEXT => json!({ "enum": setting.choices.iter().map(|choice| &**choice).collect::<Json>() }),
        _ => json!({}),
    };
    let mut whole = match setting.list {
        // In config, one item stands for a list of one.
        true if setting.scope.is_empty() => json!({ "anyOf": [{ "type": "array", "items": item }, item] }),
        true => json!({ "type": "array", "items": item }),
        false => item,
    };
    whole["description"] = json!(*setting.help);
    if !matches!(setting.default, Value::None | Value::List(_)) {
        whole["default"] = plain_json(&setting.default);
    }
    whole
}

/// Each key of a scope, with each different thing that plugins declare it as.
fn keys<'a>(schema: &'a Schema, scope: &str) -> Vec<Vec<&'a Setting>> {
    let mut keys: Vec<Vec<&Setting>> = Vec::new();
    for setting in schema.data_keys.declarations(scope) {
        match keys.iter_mut().find(|same| same[0].key == setting.key) {
            Some(same) if same.iter().any(|other| allowed(other) == allowed(setting)) => {}
            Some(same) => same.push(setting),
            None => keys.push(vec![setting]),
        }
    }
    keys
}

fn table(schema: &Schema, scope: &str) -> Json {
    let property = |same: Vec<&Setting>| {
        let shapes: Vec<Json> = same.iter().map(|setting| shape(schema, setting)).collect();
        (same[0].key.to_string(), if let [only] = &shapes[..] { only.clone() } else { json!({ "anyOf": shapes }) })
    };
    json!({ "type": "object", "properties": keys(schema, scope).into_iter().map(property).collect::<Map<_, _>>() })
}

/// One for each kind of TOML file, by its name.
pub fn schemas(schema: &Schema) -> Vec<(String, Json)> {
    let mut config = json!({ "type": "object" });
    for key in &schema.keys {
        let section = if key.section.is_empty() { &mut config } else { &mut config["properties"][&key.section] };
        section["properties"][&*key.setting.key] = shape(schema, &key.setting);
    }
    let finish = |(name, mut whole): (&str, Json)| {
        whole["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        whole["title"] = json!(format!("Sortie {name}"));
        whole["properties"]["format"] =
            json!({ "const": sortie_files::toml::FORMAT, "description": "The version of this format." });
        (name.to_owned(), whole)
    };
    schema.data_keys.kinds().map(|kind| (kind, table(schema, kind))).chain([("config", config)]).map(finish).collect()
}

pub fn schema(context: &Context, kind: Option<&str>) -> Result {
    let all = schemas(&context.setup.schema);
    let names: Vec<&str> = all.iter().map(|(name, _)| &**name).collect();
    let Some(kind) = kind else {
        report::print(names.join("\n"));
        return Ok(());
    };
    let found = all.iter().find(|(name, _)| Name::new(name) == Name::new(kind));
    let (_, schema) =
        found.ok_or_else(|| words::unknown(format_args!("there is no kind of file {kind:?}"), kind, &names))?;
    report::print(format_args!("{schema:#}"));
    Ok(())
}

fn formats(schema: &Schema) {
    for scope in schema.data_keys.scopes() {
        report::print(format_args!("\n## `{scope}`\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|"));
        for setting in keys(schema, scope).into_iter().flatten().filter(|setting| !setting.help.is_empty()) {
            let default = Some(&setting.default).filter(|value| !matches!(value, Value::None) && !setting.list);
            let default = default.map(|value| format!("`{}`", plain_json(value))).unwrap_or_default();
            let takes = allowed(setting).replace("a list in square brackets, each item", "a list, each");
            report::print(format_args!("| `{}` | {takes} | {default} | {} |", setting.key, setting.help));
        }
    }
}

fn commands(command: &clap::Command, is_top: bool) {
    if is_top || !command.has_subcommands() {
        let usage = command.clone().render_usage().to_string();
        let about = command.get_about().unwrap_or_default().to_string();
        report::print(format_args!(
            "\n## `{}`\n\n{}.\n",
            usage.trim_start_matches("Usage: "),
            about.trim_end_matches('.')
        ));
        let is_own = |flag: &&clap::Arg| {
            flag.get_help().is_some() && flag.get_id() != "help" && (is_top || flag.get_help_heading().is_none())
        };
        command
            .get_arguments()
            .filter(is_own)
            .for_each(|flag| report::print(format_args!("- `{flag}`: {}", flag.get_help().unwrap_or_default())));
    }
    command.get_subcommands().filter(|below| below.get_name() != "help").for_each(|below| commands(below, false));
}

pub fn page(context: &Context, page: Page) -> Result {
    let mut command = arguments::command(&context.setup.schema);
    command.build();
    match page {
        Page::Settings => return super::config::reference(context),
        Page::Commands => commands(&command, true),
        Page::Formats => formats(&context.setup.schema),
    }
    Ok(())
}

pub fn completions(context: &Context, shell: clap_complete::Shell) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::command(&context.setup.schema), "sortie", &mut script);
    report::print(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
