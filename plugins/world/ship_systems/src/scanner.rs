//! The target scanner, which reads whatever the ship is aimed at.

use crate::{
    Systems,
    keys::{Upgrade, word},
    plant::Unit,
    upkeep::STEP,
};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

const REACH: f64 = 160_000.0;
const SECONDS: f32 = 3.0;

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(systems, "scan", "science", "Reports the target's state and cargo.", |systems, world, ship, _| {
        systems.reading(world, ship)
    })
    .when(|systems, view, ship| systems.has(view, ship, Unit::TargetScanner))
    .provide(host)?;
    let cloak =
        Directive::new(systems, "cloak", "science", "Hides the ship, or shows it again.", |systems, world, ship, _| {
            if systems.output(world, ship, Unit::Cloak) == 0.0 {
                return refuse("The cloak is offline.");
            }
            systems.game.devices.change(world, ship, |devices| devices.wanted.0 ^= Device::CLOAK.0);
            aye(if systems.game.devices.read(world, ship).wanted.has(Device::CLOAK) {
                "Cloaking."
            } else {
                "Dropping the cloak."
            })
        });
    cloak.when(|systems, view, ship| systems.game.devices.read(view, ship).fitted.has(Device::CLOAK)).provide(host)
}

impl Systems {
    /// Why a ship cannot scan its target, if it cannot.
    fn hindrance(&self, view: &View, ship: Object) -> Option<&'static str> {
        let target = self.game.aims.read(view, ship).target;
        match () {
            () if self.output(view, ship, Unit::TargetScanner) == 0.0 => Some("The target scanner is offline."),
            () if !self.game.is_valid_target(view, target) => Some("We have no target."),
            () if self.game.ships.read(view, target).class == Name::new("fighter") => Some("It is too small to scan."),
            () if (view.position(target) - view.position(ship)).norm() > REACH => Some("It is too far off to scan."),
            () => None,
        }
    }

    pub fn scan(&self, world: &mut World, ship: Object) {
        let (plant, target) = (self.plants.read(world, ship), self.game.aims.read(world, ship).target);
        let before = if plant.scanning == target { plant.scanned } else { 0.0 };
        let gain = self.output(world, ship, Unit::TargetScanner) as f32 * STEP / SECONDS;
        let can = plant.has(Unit::TargetScanner) && self.hindrance(world, ship).is_none();
        let scanned = if can { (before + gain).min(1.0) } else { 0.0 };
        self.plants.change(world, ship, |row| (row.scanning, row.scanned) = (target, scanned));
        if before < 1.0 && scanned == 1.0 {
            world.emit(Event::new("scanned").with("ship", target).with("by", ship));
        }
    }

    /// What a finished scan says of a ship.
    pub fn findings(&self, view: &View, target: Object) -> String {
        let (hull, plant) = (self.game.hulls.read(view, target), self.plants.read(view, target));
        let mut parts = vec![format!("hull {:.0}%", 100.0 * self.game.health(view, target))];
        if hull.full_shield > 0.0 {
            parts.push(format!("shields {:.0}%", 25.0 * hull.shields.iter().sum::<f32>() / hull.full_shield));
        }
        let failing = plant.units().filter(|&unit| plant.output(unit, &self.settings) < 1.0);
        parts.extend(failing.map(|unit| format!("{} {}", word(&unit), word(&plant.state(unit)))));
        let held = Upgrade::ALL.into_iter().filter(|&upgrade| plant.holds(upgrade));
        parts.extend(held.map(|upgrade| format!("holds {}", word(&upgrade))));
        format!("{}: {}.", spoken(&view.name_of(target)), parts.join(", ").replace('_', " "))
    }

    fn reading(&self, view: &View, ship: Object) -> Result<Response> {
        let plant = self.plants.read(view, ship);
        match self.hindrance(view, ship) {
            Some(cause) => refuse(cause),
            None if plant.scanned < 1.0 => aye(format!("The scan is {:.0}% done.", 100.0 * plant.scanned)),
            None => aye(self.findings(view, plant.scanning)),
        }
    }
}
