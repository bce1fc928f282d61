//! Movies, which fill the screen. They are no part of the simulation.

use abi_stable::std_types::{RSlice, RStr};

/// How many frames of a [`Soundtrack`] play in a second.
pub const SOUNDTRACK_RATE: u32 = 48_000;

crate::interface! {
    /// Shows the files in `movies/`, provided as `movies`.
    Movies, MoviesRef, movies_table = "movies" {
        /// Whether there is a movie with this name.
        fn has(name: RStr<'_>) -> bool;
        /// Queues one. Unless `sound` is empty, that one of `sounds/` is heard in place of the movie's own.
        /// The mission stands still, and the menus are not called, until all that are queued have ended.
        fn play(name: RStr<'_>, sound: RStr<'_>) -> ();
        /// Whether any is being shown or waits.
        fn is_playing() -> bool;
    }
}

crate::interface! {
    /// Sound that plays whether or not the mission stands still. It is provided as `sound`, if there is a device.
    Soundtrack, SoundtrackRef, soundtrack_table = "soundtrack" {
        /// Queues frames of a left and a right sample, and says how many of them there was room for.
        fn add(frames: RSlice<'_, [f32; 2]>) -> usize;
        /// Drops all that has been queued.
        fn clear() -> ();
    }
}
