//! The ways in which the original's ships move, and a Newtonian one.

use crate::{Borrows, Flight};
use sortie_sdk::{
    abi::game::{
        fitness::STEERING,
        motion::{Handling, Motion, MotionRef},
    },
    prelude::*,
};
use std::rc::Rc;

/// A speed or rate below this is rest. Decay alone would never get there, and would turn denormal.
const AT_REST: f64 = 1e-9;
/// The share of its top speed at which a ship slides sideways.
const STRAFE_SPEED: f64 = 0.25;
/// A Newtonian ship gains this share of the speed that the same ship would in its first step of plain motion.
const NEWTONIAN_THRUST: f64 = 0.5;

#[derive(Clone, Copy)]
enum Way {
    /// Ordinary flight.
    Normal,
    /// Flight with no drag.
    Newtonian,
    /// No thrust and no steering.
    Coast,
    /// Thrust along one of the ship's axes, at any throttle, with no penalty for turning slowly.
    Straight(Vector, Borrows),
}

struct Moving(Rc<Flight>, Way);

pub fn provide(host: &Host, flight: &Rc<Flight>) -> Result {
    let ways = [
        ("normal", Way::Normal),
        ("newtonian", Way::Newtonian),
        ("coast", Way::Coast),
        ("plain", Way::Straight(Vector::z(), Borrows::PLAIN)),
        ("downward", Way::Straight(Vector::y(), Borrows::DOWNWARD)),
    ];
    ways.into_iter().try_for_each(|(name, way)| host.provide(name, MotionRef::of(Moving(flight.clone(), way))))
}

fn ease(old: f64, goal: f64, inertia: f64) -> f64 {
    let eased = inertia * old + (1.0 - inertia) * goal;
    if eased.abs() < AT_REST { 0.0 } else { eased }
}

/// Forward speed eases by its signed square, so a ship picks up speed quickly and sheds it slowly.
fn normal_velocity(seen: Vector, throttle: f64, strafe: f64, stats: &Handling) -> Vector {
    let square = |speed: f64| speed * speed.abs();
    let squared = ease(square(seen.z), square(throttle * stats.max_speed), stats.inertia);
    Vector::new(
        ease(seen.x, strafe * stats.max_speed * STRAFE_SPEED, stats.inertia),
        ease(seen.y, 0.0, stats.inertia),
        squared.abs().sqrt().copysign(squared),
    )
}

/// Thrust changes the velocity and nothing slows it, up to twice the speed that the throttle would cruise at.
fn newtonian_velocity(seen: Vector, throttle: f64, strafe: f64, stats: &Handling) -> Vector {
    let push = stats.max_speed * (1.0 - stats.inertia) * NEWTONIAN_THRUST;
    (seen + Vector::new(strafe * STRAFE_SPEED, 0.0, throttle) * push)
        .cap_magnitude(seen.norm().max(2.0 * stats.max_speed))
}

impl Moving {
    /// A ship's velocity and rates of turn for the coming step.
    fn answer(&self, view: &View, ship: Object, facing: Rotation) -> (Vector, [f64; 3]) {
        let Self(flight, way) = self;
        let (controls, own) = (flight.game.controls.read(view, ship), flight.game.handling.read(view, ship));
        let (old_velocity, throttle) = (view.velocity(ship), flight.game.thrust(view, ship));
        let under_power = |velocity: fn(Vector, f64, f64, &Handling) -> Vector| {
            let max_speed = flight.game.full_speed(view, ship);
            let (seen, strafe) = (facing.inverse() * old_velocity, controls.strafe.clamp(-1.0, 1.0));
            facing * velocity(seen, throttle, strafe.into(), &Handling { max_speed, ..own })
        };
        let (stats, velocity, sluggishness) = match *way {
            Way::Coast => return (old_velocity, own.rates),
            Way::Normal => (own, under_power(normal_velocity), (3.0 - 2.0 * throttle.abs()).max(1.0)),
            Way::Newtonian => (own, under_power(newtonian_velocity), 1.0),
            Way::Straight(axis, borrowing) => {
                let borrowed = flight.reference.get().filter(|_| flight.borrows.read(view, ship).has(borrowing));
                let stats = borrowed.unwrap_or(own);
                let goal = facing * axis * (throttle * stats.max_speed);
                (stats, old_velocity.zip_map(&goal, |old, goal| ease(old, goal, stats.inertia)), 1.0)
            }
        };
        let steering = flight.game.fitness(view, ship, STEERING);
        let inputs =
            [controls.pitch, controls.yaw, controls.roll].map(|input| f64::from(input.clamp(-1.0, 1.0)) * steering);
        let rates = [0, 1, 2].map(|axis| {
            ease(own.rates[axis], stats.max_rates[axis] * inputs[axis] / sluggishness, stats.rate_inertia[axis])
        });
        (velocity, rates)
    }
}

impl Motion for Moving {
    fn step(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        for &ship in ships {
            let (velocity, rates) = self.answer(world, ship, world.place(ship).rotation);
            self.0.game.fly_on(world, ship, velocity, rates);
        }
        Ok(())
    }

    fn drifts(&self) -> Result<bool> {
        Ok(matches!(self.1, Way::Newtonian))
    }
}
