//! Has Luau tell the budget of each step, instruction and allocation.

// mlua has no hook for instructions or allocations, and its own errors each cost a walk down the whole stack.
#![allow(unsafe_code)]

use super::{Budget, instructions, machine::Machine};
use mlua::{Function, Lua, ffi};
use std::{
    ffi::{CStr, c_int, c_void},
    rc::Rc,
};

/// What a script is told of a loop that it has kept the prelude from putting in order.
const LOOP_OUT_OF_ORDER: &CStr = c"cannot loop over a table here, as its order would differ from run to run";

/// Lets Luau's hooks and library find the budget, and keeps addresses out of all text. Nothing is charged yet.
pub fn attach(lua: &Lua, budget: &Rc<Budget>) -> mlua::Result<()> {
    lua.set_app_data(budget.clone());
    // SAFETY: the state now keeps the budget alive, and mlua does not use a thread's data.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_setthreaddata(ffi::lua_mainthread(state), Rc::as_ptr(budget).cast_mut().cast());
            ffi::lua_setpointerencodekey(state, 0, 0, 0, 0);
        })
    }
}

/// Counts all that the state does from now on, and stops it when the budget is spent.
pub fn enforce(lua: &Lua, budget: &Rc<Budget>) -> mlua::Result<()> {
    attach(lua, budget)?;
    // SAFETY: the hooks find the budget that was attached. A new thread takes single steps if its maker does.
    unsafe {
        lua.exec_raw((), |state| {
            let hooks = &mut *ffi::lua_callbacks(state);
            hooks.interrupt = Some(on_step);
            if budget.counts_work {
                hooks.debugstep = Some(on_instruction);
                hooks.onallocate = Some(on_allocation);
                ffi::lua_singlestep(state, 1);
            }
        })
    }
}

unsafe extern "C-unwind" fn on_step(state: *mut ffi::lua_State, collector_stage: c_int) {
    // The collector calls this too, and cannot take an error.
    if collector_stage >= 0 {
        return;
    }
    // SAFETY: Luau calls this, and allows an error here.
    unsafe {
        let machine = Machine::new(state);
        machine.budget.take_step();
        machine.stop_if_spent();
    }
}

unsafe extern "C-unwind" fn on_instruction(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: this is the hook for single steps, which allows an error. The second word is read only if there is one.
    unsafe {
        let machine = Machine::new(state);
        machine.budget.powers.finish(state);
        let (word, second_word) = machine.instruction();
        let instruction = instructions::Instruction(word);
        let second_word = if instruction.is_comparison() { *second_word } else { 0 };
        if instruction.walks_in_luaus_order(machine) {
            machine.raise(LOOP_OUT_OF_ORDER);
        }
        machine.budget.rehash_price.set(0);
        machine.budget.deepest.set(machine.budget.deepest.get().max(machine.nested_calls()));
        machine.budget.charge(instruction.price(machine, second_word));
        machine.stop_if_spent();
        if let Some(registers) = instruction.registers_of_power() {
            machine.budget.powers.begin(state, registers);
        }
    }
}

/// Each byte is a unit of work, even if as many are freed.
unsafe extern "C-unwind" fn on_allocation(
    state: *mut ffi::lua_State,
    _block: *mut c_void,
    _old_size: usize,
    new_size: usize,
    _category: u8,
    _kind: c_int,
    _tag: c_int,
) {
    // SAFETY: Luau calls this, and only the budget is touched.
    let budget = unsafe { Machine::new(state) }.budget;
    budget.charge(new_size as u64 + budget.rehash_price.get());
}

/// A function like `getmetatable`, which `__metatable` cannot fool.
pub fn real_metatable(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn get(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: the prelude passes a table, and there is room for a result.
        unsafe { ffi::lua_getmetatable(state, 1) }
    }
    // SAFETY: it keeps to Luau's rules for a C function.
    unsafe { lua.create_c_function(get) }
}
