//! `plugins list`, and the subcommands that plugins provide.

use super::reference::{Scheduled, schedule};
use serde_json::{Map, Value as Json, json};
use sortie_files::report::{self, printable};
use sortie_host::{
    loader::{Library, order::Status},
    mission::Provided,
    session::Context,
};
use sortie_sdk::{
    abi::{host::tools::SubcommandRef, root::Manifest},
    prelude::*,
};

/// Runs a plugin's subcommand with the words after it, and prints what it returns.
pub fn subcommand(context: &Context, name: &str, words: Vec<String>) -> Result {
    report::print(subcommand_output(context, name, words)?.trim_end());
    Ok(())
}

/// What a plugin's subcommand returns.
pub fn subcommand_output(context: &Context, name: &str, words: Vec<String>) -> Result<String> {
    let mission = context.idle()?;
    let Some(subcommand) = mission.registry.named::<SubcommandRef>(name) else {
        let error = Error::new(format_args!("the plugin behind `{name}` is not running"));
        return Err(error.help("`sortie plugins list` says why."));
    };
    let words: Vec<RString> = words.into_iter().map(Into::into).collect();
    Ok(subcommand.run(words.as_slice().into())?.into())
}

/// All that is listed of one plugin.
struct Listing<'a> {
    library: &'a Library,
    /// It is blank if the library could not be opened.
    manifest: Manifest,
    status: Status,
    provided: Vec<Provided>,
    systems: Vec<&'a Scheduled>,
}

pub fn list(context: &Context, as_json: bool) -> Result {
    let mission = context.idle()?;
    let schedule = schedule(&mission);
    let mut listings = Vec::new();
    for (index, library) in context.setup.libraries.iter().enumerate() {
        listings.push(Listing {
            library,
            manifest: library.plugin.as_ref().map(|plugin| plugin.manifest.clone()).unwrap_or_default(),
            status: mission.registry.statuses.borrow()[index].clone(),
            provided: mission.registry.provided_by(index),
            systems: schedule.iter().filter(|system| system.plugin == library.id).collect(),
        });
    }
    if as_json {
        report::print(format_args!("{:#}", listings.iter().map(Listing::to_json).collect::<Json>()));
        return Ok(());
    }
    for listing in &listings {
        listing.print();
    }
    Ok(())
}

impl Listing<'_> {
    fn status_word(&self) -> &'static str {
        match self.status {
            Status::Loaded => "loaded",
            Status::Disabled(_) => "disabled",
            Status::Failed(_) => "failed",
        }
    }

    fn print(&self) {
        let about = match &self.status {
            Status::Loaded => self.manifest.description.to_string(),
            Status::Disabled(reason) => reason.clone(),
            Status::Failed(error) => error.to_string(),
        };
        let line = format!("{:<20} {:<8} {:<9} {about}", self.library.id, self.manifest.version, self.status_word());
        report::print(printable(&line));
        for provided in &self.provided {
            if let Some(below) = &provided.overridden {
                report::print(printable(&format!("{:<40}overrides {below}'s {}", "", full_name(provided))));
            }
        }
    }

    fn to_json(&self) -> Json {
        let mut overrides = Map::new();
        for provided in &self.provided {
            if let Some(below) = &provided.overridden {
                overrides.insert(full_name(provided), json!(below));
            }
        }
        let mut entry = json!({
            "id": self.library.id,
            "version": *self.manifest.version,
            "path": self.library.path.to_string_lossy(),
            "status": self.status_word(),
            "provides": self.provided.iter().map(full_name).collect::<Json>(),
            "overrides": overrides,
            "schedule": self.systems.iter().map(|system| system.to_json()).collect::<Json>(),
            "needs": self.manifest.needs.iter().map(|need| &**need).collect::<Json>(),
            "presentation": self.manifest.presentation,
            "description": *self.manifest.description,
        });
        match &self.status {
            Status::Loaded => {}
            Status::Disabled(reason) => entry["reason"] = json!(reason),
            Status::Failed(error) => entry["error"] = json!(error.to_string()),
        }
        entry
    }
}

fn full_name(provided: &Provided) -> String {
    format!("{}:{}", provided.interface, provided.name)
}
