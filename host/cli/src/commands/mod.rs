//! What each command does.

mod bench;
mod campaign;
mod check;
mod config;
mod doctor;
mod headless;
mod job;
mod mods;
mod party;
mod play;
mod plugins;
mod reference;
mod text;
mod video;

use crate::arguments::{Command, ConfigCommand, ModCommand, PluginsCommand, flight::ReplayArguments};
use sortie_files::{report, within};
use sortie_host::{mods::warnings, session::Context};
use sortie_sdk::{events::requests::Reload, prelude::*};
use std::path::Path;

/// What is to happen after a command that has succeeded.
pub enum Ending {
    Done,
    /// The game starts again, to find its mods afresh.
    Restart,
}

/// Runs a command, or with none the main menu.
pub fn run(context: Context, command: Option<Command>) -> Result<Ending> {
    let setup = &context.setup;
    if !matches!(command, Some(Command::Mod(_))) {
        if let Some(lists) = &setup.mod_lists {
            lists.tell_of_set(&setup.mods, &setup.notices)?;
        }
        warnings::tell_of_mods(&setup.mods, &setup.startup, &setup.notices)?;
    }
    // A check tells of these itself, as errors.
    if !matches!(command, Some(Command::Check { .. })) {
        for refusal in &setup.declared.refusals {
            setup.notices.warn(&refusal.cause);
        }
    }
    if matches!(command, Some(Command::Play(_) | Command::Sim(_) | Command::Shot(_) | Command::Replay(_))) {
        for library in &setup.libraries {
            warnings::tell_of_crash(&library.id, &library.trust_record, &setup.notices);
        }
    }
    let is_strict = command.as_ref().is_some_and(Command::is_strict);
    match command {
        Some(command @ (Command::Play(_) | Command::Sim(_) | Command::Shot(_) | Command::Campaign(_))) => {
            dispatch(&context, command).map_err(|error| with_hint_of_mod_here(&context, error))?;
        }
        Some(command) => dispatch(&context, command)?,
        None => play::menu(&context)?,
    }
    report::finish_printing()?;
    if is_strict {
        check::refuse_warnings()?;
    }
    let asks_for_restart = context.shell.request.take().is_some_and(|request| request.is(Reload::NAME));
    Ok(if asks_for_restart { Ending::Restart } else { Ending::Done })
}

/// An author who works in their mod's folder may think that this loads it.
fn with_hint_of_mod_here(context: &Context, error: Error) -> Error {
    let Ok(here) = Path::new(".").canonicalize() else { return error };
    let is_found =
        context.setup.mods.iter().any(|found| found.folder.canonicalize().is_ok_and(|folder| folder == here));
    if is_found || !within(&here, "mod.toml").is_file() {
        return error;
    }
    let help = format!("{} This folder is a mod. To load it, add `--mod .`", error.help);
    error.help(help.trim_start())
}

fn dispatch(context: &Context, command: Command) -> Result {
    match command {
        Command::Play(arguments) => play::play(context, arguments),
        Command::Edit { mission } => play::edit(context, mission.as_deref()),
        Command::Sim(arguments) => headless::sim(context, arguments),
        Command::Campaign(arguments) => campaign::fly(context, &arguments),
        Command::Shot(arguments) => headless::shot(context, arguments),
        Command::Replay(arguments) => replay(context, arguments),
        Command::Serve(arguments) => party::serve(context, &arguments),
        Command::Join(arguments) => party::join(context, &arguments),
        Command::Config(ConfigCommand::Show { filter, json }) => config::show(context, filter.as_deref(), json),
        Command::Config(ConfigCommand::Get { key }) => config::get(context, &key),
        Command::Config(ConfigCommand::Unset { key }) => config::unset(context, &key),
        Command::Config(ConfigCommand::Set { key, value }) => config::set(context, &key, &value),
        Command::Plugins(PluginsCommand::List { json }) => plugins::list(context, json),
        Command::Bench { scenario, scale, json } => bench::run(context, scenario.as_deref(), scale, json),
        Command::Check { path: Some(path), .. } => check::path(context, &path),
        Command::Check { path: None, .. } => check::volumes(context),
        Command::Mod(ModCommand::New { dir, kind }) => mods::new(context, &dir, &kind),
        Command::Mod(ModCommand::Pack { dir, out, unchecked }) => mods::pack(context, &dir, out, unchecked),
        Command::Mod(ModCommand::Install { file }) => mods::install(context, &file),
        Command::Mod(ModCommand::List { json }) => mods::list(context, json),
        Command::Mod(ModCommand::Remove { id }) => mods::remove(context, &id),
        Command::Mod(ModCommand::Set(command)) => mods::set(context, command),
        Command::Mod(ModCommand::Sdk { dir }) => mods::refresh_sdk(context, &dir),
        Command::Mod(ModCommand::Voices { dir, engine, program }) => mods::voices(context, &dir, engine, program),
        Command::Schema { kind } => reference::schema(context, kind.as_deref()),
        Command::Reference { page } => reference::page(context, page),
        Command::Completions { shell } => reference::completions(context, shell),
        Command::Text(command) => text::run(context, command),
        Command::Doctor => doctor::examine(context),
        Command::Job { given, recording } => job::run(context, given, recording),
        Command::Provided { name, words } => plugins::subcommand(context, &name, words),
    }
}

fn replay(context: &Context, arguments: ReplayArguments) -> Result {
    if let Some(out) = &arguments.video {
        video::film(context, &arguments, out)
    } else if arguments.verify {
        headless::verify(context, &arguments.file)
    } else {
        play::replay(context, &arguments)
    }
}
