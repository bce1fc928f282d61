//! The commands with which scripts ask who is in a seat, and move players between ships.

use crate::seating::{seat_player, unseat};
use sortie_sdk::{
    abi::game::seat::{Attendance, Occupant},
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, work},
    prelude::*,
};

pub fn all() -> [Command; 8] {
    let about_seat = |name, help, answer: fn(&Query, usize) -> Value| {
        Command::query(name, help, move |query| Ok(answer(query, seat_in(query)?))).takes("seat", Sort::WHOLE)
    };
    let attendance_help = "Whether a seat, counted from 0, has a player: \"here\", \"empty\" if it has never had one, \
                           or \"away\" if they have dropped out.";
    let seat_help = "Puts a seat's player in another ship at once. The ship that they leave is left with no order.";
    let unseat_help = "Takes a seat's player out of the mission. Their ship stays, and takes orders like any other.";
    [
        about_seat("seat_attendance", attendance_help, attendance).gives(Sort::TEXT),
        about_seat("seat_name", "The name of a seat's player, which may be empty.", name).gives(Sort::TEXT),
        about_seat("seat_team", "The team that a seat's player has asked for, or 0.", team).gives(Sort::WHOLE),
        about_seat("seat_type", "The type of ship that a seat's player has asked for, which may be empty.", kind)
            .gives(Sort::TEXT),
        about_seat("seat_ship", "The name of a seat's ship, if it has one.", ship).gives_typed(Sort::TEXT, "string?"),
        Command::query("seat_of", "The seat that a ship belongs to, if it belongs to one.", seat_of)
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .gives_typed(Sort::WHOLE, "number?"),
        Command::new("seat_player", seat_help, move_player)
            .takes("seat", Sort::WHOLE)
            .takes("ship", Sort::TEXT)
            .naming(OBJECTS),
        Command::new("unseat", unseat_help, remove_player).takes("seat", Sort::WHOLE),
    ]
}

/// The seat that a command's first argument gives.
fn seat_in(query: &Query) -> Result<usize> {
    let number = query.number(0);
    let count = query.view.seat_count();
    if !(0.0..count as f64).contains(&number) {
        let error = Error::new(format_args!("there is no seat {number} in this game"));
        return Err(error.help(format_args!("seats are counted from 0, and this game's last is {}.", count - 1)));
    }
    Ok(number as usize)
}

fn occupant(query: &Query, seat: usize) -> Occupant {
    query.game.occupants.read(query.view, seat)
}

fn attendance(query: &Query, seat: usize) -> Value {
    match occupant(query, seat).attendance {
        Attendance::HERE => "here".into(),
        Attendance::EMPTY => "empty".into(),
        _ => "away".into(),
    }
}

fn name(query: &Query, seat: usize) -> Value {
    occupant(query, seat).name().to_owned().into()
}

fn team(query: &Query, seat: usize) -> Value {
    occupant(query, seat).team.into()
}

fn kind(query: &Query, seat: usize) -> Value {
    query.view.text_of(occupant(query, seat).kind).into()
}

fn ship(query: &Query, seat: usize) -> Value {
    let ship = query.game.seats.read(query.view, seat).ship;
    if query.view.is_alive(ship) { query.view.name_of(ship).into() } else { Value::None }
}

fn seat_of(query: &Query) -> Result<Value> {
    // A wreck still belongs to its seat, and only its own name finds it.
    let ship = match query.view.find(query.text(0)) {
        Some(ship) => ship,
        None => query.first(0)?,
    };
    Ok(query.game.seat_of(query.view, ship).map_or(Value::None, |seat| (seat as u32).into()))
}

fn move_player(call: &mut Call) -> Result<Answer> {
    call.spend(work::HEAVY)?;
    let seat = seat_in(&call.as_query())?;
    let ship = call.first(1)?;
    if !call.game.is_intact(call.world, ship) || call.game.is(call.world, ship, ShipFlags::EJECTED) {
        let error = Error::new(format_args!("seat_player did nothing, as {:?} cannot be flown", call.text(1)));
        call.game.host.warn(error.help("name a ship that is in the mission, and is not lost."));
        return done();
    }
    seat_player(call.game, call.world, seat, ship)?;
    done()
}

fn remove_player(call: &mut Call) -> Result<Answer> {
    call.spend(work::HEAVY)?;
    let seat = seat_in(&call.as_query())?;
    unseat(call.game, call.world, seat)?;
    done()
}
