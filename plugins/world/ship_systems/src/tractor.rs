//! The tractor beam, which draws cargo aboard and holds small ships.

use crate::{KILOMETRE, Systems, distance, row::SystemKind};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    events::Towing,
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

/// How far a sound beam reaches.
const BEAM_RANGE: f64 = 80.0 * KILOMETRE;
/// How fast a sound beam pulls, in units a step.
const PULL_SPEED: f64 = 320.0;
/// Cargo is aboard once it is within this many of the ship's radii.
const STOWING_RADII: f64 = 0.3;
/// Anything else is held this many of the ship's radii away.
const HOLDING_RADII: f64 = 1.5;
const CARGO: Name = Name::new("cargo");

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let help = "Draws cargo aboard, or holds or frees a small target.";
    Directive::new(systems, "tractor", "engineering", help, Systems::toggle_tractor)
        .when(|systems, view, ship| systems.has(view, ship, SystemKind::TractorBeam))
        .provide(host)
}

impl Systems {
    fn is_cargo(&self, view: &View, object: Object) -> bool {
        self.game.ships.read(view, object).class == CARGO
    }

    fn can_hold(&self, view: &View, ship: Object, other: Object) -> bool {
        let range = BEAM_RANGE * self.output(view, ship, SystemKind::TractorBeam);
        self.game.is_intact(view, other)
            && !self.game.is(view, other, ShipFlags::CAPITAL)
            && !self.game.is(view, other, ShipFlags::JUMPING)
            && distance(view, ship, other) < range
    }

    /// What the beam would take hold of: the nearest cargo in its range, or else the ship's target.
    fn tractor_target(&self, view: &View, ship: Object) -> Option<Object> {
        let mut candidates = self.game.ships.matching(view, |other| other.class == CARGO);
        candidates.sort_by_key(|&other| distance(view, ship, other) as u64);
        candidates.push(self.game.aims.read(view, ship).target);
        candidates.into_iter().find(|&other| self.can_hold(view, ship, other))
    }

    fn set_towed(&self, world: &mut World, ship: Object, towed: Object) {
        self.rows.change(world, ship, |row| row.towed = towed);
    }

    pub fn toggle_tractor(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        if self.output(world, ship, SystemKind::TractorBeam) == 0.0 {
            return refuse(tr!("The tractor beam is offline."));
        }
        let towed = self.rows.read(world, ship).towed;
        if self.is_cargo(world, towed) {
            return aye(tr!("It is coming in."));
        }
        if world.is_alive(towed) {
            self.set_towed(world, ship, Object::NONE);
            return aye(tr!("Letting go."));
        }
        let Some(target) = self.tractor_target(world, ship) else {
            return refuse(tr!("There is nothing in the beam's reach."));
        };
        self.set_towed(world, ship, target);
        if self.is_cargo(world, target) {
            self.game.ship(world, target).pass_through(ship);
        }
        world.emit(Towing { ship, target });
        self.play_aboard(world, ship, "cloak");
        aye(tr!("The beam is on {ship}.", ship = self.game.title(world, target)))
    }

    /// Does a step of the beam's pull, in place of the step that what it holds would have taken.
    pub fn tow(&self, world: &mut World, ship: Object) {
        let towed = self.rows.read(world, ship).towed;
        if towed == Object::NONE || !self.can_hold(world, ship, towed) {
            self.set_towed(world, ship, Object::NONE);
            return;
        }
        let radius = self.game.ships.read(world, ship).radius;
        let position = world.position(towed);
        let to_ship = world.position(ship) - position;
        let is_cargo = self.is_cargo(world, towed);
        if is_cargo && to_ship.norm() < STOWING_RADII * radius {
            self.stow(world, ship, towed);
            return;
        }
        let holding_distance = if is_cargo { 0.0 } else { HOLDING_RADII * radius };
        let fastest_pull = PULL_SPEED * self.output(world, ship, SystemKind::TractorBeam);
        let pull_speed = (to_ship.norm() - holding_distance).clamp(0.0, fastest_pull);
        let velocity = world.velocity(ship) + to_ship.cap_magnitude(pull_speed);
        if let Some(body) = world.body_mut(towed) {
            body.velocity = velocity.abi();
            body.next.position = (position + velocity).abi();
        }
    }
}
