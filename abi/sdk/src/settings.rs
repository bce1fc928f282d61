//! Declares the keys that a plugin reads. Checks, `config show` and the manual all come from this.

use crate::read::{Read, allowed, check};
use sortie_abi::{
    call::{Error, Result},
    data::Node,
    root::{Kind, Setting},
};
use std::ops::RangeInclusive;

/// Lists the keys of one [`settings!`](crate::settings!) struct.
pub type Keys = fn() -> Vec<Setting>;

/// One key's declaration. Its methods are the words allowed inside `#[setting(…)]` and `#[switch(…)]`.
pub struct Key<T> {
    setting: Setting,
    default: Option<T>,
}

impl<T: Read> Key<T> {
    #[doc(hidden)]
    pub fn new(scope: &'static str, key: &'static str, help: &'static str) -> Self {
        let mut setting = Setting {
            scope: scope.into(),
            key: key.trim_start_matches("r#").into(),
            help: help.trim().into(),
            min: f64::MIN,
            max: f64::MAX,
            ..Setting::default()
        };
        T::describe(&mut setting);
        Self { setting, default: T::absent() }
    }

    /// The value when nothing sets it.
    pub fn default(self, value: T) -> Self {
        Self { default: Some(value), ..self }
    }

    /// The numbers allowed.
    pub fn range<N: Into<f64> + Copy>(mut self, range: RangeInclusive<N>) -> Self {
        self.setting.min = (*range.start()).into();
        self.setting.max = (*range.end()).into();
        self
    }

    /// It is a switch between a fault of the original and its repair.
    pub fn fix(mut self) -> Self {
        self.setting.kind = Kind::FIX;
        self
    }

    /// It is a switch between the original's behaviour and a better one.
    pub fn improvement(mut self) -> Self {
        self.setting.kind = Kind::IMPROVEMENT;
        self
    }

    /// A switch's original value.
    pub fn original(mut self, value: T) -> Self {
        self.setting.original = value.value();
        self
    }

    /// A switch's improved value, which is its default.
    pub fn improved(self, value: T) -> Self {
        self.default(value)
    }

    /// A command-line flag that sets it, without the dashes.
    pub fn flag(mut self, flag: &'static str) -> Self {
        self.setting.flag = flag.into();
        self
    }

    /// What `--help` calls that flag's value.
    pub fn placeholder(mut self, word: &'static str) -> Self {
        self.setting.placeholder = word.into();
        self
    }

    /// It cannot change the simulation, so a replay leaves it to the viewer.
    pub fn presentation(mut self) -> Self {
        self.setting.presentation = true;
        self
    }

    /// The value that gives the behaviour from before this key existed. A recording that lacks the key gets it.
    pub fn formerly(mut self, value: T) -> Self {
        self.setting.extras.set("formerly", value.value());
        self
    }

    /// Each seat has a value of its own, which [`Host::seat_settings`](crate::host::Host::seat_settings) reads.
    pub fn personal(mut self) -> Self {
        self.setting.extras.set("personal", true);
        self
    }

    /// No player would care to choose it, so the settings screen leaves it out.
    pub fn hidden(mut self) -> Self {
        self.setting.extras.set("hidden", true);
        self
    }

    /// Its text is the name of one of this kind of thing, such as `"sounds"`, and [`sortie check`](crate::check) says
    /// if there is none. Empty text names nothing, and passes.
    pub fn names(mut self, kind: &'static str) -> Self {
        self.setting.extras.set(crate::check::NAMES, kind);
        self
    }

    #[doc(hidden)]
    pub fn declare(self) -> Setting {
        Setting { default: self.default.map(|value| value.value()).unwrap_or_default(), ..self.setting }
    }

    #[doc(hidden)]
    pub fn read_from(self, table: &Node) -> Result<T> {
        let key = &*self.setting.key;
        match (table.get(key), self.default) {
            (Some(node), _) => {
                check(&self.setting, key, node)?;
                T::read(node)
            }
            (None, Some(default)) => Ok(default),
            (None, None) => {
                let help = format!("add `{key} = …` with {}. {}", allowed(&self.setting), self.setting.help);
                Err(Error::new(format_args!("{key} is missing here")).help(help).at(table.span))
            }
        }
    }
}

/// Declares a struct whose fields are keys. Each doc comment is its key's help.
///
/// With no scope they are the plugin's config. With `in "ship.flight"` they are the keys of the
/// `[flight]` table in ship files. A key with no default is required, unless it is an `Option` or
/// a `Vec`. List the struct in [`plugin!`](crate::plugin) as `settings: [Settings::KEYS]`.
///
/// ```
/// # sortie_sdk::choice! { pub enum Steam { Original = "original", Soft = "soft" } }
/// sortie_sdk::settings! {
///     pub struct Settings {
///         /// How brightly steam glows.
///         #[switch(improvement, original = Steam::Original, improved = Steam::Soft)]
///         steam: Steam,
///         /// How loud it hisses.
///         #[setting(default = 0.5, range = 0.0..=1.0, presentation)]
///         volume: f64,
///     }
/// }
/// ```
#[macro_export]
macro_rules! settings {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(in $scope:literal)? {$(
            $(#[doc = $doc:literal])+
            $(#[setting($($option:ident $(= $value:expr)?),*)])?
            $(#[switch($($word:ident $(= $side:expr)?),*)])?
            $field:ident: $type:ty
        ),* $(,)?}
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $vis struct $name { $($(#[doc = $doc])+ pub $field: $type,)* }

        const _: () = {
            use $crate::{abi, settings::Key};
            const SCOPE: &str = concat!($($scope)?);
            struct Declared { $($field: Key<$type>,)* }

            fn declared() -> Declared {
                Declared {$(
                    $field: Key::<$type>::new(SCOPE, stringify!($field), concat!($($doc),+))
                        $($(.$option($($value)?))*)?
                        $($(.$word($($side)?))*)?,
                )*}
            }

            impl $name {
                /// Its keys, for the plugin's manifest.
                pub const KEYS: $crate::settings::Keys = || {
                    let declared = declared();
                    vec![$(declared.$field.declare()),*]
                };
            }

            impl $crate::read::Read for $name {
                fn describe(setting: &mut abi::root::Setting) {
                    setting.form = abi::root::Form::TABLE;
                }

                fn read(node: &abi::data::Node) -> abi::call::Result<Self> {
                    let declared = declared();
                    Ok(Self { $($field: declared.$field.read_from(node)?,)* })
                }

                fn absent() -> Option<Self> {
                    Self::read(&abi::data::Node::default()).ok()
                }
            }
        };
    )*};
}
