//! What becomes of two ships that meet: they bounce, and each takes a blow.

use crate::{
    snapshot::{Snapshot, Solid, reaches},
    tree::boxed,
};
use sortie_sdk::{
    abi::game::{collision::Misses, launch::LaunchFlags},
    prelude::*,
};

/// A ship may be knocked into another, and that into a third, this many times in one step.
const PASSES: usize = 10;
/// Two spheres are set this many radii from their midpoint.
const APART: f64 = 1.1;
/// A blow is the impulse over this many times the lighter mass.
const BLOW_MASSES: f64 = 10.0;
/// The most ships that one is knocked by in one pass, so that a heap of them takes linear time.
const MOST_PARTNERS: usize = 16;

struct Meeting<'a> {
    game: &'a Combat,
    world: &'a mut World,
    snapshot: &'a mut Snapshot,
    blows: Vec<Blow>,
}

/// Bounces every pair that meets in this step, and returns their blows.
pub fn all(game: &Combat, world: &mut World, snapshot: &mut Snapshot) -> Result<Vec<Blow>> {
    let is_free = |solid: &Solid| {
        solid.faces.is_none() && !game.launches.read(world, solid.object).flags.has(LaunchFlags::RIDING)
    };
    let free: Vec<bool> = snapshot.solids.iter().map(is_free).collect();
    let mut moved: Vec<usize> = (0..free.len()).filter(|&index| free[index]).collect();
    let mut meeting = Meeting { game, world, snapshot, blows: Vec::new() };
    let mut met = std::collections::BTreeSet::new();
    for _ in 0..PASSES {
        for one in std::mem::take(&mut moved) {
            let solid = &meeting.snapshot.solids[one];
            let way = boxed(solid.position(0.0), solid.position(1.0), solid.ship.radius);
            let is_partner =
                |&other: &usize| other != one && (free[other] || meeting.snapshot.solids[other].faces.is_some());
            let mut partners: Vec<usize> =
                meeting.snapshot.meeting(&way).filter(is_partner).take(MOST_PARTNERS).collect();
            // Faces come last, so that nothing is left knocked into them.
            partners.sort_by_key(|&other| (!free[other], other));
            for other in partners {
                let pair = (one.min(other), one.max(other));
                if !meeting.passes_through(one, other) && meeting.meet(one, other, !met.contains(&pair)) {
                    met.insert(pair);
                    moved.extend([one, other].into_iter().filter(|&index| free[index]));
                }
            }
        }
        moved.sort_unstable();
        moved.dedup();
    }
    Ok(meeting.blows)
}

impl Meeting<'_> {
    fn passes_through(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|index| &self.snapshot.solids[index]);
        let [own, its] = [one, other].map(|solid| self.game.launches.read(self.world, solid.object).carrier);
        let leave_together = own != Object::NONE && own == its;
        leave_together
            || one.ship.passes_through.contains(&other.object)
            || other.ship.passes_through.contains(&one.object)
    }

    /// Returns whether they touched. A pair only hurts each other at its first touch of a step.
    fn meet(&mut self, one: usize, other: usize, is_first: bool) -> bool {
        if self.snapshot.solids[other].faces.is_some() {
            self.against_faces(one, other, is_first).is_some()
        } else {
            is_first && self.spheres(one, other).is_some()
        }
    }

    fn send(&mut self, index: usize, to: Vector, velocity: Vector) {
        self.snapshot.redirect(index, to);
        if let Some(body) = self.world.body_mut(self.snapshot.solids[index].object) {
            (body.next.position, body.velocity) = (to.abi(), velocity.abi());
        }
    }

    fn hurt(&mut self, [victim, by]: [usize; 2], at: Vector, part: u32, amount: f64) {
        let ([victim, by], amount) = ([victim, by].map(|index| self.snapshot.solids[index].object), amount as f32);
        let (shield, hull, component) = (amount, amount, amount);
        self.blows.push(Blow {
            victim,
            by,
            at: at.abi(),
            part,
            cause: Cause::COLLISION,
            shield,
            hull,
            component,
            ..Blow::default()
        });
    }

    fn announce(&mut self, pair: [usize; 2], at: Vector, closing: f64) {
        let [ship, other] = pair.map(|index| self.snapshot.solids[index].object);
        let event = Event::new("collided").with("ship", ship).with("with", other);
        self.world.emit(event.with("at", at.abi()).with("speed", closing));
    }

    fn spheres(&mut self, one: usize, other: usize) -> Option<()> {
        let solids = [one, other].map(|index| &self.snapshot.solids[index]);
        let ([from, to], radii) = (
            [0.0, 1.0].map(|share| solids[0].position(share) - solids[1].position(share)),
            solids.map(|solid| solid.ship.radius),
        );
        let anchored = solids.map(|solid| solid.ship.flags.has(ShipFlags::ANCHORED));
        let share = reaches(from, to, radii[0] + radii[1])
            .filter(|_| anchored != [true; 2])
            .filter(|&share| share > 0.0 || to.norm() < radii[0] + radii[1] || from.dot(&(to - from)) < 0.0)?;
        let normal = from.lerp(&to, share).try_normalize(1e-9).unwrap_or(Vector::x());
        let middle = match anchored {
            [true, _] => solids[0].position(share) - normal * radii[0],
            [_, true] => solids[1].position(share) + normal * radii[1],
            _ => (solids[0].position(share) + solids[1].position(share)) / 2.0,
        };
        let velocities = solids.map(|solid| self.world.velocity(solid.object));
        let masses = solids
            .map(|solid| f64::from(self.game.hulls.read(self.world, solid.object).mass))
            .map(|mass| if mass > 0.0 { mass } else { 1.0 });
        let closing = (velocities[1] - velocities[0]).dot(&normal).max(0.0);
        let impulse = 2.0 * closing * masses[0] * masses[1] / (masses[0] + masses[1]);
        let struck =
            [(0, -normal), (1, normal)].map(|(index, way)| solids[index].now.rotation.inverse() * way * radii[index]);
        for (side, (pair, outward)) in [([one, other], normal), ([other, one], -normal)].into_iter().enumerate() {
            if !anchored[side] {
                let velocity = velocities[side] + outward * impulse / masses[side];
                self.send(pair[0], middle + outward * APART * radii[side], velocity);
            }
            self.hurt(pair, struck[side], 0, impulse / (BLOW_MASSES * masses[0].min(masses[1])));
        }
        self.announce([one, other], middle, closing);
        Some(())
    }

    /// A capital ship is too heavy to feel it.
    fn against_faces(&mut self, one: usize, other: usize, is_first: bool) -> Option<()> {
        let [small, capital] = [one, other].map(|index| &self.snapshot.solids[index]);
        let (ends, radius) = ([0.0, 1.0].map(|share| small.position(share)), small.ship.radius);
        let contact = capital.cast(ends, [0.0, 1.0], radius, Misses::default())?;
        let (normal, at) = (contact.normal.na(), contact.at.na());
        let surface = [0.0, 1.0].map(|share| capital.locate(at, share));
        let velocity = self.world.velocity(small.object);
        let closing = (surface[1] - surface[0] - velocity).dot(&normal).max(0.0);
        // It stops where it touched, is carried along with the hull, and is set a little off it.
        let touched = ends[0].lerp(&ends[1], contact.along) + (surface[1] - surface[0]) * (1.0 - contact.along);
        let struck = small.now.rotation.inverse() * -normal * radius;
        self.send(one, touched + normal * (APART - 1.0) * radius, velocity + normal * 2.0 * closing);
        if is_first {
            self.hurt([one, other], struck, 0, 2.0 * closing / BLOW_MASSES);
            self.hurt([other, one], at, contact.part, 2.0 * closing / BLOW_MASSES);
            self.announce([one, other], surface[0], closing);
        }
        Some(())
    }
}
