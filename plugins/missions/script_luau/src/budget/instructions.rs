//! What each of Luau's instructions costs. Their numbers and operands are those of its `Bytecode.h`.
//!
//! Scripts are compiled with no optimisation, so each operand that is not a constant number is in a register.

use super::{
    machine::Machine,
    prices::{REHASHED_SLOT, reading_as_number},
};
use mlua::ffi;
use std::ffi::c_int;

const GETTABLE: u8 = 13;
const SETTABLE: u8 = 14;
const GETTABLEKS: u8 = 15;
const SETTABLEKS: u8 = 16;
const GETTABLEN: u8 = 17;
const SETTABLEN: u8 = 18;
const NAMECALL: u8 = 20;
const CALL: u8 = 21;
const RETURN: u8 = 22;
const JUMPIFLE: u8 = 28;
const JUMPIFLT: u8 = 29;
const JUMPIFNOTLE: u8 = 31;
const JUMPIFNOTLT: u8 = 32;
const ADD: u8 = 33;
const MOD: u8 = 37;
const POW: u8 = 38;
const ADDK: u8 = 39;
const POWK: u8 = 44;
const CONCAT: u8 = 49;
const MINUS: u8 = 51;
const SETLIST: u8 = 55;
const FORNPREP: u8 = 56;
const FORGLOOP: u8 = 58;
const SUBRK: u8 = 71;
const DIVRK: u8 = 72;
const IDIV: u8 = 81;
const IDIVK: u8 = 82;
const CALLFB: u8 = 87;

/// The work of any instruction.
const BASE: u64 = 10;
/// The work of raising a number to a power.
const POWER: u64 = 40;
/// The work of one `__index` or `__newindex`.
const LINK: u64 = 30;
/// The work of joining strings, and of each of them, which may be a number. Memory for a long result is charged apart.
const JOINING: u64 = 200;
const JOINED_VALUE: u64 = 60;
/// Comparing this many bytes of two strings is a unit of work.
pub const BYTES_COMPARED_A_UNIT: u64 = 8;

/// The first word of an instruction.
#[derive(Clone, Copy)]
pub struct Instruction(pub u32);

impl Instruction {
    fn code(self) -> u8 {
        self.0 as u8
    }

    /// The index of the register that the first, second or third operand names.
    fn register(self, operand: usize) -> c_int {
        c_int::from(self.0.to_le_bytes()[operand]) + 1
    }

    /// Such an instruction has a second word, which is the register of its right side.
    pub fn is_comparison(self) -> bool {
        matches!(self.code(), JUMPIFLE | JUMPIFLT | JUMPIFNOTLE | JUMPIFNOTLT)
    }

    /// For `^`, the registers of its result, its base and its exponent.
    pub fn registers_of_power(self) -> Option<[c_int; 3]> {
        (self.code() == POW).then(|| [1, 2, 3].map(|operand| self.register(operand)))
    }

    /// Whether it is a turn of a loop that walks a table by its keys' hashes, which Luau marks with a nil function.
    pub fn walks_in_luaus_order(self, machine: Machine) -> bool {
        self.code() == FORGLOOP && machine.kind(self.register(1)) == ffi::LUA_TNIL
    }

    pub fn price(self, machine: Machine, second_word: u32) -> u64 {
        let [a, b, c] = [1, 2, 3].map(|operand| self.register(operand));
        let as_number = |register: c_int| reading_as_number(machine.text(register));
        let extra = match self.code() {
            GETTABLE | GETTABLEKS | GETTABLEN | NAMECALL if machine.has_metatable(b) => {
                LINK * machine.chain(b, c"__index").links
            }
            SETTABLE | SETTABLEKS | SETTABLEN => {
                let chain = machine.chain(b, c"__newindex");
                machine.budget.rehash_price.set(REHASHED_SLOT * chain.most_room);
                LINK * chain.links
            }
            // These pass on a list of any length, which ends at the top of the stack.
            CALL | CALLFB | RETURN | SETLIST => 2 * (machine.count() - a).max(0) as u64,
            ADD..=MOD | IDIV => as_number(b) + as_number(c),
            POW => POWER + as_number(b) + as_number(c),
            ADDK..=POWK | IDIVK | MINUS => as_number(b),
            SUBRK | DIVRK => as_number(c),
            FORNPREP => as_number(a) + as_number(a + 1) + as_number(a + 2),
            CONCAT => JOINING + JOINED_VALUE * (c - b + 1) as u64,
            _ if self.is_comparison() => {
                let shorter = machine.text(a).len().min(machine.text(second_word as c_int + 1).len());
                shorter as u64 / BYTES_COMPARED_A_UNIT
            }
            _ => 0,
        };
        BASE + extra
    }
}
