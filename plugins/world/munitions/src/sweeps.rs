//! Sweeps the rounds' paths ahead, to find what each will hit before the next step.

use crate::{
    round::{LiveRound, PendingImpact},
    round_list::RoundList,
};
use sortie_sdk::{
    abi::{
        game::collision::{Misses, Sweep},
        space::TICKS_PER_STEP,
    },
    munition::position_at,
    prelude::*,
};
use std::ops::Range;

/// Rounds are swept this many at a time, so that their paths are still in the processor's cache.
const BATCH_SIZE: usize = 4096;

/// Some paths that are to be swept together.
#[derive(Default)]
pub struct SweepBatch {
    sweeps: Vec<Sweep>,
    /// For each sweep, the index of its round.
    round_indices: Vec<usize>,
}

/// Sweeps each active round's path to the end of the step, or on a step every round's.
pub fn sweep_ahead(game: &Combat, view: &View, list: &mut RoundList) -> Result {
    let count = if view.is_step() { list.rounds.len() } else { list.active.len() };
    for first in (0..count).step_by(BATCH_SIZE) {
        fill_batch(view, list, first..count.min(first + BATCH_SIZE));
        if !list.batch.sweeps.is_empty() {
            find_impacts(game, view, list)?;
        }
    }
    Ok(())
}

/// `positions` are in the list of all rounds on a step, and otherwise in the list of active ones.
fn fill_batch(view: &View, list: &mut RoundList, positions: Range<usize>) {
    let now = view.tick();
    let is_step = view.is_step();
    let step_end = (now / TICKS_PER_STEP + 1) * TICKS_PER_STEP;
    let RoundList { rounds, due, active, batch, .. } = list;
    batch.sweeps.clear();
    batch.round_indices.clear();
    for position in positions {
        let index = if is_step { position } else { active[position] };
        let live = &mut rounds[index];
        let end = f64::from(step_end.min(live.expires_on()));
        if !live.is_over && live.swept_to < end && live.impact.is_none() {
            live.advance(now.into());
            batch.sweeps.push(path_until(live, end));
            batch.round_indices.push(index);
            live.swept_to = end;
        }
        due[index] = live.due();
    }
}

#[inline]
fn path_until(live: &LiveRound, end: f64) -> Sweep {
    let round = &live.round;
    Sweep {
        from: round.position,
        to: position_at(round, end).abi(),
        times: [round.since, end],
        radius: 0.0,
        ignores: [round.owner, live.last_struck],
        misses: if live.last_struck == Object::NONE { Misses::default() } else { Misses::INSIDE },
        side: round.side,
    }
}

fn find_impacts(game: &Combat, view: &View, list: &mut RoundList) -> Result {
    let RoundList { rounds, due, batch, .. } = list;
    for contact in game.space(view)?.sweep(view, batch.sweeps.as_slice().into())? {
        // The answer may come from a mod, and name a sweep that there never was.
        let Some(sweep) = batch.sweeps.get(contact.sweep as usize) else { continue };
        let index = batch.round_indices[contact.sweep as usize];
        let [start, end] = sweep.times;
        let time = start + (end - start) * contact.along;
        let live = &mut rounds[index];
        live.swept_to = time;
        live.impact = Some(Box::new(PendingImpact { contact, time }));
        due[index] = live.due();
    }
    Ok(())
}
