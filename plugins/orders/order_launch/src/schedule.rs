//! Starts launches on the ticks that the mission's file gives.

use sortie_sdk::{abi::game::launch::LAUNCH, prelude::*, state::StateWriter};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

pub struct Schedule {
    game: Game,
    /// The ships that start on each tick.
    starts: RefCell<BTreeMap<u32, Vec<Object>>>,
    /// The first tick whose ships have not yet been started.
    next_tick: Cell<u32>,
}

impl Schedule {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, starts: RefCell::default(), next_tick: Cell::new(0) })
    }

    /// Has a ship start on a tick. One that is made after that tick goes at once.
    pub fn add(&self, ship: Object, tick: u32) {
        let tick = tick.max(self.next_tick.get());
        self.starts.borrow_mut().entry(tick).or_default().push(ship);
    }

    /// Whether a ship is to start on this tick or a later one.
    pub fn will_start(&self, ship: Object, now: u32) -> bool {
        self.starts.borrow().range(now..).any(|(_, ships)| ships.contains(&ship))
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.next_tick.get());
        state.list(self.starts.borrow().iter(), |state, (tick, ships)| {
            state.plain(tick).slice(ships);
        });
    }
}

impl System for Schedule {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        let now = world.tick();
        self.next_tick.set(now + 1);
        let due = self.starts.borrow().get(&now).cloned().unwrap_or_default();
        for ship in due {
            self.game.orders(world)?.signal(world, ship, LAUNCH)?;
        }
        Ok(())
    }
}
