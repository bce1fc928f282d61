//! Pushing, popping and running orders.

use crate::Settings;
use sortie_sdk::{
    abi::game::order::Orders,
    game::{by_name, fault},
    host::call,
    prelude::*,
};
use std::cell::OnceCell;

/// The most orders that a ship can have.
const MAX_ORDERS: usize = 20;

sortie_sdk::plain! {
    /// The column `tasks_beneath`: the orders beneath a ship's top one, which is in the column `task`.
    struct Beneath {
        /// The bottom one is first.
        tasks: [Task; 19],
        /// How many of them are in use.
        count: u64,
    }
}

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Whether a disabled ship's order waits until the ship is enabled, as in StarLancer.
        #[setting(default = false)]
        disabled_ships_wait: bool,
        /// Whether an order that has not yet run gives way to any other, whatever its priority, as in StarLancer.
        #[setting(default = false)]
        new_orders_yield: bool,
    }
}

pub struct Stacks {
    keys: OnceCell<Result<MissionKeys>>,
    /// With `new_orders_yield`, 1 for a ship whose top order has not yet run.
    is_new: Column<u32>,
    game: Game,
    settings: Settings,
    beneath: Column<Beneath>,
    aims: Column<Aim>,
    orders: Lookup<OrderRef>,
}

/// Whether two tasks ask for the same thing, whatever their numbers and signals.
fn is_same(one: &Task, other: &Task) -> bool {
    one.order == other.order
        && one.target == other.target
        && one.group == other.group
        && one.index == other.index
        && one.has_index == other.has_index
}

impl Stacks {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            keys: OnceCell::new(),
            is_new: host.column("sortie.order_is_new")?,
            game: Game::new(host)?,
            settings: host.settings()?,
            beneath: host.column("tasks_beneath")?,
            aims: host.column("aim")?,
            orders: host.lookup(),
        })
    }

    fn keys(&self, view: &View) -> Result<&MissionKeys> {
        self.keys.get_or_init(|| self.game.mission(view)).as_ref().map_err(Error::clone)
    }

    /// A ship's orders, bottom first.
    fn read(&self, view: &View, ship: Object) -> Vec<Task> {
        let mut stack = Vec::new();
        if let Some(beneath) = self.beneath.get(view, ship) {
            stack.extend_from_slice(&beneath.tasks[..beneath.count as usize]);
        }
        stack.push(self.game.tasks.read(view, ship));
        stack.retain(|task| task.order != Name::NONE);
        stack
    }

    fn write(&self, world: &mut World, ship: Object, mut stack: Vec<Task>) {
        let top = stack.pop().unwrap_or_default();
        self.game.tasks.change(world, ship, |task| *task = top);
        self.beneath.change(world, ship, |beneath| {
            *beneath = Beneath { count: stack.len() as u64, ..Beneath::default() };
            beneath.tasks[..stack.len()].copy_from_slice(&stack);
        });
    }

    fn top_order(&self, view: &View, ship: Object) -> Option<OrderRef> {
        self.orders.get(view, self.game.tasks.read(view, ship).order)
    }

    fn traits(&self, view: &View, order: Name) -> Traits {
        self.orders.get(view, order).and_then(|order| call(&order, OrderRef::traits)).unwrap_or_default()
    }

    /// Ends the top order, changes the stack, and begins whatever is then on top.
    fn rearrange(&self, world: &mut World, ship: Object, change: impl FnOnce(&mut Vec<Task>)) {
        if let Some(order) = self.top_order(world, ship) {
            call(&order, |order| order.end(world, ship));
        }
        self.aims.change(world, ship, |aim| aim.triggers = Triggers::default());

        let mut stack = self.read(world, ship);
        change(&mut stack);
        stack.truncate(MAX_ORDERS);
        self.write(world, ship, stack);
        if self.keys(world).is_ok_and(|keys| keys.new_orders_yield) {
            self.is_new.change(world, ship, |is_new| *is_new = 1);
        }

        if let Some(order) = self.top_order(world, ship) {
            call(&order, |order| order.begin(world, ship));
        }
    }

    /// Whether the order exists, somebody is aboard to hear it, and it is one for such a pilot.
    fn can_take(&self, view: &View, ship: Object, order: Name, traits: &Traits) -> bool {
        let is_manned = self.game.is_intact(view, ship) && !self.game.is(view, ship, ShipFlags::EJECTED);
        let suits_pilot = traits.for_players != 0 || self.game.seat_of(view, ship).is_none();
        is_manned && suits_pilot && self.orders.get(view, order).is_some()
    }

    fn report_conflict(&self, world: &mut World, ship: Object, new: Name, old: Name) {
        let ship = world.name_of(ship);
        let new = world.text_of(new);
        let old = world.text_of(old);
        let cause = Error::new(format_args!("{ship:?} was given the order {new:?} in the middle of {old:?}"))
            .help("wait for that to end, or call clear_orders first.");
        fault(&self.game.host, world, self.settings.order_conflict, cause, "it refused");
    }

    fn report_full_stack(&self, view: &View, ship: Object, new: Name) {
        let ship = view.name_of(ship);
        let new = view.text_of(new);
        let message = format!("{ship:?} already has {MAX_ORDERS} orders, so it refused {new:?}");
        self.game.host.warn(Error::new(message));
    }

    /// Takes an order whose plugin has failed off a ship, and undoes what it may have left behind.
    fn abandon(&self, world: &mut World, ship: Object) -> Result {
        self.game
            .ship(world, ship)
            .zero_controls()
            .set_motion(motion::NORMAL)
            .set_targetable(true)
            .set_flag(ShipFlags::INTANGIBLE, false)
            .set_flag(ShipFlags::JUMPING, false)
            .set_flag(ShipFlags::VANISHED, false);
        if let Some(seat) = self.game.seat_of(world, ship) {
            self.game.seat(world, seat).end_cutaway();
        }
        self.pop(world, ship)
    }
}

impl Orders for Stacks {
    fn push(&self, world: &mut World, ship: Object, task: &Task) -> Result<bool> {
        let traits = self.traits(world, task.order);
        if !self.can_take(world, ship, task.order, &traits) {
            return Ok(false);
        }
        let stack = self.read(world, ship);
        let top = stack.last().copied().unwrap_or_default();
        if is_same(&top, task) {
            return Ok(true);
        }
        let priority_in_force = self.traits(world, top.order).priority;
        let has_begun = self.is_new.read(world, ship) == 0;
        if has_begun && priority_in_force > 0 && traits.priority <= priority_in_force {
            self.report_conflict(world, ship, task.order, top.order);
            return Ok(false);
        }
        // An order that is already further down moves to the top, and takes no more room.
        if stack.iter().filter(|beneath| !is_same(beneath, task)).count() >= MAX_ORDERS {
            self.report_full_stack(world, ship, task.order);
            return Ok(false);
        }
        self.rearrange(world, ship, |stack| {
            stack.retain(|beneath| !is_same(beneath, task));
            stack.push(*task);
        });
        Ok(true)
    }

    fn pop(&self, world: &mut World, ship: Object) -> Result {
        self.rearrange(world, ship, |stack| {
            stack.pop();
        });
        Ok(())
    }

    fn clear(&self, world: &mut World, ship: Object) -> Result {
        self.rearrange(world, ship, Vec::clear);
        Ok(())
    }

    fn signal(&self, world: &mut World, ship: Object, order: Name) -> Result<bool> {
        let mut stack = self.read(world, ship);
        let Some(task) = stack.iter_mut().rfind(|task| task.order == order) else { return Ok(false) };
        task.signalled = 1;
        self.write(world, ship, stack);
        Ok(true)
    }

    fn stack(&self, view: &View, ship: Object) -> Result<RVec<Task>> {
        Ok(self.read(view, ship).into())
    }
}

impl System for Stacks {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::ORDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        // An order must keep asking for a burn.
        for ship in self.game.controls.matching(world, |controls| controls.burn != Burn::NONE) {
            self.game.controls.change(world, ship, |controls| controls.burn = Burn::NONE);
        }
        let MissionKeys { disabled_ships_wait, new_orders_yield } = *self.keys(world)?;
        let waits = |ship: Object| disabled_ships_wait && self.game.is(world, ship, ShipFlags::DISABLED);
        let running = self.game.tasks.iter(world).filter(|&(ship, _)| !waits(ship));
        let batches = by_name(running.map(|(ship, task)| (task.order, ship)));
        for (name, ships) in batches {
            if new_orders_yield {
                for &ship in &ships {
                    self.is_new.change(world, ship, |is_new| *is_new = 0);
                }
            }
            if let Some(order) = self.orders.get(world, name) {
                call(&order, |order| order.update(world, ships.as_slice().into()));
            } else {
                for ship in ships {
                    self.abandon(world, ship)?;
                }
            }
        }
        Ok(())
    }
}
