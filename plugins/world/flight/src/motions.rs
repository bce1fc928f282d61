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
pub enum MotionKind {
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

impl MotionKind {
    /// The kind that a ship flies by, or for a motion of another plugin's, the one that is most like it.
    pub fn nearest_to(handling: &Handling) -> Self {
        if handling.drifts == 0 { Self::Normal } else { Self::Newtonian }
    }
}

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
pub struct Movement {
    /// Units a step.
    pub velocity: Vector,
    /// Pitch, yaw and roll, in radians a step.
    pub rates: [f64; 3],
}

/// All that decides a ship's next step.
pub struct Flight {
    pub controls: Controls,
    pub handling: Handling,
    /// The throttle that it is really flying at.
    pub throttle: f64,
    /// The speed that this is a share of, in units a step.
    pub full_speed: f64,
    /// How well its steering works, where 1 is as usual.
    pub steering: f64,
    pub facing: Rotation,
    /// Units a step.
    pub velocity: Vector,
}

impl Flight {
    pub fn of(game: &Combat, view: &View, ship: Object, full_speed: f64) -> Self {
        Self {
            controls: game.controls.read(view, ship),
            handling: game.handling.read(view, ship),
            throttle: game.thrust(view, ship),
            full_speed,
            steering: game.fitness(view, ship, STEERING),
            facing: view.place(ship).rotation,
            velocity: view.velocity(ship),
        }
    }

    #[inline]
    pub fn movement(&self, kind: MotionKind) -> Movement {
        let facing = self.facing;
        match kind {
            MotionKind::Coast => Movement { velocity: self.velocity, rates: self.handling.rates },
            MotionKind::Normal => Movement {
                velocity: facing * self.thrust().normal_velocity(facing.inverse() * self.velocity),
                rates: self.rates(turn_penalty(self.throttle)),
            },
            MotionKind::Newtonian => Movement {
                velocity: facing * self.thrust().newtonian_velocity(facing.inverse() * self.velocity),
                rates: self.rates(1.0),
            },
            MotionKind::Straight { axis, .. } => {
                let goal = facing * axis * (self.throttle * self.handling.max_speed);
                Movement {
                    velocity: self.velocity.zip_map(&goal, |old, goal| ease(old, goal, self.handling.inertia)),
                    rates: self.rates(1.0),
                }
            }
        }
    }

    fn thrust(&self) -> Thrust {
        Thrust {
            throttle: self.throttle,
            strafe: self.controls.strafe.clamp(-1.0, 1.0).into(),
            full_speed: self.full_speed,
            inertia: self.handling.inertia,
        }
    }

    /// Eases each rate of turn toward what the stick asks for, divided by a penalty.
    fn rates(&self, penalty: f64) -> [f64; 3] {
        let Self { controls, handling, .. } = self;
        let stick = [controls.pitch, controls.yaw, controls.roll];
        std::array::from_fn(|axis| {
            let input = f64::from(stick[axis].clamp(-1.0, 1.0)) * self.steering;
            let goal = handling.max_rates[axis] * input / penalty;
            ease(handling.rates[axis], goal, handling.rate_inertia[axis])
        })
    }
}

struct ShipMotion {
    game: Rc<Combat>,
    launch_handling: Rc<LaunchHandling>,
    kind: MotionKind,
}

impl ShipMotion {
    fn movement(&self, view: &View, ship: Object, full_speed: f64) -> Movement {
        let mut flight = Flight::of(&self.game, view, ship, full_speed);
        if let MotionKind::Straight { borrows, .. } = self.kind
            && let Some(borrowed) = self.launch_handling.borrowed(view, ship, borrows)
        {
            flight.handling = Handling { rates: flight.handling.rates, ..borrowed };
        }
        flight.movement(self.kind)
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
