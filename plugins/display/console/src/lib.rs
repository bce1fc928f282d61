//! The commander's console: orders to the crew, typed or picked from a menu. The manual: `docs/command.md`.
//!
//! It is part of the simulation. A replay holds the keys and the text, and the console works the orders out again.

mod bridge;
mod desk;
mod hangar;
mod parse;
mod reference;
mod screen;

use desk::Desk;
use sortie_sdk::{
    abi::{host::systems::HiddenStateRef, root::Action},
    console::{ConsoleCommandRef, CrewRef, Member},
    host::call,
    paint::HudElementRef,
    prelude::*,
};
use std::{cell::RefCell, rc::Rc};

sortie_sdk::plugin! {
    id: "console",
    description: "Takes a commander's orders to the crew, typed or from a menu, and keeps the ship's log.",
    needs: ["missions"],
    settings: [hangar::HangarTable::KEYS, reference::TypeKeys::KEYS],
    actions: actions(),
    start: start,
}

const LAYER: u32 = 2;
/// The action that carries what is typed.
const TEXT: &str = "console_text";
const KEYS: [(&str, &str, &[&str]); 8] = [
    ("console", "Command console", &["/", "pad/leftstick"]),
    ("console_close", "Console: close", &["Escape", "pad/leftstick"]),
    ("console_older", "Console: earlier order", &["Up", "pad/dpleft"]),
    ("console_newer", "Console: later order", &["Down", "pad/dpright"]),
    ("console_previous", "Console: previous word", &["Left", "wheel_up", "pad/dpup"]),
    ("console_next", "Console: next word", &["Right", "wheel_down", "pad/dpdown"]),
    ("console_choose", "Console: choose", &["mouse_middle", "pad/a"]),
    ("console_back", "Console: take a word back", &["pad/b"]),
];

fn actions() -> Vec<Action> {
    let all = KEYS.into_iter().chain([(TEXT, "Console: typing", &[][..])]);
    all.map(|(name, help, keys)| Action {
        layer: if name == KEYS[0].0 { 0 } else { LAYER },
        ..action(name, help, keys)
    })
    .collect()
}

pub struct Console {
    game: Combat,
    commands: Lookup<ConsoleCommandRef>,
    crews: Lookup<CrewRef>,
    keys: [ActionId; KEYS.len()],
    desk: RefCell<Desk>,
}

fn start(host: &Host) -> Result {
    let (game, keys) = (Combat::new(host)?, host.actions(KEYS.map(|(name, ..)| name))?);
    let console =
        Rc::new(Console { game, commands: host.lookup(), crews: host.lookup(), keys, desk: RefCell::default() });
    host.provide("console", SystemRef::of(console.clone()))?;
    host.provide("console", ListenerRef::of(console.clone()))?;
    host.provide("console", HiddenStateRef::of(console.clone()))?;
    host.provide_ranked("console", 500, HudElementRef::of(console.clone()))?;
    host.provide("answers", HudElementRef::of(screen::Answers(console.clone())))?;
    hangar::provide(host)?;
    bridge::provide(host, &console)?;
    reference::provide(host, &console)
}

impl Console {
    fn ship(&self, view: &View) -> Object {
        self.game.local_seat(view).ship
    }

    fn crew(&self, view: &View) -> Vec<Member> {
        let crew = self.crews.get(view, const { Name::new("crew") });
        crew.and_then(|crew| call(&crew, |crew| crew.members(view, self.ship(view)))).unwrap_or_default().into()
    }

    /// The commands that the player's ship can be given, by name.
    fn offered(&self, view: &View) -> Vec<ConsoleCommandRef> {
        let is_offered =
            |command: &&ConsoleCommandRef| call(*command, |it| it.is_offered(view, self.ship(view))) == Some(true);
        let mut offered: Vec<_> = self.commands.all(view).iter().filter(is_offered).cloned().collect();
        offered.sort_by_key(|command| command.link().text());
        offered
    }

    /// Whether the player has a bridge to command from.
    fn is_manned(&self, view: &View) -> bool {
        let ship = self.ship(view);
        self.game.is_intact(view, ship) && (self.game.is(view, ship, ShipFlags::CAPITAL) || !self.crew(view).is_empty())
    }
}
