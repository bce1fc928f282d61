//! Runs a mission's Luau scripts: sandboxed, budgeted, and the same on every run. The manual: `docs/scripts.md`.

mod advice;
mod arguments;
mod budget;
mod defined;
mod definitions;
mod display;
mod explain;
mod hash;
mod library;
mod lint;
mod loops;
mod modules;
mod own_names;
mod sandbox;
mod script;
mod scripts;
mod tokens;
mod values;

use scripts::Scripts;
use sortie_sdk::{
    abi::host::{
        systems::{HiddenState, HiddenStateRef},
        tools::{Checker, CheckerRef, SubcommandRef},
    },
    prelude::*,
    state::provide_state,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "script_luau",
    description: "Runs missions' Luau scripts, sandboxed and budgeted.",
    needs: ["missions"],
    seats: true,
    settings: [Settings::KEYS, MissionKeys::KEYS, TypeKeys::KEYS, defined::ReactionKeys::KEYS],
    actions: [defined::prompt_action()],
    subcommands: [(definitions::SUBCOMMAND, "Prints Luau type definitions for every script command and event")],
    events: [defined::ActionPressed::DECLARATION],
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
        /// Whether `^` gives the same bits on every system.
        #[setting(default = true, formerly = false, hidden)]
        portable_powers: bool,
        /// Whether the scripts of ship types, of the campaign and of `scripts/every_mission/` are run.
        #[setting(default = true, formerly = false, hidden)]
        shared_scripts: bool,
        /// Whether a thread that is in `wait` costs nothing until its time is up.
        #[setting(default = true, formerly = false, hidden)]
        threads_sleep: bool,
    }

    struct MissionKeys in "mission" {
        /// The path of a Luau script, from the mission's own folder.
        script: Option<Located<String>>,
    }

    struct TypeKeys in "ship" {
        /// The path of a Luau script that runs for each ship of this type, such as "scripts/drone.luau".
        #[setting(names = "paths")]
        script: Option<Located<String>>,
    }
}

/// Loads the mission's scripts, and runs them on each tick.
struct Runner {
    scripts: Rc<Scripts>,
}

fn start(host: &Host) -> Result {
    let scripts = Rc::new(Scripts::new(host)?);
    let runner = Rc::new(Runner { scripts: scripts.clone() });
    host.provide_ranked("script", i32::MAX, FitterRef::of(runner.clone()))?;
    host.provide("script", SystemRef::of(runner.clone()))?;
    host.provide("script", ListenerRef::of(runner.clone()))?;
    host.provide("luau", CheckerRef::of(runner.clone()))?;
    host.provide("script", HiddenStateRef::of(runner))?;
    host.provide(definitions::SUBCOMMAND, SubcommandRef::of(definitions::Definitions { host: *host }))?;
    // The checker above reads each script. This only tells `sortie check` that the folder is in use.
    defined::file::provide_check(host, &scripts, "scripts", |_, _, _| Ok(()))?;
    advice::provide(host)?;
    defined::provide(host, &scripts)?;
    display::provide(host, &scripts)?;
    provide_state(host, "sortie.script_luau", move |state| scripts.write_state(state))
}

impl Fitter for Runner {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        self.scripts.fit(world, &ships)
    }
}

impl Checker for Runner {
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        self.scripts.check(world, &path)
    }
}

impl System for Runner {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        for script in self.scripts.all() {
            script.advance(world);
        }
        Ok(())
    }
}

impl Listener for Runner {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for script in self.scripts.all() {
            script.hear(world, &events)?;
        }
        Ok(())
    }
}

/// The two counts that recordings of format 1 hash. These bytes must never change.
impl HiddenState for Runner {
    fn bytes(&self) -> Result<RVec<u8>> {
        let mut bytes = RVec::new();
        if let Some(script) = self.scripts.missions_own() {
            bytes.extend(script.commands_run().to_le_bytes());
            bytes.extend((script.thread_count() as u64).to_le_bytes());
        }
        Ok(bytes)
    }
}
