//! One simulation on several machines: each gives its own player's actions, and is given everyone's for each tick.

use super::lobby::Problem;
use crate::data::{Event, Fields, Text};
use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};

crate::codes! {
    /// What an [`Input`] says.
    InputKind {
        /// The action has a new value.
        VALUE = 0,
        /// The text is typed under the action.
        TEXT = 1,
        /// The seat's player has gone. Only the machine that hosts says this, or either of the next two.
        AWAY = 2,
        /// The seat's player is back. The text is a JSON table: their profile's `ship`, with their `pilot_name`.
        PRESENT = 3,
        /// A new player has the seat. The text is such a table too.
        ARRIVAL = 4,
    }
}

crate::record! {
    /// One thing that a player does, or that happens to their seat.
    pub struct Input {
        /// What it says.
        pub kind: InputKind,
        /// The tick that sees it, or is expected to.
        pub tick: u32,
        /// Whose it is.
        pub seat: u32,
        /// The action's number in this flight. A player may only send one below [`FlightTerms::actions`].
        pub action: u32,
        /// From -1 to 1.
        pub value: f32,
        /// What is typed.
        pub text: Text,
    }

    /// What each machine must know to load a flight.
    pub struct FlightTerms {
        /// All that it starts from, in the host program's own form.
        pub description: RString,
        /// How many actions a player has.
        pub actions: u32,
        /// Its clock starts when this many ticks have run.
        pub first_tick: u32,
        /// It ends after this tick, if not before.
        pub last_tick: u32,
        /// Its clock runs this many times as fast as real time.
        pub pace: u32,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// A flight that this machine is to load.
    pub struct Departure {
        /// If this machine hosts, the request that was launched. It loads that, and calls [`Lockstep::begin`].
        pub request: ROption<Event>,
        /// If it hosts, each seat's personal settings, as [`Terms::personal`] gave them. An empty seat's are empty.
        pub personal: RVec<RString>,
        /// If it does not host, what the machine that does has loaded.
        pub terms: FlightTerms,
        /// The seat of the player at this machine.
        pub seat: ROption<u32>,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// The shared clock, as this machine sees it now.
    pub struct Clock {
        /// How many ticks should have run. It rises evenly, and may be more than are confirmed.
        pub due: f64,
        /// How many ticks' inputs are known.
        pub confirmed: u32,
        /// The tick that an action made now is sent for. It is seen on the first step from then on.
        pub arrival: f64,
        /// To the machine that hosts and back, in seconds.
        pub round_trip: f64,
        /// No more ticks will be confirmed.
        pub has_stopped: bool,
        /// The machine that hosts has finished the flight, and its last state has been compared with this one's.
        pub is_settled: bool,
        /// The bytes that this machine has sent since it took its seat, with their packets' headers.
        pub bytes_sent: u64,
        /// Those that it has received.
        pub bytes_received: u64,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// The hash of one part of the simulation's state.
    pub struct StatePart {
        /// A column, or a plugin's hidden state.
        pub name: Text,
        /// Its hash. Zero is as if it were absent.
        pub hash: u64,
    }

    /// A mod on its way from one machine to another.
    pub struct Parcel {
        /// Its id.
        pub id: Text,
        /// As [`Terms::pack`] made them.
        pub bytes: RVec<u8>,
    }
}

crate::interface! {
    /// The party, for the host program. No call but `flush` waits for the network.
    Lockstep, LockstepRef, lockstep_table = "lockstep" {
        /// Called each frame, in every mission. It gives each flight once.
        fn poll() -> ROption<Departure>;
        /// On the machine that hosts: the flight has loaded, so the others are to load it.
        /// `played` are the inputs of the ticks before its first, in order.
        fn begin(terms: &FlightTerms, played: RSlice<'_, Input>) -> ();
        /// The flight cannot be loaded here. The machine that hosts calls it off, and any other leaves the party.
        fn refuse(problem: &Problem) -> ();
        /// The flight has loaded and caught up, so this machine's player takes their seat.
        fn take_seat() -> ();
        /// Sends what this machine's player has done. Their `tick` and `seat` are ignored.
        fn send(inputs: RSlice<'_, Input>) -> ();
        /// The shared clock.
        fn clock() -> Clock;
        /// Everyone's inputs for a tick that is confirmed. Each tick is taken once, in order.
        fn take(tick: u32) -> RVec<Input>;
        /// Those of this machine's inputs that no tick has taken yet.
        fn unconfirmed() -> RVec<Input>;
        /// Compares the state after a tick with the other machines'. After the last, this one is done with the flight.
        fn check(tick: u32, parts: RSlice<'_, StatePart>, is_last: bool) -> ();
        /// On the machine that hosts: confirms no more ticks.
        fn stop() -> ();
        /// Before the program ends: leaves the party, and waits a moment for the others to hear of it.
        fn flush() -> ();
    }
}

crate::interface! {
    /// The host's, for whatever provides [`Lockstep`]: what two games must agree on to fly together.
    Terms, TermsRef, terms_table = "terms" {
        /// This game's version, plugins, mods and settings, in a form of its own.
        fn describe() -> RString;
        /// The player's personal settings, in a form of its own.
        fn personal() -> RString;
        /// How this game differs from the one described, if it does.
        fn compare(theirs: RStr<'_>) -> ROption<Problem>;
        /// The files of a mod that is loaded and has no library.
        fn pack(id: RStr<'_>) -> RVec<u8>;
        /// Has the missions that follow use the mods of the game described, until the party is left.
        fn adopt(theirs: RStr<'_>, fetched: RSlice<'_, Parcel>) -> ();
        /// Writes the report of a desync with a player, and gives its path.
        fn report(tick: u32, player: RStr<'_>, own: RSlice<'_, StatePart>, theirs: RSlice<'_, StatePart>) -> RString;
    }
}
