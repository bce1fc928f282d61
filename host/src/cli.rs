//! The command line. Plugins add flags to it, so it is read in two passes.

use crate::{
    config::{Flags, Schema},
    journal::LAST_TICK,
    window::LONGEST_SIDE,
};
use clap::{Arg, ArgAction, Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use sortie_sdk::abi::root::Verb;
use std::{ffi::OsString, path::PathBuf};

/// What must be known before plugins are loaded.
#[derive(Clone, Default)]
pub struct Early {
    /// Why the game could not start with the player's own settings.
    pub failure: Option<sortie_sdk::prelude::Error>,
    pub home: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
    pub safe: bool,
    pub is_dev: bool,
    /// The subcommand.
    pub verb: Option<String>,
    /// Each `--set` and `--profile`, as they may say which mods load.
    pub assignments: Vec<(String, String, String)>,
    /// A library that is being checked.
    pub plugin: Option<PathBuf>,
}

impl Early {
    /// Picks its flags out of a command line that cannot be parsed in full yet.
    pub fn scan(arguments: &[OsString]) -> Self {
        let mut early = Self::default();
        let mut words = arguments.iter().skip(1).take_while(|word| *word != "--");
        while let Some(word) = words.next() {
            let joined = word.to_str().and_then(|word| word.split_once('='));
            let mut value = || joined.map(|(_, value)| value.into()).or_else(|| words.next().map(PathBuf::from));
            let mut text = || value().unwrap_or_default().to_string_lossy().into_owned();
            match joined.map_or(word.to_str(), |(flag, _)| Some(flag)).unwrap_or_default() {
                "--set" => {
                    let assignment = |(key, to): (&str, &str)| (String::new(), key.trim().into(), to.into());
                    early.assignments.extend(text().split_once('=').map(assignment));
                }
                "--profile" => early.assignments.push((String::new(), "profile".into(), text())),
                "--home" => early.home = value(),
                "--mod" => early.mods.extend(value()),
                "--safe" => early.safe = true,
                "--dev" => early.is_dev = true,
                "--original" => {}
                // Before the subcommand, every other flag has a value.
                flag if early.verb.is_none() && flag.starts_with("--") => drop(value()),
                verb => drop(early.verb.get_or_insert(verb.into())),
            }
        }
        early
    }

    /// Whether there will be menus to ask the player in.
    pub fn is_menu(&self) -> bool {
        self.verb.is_none()
    }
}

/// An open space-combat game. With no command, it opens the main menu.
#[derive(Parser)]
#[command(name = "sortie", version, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Flies a mission
    Play {
        #[command(flatten)]
        flight: Flight,
        /// The window's size
        #[arg(long, value_name = "WxH", value_parser = size)]
        size: Option<[u32; 2]>,
        /// Quits after this tick
        #[arg(long, value_name = "N", value_parser = tick())]
        ticks: Option<u32>,
        /// Swaps in each file as it is saved, and shows the developer's overlay
        #[arg(long)]
        dev: bool,
    },
    /// Simulates a mission at full speed, with no window or sound device
    Sim {
        #[command(flatten)]
        flight: Flight,
        /// Stops after this tick, if the mission has not ended
        #[arg(long, value_name = "N", default_value_t = 180_000, value_parser = tick())]
        ticks: u32,
        /// Writes the mission's sound to a 16-bit stereo file
        #[arg(long, value_name = "FILE")]
        wav: Option<PathBuf>,
    },
    /// Saves one tick's frame as a picture, with no display
    Shot {
        #[command(flatten)]
        flight: Flight,
        /// The tick to show
        #[arg(long, value_name = "N", value_parser = tick())]
        tick: u32,
        /// The file to write: a PNG, unless its name ends in .jpg
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// The picture's size
        #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
        size: [u32; 2],
    },
    /// Plays a recording
    Replay {
        /// A file that --record wrote
        file: PathBuf,
        /// Checks it against its state hashes, with no window
        #[arg(long)]
        verify: bool,
        /// Films it with its sound, through ffmpeg, with no window
        #[arg(long, value_name = "FILE", conflicts_with = "verify")]
        video: Option<PathBuf>,
        /// The film's size
        #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720", requires = "video")]
        size: [u32; 2],
    },
    /// Shows or changes settings
    #[command(subcommand)]
    Config(ConfigCommand),
    /// Shows the plugins
    #[command(subcommand)]
    Plugins(PluginsCommand),
    /// Says all that is wrong with a mission, script, ship type, model, munition, plugin or mod
    Check {
        /// The file, or a mod's folder. Without one, it reads all that --game-dir holds
        path: Option<PathBuf>,
    },
    /// Makes, packs and installs mods
    #[command(subcommand)]
    Mod(ModCommand),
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
    /// A plugin's subcommand, and the words after it.
    #[command(skip)]
    Provided(String, Vec<String>),
}

#[derive(Subcommand)]
pub enum ConfigCommand {
    /// Lists each setting, with where its value comes from
    Show {
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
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
    /// Makes a mod's zip, with its library for each platform that has been built, and prints its path
    Pack {
        /// The mod's folder
        dir: PathBuf,
        /// The file to write, if not one in the mod's dist/
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Copies a mod to the player's folder, and approves its libraries
    Install {
        /// A zip or a folder
        file: PathBuf,
    },
    /// Lists each mod in the order of loading, with the files that it replaces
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

/// What every way of running a mission takes.
#[derive(Args, Default)]
pub struct Flight {
    /// A name in missions/, or a path
    pub mission: PathBuf,
    /// Seeds the game's random numbers. It is 1 unless given, but random in `play`
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Has the computer fly the player's ship
    #[arg(long)]
    pub autopilot: bool,
    /// Writes a recording, for `sortie replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Reads the player's actions from lines of TICK ACTION [VALUE]
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// A TOML file of what the flight carries in, as a campaign would give it
    #[arg(long, value_name = "FILE")]
    pub carry: Option<PathBuf>,
    /// Writes each event as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Adds a ship's state on each tick to the trace
    #[arg(long, value_name = "SHIP")]
    pub watch: Vec<String>,
}

pub struct CommandLine {
    pub command: Option<Command>,
    pub flags: Flags,
}

fn tick() -> impl clap::builder::TypedValueParser<Value = u32> {
    value_parser!(u32).range(..=i64::from(LAST_TICK))
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!("write it as 1280x720, with each side from 1 to {LONGEST_SIDE}"))
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|scale| (0.001..=1000.0).contains(scale)).ok_or("write a number from 0.001 to 1000")
}

fn assignment(text: &str) -> Result<String, &'static str> {
    text.contains('=').then(|| text.into()).ok_or("write it as ID.KEY=VALUE")
}

/// Adds a flag to a command and all below it. Unlike clap's global flags, one given both before
/// and after the subcommand keeps both values.
fn everywhere(command: clap::Command, flag: &Arg) -> clap::Command {
    let is_taken = command.get_arguments().any(|other| other.get_long() == flag.get_long());
    let command = command.mut_subcommands(|below| everywhere(below, flag));
    if is_taken { command } else { command.arg(flag.clone().help_heading("Options of every command")) }
}

fn is_free(name: &str) -> bool {
    !matches!(name, "" | "help" | "version") && !name.starts_with('-')
}

/// The keys that have a flag of their own.
fn flagged(schema: &Schema) -> impl Iterator<Item = &crate::config::Declared> {
    schema.keys.iter().filter(|key| is_free(&key.setting.flag))
}

/// The whole command line, with what plugins add.
pub fn command(schema: &Schema) -> clap::Command {
    let flag = |name: &str, value: &str, help: &str| {
        Arg::new(format!("--{name}"))
            .long(name.to_owned())
            .value_name(value.to_owned())
            .help(help.to_owned())
            .action(ArgAction::Append)
    };
    let path =
        |name: &str, value: &'static str, help: &str| flag(name, value, help).value_parser(value_parser!(PathBuf));
    let switch = |name: &str, help: &str| flag(name, "", help).value_name(None).action(ArgAction::SetTrue);
    let mut flags = vec![
        path("home", "DIR", "The player's folder"),
        flag("profile", "NAME", "Uses a profile: improved, original, strict, low, or the player's own"),
        switch("original", "Turns every improvement off"),
        flag("set", "ID.KEY=VALUE", "Changes a setting for this run").value_parser(assignment),
        path("mod", "PATH", "Loads a mod's folder or zip, and approves its libraries"),
        switch("safe", "Leaves out the player's config, mods and plugins"),
    ];
    for setting in flagged(schema).map(|key| &key.setting) {
        let plain = flag(
            &setting.flag,
            if setting.placeholder.is_empty() { "VALUE" } else { &setting.placeholder },
            setting.help.trim_end_matches('.'),
        );
        let choices = clap::builder::PossibleValuesParser::new(setting.choices.iter().map(ToString::to_string));
        flags.push(if setting.choices.is_empty() { plain } else { plain.value_parser(choices).ignore_case(true) });
    }
    let mut command = Arguments::command();
    for verb in schema.subcommands.iter().filter(|verb| is_free(&verb.name) && !verb.name.contains(' ')) {
        if command.find_subcommand(&*verb.name).is_none() {
            command = command.subcommand(provided(schema, verb));
        }
    }
    flags.iter().fold(command, everywhere)
}

/// A plugin's subcommand. It takes any words, unless the plugin lists the verbs that follow it.
fn provided(schema: &Schema, verb: &Verb) -> clap::Command {
    let named = |name: &str, verb: &Verb| clap::Command::new(name.to_owned()).about(verb.help.to_string());
    let mut command = named(&verb.name, verb);
    for below in &schema.subcommands {
        let words: Vec<String> = below.name.split_whitespace().map(Into::into).collect();
        if let [first, name, arguments @ ..] = &words[..]
            && *first == *verb.name
            && is_free(name)
            && command.find_subcommand(name).is_none()
        {
            let taken = Arg::new("words").required(true).num_args(arguments.len()).value_names(arguments);
            command = command
                .subcommand_required(true)
                .subcommand(named(name, below).args((!arguments.is_empty()).then_some(taken)));
        }
    }
    if command.has_subcommands() { command } else { command.arg(Arg::new("words").num_args(0..)) }
}

pub fn parse(arguments: &[OsString], schema: &Schema) -> Result<CommandLine, clap::Error> {
    let matches = command(schema).try_get_matches_from(arguments)?;
    let levels = || std::iter::successors(Some(&matches), |level| level.subcommand().map(|(_, below)| below));
    let words = |id: &str| -> Vec<String> {
        levels().filter_map(|level| level.try_get_many(id).ok()?).flatten().cloned().collect()
    };
    let mut assignments = Vec::new();
    if levels().any(|level| level.get_flag("--original")) {
        assignments.push(("--original ".into(), "behaviour".into(), "original".into()));
    }
    assignments.extend(words("--profile").into_iter().map(|name| ("--profile ".into(), "profile".into(), name)));
    for (key, value) in words("--set").iter().filter_map(|text| text.split_once('=')) {
        assignments.push((format!("--set {key}="), key.trim().into(), value.into()));
    }
    for key in flagged(schema) {
        let flag = format!("--{}", key.setting.flag);
        assignments.extend(words(&flag).into_iter().map(|value| (format!("{flag} "), key.path.clone(), value)));
    }
    Ok(CommandLine {
        command: match matches.subcommand_name().filter(|name| !Command::has_subcommand(name)) {
            Some(name) => {
                let below = levels().skip(1).filter_map(|level| level.subcommand_name()).map(Into::into);
                Some(Command::Provided(name.into(), below.chain(words("words")).collect()))
            }
            None => Arguments::from_arg_matches(&matches)?.command,
        },
        flags: Flags { assignments, ..Flags::default() },
    })
}
