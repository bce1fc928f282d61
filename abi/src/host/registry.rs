//! The table that a plugin starts from.

use crate::{
    call::{Error, Link, Offer},
    data::{Fields, Node, Text, Value},
};
use abi_stable::{
    StableAbi,
    std_types::{ROption, RStr, RVec},
    type_layout::TypeLayout,
};

crate::codes! {
    /// What a column has a row for.
    Rows {
        /// Each object. A row is zeroed when its object is removed.
        OBJECTS = 0,
        /// Each player's seat.
        SEATS = 1,
    }
}

/// Work for [`Registry::parallel_for`].
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Job {
    /// The first argument of `run`, shared between threads.
    pub context: *const (),
    /// Does one piece, on any thread, and returns false if it panicked.
    pub run: extern "C" fn(context: *const (), index: u32) -> bool,
}

crate::record! {
    /// An action and what it is bound to now.
    pub struct Binding {
        /// The action's name.
        pub action: Text,
        /// What it does.
        pub help: Text,
        /// Its keys, buttons and axes, as the player writes them.
        pub keys: RVec<Text>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// The host's directory of implementations, columns and settings. Plugins call it at any time.
    Registry, RegistryRef, registry_table = "registry" {
        /// Files an implementation under a name, replacing any there. Only a starting plugin may.
        /// Lower ranks come first in `find_all`; ties go by plugin id.
        fn provide(interface: RStr<'_>, name: RStr<'_>, rank: i32, offer: Offer) -> ();
        /// The implementation in force under a name, once its table is found to agree with `layout`.
        fn find(interface: RStr<'_>, layout: &'static TypeLayout, name: RStr<'_>) -> ROption<Link>;
        /// The implementation in force under each name.
        fn find_all(interface: RStr<'_>, layout: &'static TypeLayout) -> RVec<Link>;
        /// The first row of the column with this name, which is made on first use. It never moves.
        fn column(name: RStr<'_>, layout: &'static TypeLayout, rows: Rows) -> *mut ();
        /// The calling plugin's config, as a table with each declared key.
        fn settings() -> Node;
        /// Something about how the game was started, such as `wav`, or `Value::None`.
        fn option(name: RStr<'_>) -> Value;
        /// The number of a declared action, for reading it from the world.
        fn action(name: RStr<'_>) -> u32;
        /// Every declared action, with its keys.
        fn bindings() -> RVec<Binding>;
        /// Tells the player of a problem that the game can carry on from. A repeat is dropped.
        fn warn(warning: &Error) -> ();
        /// Runs pieces `0..count` on the host's threads, and waits. They may not call any table.
        fn parallel_for(count: u32, job: Job) -> ();
        /// The address of an OpenGL function. It is null when nothing is being drawn.
        fn get_proc_address(name: RStr<'_>) -> *const ();
        /// As `settings`, with one seat's own values for the personal keys. None means that they are the same.
        fn seat_settings(seat: u32) -> ROption<Node> = ROption::RNone;
    }
}
