//! The machine's part of the state hash. Recordings depend on these bytes.

use super::{Machine, Timer, TriggerEvent, thread::Thread, triggers::Triggers};
use crate::{instruction::Storage, reference::Target};
use sortie_sdk::state::StateWriter;
use std::ops::Range;

impl Machine {
    /// What recordings of format 1 hash: the counts of steps, the variables, the globals and each thread's place.
    pub fn format_1_digest(&self) -> Vec<u8> {
        let mut numbers = vec![self.steps_before as u32, self.steps_this_tick as u32];
        numbers.extend(self.variables);
        numbers.extend(&self.globals);
        numbers.extend(self.threads.iter().flatten().map(|thread| thread.code.start as u32));
        numbers.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// Writes all of its state. No thread is running between ticks, so `is_running` is left out.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.count(self.players).slice(&self.variables).slice(&self.globals).plain(&self.clock);
        write_option(state, self.jumped_at);
        state.count(self.steps_this_tick).plain(&self.steps_before).flag(self.is_stopped);
        for place in &self.threads {
            state.list(place, write_thread);
        }
        state.list(&self.timers, write_timer);
        write_triggers(state, &self.triggers);
    }
}

impl TriggerEvent {
    pub fn write_state(&self, state: &mut StateWriter) {
        write_target(state, &self.target);
        state.plain(&self.condition).slice(&self.values);
    }
}

fn write_option(state: &mut StateWriter, number: Option<impl Into<u32>>) {
    state.flag(number.is_some()).plain(&number.map_or(0, Into::into));
}

fn write_range(state: &mut StateWriter, range: &Range<usize>) {
    state.count(range.start).count(range.end);
}

fn write_target(state: &mut StateWriter, target: &Target) {
    state.count(target.ship);
    write_option(state, target.component);
}

fn write_thread(state: &mut StateWriter, thread: &Thread) {
    let Thread { code, stack, frames, locals, selected, result, wakes_at, waited, trigger, is_held } = thread;
    write_range(state, code);
    state.list(stack, |state, slot| {
        state.plain(&slot.value);
        write_option(state, slot.component);
    });
    state.list(frames, |state, frame| {
        write_range(state, &frame.arguments);
        write_range(state, &frame.return_to);
    });
    match *selected {
        None => state.plain(b"-"),
        Some(Storage::Variable(number)) => state.plain(b"v").count(number),
        Some(Storage::Global(number)) => state.plain(b"g").count(number),
        Some(Storage::Argument(number)) => state.plain(b"a").count(number),
    };
    write_option(state, trigger.map(|index| index as u32));
    state.slice(locals).plain(result).plain(wakes_at).plain(waited).flag(*is_held);
}

fn write_timer(state: &mut StateWriter, timer: &Timer) {
    let Timer { id, part, period, due_in, firings } = timer;
    state.plain(id).count(*part).plain(period).plain(due_in).plain(firings);
}

fn write_triggers(state: &mut StateWriter, triggers: &Triggers) {
    state.list(&triggers.states, |state, trigger| {
        state.flag(trigger.is_armed).plain(&trigger.firings_left);
    });
    state.list(&triggers.lost, write_target);
    state.list(&triggers.last_values, |state, ((subject, condition), values)| {
        state.plain(&subject.value()).plain(condition).slice(values);
    });
}
