//! The ground stops ships, and pilots are warned of it.

use crate::{Terrain, height_field::HeightField, land::Land};
use sortie_sdk::{
    abi::space::{TICKS_PER_STEP, Vec3},
    events::Collided,
    math::nose,
    prelude::*,
};

/// The share of its radius that a small ship reaches below its middle.
const SMALL_KEEL: f64 = 0.45;
/// The share of its radius that a capital ship reaches below its middle.
const CAPITAL_KEEL: f64 = 0.2;
/// A crash does the square of the closing speed over this, in damage.
const SOFTNESS: f64 = 40.0;
/// Slower than this, in units a step, a ship only rests on the ground.
const RESTING_SPEED: f64 = 12.0;
/// The share of its speed into the ground that a ship gets back.
const BOUNCE: f64 = 0.3;
/// The share of its speed into the ground that it loses along the ground.
const FRICTION: f64 = 0.4;
/// Pilots look at the ground this often, just after `collisions` has had them look for ships.
const LOOKOUT_TICKS: u32 = 5 * TICKS_PER_STEP;
/// They pull away this many steps before a graze.
const GRAZE_STEPS: f64 = 35.0;
/// They pull away this many steps before a head-on crash.
const HEAD_ON_STEPS: f64 = 85.0;
/// They keep this many of their ship's radii above the ground.
const CLEARANCE_RADII: f64 = 2.5;

impl System for Terrain {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        let Some(land) = self.land.get() else { return Ok(()) };
        if !world.is_step() {
            return Ok(());
        }
        let game = &self.game;
        let mut blows = Vec::new();
        for ship in game.controls.matching(world, |controls| controls.motion != Name::NONE) {
            if game.is(world, ship, ShipFlags::ANCHORED) || game.is(world, ship, ShipFlags::SCENERY) {
                hold_still(world, ship);
                continue;
            }
            let is_launching = game.launches.read(world, ship).style != Name::NONE;
            if is_launching {
                continue;
            }
            self.keep_above_ground(land, world, ship, &mut blows);
            let has_order = game.tasks.read(world, ship).order != Name::NONE;
            if has_order && world.tick().is_multiple_of(LOOKOUT_TICKS) {
                self.warn_pilot(land, world, ship);
            }
        }
        game.strike(world, &blows)
    }
}

fn hold_still(world: &mut World, ship: Object) {
    let now = world.place(ship).abi();
    if let Some(body) = world.body_mut(ship) {
        body.velocity = Vec3::default();
        body.next = now;
    }
}

/// A ship's velocity after it has met the ground at a closing speed.
fn rebound(velocity: Vector, normal: Vector, closing_speed: f64) -> Vector {
    let along_ground = velocity + normal * closing_speed;
    along_ground - along_ground.cap_magnitude(FRICTION * closing_speed) + normal * closing_speed * BOUNCE
}

impl Terrain {
    /// Keeps a ship's next place out of the ground, and adds a blow if it hits hard. Wrecks fall.
    fn keep_above_ground(&self, land: &Land, world: &mut World, object: Object, blows: &mut Vec<Blow>) {
        let Ship { flags, radius, .. } = self.game.ships.read(world, object);
        let rotation = world.place(object).rotation;
        let Some(body) = world.body_mut(object) else { return };
        if flags.has(ShipFlags::ADRIFT) || flags.has(ShipFlags::EXPLODING) {
            body.velocity.y += self.gravity();
        }
        let next = body.next.position.na();
        let normal = land.field.normal(next);
        let keel = if flags.has(ShipFlags::CAPITAL) { CAPITAL_KEEL } else { SMALL_KEEL };
        let depth = keel * radius + land.field.altitude(next) * normal.y;
        let is_touching = depth > 0.0;
        if !is_touching {
            return;
        }
        let closing_speed = (-body.velocity.na().dot(&normal)).max(0.0);
        let lifted = next + normal * depth;
        body.velocity = rebound(body.velocity.na(), normal, closing_speed).abi();
        body.next.position = lifted.abi();

        // A pod comes down gently.
        if closing_speed <= RESTING_SPEED || flags.has(ShipFlags::EJECTED) {
            return;
        }
        let crash_site = lifted - normal * SMALL_KEEL * radius;
        world.emit(Collided { ship: object, with: land.object, at: crash_site.abi(), speed: closing_speed });
        let damage = (closing_speed * closing_speed / SOFTNESS) as f32;
        blows.push(Blow {
            victim: object,
            at: (rotation.inverse() * -normal * radius).abi(),
            cause: Cause::COLLISION,
            shield: damage,
            hull: damage,
            component: damage,
            ..Blow::default()
        });
    }

    /// Tells a pilot which way to turn, if their ship would soon be too low on its course, or on the one that its nose
    /// is turning it to.
    fn warn_pilot(&self, land: &Land, world: &mut World, ship: Object) {
        let velocity = world.velocity(ship);
        let Some(course) = velocity.try_normalize(1e-9) else { return };
        let place = world.place(ship);
        let clearance = CLEARANCE_RADII * self.game.ships.read(world, ship).radius;
        for heading in [course, nose(&place)] {
            if let Some(escape) = escape(&land.field, place.translation.vector, heading, velocity.norm(), clearance) {
                self.game.lookouts.change(world, ship, |lookout| lookout.escape = escape.abi());
                return;
            }
        }
    }
}

/// The way to turn, if it is time to pull away from the ground on a heading: up, outward, and along it.
fn escape(field: &HeightField, from: Vector, heading: Vector, speed: f64, clearance: f64) -> Option<Vector> {
    let to = from + heading * speed * HEAD_ON_STEPS;
    let share = field.cast(from, to, clearance)?;
    let normal = field.normal(from.lerp(&to, share));
    let steepness = -heading.dot(&normal);
    let steps_needed = GRAZE_STEPS + (HEAD_ON_STEPS - GRAZE_STEPS) * steepness;
    if share * HEAD_ON_STEPS >= steps_needed {
        return None;
    }
    let along_ground = (heading + normal * steepness).try_normalize(1e-9).unwrap_or_default();
    Some(0.5 * (normal - Vector::y()) + along_ground)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::height_field::tests::ramp;

    #[test]
    fn a_ship_gets_back_three_tenths_of_its_fall_and_loses_four_tenths_of_it_along_the_ground() {
        let after = rebound(Vector::new(0.0, 100.0, 300.0), -Vector::y(), 100.0);
        assert!((after - Vector::new(0.0, -30.0, 260.0)).norm() < 1e-9);
    }

    #[test]
    fn a_pilot_pulls_away_sooner_from_a_steep_dive_than_from_a_shallow_one() {
        // All is flooded to 2000. The ship is 60 steps from that, which is between 35 and 85.
        let sea = ramp(2000.0);
        let pulls_away = |heading: Vector| {
            let from = Vector::y() * -2000.0 - heading * 6000.0;
            escape(&sea, from, heading, 100.0, 0.0).is_some()
        };
        assert!(pulls_away(Vector::new(0.0, 0.8, 0.6)));
        assert!(!pulls_away(Vector::new(0.0, 0.28, 0.96)));
    }
}
