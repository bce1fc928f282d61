//! The order `recall`: a player who has destroyed a friend is led home, and then lands.

use crate::land::LAND;
use sortie_sdk::{
    abi::game::seat::Presence,
    events::SeatLost,
    order::{Flying, Then},
    prelude::*,
};

/// A recalled player flies freely for this long.
const FREE_TIME: Ticks = Ticks(300);
/// They are then led home for this long.
const LED_TIME: Ticks = Ticks(700);
/// The share of the steering and of the throttle that stays theirs meanwhile.
const OWN_SHARE: f32 = 0.7;

pub struct RecallOrder {
    orders: Lookup<OrderRef>,
}

/// Says, once, that a recalled player with nowhere to land is out of the mission.
pub fn lose_seat(flying: &mut Flying) {
    let ship = flying.ship;
    if let Some(seat) = flying.combat.seat_of(flying.world, ship)
        && flying.combat.standings.read(flying.world, seat).presence == Presence::FLYING
    {
        flying.world.emit(SeatLost { seat, ship, cause: "recalled".into() });
    }
}

impl RecallOrder {
    pub fn new(host: &Host) -> Self {
        Self { orders: host.lookup() }
    }

    pub fn update(&self, flying: &mut Flying) -> Result<Then> {
        let home = flying.task.target;
        if flying.age() >= FREE_TIME.0 + LED_TIME.0 {
            if !flying.combat.is_intact(flying.world, home) {
                lose_seat(flying);
            }
            return Ok(Then::Become(Task { order: LAND, signalled: 1, ..flying.task }));
        }
        self.read_players_controls(flying)?;
        if flying.age() < FREE_TIME.0 {
            return Ok(Then::Hold);
        }

        let own = flying.combat.controls.read(flying.world, flying.ship);
        let led = flying.helm().face(flying.world.position(home));
        let blend = |own: f32, led: f32| OWN_SHARE * own + (1.0 - OWN_SHARE) * led;
        Ok(Then::Steer(Controls {
            pitch: blend(own.pitch, led.pitch),
            yaw: blend(own.yaw, led.yaw),
            roll: blend(own.roll, led.roll),
            throttle: own.throttle.min(OWN_SHARE),
            ..Controls::default()
        }))
    }

    /// Runs the order beneath that turns the player's actions into the ship's controls.
    fn read_players_controls(&self, flying: &mut Flying) -> Result {
        let game = flying.combat;
        let stack = game.orders(flying.world)?.stack(flying.world, flying.ship)?;
        let is_piloted = |task: &&Task| game.properties_of(flying.world, task.order).has(OrderProperties::PILOTED);
        let piloted = stack.iter().rfind(is_piloted).and_then(|task| self.orders.get(flying.world, task.order));
        match piloted {
            Some(order) => order.update(flying.world, [flying.ship].as_slice().into()),
            None => Ok(()),
        }
    }
}
