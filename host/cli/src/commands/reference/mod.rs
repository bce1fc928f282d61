//! What is generated from the declarations: the pages of the reference, JSON schemas, and shell completions.

mod commands;
mod events;
mod formats;
mod json_schema;
mod settings;
mod systems;

pub use json_schema::json_schemas;
pub use systems::{Scheduled, schedule};

use crate::arguments::{self, Page};
use sortie_files::report;
use sortie_host::session::Context;
use sortie_sdk::{prelude::*, words};

/// `sortie reference`.
pub fn page(context: &Context, page: Page) -> Result {
    let setup = &context.setup;
    match page {
        Page::Settings => settings::print(&setup.schema),
        Page::Commands => commands::print(arguments::command(&setup.schema)),
        Page::Formats => formats::print(&setup.schema.data_keys),
        Page::Events => events::print(&setup.libraries),
        Page::Systems => systems::print(&context.idle()?),
    }
    Ok(())
}

/// `sortie schema`.
pub fn schema(context: &Context, wanted: Option<&str>) -> Result {
    let schemas = json_schemas(&context.setup.schema);
    let kinds: Vec<&str> = schemas.keys().map(String::as_str).collect();
    let Some(wanted) = wanted else {
        report::print(kinds.join("\n"));
        return Ok(());
    };
    let Some(&kind) = kinds.iter().find(|kind| Name::new(kind) == Name::new(wanted)) else {
        return Err(words::unknown(format_args!("there is no kind of file {wanted:?}"), wanted, &kinds));
    };
    report::print(format_args!("{:#}", schemas[kind]));
    Ok(())
}

/// `sortie completions`.
pub fn completions(context: &Context, shell: clap_complete::Shell) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::command(&context.setup.schema), "sortie", &mut script);
    report::print(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}

/// Starts a Markdown table.
fn print_table_head(columns: &[&str]) {
    report::print(format_args!("| {} |", columns.join(" | ")));
    report::print(format_args!("|{}", "---|".repeat(columns.len())));
}

fn print_table_row(cells: &[&str]) {
    report::print(format_args!("| {} |", cells.join(" | ")));
}

/// A value in backquotes, or nothing.
fn code(value: &Value) -> String {
    match value {
        Value::None => String::new(),
        value => format!("`{}`", sortie_config::plain_json(value)),
    }
}
