//! The actions of whoever watches a recording. They are shown to presentation alone, so they cannot change the flight.

use super::{Actions, Change, TimedChange};
use sortie_sdk::abi::{host::world::ActionState, space::TICKS_PER_STEP};
use std::{cell::Cell, collections::VecDeque};

#[derive(Default)]
pub struct WatchersActions {
    /// There are none until the watcher has done something.
    actions: Option<Actions>,
    /// In order of time.
    pending: VecDeque<TimedChange>,
}

impl WatchersActions {
    /// Adds changes, each of which is seen on its tick, or as soon after as it can be.
    pub fn add(&mut self, changes: impl IntoIterator<Item = TimedChange>) {
        self.pending.extend(changes.into_iter().filter(|timed| timed.change.letter.is_none()));
    }

    /// Lays them over one seat's states, once a tick has been simulated. The next tick writes those afresh.
    pub fn lay_over(&mut self, states: &[Cell<ActionState>], tick: u32) {
        while let Some(due) = self.pending.pop_front_if(|timed| timed.tick <= tick) {
            self.actions.get_or_insert_with(|| Actions::new(states.len(), 1)).apply(Change { seat: 0, ..due.change });
        }
        let Some(actions) = &mut self.actions else { return };
        let own_states = vec![Cell::new(ActionState::default()); states.len()];
        actions.publish(&own_states, tick.is_multiple_of(TICKS_PER_STEP));
        for (state, own) in states.iter().zip(own_states.iter().map(Cell::get)) {
            let recorded = state.get();
            let value = if own.value == 0.0 { recorded.value } else { own.value };
            state.set(ActionState { value, presses: recorded.presses + own.presses });
        }
    }
}
