//! One script's threads, and the running of each on each tick.

use crate::{
    Settings, arguments,
    explain::{Explainer, as_luau_error, is_out_of_memory},
    hash::StateHasher,
    loops::put_in_order,
    sandbox::Sandbox,
};
use mlua::{Function, Lua, LuaString, MultiValue, Table, Thread, Value as Luau, Variadic};
use sortie_sdk::{
    abi::{game::command::Signature, host::files::Source},
    command::{Answer, CommandRef, NumberRange},
    prelude::*,
};
use std::{
    cell::RefCell,
    collections::{HashMap, hash_map::Entry},
    rc::Rc,
};

const MOST_THREADS: usize = 10_000;
/// The work of calling a command, beyond what it charges for itself.
const WORK_A_COMMAND: u64 = 1000;
/// The work of a command's error, which may have looked through a folder for the name that was meant.
const WORK_A_FAILURE: u64 = 500_000;

/// A script's threads, in the order in which they began.
type Threads = RefCell<Vec<Thread>>;

pub struct Script {
    sandbox: Sandbox,
    source: Source,
    /// The name of each command that the script can call.
    commands: Vec<&'static str>,
    threads: Rc<Threads>,
    hasher: StateHasher,
    /// A command that waits counts once on each tick.
    commands_run: u64,
    cache: RefCell<CommandCache>,
    refuses_out_of_range: bool,
    /// What has gone wrong on this tick.
    problems: RefCell<Vec<Error>>,
}

impl Script {
    pub fn compile(source: Source, commands: Vec<&'static str>, settings: &Settings) -> Result<Self> {
        let threads = Rc::<Threads>::default();
        // The sandbox must not own the threads, as each of them keeps the sandbox alive.
        let weak_threads = Rc::downgrade(&threads);
        let spawn = move |lua: &Lua, body: Function| match weak_threads.upgrade() {
            Some(threads) => spawn_thread(lua, &threads, body),
            None => Ok(()),
        };
        let sandbox = Sandbox::new(&commands, settings.counts_work, spawn).map_err(Error::new)?;
        let hasher = StateHasher::new(&sandbox).map_err(Error::new)?;
        let script = Self {
            sandbox,
            source,
            commands,
            threads,
            hasher,
            commands_run: 0,
            cache: RefCell::default(),
            refuses_out_of_range: settings.refuses_out_of_range,
            problems: RefCell::default(),
        };
        script.spawn_main_thread().map_err(|error| script.explain(&error, None))?;
        Ok(script)
    }

    fn spawn_main_thread(&self) -> mlua::Result<()> {
        // A mistake is found in the text as it was written, so that Luau's message fits it.
        self.sandbox.compile(&self.source.text)?;
        let body = self.sandbox.compile(&put_in_order(&self.source.text))?;
        spawn_thread(&self.sandbox.lua, &self.threads, body)
    }

    pub fn commands_run(&self) -> u64 {
        self.commands_run
    }

    pub fn thread_count(&self) -> usize {
        self.threads.borrow().len()
    }

    /// A hash of all that the script could ever look at again.
    pub fn state_hash(&self) -> u64 {
        self.hasher.hash(&self.sandbox, &self.threads.borrow())
    }

    /// Runs each thread until it waits or ends, and returns what went wrong.
    pub fn advance(&mut self, game: &Game, world: &mut World, commands: &Lookup<CommandRef>) -> Vec<Error> {
        if self.thread_count() == 0 {
            return Vec::new();
        }
        let world = RefCell::new(world);
        let mut commands_run = 0;
        let result = self.sandbox.lua.scope(|scope| {
            self.sandbox.begin_tick()?;
            let call = |lua: &Lua, (name, waited, given): (LuaString, u32, Variadic<Luau>)| {
                commands_run += 1;
                let answer = self.run_command(game, &mut world.borrow_mut(), commands, &name.to_str()?, waited, &given);
                self.sandbox.budget.charge(match &answer {
                    Ok(answer) => arguments::work_of_result(&answer.value),
                    Err(_) => WORK_A_FAILURE,
                });
                reply_to_prelude(lua, &self.sandbox.record_marker, answer)
            };
            let draw = |_: &Lua, ()| Ok(world.borrow_mut().draw());
            let warn = |_: &Lua, (cause, help): (String, String)| {
                self.warn(Error::new(cause).help(help));
                Ok(())
            };
            self.sandbox.bridge.set("warn", scope.create_function(warn)?)?;
            self.sandbox.bridge.set("call", scope.create_function_mut(call)?)?;
            self.sandbox.bridge.set("draw", scope.create_function(draw)?)?;
            self.run_threads();
            Ok(())
        });
        self.commands_run += commands_run;
        if let Err(error) = result {
            self.threads.borrow_mut().clear();
            self.problems.borrow_mut().push(self.explain(&error, None));
        }
        self.problems.take()
    }

    fn run_command(
        &self,
        game: &Game,
        world: &mut World,
        commands: &Lookup<CommandRef>,
        name: &str,
        waited: u32,
        given: &[Luau],
    ) -> Result<Answer> {
        let mut cache = self.cache.borrow_mut();
        let known = cache.get(world, commands, name)?;
        let budget = &self.sandbox.budget;
        budget.charge(WORK_A_COMMAND + arguments::work_of_reading(given));
        if budget.is_spent() {
            return Err(Error::new("the script has used up its budget"));
        }
        let arguments = arguments::check(name, &known.signature, given)?;
        if self.refuses_out_of_range && self.warn_of_ranges(name, &known.signature, &arguments) {
            return Ok(Answer::default());
        }

        let shipyard = game.shipyard(world)?;
        let allowed = budget.work_left();
        shipyard.allow_work(allowed)?;
        let answer = known.command.run(world, arguments.as_slice().into(), waited);
        let left = shipyard.allow_work(u64::MAX)?.unwrap_or(allowed);
        budget.charge(allowed - left);
        answer
    }

    /// Warns of each number that a command must not be run with, and returns whether there was one.
    fn warn_of_ranges(&self, command: &str, signature: &Signature, arguments: &[Value]) -> bool {
        let mut is_refused = false;
        for (parameter, argument) in signature.parameters.iter().zip(arguments) {
            if let Err(refusal) = NumberRange::check(command, parameter, argument)
                && !NumberRange::is_needed_by(parameter)
            {
                let help = format!("{} The script goes on without this call.", refusal.help);
                self.warn(refusal.help(help));
                is_refused = true;
            }
        }
        is_refused
    }

    /// Tells of a problem at the line that is running.
    fn warn(&self, problem: Error) {
        self.problems.borrow_mut().push(self.explainer().locate(problem));
    }

    /// A thread that is spawned runs later in the same tick. An error ends its own thread, but
    /// going over the budget ends them all.
    fn run_threads(&self) {
        let mut index = 0;
        while index < self.thread_count() {
            let thread = self.threads.borrow()[index].clone();
            index += 1;
            if let Err(error) = thread.resume::<MultiValue>(()) {
                self.sandbox.budget.charge_for_error();
                self.problems.borrow_mut().push(self.explain(&error, Some(&thread)));
                if self.sandbox.budget.is_spent() || is_out_of_memory(&error) {
                    self.threads.borrow_mut().clear();
                }
            }
        }
        self.threads.borrow_mut().retain(Thread::is_resumable);
    }

    fn explain(&self, error: &mlua::Error, thread: Option<&Thread>) -> Error {
        self.explainer().explain(error, thread)
    }

    fn explainer(&self) -> Explainer<'_> {
        Explainer { sandbox: &self.sandbox, source: &self.source, commands: &self.commands }
    }
}

fn spawn_thread(lua: &Lua, threads: &Threads, body: Function) -> mlua::Result<()> {
    if threads.borrow().len() >= MOST_THREADS {
        return Err(mlua::Error::runtime(format!("a script may have {MOST_THREADS} threads at once")));
    }
    let thread = lua.create_thread(body)?;
    threads.borrow_mut().push(thread);
    Ok(())
}

/// What `bridge.call` returns: true, whether to wait, and a value; or false and an error.
fn reply_to_prelude(lua: &Lua, record_marker: &Table, answer: Result<Answer>) -> mlua::Result<(bool, Luau, Luau)> {
    match answer {
        Ok(answer) => Ok((true, Luau::Boolean(answer.waiting), arguments::to_luau(lua, record_marker, &answer.value)?)),
        Err(error) => Ok((false, Luau::String(lua.create_string(as_luau_error(&error))?), Luau::Nil)),
    }
}

struct KnownCommand {
    command: CommandRef,
    signature: Signature,
}

/// The commands that a script has called, as of one revision of the registry.
#[derive(Default)]
struct CommandCache {
    revision: u32,
    known: HashMap<Name, KnownCommand>,
}

impl CommandCache {
    fn get(&mut self, view: &View, commands: &Lookup<CommandRef>, name: &str) -> Result<&KnownCommand> {
        if self.revision != view.revision() {
            self.revision = view.revision();
            self.known.clear();
        }
        match self.known.entry(Name::new(name)) {
            Entry::Occupied(entry) => Ok(entry.into_mut()),
            Entry::Vacant(entry) => {
                let Some(command) = commands.get(view, *entry.key()) else {
                    return Err(Error::new(format_args!("the plugin behind {name} is switched off")));
                };
                Ok(entry.insert(KnownCommand { command, signature: command.signature()? }))
            }
        }
    }
}
