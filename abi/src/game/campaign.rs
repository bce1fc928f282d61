//! Pilots, and how far each has come.

use crate::{
    data::{Fields, Node},
    host::world::View,
};
use abi_stable::std_types::{RSlice, RStr, RString, RVec};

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
        /// The index of their next mission in that file, or how many it has once they have finished. In a campaign with
        /// no branches, that is how many they have won.
        pub stage: u32,
        /// How many enemies they have destroyed.
        pub kills: u32,
        /// The ships whose loss has been carried over.
        pub lost: RVec<RString>,
        /// What the player should know of the save, or nothing.
        pub notice: RString,
        /// The save cannot be used, for that reason.
        pub is_refused: bool,
        /// Additions of later releases: `wins`, `total_score`, `rank`, `medals`, `unlocks`, `met`, `ending`, each
        /// wingman's kills as `tallies`, and the `stage` and `best` score of each mission that is `won`.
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

crate::interface! {
    /// A campaign's conditions and rewards, provided as `story`. Without it, a campaign is a plain list of missions.
    Story, StoryRef, story_table = "story" {
        /// What comes of the pilot's flight that has just ended. Call it before [`Campaigns::conclude`]. It has the
        /// `score` and the `best` before it, each wingman's kills as `tallies`, any new `rank`, `medals` and `unlocks`,
        /// and whether it is a defeat that `leads_on`. It is empty outside a campaign.
        fn debrief(view: &View) -> Fields;
        /// Saves a defeat that leads on.
        fn accept_defeat(debrief: &Fields) -> ();
        /// A piece of a file, without each entry of its lists whose `if` does not hold for a pilot. Given a `debrief`
        /// that is not empty, it goes by how things stand after that flight.
        fn filter(number: u32, debrief: &Fields, node: &Node) -> Node;
    }
}

crate::interface! {
    /// A campaign that several pilots fly together, provided as `party`. The story is their leader's. Each of them has a
    /// save of their own, on their own machine, which [`Story::debrief`] and [`Campaigns::conclude`] find by its badge.
    Party, PartyRef, party_table = "party" {
        /// A pilot's story so far, which can be sent to others. [`Story::filter`] takes it in place of a debrief.
        fn share(number: u32) -> Fields;
        /// The pilot whose story that is. Their number is 0.
        fn leader(story: &Fields) -> Career;
        /// Saves a new pilot who joins that story where it stands, with no kills or medals, and gives their number.
        fn enlist(name: RStr<'_>, story: &Fields) -> u32;
        /// What names a pilot in a flight that another machine starts. It is also the `badge` of their career's extras.
        fn badge(number: u32) -> RString;
        /// What a party carries into one of that story's missions. There is a badge for each seat, and it may be empty.
        fn carried(story: &Fields, stage: u32, badges: RSlice<'_, RString>) -> Fields;
    }
}
