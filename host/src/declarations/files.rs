//! Settings, switches and actions that a mod declares with no plugin, in `declarations/SECTION.toml`.
//!
//! They are read once, before the config is. The host gives them no meaning: it tells plugins of them in two options.

use crate::{
    input::{DECLARED_IN, check_control},
    loader::Library,
};
use sortie_config::{DataKeys, HOST_SECTIONS};
use sortie_files::{LARGEST_TEXT, Tree, toml};
use sortie_sdk::{
    abi::root::{Action, Form, Kind, Manifest, Setting},
    check::Inspector,
    prelude::*,
    read, words,
};
use std::path::PathBuf;

pub const FOLDER: &str = "declarations";
const SCOPE: &str = "declaration";
/// Keys that the host gives a meaning of its own, in any section.
const RESERVED_KEYS: [&str; 5] = ["enabled", "behaviour", "fixes", "profile", "mods_off"];
/// The most settings, and the most actions, of one file.
const MOST_ENTRIES: usize = 100;

sortie_sdk::settings! {
    struct DeclarationFile in "declaration" {
        /// The settings and switches of the section of config that the file is named for.
        setting: Vec<SettingRecord>,
        /// What a player can ask for with a key or a button.
        action: Vec<ActionRecord>,
    }

    struct SettingRecord in "declaration.setting" {
        /// Its key within the section: lower-case letters, digits and _.
        name: Located<String>,
        /// A sentence for the player.
        help: String,
        /// Its value when nothing sets it: true or false, a number, or text.
        default: Node,
        /// Makes it a switch, which has this value under --original.
        original: Option<Node>,
        /// Whether the switch repairs a fault, and so follows `fixes` and not `behaviour`.
        #[setting(default = false)]
        fix: bool,
        /// The least that a number may be.
        min: Option<f64>,
        /// The most that a number may be.
        max: Option<f64>,
        /// Whether a number must be whole.
        #[setting(default = false)]
        whole: bool,
        /// The words that a text may be. With none, it may be any.
        choices: Vec<String>,
        /// Whether each seat has a value of its own.
        #[setting(default = false)]
        personal: bool,
        /// Whether it only changes what is shown. It then applies at once, and is left out of recordings.
        #[setting(default = false)]
        presentation: bool,
        /// Whether the settings screen leaves it out.
        #[setting(default = false)]
        hidden: bool,
        /// Its value in recordings that were made before it existed.
        formerly: Option<Node>,
    }

    struct ActionRecord in "declaration.action" {
        /// Its name in bindings and scripts: lower-case letters, digits and _.
        name: Located<String>,
        /// What it does, for the list of controls.
        help: String,
        /// What it is bound to until the player says otherwise.
        keys: Vec<Node>,
    }
}

/// The keys of these files.
pub fn keys() -> Vec<Setting> {
    [(DeclarationFile::KEYS)(), (SettingRecord::KEYS)(), (ActionRecord::KEYS)()].concat()
}

/// Why one file has been left out.
#[derive(Clone)]
pub struct Refusal {
    path: String,
    pub cause: Error,
}

/// All that the files declare.
#[derive(Default)]
pub struct DeclarationFiles {
    /// One for each file, with its section as the id.
    pub sections: Vec<Manifest>,
    pub refusals: Vec<Refusal>,
    /// The files and their patches, on disk.
    pub real_paths: Vec<PathBuf>,
}

impl DeclarationFiles {
    pub fn read(tree: &Tree, libraries: &[Library], data_keys: &DataKeys) -> Self {
        let mut files = Self::default();
        for path in tree.list(FOLDER).unwrap_or_default() {
            let Some(id) = path[FOLDER.len() + 1..].strip_suffix(".toml") else { continue };
            let document = files.read_document(tree, &path, data_keys);
            match check_section(&path, id, libraries).and_then(|()| read_section(&path, id, &document?)) {
                Ok(section) => files.sections.push(section),
                Err(cause) => files.refusals.push(Refusal { path, cause }),
            }
        }
        files
    }

    fn read_document(&mut self, tree: &Tree, path: &str, data_keys: &DataKeys) -> Result<Node> {
        let mut layers = Vec::new();
        for file in tree.layers(path, LARGEST_TEXT)? {
            self.real_paths.push(file.name.clone().into());
            layers.push(toml::parse(&file.name, &file.text()?)?);
        }
        let mut document = Node::default();
        toml::merge(&mut document, layers);
        // A misspelt key would change what a recording holds, so it is not passed over.
        match data_keys.unknown_keys(SCOPE, &document).into_iter().next() {
            Some(unknown) => Err(unknown),
            None => Ok(document),
        }
    }

    pub fn has_section(&self, id: &str) -> bool {
        self.sections.iter().any(|section| *section.id == *id)
    }

    pub fn action_names(&self) -> Vec<String> {
        self.sections.iter().flat_map(|section| &section.actions).map(|action| action.name.to_string()).collect()
    }
}

/// Tells `sortie check` why a file has been left out.
pub struct Refusals(pub Vec<Refusal>);

impl Inspector for Refusals {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        match self.0.iter().find(|refusal| refusal.path == *path) {
            Some(refusal) => Err(refusal.cause.clone()),
            None => Ok(path.ends_with(".toml")),
        }
    }
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_')
}

fn check_section(path: &str, id: &str, libraries: &[Library]) -> Result {
    if !is_plain(id) {
        let error = Error::new(format_args!("{path} cannot give its name to a section of config"));
        return Err(error.help("name it with lower-case letters, digits and _, and start with a letter."));
    }
    if HOST_SECTIONS.contains(&id) || libraries.iter().any(|library| library.id == id) {
        let error = Error::new(format_args!("{path} is named for the section {id}, which the game or a plugin has"));
        return Err(error.help("give the file another name."));
    }
    Ok(())
}

/// Checks the names of a file's settings, or those of its actions.
fn check_names<'a>(names: impl Iterator<Item = &'a Located<String>>) -> Result {
    let mut seen = Vec::new();
    for Located { value: name, span } in names {
        let error = if !is_plain(name) {
            Error::new(format_args!("{name:?} cannot be the name of a setting or an action"))
                .help("use lower-case letters, digits and _, and start with a letter.")
        } else if RESERVED_KEYS.contains(&name.as_str()) {
            Error::new(format_args!("the game keeps the name {name:?} for itself"))
                .help(format_args!("use any name but {}.", words::one_of(RESERVED_KEYS)))
        } else if seen.contains(&name) {
            Error::new(format_args!("{name:?} is declared twice")).help("rename or delete one of the two.")
        } else if seen.len() == MOST_ENTRIES {
            Error::new(format_args!("a file may declare {MOST_ENTRIES} settings, and as many actions"))
                .help("move some to another file.")
        } else {
            seen.push(name);
            continue;
        };
        return Err(error.at(*span));
    }
    Ok(())
}

fn read_section(path: &str, id: &str, document: &Node) -> Result<Manifest> {
    let file = DeclarationFile::read(document)?;
    check_names(file.setting.iter().map(|record| &record.name))?;
    check_names(file.action.iter().map(|record| &record.name))?;
    Ok(Manifest {
        id: id.to_owned().into(),
        settings: file.setting.iter().map(SettingRecord::declare).collect::<Result<_>>()?,
        actions: file.action.iter().map(|record| record.declare(path)).collect::<Result<_>>()?,
        ..Manifest::default()
    })
}

impl SettingRecord {
    /// The shape of its default, which its other keys must suit.
    fn form(&self) -> Result<Form> {
        let form = match self.default.value {
            Value::Bool(_) => Form::BOOL,
            Value::Int(_) | Value::Number(_) if self.whole => Form::INT,
            Value::Int(_) | Value::Number(_) => Form::NUMBER,
            Value::Text(_) => Form::TEXT,
            _ => {
                let error = Error::new("a setting cannot be a list or a table");
                return Err(error.help("give true or false, a number, or text in quotes.").at(self.default.span));
            }
        };
        let is_number = form == Form::INT || form == Form::NUMBER;
        let misfit = if !is_number && (self.min.is_some() || self.max.is_some() || self.whole) {
            Error::new("min, max and whole are only for a setting whose default is a number")
        } else if form != Form::TEXT && !self.choices.is_empty() {
            Error::new("choices are only for a setting whose default is text")
        } else if self.fix && self.original.is_none() {
            Error::new("fix is only for a setting that has an original value")
        } else {
            return Ok(form);
        };
        Err(misfit.help("take that key out, or change the setting to suit it.").at(self.name.span))
    }

    fn declare(&self) -> Result<Setting> {
        let mut setting = Setting {
            key: self.name.value.clone().into(),
            help: self.help.clone().into(),
            form: self.form()?,
            min: self.min.unwrap_or(f64::MIN),
            max: self.max.unwrap_or(f64::MAX),
            choices: self.choices.iter().map(|choice| choice.clone().into()).collect(),
            presentation: self.presentation,
            extras: Fields::default().with("personal", self.personal).with("hidden", self.hidden),
            ..Setting::default()
        };
        setting.default = checked_value(&setting, &self.default)?;
        if let Some(original) = &self.original {
            setting.original = checked_value(&setting, original)?;
            setting.kind = if self.fix { Kind::FIX } else { Kind::IMPROVEMENT };
        }
        if let Some(formerly) = &self.formerly {
            setting.extras.set("formerly", checked_value(&setting, formerly)?);
        }
        Ok(setting)
    }
}

/// A value that a setting allows, as the config holds it.
fn checked_value(setting: &Setting, node: &Node) -> Result<Value> {
    read::check(setting, &setting.key, node)?;
    Ok(match &node.value {
        Value::Int(whole) if setting.form == Form::NUMBER => Value::Number(*whole as f64),
        Value::Text(word) => {
            let choice = setting.choices.iter().find(|choice| Name::new(choice) == Name::new(word));
            choice.unwrap_or(word).clone().into()
        }
        other => other.clone(),
    })
}

impl ActionRecord {
    fn declare(&self, path: &str) -> Result<Action> {
        let mut keys = RVec::new();
        for key in &self.keys {
            read::check(&Setting { form: Form::TEXT, ..Setting::default() }, "a key", key)?;
            check_control(key)?;
            keys.push(String::read(key)?.into());
        }
        Ok(Action {
            name: self.name.value.clone().into(),
            help: self.help.clone().into(),
            keys,
            extras: Fields::default().with(DECLARED_IN, path.to_owned()),
            ..Action::default()
        })
    }
}
