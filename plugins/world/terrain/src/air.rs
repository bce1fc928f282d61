//! Flight in air: thrust, drag, gravity, and as much lift as the speed allows.

use crate::Terrain;
use sortie_sdk::{
    abi::game::{fitness::STEERING, launch::LaunchFlags, motion::Motion},
    math::nose,
    prelude::*,
};

/// The name that the motion is provided under.
pub const MOTION: &str = "atmospheric";
/// The Earth's gravity: 9.81 metres a second each second, in units a step each step.
const EARTH_GRAVITY: f64 = 1.5696;
/// What full thrust adds on a step, as a share of the top speed. Drag matches it at that speed.
const THRUST: f64 = 0.016;
/// The fuselage gives this share of the wings' lift, sideways.
const SIDE_LIFT: f64 = 0.6;
/// The share of lift that is paid for as drag.
const INDUCED_DRAG: f64 = 0.04;
/// The share of its steering that a ship keeps with no air over its wings.
const LEAST_AUTHORITY: f64 = 0.3;
/// How fast a fully stalled ship's nose drops, in radians a step.
const NOSE_DROP: f64 = 0.03;
/// Pilots keep at least this throttle, to stay up.
const LEAST_THROTTLE: f32 = 0.6;

impl Motion for Terrain {
    fn step(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        let full_speeds = self.game.performance.full_speed(world, &ships);
        for (&ship, full_speed) in ships.iter().zip(full_speeds) {
            // Its carrier holds it up, so it neither falls nor stalls.
            if self.game.launches.read(world, ship).flags.has(LaunchFlags::RIDING) {
                self.game.fly_on(world, ship, Vector::zeros(), [0.0; 3]);
                continue;
            }
            let lift = self.lift(world, ship);
            let rates = self.next_rates(world, ship, lift);
            let velocity = self.next_velocity(world, ship, lift, full_speed);
            self.game.fly_on(world, ship, velocity, rates);
        }
        Ok(())
    }

    fn least_throttle(&self) -> Result<f32> {
        Ok(LEAST_THROTTLE)
    }
}

impl Terrain {
    /// In units a step each step.
    pub fn gravity(&self) -> f64 {
        EARTH_GRAVITY * self.land.get().map_or(1.0, |land| land.file.gravity)
    }

    /// Whether a ship's usual motion is this one.
    pub fn flies_in_air(&self, view: &View, ship: Object) -> bool {
        self.game.handling.read(view, ship).model == const { Name::new(MOTION) }
    }

    /// The most lift that a ship's wings can give, in the Earth's gravities.
    pub fn lift(&self, view: &View, ship: Object) -> f64 {
        let stall_speed = self.wings.read(view, ship).stall * self.game.handling.read(view, ship).max_speed;
        if stall_speed <= 0.0 {
            return f64::INFINITY;
        }
        let airspeed = (view.place(ship).rotation.inverse() * view.velocity(ship)).z.max(0.0);
        let ratio = airspeed / stall_speed;
        ratio * ratio
    }

    /// Keeps a new ship from starting in a stall.
    pub fn give_airspeed(&self, world: &mut World, ship: Object) {
        if !self.flies_in_air(world, ship) {
            return;
        }
        let top_speed = self.game.handling.read(world, ship).max_speed;
        let throttle = f64::from(self.game.controls.read(world, ship).throttle);
        let velocity = nose(&world.place(ship)) * top_speed * throttle;
        self.game.ship(world, ship).set_velocity(velocity);
    }

    /// A ship's pitch, yaw and roll for this step, in radians.
    fn next_rates(&self, view: &View, ship: Object, lift: f64) -> [f64; 3] {
        let controls = self.game.controls.read(view, ship);
        let handling = self.game.handling.read(view, ship);
        let inputs = [controls.pitch, controls.yaw, controls.roll];
        let authority = lift.clamp(LEAST_AUTHORITY, 1.0) * self.game.fitness(view, ship, STEERING);
        let nose_drop = self.nose_drop(view, ship, lift);
        std::array::from_fn(|axis| {
            let steered = handling.max_rates[axis] * f64::from(inputs[axis].clamp(-1.0, 1.0)) * authority;
            let wanted = steered + nose_drop[axis];
            wanted + (handling.rates[axis] - wanted) * handling.rate_inertia[axis]
        })
    }

    /// The pitch, yaw and roll by which a stall turns a ship's nose toward the ground.
    fn nose_drop(&self, view: &View, ship: Object, lift: f64) -> [f64; 3] {
        // One that has come down can lift its nose, and take off again.
        let radius = self.game.ships.read(view, ship).radius;
        let is_on_ground = self.land.get().is_some_and(|land| land.field.altitude(view.position(ship)) < radius);
        let rate = if is_on_ground { 0.0 } else { NOSE_DROP * (1.0 - lift).max(0.0) };
        let down = view.place(ship).rotation.inverse() * Vector::y() * rate;
        [-down.y, down.x, 0.0]
    }

    /// `full_speed` is what the ship's thrust is a share of.
    fn next_velocity(&self, view: &View, ship: Object, lift: f64, full_speed: f64) -> Vector {
        let rotation = view.place(ship).rotation;
        let throttle = self.game.thrust(view, ship);
        let top_speed = self.game.handling.read(view, ship).max_speed.max(1.0);
        let velocity = view.velocity(ship);
        let drag = velocity * (THRUST * velocity.norm() / top_speed).min(1.0);
        let mut airflow = rotation.inverse() * (velocity - drag + Vector::y() * self.gravity());
        // Damage takes thrust and not its square, so that a battered ship can still climb.
        airflow.z += THRUST * throttle * throttle.abs() * full_speed;
        rotation * turn_toward_nose(airflow, EARTH_GRAVITY * lift, self.gravity())
    }
}

/// The wings turn a velocity of the ship's frame toward the nose, by at most so many units a step. What they give
/// beyond holding it up costs a little speed.
fn turn_toward_nose(velocity: Vector, most_lift: f64, gravity: f64) -> Vector {
    let most_sideways = most_lift * SIDE_LIFT;
    let cancelled =
        Vector::new(velocity.x.clamp(-most_sideways, most_sideways), velocity.y.clamp(-most_lift, most_lift), 0.0);
    let turned = velocity - cancelled;
    let is_flying_forward = turned.z > cancelled.norm();
    if !is_flying_forward {
        return turned;
    }
    let speed_lost = INDUCED_DRAG * (cancelled.norm() - gravity).max(0.0);
    turned.normalize() * (velocity.norm() - speed_lost).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wings_with_lift_to_spare_turn_the_path_to_the_nose_for_a_little_speed() {
        // Of the 60 that they turn, 50 is beyond gravity, and costs 2.
        let turned = turn_toward_nose(Vector::new(0.0, 60.0, 80.0), 1000.0, 10.0);
        assert!((turned - Vector::z() * 98.0).norm() < 1e-9);
    }

    #[test]
    fn wings_with_no_lift_turn_nothing() {
        let velocity = Vector::new(30.0, 60.0, 80.0);
        assert!((turn_toward_nose(velocity, 0.0, 10.0) - velocity).norm() < 1e-9);
    }
}
