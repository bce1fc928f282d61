//! A Luau state that can reach nothing outside the game, and cannot run or grow without end.

use crate::{
    budget::{self, Budget},
    library,
};
use mlua::{
    Function, Lua, LuaOptions, StdLib, Table,
    chunk::{ChunkMode, Compiler},
};
use sortie_sdk::libm;
use std::{cell::Cell, rc::Rc};

/// What Luau calls a script's first file in its messages. The rest have their index after it.
/// The player is shown the real file.
pub const SCRIPT_CHUNK: &str = "script";
/// What Luau calls `prelude.luau`, and the game's other Luau.
pub const PRELUDE_CHUNK: &str = "prelude";

/// The most memory that a script may hold, in bytes.
pub const MOST_MEMORY: usize = 64 << 20;
/// Fewer bytes of garbage than this are not worth a collection.
const LEAST_GARBAGE: usize = 1 << 20;

pub struct Sandbox {
    pub lua: Lua,
    /// The table through which the prelude reaches the game.
    pub bridge: Table,
    /// `debug.info`, which scripts do not have.
    pub frame_info: Function,
    /// The table of Luau's library and the commands, which a script reads as globals and cannot change.
    pub library: Table,
    /// What only the game holds for the script, such as the state of `math.random`. The state hash starts here.
    pub kept: Table,
    /// The metatable of each `vec`.
    pub vector_marker: Table,
    /// The metatable of each record that a command gives. Scripts cannot reach it.
    pub record_marker: Table,
    pub budget: Rc<Budget>,
    /// The bytes that the script held after the last collection.
    held: Cell<usize>,
    /// The bytes that the state hash has taken for its own work, which are not the script's to pay for.
    overhead: Cell<usize>,
}

impl Sandbox {
    /// `install` may change the globals, once they hold Luau's library, the commands and the game's functions.
    pub fn new(
        commands: &[&str],
        counts_work: bool,
        install: impl FnOnce(&Lua, &Table) -> mlua::Result<()>,
    ) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE
            | StdLib::TABLE
            | StdLib::STRING
            | StdLib::UTF8
            | StdLib::BIT
            | StdLib::MATH
            | StdLib::VECTOR
            | StdLib::DEBUG;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // Any optimisation would call, and fold, the library's own functions in place of the replacements.
        // Debug level 2 lists each function's local variables, which the state hash reads.
        lua.set_compiler(Compiler::new().set_optimization_level(0).set_debug_level(2));

        let library = lua.globals();
        let frame_info = library.get::<Table>("debug")?.get("info")?;
        replace_maths(&lua, &library.get("math")?)?;
        let budget = Rc::new(Budget::new(&lua, counts_work));
        budget::charge_for_library(&lua, &budget)?;
        let bridge = lua.create_table()?;
        bridge.set("metatable", budget::real_metatable(&lua)?)?;
        let own_code = |text: &'static str| lua.load(text).set_name(format!("={PRELUDE_CHUNK}"));
        // Before the prelude, so that vectors are made with Luau's own `setmetatable`.
        let vectors: Table = own_code(include_str!("vectors.luau")).call(&library)?;
        let generator: Table = own_code(include_str!("prelude.luau")).call((&bridge, commands, &library))?;
        let kept = lua.create_table_from([("generator", generator)])?;
        library::add(&library, "vec", vectors.get::<Function>("vec")?)?;
        library::install(&lua, &library, &kept)?;
        install(&lua, &library)?;
        let record_marker = lua.create_table_from([("__metatable", "record")])?;

        lua.sandbox(true)?;
        lua.set_memory_limit(MOST_MEMORY)?;
        lua.gc_stop();
        budget::enforce(&lua, &budget)?;
        Ok(Self {
            lua,
            bridge,
            frame_info,
            library,
            kept,
            vector_marker: vectors.get("meta")?,
            record_marker,
            budget,
            held: Cell::new(0),
            overhead: Cell::new(0),
        })
    }

    pub fn compile(&self, script: &str) -> mlua::Result<Function> {
        self.compile_file(0, script)
    }

    /// Compiles the file that has this index among a script's.
    pub fn compile_file(&self, index: usize, text: &str) -> mlua::Result<Function> {
        let name = if index == 0 { format!("={SCRIPT_CHUNK}") } else { format!("={SCRIPT_CHUNK}{index}") };
        self.lua.load(text).set_name(name).set_mode(ChunkMode::Text).into_function()
    }

    /// Renews the budget, and collects garbage if enough has gathered. Luau's own collector paces itself
    /// by the clock, which would make a script run out of memory at another place on each run.
    pub fn begin_tick(&self) -> mlua::Result<()> {
        let held = self.held.get();
        let room = MOST_MEMORY.saturating_sub(held);
        let garbage_allowed = held.min(room / 4).max(LEAST_GARBAGE);
        if self.script_memory() > held + garbage_allowed {
            self.collect()?;
        }
        self.budget.renew(self.lua.used_memory());
        Ok(())
    }

    /// Collects in the middle of a tick, if garbage has taken half of the room that was left. The script pays for it.
    pub fn collect_if_short(&self) -> mlua::Result<()> {
        let held = self.held.get();
        let garbage_allowed = (MOST_MEMORY.saturating_sub(held) / 2).max(LEAST_GARBAGE);
        if self.script_memory() > held + garbage_allowed {
            self.budget.charge(self.script_memory() as u64);
            self.collect()?;
        }
        Ok(())
    }

    fn collect(&self) -> mlua::Result<()> {
        self.lua.gc_collect()?;
        self.lua.gc_stop();
        self.held.set(self.script_memory());
        Ok(())
    }

    /// The bytes that count against the script's limit.
    pub fn script_memory(&self) -> usize {
        self.lua.used_memory() - self.overhead.get()
    }

    /// Does some of the game's own work, which must not fail for want of memory.
    pub fn without_memory_limit<T>(&self, work: impl FnOnce() -> T) -> T {
        // Only a state with another allocator than mlua's refuses a limit.
        let _ = self.lua.set_memory_limit(0);
        let result = work();
        let _ = self.lua.set_memory_limit(MOST_MEMORY + self.overhead.get());
        result
    }

    /// Does work that the script must not be able to notice. Any memory that it takes, it must keep for good.
    pub fn as_overhead<T>(&self, work: impl FnOnce() -> T) -> T {
        self.without_memory_limit(|| {
            let script_memory = self.script_memory();
            let result = work();
            self.overhead.set(self.lua.used_memory().saturating_sub(script_memory));
            result
        })
    }
}

/// The index of the script's file that Luau calls by this name. The game's own code has none.
pub fn file_index(chunk: &str) -> Option<usize> {
    match chunk.strip_prefix(SCRIPT_CHUNK)? {
        "" => Some(0),
        digits => digits.parse().ok(),
    }
}

/// Each system's C library rounds these in its own way.
fn replace_maths(lua: &Lua, maths: &Table) -> mlua::Result<()> {
    let replace =
        |name: &str, function: fn(f64) -> f64| maths.set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?);
    replace("sin", libm::sin)?;
    replace("cos", libm::cos)?;
    replace("tan", libm::tan)?;
    replace("asin", libm::asin)?;
    replace("acos", libm::acos)?;
    replace("atan", libm::atan)?;
    replace("sinh", libm::sinh)?;
    replace("cosh", libm::cosh)?;
    replace("tanh", libm::tanh)?;
    replace("exp", libm::exp)?;
    replace("log10", libm::log10)?;
    maths.set("atan2", lua.create_function(|_, (y, x)| Ok(libm::atan2(y, x)))?)?;
    maths.set("pow", lua.create_function(|_, (x, y)| Ok(libm::pow(x, y)))?)?;
    maths.set("log", lua.create_function(|_, (x, base)| Ok(logarithm(x, base)))?)
}

fn logarithm(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}
