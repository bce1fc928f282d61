//! The time that a ship spends between one tunnel and the next. It is the last stage of `gate_out` and `warp_out`.

use crate::{
    gate_in,
    passage::{self, TUNNEL_THROTTLE},
    tunnels::Tunnels,
    views, warp_in,
};
use sortie_sdk::{
    events::{Left, SeatLeft},
    order::{Flying, Then},
    prelude::*,
};

/// The stages, whose numbers no order uses for one of its own.
pub const RIDING: u32 = 100;
pub const GONE: u32 = 101;

/// Riders wait far from everything: this far apart along X, by slot, and at this Z.
const BERTH_SPACING: f64 = 1e6;
const BERTH_Z: f64 = -25e6;
/// The view shakes by this much at each end of a ride, and by less each time that so many ticks have passed.
const END_SHAKE: f32 = 1.0;
const RUMBLE_SHAKE: f32 = 0.5;
const RUMBLE_INTERVAL: Ticks = Ticks(130);

impl Tunnels {
    /// The order's memory must hold where the ship set out from. Only a player's ship is seen as it rides.
    pub fn begin_ride(&self, flying: &mut Flying) {
        let berth = Vector::new(f64::from(flying.ship.slot) * BERTH_SPACING, 0.0, BERTH_Z);
        passage::hide_at(flying, &place(berth, Rotation::identity()));
        self.cuts.change(flying.world, flying.ship, |cut| *cut = Default::default());
        if let Some(seat) = flying.combat.seat_of(flying.world, flying.ship) {
            flying.ship().set_flag(ShipFlags::VANISHED, false).set_throttle(TUNNEL_THROTTLE);
            flying.combat.seat(flying.world, seat).lock_view(views::RIDE).shake(END_SHAKE).play_sound("tunnel_ride");
        }
        flying.enter(RIDING);
    }

    /// One tick of a ride of some length. At its end the ship comes out at the order's target, by a gate if it may.
    pub fn ride(&self, flying: &mut Flying, length: Ticks, may_use_gate: bool) -> Result<Then> {
        let target = flying.task.target;
        if flying.age() < length.0 {
            if flying.age().is_multiple_of(RUMBLE_INTERVAL.0) {
                shake(flying, RUMBLE_SHAKE);
            }
            return Ok(Then::Hold);
        }
        if target == Object::NONE || target == flying.ship {
            if has_key(flying, "keeps_leavers")? {
                return Ok(Then::Arrived);
            }
            leave_mission(flying);
            return Ok(Then::Hold);
        }
        if !flying.world.is_alive(target) {
            return Ok(Then::Done);
        }
        let by_gate = may_use_gate && self.gate(target).is_some_and(|gate| gate.has_tunnel());
        shake(flying, END_SHAKE);
        hand_over(flying, if by_gate { gate_in::NAME } else { warp_in::NAME })
    }
}

/// Whether the mission has turned on one of the keys for jumps, which apply to tunnels too.
pub fn has_key(flying: &Flying, key: &str) -> Result<bool> {
    let mission = flying.combat.shipyard(flying.world)?.mission()?;
    Ok(mission.get(key).is_some_and(|node| node.value.is_true()))
}

fn shake(flying: &mut Flying, amount: f32) {
    if let Some(seat) = flying.combat.seat_of(flying.world, flying.ship) {
        flying.combat.seat(flying.world, seat).shake(amount);
    }
}

/// Replaces the order with one that brings the ship in. The ship stays out of the fight until that first runs.
pub fn hand_over(flying: &mut Flying, order: &'static str) -> Result<Then> {
    let waiting_place = flying.world.place(flying.ship);
    let task =
        Task { order: Name::new(order), target: flying.task.target, number: flying.task.number, ..Task::default() };
    let orders = flying.combat.orders(flying.world)?;
    orders.pop(flying.world, flying.ship)?;
    if orders.push(flying.world, flying.ship, &task)? {
        passage::hide_at(flying, &waiting_place);
        flying.cut_to(Some(views::RIDE));
    }
    Ok(Then::Hold)
}

/// A ship whose ride is cut short is put back where it set out from.
pub fn turn_back(flying: &mut Flying) {
    if flying.memory.stage == RIDING {
        flying.world.put(flying.ship, &flying.memory.pose.na());
    }
}

/// A player rides on for as long as the mission goes on for the others.
fn leave_mission(flying: &mut Flying) {
    let ship = flying.ship;
    flying.enter(GONE);
    flying.world.emit(Left { ship });
    if let Some(seat) = flying.combat.seat_of(flying.world, ship) {
        flying.world.emit(SeatLeft { seat, ship, how: "jumped".into() });
    } else {
        flying.world.remove(ship);
    }
}
