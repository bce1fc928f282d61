//! Reads StarLancer's DTE missions into the mission that a TOML file would give, and runs their scripts through the
//! commands that Luau has. The manual: `docs/starlancer.md`.

mod cast;
mod code;
mod commands;
mod describe;
mod events;
mod file;
mod machine;
mod show;
mod stage;
mod strings;

use cast::Cast;
use show::{Show, Theatre};
use sortie_sdk::{
    abi::host::{
        readers::{MissionReader, MissionReaderRef},
        systems::{HiddenState, HiddenStateRef},
        tools::{Checker, CheckerRef, Describer, DescriberRef},
    },
    prelude::*,
};
use stage::{Notes, values};
use std::{cell::RefCell, rc::Rc};

sortie_sdk::plugin! {
    id: "script_dte",
    description: "Reads StarLancer's DTE missions, and runs their scripts.",
    needs: ["missions"],
    settings: [cast::Tables::KEYS],
    start: start,
}

const NOTICE: &str = "StarLancer's missions have not been tried on a retail copy.";
const NOTICE_TIME: Ticks = Ticks(600);

struct Runner {
    theatre: Theatre,
    /// The reader of TOML missions, which makes the ships.
    usual: MissionReaderRef,
    show: RefCell<Option<Show>>,
}

fn start(host: &Host) -> Result {
    let theatre = Theatre { game: Combat::new(host)?, commands: host.lookup() };
    let runner = Rc::new(Runner { theatre, usual: host.need("toml")?, show: RefCell::default() });
    host.provide_ranked("dte", 1, MissionReaderRef::of(runner.clone()))?;
    host.provide("dte", CheckerRef::of(runner.clone()))?;
    host.provide("dte", DescriberRef::of(runner.clone()))?;
    host.provide("dte", SystemRef::of(runner.clone()))?;
    // It judges a landing before the objectives can.
    host.provide_ranked("dte", -1, ListenerRef::of(runner.clone()))?;
    host.provide("dte", HiddenStateRef::of(runner))
}

impl Runner {
    fn cast(&self, world: &mut World, path: RStr<'_>) -> Result<Cast> {
        let host = &self.theatre.game.host;
        let cast = Cast::new(host, &path)?;
        let is_loaded = self.usual.load_table(world, path, cast.table(stage::sky(host, 0)))?;
        is_loaded.then_some(cast).ok_or_else(|| Error::new("the plugin that reads TOML missions takes no others"))
    }
}

impl MissionReader for Runner {
    fn load(&self, world: &mut World, path: RStr<'_>) -> Result {
        let cast = self.cast(world, path)?;
        world.announce(Event::new("message").with("text", NOTICE).with("ticks", NOTICE_TIME.0));
        self.show.replace(Some(Show::open(&self.theatre, world, cast)));
        Ok(())
    }

    fn summary(&self, view: &View) -> Result<Fields> {
        self.usual.summary(view)
    }

    fn bearing(&self, view: &View) -> Result<u64> {
        self.usual.bearing(view)
    }
}

impl Checker for Runner {
    /// Ships are only read in full as they are made, so it makes them all.
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        let (cast, mut notes) = (self.cast(world, path)?, Notes::default());
        describe::commands(&cast.dte)?;
        let mut stage = self.theatre.stage(world, &cast, &mut notes);
        stage.ask("create", values![stage.names(0..cast.dte.ships.len())])
    }
}

impl Describer for Runner {
    fn describe(&self, name: RStr<'_>, bytes: RSlice<'_, u8>) -> Result<Fields> {
        describe::mission(&file::Dte::read(&name, bytes.to_vec())?)
    }
}

impl System for Runner {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        if let Some(show) = &mut *self.show.borrow_mut() {
            show.advance(&self.theatre, world).unwrap_or_else(|problem| self.theatre.game.host.warn(problem));
        }
        Ok(())
    }
}

impl Listener for Runner {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        if let Some(show) = &mut *self.show.borrow_mut() {
            let results = events.iter().map(|event| show.hear(&self.theatre, world, event));
            results.filter_map(Result::err).for_each(|problem| self.theatre.game.host.warn(problem));
        }
        Ok(())
    }
}

impl HiddenState for Runner {
    fn bytes(&self) -> Result<RVec<u8>> {
        Ok(self.show.borrow().iter().flat_map(Show::progress).flat_map(u32::to_le_bytes).collect())
    }
}
