//! The instructions of a script, and how they are written in a file.

use crate::{
    file::PartTable,
    reference::{NULL, Reference, component},
};
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::ops::Range;

/// In place of the target of an arm of a random choice: the choice's default.
const NO_TARGET: usize = 0xFFFF;
/// A random choice draws a number below this.
pub const ROLLS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// In the order of their opcodes.
const OPERATORS: [Operator; 4] = [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
}

/// In the order of their opcodes.
const ORDERINGS: [Comparison; 4] =
    [Comparison::Greater, Comparison::GreaterOrEqual, Comparison::Less, Comparison::LessOrEqual];

impl Comparison {
    pub fn holds(self, left: u32, right: u32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
        }
    }
}

/// Somewhere that a script keeps a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    /// One of the numbered variables that it shares with the game.
    Variable(usize),
    /// One of its file's own.
    Global(usize),
    /// An argument of the part that is running.
    Argument(usize),
}

/// One way that a random choice can go.
#[derive(Debug, PartialEq)]
pub struct Arm {
    /// The first arm whose threshold is over the roll is taken.
    pub threshold: u32,
    pub target: usize,
}

/// A target of a jump is an offset in the file.
#[derive(Debug, PartialEq)]
pub enum Instruction {
    Compare(Comparison),
    And,
    Or,
    /// Whether a ship or group is in a group or squad.
    IsIn,
    IsNotIn,
    WholeArithmetic(Operator),
    FloatArithmetic(Operator),
    /// Chooses where the next assignment goes, and pushes what is there.
    Select(Storage),
    Assign,
    /// As `+=` and its kin.
    AssignWhole(Operator),
    /// As `+=` and its kin, on the bits of a float.
    AssignFloat(Operator),
    PushStored(Storage),
    /// A value of the event that started the thread.
    PushLocal(usize),
    /// One of the constants that follow the block.
    PushConstant(usize),
    PushValue(u32),
    PushComponent {
        ship: usize,
        component: Option<u8>,
    },
    /// So many hundredths of the top value.
    PushPercent(u8),
    /// What the last command or part gave.
    PushResult,
    /// A value of the last event of a condition that happened to an object.
    PushEventValue {
        condition: u8,
        value: u8,
        object: u8,
    },
    Command(u8),
    /// The second catalogue's one command, which does nothing.
    SecondCommand,
    Call {
        table: PartTable,
        part: usize,
    },
    /// Starts a part in a thread of its own.
    Spawn {
        table: PartTable,
        part: usize,
    },
    Return,
    BranchIfZero(usize),
    Jump(usize),
    Random {
        arms: Vec<Arm>,
        otherwise: usize,
    },
    Nothing,
}

/// The instructions of the block at an offset. It starts with a length that counts itself, and its constants follow it.
pub fn block(file: &Bytes, at: usize) -> Result<Range<usize>> {
    const LENGTH_SIZE: usize = 2;
    let length = usize::from(file.part(at, LENGTH_SIZE, "a block")?.u16(0));
    file.part(at, length, "a block")?;
    Ok(at + LENGTH_SIZE..at + length)
}

/// An operand of two bytes, which is big-endian.
fn wide_operand(file: &Bytes, at: usize) -> usize {
    usize::from(u16::from_be_bytes(file.array(at)))
}

/// The instruction at the start of some code, and where the next one is.
pub fn decode(file: &Bytes, code: Range<usize>) -> Result<(Instruction, usize)> {
    use Instruction::*;
    let at = code.start;
    if code.is_empty() {
        return Err(file.fault(at, "the code runs out of its block"));
    }
    let opcode = file.u8(at);
    let byte = file.u8(at + 1);
    let index = usize::from(byte);
    let wide = wide_operand(file, at + 1);
    let operator = |first_opcode: u8| OPERATORS[usize::from(opcode - first_opcode)];
    let ordering = |first_opcode: u8| ORDERINGS[usize::from(opcode - first_opcode)];
    let (instruction, operand_bytes) = match opcode {
        0x02 => (Compare(Comparison::Equal), 0),
        0x03 => (Compare(Comparison::NotEqual), 0),
        0x04..=0x07 => (Compare(ordering(0x04)), 0),
        0x14 | 0x45 => (IsIn, 0),
        0x15 | 0x46 => (IsNotIn, 0),
        0x16 => (Assign, 0),
        0x17..=0x1A => (AssignWhole(operator(0x17)), 0),
        0x1B..=0x1E => (WholeArithmetic(operator(0x1B)), 0),
        0x1F => (And, 0),
        0x20 => (Or, 0),
        0x21 => (Command(byte), 1),
        0x22 => (Call { table: PartTable::Usual, part: index }, 1),
        0x23 | 0x24 => (BranchIfZero(at + 1 + wide), 2),
        0x25 | 0x43 => (Return, 0),
        0x26 => (PushStored(Storage::Variable(index)), 1),
        0x27 => (PushStored(Storage::Global(index)), 1),
        0x28 => (PushConstant(index), 1),
        0x29 => (PushConstant(wide), 2),
        // A length that counts itself, and then text.
        0x2A | 0x2B => (PushValue(Reference::Text(at + 2).value()), index.max(1)),
        0x2C => (PushValue(Reference::Ship(index).value()), 1),
        0x2D => (PushValue(Reference::Group(index).value()), 1),
        0x2E | 0x32 => (PushValue(byte.into()), 1),
        0x2F => (PushPercent(byte), 1),
        0x30 => (PushLocal(index), 1),
        0x31 => (PushStored(Storage::Argument(index)), 1),
        0x33..=0x36 => (Compare(ordering(0x33)), 0),
        0x37..=0x3A => (AssignFloat(operator(0x37)), 0),
        0x3B..=0x3E => (FloatArithmetic(operator(0x3B)), 0),
        0x3F => (Select(Storage::Variable(index)), 1),
        0x40 => (Select(Storage::Global(index)), 1),
        0x41 => (Select(Storage::Argument(index)), 1),
        0x42 => (Jump(at + 1 + wide), 2),
        0x44 => (PushValue(Reference::Squad(index).value()), 1),
        0x47 | 0x55 => (PushComponent { ship: index, component: component(file.u8(at + 2)) }, 2),
        0x48 => (PushValue(NULL), 0),
        0x49 => (PushValue(Reference::Curve(index).value()), 1),
        0x4A => (Call { table: PartTable::Second, part: index }, 1),
        0x4B => (PushEventValue { condition: byte, value: file.u8(at + 2), object: file.u8(at + 3) }, 3),
        0x4C => (PushResult, 0),
        0x4D => (Spawn { table: PartTable::Usual, part: index }, 1),
        0x4E => (Spawn { table: PartTable::Second, part: index }, 1),
        0x4F => (SecondCommand, 1),
        0x51 => (decode_random(file, at), 3 + 4 * index),
        0x52 => (PushValue(Reference::Ship(wide).value()), 2),
        0x53 => (Nothing, 0),
        0x54 => (PushValue(Reference::Other(index).value()), 1),
        _ => return Err(file.fault(at, format_args!("there is no instruction {opcode:#04x}"))),
    };
    let next = at + 1 + operand_bytes;
    if next > code.end {
        return Err(file.fault(at, "an instruction runs out of its block"));
    }
    Ok((instruction, next))
}

/// After its opcode come a count of arms and the default target, and then four bytes for each arm: a target and a
/// threshold. Targets count from the opcode.
fn decode_random(file: &Bytes, at: usize) -> Instruction {
    let otherwise = at + wide_operand(file, at + 2);
    let mut arms = Vec::new();
    for index in 0..usize::from(file.u8(at + 1)) {
        let arm = at + 4 + 4 * index;
        let target = match wide_operand(file, arm) {
            NO_TARGET => otherwise,
            distance => at + distance,
        };
        arms.push(Arm { threshold: file.u8(arm + 2).into(), target });
    }
    Instruction::Random { arms, otherwise }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_of(code: &[u8]) -> Result<(Instruction, usize)> {
        decode(&Bytes::new("test.dte", code), 0..code.len())
    }

    #[test]
    fn the_opcodes_are_the_71_that_are_described() {
        let is_known = |&opcode: &u8| first_of(&[opcode, 0, 0, 0]).is_ok();
        let known: Vec<u8> = (0..=u8::MAX).filter(is_known).collect();
        let described: Vec<u8> = (0x02..=0x07).chain(0x14..=0x55).filter(|&opcode| opcode != 0x50).collect();
        assert_eq!(known, described);
    }

    #[test]
    fn an_operand_of_two_bytes_is_big_endian_and_must_be_in_the_block() {
        assert_eq!(first_of(&[0x29, 0x01, 0x02]).unwrap(), (Instruction::PushConstant(0x0102), 3));
        assert!(first_of(&[0x29, 0x01]).is_err());
    }
}
