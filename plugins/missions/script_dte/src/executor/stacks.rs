//! Puts orders on ships' stacks, and tends those that need the mission's file.
//!
//! The original stops with an error when a ship is given an order in the middle of a set piece, so no retail script
//! means to. It can happen here, where a set piece may take longer, and the order then waits for that to end.

use super::{
    Executor,
    deeds::DEED,
    moving::{BACKWARDS, FORWARDS},
    searches,
};
use crate::{flying, rules::kind};
use sortie_sdk::{abi::game::launch::LAUNCH, math::locate, prelude::*};

const JUMP_OUT: Name = Name::new("jump_out");
const WAYS_OUT: [Name; 3] = [JUMP_OUT, Name::new("warp_out"), Name::new("gate_out")];
/// A stack holds this many orders, and so many can wait to go on it.
const MOST_ORDERS: usize = 20;

/// Ships that jump with a player are in rows this far behind one another, and this far apart in a row.
const ROW_DEPTH: f64 = 3000.0;
const ROW_SPACING: f64 = 6000.0;
/// Their speed as they set off, in units a step.
const ROW_SPEED: f64 = 150.0;

/// Where the ship with a number goes, from the player. The first row holds one ship, the second two, and so on.
fn place_in_rows(number: u32) -> Vector {
    let mut row = 1;
    let mut along = number;
    while along >= row {
        along -= row;
        row += 1;
    }
    Vector::new((f64::from(along) - f64::from(row - 1) / 2.0) * ROW_SPACING, 0.0, -f64::from(row) * ROW_DEPTH)
}

/// Whether an order only changes the speed or the path of the one on top. In the original the two are the same order.
fn is_revision(top: &Task, new: &Task) -> bool {
    let is_flight = top.order == Name::new(flying::FLY) && top.target == new.target;
    top.order == new.order && top != new && (is_flight || [FORWARDS, BACKWARDS].contains(&top.order))
}

impl Executor<'_> {
    fn has_set_piece(&self, ship: Object) -> bool {
        let order = self.game.tasks.read(self.world, ship).order;
        let properties = self.game.properties_of(self.world, order);
        properties.has(OrderProperties::IN_TRANSIT)
            || properties.has(OrderProperties::ON_DECK)
            || order == Name::new("dock")
    }

    /// Whether a ship is in the middle of an order that gives way to no other.
    pub(super) fn is_busy(&self, ship: Object) -> bool {
        let has_begun = self.marks.order_is_new.read(self.world, ship) == 0;
        self.has_set_piece(ship) && (has_begun || self.state.held_orders.contains_key(&ship))
    }

    /// A launch that a ship is made with has begun already.
    pub(super) fn note_launch_begun(&mut self, ship: Object) {
        if self.game.tasks.read(self.world, ship).order == LAUNCH {
            self.marks.order_is_new.change(self.world, ship, |is_new| *is_new = 0);
        }
    }

    /// Gives a ship an order, as soon as it is not busy. A task with no order clears its stack.
    pub(super) fn give(&mut self, ship: Object, task: Task) -> Result {
        if !self.is_busy(ship) {
            return self.give_now(ship, task);
        }
        let top = self.game.tasks.read(self.world, ship);
        let is_repeated = (top.order, top.target, top.index) == (task.order, task.target, task.index);
        if !is_repeated {
            let held = self.state.held_orders.entry(ship).or_default();
            held.push(task);
            held.truncate(MOST_ORDERS);
        }
        Ok(())
    }

    fn give_now(&mut self, ship: Object, task: Task) -> Result {
        let orders = self.game.orders(self.world)?;
        if task.order == Name::NONE {
            return orders.clear(self.world, ship);
        }
        let top = self.game.tasks.read(self.world, ship);
        if is_revision(&top, &task) {
            orders.pop(self.world, ship)?;
        }
        orders.push(self.world, ship, &task)?;
        Ok(())
    }

    /// Before the script runs: gives each ship whose set piece is over the orders that have waited for that.
    pub fn give_held_orders(&mut self) -> Result {
        let free: Vec<Object> = self.state.held_orders.keys().copied().filter(|&it| !self.has_set_piece(it)).collect();
        for ship in free {
            for task in self.state.held_orders.remove(&ship).unwrap_or_default() {
                if self.game.is_intact(self.world, ship) {
                    self.give_now(ship, task)?;
                }
            }
        }
        Ok(())
    }

    /// After the script has run, and before the orders do.
    pub(super) fn tend_orders(&mut self) -> Result {
        let mut ships: Vec<Object> = self.state.cast.actors.keys().copied().collect();
        ships.retain(|&ship| self.game.is_intact(self.world, ship));
        ships.retain(|&ship| !self.game.is(self.world, ship, ShipFlags::DISABLED));
        for &ship in &ships {
            self.run_own_orders(ship)?;
            let task = self.game.tasks.read(self.world, ship);
            let is_leaving = WAYS_OUT.contains(&task.order) && task.target == Object::NONE;
            self.state.cast.change(&[ship], |actor| actor.is_leaving = is_leaving);
        }
        self.line_up_for_jump(&ships);
        self.keep_homes();
        Ok(())
    }

    /// Runs the deeds and searches that are on top of a ship's stack, until some other order is.
    fn run_own_orders(&mut self, ship: Object) -> Result {
        for _ in 0..MOST_ORDERS {
            let task = self.game.tasks.read(self.world, ship);
            if task.order == Name::new(DEED) {
                self.game.orders(self.world)?.pop(self.world, ship)?;
                self.run_deed(ship, &task)?;
            } else if searches::is_search(task.order) {
                match self.search(ship, &task) {
                    Some(found) => return self.give_now(ship, found),
                    None => self.game.orders(self.world)?.pop(self.world, ship)?,
                }
            } else if self.has_lost_its_component(&task) {
                self.game.orders(self.world)?.pop(self.world, ship)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Puts the ships that are about to jump with a player in rows, already facing their way, so that all go at once.
    fn line_up_for_jump(&mut self, ships: &[Object]) {
        let mut leaders = Vec::new();
        for (_, player) in self.game.players(self.world) {
            let task = self.game.tasks.read(self.world, player);
            if task.order == JUMP_OUT {
                leaders.push((task.target, self.world.place(player)));
            }
        }
        for &ship in ships {
            let Task { order, target, number, .. } = self.game.tasks.read(self.world, ship);
            let is_starting = order == JUMP_OUT && self.marks.order_is_new.read(self.world, ship) != 0;
            let Some((_, lead)) = leaders.iter().find(|(goal, _)| is_starting && *goal == target) else { continue };
            let facing_goal = |from: Place| match self.world.body(target) {
                Some(goal) => look_at(from.translation.vector, goal.pose.position.na(), from.rotation),
                None => from,
            };
            let rows = facing_goal(*lead);
            let station = facing_goal(place(locate(&rows, place_in_rows(number)), rows.rotation));
            self.world.put(ship, &station);
            self.game
                .ship(self.world, ship)
                .set_velocity(station.rotation * Vector::z() * ROW_SPEED)
                .set_rates([0.0; 3])
                .set_flag(ShipFlags::INTANGIBLE, true);
        }
    }

    /// A Yamato takes the place of a player's carrier, however and whenever that was lost.
    fn keep_homes(&mut self) {
        for seat in 0..self.world.seat_count() {
            let home = self.game.seats.read(self.world, seat).home;
            if home == Object::NONE || self.game.is_intact(self.world, home) {
                continue;
            }
            let is_yamato =
                |&ship: &Object| self.kind_of(ship) == Some(kind::YAMATO) && self.game.is_intact(self.world, ship);
            if let Some(yamato) = self.state.cast.actors.keys().copied().find(is_yamato) {
                self.game.seat(self.world, seat).set_home(yamato);
            }
        }
    }
}
