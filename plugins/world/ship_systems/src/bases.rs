//! Hailing a friendly base for what it offers.

use crate::{
    KILOMETRE, Systems, distance,
    keys::{Service, SystemsTable, parse_choice, word_of},
    row::MOST_CREW,
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    console::{Directive, Response, aye, refuse},
    events::Served,
    export::Provide,
    prelude::*,
    words::joined,
};
use std::rc::Rc;

/// How near a base's hull a ship must be.
const HAILING_RANGE: f64 = 70.0 * KILOMETRE;
/// How long it is before the same service can be had again.
const TURNAROUND: Ticks = Ticks(9000);

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let help = "Asks a friendly base within [70000 units] for one of its services.";
    Directive::new(systems, "hail", "comms", help, Systems::hail)
        .when(Systems::has_crew)
        .takes(Systems::hail_choices)
        .provide(host)
}

impl Systems {
    fn hail_choices(&self, _: &View, _: Object, words: &[RString]) -> Vec<String> {
        if words.is_empty() { Service::ALL.iter().map(word_of).collect() } else { Vec::new() }
    }

    fn offers(&self, view: &View, base: Object, service: Service) -> bool {
        self.game.is(view, base, ShipFlags::CAPITAL)
            && self.game.is_intact(view, base)
            && self.table(view, base).is_some_and(|keys| keys.services.contains(&service))
    }

    fn distance_to_hull(&self, view: &View, ship: Object, base: Object) -> f64 {
        distance(view, ship, base) - self.game.ships.read(view, base).radius
    }

    /// The nearest base of a ship's own side that offers a service.
    fn nearest_base(&self, view: &View, ship: Object, service: Service) -> Option<Object> {
        let side = self.game.ships.read(view, ship).side;
        let mut bases = self.game.ships.matching(view, |other| other.side == side);
        bases.retain(|&base| base != ship && self.offers(view, base, service));
        let gap = |base| self.distance_to_hull(view, ship, base);
        bases.into_iter().min_by(|&one, &other| gap(one).total_cmp(&gap(other)))
    }

    fn hail(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let service: Service = parse_choice(words.first().map_or("", RString::as_str))?;
        let Some(base) = self.nearest_base(world, ship, service) else {
            return refuse(tr!("No base answers."));
        };
        let base_name = self.game.title(world, base);
        let gap = self.distance_to_hull(world, ship, base);
        if gap > HAILING_RANGE {
            let too_far = ((gap - HAILING_RANGE) / KILOMETRE).ceil() * KILOMETRE;
            return refuse(tr!(
                "{base} is {distance} too far off.",
                base = base_name,
                distance = format_args!("[{too_far:.0} units]")
            ));
        }
        let due = self.rows.read(world, ship).service_due[service as usize];
        if world.tick() < due {
            let seconds = (due - world.tick()).div_ceil(TICKS_PER_SECOND);
            return refuse(tr_plural!(
                "{base} needs {count} second more.",
                "{base} needs {count} seconds more.",
                count = seconds,
                base = base_name
            ));
        }
        let Some(keys) = self.table(world, ship) else {
            return refuse(tr!("No base answers."));
        };

        let response = match service {
            Service::Repairs => self.receive_repairs(world, ship, &base_name),
            Service::Medical => self.receive_medical_care(world, ship, &base_name),
            Service::Supplies => self.receive_supplies(world, ship, &keys, &base_name),
            Service::Crew => self.receive_reliefs(world, ship, &keys, &base_name),
        }?;
        if !response.is_refused {
            let next_due = world.tick() + TURNAROUND.0;
            self.rows.change(world, ship, |row| row.service_due[service as usize] = next_due);
            world.emit(Served { ship, by: base, service: word_of(&service).into() });
        }
        Ok(response)
    }

    fn receive_repairs(&self, world: &mut World, ship: Object, base_name: &str) -> Result<Response> {
        self.update(world, ship, |row| row.damage.fill(0.0));
        self.game.hulls.change(world, ship, |hull| hull.armour.fill(hull.full_armour));
        self.game.components.change(world, ship, |components| {
            for component in components {
                let is_still_there = component.armour >= 0.0;
                if is_still_there {
                    component.armour = component.full_armour;
                }
            }
        });
        aye(tr!("{base} has made us whole.", base = base_name))
    }

    fn receive_medical_care(&self, world: &mut World, ship: Object, base_name: &str) -> Result<Response> {
        let row = self.rows.read(world, ship);
        if row.crew_down == 0 {
            return refuse(tr!("Nobody is hurt."));
        }
        for member in row.crew() {
            self.set_down(world, ship, member, false);
        }
        aye(tr!("{base} has seen to our wounded.", base = base_name))
    }

    fn receive_supplies(
        &self,
        world: &mut World,
        ship: Object,
        keys: &SystemsTable,
        base_name: &str,
    ) -> Result<Response> {
        self.update(world, ship, |row| {
            row.charge = row.capacity;
            row.is_flat = 0;
            row.torpedoes = keys.hold;
        });
        self.game.arms.change(world, ship, |arms| {
            arms.countermeasures = arms.full_countermeasures;
            arms.rounds = arms.full_rounds;
        });
        aye(tr!("{base} has filled the capacitor, the hold and the hangar.", base = base_name))
    }

    /// Replaces whoever is down. If nobody is, one more comes aboard.
    fn receive_reliefs(
        &self,
        world: &mut World,
        ship: Object,
        keys: &SystemsTable,
        base_name: &str,
    ) -> Result<Response> {
        let row = self.rows.read(world, ship);
        let mut vacancies: Vec<usize> = row.crew().filter(|&member| row.is_down(member)).collect();
        if vacancies.is_empty() && row.crew().len() < MOST_CREW {
            vacancies.push(row.crew().len());
        }
        let reliefs = (1..=u8::MAX).zip(&keys.reliefs).skip(row.reliefs_taken as usize);
        let mut names = Vec::new();
        for (member, (relief, name)) in vacancies.into_iter().zip(reliefs) {
            self.rows.change(world, ship, |row| {
                row.reliefs[member] = relief;
                row.reliefs_taken = relief.into();
                row.set_down(member, false);
                row.crew_count = row.crew_count.max(member as u32 + 1);
            });
            names.push(name.as_str());
        }
        if names.is_empty() {
            return refuse(tr!("{base} has nobody to spare.", base = base_name));
        }
        aye(tr!("Aboard from {base}: {names}.", base = base_name, names = joined(names)))
    }
}
