//! Script commands that look at ships, place them, and make new ones. The manual: `docs/scripts.md`.

mod acting;
mod finder;
mod frames;
mod handicaps;
mod lists;
mod reading;
mod sightings;
mod stores;

use finder::Finder;
use sightings::Sightings;
use sortie_sdk::{
    command::{Answer, Call, Command, Query},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "ship_commands",
    description: "Script commands that look at ships, place them, and make new ones.",
    needs: ["missions"],
    seats: true,
    events: [acting::Signal::DECLARATION],
    start: start,
}

/// What the commands share.
struct Ships {
    game: Combat,
    sightings: Rc<Sightings>,
    finder: Rc<Finder>,
}

impl Ships {
    /// A command that only looks at the world.
    fn query(
        self: &Rc<Self>,
        name: &'static str,
        help: &'static str,
        body: fn(&Self, Query) -> Result<Value>,
    ) -> Command {
        let ships = self.clone();
        Command::query(name, help, move |query| body(&ships, *query))
    }

    /// A command that changes the world.
    fn action(
        self: &Rc<Self>,
        name: &'static str,
        help: &'static str,
        body: fn(&Self, &mut Call) -> Result<Answer>,
    ) -> Command {
        let ships = self.clone();
        Command::new(name, help, move |call| body(&ships, call))
    }
}

fn start(host: &Host) -> Result {
    let ships = Rc::new(Ships {
        game: Combat::new(host)?,
        sightings: Sightings::provide(host)?,
        finder: Finder::provide(host)?,
    });
    let commands = [
        reading::all(&ships),
        frames::all(&ships),
        lists::all(&ships),
        stores::all(&ships),
        acting::all(host, &ships)?,
    ];
    for command in commands.into_iter().flatten() {
        command.provide(host)?;
    }
    handicaps::provide(host)
}
