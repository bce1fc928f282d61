//! What each instruction does to a thread.

use super::{
    Call, Environment, Flow, Machine, NEUTRAL_RESULT,
    thread::{Fallible, Slot, Thread},
};
use crate::{
    commands::Command,
    instruction::{self, Instruction, Operator, ROLLS, Storage},
    reference::{Member, Reference},
};
use sortie_sdk::prelude::*;

/// How many arguments the second catalogue's one command takes.
const SECOND_COMMAND_ARGUMENTS: usize = 2;
const CONSTANT_SIZE: usize = 4;

fn whole_arithmetic(operator: Operator, left: u32, right: u32) -> Fallible<u32> {
    match operator {
        Operator::Add => Ok(left.wrapping_add(right)),
        Operator::Subtract => Ok(left.wrapping_sub(right)),
        Operator::Multiply => Ok(left.wrapping_mul(right)),
        Operator::Divide => left.checked_div(right).ok_or("it divides by zero"),
    }
}

/// The original rounds each result to single precision.
fn float_arithmetic(operator: Operator, left: f64, right: f64) -> f32 {
    let exact = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
    };
    exact as f32
}

/// Arithmetic on two whole numbers by way of floats. The original takes one of them as signed.
fn mixed_arithmetic(operator: Operator, left: u32, right: u32) -> u32 {
    let signed = |value: u32| f64::from(value.cast_signed());
    truncated(match operator {
        Operator::Add | Operator::Multiply => float_arithmetic(operator, signed(left), right.into()),
        Operator::Subtract | Operator::Divide => float_arithmetic(operator, left.into(), signed(right)),
    })
}

/// The low bits of a float's whole part, or 0 if that does not fit in 64.
fn truncated(number: f32) -> u32 {
    if number.abs() < i64::MAX as f32 { number as i64 as u32 } else { 0 }
}

/// A float's bits. Machines differ in the bits of what is not a number, so that has one pattern.
fn bits_of(number: f32) -> u32 {
    if number.is_nan() { u32::MAX } else { number.to_bits() }
}

/// Goes back to the caller, with the top value as the result. With no caller the thread ends.
fn return_from_part(thread: &mut Thread) -> Flow {
    let [result] = thread.pop().unwrap_or([NEUTRAL_RESULT]);
    let Some(frame) = thread.frames.pop() else { return Flow::End };
    thread.stack.truncate(frame.arguments.start);
    thread.code = frame.return_to;
    thread.result = result;
    Flow::Continue
}

impl Machine {
    /// Runs a thread's next instruction.
    pub(super) fn step(&mut self, thread: &mut Thread, environment: &mut dyn Environment) -> Result<Flow> {
        let dte = self.dte.clone();
        let file = dte.bytes();
        let at = thread.code.start;
        let (instruction, next) = instruction::decode(&file, thread.code.clone())?;
        thread.code.start = next;
        match instruction {
            Instruction::Command(number) => {
                let command = Command::numbered(number, &file, at)?;
                return Ok(self.run_command(thread, command, at, environment));
            }
            Instruction::Return => return Ok(return_from_part(thread)),
            Instruction::Call { table, part } => {
                if let Some(part) = dte.part(table, part)
                    && let Some(block) = part.block
                {
                    let code = instruction::block(&file, block)?;
                    thread.call(code, part.arguments).map_err(|cause| file.fault(at, cause))?;
                }
            }
            Instruction::Spawn { table, part } => {
                if let Some(part) = dte.part(table, part) {
                    let stack = thread.pop_arguments(part.arguments);
                    self.spawn(part.block, Thread { stack, ..Thread::default() }, environment);
                }
            }
            other => self.compute(thread, other, environment).map_err(|cause| file.fault(at, cause))?,
        }
        Ok(Flow::Continue)
    }

    /// Runs the command whose instruction is at an offset. One that fails is a warning, and the thread goes on.
    fn run_command(
        &mut self,
        thread: &mut Thread,
        command: Command,
        at: usize,
        environment: &mut dyn Environment,
    ) -> Flow {
        let arguments = thread.pop_arguments(command.arguments());
        let call = Call { command, arguments: &arguments, waited: thread.waited };
        let flow = match self.dispatch(thread, &call, environment) {
            Ok(flow) => flow,
            Err(cause) => {
                let warning = self.dte.bytes().fault(at, format_args!("{command:?} did nothing: {cause}"));
                environment.warn(warning.help(cause.help));
                Flow::Continue
            }
        };
        if flow == Flow::Retry {
            thread.waited += 1;
            thread.stack.extend(arguments);
            thread.code.start = at;
        } else {
            thread.waited = 0;
        }
        flow
    }

    /// The instructions that only touch numbers, or jump within a block.
    fn compute(
        &mut self,
        thread: &mut Thread,
        instruction: Instruction,
        environment: &mut dyn Environment,
    ) -> Fallible {
        match instruction {
            Instruction::Compare(comparison) => {
                let [left, right] = thread.pop()?;
                thread.push(comparison.holds(left, right))?;
            }
            Instruction::And => {
                let [left, right] = thread.pop()?;
                thread.push(left != 0 && right != 0)?;
            }
            Instruction::Or => {
                let [left, right] = thread.pop()?;
                thread.push(left != 0 || right != 0)?;
            }
            Instruction::IsIn => {
                let [member, holder] = thread.pop()?;
                thread.push(self.is_in(member, holder))?;
            }
            Instruction::IsNotIn => {
                let [member, holder] = thread.pop()?;
                thread.push(!self.is_in(member, holder))?;
            }
            Instruction::WholeArithmetic(operator) => {
                let [left, right] = thread.pop()?;
                thread.push(whole_arithmetic(operator, left, right)?)?;
            }
            Instruction::FloatArithmetic(operator) => {
                let [left, right] = thread.pop()?;
                thread.push(mixed_arithmetic(operator, left, right))?;
            }

            Instruction::Select(storage) => {
                thread.selected = Some(storage);
                let value = *self.stored(thread, storage)?;
                thread.push(value)?;
            }
            Instruction::Assign => self.assign(thread, |_, value| Ok(value))?,
            Instruction::AssignWhole(operator) => {
                self.assign(thread, |old, value| whole_arithmetic(operator, old, value))?
            }
            Instruction::AssignFloat(operator) => self.assign(thread, |old, value| {
                Ok(bits_of(float_arithmetic(operator, f32::from_bits(old).into(), value.into())))
            })?,

            Instruction::PushStored(storage) => {
                let value = *self.stored(thread, storage)?;
                thread.push(value)?;
            }
            Instruction::PushLocal(number) => {
                let value = *thread.locals.get(number).ok_or("an event has only five values")?;
                thread.push(value)?;
            }
            Instruction::PushConstant(number) => {
                let at = thread.code.end + CONSTANT_SIZE * number;
                let Ok(constant) = self.dte.bytes().part(at, CONSTANT_SIZE, "a constant") else {
                    return Err("a constant is past the end of the file");
                };
                thread.push(constant.u32(0))?;
            }
            Instruction::PushValue(value) => thread.push(value)?,
            Instruction::PushComponent { ship, component } => {
                thread.push_slot(Slot { value: Reference::Ship(ship).value(), component })?;
            }
            Instruction::PushPercent(percent) => {
                let top = thread.stack.last().ok_or("the stack is empty")?.value;
                let product = float_arithmetic(Operator::Multiply, top.into(), percent.into());
                thread.push(truncated(product * 0.01))?;
            }
            Instruction::PushResult => thread.push(thread.result)?,
            Instruction::PushEventValue { condition, value, object } => {
                thread.push(self.last_event_value(object, condition, value).unwrap_or(0))?;
            }

            Instruction::SecondCommand => {
                thread.pop_arguments(SECOND_COMMAND_ARGUMENTS);
                thread.result = NEUTRAL_RESULT;
            }
            Instruction::BranchIfZero(target) => {
                if thread.pop()? == [0] {
                    thread.code.start = target;
                }
            }
            Instruction::Jump(target) => thread.code.start = target,
            Instruction::Random { arms, otherwise } => {
                let roll = environment.draw_random() % ROLLS;
                self.steps_this_tick += arms.len();
                let taken = arms.iter().find(|arm| arm.threshold > roll);
                thread.code.start = taken.map_or(otherwise, |arm| arm.target);
            }
            Instruction::Nothing => {}
            // `step` runs these itself.
            Instruction::Command(_) | Instruction::Call { .. } | Instruction::Spawn { .. } | Instruction::Return => {}
        }
        Ok(())
    }

    /// Whether one value refers to something that is in the group or squad that another refers to.
    fn is_in(&mut self, member: u32, holder: u32) -> bool {
        let Some(holder) = Reference::from_value(holder) else { return false };
        let walked = self.dte.walk(Member::whole(holder));
        self.steps_this_tick += walked.len();
        // A walk starts with the holder itself.
        walked.iter().skip(1).any(|held| Some(held.reference) == Reference::from_value(member))
    }

    fn stored<'a>(&'a mut self, thread: &'a mut Thread, storage: Storage) -> Fallible<&'a mut u32> {
        let stored = match storage {
            Storage::Variable(number) => self.variables.get_mut(number),
            Storage::Global(number) => self.globals.get_mut(number),
            Storage::Argument(number) => thread.argument_mut(number),
        };
        stored.ok_or("there is no such global or argument")
    }

    /// Pops a value and what `Select` pushed under it, and stores what `change` makes of the old value and that one.
    fn assign(&mut self, thread: &mut Thread, change: impl FnOnce(u32, u32) -> Fallible<u32>) -> Fallible {
        let [_, value] = thread.pop()?;
        let selected = thread.selected.ok_or("nothing has been selected to store in")?;
        let stored = self.stored(thread, selected)?;
        *stored = change(*stored, value)?;
        Ok(())
    }
}
