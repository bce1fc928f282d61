//! The orders `follow_curve` and `follow_curve_back`: the ship flies to the curve's start, and is then carried along.
//!
//! In the order's task, `group` is the curve's name, `target` is the ship that the curve travels with, and `index` is
//! how many ticks it is to take.

use crate::attitude::{Course, next_rotation};
use sortie_sdk::{
    abi::space::{TICKS_PER_STEP, Vec3},
    curve::{Curve, Curves},
    math::locate,
    order::{Flying, Then},
    prelude::*,
};
use std::cell::OnceCell;

sortie_sdk::events! {
    /// A ship that is following a curve has passed one of its points.
    pub struct PassedPoint = "passed_point" in Simulation {
        /// The ship.
        ship: Object,
        /// The curve's name.
        curve: String,
        /// Which of the curve's `points` it is. The first that is written is 1.
        point: u32,
    }
}

/// The order's stages.
const APPROACHING: u32 = 0;
const CARRIED: u32 = 1;

/// A ship joins the curve from within this distance of its start, and its own radius.
const JOINING_RANGE: f64 = 3000.0;
/// It makes up that distance over this time, or over the whole curve if that is sooner.
const JOINING_TIME: Ticks = Ticks(200);
/// The least distance between ships that follow a curve together.
const SPACING: f64 = 2500.0;
/// A curve takes no longer than this, however slow the ship.
const LONGEST_TIME: Ticks = Ticks(10_000_000);

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Forwards,
    Backwards,
}

impl Way {
    pub fn order(self) -> &'static str {
        match self {
            Self::Forwards => "follow_curve",
            Self::Backwards => "follow_curve_back",
        }
    }
}

sortie_sdk::plain! {
    /// The column `sortie.curve_progress`: how a ship that is being carried along a curve stands.
    struct Progress {
        /// Where it was as it joined, from where it should have been.
        miss: Vec3,
        /// How long it has been carried.
        ticks: u32,
        /// How long it takes from one end to the other.
        whole_ticks: u32,
        /// How many of the curve's points it has passed.
        points_passed: u64,
    }
}

/// A curve as one ship travels it on this step.
struct Track<'a> {
    curve: &'a Curve,
    way: Way,
    /// Where the curve's own frame will be on the coming step.
    frame: Place,
    /// The ship's place in its formation: to the right of the curve, and behind.
    offset: Vector,
}

impl Track<'_> {
    fn along_curve(&self, travelled: f64) -> f64 {
        if self.way == Way::Backwards { self.curve.length() - travelled } else { travelled }
    }

    fn direction(&self, travelled: f64) -> Vector {
        let direction = self.frame.rotation * self.curve.direction(self.along_curve(travelled));
        if self.way == Way::Backwards { -direction } else { direction }
    }

    fn down(&self) -> Vector {
        self.frame.rotation * Vector::y()
    }

    fn position(&self, travelled: f64) -> Vector {
        let ahead = self.direction(travelled);
        // The wings close in as the curve goes upright, so that they never flip across it.
        let right = self.down().cross(&ahead);
        locate(&self.frame, self.curve.point(self.along_curve(travelled)))
            + right * self.offset.x
            + ahead * self.offset.z
    }

    /// The point that a ship comes to after passing so many, if there is another.
    fn milestone(&self, passed: u64) -> Option<Milestone> {
        let count = self.curve.record.points.len() as u64;
        let is_closed = self.curve.record.closed;
        if !is_closed && passed >= count {
            return None;
        }
        let step = passed % count;
        let index = match self.way {
            Way::Forwards => step,
            Way::Backwards if is_closed => count - step,
            Way::Backwards => count - 1 - step,
        };
        let laps = (passed / count) as f64;
        let travelled = laps * self.curve.length() + self.along_curve(self.curve.distance_of(index as usize));
        Some(Milestone { point: (index % count) as u32 + 1, travelled })
    }
}

/// One of a curve's points, on a ship's way.
struct Milestone {
    /// Its number, from 1.
    point: u32,
    travelled: f64,
}

/// The leader is on the curve, and the rest make a V behind it, to the right and the left in turn.
pub fn places_to_right(number: u32) -> i32 {
    let out = number.div_ceil(2) as i32;
    if number.is_multiple_of(2) { -out } else { out }
}

fn place_in_formation(number: u32, radius: f64) -> Vector {
    let right = f64::from(places_to_right(number)) * SPACING.max(3.0 * radius);
    Vector::new(right, 0.0, -right.abs())
}

pub struct Follower {
    pub game: Game,
    curves: OnceCell<Result<Curves>>,
    progress: Column<Progress>,
}

impl Follower {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, curves: OnceCell::new(), progress: host.column("sortie.curve_progress")? })
    }

    pub fn curves(&self, view: &View) -> Result<&Curves> {
        self.curves.get_or_init(|| Curves::read(&self.game, view)).as_ref().map_err(Error::clone)
    }

    pub fn update(&self, flying: &mut Flying, way: Way) -> Result<Then> {
        let Some(curve) = self.curves(flying.world)?.get(flying.task.group) else {
            let ship = flying.world.name_of(flying.ship);
            let error = Error::new(format_args!("{ship:?} was told to follow a curve, but not which"));
            self.game.host.warn(error.help("use the command follow_curve, or the key `follow`."));
            return Ok(Then::Done);
        };
        let carrier = flying.task.target;
        if carrier != Object::NONE && !flying.world.is_alive(carrier) {
            return Ok(Then::Done);
        }
        // Orders come before motion, so the carrier's next place has to be foreseen.
        let mut carrier_place = flying.world.place(carrier);
        if !self.game.is(flying.world, carrier, ShipFlags::HELD) {
            carrier_place.translation.vector += flying.world.velocity(carrier);
        }
        let offset = place_in_formation(flying.task.number, flying.helm().radius);
        let track = Track { curve, way, frame: curve.frame(&carrier_place), offset };

        if flying.memory.stage == APPROACHING {
            let start = track.position(0.0);
            if !flying.has_reached(start, JOINING_RANGE + flying.helm().radius) {
                return Ok(Then::Steer(flying.toward(start, 1.0)));
            }
            self.join(flying, &track);
        }
        Ok(self.carry(flying, &track))
    }

    fn join(&self, flying: &mut Flying, track: &Track) {
        let helm = flying.helm();
        let at_cruising_speed = track.curve.length() / helm.cruise.max(1.0) * f64::from(TICKS_PER_STEP);
        let ticks = if flying.task.has_index != 0 { f64::from(flying.task.index) } else { at_cruising_speed };
        let progress = Progress {
            miss: (helm.position() - track.position(0.0)).abi(),
            whole_ticks: (ticks as u32).clamp(TICKS_PER_STEP, LONGEST_TIME.0),
            ..Progress::default()
        };
        self.progress.change(flying.world, flying.ship, |row| *row = progress);
        // It stays solid, so that it can be shot at.
        flying.ship().zero_controls().set_motion(Name::NONE).set_rates([0.0; 3]);
        flying.enter(CARRIED);
    }

    fn carry(&self, flying: &mut Flying, track: &Track) -> Then {
        if self.game.is(flying.world, flying.ship, ShipFlags::HELD) {
            return Then::Hold;
        }
        let mut progress = self.progress.read(flying.world, flying.ship);
        let length = track.curve.length();
        let travelled_after = |ticks: u32| length * (f64::from(ticks) / f64::from(progress.whole_ticks));
        let travelled = travelled_after(progress.ticks);
        let next = travelled_after(progress.ticks + TICKS_PER_STEP);
        self.pass_points(flying, track, travelled, &mut progress.points_passed);
        if !track.curve.record.closed && progress.ticks >= progress.whole_ticks {
            return Then::Arrived;
        }
        progress.ticks += TICKS_PER_STEP;
        self.progress.change(flying.world, flying.ship, |row| *row = progress);

        let helm = flying.helm();
        let joined = (f64::from(progress.ticks) / f64::from(JOINING_TIME.0.min(progress.whole_ticks))).min(1.0);
        let position = track.position(next) + progress.miss.na() * (1.0 - joined * joined * (3.0 - 2.0 * joined));
        let direction = track.direction(next);
        let course = Course { direction, bend: direction - track.direction(travelled), down: track.down() };
        flying.send_to(&place(position, next_rotation(helm.place.rotation, &course, helm.is_capital)));
        // The engines show the speed, and the ship keeps it when it is let go.
        flying.ship().set_throttle(((next - travelled) / helm.cruise.max(1.0)).min(1.0) as f32);
        Then::Hold
    }

    fn pass_points(&self, flying: &mut Flying, track: &Track, travelled: f64, passed: &mut u64) {
        // A closed curve of no length has no end of points.
        for _ in &track.curve.record.points {
            let Some(milestone) = track.milestone(*passed).filter(|next| next.travelled <= travelled) else { return };
            let curve = track.curve.record.name.value.clone();
            flying.world.emit(PassedPoint { ship: flying.ship, curve, point: milestone.point });
            *passed += 1;
        }
    }
}

/// Gives the ship back to its pilot.
pub fn end(flying: &mut Flying) {
    if flying.memory.stage == CARRIED {
        flying.ship().set_motion(motion::NORMAL);
    }
}
