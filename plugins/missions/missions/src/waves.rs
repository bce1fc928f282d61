//! Ships that come in waves: each follows when few enough of those before it are left.

use crate::{roster::Roster, yard::Yard};
use sortie_sdk::{
    command::{Answer, Call, Command, Sort, done},
    prelude::*,
    state::StateWriter,
};
use std::{collections::BTreeSet, ops::Range, rc::Rc};

sortie_sdk::events! {
    /// Another wave of a group has been made.
    pub struct NextWave = "next_wave" in Simulation {
        /// The `name` of the table that has the waves.
        group: String,
        /// Which wave it is. The first, which raises no event, is 1.
        wave: u32,
        /// How many are still to come.
        left: u32,
    }
}

/// The waves of one `[[ship]]` table.
pub struct Waves {
    group: String,
    /// The places of the ships of every wave.
    places: Range<usize>,
    /// How many ships each wave has.
    size: usize,
    /// The next comes once no more than this many are left.
    threshold: usize,
    delay: Ticks,
    /// The place of the first ship that has not been sent.
    next: usize,
    /// The tick on which the next comes, once that is settled.
    due_on: Option<u32>,
}

impl Waves {
    pub fn write_state(&self, state: &mut StateWriter) {
        state.count(self.next).flag(self.due_on.is_some()).plain(&self.due_on.unwrap_or(0));
    }
}

impl Roster {
    /// Holds back all but the first wave of a table's ships, which are the last that were added.
    pub fn add_waves(&mut self, first: usize) {
        let Some(blueprint) = self.entries[first].blueprint.clone() else { return };
        let record = &blueprint.record;
        let size = record.wave_size(self.seats.len()) as usize;
        let places = first..self.entries.len();
        if places.len() <= size {
            return;
        }
        for entry in &mut self.entries[first + size..] {
            entry.is_held_back = true;
        }
        self.waves.push(Waves {
            group: record.name.value.clone(),
            places,
            size,
            threshold: record.wave_threshold as usize,
            delay: Ticks(record.wave_delay),
            next: first + size,
            due_on: None,
        });
    }

    /// Lets go of one table's next wave if it is due, and gives its places and its event.
    fn release_due_wave(&mut self, view: &View, index: usize) -> Option<(Vec<usize>, NextWave)> {
        let waves = &mut self.waves[index];
        let sent = &self.entries[waves.places.start..waves.next];
        if waves.next == waves.places.end || sent[0].object == Object::NONE {
            return None;
        }
        if waves.due_on.is_none() && sent.iter().filter(|entry| entry.is_present(view)).count() <= waves.threshold {
            waves.due_on = Some(view.tick().saturating_add(waves.delay.0));
        }
        waves.due_on.take_if(|due_on| view.tick() >= *due_on)?;

        let released = waves.next..waves.next + waves.size;
        waves.next = released.end;
        for entry in &mut self.entries[released.clone()] {
            entry.is_held_back = false;
        }
        let event = NextWave {
            group: waves.group.clone(),
            wave: ((waves.next - waves.places.start) / waves.size) as u32,
            left: ((waves.places.end - waves.next) / waves.size) as u32,
        };
        Some((released.collect(), event))
    }
}

impl Yard {
    /// Makes each wave that is due.
    pub fn send_waves(&self, world: &mut World) {
        let tables = self.roster.borrow().waves.len();
        for index in 0..tables {
            let Some((places, event)) = self.roster.borrow_mut().release_due_wave(world, index) else { continue };
            match self.create(world, &places) {
                Ok(()) => world.emit(event),
                Err(problem) => self.game.host.warn(problem),
            }
        }
    }
}

pub fn stop_command(yard: &Rc<Yard>) -> Command {
    let yard = yard.clone();
    let help = "Calls off the waves of a group that are still to come. Conditions no longer wait for their ships.";
    Command::new("stop_waves", help, move |call| stop_waves(&yard, call)).takes("who", Sort::SHIPS)
}

fn stop_waves(yard: &Yard, call: &mut Call) -> Result<Answer> {
    let named: BTreeSet<usize> = yard.places_named(call, 0)?.into_iter().collect();
    let Roster { waves, entries, called_off, .. } = &mut *yard.roster.borrow_mut();
    for waves in waves {
        if named.range(waves.places.clone()).next().is_none() {
            continue;
        }
        for entry in &mut entries[waves.next..waves.places.end] {
            entry.is_called_off = true;
            *called_off += 1;
        }
        waves.places.end = waves.next;
    }
    done()
}
