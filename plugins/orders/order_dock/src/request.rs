//! How a player asks to land, and how the mission allows it.

use crate::land::LAND;
use sortie_sdk::{
    column::SeatColumn,
    command::{Call, Command, OBJECTS, Sort, done},
    events::LandingRequested,
    prelude::*,
};

/// The bridge hears one request from each player in this long.
const REQUEST_INTERVAL: Ticks = Ticks(500);

/// The command `allow_landing`.
pub fn allow_landing() -> Command {
    let run = |call: &mut Call| {
        let is_allowed = call.argument(0).is_true();
        let carrier = call.first(1)?;
        for index in call.seats(2)? {
            let mut seat = call.game.seat(call.world, index);
            seat.set_flag(SeatFlags::CLEARED_TO_LAND, is_allowed);
            if carrier != Object::NONE {
                seat.set_home(carrier);
            }
        }
        done()
    };
    let help = "Says whether the players may land, and on what if not their homes. \
                With players named, it is only said of them.";
    Command::new("allow_landing", help, run)
        .takes("on", Sort::BOOL)
        .may_take("carrier", Sort::TEXT)
        .naming(OBJECTS)
        .may_take("who", Sort::SHIPS)
}

pub struct LandingKey {
    game: Game,
    key: ActionId,
    /// The first tick on which each seat can ask again.
    next_request: SeatColumn<u32>,
}

impl LandingKey {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            key: host.action("request_landing")?,
            next_request: host.seat_column("landing_request")?,
        })
    }

    fn can_ask(&self, view: &View, seat: usize, ship: Object) -> bool {
        self.game.order_has(view, ship, OrderProperties::PILOTED)
            && !self.game.is(view, ship, ShipFlags::ADRIFT)
            && view.tick() >= self.next_request.read(view, seat)
    }

    fn answer(&self, world: &mut World, seat: usize, ship: Object) -> Result {
        let next_request = world.tick() + REQUEST_INTERVAL.0;
        self.next_request.change(world, seat, |tick| *tick = next_request);

        let Seat { home, flags, .. } = self.game.seats.read(world, seat);
        let mut cleared = false;
        if flags.has(SeatFlags::CLEARED_TO_LAND) && self.game.is_intact(world, home) {
            cleared = self.game.order(world, ship, LAND, home)?;
        }
        world.emit(LandingRequested { ship, carrier: home, cleared, seat: Some(seat) });
        Ok(())
    }
}

impl System for LandingKey {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            if world.is_pressed(seat, self.key) && self.can_ask(world, seat, ship) {
                self.answer(world, seat, ship)?;
            }
        }
        Ok(())
    }
}
