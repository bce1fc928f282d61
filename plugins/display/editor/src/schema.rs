//! The keys and the commands that the plugins declare, from which the forms are made.

use crate::document::{ItemExt, Path, write};
use sortie_sdk::{
    abi::{
        game::command::{CommandRef, Parameter, Sort},
        host::workbench::{DataKey, WorkbenchRef},
        root::Form,
    },
    check::NAMES,
    command,
    prelude::*,
};
pub use sortie_sdk::{command::OBJECTS, curve::CURVES};
use std::collections::HashMap;
use toml_edit::Item;

/// Kinds of name, beside those of the folders of data.
pub const OBJECTIVES: &str = "objectives";
pub const CUTSCENES: &str = "cutscenes";
pub const LINES: &str = "lines";
pub const CONDITIONS: &str = "conditions";
/// A campaign's missions and endings.
pub const STOPS: &str = "stops";

/// The keys of a condition, wherever it stands.
pub const CONDITION: &str = "mission.objective.done";
pub const TRIGGER: &str = "mission.trigger";

/// What some keys name, though they do not declare it, as their plugins check them by themselves.
/// Each is the start of a scope, a key, and a kind.
const UNDECLARED_NAMES: [(&str, &str, &str); 31] = [
    ("mission", "when", CONDITIONS),
    ("mission", "who", OBJECTS),
    ("mission", "watch", OBJECTS),
    ("mission", "on", OBJECTS),
    ("mission", "hold", OBJECTS),
    ("mission", "members", OBJECTS),
    ("mission", "action_centre", OBJECTS),
    ("mission", "after", OBJECTIVES),
    ("mission", "curve", CURVES),
    ("mission", "sky", "skies"),
    ("mission", "terrain", "terrains"),
    ("mission", "motion", "motions"),
    ("mission", "controller", "radio"),
    ("mission.objective", "to", OBJECTS),
    ("mission.objective", "at", OBJECTS),
    ("mission.trigger", "to", OBJECTS),
    ("mission.ship", "type", "ships"),
    ("mission.ship", "from_type", "ships"),
    ("mission.ship", "order", "orders"),
    ("mission.ship", "pilot", "pilots"),
    ("mission.ship", "target", OBJECTS),
    ("mission.ship", "relative_to", OBJECTS),
    ("mission.ship", "stowed_on", OBJECTS),
    ("mission.ship", "from", OBJECTS),
    ("mission.ship", "to", OBJECTS),
    ("mission.field", "kind", "fields"),
    ("radio", "by", "radio"),
    ("ship", "base", "ships"),
    ("campaign.mission", "next", STOPS),
    ("campaign.mission", "on_defeat", STOPS),
    ("campaign.mission", "to", STOPS),
];

/// A key of a table, or a parameter of a command.
#[derive(Clone, Default)]
pub struct Key {
    pub name: String,
    pub help: String,
    /// The id of the plugin that reads it.
    pub plugin: String,
    pub form: Form,
    pub is_list: bool,
    pub min: f64,
    pub max: f64,
    pub choices: Vec<String>,
    pub default: Option<toml_edit::Value>,
    /// The kind of thing that it names.
    pub names: Option<String>,
}

impl Key {
    /// One that takes anything.
    pub fn loose(name: &str) -> Self {
        Self { name: name.into(), form: Form::ANY, min: f64::MIN, max: f64::MAX, ..Self::default() }
    }

    fn declared(DataKey { plugin, setting, .. }: &DataKey) -> Self {
        let is_this = |(scope, key, _): &&(&str, &str, &str)| setting.scope.starts_with(scope) && *setting.key == **key;
        let may_name = setting.form == Form::TEXT || setting.form == Form::ANY;
        let undeclared = UNDECLARED_NAMES.iter().find(is_this).filter(|_| may_name).map(|(.., kind)| *kind);
        let mut choices: Vec<String> = setting.choices.iter().map(ToString::to_string).collect();
        if setting.scope.ends_with(".map") && &*setting.key == "side" {
            choices = ["friendly", "hostile", "neutral"].map(String::from).into();
        }
        Self {
            name: setting.key.to_string(),
            help: setting.help.to_string(),
            plugin: plugin.to_string(),
            form: setting.form,
            is_list: setting.list,
            min: setting.min,
            max: setting.max,
            choices,
            default: write::from_sdk(&setting.default),
            names: setting.extras.get(NAMES).text().or(undeclared).map(String::from),
        }
    }

    fn parameter(parameter: &Parameter) -> Self {
        let takes_ships = matches!(parameter.sort, Sort::SHIPS | Sort::PLACE);
        Self {
            form: match parameter.sort {
                Sort::BOOL => Form::BOOL,
                Sort::WHOLE => Form::INT,
                Sort::NUMBER => Form::NUMBER,
                Sort::TEXT => Form::TEXT,
                Sort::VECTOR => Form::VECTOR,
                _ => Form::ANY,
            },
            choices: parameter.choices.iter().map(ToString::to_string).collect(),
            names: parameter.extras.get(NAMES).text().or(takes_ships.then_some(OBJECTS)).map(String::from),
            ..Self::loose(&parameter.name)
        }
    }

    /// A value to start from.
    pub fn first_value(&self) -> toml_edit::Value {
        let least = write::number(self.min.max(0.0).min(self.max));
        match self.form {
            Form::BOOL => true.into(),
            Form::INT | Form::NUMBER => least,
            Form::VECTOR => write::list([least.clone(), least.clone(), least]),
            Form::TABLE => write::table([]),
            _ => self.choices.first().map_or("", String::as_str).into(),
        }
    }
}

pub struct Command {
    pub name: String,
    pub help: String,
    pub parameters: Vec<Key>,
    /// How many of them cannot be left out.
    pub needed: usize,
}

/// A place in a file that names something.
pub struct Reference {
    pub path: Path,
    pub kind: String,
    pub name: String,
}

#[derive(Default)]
pub struct Schema {
    scopes: HashMap<String, Vec<Key>>,
    /// Those that do something, by their names.
    pub commands: Vec<Command>,
}

impl Schema {
    pub fn read(host: &Host, workbench: WorkbenchRef) -> Result<Self> {
        let mut schema = Self::default();
        for key in &workbench.data_keys()? {
            schema.declare(&key.setting.scope, Key::declared(key));
        }
        for provided in host.find_all::<CommandRef>()? {
            let Some(signature) = provided.signature().ok().filter(|signature| !command::is_query(signature)) else {
                continue;
            };
            schema.commands.push(Command {
                name: provided.link().text().into(),
                help: signature.help.to_string(),
                parameters: signature.parameters.iter().map(Key::parameter).collect(),
                needed: signature
                    .parameters
                    .iter()
                    .rposition(|parameter| !parameter.optional)
                    .map_or(0, |last| last + 1),
            });
        }
        schema.commands.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(schema)
    }

    /// A key that two plugins read is listed once.
    pub fn declare(&mut self, scope: &str, key: Key) {
        let keys = self.scopes.entry(scope.into()).or_default();
        match keys.iter_mut().find(|known| known.name == key.name) {
            Some(known) => known.names = known.names.take().or(key.names),
            None => keys.push(key),
        }
    }

    pub fn keys(&self, scope: &str) -> &[Key] {
        self.scopes.get(scope).map_or(&[], Vec::as_slice)
    }

    pub fn key(&self, scope: &str, name: &str) -> Option<&Key> {
        self.keys(scope).iter().find(|key| Name::new(&key.name) == Name::new(name))
    }

    pub fn command(&self, name: &str) -> Option<&Command> {
        self.commands.iter().find(|command| Name::new(&command.name) == Name::new(name))
    }

    /// The scope of the table, or of the tables, that a key holds.
    pub fn inner_scope(&self, scope: &str, key: &str) -> Option<String> {
        let is_condition = matches!(key, "all" | "any" | "not" | "failed") && scope.starts_with("mission.");
        let inner = if is_condition { CONDITION.into() } else { format!("{scope}.{key}") };
        self.scopes.contains_key(&inner).then_some(inner)
    }

    /// Everything that a file names.
    pub fn references(&self, root: &Item, scope: &str) -> Vec<Reference> {
        let mut found = Vec::new();
        self.search_tables(root, &Path::default(), scope, &mut found);
        found
    }

    fn search_tables(&self, item: &Item, path: &Path, scope: &str, found: &mut Vec<Reference>) {
        for (index, table) in item.items().into_iter().enumerate() {
            self.search_tables(table, &path.at(index), scope, found);
        }
        for (name, value) in item.entries() {
            let Some(key) = self.key(scope, name) else { continue };
            let path = path.key(name);
            if let Some(kind) = &key.names {
                search_names(value, &path, kind, found);
            }
            if let Some(inner) = self.inner_scope(scope, &key.name) {
                self.search_tables(value, &path, &inner, found);
            } else if key.name == "where" {
                search_fields(value, &path, found);
            } else if scope == TRIGGER && key.name == "do" {
                self.search_commands(value, &path, found);
            }
        }
    }

    fn search_commands(&self, calls: &Item, path: &Path, found: &mut Vec<Reference>) {
        for (index, call) in calls.items().into_iter().enumerate() {
            let words = call.items();
            let Some(command) = words.first().and_then(|name| self.command(name.as_str()?)) else { continue };
            for (number, (argument, parameter)) in words[1..].iter().zip(&command.parameters).enumerate() {
                if let Some(kind) = &parameter.names {
                    search_names(argument, &path.at(index).at(number + 1), kind, found);
                }
            }
        }
    }
}

/// The fields of an event that a condition asks for, of which these hold ships.
fn search_fields(fields: &Item, path: &Path, found: &mut Vec<Reference>) {
    for key in ["ship", "by", "target"] {
        if let Some(value) = fields.child(key) {
            search_names(value, &path.key(key), OBJECTS, found);
        }
    }
}

fn search_names(item: &Item, path: &Path, kind: &str, found: &mut Vec<Reference>) {
    if let Some(name) = item.as_str() {
        found.push(Reference { path: path.clone(), kind: kind.into(), name: name.into() });
    }
    for (index, item) in item.items().into_iter().enumerate() {
        search_names(item, &path.at(index), kind, found);
    }
}
