//! Keeps ships still, and players unhurt, while a cutscene lasts.

use sortie_sdk::{column::SeatColumn, prelude::*};
use std::cell::RefCell;

/// A player stays unhurt for this long after they have the camera back, to see where they are.
const GRACE: Ticks = Ticks(150);

pub struct Holder {
    game: Game,
    /// The ships that have the flag `HELD`.
    held: RefCell<Vec<Object>>,
    /// The tick on which each seat's shelter ends, or zero.
    sheltered_until: SeatColumn<u32>,
}

impl Holder {
    pub fn new(host: &Host) -> Result<Self> {
        let sheltered_until = host.seat_column("sortie.sheltered_until")?;
        Ok(Self { game: Game::new(host)?, held: RefCell::default(), sheltered_until })
    }

    /// Holds these ships, and lets any others go.
    pub fn hold(&self, world: &mut World, ships: Vec<Object>) {
        for ship in self.held.replace(ships) {
            self.game.ship(world, ship).set_flag(ShipFlags::HELD, false);
        }
        for &ship in self.held.borrow().iter() {
            self.game.ship(world, ship).set_flag(ShipFlags::HELD, true);
        }
    }

    /// Shelters the ships of these seats, and of any that were among them a moment ago.
    pub fn shelter(&self, world: &mut World, watchers: &[usize]) {
        let now = world.tick();
        for seat in 0..world.seat_count() {
            let mut until = self.sheltered_until.read(world, seat);
            if watchers.contains(&seat) {
                until = now + 1 + GRACE.0;
            }
            if until == 0 {
                continue;
            }
            let ship = self.game.seats.read(world, seat).ship;
            self.game.ship(world, ship).set_flag(ShipFlags::SHELTERED, now < until);
            self.sheltered_until.change(world, seat, |row| *row = if now < until { until } else { 0 });
        }
    }
}

/// A held ship keeps its velocity, so that it flies on as it was when it is let go.
impl System for Holder {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MOTION)
    }

    fn run(&self, world: &mut World) -> Result {
        for &ship in self.held.borrow().iter() {
            if let Some(body) = world.body_mut(ship) {
                body.next = body.pose;
            }
        }
        Ok(())
    }
}
