//! A short cut to a capital ship or an ace as it blows apart. It is only made while the player can be spared, and it
//! ends as soon as they cannot.

use crate::{Settings, selector::ActiveView};
use sortie_sdk::{
    events::{Exploded, ViewChanged},
    math::{angle_between, nose},
    paint::{Frame, Shot, ShotFlags},
    prelude::*,
};
use std::cell::Cell;

const NAME: &str = "kill";
const LENGTH: Ticks = Ticks(250);
/// There is no cut while an enemy is within this distance.
const SAFE_DISTANCE: f64 = 45_000.0;
/// A player who steers harder than this, out of 1, is busy.
const BUSY_STEERING: f32 = 0.45;
/// There is no cut to a kill that is further away than this.
const FARTHEST: f64 = 600_000.0;
/// A kill is in plain sight within this many radians of the nose, and this many of its radii away.
const IN_SIGHT_ANGLE: f64 = 0.45;
const IN_SIGHT_RADII: f64 = 6.0;
/// How far from the wreck the camera starts and ends, in its radii. A small one is given room for its blast.
const DISTANCES: [f64; 2] = [2.2, 2.8];
const LEAST_RADIUS: f64 = 1500.0;
/// The camera looks down on the wreck by this many radians, and goes round it by this many.
const TILT: f64 = -0.25;
const SWEEP: f64 = 0.25;

#[derive(Clone, Copy)]
struct Cut {
    /// At the wreck, facing the way that the player would see it.
    place: Place,
    radius: f64,
    since: u32,
}

pub struct KillCut {
    game: Combat,
    is_wanted: bool,
    /// It is not zero for a ship that an ace flies.
    aces: Column<u32>,
    cut: Cell<Option<Cut>>,
}

impl KillCut {
    pub fn new(host: &Host) -> Result<Self> {
        let is_wanted = host.settings::<Settings>()?.kill_cut;
        Ok(Self { game: Combat::new(host)?, is_wanted, aces: host.column("sortie.ace")?, cut: Cell::default() })
    }

    fn can_spare_player(&self, view: &View, seat: &Seat) -> bool {
        let game = &self.game;
        let ship = seat.ship;
        if !game.is_intact(view, ship) || seat.view != Name::NONE {
            return false;
        }
        let Controls { pitch, yaw, .. } = game.controls.read(view, ship);
        let is_firing = game.aims.read(view, ship).triggers != Triggers::default();
        let is_busy = is_firing || pitch.abs().max(yaw.abs()) > BUSY_STEERING;
        !is_busy && !game.is_threatened(view, ship, SAFE_DISTANCE) && !game.is_heading_into_something(view, ship)
    }

    /// The cut to a ship that has blown apart, if it is worth one.
    fn cut_to(&self, view: &View, wreck: Object, own_ship: Object) -> Option<Cut> {
        let row = self.game.ships.read(view, wreck);
        let is_giant = row.flags.has(ShipFlags::CAPITAL) && row.class == const { Name::new("capital") };
        if !is_giant && self.aces.read(view, wreck) == 0 {
            return None;
        }
        let own = view.place(own_ship);
        let line = view.position(wreck) - own.translation.vector;
        let is_in_sight =
            angle_between(&nose(&own), &line) < IN_SIGHT_ANGLE && line.norm() < IN_SIGHT_RADII * row.radius;
        if is_in_sight || line.norm() > FARTHEST {
            return None;
        }
        let facing_it = look_at(own.translation.vector, view.position(wreck), own.rotation).rotation;
        let place = place(view.position(wreck), facing_it);
        Some(Cut { place, radius: row.radius.max(LEAST_RADIUS), since: view.tick() })
    }

    pub fn active_view(&self, frame: &Frame) -> Option<ActiveView> {
        let cut = self.cut.get()?;
        let progress = ((frame.time - f64::from(cut.since)) / f64::from(LENGTH.0)).max(0.0);
        let rotation = cut.place.rotation * about_y(SWEEP * progress) * about_x(TILT);
        let [near, far] = DISTANCES;
        let distance = cut.radius * (near + (far - near) * progress);
        let pose = place(cut.place.translation.vector - rotation * Vector::z() * distance, rotation);
        let shot = Shot { pose: pose.abi(), zoom: 1.0, flags: ShotFlags::BARS };
        Some(ActiveView::new(shot, const { Name::new(NAME) }, cut.since))
    }
}

impl Observer for KillCut {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let seat = self.game.local_seat(view);
        if !self.is_wanted || !view.is_alive(seat.ship) {
            self.cut.set(None);
            return Ok(());
        }
        if let Some(cut) = self.cut.get() {
            if view.tick() >= cut.since + LENGTH.0 || !self.can_spare_player(view, seat) {
                self.cut.set(None);
            }
            return Ok(());
        }
        for exploded in Exploded::all(&events) {
            if let Some(cut) = self.cut_to(view, exploded.ship, seat.ship)
                && self.can_spare_player(view, seat)
            {
                self.cut.set(Some(cut));
                view.announce(ViewChanged { name: NAME.into(), seat: Some(view.local_seat()) });
                break;
            }
        }
        Ok(())
    }
}
