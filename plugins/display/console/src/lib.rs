//! The commander's console: orders to the crew, typed or picked from a menu. The manual: `docs/command.md`.
//!
//! It is part of the simulation. A replay holds the keys and the text, and the console works the orders out again.
//! Each seat has a [`Terminal`] of its own, which drawing only reads.

mod bridge;
mod editing;
mod hangar;
mod input;
mod matching;
mod orders;
mod parser;
mod phrases;
mod plain;
mod reference;
mod screen;
mod standing;
mod state;
mod terminal;

use parser::{ParsedLine, Suggestions, Vocabulary};
use plain::Interpreter;
use sortie_sdk::{
    abi::host::world::SEATS,
    console::{ConsoleCommandRef, CrewRef, Member},
    host::call,
    paint::{HudElementRef, Pen},
    prelude::*,
};
use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
};
use terminal::Terminal;

sortie_sdk::plugin! {
    id: "console",
    description: "Takes a commander's orders to the crew, typed or from a menu, and keeps the ship's log.",
    needs: ["missions"],
    seats: true,
    settings: [Settings::KEYS, hangar::HangarTable::KEYS, reference::TypeKeys::KEYS],
    actions: input::actions(),
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether the console stays open after every order. Otherwise it does only after a page or a refusal.
        #[setting(default = true, formerly = false, personal)]
        stays_open: bool,
        /// Whether a line that is not an order is cleared. Otherwise the part of it that made sense is left.
        #[setting(default = true, formerly = false, hidden)]
        clears_refused_line: bool,
        /// Whether the console understands plain words, and has the orders `fire`, `steer`, `shields` and `power`.
        #[setting(default = true, formerly = false, hidden)]
        plain_words: bool,
    }
}

/// The open console is drawn after, and so over, the instruments.
const WINDOW_RANK: i32 = 500;

/// Every seat's console.
pub struct Console {
    game: Combat,
    commands: Lookup<ConsoleCommandRef>,
    crews: Lookup<CrewRef>,
    keys: input::Keys,
    /// Each seat's.
    settings: Vec<Settings>,
    terminals: [RefCell<Terminal>; SEATS as usize],
}

/// One seat's console.
#[derive(Clone, Copy)]
pub struct SeatConsole<'a> {
    console: &'a Console,
    seat: usize,
}

fn start(host: &Host) -> Result {
    let console = Rc::new(Console {
        game: Combat::new(host)?,
        commands: host.lookup(),
        crews: host.lookup(),
        keys: input::Keys::new(host)?,
        settings: host.seat_settings()?,
        terminals: Default::default(),
    });
    host.provide("console", SystemRef::of(console.clone()))?;
    host.provide("console", ListenerRef::of(console.clone()))?;
    state::provide(host, &console)?;
    let pen = Pen::new(host)?;
    host.provide_ranked("console", WINDOW_RANK, HudElementRef::of(screen::Window { console: console.clone(), pen }))?;
    host.provide("answers", HudElementRef::of(screen::RecentAnswers { console: console.clone(), pen }))?;
    hangar::provide(host)?;
    bridge::provide(host, &console)?;
    if host.settings::<Settings>()?.plain_words {
        standing::provide(host)?;
    }
    reference::provide(host, &console)
}

impl Console {
    fn at_seat(&self, seat: usize) -> SeatConsole<'_> {
        SeatConsole { console: self, seat }
    }

    fn command(&self, view: &View, name: &str) -> Option<ConsoleCommandRef> {
        self.commands.get(view, Name::new(name))
    }

    /// The commands that a ship can be given, in the order of their names.
    fn offered_commands(&self, view: &View, ship: Object) -> Vec<ConsoleCommandRef> {
        let mut offered = self.commands.all(view).to_vec();
        offered.retain(|command| call(command, |command| command.is_offered(view, ship)) == Some(true));
        offered.sort_by_key(|command| command.link().text());
        offered
    }
}

impl<'a> SeatConsole<'a> {
    fn settings(self) -> &'a Settings {
        &self.console.settings[self.seat]
    }

    fn terminal(self) -> Ref<'a, Terminal> {
        self.console.terminals[self.seat].borrow()
    }

    /// The terminal, to change. Only the simulation may, so it takes the world's token as proof.
    fn terminal_mut(self, _: &mut World) -> RefMut<'a, Terminal> {
        self.console.terminals[self.seat].borrow_mut()
    }

    fn ship(self, view: &View) -> Object {
        self.console.game.seats.read(view, self.seat).ship
    }

    fn crew(self, view: &View) -> Vec<Member> {
        let Some(crews) = self.console.crews.get(view, const { Name::new("crew") }) else { return Vec::new() };
        call(&crews, |crews| crews.members(view, self.ship(view))).unwrap_or_default().into()
    }

    /// Whether the player has a bridge to command from.
    fn has_bridge(self, view: &View) -> bool {
        let game = &self.console.game;
        let ship = self.ship(view);
        game.is_intact(view, ship) && (game.is(view, ship, ShipFlags::CAPITAL) || !self.crew(view).is_empty())
    }

    /// The words that the player can use just now.
    fn vocabulary<'v>(self, view: &'v View) -> Vocabulary<'v> {
        let ship = self.ship(view);
        let offered = self.console.offered_commands(view, ship);
        let commands = offered.iter().map(|command| command.link().text()).collect();
        let choices_after = move |command: usize, arguments: &[RString]| {
            let choices = call(&offered[command], |command| command.choices(view, ship, arguments.into()));
            choices.unwrap_or_default().into_iter().map(String::from).collect()
        };
        Vocabulary { commands, crew: self.crew(view), choices_after: Box::new(choices_after) }
    }

    /// Makes what it can of the line that is being written.
    fn parse_line(self, view: &View) -> ParsedLine {
        self.vocabulary(view).parse(&self.terminal().line)
    }

    /// The orders that the line stands for, as plain words. There are none unless all of it is understood.
    fn interpret_line(self, view: &View) -> Vec<ParsedLine> {
        if !self.settings().plain_words {
            return Vec::new();
        }
        let ships = bridge::nameable_ships(&self.console.game, view, self.ship(view));
        Interpreter { vocabulary: self.vocabulary(view), ships }.orders_in(&self.terminal().line)
    }

    /// What can come next in the line that is being written.
    fn suggestions(self, view: &View) -> Suggestions {
        self.vocabulary(view).suggest(&self.terminal().line)
    }
}
