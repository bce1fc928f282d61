//! The order `jump_out`: a ship turns, charges, runs and fades. It then jumps in at its target, or leaves the mission.

use crate::{MissionKeys, jump_in, set_targetable, views};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    events::{JumpCharging, JumpedOut, Left, SeatLeft},
    math::locate,
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "jump_out";

/// The order's stages.
const TURNING: u32 = 0;
const CHARGING: u32 = 1;
const RUNNING: u32 = 2;
const FADING: u32 = 3;
const GONE: u32 = 4;

/// A ship turns until where it is going is within this many radians of its nose.
const FACING_ANGLE: f64 = 0.05;
/// It gives up turning after this long.
const LONGEST_TURN: Ticks = Ticks(1000);
/// It turns and charges at this throttle.
const CHARGING_THROTTLE: f32 = 0.5;
const CHARGE_TIME: Ticks = Ticks(167);
/// Its engines are shown at this throttle as it runs.
const RUNNING_THROTTLE: f32 = 2.0;
/// It runs this far, ever faster.
const RUN_DISTANCE: f64 = 500_000.0;
const RUN_TIME: Ticks = Ticks(250);
const FADE_TIME: Ticks = Ticks(100);

pub fn update(flying: &mut Flying) -> Result<Then> {
    flying.ship().set_flag(ShipFlags::JUMPING, true);
    let age = Ticks(flying.age());
    match flying.memory.stage {
        TURNING => return Ok(Then::Steer(turn(flying))),
        CHARGING if age >= CHARGE_TIME => begin_run(flying),
        RUNNING if age >= RUN_TIME => {
            flying.ship().set_flag(ShipFlags::VANISHED, true).set_velocity(Vector::zeros());
            flying.enter(FADING);
        }
        FADING if age >= FADE_TIME => {
            if flying.world.is_alive(flying.task.target) {
                return Ok(Then::Become(Task { order: Name::new(jump_in::NAME), ..flying.task }));
            }
            if flying.combat.mission::<MissionKeys>(flying.world)?.keeps_leavers {
                return Ok(Then::Arrived);
            }
            leave_mission(flying);
        }
        _ => {}
    }
    if flying.memory.stage == RUNNING {
        run(flying);
    }
    Ok(Then::Hold)
}

/// Turns toward the target, and begins to charge once that is done.
fn turn(flying: &mut Flying) -> Controls {
    let helm = flying.helm();
    let destination = flying.world.position(flying.task.target);
    let must_turn = flying.world.is_alive(flying.task.target) && helm.off_nose(destination) > FACING_ANGLE;
    if must_turn && flying.age() < LONGEST_TURN.0 {
        return Controls { throttle: CHARGING_THROTTLE, ..helm.face(destination) };
    }
    flying.world.emit(JumpCharging { ship: flying.ship });
    flying.enter(CHARGING);
    Controls { throttle: CHARGING_THROTTLE, ..Controls::default() }
}

/// The order's memory holds where the run began.
fn begin_run(flying: &mut Flying) {
    flying.memory.pose = flying.world.place(flying.ship).abi();
    flying.carry(true);
    set_targetable(flying, false);
    flying.ship().set_throttle(RUNNING_THROTTLE);
    flying.cut_to(Some(views::JUMP_OUT));
    flying.world.emit(JumpedOut { ship: flying.ship });
    flying.enter(RUNNING);
}

fn run(flying: &mut Flying) {
    let start = flying.memory.pose.na();
    let share_of_time = (f64::from(flying.age() + TICKS_PER_STEP) / f64::from(RUN_TIME.0)).min(1.0);
    let position = locate(&start, Vector::z() * RUN_DISTANCE * share_of_time * share_of_time);
    flying.send_to(&place(position, start.rotation));
}

/// A player's ship stays, unseen, for as long as the mission goes on for the others.
fn leave_mission(flying: &mut Flying) {
    let ship = flying.ship;
    flying.world.emit(Left { ship });
    flying.enter(GONE);
    match flying.combat.seat_of(flying.world, ship) {
        Some(seat) => flying.world.emit(SeatLeft { seat, ship, how: "jumped".into() }),
        None => flying.world.remove(ship),
    }
}
