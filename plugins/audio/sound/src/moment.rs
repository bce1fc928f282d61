//! One tick, as the local player hears it.

use crate::{Settings, placement::Microphone};
use sortie_sdk::{
    munition::{Beam, Round},
    paint::{Eye, ShotFlags},
    prelude::*,
};

/// Missiles are followed within this distance of the camera.
const MISSILE_RANGE: f64 = 160_000.0;

pub struct Moment<'a> {
    pub game: &'a Combat,
    pub view: &'a View,
    pub settings: &'a Settings,
    /// The row of the seat at this machine.
    pub seat: &'a Seat,
    pub microphone: Microphone<'a>,
    /// Whether the camera is in the cockpit or shows its instruments, so that the display can be heard.
    pub has_display: bool,
    /// The rounds nearby whose motors are lit.
    pub missiles: RVec<Round>,
    pub beams: RVec<Beam>,
}

impl<'a> Moment<'a> {
    pub fn new(game: &'a Combat, view: &'a View, settings: &'a Settings, eye: &Eye) -> Self {
        let seat = game.local_seat(view);
        let (place, flags) = match eye.shot(game, view) {
            Some(shot) => (shot.pose.na(), shot.flags),
            None => (view.place(seat.ship), ShotFlags::INSTRUMENTS),
        };
        let position = place.translation.vector;
        let is_in_hangar = view
            .model(seat.hangar)
            .is_some_and(|hangar| (view.position(seat.hangar) - position).norm() < hangar.radius);
        // A cutaway's camera does not go with the ship.
        let velocity = if flags.has(ShotFlags::BARS) { Vector::zeros() } else { view.velocity(seat.ship) };
        let missiles = game.munitions(view).and_then(|all| all.rounds(view, position.abi(), MISSILE_RANGE, true));

        Self {
            game,
            view,
            settings,
            seat,
            microphone: Microphone { settings, place, velocity, is_in_hangar },
            has_display: flags.has(ShotFlags::INSTRUMENTS) || flags.has(ShotFlags::INSIDE),
            missiles: missiles.unwrap_or_default(),
            beams: game.beams(view),
        }
    }

    /// Whether the local player flies this ship.
    pub fn is_own(&self, ship: Object) -> bool {
        ship != Object::NONE && ship == self.seat.ship
    }

    pub fn is_another_players(&self, ship: Object) -> bool {
        self.game.seat_of(self.view, ship).is_some() && !self.is_own(ship)
    }

    /// Whether a side fights the local player's.
    pub fn is_enemy(&self, side: Side) -> bool {
        self.game.stance(self.view, self.view.local_seat(), side) == Side::HOSTILE
    }

    /// Whether an object is the hangar that stands round another player's ship. Only that player hears it.
    pub fn is_others_hangar(&self, object: Object) -> bool {
        let is_a_hangar =
            object != Object::NONE && self.game.seats.all(self.view).iter().any(|seat| seat.hangar == object);
        is_a_hangar && object != self.seat.hangar
    }

    pub fn distance_to(&self, object: Object) -> f64 {
        (self.view.position(object) - self.microphone.position()).norm()
    }
}
