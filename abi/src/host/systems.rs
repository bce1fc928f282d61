//! What the host calls on each tick. An error from any of these switches its plugin off.

use super::world::{View, World};
use crate::data::Event;
use abi_stable::std_types::{RSlice, RVec};

crate::codes! {
    /// A stage of the tick. They run in this order, and then events are delivered.
    Phase {
        /// The player's actions are read.
        INPUT = 100,
        /// Scripts and triggers.
        MISSION = 200,
        /// Each ship's top order.
        ORDERS = 300,
        /// Ships move.
        MOTION = 400,
        /// Things hit each other.
        COLLISIONS = 500,
        /// Hits are paid for.
        DAMAGE = 600,
        /// Whatever rides something else is put back on it.
        RIDERS = 700,
    }
}

crate::interface! {
    /// Simulation that runs on each tick.
    System, SystemRef, system_table = "system" {
        /// When it runs. Within a phase, systems run by rank.
        fn phase() -> Phase;
        /// Does one tick's work.
        fn run(world: &mut World) -> ();
    }
}

crate::interface! {
    /// Simulation that reacts to events.
    Listener, ListenerRef, listener_table = "listener" {
        /// Hears the simulation's events at the end of a tick that had some. Events that it
        /// raises are heard on the next tick.
        fn hear(world: &mut World, events: RSlice<'_, Event>) -> ();
    }
}

crate::interface! {
    /// Simulation state that is kept outside columns.
    HiddenState, HiddenStateRef, hidden_state_table = "hidden_state" {
        /// All of the state, for the state hash. The bytes are the same on every system, so they hold no addresses.
        /// Recordings hold their hash, so once they are released, further state goes under another name.
        fn bytes() -> RVec<u8>;
    }
}

crate::interface! {
    /// Presentation that follows the game tick by tick.
    Observer, ObserverRef, observer_table = "observer" {
        /// Called after each tick, with its events, less those whose `seat` is not the local one. What it announces
        /// only reaches the trace.
        fn observe(view: &View, events: RSlice<'_, Event>) -> ();
        /// Called once, after the last tick, or when its plugin is about to start again with new settings.
        /// An error makes the game exit with status 1.
        fn finish(view: &View) -> () = ();
    }
}
