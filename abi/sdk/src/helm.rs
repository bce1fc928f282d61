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
/// The room that is left in passing a ship of the same side.
const OWN_SIDE_CLEARANCE: f64 = 2000.0;
/// The room that is left in passing a ship of another side.
const OTHER_SIDE_CLEARANCE: f64 = 1000.0;
/// A pilot dodges a ship that would pass nearer than this share of the room that it is due.
const NEAR_MISS_SHARE: f64 = 0.8;
/// How many steps ahead a pilot looks for collisions.
const FORESIGHT_STEPS: f64 = 50.0;
/// In air a pilot opens the throttle for a climb whose sine is more than this.
const STEEP_CLIMB: f64 = 0.2;
/// A ship that drifts leans its thrust toward its goal by this share of its throttle.
const DRIFT_LEAN: f64 = 0.25;
/// It turns toward a point this far off for each cruising speed that it lacks.
const DRIFT_AIM_DISTANCE: f64 = 1e4;
/// It opens the throttle by this much for each cruising speed that it lacks along its nose.
const DRIFT_THROTTLE_GAIN: f64 = 4.0;
/// It thrusts only when its nose is within this many radians of where it wants to push.
const DRIFT_THRUST_CONE: f64 = 0.5;
/// A pilot who swerves steers for a point this far off.
const SWERVE_DISTANCE: f64 = 10_000.0;
/// A pilot who can rely on swerving plans no way round scenery of less than this radius.
const SMALL_SCENERY: f64 = 8000.0;
/// In picking the side on which to pass a box, a radian of turning counts as this much of one off the straight way.
const RELUCTANCE: f64 = 0.4;
/// A length or a speed below this counts as none.
const TINY: f64 = 1e-9;
/// How many edges a box has: four along each axis.
const BOX_EDGES: usize = 12;

// The axes that a ship turns about, as `Helm::input` and `Handling` number them.
const PITCH: usize = 0;
const YAW: usize = 1;
const ROLL: usize = 2;

/// The angles that a pilot wants to turn through, in radians.
struct Turn {
    pitch: f64,
    yaw: f64,
    roll: f64,
}

/// One ship as its pilot feels it, on this tick.
pub struct Helm {
    /// The ship that is flown.
    pub ship: Object,
    /// Its position and orientation in the world.
    pub place: Place,
    /// Its velocity, in units a step.
    pub velocity: Vector,
    /// How it answers the controls.
    pub handling: Handling,
    /// Its speed at full throttle, in units a step.
    pub cruise: f64,
    /// The radius of the sphere that holds it.
    pub radius: f64,
    /// Whether it is a capital ship, which turns without rolling and dodges no fighter.
    pub is_capital: bool,
    /// The most input that the pilot uses, up to 1.
    pub limit: f64,
    /// The share of the damping that the pilot leaves out.
    pub slack: f64,
}

impl Helm {
    /// A ship with the best of pilots.
    pub fn new(combat: &Combat, view: &View, ship: Object) -> Self {
        Self::cruising_at(combat, view, ship, combat.cruise(view, ship))
    }

    /// As [`new`](Self::new), for a caller that has asked for the cruising speeds of many ships at once.
    pub fn cruising_at(combat: &Combat, view: &View, ship: Object, cruise: f64) -> Self {
        Self {
            ship,
            place: view.place(ship),
            velocity: view.velocity(ship),
            handling: combat.handling.read(view, ship),
            cruise,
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
        self.input(self.roll_angle(down), ROLL)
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
        let way = point - self.position();
        let right = Vector::y().cross(&nose(&self.place));
        let ahead = right.cross(&Vector::y());
        let turn = libm::atan2(way.dot(&right), way.dot(&ahead));
        self.roll_angle(Vector::y() - right * STEEPEST_BANK * turn.clamp(-1.0, 1.0))
    }

    /// The turn that brings the nose onto a point.
    fn turn_toward(&self, point: Vector) -> Turn {
        let seen = seen_from(&self.place, point);
        let [pitch, yaw] = bearing(&seen);
        if self.is_in_air() {
            return Turn { pitch, yaw, roll: self.bank(point) };
        }
        let off_nose = angle_between(&Vector::z(), &seen);
        let cannot_roll = self.handling.max_rates[ROLL] == 0.0;
        if self.is_capital || off_nose <= YAW_CONE || cannot_roll {
            return Turn { pitch, yaw, roll: 0.0 };
        }
        let is_dead_astern = seen.xy().norm() < 1e-6;
        let roll = if is_dead_astern { 0.0 } else { libm::atan2(seen.x, -seen.y) };
        let pitch = if roll.abs() < ROLLED_ENOUGH { off_nose } else { 0.0 };
        Turn { pitch, yaw: 0.0, roll }
    }

    /// Turns the nose toward a point, with the throttle closed.
    pub fn face(&self, point: Vector) -> Controls {
        let turn = self.turn_toward(point);
        Controls {
            pitch: self.input(turn.pitch, PITCH),
            yaw: self.input(turn.yaw, YAW),
            roll: self.input(turn.roll, ROLL),
            ..Controls::default()
        }
    }

    /// Flies toward a point at a share of cruising speed. A ship that drifts thrusts toward the
    /// velocity that it lacks.
    pub fn fly(&self, point: Vector, throttle: f64) -> Controls {
        if self.handling.drifts != 0 {
            return self.fly_drifting(point, throttle);
        }
        let is_climbing = self.is_in_air() && (point - self.position()).normalize().y < -STEEP_CLIMB;
        let throttle = if is_climbing { 1.0 } else { throttle };
        Controls { throttle: throttle as f32, ..self.face(point) }
    }

    /// As [`fly`](Self::fly), but it pitches and yaws while it is still rolling, so the nose moves at once.
    pub fn haul(&self, point: Vector, throttle: f64) -> Controls {
        let controls = self.fly(point, throttle);
        if self.handling.drifts != 0 || self.is_in_air() {
            return controls;
        }
        let seen = seen_from(&self.place, point);
        let Some(across) = seen.xy().try_normalize(TINY) else { return controls };
        let off_nose = angle_between(&Vector::z(), &seen);
        Controls {
            pitch: self.input(-across.y * off_nose, PITCH),
            yaw: self.input(across.x * off_nose, YAW),
            ..controls
        }
    }

    /// What becomes of some controls when a hull is ahead: a hard turn along the lookout's way of escape, at a safe
    /// throttle. Otherwise they stay as they are.
    pub fn swerve(&self, combat: &Combat, view: &View, controls: Controls) -> Controls {
        let safe_throttle = combat.swerves.read(view, self.ship).safe_throttle;
        if safe_throttle == 0.0 {
            return controls;
        }
        let escape = combat.lookouts.get(view, self.ship).map(|lookout| lookout.escape.na()).unwrap_or_default();
        self.haul(self.position() + escape * SWERVE_DISTANCE, controls.throttle.min(safe_throttle).into())
    }

    fn fly_drifting(&self, point: Vector, throttle: f64) -> Controls {
        let way = (point - self.position()).try_normalize(TINY).unwrap_or_default();
        let lacking = (way * throttle * self.cruise - self.velocity) / self.cruise.max(1.0);
        let aim = self.position() + (lacking + way * DRIFT_LEAN * throttle) * DRIFT_AIM_DISTANCE;
        let mut controls = self.face(aim);
        if self.off_nose(aim) < DRIFT_THRUST_CONE {
            let lacking_ahead = lacking.dot(&nose(&self.place));
            controls.throttle = (DRIFT_THROTTLE_GAIN * lacking_ahead).clamp(0.0, 1.0) as f32;
        }
        controls
    }

    /// The most throttle at which the ship can still turn tightly enough to pass through a point.
    /// With more, it would circle the point for ever.
    pub fn throttle_to_reach(&self, point: Vector) -> f64 {
        let bend = 2.0 * libm::sin(self.off_nose(point).min(std::f64::consts::FRAC_PI_2));
        let slowest_rate = self.handling.max_rates[PITCH].min(self.handling.max_rates[YAW]);
        let easy_rate = slowest_rate * self.limit / 3.0;
        let distance = (point - self.position()).norm();
        (easy_rate * distance / (bend * self.cruise).max(TINY)).min(1.0)
    }

    /// The point to steer for, so as to get to `aim` without running into anything. Of `except` it only
    /// keeps off the very hull.
    pub fn clear_way(&self, combat: &Combat, view: &View, mut aim: Vector, except: Object) -> Vector {
        let Some(lookout) = combat.lookouts.get(view, self.ship) else { return aim };
        if combat.is(view, self.ship, ShipFlags::HEEDLESS) {
            return aim;
        }
        if lookout.escape != Default::default() {
            return self.position() + lookout.escape.na() * BERTH;
        }
        if !self.is_capital {
            aim = obstacles(view, &lookout.others, except)
                .find_map(|other| self.dodge(combat, view, other))
                .unwrap_or(aim);
        }
        let is_guarded = combat.swerves.read(view, self.ship).is_guarded != 0;
        for capital in obstacles(view, &lookout.capitals, except) {
            let Ship { flags, radius, .. } = combat.ships.read(view, capital);
            if !is_guarded {
                aim = self.way_round(view, capital, aim);
            } else if radius >= SMALL_SCENERY || !flags.has(ShipFlags::SCENERY) {
                aim = self.way_past(view, capital, aim);
            }
        }
        aim
    }

    /// A point above or below a ship that this one is due to hit.
    fn dodge(&self, combat: &Combat, view: &View, other: Object) -> Option<Vector> {
        let own_ship = combat.ships.get(view, self.ship)?;
        let other_ship = combat.ships.get(view, other)?;
        let clearance = if own_ship.side == other_ship.side { OWN_SIDE_CLEARANCE } else { OTHER_SIDE_CLEARANCE };
        let room = own_ship.radius + other_ship.radius + clearance;

        let gap = view.position(other) - self.position();
        let closing = self.velocity - view.velocity(other);
        let steps = (gap.dot(&closing) / closing.norm_squared().max(TINY)).min(FORESIGHT_STEPS);
        let miss = gap - closing * steps;
        if steps <= 0.0 || miss.norm() > NEAR_MISS_SHARE * room {
            return None;
        }
        // Two that meet dead on must not both climb, whichever way up they are.
        let across = closing.cross(&Vector::new(0.8, 0.0, 0.6)).try_normalize(TINY).unwrap_or(Vector::y());
        let away = (-miss).try_normalize(1.0).unwrap_or(across);
        Some(view.position(other) + view.velocity(other) * steps + away * room)
    }

    /// A capital ship's box, widened by the room that this ship keeps from it.
    pub fn widened_box(&self, view: &View, capital: Object) -> Extent {
        let bounds = view.model(capital).map(|model| model.bounds.na()).unwrap_or_default();
        let room = self.radius + BERTH;
        Extent { min: bounds.min.add_scalar(-room), max: bounds.max.add_scalar(room) }
    }

    /// A point in the direction that just clears a capital ship's box, on the side where that is the least turn. From
    /// inside the hull's own box, it is straight on.
    fn way_past(&self, view: &View, capital: Object, aim: Vector) -> Vector {
        let frame = view.place(capital);
        let keep_out = self.widened_box(view, capital);
        let from = seen_from(&frame, self.position());
        let to = keep_out.pushed_out(seen_from(&frame, aim), 1.0);
        let grown = |by: f64| Extent { min: keep_out.min.add_scalar(-by), max: keep_out.max.add_scalar(by) };
        let margin = [BERTH, 0.0, -BERTH].into_iter().find(|&margin| !grown(margin).contains(from));
        let Some(margin) = margin.filter(|margin| grown(margin.min(0.0)).is_crossed(from, to)) else {
            return locate(&frame, to);
        };

        let lane = grown(margin);
        let line = (to - from).normalize();
        let heading = frame.rotation.inverse() * nose(&self.place);
        let sides = (0..3).flat_map(|axis| [1.0, -1.0].map(|sign| Vector::ith(axis, sign)));
        let sides = sides.filter_map(|side| (side - line * side.dot(&line)).try_normalize(0.1));
        let ways = sides.map(|side| {
            let angle_to = |corner: Vector| libm::atan2((corner - from).dot(&side), (corner - from).dot(&line));
            let on_this_side = corners(&lane).filter(|corner| (corner - from).dot(&side) > 0.0);
            let (sine, cosine) = libm::sincos(on_this_side.map(angle_to).fold(0.0, f64::max));
            line * cosine + side * sine
        });
        let cost = |way: &Vector| angle_between(way, &line) + RELUCTANCE * angle_between(way, &heading);
        let best = ways.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(line);
        locate(&frame, from + best * (to - from).norm())
    }

    /// The point on the edge of a capital ship's widened box by which the way to `aim` is shortest.
    fn way_round(&self, view: &View, capital: Object, aim: Vector) -> Vector {
        let frame = view.place(capital);
        let keep_out = self.widened_box(view, capital);
        let from = seen_from(&frame, self.position());
        let to = keep_out.pushed_out(seen_from(&frame, aim), 1.0);
        if keep_out.contains(from) {
            let out = keep_out.pushed_out(from, BERTH);
            let onward = (to - from).try_normalize(TINY).unwrap_or_default();
            let way = (out - from).normalize();
            let onward_but_not_back_in = onward - way * onward.dot(&way).min(0.0);
            return locate(&frame, out + onward_but_not_back_in * BERTH);
        }
        if !keep_out.is_crossed(from, to) {
            return locate(&frame, to);
        }
        let lane = Extent { min: keep_out.min.add_scalar(-BERTH), max: keep_out.max.add_scalar(BERTH) };
        let middle = (from + to) / 2.0;
        // An edge from which the aim is still hidden is only a stage on the way.
        let length = |point: &Vector| {
            let detour = if keep_out.is_crossed(*point, to) { keep_out.size().min() } else { 0.0 };
            (point - from).norm() + (to - point).norm() + detour
        };
        let on_edges = (0..BOX_EDGES).map(|edge| nearest_on_edge(&lane, edge, middle));
        let in_sight = on_edges.filter(|&point| !keep_out.is_crossed(from, point));
        let shortest = in_sight.min_by(|one, other| length(one).total_cmp(&length(other)));
        locate(&frame, shortest.unwrap_or(to))
    }
}

/// The ships of a lookout's list that are still there, but for `except`. The list ends at its first empty entry.
fn obstacles<'a>(view: &'a View, list: &'a [Object], except: Object) -> impl Iterator<Item = Object> + 'a {
    let listed = list.iter().copied().take_while(|&other| other != Object::NONE);
    listed.filter(move |&other| other != except && view.is_alive(other))
}

fn corners(extent: &Extent) -> impl Iterator<Item = Vector> + '_ {
    (0..8).map(|corner| {
        Vector::from_fn(|axis, _| if corner >> axis & 1 == 0 { extent.min[axis] } else { extent.max[axis] })
    })
}

/// The point of one of a box's edges that is nearest to `point`. Edges 0 to 3 run along X, 4 to 7 along Y and
/// 8 to 11 along Z. The number's two low bits choose the low or the high face on each of the two axes that follow.
fn nearest_on_edge(extent: &Extent, edge: usize, point: Vector) -> Vector {
    let along = edge / 4;
    let mut nearest = Vector::zeros();
    nearest[along] = point[along].clamp(extent.min[along], extent.max[along]);
    for bit in [1, 2] {
        let axis = (along + bit) % 3;
        nearest[axis] = if edge & bit == 0 { extent.min[axis] } else { extent.max[axis] };
    }
    nearest
}
