//! The order of things in a tick.

use super::{Mission, glide};
use sortie_sdk::{abi::space::TICKS_PER_STEP, events::Typed, host::call, prelude::*};
use std::sync::atomic::Ordering::Relaxed;

/// The implementations that each tick calls, as of one revision of the registry.
#[derive(Default)]
pub struct Schedule {
    revision: Option<u32>,
    /// The systems of each phase that has any.
    phases: Vec<Vec<SystemRef>>,
    listeners: Vec<ListenerRef>,
    observers: Vec<ObserverRef>,
}

impl Mission {
    /// Runs one tick.
    pub fn advance(&mut self) {
        let tick = self.ticks_run;
        self.ticks_run += 1;
        self.store.begin_tick(tick);
        self.store.activity.tick.store(tick, Relaxed);
        self.publish_actions(tick);
        glide::advance(&self.store, tick);

        self.refresh_schedule();
        let schedule = std::mem::take(&mut self.schedule);
        self.run_systems(&schedule.phases);
        self.deliver_events(&schedule.listeners);
        let count = self.store.setup.schema.actions.len();
        self.watchers_actions.lay_over(&self.store.actions[self.local_seat * count..][..count], tick);
        self.run_observers(&schedule.observers);
        self.schedule = schedule;
    }

    fn publish_actions(&mut self, tick: u32) {
        self.actions.publish(&self.store.actions, tick.is_multiple_of(TICKS_PER_STEP));
        for ((seat, action), text) in std::mem::take(&mut self.actions.typed) {
            let action = self.store.setup.schema.actions[action].name.clone();
            self.world.emit(Typed { seat: seat as usize, action, text: text.into() });
        }
    }

    fn refresh_schedule(&mut self) {
        let revision = Some(self.world.revision());
        if self.schedule.revision == revision {
            return;
        }
        let mut by_phase = std::collections::BTreeMap::<Phase, Vec<SystemRef>>::new();
        for system in self.registry.all::<SystemRef>() {
            if let Some(phase) = call(&system, SystemRef::phase) {
                by_phase.entry(phase).or_default().push(system);
            }
        }
        self.schedule = Schedule {
            revision,
            phases: by_phase.into_values().collect(),
            listeners: self.registry.all(),
            observers: self.registry.all(),
        };
    }

    fn run_systems(&mut self, phases: &[Vec<SystemRef>]) {
        for systems in phases {
            for system in systems {
                call(system, |system| system.run(&mut self.world));
            }
            self.end_phase();
        }
    }

    /// What the listeners raise is heard on the next tick.
    fn deliver_events(&mut self, listeners: &[ListenerRef]) {
        self.events = self.store.events.take();
        if self.events.is_empty() {
            return;
        }
        for listener in listeners {
            call(listener, |listener| listener.hear(&mut self.world, self.events.as_slice().into()));
        }
        self.end_phase();
    }

    fn run_observers(&mut self, observers: &[ObserverRef]) {
        self.events.extend(self.store.announcements.take());
        self.events.extend(self.store.setup.notices.take_events());
        self.present(|| {
            let events = self.local_events();
            self.draw_lists.note(self.tick(), &events);
            self.observe_ahead(&events, |events| {
                for observer in observers {
                    call(observer, |observer| observer.observe(&self.world, events.into()));
                }
            });
        });
        // The observers' own announcements reach the trace, and are heard by no plugin.
        self.events.extend(self.store.announcements.take());
    }

    pub(super) fn end_phase(&self) {
        self.store.restore_broken_bodies();
        self.store.carry_out_removals();
    }
}
