//! A ship's systems, capacitor and crew, and what a commander can do with them. The manual: `docs/command.md`.
//!
//! All of its state is in the column `systems`, so it has no hidden state to hash.

mod bases;
mod cargo;
mod cloak;
mod controls;
mod crew;
mod display;
mod keys;
mod pages;
mod row;
mod scanner;
mod script;
mod sectors;
mod tractor;
mod upkeep;
mod warp;
mod warp_travel;
mod wording;

use keys::{CrewKeys, MissionKeys, SectorKeys, Settings, ShipKeys, SystemsTable};
use row::{SystemKind, SystemsRow};
use sortie_sdk::{
    abi::game::shipyard::FIT_STATS, console::CrewRef, events::Sound, order::Memory, prelude::*, read::table,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "ship_systems",
    description: "Gives ships systems that fail and are repaired, a capacitor, a crew, a warp drive and a tractor beam.",
    needs: ["damage"],
    seats: true,
    settings: [Settings::KEYS, SystemsTable::KEYS, CrewKeys::KEYS, MissionKeys::KEYS, SectorKeys::KEYS, ShipKeys::KEYS],
    events: [warp_travel::WarpEngaged::DECLARATION, warp_travel::WarpDropped::DECLARATION],
    actions: controls::actions(),
    provides: script::commands(),
    start: start,
}

/// Systems are fitted after the hull and the weapons, which upgrades change.
const FIT_RANK: i32 = FIT_STATS + 10;
/// Systems are kept up after `damage` has paid for the tick's hits.
const UPKEEP_RANK: i32 = 10;
/// A kilometre of the display, in the world's units.
const KILOMETRE: f64 = 1000.0;
/// The rack that a torpedo hold reloads.
const TORPEDO_RACK: usize = 0;

/// The systems of every ship.
pub struct Systems {
    game: Combat,
    settings: Settings,
    rows: Column<SystemsRow>,
    memories: Column<Memory>,
}

fn start(host: &Host) -> Result {
    let systems = Rc::new(Systems::new(host)?);
    host.provide_ranked("systems", FIT_RANK, FitterRef::of(systems.clone()))?;
    host.provide_ranked("systems", UPKEEP_RANK, SystemRef::of(systems.clone()))?;
    host.provide("systems", ListenerRef::of(systems.clone()))?;
    host.provide("crew", CrewRef::of(systems.clone()))?;
    crew::provide(host, &systems)?;
    controls::provide(host, &systems)?;
    sectors::provide(host, &systems)?;
    warp::provide(host, &systems)?;
    warp_travel::provide(host, &systems)?;
    tractor::provide(host, &systems)?;
    scanner::provide(host, &systems)?;
    cloak::provide(host, &systems)?;
    bases::provide(host, &systems)?;
    script::provide_names(host)?;
    pages::provide(host, &systems)?;
    display::provide(host, &systems)
}

impl Systems {
    fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            settings: host.settings()?,
            rows: host.column("systems")?,
            memories: host.column("order_memory")?,
        })
    }

    /// The `[systems]` of a ship's type, which was checked as the ship was made.
    fn table(&self, view: &View, ship: Object) -> Option<SystemsTable> {
        self.game.type_table(view, ship, "systems").ok()
    }

    fn has(&self, view: &View, ship: Object, system: SystemKind) -> bool {
        self.rows.get(view, ship).is_some_and(|row| row.has(system))
    }

    fn has_any_system(&self, view: &View, ship: Object) -> bool {
        self.rows.get(view, ship).is_some_and(|row| row.fitted != 0)
    }

    fn has_crew(&self, view: &View, ship: Object) -> bool {
        self.rows.get(view, ship).is_some_and(|row| row.crew_count > 0)
    }

    /// How well a ship's system works, from 0 to 1.
    fn output(&self, view: &View, ship: Object, system: SystemKind) -> f64 {
        self.rows.get(view, ship).map_or(0.0, |row| row.output(system, &self.settings))
    }

    /// Plays a sound in the cockpit of whoever commands a ship.
    fn play_aboard(&self, view: &View, ship: Object, name: &'static str) {
        if let Some(seat) = self.game.seat_of(view, ship) {
            view.announce(Sound { name: name.into(), seat: Some(seat), ..Sound::default() });
        }
    }

    fn fit_one(&self, world: &mut World, new_ship: &NewShip) -> Result {
        let ship = new_ship.object;
        let keys = table::<SystemsTable>(&new_ship.kind, "systems")?;
        keys.check()?;

        let mut row = SystemsRow::default();
        if self.settings.fighters || self.game.is(world, ship, ShipFlags::CAPITAL) {
            row = SystemsRow::new(&keys, self.game.ships.read(world, ship).random);
        }
        self.rows.change(world, ship, |stored| *stored = row);

        let has_hold = row.has(SystemKind::TorpedoHold);
        if has_hold {
            self.set_antimatter_rack(world, ship, false);
        }
        for upgrade in ShipKeys::read(&new_ship.record)?.holds {
            self.install(world, ship, upgrade);
        }
        if has_hold && let Some(munition) = &self.settings.torpedo {
            self.game.munitions(world)?.load(world, munition.as_str().into())?;
            let munition = world.intern(munition);
            self.game.arms.change(world, ship, |arms| arms.racks[TORPEDO_RACK].munition = munition);
        }
        Ok(())
    }
}

impl Fitter for Systems {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            self.fit_one(world, ship)?;
        }
        Ok(())
    }
}

/// The distance between the middles of two objects.
fn distance(view: &View, from: Object, to: Object) -> f64 {
    (view.position(to) - view.position(from)).norm()
}
