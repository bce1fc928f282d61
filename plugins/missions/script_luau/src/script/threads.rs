//! A script's threads, and the calls that the game makes into it.

use super::Script;
use crate::explain::is_out_of_memory;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, MultiValue, Thread};
use sortie_sdk::prelude::*;
use std::{collections::BTreeSet, mem};

const MOST_THREADS: usize = 10_000;
/// The work of calling into the script.
const WORK_A_CALL: u64 = 1000;

/// A thread, with what the game knows of it.
pub struct Strand {
    pub thread: Thread,
    /// The ship that it ends with, or none.
    pub owner: Object,
    /// What its function is to be given, until it has begun.
    arguments: MultiValue,
    /// It is not run before this tick.
    pub wakes_on: u32,
}

impl Script {
    pub fn thread_count(&self) -> usize {
        self.threads.borrow().len()
    }

    /// Adds a thread that runs after all the others, and ends with the same ship as the running one.
    pub fn spawn(&self, body: Function, arguments: impl IntoLuaMulti) -> mlua::Result<()> {
        let lua = &self.sandbox.lua;
        self.add_thread(lua.create_thread(body)?, arguments.into_lua_multi(lua)?, 0)
    }

    /// Adds a thread that is given a ship's name, and ends with that ship.
    pub fn spawn_for(&self, view: &View, ship: Object, body: &Function) -> Result {
        if self.is_stopped.get() {
            return Ok(());
        }
        let spawn = || self.spawn(body.clone(), view.name_of(ship));
        self.as_owner(ship, spawn).map_err(|error| self.explain(&error, None))
    }

    fn add_thread(&self, thread: Thread, arguments: MultiValue, wakes_on: u32) -> mlua::Result<()> {
        if self.thread_count() >= MOST_THREADS {
            return Err(mlua::Error::runtime(format!("a script may have {MOST_THREADS} threads at once")));
        }
        self.threads.borrow_mut().push(Strand { thread, owner: self.owner.get(), arguments, wakes_on });
        Ok(())
    }

    /// Has each thread and handler that `work` makes end with a ship.
    pub fn as_owner<T>(&self, ship: Object, work: impl FnOnce() -> T) -> T {
        let outer = self.owner.replace(ship);
        let result = work();
        self.owner.set(outer);
        result
    }

    /// Calls a function that must not wait, inside [`enter`](Self::enter). It gives none if that fails.
    pub fn call<T: FromLuaMulti>(&self, function: &Function, arguments: impl IntoLuaMulti) -> Option<T> {
        let thread = self.thread_for_call(function)?;
        let results = self.resume(&thread, arguments)?;
        if thread.is_resumable() {
            self.commands.take_sleep();
            let refusal =
                mlua::Error::runtime("this function must not wait\nhelp: wait in a thread, which spawn starts.");
            self.end_with_error(&refusal, Some(&thread));
            return None;
        }
        T::from_lua_multi(results, &self.sandbox.lua)
            .inspect_err(|error| self.end_with_error(error, Some(&thread)))
            .ok()
    }

    /// Adds a thread for a function, inside [`enter`](Self::enter), and runs it now until it waits or ends.
    pub fn start(&self, function: &Function, arguments: impl IntoLuaMulti) {
        if let Some(thread) = self.thread_for_call(function)
            && self.resume(&thread, arguments).is_some()
            && thread.is_resumable()
            && let Err(error) = self.add_thread(thread.clone(), MultiValue::new(), self.next_turn())
        {
            self.end_with_error(&error, Some(&thread));
        }
    }

    fn thread_for_call(&self, function: &Function) -> Option<Thread> {
        if self.is_stopped.get() {
            return None;
        }
        self.sandbox.budget.charge(WORK_A_CALL);
        self.sandbox.lua.create_thread(function.clone()).inspect_err(|error| self.end_with_error(error, None)).ok()
    }

    /// Runs a thread until it waits or ends, and gives what it yielded or returned.
    fn resume(&self, thread: &Thread, arguments: impl IntoLuaMulti) -> Option<MultiValue> {
        let run = || {
            // Thousands of ships may each leave a little garbage on one tick.
            if self.owner.get() != Object::NONE {
                self.sandbox.collect_if_short()?;
            }
            thread.resume(arguments)
        };
        run().inspect_err(|error| self.end_with_error(error, Some(thread))).ok()
    }

    /// An error ends its own thread, but going over the budget ends them all.
    pub(super) fn end_with_error(&self, error: &mlua::Error, thread: Option<&Thread>) {
        self.sandbox.budget.charge_for_error();
        self.fail(self.explain(error, thread));
        if self.sandbox.budget.is_spent() || is_out_of_memory(error) {
            self.stop();
        }
    }

    /// Runs each thread whose turn has come. One that is spawned meanwhile runs after the rest.
    pub(super) fn run_threads(&self, tick: u32) {
        for index in 0.. {
            let mut threads = self.threads.borrow_mut();
            let Some(strand) = threads.get_mut(index) else { break };
            if strand.wakes_on > tick || !strand.thread.is_resumable() {
                continue;
            }
            let thread = strand.thread.clone();
            let owner = strand.owner;
            let arguments = mem::take(&mut strand.arguments);
            drop(threads);
            self.as_owner(owner, || self.resume(&thread, arguments));
            if let Some(strand) = self.threads.borrow_mut().get_mut(index) {
                strand.wakes_on = self.next_turn();
            }
        }
        self.threads.borrow_mut().retain(|strand| strand.wakes_on > tick + 1 || strand.thread.is_resumable());
    }

    /// The tick on which the thread that has just yielded is to go on.
    fn next_turn(&self) -> u32 {
        self.renewed_on.get().unwrap_or_default().saturating_add(self.commands.take_sleep().max(1))
    }

    /// Each ship that has a thread or a handler, and has been destroyed or has left.
    pub(super) fn owners_gone(&self, view: &View) -> BTreeSet<Object> {
        let threads = self.threads.borrow();
        let handlers = self.handlers.borrow();
        let owners = threads.iter().map(|strand| strand.owner).chain(handlers.owners());
        owners.filter(|&owner| owner != Object::NONE && !self.game.is_intact(view, owner)).collect()
    }

    pub(super) fn end_threads_of(&self, owners: &BTreeSet<Object>) {
        if !owners.is_empty() {
            self.threads.borrow_mut().retain(|strand| !owners.contains(&strand.owner));
        }
    }
}
