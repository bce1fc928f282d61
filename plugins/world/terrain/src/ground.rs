//! The ground as a solid thing: it stops shots and ships, and pilots are warned of it.

use crate::{Land, Terrain};
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Misses, Space, Sweep},
        space::{TICKS_PER_STEP, Vec3},
    },
    math::nose,
    prelude::*,
};

/// The share of its radius that a small ship and a capital one reach below their middles.
const KEEL: [f64; 2] = [0.45, 0.2];
/// A crash does the square of the closing speed over this, in damage.
const SOFTNESS: f64 = 40.0;
/// Slower than this, a ship only rests on the ground.
const RESTING: f64 = 12.0;
/// The share of its speed into the ground that a ship gets back, and that it loses along the ground.
const BOUNCE: f64 = 0.3;
const FRICTION: f64 = 0.4;
/// Pilots look as often as they do for ships. They pull away this many steps before a graze and before a head-on
/// crash, and keep so many radii up.
const LOOKING: u32 = 5 * TICKS_PER_STEP;
const FORESIGHT: [f64; 2] = [35.0, 85.0];
const RADII: f64 = 2.5;

impl Land {
    fn contact(&self, sweep: u32, way: &Sweep) -> Option<Contact> {
        let (from, to) = (way.from.na(), way.to.na());
        let is_missed = way.misses.has(Misses::BYSTANDERS) || way.ignores.contains(&self.object);
        let along = if is_missed { None } else { self.field.cast(from, to, 0.0) }?;
        let at = from.lerp(&to, along);
        Some(Contact { object: self.object, sweep, part: 0, along, at: at.abi(), normal: self.field.normal(at).abi() })
    }

    /// The way to turn, if a ship would soon be too low on its course, or on the one that its nose is turning it to.
    fn escape(&self, game: &Game, view: &View, ship: Object) -> Option<Vector> {
        let (from, velocity, [least, most]) = (view.position(ship), view.velocity(ship), FORESIGHT);
        [velocity.try_normalize(1e-9)?, nose(&view.place(ship))].into_iter().find_map(|heading| {
            let to = from + heading * velocity.norm() * most;
            let share = self.field.cast(from, to, RADII * game.ships.read(view, ship).radius)?;
            let normal = self.field.normal(from.lerp(&to, share));
            let along = (heading - normal * heading.dot(&normal)).try_normalize(1e-9).unwrap_or_default();
            (share * most < least - (most - least) * heading.dot(&normal)).then(|| 0.5 * (normal - Vector::y()) + along)
        })
    }
}

impl Space for Terrain {
    fn sweep(&self, view: &View, sweeps: RSlice<'_, Sweep>) -> Result<RVec<Contact>> {
        let contacts = self.ships.sweep(view, sweeps)?;
        let Some(land) = self.land() else { return Ok(contacts) };
        let mut with_ships = contacts.into_iter().peekable();
        let first = (0..).zip(sweeps).filter_map(|(sweep, way)| {
            let both = with_ships.next_if(|contact| contact.sweep == sweep).into_iter().chain(land.contact(sweep, way));
            both.min_by(|one, other| one.along.total_cmp(&other.along))
        });
        Ok(first.collect())
    }

    fn within(&self, view: &View, centre: Vec3, radius: f64) -> Result<RVec<Contact>> {
        self.ships.within(view, centre, radius)
    }

    fn nearest(&self, view: &View, point: Vec3, side: Side, most: u32) -> Result<RVec<Object>> {
        self.ships.nearest(view, point, side, most)
    }

    fn altitude(&self, view: &View, point: Vec3) -> Result<f64> {
        self.land().map_or_else(|| self.ships.altitude(view, point), |land| Ok(land.field.altitude(point.na())))
    }
}

impl Terrain {
    /// Keeps a ship's next place above the ground, and returns the blow if it hits hard.
    fn support(&self, land: &Land, world: &mut World, object: Object) -> Option<Blow> {
        let (ship, now) = (self.game.ships.read(world, object), world.place(object));
        let body = world.body_mut(object)?;
        let (mut velocity, mut next) = (body.velocity.na(), body.next.position.na());
        if ship.flags.has(ShipFlags(ShipFlags::ADRIFT.0 | ShipFlags::EXPLODING.0)) {
            velocity.y += self.gravity();
        }
        let normal = land.field.normal(next);
        let depth =
            KEEL[usize::from(ship.flags.has(ShipFlags::CAPITAL))] * ship.radius + land.field.altitude(next) * normal.y;
        let closing = if depth > 0.0 { (-velocity.dot(&normal)).max(0.0) } else { 0.0 };
        if depth > 0.0 {
            next += normal * depth;
            let along = velocity + normal * closing;
            velocity = along - along.cap_magnitude(FRICTION * closing) + normal * closing * BOUNCE;
        }
        (body.velocity, body.next.position) = (velocity.abi(), next.abi());
        // A pod comes down gently.
        (closing > RESTING && !ship.flags.has(ShipFlags::EJECTED)).then(|| {
            let (at, damage) = (now.rotation.inverse() * -normal * ship.radius, (closing * closing / SOFTNESS) as f32);
            let event = Event::new("collided").with("ship", object).with("with", land.object);
            world.emit(event.with("at", (next - normal * KEEL[0] * ship.radius).abi()).with("speed", closing));
            let (cause, at) = (Cause::COLLISION, at.abi());
            Blow { victim: object, at, cause, shield: damage, hull: damage, component: damage, ..Blow::default() }
        })
    }
}

impl System for Terrain {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        let Some(land) = self.land().filter(|_| world.is_step()) else { return Ok(()) };
        let (game, mut blows) = (&self.game, Vec::new());
        for ship in game.controls.matching(world, |controls| controls.motion != Name::NONE) {
            if game.is(world, ship, ShipFlags(ShipFlags::ANCHORED.0 | ShipFlags::SCENERY.0)) {
                let now = world.place(ship).abi();
                world.body_mut(ship).into_iter().for_each(|body| (body.velocity, body.next) = (Vec3::default(), now));
            } else if game.launches.read(world, ship).style == Name::NONE {
                blows.extend(self.support(land, world, ship));
                let is_looking =
                    world.tick().is_multiple_of(LOOKING) && game.tasks.read(world, ship).order != Name::NONE;
                if let Some(way) = is_looking.then(|| land.escape(game, world, ship)).flatten() {
                    game.lookouts.change(world, ship, |lookout| lookout.escape = way.abi());
                }
            }
        }
        game.strike(world, &blows)
    }
}
