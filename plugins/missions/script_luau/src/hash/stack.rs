//! Reads Luau's values through its C API, as mlua shows neither upvalues nor a thread's variables.
//!
//! The work is done on the stack of a thread that never runs. Nothing here runs Luau code, frees an object, or makes
//! one, so the only memory that it can take is for the list of the objects that it keeps.

// Luau's C API checks nothing. Each function here checks the type of the value that it is about to use.
#![allow(unsafe_code)]

use mlua::{Lua, Table, Thread, ffi};
use std::{
    ffi::{CStr, c_int, c_void},
    marker::PhantomData,
    slice,
};

/// Where an object is in memory. It tells objects apart, and is never hashed.
pub type Address = *const c_void;

/// The index on the stack of the list of kept objects.
const KEPT: c_int = 1;
/// The index on the stack of the table that every walk starts from.
const ROOT: c_int = 2;
const TOP: c_int = -1;
/// Luau keeps blocks of up to 1 kB in pages that a script's objects share. A list this long has a block of its own.
const LEAST_KEPT: usize = 256;
/// Luau leaves this many slots free on every stack.
const STACK_ROOM: c_int = ffi::LUA_MINSTACK;

/// A value that is compared by what it holds. Numbers are their bits, with one pattern for every NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain<'a> {
    Nil,
    Boolean(bool),
    Number(u64),
    Integer(i64),
    Vector([u64; 3]),
    Text(&'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item<'a> {
    Plain(Plain<'a>),
    Table(Address),
    Function(Address),
    Thread(Address),
    /// Something that only Rust can make, such as an error that a script has caught.
    Opaque,
}

/// Which function's code a closure runs.
pub struct Code<'a> {
    /// The name of the text that it was compiled from.
    pub chunk: &'a [u8],
    /// Its index among that text's functions.
    pub index: u32,
}

/// A thread of the script's.
#[derive(Clone, Copy)]
pub struct ThreadRef<'a> {
    state: *mut ffi::lua_State,
    walk: PhantomData<&'a ()>,
}

/// One of the calls that a thread is inside.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    thread: ThreadRef<'a>,
    /// How many calls are inside this one.
    level: c_int,
}

/// The thread whose stack is used, with the list and the root at its bottom.
pub struct Inspector {
    thread: Thread,
}

impl Inspector {
    pub fn new(lua: &Lua, root: &Table) -> mlua::Result<Self> {
        let thread = lua.create_thread(lua.create_function(|_, ()| Ok(()))?)?;
        let kept = lua.create_table_with_capacity(LEAST_KEPT, 0)?;
        // SAFETY: both are threads of one Luau state, and mlua has pushed the two tables on to the first.
        unsafe {
            lua.exec_raw::<()>((kept, root), |main| {
                ffi::lua_settop(thread.state(), 0);
                ffi::lua_xmove(main, thread.state(), 2);
            })?;
        }
        Ok(Self { thread })
    }

    /// No Luau code may run, and no garbage be collected, until the stack is dropped. Memory must have no limit.
    pub fn begin(&self) -> Stack<'_> {
        Stack { state: self.thread.state(), inspector: PhantomData }
    }
}

/// The stack, for one walk. Every object that is seen lives at least that long.
pub struct Stack<'a> {
    state: *mut ffi::lua_State,
    inspector: PhantomData<&'a Inspector>,
}

/// The list must not keep a script's garbage from being collected.
impl Drop for Stack<'_> {
    fn drop(&mut self) {
        // SAFETY: the list is a table, and is never taken off the stack.
        unsafe {
            ffi::lua_settop(self.state, ROOT);
            ffi::lua_cleartable(self.state, KEPT);
        }
    }
}

fn bits(number: f64) -> u64 {
    // The sign of a NaN differs between processors.
    const ANY_NAN: u64 = 0x7ff8 << 48;
    if number.is_nan() { ANY_NAN } else { number.to_bits() }
}

impl<'a> Stack<'a> {
    fn height(&self) -> c_int {
        // SAFETY: the thread outlives the stack.
        unsafe { ffi::lua_gettop(self.state) }
    }

    /// Checks that there is room for the two values that any one function here pushes.
    fn check_room(&self) {
        assert!(self.height() + 2 <= STACK_ROOM);
    }

    /// Checks that the value on top has this type, and that there is room above it.
    fn check_top(&self, kind: c_int) {
        self.check_room();
        // SAFETY: the stack is never empty.
        assert_eq!(unsafe { ffi::lua_type(self.state, TOP) }, kind);
    }

    pub fn pop(&mut self) {
        assert!(self.height() > ROOT);
        // SAFETY: there is a value above the root.
        unsafe { ffi::lua_pop(self.state, 1) }
    }

    pub fn top_address(&self) -> Address {
        // SAFETY: the stack is never empty.
        unsafe { ffi::lua_topointer(self.state, TOP) }
    }

    pub fn top(&self) -> Item<'a> {
        let state = self.state;
        // SAFETY: the stack is never empty, each value is read as the type that it has, and a text outlives the walk.
        unsafe {
            match ffi::lua_type(state, TOP) {
                ffi::LUA_TNIL => Item::Plain(Plain::Nil),
                ffi::LUA_TBOOLEAN => Item::Plain(Plain::Boolean(ffi::lua_toboolean(state, TOP) != 0)),
                ffi::LUA_TNUMBER => Item::Plain(Plain::Number(bits(ffi::lua_tonumber(state, TOP)))),
                ffi::LUA_TINTEGER => Item::Plain(Plain::Integer(ffi::lua_tointeger64(state, TOP, &mut 0))),
                ffi::LUA_TVECTOR => {
                    let components = *ffi::lua_tovector(state, TOP).cast::<[f32; 3]>();
                    Item::Plain(Plain::Vector(components.map(|component| bits(component.into()))))
                }
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(state, TOP, &mut length);
                    Item::Plain(Plain::Text(slice::from_raw_parts(start.cast(), length)))
                }
                ffi::LUA_TTABLE => Item::Table(self.top_address()),
                ffi::LUA_TFUNCTION => Item::Function(self.top_address()),
                ffi::LUA_TTHREAD => Item::Thread(self.top_address()),
                _ => Item::Opaque,
            }
        }
    }

    pub fn push_root(&mut self) {
        self.check_room();
        // SAFETY: the root is never taken off the stack, and there is room.
        unsafe { ffi::lua_pushvalue(self.state, ROOT) }
    }

    /// The thread must be of the same Luau state.
    pub fn push_thread(&mut self, thread: &Thread) {
        self.check_room();
        // SAFETY: the handle keeps the thread alive, and a thread that is not running has a slot to spare.
        unsafe {
            ffi::lua_pushthread(thread.state());
            ffi::lua_xmove(thread.state(), self.state, 1);
        }
    }

    /// Keeps the value on top under a number, and leaves it there. Numbers are given in order, from 0.
    pub fn keep_top(&mut self, number: u32) {
        self.check_room();
        // SAFETY: the list is a table that is not frozen, there is room, and no limit keeps the list from growing.
        unsafe {
            ffi::lua_pushvalue(self.state, TOP);
            ffi::lua_rawseti_(self.state, KEPT, number as c_int + 1);
        }
    }

    pub fn push_kept(&mut self, number: u32) {
        self.check_room();
        // SAFETY: the list is a table, and there is room.
        unsafe { ffi::lua_rawgeti_(self.state, KEPT, number as c_int + 1) };
    }

    /// Whether the table on top is frozen.
    pub fn is_frozen(&self) -> bool {
        self.check_top(ffi::LUA_TTABLE);
        // SAFETY: it is a table.
        unsafe { ffi::lua_getreadonly(self.state, TOP) != 0 }
    }

    /// Pushes the metatable of the table on top, or nil.
    pub fn push_metatable(&mut self) {
        self.check_top(ffi::LUA_TTABLE);
        // SAFETY: there is room.
        unsafe {
            if ffi::lua_getmetatable(self.state, TOP) == 0 {
                ffi::lua_pushnil(self.state);
            }
        }
    }

    /// Pushes the key and then the value of the first entry from a cursor on, in the table on top, and returns the
    /// cursor that follows it. The first cursor is 0. Past the last entry it pushes nothing.
    pub fn push_entry(&mut self, cursor: i32) -> Option<i32> {
        self.check_top(ffi::LUA_TTABLE);
        assert!(cursor >= 0);
        // SAFETY: it is a table, there is room, and any cursor that is not negative is allowed.
        let next = unsafe { ffi::lua_rawiter(self.state, TOP, cursor) };
        (next >= 0).then_some(next)
    }

    /// Pushes what a kept table holds under the key that is on top.
    pub fn push_value_under_top(&mut self, table: u32) {
        self.push_kept(table);
        self.check_top(ffi::LUA_TTABLE);
        // SAFETY: the table is on top with the key below it, and there is room.
        unsafe {
            ffi::lua_pushvalue(self.state, -2);
            ffi::lua_rawget(self.state, -2);
            ffi::lua_remove(self.state, -2);
        }
    }

    /// The code of the function on top.
    pub fn code_of_function(&self) -> Code<'a> {
        self.check_top(ffi::LUA_TFUNCTION);
        // SAFETY: zeros are a valid `lua_Debug`. For a function, `s` gives a text that lives as long as it does.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_getinfo(self.state, TOP, c"sp".as_ptr(), &mut info);
            let source = CStr::from_ptr(info.source).to_bytes();
            Code { chunk: source.strip_prefix(b"=").unwrap_or(source), index: info.bytecodeid.cast_unsigned() }
        }
    }

    /// Pushes the table that holds the globals of the function on top.
    pub fn push_globals_of_function(&mut self) {
        self.check_top(ffi::LUA_TFUNCTION);
        // SAFETY: it is a function, and there is room.
        unsafe { ffi::lua_getfenv(self.state, TOP) }
    }

    /// Pushes an upvalue of the function on top, counted from 1, if it has that many.
    pub fn push_upvalue(&mut self, index: c_int) -> bool {
        self.check_top(ffi::LUA_TFUNCTION);
        // SAFETY: it is a function, there is room, and Luau checks the index.
        unsafe { !ffi::lua_getupvalue(self.state, TOP, index).is_null() }
    }

    pub fn thread_on_top(&self) -> ThreadRef<'a> {
        self.check_top(ffi::LUA_TTHREAD);
        // SAFETY: it is a thread.
        ThreadRef { state: unsafe { ffi::lua_tothread(self.state, TOP) }, walk: PhantomData }
    }

    /// Whether a thread can be resumed, as it has yielded or has not begun.
    pub fn is_suspended(&self, thread: ThreadRef<'a>) -> bool {
        // SAFETY: both threads outlive the walk.
        unsafe { ffi::lua_costatus(self.state, thread.state) == ffi::LUA_COSUS }
    }

    /// Pushes the function that a thread is to run, if it has not begun.
    pub fn push_body_of_unstarted(&mut self, thread: ThreadRef<'a>) -> bool {
        self.check_room();
        // SAFETY: the thread outlives the walk, its first value is only read if it has one, and there is room.
        unsafe {
            let is_unstarted = ffi::lua_stackdepth(thread.state) == 0 && ffi::lua_gettop(thread.state) > 0;
            if is_unstarted {
                ffi::lua_xpush(thread.state, self.state, 1);
            }
            is_unstarted
        }
    }

    /// The calls that a suspended thread is inside, the innermost first.
    pub fn frames(&self, thread: ThreadRef<'a>) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        assert!(self.is_suspended(thread));
        // SAFETY: the thread outlives the walk.
        let depth = unsafe { ffi::lua_stackdepth(thread.state) };
        (0..depth).map(move |level| Frame { thread, level })
    }

    /// Pushes the function of a call, and returns the line that it has reached.
    pub fn push_function_of(&mut self, frame: Frame<'a>) -> u32 {
        // SAFETY: zeros are a valid `lua_Debug`, and the thread has a call at this level, so `f` pushes one value.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_getinfo(frame.thread.state, frame.level, c"lf".as_ptr(), &mut info);
            self.take_from(frame.thread, true);
            info.currentline.cast_unsigned()
        }
    }

    /// Pushes an argument of a call, counted from 1, if it has that many. Those of `...` count.
    pub fn push_argument(&mut self, frame: Frame<'a>, index: c_int) -> bool {
        // SAFETY: Luau checks the level and the index, and pushes one value if it finds one.
        unsafe {
            let is_found = ffi::lua_getargument(frame.thread.state, frame.level, index) != 0;
            self.take_from(frame.thread, is_found)
        }
    }

    /// Pushes a local variable of a call, counted from 1, if that many are in scope.
    pub fn push_local(&mut self, frame: Frame<'a>, index: c_int) -> bool {
        // SAFETY: Luau checks the level and the index, and pushes one value if it finds one.
        unsafe {
            let is_found = !ffi::lua_getlocal(frame.thread.state, frame.level, index).is_null();
            self.take_from(frame.thread, is_found)
        }
    }

    /// Moves a value that Luau has pushed on to a thread's own stack over to this one, and returns `was_pushed`.
    /// A suspended thread has room for that value, as it is inside a call of `yield`.
    ///
    /// # Safety
    /// `was_pushed` must be true only if there is such a value.
    unsafe fn take_from(&mut self, thread: ThreadRef<'a>, was_pushed: bool) -> bool {
        self.check_room();
        if was_pushed {
            // SAFETY: the caller says that the value is there, and there is room.
            unsafe { ffi::lua_xmove(thread.state, self.state, 1) }
        }
        was_pushed
    }
}
