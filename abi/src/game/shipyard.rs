//! How ships are made. `missions` makes each one, then lets every plugin fit its own share.

use crate::{
    data::{Name, Node, Object},
    host::world::{View, World},
};
use abi_stable::{
    StableAbi,
    std_types::{RArc, ROption, RSlice, RStr, RString, RVec},
};

/// A ship that has just been made.
#[repr(C)]
#[derive(Clone, StableAbi)]
pub struct NewShip {
    /// The ship.
    pub object: Object,
    /// Its type's file.
    pub kind: RArc<Node>,
    /// Its entry in the mission.
    pub record: Node,
}

crate::interface! {
    /// The mission's ships and their types, provided as `shipyard`.
    Shipyard, ShipyardRef, shipyard_table = "shipyard" {
        /// The mission's file. It is empty until loading begins.
        fn mission() -> RArc<Node>;
        /// The path of that file.
        fn mission_path() -> RStr<'_>;
        /// The file of a ship type, with its `base` merged in.
        fn ship_type(name: RStr<'_>) -> RArc<Node>;
        /// The intact ships, and the points, that a name stands for, in order.
        fn members(view: &View, name: RStr<'_>) -> RVec<Object>;
        /// Whether the mission has a flight group or squad of this name.
        fn is_group(name: Name) -> bool;
        /// Destroys a ship, which blows apart after `throes` more ticks. `by` may be none.
        fn destroy(world: &mut World, ship: Object, by: Object, throes: u32) -> ();
        /// Makes and fits a ship from a table like a mission's `[[ship]]`.
        fn make(world: &mut World, record: &Node) -> Object;
        /// The first of [`members`](Self::members), or [`Object::NONE`], with no list made. An older table gives none.
        fn first_member(view: &View, name: RStr<'_>) -> ROption<Object> = ROption::RNone;
        /// Says how much work commands may do from now on, and gives what was left of the last allowance. A script's
        /// runner calls it before and after each command. Looking a name up counts by the ships that it stands for.
        fn allow_work(work: u64) -> ROption<u64> = ROption::RNone;
        /// Takes from that allowance the work that a command is about to do. It is an error once none is left.
        fn spend_work(work: u64) -> () = ();
        /// The title that the mission has given a ship or point, if it has given one.
        fn title(view: &View, ship: Object) -> ROption<RString> = ROption::RNone;
        /// What a scan finds in a ship, which may be empty. One that cannot be scanned has none.
        fn cargo(view: &View, ship: Object) -> ROption<RString> = ROption::RNone;
        /// The name of each ship and point that a name stands for, in order, whether or not it is in the world.
        fn names_under(name: RStr<'_>) -> RVec<RString> = RVec::new();
    }
}

/// The rank of a fitter that gives a ship its stats.
pub const FIT_STATS: i32 = 0;
/// The rank of a fitter that gives a ship its standing orders.
pub const FIT_ORDERS: i32 = 100;
/// The rank of a fitter whose order goes on top of those.
pub const FIT_LAUNCH: i32 = 200;

crate::interface! {
    /// Sets up one plugin's share of new ships.
    Fitter, FitterRef, fitter_table = "fitter" {
        /// `missions` calls each fitter by rank, for the ships that a mission starts with and for
        /// each batch that is made later. An error stops the mission from loading.
        fn fit(world: &mut World, ships: RSlice<'_, NewShip>) -> ();
    }
}
