//! Orders: what ships are doing. Each has a stack of them, and only the top one runs.

use crate::{
    data::{Name, Object},
    host::world::{View, World},
};
use abi_stable::std_types::{RSlice, RVec};

crate::flags! {
    /// What other plugins may need to know of an order, without knowing its name.
    OrderProperties {
        /// The ship answers its player's controls.
        PILOTED = 1,
        /// It is a set piece that a player may hurry through.
        SKIPPABLE = 2,
        /// The ship is on, or about to touch, the deck of the order's target.
        ON_DECK = 4,
        /// The ship is being taken into or out of the fight, as in a launch or a jump.
        IN_TRANSIT = 8,
        /// The ship is attacking, or looking for something to attack.
        FIGHTS = 16,
        /// The ship means to run into something, so it does not swerve.
        RAMS = 32,
    }
}

impl std::ops::BitOr for OrderProperties {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

crate::plain! {
    /// One entry of a stack. The column `task` holds a copy of each ship's top one.
    pub struct Task {
        /// The order's name, or none.
        pub order: Name,
        /// The object that it is aimed at.
        pub target: Object,
        /// The group that it is aimed at, or none.
        pub group: Name,
        /// Which piece of the target, such as a gate.
        pub index: i32,
        /// 1 if `index` was given.
        pub has_index: u32,
        /// The ship's number among those that were given the order together.
        pub number: u32,
        /// 1 once it has been signalled, as a launch is when it may start.
        pub signalled: u32,
    }

    /// The column `order_memory`: what the top order remembers of a ship. It is zero when the order begins.
    pub struct Memory {
        /// The tick on which the stage began.
        pub since: u32,
        /// Which stage the order is in.
        pub stage: u32,
        /// Four numbers that the order uses as it likes.
        pub numbers: [u32; 4],
        /// An object that the order wants to remember, such as the waypoint that it is making for.
        pub object: Object,
        /// A pose that the order wants to remember, such as where a manoeuvre began.
        pub pose: crate::space::Pose,
    }

    /// How an order behaves on the stack.
    pub struct Traits {
        /// Once begun, it yields only to a higher priority, or to anything if its own is 0.
        pub priority: u32,
        /// 1 if a player's ship accepts it.
        pub for_players: u32,
        /// 1 if a fighter breaks off from it to fight one that keeps hitting it.
        pub retaliates: u32,
        /// Its [`OrderProperties`]: see [`Traits::with_properties`].
        pub reserved: u32,
    }
}

impl Traits {
    /// The properties that the order declares.
    pub fn properties(self) -> OrderProperties {
        OrderProperties(self.reserved)
    }

    /// Declares these properties too.
    pub fn with_properties(self, properties: OrderProperties) -> Self {
        Self { reserved: self.reserved | properties.0, ..self }
    }
}

crate::interface! {
    /// One kind of order, provided under its name. `orders` calls it.
    Order, OrderRef, order_table = "order" {
        /// Runs on each tick, for the ships that have it on top, in slot order. A ship that an
        /// earlier one's update gave another order may still be listed.
        fn update(world: &mut World, ships: RSlice<'_, Object>) -> ();
        /// How it behaves on the stack.
        fn traits() -> Traits = Traits::default();
        /// It has come to the top of a ship's stack, and starts afresh.
        fn begin(world: &mut World, ship: Object) -> () = ();
        /// It is leaving the top of a ship's stack.
        fn end(world: &mut World, ship: Object) -> () = ();
    }
}

crate::interface! {
    /// Every ship's stack of orders, provided as `orders`.
    Orders, OrdersRef, orders_table = "orders" {
        /// Gives a ship an order, which begins at once. Returns false if the ship refuses.
        fn push(world: &mut World, ship: Object, task: &Task) -> bool;
        /// Ends the top order. The one beneath begins again.
        fn pop(world: &mut World, ship: Object) -> ();
        /// Ends the top order and drops the rest.
        fn clear(world: &mut World, ship: Object) -> ();
        /// Signals the topmost order of this name. Returns false if the ship has none.
        fn signal(world: &mut World, ship: Object, order: Name) -> bool;
        /// A ship's orders, bottom first.
        fn stack(view: &View, ship: Object) -> RVec<Task>;
    }
}
