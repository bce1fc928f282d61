//! Moves a player from one ship to another.

use sortie_sdk::{
    events::{SeatLost, Seated},
    prelude::*,
};

/// The order under which a ship answers its player's controls.
const PLAYER: Name = Name::new("player");

sortie_sdk::events! {
    /// A player has taken a ship that was not made for them. The event `seated` is raised with it.
    pub struct TookOver = "took_over" in Simulation {
        /// The player's seat.
        seat: usize,
        /// The ship.
        ship: Object,
    }
}

/// Puts a seat's player at the controls of a ship. Any other who had it is unseated.
pub fn seat_player(game: &Game, world: &mut World, seat: usize, ship: Object) -> Result {
    match game.seat_of(world, ship) {
        Some(holder) if holder == seat => return Ok(()),
        Some(holder) => unseat(game, world, holder)?,
        None => {}
    }
    let former = leave_ship(game, world, seat)?;
    game.orders(world)?.clear(world, ship)?;

    let side = game.side_of(world, ship);
    game.standings.all_mut(world)[seat].side = side;
    let mut own = game.seat(world, seat);
    own.set_flag(SeatFlags::ENGINE, true).row().ship = ship;
    // A jump to the player's own ship is one that the script carries out.
    if former != Object::NONE && own.row().jump == former {
        own.row().jump = ship;
    }
    game.order(world, ship, PLAYER, Object::NONE)?;
    world.emit(Seated { seat, ship });
    world.emit(TookOver { seat, ship });
    Ok(())
}

/// Takes a seat's player out of the mission. Their ship stays in it, with no order.
pub fn unseat(game: &Game, world: &mut World, seat: usize) -> Result {
    let ship = leave_ship(game, world, seat)?;
    if ship != Object::NONE {
        world.emit(SeatLost { seat, ship, cause: "unseated".into() });
    }
    Ok(())
}

/// Returns the ship that the seat had.
fn leave_ship(game: &Game, world: &mut World, seat: usize) -> Result<Object> {
    let ship = game.seats.read(world, seat).ship;
    if game.is_intact(world, ship) {
        game.orders(world)?.clear(world, ship)?;
    }
    let mut own = game.seat(world, seat);
    own.end_cutaway();
    for flag in [SeatFlags::DOOMED, SeatFlags::MATCHING_SPEED, SeatFlags::ENGINE] {
        own.set_flag(flag, false);
    }
    own.row().ship = Object::NONE;
    Ok(ship)
}
