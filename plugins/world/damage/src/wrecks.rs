//! A capital ship that has blown up leaves its hull behind, as scenery to fly round.

use sortie_sdk::{
    abi::game::hull::Role,
    events::{Destroyed, Wrecked},
    parts::lineage,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, rc::Rc};

/// The type that every wreck is of. Each has the model of the ship that it was.
const TYPE: &str = "wreck";
/// A ship with a smaller radius leaves none.
const LEAST_RADIUS: f64 = 6000.0;
const MASS: f32 = 1e6;
const FLAGS: ShipFlags = ShipFlags(
    ShipFlags::WRECK.0
        | ShipFlags::SCENERY.0
        | ShipFlags::CAPITAL.0
        | ShipFlags::INERT.0
        | ShipFlags::ANCHORED.0
        | ShipFlags::ADRIFT.0,
);
/// Within the damage phase, wrecks are made after `missions` has blown ships apart.
const RANK: i32 = 10;

struct Wrecks {
    game: Combat,
    most: usize,
    /// The ships that have been destroyed, and will leave a wreck when they blow apart.
    burning: RefCell<Vec<Object>>,
}

/// Has up to `most` wrecks stay.
pub fn provide(host: &Host, most: u32) -> Result {
    let wrecks = Rc::new(Wrecks { game: Combat::new(host)?, most: most as usize, burning: RefCell::default() });
    host.provide("lasting_wrecks", ListenerRef::of(wrecks.clone()))?;
    host.provide_ranked("lasting_wrecks", RANK, SystemRef::of(wrecks.clone()))?;
    provide_state(host, "sortie.wrecks", move |state| {
        state.slice(&wrecks.burning.borrow());
    })
}

impl Listener for Wrecks {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for destroyed in Destroyed::all(&events) {
            let Ship { flags, radius, .. } = self.game.ships.read(world, destroyed.ship);
            if flags.has(ShipFlags::CAPITAL) && !flags.has(ShipFlags::SCENERY) && radius >= LEAST_RADIUS {
                self.burning.borrow_mut().push(destroyed.ship);
            }
        }
        Ok(())
    }
}

impl System for Wrecks {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        let mut burning = self.burning.borrow_mut();
        burning.retain(|&ship| world.is_alive(ship));
        let blown_apart: Vec<Object> =
            burning.extract_if(.., |ship| self.game.is(world, *ship, ShipFlags::VANISHED)).collect();
        for ship in blown_apart {
            let count = self.game.ships.iter(world).filter(|(_, ship)| ship.flags.has(ShipFlags::WRECK)).count();
            if count < self.most
                && let Err(problem) = self.leave_wreck(world, ship)
            {
                self.game.host.warn(problem);
            }
        }
        Ok(())
    }
}

impl Wrecks {
    fn leave_wreck(&self, world: &mut World, ship: Object) -> Result {
        let Some(model) = world.model(ship) else { return Ok(()) };
        let place = world.place(ship);
        let wreck = world.spawn(&format!("{} wreck", world.name_of(ship)), Some(model), &place)?;
        let row = Ship {
            kind: world.intern(TYPE),
            class: world.intern("scenery"),
            radius: self.game.ships.read(world, ship).radius,
            side: Side::NEUTRAL,
            flags: FLAGS,
            // It is in no mission's list of ships.
            number: u32::MAX,
            ..Ship::default()
        };
        self.game.ships.change(world, wreck, |ship| *ship = row);
        self.game.hulls.change(world, wreck, |hull| hull.mass = MASS);

        let components = self.game.components_of(world, ship).iter();
        let blown_off: Vec<usize> = components
            .filter(|component| !component.role.has(Role::HULL))
            .map(|component| component.part as usize)
            .collect();
        for (index, state) in world.parts_mut(wreck).iter_mut().enumerate() {
            if lineage(model, index).any(|part| blown_off.contains(&part)) {
                state.flags.set(PartFlags::REMOVED, true);
            }
        }
        // A ship that is still launching from it, or landing, may be inside.
        for inside in self.game.ships.matching(world, |other| other.passes_through[0] == ship) {
            self.game.ship(world, inside).pass_through(wreck);
        }
        world.emit(Wrecked { ship, wreck });
        Ok(())
    }
}
