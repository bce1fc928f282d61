//! The radio's queue, which is simulation.

use crate::{
    data::Object,
    host::world::{View, World},
};
use abi_stable::std_types::{ROption, RStr, RString};

crate::codes! {
    /// How a line gets on the air.
    Urgency {
        /// It waits its turn, unless five are waiting.
        QUEUE = 0,
        /// It cuts off the line being said.
        NOW = 1,
        /// It is said only if nothing plays or waits.
        IF_FREE = 2,
    }
}

crate::interface! {
    /// The radio, provided as `radio`.
    Radio, RadioRef, radio_table = "radio" {
        /// Says one of the lines in `radio/LINES.toml`, picked by the shared generator. `LINES.WORD`
        /// picks among those that are `on` that occasion. `from` may be none. Returns false if the line was dropped.
        fn say(world: &mut World, lines: RStr<'_>, from: Object, urgency: Urgency) -> bool;
        /// Who is on the air, if anyone is. A speaker with no ship is none.
        fn speaker() -> ROption<Object>;
        /// What a ship is called on the air: its speaker's name, or else its own.
        fn title(view: &View, ship: Object) -> RString;
        /// Whether each seat has a channel of its own. If not, the two functions below are never called.
        fn has_channels() -> bool = false;
        /// As `say`, which every seat hears, but to one seat.
        fn say_to(world: &mut World, seat: u32, lines: RStr<'_>, from: Object, urgency: Urgency) -> bool = false;
        /// As `speaker`, on one seat's channel.
        fn speaker_for(seat: u32) -> ROption<Object> = ROption::RNone;
    }
}
