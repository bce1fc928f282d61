//! What happens to systems by itself: hits, repairs, the capacitor, and what all that does to the ship.

use crate::{
    Systems,
    keys::{Upgrade, word},
    plant::{Plant, State, Unit},
};
use sortie_sdk::{
    abi::{
        game::{fitness, hull::Role},
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    console::report,
    game::sound,
    prelude::*,
    words::spoken,
};

/// A step's length in seconds.
pub const STEP: f32 = TICKS_PER_STEP as f32 / TICKS_PER_SECOND as f32;
/// One hit on armour in so many reaches a system, and takes this many times its share of the armour from it.
const ODDS: usize = 3;
const SEVERITY: f32 = 9.0;
/// Navigation takes this share of that.
const STURDY: f32 = 0.25;
/// Each of the crew who works on a system adds this many times its own rate of repair.
const A_HAND: f32 = 3.0;
/// What a system draws in a second while it is online.
const IDLING: f32 = 0.2;
/// A starved ship's power returns at this share of its capacitor.
const RESTART: f32 = 0.15;
const RELOAD_SECONDS: f32 = 6.0;
/// What the laser and shield upgrades multiply by.
pub const UPGRADED: f64 = 1.5;

impl Systems {
    /// Changes a ship's row, tells of each system that has changed its state, and has the ship feel it.
    pub fn alter(&self, world: &mut World, ship: Object, change: impl FnOnce(&mut Plant)) {
        let Some(row) = self.plants.get_mut(world, ship) else { return };
        let before = *row;
        change(row);
        let plant = *row;
        for unit in plant.units().filter(|&unit| plant.state(unit) != before.state(unit)) {
            let state = plant.state(unit);
            world.emit(Event::new("system").with("ship", ship).with("name", unit.value()).with("state", state.value()));
            if self.game.seat_of(world, ship).is_some() {
                let is_worse = plant.health(unit) < before.health(unit);
                let news = if is_worse || state == State::Working { word(&state) } else { "back, but damaged".into() };
                world.emit(report(ship, "engineering", format!("{}: {news}.", spoken(&word(&unit)))));
                world.announce(sound(if is_worse { "device_off" } else { "device_on" }));
            }
        }
        if plant.is_starved > before.is_starved {
            world.emit(report(ship, "engineering", "The capacitor is flat. Lasers and shields are down."));
        }
        self.feel(world, ship, &plant);
    }

    fn feel(&self, world: &mut World, ship: Object, plant: &Plant) {
        let (game, output) = (&self.game, |unit| plant.output(unit, &self.settings));
        let bonus = |upgrade| if plant.holds(upgrade) { UPGRADED } else { 1.0 };
        let factors = [
            (fitness::ENGINES, output(Unit::Engines)),
            (fitness::GUNS, output(Unit::Lasers) * bonus(Upgrade::LaserCouplings)),
            (fitness::SHIELDS, output(Unit::Shields)),
            (fitness::STEERING, output(Unit::Navigation)),
            (fitness::RACKS, output(Unit::Launchers)),
            (fitness::SIGHT, output(Unit::SectorScanner)),
            (fitness::SHOTS, bonus(Upgrade::PhasedLasers)),
            (fitness::COMPUTER, output(Unit::Computer)),
        ];
        game.fitnesses
            .change(world, ship, |row| factors.iter().for_each(|&(index, factor)| row[index] = factor as f32 - 1.0));
        if output(Unit::Lasers) == 0.0 {
            game.arms.change(world, ship, |arms| arms.charge = 0.0);
        }
        if output(Unit::Shields) == 0.0 {
            game.hulls.change(world, ship, |hull| (hull.shields, hull.reserves) = Default::default());
        }
        if output(Unit::Cloak) == 0.0 {
            game.devices.change(world, ship, |devices| devices.wanted.set(Device::CLOAK, false));
        }
    }

    /// What a ship's systems are drawing, in a second.
    pub fn load(&self, view: &View, ship: Object, plant: &Plant) -> f32 {
        let (game, hull) = (&self.game, self.game.hulls.read(view, ship));
        let draw = |unit: Unit| match unit {
            Unit::Engines => 3.0 * game.thrust(view, ship).abs() as f32,
            Unit::Lasers if game.aims.read(view, ship).triggers.has(Triggers::GUNS) => 9.0,
            Unit::Shields if hull.shields.iter().any(|&shield| shield < hull.full_shield) => 4.0,
            Unit::TractorBeam if view.is_alive(plant.towed) => 12.0,
            Unit::Cloak if game.devices.read(view, ship).wanted.has(Device::CLOAK) => {
                24.0 / plant.output(unit, &self.settings) as f32
            }
            _ => 0.0,
        };
        plant.units().filter(|&unit| plant.output(unit, &self.settings) > 0.0).map(|unit| IDLING + draw(unit)).sum()
    }

    fn reload(&self, world: &mut World, ship: Object) {
        let (mut plant, mut rack) = (self.plants.read(world, ship), self.game.arms.read(world, ship).racks[0]);
        if plant.hold == 0 || rack.count >= rack.full {
            return;
        }
        plant.loaded += plant.output(Unit::TorpedoHold, &self.settings) as f32 * STEP / RELOAD_SECONDS;
        if plant.loaded >= 1.0 {
            (plant.loaded, plant.hold, rack.count) = (0.0, plant.hold - 1, rack.count + 1);
        }
        self.plants.change(world, ship, |row| *row = plant);
        self.game.arms.change(world, ship, |arms| arms.racks[0] = rack);
    }

    fn step(&self, world: &mut World, ship: Object) {
        let load = self.load(world, ship, &self.plants.read(world, ship));
        self.alter(world, ship, |plant| {
            for unit in Unit::ALL {
                let (hands, job) = (plant.working_on(unit).count() as f32, unit as u8 + 1);
                let harm = &mut plant.harm[unit as usize];
                *harm = (*harm - plant.mending * STEP * (1.0 + A_HAND * hands)).max(0.0);
                if *harm == 0.0 {
                    plant.jobs.iter_mut().filter(|own| **own == job).for_each(|own| *own = 0);
                }
            }
            if plant.capacity > 0.0 {
                plant.charge = (plant.charge + (plant.recharge - load) * STEP).clamp(0.0, plant.capacity);
                let least = if plant.is_starved == 0 { 0.0 } else { RESTART * plant.capacity };
                plant.is_starved = (plant.charge <= least).into();
            }
        });
        self.reload(world, ship);
        self.tow(world, ship);
        self.scan(world, ship);
        if world.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.tend(world, ship);
        }
    }

    fn take_hit(&self, world: &mut World, ship: Object, armour: f32) {
        let hull = self.game.components_of(world, ship).iter().find(|component| component.role.has(Role::HULL));
        let whole = hull.map_or(self.game.hulls.read(world, ship).full_armour, |hull| hull.full_armour).max(1.0);
        let is_spared = |unit| matches!(unit, Unit::Viewscreen | Unit::Navigation) && !self.settings.fragile_bridge;
        self.alter(world, ship, |plant| {
            let index = plant.draw(ODDS * plant.units().count());
            let struck = plant.units().nth(index).filter(|&unit| !is_spared(unit));
            if let Some(unit) = struck {
                let harm =
                    armour / whole * SEVERITY * plant.fragility * if unit == Unit::Navigation { STURDY } else { 1.0 };
                plant.harm[unit as usize] = (plant.harm[unit as usize] + harm).min(1.0);
            }
        });
    }
}

impl System for Systems {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        // A fighter with nothing wrong costs nothing.
        const QUIET: u32 =
            !(1 << Unit::TorpedoHold as u32 | 1 << Unit::TargetScanner as u32 | 1 << Unit::TractorBeam as u32);
        let is_busy = |plant: &Plant| {
            plant.fitted != 0
                && (plant.fitted & !QUIET != 0 || plant.hands > 0 || plant.capacity > 0.0 || plant.harm != [0.0; 16])
        };
        for ship in self.plants.matching(world, is_busy) {
            if self.game.is_intact(world, ship) {
                self.step(world, ship);
            }
        }
        Ok(())
    }
}

impl Listener for Systems {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events {
            let ship = || event.get("ship").object();
            if event.is("hit") {
                let armour = event.get("armour").number().filter(|&armour| armour > 0.0);
                if let Some(armour) =
                    armour.filter(|_| self.plants.get(world, ship()).is_some_and(|plant| plant.fitted != 0))
                {
                    self.take_hit(world, ship(), armour as f32);
                }
            } else if event.is("jumped_in") && self.game.seat_of(world, ship()).is_some() {
                self.arrive(world, ship());
            }
        }
        Ok(())
    }
}
