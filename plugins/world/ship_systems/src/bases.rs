//! Hailing a friendly base for what it offers.

use crate::{
    Systems,
    keys::{Service, chosen, word},
    plant::MOST_CREW,
};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

/// How near a base's hull a ship must be.
const REACH: f64 = 70_000.0;
/// How long it is before the same service can be had again.
const TURNAROUND: Ticks = Ticks(9000);
const ALL: [Service; 4] = [Service::Repairs, Service::Medical, Service::Supplies, Service::Crew];

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(
        systems,
        "hail",
        "comms",
        "Asks a friendly base within 70 km for one of its services.",
        Systems::hail,
    )
    .when(|systems, view, ship| systems.plants.read(view, ship).hands > 0)
    .takes(|_, _, _, words| if words.is_empty() { ALL.iter().map(word).collect() } else { Vec::new() })
    .provide(host)
}

impl Systems {
    pub fn services(&self, view: &View, base: Object) -> Vec<Service> {
        let is_big = self.game.is(view, base, ShipFlags::CAPITAL) && self.game.is_intact(view, base);
        is_big.then(|| self.table(view, base)).flatten().map(|keys| keys.services).unwrap_or_default()
    }

    fn hail(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let (game, service) = (&self.game, chosen::<Service>(words.first().map_or("", |word| word))?);
        let (side, here) = (game.ships.read(world, ship).side, world.position(ship));
        let gap = |base: Object| (world.position(base) - here).norm() - game.ships.read(world, base).radius;
        let friends = game.ships.matching(world, |row| row.side == side).into_iter().filter(|&base| base != ship);
        let offering = friends.filter(|&base| self.services(world, base).contains(&service));
        let Some(base) = offering.min_by(|&one, &other| gap(one).total_cmp(&gap(other))) else {
            return refuse("No base answers.");
        };
        let (name, due) = (spoken(&world.name_of(base)), self.plants.read(world, ship).served_until[service as usize]);
        if gap(base) > REACH {
            return refuse(format!("{name} is {:.0} km too far off.", ((gap(base) - REACH) / 1000.0).ceil()));
        } else if world.tick() < due {
            return refuse(format!("{name} needs {} seconds more.", (due - world.tick()).div_ceil(100)));
        }
        let response = self.serve(world, ship, service, &name)?;
        if !response.is_refused {
            let due = world.tick() + TURNAROUND.0;
            self.plants.change(world, ship, |plant| plant.served_until[service as usize] = due);
            world.emit(Event::new("served").with("ship", ship).with("by", base).with("service", service.value()));
        }
        Ok(response)
    }

    fn serve(&self, world: &mut World, ship: Object, service: Service, base: &str) -> Result<Response> {
        let (game, plant) = (&self.game, self.plants.read(world, ship));
        let Some(keys) = self.table(world, ship) else { return refuse("No base answers.") };
        let down = (0..plant.hands as usize).filter(|&hand| plant.is_down(hand));
        match service {
            Service::Repairs => {
                self.alter(world, ship, |plant| plant.harm = Default::default());
                game.hulls.change(world, ship, |hull| hull.armour = [hull.full_armour; 4]);
                game.components.change(world, ship, |all| {
                    all.iter_mut().filter(|part| part.armour >= 0.0).for_each(|part| part.armour = part.full_armour);
                });
                aye(format!("{base} has made us whole."))
            }
            Service::Medical if plant.down == 0 => refuse("Nobody is hurt."),
            Service::Medical => {
                down.for_each(|hand| self.set_down(world, ship, hand, false));
                aye(format!("{base} has seen to our wounded."))
            }
            Service::Supplies => {
                self.alter(world, ship, |plant| {
                    (plant.charge, plant.hold, plant.is_starved) = (plant.capacity, keys.hold, 0)
                });
                game.arms.change(world, ship, |arms| {
                    (arms.countermeasures, arms.rounds) = (arms.full_countermeasures, arms.full_rounds);
                });
                aye(format!("{base} has filled the capacitor, the hold and the hangar."))
            }
            Service::Crew => {
                let spare = (plant.down == 0).then_some(plant.hands as usize).filter(|&hand| hand < MOST_CREW);
                let reliefs = keys.reliefs.iter().zip(1..=u8::MAX).skip(plant.relieved as usize);
                let mut names = Vec::new();
                for (hand, (name, number)) in down.chain(spare).zip(reliefs) {
                    self.plants.change(world, ship, |row| {
                        (row.reliefs[hand], row.relieved) = (number, number.into());
                        (row.down, row.hands) = (row.down & !(1 << hand), row.hands.max(hand as u32 + 1));
                    });
                    names.push(name.as_str());
                }
                if names.is_empty() {
                    refuse(format!("{base} has nobody to spare."))
                } else {
                    aye(format!("Aboard from {base}: {}.", names.join(", ")))
                }
            }
        }
    }
}
