//! Tells scripts of the actions that files in `declarations/` declare.

use sortie_sdk::{
    abi::data::Text,
    check::provide_names,
    command::{Command, Sort},
    export::Provide,
    options,
    prelude::*,
    words,
};
use std::rc::Rc;

sortie_sdk::events! {
    /// A player has pressed the key of an action that a file in `declarations/` declares.
    pub struct ActionPressed = "action_pressed" in Simulation {
        /// The action's name.
        action: Text,
        /// The player's seat.
        seat: usize,
        /// Their ship.
        ship: Object,
    }
}

/// The kind of name that `sortie check` looks an action up as.
const NAMES: &str = "declared_actions";
/// Keys are read after any plugin that presses them, or takes them for itself.
const RANK: i32 = 10;

struct DeclaredAction {
    name: String,
    id: ActionId,
}

struct Keys {
    game: Game,
    actions: Vec<DeclaredAction>,
}

pub fn provide(host: &Host) -> Result {
    let mut names = host.get(options::DECLARED_ACTIONS);
    names.sort();
    names.dedup();
    let mut actions = Vec::new();
    for name in names {
        actions.push(DeclaredAction { id: host.action(&name)?, name });
    }
    let keys = Rc::new(Keys { game: Game::new(host)?, actions });
    host.provide_ranked("declared_actions", RANK, SystemRef::of(keys.clone()))?;
    let known = keys.clone();
    provide_names(host, NAMES, move |_, name| known.find(name).map(drop))?;

    let help = "Whether a player who flies one of the ships is holding the key of an action in declarations/.";
    let is_held = Command::query("is_held", help, move |query| {
        let action = keys.find(query.text(0))?;
        let mut seats = query.ships(1)?.into_iter().filter_map(|ship| query.game.seat_of(query.view, ship));
        Ok(seats.any(|seat| query.view.is_held(seat, action)).into())
    });
    is_held.takes("action", Sort::TEXT).naming(NAMES).takes("who", Sort::SHIPS).gives(Sort::BOOL).provide(host)
}

impl Keys {
    fn find(&self, name: &str) -> Result<ActionId> {
        if let Some(action) = self.actions.iter().find(|action| action.name == name) {
            return Ok(action.id);
        }
        let known: Vec<&str> = self.actions.iter().map(|action| action.name.as_str()).collect();
        Err(words::unknown(format_args!("no file in declarations/ declares the action {name:?}"), name, &known))
    }
}

impl System for Keys {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for action in &self.actions {
            for (seat, ship) in self.game.players(world) {
                if world.is_pressed(seat, action.id) && self.game.is_intact(world, ship) {
                    world.emit(ActionPressed { action: action.name.clone().into(), seat, ship });
                }
            }
        }
        Ok(())
    }
}
