//! The arguments of `serve` and `join`.

use super::{
    flight::seat_count,
    values::{size, tick},
};
use clap::{Args, value_parser};
use sortie_sdk::abi::host::lobby::{Reach, ReachKind};
use std::path::PathBuf;

/// Whom the game may contact. With none of these flags, it is only the other players.
#[derive(Args, Default)]
pub struct ReachArguments {
    /// The address and port to use, such as 0.0.0.0:7400. Without one, it takes any that is free
    #[arg(long, value_name = "ADDRESS")]
    pub listen: Option<String>,
    /// Goes through the relays of iroh's makers, or the one that the invite names, so that no port need be forwarded
    #[arg(long)]
    pub internet: bool,
    /// As --internet, through this relay
    #[arg(long, value_name = "URL")]
    pub relay: Option<String>,
}

impl ReachArguments {
    /// Lays these flags over what a file has said.
    pub fn over(&self, mut reach: Reach) -> Reach {
        if let Some(address) = &self.listen {
            reach.address = address.clone().into();
        }
        if let Some(relay) = &self.relay {
            reach.relay = relay.clone().into();
        }
        if self.internet || self.relay.is_some() {
            reach.kind = ReachKind::INTERNET;
        }
        reach
    }
}

#[derive(Args, Default)]
pub struct ServeArguments {
    /// A name in missions/, or a path. It is flown once
    #[arg(required_unless_present = "config")]
    pub mission: Option<PathBuf>,
    /// A TOML file of the server's settings, with missions that are flown in turn for ever
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub reach: ReachArguments,
    /// Announces the game on the local network
    #[arg(long, conflicts_with_all = ["internet", "relay"])]
    pub local_network: bool,
    /// Starts when this many players have joined, from 1 to 8
    #[arg(long, value_name = "N", value_parser = seat_count())]
    pub seats: Option<usize>,
    /// Keeps this many more seats, for players who join late
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=7))]
    pub spare: Option<u32>,
    /// Seeds the game's random numbers. It is 1 unless given, but random in a rotation
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Stops after this tick, if the mission has not ended
    #[arg(long, value_name = "N", value_parser = tick())]
    pub ticks: Option<u32>,
    /// Starts the clock at this tick, which everyone catches up with
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = tick())]
    pub from_tick: u32,
    /// Runs the clock this many times as fast, for matches between computer pilots
    #[arg(long, value_name = "X", default_value_t = 1, value_parser = value_parser!(u32).range(1..=32))]
    pub pace: u32,
    /// A TOML file of what each flight carries in
    #[arg(long, value_name = "FILE")]
    pub carry: Option<PathBuf>,
    /// Writes a recording, for `sortie replay`
    #[arg(long, value_name = "FILE", requires = "mission")]
    pub record: Option<PathBuf>,
    /// Writes each event as a line of JSON
    #[arg(long, value_name = "FILE", requires = "mission")]
    pub trace: Option<PathBuf>,
    /// Adds a ship's state on each tick to the trace
    #[arg(long, value_name = "SHIP", requires = "trace")]
    pub watch: Vec<String>,
}

#[derive(Args)]
pub struct JoinArguments {
    /// What the host has sent you
    #[arg(required_unless_present = "find")]
    pub invite: Option<String>,
    /// Asks the local network for its games, prints each as a line of JSON, and joins none
    #[arg(long, conflicts_with = "invite")]
    pub find: bool,
    /// The code that the host of a game on the local network sees
    #[arg(long)]
    pub code: Option<String>,
    #[command(flatten)]
    pub reach: ReachArguments,
    /// Takes the host's settings and mods for this game, and fetches any that are missing and have no library
    #[arg(long)]
    pub agree: bool,
    /// What the others call you
    #[arg(long)]
    pub name: Option<String>,
    /// The type of ship to ask for
    #[arg(long, value_name = "TYPE")]
    pub ship: Option<String>,
    /// The team to ask for
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=8))]
    pub team: Option<u32>,
    /// Flies one flight with no window or sound device
    #[arg(long)]
    pub headless: bool,
    /// Has the computer fly your ship
    #[arg(long)]
    pub autopilot: bool,
    /// Reads your actions from lines of TICK ACTION [VALUE]
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Writes a recording, for `sortie replay`
    #[arg(long, value_name = "FILE", requires = "headless")]
    pub record: Option<PathBuf>,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "headless")]
    pub size: Option<[u32; 2]>,
}
