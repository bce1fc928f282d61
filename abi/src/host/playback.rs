//! The playing of a recording, as a front controls it.

use super::world::View;
use crate::data::{Event, Fields, Value};
use abi_stable::std_types::{ROption, RSlice};

crate::interface! {
    /// The host's. It only has an effect while the option `watching` is set. A front pauses with its `Wishes`.
    Playback, PlaybackRef, playback_table = "playback" {
        /// The recording's last tick. A preview has none, as it is flown while it is watched.
        fn last_tick() -> ROption<u32>;
        /// Plays this many times as fast as real time, which may be below 1. It is silent at any other speed than 1.
        fn set_speed(speed: f64) -> ();
        /// Has the recording wait at its end, where it would otherwise be left.
        fn hold_at_end() -> ();
        /// Goes to a tick, as seen from a seat. To go back, or to another seat, the mission and its plugins start
        /// afresh, with the option `keepsake`. Frames are drawn all the while.
        fn seek(tick: u32, seat: u32, keepsake: &Value) -> ();
        /// The tick that it is on its way to, if it is seeking.
        fn destination() -> ROption<u32>;
        /// After this frame, hands the seat that is shown to the player. The flight goes on as a new recording.
        fn take_controls() -> ();
    }
}

crate::interface! {
    /// Sums up a whole flight for the job `survey`, which names it. It runs with no window, and cannot change the world.
    Surveyor, SurveyorRef, surveyor_table = "surveyor" {
        /// Called after each tick, with the events of every seat.
        fn watch(view: &View, events: RSlice<'_, Event>) -> ();
        /// What it has found, once the flight is over. It may hold no objects or vectors.
        fn findings(view: &View) -> Fields;
    }
}
