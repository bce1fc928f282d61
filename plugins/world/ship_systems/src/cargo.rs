//! The tractor beam, and the upgrades that it brings aboard.

use crate::{
    Systems,
    keys::{Upgrade, word},
    plant::Unit,
    upkeep::UPGRADED,
};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse, report},
    export::Provide,
    game::sound,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

/// How far a sound beam reaches, and how fast it pulls, in units a step.
const REACH: f64 = 80_000.0;
const PULL: f64 = 320.0;
/// Cargo is aboard within this share of the ship's radius, and anything else is held off at the second.
const STOWED: f64 = 0.3;
const HELD: f64 = 1.5;
const CARGO: Name = Name::new("cargo");

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let help = "Draws cargo aboard, or holds or frees a small target.";
    Directive::new(systems, "tractor", "engineering", help, Systems::work_beam)
        .when(|systems, view, ship| systems.has(view, ship, Unit::TractorBeam))
        .provide(host)
}

impl Systems {
    fn is_cargo(&self, view: &View, ship: Object) -> bool {
        self.game.ships.read(view, ship).class == CARGO
    }

    fn can_hold(&self, view: &View, ship: Object, other: Object) -> bool {
        let is_small = !self.game.is(view, other, ShipFlags(ShipFlags::CAPITAL.0 | ShipFlags::JUMPING.0));
        let reach = REACH * self.output(view, ship, Unit::TractorBeam);
        self.game.is_intact(view, other) && is_small && (view.position(other) - view.position(ship)).norm() < reach
    }

    pub fn work_beam(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        let towed = self.plants.read(world, ship).towed;
        if self.output(world, ship, Unit::TractorBeam) == 0.0 {
            return refuse("The tractor beam is offline.");
        } else if self.is_cargo(world, towed) {
            return aye("It is coming in.");
        } else if world.is_alive(towed) {
            self.plants.change(world, ship, |plant| plant.towed = Object::NONE);
            return aye("Letting go.");
        }
        let mut near = self.game.ships.matching(world, |row| row.class == CARGO);
        near.sort_by_key(|&other| (world.position(other) - world.position(ship)).norm() as u64);
        near.push(self.game.aims.read(world, ship).target);
        let Some(other) = near.into_iter().find(|&other| self.can_hold(world, ship, other)) else {
            return refuse("There is nothing in the beam's reach.");
        };
        self.plants.change(world, ship, |plant| plant.towed = other);
        if self.is_cargo(world, other) {
            self.game.ship(world, other).pass_through(ship);
        }
        world.emit(Event::new("towing").with("ship", ship).with("target", other));
        world.announce(sound("cloak"));
        aye(format!("The beam is on {}.", spoken(&world.name_of(other))))
    }

    /// A step of the beam's pull, in place of the step that what it holds would have taken.
    pub fn tow(&self, world: &mut World, ship: Object) {
        let other = self.plants.read(world, ship).towed;
        if other == Object::NONE || !self.can_hold(world, ship, other) {
            return self.plants.change(world, ship, |plant| plant.towed = Object::NONE);
        }
        let (from, radius) = (world.position(other), self.game.ships.read(world, ship).radius);
        let (way, is_cargo) = (world.position(ship) - from, self.is_cargo(world, other));
        if is_cargo && way.norm() < STOWED * radius {
            return self.stow(world, ship, other);
        }
        let slack = way.norm() - if is_cargo { 0.0 } else { HELD * radius };
        let pull = way.cap_magnitude(slack.clamp(0.0, PULL * self.output(world, ship, Unit::TractorBeam)));
        let velocity = world.velocity(ship) + pull;
        if let Some(body) = world.body_mut(other) {
            (body.velocity, body.next.position) = (velocity.abi(), (from + velocity).abi());
        }
    }

    fn stow(&self, world: &mut World, ship: Object, cargo: Object) {
        let contents = self.plants.read(world, cargo);
        for upgrade in Upgrade::ALL.into_iter().filter(|&upgrade| contents.holds(upgrade)) {
            self.install(world, ship, upgrade);
            world.emit(report(
                ship,
                "engineering",
                format!("Aboard and fitted: {}.", spoken(&word(&upgrade)).to_lowercase()),
            ));
        }
        world.emit(Event::new("stowed").with("ship", cargo).with("by", ship));
        world.announce(sound("dock"));
        world.remove(cargo);
    }

    pub fn install(&self, world: &mut World, ship: Object, upgrade: Upgrade) {
        match upgrade {
            Upgrade::LayeredShields if !self.plants.read(world, ship).holds(upgrade) => {
                self.game.hulls.change(world, ship, |hull| hull.full_shield *= UPGRADED as f32);
            }
            Upgrade::AntimatterTorpedoes => self.load_antimatter(world, ship, true),
            _ => {}
        }
        self.alter(world, ship, |plant| plant.upgrades |= 1 << upgrade as u32);
    }

    /// A ship with a torpedo hold keeps the last of several racks for antimatter, and it is empty until that is found.
    pub fn load_antimatter(&self, world: &mut World, ship: Object, is_full: bool) {
        self.game.arms.change(world, ship, |arms| {
            if let Some(rack) = arms.racks[1..].iter_mut().rfind(|rack| rack.munition != Name::NONE) {
                rack.count = if is_full { rack.full } else { 0 };
            }
        });
    }
}
