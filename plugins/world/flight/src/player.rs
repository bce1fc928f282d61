//! The order that a player's ship flies under: it turns their actions into its controls.

use crate::{
    Settings,
    actions::{Actions, SteeringAxis},
};
use sortie_sdk::{
    column::SeatColumn,
    command::{Call, Command, Sort, done},
    events::CentreMouse,
    forecast::TickActions,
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

/// What a seat's controls remember from one tick to the next.
pub struct Cockpit {
    keyed: Steering,
    lever: f32,
    afterburner_lock: u32,
    is_matching_speed: bool,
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
fn updates_this_tick(actions: TickActions) -> f32 {
    if actions.is_step() { 2.0 } else { 1.0 }
}

/// Moves on the input that an axis's keys give, and returns it with the stick's added.
fn read_axis(actions: TickActions, axis: &SteeringAxis, keyed: &mut f32) -> f32 {
    let push = axis.keys.push(actions);
    *keyed = (*keyed + push * STEERING_STEP * updates_this_tick(actions)).clamp(-push.abs(), push.abs());
    (*keyed + actions.get(axis.stick).value).clamp(-1.0, 1.0)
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

    pub fn cockpit(&self, view: &View, seat: usize) -> Cockpit {
        Cockpit {
            keyed: self.keyed.read(view, seat),
            lever: self.levers.read(view, seat),
            afterburner_lock: self.afterburner_locks.read(view, seat),
            is_matching_speed: self.game.seats.read(view, seat).flags.has(SeatFlags::MATCHING_SPEED),
        }
    }

    fn keep_cockpit(&self, world: &mut World, seat: usize, cockpit: &Cockpit) {
        self.keyed.all_mut(world)[seat] = cockpit.keyed;
        self.levers.all_mut(world)[seat] = cockpit.lever;
        self.afterburner_locks.all_mut(world)[seat] = cockpit.afterburner_lock;
        self.game.seat(world, seat).set_flag(SeatFlags::MATCHING_SPEED, cockpit.is_matching_speed);
    }

    fn read_steering(&self, seat: usize, keyed: &mut Steering, actions: TickActions) -> Steering {
        let pitch = read_axis(actions, &self.actions.pitch, &mut keyed.pitch);
        let yaw = read_axis(actions, &self.actions.yaw, &mut keyed.yaw);
        let roll = read_axis(actions, &self.actions.roll, &mut keyed.roll);
        let bank = self.settings[seat].bank as f32;
        Steering { pitch, yaw, roll: (roll + yaw * bank).clamp(-1.0, 1.0) }
    }

    fn read_burn(&self, cockpit: &mut Cockpit, actions: TickActions) -> Burn {
        cockpit.afterburner_lock = (cockpit.afterburner_lock + actions.get(self.actions.afterburner_lock).presses) % 2;
        if actions.is_held(self.actions.reverse) {
            Burn::REVERSE
        } else if cockpit.afterburner_lock == 1 || actions.is_held(self.actions.afterburner) {
            Burn::AFTERBURNER
        } else {
            Burn::NONE
        }
    }

    /// The keys and the lever set the throttle, and either ends the matching of speed.
    fn read_throttle(&self, cockpit: &mut Cockpit, actions: TickActions, before: f32) -> f32 {
        let nudge = self.actions.throttle_keys.push(actions) * THROTTLE_STEP * updates_this_tick(actions)
            + self.actions.throttle_ends.push(actions);
        let lever = actions.get(self.actions.throttle_lever).value;
        let has_lever_moved = lever != cockpit.lever;
        cockpit.lever = lever;

        if actions.get(self.actions.match_speed).presses != 0 {
            cockpit.is_matching_speed = !cockpit.is_matching_speed;
        }
        if nudge != 0.0 || has_lever_moved {
            cockpit.is_matching_speed = false;
        }
        nudge + if has_lever_moved { lever } else { before }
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

    /// The controls that one tick's actions make of those of the tick before. It changes nothing but the cockpit.
    pub fn read_controls(
        &self,
        view: &View,
        seat: usize,
        cockpit: &mut Cockpit,
        actions: TickActions,
        before: Controls,
    ) -> Controls {
        let Steering { pitch, yaw, roll } = self.read_steering(seat, &mut cockpit.keyed, actions);
        let strafe = self.actions.strafe.push(actions);
        let burn = self.read_burn(cockpit, actions);
        let mut throttle = self.read_throttle(cockpit, actions, before.throttle);
        if cockpit.is_matching_speed {
            throttle = self.matching_throttle(view, self.game.seats.read(view, seat).ship).unwrap_or(throttle);
        }
        Controls { motion: before.motion, throttle: throttle.clamp(0.0, 1.0), pitch, yaw, roll, strafe, burn }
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
            let Some(seat) = self.game.seat_of(world, ship) else { continue };
            let mut cockpit = self.cockpit(world, seat);
            let before = self.game.controls.read(world, ship);
            let controls = self.read_controls(world, seat, &mut cockpit, TickActions::now(world, seat), before);
            self.keep_cockpit(world, seat, &cockpit);
            self.game.controls.change(world, ship, |row| *row = controls);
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
