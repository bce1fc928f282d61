//! The rules for how well a ship runs: what its power is worth, how fast it goes, and what fuel it uses.

use crate::{data::Object, host::world::View};
use abi_stable::std_types::{RSlice, RSliceMut};

crate::interface! {
    /// The rules in force are those provided as `performance`. Each function is given some ships and a list of the same
    /// length, in which it writes each ship's figure. Simulation and presentation both call it, at any time, so the
    /// answers must depend on the world alone.
    Performance, PerformanceRef, performance_table = "performance" {
        /// What one of [`ENGINES`](super::devices::ENGINES), `GUNS` and `SHIELDS` is multiplied by, as the ship's power
        /// is shared out and as fit as that system is. It is 1 as usual.
        fn power(view: &View, ships: RSlice<'_, Object>, system: u32, factors: RSliceMut<'_, f64>) -> ();
        /// The speed at full throttle, in units a step, as the ship's power, engines and armour stand.
        fn cruise(view: &View, ships: RSlice<'_, Object>, speeds: RSliceMut<'_, f64>) -> ();
        /// The speed that the ship's thrust is a share of, in units a step. It differs from cruise during a burn.
        fn full_speed(view: &View, ships: RSlice<'_, Object>, speeds: RSliceMut<'_, f64>) -> ();
        /// The fuel that one step of the ship's burn takes. It is only asked of ships that are burning.
        fn fuel_a_step(view: &View, ships: RSlice<'_, Object>, amounts: RSliceMut<'_, u32>) -> ();
    }
}
