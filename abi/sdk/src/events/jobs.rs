//! The jobs that `Workbench::start` does in a second process, and their results.

use sortie_abi::data::{Fields, Text, Value};

crate::events! {
    pub(super) const JOBS;

    /// Checks a file as `sortie check` does. Its results are each `problem`.
    pub struct Check = "check" in Job {
        /// The file's path in the tree, such as `missions/patrol.toml`.
        path: Text,
        /// The text of each unsaved file, by its path in the tree.
        files: Fields,
        /// A folder of the player's, which is shown in the tree as `mission/`.
        folder: Option<Text>,
    }

    /// Checks a mod and makes its zip, as `sortie mod pack` does. Its results are each `problem`, and then `packed`.
    pub struct Pack = "pack" in Job {
        /// The text of each file, by its path in the mod. One is `mod.toml`.
        files: Fields,
        /// The path in the player's folder of each further file, by its path in the mod.
        copies: Fields,
        /// The zip's path in the player's folder.
        out: Text,
    }

    /// Simulates all of the flight that is being watched. Its results are `surveyed`, once for each flight.
    pub struct Survey = "survey" in Job {
        /// The name of the `Surveyor` that watches.
        surveyor: Text,
        /// With any, the flight is flown once with each of these seeds, in place of its own.
        seeds: Vec<u32>,
    }

    /// Films a stretch of the flight that is being watched, into `videos/`. Its result is `filmed`.
    pub struct Film = "film" in Job {
        /// The first tick.
        from: u32,
        /// The last tick.
        to: u32,
        /// The seat that is shown and heard.
        seat: usize,
        /// How many times as fast as real time it runs. It has sound only at 1.
        speed: f64,
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
        /// The option `keepsake` of the mission that is filmed, from which a front can set the view.
        keepsake: Value,
    }

    /// Something is wrong with a file.
    pub struct Problem = "problem" in Job {
        /// Whether it fails the check. If not, it is a warning.
        is_error: bool,
        /// The cause.
        message: Text,
        /// What to do about it. It may be empty.
        help: Text,
        /// The file's path as the job was given it, or else on disk. It is empty if no file is at fault.
        file: Text,
        /// The line, from 1. It is 0 if no file is at fault.
        line: u32,
        /// The letter of that line, from 1.
        column: u32,
        /// How many bytes of the text come before it, with each line's end as one.
        offset: u32,
        /// In a TOML file, the keys and the indices that lead to it, such as `["ship", 3, "type"]`.
        keys: Vec<Value>,
    }

    /// A mod's zip has been written.
    pub struct Packed = "packed" in Job {
        /// Where it is on disk.
        path: Text,
    }

    /// A flight has been simulated to its end.
    pub struct Surveyed = "surveyed" in Job {
        /// Its seed.
        seed: u32,
        /// Its last tick.
        ticks: u32,
        /// `success`, `failure`, or `running` if it was cut short.
        outcome: Text,
        /// What the surveyor has found.
        findings: Fields,
    }

    /// A video has been written.
    pub struct Filmed = "filmed" in Job {
        /// Its path in the player's folder.
        path: Text,
    }
}
