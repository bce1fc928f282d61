//! What must be known before any plugin is loaded.

use sortie_config::Assignment;
use sortie_sdk::prelude::Error;
use std::path::PathBuf;

/// What the program has been started for, as far as that decides what is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    /// The main menu, in which the player can be asked about a library.
    #[default]
    Menu,
    /// `sortie mod`, which must work however broken a mod is, and so opens no mod's library.
    ModTools,
    /// Any other command.
    Command,
}

#[derive(Clone, Default)]
pub struct StartupOptions {
    pub purpose: Purpose,
    /// The player's folder, if it is not the usual one.
    pub home: Option<PathBuf>,
    /// The mods that the command line names.
    pub mods: Vec<PathBuf>,
    /// Whether no others load, as when they are those of a party's host.
    pub has_only_given_mods: bool,
    /// Whether the player's config, mods and plugins are left out.
    pub safe: bool,
    /// Whether files are swapped in as they are saved.
    pub is_dev: bool,
    /// Each `--set` and `--profile`, as they may say which mods load.
    pub assignments: Vec<Assignment>,
    /// A library that is being checked.
    pub plugin: Option<PathBuf>,
    /// Why the game could not start with the player's own settings, if this is a second try.
    pub failure: Option<Error>,
}

impl StartupOptions {
    /// Whether there will be menus to ask the player in.
    pub fn is_menu(&self) -> bool {
        self.purpose == Purpose::Menu
    }
}
