//! The part of a launch that only its own player sees and hears. For a ship with no player, none of it does anything.

use super::{LAUNCH_POINT, Launch};
use crate::{events::Sound, game::SeatMut, paint::mask, prelude::*};

crate::settings! {
    /// What [`Launch::hangar_model`] reads. A style that calls it lists these under its `settings`.
    pub struct HangarKeys in "ship.launch" {
        /// The model that the player sees round their ship until it is out.
        hangar: Option<Located<String>>,
    }
}

/// Whether one of a model's parts has a launch point.
fn holds_ship(model: &Model, part: usize) -> bool {
    model.attachments.iter().any(|point| point.kind == LAUNCH_POINT && point.part as usize == part)
}

impl<S> Launch<'_, S> {
    /// The number of the seat of the ship's player, if it has one.
    pub fn seat_number(&self) -> Option<usize> {
        self.game.seat_of(self.world, self.ship)
    }

    /// Whether a player flies the ship.
    pub fn has_player(&self) -> bool {
        self.seat_number().is_some()
    }

    /// The seat of the ship's player, if it has one.
    pub fn seat(&mut self) -> Option<SeatMut<'_>> {
        let number = self.seat_number()?;
        Some(self.game.seat(self.world, number))
    }

    /// Changes what the ship's player is shown, if it has a player.
    pub fn for_player(&mut self, change: impl for<'s, 'w> FnOnce(&'s mut SeatMut<'w>) -> &'s mut SeatMut<'w>) {
        if let Some(mut seat) = self.seat() {
            change(&mut seat);
        }
    }

    /// Plays a sound in the cockpit, if the ship has a player. No other player hears it.
    pub fn sound_for_player(&mut self, name: &'static str) {
        if let Some(mut seat) = self.seat() {
            seat.play_sound(name);
        }
    }

    /// Plays a sound at a point of the world, if the ship has a player. No other player hears it.
    pub fn sound_for_player_at(&mut self, name: &'static str, at: Vector) {
        if let Some(seat) = self.seat_number() {
            self.world.emit(Sound { name: name.into(), at: Some(at.abi()), seat: Some(seat), ..Sound::default() });
        }
    }

    /// Records the carrier as the home of the ship's player, if it has one.
    pub fn make_home(&mut self) {
        let carrier = self.carrier;
        self.for_player(|seat| seat.set_home(carrier));
    }

    /// The model that a carrier names as its hangar, if the ship has a player. One that cannot be
    /// loaded is a warning, and the launch goes on without it.
    pub fn hangar_model(&self) -> Option<&'static Model> {
        if !self.has_player() {
            return None;
        }
        self.load_hangar_model().unwrap_or_else(|problem| {
            self.game.host.warn(problem);
            None
        })
    }

    fn load_hangar_model(&self) -> Result<Option<&'static Model>> {
        let Some(name) = self.carrier_keys::<HangarKeys>()?.hangar else { return Ok(None) };
        let model = self.game.host.model(&name.value).map_err(|error| error.at(name.span))?;
        Ok(Some(model))
    }

    /// Stands a hangar in for a player's carrier, and locks their camera in the cockpit. Each player has a
    /// hangar of their own, which nobody else is shown.
    pub fn enter_hangar(&mut self, model: &Model, at: &Place) -> Result<Object> {
        let hangar = self.world.spawn("", Some(model), at)?;
        // In the original, making any object takes a draw, which seeds the object's own generator.
        self.world.draw();
        for (index, part) in self.world.parts_mut(hangar).iter_mut().enumerate() {
            // The part that holds the ship is lit as the ship is.
            if !holds_ship(model, index) {
                part.light_mask = mask::HANGAR;
            }
        }
        let carrier = self.carrier;
        if let Some(mut seat) = self.seat() {
            seat.row().hangar = hangar;
            seat.row().unseen = carrier;
            seat.lock_view("cockpit").set_flag(SeatFlags::ENGINE, false);
        }
        Ok(hangar)
    }

    /// The hangar round a player's ship, while there is one.
    pub fn hangar(&mut self) -> Option<Object> {
        let hangar = self.seat()?.row().hangar;
        (hangar != Object::NONE).then_some(hangar)
    }

    /// Plays a track on the hangar's part with this role, if there is a hangar.
    pub fn play_in_hangar(&mut self, role: &str, play: Play) {
        if let Some(hangar) = self.hangar() {
            self.play(hangar, role, play);
        }
    }
}
