//! The order that a player's ship flies under: it turns their actions into its controls.

use crate::{
    Settings,
    actions::{Actions, SteeringAxis},
};
use sortie_sdk::{
    column::SeatColumn,
    command::{Call, Command, Sort, done},
    events::CentreMouse,
    prelude::*,
};

pub const ORDER: &str = "player";

/// What a held key adds to a steering input on each update.
const STEERING_STEP: f32 = 0.3;
/// What a held key adds to the throttle on each update.
const THROTTLE_STEP: f32 = 0.02;
/// Speed is matched to a target no further away than this.
const MATCHING_RANGE: f64 = 330_000.0;

sortie_sdk::plain! {
    /// Steering inputs, each from -1 to 1.
    struct Steering {
        pitch: f32,
        yaw: f32,
        roll: f32,
    }
}

pub struct PlayerOrder {
    game: Combat,
    /// Each seat's own settings.
    settings: Vec<Settings>,
    actions: Actions,
    /// How far each seat's keys have pushed the steering.
    keyed: SeatColumn<Steering>,
    /// Where each seat's throttle lever last was. It only counts as it moves.
    levers: SeatColumn<f32>,
    /// 1 for each seat whose afterburner is locked on.
    afterburner_locks: SeatColumn<u32>,
}

/// The original reads the controls once a frame, and once more on each step.
fn updates_this_tick(view: &View) -> f32 {
    if view.is_step() { 2.0 } else { 1.0 }
}

/// Moves on the input that an axis's keys give, and returns it with the stick's added.
fn read_axis(view: &View, seat: usize, axis: &SteeringAxis, keyed: &mut f32) -> f32 {
    let push = axis.keys.push(view, seat);
    *keyed = (*keyed + push * STEERING_STEP * updates_this_tick(view)).clamp(-push.abs(), push.abs());
    (*keyed + view.action(seat, axis.stick).value).clamp(-1.0, 1.0)
}

impl PlayerOrder {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            settings: host.seat_settings()?,
            actions: Actions::find(host)?,
            keyed: host.seat_column("steering_keys")?,
            levers: host.seat_column("throttle_lever")?,
            afterburner_locks: host.seat_column("afterburner_lock")?,
        })
    }

    fn read_steering(&self, world: &mut World, seat: usize) -> Steering {
        let mut keyed = self.keyed.all(world)[seat];
        let pitch = read_axis(world, seat, &self.actions.pitch, &mut keyed.pitch);
        let yaw = read_axis(world, seat, &self.actions.yaw, &mut keyed.yaw);
        let roll = read_axis(world, seat, &self.actions.roll, &mut keyed.roll);
        self.keyed.all_mut(world)[seat] = keyed;

        let bank = self.settings[seat].bank as f32;
        Steering { pitch, yaw, roll: (roll + yaw * bank).clamp(-1.0, 1.0) }
    }

    fn read_burn(&self, world: &mut World, seat: usize) -> Burn {
        let presses = world.action(seat, self.actions.afterburner_lock).presses;
        let lock = &mut self.afterburner_locks.all_mut(world)[seat];
        *lock = (*lock + presses) % 2;
        let is_locked_on = *lock == 1;

        if world.is_held(seat, self.actions.reverse) {
            Burn::REVERSE
        } else if is_locked_on || world.is_held(seat, self.actions.afterburner) {
            Burn::AFTERBURNER
        } else {
            Burn::NONE
        }
    }

    /// The keys and the lever set the throttle, and either ends the matching of speed.
    fn read_throttle(&self, world: &mut World, seat: usize, ship: Object) -> f32 {
        let nudge = self.actions.throttle_keys.push(world, seat) * THROTTLE_STEP * updates_this_tick(world)
            + self.actions.throttle_ends.push(world, seat);
        let lever = world.action(seat, self.actions.throttle_lever).value;
        let has_lever_moved = lever != self.levers.all(world)[seat];
        self.levers.all_mut(world)[seat] = lever;

        let mut is_matching = self.game.seats.all(world)[seat].flags.has(SeatFlags::MATCHING_SPEED);
        if world.is_pressed(seat, self.actions.match_speed) {
            is_matching = !is_matching;
        }
        if nudge != 0.0 || has_lever_moved {
            is_matching = false;
        }
        self.game.seat(world, seat).set_flag(SeatFlags::MATCHING_SPEED, is_matching);
        if is_matching && let Some(throttle) = self.matching_throttle(world, ship) {
            return throttle;
        }

        let throttle = if has_lever_moved { lever } else { self.game.controls.read(world, ship).throttle };
        nudge + throttle
    }

    /// The throttle that keeps pace with the ship's target, if it has one in range.
    fn matching_throttle(&self, view: &View, ship: Object) -> Option<f32> {
        let target = self.game.aims.read(view, ship).target;
        let distance = (view.position(target) - view.position(ship)).norm();
        if !self.game.is_valid_target(view, target) || distance > MATCHING_RANGE {
            return None;
        }
        Some((view.velocity(target).norm() / self.game.cruise(view, ship).max(1.0)) as f32)
    }

    fn read_controls(&self, world: &mut World, seat: usize, ship: Object) {
        let Steering { pitch, yaw, roll } = self.read_steering(world, seat);
        let strafe = self.actions.strafe.push(world, seat);
        let burn = self.read_burn(world, seat);
        let throttle = self.read_throttle(world, seat, ship).clamp(0.0, 1.0);
        self.game.controls.change(world, ship, |controls| {
            *controls = Controls { motion: controls.motion, throttle, pitch, yaw, roll, strafe, burn };
        });
    }
}

impl Order for PlayerOrder {
    fn traits(&self) -> Result<Traits> {
        Ok(Traits { for_players: 1, ..Traits::default() }.with_properties(OrderProperties::PILOTED))
    }

    fn begin(&self, world: &mut World, ship: Object) -> Result {
        // A launch ends with the throttle closed, which in air would be a stall.
        let least = self.game.handling.read(world, ship).least_throttle;
        if least > 0.0 {
            self.game.controls.change(world, ship, |controls| controls.throttle = controls.throttle.max(least));
        }
        // Whatever the mouse did while the player only watched should not throw the ship about.
        if let Some(seat) = self.game.seat_of(world, ship) {
            world.announce(CentreMouse { seat: Some(seat) });
        }
        Ok(())
    }

    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        for &ship in ships {
            if let Some(seat) = self.game.seat_of(world, ship) {
                self.read_controls(world, seat, ship);
            }
        }
        Ok(())
    }
}

/// Gives the order to each new ship that has a player.
impl Fitter for PlayerOrder {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if self.game.seat_of(world, ship.object).is_some() {
                self.game.order(world, ship.object, Name::new(ORDER), Object::NONE)?;
            }
        }
        Ok(())
    }
}

/// The command `match_speed`.
pub fn match_speed() -> Command {
    let run = |call: &mut Call| {
        let on = call.argument(0).is_true();
        for seat in call.seats(1)? {
            call.game.seat(call.world, seat).set_flag(SeatFlags::MATCHING_SPEED, on);
        }
        done()
    };
    let help =
        "Says whether the players' throttles follow their targets' speeds: every player's, unless some are named.";
    Command::new("match_speed", help, run).takes("on", Sort::BOOL).may_take("who", Sort::SHIPS)
}
