//! `plugins list`, and the subcommands that plugins provide.

use serde_json::{Value as Json, json};
use sortie_files::report::{self, printable};
use sortie_host::{loader::order::Status, session::Context};
use sortie_sdk::{abi::host::tools::SubcommandRef, prelude::*};

pub fn subcommand(context: &Context, name: &str, words: Vec<String>) -> Result {
    let mission = context.idle()?;
    let provided =
        mission.registry.all::<SubcommandRef>().into_iter().find(|found| found.link().name() == Name::new(name));
    let provided = provided.ok_or_else(|| {
        Error::new(format_args!("the plugin behind `{name}` is not running")).help("`sortie plugins list` says why.")
    })?;
    let words: Vec<RString> = words.into_iter().map(Into::into).collect();
    provided.run(words.as_slice().into()).map(|text| report::print(text.trim_end()))
}

pub fn list(context: &Context, as_json: bool) -> Result {
    let mission = context.idle()?;
    let mut entries = Vec::new();
    for (index, (library, status)) in
        context.setup.libraries.iter().zip(&*mission.registry.statuses.borrow()).enumerate()
    {
        let manifest = library.plugin.as_ref().map(|plugin| plugin.manifest.clone()).unwrap_or_default();
        let provided = mission.registry.provided_by(index);
        let (word, note) = match status {
            Status::Loaded => ("loaded", None),
            Status::Disabled(reason) => ("disabled", Some(("reason", reason.clone()))),
            Status::Failed(error) => ("failed", Some(("error", error.to_string()))),
        };
        let overrides = || provided.iter().filter_map(|(what, below)| Some((what, below.as_ref()?)));
        if !as_json {
            let about = note.as_ref().map_or(&*manifest.description, |(_, note)| note);
            report::print(printable(&format!("{:<20} {:<8} {word:<9} {about}", library.id, manifest.version)));
            overrides()
                .for_each(|(what, below)| report::print(printable(&format!("{:<40}overrides {below}'s {what}", ""))));
            continue;
        }
        let mut entry = json!({
            "id": library.id,
            "version": *manifest.version,
            "path": library.path.to_string_lossy(),
            "status": word,
            "provides": provided.iter().map(|(what, _)| &**what).collect::<Json>(),
            "overrides": overrides().map(|(what, below)| (what, &**below)).collect::<Json>(),
            "needs": manifest.needs.iter().map(|need| &**need).collect::<Json>(),
            "presentation": manifest.presentation,
            "description": *manifest.description,
        });
        if let Some((key, note)) = note {
            entry[key] = note.into();
        }
        entries.push(entry);
    }
    if as_json {
        report::print(format_args!("{:#}", Json::from(entries)));
    }
    Ok(())
}
