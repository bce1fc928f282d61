//! The original's ways of flying that none of Sortie's own orders matches.

use sortie_sdk::{
    libm,
    math::{bearing, locate, nose, seen_from},
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::f64::consts::TAU;

/// Its `index` is a speed, or 0 for full throttle.
pub const FLY: &str = "sl_fly";
pub const WANDER: &str = "sl_wander";
pub const ESCORT: &str = "sl_escort";
pub const ABREAST: &str = "sl_abreast";
pub const ROTATE: &str = "sl_rotate";
/// Its `index` is the most that chance adds to each input, in hundredths.
pub const SPIN: &str = "sl_spin";
/// Its `index`, if it has one, is the number of the component that it makes for.
pub const TORPEDO: &str = "sl_torpedo";
pub const AVOID: &str = "sl_avoid";

/// An order's stage on its first update.
const STARTING: u32 = 0;
const UNDER_WAY: u32 = 1;

/// A point is reached within this distance.
const REACHED_WITHIN: f64 = 2000.0;
/// A ship with nowhere to go steers for a point this far along its heading.
const LOOK_AHEAD: f64 = 20_000.0;
/// The least input of any spin.
const SLOW_TURN: f32 = 0.1;

/// An escort steers for a point this far ahead of its ward, with half its stick when it is this near to the ward.
const ESCORT_LEAD: f64 = 10_000.0;
const ESCORT_NEAR: f64 = 5000.0;
/// What it adds to its throttle for each unit that the ward is ahead.
const ESCORT_URGENCY: f64 = 0.0001;

const ABREAST_SPACING: f64 = 3000.0;
/// A ship that is abreast means to close the gap to its place in this many steps.
const CLOSING_STEPS: f64 = 40.0;

/// A wanderer's figure has this many points, and is this wide and this long for each of its loops.
const FIGURE_POINTS: f64 = 20.0;
const FIGURE_WIDTH: f64 = 25_000.0;
const FIGURE_LENGTH: f64 = 50_000.0;
const FIGURE_REACHED_WITHIN: f64 = 1000.0;
/// The least throttle of a wanderer, and the most that chance adds, in hundredths.
const WANDER_THROTTLE: u32 = 40;
const WANDER_EXTRA_THROTTLE: u32 = 30;

/// A ship that avoids another looks this many steps ahead, and keeps this far from touching it.
const AVOIDING_STEPS: f64 = 75.0;
const AVOIDING_MARGIN: f64 = 2000.0;
/// Once it is clear it flies on for this long, and for up to this much more if it has had to turn.
const FLYING_ON: Ticks = Ticks(50);
const FLYING_ON_EXTRA: Ticks = Ticks(100);

pub fn orders() -> [SimpleOrder; 8] {
    [
        SimpleOrder::new(FLY, fly),
        SimpleOrder::new(WANDER, wander),
        SimpleOrder::new(ESCORT, escort).single_minded(),
        SimpleOrder::new(ABREAST, abreast),
        SimpleOrder::new(ROTATE, |_| Ok(Then::Steer(Controls { yaw: SLOW_TURN, ..Controls::default() })))
            .single_minded(),
        SimpleOrder::new(SPIN, spin).single_minded(),
        SimpleOrder::new(TORPEDO, torpedo).single_minded().properties(OrderProperties::RAMS),
        SimpleOrder::new(AVOID, avoid).single_minded(),
    ]
}

fn torpedo(flying: &mut Flying) -> Result<Then> {
    let Task { target, index, has_index, .. } = flying.task;
    if !flying.combat.is_valid_target(flying.world, target) {
        return Ok(Then::Done);
    }
    let component = flying.combat.components_of(flying.world, target).get(index as usize).filter(|_| has_index != 0);
    let mark = flying.combat.mark(flying.world, target, component.map_or(0, |it| it.part + 1), When::Now);
    let helm = flying.helm();
    let aim = mark.lead(helm.position(), helm.cruise);
    Ok(Then::Steer(helm.fly(aim, helm.throttle_to_reach(aim))))
}

/// It pitches away from its target while the two would meet. The order's memory holds how much longer it then flies on.
fn avoid(flying: &mut Flying) -> Result<Then> {
    let target = flying.task.target;
    if !flying.combat.is_intact(flying.world, target) {
        return Ok(Then::Done);
    }
    let helm = flying.helm();
    let mark = flying.combat.mark(flying.world, target, 0, When::Now);
    let gap = mark.position - helm.position();
    let closing = flying.world.velocity(flying.ship) - mark.velocity;
    let steps_to_nearest = gap.dot(&closing) / closing.norm_squared().max(1.0);
    let miss = gap - closing * steps_to_nearest.min(AVOIDING_STEPS);
    if steps_to_nearest > 0.0 && miss.norm() < helm.radius + mark.radius + AVOIDING_MARGIN {
        flying.memory.numbers[0] = flying.ship().draw() % (FLYING_ON_EXTRA.0 + 1);
        flying.enter(UNDER_WAY);
        let is_below = seen_from(&helm.place, mark.position).y >= 0.0;
        return Ok(Then::Steer(Controls {
            pitch: if is_below { 1.0 } else { -1.0 },
            throttle: 0.5,
            ..Controls::default()
        }));
    }
    if flying.age() > FLYING_ON.0 + flying.memory.numbers[0] {
        return Ok(Then::Done);
    }
    Ok(Then::Steer(Controls { throttle: 1.0, ..Controls::default() }))
}

/// With no target it keeps the heading that it had, which the order's memory holds.
fn fly(flying: &mut Flying) -> Result<Then> {
    let helm = flying.helm();
    let Task { target, index: speed, .. } = flying.task;
    let throttle = if speed > 0 { (f64::from(speed) / helm.cruise.max(1.0)).min(1.0) } else { 1.0 };
    if flying.memory.stage == STARTING {
        flying.memory.pose = helm.place.abi();
        flying.enter(UNDER_WAY);
    }
    if target == Object::NONE {
        let ahead = helm.position() + nose(&flying.memory.pose.na()) * (LOOK_AHEAD + 2.0 * helm.radius);
        return Ok(Then::Steer(helm.fly(helm.clear_way(flying.combat, flying.world, ahead, Object::NONE), throttle)));
    }
    let point = flying.world.position(target);
    // `has_reached` allows a capital ship half its radius more, which could leave it short of a waypoint's trigger.
    let allowance = if helm.is_capital { helm.radius / 2.0 } else { 0.0 };
    if !flying.world.is_alive(target) || flying.has_reached(point, REACHED_WITHIN - allowance) {
        return Ok(Then::Done);
    }
    Ok(Then::Steer(flying.toward(point, throttle)))
}

/// Round and round a closed figure of one, two or three loops.
fn wander(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage == STARTING {
        let loops = 1 + flying.ship().draw() % 3;
        let is_mirrored = flying.ship().draw() % 2;
        let throttle = WANDER_THROTTLE + flying.ship().draw() % (WANDER_EXTRA_THROTTLE + 1);
        flying.memory.numbers = [loops, is_mirrored, throttle, 1];
        flying.memory.pose = flying.world.place(flying.ship).abi();
        flying.enter(UNDER_WAY);
    }
    let [loops, is_mirrored, throttle, next] = flying.memory.numbers;
    let angle = TAU * f64::from(next) / FIGURE_POINTS;
    let across = (libm::cos(angle) - 1.0) * f64::from(loops + 1) * FIGURE_WIDTH;
    let along = libm::sin(f64::from(loops) * angle) * FIGURE_LENGTH;
    let across = if is_mirrored != 0 { -across } else { across };
    let point = locate(&flying.memory.pose.na(), Vector::new(across, 0.0, along));
    if flying.has_reached(point, FIGURE_REACHED_WITHIN) {
        flying.memory.numbers = [loops, is_mirrored, throttle, next + 1];
    }
    Ok(Then::Steer(flying.toward(point, f64::from(throttle) / 100.0)))
}

/// It only follows, and never leaves its ward to fight.
fn escort(flying: &mut Flying) -> Result<Then> {
    let ward = flying.task.target;
    if !flying.world.is_alive(ward) {
        return Ok(Then::Done);
    }
    let helm = flying.helm();
    let wards_place = flying.world.place(ward);
    let gap = wards_place.translation.vector - helm.position();
    let throttle =
        flying.world.velocity(ward).norm() / helm.cruise.max(1.0) + ESCORT_URGENCY * gap.dot(&nose(&wards_place));
    let point = locate(&wards_place, Vector::z() * ESCORT_LEAD);
    let mut controls = helm.face(helm.clear_way(flying.combat, flying.world, point, Object::NONE));
    if gap.norm() < ESCORT_NEAR {
        controls.pitch /= 2.0;
        controls.yaw /= 2.0;
    }
    Ok(Then::Steer(Controls { throttle: throttle.clamp(0.0, 1.0) as f32, ..controls }))
}

/// Ships take places to the left and the right in turn, level with their leader.
fn abreast(flying: &mut Flying) -> Result<Then> {
    let Task { target: leader, number, .. } = flying.task;
    if !flying.combat.is_valid_target(flying.world, leader) {
        return Ok(Then::Done);
    }
    let helm = flying.helm();
    let out = f64::from(number / 2 + 1) * ABREAST_SPACING;
    let leaders_place = flying.world.place(leader);
    let station = locate(&leaders_place, Vector::x() * if number.is_multiple_of(2) { -out } else { out });
    let gap = station - helm.position();
    let velocity = flying.world.velocity(leader);
    if gap.norm() > REACHED_WITHIN {
        let wanted = velocity + gap / CLOSING_STEPS;
        let point = helm.position() + wanted * CLOSING_STEPS;
        let throttle = (wanted.norm() / helm.cruise.max(1.0)).min(1.0);
        // The places are nearer together than a pilot would pass another ship.
        let is_near = gap.norm() < 2.0 * ABREAST_SPACING;
        return Ok(Then::Steer(if is_near { helm.fly(point, throttle) } else { flying.toward(point, throttle) }));
    }
    let ahead = nose(&leaders_place);
    let [pitch, yaw] = bearing(&seen_from(&helm.place, station + ahead * ESCORT_LEAD));
    Ok(Then::Steer(Controls {
        throttle: ((velocity + gap / CLOSING_STEPS).dot(&ahead) / helm.cruise.max(1.0)).clamp(0.0, 1.0) as f32,
        pitch: helm.input(pitch, 0),
        yaw: helm.input(yaw, 1),
        roll: helm.roll_to(leaders_place.rotation * Vector::y()),
        ..Controls::default()
    }))
}

fn spin(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage != STARTING {
        return Ok(Then::Hold);
    }
    flying.enter(UNDER_WAY);
    let most_extra = flying.task.index as f32 / 100.0;
    let mut input = || SLOW_TURN + most_extra * flying.ship().draw() as f32 / Random::MAX as f32;
    Ok(Then::Steer(Controls { pitch: input(), yaw: input(), roll: input(), ..Controls::default() }))
}
