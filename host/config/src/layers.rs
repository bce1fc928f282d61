//! Lays the layers of config over each other, the lowest first. `docs/config.md` lists them.

use crate::{Config, Declared, Origin, Schema, Source, plain_json, player_file};
use serde_json::Value as Json;
use sortie_files::{Notices, entries_within, read_toml, sources};
use sortie_sdk::{abi::root::Kind, prelude::*, words};
use std::path::{Path, PathBuf};

const ENVIRONMENT_PREFIX: &str = "SORTIE_";
/// A profile may name others, this many in all.
const MOST_PROFILES: usize = 256;

/// A key being given a value on the command line or in the environment.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assignment {
    /// What was typed before the value, such as `--set window.width=`. Messages quote it.
    pub prefix: String,
    /// `section.key`.
    pub path: String,
    /// The value as it was typed.
    pub text: String,
}

impl Assignment {
    pub fn new(prefix: impl Into<String>, path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { prefix: prefix.into(), path: path.into(), text: text.into() }
    }
}

/// What the command line and the circumstances add to the files.
#[derive(Clone, Default)]
pub struct Flags {
    /// In the order in which they were given.
    pub assignments: Vec<Assignment>,
    /// A profile that the game has picked for this machine. It lies just above `default.toml`.
    pub picked_profile: Option<&'static str>,
    /// Of the player's file, only the profiles count.
    pub skips_own_keys: bool,
}

pub struct ProfileFile {
    /// The file's name, in lower case and without its ending.
    pub name: String,
    pub path: PathBuf,
}

/// Where the layers of config are to be found.
pub struct Layers<'a> {
    pub schema: &'a Schema,
    /// It is told of keys that nothing declares.
    pub notices: &'a Notices,
    /// The folder that holds the game's `config/`.
    pub game: &'a Path,
    /// The player's folder.
    pub home: &'a Path,
    /// Each mod's `config.toml`, in the order of loading. They need not exist.
    pub mod_files: Vec<PathBuf>,
    /// Whether the player's own file is read, as it is not with `--safe`.
    pub reads_player_file: bool,
}

impl Layers<'_> {
    /// Reads every layer, with `flags` as the topmost.
    pub fn resolve(&self, flags: &Flags) -> Result<Config> {
        let chosen = self.read_choices(flags)?;
        // The set of bindings that was chosen lies below every layer, so that any of them can change a key.
        let scheme = chosen.iter().rfind(|entry| entry.key.path == "input.bindings");
        let scheme = scheme.and_then(|entry| entry.value.as_str()).unwrap_or("modern");
        let mut bindings = Stack::new(self);
        bindings.push_file(&self.game.join(format!("config/bindings/{scheme}.toml")), Origin::File)?;

        let mut config = Config::default();
        for key in &self.schema.keys {
            config.set(key, &plain_json(&key.setting.default), Source::default());
        }
        for entry in bindings.entries.into_iter().chain(chosen) {
            config.set(entry.key, &entry.value, entry.source);
        }
        Ok(config)
    }

    /// What each layer sets, the lowest first.
    fn read_choices(&self, flags: &Flags) -> Result<Vec<Entry<'_>>> {
        let mut stack = Stack::new(self);
        stack.push_file(&self.game.join("config/default.toml"), Origin::File)?;
        if let Some(name) = flags.picked_profile {
            stack.push_profile(&Node { value: name.into(), ..Node::default() })?;
        }
        for path in &self.mod_files {
            if path.exists() {
                stack.push_file(path, Origin::File)?;
            }
        }
        let own_file = player_file(self.home);
        if self.reads_player_file && own_file.exists() {
            let mut layer = stack.read_file(&own_file, Origin::PlayerFile)?;
            if flags.skips_own_keys {
                layer.retain(|entry| entry.key.path == "profile");
            }
            stack.push_layer(layer)?;
        }
        stack.push_typed(Origin::Environment, &environment_assignments())?;
        stack.push_typed(Origin::CommandLine, &flags.assignments)?;
        Ok(stack.entries)
    }

    /// Checks one assignment and the profiles that it names, whatever the state of the other layers.
    pub fn check(&self, assignment: Assignment) -> Result {
        Stack::new(self).push_typed(Origin::CommandLine, &[assignment])
    }

    /// Every profile. The player's come first.
    pub fn profile_files(&self) -> Vec<ProfileFile> {
        let mut files = Vec::new();
        for folder in [self.home, &self.game.join("config")] {
            for path in entries_within(folder, "profiles") {
                if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
                    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
                    files.push(ProfileFile { name, path });
                }
            }
        }
        files
    }
}

/// `SORTIE_WINDOW__WIDTH=800` sets `window.width`.
fn environment_assignments() -> Vec<Assignment> {
    let mut assignments = Vec::new();
    for (name, value) in std::env::vars_os() {
        let name = name.to_string_lossy();
        if let Some(key) = name.strip_prefix(ENVIRONMENT_PREFIX) {
            let path = key.to_lowercase().replace("__", ".");
            assignments.push(Assignment::new(format!("{name}="), path, value.to_string_lossy()));
        }
    }
    assignments.sort();
    assignments
}

/// The variable that sets the key at a path.
fn variable_for(path: &str) -> String {
    format!("{ENVIRONMENT_PREFIX}{}", path.replace('.', "__").to_uppercase())
}

/// One key being given a value that has passed its checks.
struct Entry<'a> {
    key: &'a Declared,
    value: Json,
    /// The value as it was written.
    node: Node,
    source: Source,
}

/// The order in which the keys of one layer take effect, however they were written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    GlobalSwitch,
    /// Among these is `profile`.
    GlobalKey,
    SectionSwitch,
    SectionKey,
}

impl Precedence {
    fn of(key: &Declared) -> Self {
        match (key.section.is_empty(), key.is_group_switch()) {
            (true, true) => Self::GlobalSwitch,
            (true, false) => Self::GlobalKey,
            (false, true) => Self::SectionSwitch,
            (false, false) => Self::SectionKey,
        }
    }
}

/// The layers that have been read so far.
struct Stack<'a> {
    layers: &'a Layers<'a>,
    /// The lowest first.
    entries: Vec<Entry<'a>>,
    /// The profiles being read, outermost first.
    open_profiles: Vec<PathBuf>,
    profiles_read: usize,
}

impl<'a> Stack<'a> {
    fn new(layers: &'a Layers<'a>) -> Self {
        Self { layers, entries: Vec::new(), open_profiles: Vec::new(), profiles_read: 0 }
    }

    fn warn_of_unknown_key(&self, unknown: Error, node: &Node) {
        let message = format!("{}, so it is ignored", unknown.message).into();
        self.layers.notices.warn(&Error { message, ..unknown }.at(node.key_span));
    }

    /// Checks each key of a file. An unknown one is left out.
    fn read_file(&self, file: &Path, origin: Origin) -> Result<Vec<Entry<'a>>> {
        // The game's own files speak of plugins that the player is free to remove.
        let is_the_games = file.starts_with(self.layers.game.join("config"));
        let mut layer = Vec::new();
        for (path, node) in self.keys_by_path(read_toml(file)?) {
            match self.layers.schema.key(&path) {
                Ok(key) => {
                    let description = sources::location(node.key_span).unwrap_or_default();
                    layer.push(Entry { key, value: key.accept(&node)?, node, source: Source { origin, description } });
                }
                Err(_) if is_the_games => {}
                Err(unknown) => self.warn_of_unknown_key(unknown, &node),
            }
        }
        Ok(layer)
    }

    /// Each key of a file, with its path as `section.key`.
    fn keys_by_path(&self, file: Node) -> Vec<(String, Node)> {
        let mut keys = Vec::new();
        for child in file.children {
            let is_section = child.is_table() && self.layers.schema.key(&child.key).is_err();
            if !is_section {
                keys.push((child.key.to_string(), child));
                continue;
            }
            for node in child.children {
                keys.push((format!("{}.{}", child.key, node.key), node));
            }
        }
        keys
    }

    fn push_file(&mut self, file: &Path, origin: Origin) -> Result {
        let layer = self.read_file(file, origin)?;
        self.push_layer(layer)
    }

    /// Adds the layer of the environment or of the command line.
    fn push_typed(&mut self, origin: Origin, assignments: &[Assignment]) -> Result {
        let place = if origin == Origin::Environment { "environment" } else { "command line" };
        let mut layer = Vec::new();
        for Assignment { prefix, path, text } in assignments {
            match self.layers.schema.key(path) {
                Ok(key) => {
                    let node = key.parse_typed(place, prefix, text);
                    let description = format!("{place} ({})", prefix.trim_end_matches([' ', '=']));
                    layer.push(Entry { key, value: key.accept(&node)?, node, source: Source { origin, description } });
                }
                Err(_) if origin == Origin::Environment => {
                    self.warn_of_unknown_key(
                        self.unknown_variable(prefix.trim_end_matches('='), path),
                        &Node::default(),
                    );
                }
                Err(unknown) => self.warn_of_unknown_key(unknown, &Node::default()),
            }
        }
        self.push_layer(layer)
    }

    /// The error for a variable that names no key. It offers a variable, as a key's path cannot be typed there.
    fn unknown_variable(&self, variable: &str, path: &str) -> Error {
        let rule = "two underscores part a section from its key.";
        let help = match self.layers.schema.nearest_key(path) {
            Some(key) => format!("did you mean {}? In a variable, {rule}", variable_for(key)),
            None => format!("`sortie config show` lists them all. In a variable, {rule}"),
        };
        Error::new(format_args!("the variable {variable} is not a setting")).help(help)
    }

    /// Adds a layer's keys, each over the profiles that it names or the switches that it stands for.
    fn push_layer(&mut self, mut layer: Vec<Entry<'a>>) -> Result {
        layer.sort_by_key(|entry| Precedence::of(entry.key));
        for entry in layer {
            if entry.key.path == "profile" {
                let node = &entry.node;
                let names = if node.is_list() { &node.children[..] } else { std::slice::from_ref(node) };
                for name in names {
                    self.push_profile(name)?;
                }
            } else if entry.key.is_group_switch() {
                self.push_switches_of(&entry);
            }
            self.entries.push(entry);
        }
        Ok(())
    }

    /// Sets every switch that a `behaviour` or `fixes` key stands for.
    fn push_switches_of(&mut self, group: &Entry<'a>) {
        let kind = if &*group.key.setting.key == "fixes" { Kind::FIX } else { Kind::IMPROVEMENT };
        let wants_original = group.value == false || group.value == "original";
        for key in &self.layers.schema.keys {
            let is_in_group = group.key.section.is_empty() || group.key.section == key.section;
            if is_in_group && key.setting.kind == kind {
                let value = plain_json(if wants_original { &key.setting.original } else { &key.setting.default });
                self.entries.push(Entry { key, value, node: Node::default(), source: group.source.clone() });
            }
        }
    }

    fn push_profile(&mut self, name: &Node) -> Result {
        let file = self.find_profile(name.value.text().unwrap_or_default()).map_err(|error| error.at(name.span))?;
        self.profiles_read += 1;
        if self.profiles_read > MOST_PROFILES {
            let error = Error::new(format_args!("more than {MOST_PROFILES} profiles are named"));
            return Err(error.help("name fewer.").at(name.span));
        }
        self.open_profiles.push(file.clone());
        self.push_file(&file, Origin::Profile)?;
        self.open_profiles.pop();
        Ok(())
    }

    fn find_profile(&self, name: &str) -> Result<PathBuf> {
        let files = self.layers.profile_files();
        let wanted = Name::new(&name.to_lowercase());
        let named: Vec<&ProfileFile> = files.iter().filter(|file| Name::new(&file.name) == wanted).collect();
        if named.is_empty() {
            let names: Vec<&String> = files.iter().map(|file| &file.name).collect();
            return Err(words::unknown(format_args!("there is no profile {name:?}"), name, &names));
        }
        // A player's profile may name the shipped one that it hides.
        match named.iter().find(|file| !self.open_profiles.contains(&file.path)) {
            Some(file) => Ok(file.path.clone()),
            None => {
                let error = Error::new(format_args!("the profile {name:?} includes itself"));
                Err(error.help("take it out of this list."))
            }
        }
    }
}
