//! Warp as travel: the order `warp_travel` turns a ship to its target, and flies it there at a chosen factor of warp
//! for as long as its capacitor lasts. A player's wing keeps station by the order `warp_follow`.

use crate::{Systems, row::SystemKind, sectors::sector_at};
use sortie_sdk::{
    command::{Answer, Call, Command, Sort, done, work},
    console::report,
    export::Provide,
    libm,
    math::{between, nose},
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::{ops::RangeInclusive, rc::Rc};

pub const TRAVEL: Name = Name::new(TRAVEL_TEXT);
pub const FOLLOW: Name = Name::new(FOLLOW_TEXT);
const TRAVEL_TEXT: &str = "warp_travel";
const FOLLOW_TEXT: &str = "warp_follow";

pub const FACTORS: RangeInclusive<i32> = 1..=9;
/// At this factor a distance takes as much energy as a jump of it does. An order that gives no factor has this one.
const USUAL_FACTOR: i32 = 5;
/// The speed of warp 1, in units a step. It doubles with each so many factors more.
pub const WARP_ONE_SPEED: f64 = 2000.0;
const FACTORS_A_DOUBLING: f64 = 3.0;

/// The stages of both orders.
const STARTING: u32 = 0;
const TURNING: u32 = 1;
const AT_WARP: u32 = 2;
const DROPPING_OUT: u32 = 3;

/// The drive engages once the target is within this many radians of the nose, or after trying for so long.
const FACING_ANGLE: f64 = 0.05;
const LONGEST_TURN: Ticks = Ticks(3000);
/// At warp, the nose turns this share of the way to the course in a step.
const TURN_SHARE: f64 = 0.15;
/// A ship gains this share of its warp speed in a step.
const GAIN_SHARE: f64 = 0.04;
/// As it slows it keeps this share of its speed in a step, and so covers this share of what is left of the way.
const KEPT_SHARE: f64 = 0.8;
const APPROACH_SHARE: f64 = 1.0 - KEPT_SHARE;
/// It leaves warp at its cruising speed, or at this if that is slower.
const LEAST_SPEED: f64 = 50.0;
/// It stops this far short of a target that is a ship, beyond both hulls.
const CLEARANCE: f64 = 15_000.0;
/// Ships that are ordered together end at least this far apart.
const SPACING: f64 = 3000.0;

sortie_sdk::events! {
    /// A ship has turned to its course, and gone to warp.
    pub struct WarpEngaged = "warp_engaged" in Simulation {
        /// The ship.
        ship: Object,
        /// Where it is going.
        to: Object,
        /// Its factor of warp, from 1 to 9.
        factor: i32,
    }

    /// A ship has dropped out of warp before it has got where it was going. One that gets there raises `arrived`.
    pub struct WarpDropped = "warp_dropped" in Simulation {
        /// The ship.
        ship: Object,
        /// `ordered`, `capacitor`, `drive` or `target`.
        reason: sortie_sdk::abi::data::Text,
    }
}

/// Why a ship cannot go on at warp.
#[derive(Clone, Copy)]
enum Hindrance {
    Ordered,
    Capacitor,
    Drive,
    Target,
}

impl Hindrance {
    fn word(self) -> &'static str {
        match self {
            Self::Ordered => "ordered",
            Self::Capacitor => "capacitor",
            Self::Drive => "drive",
            Self::Target => "target",
        }
    }
}

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    type Update = fn(&Systems, &mut Flying) -> Result<Then>;
    for (name, update) in [(TRAVEL_TEXT, Systems::travel as Update), (FOLLOW_TEXT, Systems::follow)] {
        let systems = systems.clone();
        let on_each_step =
            move |flying: &mut Flying| if flying.world.is_step() { update(&systems, flying) } else { Ok(Then::Hold) };
        let order = SimpleOrder::new(name, on_each_step).set_piece().properties(OrderProperties::IN_TRANSIT);
        order.ending(leave_warp).provide(host)?;
    }
    let help = "Has ships that are travelling at warp slow down and stop where they are.";
    Command::new("drop_out_of_warp", help, drop_out_of_warp).takes("who", Sort::SHIPS).provide(host)
}

fn drop_out_of_warp(call: &mut Call) -> Result<Answer> {
    for ship in call.ships_costing(0, work::HEAVY)? {
        call.game.orders(call.world)?.signal(call.world, ship, TRAVEL)?;
    }
    done()
}

/// The task of travelling to an object.
pub fn task(to: Object, factor: i32) -> Task {
    Task { order: TRAVEL, target: to, index: factor, has_index: 1, ..Task::default() }
}

fn factor_of(task: &Task) -> i32 {
    if task.has_index == 0 { USUAL_FACTOR } else { task.index.clamp(*FACTORS.start(), *FACTORS.end()) }
}

/// In units a step.
fn speed_at(factor: i32) -> f64 {
    WARP_ONE_SPEED * libm::exp2(f64::from(factor - 1) / FACTORS_A_DOUBLING)
}

/// What the energy of a jump is multiplied by, to go as far at a factor of warp.
pub fn cost_at(factor: i32) -> f64 {
    f64::from(factor) / f64::from(USUAL_FACTOR)
}

/// At warp a ship is in nobody's way, and out of the fight.
fn enter_warp(flying: &mut Flying) {
    flying.carry(true);
    flying.ship().zero_controls().set_throttle(1.0).set_targetable(false).set_flag(ShipFlags::JUMPING, true);
    flying.enter(AT_WARP);
}

/// However the order ends, the ship is left at a speed that it could fly at.
fn leave_warp(flying: &mut Flying) {
    if flying.memory.stage < AT_WARP {
        return;
    }
    let velocity = flying.world.velocity(flying.ship).cap_magnitude(leaving_speed(flying));
    flying.carry(false);
    flying.ship().set_velocity(velocity).set_throttle(0.0).set_targetable(true).set_flag(ShipFlags::JUMPING, false);
}

fn leaving_speed(flying: &Flying) -> f64 {
    flying.combat.cruise(flying.world, flying.ship).max(LEAST_SPEED)
}

/// The way from a ship to where it is to stop: short of a target that is a ship, and to one side by its number.
fn way_left(flying: &Flying) -> Vector {
    let Task { target, number, .. } = flying.task;
    let [own_radius, target_radius] =
        [flying.ship, target].map(|ship| flying.combat.ships.read(flying.world, ship).radius);
    let way = flying.world.position(target) - flying.world.position(flying.ship);
    let places = f64::from(number.div_ceil(2)) * if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    let start = flying.memory.pose.position.na();
    let right = Vector::y().cross(&(flying.world.position(target) - start)).try_normalize(1e-9).unwrap_or(Vector::x());
    let way = way + right * places * SPACING.max(2.0 * own_radius);
    let short = if target_radius > 0.0 { target_radius + own_radius + CLEARANCE } else { 0.0 };
    way.cap_magnitude((way.norm() - short).max(0.0))
}

impl Systems {
    /// The order's memory holds where the ship set out from.
    fn travel(&self, flying: &mut Flying) -> Result<Then> {
        if flying.memory.stage == STARTING {
            flying.memory.pose = flying.world.place(flying.ship).abi();
            self.gather_wing(flying)?;
            flying.enter(TURNING);
        }
        if flying.memory.stage != DROPPING_OUT
            && let Some(hindrance) = self.hindrance(flying)
        {
            flying.world.emit(WarpDropped { ship: flying.ship, reason: hindrance.word().into() });
            if flying.memory.stage == TURNING {
                return Ok(Then::Done);
            }
            self.report_to_captain(flying, tr!("Dropping out of warp."));
            flying.enter(DROPPING_OUT);
        }
        Ok(match flying.memory.stage {
            TURNING => self.turn(flying),
            AT_WARP => self.cruise(flying),
            _ => self.drop_out(flying),
        })
    }

    fn gather_wing(&self, flying: &mut Flying) -> Result {
        if !flying.is_player() {
            return Ok(());
        }
        let busy = OrderProperties::IN_TRANSIT | OrderProperties::ON_DECK;
        for follower in self.followers(flying.world, flying.ship)? {
            if !self.game.order_has(flying.world, follower, busy) {
                self.game.order(flying.world, follower, FOLLOW, flying.ship)?;
            }
        }
        Ok(())
    }

    fn hindrance(&self, flying: &Flying) -> Option<Hindrance> {
        let row = self.rows.read(flying.world, flying.ship);
        if flying.task.signalled != 0 {
            Some(Hindrance::Ordered)
        } else if !flying.world.is_alive(flying.task.target) {
            Some(Hindrance::Target)
        } else if row.output(SystemKind::WarpDrive, &self.settings) == 0.0 {
            Some(Hindrance::Drive)
        } else if row.is_flat != 0 {
            Some(Hindrance::Capacitor)
        } else {
            None
        }
    }

    fn report_to_captain(&self, flying: &mut Flying, text: &'static str) {
        if self.has_crew(flying.world, flying.ship) {
            flying.world.emit(report(flying.ship, "helm", text));
        }
        self.play_aboard(flying.world, flying.ship, "gate_close");
    }

    /// The ship turns with its own steering, so it is slower about it with its navigation damaged.
    fn turn(&self, flying: &mut Flying) -> Then {
        let helm = flying.helm();
        let way = way_left(flying);
        if way.norm() <= leaving_speed(flying) {
            return Then::Arrived;
        }
        let destination = helm.position() + way;
        if helm.off_nose(destination) > FACING_ANGLE && flying.age() < LONGEST_TURN.0 {
            return Then::Steer(helm.face(destination));
        }
        enter_warp(flying);
        flying.world.emit(WarpEngaged { ship: flying.ship, to: flying.task.target, factor: factor_of(&flying.task) });
        self.play_aboard(flying.world, flying.ship, "tunnel_ride");
        self.cruise(flying)
    }

    fn cruise(&self, flying: &mut Flying) -> Then {
        let way = way_left(flying);
        let least = leaving_speed(flying);
        if way.norm() <= least {
            self.report_to_captain(flying, tr!("We have arrived."));
            return Then::Arrived;
        }
        let factor = factor_of(&flying.task);
        let top = speed_at(factor);
        let gaining = flying.world.velocity(flying.ship).norm() + GAIN_SHARE * top;
        let step = way.cap_magnitude(gaining.min(top).min((APPROACH_SHARE * way.norm()).max(least)));

        let energy = (self.energy_to_go(flying.world, flying.ship, step.norm()) * cost_at(factor)) as f32;
        if self.rows.read(flying.world, flying.ship).has_capacitor() {
            self.update(flying.world, flying.ship, |row| {
                row.towed = Object::NONE;
                row.charge = (row.charge - energy).max(0.0);
                row.is_flat = (row.charge == 0.0).into();
            });
        }
        self.fly_step(flying, step);
        Then::Hold
    }

    fn drop_out(&self, flying: &mut Flying) -> Then {
        let step = flying.world.velocity(flying.ship) * KEPT_SHARE;
        if step.norm() <= leaving_speed(flying) {
            return Then::Done;
        }
        self.fly_step(flying, step);
        Then::Hold
    }

    /// Moves the ship on, and tells of any sector that this takes it into.
    fn fly_step(&self, flying: &mut Flying, step: Vector) {
        let now = flying.world.place(flying.ship);
        let next = now.translation.vector + step;
        let on_course = look_at(now.translation.vector, next, now.rotation);
        flying.send_to(&place(next, between(&now, &on_course, TURN_SHARE).rotation));
        if flying.is_player() {
            let sectors = self.sectors(flying.world);
            if sector_at(&sectors, next) != sector_at(&sectors, now.translation.vector) {
                self.enter_sector(flying.world, flying.ship, next);
            }
        }
    }

    /// A follower turns as its leader does, and then goes as far as the leader in each step.
    fn follow(&self, flying: &mut Flying) -> Result<Then> {
        let leader = flying.task.target;
        if self.game.tasks.read(flying.world, leader).order != TRAVEL {
            return Ok(Then::Done);
        }
        if !self.game.is(flying.world, leader, ShipFlags::JUMPING) {
            let helm = flying.helm();
            let ahead = helm.position() + nose(&flying.world.place(leader)) * CLEARANCE;
            return Ok(Then::Steer(helm.face(ahead)));
        }
        if flying.memory.stage < AT_WARP {
            enter_warp(flying);
        }
        self.fly_step(flying, flying.world.velocity(leader));
        Ok(Then::Hold)
    }
}
