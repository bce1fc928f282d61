//! Prediction: in a networked game the picture is drawn ahead of the simulation, which only knows confirmed ticks.

use crate::{
    data::{Event, Fields, Object},
    game::munition::Round,
    host::world::{ActionState, Body, View},
};
use abi_stable::std_types::RVec;

crate::record! {
    /// Where a ship is expected to go, if its pilot keeps the controls where they are.
    pub struct Neighbour {
        /// The ship.
        pub ship: Object,
        /// As [`Forecast::path`].
        pub path: RVec<Body>,
    }

    /// What is expected of the ticks that the local player has acted for, and that are not yet confirmed.
    pub struct Forecast {
        /// How many such ticks follow the last one that has run. The host gives it.
        pub ticks: u32,
        /// The state of all of the local seat's actions on each of them in turn. The host gives them.
        pub actions: RVec<ActionState>,
        /// The local ship's body on the last tick that has run, and then on each of those.
        /// It stays empty while the player is not flying the ship.
        pub path: RVec<Body>,
        /// The ships near it that have paths too, in slot order.
        pub neighbours: RVec<Neighbour>,
        /// The rounds that its guns will fire, each `born` on the tick that is expected.
        pub rounds: RVec<Round>,
        /// How many ticks ahead the picture is drawn, from 0 to `ticks`.
        pub lead: f64,
        /// Each slot's body as it is to be drawn. While it is empty, the confirmed ones are.
        pub bodies: RVec<Body>,
        /// Whether it is for the observers of a tick, and not for a frame. The host gives it.
        pub is_for_observers: bool,
        /// The events that those observers are to hear. It starts as the tick's own.
        pub events: RVec<Event>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

/// The rank of a predictor that gives the `path` and `neighbours`.
pub const PATH: i32 = 0;
/// The rank of a predictor that gives the `rounds`.
pub const ROUNDS: i32 = 100;
/// The rank of a predictor that gives the `lead`, `bodies` and `events`.
pub const PICTURE: i32 = 1000;

crate::interface! {
    /// Presentation that fills in its share of a forecast.
    Predictor, PredictorRef, predictor_table = "predictor" {
        /// The host calls each by rank, with the confirmed world, before the observers of a tick and before a frame.
        fn predict(view: &View, forecast: &mut Forecast) -> ();
    }
}
