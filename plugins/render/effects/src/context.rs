//! The world as the local player sees it, for one tick or one frame.

use crate::{
    Settings,
    looks::{Look, Looks},
};
use sortie_sdk::{abi::space::TICKS_PER_STEP, paint::Colour, prelude::*};
use std::rc::Rc;

/// Small things are only shown within this distance of the camera.
pub const NOTICED_WITHIN: f64 = 120_000.0;

pub struct Context<'a> {
    pub game: &'a Combat,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub looks: &'a Looks,
    /// Where the camera is.
    pub eye: Vector,
}

/// Turns a velocity in units a step into units a tick.
pub fn per_tick(velocity: Vector) -> Vector {
    velocity / f64::from(TICKS_PER_STEP)
}

impl Context<'_> {
    pub fn is_noticed(&self, position: Vector) -> bool {
        (position - self.eye).norm() < NOTICED_WITHIN
    }

    /// What a side is to the local player: friendly, hostile or neutral.
    pub fn stance(&self, side: Side) -> Side {
        self.game.stance(self.view, self.view.local_seat(), side)
    }

    pub fn look(&self, munition: Name) -> Option<Rc<Look>> {
        self.looks.get(self.game, self.view, munition)
    }

    /// Whether a munition that has just been fired is one of those that `beams` draws.
    pub fn is_beam(&self, munition: Name) -> bool {
        self.game.beams(self.view).iter().any(|beam| beam.kind == munition)
    }

    /// The colour of what a ship has fired.
    pub fn shot_colour(&self, look: &Look, shooter: Object) -> Colour {
        look.colour(self.stance(self.game.side_of(self.view, shooter)))
    }

    /// Whether an object is the hangar that stands round another player's ship. Only that player sees it.
    pub fn is_others_hangar(&self, object: Object) -> bool {
        let is_a_hangar =
            object != Object::NONE && self.game.seats.all(self.view).iter().any(|seat| seat.hangar == object);
        is_a_hangar && object != self.game.local_seat(self.view).hangar
    }
}
