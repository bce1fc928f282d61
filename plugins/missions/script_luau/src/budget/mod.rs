//! What a script may do in one tick. It is counted, and not timed, so it runs out at the same place on every machine.
//!
//! There are two counts. A *step* is a call, a turn of a loop, or some memory taken. *Work* goes by size: each
//! instruction, call of Luau's library and command is priced by the bytes, items or ships that it reaches. A unit of
//! work is about a nanosecond. A change to any price can stop a script at another place, so it needs a setting.

mod hooks;
mod instructions;
mod library;
mod machine;
mod patterns;
mod powers;
mod prices;

pub use hooks::{enforce, real_metatable};
pub use library::charge_for_library;
pub use machine::room_of;

use mlua::{Lua, WeakLua};
use std::cell::Cell;

/// The most steps that a script may take in one tick.
pub const STEPS_A_TICK: u64 = 2_000_000;
/// The most work that it may do in one tick.
pub const WORK_A_TICK: u64 = 500_000_000;
/// Taking this much memory counts as a step.
const BYTES_A_STEP: usize = 64;

/// The work of raising and catching an error.
const WORK_AN_ERROR: u64 = 5000;
/// The work of each of the system's own calls that an error unwinds.
const WORK_A_CALL_UNWOUND: u64 = 2500;
/// Luau lets so many of those nest.
const MOST_CALLS_UNWOUND: u64 = 200;

/// What a script has spent on this tick.
pub struct Budget {
    lua: WeakLua,
    counts_work: bool,
    steps: Cell<u64>,
    work: Cell<u64>,
    /// The bytes in use at the last step.
    memory: Cell<usize>,
    /// The count of steps when an error was last caught.
    steps_at_last_error: Cell<u64>,
    /// The deepest that Luau's own calls have nested since then.
    deepest: Cell<u64>,
    /// What each step costs in work while a pattern is being matched.
    match_price: Cell<u64>,
    /// What it costs if the table that is being written to takes more memory, as Luau then goes through all of it.
    rehash_price: Cell<u64>,
    /// It lives here because only the budget can be reached from the hook that sees each instruction.
    powers: powers::Powers,
}

impl Budget {
    pub fn new(lua: &Lua, counts_work: bool) -> Self {
        Self {
            lua: lua.weak(),
            counts_work,
            steps: Cell::new(0),
            work: Cell::new(0),
            memory: Cell::new(0),
            steps_at_last_error: Cell::new(0),
            deepest: Cell::new(0),
            match_price: Cell::new(0),
            rehash_price: Cell::new(0),
            powers: powers::Powers::default(),
        }
    }

    /// Says whether `^` gives the same bits on every system. It can only do so while work is counted.
    pub fn set_portable_powers(&self, on: bool) {
        self.powers.is_on.set(on);
    }

    pub fn renew(&self, memory: usize) {
        self.steps.set(0);
        self.work.set(0);
        self.memory.set(memory);
        self.steps_at_last_error.set(0);
        self.deepest.set(0);
        self.match_price.set(0);
        self.rehash_price.set(0);
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.steps.get() > STEPS_A_TICK
    }

    /// It stays spent, so a script that catches the error meets it again at its next step.
    pub fn is_spent(&self) -> bool {
        self.is_out_of_steps() || self.work_left() == 0
    }

    pub fn work_left(&self) -> u64 {
        if self.counts_work { WORK_A_TICK.saturating_sub(self.work.get()) } else { u64::MAX }
    }

    pub fn charge(&self, work: u64) {
        self.work.set(self.work.get().saturating_add(work));
    }

    fn take_step(&self) {
        let memory = self.lua.try_upgrade().map_or(0, |lua| lua.used_memory());
        let grown = memory.saturating_sub(self.memory.replace(memory));
        self.steps.set(self.steps.get() + 1 + (grown / BYTES_A_STEP) as u64);
        self.charge(self.match_price.get());
    }

    /// The matcher of patterns nests without Luau counting it, but takes a step each time.
    pub fn charge_for_error(&self) {
        let steps = self.steps.get();
        let calls = steps.saturating_sub(self.steps_at_last_error.replace(steps)).max(self.deepest.take());
        self.charge(WORK_AN_ERROR + WORK_A_CALL_UNWOUND * calls.min(MOST_CALLS_UNWOUND));
    }
}
