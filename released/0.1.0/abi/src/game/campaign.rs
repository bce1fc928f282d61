//! Pilots, and how far each has come.

use crate::{
    data::{Fields, Node},
    host::world::View,
};
use abi_stable::std_types::{RStr, RString, RVec};

crate::record! {
    /// One saved pilot.
    pub struct Career {
        /// The number of their save, from 1.
        pub number: u32,
        /// Their name.
        pub name: RString,
        /// The name of their file in `campaigns/`.
        pub campaign: RString,
        /// The settings that they fly with, by `section.key`.
        pub settings: Fields,
        /// How many of its missions they have won.
        pub stage: u32,
        /// How many enemies they destroyed in those.
        pub kills: u32,
        /// The ships whose loss has been carried over.
        pub lost: RVec<RString>,
        /// What the player should know of the save, or nothing.
        pub notice: RString,
        /// The save cannot be used, for that reason.
        pub is_refused: bool,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// The saves, provided as `campaigns`.
    Campaigns, CampaignsRef, campaigns_table = "campaigns" {
        /// Every pilot, the last to fly first.
        fn careers() -> RVec<Career>;
        /// Saves a pilot's name, campaign and settings, and gives their number. A number of 0 is a new pilot.
        fn enlist(career: &Career) -> u32;
        /// A campaign's file.
        fn file(campaign: RStr<'_>) -> Node;
        /// What a pilot carries into one of their campaign's missions.
        fn carried(number: u32, stage: u32) -> Fields;
        /// Saves what came of the mission that has just ended, if it was a pilot's next.
        fn conclude(view: &View) -> ();
    }
}
