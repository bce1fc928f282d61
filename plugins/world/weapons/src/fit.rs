//! Arms each new ship.

use crate::{Weapons, armament::Armament, file::ShipRecord};
use sortie_sdk::{
    abi::game::arms::{MOST_RACKS, Rack},
    prelude::*,
};
use std::rc::Rc;

/// What a player adds to a countermeasure's chance, in percent.
const PLAYERS_LUCK: u32 = 30;

impl Fitter for Weapons {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if let Some(model) = world.model(ship.object) {
                let armament = self.find_or_read_armament(world, ship, model)?;
                self.arm(world, ship, &armament)?;
            }
        }
        Ok(())
    }
}

/// A ship's weapons as they start, with its racks empty.
fn new_arms(armament: &Armament, is_player: bool) -> Arms {
    let keys = &armament.keys;
    let mut arms = Arms {
        charge: keys.capacity as f32,
        capacity: keys.capacity as f32,
        rounds: keys.rounds,
        full_rounds: keys.rounds,
        countermeasures: keys.countermeasures,
        full_countermeasures: keys.countermeasures,
        gunnery: Gunnery::ALL,
        ..Arms::default()
    };
    if is_player {
        equip_for_player(armament, &mut arms);
    }
    arms
}

fn equip_for_player(armament: &Armament, arms: &mut Arms) {
    arms.gunnery.set(Gunnery::BLIND_FITTED, armament.keys.blind_fire);
    arms.gunnery.set(Gunnery::BLIND, armament.keys.blind_fire);
    arms.luck = PLAYERS_LUCK;
}

/// A player who takes over a ship gets what one that was made for them would have.
impl Listener for Weapons {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events.iter().filter(|event| event.is("took_over")) {
            let ship = event.get("ship").object();
            if let Some(armament) = self.armament(world, ship) {
                self.game.arms.change(world, ship, |arms| equip_for_player(&armament, arms));
            }
        }
        Ok(())
    }
}

impl Weapons {
    fn find_or_read_armament(&self, view: &View, ship: &NewShip, model: &Model) -> Result<Rc<Armament>> {
        let own_guns = ShipRecord::read(&ship.record)?.guns;
        if !own_guns.is_empty() {
            let armament = Rc::new(self.read_armament(view, &ship.kind, model, &own_guns)?);
            let mut own_armaments = self.own_armaments.borrow_mut();
            own_armaments.retain(|&other, _| view.is_alive(other));
            own_armaments.insert(ship.object, armament.clone());
            return Ok(armament);
        }
        if let Some(known) = self.armament(view, ship.object) {
            return Ok(known);
        }
        let armament = Rc::new(self.read_armament(view, &ship.kind, model, &[])?);
        let kind = self.game.ships.read(view, ship.object).kind;
        self.armaments.borrow_mut().insert(kind, armament.clone());
        Ok(armament)
    }

    fn arm(&self, world: &mut World, ship: &NewShip, armament: &Armament) -> Result {
        let mut arms = new_arms(armament, self.game.seat_of(world, ship.object).is_some());
        let own_racks = ShipRecord::read(&ship.record)?.racks;
        let extra_fuel = self.load_racks(world, own_racks.as_ref().unwrap_or(&armament.keys.racks), &mut arms)?;
        self.update_gunsight(armament, &mut arms);
        self.game.arms.change(world, ship.object, |row| *row = arms);
        if let Some(handling) = self.game.handling.get_mut(world, ship.object) {
            handling.fuel += extra_fuel;
            handling.tank += extra_fuel;
        }
        self.add_turrets(ship.object, armament.turrets.len());
        Ok(())
    }

    /// Loads a ship's racks with the munitions of these names, and returns the fuel that they add.
    fn load_racks(&self, view: &View, names: &[Located<String>], arms: &mut Arms) -> Result<u32> {
        if let Some(extra) = names.get(MOST_RACKS) {
            let error = Error::new(format_args!("a ship may have {MOST_RACKS} racks"));
            return Err(error.help("use fewer.").at(extra.span));
        }
        let mut loaded = 0;
        let mut fuel = 0;
        for name in names {
            if name.value.is_empty() {
                if self.settings.empty_rack {
                    continue;
                }
                // The original takes an empty rack for the end of the list.
                break;
            }
            let stats = self.load_ammunition(view, name)?.stats;
            if stats.per_rack == 0 && stats.fuel == 0 {
                let error = Error::new(format_args!("{:?} does not fit a rack", name.value));
                return Err(error.help("give it a `per_rack`, or use it in a gun.").at(name.span));
            }
            fuel += stats.fuel;
            if stats.per_rack > 0 {
                arms.racks[loaded] = Rack {
                    munition: stats.kind,
                    count: stats.per_rack,
                    full: stats.per_rack,
                    nature: stats.nature,
                    reserved: 0,
                };
                loaded += 1;
            }
        }
        Ok(fuel)
    }
}
