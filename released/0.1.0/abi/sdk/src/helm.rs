//! How computer pilots steer, and keep from running into things. The rules: `docs/orders.md`.

use crate::{
    math::{Extent, angle_between, bearing, locate, nose, seen_from},
    prelude::*,
};
use sortie_abi::game::motion::Handling;

/// Steering answers an error of one radian with this much input.
const GAIN: f64 = 11.46;
/// It leads the turn by this many steps, which damps it.
const LEAD_STEPS: f64 = 6.0;
/// A fighter yaws at a point within 18 degrees, and otherwise rolls it overhead.
const YAW_CONE: f64 = std::f64::consts::PI / 10.0;
/// It pitches once it has less than this left to roll.
const ROLLED_ENOUGH: f64 = 0.8;
/// In air a pilot banks until the wings pull this many times harder sideways than up.
const STEEPEST_BANK: f64 = 2.0;
/// The room that is kept round a capital ship's box, beyond the ship's own radius.
const BERTH: f64 = 3000.0;
/// The room that is left in passing a ship of the same side, and of another.
const CLEARANCE: [f64; 2] = [2000.0, 1000.0];
const FORESIGHT_STEPS: f64 = 50.0;

/// One ship as its pilot feels it, on this tick.
#[allow(missing_docs)]
pub struct Helm {
    pub ship: Object,
    pub place: Place,
    pub velocity: Vector,
    pub handling: Handling,
    pub cruise: f64,
    pub radius: f64,
    pub is_capital: bool,
    /// The most input that the pilot uses, up to 1.
    pub limit: f64,
    /// The share of the damping that the pilot leaves out.
    pub slack: f64,
}

impl Helm {
    /// A ship with the best of pilots.
    pub fn new(combat: &Combat, view: &View, ship: Object) -> Self {
        Self {
            ship,
            place: view.place(ship),
            velocity: view.velocity(ship),
            handling: combat.handling.read(view, ship),
            cruise: combat.cruise(view, ship),
            radius: combat.ships.get(view, ship).map_or(0.0, |ship| ship.radius),
            is_capital: combat.is(view, ship, ShipFlags::CAPITAL),
            limit: 1.0,
            slack: 0.0,
        }
    }

    /// Where the ship is.
    pub fn position(&self) -> Vector {
        self.place.translation.vector
    }

    /// The angle between the nose and a point.
    pub fn off_nose(&self, point: Vector) -> f64 {
        angle_between(&nose(&self.place), &(point - self.position()))
    }

    /// The input that turns through an angle about X (0), Y (1) or Z (2).
    pub fn input(&self, angle: f64, axis: usize) -> f32 {
        let damping = LEAD_STEPS * (1.0 - self.slack) * self.handling.rates[axis];
        (GAIN * (angle - damping)).clamp(-self.limit, self.limit) as f32
    }

    /// The roll that would put the ship's own down along a direction of the world.
    pub fn roll_to(&self, down: Vector) -> f32 {
        self.input(self.roll_angle(down), 2)
    }

    fn roll_angle(&self, down: Vector) -> f64 {
        let seen = self.place.rotation.inverse() * down;
        libm::atan2(-seen.x, seen.y)
    }

    /// Whether it has to keep up its speed to stay up.
    fn is_in_air(&self) -> bool {
        self.handling.least_throttle > 0.0
    }

    /// The roll that leans the wings toward a point, and otherwise keeps them level, so that a pull-up is always at hand.
    fn bank(&self, point: Vector) -> f64 {
        let (way, right) = (point - self.position(), Vector::y().cross(&nose(&self.place)));
        let turn = libm::atan2(way.dot(&right), way.dot(&right.cross(&Vector::y())));
        self.roll_angle(Vector::y() - right * STEEPEST_BANK * turn.clamp(-1.0, 1.0))
    }

    /// Turns the nose toward a point, with the throttle closed.
    pub fn face(&self, point: Vector) -> Controls {
        let seen = seen_from(&self.place, point);
        let [pitch, yaw] = bearing(&seen);
        let off = angle_between(&Vector::z(), &seen);
        let angles = if self.is_in_air() {
            [pitch, yaw, self.bank(point)]
        } else if self.is_capital || off <= YAW_CONE || self.handling.max_rates[2] == 0.0 {
            [pitch, yaw, 0.0]
        } else {
            let roll = if seen.xy().norm() < 1e-6 { 0.0 } else { libm::atan2(seen.x, -seen.y) };
            [if roll.abs() < ROLLED_ENOUGH { off } else { 0.0 }, 0.0, roll]
        };
        let [pitch, yaw, roll] = [0, 1, 2].map(|axis| self.input(angles[axis], axis));
        Controls { pitch, yaw, roll, ..Controls::default() }
    }

    /// Flies toward a point at a share of cruising speed. A ship that drifts thrusts toward the
    /// velocity that it lacks.
    pub fn fly(&self, point: Vector, throttle: f64) -> Controls {
        if self.handling.drifts == 0 {
            let is_climbing = self.is_in_air() && (point - self.position()).normalize().y < -0.2;
            let throttle = if is_climbing { 1.0 } else { throttle };
            return Controls { throttle: throttle as f32, ..self.face(point) };
        }
        let way = (point - self.position()).try_normalize(1e-9).unwrap_or_default();
        let lacking = (way * throttle * self.cruise - self.velocity) / self.cruise.max(1.0);
        let aim = self.position() + (lacking + way * 0.25 * throttle) * 1e4;
        let throttle = (4.0 * lacking.dot(&nose(&self.place))).clamp(0.0, 1.0);
        Controls { throttle: if self.off_nose(aim) < 0.5 { throttle as f32 } else { 0.0 }, ..self.face(aim) }
    }

    /// The most throttle at which the ship can still turn tightly enough to pass through a point.
    /// With more, it would circle the point for ever.
    pub fn throttle_to_reach(&self, point: Vector) -> f64 {
        let bend = 2.0 * libm::sin(self.off_nose(point).min(std::f64::consts::FRAC_PI_2));
        let slowest_turn = self.handling.max_rates[0].min(self.handling.max_rates[1]) * self.limit / 3.0;
        (slowest_turn * (point - self.position()).norm() / (bend * self.cruise).max(1e-9)).min(1.0)
    }

    /// The point to steer for, so as to get to `aim` without running into anything. Of `except` it only
    /// keeps off the very hull.
    pub fn clear_way(&self, combat: &Combat, view: &View, mut aim: Vector, except: Object) -> Vector {
        let lookout = combat.lookouts.get(view, self.ship);
        let Some(lookout) = lookout.filter(|_| !combat.is(view, self.ship, ShipFlags::HEEDLESS)) else { return aim };
        if lookout.escape != Default::default() {
            return self.position() + lookout.escape.na() * BERTH;
        }
        let listed = |&&other: &&Object| other != Object::NONE;
        let is_there = |&&other: &&Object| other != except && view.is_alive(other);
        let capitals = lookout.capitals.iter().take_while(listed).filter(is_there);
        let others = lookout.others.iter().take_while(listed).filter(is_there);
        if let Some(point) = others.filter(|_| !self.is_capital).find_map(|&other| self.pass(combat, view, other)) {
            aim = point;
        }
        capitals.fold(aim, |aim, &capital| self.round(view, capital, aim))
    }

    /// A point above or below a ship that this one is due to hit.
    fn pass(&self, combat: &Combat, view: &View, other: Object) -> Option<Vector> {
        let (gap, closing) = (view.position(other) - self.position(), self.velocity - view.velocity(other));
        let steps = (gap.dot(&closing) / closing.norm_squared().max(1e-9)).min(FORESIGHT_STEPS);
        let (own, its) = (combat.ships.get(view, self.ship)?, combat.ships.get(view, other)?);
        let (miss, room) =
            (gap - closing * steps, own.radius + its.radius + CLEARANCE[usize::from(own.side != its.side)]);
        if steps <= 0.0 || miss.norm() > 0.8 * room {
            return None;
        }
        // Two that meet dead on must not both climb, whichever way up they are.
        let across = closing.cross(&Vector::new(0.8, 0.0, 0.6)).try_normalize(1e-9).unwrap_or(Vector::y());
        let away = (-miss).try_normalize(1.0).unwrap_or(across);
        Some(view.position(other) + view.velocity(other) * steps + away * room)
    }

    /// A capital ship's box, widened by the room that this ship keeps from it.
    pub fn widened_box(&self, view: &View, capital: Object) -> Extent {
        let bounds = view.model(capital).map(|model| model.bounds.na()).unwrap_or_default();
        let room = self.radius + BERTH;
        Extent { min: bounds.min.add_scalar(-room), max: bounds.max.add_scalar(room) }
    }

    /// The point on the edge of a capital ship's widened box by which the way to `aim` is shortest.
    fn round(&self, view: &View, capital: Object, aim: Vector) -> Vector {
        let (frame, keep_out) = (view.place(capital), self.widened_box(view, capital));
        let from = seen_from(&frame, self.position());
        let to = keep_out.pushed_out(seen_from(&frame, aim), 1.0);
        if keep_out.contains(from) {
            let out = keep_out.pushed_out(from, BERTH);
            let onward = (to - from).try_normalize(1e-9).unwrap_or_default();
            let way = (out - from).normalize();
            return locate(&frame, out + (onward - way * onward.dot(&way).min(0.0)) * BERTH);
        }
        if !keep_out.is_crossed(from, to) {
            return locate(&frame, to);
        }
        let (low, high, middle) = (keep_out.min.add_scalar(-BERTH), keep_out.max.add_scalar(BERTH), (from + to) / 2.0);
        let on_edge = |edge: usize| {
            Vector::from_fn(|axis, _| match (axis + 3 - edge / 4) % 3 {
                0 => middle[axis].clamp(low[axis], high[axis]),
                bit if edge & bit == 0 => low[axis],
                _ => high[axis],
            })
        };
        // An edge from which the aim is still hidden is only a stage on the way.
        let length = |point: &Vector| {
            let detour = if keep_out.is_crossed(*point, to) { keep_out.size().min() } else { 0.0 };
            (point - from).norm() + (to - point).norm() + detour
        };
        let in_sight = (0..12).map(on_edge).filter(|&point| !keep_out.is_crossed(from, point));
        locate(&frame, in_sight.min_by(|one, other| length(one).total_cmp(&length(other))).unwrap_or(to))
    }
}
