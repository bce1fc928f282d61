//! The order that a player's ship flies under: it turns their actions into its controls.

use crate::Settings;
use sortie_sdk::{abi::root::Action, column::SeatColumn, prelude::*};

pub const ORDER: &str = "player";

/// What a held key adds to its input on each update.
const STEERING_STEP: f32 = 0.3;
const THROTTLE_STEP: f32 = 0.02;
/// Speed is matched to a target no further away than this.
const MATCHING_RANGE: f64 = 330_000.0;

pub fn actions() -> [Action; 20] {
    [
        action("yaw", "Steer left and right", &["mouse_x"]),
        action("pitch", "Steer up and down", &["mouse_y"]),
        action("roll", "Roll left and right", &[]),
        action("pitch_up", "Nose up", &["Down"]),
        action("pitch_down", "Nose down", &["Up"]),
        action("yaw_left", "Turn left", &["Left"]),
        action("yaw_right", "Turn right", &["Right"]),
        action("roll_left", "Roll left", &["A"]),
        action("roll_right", "Roll right", &["D"]),
        action("throttle", "Throttle lever", &[]),
        action("throttle_up", "More throttle", &["W"]),
        action("throttle_down", "Less throttle", &["S"]),
        action("throttle_full", "Full throttle", &["]"]),
        action("throttle_zero", "Stop", &["Backspace"]),
        action("match_speed", "Match the target's speed", &["Z"]),
        action("afterburner", "Afterburner", &["Tab"]),
        action("afterburner_lock", "Afterburner on or off", &["`"]),
        action("reverse", "Reverse thrust", &["Shift+Tab"]),
        action("strafe_left", "Slide left", &["End"]),
        action("strafe_right", "Slide right", &["PageDown"]),
    ]
}

/// The actions behind one steering input.
struct Axis {
    stick: ActionId,
    keys: [ActionId; 2],
}

pub struct Player {
    game: Combat,
    bank: f32,
    axes: [Axis; 3],
    /// Down and up, and then zero and full.
    throttle: [[ActionId; 2]; 2],
    lever: ActionId,
    match_speed: ActionId,
    strafe: [ActionId; 2],
    /// Reverse, and the afterburner.
    burns: [ActionId; 2],
    burner_lock: ActionId,
    /// How far each seat's keys have pushed the pitch, yaw and roll.
    keyed: SeatColumn<[f32; 3]>,
    /// Where each seat's throttle lever last was. It only counts as it moves.
    levers: SeatColumn<f32>,
    /// 1 for each seat whose afterburner is locked on.
    burner_locked: SeatColumn<u32>,
}

impl Player {
    pub fn new(host: &Host, settings: &Settings) -> Result<Self> {
        let pair = |less: &str, more: &str| Ok([host.action(less)?, host.action(more)?]);
        let axis =
            |stick: &str, less: &str, more: &str| Ok(Axis { stick: host.action(stick)?, keys: pair(less, more)? });
        Ok(Self {
            game: Combat::new(host)?,
            bank: settings.bank as f32,
            lever: host.action("throttle")?,
            match_speed: host.action("match_speed")?,
            levers: host.seat_column("throttle_lever")?,
            axes: [
                axis("pitch", "pitch_down", "pitch_up")?,
                axis("yaw", "yaw_left", "yaw_right")?,
                axis("roll", "roll_left", "roll_right")?,
            ],
            throttle: [pair("throttle_down", "throttle_up")?, pair("throttle_zero", "throttle_full")?],
            strafe: pair("strafe_left", "strafe_right")?,
            burns: pair("reverse", "afterburner")?,
            burner_lock: host.action("afterburner_lock")?,
            keyed: host.seat_column("steering_keys")?,
            burner_locked: host.seat_column("afterburner_lock")?,
        })
    }

    /// The keys and the lever set the throttle, and either ends the matching of speed.
    fn throttle(&self, world: &mut World, seat: usize, ship: Object, nudge: f32) -> f32 {
        let lever = world.action(seat, self.lever).value;
        let has_moved = std::mem::replace(&mut self.levers.all_mut(world)[seat], lever) != lever;
        let was_matching = self.game.seats.all(world)[seat].flags.has(SeatFlags::MATCHING_SPEED);
        let is_matching = was_matching != world.is_pressed(seat, self.match_speed) && nudge == 0.0 && !has_moved;
        self.game.seat(world, seat).set_flag(SeatFlags::MATCHING_SPEED, is_matching);
        let target = self.game.aims.read(world, ship).target;
        let is_near = || (world.position(target) - world.position(ship)).norm() <= MATCHING_RANGE;
        if is_matching && self.game.is_valid_target(world, target) && is_near() {
            return (world.velocity(target).norm() / self.game.cruise(world, ship).max(1.0)) as f32;
        }
        nudge + if has_moved { lever } else { self.game.controls.read(world, ship).throttle }
    }

    fn read_controls(&self, world: &mut World, seat: usize, ship: Object) {
        // The original reads the controls once a frame, and once more on each step.
        let updates = if world.is_step() { 2.0 } else { 1.0 };
        let value = |action: ActionId| world.action(seat, action).value;
        let push = |[less, more]: [ActionId; 2]| value(more) - value(less);
        let mut keyed = self.keyed.all(world)[seat];
        for (input, axis) in keyed.iter_mut().zip(&self.axes) {
            let push = push(axis.keys);
            *input = (*input + push * STEERING_STEP * updates).clamp(-push.abs(), push.abs());
        }
        let [pitch, yaw, roll] = [0, 1, 2].map(|axis| (keyed[axis] + value(self.axes[axis].stick)).clamp(-1.0, 1.0));
        let nudge = push(self.throttle[0]) * THROTTLE_STEP * updates + push(self.throttle[1]);
        let locked = (self.burner_locked.all(world)[seat] + world.action(seat, self.burner_lock).presses) % 2;
        let burn = match self.burns.map(|burn| value(burn) != 0.0) {
            [true, _] => Burn::REVERSE,
            [_, held] if held || locked == 1 => Burn::AFTERBURNER,
            _ => Burn::NONE,
        };
        let strafe = push(self.strafe);
        let throttle = self.throttle(world, seat, ship, nudge);
        self.keyed.all_mut(world)[seat] = keyed;
        self.burner_locked.all_mut(world)[seat] = locked;
        self.game.controls.change(world, ship, |controls| {
            (controls.strafe, controls.burn) = (strafe, burn);
            (controls.pitch, controls.yaw, controls.roll) = (pitch, yaw, (roll + yaw * self.bank).clamp(-1.0, 1.0));
            controls.throttle = throttle.clamp(0.0, 1.0);
        });
    }
}

impl Order for Player {
    fn traits(&self) -> Result<Traits> {
        Ok(Traits { for_players: 1, ..Traits::default() })
    }

    fn begin(&self, world: &mut World, ship: Object) -> Result {
        // A launch ends with the throttle closed, which in air would be a stall.
        let least = self.game.handling.read(world, ship).least_throttle;
        if least > 0.0 {
            self.game.controls.change(world, ship, |controls| controls.throttle = controls.throttle.max(least));
        }
        // Whatever the mouse did while the player only watched should not throw the ship about.
        world.announce(Event::new("centre_mouse"));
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

impl Fitter for Player {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if self.game.seat_of(world, ship.object).is_some() {
                self.game.order(world, ship.object, Name::new(ORDER), Object::NONE)?;
            }
        }
        Ok(())
    }
}
