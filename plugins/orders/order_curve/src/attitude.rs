//! How a ship that is being carried turns: its nose follows its way, and a small one banks into each bend.

use sortie_sdk::{
    libm,
    math::{angle_between, between},
    prelude::*,
};

/// The share of the turn onto its way that a ship makes on each step.
const SMALL_SHIP_EASE: f64 = 0.3;
const CAPITAL_EASE: f64 = 0.06;
/// It never turns by more than this many radians a step.
const FASTEST_TURN: f64 = 0.12;
/// The share of the roll toward its bank that it makes on each step.
const ROLL_EASE: f64 = 0.08;
/// Turning at this many radians a step, it banks by 45 degrees.
const HALF_BANK_RATE: f64 = 0.012;

/// Where a ship is going, in the world.
pub struct Course {
    pub direction: Vector,
    /// How that direction changes in a step.
    pub bend: Vector,
    /// The way that is down, when it flies straight.
    pub down: Vector,
}

/// A ship's orientation on the coming step.
pub fn next_rotation(now: Rotation, course: &Course, is_capital: bool) -> Rotation {
    let origin = Vector::zeros();
    let off_course = angle_between(&(now * Vector::z()), &course.direction);
    let ease = if is_capital { CAPITAL_EASE } else { SMALL_SHIP_EASE };
    let share = if ease * off_course > FASTEST_TURN { FASTEST_TURN / off_course } else { ease };
    let turned = between(&place(origin, now), &look_at(origin, course.direction, now), share).rotation;

    let felt_down = if is_capital { course.down } else { course.down - course.bend / HALF_BANK_RATE };
    let seen = turned.inverse() * felt_down;
    // Going straight up or down, no roll is better than another.
    let certainty = seen.xy().norm().min(1.0);
    let mut rolled = turned * about_z(libm::atan2(-seen.x, seen.y) * certainty * ROLL_EASE);
    rolled.renormalize();
    rolled
}
