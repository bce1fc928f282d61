//! The views that circle what is left of the player: their wreck, or their pod.

use sortie_sdk::{
    paint::{CameraView, Frame, Shot, ShotFlags},
    prelude::*,
};
use std::cell::Cell;

const RADIANS_A_TICK: f64 = 0.005;

pub struct WreckView {
    /// Where the camera starts, in the frame that the ship had when the view began.
    start: Vector,
    /// How many units it backs off on each tick.
    retreat_speed: f64,
    /// Where the ship was last drawn, which is where the view stays once the ship is gone.
    last_centre: Cell<Option<Vector>>,
}

impl WreckView {
    pub fn after_death() -> Self {
        Self { start: Vector::new(0.0, 0.0, -3000.0), retreat_speed: 10.0, last_centre: Cell::default() }
    }

    pub fn after_ejecting() -> Self {
        Self { start: Vector::new(5000.0, 0.0, 0.0), retreat_speed: 0.0, last_centre: Cell::default() }
    }
}

impl CameraView for WreckView {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        if view.is_alive(seat.ship) {
            self.last_centre.set(Some(view.place_at(seat.ship, When::Drawn(frame.blend)).translation.vector));
        }
        let anchor = seat.anchor.na();
        let centre = self.last_centre.get().unwrap_or(anchor.translation.vector);
        let age = (frame.time - f64::from(seat.view_since)).max(0.0);
        let stretch = 1.0 + self.retreat_speed * age / self.start.norm();
        let offset = anchor.rotation * about_y(RADIANS_A_TICK * age) * self.start * stretch;
        Ok(Shot { pose: look_at(centre + offset, centre, anchor.rotation).abi(), zoom: 0.0, flags: ShotFlags::BARS })
    }
}
