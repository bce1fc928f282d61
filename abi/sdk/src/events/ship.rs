//! Events aboard a ship: its devices, its radio, its crew and its systems.

use sortie_abi::data::{Object, Text};

crate::events! {
    pub(super) const SHIP_EVENTS;

    /// A pilot has switched a device on or off.
    pub struct DeviceSwitched = "device" in Simulation {
        /// The ship.
        ship: Object,
        /// The device.
        name: Text,
        /// Whether it is on now.
        on: bool,
    }

    /// A line has come on the air. There is one of these for each seat that hears it.
    pub struct RadioLine = "radio" in Simulation {
        /// Who says it.
        speaker: Text,
        /// What they say.
        text: Text,
        /// Their ship, or none.
        ship: Object,
        /// The occasion that the line is for. It may be empty.
        on: Text,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// The line on the air has ended.
    pub struct RadioClosed = "radio_closed" in Simulation {
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// A ship has taken an order that a player gave by radio.
    pub struct Commanded = "commanded" in Simulation {
        /// The ship.
        ship: Object,
        /// `attack`, `help`, `form_up`, `engage` or `back_off`.
        word: Text,
    }

    /// A player has called for backup, and it is coming.
    pub struct Backup = "backup" in Simulation {
        /// The player's ship.
        ship: Object,
    }

    /// A player has given an order at the console.
    pub struct Ordered = "ordered" in Simulation {
        /// The order, with its spelling corrected.
        text: Text,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// One of the crew has answered at the console.
    pub struct Answered = "answered" in Simulation {
        /// The answer.
        text: Text,
        /// Who gave it. It may be empty.
        by: Text,
        /// Whether it is a refusal.
        refused: bool,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// Something aboard a ship is to be reported to its captain.
    pub struct Report = "report" in Simulation {
        /// The ship.
        ship: Object,
        /// The post that reports it.
        post: Text,
        /// What they say.
        text: Text,
    }

    /// One of a ship's crew has been put out of action, or is back.
    pub struct CrewChanged = "crew" in Simulation {
        /// The ship.
        ship: Object,
        /// Their name.
        name: Text,
        /// Whether they are out of action.
        down: bool,
    }

    /// One of a ship's systems has changed its state.
    pub struct SystemChanged = "system" in Simulation {
        /// The ship.
        ship: Object,
        /// The system.
        name: Text,
        /// `working`, `damaged` or `offline`.
        state: Text,
    }

    /// A base has done something for a ship.
    pub struct Served = "served" in Simulation {
        /// The ship.
        ship: Object,
        /// The base.
        by: Object,
        /// `repairs`, `medical`, `supplies` or `crew`.
        service: Text,
    }

    /// A ship has taken another in tow.
    pub struct Towing = "towing" in Simulation {
        /// The ship that tows.
        ship: Object,
        /// The ship that is towed.
        target: Object,
    }

    /// Cargo has been taken aboard.
    pub struct Stowed = "stowed" in Simulation {
        /// The cargo.
        ship: Object,
        /// The ship that took it.
        by: Object,
    }

    /// A ship has been scanned.
    pub struct Scanned = "scanned" in Simulation {
        /// The ship that was scanned.
        ship: Object,
        /// The ship that scanned it.
        by: Object,
    }

    /// A ship has set off for another sector.
    pub struct Warp = "warp" in Simulation {
        /// The ship.
        ship: Object,
        /// The sector.
        to: Text,
        /// Whether it is an emergency warp.
        emergency: bool,
    }

    /// A player's ship has arrived in a sector.
    pub struct Sector = "sector" in Simulation {
        /// The ship.
        ship: Object,
        /// The sector.
        name: Text,
    }
}
