//! Options: what the host tells plugins about how the game was started and is being run.
//!
//! A plugin reads one with [`Host::get`](crate::host::Host::get). The fields of a
//! [request](crate::events::requests) become the next mission's options, so a plugin can have options of its own, which
//! [`options!`](crate::options!) declares.
//!
//! Only [`AUTOPILOT`], [`CARRIED`], [`PLUGINS`] and what mods have [declared](crate::declared) are the same when a
//! recording is played, so no other may change the simulation.

use crate::events::FieldValue;
use sortie_abi::data::{Fields, Value};
use std::marker::PhantomData;

/// An option's name, type and help, as a manifest holds them.
pub type OptionDeclaration = crate::events::FieldDeclaration;

/// An option whose value is a `T`. One that is not set reads as the type's default.
pub struct HostOption<T> {
    /// Its name.
    pub name: &'static str,
    help: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> Clone for HostOption<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for HostOption<T> {}

impl<T: FieldValue> HostOption<T> {
    #[doc(hidden)]
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, help, value: PhantomData }
    }

    /// Its value among some options, or among a request's fields.
    pub fn read(self, options: &Fields) -> T {
        T::from_value(options.get(self.name))
    }

    /// Sets it among some options, or among a request's fields.
    pub fn write(self, options: &mut Fields, value: T) {
        options.set(self.name, value.into_value());
    }

    /// Its declaration, for a plugin's manifest.
    pub fn declaration(self) -> OptionDeclaration {
        OptionDeclaration::of::<T>(self.name, self.help)
    }
}

/// Declares options. List each in [`plugin!`](crate::plugin), as `options: [PAGE.declaration()]`.
///
/// ```
/// sortie_sdk::options! {
///     /// The page that the logbook opens at.
///     pub const PAGE: Option<u32> = "logbook_page";
/// }
///
/// let mut options = sortie_sdk::prelude::Fields::default();
/// assert_eq!(PAGE.read(&options), None);
/// PAGE.write(&mut options, Some(3));
/// assert_eq!(PAGE.read(&options), Some(3));
/// ```
#[macro_export]
macro_rules! options {
    (
        $(#[doc = $list_doc:literal])+ $list_vis:vis fn $list:ident();
        $($(#[doc = $doc:literal])+ $vis:vis const $name:ident: $type:ty = $text:literal;)*
    ) => {
        $(#[doc = $list_doc])+
        $list_vis fn $list() -> Vec<$crate::options::OptionDeclaration> {
            vec![$($name.declaration()),*]
        }
        $crate::options! { $($(#[doc = $doc])+ $vis const $name: $type = $text;)* }
    };
    ($($(#[doc = $doc:literal])+ $vis:vis const $name:ident: $type:ty = $text:literal;)*) => {$(
        $(#[doc = $doc])+
        $vis const $name: $crate::options::HostOption<$type> =
            $crate::options::HostOption::new($text, concat!($($doc),+));
    )*};
}

options! {
    /// The declaration of each option that the host sets.
    pub fn shipped();

    /// Computer pilots fly the players' ships.
    pub const AUTOPILOT: bool = "autopilot";
    /// What the flight carries in from a campaign or a menu: a table, or nothing.
    pub const CARRIED: Value = "carried";
    /// The id of each plugin that is running. It is set once they have all started.
    pub const PLUGINS: Vec<String> = "plugins";
    /// How many seats are played. It is for a plugin that needs to know as it starts, before it has a `View`.
    pub const SEATS: usize = "seats";
    /// The declaration of each event that a plugin has added.
    pub const EVENTS: Vec<Value> = "events";
    /// Each setting that a file in `declarations/` declares. `sortie_sdk::declared` reads them.
    pub const DECLARED_SETTINGS: Vec<Fields> = "declared_settings";
    /// The name of each action that a file in `declarations/` declares.
    pub const DECLARED_ACTIONS: Vec<String> = "declared_actions";
    /// The mission is being checked, and will not be flown.
    pub const CHECKING: bool = "checking";
    /// The ships and groups whose state is traced. `@camera` and `@rounds` stand for those.
    pub const WATCH: Vec<String> = "watch";
    /// The file that sound is written to.
    pub const WAV: Option<String> = "wav";
    /// Sound is to be played on a device.
    pub const DEVICE: bool = "device";
    /// A gamepad is plugged in.
    pub const GAMEPAD: bool = "gamepad";
    /// While a menu is open, each axis of each controller. `sortie_sdk::axes` reads them.
    pub const AXES: Vec<Fields> = "axes";
    /// The game is running faster than it can be heard, to catch up or to skip ahead.
    pub const HURRIED: bool = "hurried";
    /// A menu has the keyboard and mouse.
    pub const MENU_IS_OPEN: bool = "menu_is_open";
    /// The player has no kept flight yet.
    pub const FIRST_FLIGHT: bool = "first_flight";
    /// This is the first mission since the game started.
    pub const FIRST_SCREEN: bool = "first_screen";
    /// The name that this flight is kept under.
    pub const FLIGHT: Option<String> = "flight";
    /// This is the mission behind the main menu.
    pub const HOME: bool = "home";
    /// The mission was started from the menus, and returns to them.
    pub const FROM_MENU: bool = "from_menu";
    /// The flight is shared with other machines, so nothing here can pause or hurry it.
    pub const NETWORKED: bool = "networked";
    /// A recording is being played.
    pub const WATCHING: bool = "watching";
    /// The flight was taken over from a recording. It may carry a pilot, but it counts for no campaign.
    pub const PRACTICE: bool = "practice";
    /// The mission is being tried for its author, who goes back to their editor from it.
    pub const TRIAL: bool = "trial";
    /// What is being watched is no recording, but the autopilot's flight of a trial.
    pub const PREVIEW: bool = "preview";
    /// The frames go into a video.
    pub const FILMING: bool = "filming";
    /// A kept flight has been simulated again, and handed to the player.
    pub const RESUMED: bool = "resumed";
    /// The resumed flight no longer plays as it did.
    pub const DEPARTED: bool = "departed";
    /// Why the last request failed.
    pub const PROBLEM: Option<String> = "problem";
    /// The game was started with `--dev`.
    pub const DEV: bool = "dev";
    /// What the `Front` asked to have back after hot reload, or after a seek.
    pub const KEEPSAKE: Value = "keepsake";
    /// After hot reload, what was reloaded.
    pub const RELOADED: Option<String> = "reloaded";
    /// Why hot reload failed.
    pub const RELOAD_PROBLEM: Option<String> = "reload_problem";
    /// After hot reload, the flight has diverged from the one that was flown.
    pub const PARTED: bool = "parted";
    /// With `--dev`, the share of the time that each plugin takes, by its id.
    pub const TIMES: Fields = "times";
}
