//! A ship's systems, capacitor and crew, and what a commander can do with them. The manual: `docs/command.md`.

mod bases;
mod cargo;
mod crew;
mod display;
mod keys;
mod pages;
mod plant;
mod scanner;
mod script;
mod upkeep;
mod warp;

use keys::{Hand, MissionKeys, Record, Sector, Settings, SystemsTable};
use plant::{Plant, Unit};
use sortie_sdk::{abi::game::shipyard::FIT_STATS, console::CrewRef, prelude::*, read::table};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "ship_systems",
    description: "Gives ships systems that fail and are repaired, a capacitor, a crew, a warp drive and a tractor beam.",
    needs: ["damage"],
    settings: [Settings::KEYS, SystemsTable::KEYS, Hand::KEYS, MissionKeys::KEYS, Sector::KEYS, Record::KEYS],
    actions: [
        action("tractor", "Tractor beam on or off", &["9"]),
        action("emergency_warp", "Emergency warp", &["Ctrl+J"]),
    ],
    provides: script::commands(),
    start: start,
}

pub struct Systems {
    game: Combat,
    settings: Settings,
    plants: Column<Plant>,
}

fn start(host: &Host) -> Result {
    let systems = Rc::new(Systems::new(host)?);
    host.provide_ranked("systems", FIT_STATS + 10, FitterRef::of(systems.clone()))?;
    host.provide_ranked("systems", 10, SystemRef::of(systems.clone()))?;
    host.provide("systems", ListenerRef::of(systems.clone()))?;
    host.provide("crew", CrewRef::of(systems.clone()))?;
    [crew::provide, warp::provide, cargo::provide, scanner::provide, bases::provide, pages::provide, display::provide]
        .into_iter()
        .try_for_each(|provide| provide(host, &systems))
}

impl Systems {
    fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, settings: host.settings()?, plants: host.column("systems")? })
    }

    /// What a ship's type lists, which was checked as the ship was made.
    fn table(&self, view: &View, ship: Object) -> Option<SystemsTable> {
        self.game.type_table(view, ship, "systems").ok()
    }

    fn has(&self, view: &View, ship: Object, unit: Unit) -> bool {
        self.plants.get(view, ship).is_some_and(|plant| plant.has(unit))
    }

    /// How well a ship's system works, from 0 to 1.
    fn output(&self, view: &View, ship: Object, unit: Unit) -> f64 {
        self.plants.get(view, ship).map_or(0.0, |plant| plant.output(unit, &self.settings))
    }
}

impl Fitter for Systems {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for NewShip { object, kind, record } in ships {
            let (keys, row) = (table::<SystemsTable>(kind, "systems")?, self.game.ships.read(world, *object));
            keys.check()?;
            let is_listed = self.settings.fighters || row.flags.has(ShipFlags::CAPITAL);
            let plant = if is_listed { Plant::new(&keys, row.random) } else { Plant::default() };
            self.plants.change(world, *object, |row| *row = plant);
            if plant.has(Unit::TorpedoHold) {
                self.load_antimatter(world, *object, false);
            }
            Record::read(record)?.holds.into_iter().for_each(|upgrade| self.install(world, *object, upgrade));
            if let Some(munition) = self.settings.torpedo.as_ref().filter(|_| plant.has(Unit::TorpedoHold)) {
                self.game.munitions(world)?.load(world, munition.as_str().into())?;
                let munition = world.intern(munition);
                self.game.arms.change(world, *object, |arms| arms.racks[0].munition = munition);
            }
        }
        Ok(())
    }
}
