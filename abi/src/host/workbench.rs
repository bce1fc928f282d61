//! What the host offers to an editor, or to any other tool that runs inside the game.

use crate::{
    call::Error,
    data::{Event, Fields, Text},
    root::Setting,
};
use abi_stable::std_types::{ROption, RStr, RString, RVec};

crate::record! {
    /// One key of a kind of data file.
    pub struct DataKey {
        /// The id of the plugin that reads it. It is empty for one of the host's, and for a table that is only implied.
        pub plugin: Text,
        /// Its declaration.
        pub setting: Setting,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// How far a job has got.
    pub struct Progress {
        /// The share of it that is done, from 0 to 1.
        pub share: f64,
        /// What it has found or made, from the result that was asked for on.
        pub results: RVec<Event>,
        /// Whether it is over, so that there will be no more results.
        pub is_done: bool,
        /// Why it has failed, if it has.
        pub problem: ROption<Error>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// The host's. What it answers is no part of the simulation. Each path is one in the player's folder.
    Workbench, WorkbenchRef, workbench_table = "workbench" {
        /// Every declared key of every kind of data file, by its scope.
        fn data_keys() -> RVec<DataKey>;
        /// The bytes of a file as they are on disk, if there is such a file.
        fn load_bytes(path: RStr<'_>) -> ROption<RVec<u8>>;
        /// A number that changes whenever a file does. It is 0 if there is no such file.
        fn stamp(path: RStr<'_>) -> u64;
        /// Removes a file, or a folder that is empty. One that is not there is no error.
        fn remove(path: RStr<'_>) -> ();
        /// Where a path is on disk, to show to the player.
        fn locate(path: RStr<'_>) -> RString;
        /// Opens a file or a folder in another program, and does not wait. With no `program`, the system chooses.
        fn open(path: RStr<'_>, program: RStr<'_>) -> ();
        /// Puts text on the clipboard.
        fn copy(text: RStr<'_>) -> ();
        /// The clipboard's text, which is empty if it has none.
        fn paste() -> RString;
        /// Shapes the pointer, for this mission: `arrow`, `hand`, `text`, `move`, `crosshair`, `resize_h` or `resize_v`.
        fn set_cursor(shape: RStr<'_>) -> ();
        /// Starts a job in a second process, and returns its number. It goes on from one mission to the next.
        fn start(job: &Event) -> u32;
        /// How far a job has got, with its results from the one at index `from` on. It never waits.
        fn progress(job: u32, from: u32) -> Progress;
        /// Stops a job if it is still running, and drops its results.
        fn forget(job: u32) -> ();
    }
}
