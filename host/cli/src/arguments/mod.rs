//! The command line. Plugins add flags and subcommands to it, so it is read in two passes: one before they are loaded
//! and one after.

mod campaign;
mod common;
mod first_pass;
pub mod flight;
pub mod party;
mod subcommands;
mod text;
mod values;

pub use campaign::CampaignArguments;
pub use first_pass::startup_options;
pub use subcommands::{Command, ConfigCommand, EngineName, ModCommand, ModSetCommand, Page, PluginsCommand};
pub use text::{TextCommand, TextScope};

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Subcommand, builder::PossibleValuesParser};
use sortie_config::{Assignment, Declared, Flags, Schema};
use sortie_sdk::abi::root::{Setting, Verb};
use std::ffi::OsString;
use subcommands::Arguments;

/// The id of the words that follow a plugin's subcommand.
const WORDS: &str = "words";

pub struct CommandLine {
    /// With none, the main menu opens.
    pub command: Option<Command>,
    pub flags: Flags,
}

/// The second pass, which knows all that the plugins add.
pub fn parse(arguments: &[OsString], schema: &Schema) -> Result<CommandLine, clap::Error> {
    let matches = command(schema).try_get_matches_from(arguments)?;
    let mut assignments = common::assignments(&matches);
    for key in keys_with_flags(schema) {
        let flag = format!("--{}", key.setting.flag);
        for value in common::values::<String>(&matches, &flag) {
            assignments.push(Assignment::new(format!("{flag} "), &key.path, value));
        }
    }
    let command = match matches.subcommand() {
        Some((name, below)) if !Command::has_subcommand(name) => {
            Some(Command::Provided { name: name.into(), words: words_after_subcommand(below) })
        }
        _ => Arguments::from_arg_matches(&matches)?.command,
    };
    Ok(CommandLine { command, flags: Flags { assignments, ..Flags::default() } })
}

/// What follows a plugin's subcommand: its verb if it has one, and then the rest.
fn words_after_subcommand(matches: &ArgMatches) -> Vec<String> {
    let mut words = Vec::new();
    if let Some(verb) = matches.subcommand_name() {
        words.push(verb.into());
    }
    words.extend(common::values::<String>(matches, WORDS));
    words
}

/// The definition of the whole command line, with what plugins add.
pub fn command(schema: &Schema) -> clap::Command {
    let mut command = Arguments::command();
    for verb in &schema.subcommands {
        let is_one_word = !verb.name.contains(' ');
        if is_one_word && is_usable_name(&verb.name) && command.find_subcommand(&*verb.name).is_none() {
            command = command.subcommand(plugin_subcommand(schema, verb));
        }
    }
    for flag in common::host_flags() {
        command = add_everywhere(command, &flag);
    }
    for key in keys_with_flags(schema) {
        command = add_everywhere(command, &setting_flag(&key.setting));
    }
    command
}

/// Adds a flag to a command and all below it, but for any that has a flag of that name.
/// Unlike clap's global flags, one given both before and after the subcommand keeps both values.
fn add_everywhere(command: clap::Command, flag: &Arg) -> clap::Command {
    let command = command.mut_subcommands(|below| add_everywhere(below, flag));
    if command.get_arguments().any(|other| other.get_long() == flag.get_long()) {
        return command;
    }
    command.arg(flag.clone().help_heading("Options of every command"))
}

/// Whether a plugin may give this name to a flag or a subcommand.
fn is_usable_name(name: &str) -> bool {
    !matches!(name, "" | "help" | "version") && !name.starts_with('-')
}

fn keys_with_flags(schema: &Schema) -> impl Iterator<Item = &Declared> {
    schema.keys.iter().filter(|key| is_usable_name(&key.setting.flag))
}

/// The flag of a setting that has one of its own.
fn setting_flag(setting: &Setting) -> Arg {
    let value_name = if setting.placeholder.is_empty() { "VALUE" } else { &setting.placeholder };
    let flag = common::flag(&setting.flag, value_name, setting.help.trim_end_matches('.'));
    if setting.choices.is_empty() {
        return flag;
    }
    let choices = PossibleValuesParser::new(setting.choices.iter().map(ToString::to_string));
    flag.value_parser(choices).ignore_case(true)
}

/// A plugin's subcommand. It takes any words, unless the plugin lists the verbs that follow it, as `word verb FILE`.
fn plugin_subcommand(schema: &Schema, subcommand: &Verb) -> clap::Command {
    let mut command = clap::Command::new(subcommand.name.to_string()).about(subcommand.help.to_string());
    for verb in &schema.subcommands {
        let usage: Vec<String> = verb.name.split_whitespace().map(String::from).collect();
        let [first, name, arguments @ ..] = &usage[..] else { continue };
        if *first != *subcommand.name || !is_usable_name(name) || command.find_subcommand(name).is_some() {
            continue;
        }
        let mut below = clap::Command::new(name).about(verb.help.to_string());
        if !arguments.is_empty() {
            below = below.arg(Arg::new(WORDS).required(true).num_args(arguments.len()).value_names(arguments));
        }
        command = command.subcommand_required(true).subcommand(below);
    }
    if command.has_subcommands() { command } else { command.arg(Arg::new(WORDS).num_args(0..)) }
}
