//! Flight in air: thrust, drag, gravity, and as much lift as the speed allows.

use crate::Terrain;
use sortie_sdk::{
    abi::game::{fitness::STEERING, launch::LaunchFlags, motion::Motion},
    math::nose,
    prelude::*,
};

pub const NAME: &str = "atmospheric";
/// The Earth's gravity: 9.81 metres a second each second, in units a step each step.
const GRAVITY: f64 = 1.5696;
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

impl Terrain {
    pub fn gravity(&self) -> f64 {
        GRAVITY * self.land().map_or(1.0, |land| land.file.gravity)
    }

    /// The most lift that a ship's wings can give, in the Earth's gravities.
    pub fn lift(&self, view: &View, ship: Object) -> f64 {
        let stall = self.footings.read(view, ship).stall * self.game.handling.read(view, ship).max_speed;
        let ahead = (view.place(ship).rotation.inverse() * view.velocity(ship)).z.max(0.0);
        if stall > 0.0 { (ahead / stall) * (ahead / stall) } else { f64::INFINITY }
    }

    /// Keeps a new ship from starting in a stall.
    pub fn give_airspeed(&self, world: &mut World, ship: Object) {
        let (own, throttle) = (self.game.handling.read(world, ship), self.game.controls.read(world, ship).throttle);
        let velocity = nose(&world.place(ship)) * own.max_speed * f64::from(throttle);
        if let Some(body) = world.body_mut(ship).filter(|_| own.model == Name::new(NAME)) {
            body.velocity = velocity.abi();
        }
    }

    fn velocity(&self, view: &View, ship: Object, facing: Rotation, lift: f64) -> Vector {
        let (throttle, top) = (self.game.thrust(view, ship), self.game.handling.read(view, ship).max_speed.max(1.0));
        let old = view.velocity(ship);
        let drag = old * (THRUST * old.norm() / top).min(1.0);
        let mut seen = facing.inverse() * (old - drag + Vector::y() * self.gravity());
        // Damage takes thrust and not its square, so that a battered ship can still climb.
        seen.z += THRUST * throttle * throttle.abs() * self.game.full_speed(view, ship);
        // The wings turn the airflow toward the nose, which costs a little speed.
        let (most, speed) = (GRAVITY * lift, seen.norm());
        let turned = Vector::new(seen.x.clamp(-most * SIDE_LIFT, most * SIDE_LIFT), seen.y.clamp(-most, most), 0.0);
        let left = (speed - INDUCED_DRAG * (turned.norm() - self.gravity()).max(0.0)).max(0.0);
        let way = seen - turned;
        facing * if way.z > turned.norm() { way.normalize() * left } else { way }
    }
}

impl Motion for Terrain {
    fn step(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        for &ship in ships {
            // Its carrier holds it up, so it neither falls nor stalls.
            if self.game.launches.read(world, ship).flags.has(LaunchFlags::RIDING) {
                self.game.fly_on(world, ship, Vector::zeros(), [0.0; 3]);
                continue;
            }
            let (controls, own) = (self.game.controls.read(world, ship), self.game.handling.read(world, ship));
            let (facing, lift) = (world.place(ship).rotation, self.lift(world, ship));
            let authority = lift.clamp(LEAST_AUTHORITY, 1.0) * self.game.fitness(world, ship, STEERING);
            // One that has come down can lift its nose, and take off again.
            let radius = self.game.ships.read(world, ship).radius;
            let is_down = self.land().is_some_and(|land| land.field.altitude(world.position(ship)) < radius);
            let down = facing.inverse() * Vector::y() * if is_down { 0.0 } else { NOSE_DROP * (1.0 - lift).max(0.0) };
            let (inputs, drop) = ([controls.pitch, controls.yaw, controls.roll], [-down.y, down.x, 0.0]);
            let rates = [0, 1, 2].map(|axis| {
                let asked = own.max_rates[axis] * f64::from(inputs[axis].clamp(-1.0, 1.0)) * authority + drop[axis];
                asked + (own.rates[axis] - asked) * own.rate_inertia[axis]
            });
            let velocity = self.velocity(world, ship, facing, lift);
            self.game.fly_on(world, ship, velocity, rates);
        }
        Ok(())
    }

    fn least_throttle(&self) -> Result<f32> {
        Ok(0.6)
    }
}
