//! What a mod defines in Luau for the player to see. The manual: `docs/luau-extensions.md`.
//!
//! Invariants:
//! - Each file has a Luau state of its own, which is never added to the simulation's, and so is never hashed.
//! - Nothing here is given a `&mut World`, and every file is read through the tree that recordings do not note.

mod canvas;
mod element;
mod page;
mod rows;
mod saved;
mod shapes;
mod style;

pub use canvas::check_method;
pub use style::check_entry as check_style_entry;

use crate::{
    defined::settings,
    explain::raise,
    lint::Outline,
    script::{Role, Script, Setup},
    scripts::Scripts,
};
use mlua::{Lua, Table};
use sortie_sdk::{
    abi::{data::Span, host::files::FilesRef},
    command::{CommandRef, is_query},
    host::SHOWN_FILES,
    prelude::*,
    tracing,
};
use std::rc::Rc;

/// The functions that only a script of the simulation has a use for, beside the commands that change it.
const FOR_THE_SIMULATION: [&str; 4] = ["spawn", "on", "on_ship", "wait_until"];
const LOG: &str = "log";
/// The work of writing a line in the log, and each of its bytes.
const WORK_A_LINE: u64 = 1_000_000;
const WORK_A_BYTE: u64 = 1000;

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    element::provide(host, scripts)?;
    page::provide(host, scripts)
}

fn files(host: &Host) -> Result<FilesRef> {
    host.need(SHOWN_FILES)
}

/// What a kind of file may call.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Whatever only reads the world.
    Queries,
    /// Only what reads and changes settings.
    Settings,
}

impl Reach {
    /// The globals of the simulation's scripts that it lacks.
    fn refused(self, host: &Host) -> Result<Vec<&'static str>> {
        let mut refused = FOR_THE_SIMULATION.to_vec();
        for command in host.find_all::<CommandRef>()? {
            let name = command.link().text();
            let is_allowed = match self {
                _ if name == LOG => true,
                Self::Queries => is_query(&command.signature()?),
                Self::Settings => [settings::READ, settings::CHANGE].contains(&name),
            };
            if !is_allowed {
                refused.push(name);
            }
        }
        Ok(refused)
    }

    fn refusal(self, name: &str) -> Error {
        match self {
            Self::Queries => Error::new(format_args!("the display can only read the game, so it cannot call {name}"))
                .help("call it from a script in scripts/every_mission/, and `publish` what is to be shown."),
            Self::Settings => Error::new(format_args!("a page is outside any mission, so it cannot call {name}"))
                .help("a page has `setting` and `set_setting`."),
        }
    }

    /// A script with no code yet. `install` gives it its own ways to reach settings.
    fn script(self, scripts: &Scripts, install: impl FnOnce(&Lua, &Table) -> mlua::Result<()>) -> Result<Rc<Script>> {
        let host = scripts.game.host;
        let refused = self.refused(&host)?;
        let mut commands: Vec<&str> = host.find_all::<CommandRef>()?.iter().map(|found| found.link().text()).collect();
        commands.retain(|name| !refused.contains(name));
        let setup = Setup { host, files: files(&host)?, commands, settings: &scripts.settings, role: Role::Extra };
        Script::new(&setup, |lua, globals| {
            for name in refused {
                globals.set(
                    name,
                    lua.create_function(move |_, ()| mlua::Result::<()>::Err(raise(&self.refusal(name))))?,
                )?;
            }
            globals.set(LOG, lua.create_function(log)?)?;
            install(lua, globals)
        })
    }

    /// Warns of each call in a file that would be refused.
    fn check_calls(self, host: &Host, path: &str) -> Result {
        let source = host.files.text(path.into())?;
        let Some(outline) = Outline::of(&source.text) else { return Ok(()) };
        let refused = self.refused(host)?;
        for name in outline.calls.iter().map(|call| &call.name) {
            if refused.contains(&name.text.as_str()) && !outline.assigned.contains(&name.text) {
                let span = Span { source: source.id, start: name.place.start as u32, end: name.place.end as u32 };
                host.warn(self.refusal(&name.text).at(span));
            }
        }
        Ok(())
    }
}

/// It only reaches the log file, as a trace must not depend on whether anything is drawn.
fn log(lua: &Lua, text: String) -> mlua::Result<()> {
    let script = Script::of(lua)?;
    let budget = &script.sandbox.budget;
    budget.charge(WORK_A_LINE + WORK_A_BYTE * text.len() as u64);
    if !budget.is_spent() {
        tracing::info!("{}", text.escape_debug());
    }
    Ok(())
}
