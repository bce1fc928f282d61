//! Makes `^` give the same bits on every system.
//!
//! Luau's instruction calls the system's own `pow`, and has no hook of its own. So the power is worked out before the
//! instruction runs, and written over Luau's result before the next one does. Scripts are compiled with no optimisation,
//! so no power is folded into a constant, and each operand is in a register.

// mlua cannot reach a function's registers.
#![allow(unsafe_code)]

use mlua::ffi;
use sortie_sdk::libm;
use std::{cell::Cell, ffi::c_int};

#[derive(Default)]
pub struct Powers {
    pub is_on: Cell<bool>,
    /// The register that the last instruction wrote a power to, and what that should have been.
    pending: Cell<Option<(c_int, f64)>>,
}

impl Powers {
    /// Works out the power of an instruction that is about to run. One with a metamethod is left alone.
    ///
    /// # Safety
    /// It must be the last thing that the hook for single steps does.
    pub unsafe fn begin(&self, state: *mut ffi::lua_State, [result, base, exponent]: [c_int; 3]) {
        let number = |register: c_int| {
            let mut is_number = 0;
            // SAFETY: in a hook an index is a register, and reading a text as a number leaves it as it is.
            let number = unsafe { ffi::lua_tonumberx(state, register, &mut is_number) };
            (is_number != 0).then_some(number)
        };
        if self.is_on.get()
            && let (Some(base), Some(exponent)) = (number(base), number(exponent))
        {
            self.pending.set(Some((result, libm::pow(base, exponent))));
        }
    }

    /// Corrects the result of the last instruction, if that was a power.
    ///
    /// # Safety
    /// It must be the first thing that the hook for single steps does.
    pub unsafe fn finish(&self, state: *mut ffi::lua_State) {
        if let Some((register, power)) = self.pending.take() {
            // SAFETY: a power of two numbers cannot call, return or fail, so this is the same call. A hook has room.
            unsafe {
                ffi::lua_pushnumber(state, power);
                ffi::lua_replace(state, register);
            }
        }
    }
}
