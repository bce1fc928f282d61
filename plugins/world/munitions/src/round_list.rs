//! Every round in flight, kept so that a tick only looks at those that need it.

use crate::{round::LiveRound, sweeps::SweepBatch};
use sortie_sdk::{events::Spent, munition::position_at, prelude::*};
use std::collections::BTreeMap;

/// Due ticks are searched this many at a time, which the processor compares at once.
const SEARCH_CHUNK: usize = 16;

/// `rounds`, `due` and `has_blocks` share their indices, which hold until the end of a tick's work.
#[derive(Default)]
pub struct RoundList {
    pub rounds: Vec<LiveRound>,
    /// For each round, the next tick on which it needs attention.
    pub due: Vec<u32>,
    /// For each round, whether it has blocks. Few do, and this is far quicker to search.
    has_blocks: Vec<bool>,
    /// The rounds that need attention on this tick, in the order in which they get it. It is empty between ticks.
    pub active: Vec<usize>,
    /// The rounds with blocks, by their tracers, if that has been asked on this tick.
    by_tracer: Option<BTreeMap<Object, Vec<usize>>>,
    /// Kept for its memory alone.
    pub batch: SweepBatch,
}

impl RoundList {
    /// Adds a round, which is active on this tick.
    pub fn add(&mut self, live: LiveRound) {
        let index = self.rounds.len();
        let has_blocks = live.blocks.is_some();
        if has_blocks && let Some(by_tracer) = &mut self.by_tracer {
            by_tracer.entry(live.round.tracer).or_default().push(index);
        }
        self.active.push(index);
        self.due.push(0);
        self.has_blocks.push(has_blocks);
        self.rounds.push(live);
    }

    /// Makes each round active that is due by this tick.
    pub fn activate_due(&mut self, now: u32) {
        let (chunks, rest) = self.due.as_chunks::<SEARCH_CHUNK>();
        let mut activate = |first: usize, ticks: &[u32]| {
            for (offset, &due) in ticks.iter().enumerate() {
                if due <= now {
                    self.active.push(first + offset);
                }
            }
        };
        for (number, chunk) in chunks.iter().enumerate() {
            // Unlike `any`, this has no branches.
            let is_any_due = chunk.iter().fold(false, |found, &due| found | (due <= now));
            if is_any_due {
                activate(number * SEARCH_CHUNK, chunk);
            }
        }
        activate(chunks.len() * SEARCH_CHUNK, rest);
    }

    /// The indices of the rounds that have blocks.
    pub fn with_blocks(&self) -> impl Iterator<Item = usize> {
        self.has_blocks.iter().enumerate().filter(|&(_, &has_blocks)| has_blocks).map(|(index, _)| index)
    }

    /// The rounds with blocks that are aimed at a ship. All are listed at once, as a battle asks many times a tick.
    pub fn aimed_at(&mut self, ship: Object) -> Vec<usize> {
        let by_tracer = self.by_tracer.take().unwrap_or_else(|| self.list_by_tracer());
        let aimed = by_tracer.get(&ship).cloned().unwrap_or_default();
        self.by_tracer = Some(by_tracer);
        aimed
    }

    fn list_by_tracer(&self) -> BTreeMap<Object, Vec<usize>> {
        let mut by_tracer = BTreeMap::<Object, Vec<usize>>::new();
        for index in self.with_blocks() {
            by_tracer.entry(self.rounds[index].round.tracer).or_default().push(index);
        }
        by_tracer
    }

    /// Ends a tick's work, and removes the rounds that are over. Only an active one can be.
    pub fn finish_tick(&mut self, view: &View) {
        self.active.sort_unstable();
        self.active.dedup();
        // From the last, so that no round that is still to be looked at is moved.
        for &index in self.active.iter().rev() {
            let live = &self.rounds[index];
            if !live.is_over {
                continue;
            }
            if live.blocks.is_some() {
                announce_spent(view, live);
            }
            self.rounds.swap_remove(index);
            self.due.swap_remove(index);
            self.has_blocks.swap_remove(index);
        }
        self.active.clear();
        self.by_tracer = None;
    }
}

fn announce_spent(view: &View, live: &LiveRound) {
    let at = position_at(&live.round, view.tick().into()).abi();
    view.announce(Spent { munition: live.munition.name.into(), by: live.round.owner, at });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rounds_that_are_due_are_found_in_order_wherever_they_lie() {
        let mut list = RoundList { due: vec![101; 50], ..RoundList::default() };
        let due = [0, 15, 16, 47, 49];
        for index in due {
            list.due[index] = 100;
        }
        list.activate_due(100);
        assert_eq!(list.active, due);
    }
}
