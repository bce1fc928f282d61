//! Keeps small ships off hulls, rocks and wrecks. It finds who is about to hit one, and overrules their order until the
//! way is clear.

use crate::{
    ball_cast::Wanted,
    box_tree::{BoxTree, NumberedBox, swept_box},
    lookout::REFRESH_TICKS,
    snapshot::Snapshot,
    solid::{MovingBall, Solid, sphere_entry},
};
use sortie_sdk::{
    abi::{
        game::{
            collision::{Contact, Misses, Swerve},
            motion::Handling,
        },
        space::TICKS_PER_STEP,
    },
    class,
    helm::Helm,
    host::call,
    math::{nose, turned},
    prelude::*,
};
use std::f64::consts::TAU;

/// The steps between one look and the next.
const BLIND_STEPS: f64 = (REFRESH_TICKS / TICKS_PER_STEP) as f64;
/// A pilot looks this many steps further ahead than it takes to stop, or to turn aside.
const SPARE_STEPS: f64 = 12.0;
/// However clumsy the ship, its pilot looks no more steps ahead than this.
const MOST_STEPS: f64 = 80.0;
/// A ship that is slower than this, in units a step, is going nowhere.
const STANDING_SPEED: f64 = 5.0;
/// A slow ship looks as far ahead as if it flew at this share of its top speed.
const LEAST_SPEED_SHARE: f64 = 0.4;
/// The room that a pilot wants between the ship and a hull.
const ELBOW_ROOM: f64 = 700.0;
/// A ship that is turning also looks along the way that it will face in this many steps.
const TURNING_STEPS: f64 = 8.0;
/// It need not, if the cosine between that and its course is more than this.
const STRAIGHT_COSINE: f64 = 0.999;
/// The angles off its course, in radians, at which it looks for a clear way. It takes the first that has one.
const TURNS: [f64; 4] = [0.45, 0.9, 1.5, 2.2];
/// The sides on which it looks at each angle, as shares of a turn from the side that the hull faces.
const SIDES: [f64; 6] = [0.0, 0.15, -0.15, 0.3, -0.3, 0.5];
/// It keeps this many times the distance that it needs to stop.
const BRAKING_MARGIN: f64 = 1.6;
/// It never brakes below this throttle, so that it always gets away.
const CRAWL: f64 = 0.12;
/// Scenery of less than this radius is felt for as a ball, which is far quicker.
const SMALL_ROCK: f64 = 7000.0;
/// The most hulls that one pilot looks at, so that a heap of them takes linear time.
const MOST_HULLS: usize = 32;
/// How many ships make a piece of work that is worth another thread's time.
const SHIPS_A_JOB: usize = 16;

pub struct Swerves {
    game: Combat,
    orders: Lookup<OrderRef>,
}

/// How one ship gets clear.
struct Escape {
    way: Vector,
    throttle: f32,
}

/// One ship, feeling for the hulls that are within its reach.
struct Feeler<'a> {
    own: &'a Solid,
    handling: Handling,
    hulls: Vec<&'a Solid>,
}

/// The steps of flight at its present speed in which a ship coasts to a stop.
fn stopping_steps(handling: &Handling) -> f64 {
    (2.0 / (1.0 - handling.inertia)).min(MOST_STEPS)
}

/// Where a ball first meets a hull. From outside, a small rock is the sphere that holds it.
fn touch(hull: &Solid, ball: &MovingBall, wanted: Wanted) -> Option<Contact> {
    if hull.ship.radius < SMALL_ROCK && hull.ship.flags.has(ShipFlags::SCENERY) {
        let from = ball.from - hull.position(0.0);
        let to = ball.to - hull.position(ball.to_share);
        let along = sphere_entry(from, to, hull.ship.radius + ball.radius)?;
        if along > 0.0 {
            let normal = from.lerp(&to, along).normalize().abi();
            return Some(Contact { object: hull.object, along, normal, ..Contact::default() });
        }
    }
    hull.search(ball, Misses::default(), wanted)
}

impl Feeler<'_> {
    fn velocity(&self) -> Vector {
        self.own.position(1.0) - self.own.position(0.0)
    }

    /// How many steps ahead it looks.
    fn steps(&self) -> f64 {
        let [pitch_rate, yaw_rate, _] = self.handling.max_rates;
        let turning_steps = 1.0 / pitch_rate.min(yaw_rate).max(1e-9);
        (stopping_steps(&self.handling).max(turning_steps) + SPARE_STEPS).min(MOST_STEPS)
    }

    /// How far ahead it looks.
    fn reach(&self) -> f64 {
        self.steps() * self.velocity().norm().max(LEAST_SPEED_SHARE * self.handling.max_speed)
    }

    /// The ship and its elbow room, sent in a direction.
    fn ball(&self, direction: Vector) -> MovingBall {
        let from = self.own.position(0.0);
        MovingBall {
            from,
            to: from + direction * self.reach(),
            from_share: 0.0,
            to_share: self.steps(),
            radius: self.own.ship.radius + ELBOW_ROOM,
        }
    }

    /// A ray is much quicker than a ball, and rules most directions out.
    fn is_clear(&self, direction: Vector) -> bool {
        let ball = self.ball(direction);
        let ray = MovingBall { radius: 0.0, ..ball };
        [ray, ball].iter().all(|ball| self.hulls.iter().all(|hull| touch(hull, ball, Wanted::Any).is_none()))
    }

    /// What it would meet first in a direction.
    fn feel(&self, direction: Vector) -> Option<Contact> {
        let ball = self.ball(direction);
        let contacts = self.hulls.iter().filter_map(|hull| touch(hull, &ball, Wanted::First));
        contacts.min_by(|one, other| one.along.total_cmp(&other.along).then(one.object.cmp(&other.object)))
    }

    /// How it must swerve, if there is a hull on its course or on the one that it is turning to.
    fn escape(&self) -> Option<Escape> {
        let course = self.velocity().try_normalize(1e-9)?;
        if let Some(contact) = self.feel(course) {
            return Some(Escape {
                way: self.clear_way(course, contact.normal.na()),
                throttle: self.throttle(&contact),
            });
        }
        let turn = self.handling.rates.map(|rate| rate * TURNING_STEPS);
        let next_course = turned(self.own.now.rotation, turn) * Vector::z();
        if next_course.dot(&course) > STRAIGHT_COSINE {
            return None;
        }
        let contact = self.feel(next_course)?;
        Some(Escape { way: course, throttle: self.throttle(&contact) })
    }

    /// The most throttle from which it could still stop short of a contact.
    fn throttle(&self, contact: &Contact) -> f32 {
        let room = contact.along * self.reach();
        let speed = room / (BRAKING_MARGIN * stopping_steps(&self.handling) + BLIND_STEPS);
        (speed / self.handling.max_speed).clamp(CRAWL, 1.0) as f32
    }

    /// The clear direction that is nearest to its course, on the side that it is already turning to if it can be.
    /// With none, it is straight out from the hull.
    fn clear_way(&self, course: Vector, normal: Vector) -> Vector {
        let leaning = normal + (nose(&self.own.now) - course);
        let outward = leaning - course * leaning.dot(&course);
        let outward = outward.try_normalize(1e-3).unwrap_or(self.own.now.rotation * -Vector::y());
        for turn in TURNS {
            let (sine, cosine) = sortie_sdk::libm::sincos(turn);
            for side in SIDES {
                let way = course * cosine + Rotation::from_scaled_axis(course * side * TAU) * outward * sine;
                if self.is_clear(way) {
                    return way;
                }
            }
        }
        normal
    }
}

impl Swerves {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, orders: host.lookup() })
    }

    /// Whether a ship is small and under way, with a pilot who would rather miss.
    fn is_wary(&self, view: &View, solid: &Solid) -> bool {
        let ship = solid.object;
        !solid.has_faces()
            && !solid.ship.flags.has(ShipFlags::HEEDLESS)
            && solid.ship.class != class::TORPEDO
            && (solid.position(1.0) - solid.position(0.0)).norm() > STANDING_SPEED
            && self.game.tasks.read(view, ship).order != Name::NONE
            && self.game.launches.read(view, ship).style == Name::NONE
    }

    /// Whether its order takes it up to a hull on purpose: a set piece, such as a landing, or ramming.
    fn means_to_touch(&self, view: &View, ship: Object) -> bool {
        let order = self.orders.get(view, self.game.tasks.read(view, ship).order);
        let traits = order.and_then(|order| call(&order, OrderRef::traits)).unwrap_or_default();
        traits.priority > 0 || traits.properties().has(OrderProperties::RAMS)
    }

    /// A feeler for each wary ship that has a hull within its reach.
    fn feelers<'a>(&self, view: &View, solids: &'a [Solid]) -> Vec<Feeler<'a>> {
        let hulls = (0..).zip(solids).filter(|(_, solid)| solid.has_faces());
        let hulls =
            BoxTree::of(hulls.map(|(number, solid)| NumberedBox { number, bounds: solid.path_box() }).collect());
        let mut feelers = Vec::new();
        for own in solids.iter().filter(|solid| self.is_wary(view, solid)) {
            let mut feeler = Feeler { own, handling: self.game.handling.read(view, own.object), hulls: Vec::new() };
            let here = own.position(0.0);
            let bounds = swept_box(here, here, feeler.reach() + own.ship.radius + ELBOW_ROOM);
            let near = hulls.overlapping(&bounds).map(|index| &solids[index as usize]);
            feeler.hulls =
                near.filter(|hull| !own.ship.passes_through.contains(&hull.object)).take(MOST_HULLS).collect();
            if !feeler.hulls.is_empty() && !self.means_to_touch(view, own.object) {
                feelers.push(feeler);
            }
        }
        feelers
    }

    /// Decides who swerves until the next look, and which way.
    pub fn plan(&self, world: &mut World, snapshot: &Snapshot) -> Result {
        for solid in &snapshot.solids {
            let is_guarded = !solid.has_faces();
            let swerve = Swerve { safe_throttle: 0.0, is_guarded: is_guarded.into() };
            self.game.swerves.change(world, solid.object, |row| *row = swerve);
        }
        let feelers = self.feelers(world, &snapshot.solids);
        let plan_each = |_, feelers: &[Feeler]| feelers.iter().map(Feeler::escape).collect::<Vec<_>>();
        let jobs = self.game.host.parallel_runs(&feelers, SHIPS_A_JOB, plan_each)?;
        for (feeler, escape) in feelers.iter().zip(jobs.iter().flatten()) {
            let Some(escape) = escape else { continue };
            let ship = feeler.own.object;
            self.game.lookouts.change(world, ship, |lookout| lookout.escape = escape.way.abi());
            self.game.swerves.change(world, ship, |swerve| swerve.safe_throttle = escape.throttle);
        }
        Ok(())
    }
}

impl System for Swerves {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MOTION)
    }

    /// A player's controls are never touched. The autopilot swerves by itself.
    fn run(&self, world: &mut World) -> Result {
        let game = &self.game;
        for ship in game.swerves.matching(world, |swerve| swerve.safe_throttle > 0.0) {
            let controls = game.controls.read(world, ship);
            if controls.motion != motion::NORMAL
                || game.is(world, ship, ShipFlags::INTANGIBLE)
                || game.seat_of(world, ship).is_some()
            {
                continue;
            }
            if world.is_step() {
                let swerve = Helm::new(game, world, ship).swerve(game, world, controls);
                game.ship(world, ship).steer(swerve);
            } else {
                game.controls.change(world, ship, |controls| controls.burn = Burn::NONE);
            }
        }
        Ok(())
    }
}
