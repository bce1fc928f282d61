//! The first pass over the command line, which finds what decides which plugins are loaded.
//!
//! The plugins' flags and subcommands are not known yet, so nothing is an error here. The second pass tells of those.

use super::common::{self, is_set, values};
use clap::{Arg, ArgAction, Command, value_parser};
use sortie_host::startup::{Purpose, StartupOptions};
use std::{ffi::OsString, path::PathBuf};

/// The id of every word that is no flag or flag's value. The first is the subcommand.
const WORDS: &str = "words";

pub fn startup_options(arguments: &[OsString]) -> StartupOptions {
    // clap stops at a word like `-joy/axis1`, which only a subcommand knows to be a value.
    let arguments: Vec<&OsString> = arguments.iter().filter(|word| !has_one_dash(word)).collect();
    let matches = lenient_command(&arguments).try_get_matches_from(arguments).unwrap_or_default();
    let purpose = match values::<OsString>(&matches, WORDS).first() {
        None => Purpose::Menu,
        Some(subcommand) if subcommand == "mod" => Purpose::ModTools,
        Some(_) => Purpose::Command,
    };
    StartupOptions {
        purpose,
        home: values::<PathBuf>(&matches, "--home").pop(),
        mods: values(&matches, "--mod"),
        safe: is_set(&matches, "--safe"),
        is_dev: is_set(&matches, "--dev"),
        assignments: common::assignments(&matches),
        ..StartupOptions::default()
    }
}

fn has_one_dash(word: &OsString) -> bool {
    matches!(word.as_encoded_bytes(), [b'-', second, ..] if *second != b'-')
}

/// A command with no subcommands, which takes any words, and whatever long flags these arguments have.
fn lenient_command(arguments: &[&OsString]) -> Command {
    let any_text = || value_parser!(OsString);
    let mut command = Command::new("sortie")
        .ignore_errors(true)
        .args_override_self(true)
        .disable_help_flag(true)
        .args(common::host_flags())
        .arg(common::switch("dev", ""))
        .arg(Arg::new(WORDS).action(ArgAction::Append).value_parser(any_text()));
    // clap also stops at a flag that it does not know.
    for word in arguments {
        let word = word.to_string_lossy();
        let Some(flag) = word.strip_prefix("--") else { continue };
        let name = flag.split_once('=').map_or(flag, |(name, _)| name);
        let is_known = command.get_arguments().any(|known| known.get_long() == Some(name));
        if !is_known && !name.is_empty() && !name.starts_with('-') {
            command = command.arg(common::flag(name, "VALUE", "").num_args(0..=1).value_parser(any_text()));
        }
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(line: &str) -> StartupOptions {
        startup_options(&line.split(' ').map(OsString::from).collect::<Vec<_>>())
    }

    #[test]
    fn flags_are_found_among_words_and_flags_that_only_a_plugin_knows() {
        let found = options("sortie --mod a --tint red unknown verb --quiet --mod=b -x/y -1 --home here --safe");
        assert_eq!(found.mods, [PathBuf::from("a"), PathBuf::from("b")]);
        assert_eq!(found.home, Some("here".into()));
        assert!(found.safe);
        assert_eq!(found.purpose, Purpose::Command);
    }

    #[test]
    fn a_flags_value_is_not_taken_for_the_subcommand() {
        assert_eq!(options("sortie --tint mod --home mod").purpose, Purpose::Menu);
        assert_eq!(options("sortie --original mod list").purpose, Purpose::ModTools);
    }

    #[test]
    fn what_comes_before_a_mistake_is_kept_and_nothing_after_two_dashes_is_a_flag() {
        assert_eq!(options("sortie --home here --set").home, Some("here".into()));
        assert_eq!(options("sortie --help --home here").home, Some("here".into()));
        assert!(!options("sortie check -- --safe").safe);
    }
}
