//! Triggers that fire more than once.

use super::{Milestone, Plot, logic::Logic};
use sortie_sdk::{events::Trigger, prelude::*, state::StateWriter};
use std::cell::Cell;

/// How a trigger stands once it has first fired. Its progress stays `done`, for whatever comes after it.
#[derive(Default)]
pub struct Repeats {
    /// How many more times it may fire.
    pub left: Cell<u32>,
    /// The tick since which it has been waiting to fire again. It is none while its commands are running.
    pub waiting_since: Cell<Option<u32>>,
    /// Its condition has held ever since it last fired, and must stop holding first.
    must_lapse: Cell<bool>,
}

impl Repeats {
    pub fn new(left: u32) -> Self {
        Self { left: Cell::new(left), ..Self::default() }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.left.get()).flag(self.must_lapse.get());
        state.plain(&self.waiting_since.get().map_or(0, |tick| tick + 1));
    }
}

impl Plot {
    /// Fires a trigger again if its condition has come about anew.
    pub(super) fn fire_again(&self, world: &mut World, trigger: &Milestone) {
        let repeats = &trigger.repeats;
        let (Some(logic), Some(since)) = (&trigger.done, repeats.waiting_since.get()) else { return };
        if !self.holds(world, logic, since) {
            repeats.must_lapse.set(false);
        } else if !repeats.must_lapse.get() && repeats.left.get() > 0 {
            repeats.left.set(repeats.left.get() - 1);
            repeats.waiting_since.set(None);
            trigger.since.set(world.tick());
            trigger.steps.next_step.set(0);
            world.emit(Trigger { name: trigger.name.clone().into() });
        }
    }

    /// Has a trigger wait again, once its commands have all been run.
    pub(super) fn wait_again(&self, view: &View, trigger: &Milestone) {
        let repeats = &trigger.repeats;
        let Some(logic) = &trigger.done else { return };
        if repeats.left.get() == 0 || repeats.waiting_since.get().is_some() || !trigger.steps.are_done() {
            return;
        }
        repeats.waiting_since.set(Some(view.tick()));
        // Two kills in one tick fire it twice. But commands that take time would fall ever further behind.
        if let Logic::Event(condition) = logic
            && trigger.since.get() == view.tick()
        {
            condition.spend();
            return;
        }
        for condition in logic.events() {
            condition.heard.set(0);
        }
        repeats.must_lapse.set(self.holds(view, logic, view.tick()));
    }
}
