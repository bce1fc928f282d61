//! A running Luau thread, as a hook or a library function sees it.
//!
//! Luau's C API shows neither the instruction that is about to run, nor the room that a table has, nor how deep its
//! own calls nest, so those are read from its structs in `lstate.h` and `lobject.h`.
//! The tests here fail if another version of Luau moves them.

// Luau's C API checks nothing. Each function here checks the type of the value that it is about to use.
#![allow(unsafe_code)]

use super::Budget;
use mlua::ffi;
use std::{
    ffi::{CStr, c_int, c_void},
    slice,
};

/// The start of Luau's `lua_State`.
#[repr(C)]
struct StateHead {
    flags: [u8; 7],
    top_base_and_global: [*const c_void; 3],
    call: *const CallHead,
    ends_of_stacks: [*const c_void; 4],
    sizes_of_stacks: [c_int; 2],
    nested_c_calls: u16,
}

/// The start of Luau's `CallInfo`.
#[repr(C)]
struct CallHead {
    base_function_top_and_code: [*const c_void; 4],
    next_instruction: *const u32,
}

/// The start of Luau's `LuaTable`.
#[repr(C)]
struct TableHead {
    flags: [u8; 6],
    log2_of_nodes: u8,
    node_mask: u8,
    array_size: c_int,
}

impl TableHead {
    fn room(&self) -> u64 {
        self.array_size as u64 + (1 << self.log2_of_nodes)
    }
}

/// How many entries a table has room for, used or not. Walking it goes through them all.
pub fn room_of(table: &mlua::Table) -> u64 {
    // SAFETY: the handle keeps the table alive, and its address is that of its struct.
    unsafe { &*table.to_pointer().cast::<TableHead>() }.room()
}

/// Luau follows `__index` through this many tables.
const LONGEST_CHAIN: u64 = 100;

/// The tables that one `__index` or `__newindex` after another leads through.
#[derive(Default)]
pub struct Chain {
    pub links: u64,
    /// The room of the roomiest, the first table among them.
    pub most_room: u64,
}

/// An index counts a function's arguments, or in a hook its registers, from 1.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    state: *mut ffi::lua_State,
    pub budget: &'a Budget,
}

impl<'a> Machine<'a> {
    /// # Safety
    /// Luau must have passed the state to the hook or function that is running, and a budget must be attached to it.
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: `attach` left a budget there that outlives the state.
        let budget = unsafe { &*ffi::lua_getthreaddata(ffi::lua_mainthread(state)).cast() };
        Self { state, budget }
    }

    /// The instruction that is about to run, and the word after it.
    ///
    /// # Safety
    /// It must be called from the hook for single steps, and the second pointer read only if the instruction has two words.
    pub unsafe fn instruction(self) -> (u32, *const u32) {
        // SAFETY: Luau steps the pointer past the instruction's first word before it calls the hook.
        unsafe {
            let next = (*(*self.state.cast::<StateHead>()).call).next_instruction;
            (*next.sub(1), next)
        }
    }

    /// How many times Luau has called back into the script from its own code, as for a metamethod, and not returned.
    pub fn nested_calls(self) -> u64 {
        // SAFETY: the state is running.
        unsafe { (*self.state.cast::<StateHead>()).nested_c_calls.into() }
    }

    /// How many values the running function has on the stack.
    pub fn count(self) -> c_int {
        // SAFETY: the state is running.
        unsafe { ffi::lua_gettop(self.state) }
    }

    /// The type of a value, as one of the `LUA_T` numbers.
    pub fn kind(self, index: c_int) -> c_int {
        // SAFETY: Luau gives `LUA_TNONE` for an index past the top.
        unsafe { ffi::lua_type(self.state, index) }
    }

    pub fn is_true(self, index: c_int) -> bool {
        // SAFETY: any value, or none, is true or false.
        unsafe { ffi::lua_toboolean(self.state, index) != 0 }
    }

    /// The bytes of a string. Any other value has none.
    pub fn text(self, index: c_int) -> &'a [u8] {
        if self.kind(index) != ffi::LUA_TSTRING {
            return &[];
        }
        // SAFETY: it is a string, and no garbage is collected while a script runs.
        unsafe {
            let mut length = 0;
            let start = ffi::lua_tolstring(self.state, index, &mut length);
            slice::from_raw_parts(start.cast(), length)
        }
    }

    /// A number, or a string that reads as one.
    pub fn number(self, index: c_int) -> Option<f64> {
        let mut is_number = 0;
        // SAFETY: any value may be asked.
        let number = unsafe { ffi::lua_tonumberx(self.state, index, &mut is_number) };
        (is_number != 0).then_some(number)
    }

    /// As [`number`](Self::number), cut to 32 bits as Luau's library cuts it.
    pub fn whole(self, index: c_int) -> Option<i64> {
        let mut is_number = 0;
        // SAFETY: any value may be asked.
        let whole = unsafe { ffi::lua_tointegerx_(self.state, index, &mut is_number) };
        (is_number != 0).then_some(whole.into())
    }

    /// What `#` gives for a table with no metatable. Any other value has 0.
    pub fn length(self, index: c_int) -> i64 {
        if self.kind(index) != ffi::LUA_TTABLE {
            return 0;
        }
        // SAFETY: it is a table.
        unsafe { ffi::lua_objlen(self.state, index) as i64 }
    }

    /// How many entries a table has room for, used or not. Any other value has 0.
    pub fn room(self, index: c_int) -> u64 {
        if self.kind(index) != ffi::LUA_TTABLE {
            return 0;
        }
        // SAFETY: it is a table, and its address is that of its struct.
        unsafe { &*ffi::lua_topointer(self.state, index).cast::<TableHead>() }.room()
    }

    pub fn has_metatable(self, index: c_int) -> bool {
        // SAFETY: it is a table.
        self.kind(index) == ffi::LUA_TTABLE && unsafe { !ffi::lua_getmetatablepointer(self.state, index).is_null() }
    }

    /// The sum of the lengths of the strings in a list.
    pub fn bytes_in_list(self, index: c_int) -> u64 {
        let mut bytes = 0;
        for place in 1..=self.length(index) {
            // SAFETY: only a table has a length, and Luau leaves room on the stack of each hook and function.
            unsafe {
                ffi::lua_rawgeti_(self.state, index, place as c_int);
                bytes += self.text(-1).len() as u64;
                ffi::lua_pop(self.state, 1);
            }
        }
        bytes
    }

    /// Follows one key of metatables from a value, for as long as it leads to tables.
    pub fn chain(self, index: c_int, key: &CStr) -> Chain {
        let mut chain = Chain { links: 0, most_room: self.room(index) };
        let mut link = index;
        let top = self.count();
        while chain.links < LONGEST_CHAIN && self.has_metatable(link) {
            chain.links += 1;
            // SAFETY: it has a metatable, there is room for three values, and only the last of them is kept.
            unsafe {
                ffi::lua_getmetatable(self.state, link);
                ffi::lua_rawgetfield(self.state, -1, key.as_ptr());
                link = top + 1;
                ffi::lua_replace(self.state, link);
                ffi::lua_settop(self.state, link);
            }
            chain.most_room = chain.most_room.max(self.room(link));
        }
        // SAFETY: this drops only what was pushed here.
        unsafe { ffi::lua_settop(self.state, top) };
        chain
    }

    /// Calls a function of the registry on the first three arguments, and gives its second result as a number.
    /// An error gives `Err`, and is not raised.
    pub fn try_call(self, key: &CStr) -> Result<Option<i64>, ()> {
        let top = self.count();
        // SAFETY: there is room for four values, the call is protected, and all that it leaves is dropped.
        unsafe {
            ffi::lua_rawgetfield(self.state, ffi::LUA_REGISTRYINDEX, key.as_ptr());
            for index in 1..=top.min(3) {
                ffi::lua_pushvalue(self.state, index);
            }
            let status = ffi::lua_pcall(self.state, top.min(3), 2, 0);
            let result = if status == ffi::LUA_OK { Ok(self.whole(-1)) } else { Err(()) };
            ffi::lua_settop(self.state, top);
            result
        }
    }

    /// Raises an error in the script.
    ///
    /// # Safety
    /// No function between here and Luau may hold anything that needs dropping, and Luau must allow an error there.
    pub unsafe fn raise(self, message: &CStr) -> ! {
        // SAFETY: the caller says so, and room is made.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 1);
            ffi::lua_pushstring_(self.state, message.as_ptr());
            ffi::lua_error(self.state)
        }
    }

    /// Raises an error if the budget is spent.
    ///
    /// # Safety
    /// As for [`raise`](Self::raise).
    pub unsafe fn stop_if_spent(self) {
        if self.budget.is_spent() {
            // SAFETY: the caller says so.
            unsafe { self.raise(c"over budget") }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::sandbox::Sandbox;

    fn work_of(script: &str) -> u64 {
        let sandbox = Sandbox::new(&[], true, |_, _| Ok(())).unwrap();
        let body = sandbox.compile(script).unwrap();
        sandbox.begin_tick().unwrap();
        body.call::<()>(()).unwrap();
        sandbox.budget.work.get()
    }

    #[test]
    fn the_instruction_is_where_this_version_of_luau_keeps_it() {
        let comparing = |operator: &str| {
            work_of(&format!("local a = string.rep('a', 1e6) local b = a .. 'b' local _ = a {operator} b"))
        };
        assert_eq!(comparing("<") - comparing("=="), 1_000_000 / super::super::instructions::BYTES_COMPARED_A_UNIT);
    }

    #[test]
    fn the_depth_of_calls_is_where_this_version_of_luau_keeps_it() {
        let failing_at = |depth: u32| {
            work_of(&format!(
                "local t = setmetatable({{}}, {{ __index = function(t, n) return if n > 0 then t[n - 1] else -t end }})
                 pcall(function() return t[{depth}] end)"
            ))
        };
        let calls = (failing_at(150) - failing_at(50)) / super::super::WORK_A_CALL_UNWOUND;
        // The deeper calls also pay for their instructions and their stack.
        assert!((100..150).contains(&calls), "{calls}");
    }

    #[test]
    fn a_tables_room_is_where_this_version_of_luau_keeps_it() {
        for (table, room) in [("table.create(5000)", 5001), ("{ a = 1, b = 2, c = 3, d = 4 }", 4)] {
            let calling = |function: &str| work_of(&format!("local t = {table} table.{function}(t)"));
            assert_eq!(calling("maxn") - calling("isfrozen"), room * super::super::prices::SLOT);
        }
    }
}
