//! The keys of a mission's `[[field]]` and `[fog]`, and of the files in `fields/`.

use sortie_sdk::prelude::*;

/// The most pieces that a mission's fields may have between them.
pub const MOST_PIECES: u32 = 5000;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Fields of asteroids, ice or wrecks.
        field: Vec<Located<Field>>,
    }

    pub struct Field in "mission.field" {
        /// What it is made of: the name of a file in fields/, such as asteroids, ice or wrecks.
        #[setting(names = "fields")]
        kind: Located<String>,
        /// Its middle.
        #[setting(default = Vector::zeros(), range = -1e9..=1e9)]
        position: Vector,
        /// How far it reaches from its middle along X, Y and Z. Its shape is an ellipsoid.
        #[setting(default = Vector::new(100_000.0, 30_000.0, 100_000.0), range = 0.0..=1e7)]
        size: Vector,
        /// How many pieces it has.
        #[setting(default = 150, range = 0..=MOST_PIECES)]
        count: u32,
        /// Another number gives another layout. The mission's own seed never changes it.
        #[setting(default = 1)]
        seed: u32,
        /// The least room between two pieces.
        #[setting(default = 4000.0, range = 0.0..=1e6)]
        gap: f64,
        /// The room that is left round each of the mission's ships and points, and along the lane.
        #[setting(default = 8000.0, range = 0.0..=1e6)]
        clearance: f64,
        /// The corners of a way through it that is left clear, as for a convoy.
        #[setting(range = -1e9..=1e9)]
        lane: Vec<Vector>,
    }

    pub struct Fog in "mission.fog" {
        /// How far the radar and targeting reach in the fog.
        #[setting(default = 60_000.0, range = 1000.0..=1e6)]
        radar: f64,
    }

    pub struct FieldFile in "field" {
        /// The sorts of piece that it is made of.
        piece: Vec<Piece>,
    }

    pub struct Piece in "field.piece" {
        /// A ship type, whose class is scenery as a rule.
        #[setting(names = "ships")]
        r#type: Located<String>,
        /// How common it is, beside the others.
        #[setting(default = 1.0, range = 0.001..=1e6)]
        weight: f64,
    }
}
