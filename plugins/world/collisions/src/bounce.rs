//! What becomes of two ships that meet: they bounce, and each takes a blow.

use crate::{
    box_tree::swept_box,
    snapshot::Snapshot,
    solid::{Solid, sphere_entry},
};
use sortie_sdk::{
    abi::game::{collision::Misses, launch::LaunchFlags},
    events::Collided,
    prelude::*,
};
use std::collections::BTreeSet;

/// A ship may be knocked into another, and that into a third, this many times in one step.
const PASSES: usize = 10;
/// After a bounce, a sphere's middle is set this many of its radii from where the two met.
const SEPARATION_RADII: f64 = 1.1;
/// A blow is the impulse over this many times the lighter mass.
const BLOW_MASSES: f64 = 10.0;
/// The most ships that one is knocked by in one pass, so that a heap of them takes linear time.
const MOST_PARTNERS: usize = 16;

/// Bounces every pair that meets in this step, and returns their blows.
pub fn resolve_all(game: &Combat, world: &mut World, snapshot: &mut Snapshot) -> Vec<Blow> {
    let is_loose_sphere = |solid: &Solid| {
        let launch = game.launches.get(world, solid.object);
        !solid.has_faces() && !launch.is_some_and(|launch| launch.flags.has(LaunchFlags::RIDING))
    };
    let is_loose: Vec<bool> = snapshot.solids.iter().map(is_loose_sphere).collect();
    let mut to_check: Vec<usize> = (0..is_loose.len()).filter(|&index| is_loose[index]).collect();
    let mut resolver = Resolver { game, world, snapshot, is_loose, touched: BTreeSet::new(), blows: Vec::new() };
    for _ in 0..PASSES {
        to_check = resolver.run_pass(&to_check);
    }
    resolver.blows
}

/// The work of one step. It knows each ship by the index of its solid.
struct Resolver<'a> {
    game: &'a Combat,
    world: &'a mut World,
    snapshot: &'a mut Snapshot,
    /// For each ship, whether it is a sphere that is not riding a carrier.
    is_loose: Vec<bool>,
    /// The pairs that have touched in this step, each with its lower index first.
    touched: BTreeSet<[usize; 2]>,
    blows: Vec<Blow>,
}

/// One of two spheres, as they touch.
struct Sphere {
    index: usize,
    position: Vector,
    rotation: Rotation,
    velocity: Vector,
    radius: f64,
    mass: f64,
    is_anchored: bool,
}

/// When and how two spheres touch.
struct SphereTouch {
    /// The share of the step.
    share: f64,
    /// From the second toward the first.
    normal: Vector,
}

/// When two spheres first touch in the step. Two that only start in touch, and are parting, do not.
fn sphere_touch(one: &Solid, other: &Solid) -> Option<SphereTouch> {
    let from = one.position(0.0) - other.position(0.0);
    let to = one.position(1.0) - other.position(1.0);
    let radii = one.ship.radius + other.ship.radius;
    let share = sphere_entry(from, to, radii)?;
    let is_meeting = share > 0.0 || to.norm() < radii || from.dot(&(to - from)) < 0.0;
    if !is_meeting {
        return None;
    }
    Some(SphereTouch { share, normal: from.lerp(&to, share).try_normalize(1e-9).unwrap_or(Vector::x()) })
}

/// The impulse of an elastic bounce.
fn elastic_impulse(closing_speed: f64, one_mass: f64, other_mass: f64) -> f64 {
    2.0 * closing_speed * one_mass * other_mass / (one_mass + other_mass)
}

impl Resolver<'_> {
    /// Bounces each of some ships off whatever it meets. Returns those that have been knocked, in order.
    fn run_pass(&mut self, ships: &[usize]) -> Vec<usize> {
        let mut knocked = Vec::new();
        let mut partners = Vec::new();
        for &ship in ships {
            self.find_partners(ship, &mut partners);
            for &partner in &partners {
                if self.try_bounce(ship, partner) {
                    knocked.push(ship);
                    if self.is_loose[partner] {
                        knocked.push(partner);
                    }
                }
            }
        }
        knocked.sort_unstable();
        knocked.dedup();
        knocked
    }

    /// Lists the ships that one might meet. Those with faces come last, so that nothing is left knocked into them.
    fn find_partners(&self, ship: usize, partners: &mut Vec<usize>) {
        let solids = &self.snapshot.solids;
        let own = &solids[ship];
        let path = swept_box(own.position(0.0), own.position(1.0), own.ship.radius);
        let can_meet = |&other: &usize| other != ship && (self.is_loose[other] || solids[other].has_faces());
        partners.clear();
        partners.extend(self.snapshot.overlapping(&path).filter(can_meet).take(MOST_PARTNERS));
        partners.sort_unstable_by_key(|&other| (!self.is_loose[other], other));
    }

    fn passes_through(&self, one: &Solid, other: &Solid) -> bool {
        let carrier_of = |solid: &Solid| self.game.launches.read(self.world, solid.object).carrier;
        let carrier = carrier_of(one);
        let launch_together = carrier != Object::NONE && carrier == carrier_of(other);
        let [.., ridden] = one.ship.passes_through;
        let ride_together = ridden != Object::NONE && other.ship.passes_through.ends_with(&[ridden]);
        launch_together
            || ride_together
            || one.ship.passes_through.contains(&other.object)
            || other.ship.passes_through.contains(&one.object)
    }

    /// Returns whether they touched. A pair only hurts each other at its first touch of a step.
    fn try_bounce(&mut self, ship: usize, partner: usize) -> bool {
        let solids = &self.snapshot.solids;
        if self.passes_through(&solids[ship], &solids[partner]) {
            return false;
        }
        let pair = [ship.min(partner), ship.max(partner)];
        let is_first_touch = !self.touched.contains(&pair);
        let has_touched = if solids[partner].has_faces() {
            self.bounce_off_faces(ship, partner, is_first_touch)
        } else {
            is_first_touch && self.bounce_spheres(ship, partner)
        };
        if has_touched {
            self.touched.insert(pair);
        }
        has_touched
    }

    fn sphere(&self, index: usize, share: f64) -> Sphere {
        let solid = &self.snapshot.solids[index];
        let mass = f64::from(self.game.hulls.read(self.world, solid.object).mass);
        Sphere {
            index,
            position: solid.position(share),
            rotation: solid.now.rotation,
            velocity: self.world.velocity(solid.object),
            radius: solid.ship.radius,
            mass: if mass > 0.0 { mass } else { 1.0 },
            is_anchored: solid.ship.flags.has(ShipFlags::ANCHORED),
        }
    }

    /// Returns whether they touched.
    fn bounce_spheres(&mut self, ship: usize, partner: usize) -> bool {
        let solids = &self.snapshot.solids;
        let Some(SphereTouch { share, normal }) = sphere_touch(&solids[ship], &solids[partner]) else { return false };
        let one = self.sphere(ship, share);
        let other = self.sphere(partner, share);
        let meeting_point = match (one.is_anchored, other.is_anchored) {
            (true, true) => return false,
            (true, false) => one.position - normal * one.radius,
            (false, true) => other.position + normal * other.radius,
            (false, false) => (one.position + other.position) / 2.0,
        };
        let closing_speed = (other.velocity - one.velocity).dot(&normal).max(0.0);
        let impulse = elastic_impulse(closing_speed, one.mass, other.mass);
        let damage = impulse / (BLOW_MASSES * one.mass.min(other.mass));
        for (sphere, struck_by, outward) in [(&one, partner, normal), (&other, ship, -normal)] {
            if !sphere.is_anchored {
                let destination = meeting_point + outward * SEPARATION_RADII * sphere.radius;
                self.send(sphere.index, destination, sphere.velocity + outward * impulse / sphere.mass);
            }
            let struck_at = sphere.rotation.inverse() * -outward * sphere.radius;
            self.add_blow(sphere.index, struck_by, struck_at, 0, damage);
        }
        self.emit_collided(ship, partner, meeting_point, closing_speed);
        true
    }

    /// Returns whether they touched. The capital ship is too heavy to be moved.
    fn bounce_off_faces(&mut self, ship: usize, partner: usize, is_first_touch: bool) -> bool {
        let small = &self.snapshot.solids[ship];
        let capital = &self.snapshot.solids[partner];
        let ball = small.as_ball(1.0);
        let Some(contact) = capital.cast(&ball, Misses::default()) else { return false };
        let normal = contact.normal.na();
        let hull_point = capital.locate(contact.at.na(), 0.0);
        let hull_velocity = capital.locate(contact.at.na(), 1.0) - hull_point;
        let velocity = self.world.velocity(small.object);
        let closing_speed = (hull_velocity - velocity).dot(&normal).max(0.0);
        let struck_at = small.now.rotation.inverse() * -normal * ball.radius;

        // It stops where it touched, is carried along with the hull, and is set a little off it.
        let carried_to = ball.from.lerp(&ball.to, contact.along) + hull_velocity * (1.0 - contact.along);
        let destination = carried_to + normal * (SEPARATION_RADII - 1.0) * ball.radius;
        self.send(ship, destination, velocity + normal * 2.0 * closing_speed);
        if is_first_touch {
            let damage = 2.0 * closing_speed / BLOW_MASSES;
            self.add_blow(ship, partner, struck_at, 0, damage);
            self.add_blow(partner, ship, contact.at.na(), contact.part, damage);
            self.emit_collided(ship, partner, hull_point, closing_speed);
        }
        true
    }

    fn object(&self, index: usize) -> Object {
        self.snapshot.solids[index].object
    }

    /// Changes where a ship ends the step, and its velocity.
    fn send(&mut self, ship: usize, to: Vector, velocity: Vector) {
        self.snapshot.redirect(ship, to);
        if let Some(body) = self.world.body_mut(self.object(ship)) {
            body.next.position = to.abi();
            body.velocity = velocity.abi();
        }
    }

    /// `at` is in the victim's frame.
    fn add_blow(&mut self, victim: usize, by: usize, at: Vector, part: u32, damage: f64) {
        self.blows.push(Blow {
            victim: self.object(victim),
            by: self.object(by),
            at: at.abi(),
            part,
            cause: Cause::COLLISION,
            shield: damage as f32,
            hull: damage as f32,
            component: damage as f32,
            ..Blow::default()
        });
    }

    fn emit_collided(&mut self, ship: usize, partner: usize, at: Vector, speed: f64) {
        self.world.emit(Collided { ship: self.object(ship), with: self.object(partner), at: at.abi(), speed });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solid::tests::sphere;

    /// How a sphere that goes along Z meets one at the origin. Their radii come to 200.
    fn touch(from_z: f64, to_z: f64) -> Option<SphereTouch> {
        sphere_touch(&sphere(0, Vector::z() * from_z, Vector::z() * to_z), &sphere(1, Vector::zeros(), Vector::zeros()))
    }

    #[test]
    fn spheres_touch_when_their_middles_are_their_radii_apart() {
        let SphereTouch { share, normal } = touch(-500.0, 500.0).unwrap();
        assert!((share - 0.3).abs() < 1e-12);
        assert_eq!(normal, -Vector::z());
    }

    #[test]
    fn spheres_that_overlap_bounce_unless_they_are_parting_and_will_be_clear() {
        assert!(touch(150.0, 400.0).is_none());
        assert!(touch(150.0, 180.0).is_some());
        assert!(touch(150.0, -400.0).is_some());
    }

    #[test]
    fn equal_masses_swap_their_speeds() {
        assert_eq!(elastic_impulse(450.0, 10.0, 10.0) / 10.0, 450.0);
    }
}
