//! Shows a networked game ahead of its confirmed ticks. Plugins do the predicting, and the simulation never sees it.

use super::Mission;
use crate::input::{Change, TimedChange};
use sortie_sdk::{
    abi::{host::world::ActionState, space::TICKS_PER_STEP},
    forecast::{Forecast, PredictorRef},
    host::call,
    prelude::*,
};
use std::{cell::Cell, collections::VecDeque};

/// The picture is drawn no more ticks ahead than this. If the confirmed ticks stop coming, it stops there.
pub const MOST_TICKS_AHEAD: u32 = 60;

/// What the player at this machine has done, that the server has not yet confirmed.
#[derive(Clone, Default)]
pub struct Outlook {
    /// The last tick that they have acted for.
    pub tick: u32,
    /// Their changes in order, each with the tick on which it is expected.
    pub changes: Vec<TimedChange>,
}

impl Mission {
    /// Has ticks and frames be shown by this outlook from now on, or with none, just as they are confirmed.
    pub fn look_ahead(&mut self, outlook: Option<Outlook>) {
        self.outlook = outlook;
    }

    /// Has the coming tick be shown some ticks ahead, as if the changes of a file of inputs were waiting to be confirmed.
    pub fn look_ahead_by_script(&mut self, ticks: u32, scripted: &VecDeque<TimedChange>) {
        let tick = self.ticks_run + ticks;
        let soon = scripted.iter().take_while(|timed| timed.tick <= tick);
        let changes = soon.filter(|timed| timed.change.seat as usize == self.local_seat).copied().collect();
        self.outlook = Some(Outlook { tick, changes });
    }

    /// Whether the picture has gone as far ahead as it may, and stands still until more ticks are confirmed.
    pub(super) fn has_outrun_confirmed_ticks(&self) -> bool {
        self.outlook.as_ref().is_some_and(|outlook| outlook.tick > self.tick() + MOST_TICKS_AHEAD)
    }

    /// As [`present`](Self::present), with the world as it is predicted to be.
    pub fn present_ahead<T>(&self, work: impl FnOnce() -> T) -> T {
        self.present(|| match self.forecast(None) {
            Some(mut forecast) => self.store.with_forecast(&mut forecast, work),
            None => work(),
        })
    }

    /// Gives `observe` the last tick's events, in the world as it is predicted to be.
    pub(super) fn observe_ahead(&self, events: &[Event], observe: impl FnOnce(&[Event])) {
        match self.forecast(Some(events)) {
            Some(mut forecast) => {
                let events = std::mem::take(&mut forecast.events);
                self.store.with_forecast(&mut forecast, || observe(&events));
            }
            None => observe(events),
        }
    }

    /// A forecast for the observers of these events, or with none, for a frame.
    fn forecast(&self, events: Option<&[Event]>) -> Option<Forecast> {
        let outlook = self.outlook.as_ref().filter(|_| self.ticks_run > 0)?;
        let ticks = outlook.tick.saturating_sub(self.tick()).min(MOST_TICKS_AHEAD);
        let mut forecast = Forecast {
            ticks,
            actions: self.actions_ahead(outlook, ticks),
            is_for_observers: events.is_some(),
            events: events.unwrap_or_default().into(),
            ..Forecast::default()
        };
        for predictor in self.registry.all::<PredictorRef>() {
            call(&predictor, |predictor| predictor.predict(&self.world, &mut forecast));
        }
        Some(forecast)
    }

    /// The local seat's actions on each of the coming ticks. A change that is overdue is expected on the first.
    fn actions_ahead(&self, outlook: &Outlook, ticks: u32) -> RVec<ActionState> {
        let mut actions = self.actions.of_seat(self.local_seat);
        let states = vec![Cell::default(); self.store.setup.schema.actions.len()];
        let mut changes = outlook.changes.iter().peekable();
        let mut all = RVec::with_capacity(ticks as usize * states.len());
        for tick in self.ticks_run..self.ticks_run + ticks {
            while let Some(due) = changes.next_if(|timed| timed.tick <= tick) {
                actions.apply(Change { seat: 0, ..due.change });
            }
            actions.publish(&states, tick.is_multiple_of(TICKS_PER_STEP));
            all.extend(states.iter().map(Cell::get));
        }
        all
    }
}
