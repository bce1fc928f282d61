//! What lasts from one mission to the next. A plugin starts afresh with each, and its library is never unloaded.

use crate::{
    listing::Browser,
    party::Party,
    transport::{self, Route, Shared},
};
use sortie_sdk::abi::host::lobby::Joining;
use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::JoinHandle,
    time::Instant,
};

pub struct Machine {
    pub party: Option<Arc<Shared>>,
    /// The latest party's. It may outlast the party by a moment.
    pub thread: Option<JoinHandle<()>>,
    pub browser: Option<Browser>,
    /// The player's, as JSON.
    pub profile: String,
    /// How the last party was joined.
    pub joining: Option<Joining>,
}

static MACHINE: Mutex<Machine> =
    Mutex::new(Machine { party: None, thread: None, browser: None, profile: String::new(), joining: None });

pub fn machine() -> MutexGuard<'static, Machine> {
    MACHINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Looks at the party, or does to it what need not be sent at once. With no party, it gives the default.
pub fn with_party<T: Default>(work: impl FnOnce(&mut Party) -> T) -> T {
    machine().party.as_ref().map(|shared| work(&mut shared.lock())).unwrap_or_default()
}

/// Changes the party, if there is one, and has the change sent.
pub fn change_party(change: impl FnOnce(&mut Party)) {
    if let Some(shared) = &machine().party {
        shared.change(change);
    }
}

impl Machine {
    pub fn enter(&mut self, party: Party, route: Route) {
        self.leave();
        let (shared, thread) = transport::start(party, route, self.thread.take());
        self.party = Some(shared);
        self.thread = Some(thread);
    }

    /// Returns the party, whose thread is now closing it.
    pub fn leave(&mut self) -> Option<Arc<Shared>> {
        let shared = self.party.take()?;
        shared.change(|party| party.left_at = Some(Instant::now()));
        Some(shared)
    }
}
