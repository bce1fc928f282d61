//! Events of the mission as a whole: its seats, ships and objectives.

use sortie_abi::data::{Object, Text};

crate::events! {
    pub(super) const MISSION_EVENTS;

    /// A player has been given a ship.
    pub struct Seated = "seated" in Simulation {
        /// The player's seat, from 0.
        seat: usize,
        /// The ship that they now fly.
        ship: Object,
    }

    /// A player has come into a game that is under way. Every seat hears of it.
    pub struct PlayerJoined = "player_joined" in Simulation {
        /// The number of their seat.
        player: usize,
        /// Their name, which may be empty.
        name: Text,
        /// Whether the seat's player had dropped out, and this is their return.
        is_back: bool,
    }

    /// A player has dropped out of the game, and the autopilot has their ship. Every seat hears of it.
    pub struct PlayerLeft = "player_left" in Simulation {
        /// The number of their seat.
        player: usize,
        /// Their name, which may be empty.
        name: Text,
    }

    /// A player is out of the mission against their will. It is for the rules to say what follows.
    pub struct SeatLost = "seat_lost" in Simulation {
        /// The player's seat.
        seat: usize,
        /// The ship, or the pod, that they were last in.
        ship: Object,
        /// `killed`, `rescued`, `captured`, `recalled`, `unseated` or `abandoned`. A mod may add others.
        cause: Text,
    }

    /// A player has landed or jumped out of the mission. It is for the rules to say what follows.
    pub struct SeatLeft = "seat_left" in Simulation {
        /// The player's seat.
        seat: usize,
        /// Their ship.
        ship: Object,
        /// `landed` or `jumped`. A mod may add others.
        how: Text,
    }

    /// The objectives or a script say that the mission is over. It is for the rules to end it.
    pub struct MissionDecided = "mission_decided" in Simulation {
        /// `success` or `failure`, for the players.
        outcome: Text,
    }

    /// The rules have decided how the mission ends for one side.
    pub struct SideJudged = "side_judged" in Simulation {
        /// The side, as missions write it.
        side: Text,
        /// `success` or `failure`.
        outcome: Text,
    }

    /// A ship has come into the mission after its start.
    pub struct Created = "created" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has been destroyed, and has begun to explode.
    pub struct Destroyed = "destroyed" in Simulation {
        /// The ship.
        ship: Object,
        /// Whoever destroyed it, or none.
        by: Object,
    }

    /// A destroyed ship has blown apart, and is removed.
    pub struct Exploded = "exploded" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// An objective has changed its state.
    pub struct Objective = "objective" in Simulation {
        /// The objective's name.
        name: Text,
        /// The state that it is in now.
        state: Text,
        /// What the player is told to do.
        text: Text,
    }

    /// One of the mission's triggers has fired.
    pub struct Trigger = "trigger" in Simulation {
        /// The trigger's name.
        name: Text,
    }

    /// The mission has reached a point that a lost flight can be resumed from.
    pub struct Checkpoint = "checkpoint" in Simulation {}

    /// A player has typed something into an open layer of input, such as the console.
    pub struct Typed = "typed" in Simulation {
        /// The player's seat.
        seat: usize,
        /// The action that the layer named as its `text`.
        action: Text,
        /// What was typed.
        text: Text,
    }

    /// Something is wrong that the game can carry on from.
    pub struct Warning = "warning" in Presentation {
        /// The message.
        text: Text,
    }

    /// A plugin, or the part of it that draws, has been switched off.
    pub struct PluginFailed = "plugin_failed" in Presentation {
        /// The plugin's id.
        plugin: Text,
        /// The message.
        text: Text,
    }

    /// A script has written a line to the log.
    pub struct Log = "log" in Presentation {
        /// The line.
        text: Text,
    }
}
