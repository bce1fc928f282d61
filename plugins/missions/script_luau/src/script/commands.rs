//! Runs the commands that a script calls, and charges it for them.

use super::{Access, Script, Setup};
use crate::{arguments, explain::as_luau_error, values};
use mlua::Value as Luau;
use sortie_sdk::{
    abi::game::command::Signature,
    command::{Answer, CommandRef, NumberRange, scope_of},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

/// The work of calling a command, beyond what it charges for itself.
const WORK_A_COMMAND: u64 = 1000;
/// The work of a command's error, which may have looked through a folder for the name that was meant.
const WORK_A_FAILURE: u64 = 500_000;

/// The command that holds a thread for a number of ticks.
const WAIT: &str = "wait";

struct KnownCommand {
    command: CommandRef,
    signature: Signature,
}

pub struct Commands {
    /// The name of each that the script can call.
    pub names: Vec<&'static str>,
    lookup: Lookup<CommandRef>,
    /// Those that it has called, as of one revision of the registry.
    known: RefCell<HashMap<Name, Rc<KnownCommand>>>,
    revision: Cell<u32>,
    /// A command that waits counts once on each tick.
    run_count: Cell<u64>,
    refuses_out_of_range: bool,
    threads_sleep: bool,
    /// For how many ticks the thread that is yielding need not be run.
    sleep: Cell<u32>,
}

impl Commands {
    pub fn new(setup: &Setup) -> Self {
        Self {
            names: setup.commands.clone(),
            lookup: setup.host.lookup(),
            known: RefCell::default(),
            revision: Cell::new(0),
            run_count: Cell::new(0),
            refuses_out_of_range: setup.settings.refuses_out_of_range,
            threads_sleep: setup.settings.threads_sleep,
            sleep: Cell::new(0),
        }
    }

    pub fn take_sleep(&self) -> u32 {
        self.sleep.take()
    }

    fn get(&self, view: &View, name: &str) -> Result<Rc<KnownCommand>> {
        let mut known = self.known.borrow_mut();
        if self.revision.replace(view.revision()) != view.revision() {
            known.clear();
        }
        let key = Name::new(name);
        if let Some(command) = known.get(&key) {
            return Ok(command.clone());
        }
        let Some(command) = self.lookup.get(view, key) else {
            return Err(Error::new(format_args!("the plugin behind {name} is switched off")));
        };
        let command = Rc::new(KnownCommand { command, signature: command.signature()? });
        known.insert(key, command.clone());
        Ok(command)
    }
}

impl Script {
    pub fn commands_run(&self) -> u64 {
        self.commands.run_count.get()
    }

    /// What `bridge.call` returns: true, whether to wait, and a value; or false and an error.
    pub(super) fn answer_prelude(
        &self,
        access: &mut Access,
        name: &str,
        waited: u32,
        given: &[Luau],
    ) -> mlua::Result<(bool, Luau, Luau)> {
        self.commands.run_count.update(|count| count + 1);
        // A thread in `wait` is left alone until its time is up, so it is only asked about once.
        let is_sleep = self.commands.threads_sleep && name == WAIT;
        if is_sleep && waited > 0 {
            return Ok((true, Luau::Boolean(false), Luau::Nil));
        }
        match self.run_command(access, name, waited, given) {
            Ok(mut answer) => {
                if is_sleep && answer.waiting {
                    self.commands
                        .sleep
                        .set(given.first().and_then(values::as_number).unwrap_or_default().ceil() as u32);
                }
                values::name_objects(access.view(), &mut answer.value);
                Ok((true, Luau::Boolean(answer.waiting), self.to_luau(&answer.value)?))
            }
            Err(error) => {
                self.sandbox.budget.charge(WORK_A_FAILURE);
                Ok((false, Luau::String(self.sandbox.lua.create_string(as_luau_error(&error))?), Luau::Nil))
            }
        }
    }

    fn run_command(&self, access: &mut Access, name: &str, waited: u32, given: &[Luau]) -> Result<Answer> {
        let known = self.commands.get(access.view(), name)?;
        let budget = &self.sandbox.budget;
        budget.charge(WORK_A_COMMAND + arguments::work_of_reading(given));
        if budget.is_spent() {
            return Err(Error::new("the script has used up its budget"));
        }
        let arguments = arguments::check(name, &known.signature, given)?;
        self.review_tables(&known.signature, &arguments)?;
        if self.commands.refuses_out_of_range && self.warn_of_ranges(name, &known.signature, &arguments) {
            return Ok(Answer::default());
        }

        let shipyard = self.game.shipyard(access.view())?;
        let allowed = budget.work_left();
        // Another script's command may be running, and may have led here.
        let outer = shipyard.allow_work(allowed)?.unwrap_or(u64::MAX);
        let arguments = arguments.as_slice().into();
        let answer = match access {
            Access::Change(world) => known.command.run(world, arguments, waited),
            Access::Read(view) => known.command.read(view, arguments).and_then(|value| match value.into_option() {
                Some(value) => Ok(Answer { value, waiting: false }),
                None => Err(Error::new(format_args!("{name} may change the game, so it cannot be called from here"))),
            }),
        };
        let left = shipyard.allow_work(outer)?.unwrap_or(allowed);
        budget.charge(allowed - left);
        answer
    }

    /// Charges for all that the arguments' tables hold, and warns of each key that no plugin reads.
    fn review_tables(&self, signature: &Signature, arguments: &[Value]) -> Result {
        for (parameter, argument) in signature.parameters.iter().zip(arguments) {
            if arguments::is_loose(parameter.sort) {
                self.sandbox.budget.charge(values::work_of(argument));
            }
            if let Some(scope) = scope_of(parameter) {
                for unknown in self.files.unknown_keys(&Node::from_value("", argument), scope.into())? {
                    self.warn(unknown);
                }
            }
        }
        Ok(())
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
}
