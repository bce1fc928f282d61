//! What a mod defines with no Rust: `docs/luau-extensions.md`.

mod declarations;
mod display;
mod gun_heat;
mod manual;
mod orders;
mod prompt;

use crate::support::*;

/// A player at rest, and a ship with no order 20,000 ahead and to the right.
const PAIR: &str = "[[ship]]\nname = 'you'\ntype = 'petrel'\nplayer = true\n\
    [[ship]]\nname = 'other'\ntype = 'petrel'\nposition = [6000, 0, 20000]\n";
/// The ships `a1` and `a2`, for two players.
const TWO_PLAYERS: &str = "[[ship]]\nname = 'a1'\ntype = 'petrel'\nplayer = true\n\
    [[ship]]\nname = 'a2'\ntype = 'petrel'\nplayer = true\nposition = [9000, 0, 0]\n";
/// The folder of the mod that `Sim::data` fills.
const MOD: &str = "home/mods/test";

/// Flies to a tick, and checks that the recording plays exactly, with nothing to warn of.
#[track_caller]
fn recorded(sim: Sim, tick: u32) -> (Sim, Run) {
    let sim = sim.flight_flags("--record flight.replay");
    let run = sim.run_to(tick);
    assert_eq!(run.output.stderr, "");
    let verified = sim.run("replay flight.replay --verify").exits(0);
    assert_eq!((verified.json()["state_hash"].as_str(), &*verified.stderr), (Some(run.hash()), ""));
    (sim, run)
}
