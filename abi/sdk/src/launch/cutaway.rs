//! Views that watch a player's ship go.

use crate::{
    math::locate,
    paint::{CameraView, CameraViewRef, Frame, Shot, ShotFlags},
    prelude::*,
};
use sortie_abi::game::launch::LaunchState;

/// What a cutaway aims by. All of it is the viewer's own, so each seat sees its own ship.
pub struct Cutaway {
    /// The ship's place when the view began.
    pub anchor: Place,
    /// The ship's place in this frame.
    pub ship: Place,
    /// The ship's row of the column `ship`.
    pub row: Ship,
    /// The frame's time in ticks.
    pub time: f64,
    /// Ticks since the view began.
    pub age: f64,
    /// The ship's launch.
    pub launch: LaunchState,
}

/// A camera that stays at an offset from where the ship was when the view began, and follows it with its eye.
pub fn watch_from(cutaway: &Cutaway, offset: Vector) -> Place {
    let eye = locate(&cutaway.anchor, offset);
    look_at(eye, cutaway.ship.translation.vector, cutaway.anchor.rotation)
}

impl Cutaway {
    /// Provides a letterboxed view. A `zoom` below 1 is wider than usual.
    pub fn provide(host: &Host, name: &str, zoom: f32, aim: impl Fn(&Cutaway) -> Place + 'static) -> Result {
        let view = CutawayView { game: Game::new(host)?, zoom, aim };
        host.provide(name, CameraViewRef::of(view))
    }
}

struct CutawayView<F> {
    game: Game,
    zoom: f32,
    aim: F,
}

impl<F: Fn(&Cutaway) -> Place + 'static> CameraView for CutawayView<F> {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let cutaway = Cutaway {
            anchor: seat.anchor.na(),
            ship: view.place_at(seat.ship, When::Drawn(frame.blend)),
            row: self.game.ships.read(view, seat.ship),
            time: frame.time,
            age: (frame.time - f64::from(seat.view_since)).max(0.0),
            launch: self.game.launches.read(view, seat.ship),
        };
        let camera = (self.aim)(&cutaway);
        Ok(Shot { pose: camera.abi(), zoom: self.zoom, flags: ShotFlags::BARS })
    }
}
