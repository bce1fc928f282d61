//! In fog, no ship's radar or targeting reaches further than the mission says. `scene` draws the fog itself.

use crate::keys::Fog;
use sortie_sdk::{abi::game::fitness::SIGHT, prelude::*};
use std::{cell::Cell, rc::Rc};

/// How far a ship whose sight has a fitness of 1 can see.
const CLEAR_RANGE: f64 = 230_000.0;
/// It has the last word in its phase, in which a ship's systems say how fit they are.
const RANK: i32 = 1000;

struct Dimming {
    game: Combat,
    /// The most that any ship's sight may be, if the mission has fog. It follows from the mission's file alone.
    best_sight: Cell<Option<f64>>,
}

pub fn provide(host: &Host) -> Result {
    let dimming = Rc::new(Dimming { game: Combat::new(host)?, best_sight: Cell::new(None) });
    host.provide("fog", FitterRef::of(dimming.clone()))?;
    host.provide_ranked("fog", RANK, SystemRef::of(dimming))
}

impl Fitter for Dimming {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        if let Some(table) = self.game.shipyard(world)?.mission()?.get("fog") {
            self.best_sight.set(Some(Fog::read(table)?.radar / CLEAR_RANGE));
        }
        Ok(())
    }
}

impl System for Dimming {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        let Some(best_sight) = self.best_sight.get() else { return Ok(()) };
        // A row holds how far each factor is above 1.
        let most = (best_sight - 1.0) as f32;
        let can_see = |ship: &Ship| ship.kind != Name::NONE && !ship.flags.has(ShipFlags::SCENERY);
        for ship in self.game.ships.matching(world, can_see) {
            self.game.fitnesses.change(world, ship, |fitness| fitness[SIGHT] = fitness[SIGHT].min(most));
        }
        Ok(())
    }
}
