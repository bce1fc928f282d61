//! Keeps small ships off hulls, rocks and wrecks. It finds who is about to hit one, and overrules their order until the
//! way is clear.

use crate::{
    box_tree::{BoxTree, NumberedBox, swept_box},
    lookout::REFRESH_TICKS,
    snapshot::Snapshot,
    solid::{MovingBall, Solid},
};
use sortie_sdk::{
    abi::{
        game::{
            collision::{Contact, Misses},
            motion::Handling,
        },
        space::TICKS_PER_STEP,
    },
    helm::{Helm, SAFE_THROTTLE},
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
/// The angles off its course, in radians, at which it looks for a clear way. It takes the first that has one.
const TURNS: [f64; 4] = [0.45, 0.9, 1.5, 2.2];
/// The sides on which it looks at each angle, as shares of a turn from the side that the hull faces.
const SIDES: [f64; 6] = [0.0, 0.15, -0.15, 0.3, -0.3, 0.5];
/// It keeps this many times the distance that it needs to stop.
const BRAKING_MARGIN: f64 = 1.6;
/// It never brakes below this throttle, so that it always gets away.
const CRAWL: f64 = 0.12;
/// The most hulls that one pilot looks at, so that a heap of them takes linear time.
const MOST_HULLS: usize = 32;
/// How many ships make a piece of work that is worth another thread's time.
const SHIPS_A_JOB: usize = 256;

pub struct Swerves {
    game: Combat,
    orders: Lookup<OrderRef>,
    safe_throttles: Column<f32>,
}

/// How one ship gets clear.
struct Swerve {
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

    /// What it would meet first in a direction.
    fn feel(&self, direction: Vector) -> Option<Contact> {
        let from = self.own.position(0.0);
        let ball = MovingBall {
            from,
            to: from + direction * self.reach(),
            from_share: 0.0,
            to_share: self.steps(),
            radius: self.own.ship.radius + ELBOW_ROOM,
        };
        let contacts = self.hulls.iter().filter_map(|hull| hull.cast(&ball, Misses::default()));
        contacts.min_by(|one, other| one.along.total_cmp(&other.along).then(one.object.cmp(&other.object)))
    }

    /// How it must swerve, if there is a hull on its course or on the one that it is turning to.
    fn swerve(&self) -> Option<Swerve> {
        let course = self.velocity().try_normalize(1e-9)?;
        if let Some(contact) = self.feel(course) {
            return Some(Swerve {
                way: self.clear_way(course, contact.normal.na()),
                throttle: self.throttle(&contact),
            });
        }
        let turn = self.handling.rates.map(|rate| rate * TURNING_STEPS);
        let contact = self.feel(turned(self.own.now.rotation, turn) * Vector::z())?;
        Some(Swerve { way: course, throttle: self.throttle(&contact) })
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
                if self.feel(way).is_none() {
                    return way;
                }
            }
        }
        normal
    }
}

impl Swerves {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, orders: host.lookup(), safe_throttles: host.column(SAFE_THROTTLE)? })
    }

    /// Whether a ship is small and under way, with a pilot who would rather miss.
    fn is_wary(&self, view: &View, solid: &Solid) -> bool {
        let ship = solid.object;
        !solid.has_faces()
            && !solid.ship.flags.has(ShipFlags::HEEDLESS)
            && solid.ship.class != const { Name::new("torpedo") }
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
        for ship in self.swerving(world) {
            self.safe_throttles.change(world, ship, |throttle| *throttle = 0.0);
        }
        let feelers = self.feelers(world, &snapshot.solids);
        let plan_each = |_, feelers: &[Feeler]| feelers.iter().map(Feeler::swerve).collect::<Vec<_>>();
        let jobs = self.game.host.parallel_runs(&feelers, SHIPS_A_JOB, plan_each)?;
        for (feeler, swerve) in feelers.iter().zip(jobs.iter().flatten()) {
            let Some(swerve) = swerve else { continue };
            let ship = feeler.own.object;
            self.game.lookouts.change(world, ship, |lookout| lookout.escape = swerve.way.abi());
            self.safe_throttles.change(world, ship, |throttle| *throttle = swerve.throttle);
        }
        Ok(())
    }

    fn swerving(&self, view: &View) -> Vec<Object> {
        self.safe_throttles.matching(view, |&throttle| throttle > 0.0)
    }
}

impl System for Swerves {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MOTION)
    }

    /// A player's controls are never touched. The autopilot swerves by itself.
    fn run(&self, world: &mut World) -> Result {
        let game = &self.game;
        for ship in self.swerving(world) {
            let controls = game.controls.read(world, ship);
            if controls.motion != motion::NORMAL || game.seat_of(world, ship).is_some() {
                continue;
            }
            if world.is_step() {
                let safe_throttle = self.safe_throttles.read(world, ship);
                let swerve = Helm::new(game, world, ship).swerve(game, world, controls, safe_throttle);
                game.ship(world, ship).steer(swerve);
            } else {
                game.controls.change(world, ship, |controls| controls.burn = Burn::NONE);
            }
        }
        Ok(())
    }
}
