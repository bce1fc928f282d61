//! How the veteran flies each manoeuvre.

use super::{
    Engagement, Manoeuvres,
    manoeuvres::{CLOAKS_AFTER, Manoeuvre},
};
use sortie_sdk::{libm, math::locate, prelude::*};

/// Pursuit eases toward half throttle within this distance.
const EASING_RANGE: f64 = 12_000.0;
/// A pursuer lights the afterburner beyond this distance.
const BURNING_RANGE: f64 = 45_000.0;
/// To burn, a pursuer must have the target within this many radians of the nose.
const BURNING_ANGLE: f64 = 0.3;
/// A pilot who is steering round something never slows below this throttle for it.
const LEAST_AVOIDING_THROTTLE: f64 = 0.25;
/// A pilot who holds the stick over looks this far ahead for something to avoid.
const LOOK_AHEAD: f64 = 15_000.0;
/// A pilot who runs away steers for a point this far off.
const RUNNING_DISTANCE: f64 = 30_000.0;

/// An attack run slows within this distance.
const RUN_SLOWING_RANGE: f64 = 35_000.0;
/// The throttle that it slows to.
const RUN_THROTTLE: f64 = 0.6;
/// A capital ship stops with its target this far off its hull.
const BROADSIDE_RANGE: f64 = 15_000.0;

/// For this long, a pilot who breaks off avoids nothing but a hull.
const BLIND_BREAK: Ticks = Ticks(100);
/// How long a break turn lasts before it gives way to pursuit.
const BREAK_TURN: Ticks = Ticks(50);
/// How fast a weave or a corkscrew swings, in radians a tick.
const SWERVE_RATE: f64 = 0.03;
/// How far it swings at first, as a share of the distance to the target.
const SWERVE: f64 = 0.3;
/// It dies away over this long, and leaves the nose on the target.
const SWERVE_TIME: Ticks = Ticks(250);

impl Engagement<'_> {
    pub(super) fn fly_manoeuvre(&mut self) -> Controls {
        let here = self.helm.position();
        let is_original = self.manoeuvres == Manoeuvres::Original;
        match self.state.manoeuvre {
            Manoeuvre::PURSUE if is_original => self.pursue_retail(),
            Manoeuvre::RUN_AND_ROLL | Manoeuvre::TURN_AND_ROLL | Manoeuvre::BARREL_ROLL => {
                self.cloak_in_time();
                self.dodge()
            }
            Manoeuvre::LINE_UP | Manoeuvre::RUN_OUT => self.run_out(),
            Manoeuvre::RUN_IN => self.run_in(),
            Manoeuvre::INTERCEPT => self.intercept(),
            Manoeuvre::BREAK_OFF if is_original => self.break_off_retail(),
            Manoeuvre::BREAK_OFF => self.break_off(),
            Manoeuvre::ATTACK_RUN => self.attack_run(),
            Manoeuvre::WITHDRAW | Manoeuvre::RUN_AWAY => self.run_away(),
            Manoeuvre::STAND_OFF => self.stand_off(),
            Manoeuvre::GO_ROUND => self.make_for(self.run_start()),
            Manoeuvre::RETURN => self.make_for(self.boundary.nearest_centre(here).unwrap_or(here)),
            Manoeuvre::SHELTER => self.make_for(self.view.position(self.state.shelter)),
            Manoeuvre::LOOP => self.fly_loop(),
            Manoeuvre::WEAVE => self.pursue(Vector::new(self.swerve().x, 0.0, 0.0)),
            Manoeuvre::CORKSCREW => self.pursue(self.swerve()),
            Manoeuvre::BREAK_TURN if self.age() < BREAK_TURN => self.break_turn(),
            _ => self.pursue(Vector::zeros()),
        }
    }

    /// How long the manoeuvre has lasted.
    fn age(&self) -> Ticks {
        Ticks(self.now - self.state.since)
    }

    fn break_off(&self) -> Controls {
        let controls = Controls { pitch: self.state.direction, throttle: 0.5, ..Controls::default() };
        if self.age() < BLIND_BREAK && !self.is_facing_hull() { controls } else { self.hold_stick(controls) }
    }

    fn attack_run(&self) -> Controls {
        let throttle = if self.distance < RUN_SLOWING_RANGE { RUN_THROTTLE } else { 1.0 };
        self.steer(self.aim(), throttle, self.duel.target)
    }

    pub(super) fn run_away(&self) -> Controls {
        let here = self.helm.position();
        let away = (here - self.mark.position).try_normalize(1e-9).unwrap_or(Vector::z());
        self.make_for(here + away * RUNNING_DISTANCE)
    }

    fn stand_off(&self) -> Controls {
        let is_alongside = self.distance < self.helm.radius + self.mark.radius + BROADSIDE_RANGE;
        self.steer(self.aim(), if is_alongside { 0.0 } else { 1.0 }, self.duel.target)
    }

    pub(super) fn cloak_in_time(&mut self) {
        if self.age() >= CLOAKS_AFTER {
            self.duel.devices.set(Device::CLOAK, true);
        }
    }

    fn fly_loop(&mut self) -> Controls {
        self.cloak_in_time();
        self.hold_stick(Controls { pitch: 1.0, throttle: 0.5, ..Controls::default() })
    }

    fn break_turn(&self) -> Controls {
        let limit = self.helm.limit as f32;
        let direction = self.state.direction;
        self.hold_stick(Controls {
            pitch: limit,
            roll: direction * limit,
            strafe: direction,
            throttle: 1.0,
            ..Controls::default()
        })
    }

    /// A spiral about the nose that dies away, in the ship's frame.
    fn swerve(&self) -> Vector {
        let age = f64::from(self.age().0);
        let (sine, cosine) = libm::sincos(age * SWERVE_RATE * f64::from(self.state.direction));
        let width = SWERVE * (1.0 - age / f64::from(SWERVE_TIME.0)).max(0.0);
        Vector::new(sine, cosine, 0.0) * width
    }

    /// Flies at the point that is aimed at, moved aside by a share of its distance.
    fn pursue(&self, swerve: Vector) -> Controls {
        let throttle = (self.distance / EASING_RANGE).clamp(0.5, 1.0);
        let point = self.aim() + self.helm.place.rotation * swerve * self.distance;
        let controls = self.steer(point, throttle, self.duel.target);

        let burns = self.distance > BURNING_RANGE
            && self.duel.skill > 0
            && self.helm.off_nose(self.aim()) < BURNING_ANGLE
            && !self.is_facing_hull();
        Controls { burn: if burns { Burn::AFTERBURNER } else { Burn::NONE }, ..controls }
    }

    /// Flies to a point at full throttle, round whatever is in the way.
    fn make_for(&self, point: Vector) -> Controls {
        self.steer(point, 1.0, Object::NONE)
    }

    /// Flies to a point, round whatever but `except` is in the way.
    pub(super) fn steer(&self, point: Vector, mut throttle: f64, except: Object) -> Controls {
        let way = self.helm.clear_way(self.game, self.view, point, except);
        let is_avoiding = (way - point).norm() > 1.0;
        if is_avoiding {
            throttle = throttle.min(self.helm.throttle_to_reach(way).max(LEAST_AVOIDING_THROTTLE));
        }
        self.helm.fly(way, throttle)
    }

    /// Flies with the stick held over, unless there is something to avoid.
    pub(super) fn hold_stick(&self, held: Controls) -> Controls {
        let ahead = locate(&self.helm.place, Vector::z() * LOOK_AHEAD);
        let way = self.helm.clear_way(self.game, self.view, ahead, Object::NONE);
        let is_clear = (way - ahead).norm() < 1.0;
        if is_clear { held } else { self.helm.fly(way, held.throttle.into()) }
    }
}
