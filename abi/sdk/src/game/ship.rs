//! Changes to one ship, which can be chained.

use super::Game;
use crate::{
    events::Sound,
    math::{ToAbi, Vector},
    random::Random,
    world::{ViewExt, WorldExt},
};
use sortie_abi::{
    data::{Name, Object},
    game::{motion::Controls, ship::ShipFlags},
    host::world::World,
};

/// Changes one ship. Changes to a ship that is gone do nothing.
pub struct ShipMut<'a> {
    pub(super) game: &'a Game,
    pub(super) world: &'a mut World,
    pub(super) object: Object,
}

impl ShipMut<'_> {
    fn controls(self, change: impl FnOnce(&mut Controls)) -> Self {
        self.game.controls.change(self.world, self.object, change);
        self
    }

    /// Chooses how it moves.
    pub fn set_motion(self, motion: Name) -> Self {
        self.controls(|controls| controls.motion = motion)
    }

    /// Sets its share of full thrust.
    pub fn set_throttle(self, throttle: f32) -> Self {
        self.controls(|controls| controls.throttle = throttle)
    }

    /// Positive lifts the nose.
    pub fn set_pitch(self, pitch: f32) -> Self {
        self.controls(|controls| controls.pitch = pitch)
    }

    /// Positive turns right.
    pub fn set_yaw(self, yaw: f32) -> Self {
        self.controls(|controls| controls.yaw = yaw)
    }

    /// Sets all of its controls but its motion, with no less throttle than it needs to stay up.
    pub fn steer(self, steering: Controls) -> Self {
        let least = self.game.handling.get(self.world, self.object).map_or(0.0, |handling| handling.least_throttle);
        let throttle = if least > 0.0 { steering.throttle.max(least) } else { steering.throttle };
        self.controls(|controls| *controls = Controls { motion: controls.motion, throttle, ..steering })
    }

    /// Centres the steering and closes the throttle.
    pub fn zero_controls(self) -> Self {
        self.controls(|controls| *controls = Controls { motion: controls.motion, ..Controls::default() })
    }

    /// Turns a flag on or off.
    pub fn set_flag(self, flag: ShipFlags, on: bool) -> Self {
        self.game.ships.change(self.world, self.object, |ship| ship.flags.set(flag, on));
        self
    }

    /// Says whether it can be targeted, if its type ever can.
    pub fn set_targetable(self, targetable: bool) -> Self {
        let possible = self.game.ships.read(self.world, self.object).flags.has(ShipFlags::TARGETABLE_TYPE);
        self.set_flag(ShipFlags::TARGETABLE, targetable && possible)
    }

    /// Fills its first pass-through slot: the pair never collides.
    pub fn pass_through(self, other: Object) -> Self {
        self.game.ships.change(self.world, self.object, |ship| ship.passes_through[0] = other);
        self
    }

    /// Empties its first pass-through slot.
    pub fn clear_pass_through(self) -> Self {
        self.pass_through(Object::NONE)
    }

    /// Sets its velocity, in units a step.
    pub fn set_velocity(self, velocity: Vector) -> Self {
        if let Some(body) = self.world.body_mut(self.object) {
            body.velocity = velocity.abi();
        }
        self
    }

    /// Sets its pitch, yaw and roll, in radians a step.
    pub fn set_rates(self, rates: [f64; 3]) -> Self {
        self.game.handling.change(self.world, self.object, |handling| handling.rates = rates);
        self
    }

    /// Moves it along its nose at once.
    pub fn move_forward(self, distance: f64) -> Self {
        let moved = self.world.place(self.object) * nalgebra::Translation3::new(0.0, 0.0, distance);
        self.world.put(self.object, &moved);
        self
    }

    /// Plays a sound that follows it.
    pub fn play_sound(self, name: &'static str) -> Self {
        self.world.emit(Sound { name: name.into(), on: Some(self.object), ..Sound::default() });
        self
    }

    /// Draws from its own generator: a number from -1 to 1.
    pub fn signed(self) -> f64 {
        f64::from(self.draw()) / f64::from(Random::MAX) * 2.0 - 1.0
    }

    /// Draws from its own generator: a number from 0 to [`Random::MAX`].
    pub fn draw(self) -> u32 {
        let Some(ship) = self.game.ships.get_mut(self.world, self.object) else {
            return 0;
        };
        let mut random = Random(ship.random);
        let number = random.draw();
        ship.random = random.0;
        number
    }
}
