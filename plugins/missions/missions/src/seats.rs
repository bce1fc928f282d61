//! Which player flies which ship, and what becomes of a player's ship that nobody takes.

use crate::{
    file::ShipRecord,
    overlay::{lay_over, remove_key},
    roster::{Blueprint, Roster, SeatEntry},
    yard::Yard,
};
use sortie_sdk::{
    abi::game::seat::Presence,
    events::{SeatLost, Seated},
    prelude::*,
};

/// Marks out a ship for each seat: first those that the mission starts with, and then those in reserve.
pub fn assign(roster: &mut Roster) -> Result {
    let mut present = Vec::new();
    let mut in_reserve = Vec::new();
    for (place, entry) in roster.entries.iter().enumerate() {
        match &entry.blueprint {
            Some(blueprint) if !blueprint.record.is_for_a_player() => {}
            Some(blueprint) if blueprint.record.reserve => in_reserve.push(place),
            Some(_) => present.push(place),
            None => {}
        }
    }
    let places = [present, in_reserve].concat();
    // A game of one seat may be of a mission that has no player.
    if roster.seats.len() > places.len().max(1) {
        return Err(too_few_ships(places.len(), roster.seats.len()));
    }
    for (seat, place) in roster.seats.iter_mut().zip(places) {
        seat.place = Some(place);
    }
    Ok(())
}

fn too_few_ships(ships: usize, seats: usize) -> Error {
    let count = match ships {
        0 => "no player ships".to_owned(),
        1 => "1 player ship".to_owned(),
        _ => format!("{ships} player ships"),
    };
    Error::new(format_args!("this mission has {count}, so it cannot seat {seats} players"))
        .help("play it with fewer seats, or write `player = true` on more of its ships.")
}

/// Whether a seat's player is lost or about to be, or has been sent home in disgrace.
pub fn is_out(game: &Game, view: &View, seat: usize) -> bool {
    let row = &game.seats.all(view)[seat];
    game.standings.all(view)[seat].presence == Presence::LOST
        || row.flags.has(SeatFlags::RECALLED)
        || row.flags.has(SeatFlags::DOOMED)
        || game.is(view, row.ship, ShipFlags::EJECTED)
        || game.is(view, row.ship, ShipFlags::EXPLODING)
}

impl Yard {
    /// The seat that takes a player's ship as it is made: its own, or else one that is still waiting for a ship.
    pub fn seat_for(&self, view: &View, place: usize) -> Option<usize> {
        let roster = self.roster.borrow();
        let rows = self.game.seats.all(view);
        let empty = (0..roster.seats.len()).filter(|&seat| !view.is_alive(rows[seat].ship));
        let own = empty.clone().find(|&seat| roster.seats[seat].place == Some(place));
        own.or_else(|| empty.clone().find(|&seat| !roster.seats[seat].is_ship_gone))
    }

    /// A player's ship as one seat flies it.
    pub fn as_seated(&self, view: &View, blueprint: &Blueprint, seat: usize) -> Result<Blueprint> {
        let mut table = blueprint.table.clone();
        // Seat 0 is always taken. Any other's order is what its ship does as a wingman.
        if seat != 0 {
            remove_key(&mut table, "order");
            remove_key(&mut table, "target");
        }
        self.carried.lay_over_seated(&mut table, seat);
        // A player who has joined since may have asked for another type, which the seat's loadout would not fit.
        let wanted = self.game.occupants.read(view, seat).kind;
        let usual = table.get("type").and_then(|kind| kind.value.text()).map(Name::new);
        if wanted != Name::NONE && Some(wanted) != usual {
            for key in ["guns", "racks"] {
                remove_key(&mut table, key);
                table.children.extend(blueprint.table.get(key).cloned());
            }
            lay_over(&mut table, &Node::from_value("", &Fields::default().with("type", view.text_of(wanted)).into()));
        }
        Ok(Blueprint { record: ShipRecord::read(&table)?, table })
    }

    /// Has a player's ship that nobody takes escort the first player on its side, unless it has an order.
    pub fn make_wingman(&self, view: &View, table: &mut Node, side: Side) {
        if table.get("order").is_some() {
            return;
        }
        let leader = self.game.players(view).find(|&(_, ship)| self.game.side_of(view, ship) == side);
        let keys = match leader {
            Some((_, ship)) => Fields::default().with("order", "escort").with("target", view.name_of(ship)),
            None => Fields::default().with("order", "fight"),
        };
        lay_over(table, &Node::from_value("", &keys.into()));
    }

    /// Gives a player the ship that has just been made at a place in the roster.
    pub fn seat_player(&self, world: &mut World, seat: usize, place: usize) {
        let mut roster = self.roster.borrow_mut();
        let ship = roster.entries[place].object;
        let is_returning = roster.seats[seat].is_ship_gone;
        roster.seats[seat] = SeatEntry { place: Some(place), is_ship_gone: false };

        self.game.standings.all_mut(world)[seat].side = self.game.side_of(world, ship);
        self.game.seat(world, seat).row().ship = ship;
        if is_returning {
            self.game.seat(world, seat).set_flag(SeatFlags::DOOMED, false).end_cutaway();
        }
        world.emit(Seated { seat, ship });
    }

    /// Follows the players whom another plugin has put in a ship, or taken out of one.
    pub fn follow_seats(&self, view: &View, events: &[Event]) {
        let mut roster = self.roster.borrow_mut();
        for lost in SeatLost::all(events) {
            if &*lost.cause == "unseated" && lost.seat < roster.seats.len() {
                roster.seats[lost.seat] = SeatEntry { place: None, is_ship_gone: true };
            }
        }
        for Seated { seat, ship } in Seated::all(events) {
            if view.is_alive(ship) && self.game.seat_of(view, ship) == Some(seat) {
                let place = roster.place_of_object(&self.game, view, ship);
                roster.seats[seat] = SeatEntry { place, is_ship_gone: false };
            }
        }
    }

    /// Says, once, of each player whose ship has gone from the world that they are lost.
    pub fn report_lost_seats(&self, world: &mut World) {
        for (seat, entry) in self.roster.borrow_mut().seats.iter_mut().enumerate() {
            let ship = self.game.seats.all(world)[seat].ship;
            if entry.is_ship_gone || ship == Object::NONE || world.is_alive(ship) {
                continue;
            }
            entry.is_ship_gone = true;
            if self.game.standings.all(world)[seat].presence == Presence::FLYING {
                world.emit(SeatLost { seat, ship, cause: "killed".into() });
            }
        }
    }
}
