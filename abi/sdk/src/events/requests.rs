//! The ways to leave a mission, for `Shell::go`. A request's fields become the next mission's options.

use sortie_abi::data::{Text, Value};

crate::events! {
    pub(super) const REQUESTS;

    /// Flies a mission.
    pub struct Fly = "fly" in Request {
        /// Its name.
        mission: Text,
        /// The text of its file, if it is not in `missions/`.
        text: Option<Text>,
        /// What the flight carries in.
        carried: Value,
        /// Whether the flight is not to be kept.
        unrecorded: bool,
    }

    /// Flies a kept flight's mission afresh, with what it carried.
    pub struct Again = "again" in Request {
        /// The name that the flight is kept under.
        name: Text,
    }

    /// Plays a kept flight.
    pub struct Watch = "watch" in Request {
        /// The name that the flight is kept under.
        name: Text,
    }

    /// Simulates a kept flight again, and hands it to the player.
    pub struct Resume = "resume" in Request {
        /// The name that the flight is kept under.
        name: Text,
        /// The tick to stop at. Without it, the flight runs to its end.
        tick: Option<u32>,
    }

    /// Goes to the mission behind the main menu.
    pub struct Home = "home" in Request {}

    /// Starts the game again, which finds its mods afresh.
    pub struct Reload = "reload" in Request {}

    /// Stays in the mission, and types for the local seat. The next tick raises `typed`, and a recording holds the text.
    pub struct TypeText = "type_text" in Request {
        /// The action that it is typed under.
        action: Text,
        /// The text.
        text: Text,
    }

    /// Ends the game.
    pub struct Quit = "quit" in Request {}
}
