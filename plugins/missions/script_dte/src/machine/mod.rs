//! Runs a mission's script: its threads, its clock and its timers. It knows nothing of the world but an [`Environment`].

mod interpreter;
mod state;
#[cfg(test)]
mod tests;
mod thread;
mod triggers;

use crate::{
    commands::Command,
    file::Dte,
    instruction,
    reference::{Member, Reference, Target},
};
use sortie_sdk::prelude::*;
use std::rc::Rc;
use thread::{Slot, Thread};
use triggers::Triggers;
pub use triggers::{TriggerEvent, condition};

/// How many threads can run. The original's pool has one more, which never does.
const THREADS: usize = 31;
const TIMERS: usize = 16;
const VARIABLES: usize = 256;
/// The script is stopped if it takes more steps than this in one tick. An instruction is one step.
const STEPS_A_TICK: usize = 1_000_000;
const STEPS_A_COMMAND: usize = 100;
/// The story's flags that a new campaign starts at 1, as numbers of variables.
const SET_AT_FIRST: [usize; 19] = [5, 6, 7, 8, 13, 16, 17, 18, 19, 20, 21, 22, 23, 29, 30, 31, 32, 35, 36];
/// The variable that holds the number of players.
const PLAYER_COUNT: usize = 15;

// What commands give.
const NEUTRAL_RESULT: u32 = 1;
const SUSPENDED: u32 = 0;
const YES: u32 = 1;
const NO: u32 = 2;
const NEVER_JUMPED: u32 = 0xFFFF;

/// One call of a command.
pub struct Call<'a> {
    pub command: Command,
    /// As many as the command takes.
    pub arguments: &'a [Slot],
    /// For how many ticks it has been waiting.
    pub waited: u32,
}

impl Call<'_> {
    pub fn number(&self, index: usize) -> u32 {
        self.arguments[index].value
    }

    pub fn is_on(&self, index: usize) -> bool {
        self.number(index) != 0
    }

    pub fn reference(&self, index: usize) -> Option<Reference> {
        Reference::from_value(self.number(index))
    }

    /// What an argument names, with its component. A command may have no such argument.
    pub fn member(&self, index: usize) -> Option<Member> {
        let slot = self.arguments.get(index)?;
        Some(Member { reference: Reference::from_value(slot.value)?, component: slot.component })
    }
}

/// Whether a command is over.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Done,
    /// It is over, and its thread goes on on the next tick.
    Yielded,
    /// It is to be run again on the next tick.
    Waiting,
}

/// The world, as a script sees it.
pub trait Environment {
    /// Runs a command, and adds to `steps` for the ships that it reaches.
    fn run(&mut self, call: &Call, steps: &mut usize) -> Result<Status>;
    /// A random number below 32,768.
    fn draw_random(&mut self) -> u32;
    /// The hundredths of its armour that a ship or component has lost.
    fn damage(&self, target: Target) -> u32;
    fn warn(&mut self, problem: Error);
    /// What a campaign has carried in for one of the numbered variables.
    fn carried_variable(&self, _number: usize) -> Option<u32> {
        None
    }
}

/// A thread that a command is holding.
pub struct Wait {
    pub command: Command,
    /// Where the command is in the file.
    pub at: usize,
    /// Its first argument, if it has one.
    pub argument: Option<u32>,
    /// For how long it has held the thread.
    pub ticks: u32,
}

/// What a thread does after an instruction.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Continue,
    /// It stops for now, and later goes on with the next instruction.
    Suspend,
    /// It stops for now, and later runs the same instruction again.
    Retry,
    End,
}

/// Starts a part every so many seconds.
struct Timer {
    id: u16,
    part: usize,
    period: u16,
    due_in: u16,
    /// How many more times it fires. Zero is no limit.
    firings: u16,
}

pub struct Machine {
    dte: Rc<Dte>,
    /// How many players there are. Theirs are the file's first ships.
    players: usize,
    /// The numbered variables that the script shares with the game.
    pub variables: [u32; VARIABLES],
    globals: Vec<u32>,
    /// Seconds since the start.
    clock: u32,
    /// The clock when a player last asked to jump.
    jumped_at: Option<u32>,
    threads: [Option<Thread>; THREADS],
    /// A thread is taken out of its place while it runs. These keep the places for those that are running now.
    is_running: [bool; THREADS],
    timers: Vec<Timer>,
    triggers: Triggers,
    steps_this_tick: usize,
    steps_before: u64,
    /// It has gone over its budget.
    is_stopped: bool,
}

impl Machine {
    /// Runs the start part, and then arms the triggers.
    pub fn start(dte: &Rc<Dte>, players: usize, environment: &mut dyn Environment) -> Self {
        let mut variables = [0; VARIABLES];
        for number in SET_AT_FIRST {
            variables[number] = 1;
        }
        for (number, variable) in variables.iter_mut().enumerate() {
            *variable = environment.carried_variable(number).unwrap_or(*variable);
        }
        variables[PLAYER_COUNT] = players as u32;
        let mut machine = Self {
            dte: dte.clone(),
            players,
            variables,
            globals: dte.globals.iter().map(|global| global.value).collect(),
            clock: 0,
            jumped_at: None,
            threads: Default::default(),
            is_running: [false; THREADS],
            timers: Vec::new(),
            triggers: Triggers::new(dte),
            steps_this_tick: 0,
            steps_before: 0,
            is_stopped: false,
        };
        for part in dte.parts.iter().filter(|part| part.is_start) {
            if let Some(place) = machine.spawn(part.block, Thread::default(), environment) {
                machine.resume(place, environment);
            }
        }
        machine.triggers.arm_all();
        machine
    }

    /// Notes that a player has asked to jump.
    pub fn note_jump(&mut self) {
        self.jumped_at = Some(self.clock);
    }

    /// Lets a ship's loss be raised again.
    pub fn forget_loss(&mut self, ship: usize) {
        self.triggers.lost.remove(&Target::whole(ship));
    }

    pub fn is_lost(&self, ship: usize) -> bool {
        self.triggers.lost.contains(&Target::whole(ship))
    }

    /// Each thread that is in the middle of a command that waits.
    pub fn waits(&self) -> Vec<Wait> {
        let file = self.dte.bytes();
        let mut waits = Vec::new();
        for thread in self.threads.iter().flatten().filter(|thread| thread.waited > 0) {
            let at = thread.code.start;
            if let Ok(command) = Command::numbered(file.u8(at + 1), &file, at) {
                let first_argument = thread.stack.iter().nth_back(command.arguments().wrapping_sub(1));
                waits.push(Wait { command, at, argument: first_argument.map(|slot| slot.value), ticks: thread.waited });
            }
        }
        waits
    }

    /// Charges some work to this tick. False once the script is stopped.
    pub fn spend(&mut self, steps: usize, environment: &mut dyn Environment) -> bool {
        self.steps_this_tick += steps;
        if self.steps_this_tick > STEPS_A_TICK && !self.is_stopped {
            self.is_stopped = true;
            let name = &self.dte.name;
            let cause = format!(
                "the script of {name} is stopped, as it went over its budget of {STEPS_A_TICK} steps in one tick"
            );
            environment.warn(Error::new(cause).help("the mission is damaged, or never waits."));
        }
        !self.is_stopped
    }

    /// One tick: the events since the last, each thread, and at the end of a second the timers.
    pub fn advance(&mut self, events: &[TriggerEvent], is_new_second: bool, environment: &mut dyn Environment) {
        self.steps_before += self.steps_this_tick as u64;
        self.steps_this_tick = 0;
        if is_new_second {
            self.clock += 1;
        }
        for event in events {
            self.raise(event, environment);
        }
        // One that is started in a later place runs too, for as long as the count lasts.
        let mut left = self.threads.iter().flatten().count();
        for place in 0..THREADS {
            if self.threads[place].is_some() && left > 0 {
                left -= 1;
                self.resume(place, environment);
            }
        }
        if is_new_second {
            self.run_timers(environment);
        }
    }

    fn run_timers(&mut self, environment: &mut dyn Environment) {
        for mut timer in std::mem::take(&mut self.timers) {
            timer.due_in = timer.due_in.saturating_sub(1);
            if timer.due_in == 0 {
                let block = self.dte.parts.get(timer.part).and_then(|part| part.block);
                self.spawn(block, Thread::default(), environment);
                if timer.firings == 1 {
                    continue;
                }
                timer.firings = timer.firings.saturating_sub(1);
                timer.due_in = timer.period;
            }
            self.timers.push(timer);
        }
    }

    /// Puts a thread at the start of a block, in the first free place, and returns that place. It does not run yet.
    fn spawn(&mut self, block: Option<usize>, thread: Thread, environment: &mut dyn Environment) -> Option<usize> {
        let place = (0..THREADS).find(|&place| self.threads[place].is_none() && !self.is_running[place])?;
        match instruction::block(&self.dte.bytes(), block?) {
            Ok(code) => {
                self.threads[place] = Some(Thread { code, ..thread });
                Some(place)
            }
            Err(problem) => {
                environment.warn(problem);
                None
            }
        }
    }

    /// Runs a thread until it waits or ends. A fault ends that thread alone.
    fn resume(&mut self, place: usize, environment: &mut dyn Environment) {
        let is_awake = |thread: &mut Thread| !thread.is_held && thread.wakes_at <= self.clock;
        let Some(mut thread) = self.threads[place].take_if(is_awake) else { return };
        self.is_running[place] = true;
        while self.spend(1, environment) {
            match self.step(&mut thread, environment) {
                Ok(Flow::Continue) => continue,
                Ok(Flow::Suspend | Flow::Retry) => self.threads[place] = Some(thread),
                Ok(Flow::End) => {}
                Err(problem) => environment.warn(problem.help("that thread of the script ends, and the rest go on.")),
            }
            break;
        }
        self.is_running[place] = false;
    }

    /// Whether a value refers to a player's ship.
    fn is_player(&self, value: u32) -> bool {
        matches!(Reference::from_value(value), Some(Reference::Ship(ship)) if ship < self.players)
    }

    /// Runs a command that concerns the script itself, and passes any other to the environment.
    fn dispatch(&mut self, thread: &mut Thread, call: &Call, environment: &mut dyn Environment) -> Result<Flow> {
        self.steps_this_tick += STEPS_A_COMMAND;
        thread.result = NEUTRAL_RESULT;
        match call.command {
            Command::CreateTimer => self.create_timer(call),
            Command::DestroyTimer => self.timers.retain(|timer| timer.id != call.number(0) as u16),
            Command::Wait => {
                thread.result = SUSPENDED;
                // It sleeps until the clock has passed its time. The original takes a time of 0 for none.
                let time = self.clock.saturating_add(call.number(0));
                thread.wakes_at = if time == 0 { 0 } else { time.saturating_add(1) };
                return Ok(Flow::Suspend);
            }
            Command::InterruptTriggerCode => {
                thread.result = SUSPENDED;
                thread.is_held = true;
                return Ok(Flow::Suspend);
            }
            Command::KillAllScriptExecutionExecptMe => self.threads = Default::default(),
            Command::SetTriggerState => self.triggers.set_armed(&self.dte, call, None),
            Command::SetAnyTriggerState => self.triggers.set_armed(&self.dte, call, Some(call.number(3) as usize)),
            Command::WhenPlayerLastJumped => {
                thread.result = match self.jumped_at {
                    Some(then) => (self.clock - then).max(1),
                    None => NEVER_JUMPED,
                };
            }
            // In the original each machine answers for its own player. Here all must give the same answer.
            Command::IsShipThisPlayer => thread.result = if self.is_player(call.number(0)) { YES } else { NO },
            _ => match environment.run(call, &mut self.steps_this_tick)? {
                Status::Done => {}
                Status::Yielded => return Ok(Flow::Suspend),
                Status::Waiting => return Ok(Flow::Retry),
            },
        }
        Ok(Flow::Continue)
    }

    /// It takes the place of any timer with the same id.
    fn create_timer(&mut self, call: &Call) {
        let id = call.number(0) as u16;
        let period = call.number(2) as u16;
        self.timers.retain(|timer| timer.id != id);
        if self.timers.len() < TIMERS {
            let part = call.number(1) as usize;
            self.timers.push(Timer { id, part, period, due_in: period, firings: call.number(3) as u16 });
        }
    }
}
