//! What a cannon tells scripts and triggers.

use sortie_sdk::{abi::data::Text, prelude::*};

sortie_sdk::events! {
    /// A siege cannon has locked on to a ship, and begun to charge.
    pub struct CannonLocked = "cannon_locked" in Simulation {
        /// The ship that has the cannon.
        ship: Object,
        /// What it is locked on to.
        target: Object,
        /// How long it is until it fires.
        ticks: u32,
    }

    /// A siege cannon has lost its lock, and its charge with it.
    pub struct LockBroken = "cannon_lock_broken" in Simulation {
        /// The ship that has the cannon.
        ship: Object,
        /// What it was locked on to.
        target: Object,
        /// `cover`, `cloak`, `far`, `near` or `angle`. It is `gone` if the target is, `silenced` if the cannon is
        /// destroyed or disabled, and `stopped` if its order has ended.
        cause: Text,
    }

    /// A siege cannon's shot is over.
    pub struct CannonFired = "cannon_fired" in Simulation {
        /// The ship that has the cannon.
        ship: Object,
        /// What it fired at.
        target: Object,
        /// What took the shot: the target, or whatever was in the way.
        struck: Object,
    }
}
