//! The subcommands that the host has of its own. Each doc comment is a line of `--help`.

use super::{
    campaign::CampaignArguments,
    flight::{PlayArguments, ReplayArguments, ShotArguments, SimArguments},
    party::{JoinArguments, ServeArguments},
    text::TextCommand,
    values::scale,
};
use clap::{Parser, Subcommand};
use std::path::PathBuf;

/// An open space-combat game. With no command, it opens the main menu.
#[derive(Parser)]
#[command(name = "sortie", version, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Flies a mission
    Play(PlayArguments),
    /// Opens the mission editor
    Edit {
        /// A name in missions/, or a path. Without one, the editor asks
        mission: Option<PathBuf>,
    },
    /// Simulates a mission at full speed, with no window or sound device
    Sim(SimArguments),
    /// Flies a campaign's missions in turn, at full speed, with no window
    Campaign(CampaignArguments),
    /// Saves one tick's frame as a picture, with no display
    Shot(ShotArguments),
    /// Plays a recording
    Replay(ReplayArguments),
    /// Hosts a game for other players, with no window
    Serve(ServeArguments),
    /// Joins a game that someone hosts
    Join(JoinArguments),
    /// Shows or changes settings
    #[command(subcommand)]
    Config(ConfigCommand),
    /// Shows the plugins
    #[command(subcommand)]
    Plugins(PluginsCommand),
    /// Says all that is wrong with a mod, a plugin, or any file that the game reads
    Check {
        /// The file, or a mod's folder. Without one, it reads all that --game-dir holds
        path: Option<PathBuf>,
        /// Exits with 1 after any warning
        #[arg(long)]
        strict: bool,
    },
    /// Makes, packs and installs mods
    #[command(subcommand)]
    Mod(ModCommand),
    /// Lists the strings to translate, and checks a translation
    #[command(subcommand)]
    Text(TextCommand),
    /// Prints the JSON schema of a kind of TOML file, for editors
    Schema {
        /// The kind. Without one, it lists them
        kind: Option<String>,
    },
    /// Prints a page of the reference, with what your mods add, in Markdown
    Reference { page: Page },
    /// Prints a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
    /// Measures the game's speed
    Bench {
        /// The scenario to run. Without one, it runs them all
        scenario: Option<String>,
        /// Multiplies the size of the job
        #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = scale)]
        scale: f64,
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
    /// Checks graphics, sound, controllers, paths and plugins
    Doctor,
    /// Does a job for a game that is running, which writes it to this one's input
    #[command(hide = true)]
    Job {
        /// The folder that the game has been given to work in
        #[arg(long, value_name = "DIR")]
        given: Option<PathBuf>,
        /// The recording that is being watched
        #[arg(long, value_name = "FILE")]
        recording: Option<PathBuf>,
    },
    /// A plugin's subcommand, and the words after it.
    #[command(skip)]
    Provided { name: String, words: Vec<String> },
}

impl Command {
    /// Whether it is to fail after any warning.
    pub fn is_strict(&self) -> bool {
        match self {
            Self::Check { strict, .. } => *strict,
            Self::Sim(arguments) => arguments.strict,
            Self::Campaign(arguments) => arguments.strict,
            _ => false,
        }
    }
}

#[derive(Subcommand)]
pub enum ConfigCommand {
    /// Lists each setting, with where its value comes from
    Show {
        /// Lists only the keys that have this in their names, such as a plugin's id
        filter: Option<String>,
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
    /// Prints one setting's value
    Get { key: String },
    /// Takes a setting out of the player's config.toml
    Unset { key: String },
    /// Saves a setting in the player's config.toml
    Set {
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Page {
    Settings,
    Commands,
    Formats,
    Events,
    Systems,
}

#[derive(Subcommand)]
pub enum ModCommand {
    /// Makes a working mod to start from
    New {
        /// A new folder, whose name becomes the mod's id
        dir: PathBuf,
        /// launch-style, order, hud, munition, render-pass, ship or mission
        #[arg(long, value_name = "K")]
        kind: String,
    },
    /// Checks a mod, makes its zip, with its library for each platform that has been built, and prints its path
    Pack {
        /// The mod's folder
        dir: PathBuf,
        /// The file to write, if not one in the mod's dist/
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Packs it without checking its files, as when a mod that it needs is not installed
        #[arg(long)]
        unchecked: bool,
    },
    /// Copies a mod to the player's folder, and approves its libraries
    Install {
        /// A zip or a folder
        file: PathBuf,
    },
    /// Lists each mod in the order of loading, with the files and plugins that it replaces, patches or hides
    List {
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
    /// Takes a mod out of the player's folder
    Remove {
        /// The mod's id
        id: String,
    },
    /// Keeps named sets of mods, and chooses between them
    #[command(subcommand)]
    Set(ModSetCommand),
    /// Writes a mod's sdk/ afresh, with the mod's own keys, commands and events
    Sdk {
        /// The mod's folder
        dir: PathBuf,
    },
    /// Records a mod's lines with a speech engine, and writes in each one's voice and length
    Voices {
        /// The mod's folder
        dir: PathBuf,
        /// A speech engine that you have installed
        #[arg(long, required_unless_present = "program", conflicts_with = "program")]
        engine: Option<EngineName>,
        /// Or a program of your own, which reads a line on its input and writes a WAV to {out}, in the voice {voice}
        #[arg(last = true)]
        program: Vec<String>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum EngineName {
    EspeakNg,
    Piper,
}

#[derive(Subcommand)]
pub enum ModSetCommand {
    /// Lists each set, and marks the one in use
    List {
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
    /// Makes a set, or replaces one
    Save {
        name: String,
        /// Its mods' ids, in the order of loading. Without any, it has the mods that load now
        ids: Vec<String>,
    },
    /// Chooses the set that loads from now on
    Use {
        /// Without one, every mod loads that is not turned off
        name: Option<String>,
    },
    /// Forgets a set. Its mods stay installed
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum PluginsCommand {
    /// Lists each plugin, with what it provides and overrides
    List {
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
}
