//! Launch styles, and the column `launch` that they share with the launch order.

use crate::{
    data::{Name, Object},
    host::world::World,
    space::Pose,
};
use abi_stable::std_types::RSlice;

/// The launch order's name.
pub const LAUNCH: Name = Name::new("launch");

crate::flags! {
    /// How far a launch has got.
    LaunchFlags {
        /// The ship is held on its node.
        RIDING = 1,
        /// The style has done its last step, and the order is about to end.
        FINISHED = 2,
        /// The style could not find the place that it needed, and left the ship where it was.
        UNPLACED = 4,
        /// The ship has been let go at some time.
        RELEASED = 8,
        /// The ship outlives a carrier that is lost before its launch starts.
        SURVIVES = 16,
        /// The style only stands in for the carrier's own, so the carrier's keys for it do not apply.
        STAND_IN = 32,
    }
}

crate::plain! {
    /// One ship's launch. A ship that is not launching has no `style`.
    pub struct LaunchState {
        /// The style's name.
        pub style: Name,
        /// The ship that it leaves.
        pub carrier: Object,
        /// The object that it rides, or none.
        pub node: Object,
        /// Its pose in that node's frame.
        pub mount: Pose,
        /// The part of the node that it rides, or -1 for the root.
        pub part: i32,
        /// Its gate.
        pub gate: i32,
        /// The pending step: 0 waits for the signal, 1 is the start delay, and the rest are the style's.
        pub step: u32,
        /// The tick that the pending step waits for.
        pub due: u32,
        /// How far it has got.
        pub flags: LaunchFlags,
        /// The style's own, zero at first.
        pub memory: [u32; 7],
    }
}

crate::interface! {
    /// A way of leaving a carrier, provided under the name that ship types give. `order_launch` calls it.
    Style, StyleRef, style_table = "launch_style" {
        /// Puts a ship where it waits, and names the node that it rides.
        fn place(world: &mut World, ship: Object) -> ();
        /// Runs on each tick, at steps 0 and 1 too, for the ships that launch this way.
        fn update(world: &mut World, ships: RSlice<'_, Object>) -> ();
    }
}
