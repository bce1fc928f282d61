//! One script: a Luau state with a budget of its own, its files, its threads and its handlers.
//!
//! Luau code only runs inside [`Script::enter`], which lends it the world. A command may lead back into the same script,
//! so nothing here stays borrowed while Luau runs.

mod commands;
mod handlers;
mod notice;
mod threads;

use crate::{
    Settings,
    explain::Explainer,
    hash::StateHasher,
    loops::put_in_order,
    modules::{File, MOST_FILES},
    sandbox::Sandbox,
    values,
};
use commands::Commands;
use handlers::Handlers;
use mlua::{Function, IntoLua, Lua, LuaString, Table, Thread, Value as Luau, Variadic};
pub use notice::Role;
use sortie_sdk::{abi::host::files::FilesRef, prelude::*, state::StateWriter};
use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};
use threads::Strand;

/// The functions of the prelude's `bridge` that last for one [`Script::enter`].
const LENT: [&str; 3] = ["call", "draw", "warn"];

/// What a script is made with.
pub struct Setup<'a> {
    pub host: Host,
    /// Where its modules come from.
    pub files: FilesRef,
    /// The name of each command that it can call.
    pub commands: Vec<&'static str>,
    pub settings: &'a Settings,
    pub role: Role,
}

/// What a script's commands may do to the world.
pub enum Access<'a> {
    Change(&'a mut World),
    /// Only queries can be called.
    Read(&'a View),
}

impl Access<'_> {
    fn view(&self) -> &View {
        match self {
            Self::Change(world) => world,
            Self::Read(view) => view,
        }
    }

    /// A seed for `math.random`. Presentation must leave the game's generator alone.
    fn draw(&mut self) -> u32 {
        match self {
            Self::Change(world) => world.draw(),
            Self::Read(view) => view.tick(),
        }
    }
}

pub struct Script {
    pub sandbox: Sandbox,
    pub files: FilesRef,
    game: Game,
    role: Role,
    /// Each file that it has compiled, in order.
    sources: RefCell<Vec<File>>,
    hasher: StateHasher,
    commands: Commands,
    /// In the order in which they began.
    threads: RefCell<Vec<Strand>>,
    handlers: RefCell<Handlers>,
    /// The ship that the running thread belongs to, or none.
    owner: Cell<Object>,
    /// How many values it has ever [kept](Self::keep).
    kept_count: Cell<u32>,
    /// The tick that its budget was last renewed for.
    renewed_on: Cell<Option<u32>>,
    is_running: Cell<bool>,
    /// It has gone over its budget, and never runs again.
    is_stopped: Cell<bool>,
    /// The tick on which an error first ended one of its threads.
    failed_on: Cell<Option<u32>>,
    /// What has gone wrong, and has not been told yet.
    problems: RefCell<Vec<Error>>,
}

impl Script {
    /// A script with no code yet. `install` may change its globals before they are frozen.
    pub fn new(setup: &Setup, install: impl FnOnce(&Lua, &Table) -> mlua::Result<()>) -> Result<Rc<Self>> {
        let sandbox = Sandbox::new(&setup.commands, setup.settings.counts_work, install).map_err(Error::new)?;
        sandbox.budget.set_portable_powers(setup.settings.portable_powers);
        let script = Rc::new(Self {
            hasher: StateHasher::new(&sandbox).map_err(Error::new)?,
            sandbox,
            files: setup.files,
            game: Game::new(&setup.host)?,
            role: setup.role,
            sources: RefCell::default(),
            commands: Commands::new(setup),
            threads: RefCell::default(),
            handlers: RefCell::default(),
            owner: Cell::new(Object::NONE),
            kept_count: Cell::new(0),
            renewed_on: Cell::new(None),
            is_running: Cell::new(false),
            is_stopped: Cell::new(false),
            failed_on: Cell::new(None),
            problems: RefCell::default(),
        });
        script.sandbox.lua.set_app_data(Rc::downgrade(&script));
        Ok(script)
    }

    /// The script that has called one of Rust's functions.
    pub fn of(lua: &Lua) -> mlua::Result<Rc<Self>> {
        let script = lua.app_data_ref::<Weak<Self>>().and_then(|script| script.upgrade());
        script.ok_or_else(|| mlua::Error::runtime("no script is running"))
    }

    /// Compiles a file, and gives the function that runs it.
    pub fn load(&self, file: File) -> Result<Function> {
        self.compile(file).map_err(|error| self.explain(&error, None))
    }

    /// As [`load`](Self::load), with the error as a running script would meet it.
    pub fn compile(&self, file: File) -> mlua::Result<Function> {
        let index = self.sources.borrow().len();
        if index >= MOST_FILES {
            return Err(mlua::Error::runtime(format!("a script may be made of {MOST_FILES} files")));
        }
        let text = file.source.text.clone();
        self.sources.borrow_mut().push(file);
        // A mistake is found in the text as it was written, so that Luau's message fits it.
        self.sandbox.compile_file(index, &text)?;
        self.sandbox.compile_file(index, &put_in_order(&text))
    }

    /// Lends the script the world while `work` calls into it, and then tells of what went wrong. It gives none if the
    /// script has been stopped. All that a script does in one tick shares one budget.
    pub fn enter<T>(&self, access: Access, work: impl FnOnce() -> T) -> Option<T> {
        if self.is_stopped.get() {
            return None;
        }
        let tick = access.view().tick();
        let had_failed = self.failed_on.get().is_some();
        let was_running = self.is_running.replace(true);
        let access = RefCell::new(access);
        let result = self.renew_budget(tick, was_running).and_then(|()| self.lend(&access, work));
        if let Err(error) = &result {
            self.stop();
            self.fail(self.explain(error, None));
        }
        self.is_running.set(was_running);
        if !was_running {
            for problem in self.problems.take() {
                self.game.host.warn(problem);
            }
            if !had_failed && self.failed_on.get().is_some() {
                self.role.tell_players(access.borrow().view());
            }
        }
        result.ok()
    }

    /// As [`enter`](Self::enter), for a script that is outside any mission and has no commands. Each call has a whole budget.
    pub fn enter_without_world<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        if self.is_stopped.get() {
            return None;
        }
        let result = self.sandbox.begin_tick().map(|()| work());
        if let Err(error) = &result {
            self.end_with_error(error, None);
        }
        for problem in self.problems.take() {
            self.game.host.warn(problem);
        }
        result.ok()
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    fn renew_budget(&self, tick: u32, is_running: bool) -> mlua::Result<()> {
        if !is_running && self.renewed_on.replace(Some(tick)) != Some(tick) {
            self.sandbox.begin_tick()?;
        }
        Ok(())
    }

    fn lend<T>(&self, access: &RefCell<Access>, work: impl FnOnce() -> T) -> mlua::Result<T> {
        let call = |_: &Lua, (name, waited, given): (LuaString, u32, Variadic<Luau>)| {
            self.answer_prelude(&mut access.borrow_mut(), &name.to_str()?, waited, &given)
        };
        let draw = |_: &Lua, ()| Ok(access.borrow_mut().draw());
        let warn = |_: &Lua, (cause, help): (String, String)| {
            self.warn(Error::new(cause).help(help));
            Ok(())
        };
        self.sandbox.lua.scope(|scope| {
            let bridge = &self.sandbox.bridge;
            let outer: Vec<Luau> = LENT.iter().map(|name| bridge.raw_get(*name)).collect::<mlua::Result<_>>()?;
            let inner = [scope.create_function(call)?, scope.create_function(draw)?, scope.create_function(warn)?];
            for (name, function) in LENT.into_iter().zip(inner) {
                bridge.raw_set(name, function)?;
            }
            let result = work();
            for (name, function) in LENT.into_iter().zip(outer) {
                self.sandbox.without_memory_limit(|| bridge.raw_set(name, function))?;
            }
            Ok(result)
        })
    }

    /// Runs the handlers of the last tick's events, and then each thread until it waits or ends.
    pub fn advance(&self, world: &mut World) {
        let tick = world.tick();
        if let Some(failed_on) = self.failed_on.get() {
            self.role.remind_players(world, tick - failed_on);
        }
        let gone = self.owners_gone(world);
        self.end_threads_of(&gone);
        if self.thread_count() > 0 || self.handlers.borrow().has_work(&gone) {
            self.enter(Access::Change(world), || {
                self.run_handlers(&gone);
                self.run_threads(tick);
            });
        }
    }

    /// Puts a value that Rust holds under the state hash, and gives the number to release it by.
    pub fn keep(&self, value: impl IntoLua) -> mlua::Result<u32> {
        let id = self.kept_count.get() + 1;
        self.sandbox.kept.raw_set(id, value)?;
        self.kept_count.set(id);
        Ok(id)
    }

    pub fn release(&self, id: u32) -> mlua::Result<()> {
        self.sandbox.kept.raw_set(id, Luau::Nil)
    }

    /// A value for the script, which pays for it.
    pub fn to_luau(&self, value: &Value) -> mlua::Result<Luau> {
        self.sandbox.budget.charge(values::work_of(value));
        values::to_luau(&self.sandbox, value)
    }

    /// Writes all that the script could ever look at again.
    pub fn write_state(&self, state: &mut StateWriter) {
        let strands = self.threads.borrow();
        let threads: Vec<Thread> = strands.iter().map(|strand| strand.thread.clone()).collect();
        state.plain(&self.hasher.hash(&self.sandbox, &threads)).flag(self.is_stopped.get());
        state.list(strands.iter(), |state, strand| {
            state.plain(&strand.owner).plain(&strand.wakes_on);
        });
        self.handlers.borrow().write_state(state);
    }

    /// Tells of a problem that the script goes on from, at the line that is running.
    pub fn warn(&self, problem: Error) {
        let problem = self.with_explainer(|explainer| explainer.locate(problem));
        self.problems.borrow_mut().push(problem);
    }

    /// The path of the file whose code is running.
    pub fn running_path(&self) -> String {
        self.with_explainer(|explainer| explainer.running_file().path.clone())
    }

    /// Notes an error that has cut some of the script's work short.
    fn fail(&self, problem: Error) {
        self.problems.borrow_mut().push(problem);
        self.failed_on.set(self.failed_on.get().or(self.renewed_on.get()));
    }

    fn stop(&self) {
        self.is_stopped.set(true);
        self.threads.borrow_mut().clear();
        self.handlers.take();
    }

    /// `thread` is the one that stopped, or none if the script did not get as far as running.
    pub fn explain(&self, error: &mlua::Error, thread: Option<&Thread>) -> Error {
        self.with_explainer(|explainer| explainer.explain(error, thread))
    }

    fn with_explainer<T>(&self, work: impl FnOnce(&Explainer) -> T) -> T {
        work(&Explainer { sandbox: &self.sandbox, files: &self.sources.borrow(), commands: &self.commands.names })
    }
}
