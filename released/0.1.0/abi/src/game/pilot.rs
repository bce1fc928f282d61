//! Ways of flying a fight. The order `fight` and the autopilot both ask these.

use super::{arms::Triggers, devices::Device, motion::Controls};
use crate::{data::Object, host::world::World};
use abi_stable::std_types::RSliceMut;

crate::plain! {
    /// One ship's fight, for one step. The caller fills in the first three, and the pilot the rest.
    pub struct Duel {
        /// The ship that is flown.
        pub ship: Object,
        /// What it is fighting: a valid target.
        pub target: Object,
        /// The pilot's skill: 0, 1 or 2.
        pub skill: u32,
        /// One more than the index of the part that the pilot is going for. Zero is the whole ship.
        pub part: u32,
        /// How the pilot steers. Its motion is ignored.
        pub controls: Controls,
        /// What the pilot pulls.
        pub triggers: Triggers,
        /// What the pilot wants switched on.
        pub devices: Device,
    }
}

crate::interface! {
    /// A way of fighting, provided under the name that missions give as `pilot`.
    Pilot, PilotRef, pilot_table = "pilot" {
        /// Decides, on a step, for each of these ships. It changes only its own memory of them.
        fn fly(world: &mut World, duels: RSliceMut<'_, Duel>) -> ();
    }
}
