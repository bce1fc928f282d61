//! What becomes of a destroyed ship: it burns, blows apart, is cleared away, and may be made again.

use crate::yard::Yard;
use sortie_sdk::{
    events::{Destroyed, Exploded},
    prelude::*,
    state::StateWriter,
};
use std::{cell::RefCell, collections::BTreeSet};

/// How long a ship that has blown apart lasts before it is removed.
const EXPLOSION: Ticks = Ticks(50);

/// A ship that is to be made again. They sort by their tick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Respawn {
    tick: u32,
    /// Its place in the roster.
    place: usize,
}

pub struct Wrecks {
    /// The tick on which each wreck is removed. It is zero for any other object.
    removed_on: Column<u32>,
    respawns: RefCell<BTreeSet<Respawn>>,
}

impl Wrecks {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { removed_on: host.column("wreck")?, respawns: RefCell::default() })
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(self.respawns.borrow().iter(), |state, respawn| {
            state.plain(&respawn.tick).count(respawn.place);
        });
    }

    /// Takes the places of the ships that are due to be made again.
    fn take_due(&self, now: u32) -> Vec<usize> {
        let first_later = Respawn { tick: now + 1, place: 0 };
        let mut respawns = self.respawns.borrow_mut();
        respawns.extract_if(..first_later, |_| true).map(|respawn| respawn.place).collect()
    }
}

impl Yard {
    /// Destroys a ship, which blows apart once it has burnt for a while.
    pub fn wreck(&self, world: &mut World, ship: Object, by: Object, burning: Ticks) -> Result {
        if !self.game.is_intact(world, ship) {
            return Ok(());
        }
        if let Ok(orders) = self.game.orders(world) {
            orders.clear(world, ship)?;
        }
        self.game.ship(world, ship).zero_controls().set_targetable(false).set_flag(ShipFlags::EXPLODING, true);
        let place = self.game.ships.read(world, ship).number as usize;
        if let Some(entry) = self.roster.borrow_mut().entries.get_mut(place) {
            entry.is_destroyed = true;
        }
        let removed_on = world.tick().saturating_add(burning.0).saturating_add(EXPLOSION.0);
        self.wrecks.removed_on.change(world, ship, |tick| *tick = removed_on);
        world.emit(Destroyed { ship, by });
        if burning == Ticks(0) {
            self.blow_apart(world, ship);
        }
        Ok(())
    }

    /// Blows apart each wreck that has burnt out, and removes each whose explosion is over.
    pub fn clear_wrecks(&self, world: &mut World) {
        let now = world.tick();
        let burnt_out = self.wrecks.removed_on.matching(world, |&tick| tick != 0 && now + EXPLOSION.0 >= tick);
        for wreck in burnt_out {
            if !self.game.is(world, wreck, ShipFlags::VANISHED) {
                self.blow_apart(world, wreck);
            } else if now >= self.wrecks.removed_on.read(world, wreck) {
                self.clear_away(world, wreck);
            }
        }
    }

    /// Makes the ships that are due to come back.
    pub fn respawn(&self, world: &mut World) {
        let places = self.wrecks.take_due(world.tick());
        if let Err(problem) = self.create(world, &places) {
            self.game.host.warn(problem);
        }
    }

    fn blow_apart(&self, world: &mut World, wreck: Object) {
        self.game.ship(world, wreck).set_flag(ShipFlags::VANISHED, true).set_flag(ShipFlags::INTANGIBLE, true);
        world.emit(Exploded { ship: wreck });
    }

    fn clear_away(&self, world: &mut World, wreck: Object) {
        let place = self.game.ships.read(world, wreck).number as usize;
        let entry = &mut self.roster.borrow_mut().entries[place];
        if let Some(delay) = entry.blueprint.as_ref().and_then(|blueprint| blueprint.record.respawn) {
            entry.returns_on = world.tick() + delay;
            self.wrecks.respawns.borrow_mut().insert(Respawn { tick: entry.returns_on, place });
        }
        world.remove(wreck);
    }
}
