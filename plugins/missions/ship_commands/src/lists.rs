//! The commands that list ships: those of a group, those of a side, and those near a place.

use crate::{Ships, reading::SIDES};
use sortie_sdk::{
    command::{Command, Query, Sort, work},
    prelude::*,
};
use std::rc::Rc;

const NAMES: &str = "{ string }";
/// The flags of a ship that is in no list.
const UNLISTED: ShipFlags = ShipFlags(ShipFlags::VANISHED.0 | ShipFlags::EXPLODING.0);

pub fn all(ships: &Rc<Ships>) -> Vec<Command> {
    vec![
        ships
            .query(
                "members",
                "The name of each of the ships that is intact. members(\"players\") lists the players.",
                members,
            )
            .takes("who", Sort::SHIPS)
            .gives_typed(Sort::LIST, NAMES),
        ships
            .query("all_ships", "The name of every ship that is in space, or of those on one side.", all_ships)
            .may_take_one_of("side", &SIDES)
            .gives_typed(Sort::LIST, NAMES),
        ships
            .query("ships_near", "The other ships within a distance of a ship or place, the nearest first.", ships_near)
            .takes("what", Sort::PLACE)
            .takes("within", Sort::NUMBER)
            .may_take_one_of("side", &SIDES)
            .gives_typed(Sort::LIST, NAMES),
    ]
}

fn names(ships: impl IntoIterator<Item = Object>) -> Value {
    Value::List(ships.into_iter().map(Value::Object).collect())
}

/// Whether a ship belongs in a list that an argument limits to one side, or leaves open.
fn is_listed(query: Query, side_argument: usize) -> impl Fn(&Ship) -> bool {
    let wanted = SIDES.iter().position(|&word| word == query.text(side_argument));
    move |ship| {
        // What is left of a capital ship is in no mission's list, so no command would take its name.
        let is_named = ship.kind != Name::NONE && ship.number != u32::MAX;
        is_named && !ship.flags.has(UNLISTED) && wanted.is_none_or(|side| side == ship.side.0 as usize)
    }
}

fn members(_: &Ships, query: Query) -> Result<Value> {
    Ok(names(query.ships(0)?))
}

fn all_ships(ships: &Ships, query: Query) -> Result<Value> {
    query.spend(work::GLANCE * query.view.slots() as u64)?;
    Ok(names(ships.game.ships.matching(query.view, is_listed(query, 0))))
}

fn ships_near(ships: &Ships, query: Query) -> Result<Value> {
    let centre = ships.sightings.position(query, 0)?;
    let itself = query.first(0)?;
    let within = query.number(1).max(0.0);
    let is_listed = is_listed(query, 2);
    let distance = |ship: Object| (query.view.position(ship) - centre).norm();

    let mut found = ships.finder.candidates(query, centre, within)?;
    found.retain(|&ship| {
        ship != itself && ships.game.ships.get(query.view, ship).is_some_and(&is_listed) && distance(ship) <= within
    });
    query.spend(work::LIGHT * found.len() as u64)?;
    found.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)).then(one.cmp(&other)));
    Ok(names(found))
}
