//! How ships move, and the column `controls` that says how they are asked to.

use crate::{
    data::{Name, Object},
    host::world::World,
};
use abi_stable::std_types::RSlice;

/// Ordinary flight by the ship's own [`Handling::model`], with the throttle held between 0 and 1.
pub const NORMAL: Name = Name::new("normal");
/// Straight thrust along the nose, at any throttle.
pub const PLAIN: Name = Name::new("plain");
/// As plain, but along the ship's +Y.
pub const DOWNWARD: Name = Name::new("downward");
/// No thrust and no steering: the ship keeps its velocity and its spin.
pub const COAST: Name = Name::new("coast");

/// The fuel that a second's burn takes.
pub const FUEL_A_SECOND: u32 = 100;

crate::codes! {
    /// Thrust that costs fuel, and takes the throttle's place in normal motion.
    Burn {
        /// None.
        NONE = 0,
        /// Twice full throttle.
        AFTERBURNER = 1,
        /// Full throttle backward.
        REVERSE = 2,
    }
}

crate::plain! {
    /// What a ship's pilot is asking of it. Steering runs from -1 to 1.
    pub struct Controls {
        /// The motion that moves it. With none, its order sets its next pose.
        pub motion: Name,
        /// The share of full thrust.
        pub throttle: f32,
        /// Positive lifts the nose.
        pub pitch: f32,
        /// Positive turns right.
        pub yaw: f32,
        /// Positive lowers the right wing.
        pub roll: f32,
        /// Positive slides right.
        pub strafe: f32,
        /// What it is burning fuel for. It is cleared before each update, so an order must keep asking.
        pub burn: Burn,
    }

    /// The column `handling`: how a ship answers its controls. Rates are radians a step, about
    /// X (pitch), Y (yaw) and Z (roll).
    pub struct Handling {
        /// The motion that stands for [`NORMAL`] in this ship.
        pub model: Name,
        /// Units a step at full throttle.
        pub max_speed: f64,
        /// The share of its speed that it keeps from step to step.
        pub inertia: f64,
        /// Its fastest turns.
        pub max_rates: [f64; 3],
        /// The share of each turn that it keeps from step to step.
        pub rate_inertia: [f64; 3],
        /// How it is turning now.
        pub rates: [f64; 3],
        /// The fuel that it has left. A second's burn takes [`FUEL_A_SECOND`].
        pub fuel: u32,
        /// The fuel that it holds.
        pub tank: u32,
        /// 1 if it is fitted for reverse thrust.
        pub reverses: u32,
        /// 1 if its velocity does not follow its nose, which pilots must allow for.
        pub drifts: u32,
        /// The least throttle that computer pilots fly it at. Above 0 they also keep it upright, as in air.
        pub least_throttle: f32,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }
}

crate::interface! {
    /// A way of moving, provided under the name that [`Controls::motion`] holds.
    Motion, MotionRef, motion_table = "motion" {
        /// `flight` calls it on each step. It sets each ship's velocity and next pose.
        fn step(world: &mut World, ships: RSlice<'_, Object>) -> ();
        /// Whether a ship's velocity goes its own way, and does not follow the nose.
        fn drifts() -> bool = false;
        /// The least throttle at which a ship can safely be flown.
        fn least_throttle() -> f32 = 0.0;
    }
}
