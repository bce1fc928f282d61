//! The orders that a mission's file and its script give.

use crate::stacks::Stacks;
use sortie_sdk::{
    abi::game::order::Orders,
    command::{Answer, Call, Command, OBJECTS, Sort, done, work},
    prelude::*,
    words,
};
use std::{collections::HashMap, rc::Rc};

sortie_sdk::settings! {
    pub struct Record in "mission.ship" {
        /// Its standing order. A launch goes on top of it.
        order: Option<Located<String>>,
        /// The ship, point or group that the order is aimed at.
        target: Option<Located<String>>,
    }
}

/// The kind of name that an order has.
pub const ORDERS: &str = "orders";

/// The order with this name, if some plugin provides it.
pub fn find_order(host: &Host, name: &str) -> Result<Name> {
    let order = Name::new(name);
    let provided = host.find_all::<OrderRef>()?;
    if provided.iter().any(|known| known.link().name() == order) {
        return Ok(order);
    }
    let known: Vec<&str> = provided.iter().map(|known| known.link().text()).collect();
    Err(words::unknown(format_args!("no plugin provides the order {name:?}"), name, &known))
}

/// A task that is aimed at whatever has this name: at its first member, and at the whole if it is a group.
fn aimed_at(game: &Game, view: &View, name: &str) -> Result<Task> {
    let is_group = game.shipyard(view)?.is_group(Name::new(name))?;
    let group = if is_group { view.intern(name) } else { Name::NONE };
    Ok(Task { target: game.first_named(view, name)?, group, ..Task::default() })
}

/// Gives each new ship the order in its record.
pub struct StandingOrders {
    game: Game,
    stacks: Rc<Stacks>,
}

impl StandingOrders {
    pub fn new(host: &Host, stacks: Rc<Stacks>) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, stacks })
    }
}

impl Fitter for StandingOrders {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        // Ships with the same order and target are numbered, which gives each its own place in a formation.
        let mut counts: HashMap<(Name, Object), u32> = HashMap::new();
        for ship in ships {
            let record = Record::read(&ship.record)?;
            let Some(name) = record.order else { continue };
            let mut task = match record.target {
                Some(target) => aimed_at(&self.game, world, &target.value).map_err(|error| error.at(target.span))?,
                None => Task::default(),
            };
            let count = counts.entry((Name::new(&name.value), task.target)).or_default();
            task.number = *count;
            *count += 1;

            match find_order(&self.game.host, &name.value) {
                Ok(order) => {
                    self.stacks.push(world, ship.object, &Task { order, ..task })?;
                }
                Err(unknown) => self.game.host.warn(unknown.at(name.span)),
            }
        }
        Ok(())
    }
}

pub fn commands() -> [Command; 2] {
    let order_help = "Gives the ships an order, on top of those that they have. \
                      A speed holds back one that flies a route.";
    let clear_help = "Ends the ships' orders, whatever their priority. A player keeps the controls.";
    [
        Command::new("order", order_help, give_order)
            .takes("who", Sort::SHIPS)
            .takes("order", Sort::TEXT)
            .naming(ORDERS)
            .may_take("target", Sort::TEXT)
            .naming(OBJECTS)
            .may_take("speed", Sort::WHOLE)
            .within(0.0..=f64::INFINITY),
        Command::new("clear_orders", clear_help, clear_orders).takes("who", Sort::SHIPS),
    ]
}

fn give_order(call: &mut Call) -> Result<Answer> {
    let order = find_order(&call.game.host, call.text(1))?;
    let mut task = match call.argument(2).text() {
        Some(target) => aimed_at(call.game, call.world, target)?,
        None => Task::default(),
    };
    if let Some(speed) = call.argument(3).number() {
        task.index = speed as i32;
        task.has_index = 1;
    }
    for (number, ship) in (0..).zip(call.ships_costing(0, work::HEAVY)?) {
        // An order may look a whole group up as it begins.
        call.spend(0)?;
        call.game.orders(call.world)?.push(call.world, ship, &Task { order, number, ..task })?;
    }
    done()
}

fn clear_orders(call: &mut Call) -> Result<Answer> {
    let orders = call.game.orders(call.world)?;
    for ship in call.ships_costing(0, work::HEAVY)? {
        let bottom = orders.stack(call.world, ship)?.first().copied();
        orders.clear(call.world, ship)?;
        // A player's bottom order is the one that gives them the controls.
        if let Some(controls) = bottom
            && call.game.seat_of(call.world, ship).is_some()
        {
            orders.push(call.world, ship, &controls)?;
        }
    }
    done()
}
