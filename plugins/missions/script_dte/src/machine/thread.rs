//! One thread of a script: its stack, and where it has got to.

use crate::{file::EVENT_VALUES, instruction::Storage, reference::NULL};
use std::ops::Range;

/// How many slots a thread's stack has.
const STACK_SLOTS: usize = 32;
/// How many of them a call takes up in the original.
const SLOTS_A_CALL: usize = 4;

/// A result whose error says what a script did wrong. Whoever gets it adds the file and the offset.
pub type Fallible<T = ()> = Result<T, &'static str>;

/// A value on a stack.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub value: u32,
    /// For a reference to a ship, which of its components is meant.
    pub component: Option<u8>,
}

/// A part that has been called.
pub struct Frame {
    /// Where its arguments are on the stack.
    pub arguments: Range<usize>,
    /// What is left of its caller's block.
    pub return_to: Range<usize>,
}

#[derive(Default)]
pub struct Thread {
    /// What is left of its block, as offsets in the file.
    pub code: Range<usize>,
    pub stack: Vec<Slot>,
    pub frames: Vec<Frame>,
    /// The values of the event that started it.
    pub locals: [u32; EVENT_VALUES],
    /// Where the next assignment goes.
    pub selected: Option<Storage>,
    /// What the last command or part gave.
    pub result: u32,
    /// The second of the script's clock until which it sleeps.
    pub wakes_at: u32,
    /// For how many ticks its command has been waiting.
    pub waited: u32,
    /// The index of the trigger that started it.
    pub trigger: Option<usize>,
    /// It waits for its trigger to fire again.
    pub is_held: bool,
}

impl Thread {
    /// How many slots belong to its callers, and cannot be popped.
    fn floor(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.arguments.end)
    }

    fn check_room(&self) -> Fallible {
        if self.stack.len() + SLOTS_A_CALL * self.frames.len() > STACK_SLOTS {
            return Err("the stack is full");
        }
        Ok(())
    }

    pub fn push(&mut self, value: impl Into<u32>) -> Fallible {
        self.push_slot(Slot { value: value.into(), component: None })
    }

    pub fn push_slot(&mut self, slot: Slot) -> Fallible {
        self.stack.push(slot);
        self.check_room()
    }

    /// The top values, the lowest first.
    pub fn pop<const N: usize>(&mut self) -> Fallible<[u32; N]> {
        if self.stack.len() < self.floor() + N {
            return Err("the stack is empty");
        }
        let taken = self.stack.split_off(self.stack.len() - N);
        Ok(std::array::from_fn(|index| taken[index].value))
    }

    /// The top slots, the lowest first. Three retail missions push too few, so those that are missing are null.
    pub fn pop_arguments(&mut self, count: usize) -> Vec<Slot> {
        let first = self.stack.len().saturating_sub(count).max(self.floor());
        let taken = self.stack.split_off(first);
        let mut arguments = vec![Slot { value: NULL, component: None }; count - taken.len()];
        arguments.extend(taken);
        arguments
    }

    /// Goes into a part's code, with the top slots as its arguments.
    pub fn call(&mut self, code: Range<usize>, argument_count: usize) -> Fallible {
        let arguments = self.pop_arguments(argument_count);
        let first = self.stack.len();
        self.stack.extend(arguments);
        let return_to = std::mem::replace(&mut self.code, code);
        self.frames.push(Frame { arguments: first..self.stack.len(), return_to });
        self.check_room()
    }

    /// An argument of the part that is running.
    pub fn argument_mut(&mut self, number: usize) -> Option<&mut u32> {
        let first = self.frames.last().map_or(0, |frame| frame.arguments.start);
        self.stack.get_mut(first + number).map(|slot| &mut slot.value)
    }
}
