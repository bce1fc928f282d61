//! Everything that the host and the plugins declare: keys of config and of data files, actions and subcommands.

use crate::{DataKeys, Declared};
use sortie_sdk::{
    abi::root::{Action, Form, Manifest, Setting, Verb},
    prelude::*,
    words,
};
use std::collections::{HashMap, HashSet};

/// The names that no plugin may have as its id.
pub const HOST_SECTIONS: [&str; 16] = [
    "mod_set",
    "mod_sets",
    "menu_mission",
    "mods_off",
    "language",
    "host",
    "first_mission",
    "window",
    "render",
    "input",
    "bindings",
    "behaviour",
    "fixes",
    "profile",
    "mods",
    "format",
];

sortie_sdk::choice! {
    enum Behaviour {
        Improved = "improved",
        Original = "original",
    }
}

sortie_sdk::settings! {
    struct Switches {
        /// "original" turns every improvement off.
        #[setting(default = Behaviour::Improved)]
        behaviour: Behaviour,
        /// false brings back the original's faults. A fatal one ends the mission with its message.
        #[setting(default = true)]
        fixes: bool,
    }

    struct Global {
        /// Profiles to lay just below this layer, the lowest first.
        profile: Vec<String>,
        /// The order in which mods load, where their needs leave a choice.
        mods: Vec<String>,
        /// The language of what is written on screen, as its file in text/ is named. Without one, it is the system's.
        language: Option<String>,
        /// The ids of the mods that are left out.
        mods_off: Vec<String>,
        /// The name of one of `mod_sets`. Only its mods load, in its order, whatever `mods` and `mods_off` say.
        #[setting(hidden)]
        mod_set: Option<String>,
        /// A table of named sets of mods. Each is a list of ids.
        #[setting(hidden)]
        mod_sets: Option<Node>,
        /// The mission that runs behind the main menu.
        menu_mission: Option<String>,
        /// The mission that `sortie` flies when it is given no command, if no plugin makes menus.
        first_mission: Option<String>,
    }

    struct EachPlugin {
        /// Whether the plugin starts.
        #[setting(default = true)]
        enabled: bool,
    }
}

/// What the other parts of the host declare.
pub struct HostDeclarations {
    /// The keys of `[window]`.
    pub window: Vec<Setting>,
    /// The keys of `[render]`.
    pub render: Vec<Setting>,
    /// The keys of `[input]`.
    pub input: Vec<Setting>,
    /// The keys of the data files that the host reads itself.
    pub data_keys: Vec<Setting>,
    /// The actions that the host reads itself.
    pub actions: Vec<Action>,
    /// Checks the name of one control in `[bindings]`.
    pub check_control: fn(&Node) -> Result,
}

#[derive(Default)]
pub struct Schema {
    /// The keys of config, section by section.
    pub keys: Vec<Declared>,
    /// An action's number is its index here.
    pub actions: Vec<Action>,
    pub subcommands: Vec<Verb>,
    pub data_keys: DataKeys,
    /// The index of each key, by its path.
    by_path: HashMap<Name, usize>,
    /// The name of each action that a plugin of the simulation declares.
    simulation_actions: HashSet<Name>,
}

impl Schema {
    /// `sections` are those that files declare. They have no code, and so no `enabled`.
    pub fn new(host: HostDeclarations, mut manifests: Vec<&Manifest>, sections: &[Manifest]) -> Self {
        let mut schema = Self { actions: host.actions, ..Self::default() };
        let switches = Switches::KEYS;
        schema.declare_for_host("", [switches(), (Global::KEYS)(), host.data_keys].concat());
        schema.declare_for_host("window", host.window);
        schema.declare_for_host("render", [switches(), host.render].concat());
        schema.declare_for_host("input", [switches(), host.input].concat());
        manifests.sort_by_key(|manifest| &*manifest.id);
        for manifest in manifests {
            schema.declare_section(manifest, (EachPlugin::KEYS)());
        }
        for section in sections {
            schema.declare_section(section, Vec::new());
        }
        for action in schema.actions.clone() {
            schema.declare("bindings", binding_of(action), Some(host.check_control));
        }
        schema
    }

    /// None of the host's own keys can change the simulation.
    fn declare_for_host(&mut self, section: &str, settings: Vec<Setting>) {
        for setting in settings {
            self.declare(section, Setting { presentation: true, ..setting }, None);
        }
    }

    fn declare_section(&mut self, manifest: &Manifest, first_keys: Vec<Setting>) {
        for mut setting in [first_keys, (Switches::KEYS)(), manifest.settings.to_vec()].concat() {
            setting.presentation |= manifest.presentation;
            self.declare(&manifest.id, setting, None);
        }
        self.subcommands.extend(manifest.subcommands.iter().cloned());
        for action in &manifest.actions {
            if !manifest.presentation {
                self.simulation_actions.insert(Name::new(&action.name));
            }
            if self.action(&action.name).is_none() {
                self.actions.push(action.clone());
            }
        }
    }

    fn declare(&mut self, section: &str, setting: Setting, check_item: Option<fn(&Node) -> Result>) {
        if !setting.scope.is_empty() {
            self.data_keys.declare(setting);
            return;
        }
        let path = if section.is_empty() { setting.key.to_string() } else { format!("{section}.{}", setting.key) };
        self.by_path.insert(Name::new(&path), self.keys.len());
        self.keys.push(Declared { section: section.into(), path, setting, check_item });
    }

    /// The number of an action.
    pub fn action(&self, name: &str) -> Option<usize> {
        self.actions.iter().position(|action| Name::new(&action.name) == Name::new(name))
    }

    /// Whether an action only changes what is shown, as no plugin of the simulation declares it.
    pub fn is_for_presentation(&self, action: usize) -> bool {
        !self.simulation_actions.contains(&Name::new(&self.actions[action].name))
    }

    /// The key at `section.key`. The error names the nearest.
    pub fn key(&self, path: &str) -> Result<&Declared> {
        if let Some(&index) = self.by_path.get(&Name::new(path)) {
            return Ok(&self.keys[index]);
        }
        let help = match self.nearest_key(path) {
            Some(nearest) => format!("did you mean {nearest}?"),
            None => "`sortie config show` lists them all.".into(),
        };
        Err(Error::new(format_args!("{path:?} is not a setting")).help(help))
    }

    /// The key that a path is a misspelling of, or else one of the same name in another section.
    pub(crate) fn nearest_key(&self, path: &str) -> Option<&str> {
        let paths = || self.keys.iter().map(|key| &*key.path);
        let last_name = |path: &str| Name::new(path.rsplit('.').next().unwrap_or_default());
        words::nearest(path, paths()).or_else(|| paths().find(|known| last_name(known) == last_name(path)))
    }
}

/// The key of `[bindings]` that lists an action's controls.
fn binding_of(action: Action) -> Setting {
    Setting {
        key: action.name,
        help: action.help,
        default: Value::List(action.keys.into_iter().map(Value::Text).collect()),
        form: Form::TEXT,
        list: true,
        presentation: true,
        ..Setting::default()
    }
}
