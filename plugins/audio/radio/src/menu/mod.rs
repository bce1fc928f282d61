//! Each seat's radio menu, and the keys that give an order without it.

mod pages;

pub use pages::{Label, Page};

use crate::{
    caller::{Caller, WingOrder},
    network::RadioNetwork,
};
use pages::Choice;
use sortie_sdk::{
    abi::{game::order::OrderProperties, host::world::ActionState, root::Action},
    column::SeatColumn,
    events::InputLayer,
    prelude::*,
};
use std::rc::Rc;

/// The menu closes when no key has been pressed for this long.
const IDLE_TIME: Ticks = Ticks(1500);
/// The open menu's place in the chain that keys go down.
const INPUT_LAYER: u32 = 1;

/// The action that chooses each row, from the top.
const ROW_ACTIONS: [&str; 9] =
    ["comms_1", "comms_2", "comms_3", "comms_4", "comms_5", "comms_6", "comms_7", "comms_8", "comms_9"];
/// The keys of those actions.
const ROW_KEYS: [&str; ROW_ACTIONS.len()] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// A key that gives the whole wing an order.
struct Shortcut {
    action: &'static str,
    help: &'static str,
    key: &'static str,
    order: WingOrder,
}

const SHORTCUTS: [Shortcut; 4] = [
    Shortcut { action: "wing_form_up", help: "Wing: form up", key: "F4", order: WingOrder::FormUp },
    Shortcut { action: "wing_attack", help: "Wing: attack my target", key: "F5", order: WingOrder::Attack },
    Shortcut { action: "wing_back_off", help: "Wing: back off", key: "F6", order: WingOrder::BackOff },
    Shortcut { action: "wing_help", help: "Wing: cover me", key: "F7", order: WingOrder::Help },
];

pub fn actions() -> Vec<Action> {
    let while_open = |name, help, keys: &[&'static str]| Action { layer: INPUT_LAYER, ..action(name, help, keys) };
    let mut actions = vec![
        action("comms", "Radio menu", &["C"]),
        while_open("comms_next", "Radio menu: next", &["wheel_down", "pad/dpdown"]),
        while_open("comms_choose", "Radio menu: choose", &["mouse_middle", "pad/a"]),
    ];
    for (name, key) in ROW_ACTIONS.into_iter().zip(ROW_KEYS) {
        actions.push(while_open(name, "Radio menu: choose by number", &[key]));
    }
    for shortcut in SHORTCUTS {
        actions.push(action(shortcut.action, shortcut.help, &[shortcut.key]));
    }
    actions
}

sortie_sdk::codes! {
    /// Which page a menu is at.
    PageId {
        CLOSED = 0,
        TOP = 1,
        WING = 2,
        PILOT = 3,
        CARRIER = 4,
        TARGET = 5,
    }
}

sortie_sdk::plain! {
    /// The seat column `comms`. Recordings hash its bytes, so the order and the sizes of its fields are fixed.
    pub struct Cursor {
        pub page: PageId,
        /// The row that is highlighted, from 0.
        pub row: u32,
        /// The tick of the last key.
        pub since: u32,
        /// Who is being called. None is the whole wing.
        pub pilot: Object,
    }
}

struct Keys {
    toggle: ActionId,
    next: ActionId,
    choose: ActionId,
    rows: [ActionId; ROW_ACTIONS.len()],
    shortcuts: [ActionId; SHORTCUTS.len()],
    /// The key of `order_dock`, if that is loaded.
    request_landing: Option<ActionId>,
}

/// Every seat's menu.
pub struct Menus {
    pub radio: Rc<RadioNetwork>,
    pub cursors: SeatColumn<Cursor>,
    orders: Lookup<OrderRef>,
    keys: Keys,
}

impl Menus {
    pub fn new(host: &Host, radio: Rc<RadioNetwork>) -> Result<Self> {
        let keys = Keys {
            toggle: host.action("comms")?,
            next: host.action("comms_next")?,
            choose: host.action("comms_choose")?,
            rows: host.actions(ROW_ACTIONS)?,
            shortcuts: host.actions(SHORTCUTS.map(|shortcut| shortcut.action))?,
            request_landing: host.action("request_landing").ok(),
        };
        Ok(Self { radio, cursors: host.seat_column("comms")?, orders: host.lookup(), keys })
    }

    fn caller(&self, view: &View, seat: usize) -> Caller<'_> {
        let ship = self.radio.game.seats.read(view, seat).ship;
        Caller { radio: &self.radio, orders: &self.orders, seat, ship }
    }

    /// The page that a seat's menu is open at.
    pub fn page(&self, view: &View, seat: usize) -> Page {
        let caller = self.caller(view, seat);
        let cursor = self.cursors.read(view, seat);
        match cursor.page {
            PageId::WING => pages::wing(view, &caller),
            PageId::PILOT if cursor.pilot == Object::NONE => pages::whole_wing(view, &caller),
            PageId::PILOT => pages::one_pilot(view, &caller, cursor.pilot),
            PageId::CARRIER => pages::carrier(self.keys.request_landing.is_some()),
            PageId::TARGET => pages::target(view, &caller),
            _ => pages::top(view, &caller),
        }
    }

    /// Opens a seat's menu at a page, or closes it. While it is open, it has that seat's keys and no other's.
    fn turn_to(&self, world: &mut World, seat: usize, page: PageId, pilot: Object) {
        let was_open = self.cursors.read(world, seat).page != PageId::CLOSED;
        let is_open = page != PageId::CLOSED;
        if is_open != was_open {
            world.announce(InputLayer { layer: INPUT_LAYER, open: is_open, text: None, seat: Some(seat) });
        }
        let since = world.tick();
        self.cursors.change(world, seat, |cursor| *cursor = Cursor { page, row: 0, since, pilot });
    }

    fn close(&self, world: &mut World, seat: usize) {
        self.turn_to(world, seat, PageId::CLOSED, Object::NONE);
    }

    fn highlight_next(&self, world: &mut World, seat: usize) {
        let rows = self.page(world, seat).items.len() as u32;
        let now = world.tick();
        self.cursors.change(world, seat, |cursor| {
            cursor.row = (cursor.row + 1) % rows;
            cursor.since = now;
        });
    }

    fn choose(&self, world: &mut World, seat: usize, row: usize) -> Result {
        let caller = self.caller(world, seat);
        let page = self.page(world, seat);
        let Some(item) = page.items.get(row).filter(|item| item.is_enabled) else {
            caller.refuse(world);
            return Ok(());
        };
        if !matches!(item.choice, Choice::Open { .. }) {
            self.close(world, seat);
        }
        match item.choice {
            Choice::Open { page, pilot } => self.turn_to(world, seat, page, pilot),
            Choice::Tell { order, wingman } => caller.tell(world, order, wingman)?,
            Choice::RequestLanding => {
                if let Some(key) = self.keys.request_landing {
                    world.set_action(seat, key, ActionState { value: 1.0, presses: 1 });
                }
            }
            Choice::RequestBackup => caller.call_for_backup(world),
            Choice::Taunt { number } => caller.taunt(world, number)?,
        }
        Ok(())
    }

    /// Answers at most one of this tick's keys of a seat's menu.
    fn read_menu_keys(&self, world: &mut World, seat: usize, is_flying: bool) -> Result {
        let cursor = self.cursors.read(world, seat);
        let is_pressed = |key| world.is_pressed(seat, key);
        if cursor.page == PageId::CLOSED {
            if is_pressed(self.keys.toggle) && is_flying {
                self.turn_to(world, seat, PageId::TOP, Object::NONE);
            }
            return Ok(());
        }
        let is_idle = world.tick() >= cursor.since + IDLE_TIME.0;
        if is_pressed(self.keys.toggle) || !is_flying || is_idle {
            self.close(world, seat);
        } else if let Some(row) = self.keys.rows.into_iter().position(is_pressed) {
            self.choose(world, seat, row)?;
        } else if is_pressed(self.keys.choose) {
            self.choose(world, seat, cursor.row as usize)?;
        } else if is_pressed(self.keys.next) {
            self.highlight_next(world, seat);
        }
        Ok(())
    }
}

impl System for Menus {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for seat in 0..world.seat_count() {
            let caller = self.caller(world, seat);
            let is_flying = self.radio.game.order_has(world, caller.ship, OrderProperties::PILOTED);
            self.read_menu_keys(world, seat, is_flying)?;
            let shortcut = self.keys.shortcuts.into_iter().position(|key| world.is_pressed(seat, key));
            if is_flying && let Some(index) = shortcut {
                caller.tell(world, SHORTCUTS[index].order, None)?;
            }
        }
        Ok(())
    }
}
