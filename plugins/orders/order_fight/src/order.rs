//! The orders `fight` and `torpedo_run`: each step, every ship gets a target and its pilot flies at it.

use crate::{
    crew::Crews,
    crowds::Crowds,
    errands::{Errands, Plan},
    pilots::Style,
    targets::{Role, TargetChoice, TargetPicker},
};
use sortie_sdk::{abi::game::pilot::Duel, helm::Helm, math::locate, prelude::*};
use std::rc::Rc;

/// A small ship with nobody to fight flies at this throttle.
const IDLE_THROTTLE: f64 = 0.4;
/// It steers for a point this far ahead.
const IDLE_AHEAD: f64 = 20_000.0;
/// That point is this far to its right, so that it circles.
const IDLE_RIGHT: f64 = 500.0;

pub struct FightOrder {
    game: Combat,
    crews: Rc<Crews>,
    picker: TargetPicker,
    errands: Errands,
}

impl FightOrder {
    pub fn new(host: &Host, crews: Rc<Crews>, role: Role) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            picker: TargetPicker::new(host, crews.clone(), role)?,
            errands: Errands::new(host)?,
            crews,
        })
    }

    /// A small ship with nobody to fight circles, and a capital ship stops.
    fn idle(&self, world: &mut World, ship: Object) {
        let helm = Helm::new(&self.game, world, ship);
        let right = if helm.is_capital { 0.0 } else { IDLE_RIGHT };
        let throttle = if helm.is_capital { 0.0 } else { IDLE_THROTTLE };
        let ahead = locate(&helm.place, Vector::new(right, 0.0, IDLE_AHEAD));
        let way = helm.clear_way(&self.game, world, ahead, Object::NONE);

        self.game.ship(world, ship).steer(helm.fly(way, throttle));
        self.crews.set_burn(world, ship, Burn::NONE);
        self.game.aims.change(world, ship, |aim| {
            aim.target = Object::NONE;
            aim.part = 0;
            aim.triggers = Triggers::default();
        });
        self.uncloak(world, ship);
    }

    /// Sortie's own pilots never stay hidden once the fight is over, or nobody could find them.
    fn uncloak(&self, world: &mut World, ship: Object) {
        if self.crews.style(world, ship).is_some_and(Style::cloaks) {
            self.game.devices.change(world, ship, |devices| devices.wanted.set(Device::CLOAK, false));
        }
    }

    /// With no order at all, a bomber that has let go of its last torpedo would fly on into its target.
    fn cruise_if_orderless(&self, world: &mut World, ship: Object) -> Result {
        if self.crews.style(world, ship).is_some() && self.game.tasks.read(world, ship).order == Name::NONE {
            self.game.order(world, ship, Name::new("cruise"), Object::NONE)?;
        }
        Ok(())
    }

    /// Does what a pilot has decided.
    fn apply(&self, world: &mut World, duel: &Duel) {
        self.game.ship(world, duel.ship).steer(duel.controls);
        self.crews.set_burn(world, duel.ship, duel.controls.burn);
        self.game.aims.change(world, duel.ship, |aim| {
            aim.target = duel.target;
            aim.part = duel.part;
            aim.triggers = duel.triggers;
        });
        self.game.devices.change(world, duel.ship, |devices| devices.wanted = duel.devices);
    }

    fn step(&self, world: &mut World, ships: &[Object]) -> Result {
        let mut duels = Vec::with_capacity(ships.len());
        let mut crowds = Crowds::default();
        for &ship in ships {
            let choice = match self.errands.plan(world, ship)? {
                Some(Plan::Fly { controls, triggers }) => {
                    self.apply(world, &Duel { controls, triggers, ..self.crews.duel(world, ship, Object::NONE) });
                    continue;
                }
                Some(Plan::Fight(prey)) => TargetChoice::Fight(prey),
                None => self.picker.choose(world, &mut crowds, ship)?,
            };
            match choice {
                TargetChoice::Fight(target) => duels.push(self.crews.duel(world, ship, target)),
                TargetChoice::Nobody => self.idle(world, ship),
                TargetChoice::OrderIsOver => {
                    self.game.orders(world)?.pop(world, ship)?;
                    self.cruise_if_orderless(world, ship)?;
                    // The order that it goes back to may have moved it, or hidden it.
                    crowds = Crowds::default();
                }
            }
        }
        self.crews.fly(world, &mut duels);
        for duel in &duels {
            self.apply(world, duel);
        }
        Ok(())
    }
}

impl Order for FightOrder {
    fn traits(&self) -> Result<Traits> {
        Ok(Traits::default().with_properties(OrderProperties::FIGHTS))
    }

    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        if world.is_step() {
            self.step(world, &ships)?;
        }
        // A burn is cleared before each update, so it is asked for again between steps.
        for &ship in ships {
            let burn = self.crews.burn(world, ship);
            if burn != Burn::NONE {
                self.game.controls.change(world, ship, |controls| controls.burn = burn);
            }
        }
        Ok(())
    }

    fn end(&self, world: &mut World, ship: Object) -> Result {
        let throttle = self.game.controls.read(world, ship).throttle;
        self.game.ship(world, ship).zero_controls().set_throttle(throttle);
        self.game.aims.change(world, ship, |aim| {
            aim.target = Object::NONE;
            aim.part = 0;
        });
        self.crews.set_burn(world, ship, Burn::NONE);
        self.uncloak(world, ship);
        Ok(())
    }
}
