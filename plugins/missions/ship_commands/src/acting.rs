//! The commands that make ships, place them, and pass word from one script to another.

use crate::Ships;
use sortie_sdk::{
    abi::data::Text,
    command::{Answer, Call, Command, OBJECTS, Sort, done, give, work},
    prelude::*,
    words,
};
use std::rc::Rc;

/// How far from the origin a ship may be put, along each axis.
const FARTHEST: f64 = 1e12;
/// The greatest speed that a ship may be given, in units a step.
const FASTEST: f64 = 1e6;
/// The work of making and fitting a ship.
const WORK_A_NEW_SHIP: u64 = 7000;

sortie_sdk::events! {
    /// A script or a trigger has called `signal`, to tell other scripts of something.
    pub struct Signal = "signal" in Simulation {
        /// What it is called.
        name: Text,
        /// Whatever was sent with it.
        data: Value,
        /// The ship that it is about, or none.
        ship: Object,
    }
}

pub fn all(host: &Host, ships: &Rc<Ships>) -> Result<Vec<Command>> {
    let shared = ships.clone();
    let left_to_players = host.column::<u32>("sortie.left_to_players")?;
    let leave_to_players = move |call: &mut Call| {
        let on = call.argument(1).is_true();
        for ship in call.ships(0)? {
            left_to_players.change(call.world, ship, |row| *row = on.into());
        }
        done()
    };
    Ok(vec![
        Command::new(
            "spawn_ship",
            "Makes a ship, or with `count` a flight group, from a table with the keys of a mission's [[ship]]. It gives \
             their names.",
            spawn_ship,
        )
        .takes("ship", Sort::TABLE)
        .typed("{ name: string, type: string, [string]: any }")
        .keyed("mission.ship")
        .gives_typed(Sort::LIST, "{ string }"),
        Command::new(
            "place_at",
            "Puts a ship or point somewhere at once, facing something if that is given. A group keeps its shape.",
            move |call| place_at(&shared, call),
        )
        .takes("who", Sort::SHIPS)
        .takes("at", Sort::PLACE)
        .may_take("facing", Sort::PLACE),
        Command::new("set_velocity", "Sets how far the ships move in a step. Their engines then act as usual.", set_velocity)
            .takes("who", Sort::SHIPS)
            .takes("velocity", Sort::VECTOR),
        Command::new("leave_to_players", "Says whether the players' wingmen leave the ships alone.", leave_to_players)
            .takes("who", Sort::SHIPS)
            .takes("on", Sort::BOOL),
        Command::flag(
            "set_intangible",
            "Says whether ships and shots pass through the ships, which then cannot fire.",
            ShipFlags::INTANGIBLE,
        ),
        Command::query("verbatim", "Keeps a text from being translated, such as a name that a player typed.", |query| {
            Ok(words::verbatim(query.text(0)).into())
        })
        .takes("text", Sort::TEXT)
        .gives(Sort::TEXT),
        Command::new("signal", "Raises the event signal, which every script and trigger can hear.", signal)
            .takes("name", Sort::TEXT)
            .may_take("data", Sort::ANY)
            .may_take("ship", Sort::TEXT)
            .naming(OBJECTS),
    ])
}

fn spawn_ship(call: &mut Call) -> Result<Answer> {
    let table = call.node(0);
    let value_of = |key: &str| table.get(key).map_or(&Value::None, |node| &node.value);
    for (key, help) in [
        ("reserve", "leave it out. A ship that is spawned is made at once."),
        ("player", "put each player's ship in the mission's file."),
        ("min_seats", "ask player_count() before you spawn it."),
    ] {
        if table.get(key).is_some() {
            return Err(Error::new(format_args!("spawn_ship cannot take the key {key:?}")).help(help));
        }
    }
    let count = value_of("count").number().unwrap_or(1.0).clamp(1.0, f64::from(u16::MAX));
    call.spend(WORK_A_NEW_SHIP * count as u64)?;
    let shipyard = call.game.shipyard(call.world)?;
    // The roster keeps a name even if its ship cannot be made, so the likeliest mistake is looked for first.
    if let Some(kind) = value_of("type").text() {
        shipyard.ship_type(kind.into())?;
    }
    shipyard.make(call.world, &table)?;
    let made = shipyard.members(call.world, value_of("name").text().unwrap_or_default().into())?;
    give(made.into_iter().map(Value::Object).collect::<Vec<_>>())
}

fn place_at(ships: &Ships, call: &mut Call) -> Result<Answer> {
    let members = call.ships_costing(0, 2 * work::LIGHT)?;
    let at = ships.sightings.position(call.as_query(), 1)?;
    let Some(&leader) = members.first() else { return done() };
    if at.amax() > FARTHEST {
        let error = Error::new(format_args!("that is over {FARTHEST:e} units from the origin"));
        return Err(error.help("put them nearer."));
    }
    let from = call.world.place(leader);
    let to = match call.argument(2) {
        Value::None => place(at, from.rotation),
        _ => look_at(at, ships.sightings.position(call.as_query(), 2)?, Rotation::identity()),
    };
    let turn = to.rotation * from.rotation.inverse();
    // A ship may be named twice, so all are read before any is moved.
    let before: Vec<(Place, Vector)> =
        members.iter().map(|&ship| (call.world.place(ship), call.world.velocity(ship))).collect();
    for (ship, (old, velocity)) in members.into_iter().zip(before) {
        let offset = turn * (old.translation.vector - from.translation.vector);
        let rotation = Rotation::new_normalize((turn * old.rotation).into_inner());
        call.world.put(ship, &place(at + offset, rotation));
        call.game.ship(call.world, ship).set_velocity(turn * velocity);
        ships.sightings.note(call.world, ship);
    }
    ships.finder.forget();
    done()
}

fn set_velocity(call: &mut Call) -> Result<Answer> {
    let velocity = call.vector(1);
    if velocity.norm() > FASTEST {
        return Err(
            Error::new(format_args!("no ship may go over {FASTEST} units a step")).help("give a shorter vector.")
        );
    }
    for ship in call.ships(0)? {
        call.game.ship(call.world, ship).set_velocity(velocity);
    }
    done()
}

fn signal(call: &mut Call) -> Result<Answer> {
    call.spend(work::HEAVY)?;
    let signal = Signal { name: call.text(0).to_owned().into(), data: call.argument(1).clone(), ship: call.first(2)? };
    call.world.emit(signal);
    done()
}
