//! What a party asks of the next mission.

use sortie_sdk::abi::host::{lobby::Room, lockstep::Departure};
use std::{cell::RefCell, path::PathBuf};

/// A flight that this machine is to load, and the party as it was then.
pub struct Summons {
    pub departure: Departure,
    pub room: Room,
}

#[derive(Default)]
pub struct PartyNews {
    pub summons: RefCell<Option<Summons>>,
    /// The only mods that are to load from now on, in order, as the player has agreed to the host's.
    pub mods: RefCell<Option<Vec<PathBuf>>>,
}
