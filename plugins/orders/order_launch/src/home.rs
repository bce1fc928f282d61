//! When a player's home is destroyed, the first ship that can take its place does.

use crate::keys::LaunchTable;
use sortie_sdk::{events::Destroyed, prelude::*};

pub struct HomeKeeper {
    game: Game,
}

impl HomeKeeper {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)? })
    }

    fn can_be_home(&self, view: &View, ship: Object, seat: usize) -> bool {
        // The original takes no notice of sides. Among several players, that could be an opponent's carrier.
        let is_opponent =
            view.seat_count() > 1 && self.game.side_of(view, ship).fights(self.game.side_of_seat(view, seat));
        self.game.is_intact(view, ship)
            && !is_opponent
            && LaunchTable::of(&self.game, view, ship).is_ok_and(|table| table.second_home)
    }
}

impl Listener for HomeKeeper {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for destroyed in Destroyed::all(&events) {
            for seat in 0..world.seat_count() {
                if self.game.seats.read(world, seat).home != destroyed.ship {
                    continue;
                }
                let next = world.objects().find(|&ship| self.can_be_home(world, ship, seat));
                if let Some(next) = next {
                    self.game.seat(world, seat).set_home(next);
                }
            }
        }
        Ok(())
    }
}
