//! Games on several machines: real processes of `serve` and `join`, on loopback or in network namespaces of their own.
//!
//! The variable `FIRST_GUEST` may name another program for each test's first guest, such as the game under Wine.

#[allow(dead_code)]
#[path = "../../../host/src/lockstep/detour.rs"]
mod detour;
mod flights;
mod processes;
#[cfg(target_os = "linux")]
mod reach;
mod refusals;
mod servers;
mod troubles;
mod windows;

use crate::support::*;
use detour::{Conditions, Detour};
use processes::{Process, Server, guest, wait_until};
use std::time::Duration;

/// The connection that a game must still feel local over.
const POOR: Conditions =
    Conditions { round_trip: Duration::from_millis(150), jitter: Duration::from_millis(20), loss: 0.02 };

/// A mission with eight seats and nothing to do, which never ends.
fn open_space() -> String {
    let ship = |seat: u32| {
        format!("[[ship]]\nname = 'p{seat}'\ntype = 'petrel'\nplayer = true\nposition = [{}, 0, 0]\n", seat * 20_000)
    };
    (0..8).map(ship).collect()
}

/// A server of [`open_space`].
fn serve(flags: &str) -> Server {
    Server::start(Sim::mission(open_space()), &format!("mission.toml {flags}"))
}

/// Checks that everyone has ended well, on the server's tick and hash, and that its recording gives the same alone.
#[track_caller]
fn assert_one_ending(server: &mut Server, guests: &mut [Process]) -> Json {
    let last = server.process.finish().exits(0).last_line();
    let verified = server.process.sim.run("replay flight.replay --verify").exits(0).json();
    let others = guests.iter_mut().map(|guest| guest.finish().exits(0).last_line());
    for other in others.chain([verified]) {
        for key in ["ticks", "outcome", "state_hash", "ships"] {
            assert_eq!(other[key], last[key], "{key}");
        }
    }
    last
}

trait Lines {
    /// Each line of stdout, as JSON.
    fn lines(&self) -> Vec<Json>;

    #[track_caller]
    fn last_line(&self) -> Json {
        self.lines().pop().expect("it has printed nothing")
    }
}

impl Lines for Output {
    fn lines(&self) -> Vec<Json> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
