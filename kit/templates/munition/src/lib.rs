//! A trigger that any munition's file can use. `data/munitions/` has one that does.

use sortie_sdk::{
    munition::{Instruction, NEVER, Round, position_at},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "my_munition",
    description: "Adds a trigger that fires as a round passes its target.",
    needs: ["munitions"],
    // It serves every player of a game of several, and not only the first.
    seats: true,
    provides: [Instruction::trigger("my_munition", passing)],
}

/// Gives 0 to fire, or the ticks until it is to be asked again. Its first argument is its own keys, if it has some.
fn passing((): &(), _: &Combat, view: &View, round: &Round) -> Result<u32> {
    if !view.is_alive(round.tracer) {
        return Ok(NEVER);
    }
    let ahead = view.position(round.tracer) - position_at(round, view.tick().into());
    Ok(if ahead.dot(&round.velocity.na()) > 0.0 { 1 } else { 0 })
}
