//! The ways to leave a mission, for `Shell::go`. A request's fields become the next mission's options.

use sortie_abi::data::{Event, Fields, Text, Value};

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

    /// Tries a mission that need not be saved. It is not kept, and it reloads when a file that it has read is saved.
    pub struct Trial = "trial" in Request {
        /// The mission's path in the tree, such as `missions/patrol.toml`.
        path: Text,
        /// The text of each unsaved file, by its path in the tree.
        files: Fields,
        /// A folder of the player's, which is shown in the tree as `mission/`.
        folder: Option<Text>,
        /// Whether the autopilot flies it, and the player watches that as they would a recording.
        preview: bool,
        /// How many seats are played, if not one.
        seats: Option<usize>,
        /// The name of the request that is made in place of `home` when it is left, or if it cannot be loaded.
        back_to: Option<Text>,
        /// That request's fields.
        back_with: Fields,
    }

    /// Stays in the mission, and saves this frame in `screenshots/`.
    pub struct Screenshot = "screenshot" in Request {}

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

impl Trial {
    /// The same trial, with the request that is made when it is over.
    pub fn returning(self, request: impl Into<Event>) -> Self {
        let Event { name, fields } = request.into();
        Self { back_to: Some(name), back_with: fields, ..self }
    }
}
