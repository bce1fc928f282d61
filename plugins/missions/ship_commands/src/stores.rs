//! The commands that count and change what a ship carries: its fuel, missiles and countermeasures.

use crate::Ships;
use sortie_sdk::{
    abi::game::arms::{MOST_RACKS, Rack},
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done},
    prelude::*,
};
use std::rc::Rc;

/// The most missiles or countermeasures that a ship may be given.
const MOST: f64 = 10_000.0;

pub fn all(ships: &Rc<Ships>) -> Vec<Command> {
    let of_one = |name, help, body| ships.query(name, help, body).takes("who", Sort::TEXT).naming(OBJECTS);
    let for_each = |name, help, body| ships.action(name, help, body).takes("who", Sort::SHIPS);
    vec![
        of_one("fuel_of", "The share of its afterburner fuel that a ship has left.", fuel_of).gives(Sort::NUMBER),
        for_each("set_fuel", "Sets the ships' afterburner fuel to a share of full.", set_fuel)
            .takes("share", Sort::NUMBER)
            .within(0.0..=1.0),
        of_one("countermeasures_of", "How many countermeasures a ship has left.", countermeasures_of)
            .gives(Sort::WHOLE),
        for_each("set_countermeasures", "Says how many countermeasures the ships have.", set_countermeasures)
            .takes("count", Sort::WHOLE)
            .within(0.0..=MOST),
        for_each("set_rack", "Gives the ships one rack of a munition in place of all of theirs, or none.", set_rack)
            .may_take("munition", Sort::TEXT)
            .naming("munitions")
            .may_take("count", Sort::WHOLE)
            .within(1.0..=MOST),
    ]
}

fn fuel_of(ships: &Ships, query: Query) -> Result<Value> {
    let handling = ships.game.handling.read(query.view, query.first(0)?);
    Ok((f64::from(handling.fuel) / f64::from(handling.tank.max(1))).into())
}

fn set_fuel(ships: &Ships, call: &mut Call) -> Result<Answer> {
    let share = call.number(1);
    for ship in call.ships(0)? {
        let fill = |tank: u32| (share * f64::from(tank)).round() as u32;
        ships.game.handling.change(call.world, ship, |handling| handling.fuel = fill(handling.tank));
    }
    done()
}

fn countermeasures_of(ships: &Ships, query: Query) -> Result<Value> {
    Ok(ships.game.arms.read(query.view, query.first(0)?).countermeasures.into())
}

fn set_countermeasures(ships: &Ships, call: &mut Call) -> Result<Answer> {
    let count = call.number(1) as u32;
    for ship in call.ships(0)? {
        ships.game.arms.change(call.world, ship, |arms| arms.countermeasures = count);
    }
    done()
}

/// Without a count, the rack holds what the munition's file says, and at least one.
fn set_rack(ships: &Ships, call: &mut Call) -> Result<Answer> {
    let mut racks = [Rack::default(); MOST_RACKS];
    if let Some(name) = call.argument(1).text() {
        let stats = ships.game.munitions(call.world)?.load(call.world, name.into())?;
        let count = call.argument(2).number().map_or(stats.per_rack.max(1), |count| count as u32);
        racks[0] = Rack { munition: stats.kind, count, full: count, nature: stats.nature, reserved: 0 };
    }
    for ship in call.ships(0)? {
        ships.game.arms.change(call.world, ship, |arms| {
            arms.racks = racks;
            arms.rack = 0;
        });
    }
    done()
}
