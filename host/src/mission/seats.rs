//! Who is playing: how many seats there are, which is shown here, and each one's personal settings.

use serde_json::{Map, Value as Json};
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Seats {
    /// From 1 to 8.
    pub count: usize,
    /// The seat that this machine shows, and that its keys fly. It never reaches the simulation.
    pub local: usize,
    /// The personal keys in which a seat differs from the config, by the seat's number and then the key's path.
    pub settings: BTreeMap<usize, Map<String, Json>>,
}

impl Default for Seats {
    fn default() -> Self {
        Self { count: 1, local: 0, settings: BTreeMap::new() }
    }
}

impl Seats {
    /// Refuses the number of a seat that is not played.
    pub fn check(&self, seat: usize) -> Result {
        if seat < self.count {
            return Ok(());
        }
        let played = match self.count {
            1 => "only seat 0".to_owned(),
            count => format!("seats 0 to {}", count - 1),
        };
        let error = Error::new(format_args!("there is no seat {seat}, as this game has {played}"));
        Err(error.help("seats are counted from 0, and --seats says how many there are."))
    }
}
