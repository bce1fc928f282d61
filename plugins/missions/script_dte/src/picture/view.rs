//! Where the camera is while a script has it.

use crate::{
    DtePlugin,
    executor::camera::{self, Subject, missiles_of},
    mission::Mission,
};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    math::{bearing, locate, nose},
    paint::{CameraView, Frame, Shot, ShotFlags},
    prelude::*,
};
use std::f64::consts::{PI, TAU};

/// From a ship to the camera that chases it, in its radii.
const BEHIND_SHIP: Vector = Vector::new(0.0, -0.8, -3.5);
/// A point, or a tiny ship, is chased as if it were this large.
const LEAST_RADIUS: f64 = 300.0;
const BEHIND_MISSILE: Vector = Vector::new(0.0, -150.0, -900.0);

impl CameraView for DtePlugin {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let mut eye = None;
        if let Some(mission) = &*self.mission.borrow() {
            eye = Cameraman { game: &self.services.game, view, frame, mission }.eye();
        }
        Ok(Shot { pose: eye.map_or(seat.anchor, |eye| eye.abi()), zoom: 1.0, flags: ShotFlags::BARS })
    }
}

struct Cameraman<'a> {
    game: &'a Combat,
    view: &'a View,
    frame: &'a Frame,
    mission: &'a Mission,
}

/// A level camera's turn, some share of the way from one heading to another. As in the original, it always yaws to
/// the right. It pitches the short way.
fn turn_between(from: &Place, to: &Place, share: f64) -> Rotation {
    let [first_pitch, first_yaw] = bearing(&nose(from));
    let [last_pitch, last_yaw] = bearing(&nose(to));
    // Angles are in whole degrees, so a hair to the left is no turn.
    let hair = PI / 360.0;
    let turn = (last_yaw - first_yaw + hair).rem_euclid(TAU) - hair;
    about_y(first_yaw + turn * share) * about_x(first_pitch + (last_pitch - first_pitch) * share)
}

impl Cameraman<'_> {
    fn drawn(&self, object: Object) -> Option<Place> {
        self.view.body(object)?;
        Some(self.view.place_at(object, When::Drawn(self.frame.blend)))
    }

    fn drawn_record(&self, record: Option<usize>) -> Option<Place> {
        self.drawn(self.mission.command_state.cast.object(self.view, record?)?)
    }

    fn eye(&self) -> Option<Place> {
        let camera = &self.mission.command_state.camera;
        match camera.subject {
            Subject::Free => None,
            Subject::Shot { since } => self.in_shot(camera.shots.front()?, self.frame.time - f64::from(since)),
            Subject::Chase(ship) => {
                let radius = self.game.ships.read(self.view, ship).radius.max(LEAST_RADIUS);
                let chased = self.drawn(ship)?;
                Some(place(locate(&chased, BEHIND_SHIP * radius), chased.rotation))
            }
            Subject::Missile { owner, id } => {
                let round = missiles_of(self.game, self.view, owner).ok()?.into_iter().find(|round| round.id == id)?;
                let steps = (self.frame.time - round.since) / f64::from(TICKS_PER_STEP);
                let missile = place(round.position.na() + round.velocity.na() * steps, round.rotation.na());
                Some(place(locate(&missile, BEHIND_MISSILE), missile.rotation))
            }
        }
    }

    fn in_shot(&self, shot: &camera::Shot, age: f64) -> Option<Place> {
        let share = (age / f64::from(shot.ticks)).clamp(0.0, 1.0);
        let mut eye = match shot.path {
            Some(path) => self.on_path(path, share),
            None => {
                let stand = self.drawn(shot.stand)?;
                place(stand.translation.vector, turn_between(&stand, &stand, 0.0))
            }
        };
        if let Some(carrier) = self.drawn(shot.carrier)
            && let Some(actor) = self.mission.command_state.cast.actors.get(&shot.carrier)
        {
            eye.translation.vector += carrier.translation.vector - self.mission.roster.dte.ships[actor.record].position;
        }
        match self.drawn(shot.watched) {
            Some(watched) => Some(look_at(eye.translation.vector, watched.translation.vector, Rotation::identity())),
            None => Some(eye),
        }
    }

    /// On each curve it turns from the way that its start faces to the way that its end does.
    fn on_path(&self, index: usize, share: f64) -> Place {
        let path = &self.mission.roster.paths[index];
        let number = path.legs.partition_point(|leg| leg.over_at < share).min(path.legs.len() - 1);
        let leg = &path.legs[number];
        let begins_at = number.checked_sub(1).map_or(0.0, |before| path.legs[before].over_at);
        let share_of_leg = (share - begins_at) / (leg.over_at - begins_at).max(f64::EPSILON);
        let from = self.drawn_record(leg.start).unwrap_or_default();
        let to = self.drawn_record(leg.end).unwrap_or(from);
        place(path.point(share), turn_between(&from, &to, share_of_leg))
    }
}
