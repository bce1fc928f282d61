//! The commands that tell of one ship: where it is, how it moves, what it is, and what it is doing.

use crate::Ships;
use sortie_sdk::{
    command::{Command, OBJECTS, Query, Sort},
    math::nose,
    prelude::*,
};
use std::rc::Rc;

/// The word for each side, in the order of their codes.
pub const SIDES: [&str; 11] =
    ["friendly", "hostile", "neutral", "team1", "team2", "team3", "team4", "team5", "team6", "team7", "team8"];

pub fn all(ships: &Rc<Ships>) -> Vec<Command> {
    let of_one = |name, help, body| ships.query(name, help, body).takes("who", Sort::TEXT).naming(OBJECTS);
    vec![
        of_one("position_of", "Where a ship or point is. For a ship that has gone, where it last was.", position_of)
            .gives(Sort::VECTOR),
        of_one("velocity_of", "How far a ship moves in a step, along the world's axes.", velocity_of)
            .gives(Sort::VECTOR),
        of_one("speed_of", "How far a ship moves in a step. There are 25 steps in a second.", speed_of)
            .gives(Sort::NUMBER),
        of_one("forward_of", "The way that a ship's nose points, with a length of 1.", forward_of).gives(Sort::VECTOR),
        of_one("throttle_of", "A ship's throttle from 0 to 1. It is 2 on afterburner, and -1 in reverse.", throttle_of)
            .gives(Sort::NUMBER),
        of_one("radius_of", "How far it is from a ship's middle to its farthest point.", radius_of).gives(Sort::NUMBER),
        of_one("type_of", "The name of a ship's type, such as \"petrel\".", type_of).gives(Sort::TEXT),
        of_one("class_of", "The class of a ship's type, such as \"fighter\" or \"capital\".", class_of)
            .gives(Sort::TEXT),
        of_one("side_of", "A ship's side: friendly, hostile, neutral, or team1 to team8.", side_of).gives(Sort::TEXT),
        of_one("group_of", "A ship's flight group, or nil.", group_of).gives_typed(Sort::TEXT, "string?"),
        of_one("target_of", "The ship that a ship has as its target, or nil.", target_of)
            .gives_typed(Sort::TEXT, "string?"),
        of_one("order_of", "The order that a ship is carrying out, or nil.", order_of)
            .gives_typed(Sort::TEXT, "string?"),
        of_one("is_player", "Whether a player flies a ship, or flew it. An empty name gives false.", is_player)
            .gives(Sort::BOOL),
        of_one("are_enemies", "Whether two ships are on sides that fight each other.", are_enemies)
            .takes("other", Sort::TEXT)
            .naming(OBJECTS)
            .gives(Sort::BOOL),
    ]
}

fn text_or_nil(view: &View, name: Name) -> Value {
    if name == Name::NONE { Value::None } else { view.text_of(name).into() }
}

fn position_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(ships.sightings.position(query, 0)?.abi().into())
}

fn velocity_of(_: &Ships, query: Query) -> Result<Value> {
    Ok(query.view.velocity(query.first(0)?).abi().into())
}

fn speed_of(_: &Ships, query: Query) -> Result<Value> {
    Ok(query.view.velocity(query.first(0)?).norm().into())
}

fn forward_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(nose(&ships.sightings.of(query, 0)?.place).abi().into())
}

fn throttle_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(ships.game.thrust(query.view, query.first(0)?).into())
}

fn radius_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(ships.sightings.of(query, 0)?.ship.radius.into())
}

fn type_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(query.view.text_of(ships.sightings.of(query, 0)?.ship.kind).into())
}

fn class_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(query.view.text_of(ships.sightings.of(query, 0)?.ship.class).into())
}

/// A point is neutral.
fn side(ships: &Ships, query: Query, argument: usize) -> Result<Side> {
    let ship = ships.sightings.of(query, argument)?.ship;
    Ok(if ship.kind == Name::NONE { Side::NEUTRAL } else { ship.side })
}

fn side_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(SIDES.get(side(ships, query, 0)?.0 as usize).copied().unwrap_or("neutral").into())
}

fn group_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(text_or_nil(query.view, ships.sightings.of(query, 0)?.ship.group))
}

fn target_of(ships: &Ships, query: Query) -> Result<Value> {
    let target = ships.game.aims.read(query.view, query.first(0)?).target;
    Ok(if ships.game.is_intact(query.view, target) { target.into() } else { Value::None })
}

fn order_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(text_or_nil(query.view, ships.game.tasks.read(query.view, query.first(0)?).order))
}

/// An event names nobody with an empty text, and scripts ask this of an event's `by`.
fn is_player(ships: &Ships, query: Query) -> Result<Value> {
    Ok((!query.text(0).is_empty() && ships.sightings.of(query, 0)?.is_player).into())
}

fn are_enemies(ships: &Ships, query: Query) -> Result<Value> {
    let has_both = !query.text(0).is_empty() && !query.text(1).is_empty();
    Ok((has_both && side(ships, query, 0)?.fights(side(ships, query, 1)?)).into())
}
