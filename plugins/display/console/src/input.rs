//! The console's keys, and the events that bring it text and reports.

use crate::{Console, SeatConsole};
use sortie_sdk::{
    abi::root::Action,
    events::{Report, Typed},
    prelude::*,
};

/// The open console's place in the chain that keys go down. It comes before the radio's menu.
pub const INPUT_LAYER: u32 = 2;
/// The action that carries what is typed.
pub const TEXT_ACTION: &str = "console_text";

pub fn actions() -> Vec<Action> {
    let while_open = |name, help, keys: &[&'static str]| Action { layer: INPUT_LAYER, ..action(name, help, keys) };
    vec![
        action("console", "Command console", &["/", "pad/leftstick"]),
        while_open("console_close", "Console: close", &["Escape", "pad/leftstick"]),
        while_open("console_older", "Console: earlier order", &["Up", "pad/dpleft"]),
        while_open("console_newer", "Console: later order", &["Down", "pad/dpright"]),
        while_open("console_previous", "Console: previous word", &["Left", "wheel_up", "pad/dpup"]),
        while_open("console_next", "Console: next word", &["Right", "wheel_down", "pad/dpdown"]),
        while_open("console_choose", "Console: choose", &["mouse_middle", "pad/a"]),
        while_open("console_back", "Console: take a word back", &["pad/b"]),
        while_open(TEXT_ACTION, "Console: typing", &[]),
    ]
}

pub struct Keys {
    open: ActionId,
    close: ActionId,
    older: ActionId,
    newer: ActionId,
    previous: ActionId,
    next: ActionId,
    choose: ActionId,
    back: ActionId,
}

impl Keys {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            open: host.action("console")?,
            close: host.action("console_close")?,
            older: host.action("console_older")?,
            newer: host.action("console_newer")?,
            previous: host.action("console_previous")?,
            next: host.action("console_next")?,
            choose: host.action("console_choose")?,
            back: host.action("console_back")?,
        })
    }
}

impl SeatConsole<'_> {
    /// Answers at most one of this tick's keys.
    fn read_keys(self, world: &mut World) {
        let keys = &self.console.keys;
        let is_pressed = |key| world.is_pressed(self.seat, key);
        if !self.terminal().is_open {
            if is_pressed(keys.open) && self.has_bridge(world) {
                self.set_open(world, true);
            }
            return;
        }
        let presses = |key| world.action(self.seat, key).presses as isize;
        let orders_back = presses(keys.older) - presses(keys.newer);
        let rows_down = presses(keys.next) - presses(keys.previous);
        let is_ship_lost = !self.console.game.is_intact(world, self.ship(world));
        // Whoever opens the console before each order, as a file of inputs does, must not close one that has stayed open.
        let is_toggled_off = is_pressed(keys.open) && !self.settings().stays_open;
        if is_pressed(keys.close) || is_toggled_off || is_ship_lost {
            self.set_open(world, false);
        } else if orders_back != 0 {
            self.terminal_mut(world).go_back_in_history(orders_back);
        } else if rows_down != 0 {
            self.move_highlight(world, rows_down);
        } else if is_pressed(keys.choose) {
            self.choose(world);
        } else if is_pressed(keys.back) {
            self.take_back_word(world);
        }
    }
}

impl System for Console {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for seat in 0..world.seat_count() {
            self.at_seat(seat).read_keys(world);
        }
        Ok(())
    }
}

impl Listener for Console {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events {
            if let Some(typed) = Typed::from_event(event)
                && &*typed.action == TEXT_ACTION
                && typed.seat < world.seat_count()
            {
                self.at_seat(typed.seat).type_text(world, &typed.text);
            } else if let Some(report) = Report::from_event(event)
                && let Some(seat) = self.game.seat_of(world, report.ship)
            {
                self.at_seat(seat).log_report(world, &report.post, &report.text);
            }
        }
        Ok(())
    }
}
