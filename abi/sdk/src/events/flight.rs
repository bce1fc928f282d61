//! Events of ships coming and going: launches, routes, jumps, docking and landing.

use sortie_abi::data::{Object, Text};

crate::events! {
    pub(super) const FLIGHT_EVENTS;

    /// A ship has been put at a carrier's gate.
    pub struct LaunchPlaced = "launch_placed" in Simulation {
        /// The ship.
        ship: Object,
        /// The carrier.
        carrier: Object,
        /// The gate's number, from 0.
        gate: i32,
        /// The style of the launch.
        style: Text,
    }

    /// A ship's launch has been told to start.
    pub struct LaunchStarted = "launch_started" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A launch has come to one of its style's steps.
    pub struct LaunchStep = "launch_step" in Simulation {
        /// The ship.
        ship: Object,
        /// The style of the launch.
        style: Text,
        /// The step's number.
        step: u32,
    }

    /// A ship's launch is over, and its pilot has it.
    pub struct Launched = "launched" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A carrier has become a player's home.
    pub struct Home = "home" in Simulation {
        /// The player's ship.
        ship: Object,
        /// The carrier.
        carrier: Object,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A ship has reached a point of its route.
    pub struct Waypoint = "waypoint" in Simulation {
        /// The ship.
        ship: Object,
        /// The point, which is an object and not a position.
        at: Object,
    }

    /// A ship has got where its order sent it.
    pub struct Arrived = "arrived" in Simulation {
        /// The ship.
        ship: Object,
        /// What the order was aimed at.
        at: Option<Object>,
    }

    /// The players may now jump.
    pub struct JumpOffered = "jump_offered" in Simulation {
        /// Where they may jump to, or none.
        to: Object,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// A player has asked to jump.
    pub struct JumpRequested = "jump_requested" in Simulation {
        /// The player's ship.
        ship: Object,
    }

    /// A ship's jump drive has begun to charge.
    pub struct JumpCharging = "jump_charging" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has jumped away.
    pub struct JumpedOut = "jumped_out" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has come out of a jump.
    pub struct JumpedIn = "jumped_in" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has come out of a tunnel. After a warp, the event `jumped_in` is raised with it.
    pub struct Emerged = "emerged" in Simulation {
        /// The ship.
        ship: Object,
        /// The gate that it came out of. A warp has none.
        gate: Option<Object>,
    }

    /// A ship has jumped out of the mission for good.
    pub struct Left = "left" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has docked with another.
    pub struct Docked = "docked" in Simulation {
        /// The ship.
        ship: Object,
        /// The ship that it has docked with.
        with: Object,
    }

    /// A docked ship has been refuelled and rearmed.
    pub struct Supplied = "supplied" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has picked up a pod.
    pub struct Scooped = "scooped" in Simulation {
        /// The ship.
        ship: Object,
        /// The pod.
        pod: Object,
    }

    /// A player has asked to land.
    pub struct LandingRequested = "landing_requested" in Simulation {
        /// The player's ship.
        ship: Object,
        /// Their home.
        carrier: Object,
        /// Whether they may.
        cleared: bool,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A ship is on its last approach to a carrier.
    pub struct Landing = "landing" in Simulation {
        /// The ship.
        ship: Object,
    }

    /// A ship has landed.
    pub struct Landed = "landed" in Simulation {
        /// The ship.
        ship: Object,
        /// The carrier.
        carrier: Object,
    }
}
