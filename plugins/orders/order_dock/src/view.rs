//! The cutaway that stands beside the last corner of the way in, and watches a player's ship land.

use crate::{
    Settings,
    berth::{Berth, carrier_of},
};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    math::locate,
    paint::{CameraView, CameraViewRef, Frame, Shot, ShotFlags},
    prelude::*,
};

pub const NAME: &str = "landing";

/// From the corner to the camera, as the ship will be facing when it rests.
const FROM_CORNER: Vector = Vector::new(-2200.0, 500.0, 1500.0);
/// From the ship to the camera, once there is no berth.
const FROM_SHIP: Vector = Vector::new(2000.0, -500.0, -3000.0);
/// From the berth to the original's two cameras. How it picks one is not known: here it goes by the view's first step.
const ORIGINAL_FROM_BERTH: [Vector; 2] = [Vector::new(500.0, 0.0, -500.0), Vector::new(-3500.0, -1000.0, -3000.0)];

struct LandingView {
    is_beside_approach: bool,
    game: Game,
}

pub fn provide(host: &Host) -> Result {
    let is_beside_approach = host.settings::<Settings>()?.approach_cutaway;
    host.provide(NAME, CameraViewRef::of(LandingView { is_beside_approach, game: Game::new(host)? }))
}

impl CameraView for LandingView {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let when = When::Drawn(frame.blend);
        let ship = view.place_at(seat.ship, when);
        let carrier = view.place_at(carrier_of(&self.game, view, seat.ship), when);
        let eye = match Berth::of(&self.game, view, seat.ship)? {
            Some(berth) if self.is_beside_approach => {
                locate(&carrier, berth.corner + berth.rest.rotation * FROM_CORNER)
            }
            Some(berth) => {
                let step = (seat.view_since / TICKS_PER_STEP) as usize;
                locate(&(carrier * berth.rest), ORIGINAL_FROM_BERTH[step % ORIGINAL_FROM_BERTH.len()])
            }
            None => locate(&ship, FROM_SHIP),
        };
        let camera = look_at(eye, ship.translation.vector, carrier.rotation);
        Ok(Shot { pose: camera.abi(), zoom: 1.0, flags: ShotFlags::BARS })
    }
}
