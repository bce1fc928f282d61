//! The mods and plugins as the menus list them, and the player's answers about whether they may run.

use crate::{
    loader::{
        Library,
        order::{self, Status},
    },
    mods::{
        Mod, State,
        trust::{Trust, TrustRecord},
    },
    setup::Setup,
};
use sortie_config::Config;
use sortie_files::report;
use sortie_sdk::prelude::*;
use std::path::Path;

/// Each mod, and then each plugin. `latest` has each library's status in the latest mission.
pub fn describe_all(setup: &Setup, config: &Config, latest: &[Status]) -> Vec<Fields> {
    let mut all: Vec<Fields> = setup.mods.iter().map(describe_mod).collect();
    let planned = order::plan(&setup.libraries, |id| config.is_enabled(id)).statuses;
    for (index, library) in setup.libraries.iter().enumerate() {
        // What the next mission would do, unless the plugin has failed in this one.
        let status = match latest.get(index) {
            Some(failed @ Status::Failed(_)) => failed,
            _ => &planned[index],
        };
        all.push(describe_plugin(library, status));
    }
    all
}

fn describe_mod(found: &Mod) -> Fields {
    let about = match &found.state {
        State::Broken(error) => report::in_full(error),
        _ => found.explanation().to_string(),
    };
    let mut entry = common_fields("mod", found.id(), found.state.word(), about, &found.source)
        .with("version", found.manifest.version.to_string())
        .with("refused", matches!(found.state, State::Held(Trust::Refused)));
    match found.state {
        State::Held(Trust::Unknown) => entry = entry.with("question", "approve"),
        State::Held(Trust::Crashed) => {
            if let Some(crashed) = found.libraries.iter().rfind(|record| record.trust() == Trust::Crashed) {
                entry = ask_about_crash(entry, crashed);
            }
        }
        _ => {}
    }
    entry
}

fn describe_plugin(library: &Library, status: &Status) -> Fields {
    let (word, about) = match status {
        Status::Failed(error) => ("failed", report::in_full(error)),
        Status::Disabled(reason) => ("disabled", reason.clone()),
        Status::Loaded => {
            let description = library.manifest().map(|manifest| manifest.description.to_string());
            ("loaded", description.unwrap_or_default())
        }
    };
    let trust = library.trust_record.trust();
    let entry = common_fields("plugin", &library.id, word, about, &library.path)
        .with("shipped", library.is_shipped())
        .with("one_seat", matches!(status, Status::Loaded) && !library.is_presentation() && !library.knows_seats())
        .with("refused", trust == Trust::Refused);
    if trust == Trust::Crashed { ask_about_crash(entry, &library.trust_record) } else { entry }
}

fn common_fields(kind: &'static str, id: &str, status: &'static str, about: String, path: &Path) -> Fields {
    Fields::default()
        .with("kind", kind)
        .with("id", id.to_owned())
        .with("status", status)
        .with("about", about)
        .with("path", path.display().to_string())
}

fn ask_about_crash(entry: Fields, record: &TrustRecord) -> Fields {
    entry.with("question", "crashed").with("report", record.crash_report())
}

/// Records whether the player lets the mod or plugin at a path run.
pub fn allow(setup: &Setup, path: &str, is_allowed: bool) -> Result {
    let is_it = |real: &Path| real.display().to_string() == path;
    for found in &setup.mods {
        if is_it(&found.source) {
            for record in &found.libraries {
                record.answer(is_allowed)?;
            }
        }
    }
    for library in &setup.libraries {
        if is_it(&library.trust_record.library) {
            library.trust_record.answer(is_allowed)?;
        }
    }
    Ok(())
}
