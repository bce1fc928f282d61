//! Games of several players, in lockstep over iroh.
//!
//! `protocol` is what is sent. `server` and `client` are all that is decided, with no input or output, and `transport`
//! carries their packets. `lobby` and `lockstep` are the two interfaces.
//!
//! Invariants:
//! - It starts no thread and opens no socket until a player hosts, joins or looks for games.
//! - It knows no gameplay. A flight's description, a profile and the plan are text that it passes on.

mod client;
mod identity;
mod listing;
mod lobby;
mod lockstep;
mod machine;
mod party;
mod protocol;
mod server;
#[cfg(test)]
mod tests;
mod transport;

use sortie_sdk::{
    abi::host::{
        lobby::LobbyRef,
        lockstep::{LockstepRef, TermsRef},
    },
    host::HOST,
    prelude::*,
};

sortie_sdk::plugin! {
    id: "network",
    description: "Carries the players' actions between machines.",
    presentation: true,
    start: start,
}

/// Both interfaces, for one mission. The party itself is the [machine](machine::Machine)'s.
#[derive(Clone, Copy)]
struct Network {
    host: Host,
}

impl Network {
    fn terms(&self) -> Result<TermsRef> {
        self.host.need(HOST)
    }
}

fn start(host: &Host) -> Result {
    let network = Network { host: *host };
    host.provide("network", LobbyRef::of(network))?;
    host.provide("network", LockstepRef::of(network))
}
