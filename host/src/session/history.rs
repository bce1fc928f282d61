//! What `--dev` remembers of a run, so that hot reload can fly it again.

use crate::input::TimedChange;

#[derive(Default)]
pub struct History {
    /// Each change that the run has seen.
    pub changes: Vec<TimedChange>,
    /// After each tick, a hash of what the player's actions depend on, such as where their ship is.
    pub flight_hashes: Vec<u64>,
    /// The same, of the run that this one replaces.
    pub former_flight_hashes: Vec<u64>,
}

impl History {
    /// Whether the player's actions no longer mean what they did in the former run, as of this tick.
    pub fn has_diverged(&self, tick: u32) -> bool {
        match (self.flight_hashes.get(tick as usize), self.former_flight_hashes.get(tick as usize)) {
            (Some(now), Some(then)) => now != then,
            _ => false,
        }
    }
}
