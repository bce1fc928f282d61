//! Puts a charge in front of each function of Luau's library.
//!
//! The stand-in calls the function's own code within one call, so errors name the same function and line as they would.

// mlua's functions would each add a call, and turn a script's errors into its own.
#![allow(unsafe_code)]

use super::{
    Budget,
    hooks::attach,
    machine::Machine,
    patterns::FIND,
    prices::{self, Rule},
};
use mlua::{Function, Lua, Table, Value as Luau, ffi};
use std::{ffi::c_int, rc::Rc};

/// A stand-in has the function's own upvalues first, where its code looks for them. None has more than this many.
const OWN_UPVALUES: c_int = 3;
/// Then come the function itself, the index of its rule, and for `gmatch`'s iterator the price of a step of matching.
const ORIGINAL: c_int = 4;
const RULE: c_int = 5;
const MATCH_PRICE: c_int = 6;

/// The work of an error that Rust raises, as mlua writes out the calls that led to it.
const RUST_ERROR: u64 = 50_000;

/// Replaces each function in the globals, and in each of their tables but `debug`, which scripts do not have.
pub fn charge_for_library(lua: &Lua, budget: &Rc<Budget>) -> mlua::Result<()> {
    if !budget.counts_work {
        return Ok(());
    }
    attach(lua, budget)?;
    let globals = lua.globals();
    lua.set_named_registry_value(&FIND.to_string_lossy(), globals.get::<Table>("string")?.get::<Function>("find")?)?;
    charge_for_table(lua, &globals, "")?;
    for name in ["bit32", "coroutine", "math", "string", "table", "utf8", "vector"] {
        charge_for_table(lua, &globals.get(name)?, &format!("{name}."))?;
    }
    Ok(())
}

fn charge_for_table(lua: &Lua, table: &Table, prefix: &str) -> mlua::Result<()> {
    let entries = table.pairs::<String, Luau>().collect::<mlua::Result<Vec<_>>>()?;
    for (key, value) in entries {
        let Luau::Function(function) = value else { continue };
        let name = format!("{prefix}{key}");
        let rule = prices::index_of_rule(&name);
        let ending: Option<ffi::lua_Continuation> = match &*name {
            "pcall" => Some(end_pcall),
            "xpcall" => Some(end_xpcall),
            _ => None,
        };
        // SAFETY: mlua has pushed the function. The library's are all C functions.
        let stand_in: Function = unsafe { lua.exec_raw(function, |state| replace_top(state, rule, 0, ending))? };
        table.set(key, stand_in)?;
    }
    Ok(())
}

/// Replaces the function on top of the stack with its stand-in. An upvalue that is a function is one that it gives out,
/// as `ipairs` does, and is replaced too.
///
/// # Safety
/// The value on top must be a C function, and the state must have a budget attached.
unsafe fn replace_top(
    state: *mut ffi::lua_State,
    rule: usize,
    match_price: u64,
    ending: Option<ffi::lua_Continuation>,
) {
    // SAFETY: room is made, Luau checks each upvalue's index, and a C function's name lives for ever.
    unsafe {
        ffi::lua_rawcheckstack(state, MATCH_PRICE + 1);
        let original = ffi::lua_gettop(state);
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        ffi::lua_getinfo(state, -1, c"n".as_ptr(), &mut info);
        for index in 1..=OWN_UPVALUES {
            if ffi::lua_getupvalue(state, original, index).is_null() {
                ffi::lua_pushnil(state);
            } else if ffi::lua_iscfunction(state, -1) != 0 {
                replace_top(state, prices::index_of_rule(""), 0, None);
            }
        }
        ffi::lua_pushvalue(state, original);
        ffi::lua_pushnumber(state, rule as f64);
        ffi::lua_pushnumber(state, match_price as f64);
        ffi::lua_pushcclosurek(state, stand_in, info.name, MATCH_PRICE, ending);
        ffi::lua_replace(state, original);
    }
}

unsafe extern "C-unwind" fn stand_in(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `replace_top` made this closure, so its upvalues are as above. Nothing here needs dropping.
    unsafe {
        let machine = Machine::new(state);
        let budget = machine.budget;
        let upvalue = |index: c_int| ffi::lua_tonumber(state, ffi::lua_upvalueindex(index));
        let rule: &Rule = &prices::RULES[upvalue(RULE) as usize];
        let Some(original) = ffi::lua_tocfunction(state, ffi::lua_upvalueindex(ORIGINAL)) else { return 0 };

        // A price reads the arguments as the function will, so that is paid for first.
        budget.charge(rule.price_of_arguments(machine));
        machine.stop_if_spent();
        let outer_match_price = budget.match_price.get();
        budget.match_price.set(outer_match_price.max(upvalue(MATCH_PRICE) as u64));
        budget.charge((rule.before)(machine));
        machine.stop_if_spent();

        let results = original(state);
        let match_price = budget.match_price.replace(outer_match_price);
        // The count is negative if the thread is yielding.
        if results >= 0 {
            budget.charge(rule.price_of_results(machine, results));
        }
        if let Some(iterator) = rule.iterator {
            ffi::lua_pushvalue(state, -results);
            replace_top(state, prices::index_of_rule(iterator), match_price, None);
            ffi::lua_replace(state, -results - 1);
        }
        results
    }
}

/// What Luau runs when the function that `pcall` was given has ended. Luau's own does the same, but for the charge.
unsafe extern "C-unwind" fn end_pcall(state: *mut ffi::lua_State, status: c_int) -> c_int {
    // SAFETY: the stack holds the results, or has the error on top. Room is made.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushboolean(state, (status == ffi::LUA_OK).into());
        if status == ffi::LUA_OK {
            ffi::lua_insert(state, 1);
            return ffi::lua_gettop(state);
        }
        ffi::lua_insert(state, -2);
        let machine = Machine::new(state);
        machine.budget.charge_for_error();
        if machine.kind(-1) == ffi::LUA_TUSERDATA {
            machine.budget.charge(RUST_ERROR);
        }
        2
    }
}

/// As [`end_pcall`], but the handler lies under the results.
unsafe extern "C-unwind" fn end_xpcall(state: *mut ffi::lua_State, status: c_int) -> c_int {
    // SAFETY: the handler is the first value.
    unsafe {
        if status == ffi::LUA_OK {
            ffi::lua_remove(state, 1);
        } else {
            // The handler may have put something else in the place of such an error.
            Machine::new(state).budget.charge(RUST_ERROR);
        }
        end_pcall(state, status)
    }
}
