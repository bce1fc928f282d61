//! Runs a mission's Luau script: sandboxed, budgeted, and the same on every run. The manual: `docs/scripts.md`.

mod arguments;
mod budget;
mod definitions;
mod explain;
mod hash;
mod lint;
mod loops;
mod sandbox;
mod script;
mod tokens;

use lint::Linter;
use script::Script;
use sortie_sdk::{
    abi::host::{
        files::Source,
        systems::{HiddenState, HiddenStateRef},
        tools::{Checker, CheckerRef, SubcommandRef},
    },
    command::CommandRef,
    options,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, rc::Rc};

sortie_sdk::plugin! {
    id: "script_luau",
    description: "Runs missions' Luau scripts, sandboxed and budgeted.",
    needs: ["missions"],
    seats: true,
    settings: [Settings::KEYS, MissionKeys::KEYS],
    subcommands: [(definitions::SUBCOMMAND, "Prints Luau type definitions for every script command and event")],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether a script's budget counts its work by size, as well as its steps.
        #[setting(default = true, formerly = false, hidden)]
        counts_work: bool,
        /// Whether a command is passed over, with a warning, if a number is outside its range.
        #[setting(default = true, formerly = false, hidden)]
        refuses_out_of_range: bool,
    }

    struct MissionKeys in "mission" {
        /// The path of a Luau script, from the mission's own folder.
        script: Option<Located<String>>,
    }
}

/// Loads the mission's script, and runs it on each tick.
struct Runner {
    game: Game,
    settings: Settings,
    commands: Lookup<CommandRef>,
    script: RefCell<Option<Script>>,
}

fn start(host: &Host) -> Result {
    let runner = Rc::new(Runner {
        game: Game::new(host)?,
        settings: host.settings()?,
        commands: host.lookup(),
        script: RefCell::default(),
    });
    host.provide_ranked("script", i32::MAX, FitterRef::of(runner.clone()))?;
    host.provide("script", SystemRef::of(runner.clone()))?;
    host.provide("luau", CheckerRef::of(runner.clone()))?;
    host.provide("script", HiddenStateRef::of(runner.clone()))?;
    host.provide(definitions::SUBCOMMAND, SubcommandRef::of(definitions::Definitions { host: *host }))?;
    provide_state(host, "sortie.script_luau", move |state| {
        if let Some(script) = &*runner.script.borrow() {
            state.plain(&script.state_hash());
        }
    })
}

impl Runner {
    fn load(&self, world: &mut World) -> Result {
        let Some(path) = self.game.mission::<MissionKeys>(world)?.script else {
            return Ok(());
        };
        let source = self.read_beside_mission(world, &path.value).map_err(|error| error.at(path.span))?;
        if self.game.host.get(options::CHECKING) {
            self.lint(world, &source);
        }
        let script = Script::compile(source, self.commands.names(world), &self.settings)?;
        self.script.replace(Some(script));
        Ok(())
    }

    fn read_beside_mission(&self, view: &View, path: &str) -> Result<Source> {
        let shipyard = self.game.shipyard(view)?;
        let mission_path = shipyard.mission_path()?.as_str();
        let folder = mission_path.rsplit_once('/').map_or("", |(folder, _)| folder);
        self.game.host.files.text(format!("{folder}/{path}").as_str().into())
    }

    /// Warns of each mistake that can be seen without running the script.
    fn lint(&self, view: &View, source: &Source) {
        let linter = Linter { host: &self.game.host, commands: &self.commands, view, source };
        for problem in linter.problems() {
            self.game.host.warn(problem);
        }
    }
}

/// The script is loaded once the mission's first ships have been fitted.
impl Fitter for Runner {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        // The script is borrowed when it is what makes the ships.
        let is_unloaded = self.script.try_borrow().is_ok_and(|script| script.is_none());
        if is_unloaded {
            self.load(world)?;
        }
        Ok(())
    }
}

impl Checker for Runner {
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        let source = self.game.host.files.text(path)?;
        self.lint(world, &source);
        Script::compile(source, self.commands.names(world), &self.settings)?;
        Ok(())
    }
}

impl System for Runner {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        if let Some(script) = &mut *self.script.borrow_mut() {
            for problem in script.advance(&self.game, world, &self.commands) {
                self.game.host.warn(problem);
            }
        }
        Ok(())
    }
}

/// The two counts that recordings of format 1 hash. These bytes must never change.
impl HiddenState for Runner {
    fn bytes(&self) -> Result<RVec<u8>> {
        let mut bytes = RVec::new();
        if let Some(script) = &*self.script.borrow() {
            bytes.extend(script.commands_run().to_le_bytes());
            bytes.extend((script.thread_count() as u64).to_le_bytes());
        }
        Ok(bytes)
    }
}
