//! How a player comes to jump: the mission offers one, and their key takes it.

use crate::{jump_out, wingmen};
use sortie_sdk::{
    column::SeatColumn,
    command::{Answer, Call, Command, OBJECTS, Sort, done},
    events::{JumpOffered, JumpRequested, Refused},
    prelude::*,
};

/// A player who has been offered a jump for this long is taken.
const LONGEST_OFFER: Ticks = Ticks(8300);

pub fn commands() -> [Command; 2] {
    let offer_help = "Lets each player jump to a ship or point with their wingmen, or only the players who are named. \
                      With nowhere to go, it takes the offer back.";
    let ready_help = "Says whether each player's jump key raises the event jump_requested, once. \
                      With players named, it is only said of them.";
    [
        Command::new("offer_jump", offer_help, offer_jump)
            .may_take("to", Sort::TEXT)
            .naming(OBJECTS)
            .may_take("who", Sort::SHIPS),
        Command::new("ready_jump", ready_help, ready_jump).takes("on", Sort::BOOL).may_take("who", Sort::SHIPS),
    ]
}

fn offer_jump(call: &mut Call) -> Result<Answer> {
    let to = call.first(0)?;
    for seat in call.seats(1)? {
        call.game.seat(call.world, seat).row().jump = to;
        call.world.emit(JumpOffered { to, seat: Some(seat) });
    }
    done()
}

fn ready_jump(call: &mut Call) -> Result<Answer> {
    let is_ready = call.argument(0).is_true();
    for seat in call.seats(1)? {
        // A jump to the player's own ship is one that the script carries out.
        call.game.seats.change(call.world, seat, |row| row.jump = if is_ready { row.ship } else { Object::NONE });
    }
    done()
}

pub struct JumpKey {
    game: Game,
    key: ActionId,
    /// For how many ticks each seat has had its offer.
    waits: SeatColumn<u32>,
}

impl JumpKey {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, key: host.action("jump")?, waits: host.seat_column("jump_wait")? })
    }

    fn update(&self, world: &mut World, seat: usize, ship: Object) -> Result {
        let game = &self.game;
        let to = game.seats.read(world, seat).jump;
        let has_offer = world.is_alive(to);
        let waited = if has_offer { self.waits.read(world, seat) + 1 } else { 0 };
        self.waits.change(world, seat, |row| *row = waited);

        let is_pressed = world.is_pressed(seat, self.key);
        if !is_pressed && waited <= LONGEST_OFFER.0 {
            return Ok(());
        }
        let is_free = game.order_has(world, ship, OrderProperties::PILOTED) && !game.is(world, ship, ShipFlags::ADRIFT);
        if !has_offer || !is_free {
            if is_pressed {
                world.announce(Refused { ship, seat: Some(seat) });
            }
            return Ok(());
        }

        game.seat(world, seat).row().jump = Object::NONE;
        if to == ship {
            world.emit(JumpRequested { ship });
            return Ok(());
        }
        self.jump_with_wingmen(world, seat, ship, to)
    }

    /// Ships come in at places that go by their numbers. The players have the first numbers, by seat, and then
    /// come all the wingmen, so that those who jump at different times do not land on one another.
    fn jump_with_wingmen(&self, world: &mut World, seat: usize, ship: Object, to: Object) -> Result {
        let wingmen = wingmen::all(&self.game, world)?;
        let orders = self.game.orders(world)?;
        let jump = Task { order: Name::new(jump_out::NAME), target: to, ..Task::default() };

        orders.push(world, ship, &Task { number: seat as u32, ..jump })?;
        for (number, wingman) in (world.seat_count() as u32..).zip(wingmen) {
            if wingman.leader == ship {
                orders.push(world, wingman.ship, &Task { number, ..jump })?;
            }
        }
        Ok(())
    }
}

impl System for JumpKey {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            self.update(world, seat, ship)?;
        }
        Ok(())
    }
}
