//! One script's threads: running each on each tick, and saying where one went wrong.

use crate::{
    arguments,
    loops::put_in_order,
    sandbox::{MOST_MEMORY, STEPS_A_TICK, Sandbox},
};
use mlua::{Lua, MultiValue, Thread, Value as Luau, Variadic};
use sortie_sdk::{
    abi::{data::Span, game::command::Signature, host::files::Source},
    command::{Answer, CommandRef},
    prelude::*,
    words,
};
use std::{
    cell::RefCell,
    collections::{HashMap, hash_map::Entry},
    rc::Rc,
};

/// What Luau calls the script in its messages. The player is shown the real file.
const CHUNK: &str = "script";
const MOST_THREADS: usize = 10_000;
/// Joins a command's error to its help, as Luau's errors are one string.
const HELP: &str = "\nhelp: ";

type Known = HashMap<Name, (CommandRef, Signature)>;

pub struct Script {
    sandbox: Sandbox,
    source: Source,
    commands: Vec<&'static str>,
    /// In the order in which they began.
    threads: Rc<RefCell<Vec<Thread>>>,
    commands_run: u64,
    /// The commands that it has called, as of one revision of the registry.
    known: RefCell<(u32, Known)>,
}

impl Script {
    pub fn compile(source: Source, commands: Vec<&'static str>) -> Result<Self> {
        let threads = Rc::<RefCell<Vec<Thread>>>::default();
        let list = Rc::downgrade(&threads);
        let spawn = move |lua: &Lua, body| {
            let list = list.upgrade().filter(|list| list.borrow().len() < MOST_THREADS);
            let list =
                list.ok_or_else(|| mlua::Error::runtime(format!("a script may have {MOST_THREADS} threads at once")))?;
            lua.create_thread(body).map(|thread| list.borrow_mut().push(thread))
        };
        let script = Self {
            sandbox: Sandbox::new(&commands, spawn).map_err(Error::new)?,
            source,
            commands,
            threads,
            commands_run: 0,
            known: RefCell::default(),
        };
        let lua = &script.sandbox.lua;
        let load = |text: &str| {
            lua.load(text).set_name(format!("={CHUNK}")).set_mode(mlua::chunk::ChunkMode::Text).into_function()
        };
        // A mistake is found in the text as it was written, so that Luau's message fits it.
        let body = load(&script.source.text).and_then(|_| load(&put_in_order(&script.source.text)));
        let main = body.and_then(|body| lua.create_thread(body)).map_err(|error| script.explain(&error, None))?;
        script.threads.borrow_mut().push(main);
        Ok(script)
    }

    /// Numbers that stand for how far it has got, for the state hash.
    pub fn progress(&self) -> [u64; 2] {
        [self.commands_run, self.threads.borrow().len() as u64]
    }

    /// Runs each thread until it waits or ends, and returns what went wrong.
    pub fn advance(&mut self, world: &mut World, commands: &Lookup<CommandRef>) -> Vec<Error> {
        if self.threads.borrow().is_empty() {
            return Vec::new();
        }
        let (world, mut commands_run) = (RefCell::new(world), 0);
        let Sandbox { lua, bridge, .. } = &self.sandbox;
        let problems = lua.scope(|scope| {
            self.sandbox.begin_tick()?;
            let call = |lua: &Lua, (name, waited, given): (mlua::LuaString, u32, Variadic<Luau>)| {
                commands_run += 1;
                match self.run_command(&mut world.borrow_mut(), commands, &name.to_str()?, waited, &given) {
                    Ok(answer) => Ok((true, Luau::Boolean(answer.waiting), arguments::to_luau(lua, &answer.value)?)),
                    Err(error) => {
                        Ok((false, Luau::String(lua.create_string(format!("{error}{HELP}{}", error.help))?), Luau::Nil))
                    }
                }
            };
            bridge.set("call", scope.create_function_mut(call)?)?;
            bridge.set("draw", scope.create_function(|_, ()| Ok(world.borrow_mut().draw()))?)?;
            Ok(self.run_threads())
        });
        self.commands_run += commands_run;
        problems.unwrap_or_else(|error| {
            self.threads.borrow_mut().clear();
            vec![self.explain(&error, None)]
        })
    }

    fn run_command(
        &self,
        world: &mut World,
        commands: &Lookup<CommandRef>,
        name: &str,
        waited: u32,
        given: &[Luau],
    ) -> Result<Answer> {
        let (revision, known) = &mut *self.known.borrow_mut();
        if std::mem::replace(revision, world.revision()) != world.revision() {
            known.clear();
        }
        let (command, signature) = match known.entry(Name::new(name)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let missing = || Error::new(format_args!("the plugin behind {name} is switched off"));
                let command = commands.get(world, *entry.key()).ok_or_else(missing)?;
                entry.insert((command, command.signature()?))
            }
        };
        command.run(world, arguments::check(name, signature, given)?.as_slice().into(), waited)
    }

    /// A thread that is spawned runs later in the same tick. An error ends its own thread, but
    /// running out of steps or memory ends them all.
    fn run_threads(&self) -> Vec<Error> {
        let mut problems = Vec::new();
        for thread in (0..).map_while(|index| self.threads.borrow().get(index).cloned()) {
            let Err(error) = thread.resume::<MultiValue>(()) else { continue };
            problems.push(self.explain(&error, Some(&thread)));
            if self.sandbox.budget.is_spent() || is_out_of_memory(&error) {
                self.threads.borrow_mut().clear();
            }
        }
        self.threads.borrow_mut().retain(Thread::is_resumable);
        problems
    }

    /// The line of the script that a stopped thread had reached.
    fn line_of(&self, thread: &Thread) -> Option<usize> {
        let frames = (0..).map_while(|level| self.sandbox.frame_info.call::<(String, i64)>((thread, level, "sl")).ok());
        frames.take(100).find(|(chunk, _)| chunk == CHUNK).map(|(_, line)| line as usize)
    }

    fn explain(&self, error: &mlua::Error, thread: Option<&Thread>) -> Error {
        // Finding the line takes a little memory, which may be just what ran out.
        let _ = self.sandbox.lua.set_memory_limit(0);
        let text = root_message(error);
        let text = text.split("\nstack traceback").next().unwrap_or_default();
        let prefix = text.split_once(": ").and_then(|(place, rest)| Some((place.split_once(':')?, rest)));
        let (named_line, text) = match prefix.filter(|((chunk, _), _)| [CHUNK, "prelude"].contains(chunk)) {
            Some(((chunk, line), rest)) => (line.parse().ok().filter(|_| chunk == CHUNK), rest),
            None => (None, text),
        };
        let (span, line) = self.line(named_line.or_else(|| self.line_of(thread?)).unwrap_or(1));
        let _ = self.sandbox.lua.set_memory_limit(MOST_MEMORY);

        let (cause, help) = text.split_once(HELP).unwrap_or((text, ""));
        let cause: String = cause.chars().take(500).collect();
        let problem = if self.sandbox.budget.is_spent() {
            let cause =
                format!("the script is stopped, as it went over its budget of {STEPS_A_TICK} steps in one tick");
            Error::new(cause).help("put a wait in each loop that goes on, and keep less in memory.")
        } else if is_out_of_memory(error) {
            Error::new(format_args!(
                "the script is stopped, as it went over its budget of {} MB of memory",
                MOST_MEMORY >> 20
            ))
            .help("keep less.")
        } else if thread.is_none() {
            Error::new(format_args!("this is not valid Luau: {cause}"))
                .help("mend the script, and run the mission again.")
        } else {
            Error::new(format_args!("the script stops here: {cause}"))
                .help(self.misspelt_command(line).filter(|_| cause.contains("call a nil")).unwrap_or(help.into()))
        };
        problem.at(span)
    }

    /// A line by its number, without the space round it.
    fn line(&self, number: usize) -> (Span, &str) {
        let text = self.source.text.as_str();
        let line = text.lines().take(number).last().unwrap_or(text).trim();
        let start = (line.as_ptr().addr() - text.as_ptr().addr()) as u32;
        (Span { source: self.source.id, start, end: start + line.len() as u32 }, line)
    }

    fn misspelt_command(&self, line: &str) -> Option<String> {
        let called = line
            .split('(')
            .filter_map(|before| before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next());
        let mut unknown = called.filter(|word| word.len() > 2 && !self.commands.contains(word));
        unknown
            .find_map(|word| words::nearest(word, self.commands.iter().copied()))
            .map(|near| format!("did you mean {near}?"))
    }
}

fn root_message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_message(cause),
        mlua::Error::RuntimeError(message) if message.starts_with("table: 0x") => "it threw a table".into(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    }
}

fn is_out_of_memory(error: &mlua::Error) -> bool {
    matches!(error, mlua::Error::MemoryError(_)) || root_message(error).contains("not enough memory")
}
