//! The ways in which the original's ships move, a Newtonian one, and the system that runs them all.

use crate::handling::{Borrows, LaunchHandling};
use sortie_sdk::{
    abi::game::{
        fitness::STEERING,
        motion::{Handling, Motion, MotionRef},
    },
    game::by_name,
    host::call,
    prelude::*,
};
use std::rc::Rc;

/// A speed or rate below this is rest. Decay alone would never get there, and would turn denormal.
const AT_REST: f64 = 1e-9;
/// The share of its top speed at which a ship slides sideways.
const STRAFE_SPEED: f64 = 0.25;
/// A Newtonian ship gains this share of the speed that the same ship would in its first step of plain motion.
const NEWTONIAN_THRUST: f64 = 0.5;
/// A Newtonian ship's own thrust takes it up to this many times its top speed.
const NEWTONIAN_SPEED_LIMIT: f64 = 2.0;

#[derive(Clone, Copy)]
enum MotionKind {
    /// Ordinary flight.
    Normal,
    /// Flight with no drag.
    Newtonian,
    /// No thrust and no steering.
    Coast,
    /// Thrust along one of the ship's axes, at any throttle, with no penalty for turning slowly.
    Straight { axis: Vector, borrows: Borrows },
}

const MOTIONS: [(&str, MotionKind); 5] = [
    ("normal", MotionKind::Normal),
    ("newtonian", MotionKind::Newtonian),
    ("coast", MotionKind::Coast),
    ("plain", MotionKind::Straight { axis: Vector::new(0.0, 0.0, 1.0), borrows: Borrows::PLAIN }),
    ("downward", MotionKind::Straight { axis: Vector::new(0.0, 1.0, 0.0), borrows: Borrows::DOWNWARD }),
];

pub fn provide(host: &Host, launch_handling: &Rc<LaunchHandling>) -> Result {
    let game = Rc::new(Combat::new(host)?);
    for (name, kind) in MOTIONS {
        let motion = ShipMotion { game: game.clone(), launch_handling: launch_handling.clone(), kind };
        host.provide(name, MotionRef::of(motion))?;
    }
    Ok(())
}

fn ease(old: f64, goal: f64, inertia: f64) -> f64 {
    let eased = inertia * old + (1.0 - inertia) * goal;
    if eased.abs() < AT_REST { 0.0 } else { eased }
}

/// What a ship's engines are doing on one step.
struct Thrust {
    /// The share of `full_speed` that is asked for.
    throttle: f64,
    /// From -1 to 1. Positive slides right.
    strafe: f64,
    /// Units a step.
    full_speed: f64,
    /// The share of its speed that the ship keeps from step to step.
    inertia: f64,
}

impl Thrust {
    /// Forward speed eases by its signed square, so a ship picks up speed quickly and sheds it slowly.
    /// Both velocities are in the ship's frame.
    fn normal_velocity(&self, old: Vector) -> Vector {
        let signed_square = |speed: f64| speed * speed.abs();
        let squared = ease(signed_square(old.z), signed_square(self.throttle * self.full_speed), self.inertia);
        Vector::new(
            ease(old.x, self.strafe * self.full_speed * STRAFE_SPEED, self.inertia),
            ease(old.y, 0.0, self.inertia),
            squared.abs().sqrt().copysign(squared),
        )
    }

    /// Thrust changes the velocity and nothing slows it. Both velocities are in the ship's frame.
    fn newtonian_velocity(&self, old: Vector) -> Vector {
        let acceleration = self.full_speed * (1.0 - self.inertia) * NEWTONIAN_THRUST;
        let push = Vector::new(self.strafe * STRAFE_SPEED, 0.0, self.throttle) * acceleration;
        let speed_limit = old.norm().max(NEWTONIAN_SPEED_LIMIT * self.full_speed);
        (old + push).cap_magnitude(speed_limit)
    }
}

/// In normal motion a ship turns a third as fast with its throttle closed as with it open.
fn turn_penalty(throttle: f64) -> f64 {
    (3.0 - 2.0 * throttle.abs()).max(1.0)
}

/// How a ship moves over the coming step.
struct Movement {
    /// Units a step.
    velocity: Vector,
    /// Pitch, yaw and roll, in radians a step.
    rates: [f64; 3],
}

struct ShipMotion {
    game: Rc<Combat>,
    launch_handling: Rc<LaunchHandling>,
    kind: MotionKind,
}

impl ShipMotion {
    fn movement(&self, view: &View, ship: Object, full_speed: f64) -> Movement {
        let own = self.game.handling.read(view, ship);
        let old_velocity = view.velocity(ship);
        let facing = view.place(ship).rotation;
        match self.kind {
            MotionKind::Coast => Movement { velocity: old_velocity, rates: own.rates },
            MotionKind::Normal => {
                let thrust = self.thrust(view, ship, full_speed, own.inertia);
                Movement {
                    velocity: facing * thrust.normal_velocity(facing.inverse() * old_velocity),
                    rates: self.rates(view, ship, &own, turn_penalty(thrust.throttle)),
                }
            }
            MotionKind::Newtonian => {
                let thrust = self.thrust(view, ship, full_speed, own.inertia);
                Movement {
                    velocity: facing * thrust.newtonian_velocity(facing.inverse() * old_velocity),
                    rates: self.rates(view, ship, &own, 1.0),
                }
            }
            MotionKind::Straight { axis, borrows } => {
                let borrowed = self.launch_handling.borrowed(view, ship, borrows);
                let handling = Handling { rates: own.rates, ..borrowed.unwrap_or(own) };
                let goal = facing * axis * (self.game.thrust(view, ship) * handling.max_speed);
                Movement {
                    velocity: old_velocity.zip_map(&goal, |old, goal| ease(old, goal, handling.inertia)),
                    rates: self.rates(view, ship, &handling, 1.0),
                }
            }
        }
    }

    fn thrust(&self, view: &View, ship: Object, full_speed: f64, inertia: f64) -> Thrust {
        Thrust {
            throttle: self.game.thrust(view, ship),
            strafe: self.game.controls.read(view, ship).strafe.clamp(-1.0, 1.0).into(),
            full_speed,
            inertia,
        }
    }

    /// Eases each rate of turn toward what the stick asks for, divided by a penalty.
    fn rates(&self, view: &View, ship: Object, handling: &Handling, penalty: f64) -> [f64; 3] {
        let controls = self.game.controls.read(view, ship);
        let stick = [controls.pitch, controls.yaw, controls.roll];
        let fitness = self.game.fitness(view, ship, STEERING);
        std::array::from_fn(|axis| {
            let input = f64::from(stick[axis].clamp(-1.0, 1.0)) * fitness;
            let goal = handling.max_rates[axis] * input / penalty;
            ease(handling.rates[axis], goal, handling.rate_inertia[axis])
        })
    }
}

impl Motion for ShipMotion {
    fn step(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        let full_speeds = self.game.performance.full_speed(world, &ships);
        for (&ship, full_speed) in ships.iter().zip(full_speeds) {
            let Movement { velocity, rates } = self.movement(world, ship, full_speed);
            self.game.fly_on(world, ship, velocity, rates);
        }
        Ok(())
    }

    fn drifts(&self) -> Result<bool> {
        Ok(matches!(self.kind, MotionKind::Newtonian))
    }
}

/// On each step, hands every ship to the motion that it flies by.
pub struct MotionSystem {
    game: Game,
    motions: Lookup<MotionRef>,
}

impl MotionSystem {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, motions: host.lookup() })
    }

    fn motion_of(&self, view: &View, ship: Object, controls: &Controls) -> Name {
        match controls.motion {
            motion::NORMAL if self.game.is(view, ship, ShipFlags::ADRIFT) => motion::COAST,
            motion::NORMAL => self.game.handling.read(view, ship).model,
            other => other,
        }
    }
}

impl System for MotionSystem {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MOTION)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        let controlled = self.game.controls.iter(world);
        let batches = by_name(controlled.map(|(ship, controls)| (self.motion_of(world, ship, controls), ship)));
        for (name, ships) in batches {
            // Normal motion stands in for one whose plugin has failed.
            let motion = self.motions.get(world, name).or_else(|| self.motions.get(world, motion::NORMAL));
            if let Some(motion) = motion {
                call(&motion, |motion| motion.step(world, ships.as_slice().into()));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: Thrust = Thrust { throttle: 1.0, strafe: 0.0, full_speed: 300.0, inertia: 0.9 };

    #[test]
    fn normal_speed_builds_by_its_square() {
        let first = FULL.normal_velocity(Vector::zeros());
        let second = FULL.normal_velocity(first);
        assert!((first.z - 9000_f64.sqrt()).abs() < 1e-9);
        assert!((second.z - 17_100_f64.sqrt()).abs() < 1e-9);
    }

    #[test]
    fn a_speed_that_decays_comes_to_rest_exactly() {
        assert_eq!(ease(1e-9, 0.0, 0.9), 0.0);
        assert_eq!(ease(1.0, 0.0, 0.5), 0.5);
    }

    #[test]
    fn newtonian_thrust_stops_at_twice_top_speed_but_never_slows_a_faster_ship() {
        let after = |speed: f64| FULL.newtonian_velocity(Vector::z() * speed).z;
        assert!((after(0.0) - 15.0).abs() < 1e-9);
        assert!((after(595.0) - 600.0).abs() < 1e-9);
        assert!((after(900.0) - 900.0).abs() < 1e-9);
    }
}
