//! The flags that every command takes, before or after the subcommand.

use super::values::assignment;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use sortie_config::Assignment;
use std::path::PathBuf;

/// A flag that takes a value and may be repeated. Its id is its name with the dashes, which no other argument's is.
pub fn flag(name: &str, value_name: &str, help: &str) -> Arg {
    Arg::new(format!("--{name}"))
        .long(name.to_owned())
        .value_name(value_name.to_owned())
        .help(help.to_owned())
        .action(ArgAction::Append)
}

/// A flag that takes no value.
pub fn switch(name: &str, help: &str) -> Arg {
    flag(name, "", help).value_name(None).action(ArgAction::SetTrue)
}

/// Those that the host has of its own.
pub fn host_flags() -> Vec<Arg> {
    let path = || value_parser!(PathBuf);
    vec![
        flag("home", "DIR", "The player's folder").value_parser(path()),
        flag("profile", "NAME", "Uses a profile: improved, original, strict, low, or the player's own"),
        switch("original", "Turns every improvement off"),
        flag("set", "ID.KEY=VALUE", "Changes a setting for this run").value_parser(assignment),
        flag("mod", "PATH", "Loads a mod's folder or zip, and approves its libraries").value_parser(path()),
        flag("mod-set", "NAME", "Loads one of the player's sets of mods, and none of their others"),
        switch("safe", "Leaves out the player's config, mods and plugins"),
    ]
}

/// What has been parsed for the program, and then for each subcommand below it.
pub fn levels(matches: &ArgMatches) -> impl Iterator<Item = &ArgMatches> {
    std::iter::successors(Some(matches), |level| level.subcommand().map(|(_, below)| below))
}

/// Each value of an argument, at whatever level it was given.
pub fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Vec<T> {
    let mut all = Vec::new();
    for level in levels(matches) {
        if let Ok(Some(given)) = level.try_get_many::<T>(id) {
            all.extend(given.cloned());
        }
    }
    all
}

/// Whether a switch was given, at whatever level.
pub fn is_set(matches: &ArgMatches, id: &str) -> bool {
    values::<bool>(matches, id).contains(&true)
}

/// What `--original`, `--profile`, `--mod-set` and `--set` ask for.
pub fn assignments(matches: &ArgMatches) -> Vec<Assignment> {
    let mut assignments = Vec::new();
    if is_set(matches, "--original") {
        assignments.push(Assignment::new("--original ", "behaviour", "original"));
    }
    for name in values::<String>(matches, "--profile") {
        assignments.push(Assignment::new("--profile ", "profile", name));
    }
    for name in values::<String>(matches, "--mod-set") {
        assignments.push(Assignment::new("--mod-set ", "mod_set", name));
    }
    for text in values::<String>(matches, "--set") {
        if let Some((path, value)) = text.split_once('=') {
            assignments.push(Assignment::new(format!("--set {path}="), path.trim(), value));
        }
    }
    assignments
}
