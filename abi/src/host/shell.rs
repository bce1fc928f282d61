//! The game outside any one mission: its settings, the player's folder, and what is flown next.

use super::world::{Outcome, View};
use crate::{
    data::{Event, Fields, Text, Value},
    picture::painter::Frame,
    root::Setting,
};
use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};

crate::codes! {
    /// What sort of layer a value comes from.
    Origin {
        /// A default, a profile, or a file of the game's or of a mod's.
        GAME = 0,
        /// The player's own file.
        PLAYER = 1,
        /// A variable of the environment.
        ENVIRONMENT = 2,
        /// A flag.
        COMMAND_LINE = 3,
    }
}

crate::record! {
    /// One key of config, as it stands.
    pub struct Key {
        /// `section.key`.
        pub path: Text,
        /// Its declaration.
        pub setting: Setting,
        /// Its value.
        pub value: Value,
        /// The layer that the value comes from.
        pub source: Text,
        /// What sort of layer that is.
        pub origin: Origin,
        /// A profile gives it another value, which the player's own file overrides.
        pub hides_profile: bool,
        /// A change takes effect in this mission, and not from the next.
        pub applies_at_once: bool,
        /// For a binding, its action's place in the chain that keys go down.
        pub layer: u32,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// The host's, for menus and for whatever keeps saves. What it answers is no part of the simulation.
    Shell, ShellRef, shell_table = "shell" {
        /// Every key of config.
        fn keys() -> RVec<Key>;
        /// Saves a key in the player's file, or with no value takes it out.
        fn set(path: RStr<'_>, value: &Value) -> ();
        /// The names of the profiles.
        fn profiles() -> RVec<RString>;
        /// Each mod and plugin: its `kind`, `id`, `status`, `about` and `path`, and whether it is `shipped`.
        /// One that waits for the player's word has a `question`: "approve", or "crashed" with a `report`.
        fn extensions() -> RVec<Fields>;
        /// The kept flights, newest first: each one's `name`, `mission`, `ticks`, `outcome` and what it `carried`.
        fn flights() -> RVec<Fields>;
        /// The text of a file in the player's folder, if there is one.
        fn load(path: RStr<'_>) -> ROption<RString>;
        /// Writes such a file, whole or not at all.
        fn store(path: RStr<'_>, text: RStr<'_>) -> ();
        /// Gives such a file another name, which no file has.
        fn rename(path: RStr<'_>, to: RStr<'_>) -> ();
        /// The names of the files in a folder of the player's.
        fn list(folder: RStr<'_>) -> RVec<RString>;
        /// Leaves this mission after the frame: `docs/menus.md` lists the requests.
        fn go(request: &Event) -> ();
        /// Records whether the player lets the mod or plugin at this path run, from the next start.
        fn allow(path: RStr<'_>, allowed: bool) -> ();
    }
}

crate::plain! {
    /// What a front asks of the host, until the next frame.
    pub struct Wishes {
        /// 1 if the mission stands still.
        pub pauses: u32,
        /// 1 if the mouse is free, and the player's actions do not reach the mission.
        pub takes_input: u32,
        /// The mission runs this many times as fast, in silence. Zero is as 1.
        pub pace: u32,
        /// A mission that stands still runs this many ticks.
        pub steps: u32,
        /// The first three are for the methods below. Leave the rest zero.
        pub reserved: [u32; 4],
    }
}

impl Wishes {
    const TYPING: usize = 0;
    const OUTCOME: usize = 1;
    const DISPLAY: usize = 2;
    const NOT_IN_A_FIELD: u32 = 1;

    /// Says whether the player is in a text field. An on-screen keyboard, or an input method, is only open if so.
    pub fn with_typing(mut self, is_typing: bool) -> Self {
        self.reserved[Self::TYPING] = if is_typing { 0 } else { Self::NOT_IN_A_FIELD };
        self
    }

    /// Whether the front takes text. One that does not say takes it whenever it takes the input.
    pub fn is_typing(&self) -> bool {
        self.takes_input != 0 && self.reserved[Self::TYPING] != Self::NOT_IN_A_FIELD
    }

    /// Says whether the display is still drawn while the front takes the input, as it is not under a menu.
    pub fn with_display_kept(mut self, is_kept: bool) -> Self {
        self.reserved[Self::DISPLAY] = is_kept.into();
        self
    }

    /// Whether the display is still drawn while the front takes the input.
    pub fn is_display_kept(&self) -> bool {
        self.reserved[Self::DISPLAY] != 0
    }

    /// Says how a mission that is over has ended for this player, which the host's banner then shows.
    pub fn with_outcome(mut self, outcome: Outcome) -> Self {
        self.reserved[Self::OUTCOME] = outcome.0;
        self
    }

    /// How the mission has ended for this player. `RUNNING` leaves that to the mission's own outcome.
    pub fn outcome(&self) -> Outcome {
        Outcome(self.reserved[Self::OUTCOME])
    }
}

crate::interface! {
    /// What stands between the player and the mission: the menus. With none, the host pauses by itself.
    Front, FrontRef, front_table = "front" {
        /// The host calls the last by rank once a frame, after the painters, with what the player has done since: `docs/menus.md`.
        fn frame(view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Wishes;
        /// What it wants back, as the option `keepsake`, in the mission that hot reload makes.
        fn keepsake() -> Value = Value::None;
    }
}
