//! Counts each player's kills. A ship keeps its own count, and a player may fly several ships in one mission.

use crate::prelude::*;

#[derive(Clone, Copy, Default)]
struct SeatCount {
    ship: Object,
    /// That ship's count when it was last looked at.
    seen: u32,
    total: u32,
}

impl SeatCount {
    fn add_new_kills(&mut self, game: &Combat, view: &View) {
        let kills = game.hulls.read(view, self.ship).kills;
        self.total += kills.saturating_sub(self.seen);
        self.seen = kills;
    }
}

/// The kills of each seat, in whichever ships it has had. What a wingman had before a player took over is not theirs.
#[derive(Default)]
pub struct SeatKills(Vec<SeatCount>);

impl SeatKills {
    /// Brings the counts up to date. Call it after each tick.
    pub fn follow(&mut self, game: &Combat, view: &View) {
        self.0.resize(view.seat_count(), SeatCount::default());
        for (count, seat) in self.0.iter_mut().zip(game.seats.all(view)) {
            count.add_new_kills(game, view);
            if count.ship != seat.ship {
                count.ship = seat.ship;
                count.seen = game.hulls.read(view, seat.ship).kills;
            }
        }
    }

    /// How many kills a seat has made.
    pub fn of(&self, seat: usize) -> u32 {
        self.0.get(seat).map_or(0, |count| count.total)
    }
}
