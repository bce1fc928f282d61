//! The two ways of steering along a route: the original's, and one that feels its way by rolling and then pitching.

use sortie_sdk::{helm::Helm, libm, math::seen_from, order::Flying, prelude::*};
use std::f64::consts::PI;

sortie_sdk::choice! {
    pub enum Guidance {
        /// It works out each angle, and steers it away.
        Direct = "direct",
        /// It tries a roll or a pitch, and reverses it if that made things worse.
        RollAndPitch = "roll_and_pitch",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// How small ships steer along a route, unless their mission says.
        #[setting(default = Guidance::Direct)]
        guidance: Guidance,
        /// Roll-and-pitch guidance keeps to a manoeuvre for this many steps.
        #[setting(default = 5, range = 1..=12)]
        hold_off: u32,
    }

    pub struct Record in "mission.ship" {
        /// How it steers along a route.
        guidance: Option<Guidance>,
    }
}

/// It leaves the stick alone with the point this near the nose, in radians.
const ON_COURSE: f64 = 0.03;
/// It rolls until the point is within this many radians of overhead or underfoot.
const ROLLED_ENOUGH: f64 = 0.2;
/// It then pitches until the point is beyond this many.
const TOO_ASKEW: f64 = 0.7;
/// It asks for the turn that would take this many steps to mend its error.
const EASING_STEPS: f64 = 16.0;
/// With the throttle closed, a ship turns this many times more slowly than it can.
const SLOWEST_TURN: f64 = 3.0;
/// Each radian that the point is off the nose adds this to what the throttle is divided by.
const SLOWING_A_RADIAN: f64 = 8.0;
/// The most that the throttle is divided by.
const MOST_SLOWING: f64 = 3.0;

sortie_sdk::codes! {
    /// What a manoeuvre turns about, numbered as a ship's rates of turn are.
    Axis {
        /// The ship's X.
        PITCH = 0,
        /// The ship's Z.
        ROLL = 2,
    }
}

sortie_sdk::plain! {
    /// The column `course`: how far along its route a ship is, and how it is steering.
    struct Course {
        /// The first point of the route.
        route: Object,
        /// The index of the next point.
        progress: u32,
        /// 1 if it has roll-and-pitch guidance.
        rolls_and_pitches: u32,
        /// The error in radians when the manoeuvre was last reviewed.
        error: f32,
        /// The manoeuvre's input, from -1 to 1.
        input: f32,
        /// What the manoeuvre turns about.
        axis: Axis,
        /// Steps until it is next reviewed.
        steps_left: u32,
    }
}

impl Course {
    /// Picks the next manoeuvre. It only knows how large each error is, and not to which side.
    fn review(&mut self, helm: &Helm, point: Vector) {
        let seen = seen_from(&helm.place, point);
        let from_overhead = libm::atan2(seen.x.abs(), -seen.y);
        let askew = from_overhead.min(PI - from_overhead);
        let tolerance = if self.axis == Axis::PITCH { TOO_ASKEW } else { ROLLED_ENOUGH };
        let axis = if askew > tolerance { Axis::ROLL } else { Axis::PITCH };
        let error = if axis == Axis::PITCH { libm::atan2(seen.y.abs(), seen.z) } else { askew };

        let direction = self.direction(axis, error as f32, helm.handling.rates[axis.0 as usize] as f32);
        let max_rate = helm.handling.max_rates[axis.0 as usize];
        let strength = (SLOWEST_TURN * error / (EASING_STEPS * max_rate).max(1e-9)).min(1.0);
        self.axis = axis;
        self.error = error as f32;
        self.input = if helm.off_nose(point) < ON_COURSE { 0.0 } else { direction * strength as f32 };
    }

    /// Which way to turn about an axis, given the error and the rate of turn that there are now.
    fn direction(&self, axis: Axis, error: f32, rate: f32) -> f32 {
        if axis != self.axis || self.input == 0.0 {
            // A pitch is first tried upward, and a roll to the left.
            return if axis == Axis::PITCH { 1.0 } else { -1.0 };
        }
        let has_taken_effect = rate * self.input > 0.0;
        if error > self.error && has_taken_effect { -self.input.signum() } else { self.input.signum() }
    }
}

/// Every ship's course.
pub struct Guide {
    settings: Settings,
    courses: Column<Course>,
}

impl Guide {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { settings: host.settings()?, courses: host.column("course")? })
    }

    /// The index of the next point of the route that starts at a point.
    pub fn progress(&self, view: &View, ship: Object, route: Object) -> u32 {
        let course = self.courses.read(view, ship);
        if course.route == route { course.progress } else { 0 }
    }

    pub fn set_progress(&self, world: &mut World, ship: Object, route: Object, progress: u32) {
        self.courses.change(world, ship, |course| {
            course.route = route;
            course.progress = progress;
        });
    }

    /// Steers for a point by the ship's own guidance.
    pub fn toward(&self, flying: &mut Flying, point: Vector) -> Controls {
        let helm = flying.helm();
        let mut course = self.courses.read(flying.world, flying.ship);
        if course.rolls_and_pitches == 0 || helm.is_capital || helm.handling.drifts != 0 {
            return flying.toward(point, 1.0);
        }
        let way = helm.clear_way(flying.combat, flying.world, point, Object::NONE);
        if course.steps_left == 0 {
            course.review(&helm, way);
            course.steps_left = self.settings.hold_off;
        }
        course.steps_left -= 1;
        self.courses.change(flying.world, flying.ship, |row| *row = course);

        let slowing = MOST_SLOWING.min(1.0 + SLOWING_A_RADIAN * helm.off_nose(way));
        let throttle = (helm.throttle_to_reach(way) / slowing) as f32;
        match course.axis {
            Axis::PITCH => Controls { pitch: course.input, throttle, ..Controls::default() },
            _ => Controls { roll: course.input, throttle, ..Controls::default() },
        }
    }
}

impl Fitter for Guide {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let guidance = Record::read(&ship.record)?.guidance.unwrap_or(self.settings.guidance);
            let rolls_and_pitches = guidance == Guidance::RollAndPitch;
            self.courses.change(world, ship.object, |course| course.rolls_and_pitches = rolls_and_pitches.into());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_is_reversed_only_once_it_has_taken_effect_and_made_things_worse() {
        let rolling_left = Course { axis: Axis::ROLL, input: -0.5, error: 1.0, ..Course::default() };
        assert_eq!(rolling_left.direction(Axis::ROLL, 1.1, -0.01), 1.0);
        assert_eq!(rolling_left.direction(Axis::ROLL, 1.1, 0.01), -1.0);
        assert_eq!(rolling_left.direction(Axis::ROLL, 0.9, -0.01), -1.0);
        assert_eq!(rolling_left.direction(Axis::PITCH, 0.9, 0.0), 1.0);
    }
}
