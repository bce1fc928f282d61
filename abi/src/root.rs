//! What a library exports: its manifest, and the function that starts it for a mission.

// abi_stable's derive names the prefix types, and writes their accessors without comments.
#![allow(missing_docs, unsafe_code)]

use crate::{
    call::{Interface, Link, Reply},
    data::{Fields, Text, Value},
    host::{
        registry::RegistryRef,
        world::{WorldReaderRef, WorldWriterRef},
    },
};
use abi_stable::{
    StableAbi,
    library::RootModule,
    sabi_types::VersionStrings,
    std_types::{RStr, RVec},
    type_layout::TypeLayout,
};

/// The layouts of the registry that `start` is given, and of the two tables that the world's tokens lead to.
pub const HANDED: [&TypeLayout; 3] = [RegistryRef::LAYOUT, WorldReaderRef::LAYOUT, WorldWriterRef::LAYOUT];

/// Writes a line to the host's log. Any thread may call it. Levels run from 1 (error) to 5 (trace).
#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct Log(pub extern "C" fn(level: u32, source: RStr<'_>, text: RStr<'_>));

/// The one thing that a plugin library exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef, prefix_fields = RootPrefix)))]
#[sabi(missing_field(option))]
pub struct Root {
    /// The layouts of the tables that a plugin is handed and does not look up: [`HANDED`], as it was built.
    pub handed: [&'static TypeLayout; 3],
    /// Called once, when the library is loaded.
    pub open: extern "C" fn(log: Log) -> Reply<Manifest>,
    /// Called for each mission, after the plugins that this one needs. It registers what the
    /// plugin provides and does nothing slow, as `sortie plugins list` calls it too.
    #[sabi(last_prefix_field)]
    pub start: unsafe extern "C" fn(registry: Link) -> Reply<()>,
}

impl RootModule for RootRef {
    abi_stable::declare_root_module_statics! {RootRef}
    const BASE_NAME: &'static str = "sortie";
    const NAME: &'static str = "sortie";
    const VERSION_STRINGS: VersionStrings = abi_stable::package_version_strings!();
}

crate::codes! {
    /// What a setting is for.
    Kind {
        /// A plain choice of the player's.
        SETTING = 0,
        /// A switch between a fault of the original and its repair.
        FIX = 1,
        /// A switch between the original's behaviour and a better one.
        IMPROVEMENT = 2,
    }
}

crate::codes! {
    /// The shape of a setting's value.
    Form {
        /// `true` or `false`.
        BOOL = 0,
        /// A whole number.
        INT = 1,
        /// A finite number.
        NUMBER = 2,
        /// Any text, or one of the setting's choices if it has some.
        TEXT = 3,
        /// Three finite numbers.
        VECTOR = 4,
        /// A table, whose keys are declared in a scope of their own.
        TABLE = 5,
        /// Anything: its reader checks it.
        ANY = 6,
    }
}

crate::record! {
    /// One key that a plugin reads, from config or from a data file.
    pub struct Setting {
        /// Empty for config. Otherwise the kind of file, then the tables that lead to the key:
        /// `ship.flight`.
        pub scope: Text,
        /// The key.
        pub key: Text,
        /// A sentence for the player.
        pub help: Text,
        /// Whether it is a switch, and of which kind.
        pub kind: Kind,
        /// The shape of the value, or of each item if it is a list.
        pub form: Form,
        /// Whether the value is a list.
        pub list: bool,
        /// The least that a number may be.
        pub min: f64,
        /// The most that a number may be.
        pub max: f64,
        /// The words allowed. Empty allows any text.
        pub choices: RVec<Text>,
        /// The value when nothing sets it: a switch's improved one.
        pub default: Value,
        /// A switch's original value.
        pub original: Value,
        /// A command-line flag that sets it, without the dashes. May be empty.
        pub flag: Text,
        /// What `--help` calls that flag's value, such as `DIR`. May be empty.
        pub placeholder: Text,
        /// It cannot change the simulation, so replays leave it to the viewer.
        pub presentation: bool,
        /// Additions of later releases. The methods below read those that there are.
        pub extras: Fields,
    }

    /// Something that the player can ask for with a key, button or axis.
    pub struct Action {
        /// Its name in bindings, replays and input files.
        pub name: Text,
        /// What it does, for the list of controls.
        pub help: Text,
        /// What it is bound to when the bindings in use do not mention it.
        pub keys: RVec<Text>,
        /// Its place in the chain that keys go down: 0 for the cockpit, 1 for a menu and 2 for a console.
        /// One above 0 only hears keys while the event `input_layer` has it `open`, and then takes them.
        /// If that event names an action as its `text`, what is typed meanwhile arrives as the event `typed`.
        pub layer: u32,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// A word that a plugin adds to the command line.
    pub struct Verb {
        /// The word. One that follows another of the plugin's is written with its arguments: `word verb FILE`.
        pub name: Text,
        /// What it does, for `--help`.
        pub help: Text,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// What a plugin says about itself.
    pub struct Manifest {
        /// Lower-case letters, digits and `_`. It is also the plugin's section in config.
        pub id: Text,
        /// The plugin's own version.
        pub version: Text,
        /// One sentence.
        pub description: Text,
        /// The ids of the plugins that must start first.
        pub needs: RVec<Text>,
        /// It only shows the game, so it may provide nothing that changes or decides the simulation.
        pub presentation: bool,
        /// A mission cannot go on if it fails.
        pub essential: bool,
        /// The keys that it reads.
        pub settings: RVec<Setting>,
        /// The actions that it reads.
        pub actions: RVec<Action>,
        /// The subcommands that it provides.
        pub subcommands: RVec<Verb>,
        /// Additions of later releases: `seats`, and the `events` and `options` that it declares.
        pub extras: Fields,
    }
}

impl Setting {
    /// The value that a recording gets if it was made before the key existed. Without one, it gets the default.
    pub fn formerly(&self) -> Option<&Value> {
        match self.extras.get("formerly") {
            Value::None => None,
            value => Some(value),
        }
    }

    /// Whether each seat has a value of its own.
    pub fn is_personal(&self) -> bool {
        self.extras.get("personal").is_true()
    }

    /// Whether the settings screen leaves it out.
    pub fn is_hidden(&self) -> bool {
        self.extras.get("hidden").is_true()
    }
}

impl Manifest {
    /// Whether the plugin says that it serves every seat. One that does not may only see seat 0.
    pub fn knows_seats(&self) -> bool {
        self.extras.get("seats").is_true()
    }
}
