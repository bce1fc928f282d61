//! The siege cannon: it picks a ship, turns to it, charges for many seconds, and kills it with one shot.
//! The rules: `docs/set-pieces.md`.
//!
//! An order only says what the cannon may shoot at. The system in `firing` works the cannon. Its shot is listed among
//! the game's beams, so it is drawn and heard as they are.

mod aiming;
mod events;
mod firing;
mod gun;
mod orders;
mod warning;

use gun::{CannonState, CannonTable, Gun, Stage};
use sortie_sdk::{
    abi::game::munition::{Beam, BeamFiring, Beams, BeamsRef},
    paint::HudElementRef,
    prelude::*,
};
use std::{cell::RefCell, rc::Rc};

sortie_sdk::plugin! {
    id: "order_cannon",
    description: "Works siege cannon, which lock on, charge, and kill with one shot.",
    needs: ["orders", "munitions", "collisions"],
    seats: true,
    settings: [CannonTable::KEYS, gun::ShipRecord::KEYS, aiming::MissionKeys::KEYS],
    events: [events::CannonLocked::DECLARATION, events::LockBroken::DECLARATION, events::CannonFired::DECLARATION],
    start: start,
}

pub struct Cannons {
    game: Combat,
    states: Column<CannonState>,
    /// 1 for a ship that a script keeps from being destroyed, though it can be hurt. No cannon picks it.
    spared: Column<u32>,
    /// What the type of each ship with a cannon says of it, in the order in which they were made.
    guns: RefCell<Vec<Rc<Gun>>>,
    /// The service that this one adds its beams to.
    other_beams: BeamsRef,
}

fn start(host: &Host) -> Result {
    let cannons = Rc::new(Cannons {
        game: Combat::new(host)?,
        states: host.column("sortie.cannon")?,
        spared: host.column("sortie.spared")?,
        guns: RefCell::default(),
        other_beams: host.need("beams")?,
    });
    host.provide("beams", BeamsRef::of(cannons.clone()))?;
    host.provide("cannon", FitterRef::of(cannons.clone()))?;
    host.provide("cannon", SystemRef::of(cannons.clone()))?;
    host.provide("siege_warning", HudElementRef::of(warning::SiegeWarning(cannons.clone())))?;
    orders::provide(host, &cannons)
}

impl Cannons {
    fn gun_of(&self, ship: Object) -> Option<Rc<Gun>> {
        self.guns.borrow().iter().find(|gun| gun.ship == ship).cloned()
    }

    /// The state of each cannon that is charging or firing.
    fn live(&self, view: &View) -> Vec<CannonState> {
        let guns = self.guns.borrow();
        let states = guns.iter().map(|gun| self.states.read(view, gun.ship));
        states.filter(|state| matches!(state.stage, Stage::CHARGING | Stage::FIRING)).collect()
    }
}

impl Fitter for Cannons {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if let Some(table) = ship.kind.get("cannon") {
                let mut keys = CannonTable::read(table)?;
                keys.nearest = gun::ShipRecord::read(&ship.record)?.cannon_nearest.unwrap_or(keys.nearest);
                let gun = Gun::new(&self.game, world, ship.object, keys)?;
                self.guns.borrow_mut().push(Rc::new(gun));
            }
        }
        Ok(())
    }
}

impl Beams for Cannons {
    fn beams(&self, view: &View) -> Result<RVec<Beam>> {
        let mut beams = self.other_beams.beams(view)?;
        let live = self.live(view);
        if !live.is_empty() {
            beams.extend(live.iter().map(|state| state.beam));
            beams.sort_by_key(|beam| beam.began_on);
        }
        Ok(beams)
    }

    fn fire_beams(&self, world: &mut World, firings: RSlice<'_, BeamFiring>) -> Result {
        self.other_beams.fire_beams(world, firings)
    }
}
