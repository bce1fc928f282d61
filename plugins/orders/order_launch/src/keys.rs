//! What ship types and missions say about launches.

use sortie_sdk::prelude::*;

sortie_sdk::choice! {
    /// What starts a launch, once its tick has come or the script has said so.
    pub enum StartedBy {
        /// Nothing more.
        Script = "script",
        /// All of the players being ready.
        Ready = "ready",
        /// Its own player's key.
        Player = "player",
    }
}

sortie_sdk::settings! {
    pub struct LaunchTable in "ship.launch" {
        /// The style by which ships leave this one.
        style: Option<Located<String>>,
        /// Other styles for its later gates. The last that applies wins.
        gates: Vec<GateStyle>,
        /// The style by which this one leaves any carrier, as a torpedo or a pod has.
        own_style: Option<Located<String>>,
        /// The name of a file in radio/. Its bridge says one of those lines as the player's launch starts.
        #[setting(names = "radio")]
        radio: Option<String>,
        /// The styles of ships that are not lost with it while they wait.
        survivors: Vec<String>,
        /// Whether it becomes the player's home when their carrier is destroyed.
        #[setting(default = false)]
        second_home: bool,
    }

    pub struct GateStyle in "ship.launch.gates" {
        /// The first gate that has this style.
        from: i32,
        /// The style.
        style: Located<String>,
    }

    pub struct MissionKeys in "mission" {
        /// Whether the flight instructor clears the player's launch, in place of the carrier's bridge.
        #[setting(default = false)]
        training: bool,
    }

    pub struct Record in "mission.ship" {
        /// The launch that it waits for when the mission begins.
        launch: Option<Located<LaunchRecord>>,
    }

    pub struct LaunchRecord in "mission.ship.launch" {
        /// Its carrier, or a flight group or squad of carriers.
        from: Option<Located<String>>,
        /// In place of `from`, a type. Its carrier is the mission's first ship of that type.
        from_type: Option<Located<String>>,
        /// Its gate, from 0. Without one, or from a group, it takes the next launch point.
        gate: Option<i32>,
        /// The tick on which its launch starts. Without one it waits for a script.
        start: Option<u32>,
        /// What it then waits for: nothing with "script", every player with "ready", or its own with "player".
        by: Option<StartedBy>,
    }
}

impl LaunchTable {
    /// The `[launch]` table of a ship's type.
    pub fn of(game: &Game, view: &View, ship: Object) -> Result<Self> {
        game.type_table(view, ship, "launch")
    }
}
