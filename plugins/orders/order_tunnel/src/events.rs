//! What scripts and triggers can wait for.

use sortie_sdk::prelude::*;

sortie_sdk::events! {
    /// A gate's tunnel has grown to its full size.
    pub struct GateOpened = "gate_opened" in Simulation {
        /// The gate, which is a ship or a point.
        ship: Object,
    }

    /// A gate's tunnel has shrunk away.
    pub struct GateClosed = "gate_closed" in Simulation {
        /// The gate.
        ship: Object,
    }

    /// A gate has begun to collapse.
    pub struct GateCollapsing = "gate_collapsing" in Simulation {
        /// The gate.
        ship: Object,
    }

    /// A gate has burnt out, and its tunnel is gone.
    pub struct GateCollapsed = "gate_collapsed" in Simulation {
        /// The gate.
        ship: Object,
    }

    /// A gate has taken hold of a ship, and is drawing it in.
    pub struct GateEntered = "gate_entered" in Simulation {
        /// The ship.
        ship: Object,
        /// The gate.
        gate: Object,
    }

    /// A collapsing gate has cut a ship in two. The event `destroyed` is raised with it.
    pub struct Severed = "severed" in Simulation {
        /// The ship.
        ship: Object,
        /// The gate.
        gate: Object,
    }
}
