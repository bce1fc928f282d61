//! Changes to what one player is shown, which can be chained.

use super::Game;
use crate::{
    events::{Home, Sound, ViewChanged},
    math::ToAbi,
    world::{ViewExt, WorldExt},
};
use sortie_abi::{
    data::{Name, Object},
    game::{
        camera::COCKPIT,
        seat::{Seat, SeatFlags},
    },
    host::world::World,
};

/// Changes what one player is shown.
pub struct SeatMut<'a> {
    pub(super) game: &'a Game,
    pub(super) world: &'a mut World,
    pub(super) index: usize,
}

impl SeatMut<'_> {
    /// The seat's number.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Plays `sounds/NAME` in this player's cockpit alone.
    pub fn play_sound(&mut self, name: &'static str) -> &mut Self {
        self.world.emit(Sound { name: name.into(), seat: Some(self.index), ..Sound::default() });
        self
    }

    /// The seat's row.
    pub fn row(&mut self) -> &mut Seat {
        &mut self.game.seats.all_mut(self.world)[self.index]
    }

    /// Turns a flag on or off.
    pub fn set_flag(&mut self, flag: SeatFlags, on: bool) -> &mut Self {
        self.row().flags.set(flag, on);
        self
    }

    /// Makes a carrier the player's home.
    pub fn set_home(&mut self, carrier: Object) -> &mut Self {
        if std::mem::replace(&mut self.row().home, carrier) != carrier {
            let ship = self.row().ship;
            self.world.emit(Home { ship, carrier, seat: Some(self.index) });
        }
        self
    }

    /// Shakes the camera. The shake fades by itself.
    pub fn shake(&mut self, amount: f32) -> &mut Self {
        self.row().shake = amount;
        self.row().shake_since = self.world.tick();
        self
    }

    /// Starts typing out the mission's date.
    pub fn start_date(&mut self) -> &mut Self {
        self.row().date_since = self.world.tick();
        self.set_flag(SeatFlags::DATE, true)
    }

    /// Cuts to a view, and locks the camera in it.
    pub fn lock_view(&mut self, view: &'static str) -> &mut Self {
        let ship = self.row().ship;
        let anchor = self.world.place(ship).abi();
        let now = self.world.tick();
        let seat = self.row();
        seat.view = Name::new(view);
        seat.anchor = anchor;
        seat.view_since = now;
        self.world.emit(ViewChanged { name: view.into(), seat: Some(self.index) });
        self
    }

    /// Removes the hangar, and puts back whatever its cutaway left out of the picture.
    pub fn remove_hangar(&mut self) -> &mut Self {
        let hangar = std::mem::take(&mut self.row().hangar);
        self.row().unseen = Object::NONE;
        self.world.remove(hangar);
        self.set_flag(SeatFlags::BEACON_BOUNCE, false).set_flag(SeatFlags::BEACON_REACH, false)
    }

    /// Ends a launch's hangar, date and views, and gives the camera back to the player.
    pub fn end_cutaway(&mut self) -> &mut Self {
        let view = std::mem::take(&mut self.row().view);
        if view != Name::NONE {
            self.row().view_since = self.world.tick();
        }
        if view != Name::NONE && view != COCKPIT {
            self.world.emit(ViewChanged { name: "cockpit".into(), seat: Some(self.index) });
        }
        self.remove_hangar().set_flag(SeatFlags::DATE, false)
    }
}

/// The camera shake at a time in ticks.
pub fn shake(seat: &Seat, time: f64) -> f64 {
    const FADE: f64 = 0.02;
    (f64::from(seat.shake) - FADE * (time - f64::from(seat.shake_since)).max(0.0)).clamp(0.0, 2.0)
}
