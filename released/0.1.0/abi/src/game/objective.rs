//! What the player has been told to do.

use crate::data::{Fields, Text};
use abi_stable::std_types::RVec;

crate::codes! {
    /// How an objective stands.
    Progress {
        /// The player has not been told of it.
        HIDDEN = 0,
        /// It is still to do.
        OPEN = 1,
        /// It is done.
        DONE = 2,
        /// It can no longer be done.
        FAILED = 3,
    }
}

crate::record! {
    /// One objective.
    pub struct Objective {
        /// What scripts call it.
        pub name: Text,
        /// What the player is told.
        pub text: Text,
        /// How it stands.
        pub progress: Progress,
        /// The tick since which it has.
        pub since: u32,
        /// The mission can be won without it.
        pub bonus: bool,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// The mission's objectives, provided as `objectives`.
    Objectives, ObjectivesRef, objectives_table = "objectives" {
        /// Each of them, in the mission's order.
        fn list() -> RVec<Objective>;
    }
}
